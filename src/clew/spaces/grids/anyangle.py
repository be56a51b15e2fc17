"""Routes in straight lines at any angle. Their nodes are the cells where they turn."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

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
from clew.spaces.grids.thetastar import ThetaStar
from clew.spaces.grids.transitions import GridTransitions

HOW = "each cell is reached straight from as far back as can be seen (Theta*)"


class Lines(GridTransitions):
    """A line costs each cell that it crosses times the length within that cell."""

    certifiable = False
    margin = False  # long lines keep a cell further off the walls

    def with_cells(self, cells: Any) -> Any:
        other = super().with_cells(cells)
        other.margin, other.whole = self.margin, False
        return other

    @cached_property
    def sight(self) -> ThetaStar:
        """The links."""
        cells, moves = self.cells, self.moves
        near = far = Lattice(cells.padded, moves, moves.length, 1)
        if self.margin:  # only the centres of open cells are known to keep the clearance
            from scipy.ndimage import minimum_filter

            roomy = minimum_filter(np.pad(cells.open, 1, "edge"), 3) & cells.open_within(cells.padded)
            values = roomy.view(np.uint8) if cells.plain else np.where(roomy, cells.padded, np.inf)
            far = Lattice(values, moves, moves.length, 1)
        return ThetaStar(near, far, moves.strides, moves.sides, cells.cheapest, cells.unit)

    def cost_along(self, path: Numbers) -> float:
        return math.fsum(self.check_steps(path, None).cost)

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
    order = AStar(query.binding.heuristic(query)) if query.goals or query.heuristic else None
    found = best_first(query, lines.sight, order, None, False)
    return found if found.path is None else found.but(path=found.path[turns_in(query.codec.indices_of(found.path))])


class AnyAngle(GridBinding):
    """A grid on which there is one method."""

    methods = table(Method("astar", theta_star, HOW))
    usual = "astar", f"any angle is allowed, so {HOW}"

    def choose(self, query: Query) -> Choice:
        return self.usual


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
