"""Links over real ground, where the length of a step depends on its row and its time on its slope."""

from typing import Any

import cython
from numpy.typing import NDArray

from clew.search.arrays import Costs, Reals, view
from clew.search.bestfirst import Search
from clew.search.queues import Batch
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.neighbourhoods import Neighbourhood

if not cython.compiled:
    from clew.search.bestfirst import NEVER
    from clew.search.machine import exp


class ByRow(Lattice):
    """A grid in degrees, whose cells narrow toward the poles."""

    def __init__(
        self, padded: NDArray[Any], moves: Neighbourhood, entering: float, lengths: Costs, cheapest: float
    ) -> None:
        super().__init__(padded, moves, moves.length, entering)
        self.lengths: Reals = view(lengths)  # of each move from each row
        self.row = padded.shape[1]
        self.least = cheapest * moves.length.min()

    def expand_all(self, batch: Batch, search: Search) -> int:
        for place in range(batch.size):
            node = batch.node[place]
            so_far, allowed = search.best[node], self.allowed(node)
            for move in range(len(self.offset)):
                there = node + self.offset[move]
                if (allowed >> move) & (so_far + self.least < search.best[there]):  # pricing a step is the dear part
                    search.reach(there, node, so_far + self.step(node, move))
        return batch.size * len(self.offset)

    def step(self, cell: int, move: int) -> float:
        here, there = self.value(cell), self.value(cell + self.offset[move])
        return (self.leaving * here + self.entering * there) * self.lengths[cell // self.row, move]


class Slopes(ByRow):
    """Cells hold heights. A walker makes 6 exp(-3.5 |slope + 0.05|) km/h over the map (Tobler, 1993)."""

    def __init__(
        self,
        padded: NDArray[Any],
        moves: Neighbourhood,
        lengths: Costs,
        pace: float,
        steepest: float,
        backward: bool,
        friction: Costs | None,
    ) -> None:
        super().__init__(padded, moves, 1, lengths, pace * (1 if friction is None else friction.min()))
        self.rough = friction is not None
        if friction is not None:
            self.friction: Reals = view(friction.reshape(-1))
        self.pace, self.steepest, self.uphill = pace, steepest, -1 if backward else 1

    def step(self, cell: int, move: int) -> float:
        length = self.lengths[cell // self.row, move]
        slope = self.uphill * (self.value(cell + self.offset[move]) - self.value(cell)) / length
        time = length * self.pace * exp(3.5 * abs(slope + 0.05)) if abs(slope) <= self.steepest else NEVER
        return time * (self.friction[cell] + self.friction[cell + self.offset[move]]) / 2 if self.rough else time
