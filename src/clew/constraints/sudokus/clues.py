"""A puzzle's clues, apart from how they were written."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple, TypeAlias

from clew.errors import BadInput
from clew.messages import count, option, quote

Box: TypeAlias = tuple[int, int]  # rows and columns

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
SYMBOLS = "123456789" + LETTERS
BLANK = "."
# The usual box of each size is the squarest, and is wider than it is tall.
BOXES = {rows * columns: (rows, columns) for rows in range(2, 6) for columns in range(rows, 25 // rows + 1)}


class Clues(NamedTuple):
    """`cells` has one of SYMBOLS, or BLANK, for each cell. `spellings` are the user's own words for those symbols."""

    cells: str
    box: Box = (3, 3)
    spellings: Sequence[str] = SYMBOLS[:9]

    @property
    def size(self) -> int:
        return len(self.spellings)

    def spell(self, cells: str) -> list[str]:
        """Return cells in the user's words."""
        return [self.spellings[SYMBOLS.index(cell)] for cell in cells]

    def clash(self) -> str | None:
        """Name two clues that clash, if any do."""
        for unit, cells in units(self.box).items():
            met: dict[str, int] = {}
            for cell in cells:
                clue = self.cells[cell]
                if clue != BLANK and met.setdefault(clue, cell) != cell:
                    where = " and at ".join(place(each, self.size) for each in (met[clue], cell))
                    return f"{self.spell(clue)[0]} is twice in {unit}: at {where}"
        return None


def place(cell: int, size: int) -> str:
    """Spell a cell as solvers of Sudoku do, counting from 1."""
    return f"row {cell // size + 1}, column {cell % size + 1}"


@cache
def units(box: Box) -> dict[str, list[int]]:
    """Return the cells of each row, column and box."""
    (tall, wide), size = box, box[0] * box[1]
    cells: dict[str, list[int]] = {}
    for row in range(size):
        for column in range(size):
            for unit in f"row {row + 1}", f"column {column + 1}", f"box {row // tall * tall + column // wide + 1}":
                cells.setdefault(unit, []).append(row * size + column)
    return cells


def decode(marks: Sequence[str], box: Box | None, drawn: Box | None = None) -> Clues:
    """Make clues of each cell's mark, which is BLANK or else a number or letter. `box` overrules the `drawn` one."""
    size = isqrt(len(marks))
    if size * size != len(marks) or size not in BOXES:
        raise BadInput(
            f"it has {count(len(marks), 'cell')}, but a 9 x 9 Sudoku has 81, a 4 x 4 has 16, and so on up to 25 x 25; "
            "write each blank as . or 0 or _"
        )
    if box is not None and not _fits(box, size):
        raise BadInput(f"{option('box')} takes the rows and columns of a box of {size} cells, not {quote(box)}")
    used = set(marks)
    symbol_of = dict.fromkeys([BLANK, "0"], BLANK) | dict.fromkeys(["X"] * (size < 24), BLANK)
    spellings = min(_alphabets(used, size), key=lambda alphabet: len(used - symbol_of.keys() - set(alphabet)))
    symbol_of |= zip(spellings, SYMBOLS, strict=False)
    for cell, mark in enumerate(marks):
        if mark not in symbol_of:
            raise BadInput(
                f"{quote(mark)} at {place(cell, size)} is neither a blank nor one of {spellings[0]} to {spellings[-1]}"
            )
    tall, wide = box or drawn or BOXES[size]
    return Clues("".join(map(symbol_of.__getitem__, marks)), (int(tall), int(wide)), spellings)


def _fits(box: Box, size: int) -> bool:
    return isinstance(box, tuple | list) and any(list(box) == [rows, size / rows] for rows in _divisors(size))


def _divisors(size: int) -> list[int]:
    return [rows for rows in range(1, size + 1) if size % rows == 0]


def _alphabets(used: set[str], size: int) -> Iterator[Sequence[str]]:
    """Yield the ways to write the symbols, the likeliest first."""
    numbers = [str(number) for number in range(size + 1)]
    for alphabet in ["0", *SYMBOLS[:size]], numbers:
        counts_from_zero = size > 9 and {"0", BLANK} <= used and alphabet[size] not in used
        yield alphabet[:size] if counts_from_zero else alphabet[1:]
    yield LETTERS[:size]
