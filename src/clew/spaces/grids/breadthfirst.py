"""Breadth-first search on a plain grid with four neighbours, in one byte a cell.

This is the only search that does not use the one loop. A cell's byte says at once whether it is wall, whether it
has been reached, and from which side: a thirteenth of the memory, and several times the speed on a maze.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, Numbers, grown, view, zeros

if not cython.compiled:
    OPEN, START, NORTH, EAST, SOUTH, WEST = range(1, 7)  # 0 is wall; the rest say how a cell was entered


def _enter(marks: Ints, cell: int, heading: int) -> int:
    """Mark a cell if it is open and new, and count it. In a maze a branch on that would be a coin toss."""
    mark = marks[cell]
    fresh = mark == OPEN
    marks[cell] = mark + fresh * (heading - OPEN)
    return fresh


class BreadthFirst:
    """A copy of the grid to leave marks in. It serves query after query."""

    def __init__(self, padded: NDArray[Any]) -> None:
        self.cells, self.marked = padded, padded.copy()
        self.marks: Ints = view(self.marked.reshape(-1))
        self.queue: Ints = zeros(4096)
        self.row: int = padded.shape[1]
        self.top = self.bottom = self.left = self.right = 0  # the box that holds all marks

    def begin(self, starts: list[int], goal: int) -> None:
        """Wipe the last query's marks, and set out."""
        if self.bottom:
            box = slice(self.top, self.bottom), slice(self.left, self.right)
            self.marked[box] = self.cells[box]
        if len(self.queue) < 2 * len(starts):
            self.queue = zeros(2 * len(starts))
        self.goal = goal
        self.head = self.tail = self.expanded = 0
        self.top, self.bottom, self.left, self.right = len(self.cells), 0, self.row, 0
        for start in starts:
            self.marks[start] = START
            self.queue[self.tail] = start
            self.tail += 1
            row, column = start // self.row, start % self.row
            self.top, self.bottom = min(self.top, row), max(self.bottom, row + 1)
            self.left, self.right = min(self.left, column), max(self.right, column + 1)

    def advance(self, work: int) -> bool:
        """Expand up to `work` cells, and say whether the search is over."""
        while work > 0 and self.head < self.tail and self.marks[self.goal] == OPEN:
            self._make_room()
            marks, queue, row, goal = self.marks, self.queue, self.row, self.goal
            head, tail, room = self.head, self.tail, len(queue) - 4
            with cython.nogil:
                while head < tail <= room and marks[goal] == OPEN:
                    cell = queue[head]
                    head += 1
                    queue[tail] = cell - row
                    tail += _enter(marks, cell - row, NORTH)
                    queue[tail] = cell + 1
                    tail += _enter(marks, cell + 1, EAST)
                    queue[tail] = cell + row
                    tail += _enter(marks, cell + row, SOUTH)
                    queue[tail] = cell - 1
                    tail += _enter(marks, cell - 1, WEST)
            work -= head - self.head
            self.expanded += head - self.head
            self.head, self.tail = head, tail
        return work > 0

    def path(self) -> Numbers | None:
        """Return the way to the goal, if there is one. Call this once, when the search is over."""
        steps, cell = 0, self.goal
        while self.marks[cell] > START:
            steps, cell = steps + 1, self._before(cell)
        spread = steps if self.marks[cell] == START else self.expanded
        self.top, self.bottom = max(self.top - spread, 0), min(self.bottom + spread, len(self.cells))
        self.left, self.right = max(self.left - spread, 0), min(self.right + spread, self.row)
        if self.marks[cell] != START:
            return None
        numbers = np.empty(steps + 1, np.int32)
        path, cell = view(numbers), self.goal
        for place in range(steps, -1, -1):
            path[place] = cell
            cell = self._before(cell)
        return numbers

    def into_mask(self) -> NDArray[np.bool_]:
        """Turn the marks, where they are, into a mask of the cells that were reached. The flood is then spent."""
        mask: NDArray[np.bool_] = np.greater(self.marked, OPEN, out=self.marked.view(np.bool_))
        return mask

    def _before(self, cell: int) -> int:
        mark = self.marks[cell]
        return cell + ((mark == NORTH) - (mark == SOUTH)) * self.row + (mark == WEST) - (mark == EAST)

    def _make_room(self) -> None:
        """Move the waiting cells to the front of the queue, which grows with them and with the work done."""
        waiting = self.tail - self.head
        for place in range(waiting):
            self.queue[place] = self.queue[self.head + place]
        self.head, self.tail = 0, waiting
        if len(self.queue) < max(4 * waiting, min(self.expanded, 1 << 16)):
            self.queue = grown(self.queue, 4 * len(self.queue))
