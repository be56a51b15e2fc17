"""The methods that a puzzle has of its own, and its choice among all of them."""

from typing import TYPE_CHECKING, cast

from clew.errors import BadInput
from clew.messages import count
from clew.model.methods import FOLLOWING_A_GUESS
from clew.model.query import Found, Query
from clew.search.deadline import SLICE, Deadline
from clew.spaces.puzzles import patterns
from clew.spaces.puzzles.boards import BLANK, boards_along, homes_of
from clew.spaces.puzzles.frame import Frame
from clew.spaces.puzzles.heuristics import Conflicts, Gauge, Manhattan, Patterns
from clew.spaces.puzzles.idastar import Descent
from clew.spaces.puzzles.piecemeal import Piecemeal
from clew.spaces.states import searches

if TYPE_CHECKING:
    from clew.spaces.puzzles.puzzle import Puzzle

GAUGES = {"conflicts": Conflicts, "manhattan": Manhattan, "misplaced": Gauge}
EASY = 1_000_000  # boards to look at before turning to large tables; it takes about as long as loading them
WORTH_PROVING = 15_000_000  # boards to look at before settling for a route that may not be the shortest


def gauge(name: str, frame: Frame, goal: str, deadline: Deadline) -> Gauge:
    """Return the gauge of this name for a goal."""
    blank = goal.index(BLANK)
    if name == "patterns":
        return Patterns(frame, blank, patterns.database(frame, blank, deadline))
    return GAUGES[name](frame, blank)


def handy_guess(puzzle: "Puzzle") -> str:
    """Return the best guess that needs no waiting."""
    return "conflicts" if patterns.are_slow_to_get(puzzle.frame) else "patterns"


def choose(puzzle: "Puzzle", query: Query) -> tuple[str, str]:
    """Return the fastest exact method or, where none would end soon, a quick one. Only trying tells which it is."""
    if callable(query.guess):
        return FOLLOWING_A_GUESS
    if query.test is not None:
        return "breadthfirst", "every move costs the same, and a test does not say where the goal lies"
    if not is_plain(query):
        return "astar", "the tiles' distances from home guide the search, and the question needs boards remembered"
    if not (puzzle.frame.cells <= 12 or puzzle.frame == (4, 4) or puzzle.known_apart(query)):
        found = _descend(query, min(WORTH_PROVING, puzzle.asked_cap))
        puzzle.attempt = query.starts + query.goals, found
        if found.bound is not None:
            return "piecemeal", f"the shortest solution is out of quick reach, so {puzzle.how_they_go['piecemeal']}"
    return "idastar", "boards are too many to remember, and the tiles' distances from home rule out most of them"


def idastar(query: Query) -> Found:
    """The fewest moves; by sliding tiles in place where the question is simple enough."""
    puzzle = cast("Puzzle", query.space)
    if not slides_in_place(query):
        return searches.idastar(query)
    found = _attempted(query) or _descend(query, puzzle.asked_cap)
    if found.bound is not None:
        puzzle.give_up(f"repeats count, and no solution has fewer than {count(found.bound, 'move')}")
    return found


def piecemeal(query: Query) -> Found:
    """Some solution, soon, with a length that none is below."""
    if not is_plain(query):
        raise BadInput("piecemeal takes one start and one goal, and nothing to avoid, trace or queue; use astar")
    puzzle, start, goal = _ends(query)
    before = _attempted(query) or _descend(query.but(guess="conflicts"), 0)
    if before.bound is None:
        return before
    solver = Piecemeal(puzzle.frame, homes_of(start, goal), goal.index(BLANK), query.deadline)
    blanks = solver.solve()
    expanded = before.expanded + solver.expanded
    if len(blanks) > query.limit:
        return Found(None, expanded, False, cut_off=True)
    return Found(
        puzzle.numbered(boards_along(start, blanks)), expanded, len(blanks) == before.bound, bound=before.bound
    )


def slides_in_place(query: Query) -> bool:
    """Say whether compiled IDA* can answer this question."""
    return is_plain(query) and not callable(query.guess)


def is_plain(query: Query) -> bool:
    """Say whether this asks for no more than the way from one board to another."""
    return query.plain and len(query.starts) == 1


def _ends(query: Query) -> tuple["Puzzle", str, str]:
    puzzle = cast("Puzzle", query.space)
    return puzzle, puzzle.states[query.starts[0]], puzzle.states[query.goals[0]]


def _attempted(query: Query) -> Found | None:
    """Return what `choose` has just found out about this question."""
    ends, found = vars(query.space).pop("attempt", (None, None))
    return found if ends == query.starts + query.goals else None


def _stages(query: Query, budget: float) -> list[tuple[str, float]]:
    """Return the guesses to try in turn, each with the number of boards that it may look at."""
    puzzle, _, goal = _ends(query)
    if isinstance(query.guess, str):
        return [(query.guess, budget)]
    if "patterns" not in puzzle.guesses or budget <= EASY:
        return [(handy_guess(puzzle), budget)]
    if patterns.are_slow_to_get(puzzle.frame) and not patterns.are_in_memory(puzzle.frame, goal.index(BLANK)):
        return [("conflicts", EASY), ("patterns", budget)]
    return [("patterns", budget)]


def _descend(query: Query, budget: float) -> Found:
    """Run IDA*. If the budget of boards runs out first, the outcome has a `bound`."""
    puzzle, start, goal = _ends(query)
    homes, expanded, least = homes_of(start, goal), 0, 0
    for name, allowed in _stages(query, budget):
        descent = Descent(puzzle.frame, gauge(name, puzzle.frame, goal, query.deadline), homes)
        while not descent.solved and descent.least_moves <= query.limit and descent.generated < allowed:
            query.deadline.check(expanded + descent.expanded)
            descent.advance(int(min(SLICE, allowed - descent.generated)))
        expanded, least = expanded + descent.expanded, max(least, descent.least_moves)
        if least > query.limit:
            return Found(None, expanded, True, cut_off=True)
        if descent.solved:
            return Found(puzzle.numbered(boards_along(start, descent.blanks())), expanded, True)
    return Found(None, expanded, False, bound=least)
