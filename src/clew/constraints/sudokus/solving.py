"""One Sudoku and its solution. The 9 x 9 has a kernel of its own, and other sizes go to the general engine."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from clew.constraints.answer import Answer
from clew.constraints.sudokus.bitboards import solve_line
from clew.constraints.sudokus.clues import SYMBOLS, Box, Clues, units
from clew.constraints.sudokus.reading import read_puzzle
from clew.errors import NoSolution
from clew.search.deadline import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from clew.constraints.engine.model import Model

BANDS = "bit boards", "a 9 x 9 grid fits in a few machine words, so each deduction covers three rows at once"
GENERAL = "backtracking", "cells with one digit left, and digits with one cell left, are filled before any guess"


@dataclass(frozen=True, kw_only=True, repr=False)
class Sudoku(Answer):
    """A solved Sudoku, which prints as a grid. `expanded` counts its guesses.

    >>> solved = sudoku("1.34341..14343.1")
    >>> solved.line, solved.unique
    ('1234341221434321', True)
    """

    _clues: Clues
    _cells: str
    _timeout: float | None

    @property
    def grid(self) -> list[list[int]]:
        """The rows of numbers. A letter counts for its place among the puzzle's symbols."""
        size, first = self._clues.size, int(self._clues.spellings[0] != "0")
        numbers = [SYMBOLS.index(cell) + first for cell in self._cells]
        return [numbers[start : start + size] for start in range(0, size * size, size)]

    @property
    def line(self) -> str:
        """The solution on one line, in the puzzle's own symbols."""
        return " ".join(self._words) if len(self._clues.spellings[-1]) > 1 else "".join(self._words)

    @cached_property
    def unique(self) -> bool:
        """Whether this is the only solution. It is worked out when first asked for, with the same timeout."""
        return _search(self._clues, 2, Deadline(self._timeout))[0] == 1

    @property
    def _words(self) -> list[str]:
        return self._clues.spell(self._cells)

    def __str__(self) -> str:
        (tall, wide), size, width = self._clues.box, self._clues.size, len(self._clues.spellings[-1])
        words = [word.rjust(width) for word in self._words]
        groups = [" ".join(words[start : start + wide]) for start in range(0, size * size, wide)]
        rows = [" | ".join(groups[start : start + tall]) for start in range(0, len(groups), tall)]
        rule = "-+-".join(["-" * len(groups[0])] * tall)
        return f"\n{rule}\n".join("\n".join(rows[start : start + tall]) for start in range(0, size, tall))

    def __repr__(self) -> str:
        return f"<Sudoku {self.line}>"

    def to_json(self) -> dict[str, Any]:
        return {"grid": self.grid, "solution": self.line} | super().to_json()


def sudoku(puzzle: Any, *, box: Box | None = None, timeout: float | None = None) -> Sudoku:
    """Solve a Sudoku of 4 x 4 to 25 x 25, given as one line, a drawn grid or rows of numbers. Blanks are . or 0 or _.

    `box` is the rows and columns of a box, for a puzzle whose boxes are neither the usual ones nor drawn.

    >>> print(sudoku("1... ..2. .3.. ...4"))
    1 2 | 4 3
    3 4 | 2 1
    ----+----
    4 3 | 1 2
    2 1 | 3 4
    """
    deadline = NO_DEADLINE if timeout is None else Deadline(timeout)
    if type(puzzle) is str and box is None and puzzle.isascii():  # reading would take far longer than solving
        line = puzzle.strip()
        found, cells, guesses = solve_line(line.encode(), 1)
        if found == 1:
            clues = Clues(line.replace("0", ".").replace("_", "."))
            return Sudoku(
                _clues=clues, _cells=cells.decode(), _timeout=timeout, method=BANDS[0], why=BANDS[1], expanded=guesses
            )
    return solve(read_puzzle(puzzle, box), deadline)


def solve(clues: Clues, deadline: Deadline) -> Sudoku:
    """Solve a puzzle that has been read."""
    found, cells, guesses, (method, why) = _search(clues, 1, deadline)
    if not found:
        raise NoSolution(clues.clash() or "no two clues clash, but there is no way to fill in the rest")
    return Sudoku(_clues=clues, _cells=cells, _timeout=deadline.timeout, method=method, why=why, expanded=guesses)


def _search(clues: Clues, wanted: int, deadline: Deadline) -> tuple[int, str, int, tuple[str, str]]:
    """Count solutions up to `wanted`. Return also one of them, the guesses, and the method with its reason."""
    guesses = 0
    if clues.box == (3, 3):
        found, solution, guesses = solve_line(clues.cells.encode(), wanted)
        if found >= 0:
            return found, solution.decode(), guesses, BANDS
    search, cells = _model(clues.box).search(given=list(map(SYMBOLS.find, clues.cells))), ""
    while search.solutions < wanted and not search.exhausted:
        deadline.run(search)
        if search.found:
            cells = "".join(map(SYMBOLS.__getitem__, search.values().tolist()))
    return search.solutions, cells, guesses + search.expanded, GENERAL


@cache
def _model(box: Box) -> "Model":
    from clew.constraints.engine.model import Model

    size = box[0] * box[1]
    model = Model([size] * size**2)
    for cells in units(box).values():
        model.all_different(cells)
    return model
