"""A file of any number of puzzles, read a part at a time and solved on every core.

Runs of plain lines, one 9 x 9 to each, go to the kernel as they are. Everything else is read line by line.
"""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clew.constraints.sudokus.bitboards import plain_lines, solve_lines
from clew.constraints.sudokus.clues import Box
from clew.constraints.sudokus.reading import MOST_CHARACTERS, Grids, Line, Lines, clues_of
from clew.constraints.sudokus.solving import Sudoku, solve
from clew.errors import BadInput, ClewError
from clew.files.text import read_parts, read_start, read_text
from clew.search.deadline import Deadline
from clew.search.threads import on_threads, thread_count

PART = 1 << 16  # bytes: some 800 puzzles, so that even the hardest answer Ctrl-C in a moment
SMALL = 1 << 20  # a file up to this size is read whole


class Run(NamedTuple):
    """Plain lines, and the number of the first."""

    number: int
    text: bytes


class Solved(NamedTuple):
    """Some puzzles in a row: the line on which each begins, and its solution or else its error."""

    numbers: list[int]
    solutions: list[str]
    faults: dict[int, ClewError]  # by place in those lists
    guesses: int


class Share(Deadline):
    """The time for one puzzle of many, which also ends when the whole job is stopped."""

    def __init__(self, timeout: float | None, job: Deadline) -> None:
        super().__init__(timeout)
        self.job = job

    def check(self, expanded: int | None = None) -> None:
        self.job.check()
        super().check(expanded)


def file_text(path: Path) -> Iterator[str]:
    """Yield a file's text in parts. One that is large, or a pipe, is taken as UTF-8 unless it plainly is not."""
    try:
        if path.is_file() and (path.stat().st_size <= SMALL or b"\0" in read_start(path)):
            text = read_text(path)
            yield from (text[start : start + PART] for start in range(0, len(text), PART))
        else:
            yield from codecs.iterdecode(read_parts(path, PART), "utf-8-sig", "replace")
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or str(error)).lower()}") from None


def puzzles(text: Iterable[str]) -> Iterator[Run | list[Line]]:
    """Yield runs of plain lines, and the lines of each other puzzle."""
    number, reader, grids = 1, Lines(), Grids()
    for part in _whole_lines(text):
        start = 0
        while start < len(part):
            end = start if part.startswith(b"\n", start) else plain_lines(part, start)
            if end > start:
                yield from grids.finish()
                yield Run(number, part[start:end])
                grids.begun = True
            else:
                end = part.index(b"\n", start) + 1
                if line := reader.read(number, part[start : end - 1].decode()):
                    yield from grids.add(line)
            number += part.count(b"\n", start, end)
            start = end
    yield from grids.finish()


def solve_one(puzzle: Run | list[Line], box: Box | None, deadline: Deadline) -> Sudoku:
    """Solve the one puzzle of some lines."""
    if isinstance(puzzle, Run):
        puzzle = [Line(puzzle.number, list(puzzle.text[:81].decode().replace("_", ".")))]
    return solve(clues_of(puzzle, box), deadline)


def solve_all(
    many: Iterable[Run | list[Line]], box: Box | None, timeout: float | None, workers: int | None
) -> Iterator[Solved]:
    """Solve puzzles in order. `timeout` is for each."""
    job = Deadline()
    return on_threads(partial(_solve_some, box, Deadline(timeout).timeout, job), many, thread_count(workers), job)


def _solve_some(box: Box | None, timeout: float | None, job: Deadline, some: Run | list[Line]) -> Solved:
    unsolved: dict[int, Run | list[Line]]
    if isinstance(some, Run):
        ends = np.flatnonzero(np.frombuffer(some.text, np.uint8) == ord("\n"))
        starts = np.append(0, ends[:-1] + 1)
        filled = np.flatnonzero(starts < ends)
        starts, numbers = starts[filled], (some.number + filled).tolist()
        lines, found, guesses = solve_lines(some.text, starts.data)
        solutions = lines.tobytes().decode().split("\n")[:-1]
        again = np.flatnonzero((found != 1) | (box not in (None, (3, 3)))).tolist()
        unsolved = {place: Run(numbers[place], some.text[starts[place] : starts[place] + 81]) for place in again}
    else:
        numbers, solutions, guesses, unsolved = [some[0].number], [""], 0, {0: some}
    faults = {}
    for place, puzzle in unsolved.items():
        job.check()
        try:
            solved = solve_one(puzzle, box, Share(timeout, job))
            solutions[place], guesses = solved.line, guesses + solved.expanded
        except ClewError as error:
            faults[place] = error.with_traceback(None)
    return Solved(numbers, solutions, faults, guesses)


def _whole_lines(text: Iterable[str]) -> Iterator[bytes]:
    """Cut text again at the ends of lines. Of an endless line, only enough is kept to see that it is no puzzle."""
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for part in text:
        lines, end, rest = (rest[:MOST_CHARACTERS] + newlines.decode(part)).rpartition("\n")
        yield (lines + end).encode(errors="replace")
    yield (rest + "\n").encode(errors="replace")
