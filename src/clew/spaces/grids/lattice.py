"""The links of a grid. Nothing is stored for a step: its cost comes from the two cells that it joins."""

from math import inf
from operator import index
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search
from clew.search.queues import Batch
from clew.spaces.grids.neighbourhoods import Neighbourhood

if not cython.compiled:
    from clew.search.machine import prefetch

WALL = inf
INDEX = np.dtype(np.intp)
VAST = {2: 4 * 10**6, 3: 10**6}  # cells, by the number of axes; above this, the frontier outgrows the cache


class Lattice(Links):
    """A step costs its length times a mix of its two cells: `entering` of the one ahead, the rest of the other."""

    def __init__(
        self, padded: NDArray[Any], moves: Neighbourhood, lengths: Costs, entering: float, walled: bool = True
    ) -> None:
        self.calls_python = False
        self.width = padded.itemsize  # says which of these three holds the cells
        self.plain: Ints = view(padded.reshape(-1).view(np.uint8))
        if self.width == 4:
            self.narrow: Reals = view(padded.reshape(-1))
        elif self.width == 8:
            self.wide: Reals = view(padded.reshape(-1))
        self.offset: Ints = view(moves.offset)
        self.length: Reals = view(lengths)
        self.bars: Ints = view(moves.bars)
        self.vast = padded.size > VAST[padded.ndim] and len(moves.offset) == 2 * padded.ndim
        self.staggered = moves.stagger is not None
        if moves.stagger is not None:
            self.outer, self.stride, self.parity = moves.stagger
            self.shift: Ints = view(moves.shift)
        self.guards_corners = walled and moves.guards_corners
        self.leaving, self.entering = 1 - entering, entering

    def expand_all(self, batch: Batch, search: Search) -> int:
        if self.vast:  # ask at once for the memory that the whole batch will need
            for place in range(batch.size):
                for move in range(len(self.offset)):
                    self._fetch(batch.node[place] + self.offset[move], search)
        # Given constants, the C compiler makes a tighter loop for each common case.
        if self.staggered:
            self._offer(batch, search, self.width, 6, False, True)
        elif self.guards_corners or self.width == 1:
            self._offer(batch, search, self.width, len(self.offset), self.guards_corners, False)
        elif self.width == 4 and len(self.offset) == 4:
            self._offer(batch, search, 4, 4, False, False)
        elif self.width == 4 and len(self.offset) == 8:
            self._offer(batch, search, 4, 8, False, False)
        elif self.width == 4:
            self._offer(batch, search, 4, len(self.offset), False, False)
        else:
            self._offer(batch, search, 8, len(self.offset), False, False)
        return batch.size * len(self.offset)

    def _fetch(self, cell: int, search: Search) -> None:
        prefetch(cython.address(search.best[cell]))
        prefetch(cython.address(self.plain[cell * self.width]))

    def _offer(self, batch: Batch, search: Search, width: int, moves: int, guarded: bool, staggered: bool) -> None:
        offer, entering = 0, self.entering
        for place in range(batch.size):
            node = batch.node[place]
            so_far, leaving = search.best[node], self.leaving * self._read(node, width)
            allowed = self.allowed(node) if guarded else -1
            shoved = self._shoved(node) if staggered else 0
            for move in range(moves):
                cell = node + self.offset[move] + (shoved * self.shift[move] if staggered else 0)
                cost = so_far + (leaving + entering * self._read(cell, width)) * self.length[move]
                improves = (cost < search.best[cell]) & (allowed >> move)
                search.offers.node[offer], search.offers.via[offer], search.offers.cost[offer] = cell, node, cost
                offer += improves
        search.offers.size = offer

    def _shoved(self, cell: int) -> int:
        return cell % self.outer // self.stride & 1 == self.parity

    def neighbour(self, cell: int, move: int) -> int:
        """Return where a move leads."""
        return cell + self.offset[move] + (self._shoved(cell) * self.shift[move] if self.staggered else 0)

    def allowed(self, cell: int) -> int:
        """Return a bit for each move from a cell that neither enters a wall nor brushes past one."""
        barred = 0
        for move in range(len(self.offset)):
            barred |= self.bars[move] * (self.value(self.neighbour(cell, move)) == WALL)
        return ~barred

    def is_walled_in(self, cell: int) -> bool:
        """Say whether no move leads out of a cell."""
        return self.allowed(cell) & ((1 << len(self.offset)) - 1) == 0

    def value(self, cell: int) -> float:
        """Return what the grid holds at a cell."""
        return self._read(cell, self.width)

    def _read(self, cell: int, width: int) -> float:
        if width == 1:
            return 1.0 if self.plain[cell] else WALL
        return self.narrow[cell] if width == 4 else self.wide[cell]

    def step(self, cell: int, move: int) -> float:
        """Return the cost of a move that is allowed."""
        here, there = self.value(cell), self.value(self.neighbour(cell, move))
        return (self.leaving * here + self.entering * there) * self.length[move]

    def cost_along(self, path: Ints) -> float:
        """Return the cost of a path from neighbour to neighbour."""
        total = 0.0
        for place in range(len(path) - 1):
            for move in range(len(self.offset)):
                if self.neighbour(path[place], move) == path[place + 1]:
                    total += self.step(path[place], move)
                    break
        return total


def ravel(cell: Any, shape: tuple[int, ...]) -> int:
    """Return the number of a cell, or -1 if it lies outside. What is no cell raises TypeError or ValueError."""
    coordinates, number = tuple(cell), 0
    if len(coordinates) != len(shape):
        raise ValueError(cell)
    for axis in range(len(shape)):
        given, side = coordinates[axis], shape[axis]
        try:
            coordinate = given if type(given) is int else index(given)
        except OverflowError:
            return -1
        if not 0 <= coordinate < side:
            return -1
        number = number * (side + 2) + coordinate + 1
    return number


def ravel_all(cells: list[Any], shape: tuple[int, ...]) -> list[int] | None:
    """Return the numbers of many cells, or None if any is no cell of the grid."""
    numbers = []
    try:
        for cell in cells:
            if (number := ravel(cell, shape)) < 0:
                return None
            numbers.append(number)
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers


def unravel(numbers: "Ints | Numbers", strides: tuple[int, ...]) -> NDArray[np.intp]:
    """Return the user's coordinates of numbered cells, one cell a row."""
    coordinates = np.empty((len(numbers), len(strides)), INDEX)
    cells = coordinates
    deep, row, plane = len(strides) - 2, strides[len(strides) - 2], strides[0]
    for place in range(len(numbers)):
        rest = numbers[place]
        if deep:
            cells[place, 0], rest = rest // plane - 1, rest % plane
        cells[place, deep], cells[place, deep + 1] = rest // row - 1, rest % row - 1
    return coordinates


def cells_at(numbers: Ints, strides: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return the same as tuples."""
    cells: list[tuple[int, ...]] = []
    deep, row = len(strides) == 3, strides[len(strides) - 2]
    plane = strides[0] if deep else 2**31
    for place in range(len(numbers)):
        number = numbers[place]
        layer, down, across = number // plane - 1, number % plane // row - 1, number % row - 1
        if deep:
            cells.append((layer, down, across))
        else:
            cells.append((down, across))
    return cells
