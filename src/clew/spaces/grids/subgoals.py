"""Subgoal graphs (Uras, Koenig and Hernández, 2013): a flat grid of equal cells, reduced to the corners of its walls.

With no walls, a cheapest route repeats two neighbouring moves in any order, and those orders fill a parallelogram.
Where a wall forbids swapping two steps of a route, the cell between them is a subgoal. It is so only for routes of one
*slope*: RISING ones go north-east or south-west, FALLING ones the other way, and straight ones count as both. Two cells
are *directly reachable* if their parallelogram holds no wall and no other subgoal of its slope. So any two cells are
directly reachable, or have a cheapest route that goes from subgoal to directly reachable subgoal.
"""

from math import inf

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, Numbers, Reals, view

if not cython.compiled:
    from clew.search.machine import leading_zeros, lowest_bit

    RISING, FALLING, WALL = 1, 2, 7

NEVER = inf
FULL = 0xFFFFFFFFFFFFFFFF


def classify(padded: NDArray[np.bool_], cut_corners: bool) -> NDArray[np.uint8]:
    """Return WALL for each wall, and for each open cell the slopes for which it is a subgoal."""
    rows, columns = padded.shape

    def at(down: int, across: int) -> NDArray[np.bool_]:
        return padded[1 + down : rows - 1 + down, 1 + across : columns - 1 + across]

    slopes = np.zeros((rows - 2, columns - 2), np.uint8)
    for down, across in (-1, -1), (-1, 1), (1, -1), (1, 1):
        corner, beside = at(down, across), at(down, 0) & at(0, across)
        slope = RISING if (down == across) != cut_corners else FALLING
        slopes |= (corner & ~beside if cut_corners else beside & ~corner) * np.uint8(slope)
    return np.where(padded, np.pad(slopes, 1), np.uint8(WALL))


