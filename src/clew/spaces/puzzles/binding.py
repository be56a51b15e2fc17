"""One query on a puzzle: the methods that it has of its own, and its choice among all of them."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import inf
from typing import Any

from clew.errors import BadInput
from clew.messages import count
from clew.model.binding import FOLLOWING_A_GUESS, Choice
from clew.model.methods import Method, table
from clew.model.query import Found, Query
from clew.search.deadline import SLICE, Deadline
from clew.search.orders import Heuristic
from clew.spaces.puzzles import patterns
from clew.spaces.puzzles.boards import BLANK, boards_along, homes_of, slides
from clew.spaces.puzzles.codec import PuzzleCodec
from clew.spaces.puzzles.frame import Frame
from clew.spaces.puzzles.heuristics import Conflicts, Manhattan, NearestGoal, Patterns, TileHeuristic
from clew.spaces.puzzles.idastar import IDAStar
from clew.spaces.puzzles.piecemeal import HOW_IT_GOES, Piecemeal
from clew.spaces.states.binding import IDASTAR, MAX_STATES, StateBinding
from clew.spaces.states.rule import Rule
from clew.spaces.states.transitions import give_up

WITHOUT_TABLES = {"conflicts": Conflicts, "manhattan": Manhattan, "misplaced": TileHeuristic}
EASY = 1_000_000  # boards to look at before turning to large tables; it takes about as long as loading them
WORTH_PROVING = 15_000_000  # boards to look at before settling for a route that may not be the shortest


def tile_heuristic(name: str, frame: Frame, goal: str, deadline: Deadline) -> TileHeuristic:
    """Return the heuristic of this name for a goal."""
    blank = goal.index(BLANK)
    if name == "patterns":
        return Patterns(frame, blank, patterns.database(frame, blank, deadline))
    return WITHOUT_TABLES[name](frame, blank)


def joins(frame: Frame, start: str, goal: str) -> bool:
    """Say whether any moves lead from one board to another."""
    return frame.joins(homes_of(start, goal), goal.index(BLANK))


def _is_plain(query: Query) -> bool:
    """Say whether this asks for no more than the way from one board to another."""
    return query.plain and len(query.starts) == 1


def _slides_in_place(query: Query) -> bool:
    """Say whether compiled IDA* can answer."""
    return _is_plain(query) and not callable(query.heuristic)


def _idastar(query: Query) -> Found:
    puzzle: Any = query.binding
    if not _slides_in_place(query):
        return IDASTAR.run(query)
    found: Found = puzzle.descend(query, puzzle.asked_cap)
    if found.bound is not None:
        give_up(
            puzzle.transitions.max_states, f"repeats count, and no solution has fewer than {count(found.bound, 'move')}"
        )
    return found


def _piecemeal(query: Query) -> Found:
    puzzle: Any = query.binding
    before: Found = puzzle.descend(query.but(heuristic="conflicts"), 0)
    if before.bound is None:
        return before
    start, goal = puzzle.ends(query)
    solver = Piecemeal(puzzle.frame, homes_of(start, goal), goal.index(BLANK), query.deadline)
    blanks = solver.solve()
    expanded = before.expanded + solver.expanded
    if len(blanks) > query.limit:
        return Found(None, expanded, False, cut_off=True)
    path = puzzle.codec.numbered(boards_along(start, blanks))
    return Found(path, expanded, len(blanks) == before.bound, bound=before.bound)


def _unless_plain(query: Query) -> str | None:
    return (
        None if _is_plain(query) else "it takes one start and one goal, and nothing to avoid, trace or queue; use astar"
    )


def _never(query: Query) -> bool:
    return False


class PuzzleBinding(StateBinding):
    """The boards that one query has met."""

    methods = StateBinding.methods | table(
        *(StateBinding.methods[name].but(compared=_never) for name in ("depthfirst", "dijkstra")),
        IDASTAR.but(run=_idastar),
        Method("piecemeal", _piecemeal, HOW_IT_GOES, exact=False, refusal=_unless_plain, compared=_never),
    )
    knows_parts = True
    codec: PuzzleCodec

    def __init__(self, frame: Frame, max_states: int | None) -> None:
        rule = Rule(partial(slides, frame), False)
        super().__init__(PuzzleCodec(frame), rule, max_states, min(MAX_STATES, 16 * MAX_STATES // frame.cells))
        self.frame, rule.uniform, self.transitions.two_way = frame, True, True
        self.heuristics = ("patterns",) * (frame.cells <= patterns.MOST_CELLS) + tuple(WITHOUT_TABLES)
        # IDA* remembers no boards, so only a cap that the user set holds for it.
        self.asked_cap = inf if max_states is None else self.transitions.max_states
        self._attempts: dict[tuple[str, str], Found] = {}  # what `choose` has just found out

    def ends(self, query: Query) -> tuple[str, str]:
        """Return the first start and goal."""
        return self.codec.states[query.starts[0]], self.codec.states[query.goals[0]]

    def choose(self, query: Query) -> Choice:
        """Return the fastest exact method or, where none would end soon, a quick one. Only trying tells which it is."""
        if callable(query.heuristic):
            return FOLLOWING_A_GUESS
        if query.test is not None:
            return "breadthfirst", "every move costs the same, and a test does not say where the goal lies"
        if not _is_plain(query):
            return "astar", "the tiles' distances from home guide the search, and the question needs boards remembered"
        if not (self.frame.cells <= 12 or self.frame == (4, 4) or self.apart(query)):
            found = self._attempts[self.ends(query)] = self.descend(query, min(WORTH_PROVING, self.asked_cap))
            if found.bound is not None:
                return "piecemeal", f"the shortest solution is out of quick reach, so {HOW_IT_GOES}"
        return "idastar", "boards are too many to remember, and the tiles' distances from home rule out most of them"

    def descend(self, query: Query, budget: float) -> Found:
        """Run IDA* on one board. If the budget of boards runs out first, the outcome has a `bound`."""
        start, goal = ends = self.ends(query)
        if ends in self._attempts:
            return self._attempts.pop(ends)
        homes, expanded, least = homes_of(start, goal), 0, 0
        for name, allowed in self._stages(query, goal, budget):
            search = IDAStar(self.frame, tile_heuristic(name, self.frame, goal, query.deadline), homes)
            while not search.solved and search.least_moves <= query.limit and search.generated < allowed:
                query.deadline.check(expanded + search.expanded)
                search.advance(int(min(SLICE, allowed - search.generated)))
            expanded, least = expanded + search.expanded, max(least, search.least_moves)
            if least > query.limit:
                return Found(None, expanded, True, cut_off=True)
            if search.solved:
                return Found(self.codec.numbered(boards_along(start, search.blanks())), expanded, True)
        return Found(None, expanded, False, bound=least)

    def _stages(self, query: Query, goal: str, budget: float) -> list[tuple[str, float]]:
        """Return the heuristics to try in turn, each with the number of boards that it may look at."""
        if isinstance(query.heuristic, str) or "patterns" not in self.heuristics or budget <= EASY:
            return [(self._handy(query), budget)]
        if patterns.are_slow_to_get(self.frame) and not patterns.are_in_memory(self.frame, goal.index(BLANK)):
            return [("conflicts", EASY), ("patterns", budget)]
        return [("patterns", budget)]

    def _handy(self, query: Query) -> str:
        """Return the heuristic that was asked for, or else the best that needs no waiting."""
        return str(query.heuristic or ("conflicts" if patterns.are_slow_to_get(self.frame) else "patterns"))

    def _to_nearest_goal(self, query: Query) -> NearestGoal:
        if not query.goals:
            raise BadInput("the puzzle's own guesses need a board as the goal, not a test; use breadthfirst")
        name, goals = self._handy(query), (self.codec.states[number] for number in query.goals)
        return NearestGoal(
            self.codec.states, {goal: tile_heuristic(name, self.frame, goal, query.deadline) for goal in goals}
        )

    def heuristic(self, query: Query) -> Heuristic:
        return super().heuristic(query) if callable(query.heuristic) else self._to_nearest_goal(query)

    def state_heuristic(self, query: Query) -> Callable[[Any], float]:
        own = query.goals and not callable(query.heuristic)
        return self._to_nearest_goal(query).of if own else super().state_heuristic(query)

    def allowance(self, query: Query, method: str) -> int:
        return 20_000_000 if method == "idastar" and _slides_in_place(query) else 200_000  # enough for any 8-puzzle

    def apart(self, query: Query) -> bool:
        pairs, boards = product(query.starts, query.goals), self.codec.states
        return bool(query.goals) and not any(joins(self.frame, boards[one], boards[other]) for one, other in pairs)

    def explain(self, query: Query) -> str:
        if not query.goals:
            return super().explain(query)
        if 1 in self.frame:
            return "in a single line, tiles cannot pass each other"
        return "their parity differs, which no move changes; with any two tiles swapped it could be solved"
