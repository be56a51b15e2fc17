"""A grid on which routes run in straight lines at any angle. Their nodes are the cells where they turn."""

import math
from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from clew.errors import BadInput, Refuted
from clew.messages import option
from clew.model import methods
from clew.model.query import Found, Query
from clew.search.arrays import Costs, Numbers
from clew.search.orders import AStar
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.moves import moves_for
from clew.spaces.grids.thetastar import Sight


def theta_star(query: Query) -> Found:
    """The straight line if that is open and proven cheapest, and otherwise Theta*."""
    grid = query.space
    assert isinstance(grid, AnyAngle)
    if grid.cells.plain and len(query.starts) == len(query.goals) == 1:
        search = query.but(trace=None).begin(grid.sight, None, None, None)
        cost = grid.sight.line(query.starts[0], query.goals[0], search)
        grid.pool.give_back(search)
        if cost < math.inf:
            ends = np.array(list(dict.fromkeys(query.starts + query.goals)), np.int32)
            return Found(ends if cost <= query.limit else None, 0, True, True, cost)
    guess = query.guess or ("euclidean" if query.goals else None)
    order = None if guess is None else AStar(query.but(guess=guess).make_guess())
    found = methods.best_first(query, grid.sight, order, None, False)
    if found.path is None:
        return found
    return found._replace(path=grid.corners_along(found.path))


def _refuse(query: Query) -> Found:
    raise BadInput(f"{option('any_angle', True)} has one method, astar; leave out {option('method')}")


class AnyAngle(Grid):
    """A view of a grid. A line costs each cell that it crosses times the length within that cell."""

    methods: ClassVar[dict[str, Callable[[Query], Found]]] = {
        **dict.fromkeys([*methods.METHODS, *Grid.methods], _refuse),
        "astar": theta_star,
    }
    certifiable = False
    viewed: Grid

    def __reduce__(self) -> tuple[Any, ...]:
        return view_at_any_angle, (self.viewed,)

    @cached_property
    def at_any_angle(self) -> "AnyAngle":
        return self

    @cached_property
    def sight(self) -> Sight:
        """The links."""
        padded, cheapest = self.cells.padded, self.cells.cheapest
        moves = moves_for(padded.shape, True, False, self.cell_size)
        near = far = Lattice(padded, moves, 1)
        if self.clearance:
            # Only the centres of open cells are known to be clear, so a long line keeps a cell further off.
            from scipy.ndimage import minimum_filter

            roomy = minimum_filter(np.pad(self.open, 1, "edge"), 3) & self.open_within(padded)
            far = Lattice(roomy.view(np.uint8) if self.cells.plain else np.where(roomy, padded, np.inf), moves, 1)
        return Sight(near, far, moves.strides, self.cell_size, cheapest, cheapest if self.cells.plain else 1)

    def choose(self, query: Query) -> tuple[str, str]:
        return (
            "astar",
            "any angle is allowed, so each cell is reached straight from as far back as can be seen (Theta*)",
        )

    def cost_along(self, path: Numbers) -> float:
        return math.fsum(self.check_steps(path, None))

    def check_steps(self, path: Numbers, edges: Numbers | None) -> Costs:
        return np.array([self._check_line(start, end) for start, end in pairwise(self.indices_of(path) + 1)])

    def _check_line(self, start: Any, end: Any) -> float:
        """Cut a line wherever it meets a cell's side, and look at every cell that touches a piece or a cut."""
        gap = end - start
        cuts = np.unique(np.concatenate([[0, 1], *((np.arange(size) + 0.5) / size for size in np.abs(gap) if size)]))
        points = start + np.outer(cuts, gap)
        for nudge in np.ndindex((2,) * len(gap)):
            touched = np.round(points + 1e-6 * (np.array(nudge) - 0.5)).astype(int)
            if not self.open_within(self.cells.padded[tuple(touched.T)]).all():
                raise Refuted(f"the line from cell {tuple((start - 1).tolist())} touches a wall")
        crossed = self.cells.padded[tuple(np.round((points[1:] + points[:-1]) / 2).astype(int).T)]
        mean = self.cells.cheapest if self.cells.plain else float(crossed @ np.diff(cuts))
        return mean * math.hypot(*gap * self.cell_size)


@cache
def _over(kind: type[Grid]) -> type[AnyAngle]:
    """Mix the view in over a grid's own class, so that a map or a typed maze keeps its coordinates."""
    return type(kind.__name__, (AnyAngle, kind), {})


def view_at_any_angle(grid: Grid) -> Grid:
    """Return a view that shares all that a grid holds."""
    if not grid.even:
        raise BadInput(f"{option('any_angle', True)} needs level ground, and cells that are all of one size")
    if grid.cut_corners or not grid.two_way:
        rules = f"{option('cut_corners', True)} or {option('charge', 'entry')}"
        raise BadInput(f"a line at any angle touches no corner and pays for all that it crosses, so leave out {rules}")
    view = object.__new__(_over(type(grid)))
    vars(view).update(vars(grid), viewed=grid, pool=grid.pool, guesses=("euclidean",), whole=False)
    return view
