"""Turns that cost something, which makes the heading part of a search's state."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option
from clew.model.methods import GENERAL, table
from clew.model.query import Query
from clew.search.arrays import MOST_NODES, Costs, Numbers
from clew.search.bestfirst import Links
from clew.search.steps import Steps
from clew.spaces.grids.cells import Cells
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.costs import CostModel
from clew.spaces.grids.linking import Turning
from clew.spaces.grids.links import LinkedBinding, LinkedTransitions
from clew.spaces.grids.methods import METHODS
from clew.spaces.grids.neighbourhoods import Neighbourhood


class TurningTransitions(LinkedTransitions):
    """The nodes are numbered as `Turning` says. A right angle costs `turn_cost`, and other turns in proportion."""

    def __init__(
        self, cells: Cells, moves: Neighbourhood, model: CostModel, links: Steps, wraps: int, turn_cost: float
    ) -> None:
        super().__init__(cells, moves, model, links, wraps)
        ahead = moves.vectors / np.linalg.norm(moves.vectors, axis=1, keepdims=True)
        apart, together = (np.linalg.norm(ahead[:, None] + sign * ahead, axis=2) for sign in (-1, 1))
        right_angles = np.round(np.arctan2(apart, together) * 4 / np.pi, 14)
        self.turns = np.pad(turn_cost * right_angles, (0, int(len(links.tail) > 0)))  # a link has no direction
        self.opposite = right_angles.argmax(axis=1).astype(np.int32)
        self.termini, self.size = range(self.size), self.size * (1 + len(self.turns))
        if self.size > MOST_NODES:
            most = MOST_NODES // (1 + len(self.turns))
            raise BadInput(f"with {option('turn_cost')}, this kind of grid holds at most {most:,} cells")

    def join(self, backward: bool) -> Links:
        lattice = self.model.links(self.cells, self.moves, self.lengths, backward)
        opposite = self.opposite if backward else None
        return Turning(lattice, self.extra_steps_to(backward), len(self.termini), self.turns, opposite)

    def steps_from(self, numbers: Numbers) -> Steps:
        layer, cells = np.divmod(numbers, np.int32(len(self.termini)))
        steps, rows = self.steps_with_rows(cells)
        cost = steps.cost + np.where(layer[rows] > 0, self.turns[layer[rows] - 1, steps.edge], 0)
        heads = np.column_stack([steps.head, steps.head + len(self.termini) * (1 + steps.edge)])
        return Steps(numbers[rows].repeat(2), heads.reshape(-1), cost.repeat(2), steps.edge.repeat(2))


class TurningCodec(GridCodec):
    """A cell is one node, whatever the heading."""

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        return super().indices_of(numbers % self.size)

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return super().nodes_at(numbers % self.size)


class TurningBinding(LinkedBinding):
    """Each cell has a number for each heading."""

    methods = METHODS | table(
        GENERAL["bidirectional"].but(refusal=lambda query: "its two searches could meet without paying for a turn")
    )

    def aliases(self, numbers: list[int]) -> list[int]:
        size = self.codec.size
        return [alias for number in numbers for alias in range(number % size, self.transitions.size, size)]

    def cheapest_aliases(self, query: Query, costs: Costs) -> Numbers:
        size = self.codec.size
        cheapest = (costs[size:].reshape(-1, size).argmin(axis=0) + 1) * size + np.arange(size)
        cheapest[query.starts + query.goals] = query.starts + query.goals
        return np.append(cheapest, np.arange(size, len(costs))).astype(np.int32)
