"""Trying a reading out. A good route stays on one kind of ground, in corridors of steady width, inside the maze."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from clew.model.methods import dijkstra
from clew.model.query import Query
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.grid import Grid
from clew.spaces.mazes.pictures.corridors import CRACKS, Corridors
from clew.spaces.mazes.pictures.readings import Reading
from clew.spaces.mazes.pictures.shapes import Floats, Pieces, grow, highest, shrink, window, wrapped

Cells = NDArray[np.intp]

MOST_MENDS = 6
FEW_STROKES = 4  # as many as two arrows may leave
FAINT, BOLD = 0.16, 0.6  # a line across the floor, as a share of the contrast of the walls beside it


class Flaw(NamedTuple):
    """Something about a route that casts doubt on the reading. `{}` in the words stands for the cell."""

    words: str
    cell: Cell
    trust: float


class Trial(NamedTuple):
    """The costs that a route was found on, the route, and its flaws."""

    costs: Floats
    route: Cells | None
    flaws: list[Flaw]


def try_route(reading: Reading, start: Cell, goal: Cell) -> Trial:
    """Find a route. A line or a crack that it passes may be a wall, so it is closed if another way remains."""
    floor = reading.corridors
    costs = floor.costs()
    if floor.pieces.labels[start] != floor.pieces.labels[goal]:
        return Trial(costs, None, [])
    route, needed = _route(costs, start, goal), np.zeros(costs.shape, bool)
    for _ in range(MOST_MENDS):
        lines = np.maximum(_lines_across(reading, route), FAINT * _pinches(floor, route)) * ~needed[tuple(route.T)]
        if lines.max() < FAINT:
            break
        cell = tuple(route[lines.argmax()].tolist())
        box, mended = window(cell, floor.clearance[cell] + 1), costs.copy()
        mended[box] = np.inf
        labels = Pieces(np.isfinite(mended), by_corners=False).labels
        if labels[start] == labels[goal] != 0:
            costs, route = mended, _route(mended, start, goal)
        else:
            needed[box] = True
    return Trial(costs, route, _flaws(reading, route))


def _route(costs: Floats, start: Cell, goal: Cell) -> Cells:
    grid = Grid(costs, diagonal=True)
    starts, goals = ([grid.codec.place(end, "end")] for end in (start, goal))
    path = dijkstra(Query(grid, grid.binding, starts, goals)).path
    assert path is not None  # both lie on one piece of floor
    return np.asarray(grid.codec.array_of(path), np.intp)


def _between_ends(floor: Corridors, route: Cells) -> NDArray[np.bool_]:
    """Say which cells of a route are clear of its ends, where anything may be drawn."""
    reach = [max(1.5 * floor.widths.corridor, floor.clearance[tuple(route[end])]) for end in (0, -1)]
    clear: NDArray[np.bool_] = (np.linalg.norm(route[:, None] - route[[0, -1]], axis=2) > reach).all(axis=1)
    return clear


def _pinches(floor: Corridors, route: Cells) -> NDArray[np.bool_]:
    """Say where a route is much narrower than just before and after, and than its usual doors."""
    clearance = floor.clearance[tuple(route.T)]
    usual = np.minimum(0.6 * _running_median(clearance, floor.widths.pitch), 0.8 * np.percentile(clearance, 5))
    pinches: NDArray[np.bool_] = _between_ends(floor, route) & (clearance < usual)
    return pinches


def _running_median(values: NDArray[Any], reach: float) -> NDArray[Any]:
    half = min(int(reach), 60) + 2
    padded = values[np.arange(-half, len(values) + half).clip(0, len(values) - 1)]
    return np.asarray(np.median(sliding_window_view(padded, 2 * half + 1, axis=0), axis=-1))


def _lines_across(reading: Reading, route: Cells) -> Floats:
    """Return how far each cell of a route stands out from those before and after it, beyond the floor's grain."""
    floor, along = reading.corridors, tuple(route.T)
    colours = reading.way.picture.colours[reading.box][along]
    odd = abs(colours - _running_median(colours, floor.widths.pitch)).max(axis=1)
    contrast = highest(reading.way.picture.gradient[reading.box], floor.widths.corridor)[along]
    contrast = np.maximum(contrast, np.median(contrast) / 2 + 1)
    marks = Pieces(grow(reading.marked, 2))
    harmless = (marks.area > 0) & (marks.sizes() < floor.widths.pitch + 6)  # a larger one may hide a wall, or be one
    harmless[marks.labels[along][[0, -1]]] = True
    counted = _between_ends(floor, route) & ~marks.mask_of(harmless)[along]
    return np.asarray((odd - 3 * np.percentile(odd, 80)) / contrast * counted, np.float32)


def _flaws(reading: Reading, route: Cells) -> list[Flaw]:
    floor, flaws = reading.corridors, []

    def report(words: str, where: NDArray[np.generic], trust: float) -> None:
        flaws.append(Flaw(words, tuple(route[where.argmax()].tolist()), trust))

    if (lines := _lines_across(reading, route)).max() > BOLD:
        report("the route crosses a line at {} that may be a wall", lines, 0.5)
    if (pinched := _pinches(floor, route) & (floor.headroom[tuple(route.T)] <= CRACKS[0])).any():
        report("the route squeezes through a narrow opening at {}", pinched, 0.85 if floor.uneven else 0.6)
    if (at_rim := floor.rim[tuple(route.T)]).any() and _torn(reading):
        report("the gap at {} may be false: the maze seems to go on, too faintly to be read", at_rim, 0.6)
    if _round_the_outside(reading, route):
        flaws.append(Flaw("the route may run round the outside, as at {}", tuple(route[len(route) // 2].tolist()), 0.5))
    return flaws


def _torn(reading: Reading) -> bool:
    """Say whether several strokes like the walls lie where the maze has no outer wall. A word or figure is stouter."""
    floor, widths = reading.corridors, reading.corridors.widths
    if not reading.outside.any():
        return False
    strokes = Pieces(reading.outside)
    sizes = strokes.sizes()
    loose = (sizes > max(widths.pitch / 3, 3 * widths.wall)) & (strokes.area < 1.5 * sizes * widths.wall)
    if np.count_nonzero(loose) <= FEW_STROKES:
        return False
    unwalled = floor.rim & floor.open & (floor.clearance > floor.half / 2)
    return bool(np.count_nonzero(loose & (strokes.total(grow(unwalled, 1.5 * widths.pitch)) > 0)) > FEW_STROKES)


def _round_the_outside(reading: Reading, route: Cells) -> bool:
    """Say whether a route through a large maze keeps to the edge of the floor, or to open ground."""
    floor, pitch = reading.corridors, reading.corridors.widths.pitch
    if reading.cells < 50 or len(route) < 8 * pitch:
        return False
    inner = shrink(np.pad(wrapped(floor.main, pitch), 1), floor.widths.corridor)[1:-1, 1:-1]
    return bool((inner & (floor.clearance < 1.7 * floor.half))[tuple(route.T)].mean() < 0.13)
