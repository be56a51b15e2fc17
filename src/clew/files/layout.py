"""How a table is laid out in its text: what separates its cells, and where it begins under any title."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from clew.errors import BadInput
from clew.messages import in_shell

IsHeader: TypeAlias = Callable[[list[str]], bool]  # knows the names that a kind of table tends to have

BLANKS = " "  # as a separator: any run of spaces and tabs
SEPARATORS = "\t", ";", "|", ",", BLANKS  # the first that fits wins, since commas and blanks also occur within cells
COMMENTS = "#", "%", "//", "```"
SAMPLE, SAMPLE_SIZE = 100, 1 << 18  # the most lines and characters that a layout is judged by
NUMBER = re.compile(r"[-+\u2212]?(\d[\d.,' \xa0\u202f]*|[.,]\d+)([eE][-+]?\d+)?|[-+]?(inf|infinity|nan)", re.IGNORECASE)
AMOUNT = re.compile(r"\W{0,2}\d|[A-Z]{3} \d")
SUMS = r"(grand|sub|sous)?[ -]?tota(l|ux|le|al)s?|sums?|(zwischen|gesamt)?summe|gesamt|suma|somme|soma"
TOTAL = re.compile(rf"(?i)\W*({SUMS})\W*")  # the name of a row that adds up the others


class Row(NamedTuple):
    """The cells on a line, counted from 1, or on several if a quoted cell spans them."""

    line: int
    last_line: int
    cells: list[str]


class Layout(NamedTuple):
    """What the first lines of a table show."""

    separator: str
    width: int
    names: list[str] | None
    skip: int  # lines before the first row of data
    earlier: int = 0  # lines of the file before this text, if it is read in batches


def rows_of(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """Split lines into cells. Empty rows and comments are left out."""
    if separator == BLANKS:
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    before = 0
    try:
        for cells in reader:
            cells = list(map(str.strip, cells))
            if any(cells) and not is_comment(cells, separator):
                yield Row(before + 1, reader.line_num, cells)
            before = reader.line_num
    except csv.Error:
        raise BadInput(f"line {before + 1} holds an overlong cell, or opens a quote that is never closed") from None


def is_comment(cells: Sequence[str], separator: str) -> bool:
    """Say whether a row is a comment. `#7,A` and `# 7,# 8` are not: there the mark is part of a label."""
    if not cells[0].startswith(COMMENTS):
        return False
    if separator == BLANKS or not any(cells[1:]):
        return True
    return cells[0].partition(" ")[0] in COMMENTS and not cells[1].startswith(COMMENTS)


def find_layout(text: str, is_header: IsHeader, header: bool | None, separator: str | None = None) -> Layout:
    """Work out the layout, and the separator unless that is known."""
    lines = text[:SAMPLE_SIZE].split("\n", SAMPLE)
    lines = lines[: min(SAMPLE, len(lines) - (len(text) > SAMPLE_SIZE))]
    if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0] if lines else "", re.IGNORECASE):  # as Excel writes it
        lines[0] = ""
    separator = declared[1] if declared else separator or _likeliest_separator(lines, is_header)
    rows = list(rows_of(lines, separator))
    if not rows:
        raise BadInput("it holds no rows")
    for place, row in enumerate(rows[:30]):
        if header is not False and is_header(row.cells) and _can_head(rows, place, header):
            return Layout(separator, len(row.cells), row.cells, row.last_line)
    layout = _unannounced(rows, separator, header)
    while layout.names is None and layout.skip and _may_be_a_row(lines[layout.skip - 1], rows[-1], separator):
        layout = layout._replace(skip=layout.skip - 1)
    return layout


def _likeliest_separator(lines: Sequence[str], is_header: IsHeader) -> str:
    sample = "".join(lines)
    present = [mark for mark in SEPARATORS if mark in sample]
    if len(present) == 1 and present != [BLANKS] and sum(present[0] in line for line in lines) == len(lines):
        return present[0]
    return max(SEPARATORS, key=lambda candidate: _fit(lines, candidate, is_header))


def _may_be_a_row(line: str, row: Row, separator: str) -> bool:
    """Say whether a comment is shaped like a row, so that only the whole table can tell which it is."""
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
    numbers = (
        NUMBER.fullmatch(cell) for cell, like in zip(cells[1:], row.cells[1:], strict=False) if NUMBER.fullmatch(like)
    )
    return len(cells) == len(row.cells) and cells[0].startswith(COMMENTS) and all(numbers)


def _can_head(rows: list[Row], place: int, header: bool | None) -> bool:
    """A row that reads like a header may be data, as `start,end` and `Gate A,Gate B` may: then its like recur."""
    cells, above = rows[place].cells, rows[:place]
    full = [row for row in above if len(row.cells) == len(cells) and all(row.cells)]
    if any(map(_holds_numbers, above)) or (header and full):
        return False
    # Below a header, some column holds numbers and it does not.
    heads_numbers = any(
        all(map(NUMBER.fullmatch, column)) for column in zip(*(row.cells for row in rows[place + 1 :]), strict=False)
    )
    if (header or heads_numbers) and not full:
        return True
    below = {_stem(cell) for row in rows[place + 1 :] if row.cells != cells for cell in row.cells if cell}
    suspects = [cell for row in full for cell in row.cells if not NUMBER.fullmatch(cell)]
    recurs = not (header or heads_numbers or below.isdisjoint(map(_stem, cells)))
    if recurs and not full:
        doubt = "reads like a header, but also like the rows below it"
        raise BadInput(f"line {rows[place].line} {doubt}; give {header_or_not()}")
    return not recurs and below.isdisjoint(map(_stem, suspects))


def header_or_not() -> str:
    """Spell the options that settle whether a first row is a header."""
    return "--header or --no-header" if in_shell.get() else "header=True or header=False"


def _stem(label: str) -> str:
    return re.sub(r"(?<=\D)\d+$|(?<=[ _])\w$", "", label)


def _holds_numbers(row: Row) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in row.cells) >= max(2, len(row.cells) - 1)


def _usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """Return the commonest number of cells in a row, the earliest among equals, and how many rows have it."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _fit(lines: Sequence[str], separator: str, is_header: IsHeader) -> tuple[bool, float]:
    rows = list(rows_of(lines, separator)) if separator == BLANKS or separator in "".join(lines) else []
    width, regular = _usual_width(rows)
    if width == 1:
        return False, 0
    if (
        separator == BLANKS
        and width > 2
        and all(re.fullmatch(r"[^,;|\t]*\s[-+]?\d+,\d+\s*", line) for line in lines[1:] if line)
    ):
        return True, 2  # the only commas are decimal
    share = regular / len(rows)
    if separator == BLANKS and any(
        mark in cell for row in rows[len(rows) // 2 :] for cell in row.cells for mark in ",;|"
    ):
        share /= 4
    return any(is_header(row.cells) for row in rows[:30]), share


def _unannounced(rows: list[Row], separator: str, header: bool | None) -> Layout:
    """Find the start of a table whose header, if it has one, has no familiar names."""
    width = _usual_width(rows)[0]
    body = [row for row in rows[len(rows) // 2 :] if len(row.cells) == width]
    numeric = [
        column
        for column in range(width)
        if 2 * sum(bool(NUMBER.fullmatch(row.cells[column])) for row in body) > len(body)
    ]

    def is_title(row: Row) -> bool:
        """A row is data if it has a number where the data has them, or could be a row of data with a cell missing."""
        filled = [cell for cell in row.cells if cell]
        if len(filled) < 2:
            return width > 1 and not (len(row.cells) > 1 and NUMBER.fullmatch(filled[0]))
        labels = {cell for later in rows if later.line > row.line for cell in later.cells}
        numbers = any(NUMBER.fullmatch(row.cells[column]) for column in numeric if column < len(row.cells))
        return bool(numeric or len(row.cells) != width) and not numbers and labels.isdisjoint(filled)

    first = next((place for place, row in enumerate(rows) if not is_title(row)), len(rows) - 1)
    above = rows[first - 1] if first else None
    if header is not False and above and len(above.cells) == width and all(above.cells[1:]):
        return Layout(separator, width, above.cells, above.last_line)
    if header:
        return Layout(separator, width, rows[first].cells, rows[first].last_line)
    for row in rows[: first if 0 not in numeric else 0]:
        if 2 <= sum(map(bool, row.cells)) < width:
            raise BadInput(f"line {row.line} may be a title, or a row that lacks a cell; mend it, or begin it with #")
    return Layout(separator, width, None, rows[first].line - 1)
