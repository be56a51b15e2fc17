"""Making mazes by a random depth-first walk, which leaves exactly one route between any two rooms.

Rooms lie at odd rows and columns. A room on the walk's trail holds the heading that it was entered with, so the
walk finds its way back without a stack.
"""

import random
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import Ints, view
from clew.search.deadline import NO_DEADLINE

if not cython.compiled:
    ROCK, OPEN, TRAIL = range(3)

MOST_CELLS = 10**9


def _down(heading: int) -> int:
    return (heading == 2) - (heading == 0)


def _across(heading: int) -> int:
    return (heading == 1) - (heading == 3)


class Digger:
    """The walk. Headings count clockwise from north."""

    def __init__(self, cells: NDArray[np.uint8]) -> None:
        self.cells: Ints = view(cells)
        self.height, self.width = len(cells), len(cells[0])
        self.row, self.column = (self.height // 2 - 1) | 1, (self.width // 2 - 1) | 1
        self.cells[self.row, self.column] = OPEN

    def dig(self, dice: Ints) -> bool:
        """Take one step for each roll, onward if there is fresh rock and back if not. Say whether all is dug."""
        for roll in range(len(dice)):
            heading = self._pick(self.row, self.column, 2, dice[roll])
            if heading >= 0:
                self.cells[self.row + _down(heading), self.column + _across(heading)] = OPEN
                self.row, self.column = self.row + 2 * _down(heading), self.column + 2 * _across(heading)
                self.cells[self.row, self.column] = TRAIL + heading
            elif self.cells[self.row, self.column] >= TRAIL:
                heading = self.cells[self.row, self.column] - TRAIL
                self.cells[self.row, self.column] = OPEN
                self.row, self.column = self.row - 2 * _down(heading), self.column - 2 * _across(heading)
            else:
                return True
        return False

    def braid(self, row: int, dice: Ints, share: float) -> None:
        """Break through a wall in this share of the dead ends of a row."""
        for column in range(1, len(dice) - 1, 2):
            ways = self.cells[row - 1, column] + self.cells[row + 1, column]
            ways += self.cells[row, column - 1] + self.cells[row, column + 1]
            if ways == 1 and dice[column - 1] < share * 65536:
                heading = self._pick(row, column, 1, dice[column])
                if heading >= 0:
                    self.cells[row + _down(heading), column + _across(heading)] = OPEN

    def _pick(self, row: int, column: int, reach: int, roll: int) -> int:
        """Return a random heading that leads to a room and has rock at this reach, or -1."""
        options = count = 0
        for heading in range(4):
            down, across = _down(heading), _across(heading)
            if 0 < row + 2 * down < self.height and 0 < column + 2 * across < self.width:
                rock = self.cells[row + reach * down, column + reach * across] == ROCK
                options |= (heading * rock) << 2 * count
                count += rock
        return (options >> 2 * (roll * count >> 16)) & 3 if count else -1


def dig(width: Any, height: Any, seed: int | None, braid: float) -> NDArray[np.bool_]:
    """Return the open cells of a new maze, with a gap at the top left and one at the bottom right."""
    if not all(isinstance(side, int | np.integer) and side >= 3 for side in (width, height)):
        raise BadInput(f"a maze is at least 3 x 3 whole cells, walls included, not {quote(width)} x {quote(height)}")
    width, height = int(width), int(height)
    if width * height > MOST_CELLS:
        raise BadInput(f"a generated maze has at most {MOST_CELLS:,} cells, and this one would have {width * height:,}")
    if not 0 <= braid <= 1:
        raise BadInput(f"{option('braid')} is the share of dead ends to open, from 0 to 1, not {quote(braid)}")
    rows, columns = (height - 1) | 1, (width - 1) | 1  # an even size gets a thicker wall on one side
    chance = random.Random(int(seed) if isinstance(seed, np.integer) else seed)
    cells = np.zeros((rows, columns), np.uint8)
    digger = Digger(cells)
    while not digger.dig(_dice(chance, min(cells.size, 1 << 18))):
        NO_DEADLINE.check()
    for row in range(1, rows if braid else 0, 2):
        digger.braid(row, _dice(chance, columns), braid)
        NO_DEADLINE.check()
    cells[0, 1] = cells[rows - 1, columns - 2] = OPEN
    if cells.shape != (height, width):
        cells = np.pad(cells, [(0, height - rows), (0, width - columns)], "edge")
    return cells.view(bool)


def _dice(chance: random.Random, count: int) -> Any:
    return view(np.frombuffer(chance.randbytes(2 * count), "<u2").astype(np.uint16))
