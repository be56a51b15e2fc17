"""Four lower bounds on the moves that remain, each kept up to date as tiles slide.

A tile is named by its home. Every heuristic reads 0 on the solved board and on no other.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython

from clew.search.arrays import Ints, view, zeros
from clew.search.orders import Heuristic
from clew.spaces.puzzles.frame import Frame, coordinates

if TYPE_CHECKING:
    from clew.spaces.puzzles.patterns import Database


class TileHeuristic:
    """A lower bound on the moves that remain. This, the simplest, counts the misplaced tiles."""

    def __init__(self, frame: Frame, blank: int) -> None:
        self.blank = blank
        self.board: Ints = zeros(frame.cells)  # the tile in each cell

    def read(self, homes: Sequence[int]) -> int:
        """Take up a board, and return the estimate for it."""
        for cell in range(len(self.board)):
            self.board[cell] = homes[cell]
        return self.measure()

    def measure(self) -> int:
        """Return the estimate for the board, from scratch."""
        total = 0
        for cell in range(len(self.board)):
            total += self.board[cell] != cell and self.board[cell] != self.blank
        return total

    def after(self, estimate: int, source: int, target: int) -> int:
        """Return what the estimate would become if the tile in `source` slid into the blank at `target`."""
        return estimate + (self.board[source] == source) - (self.board[source] == target)

    def slide(self, source: int, target: int) -> None:
        """Make that move."""
        self.board[target] = self.board[source]
        self.board[source] = self.blank


class Manhattan(TileHeuristic):
    """The moves that it would take if tiles could pass through each other."""

    def __init__(self, frame: Frame, blank: int) -> None:
        super().__init__(frame, blank)
        self.place: Ints = view(coordinates(frame))

    def measure(self) -> int:
        total = 0
        for cell in range(len(self.board)):
            if self.board[cell] != self.blank:
                total += self._distance(self.board[cell], cell)
        return total

    def after(self, estimate: int, source: int, target: int) -> int:
        return estimate + self._distance(self.board[source], target) - self._distance(self.board[source], source)

    def _distance(self, one: int, other: int) -> int:
        return abs(self.place[0, one] - self.place[0, other]) + abs(self.place[1, one] - self.place[1, other])


class Conflicts(Manhattan):
    """Two moves more for each tile that must leave its own row or column to let others by (Hansson et al., 1992).

    Those that may stay are a longest rising subsequence. Counting each pair in conflict would overestimate.
    """

    def __init__(self, frame: Frame, blank: int) -> None:
        super().__init__(frame, blank)
        self.rows, self.columns = frame
        self.least_end: Ints = zeros(max(frame))  # of a rising subsequence of each length

    def measure(self) -> int:
        total = Manhattan.measure(self)
        for row in range(self.rows):
            total += self._detours(0, row)
        for column in range(self.columns):
            total += self._detours(1, column)
        return total

    def after(self, estimate: int, source: int, target: int) -> int:
        estimate = Manhattan.after(self, estimate, source, target)
        axis = 1 if self.place[0, source] == self.place[0, target] else 0  # of the lines that the tile crosses
        line = self.place[axis, self.board[source]]
        if line != self.place[axis, source] and line != self.place[axis, target]:
            return estimate
        estimate -= self._detours(axis, line)
        TileHeuristic.slide(self, source, target)
        estimate += self._detours(axis, line)
        TileHeuristic.slide(self, target, source)
        return estimate

    def _detours(self, axis: int, line: int) -> int:
        cell = line if axis else line * self.columns
        stride = self.columns if axis else 1
        at_home = staying = 0
        for _ in range(self.rows if axis else self.columns):
            tile = self.board[cell]
            cell += stride
            if tile != self.blank and self.place[axis, tile] == line:
                length = staying
                while length and self.least_end[length - 1] > tile:
                    length -= 1
                self.least_end[length] = tile
                staying = max(staying, length + 1)
                at_home += 1
        return 2 * (at_home - staying)


class Patterns(TileHeuristic):
    """The greatest, over several views of the board, of the sum of what each group of tiles needs by itself."""

    def __init__(self, frame: Frame, blank: int, database: "Database") -> None:
        super().__init__(frame, blank)
        self.tables: Ints = view(database.tables)
        self.starts: Ints = view(database.starts)
        self.group: Ints = view(database.group)
        self.shift: Ints = view(database.shift)
        self.seen_at: Ints = view(database.seen_at)
        self.entry: Ints = zeros(len(database.starts))  # of each group, in `tables`
        self.sums: Ints = zeros(database.group.shape[1])

    def measure(self) -> int:
        for group in range(len(self.entry)):
            self.entry[group] = self.starts[group]
        greatest = 0
        for side in range(len(self.sums)):
            first, last = len(self.entry), 0
            for cell in range(len(self.board)):
                if (tile := self.board[cell]) != self.blank:
                    group = self.group[tile, side]
                    self.entry[group] += self.seen_at[cell, side] << self.shift[tile, side]
                    first, last = min(first, group), max(last, group)
            self.sums[side] = 0
            for group in range(first, last + 1):
                self.sums[side] += self.tables[self.entry[group]]
            greatest = max(greatest, self.sums[side])
        return greatest

    def after(self, estimate: int, source: int, target: int) -> int:
        tile, greatest = self.board[source], 0
        for side in range(len(self.sums)):  # no early exit, so that the reads from memory overlap
            entry = self.entry[self.group[tile, side]]
            moved = entry ^ self._change(tile, side, source, target)
            greatest = max(greatest, self.sums[side] + self.tables[moved] - self.tables[entry])
        return greatest

    def slide(self, source: int, target: int) -> None:
        tile = self.board[source]
        for side in range(len(self.sums)):
            entry = self.entry[self.group[tile, side]]
            moved = entry ^ self._change(tile, side, source, target)
            self.entry[self.group[tile, side]] = moved
            self.sums[side] += self.tables[moved] - self.tables[entry]
        TileHeuristic.slide(self, source, target)

    def _change(self, tile: int, side: int, source: int, target: int) -> int:
        return (self.seen_at[source, side] ^ self.seen_at[target, side]) << self.shift[tile, side]


class NearestGoal(Heuristic):
    """The least that any goal's heuristic reads, as a heuristic for the best-first loop."""

    def __init__(self, boards: list[str], heuristics: dict[str, TileHeuristic]) -> None:
        super().__init__(calls_python=True)
        self.boards = boards
        # With each heuristic, the home of every tile.
        self.heuristics = [
            (heuristic, sorted(range(len(goal)), key=goal.__getitem__)) for goal, heuristic in heuristics.items()
        ]

    def estimate(self, node: int) -> float:
        with cython.gil:
            return self.of(self.boards[node])

    def of(self, board: str) -> int:
        """Return the heuristic for any board."""
        least = 1 << 30
        for heuristic, home in self.heuristics:
            for cell in range(len(board)):
                heuristic.board[cell] = home[ord(board[cell])]
            least = min(least, heuristic.measure())
        return least
