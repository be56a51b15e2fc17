"""Jump point search (Harabor and Grastien, 2011), scanning 64 cells at a time and pruning the turns (2014).

On a plain grid most routes have many twins of equal cost. Only the twin that goes diagonally first need be
followed, and it turns only beside a *door*: an open cell that comes right after a wall, on a line next to its own.
So a node's neighbours are the next places, straight on or after a diagonal stretch, where there is a door.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, Numbers, view
from clew.search.bestfirst import Links, Search

if not cython.compiled:
    from clew.search.machine import leading_zeros, lowest_bit

FULL = 0xFFFFFFFFFFFFFFFF


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Bits:
    """The lines of a padded grid, a bit for each open cell, with a spare word at both ends of each."""

    def __init__(self, words: NDArray[np.uint64]) -> None:
        self.words = words
        self.lines: Ints = view(words)

    def is_open(self, line: int, at: int) -> bool:
        """Say whether a cell is open."""
        return self.lines[line, (at >> 6) + 1] >> (at & 63) & 1 != 0

    def scan(self, line: int, at: int, step: int, goal: int, cut: bool) -> int:
        """Return the next place to stop on the way from `at`, or -1 if the line ends in a wall without one."""
        word, unseen = (at >> 6) + 1, FULL
        unseen = unseen << (at & 63) << 1 & FULL if step > 0 else ~(unseen << (at & 63)) & FULL
        while True:
            walls = ~self.lines[line, word] & unseen
            doors = (self._doors(line - 1, word, step) | self._doors(line + 1, word, step)) & unseen
            if cut and word == ((at + step) >> 6) + 1:  # the door right ahead belongs to `at` itself
                stops = 1
                doors &= ~(stops << ((at + step) & 63))
            if stops := walls | doors:
                break
            word, unseen = word + step, FULL
        bit = lowest_bit(stops) if step > 0 else 63 - leading_zeros(stops)
        stop = (word - 1) * 64 + bit
        if goal >= 0 and 0 < (goal - at) * step < (stop - at) * step:
            return goal
        if cut:  # a route that may cut corners turns one cell before the door
            return stop - step if doors >> bit & 1 else -1
        return -1 if walls >> bit & 1 else stop

    def _doors(self, line: int, word: int, step: int) -> int:
        here, behind = self.lines[line, word], self.lines[line, word - step]
        return here & ~(here << 1 | behind >> 63 if step > 0 else here >> 1 | behind << 63)


def pack(cells: NDArray[Any]) -> Bits:
    """Turn each row of cells into words."""
    words = np.zeros((len(cells), cells.shape[1] // 64 + 3), "<u8")
    packed = np.packbits(np.ascontiguousarray(cells), axis=1, bitorder="little")
    words.view(np.uint8)[:, 8 : 8 + packed.shape[1]] = packed
    return Bits(words.astype(np.uint64, copy=False))


def patched(bits: tuple[Bits, ...], changed: Ints, padded: NDArray[Any]) -> tuple[Bits, ...]:
    """Return a copy of the rows and the columns in which some cells are taken afresh."""
    rows, columns = bits[0].words.copy(), bits[1].words.copy()
    by_row, by_column, cells, width = view(rows), view(columns), view(padded), len(columns)
    for place in range(len(changed)):
        row, column = changed[place] // width, changed[place] % width
        flip = (by_row[row, (column >> 6) + 1] >> (column & 63) ^ cells[row, column]) & 1
        by_row[row, (column >> 6) + 1] ^= flip << (column & 63)
        by_column[column, (row >> 6) + 1] ^= flip << (row & 63)
    return Bits(rows), Bits(columns)


class JumpPoints(Links):
    """The jumps toward one goal."""

    def __init__(self, bits: tuple[Bits, ...], goal: int, lengths: tuple[float, ...], cut: bool) -> None:
        """`lengths` are those of a straight and a diagonal step as the search rounds them, then as they are."""
        self.calls_python = False
        self.rows, self.columns = bits
        self.width = len(self.columns.lines)
        self.goal_row, self.goal_column = goal // self.width, goal % self.width
        self.straight, self.slanted, self.true_straight, self.true_slanted = lengths
        self.cut = cut

    def expand(self, node: int, search: Search) -> int:
        row, column, parent = node // self.width, node % self.width, search.came_from[node]
        down, across = row - parent // self.width, column - parent % self.width
        if abs(down) > abs(across):
            return self._go_on(node, row, column, _sign(down), 0, search)
        if abs(down) < abs(across):
            return self._go_on(node, row, column, 0, _sign(across), search)
        steps = 4
        for side in range(-1, 2, 2):  # a start, or a corner that was cut
            self._run(node, row, column, side, 0, search.best[node], search)
            self._run(node, row, column, 0, side, search.best[node], search)
            steps += self._slant(node, row, column, side, 1, search) + self._slant(node, row, column, side, -1, search)
        return steps

    def _go_on(self, node: int, row: int, column: int, down: int, across: int, search: Search) -> int:
        """Go straight on, and through each door that made the search stop here."""
        self._run(node, row, column, down, across, search.best[node], search)
        steps = 4
        for side in range(-1, 2, 2):
            turn_down, turn_across = side * across, side * down
            if not self.rows.is_open(row + turn_down, column + turn_across):
                if self.cut:
                    steps += self._slant(node, row, column, down + turn_down, across + turn_across, search)
            elif not self.cut and not self.rows.is_open(row + turn_down - down, column + turn_across - across):
                self._run(node, row, column, turn_down, turn_across, search.best[node], search)
                steps += self._slant(node, row, column, down + turn_down, across + turn_across, search)
        return steps

    def _run(self, node: int, row: int, column: int, down: int, across: int, cost: float, search: Search) -> None:
        """Reach the next stop in a straight line from a cell that costs `cost` to get to."""
        if across:
            stop = self.rows.scan(row, column, across, self.goal_column if row == self.goal_row else -1, self.cut)
            if stop >= 0:
                search.reach(row * self.width + stop, node, cost + abs(stop - column) * self.straight)
        else:
            stop = self.columns.scan(column, row, down, self.goal_row if column == self.goal_column else -1, self.cut)
            if stop >= 0:
                search.reach(stop * self.width + column, node, cost + abs(stop - row) * self.straight)

    def _slant(self, node: int, row: int, column: int, down: int, across: int, search: Search) -> int:
        """Walk diagonally, and look along both straight lines from each cell."""
        steps, cost = 0, search.best[node]
        while self.rows.is_open(row + down, column + across) and (
            self.cut or (self.rows.is_open(row + down, column) and self.rows.is_open(row, column + across))
        ):
            row, column, cost, steps = row + down, column + across, cost + self.slanted, steps + 1
            if (row == self.goal_row and column == self.goal_column) or (
                self.cut and not (self.rows.is_open(row - down, column) and self.rows.is_open(row, column - across))
            ):
                search.reach(row * self.width + column, node, cost)
                break
            self._run(node, row, column, down, 0, cost, search)
            self._run(node, row, column, 0, across, cost, search)
        return 2 * steps

    def fill_in(self, points: list[int]) -> tuple[Numbers, float]:
        """Return every cell of a route through these jump points, and the sum of its steps in the order of travel."""
        count, here = 1, points[0]
        for there in points:
            down, across = there // self.width - here // self.width, there % self.width - here % self.width
            count, here = count + max(abs(down), abs(across)), there
        path = np.empty(count, np.int32)
        cells, count, cost = path, 0, 0.0
        cells[0] = here = points[0]
        for there in points:
            down, across = there // self.width - here // self.width, there % self.width - here % self.width
            while down or across:
                here += _sign(down) * self.width + _sign(across)
                cost += self.true_slanted if down and across else self.true_straight
                down, across, count = down - _sign(down), across - _sign(across), count + 1
                cells[count] = here
        return path, cost
