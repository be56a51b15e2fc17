"""The places in a drawing that may be its ends, each weighed by the evidence for it."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask, rim
from clew.spaces.mazes.ends import A_GAP, GAP, HUB, MARK, Landmark
from clew.spaces.mazes.pictures.colours import as_landmark
from clew.spaces.mazes.pictures.corridors import Corridors
from clew.spaces.mazes.pictures.marks import aim_at
from clew.spaces.mazes.pictures.outline import Widths
from clew.spaces.mazes.pictures.readings import Reading
from clew.spaces.mazes.pictures.shapes import Pieces, convex_hull, grow, nearest, shrink, window, wrapped

NOTCH, SIGN, PORCH, POINTED_AT, HINT = 1.5, 1.25, 1.2, 1, 0.8  # weights of evidence, beside those of `ends.py`


def find_landmarks(reading: Reading) -> list[Landmark]:
    """Return the candidates for ends, in the cells of the reading."""
    floor, found = reading.corridors, list[Landmark]()
    openings = [*_gaps(reading), *_notches(floor), *_porches(reading)]
    openings += _figures(floor, openings)
    for new in *_marks(reading, openings), *openings, *_rooms(floor):
        for place, old in enumerate(found):
            reach = max(1.5 * floor.widths.pitch, *(1.1 * floor.clearance[at.cell] for at in (old, new)))
            if floor.meet(old.cell, new.cell, reach):
                lesser, greater = sorted([new, old], key=lambda at: at.weight)
                extra = POINTED_AT if new.name != old.name and lesser.weight >= HINT and greater.weight <= MARK else 0
                found[place] = greater._replace(weight=greater.weight + extra, order=greater.order or lesser.order)
                break
        else:
            found.append(new)
    return found


def snap(reading: Reading, cell: Cell) -> Cell | None:
    """Return the floor that somebody means who points at a cell, which may be on a wall, an arrow or a figure."""
    floor = reading.corridors
    wall, corridor = floor.widths
    if nearest(floor.ground, cell, 0) is None:
        gap = min(floor.gaps, key=lambda gap: math.dist(gap, cell), default=None)
        if gap and math.dist(gap, cell) < 3 * corridor + wall:
            return gap
    if near := nearest(floor.roomy, cell, 0.5 * floor.half + 1):
        return near
    reach = 1.2 * corridor + wall + 2
    if nearest(~floor.walls, cell, 0):  # then it is not moved across a wall, unless it lies in the eye of a letter
        box = window(cell, reach)
        here = tuple(np.subtract(cell, [side.start for side in box]))
        labels, beside = Pieces(~floor.walls[box], by_corners=False).labels, np.zeros_like(floor.open)
        beside[box] = (labels == labels[here]) & floor.open[box]
        if labels[here] in rim(labels) and (
            near := nearest(beside & floor.roomy, cell, reach) or nearest(beside, cell, reach)
        ):
            return near
    return nearest(floor.main, cell, reach) or nearest(floor.roomy, cell, corridor)


def _opening(reading: Reading, cell: Cell, name: str, weight: float) -> Landmark:
    aim = aim_at(cell, reading.outside, reading.corridors.widths.corridor)
    return Landmark(cell, name, weight + POINTED_AT * (aim is not None), -(aim or 0))


def _gaps(reading: Reading) -> Iterator[Landmark]:
    floor = reading.corridors
    widest = max((floor.clearance[gap] for gap in floor.gaps), default=0)
    for gap in floor.gaps:
        width = floor.clearance[gap] / min(widest, floor.half)
        flaw = width < 0.4 or (len(floor.gaps) > 2 and (width < 0.6 or _faded(reading, gap)))
        yield _opening(reading, gap, A_GAP, HINT if flaw else GAP)
    if len(floor.gaps) < 2:
        for gap in floor.hidden_gaps()[:4]:
            yield _opening(reading, gap, "a narrow or blocked gap in the outer wall", HINT)


def _faded(reading: Reading, gap: Cell) -> bool:
    """Say whether a trace of wall runs across a gap."""
    gradient, floor = reading.way.picture.gradient[reading.box], reading.corridors
    middle, around = window(gap, floor.clearance[gap] / 2), window(gap, floor.widths.corridor)
    drawn_on = (reading.marked[around] | reading.outside[around]).any()
    return bool(gradient[middle].max() > gradient[around].max() / 3 and not drawn_on)


def _notches(floor: Corridors) -> list[Landmark]:
    """Return the gaps that a frame or a dark ground closes. There the floor reaches into a straight outer wall."""
    if len(floor.gaps) > 1:
        return []
    grid, found = np.broadcast_arrays(*np.indices(floor.main.shape, sparse=True)), []
    for turns in range(4):
        side, *axes = (np.rot90(part, turns) for part in (floor.main, *grid))
        found += [tuple(int(axis[cell]) for axis in axes) for cell in _notches_on_top(side, floor.widths)]
    found = [cell for cell in found if all(math.dist(cell, gap) > floor.widths.pitch for gap in floor.gaps)]
    return [Landmark(cell, A_GAP, NOTCH) for cell in found] if len(found) + len(floor.gaps) <= 2 else []


def _notches_on_top(floor: Mask, widths: Widths) -> Iterator[Cell]:
    columns = np.flatnonzero(floor.any(axis=0))
    if not (span := len(columns) // 3):
        return
    rows = floor.argmax(axis=0)[columns]
    drops = rows[span:] - rows[:-span]
    commonest = np.bincount(drops - drops.min()).argmax() + drops.min()
    heights = drops[abs(drops - commonest) <= 1].mean() / span * columns - rows  # the wall may slant
    heights -= np.percentile(heights, 65)
    if np.mean(abs(heights) < 1.2) > 0.5:
        notched = heights > max(widths.wall / 2, 2.5)
        for first, last in np.flatnonzero(np.diff(notched, prepend=False, append=False)).reshape(-1, 2):
            if widths.corridor / 3 < last - first < 1.3 * widths.corridor:
                yield rows[(first + last) // 2], columns[(first + last) // 2]


def _porches(reading: Reading) -> Iterator[Landmark]:
    """Yield the ends of corridors that stick out of the maze. Unlike a corner of it, they do not taper."""
    floor = reading.corridors
    if len(floor.gaps) > 1:
        return
    pitch = floor.widths.pitch
    whole = np.pad(wrapped(floor.roomy, pitch), 1)
    body = grow(shrink(whole, 1.1 * pitch), 1.3 * pitch)[1:-1, 1:-1]
    stubs = Pieces(floor.main & ~body)
    roots = Pieces(stubs.mask & grow(body, 1.5))
    rooted = stubs.total(roots.mask / np.maximum(roots.area, 1).astype(np.float32)[roots.labels]).round()
    for stub in np.flatnonzero((rooted == 1) & (stubs.area > floor.widths.corridor**2 / 5))[:8].tolist():
        cells = stubs.cells_of(stub)
        sides = np.add(cv2.minAreaRect(cells.astype(np.int32))[1], 1)
        lengths = np.hypot(*(cells - cells[roots.mask[tuple(cells.T)]].mean(axis=0)).T)
        if len(cells) > 0.68 * sides.prod() and sides.min() < 1.2 * pitch and lengths.max() > 0.6 * pitch:
            tip = cells[(lengths + 2 * floor.clearance[tuple(cells.T)]).argmax()]
            yield _opening(reading, tuple(tip.tolist()), "a corridor that sticks out of the maze", PORCH)


def _figures(floor: Corridors, openings: list[Landmark]) -> list[Landmark]:
    """Return the floor behind each drawing that is joined to the outer wall, and so may cover a gap."""
    if len(floor.gaps) > 1:
        return []
    wall, corridor = floor.widths
    beyond = np.pad(floor.ground & ~grow(convex_hull(floor.large), wall + floor.half), 1)
    lumps, side, found = Pieces(shrink(beyond, floor.half)[1:-1, 1:-1]), math.sqrt(floor.ground.sum()), []
    if len(lumps.area) > 3 or lumps.sizes().max() > side / 3:  # a border, or whatever the maze lies on
        return []
    for lump in range(1, len(lumps.area)):
        reach = lumps.sizes()[lump] / 2 + corridor + floor.widths.pitch
        middle = lumps.middle_of(lump)
        cell = nearest(floor.steady & floor.main, middle, reach)
        if cell and not any(math.dist(middle, at.cell) < reach for at in openings):
            found.append(Landmark(cell, "a figure on the outer wall", PORCH))
    return found


def _marks(reading: Reading, openings: list[Landmark]) -> Iterator[Landmark]:
    """A mark outside counts only at an opening. Several that are alike are decoration, and a blurred one may be."""
    floor, pitch, placed = reading.corridors, reading.corridors.widths.pitch, []
    inside = grow(convex_hull(floor.large), pitch) if reading.spots else floor.large
    for cell, size, colour, crisp in reading.spots:
        if (
            nearest(inside, cell, 0)
            and nearest(floor.ground, cell, 0)
            and (near := nearest(floor.roomy, cell, size / 2 + floor.half))
        ):
            neat = crisp and floor.half / 2 < size < 2 * max(pitch, floor.clearance[near])
            placed.append((near, colour, (MARK if neat else SIGN) if floor.large[near] else HINT))
        elif colour and (doors := [at.cell for at in openings if math.dist(at.cell, cell) < size / 2 + 1.5 * pitch]):
            placed.append((min(doors, key=partial(math.dist, cell)), colour, MARK if crisp else SIGN))
    alike = Counter(colour for _, colour, _ in placed)
    for cell, colour, most in placed:
        mark = as_landmark(cell, colour) if colour else Landmark(cell, "a letter or sign", SIGN)
        if alike[colour] > 2 or len(placed) > 5:
            yield mark._replace(weight=HINT / 2)
        else:
            yield mark._replace(weight=min(mark.weight, most))


def _rooms(floor: Corridors) -> Iterator[Landmark]:
    rooms = floor.rooms()
    rows, columns = np.nonzero(floor.ground[::4, ::4])
    middle, radius = (4 * rows.mean(), 4 * columns.mean()), 4 * math.sqrt(len(rows) / math.pi)
    for room in rooms[:3]:
        alone = all(floor.clearance[other] < 0.8 * floor.clearance[room] for other in rooms if other != room)
        if alone and math.dist(room, middle) < radius / 6:
            yield Landmark(room, "the centre", HUB, 1.5)
        else:
            yield Landmark(room, "a room", HINT / 2, 1.5)
