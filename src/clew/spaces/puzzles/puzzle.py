"""Sliding-tile puzzles of any size, with any goal."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise, product
from math import inf
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.query import Found, Query
from clew.search.arrays import Numbers
from clew.spaces.puzzles import boards, patterns, piecemeal, searches
from clew.spaces.puzzles.boards import BLANK, homes_of, read_board, tiles_of
from clew.spaces.puzzles.heuristics import NearestGoal
from clew.spaces.states.space import MAX_STATES, StateSpace

LONGEST_SPELLED = 25  # cells


class Puzzle(StateSpace):
    """Tiles that slide into a blank, written 0. A node is a flat tuple of tiles, and each move costs 1.

    `tiles` is rows of tiles, a flat square, or text. The default `goal` has them in order with the blank last.

    >>> import clew
    >>> clew.route(Puzzle([[1, 2, 3], [4, 5, 6], [0, 7, 8]])).moves
    [7, 8]
    >>> Puzzle("2 1 3 / 4 5 6 / 7 8 _").solvable
    False
    """

    kind = "puzzle"
    uniform = two_way = True
    methods: ClassVar[Mapping[str, Callable[[Query], Found]]] = {
        **StateSpace.methods,
        "idastar": searches.idastar,
        "piecemeal": searches.piecemeal,
    }
    how_they_go: ClassVar[Mapping[str, str]] = {**StateSpace.how_they_go, "piecemeal": piecemeal.HOW_IT_GOES}
    asked_cap: float = inf  # IDA* remembers no boards, so only a cap that the user set holds for it
    attempt: tuple[list[int], Found]  # the ends and the outcome of a search that `choose` tried

    def __init__(self, tiles: Any, goal: Any = None) -> None:
        board, self.frame = read_board(tiles, "board")
        super().__init__(partial(boards.slides, self.frame))
        self.start: tuple[int, ...] = tiles_of(board)
        self.goal: tuple[int, ...] = (*range(1, len(board)), 0) if goal is None else self._tiles(goal, "goal")
        self.guesses = ("patterns",) * (len(board) <= patterns.MOST_CELLS) + tuple(searches.GAUGES)
        self.max_states = min(MAX_STATES, 16 * MAX_STATES // len(board))

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self.frame.rows, self.frame.columns

    @property
    def solvable(self) -> bool:
        """Whether any moves lead to the goal."""
        return self._joins(self.state_of(self.start, "start"), self.state_of(self.goal, "goal"))

    def neighbours(self, tiles: Any = None) -> list[tuple[int, ...]]:
        """Return the boards that are one move from `tiles`, or from the start."""
        board = self.state_of(self.start if tiles is None else tiles, "board")
        return list(map(tiles_of, boards.slides(self.frame, board)))

    def shuffled(self, moves: int | None = None, *, seed: int | None = None) -> "Puzzle":
        """Return a puzzle with the same goal: any solvable one with equal chance, or one `moves` random moves away."""
        if not (moves is None or (isinstance(moves, Integral) and moves >= 0)):
            raise BadInput(f"{option('moves')} takes a whole number from 0 up, not {quote(moves)}")
        chance = random.Random(seed)
        board = before = goal = self.state_of(self.goal, "goal")
        if moves is None and 1 in self.frame:
            tiles, blank = goal.replace(BLANK, ""), chance.randrange(len(goal))
            board = tiles[:blank] + BLANK + tiles[blank:]
        elif moves is None:
            while not self._joins(board := "".join(chance.sample(goal, len(goal))), goal):
                pass  # every other one is solvable
        for _ in range(moves or 0):
            onward = [after for after in boards.slides(self.frame, board) if after != before]
            before, board = board, chance.choice(onward or [before])
        return Puzzle(boards.format(tiles_of(board), self.frame), self.goal)

    def __repr__(self) -> str:
        return f"<Puzzle {self.format(self.start)}>"

    def for_one_query(self, max_states: int | None) -> Self:
        fresh = super().for_one_query(max_states)
        fresh.rule.uniform = True
        if max_states is not None:
            fresh.asked_cap = fresh.max_states
        return fresh

    # Between tuples of tiles and boards

    def _tiles(self, tiles: Any, role: str) -> tuple[int, ...]:
        return tiles_of(self.state_of(tiles, role))

    def state_of(self, node: Any, role: str) -> str:
        return read_board(node, role, self.frame)[0]

    def of_states(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda board: function(tiles_of(board))

    def node_at(self, number: int) -> tuple[int, ...]:
        return tiles_of(self.states[number])

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(map(tiles_of, super().nodes_at(numbers)))

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return np.array(self.nodes_at(numbers)).reshape(len(numbers), *self.frame)

    def __contains__(self, node: Any) -> bool:
        try:
            self.state_of(node, "board")
        except BadInput:
            return False
        return True

    def parse(self, text: str) -> tuple[int, ...]:
        return self._tiles(text, "board")

    def format(self, node: Any) -> str:
        whole = boards.format(self._tiles(node, "board"), self.frame)
        return f"[{whole if self.frame.cells <= LONGEST_SPELLED else whole[:40].rpartition(' ')[0] + ' ...'}]"

    def to_json(self, node: Any) -> list[int]:
        return list(node)

    def moves_along(self, path: Numbers) -> list[Any]:
        return [ord(after[before.index(BLANK)]) for before, after in pairwise(super().nodes_at(path))]

    # Choosing a search, and explaining its failure

    def choose(self, query: Query) -> tuple[str, str]:
        return searches.choose(self, query)

    def own_guess(self, query: Query) -> NearestGoal:
        if not query.goals:
            raise BadInput("the puzzle's own guesses need a board as the goal, not a test; use breadthfirst")
        name = query.guess if isinstance(query.guess, str) else searches.handy_guess(self)
        goals = (self.states[number] for number in query.goals)
        return NearestGoal(
            self.states, {goal: searches.gauge(name, self.frame, goal, query.deadline) for goal in goals}
        )

    def default_guess(self, query: Query) -> Callable[[Any], float]:
        return self.own_guess(query).of if query.goals else super().default_guess(query)

    def compared(self) -> list[str]:
        return ["breadthfirst", "greedy", "astar", "idastar"]

    def allowance(self, query: Query, method: str) -> int:
        if method == "idastar" and searches.slides_in_place(query):
            return 20_000_000
        return 200_000  # enough for every 8-puzzle

    def _joins(self, start: str, goal: str) -> bool:
        return self.frame.joins(homes_of(start, goal), goal.index(BLANK))

    def known_apart(self, query: Query) -> bool:
        pairs = product(query.starts, query.goals)
        return bool(query.goals) and not any(self._joins(self.states[one], self.states[two]) for one, two in pairs)

    def explain(self, query: Query) -> str:
        if not query.goals:
            return super().explain(query)
        if 1 in self.frame:
            return "in a single line, tiles cannot pass each other"
        return "their parity differs, which no move changes; with any two tiles swapped it could be solved"
