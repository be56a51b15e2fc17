"""A search of a graph or a street map, as an animated GIF."""

from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from clew.draw.animation import CLOSING, OPENING, SEARCHING
from clew.draw.backdrops import backdrop_for, ends_of, route_plan
from clew.draw.colours import EXPLORED, FRONTIER, GREY, ramp
from clew.draw.formats import SIGNATURE, Name, check_name
from clew.draw.frontier import discoveries, frames_of
from clew.draw.pen import draw_circles
from clew.draw.raster import paint_sheet
from clew.draw.sheet import Sheet
from clew.draw.strokes import Circle
from clew.files.output import whole_file
from clew.files.progress import progress
from clew.model.route import Route

LONGEST_FRAME = 900  # milliseconds
FINENESS = 2


def save_playback(route: Route[Any], path: Name, *, scale: int | None = None) -> None:
    """Play what a search expanded, with its frontier in orange, and end on its route."""
    check_name(path, (".gif",))
    frames = frames_of(route)
    found = list(discoveries(route, frames))
    searched = np.concatenate([route.numbers[:0], *frames])
    ground = backdrop_for(route.query, [route], "frame.png", scale, np.concatenate([searched, *found]))
    radius = float(np.clip(200 / max(len(searched), 1) ** 0.5, 2.5, 11)) * ground.weight
    key = [("orange waits in the frontier, and yellow to teal was expanded", GREY)]

    def painted(plan: Any) -> Image.Image:
        return paint_sheet(Sheet(plan.size, [plan]).with_lines(key, ground.credit)).convert("RGB")

    ends = ends_of([ground.line_of(route)], 0.7 * ground.weight)
    bare = painted(ground.lettered(ground.under([], ends), ground.room()))
    layer, pictures = Image.new("RGBA", (bare.width * FINENESS, bare.height * FINENESS)), [bare]
    done: set[bytes] = set()
    with progress("animating", len(frames)) as advance:
        for expanded, waiting, shade in zip(frames, found, ramp(EXPLORED, len(frames)).tolist(), strict=True):
            reached = ground.spots_of(expanded)
            done.update(map(bytes, reached))  # a junction is a node for each way into it
            fresh = [spot for spot in ground.spots_of(waiting) if bytes(spot) not in done]
            for spots, colour in (fresh, FRONTIER), (reached, tuple(shade)):
                marks = (Circle(spot, radius, colour, GREY if radius > 6 else colour, 1) for spot in spots)
                draw_circles(ImageDraw.Draw(layer), [*marks, *ends], FINENESS)
            pictures.append(picture := bare.copy())
            picture.paste(reduced := layer.reduce(FINENESS), mask=reduced)
            advance(1)
    pictures.append(painted(route_plan(route, ground, searched)))
    palette = Image.fromarray(np.vstack([np.asarray(pictures[at]) for at in (len(pictures) // 2, -1)])).quantize(255)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [OPENING, *[min(2 * SEARCHING // max(len(frames), 1), LONGEST_FRAME)] * len(frames), CLOSING]
    with whole_file(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, comment=SIGNATURE)
