"""The grid as a space: how one is made and changed, and which search suits it."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.errors import BadInput
from clew.model.query import Found, Query
from clew.model.space import Space
from clew.search.arrays import DEAREST_STEP, Costs, Numbers
from clew.search.nearness import closest_row
from clew.search.pool import SMALL
from clew.search.widths import bucket_width, sample_of
from clew.spaces.grids import changes, searches
from clew.spaces.grids.breadthfirst import Flood
from clew.spaces.grids.cells import Cell, Cells, inside, take_cells
from clew.spaces.grids.jumppoints import Bits, pack, patch
from clew.spaces.grids.moves import moves_for
from clew.spaces.grids.parts import label_parts
from clew.spaces.grids.stepped import ENTERING, Stepped


class Grid(Stepped):
    """Cells in two or three dimensions. A node is `(row, column)`, or `(layer, row, column)`.

    In a boolean array True is open. In a numeric one each value is the cost of crossing that cell, and `inf`, NaN
    and masked cells are walls; an array that holds a 0 needs `wall=`. In text `#` is wall, `.` is floor, a digit is
    a cost, and `S` and `G` are the start and goal. The cells are copied.

    A step costs its length times the mean of its two cells or, with `charge="entry"`, times the cell entered.
    A diagonal step needs the cells beside it open, unless `cut_corners`. `cell_size` is a cell's side, or one
    for each axis. `clearance` is the radius of a robot or unit, in the same measure: the cells where it would
    overlap a wall count as walls.

    >>> import clew
    >>> clew.route(Grid(["S.#", "#.G"])).nodes
    [(0, 0), (0, 1), (1, 1), (1, 2)]
    """

    kind = "grid"
    methods: ClassVar[dict[str, Callable[[Query], Found]]] = {
        "breadthfirst": searches.breadthfirst,
        "leftturn": searches.leftturn,
        "jps": searches.jps,
    }
    how_they_go: ClassVar[dict[str, str]] = {
        "leftturn": "it keeps its left hand on the wall, and takes the first route that it finds",
        "jps": "it is A* that jumps over open ground, and stops only where a route might have to turn",
    }
    _missed = False  # a search has failed here, so it pays to know the parts

    def __init__(
        self,
        cells: Any,
        diagonal: bool = False,
        wall: Any = None,
        *,
        cut_corners: bool = False,
        charge: Literal["mean", "entry"] = "mean",
        cell_size: float | Sequence[float] = 1,
        clearance: float = 0,
    ) -> None:
        if charge not in list(ENTERING):
            raise BadInput(f"{messages.option('charge')} is 'mean' or 'entry', not {messages.quote(charge)}")
        taken = take_cells(cells, wall)
        self.diagonal, self.cut_corners, self.charge = bool(diagonal), bool(cut_corners), charge
        self.cell_size = _sides(cell_size, taken.padded.ndim)
        self.start, self.goal = taken.start, taken.goal
        self.shape: Cell = inside(taken.padded).shape
        self.size = taken.padded.size
        self.moves = moves_for(taken.padded.shape, self.diagonal, self.cut_corners, self.cell_size)
        self.guesses = ("octile" if diagonal else "manhattan", "euclidean")
        if not (isinstance(clearance, int | float | np.number) and 0 <= clearance < 1e100):
            raise BadInput(f"{messages.option('clearance')} is a radius of 0 or more, not {messages.quote(clearance)}")
        self.wall, self.clearance, self.bare = wall, clearance, taken
        self._floor_cost = taken.cheapest if taken.plain else 1.0  # what True and 0 will mean in `with_cells`
        self._zero_cost = float(taken.plain and taken.cheapest == 1 and wall != math.inf)
        self._hold(changes.thickened(taken, clearance, self.cell_size) if clearance else taken)

    @staticmethod
    def from_elevation(
        heights: Any,
        cell_size: float | Sequence[float],
        *,
        max_slope: float | None = None,
        diagonal: bool = True,
        **options: Any,
    ) -> "Grid":
        """Make terrain, on which a cost is a walking time in seconds by Tobler's function.

        Heights and `cell_size` are in metres; NaN and masked cells are walls. No step climbs or drops more steeply
        than `max_slope`, in degrees. `options` are `cut_corners` and `clearance`.
        """
        from clew.spaces.grids.ground import Terrain

        return Terrain(heights, np.array(_sides(cell_size, 2)), max_slope, diagonal=diagonal, **options)

    def with_cells(self, cells: Mapping[Any, Any]) -> Self:
        """Return this grid with new costs in some cells, `inf` or False for a wall. This one stays as it is."""
        if not isinstance(cells, Mapping):
            raise BadInput("give the changes as a dict of cell to cost, such as {(3, 4): np.inf}")
        if not cells:
            return self
        numbers = [self.place(node, "cell") for node in cells]
        costs = [self.cost_of(value, f"cell {self.format(node)}") for node, value in cells.items()]
        other, places = copy.copy(self), self.indices_of(np.array(numbers, np.int32))
        other.bare = now = changes.changed(self.bare, numbers, costs)
        other._hold(
            changes.rethickened(now, self.cells, places, self.clearance, self.cell_size) if self.clearance else now
        )
        other.pool, other._missed = self.pool, False
        if "bits" in vars(self) and now.plain and not self.clearance:
            lines = other.cells.padded, other.cells.padded.T
            other.bits = tuple(map(patch, self.bits, places.T + 1, lines))
        return other

    def cost_of(self, value: Any, name: str) -> float:
        """Return what a value means in a cell of this grid, by the rules that it was made with."""
        if isinstance(value, bool | np.bool_):
            return self._floor_cost if value != (self.wall == 1) else math.inf
        if np.ndim(value):
            raise BadInput(f"{name} takes one cost, not {messages.quote(value)}")
        if value is None or value == self.wall or (isinstance(value, float | np.floating) and not value < math.inf):
            return math.inf
        if not hasattr(value, "__float__") or not 0 <= value <= DEAREST_STEP:
            raise BadInput(f"{name} takes a cost of 0 or more, or inf for a wall, not {messages.quote(value)}")
        if value == 0 and self.wall is None:
            raise BadInput(f"0 in {name} may mean wall or floor: give inf or False for a wall, and True for floor")
        return self._zero_cost if value == 0 else float(value)

    def _hold(self, cells: Cells) -> None:
        cells.padded.flags.writeable = False
        self.cells, self.whole = cells, cells.whole
        self.square = cells.plain and self.even and len(set(self.cell_size)) == 1  # all cells are alike
        self.uniform = self.square and not self.diagonal
        self.two_way = cells.plain or self.charge == "mean"

    def __repr__(self) -> str:
        shape = " x ".join(f"{side:,}" for side in self.shape)
        return f"<{type(self).__name__} of {shape} cells, {len(self.moves.offset)} neighbours>"

    @property
    def relief(self) -> NDArray[Any] | None:
        """The height of each cell, `inf` where it is unknown, if this grid is terrain."""
        return None

    # Choosing a search, and explaining its failure

    @cached_property
    def bits(self) -> tuple[Bits, ...]:
        """The rows and the columns as machine words, for jump point search."""
        return pack(self.cells.padded), pack(self.cells.padded.T)

    @cached_property
    def floods(self) -> list[Flood]:
        """Idle scratch for breadth-first search."""
        return []

    @cached_property
    def at_any_angle(self) -> Space:
        from clew.spaces.grids.anyangle import view_at_any_angle

        return view_at_any_angle(self)

    @cached_property
    def _sample(self) -> Costs:
        return np.array([self.cells.cheapest]) if self.cells.plain else sample_of(self.cells.padded)

    @cached_property
    def bucket_width(self) -> float | None:  # type: ignore[override]
        return bucket_width(self._sample * min(self.cell_size), len(self.moves.offset))

    @cached_property
    def guess_is_sharp(self) -> bool:
        """Whether a typical cell costs little more than the cheapest."""
        return bool(len(self._sample) and self._sample[len(self._sample) // 2] <= 2 * self.cells.cheapest)

    @cached_property
    def roomy(self) -> bool:
        """Whether most open cells lie in open ground, and not in corridors, judging by some of the rows."""
        rows = self.cells.padded.reshape(-1, self.cells.padded.shape[-1])
        every = len(rows) // 16 | 1
        upper, lower = self.open_within(rows[:-1:every]), self.open_within(rows[1::every])
        both = upper & lower
        return bool(np.count_nonzero(both[:, 1:] & both[:, :-1]) > 0.25 * np.count_nonzero(lower))

    def choose(self, query: Query) -> tuple[str, str]:
        return searches.choose(self, query)

    @cached_property
    def jumpable(self) -> bool:
        """Whether jump point search applies."""
        return self.square and self.diagonal and len(self.shape) == 2

    def compared(self) -> list[str]:
        return super().compared() + ["leftturn"] * (len(self.shape) == 2) + ["jps"] * self.jumpable

    @cached_property
    def guided_width(self) -> float | None:  # type: ignore[override]
        if not (self.cells.plain and self.even):
            return self.bucket_width and self.bucket_width / 4
        step = float(self.priced_moves.length[0])
        return step if self.uniform and math.frexp(step)[0] == 0.5 else None  # only then do buckets see keys tie

    @cached_property
    def _parts(self) -> NDArray[Any]:
        return label_parts(self.open_within(self.cells.padded), self.diagonal and self.cut_corners)

    def known_apart(self, query: Query) -> bool:
        if not (self._missed and query.goals):
            return False
        return set(map(self._parts.item, query.starts)).isdisjoint(map(self._parts.item, query.goals))

    def explain(self, query: Query) -> str:
        self._missed = self.size > SMALL
        for role, ends in ("start", query.starts), ("goal", query.goals):
            if len(ends) == 1 and self.forward.is_walled_in(ends[0]):
                return f"the {role} is walled in"
        return f"no gap leaves a clearance of {self.clearance:g}" if self.clearance else "walls part the two"

    def nearest(self, query: Query, reachable: Callable[[], Numbers]) -> int | None:
        if not query.goals:
            return None
        only_walls_matter = self.even and self.certifiable and not query.avoid and query.limit == math.inf
        if self._missed and only_walls_matter and len(query.goals) == 1:
            parts = self._parts.reshape(-1)[query.starts]
            return self.nearest_where(query.goals[0], lambda box: np.isin(self._parts[box], parts))
        numbers, goals = reachable(), np.array(query.goals, np.int32)
        return int(numbers[closest_row(*(self.indices_of(cells) * self.cell_size for cells in (numbers, goals)))])


def _sides(cell_size: Any, axes: int) -> tuple[float, ...]:
    try:
        sides = tuple(map(float, cell_size)) if hasattr(cell_size, "__iter__") else (float(cell_size),) * axes
    except (TypeError, ValueError):
        sides = ()
    if len(sides) != axes or not all(1e-12 <= side <= 1e12 for side in sides):
        raise BadInput(
            f"{messages.option('cell_size')} is a length from 1e-12 to 1e12, or one for each of the {axes} axes"
        )
    return sides
