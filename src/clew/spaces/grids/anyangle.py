"""Routes in straight lines at any angle. Their nodes are the cells where they turn."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import listing, option
from clew.model.binding import Choice
from clew.model.methods import Method, best_first, table
from clew.model.query import Found, Query
from clew.model.transitions import MissingStep
from clew.search.arrays import Numbers, view
from clew.search.orders import AStar
from clew.search.steps import Steps
from clew.spaces.grids.binding import GridBinding
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.lattice import Lattice, unravel
from clew.spaces.grids.neighbourhoods import Square, square
from clew.spaces.grids.route import turns_in
from clew.spaces.grids.subgoals import Subgoals
from clew.spaces.grids.thetastar import FromCornerToCorner, ThetaStar
from clew.spaces.grids.transitions import GridTransitions

HOW = "each cell is reached straight from as far back as can be seen (Theta*)"
MOST_GOALS = 16  # each corner looks for each goal


class Lines(GridTransitions):
    """A line costs each cell that it crosses times the length within that cell."""

    certifiable = False
    margin = False  # long lines keep a cell further off the walls

    def with_cells(self, cells: Any) -> Any:
        other = super().with_cells(cells)
        other.margin, other.whole = self.margin, False
        return other

    @cached_property
    def roomy(self) -> NDArray[Any]:
        """The cells as long lines find them. Only the centres of open cells are known to keep the clearance."""
        cells = self.cells
        if not self.margin:
            return cells.padded
        kept = np.pad(cells.open, 1, "edge")
        for axis in range(kept.ndim):
            kept = kept & np.roll(kept, 1, axis) & np.roll(kept, -1, axis)
        kept &= cells.open_within(cells.padded)
        return kept.view(np.uint8) if cells.plain else np.where(kept, cells.padded, np.inf)

    @cached_property
    def sight(self) -> ThetaStar:
        """The links."""
        cells, moves = self.cells, self.moves
        near, far = (Lattice(values, moves, moves.length, 1) for values in (cells.padded, self.roomy))
        return ThetaStar(near, far, moves.strides, moves.sides, cells.cheapest, cells.unit)

    @cached_property
    def corners(self) -> Subgoals:
        """Where routes turn, if the grid is flat and its cells are equal."""
        return Subgoals(self.roomy.view(bool), self.moves.length[[0, 1, 4]].tolist(), False)

    def cost_along(self, path: Numbers) -> float:
        if not self.cells.plain:
            return math.fsum(self.check_steps(path, None).cost)
        return self.cells.cheapest * math.fsum(self.lengths_along(path))

    def check_steps(self, path: Numbers, edges: Numbers | None) -> Steps:
        costs = np.array([self._price(*ends) for ends in pairwise(unravel(view(path), self.moves.strides) + 1)])
        if len(costs) and costs.max() == np.inf:
            raise MissingStep(*path[costs.argmax() :][:2].tolist())
        return Steps(path[:-1], path[1:], costs, np.zeros(len(costs), np.int32))

    def _price(self, start: Any, end: Any) -> float:
        """Cut a line wherever it meets a cell's side, and look at every cell that touches a piece or a cut."""
        gap, cells = end - start, self.cells
        cuts = np.unique(np.concatenate([[0, 1], *((np.arange(size) + 0.5) / size for size in np.abs(gap) if size)]))
        points = start + np.outer(cuts, gap)
        for nudge in np.ndindex((2,) * len(gap)):
            touched = np.round(points + 1e-6 * (np.array(nudge) - 0.5)).astype(int)
            if not cells.open_within(cells.padded[tuple(touched.T)]).all():
                return math.inf
        crossed = cells.padded[tuple(np.round((points[1:] + points[:-1]) / 2).astype(int).T)]
        mean = cells.cheapest if cells.plain else float(crossed @ np.diff(cuts))
        return mean * math.hypot(*gap * self.moves.sides)


