"""The methods that a puzzle has of its own, and its choice among all of them."""

from typing import TYPE_CHECKING, cast

from clew.errors import BadInput
from clew.methods import FOLLOWING_A_GUESS
from clew.puzzles import patterns
from clew.puzzles.boards import BLANK, boards_along, homes_of
from clew.puzzles.descent import Descent
from clew.puzzles.frame import Frame
from clew.puzzles.gauges import Conflicts, Gauge, Manhattan, Patterns
from clew.puzzles.piecemeal import Piecemeal
from clew.question import Found, Question
from clew.search.watch import SLICE, Watch
from clew.speech import count
from clew.states import searches

if TYPE_CHECKING:
    from clew.puzzles.puzzle import Puzzle

GAUGES = {"conflicts": Conflicts, "manhattan": Manhattan, "misplaced": Gauge}
EASY = 1_000_000  # boards to look at before turning to large tables; it takes about as long as loading them
WORTH_PROVING = 15_000_000  # boards to look at before settling for a route that may not be the shortest


def gauge(name: str, frame: Frame, goal: str, watch: Watch) -> Gauge:
    """Return the gauge of this name for a goal."""
    blank = goal.index(BLANK)
    if name == "patterns":
        return Patterns(frame, blank, patterns.database(frame, blank, watch))
    return GAUGES[name](frame, blank)


def handy_guess(puzzle: "Puzzle") -> str:
    """Return the best guess that needs no waiting."""
    return "conflicts" if patterns.are_slow_to_get(puzzle.frame) else "patterns"


def choose(puzzle: "Puzzle", question: Question) -> tuple[str, str]:
    """Return the fastest exact method or, where none would end soon, a quick one. Only trying tells which it is."""
    if callable(question.guess):
        return FOLLOWING_A_GUESS
    if question.test is not None:
        return "breadthfirst", "every move costs the same, and a test does not say where the goal lies"
    if not is_plain(question):
        return "astar", "the tiles' distances from home guide the search, and the question needs boards remembered"
    if not (puzzle.frame.cells <= 12 or puzzle.frame == (4, 4) or puzzle.known_apart(question)):
        found = _descend(question, min(WORTH_PROVING, puzzle.asked_cap))
        puzzle.attempt = question.starts + question.goals, found
        if found.bound is not None:
            return "piecemeal", f"the shortest solution is out of quick reach, so {puzzle.how_they_go['piecemeal']}"
    return "idastar", "boards are too many to remember, and the tiles' distances from home rule out most of them"


def idastar(question: Question) -> Found:
    """The fewest moves; by sliding tiles in place where the question is simple enough."""
    puzzle = cast("Puzzle", question.space)
    if not slides_in_place(question):
        return searches.idastar(question)
    found = _attempted(question) or _descend(question, puzzle.asked_cap)
    if found.bound is not None:
        puzzle.give_up(f"repeats count, and no solution has fewer than {count(found.bound, 'move')}")
    return found


def piecemeal(question: Question) -> Found:
    """Some solution, soon, with a length that none is below."""
    if not is_plain(question):
        raise BadInput("piecemeal takes one start and one goal, and nothing to avoid, trace or queue; use astar")
    puzzle, start, goal = _ends(question)
    before = _attempted(question) or _descend(question.but(guess="conflicts"), 0)
    if before.bound is None:
        return before
    solver = Piecemeal(puzzle.frame, homes_of(start, goal), goal.index(BLANK), question.watch)
    blanks = solver.solve()
    expanded = before.expanded + solver.expanded
    if len(blanks) > question.limit:
        return Found(None, expanded, False, cut_off=True)
    return Found(
        puzzle.numbered(boards_along(start, blanks)), expanded, len(blanks) == before.bound, bound=before.bound
    )


def slides_in_place(question: Question) -> bool:
    """Say whether compiled IDA* can answer this question."""
    return is_plain(question) and not callable(question.guess)


def is_plain(question: Question) -> bool:
    """Say whether this asks for no more than the way from one board to another."""
    return question.plain and len(question.starts) == 1


def _ends(question: Question) -> tuple["Puzzle", str, str]:
    puzzle = cast("Puzzle", question.space)
    return puzzle, puzzle.states[question.starts[0]], puzzle.states[question.goals[0]]


def _attempted(question: Question) -> Found | None:
    """Return what `choose` has just found out about this question."""
    ends, found = vars(question.space).pop("attempt", (None, None))
    return found if ends == question.starts + question.goals else None


def _stages(question: Question, budget: float) -> list[tuple[str, float]]:
    """Return the guesses to try in turn, each with the number of boards that it may look at."""
    puzzle, _, goal = _ends(question)
    if isinstance(question.guess, str):
        return [(question.guess, budget)]
    if "patterns" not in puzzle.guesses or budget <= EASY:
        return [(handy_guess(puzzle), budget)]
    if patterns.are_slow_to_get(puzzle.frame) and not patterns.are_in_memory(puzzle.frame, goal.index(BLANK)):
        return [("conflicts", EASY), ("patterns", budget)]
    return [("patterns", budget)]


def _descend(question: Question, budget: float) -> Found:
    """Run IDA*. If the budget of boards runs out first, the outcome has a `bound`."""
    puzzle, start, goal = _ends(question)
    homes, expanded, least = homes_of(start, goal), 0, 0
    for name, allowed in _stages(question, budget):
        descent = Descent(puzzle.frame, gauge(name, puzzle.frame, goal, question.watch), homes)
        while not descent.solved and descent.least_moves <= question.limit and descent.generated < allowed:
            question.watch.check(expanded + descent.expanded)
            descent.advance(int(min(SLICE, allowed - descent.generated)))
        expanded, least = expanded + descent.expanded, max(least, descent.least_moves)
        if least > question.limit:
            return Found(None, expanded, True, cut_off=True)
        if descent.solved:
            return Found(puzzle.numbered(boards_along(start, descent.blanks())), expanded, True)
    return Found(None, expanded, False, bound=least)
