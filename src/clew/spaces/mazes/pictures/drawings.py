"""Reading a drawing, a scan or a photo: choose a resolution, then find the ink, the marks, the outline and the ends.

Every length in these steps is a multiple of the measured width of a wall or of a corridor.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew import messages
from clew.errors import BadInput
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import box_round
from clew.spaces.mazes.ends import Landmark, Sights, as_gaps
from clew.spaces.mazes.pictures.colours import as_landmarks
from clew.spaces.mazes.pictures.corridors import Corridors
from clew.spaces.mazes.pictures.ink import Planes, Stripes, aligned, find_ink, measure_stripes
from clew.spaces.mazes.pictures.marks import Spot, aim_at, lift_marks
from clew.spaces.mazes.pictures.outline import Outline, find_outline, measure_walls
from clew.spaces.mazes.pictures.pictured import PicturedMaze, scaled
from clew.spaces.mazes.pictures.shapes import edge_of, grow

USUAL_CELLS = 800_000  # a larger picture is reduced, unless its maze is too fine for that
MOST_CELLS = 40_000_000
NO_MAZE = "it shows no maze"


class Reading(NamedTuple):
    """One way to see a picture: with dark walls, or with light ones."""

    costs: NDArray[np.float32]
    corridor: float
    sights: Sights
    holes: int  # in the outer wall, whether they lead anywhere or not
    doubts: tuple[tuple[Cell, str], ...]


def read_drawing(image: Image.Image, start: Cell | None, goal: Cell | None) -> PicturedMaze:
    """Return the maze in an RGB picture."""
    scale, planes, stripes = _reduce(image)
    reading = _best_reading(planes, stripes)
    maze = PicturedMaze(reading.costs, image, scale, reading.corridor * scale, diagonal=True)
    maze.settle_ends(scaled(reading.sights, scale), start, goal)
    maze.notes += tuple(doubt.format(messages.cell([n * scale for n in cell])) for cell, doubt in reading.doubts)
    return maze


def _reduce(image: Image.Image) -> tuple[int, Planes, Stripes]:
    """Return the picture in as few cells as still show its walls and corridors well, and the cells' size."""
    pixels = image.width * image.height
    scale, finest = (math.ceil(math.sqrt(pixels / cells)) for cells in (USUAL_CELLS, MOST_CELLS))
    while True:
        planes = np.stack([np.asarray(band) for band in (image.reduce(scale) if scale > 1 else image).split()])
        stripes = measure_stripes(aligned(planes))
        clear = stripes and max(stripes) >= (7 if min(stripes) > 1 else 20)
        if stripes and (clear or scale == 1):
            return scale, planes, stripes
        if scale == finest:
            raise BadInput(f"{NO_MAZE}: it has no lines" if not stripes else "its lines are too fine for its size")
        scale = max(scale // 2, finest)


def _best_reading(planes: Planes, stripes: Stripes) -> Reading:
    """Take the thinner stripes for walls, or the dark ones if they are alike, unless the others make a better maze."""
    alike = max(stripes) < 2 * min(stripes)
    likelier = stripes.light < stripes.dark and not alike
    first = _read(planes, stripes, likelier)
    if first and first.sights.gaps and first.holes <= 4:
        return first
    # Thin lines on a wide ground are walls. Read the other way, they would pass for a closed maze.
    second = _read(planes, stripes, not likelier) if max(stripes) < 8 * min(stripes) else None
    if second and second.sights.gaps and second.holes <= 2:
        return second
    if second and (alike or len(second.sights.marks) == 2) and (not first or second.holes < first.holes):
        return second
    if not first:
        raise BadInput(f"{NO_MAZE}: there are no clear walls with corridors between them and an outer wall round them")
    return first


def _read(planes: Planes, stripes: Stripes, light_walls: bool) -> Reading | None:
    shades = aligned(planes)
    ink = find_ink(~shades, stripes.light, stripes.dark) if light_walls else find_ink(shades, *stripes)
    if ink is None or (widths := measure_walls(ink.mask)) is None:
        return None
    spots, lines = lift_marks(planes, ink, *widths)
    if not lines.any():
        return None
    outline = find_outline(lines, *widths)
    box, signs = box_round(outline.ground), lines & ~outline.walls
    outline = Outline(outline.ground[box], outline.walls[box], outline.sound)
    if not _is_maze(outline, ink.depth[box], *widths):
        return None
    corridors = Corridors(outline, widths[1])
    if not corridors.joined:
        return None
    costs = np.full(lines.shape, np.inf, np.float32)
    costs[box] = corridors.costs
    sights = _sights(corridors, spots, np.array([box[0].start, box[1].start]))
    sights.gaps.sort(key=lambda gap: -aim_at(gap.cell, signs, corridors.width))
    hiding = [spot.mark for spot in spots if spot.size > 1.2 * corridors.width + 2 * widths[0]]
    doubts = tuple(
        (cell, f"the {colour} patch at {{}} is wider than a corridor, and was read as floor")
        for cell, colour in hiding
        if costs[cell] < np.inf
    )
    return Reading(costs, corridors.width, sights, sum(map(len, corridors.openings)), doubts)


def _is_maze(outline: Outline, depth: NDArray[np.float32], wall: float, corridor: float) -> bool:
    """A maze has an outer wall, lines all over its ground, and a plain floor between them."""
    ground, walls, sound = outline
    floor = depth[ground & ~grow(walls, corridor / 5)] if corridor > 4 else depth[ground & ~walls]
    if len(floor) <= np.count_nonzero(ground) / 12 or min(ground.shape) < 2 * (corridor + wall):
        return False
    blotchy = np.count_nonzero(floor > 0.25) / len(floor)
    lined = np.count_nonzero(ground & grow(edge_of(walls), corridor)) / np.count_nonzero(ground)
    return bool((sound > 0.5 or ground.all()) and lined > 0.6 and blotchy < (0.08 if sound > 0.9 else 0.02))


def _sights(corridors: Corridors, spots: list[Spot], corner: NDArray[np.intp]) -> Sights:
    def placed(cell: Cell) -> Cell:
        return tuple((corner + cell).tolist())

    gaps, notches = corridors.openings
    marks = []
    for mark, size in spots:
        cell = tuple((mark.cell - corner).tolist())
        on_ground = min(cell) >= 0 and np.less(cell, corridors.ground.shape).all() and corridors.ground[cell]
        # A mark outside, such as an arrow, counts only if it is at a gap.
        at_gaps = [gap for gap in gaps if math.dist(gap, cell) < size + 1.5 * corridors.width]
        if near := corridors.nearest(cell, corridors.width) if on_ground else next(iter(at_gaps), None):
            marks.append(mark._replace(cell=placed(near)))
    marks = list({mark.cell: mark for mark in marks}.values())
    lone = len(gaps) == 1
    centre = Landmark(placed(corridors.centre()), "the centre") if lone else None
    gaps = gaps + notches if lone else gaps  # an exit that is walled in must not send the route to the centre
    return Sights(as_landmarks(marks), as_gaps(list(map(placed, gaps))), centre, 1.5 * corridors.width)
