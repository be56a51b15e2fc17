"""The links of a grid. Nothing is stored for a step: its cost comes from the two cells that it joins."""

from math import inf
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.grids.moves import Moves
from clew.search.arrays import Ints, Reals, view
from clew.search.bestfirst import Links, Search

if not cython.compiled:
    from clew.search.machine import lowest_bit

WALL = inf


class Lattice(Links):
    """A step costs its length times a mix of its two cells: `entering` of the one ahead, the rest of the other."""

    def __init__(self, padded: NDArray[Any], moves: Moves, entering: float) -> None:
        self.calls_python = False
        self.width = padded.itemsize  # says which of these three holds the cells
        if self.width == 1:
            self.plain: Ints = view(padded.reshape(-1))
        elif self.width == 4:
            self.narrow: Reals = view(padded.reshape(-1))
        else:
            self.wide: Reals = view(padded.reshape(-1))
        self.offset: Ints = view(moves.offset)
        self.length: Reals = view(moves.length)
        self.needs: Ints = view(moves.needs)
        self.leaving, self.entering = 1 - entering, entering

    def expand(self, node: int, search: Search) -> int:
        # Which neighbours improve is a matter of chance, so they are gathered as bits, without a branch.
        so_far, here = search.best[node], self.value(node)
        opened = cheaper = 0
        for move in range(len(self.offset)):
            there = self.value(node + self.offset[move])
            opened |= (there < WALL) << move
            cheaper |= (so_far + self._charge(here, there, move) < search.best[node + self.offset[move]]) << move
        while cheaper:
            move = lowest_bit(cheaper)
            cheaper &= cheaper - 1
            if self.needs[move] & ~opened == 0:
                there = self.value(node + self.offset[move])
                search.reach(node + self.offset[move], node, so_far + self._charge(here, there, move))
        return len(self.offset)

    def value(self, cell: int) -> float:
        """Return what the grid holds at a cell."""
        if self.width == 1:
            return 1.0 if self.plain[cell] else WALL
        return self.narrow[cell] if self.width == 4 else self.wide[cell]

    def step(self, cell: int, move: int) -> float:
        """Return the cost of a move that is allowed."""
        return self._charge(self.value(cell), self.value(cell + self.offset[move]), move)

    def _charge(self, here: float, there: float, move: int) -> float:
        return (self.leaving * here + self.entering * there) * self.length[move]

    def cost_along(self, path: Ints) -> float:
        """Return the cost of a path from neighbour to neighbour."""
        total = 0.0
        for place in range(len(path) - 1):
            for move in range(len(self.offset)):
                if self.offset[move] == path[place + 1] - path[place]:
                    total += self.step(path[place], move)
                    break
        return total


def unravel(numbers: Ints, strides: tuple[int, ...]) -> NDArray[np.intp]:
    """Return the user's coordinates of numbered cells, one cell a row."""
    coordinates = np.empty((len(numbers), len(strides)), np.intp)
    cells = view(coordinates)
    for axis in range(len(strides)):
        stride = strides[axis]
        outer = strides[axis - 1] if axis else 2**31
        for place in range(len(numbers)):
            rest = numbers[place]
            cells[place, axis] = rest % outer // stride - 1
    return coordinates