def theta_star(query: Query) -> Found:
    """The straight line if that is open and proven cheapest, and otherwise Theta*."""
    lines = query.transitions
    assert isinstance(lines, Lines)
    if lines.cells.plain and len(query.starts) == len(query.goals) == 1:
        search = query.but(trace=None).begin(lines.sight, None, None, None)
        cost = lines.sight.line(query.starts[0], query.goals[0], search)
        query.end(search)
        if cost < math.inf:
            ends = np.array(list(dict.fromkeys(query.starts + query.goals)), np.int32)
            return Found(ends if cost <= query.limit else None, 0, True, True, cost)
    if lines.cells.plain and lines.moves.handed and 0 < len(query.goals) <= MOST_GOALS and query.trace is None:
        found = (_keeping_clear if lines.margin else _by_corners)(query.but(limit=math.inf), lines)
        if found is not None:
            dear = found.path is not None and lines.cost_along(found.path) > query.limit
            return found.but(path=None, cut_off=True) if dear else found
    order = AStar(query.binding.heuristic(query)) if query.goals or query.heuristic else None
    found = best_first(query, lines.sight, order, None, False)
    return found if found.path is None else found.but(path=_turns(query, found.path))


def _turns(query: Query, path: Numbers) -> Numbers:
    return path[turns_in(query.codec.indices_of(path))]


def _tightened(query: Query, lines: Lines, path: Numbers) -> Numbers:
    search = query.begin(lines.sight, None, None, None)
    turns = lines.sight.tighten(path.tolist(), search)
    query.end(search)
    return _turns(query, np.array(turns, np.int32))


def _by_corners(query: Query, lines: Lines) -> Found:
    links = FromCornerToCorner(lines.sight, lines.corners, query.goals)
    found = best_first(query, links, AStar(query.binding.heuristic(query)), None, False)
    return found if found.path is None else found.but(path=_tightened(query, lines, found.path))


def _keeping_clear(query: Query, lines: Lines) -> Found | None:
    """Step out to where long lines have room, and go on by the corners; or return None if steps alone do better."""
    assert isinstance(query.binding, AnyAngle)
    binding = query.binding.by_steps
    stepwise = query.but(binding=binding, heuristic=None)
    steps = binding.methods[binding.choose(stepwise)[0]].run(stepwise)
    if steps.path is None:
        return steps
    if not len(roomy := np.flatnonzero(lines.roomy.take(steps.path))):
        return None
    first, last = roomy[[0, -1]]
    found = _by_corners(query.but(starts=[steps.path.item(first)], goals=[steps.path.item(last)]), lines)
    if found.path is None:
        return None
    path = _tightened(query, lines, np.concatenate([steps.path[:first], found.path, steps.path[last + 1 :]]))
    return found.but(path=path) if lines.cost_along(path) <= lines.cost_along(steps.path) * (1 + 1e-12) else None


class AnyAngle(GridBinding):
    """A grid on which there is one method."""

    methods = table(Method("astar", theta_star, HOW))
    usual = "astar", f"any angle is allowed, so {HOW}"

    def choose(self, query: Query) -> Choice:
        return self.usual

    @cached_property
    def by_steps(self) -> GridBinding:
        """The same cells, with diagonal steps."""
        steps = GridTransitions(self.transitions.cells, self.transitions.moves, self.transitions.model)
        steps.pool = self.transitions.pool
        return GridBinding(self.codec, steps)


def at_any_angle(codec: GridCodec, steps: GridTransitions) -> AnyAngle:
    """Return a binding that shares a grid's cells and scratch."""
    if type(steps) is not GridTransitions or type(steps.moves) is not Square:
        rules = listing(map(option, ("hex", "diagonal_cost", "turn_cost", "links")))
        raise BadInput(f"{option('any_angle', True)} does not go with {rules}, or on a map of the whole globe")
    if not steps.model.even:
        raise BadInput(f"{option('any_angle', True)} needs level ground, and square cells that are all of one size")
    if steps.moves.cut_corners or not steps.two_way:
        rules = f"{option('cut_corners', True)} or {option('charge', 'entry')}"
        raise BadInput(f"a line at any angle touches no corner and pays for all that it crosses, so leave out {rules}")
    lines = Lines(steps.cells, square(steps.cells.padded.shape, True, False, steps.moves.sides), steps.model)
    lines.pool, lines.margin, lines.whole = steps.pool, bool(codec.clearance), False
    binding = AnyAngle(codec, lines)
    binding.heuristics, binding.jumpable = ("euclidean",), False
    return binding
