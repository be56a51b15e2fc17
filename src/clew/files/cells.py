"""One column of a table: spans of a file's bytes, or the numbers of a data frame."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.files.parsing import Parser, as_floats
from clew.search.arrays import Numbers, view

Marks: TypeAlias = NDArray[np.bool_]  # one for each row
Wholes: TypeAlias = NDArray[np.int64]

QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
FLOAT = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)", re.IGNORECASE | re.ASCII)


class Texts(NamedTuple):
    """The different texts in a column, in order of arrival, and the place of each row's among them."""

    distinct: list[str]
    codes: Numbers

    def tolist(self) -> list[str]:
        """Return each row's text."""
        return list(map(self.distinct.__getitem__, self.codes.tolist()))

    def map(self, convert: Callable[[str], Any], kind: DTypeLike = bool) -> NDArray[Any]:
        """Return a value for each row, calling `convert` once for each different text."""
        return np.fromiter(map(convert, self.distinct), kind, len(self.distinct))[self.codes]

    def respelled(self, spelled: list[str]) -> "Texts":
        """Replace the different texts, some of which may then be the same."""
        if spelled == self.distinct:
            return self
        code_of: dict[str, int] = {}
        codes = np.array([code_of.setdefault(text, len(code_of)) for text in spelled], np.int32)
        return Texts(list(code_of), codes[self.codes])


class Cells:
    """The cells `content[begin[row]:end[row]]`, in UTF-8."""

    def __init__(self, content: bytes, begin: NDArray[np.uint32], end: NDArray[np.uint32]) -> None:
        self.content, self.begin, self.end = content, begin, end

    def __len__(self) -> int:
        return len(self.begin)

    def __getitem__(self, rows: Any) -> "Cells":
        return Cells(self.content, self.begin[rows], self.end[rows])

    @property
    def empty(self) -> Marks:
        """Which cells hold nothing."""
        return np.equal(self.begin, self.end)

    def begin_with(self, letters: bytes) -> Marks:
        """Mark the cells that begin with one of these ASCII letters."""
        if not any(letter in self.content for letter in letters):
            return np.zeros(len(self), bool)
        return np.isin(np.frombuffer(self.content, np.uint8)[self.begin], list(letters)) & ~self.empty

    def as_text(self) -> "Cells":
        """Return cells that have a `content`."""
        return self

    def texts(self) -> Texts:
        """Return the texts, with an accented letter as one code point however it was typed."""
        texts = Texts(*Parser(self.content, self.begin, self.end).distinct())
        joined = "".join(texts.distinct)
        if joined.isascii() and '"' not in joined and "\n" not in joined:
            return texts
        return texts.respelled(list(map(_tidied, texts.distinct)))

    def tolist(self) -> list[str]:
        """Return each row's text."""
        return self.texts().tolist()

    def whole(self) -> Wholes | None:
        """Return labels as whole numbers, if each is written as Python would write it: `7` or `7.0`, but not `007`."""
        if len(self) > 100 and self[:100].whole() is None:
            return None
        parser = Parser(self.content, self.begin, self.end)
        digits, places = parser.decimals(ord("."))
        if parser.padded or not places.any():
            return None if parser.padded else digits
        return (
            np.where(places, digits // 10, digits)
            if ((places == 0) | (places == 1) & (digits % 10 == 0)).all()
            else None
        )

    def numbers(self, mark: str) -> tuple[NDArray[Any], bool]:
        """Return whole numbers if all are, or else floats with NaN for what is no number.

        Say also whether the decimal mark could stand between thousands wherever it occurs.
        """
        digits, places = Parser(self.content, self.begin, self.end).decimals(ord(mark))
        if not places.any():
            return digits, False
        values = as_floats(view(digits), view(places))
        if len(rest := np.flatnonzero((places < 0) & ~self.empty)):
            values[rest] = self[rest].texts().map(lambda text: as_float(text.translate(_to_point(mark))), float)
        if ((places > 0) & (places != 3)).any():
            return values, False
        sizes = np.abs(values[places == 3])
        return values, bool(len(sizes)) and bool(((sizes >= 1) & (sizes < 1000)).all())


class Figures(Cells):
    """Cells that came as numbers, with NaN for an empty one."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Any) -> "Figures":
        return type(self)(self.values[rows])

    @property
    def empty(self) -> Marks:
        return np.asarray(self.values != self.values)

    def texts(self) -> Texts:
        return self.as_text().texts()

    def as_text(self) -> Cells:
        distinct, codes = np.unique(self.values, return_inverse=True)
        return cells_of([spelled(value) for value in distinct.tolist()])[codes]

    def whole(self) -> Wholes | None:
        fits = (
            self.values.dtype.kind == "i"
            or ((np.abs(self.values) <= 2**53) & (np.floor(self.values) == self.values)).all()
        )
        return self.values.astype(np.int64) if fits else None

    def numbers(self, mark: str) -> tuple[NDArray[Any], bool]:
        return self.values.astype(np.int64 if self.values.dtype.kind == "i" else float), False


class Durations(Figures):
    """Cells that came as lengths of time, in seconds."""


def cells_of(texts: Sequence[str]) -> Cells:
    """Make a column of some texts."""
    stripped = map(str.strip, texts)
    quoted = ('"{}"'.format(text.replace('"', '""')) if text[:1] == '"' else text for text in stripped)
    parts = [text.encode(errors="replace") for text in quoted]
    bounds = np.cumsum([0, *map(len, parts)], dtype=np.uint32)
    return Cells(b"".join([*parts, b"\n"]), bounds[:-1], bounds[1:])


def chained(columns: Sequence[Cells]) -> Cells:
    """Make one column of several."""
    parts = [cells.as_text() for cells in columns if len(cells)] or [cells_of([])]
    contents = {id(cells.content): cells.content for cells in parts}
    start = dict(zip(contents, accumulate(map(len, contents.values()), initial=0), strict=False))
    begin = np.concatenate([cells.begin + start[id(cells.content)] for cells in parts])
    end = np.concatenate([cells.end + start[id(cells.content)] for cells in parts])
    return Cells(b"".join(contents.values()), begin, end)


def spelled(value: Any) -> str:
    """Return the text of a typed cell. A spreadsheet holds 7 as 7.0, and so does a data frame with a gap."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)


def as_float(text: str) -> float:
    """Return the number that a text with a decimal point spells, or NaN."""
    return float(text) if FLOAT.fullmatch(text) else np.nan


def _to_point(mark: str) -> dict[int, int]:
    return str.maketrans(",.", ".,") if mark == "," else {}


def _tidied(text: str) -> str:
    if quoted := QUOTED.fullmatch(text):
        text = quoted[1].replace('""', '"')
    return unicodedata.normalize("NFC", text.strip())
