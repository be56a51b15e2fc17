"""Sudoku as people write it: on one line, or a row to a line, with any bars, rules, commas, brackets and titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from statistics import mode
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from clew.constraints.sudokus.clues import BLANK, BOXES, LETTERS, Box, Clues, decode
from clew.errors import BadInput
from clew.messages import count, quote

WIDEST = max(BOXES)
MOST_CHARACTERS = 100_000  # of one puzzle
LOOKAHEAD = 100  # rows
BAR = re.compile(r"[|!/+\u2500-\u257f]")
FIELD = re.compile(r"[,;\t]")
WRAPPING = re.compile(r"""[\])}]\s*,?|[\[({"']""")
BETWEEN_LISTS = re.compile(r"[\])]\s*,\s*[\[(]")
RULE = re.compile(r"(?=.*([-=~\u2500\u2501\u2550] ?){2})\W*|```\w*|[,;]{1,2}")
WORD = re.compile(r"[^\W\d_xX]{3}")
LONG = re.compile(rf"[^\s,;|/]{{{WIDEST + 1},}}")
BLANKS = re.compile(r"[._*?\u00b7\u2022-]*|00")


class Line(NamedTuple):
    """A line that holds cells. `group` is how many stand before its first inner bar or gap."""

    number: int
    marks: list[str]
    group: int = 0
    is_wordy: bool = False
    after_gap: bool = False
    after_rule: bool = False


class Lines:
    """Reads lines one at a time, and notes the gaps and rules between those that hold cells."""

    def __init__(self) -> None:
        self.gap = self.rule = False

    def read(self, number: int, text: str) -> Line | None:
        """Return a line's cells, if it has any."""
        text = normalize("NFKC", text.partition("#")[0]).replace("\ufeff", "")
        if RULE.fullmatch(text):
            self.rule = True
            return None
        marks, group = _cells(text)
        if not marks:
            self.gap = True
            return None
        line = Line(number, marks, group, _is_wordy(text, marks), self.gap, self.rule)
        self.gap = self.rule = False
        return line


def read_puzzle(puzzle: Any, box: Box | None) -> Clues:
    """Read one puzzle from text, or from rows of numbers."""
    if not isinstance(puzzle, str):
        return decode(_listed(puzzle), box)
    if len(puzzle) > MOST_CHARACTERS:
        raise BadInput(f"one puzzle has at most {MOST_CHARACTERS:,} characters; `clew sudoku FILE` solves many")
    reader = Lines()
    lines = [line for number, text in enumerate(puzzle.splitlines(), 1) if (line := reader.read(number, text))]
    return clues_of([line for line in lines if not line.is_wordy] or lines, box)


def clues_of(lines: Sequence[Line], box: Box | None) -> Clues:
    """Put the lines of one puzzle together."""
    width = mode(len(line.marks) for line in lines) if lines else 0
    if len(lines) == width - 1 and all(line.marks[width - 1 :] == [BLANK] for line in lines):
        lines, width = [line._replace(marks=line.marks[:-1]) for line in lines], width - 1  # each ends in a comma
    if len(lines) > 3 and width in BOXES:
        lines = _without_padding(lines, width)
        for line in lines:
            if len(line.marks) != width:
                raise BadInput(
                    f"the row on line {line.number} has {count(len(line.marks), 'cell')} and the others have {width}; "
                    "write each blank as . or 0 or _"
                )
        if len(lines) != width:
            raise BadInput(f"the grid has {len(lines)} rows of {width} cells, and must be square")
    return decode([mark for line in lines for mark in line.marks], box, _drawn_box(lines))


class Grids:
    """Gathers the lines of a file into puzzles. A faulty puzzle spoils none of its neighbours."""

    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.title: Line | None = None
        self.begun = False

    def add(self, line: Line) -> Iterator[list[Line]]:
        """Take a line, and yield each puzzle that is now known to be over."""
        if line.is_wordy:
            yield from self.finish()
            self.title = line
        elif len(line.marks) > WIDEST:
            yield from self.finish()
            yield [line]
        else:
            self.title = None
            self.rows.append(line)
            if len(self.rows) == LOOKAHEAD:
                yield self._first_grid()
        self.begun |= not line.is_wordy

    def finish(self) -> Iterator[list[Line]]:
        """Yield what is left. Words are a title above a grid or at the top of the file, and elsewhere are a fault."""
        while self.rows:
            yield self._first_grid()
        if self.title and self.begun:
            yield [self.title]
        self.title = None

    def _first_grid(self) -> list[Line]:
        rows = self.rows
        width = mode(len(row.marks) for row in rows[:5])
        gaps = [place for place, row in enumerate(rows) if place and row.after_gap]
        gaps += [len(rows)] * (len(rows) < LOOKAHEAD)
        if width == 16 and len({mark for row in rows[:width] for mark in row.marks}) < 8:
            end = 1  # each line is a whole 4 x 4
        elif gaps and gaps[0] <= width:
            end = max(gap for gap in gaps if gap <= width)
        elif gaps and gaps[0] % width and len(rows[width].marks) == width:
            end = gaps[0]  # a row is missing or extra, and to cut anywhere might solve a puzzle that nobody set
        else:
            end = width
        self.rows = rows[end:]
        return rows[:end]


def _cells(text: str) -> tuple[list[str], int]:
    """Return the marks of a line's cells, and how many are in its first group."""
    text = WRAPPING.sub(" ", BETWEEN_LISTS.sub(",", text)).strip(" ")
    whole = LONG.search(text)
    if whole and not BAR.search(text) and (FIELD.search(text) or isqrt(len(whole[0])) ** 2 == len(whole[0])):
        text = whole[0]  # without the name, rating or solution beside it
    fields = FIELD.split(text)
    if len(fields) > 1 and not BAR.search(text) and all(len(field.split()) < 2 for field in fields):
        words = [field.strip().removesuffix(".0") for field in fields]
        if max(map(len, words)) <= 2:
            return list(map(_mark, words)), 0
    parts = [part for part in BAR.split(FIELD.sub(" ", text)) if part]
    if len(parts) > 3 and all(len(part.strip()) <= 1 + (len(parts) > 9) for part in parts):
        return [_mark(part.strip()) for part in parts], 0  # every cell is boxed, and a blank may be a space
    groups = [part.split() for part in parts if part.strip()]
    words = [word for group in groups for word in group]
    if all(len(word) <= 1 + (len(words) > 9 and not word.isalpha()) for word in words):
        return list(map(_mark, words)), len(groups[0]) if groups else 0
    return list(map(_mark, "".join(words))), len("".join(groups[0]) if len(groups) > 1 else words[0])


def _mark(word: str) -> str:
    return BLANK if BLANKS.fullmatch(word) else word.upper().lstrip("0") or "0"


def _listed(rows: Any) -> list[str]:
    """Return the marks in rows of cells, or in a flat list of them."""
    rows = np.asarray(rows).tolist() if hasattr(rows, "__array__") else rows
    if isinstance(rows, bytes) or not hasattr(rows, "__len__") or len(rows) > WIDEST**2:
        raise BadInput(f"a Sudoku is text or rows of numbers, not {quote(rows)}")
    if not all(isinstance(row, Iterable) and (len(rows) <= WIDEST or not isinstance(row, str)) for row in rows):
        return list(map(_listed_mark, rows))
    grid = [_cells(row)[0] if isinstance(row, str) else list(map(_listed_mark, row)) for row in rows]
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid) and max(map(len, grid)) > 1:
            raise BadInput(f"row {number} has {count(len(row), 'cell')}, but the grid has {count(len(grid), 'row')}")
    return [mark for row in grid for mark in row]


def _listed_mark(cell: object) -> str:
    word = str(cell).strip().removesuffix(".0")
    return BLANK if word in ("None", "nan", "<NA>") else _mark(word)


def _is_wordy(text: str, marks: Sequence[str]) -> bool:
    """Tell a title from a row that is written in letters."""
    if not WORD.search(text) or LONG.search(text) or text.count(".") + text.count("_") > 1:
        return False
    letters = [mark for mark in marks if mark.isalpha() and mark != "X"]
    repeats = len(set(letters)) < len(letters) and not text.isupper()
    return repeats or len(marks) not in BOXES or not set(letters) <= set(LETTERS[: len(marks)])


def _without_padding(lines: Sequence[Line], width: int) -> Sequence[Line]:
    """Leave out the empty rows that a spreadsheet saves above and below a grid."""
    filled = [place for place, line in enumerate(lines) if set(line.marks) != {BLANK}]
    return lines[filled[0] : filled[-1] + 1] if filled and filled[-1] + 1 - filled[0] == width else lines


def _drawn_box(lines: Sequence[Line]) -> Box | None:
    """Return the shape of the boxes, if bars, gaps or rules show it. Square boxes are never in doubt."""
    size = len(lines)
    if size not in BOXES or isqrt(size) ** 2 == size:
        return None
    tall = next((place for place, line in enumerate(lines) if place and (line.after_rule or line.after_gap)), 1)
    for wide in lines[0].group, size // tall * (size % tall == 0):
        if 1 < wide < size and size % wide == 0:
            return size // wide, wide
    return None
