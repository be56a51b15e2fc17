"""A decent solution for a board of any size: put one edge in place, and go on with the smaller board that is left.

Each tile is brought home by a small search that sees only it and the blank. The last two of a line have to go in
together. Once little is left, greedy IDA* is tried on all of it, and the shortest of the outcomes is kept.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from clew.model.methods import astar
from clew.model.query import Query
from clew.search.deadline import SLICE, Deadline
from clew.spaces.puzzles.frame import Frame, beside
from clew.spaces.puzzles.heuristics import Conflicts
from clew.spaces.puzzles.idastar import IDAStar
from clew.spaces.states.binding import StateBinding
from clew.spaces.states.codec import StateCodec
from clew.spaces.states.rule import Rule

HOW_IT_GOES = "it puts one row or column in place after another, and searches the last few together"
ALWAYS_QUICK = 9  # cells
WORTH_A_TRY = 30
GREEDS = 12, 6, 4, 3, 2, 1, 0
PATIENCE = 1_500_000  # boards for each try

Places = tuple[int, ...]  # the cell of the blank, then of each tile that a small search sees


class Piecemeal:
    """One board on its way to the goal. Tiles are named by their homes."""

    def __init__(self, frame: Frame, homes: Sequence[int], blank: int, deadline: Deadline) -> None:
        self.frame, self.board, self.blank, self.deadline = frame, list(homes), blank, deadline
        self.left = np.arange(frame.cells).reshape(frame)  # the part that is not done
        self.open = set(range(frame.cells))
        self.trail = [self.board.index(blank)]  # of the blank
        self.expanded = 0

    def solve(self) -> list[int]:
        """Return the cells that the blank moves to."""
        solutions = []
        while True:
            last = self.left.size <= ALWAYS_QUICK or 1 in self.left.shape
            if last or self.left.size <= WORTH_A_TRY:
                for ending, shortest in self._endings(last):
                    solutions.append(_without_retreats(self.trail + ending))
                    last = shortest
            if last:
                return min(solutions, key=len)[1:]
            self._place_line(self._peel())

    def _endings(self, last: bool) -> Iterator[tuple[list[int], bool]]:
        """Yield ways to finish, with less and less greed until that takes too long, and whether each is a shortest."""
        cells = self.left.ravel().tolist()
        frame, homes = Frame(*self.left.shape), [cells.index(self.board[cell]) for cell in cells]
        for greed in [0] if last else GREEDS:
            search = IDAStar(frame, Conflicts(frame, cells.index(self.blank)), homes, greed)
            while not search.advance(SLICE) and (last or search.generated < PATIENCE):
                self.deadline.check(self.expanded + search.expanded)
            self.expanded += search.expanded
            if not search.solved:
                return
            yield [cells[cell] for cell in search.blanks()], greed == 0

    def _peel(self) -> list[int]:
        """Take off a shorter edge: of the two, the one that is further from the blank's home."""
        wide = self.left.shape[1] > self.left.shape[0]
        lines: NDArray[np.int_] = self.left.T if wide else self.left
        if 2 * np.argwhere(lines == self.blank)[0, 0] < len(lines):
            lines = lines[::-1]
        self.left = lines[1:].T if wide else lines[1:]
        line: list[int] = lines[0].tolist()
        return min(line, line[::-1], key=lambda order: sum(self.frame.gaps(self.trail[-1], order[0])))

    def _place_line(self, line: list[int]) -> None:
        *others, last = line
        for tile in others:
            self._fetch(tile)
            self.open.remove(tile)
        if self.board[last] != last:
            corner = {cell for cell in self.open if max(self.frame.gaps(cell, last)) <= 2}
            self._fetch(last, corner.issuperset)
            pair = others[-1], last
            self._move(pair, corner | {others[-1]}, lambda places: places[1:] == pair, lambda places: 0)
        self.open.remove(last)

    def _fetch(self, tile: int, enough: Callable[[Places], bool] | None = None) -> None:
        """Move a tile toward its home until it is there, or near `enough`."""
        arrived = enough or (lambda places: places[1] == tile)
        self._move([tile], self.open, arrived, lambda places: self._effort(places, tile))

    def _effort(self, places: Places, home: int) -> int:
        """Estimate the moves to fetch a tile: the blank goes to it, and then five a step, or three on a diagonal."""
        blank, cell = places
        down, across = self.frame.gaps(cell, home)
        return sum(self.frame.gaps(blank, cell)) + 5 * max(down, across) + min(down, across)

    def _move(
        self,
        tiles: Sequence[int],
        within: set[int],
        arrived: Callable[[Places], bool],
        heuristic: Callable[[Places], int],
    ) -> None:
        """Find and make the moves that bring some tiles where they should be, whatever happens to the others."""
        near = beside(self.frame)

        def successors(places: Places) -> Iterator[Places]:
            blank, *cells = places
            for source in near[blank]:
                if source in within:
                    yield source, *(blank if cell == source else cell for cell in cells)

        binding = StateBinding(StateCodec(), Rule(successors, False), None)
        start = binding.codec.number((self.trail[-1], *map(self.board.index, tiles)), "start")
        found = astar(Query(None, binding, [start], test=arrived, heuristic=heuristic, deadline=self.deadline))
        assert found.path is not None
        self.expanded += found.expanded
        self.deadline.check(self.expanded)
        for source, *_ in binding.codec.nodes_at(found.path[1:]):
            self.board[self.trail[-1]], self.board[source] = self.board[source], self.blank
            self.trail.append(source)


def _without_retreats(trail: list[int]) -> list[int]:
    """Drop each move that the next one takes back, as happens where two searches join."""
    kept: list[int] = []
    for cell in trail:
        if kept[-2:-1] == [cell]:
            kept.pop()
        else:
            kept.append(cell)
    return kept
