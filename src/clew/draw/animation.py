"""A search as an animated GIF.

Three pictures are painted: before the search, after it, and with the route. Each frame between shows the second only
where its own cells lie, adds the cells that join the frontier, and is written at once, so neither time nor memory goes
on painting frames.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from clew.draw.colours import CLEAR, FRONTIER, Bytes
from clew.draw.formats import SIGNATURE, Name, check_name
from clew.draw.frontier import discoveries, frames_of
from clew.draw.raster import paint
from clew.draw.scene import NOTEBOOK, Scene, View, cells_at, route_scene, subject_of, view_for
from clew.files.output import whole_file
from clew.files.progress import progress
from clew.model.route import Route
from clew.search.arrays import Numbers

LARGEST = 2100  # pixels; a larger maze is reduced unless a scale was asked for
OPENING, SEARCHING, CLOSING = 500, 4200, 2500  # milliseconds
WAITING = CLEAR - 1  # the frontier's place in the palette
KEEP = 1  # GIF's word for leaving a frame in place under the next


def save_animation(route: Route, path: Name, *, scale: int | None = None, crop: bool = True) -> None:
    """Play what a search expanded, and end on its route. The search must have run with `trace=True`."""
    check_name(path, (".gif",))
    view = view_for(route.space, path, scale, subject_of(route) if crop else None)
    view = view if scale else view.at_most(LARGEST if view.flat else NOTEBOOK)
    solved, expanded = route_scene(route, explored=True), frames_of(route)
    frames, taken = len(expanded), _frame_numbers(route, expanded, view)
    joined = _frame_numbers(route, (found[found != route.numbers[-1]] for found in discoveries(route, expanded)), view)
    dots = () if view.cramped else solved.dots
    with progress("animating", frames + 2) as advance, whole_file(path) as file:
        opening = _in_palette(paint(Scene(dots=dots), view))
        file.writelines(GifImagePlugin.getheader(opening, info={"loop": 0, "comment": SIGNATURE})[0])
        file.writelines(_frame(opening, (0, 0), OPENING))
        advance(1)
        searched = _in_palette(paint(Scene(solved.wash, dots=dots), view))
        for image, corner in _reveal(searched, taken, joined, frames):
            file.writelines(_frame(image, corner, min(SEARCHING // frames, 250)))
            advance(1)
        file.writelines([*_frame(_in_palette(paint(solved, view)), (0, 0), CLOSING), b";"])


def _frame_numbers(route: Route, frames: Iterable[Numbers], view: View) -> Bytes:
    """Return the first frame, counted from 1, among whose nodes each pixel is; 0 if there is none."""
    reduced = view.zoom < 1
    numbers = np.zeros(view.size[::-1] if reduced else view.shape, np.uint8)
    for frame, nodes in reversed(list(enumerate(frames, 1))):
        cells = cells_at(route.space, route.query.codec.indices_of(nodes))
        places = view.centres(cells)[:, ::-1].astype(np.int32) if reduced else cells - view.corner
        numbers[tuple(places[((places >= 0) & (places < numbers.shape)).all(axis=1)].T)] = frame
    if view.honeycomb and not reduced:
        return np.asarray(np.append(numbers, np.uint8(0))[view.honeycomb.cells_under(view.size)])
    return np.asarray(Image.fromarray(numbers).resize(view.size, Image.Resampling.NEAREST))


def _reveal(
    searched: Image.Image, taken: Bytes, joined: Bytes, frames: int
) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """Yield the smallest picture that holds each frame's pixels, with the place of its corner."""
    palette = bytearray(searched.getpalette() or [])
    palette[3 * WAITING : 3 * CLEAR] = FRONTIER
    searched.putpalette(palette)
    joined = joined * ((taken == 0) | (taken > joined))
    for frame in range(1, frames + 1):
        mask, waiting = Image.fromarray(taken == frame), Image.fromarray(joined == frame)
        box = ImageChops.logical_or(mask, waiting).getbbox() or (0, 0, 1, 1)
        part = searched.crop(box)
        image = part.copy()
        image.paste(CLEAR, (0, 0, *image.size))
        image.paste(part, mask=mask.crop(box))
        image.paste(WAITING, mask=waiting.crop(box))
        yield image, box[:2]


def _in_palette(image: Image.Image) -> Image.Image:
    """Reduce a picture to colours that leave `WAITING` and `CLEAR` free."""
    if image.mode != "P":
        # Refining until few pixels change takes the bands out of a photo, but is slow on a large picture.
        unsettled = image.width * image.height // 20 if max(image.size) <= NOTEBOOK else 0
        image = image.quantize(WAITING, Image.Quantize.MAXCOVERAGE, kmeans=unsettled, dither=Image.Dither.NONE)
        image.putpalette(bytes(image.getpalette() or []).ljust(3 * 256, b"\0"))
    return image


def _frame(image: Image.Image, corner: tuple[int, int], duration: int) -> list[bytes]:
    return GifImagePlugin.getdata(
        image, corner, duration=duration, transparency=CLEAR, disposal=KEEP, include_color_table=True
    )
