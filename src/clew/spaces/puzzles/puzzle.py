"""Sliding-tile puzzles of any size, with any goal."""

import random
from itertools import pairwise
from numbers import Integral
from typing import Any

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.query import Request
from clew.model.route import Route
from clew.model.space import Space
from clew.spaces.puzzles import boards
from clew.spaces.puzzles.binding import PuzzleBinding, joins
from clew.spaces.puzzles.boards import BLANK, read_board, tiles_of

Tiles = tuple[int, ...]


class PuzzleRoute(Route[Tiles]):
    """The boards of a solution.

    >>> import clew
    >>> clew.route(Puzzle("1 2 / 0 3")).moves
    [3]
    """

    @property
    def moves(self) -> list[int]:
        """The tile that slides at each step."""
        return [after[before.index(0)] for before, after in pairwise(self.nodes)]


class Puzzle(Space[Tiles]):
    """Tiles that slide into a blank, written 0. A node is a flat tuple of tiles, and each move costs 1.

    `tiles` is rows of tiles, a flat square, or text. The default `goal` has them in order with the blank last.

    >>> import clew
    >>> clew.route(Puzzle([[1, 2, 3], [4, 5, 6], [0, 7, 8]])).moves
    [7, 8]
    >>> Puzzle("2 1 3 / 4 5 6 / 7 8 _").solvable
    False
    """

    internal = "frame"

    kind = "puzzle"
    route_type: type[PuzzleRoute] = PuzzleRoute

    def __init__(self, tiles: Any, goal: Any = None) -> None:
        board, self.frame = read_board(tiles, "board")
        self.start: Tiles = tiles_of(board)
        self.goal: Tiles = (*range(1, len(board)), 0) if goal is None else tiles_of(self._board(goal, "goal"))

    def _board(self, tiles: Any, role: str) -> str:
        return read_board(tiles, role, self.frame)[0]

    def bind(self, request: Request) -> PuzzleBinding:
        return PuzzleBinding(self.frame, request.max_states)

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self.frame.rows, self.frame.columns

    @property
    def solvable(self) -> bool:
        """Whether any moves lead to the goal."""
        return joins(self.frame, self._board(self.start, "start"), self._board(self.goal, "goal"))

    def neighbours(self, tiles: Any = None) -> list[tuple[int, ...]]:
        """Return the boards that are one move from `tiles`, or from the start."""
        board = self._board(self.start if tiles is None else tiles, "board")
        return list(map(tiles_of, boards.slides(self.frame, board)))

    def shuffled(self, moves: int | None = None, *, seed: int | None = None) -> "Puzzle":
        """Return a puzzle with the same goal: any solvable one with equal chance, or one `moves` random moves away."""
        if not (moves is None or (isinstance(moves, Integral) and moves >= 0)):
            raise BadInput(f"{option('moves')} takes a whole number from 0 up, not {quote(moves)}")
        chance = random.Random(seed)
        board = before = goal = self._board(self.goal, "goal")
        if moves is None and 1 in self.frame:
            tiles, blank = goal.replace(BLANK, ""), chance.randrange(len(goal))
            board = tiles[:blank] + BLANK + tiles[blank:]
        elif moves is None:
            while not joins(self.frame, board := "".join(chance.sample(goal, len(goal))), goal):
                pass  # every other one is solvable
        for _ in range(moves or 0):
            onward = [after for after in boards.slides(self.frame, board) if after != before]
            before, board = board, chance.choice(onward or [before])
        return Puzzle(boards.format(tiles_of(board), self.frame), self.goal)

    def __repr__(self) -> str:
        return f"<Puzzle {self.codec.format(self.start)}>"
