"""The steps of a grid: its cells, joined by a neighbourhood and priced by a cost model."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from clew.model.transitions import Transitions, toll_for
from clew.search.arrays import Costs, Numbers, view
from clew.search.steps import Steps
from clew.search.widths import bucket_width, sample_of
from clew.spaces.grids.cells import Cells
from clew.spaces.grids.costs import CostModel
from clew.spaces.grids.heuristics import Prices
from clew.spaces.grids.lattice import Lattice, unravel
from clew.spaces.grids.neighbourhoods import Neighbourhood

if TYPE_CHECKING:
    from clew.search.landmarks import Landmarks
    from clew.spaces.grids.index import SubgoalIndex


class GridTransitions(Transitions):
    """Nothing is stored for a step."""

    subgoal_index: "SubgoalIndex | None" = None  # what a flat grid of equal cells has for an `index`

    def __init__(self, cells: Cells, moves: Neighbourhood, model: CostModel) -> None:
        cells.padded.flags.writeable = False
        self.cells, self.moves, self.model = cells, moves, model
        self.landmarks: Landmarks | None = None  # what a prepared grid has if it contracts badly
        self.size, self.whole, self.free = cells.padded.size, cells.whole, cells.cheapest == 0
        self.alike = cells.plain and model.even  # a step's cost follows from its direction
        self.uniform, self.two_way = self.alike and moves.regular, model.two_way(cells)
        self.lengths: Costs = moves.length * cells.unit

    def with_cells(self, cells: Cells) -> Self:
        """Return the same moves over other cells of the same shape."""
        other = type(self)(cells, self.moves, self.model)
        other.pool = self.pool
        return other

    def tolled(self) -> Self:
        toll = toll_for(self.cells.padded)
        other = self.with_cells(
            self.cells._replace(padded=self.cells.padded + np.float64(toll), cheapest=toll, whole=False)
        )
        other.toll = 1e3 * toll * float(self.moves.length.max())  # on real ground, rows are longer than the shortest
        return other

    @cached_property
    def forward(self) -> Lattice:
        return self.model.links(self.cells, self.moves, self.lengths, False)

    @cached_property
    def backward(self) -> Lattice:
        return self.model.links(self.cells, self.moves, self.lengths, True)

    @cached_property
    def tied_lengths(self) -> Costs:
        """The lengths, rounded so that they add up exactly. Else rounding would pick a zigzag among equal routes."""
        fraction, exponent = np.frexp(self.lengths)
        return np.ldexp(np.round(fraction * 2.0**37), exponent - 37) if self.model.even else self.lengths

    @cached_property
    def jump_lengths(self) -> tuple[float, ...]:
        """What `JumpPoints` needs to know. Its pruning counts on a zigzag being dearer than a straight line."""
        straight, slanted = self.tied_lengths[[0, 4]].tolist()
        return straight, max(slanted, straight * (1 + 2.0**-36)), *self.lengths[[0, 4]].tolist()

    @cached_property
    def route_forward(self) -> Lattice:
        return self.model.links(self.cells, self.moves, self.tied_lengths, False)

    @cached_property
    def route_backward(self) -> Lattice:
        return self.model.links(self.cells, self.moves, self.tied_lengths, True)

    @cached_property
    def prices(self) -> Prices:
        """What the neighbourhood's heuristics charge."""
        return tuple(self.moves.prices(self.tied_lengths * (1 if self.cells.plain else self.cells.cheapest)).tolist())

    def steps_from(self, numbers: Numbers) -> Steps:
        return self.moves_from(numbers)[0]

    def moves_from(self, numbers: Numbers) -> tuple[Steps, NDArray[np.intp]]:
        """List the steps from some cells to their neighbours, and the place in `numbers` of each one's tail."""
        moves, values, heads = self.moves, self.cells.padded.reshape(-1), self.moves.heads(numbers)
        barred = np.bitwise_or.reduce(moves.bars * ~self.cells.open_within(values[heads]), axis=1)
        row, move = np.nonzero(barred[:, None] >> np.arange(len(moves.offset)) & 1 == 0)
        tail, head = numbers[row], heads[row, move]
        length = self.cells.unit * self.model.step_lengths(moves, tail, move)
        cost = self.model.step_costs(values, tail, head, length)
        return Steps(tail, head, cost, move.astype(np.int32)).only(cost < np.inf), row[cost < np.inf]

    def cost_along(self, path: Numbers) -> float:
        return (len(path) - 1) * self.lengths.item(0) if self.uniform else self.forward.cost_along(view(path))

    def lengths_along(self, path: Numbers) -> Costs:
        """Return how far each step of a path goes."""
        if not self.model.even:
            return self.model.step_lengths(self.moves, path[:-1], self.steps_along(path).edge)
        centres = self.moves.centres(unravel(view(path), self.moves.strides)) * self.moves.sides
        return np.asarray(np.linalg.norm(np.diff(centres, axis=0), axis=1))

    def jumps_along(self, path: Numbers) -> NDArray[np.bool_]:
        """Say of each step of a path whether it leaves the cells to come back elsewhere."""
        return np.zeros(len(path) - 1, bool)

    @cached_property
    def typical_costs(self) -> Costs:
        """Some of the cells' costs, in rising order."""
        if self.cells.plain or self.model.heights:
            return np.array([self.cells.cheapest * (1.5 if self.model.heights else 1)])
        return sample_of(self.cells.padded)

    @cached_property
    def varied(self) -> bool:
        """Whether a quarter of the cells cost more than the cheapest, so that A* can seldom run straight to a goal."""
        typical = self.typical_costs
        return len(typical) > 0 and bool(typical[3 * len(typical) // 4] > self.cells.cheapest)

    @cached_property
    def bucket_width(self) -> float | None:
        return bucket_width(self.typical_costs * self.moves.length.min(), len(self.moves.offset))

    @cached_property
    def guided_width(self) -> float | None:
        if not self.alike:
            return self.bucket_width and self.bucket_width / 4
        step = self.lengths.item(0)
        return step if self.uniform and math.frexp(step)[0] == 0.5 else None  # only then do buckets see keys tie
