"""From the text of a file to the lines that hold a maze, with one character for each place."""

import re
from typing import NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import count, quote

FIELD = re.compile(r"""([^\s,;\[\](){}"']+)""")  # one cell of a table
TABLE_ROW = re.compile(r"""\S["' ]*[,;\t]\s*[^\s,;]|^[\s\[({]*[0-9A-Z](\S*\d)?( +[0-9A-Z](\S*\d)?)+[\s\])}]*$""")
WHOLE_NUMBER = re.compile(r"(\d)(\.0*)?([eE]\+00)?")  # as NumPy and spreadsheets write one
NOTHING = re.compile(r"""[\s,;\[\](){}"'`\x1a]*""")
SIZE = re.compile(r"\s*(\d+)(?:[ ,x]+(\d+))?")
WORD = re.compile(r"[^\W\d_]{3,}")
SAME_AS = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{VARIATION SELECTOR-16}": None})


class Page(NamedTuple):
    """The lines of a maze. A place on one is a character or, in a table, a field."""

    lines: dict[int, str]  # by their number in the file, from 0
    table: bool
    captions: list[int]  # the lines above and below it that were passed over
    width: int  # of the longest line

    def rows(self) -> list[str]:
        """Return one character for each place."""
        if not self.table:
            return list(self.lines.values())
        rows = {number: _fields(number, line) for number, line in self.lines.items()}
        (first, width), *others = ((number, len(row)) for number, row in rows.items())
        for number, length in others:
            if length != width:
                raise BadInput(
                    f"line {number + 1} has {count(length, 'cell')} but line {first + 1} has {width}; make them equal"
                )
        return list(rows.values())

    def replacing(self, letters: list[str], filler: str) -> "Page":
        """Return the page with `filler` in each place that holds one of these letters."""
        pattern = re.compile((r"\b(?:{})\b" if self.table else "{}").format("|".join(letters) or "(?!)"))
        return self._replace(lines={number: pattern.sub(lambda _: filler, line) for number, line in self.lines.items()})

    def retyped(self, letters: dict[tuple[int, ...], str]) -> "Page":
        """Return the page with other letters in some places, each given by its line and its place on that."""
        pieces = {y: self.pieces(y) for y in {y for y, _ in letters} & self.lines.keys()}
        for (y, x), letter in letters.items():
            if y in pieces:
                pieces[y][self.piece_at(x)] = letter
        return self._replace(lines=self.lines | {y: "".join(line).rstrip() for y, line in pieces.items()})

    def pieces(self, number: int) -> list[str]:
        """Cut a line into its places. In a table, the separators are left between them."""
        return FIELD.split(self.lines[number]) if self.table else list(self.lines[number].ljust(self.width))

    def piece_at(self, place: int) -> int:
        """Return which of a line's pieces is this place."""
        return 2 * place + 1 if self.table else place

    def where(self, row: int, column: int) -> str:
        """Spell a place in `rows` as an editor counts it."""
        return f"line {list(self.lines)[row] + 1}, {'cell' if self.table else 'column'} {column + 1}"


def page_of(text: str) -> Page:
    """Find the maze among titles, legends and empty lines."""
    every = [line.rstrip() for line in text.translate(SAME_AS).splitlines()]
    numbers = [number for number, line in enumerate(every) if not NOTHING.fullmatch(line)]
    captions = []
    for end in 0, -1:
        while numbers and _is_prose(every[numbers[end]]):
            captions.append(numbers.pop(end))
    if len(numbers) > 2 and _gives_the_size(every[numbers[0]], every[numbers[1]], len(numbers) - 1):
        captions.append(numbers.pop(0))
    if not numbers:
        raise BadInput("it holds no maze: there are no walls, such as #")
    lines = {number: every[number] for number in numbers}
    table = bool(TABLE_ROW.search(every[numbers[0]]) and TABLE_ROW.search(every[numbers[-1]]))
    lines = lines if table else _aligned(lines)
    return Page(lines, table, sorted(captions), max(map(len, lines.values())))


def _is_prose(line: str) -> bool:
    """Letters can be walls and marks too, but those do not make words of many different letters."""
    words = [word for word in WORD.findall(line.lower()) if len(set(word)) > 2 and set(word) - set("abegosx")]
    walled = len(line.split()) == 1 and line.lstrip()[0] == line[-1] and not line[-1].isalpha()  # as in #START#
    return not walled and sum(map(len, words)) >= len(line.replace(" ", "").strip(",;=-#*")) / 4 and bool(words)


def _gives_the_size(line: str, next_line: str, height: int) -> bool:
    size = SIZE.fullmatch(line)
    return size is not None and len(line) != len(next_line) and str(height) in size.groups()


def _fields(number: int, line: str) -> str:
    cells = FIELD.findall(line)
    for place, cell in enumerate(cells):
        if len(cell) > 1 and not WHOLE_NUMBER.fullmatch(cell):
            raise BadInput(f"line {number + 1}, cell {place + 1} holds {quote(cell)}; a maze has one character a cell")
    if re.search(r"(^|[,;])\s*[,;]\s*[^\s,;]", line):
        raise BadInput(f"line {number + 1} has an empty cell; fill it with a wall or floor")
    return "".join(cell[0] for cell in cells)


def _aligned(lines: dict[int, str]) -> dict[int, str]:
    """Refuse what would make it a guess which places lie above each other."""
    for number, line in lines.items():
        if "\t" in line.lstrip():
            raise BadInput(f"line {number + 1} holds a tab, whose width depends on the editor; use spaces")
    gaps = np.diff(list(lines))
    if len(set(gaps.tolist())) > 1 and any(" " in line.strip() for line in lines.values()):
        empty = list(lines)[int(gaps.argmax())] + 2
        raise BadInput(
            f"line {empty} is empty, which may be a row of floor or nothing; remove it, or fill it with dots"
        )
    return {number: line.expandtabs() for number, line in lines.items()}
