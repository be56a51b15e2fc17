"""`clew sudoku`."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import click

from clew.cli import BAD_INPUT, GAVE_UP, NO_ANSWER, options
from clew.cli.printing import complain, say, say_fields, say_json
from clew.constraints.sudokus.batches import Run, Solved, file_text, puzzles, solve_all, solve_one
from clew.constraints.sudokus.clues import Box
from clew.constraints.sudokus.solving import Sudoku
from clew.constraints.sudokus.solving import sudoku as solve_text
from clew.errors import BadInput, ClewError, GaveUp, NoSolution
from clew.files.output import whole_file
from clew.messages import count, harmless
from clew.search.deadline import Deadline

TYPED = re.compile(r"[\W\d_]{12}|(?=[^a-z]{16}).*\.\.|.*\n")  # how typed clues look, and a file's name does not
FAULTS = {BadInput: ("unreadable", BAD_INPUT), GaveUp: ("unfinished", GAVE_UP), NoSolution: ("impossible", NO_ANSWER)}


def _box(_: object, __: object, typed: str | None) -> Box | None:
    sides = re.fullmatch(r"(\d\d?)\s*[xX,]\s*(\d\d?)", typed or "")
    if typed is not None and not sides:
        raise BadInput("--box takes the rows and columns of a box, as in 3x2")
    return (int(sides[1]), int(sides[2])) if sides else None


@click.command()
@click.argument("words", metavar="PUZZLES", nargs=-1, required=True)
@click.option("-o", "--output", type=options.FILE, metavar="FILE", help="Write the solutions here, one to a line.")
@click.option("--box", metavar="ROWSxCOLUMNS", callback=_box, help="The shape of a box, if unusual and not drawn.")
@click.option("--workers", type=int, help="Threads to use. The default is one for each core.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up on a puzzle after this long.")
@options.as_json
def sudoku(
    words: tuple[str, ...],
    output: Path | None,
    box: Box | None,
    workers: int | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Solve a Sudoku, or a file of any number of them.

    PUZZLES is a file, - for standard input, or the clues themselves. A puzzle is 4 x 4 to 25 x 25, on one line or
    drawn as a grid, with . or 0 or _ for blanks. Of many puzzles, each gets one line of output, and a faulty one is
    reported by its line number.

    \b
    Example: clew sudoku examples/sudoku.txt
    """
    typed = " ".join(words)
    # Unlike Path.exists, this is not upset by a long puzzle.
    if not os.path.exists(typed) and TYPED.match(typed):  # noqa: PTH110
        return _show(solve_text(typed, box=box, timeout=timeout), output, as_json)
    path = Path("/dev/stdin" if typed == "-" else typed)
    rest = puzzles(file_text(path))
    first = list(islice(rest, 2))
    options.protect(path, output)
    if not first:
        raise BadInput(f"{path} holds no Sudoku")
    if len(first) > 1 or (isinstance(first[0], Run) and b"\n" in first[0].text.rstrip()):
        return _show_many(solve_all(chain(first, rest), box, timeout, workers), output, as_json)
    try:
        solved = solve_one(first[0], box, Deadline(timeout))
    except ClewError as error:
        number = (first[0] if isinstance(first[0], Run) else first[0][0]).number
        raise type(error)(f"{path}, line {number}: {error}") from None
    return _show(solved, output, as_json)


def _show(solved: Sudoku, output: Path | None, as_json: bool) -> int:
    if output is not None:
        with _writer(output) as write:
            write(solved.line + "\n")
    if not as_json:
        say(*str(solved).splitlines(), "")  # before the second search, which may be long
    try:
        unique = solved.unique
    except GaveUp:
        unique = None
    if as_json:
        say_json(solved.to_json() | {"unique": unique})
    else:
        verdict = {True: "the only one", False: "one of several", None: "time ran out in looking for another"}[unique]
        say_fields(
            [("solution", verdict), ("guesses", f"{solved.expanded:,}"), ("method", f"{solved.method}: {solved.why}")]
        )
    return 0


def _show_many(batches: Iterable[Solved], output: Path | None, as_json: bool) -> int:
    """Write each batch as it comes, so that memory does not grow with the file."""
    tally = dict.fromkeys(["solved", *(word for word, _ in FAULTS.values()), "expanded"], 0)
    listed, before = as_json and output is None, '{"puzzles": ['
    with _writer(output) as write:
        for batch in batches:
            write(before + ", ".join(_entries(batch)) if listed else _lines(batch))
            before = ", "
            tally["solved"] += len(batch.numbers) - len(batch.faults)
            tally["expanded"] += batch.guesses
            for place, fault in batch.faults.items():
                word, code = FAULTS[type(fault)]
                tally[word] += 1
                complain(f"line {batch.numbers[place]}: {fault}", code)
    if as_json:
        click.echo("], " + json.dumps(tally)[1:] if listed else json.dumps(tally))
    else:
        faults = [f"{tally[word]:,} {word}" for word, _ in FAULTS.values() if tally[word]]
        say(", ".join([f"{count(tally['solved'], 'puzzle')} solved", *faults]), to_errors=output is None)
    return next((code for word, code in FAULTS.values() if tally[word]), 0)


def _lines(batch: Solved) -> str:
    notes = {place: harmless(f"# line {batch.numbers[place]}: {fault}") for place, fault in batch.faults.items()}
    lines = [notes.get(place, line) for place, line in enumerate(batch.solutions)] if notes else batch.solutions
    return "\n".join(lines) + "\n"


def _entries(batch: Solved) -> Iterator[str]:
    for place, (number, solution) in enumerate(zip(batch.numbers, batch.solutions, strict=True)):
        if place in batch.faults:
            yield json.dumps({"line": number, "solution": None, "error": str(batch.faults[place])})
        else:
            yield f'{{"line": {number}, "solution": "{solution}"}}'


@contextmanager
def _writer(output: Path | None) -> Iterator[Callable[[str], object]]:
    if output is None:
        yield lambda text: click.echo(text, nl=False)
        return
    with whole_file(output) as file:
        yield lambda text: file.write(text.encode())
