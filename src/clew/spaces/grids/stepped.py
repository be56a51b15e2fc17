"""The steps of a grid and their costs: as links for the kernels, and as plain arrays to check those by."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers, view
from clew.search.bestfirst import Links
from clew.search.orders import Guess
from clew.search.steps import Steps
from clew.spaces.grids.heuristics import Gaps, Straight, prices
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.moves import Moves, summable
from clew.spaces.grids.numbered import Numbered

ENTERING = {"mean": 0.5, "entry": 1.0}  # the share of a step's cost that comes from the cell ahead


class Stepped(Numbered):
    """The part of a grid that knows what a step costs."""

    charge: str
    even = True  # a step's cost follows from its two cells and its direction alone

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
    def jump_costs(self) -> list[float]:
        """The cost of a straight and of a diagonal step."""
        return list(self.tied_moves.length[[0, -1]].tolist())

    @cached_property
    def _tied_links(self) -> tuple[Lattice, ...]:
        shares = ENTERING[self.charge], 1 - ENTERING[self.charge]
        return tuple(Lattice(self.cells.padded, self.tied_moves, share, self.cells.walled) for share in shares)

    def route_links(self, backward: bool = False) -> Links:
        return self._tied_links[backward] if self.even else super().route_links(backward)
