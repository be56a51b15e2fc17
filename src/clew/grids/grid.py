"""The grid as a space: its cells are numbered row by row, border included."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from clew import speech
from clew.errors import BadInput
from clew.grids import changes, searches
from clew.grids.cells import Cell, Cells, inside, take_cells
from clew.grids.flood import Flood
from clew.grids.guesses import Gaps, Straight, prices
from clew.grids.jumps import Bits, pack, patch
from clew.grids.lattice import Lattice, ravel, unravel
from clew.grids.moves import Moves, moves_for, summable
from clew.grids.parts import Box, label_parts, nearest_where
from clew.question import Found, Question
from clew.search.arrays import DEAREST_STEP, Costs, Numbers, view
from clew.search.bestfirst import Links
from clew.search.nearness import closest_row
from clew.search.orders import Guess
from clew.search.pool import SMALL
from clew.search.widths import bucket_width, sample_of
from clew.space import Space, Steps

ENTERING = {"mean": 0.5, "entry": 1.0}  # the share of a step's cost that comes from the cell ahead


class Grid(Space):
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
    methods: ClassVar[dict[str, Callable[[Question], Found]]] = {
        "breadthfirst": searches.breadthfirst,
        "leftturn": searches.leftturn,
        "jps": searches.jps,
    }
    how_they_go: ClassVar[dict[str, str]] = {
        "leftturn": "it keeps its left hand on the wall, and takes the first route that it finds",
        "jps": "it is A* that jumps over open ground, and stops only where a route might have to turn",
    }
    even = True  # a step's cost follows from its two cells and its direction alone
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
        if charge not in ENTERING:
            raise BadInput(f"{speech.option('charge')} is 'mean' or 'entry', not {speech.quote(charge)}")
        taken = take_cells(cells, wall)
        self.diagonal, self.cut_corners, self.charge = bool(diagonal), bool(cut_corners), charge
        self.cell_size = _sides(cell_size, taken.padded.ndim)
        self.start, self.goal = taken.start, taken.goal
        self.shape: Cell = inside(taken.padded).shape
        self.size = taken.padded.size
        self.moves = moves_for(taken.padded.shape, self.diagonal, self.cut_corners, self.cell_size)
        self.guesses = ("octile" if diagonal else "manhattan", "euclidean")
        if not (hasattr(clearance, "__float__") and 0 <= clearance < 1e100):
            raise BadInput(f"{speech.option('clearance')} is a radius of 0 or more, not {speech.quote(clearance)}")
        self.wall, self.clearance, self.bare = wall, clearance, taken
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
        from clew.grids.ground import Terrain

        return Terrain(heights, np.array(_sides(cell_size, 2)), max_slope, diagonal=diagonal, **options)

    def with_cells(self, cells: Mapping[Any, Any]) -> Self:
        """Return this grid with new costs in some cells, `inf` or False for a wall. This one stays as it is."""
        if not isinstance(cells, Mapping):
            raise BadInput("give the changes as a dict of cell to cost, such as {(3, 4): np.inf}")
        if not cells:
            return self
        numbers = [self.place(node, "cell") for node in cells]
        costs = [self.cost_of(value, f"cell {self.spell(node)}") for node, value in cells.items()]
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
            return (self.cells.cheapest if self.cells.plain else 1.0) if value != (self.wall is True) else math.inf
        if value is None or value == self.wall or (isinstance(value, float | np.floating) and not value < math.inf):
            return math.inf
        if not hasattr(value, "__float__") or not 0 <= value <= DEAREST_STEP:
            raise BadInput(f"{name} takes a cost of 0 or more, or inf for a wall, not {speech.quote(value)}")
        if value == 0 and self.wall is None:
            raise BadInput(f"0 in {name} may mean wall or floor: give inf or False for a wall, and True for floor")
        return 1.0 if value == 0 and self.bare.plain and self.wall != math.inf else float(value)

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
    def open(self) -> NDArray[np.bool_]:
        """True where a cell is not a wall."""
        return self.open_within(inside(self.cells.padded))

    def open_within(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        """Say which of some stored values are not walls."""
        return values.view(bool) if self.cells.plain else values < np.inf

    @property
    def costs(self) -> NDArray[Any]:
        """The cost of each cell, `inf` for a wall."""
        return np.where(self.open, self.cells.cheapest, np.inf) if self.cells.plain else inside(self.cells.padded)

    @property
    def relief(self) -> NDArray[Any] | None:
        """The height of each cell, `inf` where it is unknown, if this grid is terrain."""
        return None

    # Between cells and numbers

    def __contains__(self, node: Any) -> bool:
        try:
            return ravel(node, self.shape) >= 0
        except (TypeError, ValueError):
            return False

    def place(self, node: Any, role: str) -> int:
        try:
            number = ravel(node, self.shape)
        except (TypeError, ValueError):
            form = "(row, column)" if len(self.shape) == 2 else "(layer, row, column)"
            raise BadInput(f"{role} {speech.quote(node)} is not a cell: give {form}, or a set of those") from None
        if number < 0:
            last = self.spell([side - 1 for side in self.shape])
            raise BadInput(f"{role} {self.spell(node)} is outside the {self.kind}, which ends at {last}")
        return number

    def number(self, node: Any, role: str) -> int:
        number = self.place(node, role)
        if self.cells.padded.item(number) == (0 if self.cells.plain else math.inf):
            near = self.nearest_where(number, lambda box: self.open_within(self.cells.padded[box]))
            hint = (
                "there is no open cell"
                if near is None
                else f"the nearest open point is {self.spell(self.node_at(near))}"
            )
            raise BadInput(f"{role} {self.spell(node)} is {self._why_closed(number)}; {hint}")
        return number

    def _why_closed(self, number: int) -> str:
        bare_wall = self.bare.padded.item(number) == self.cells.padded.item(number)
        return "inside a wall" if bare_wall else f"within the clearance of {self.clearance:g} from a wall"

    def numbers(self, nodes: Any, role: str) -> list[int]:
        if type(nodes) is tuple:
            return [self.number(nodes, role)]
        if not _is_mask(nodes):
            return super().numbers(nodes, role)
        if numbers := self._masked(nodes, role):
            return numbers
        raise BadInput(f"the {role} is a mask that covers no open cell")

    def avoided(self, nodes: Any) -> list[int]:
        if _is_mask(nodes):
            return self._masked(nodes, "avoided area")
        if isinstance(nodes, str) or not hasattr(nodes, "__iter__"):
            return [self.place(nodes, "avoided cell")]
        nodes = list(nodes)
        return [self.place(node, "avoided cell") for node in ([nodes] if nodes and np.ndim(nodes[0]) == 0 else nodes)]

    def _masked(self, mask: NDArray[np.bool_], role: str) -> list[int]:
        if mask.shape != self.shape:
            raise BadInput(f"the {role} is a mask of shape {mask.shape}, but the {self.kind} has {self.shape}")
        numbers: list[int] = np.flatnonzero(np.pad(mask & self.open, 1)).tolist()
        return numbers

    def all_numbers(self) -> Numbers:
        return np.flatnonzero(self.open_within(self.cells.padded)).astype(np.int32)

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        return unravel(view(numbers), self.moves.strides)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return self.indices_of(numbers)

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(zip(*self.array_of(numbers).T.tolist(), strict=True))

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        return values[: self.size].reshape(self.cells.padded.shape + values.shape[1:])[
            (slice(1, -1),) * len(self.shape)
        ]

    def parse(self, text: str) -> tuple[float, ...]:
        return parse_point(text)

    def spell(self, node: Any) -> str:
        return speech.cell(node)

    def to_json(self, node: Any) -> Any:
        return dict(zip("xyz", reversed(node), strict=False))

    # Steps and costs

    @cached_property
    def priced_moves(self) -> Moves:
        """The moves, with the one cost of a plain grid folded into their lengths."""
        scale = self.cells.cheapest if self.cells.plain else 1
        return self.moves if scale == 1 else self.moves._replace(length=self.moves.length * scale)

    def _links(self, backward: bool) -> Lattice:
        return Lattice(self.cells.padded, self.priced_moves, abs(backward - ENTERING[self.charge]), self.cells.walled)

    @cached_property
    def forward(self) -> Lattice:
        return self._links(False)

    @cached_property
    def backward(self) -> Lattice:
        return self._links(True)

    @cached_property
    def bits(self) -> tuple[Bits, ...]:
        """The rows and the columns as machine words, for jump point search."""
        return pack(self.cells.padded), pack(self.cells.padded.T)

    @cached_property
    def at_any_angle(self) -> Space:
        from clew.grids.anyangle import view_at_any_angle

        return view_at_any_angle(self)

    @cached_property
    def floods(self) -> list[Flood]:
        """Idle scratch for breadth-first search."""
        return []

    def steps_from(self, numbers: Numbers) -> Steps:
        heads = numbers[:, None] + self.moves.offset
        values = self.cells.padded.reshape(-1)
        barred = np.bitwise_or.reduce(self.moves.bars * ~self.open_within(values[heads]), axis=1)
        row, move = np.nonzero(barred[:, None] >> np.arange(len(self.moves.offset)) & 1 == 0)
        tail, head = numbers[row], heads[row, move]
        cost = self.step_costs(tail, values[tail].astype(float), values[head].astype(float), move)
        possible = cost < np.inf
        return Steps(tail[possible], head[possible], cost[possible], move[possible].astype(np.int32))

    def step_costs(self, tail: Numbers, here: Costs, there: Costs, move: NDArray[np.intp]) -> Costs:
        """Return the cost of each move from a cell that holds `here` to one that holds `there`."""
        charged = there if self.charge == "entry" else here / 2 + there / 2
        return charged * (self.cells.cheapest if self.cells.plain else 1) * self.step_lengths(tail, move)

    def step_lengths(self, tail: Numbers, move: NDArray[np.intp]) -> Costs:
        """Return the length of each move."""
        return self.moves.length[move]

    def corners_along(self, path: Numbers) -> Numbers:
        steps = np.diff(self.indices_of(path), axis=0)
        headings = steps // np.gcd.reduce(steps, axis=1, keepdims=True)
        turns = np.ones(len(path), bool)
        turns[1:-1] = (headings[1:] != headings[:-1]).any(axis=1)
        return path[turns]

    def cost_along(self, path: Numbers) -> float:
        if self.uniform:
            return (len(path) - 1) * self.cells.cheapest * self.cell_size[0]
        return self.forward.cost_along(view(path))

    # Choosing a search, and explaining its failure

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

    def choose(self, question: Question) -> tuple[str, str]:
        return searches.choose(self, question)

    @cached_property
    def jumpable(self) -> bool:
        """Whether jump point search applies."""
        return self.square and self.diagonal and len(self.shape) == 2

    def compared(self) -> list[str]:
        return super().compared() + ["leftturn"] * (len(self.shape) == 2) + ["jps"] * self.jumpable

    @cached_property
    def _prices(self) -> Costs:
        if not self.even:
            return prices(self.moves, self.moves.length * self.cells.cheapest)
        return prices(self.moves, self.tied_moves.length * (1 if self.cells.plain else self.cells.cheapest))

    def guess(self, name: str, goals: list[int]) -> Guess:
        return (Straight if name == "euclidean" else Gaps)(self.moves.strides, self._prices, goals)

    @cached_property
    def tied_moves(self) -> Moves:
        """The moves, priced so that equal routes tie exactly. Otherwise rounding would pick a zigzag among them."""
        return self.moves._replace(length=summable(self.priced_moves.length))

    @cached_property
    def jump_costs(self) -> list[list[float]]:
        """The cost of a straight and of a diagonal step: as they tie exactly, and as they truly are."""
        return [moves.length[[0, -1]].tolist() for moves in (self.tied_moves, self.priced_moves)]

    @cached_property
    def _tied_links(self) -> tuple[Lattice, ...]:
        shares = ENTERING[self.charge], 1 - ENTERING[self.charge]
        return tuple(Lattice(self.cells.padded, self.tied_moves, share, self.cells.walled) for share in shares)

    def route_links(self, question: Question, backward: bool = False) -> Links:
        if self.even and question.limit == math.inf:  # a limit is held to the true lengths
            return self._tied_links[backward]
        return super().route_links(question, backward)

    @cached_property
    def guided_width(self) -> float | None:  # type: ignore[override]
        if not (self.cells.plain and self.even):
            return self.bucket_width and self.bucket_width / 4
        step = float(self.priced_moves.length[0])
        return step if self.uniform and math.frexp(step)[0] == 0.5 else None  # only then do buckets see keys tie

    @cached_property
    def _parts(self) -> NDArray[Any]:
        return label_parts(self.open_within(self.cells.padded), self.diagonal and self.cut_corners)

    def known_apart(self, question: Question) -> bool:
        if not (self._missed and question.goals):
            return False
        return set(map(self._parts.item, question.starts)).isdisjoint(map(self._parts.item, question.goals))

    def explain(self, question: Question) -> str:
        self._missed = self.size > SMALL
        for role, ends in ("start", question.starts), ("goal", question.goals):
            if len(ends) == 1 and self.forward.is_walled_in(ends[0]):
                return f"the {role} is walled in"
        return f"no gap leaves a clearance of {self.clearance:g}" if self.clearance else "walls part the two"

    def nearest(self, question: Question, reachable: Callable[[], Numbers]) -> int | None:
        if not question.goals:
            return None
        only_walls_matter = self.even and self.certifiable and not question.avoid and question.limit == math.inf
        if self._missed and only_walls_matter and len(question.goals) == 1:
            parts = self._parts.reshape(-1)[question.starts]
            return self.nearest_where(question.goals[0], lambda box: np.isin(self._parts[box], parts))
        numbers, goals = reachable(), np.array(question.goals, np.int32)
        return int(numbers[closest_row(*(self.indices_of(cells) * self.cell_size for cells in (numbers, goals)))])

    def nearest_where(self, number: int, wanted: Callable[[Box], NDArray[np.bool_]]) -> int | None:
        """Return the nearest cell that is `wanted`, which is asked about ever larger boxes of the padded grid."""
        return nearest_where(wanted, number, self.cells.padded.shape, self.cell_size)


def parse_point(text: str) -> Cell:
    """Return the cell that someone typed as X,Y or X,Y,Z."""
    parts = text.strip("()[] ").replace(",", " ").split()
    if len(parts) not in (2, 3) or not all(part.removeprefix("-").isdecimal() and len(part) < 20 for part in parts):
        raise BadInput(f"{speech.quote(text)} is not a point: write whole numbers as X,Y, such as 12,40")
    return tuple(map(int, reversed(parts)))


def _is_mask(nodes: Any) -> bool:
    return isinstance(nodes, np.ndarray) and nodes.dtype == bool


def _sides(cell_size: Any, axes: int) -> tuple[float, ...]:
    try:
        sides = tuple(map(float, cell_size)) if hasattr(cell_size, "__iter__") else (float(cell_size),) * axes
    except (TypeError, ValueError):
        sides = ()
    if len(sides) != axes or not all(1e-12 <= side <= 1e12 for side in sides):
        raise BadInput(
            f"{speech.option('cell_size')} is a length from 1e-12 to 1e12, or one for each of the {axes} axes"
        )
    return sides
