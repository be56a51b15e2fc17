"""Filling a pattern's table, by breadth-first search back from the goal (Korf and Felner, 2002).

Only moves of the pattern's own tiles count, so the tables of disjoint patterns may be added. An entry's index holds
the cell of each tile in a field of its own. Each layer is a sweep through the indices in order, in which a move
leads a fixed distance away: memory is read in streams, where a queue would jump about.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, view, zeros
from clew.spaces.puzzles.frame import Frame, beside

if not cython.compiled:
    from clew.search.machine import lowest_bit

    UNREACHED = 255


def field_bits(frame: Frame) -> int:
    """Return the bits of an index that each tile takes."""
    return (frame.cells - 1).bit_length()


class Retrograde:
    """The search for one table, on a frame of up to 32 cells. A set of cells is a word with a bit for each."""

    def __init__(self, frame: Frame, homes: Sequence[int], blank: int, table: NDArray[Any]) -> None:
        self.tiles, self.bits, self.columns = len(homes), field_bits(frame), frame.columns
        self.cells = (1 << frame.cells) - 1
        self.near: Ints = view(np.array([sum([1 << cell for cell in cells]) for cells in beside(frame)], np.uint64))
        self.left_edge = sum([1 << cell for cell in range(0, frame.cells, frame.columns)])
        table.fill(UNREACHED)
        self.table: Ints = view(table)
        self.blanks: Ints = zeros(len(table), np.uint32)  # where the blank has been found, for each entry
        self.due: Ints = view(table.copy())  # the layer in which each entry is next expanded
        self.entry = sum([home << self.bits * tile for tile, home in enumerate(homes)])  # the first sweep starts here
        self.blanks[self.entry], self.due[self.entry] = 1 << blank, 0
        self.layer = self.expanded = self.filled = 0
        self.growing = False

    def advance(self, work: int) -> bool:
        """Sweep `work` more entries, and say whether the table is complete."""
        until = min(self.entry + work, len(self.table))
        with cython.nogil:
            self._sweep(until)
        self.entry = until % len(self.table)
        if self.entry:
            return False
        complete = not self.growing
        self.layer += 1
        self.growing = False
        return complete

    def _sweep(self, until: int) -> None:
        # A move changes the parity of the tiles' distance from home, so no entry is due in two layers running.
        for entry in range(self.entry, until):
            if self.due[entry] == self.layer:
                self._expand(entry)

    def _expand(self, entry: int) -> None:
        self.expanded += 1
        if self.table[entry] == UNREACHED:
            self.table[entry] = self.layer
            self.filled += 1
        one, field, free = 1, (1 << self.bits) - 1, self.cells
        for tile in range(self.tiles):
            free ^= one << (entry >> self.bits * tile & field)
        region = self._flood(self.blanks[entry], free)
        self.blanks[entry] = region
        for tile in range(self.tiles):
            source = entry >> self.bits * tile & field
            targets = self.near[source] & region
            while targets:
                moved = entry ^ (source ^ lowest_bit(targets)) << self.bits * tile
                targets &= targets - 1
                if not self.blanks[moved] >> source & 1:
                    self.blanks[moved] |= one << source
                    self.due[moved] = self.layer + 1
                    self.growing = True

    def _flood(self, region: int, free: int) -> int:
        """Return the cells that the blank can reach without moving a tile of the pattern."""
        known = 0
        while region != known:
            known = region
            sideways = (region << 1 & ~self.left_edge) | (region & ~self.left_edge) >> 1
            region |= (sideways | region << self.columns | region >> self.columns) & free
        return region