class Subgoals:
    """The subgoals of a padded grid, numbered in the order of their `cells`.

    `lengths` are the costs of a step down, a step across and, if there are diagonals, a diagonal step.
    """

    def __init__(self, padded: NDArray[np.bool_], lengths: list[float], cut_corners: bool) -> None:
        self.arguments = padded, lengths, cut_corners
        self.height, self.width = len(padded), len(padded[0])
        self.diagonal, self.cut_corners = len(lengths) == 3, cut_corners
        self.length: Reals = view(np.array([*lengths, 0.0]))
        kinds = classify(padded, cut_corners)
        cells, numbers = np.flatnonzero(padded & (kinds > 0)).astype(np.int32), np.zeros(padded.size, np.int32)
        numbers[cells] = np.arange(len(cells))
        self.kind: Ints = view(kinds.reshape(-1))
        self.cells: Ints = view(cells)
        self.number: Ints = view(numbers)
        # A bit for each cell that ends a line of sight: row by row, then column by column, for each slope.
        lines = np.concatenate([(lines & slope).ravel() for slope in (RISING, FALLING) for lines in (kinds, kinds.T)])
        packed = np.packbits(np.pad(lines, (0, -len(lines) & 63)), bitorder="little")
        self.stops: Ints = view(packed.view("<u8").astype(np.uint64))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Subgoals, self.arguments

    def _clear(self, row: int, column: int, upright: int, step: int, slope: int) -> int:
        """Count the cells in a line from one, down or across, that come before a wall or a subgoal of some slope."""
        bit = len(self.kind) + column * self.height + row if upright else row * self.width + column
        bit += (slope - RISING) * 2 * len(self.kind) + step
        word = bit >> 6
        stops = self.stops[word] & (FULL << (bit & 63) if step > 0 else FULL >> (63 - (bit & 63)))
        while not stops:
            word += step
            stops = self.stops[word]
        return 64 * word + lowest_bit(stops) - bit if step > 0 else bit - (64 * word + 63 - leading_zeros(stops))

    def _squeezes(self, cell: int, down: int, across: int) -> bool:
        """Say whether a wall beside a diagonal step forbids it."""
        return not self.cut_corners and (
            self.kind[cell + down * self.width] == WALL or self.kind[cell + across] == WALL
        )

    def access(self, cell: int) -> dict[int, float]:
        """Return the subgoals by which a route enters or leaves the graph at a cell, with what each costs."""
        found = self._reachable(cell, RISING | FALLING)
        self._note(cell, 0.0, found)
        return found

    def neighbours(self, subgoal: int) -> dict[int, float]:
        """Return the subgoals to which a route that turns at one may go on, with what each costs."""
        return self._reachable(self.cells[subgoal], self.kind[self.cells[subgoal]])

    def _reachable(self, cell: int, slopes: int) -> dict[int, float]:
        found: dict[int, float] = {}
        row, column = cell // self.width, cell % self.width
        for step in range(-1, 2, 2):
            for upright in range(2):
                rising, falling = (
                    self._clear(row, column, upright, step, RISING),
                    self._clear(row, column, upright, step, FALLING),
                )
                steps = min(rising, falling) + 1
                self._note(
                    cell + steps * step * (self.width if upright else 1), steps * self.length[1 - upright], found
                )
            if slopes & RISING:
                self._sweep(row, column, step, -step, RISING, found)
            if slopes & FALLING:
                self._sweep(row, column, step, step, FALLING, found)
        return found

    def _note(self, cell: int, cost: float, found: dict[int, float]) -> None:
        if 0 < self.kind[cell] < WALL:
            found[self.number[cell]] = cost

    def _sweep(self, row: int, column: int, down: int, across: int, slope: int, found: dict[int, float]) -> None:
        """Cover a quarter of the plane, line by line. No line is longer than the one before it."""
        wide = self._clear(row, column, False, across, slope)
        tall = self._clear(row, column, True, down, slope) if self.diagonal else 0
        cell, cost = row * self.width + column, 0.0
        while self.diagonal or wide:
            if self.diagonal and self._squeezes(cell, down, across):
                break
            row, column = row + down, column + across * self.diagonal
            cell, cost = row * self.width + column, cost + self.length[2 * self.diagonal]
            if self.kind[cell] & slope:
                if self.diagonal:
                    self._note(cell, cost, found)
                break
            if wide and (clear := self._clear(row, column, False, across, slope)) < wide:
                wide = clear
                self._note(cell + (wide + 1) * across, cost + (wide + 1) * self.length[1], found)
            if tall and (clear := self._clear(row, column, True, down, slope)) < tall:
                tall = clear
                self._note(cell + (tall + 1) * down * self.width, cost + (tall + 1) * self.length[0], found)

    def direct(self, start: int, goal: int) -> float:
        """Return the cost between two cells if they are directly reachable. Otherwise return that or infinity."""
        row, column = start // self.width, start % self.width
        rows, columns = goal // self.width - row, goal % self.width - column
        down, across = (1 if rows > 0 else -1), (1 if columns > 0 else -1)
        slanted, slope = min(abs(rows), abs(columns)) * self.diagonal, FALLING if down == across else RISING
        rows, columns = abs(rows) - slanted, abs(columns) - slanted
        if rows and self._clear(row + down * slanted, column + across * slanted, True, down, slope) < rows - (
            not columns
        ):
            return NEVER
        if columns and self._clear(goal // self.width, goal % self.width, False, -across, slope) < columns - 1:
            return NEVER
        for _ in range(slanted):
            if self._squeezes(start, down, across) or self.kind[start + down * self.width + across] == WALL:
                return NEVER
            start += down * self.width + across
        return slanted * self.length[2] + rows * self.length[0] + columns * self.length[1]

    def add_direct(self, starts: Ints, goals: Ints, costs: Reals) -> None:
        """Lower a table of costs, which has a row for each start, by the routes that pass no subgoal."""
        with cython.nogil:
            for row in range(len(starts)):
                for column in range(len(goals)):
                    place = row * len(goals) + column
                    costs[place] = min(costs[place], self.direct(starts[row], goals[column]))

    def fill_in(self, start: int, subgoals: Ints, goal: int) -> tuple[Numbers, float]:
        """Return every cell of the route through some subgoals, and the sum of its steps in the order of travel."""
        count, here = 1, start
        for place in range(len(subgoals) + 1):
            there = self.cells[subgoals[place]] if place < len(subgoals) else goal
            down, across = abs(there // self.width - here // self.width), abs(there % self.width - here % self.width)
            count, here = count + (max(down, across) if self.diagonal else down + across), there
        path = np.empty(count, np.int32)
        cells, count, cost = view(path), 0, 0.0
        cells[0] = here = start
        for place in range(len(subgoals) + 1):
            there = self.cells[subgoals[place]] if place < len(subgoals) else goal
            down, across = there // self.width - here // self.width, there % self.width - here % self.width
            upright, level = (self.width if down > 0 else -self.width), (1 if across > 0 else -1)
            slanted = min(abs(down), abs(across)) * self.diagonal
            for step in range(abs(down) + abs(across) - slanted):
                here += upright + level if step < slanted else upright if step < abs(down) else level
                cost += self.length[2 if step < slanted else 0 if step < abs(down) else 1]
                count += 1
                cells[count] = here
        return path, cost
