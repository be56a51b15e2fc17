"""The frame that tiles slide in. Cells are numbered row by row.

Searches name each tile by its *home*, the cell that it has in the goal. So one goal is like another, but for the
home of the blank.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from clew.search.arrays import Numbers


class Frame(NamedTuple):
    """The size of a board."""

    rows: int
    columns: int

    @property
    def cells(self) -> int:
        """The number of tiles, the blank included."""
        return self.rows * self.columns

    def gaps(self, one: int, other: int) -> tuple[int, int]:
        """Return how many rows and how many columns two cells lie apart."""
        return abs(one // self.columns - other // self.columns), abs(one % self.columns - other % self.columns)

    def symmetries(self) -> list[list[int]]:
        """Return where each cell goes, for each way to flip or turn the frame so that it is no taller than wide."""
        cells = np.arange(self.cells).reshape(sorted(self))
        turns = [turned for turned in (cells, cells.T) if turned.shape == self]
        return [turned[::down, ::across].ravel().tolist() for turned in turns for down in (1, -1) for across in (1, -1)]

    def joins(self, homes: Sequence[int], blank_home: int) -> bool:
        """Say whether slides can bring every tile home (Johnson and Story, 1879).

        A slide swaps two tiles and moves the blank by one cell, so the parities of the two change together.
        """
        if 1 in self:
            tiles = [home for home in homes if home != blank_home]
            return tiles == sorted(tiles)
        order, swaps = list(homes), 0
        for cell in range(self.cells):
            while (home := order[cell]) != cell:
                order[cell], order[home] = order[home], home
                swaps += 1
        return swaps % 2 == sum(self.gaps(homes.index(blank_home), blank_home)) % 2


@lru_cache(maxsize=64)
def beside(frame: Frame) -> list[list[int]]:
    """Return the cells next to each cell."""
    near = ((cell, (cell - frame.columns, cell - 1, cell + 1, cell + frame.columns)) for cell in range(frame.cells))
    return [
        sorted({other for other in others if 0 <= other < frame.cells and sum(frame.gaps(cell, other)) == 1})
        for cell, others in near
    ]


@lru_cache(maxsize=64)
def beside_table(frame: Frame) -> Numbers:
    """Return the same for kernels: five entries for each cell, of which the unused are -1."""
    return np.array([cells + [-1] * (5 - len(cells)) for cells in beside(frame)], np.int32)


@lru_cache(maxsize=64)
def coordinates(frame: Frame) -> Numbers:
    """Return the row of every cell, and the column of every cell."""
    return np.array(np.divmod(np.arange(frame.cells), frame.columns), np.int32)
