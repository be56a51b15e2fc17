"""IDA* (Korf, 1985) on one board, whose moves are made and taken back in place.

Each round goes depth first, and turns back where the moves so far plus the heuristic's estimate pass a bound. The next
round's bound is the least value that passed it, so the first solution is a shortest one.
"""

from collections.abc import Sequence

import cython

from clew.search.arrays import Ints, view, zeros
from clew.spaces.puzzles.frame import Frame, beside_table
from clew.spaces.puzzles.heuristics import TileHeuristic

if not cython.compiled:
    MOVE = 4  # what a move counts for, so that the estimate can count for a little more
    OUT_OF_REACH = 1 << 30


class IDAStar:
    """A search for a board that can be solved. With `greed`, the estimate counts that many quarters more.

    A greedy search ends much sooner, with a solution that may be longer in that proportion (Pohl, 1970).
    """

    def __init__(self, frame: Frame, heuristic: TileHeuristic, homes: Sequence[int], greed: int = 0) -> None:
        self.beside: Ints = view(beside_table(frame))
        self.heuristic, self.weight = heuristic, MOVE + greed
        self.first_estimate, self.first_blank = heuristic.read(homes), homes.index(heuristic.blank)
        self.next_bound = self.weight * self.first_estimate
        self.solved = self.first_estimate == 0
        self.expanded = self.generated = self.depth = self.room = 0
        self._deepen()

    @property
    def least_moves(self) -> int:
        """Without greed, no solution is shorter than this."""
        return self.bound // MOVE

    def blanks(self) -> list[int]:
        """Return the cells that the blank moves to, once the board is solved."""
        return [self.blank[depth] for depth in range(2, self.depth + 1)]

    def advance(self, work: int) -> bool:
        """Look at up to `work` more boards, stopping early at the end of a round, and say whether it is solved."""
        if not self.solved:
            with cython.nogil:
                self._descend(self.generated + work)
            if self.depth == 0:
                self._deepen()
        return self.solved

    def _deepen(self) -> None:
        self.bound, self.next_bound = self.next_bound, OUT_OF_REACH
        if self.room < self.bound // MOVE + 3:
            self.room = self.bound // MOVE + 64
            self.blank: Ints = zeros(self.room)  # at each depth; the start is at 1, with nothing before it
            self.tried: Ints = zeros(self.room)
            self.estimate: Ints = zeros(self.room)
        self.blank[0], self.blank[1], self.tried[1], self.estimate[1] = -1, self.first_blank, 0, self.first_estimate
        self.depth = 1
        self.expanded += not self.solved

    def _descend(self, until: int) -> None:
        depth = self.depth
        while self.generated < until:
            blank = self.blank[depth]
            source = self.beside[blank, self.tried[depth]]
            self.tried[depth] += 1
            if source < 0:
                depth -= 1
                if depth == 0:
                    break
                self.heuristic.slide(self.blank[depth], blank)
            elif source != self.blank[depth - 1] and self._enter(depth, source, blank):
                depth += 1
                if self.estimate[depth] == 0:
                    self.solved = True
                    break
                self.expanded += 1
        self.depth = depth

    def _enter(self, depth: int, source: int, blank: int) -> bool:
        """Make a move, unless it leads beyond the bound."""
        self.generated += 1
        estimate = self.heuristic.after(self.estimate[depth], source, blank)
        outlook = MOVE * depth + self.weight * estimate
        if outlook > self.bound:
            self.next_bound = min(self.next_bound, outlook)
            return False
        self.heuristic.slide(source, blank)
        self.blank[depth + 1], self.tried[depth + 1], self.estimate[depth + 1] = source, 0, estimate
        return True
