"""Cost models: what the value in a cell means, and what a step between two cells costs."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import DEAREST_STEP, Costs, Numbers
from clew.spaces.grids.cells import Cells, walls_of
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.neighbourhoods import Neighbourhood

ENTERING = {"mean": 0.5, "entry": 1.0}  # the share of a step's cost that comes from the cell ahead


class CostModel:
    """A step costs its length times the mean of its two cells or, with `charge="entry"`, times the cell entered."""

    even = True  # a step's cost follows from its two cells and its direction alone
    heights = False  # the cells hold heights, and not costs
    legend: Mapping[Any, float] = {}  # what `costs=` said

    def __init__(self, cells: Cells, wall: Any, charge: str) -> None:
        if charge not in list(ENTERING):
            raise BadInput(f"{option('charge')} is 'mean' or 'entry', not {quote(charge)}")
        self.wall, self.charge = wall, charge
        zero = cells.plain and cells.cheapest == 1 and math.inf not in walls_of(wall)
        self.meanings = cells.cheapest if cells.plain else 1.0, float(zero)  # of True and of 0 in `with_cells`

    def two_way(self, cells: Cells) -> bool:
        """Say whether every step can be taken back at the same cost."""
        return cells.plain or self.charge == "mean"

    def links(self, cells: Cells, moves: Neighbourhood, lengths: Costs, backward: bool) -> Lattice:
        """Return the kernel. `lengths` has the one cost of a plain grid folded in."""
        return Lattice(cells.padded, moves, lengths, abs(backward - ENTERING[self.charge]), cells.walled)

    def step_costs(self, values: NDArray[Any], tail: Numbers, head: Numbers, length: Costs) -> Costs:
        """Return the cost of each step, given the `values` of all cells."""
        here, there = values[tail].astype(float), values[head].astype(float)
        return np.asarray((there if self.charge == "entry" else here / 2 + there / 2) * length)

    def step_lengths(self, moves: Neighbourhood, tail: Numbers, move: NDArray[np.intp] | Numbers) -> Costs:
        """Return the length of each move."""
        return moves.length[move]

    def value_of(self, value: Any, name: str) -> float:
        """Return what a value means in a cell, by the rules that the grid was made with."""
        walls = walls_of(self.wall)
        if isinstance(value, bool | np.bool_):
            return self.meanings[0] if value != (1 in walls and not self.legend) else math.inf
        if np.ndim(value):
            raise BadInput(f"{name} takes one cost, not {quote(value)}")
        if value is None or value in walls or (isinstance(value, float | np.floating) and not value < math.inf):
            return math.inf
        if isinstance(value, Hashable) and value in self.legend:
            return self.legend[value]
        if not hasattr(value, "__float__") or not 0 <= value <= DEAREST_STEP:
            raise BadInput(f"{name} takes a cost of 0 or more, or inf for a wall, not {quote(value)}")
        if value == 0 and self.wall is None:
            raise BadInput(f"0 in {name} may mean wall or floor: give inf or False for a wall, and True for floor")
        return self.meanings[1] if value == 0 else float(value)

    def obstacle(self) -> str | None:
        """Say what parts two cells, if that is not just walls."""
        return None
