"""Pictures in which a cell is one pixel, or one square of pixels. They are read exactly, and without SciPy."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.errors import BadInput
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Box, Mask, rim
from clew.spaces.mazes.ends import HUB, Landmark, Sights, as_gaps, likely_gaps
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.pictures.colours import DISTINCT, as_landmark, name_of, off_line
from clew.spaces.mazes.pictures.decoding import on_white
from clew.spaces.mazes.pictures.pictured import PicturedMaze, scaled

STRIP = 1 << 19  # pixels looked at together: they stay in the cache, and conversion takes little memory
SAMPLED_ROWS = 48
TINY = 24  # cells; too few for statistics, and too few for a drawing
MOST_MARKED = 64  # cells; more colour than this is not a pair of marks


class Tones(NamedTuple):
    """The two commonest codes of a picture, and its cells' size."""

    dark: int
    light: int
    is_light: Mask  # for each code
    scale: int


def read_bitmap(image: Image.Image, start: Cell | None, goal: Cell | None) -> Maze | None:
    """Return the maze if the picture is such a bitmap. A picture that is no longer needed is closed."""
    tones = _tones(image)
    if tones is None or (tones.scale > 1 and not _in_squares(image, tones.scale)):
        return None
    cells = image
    if tones.scale > 1:
        cells = image.resize((image.width // tones.scale, image.height // tones.scale), Image.Resampling.NEAREST)
    is_open, coloured = _light_cells(cells, tones)
    if _walls_are_light(is_open):
        np.logical_not(is_open, out=is_open)
    for spots in coloured.values():
        is_open.reshape(-1)[spots] = True
    box = _box_of(is_open, False)
    has_margin = is_open[box].shape != is_open.shape
    if has_margin and _outline(is_open[box], False)[0] < 0.5 and max(is_open.shape) > TINY:
        return None  # it is not a rectangle, or has a caption
    sights = _sights(is_open, box, coloured)
    _wall_off(is_open, box)
    if tones.scale > 1:
        maze: Maze = PicturedMaze(is_open, image, tones.scale, tones.scale, diagonal=False)
        sights = scaled(sights, tones.scale)
    else:
        image.close()
        maze = Maze(is_open)
    maze.settle_ends(sights, start, goal)
    return maze


def _codes(part: Image.Image) -> NDArray[np.uint8]:
    """Return one byte a pixel: its place in the palette, or else its grey."""
    if part.mode not in ("1", "L", "P"):
        part = on_white(part).convert("L")
    raw = part.tobytes("raw", "P" if part.mode == "P" else "L")
    return np.frombuffer(raw, np.uint8).reshape(part.height, part.width)


def _rows(image: Image.Image, top: int, count: int) -> Image.Image:
    return image.crop((0, top, image.width, min(top + count, image.height)))


def _greys(image: Image.Image) -> NDArray[np.uint8]:
    """Return the grey that each code shows."""
    if image.mode not in ("L", "P"):
        return np.arange(256, dtype=np.uint8)
    swatch = image.crop((0, 0, 256, 1))  # it keeps the palette and the transparency
    swatch.frombytes(bytes(range(256)))
    return _codes(on_white(swatch)).reshape(-1)


def _tones(image: Image.Image) -> Tones | None:
    """Judge by some rows whether there are two tones, and both walls and corridors are often one cell thick."""
    # An odd stride meets both the rows of cells and the rows of walls between them.
    tops = range(0, image.height, image.height // SAMPLED_ROWS | 1)
    codes, greys = np.concatenate([_codes(_rows(image, top, 1)) for top in tops]), _greys(image)
    counts = np.bincount(codes.reshape(-1), minlength=256)
    seen = greys[counts > 0]
    low, high = int(seen.min()), int(seen.max())
    if low == high:
        return None
    is_light = greys > (low + high) / 2
    light = is_light[codes]
    rows, edges = np.nonzero(light[:, 1:] != light[:, :-1])
    scale = int(np.gcd.reduce(edges + 1, initial=np.gcd(*image.size)))
    between = counts[abs(greys - (low + high) / 2) < (high - low) / 4].sum()
    if between > 0.05 * len(edges) + 8 * scale**2:
        return None
    thin = (np.diff(edges) == scale) & (np.diff(rows) == 0)
    thin_light = np.count_nonzero(thin & light[rows, edges + 1][:-1])
    rarer = min(thin_light, np.count_nonzero(thin) - thin_light)
    if rarer <= 0.04 * len(edges) and max(image.size) > TINY * scale:
        return None
    return Tones(int((counts * ~is_light).argmax()), int((counts * is_light).argmax()), is_light, scale)


def _in_squares(image: Image.Image, scale: int) -> bool:
    """Say whether every square of this size is of one colour."""
    count = (STRIP // image.width // scale + 1) * scale
    for top in range(0, image.height, count):
        bands = _codes(_rows(image, top, count)).reshape(-1, scale, image.width)
        squares = bands[:, 0].reshape(-1, scale)
        if (bands != bands[:, :1]).any() or (squares != squares[:, :1]).any():
            return False
    return True


def _light_cells(image: Image.Image, tones: Tones) -> tuple[Mask, dict[str, list[int]]]:
    """Return which pixels are light, and the flat indices of those that have a colour of their own, by its name."""
    light = np.empty((image.height, image.width), bool)
    coloured: dict[str, list[int]] = {}
    count = STRIP // image.width + 1
    for top in range(0, image.height, count):
        strip, found = _rows(image, top, count), light[top : top + count].reshape(-1)
        codes = _codes(strip).reshape(-1)
        is_dark = codes == tones.dark
        np.equal(codes, tones.light, out=found)
        if np.count_nonzero(found) + np.count_nonzero(is_dark) == len(codes):
            continue
        odd = np.flatnonzero(found == is_dark)
        found[odd] = tones.is_light[codes[odd]]
        colours = np.asarray(on_white(strip), np.int16).reshape(-1, 3)
        dark = colours[is_dark.argmax()]
        odd = odd[off_line(colours[odd] - dark, colours[(codes == tones.light).argmax()] - dark) > DISTINCT]
        for spot, colour in zip((odd + top * image.width).tolist(), colours[odd].tolist(), strict=True):
            coloured.setdefault(name_of(colour), []).append(spot)
    return light, coloured


def _box_of(cells: Mask, value: bool) -> Box:
    """Return the box round the cells that hold a value. Only the margin is looked at."""

    def span(lines: Mask) -> slice:
        first, last = (next((n for n, line in enumerate(way) if value in line), 0) for way in (lines, lines[::-1]))
        return slice(first, len(lines) - last)

    return span(cells), span(cells.T)


def _outline(cells: Mask, wall: bool) -> tuple[float, int]:
    """Return the share of the border that is wall, and the number of gaps in it."""
    ring = np.append(rim(cells), cells[0, 0]) == wall
    return float(ring.mean()), int(np.count_nonzero(ring[:-1] > ring[1:]))


def _walls_are_light(light: Mask) -> bool:
    """Walls are dark, unless the light cells make a better outer wall."""
    dark_share, dark_gaps = _outline(light[_box_of(light, False)], False)
    if dark_share > 0.5 and dark_gaps:
        return False
    box = _box_of(light, True)
    light_share, light_gaps = _outline(light[box], True)
    if light_share < 0.75 or light_gaps > 4:
        return False
    # A closed dark border is a margin if it is thick, or if what it holds is too well walled to be chance.
    return dark_share <= 0.5 or min(box[0].start, box[1].start) > 1 or (light_gaps > 0 and light_share > 0.96)


def _sights(is_open: Mask, box: Box, coloured: dict[str, list[int]]) -> Sights:
    within, corner = is_open[box], np.array([box[0].start, box[1].start])
    if within.all() or not within.any():
        raise BadInput("it shows no maze: there are no walls with corridors between them")

    def placed(cell: Any) -> Cell:
        return tuple((corner + cell).tolist())

    marks: list[Landmark] = []
    if sum(map(len, coloured.values())) <= MOST_MARKED:
        for colour, spots in coloured.items():
            cells = np.column_stack(np.unravel_index(spots, is_open.shape)) - corner
            cells = cells[len(cells) // 2][None] if np.ptp(cells, axis=0).max() < len(cells) else cells
            marks += [as_landmark(placed(cell), colour) for cell in cells.clip(0, np.subtract(within.shape, 1))]
    gaps = as_gaps(list(map(placed, likely_gaps(within))))
    gaps = [gap for gap in gaps if all(math.dist(gap.cell, mark.cell) > 1 for mark in marks)]
    return Sights(marks + gaps + [Landmark(placed(cell), "the centre", HUB, 1.5) for cell in _hub(within)], 1)


def _hub(is_open: Mask) -> list[Cell]:
    """Return the middle cell, if it lies in a room that is larger than any near it could be by chance."""
    row, column = (side // 2 for side in is_open.shape)
    room = is_open[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    return [(row, column)] if room.all() and is_open.mean() < 0.7 else []


def _wall_off(is_open: Mask, box: Box) -> None:
    """Close the margin, so that no route runs round the outside."""
    rows, columns = box
    is_open[: rows.start] = is_open[rows.stop :] = False
    is_open[:, : columns.start] = is_open[:, columns.stop :] = False
