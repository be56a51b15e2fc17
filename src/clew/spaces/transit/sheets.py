"""The kinds of cell in a feed's tables. A faulty cell is counted, and costs its row only if the row needs it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.cells import Cells, Marks, as_float
from clew.files.parsing import Parser
from clew.files.tables import TextTable
from clew.messages import listing, quote
from clew.search.arrays import Costs, Numbers
from clew.spaces.transit.faults import Faults

NONE = -1  # in place of a number that is not given, or is faulty
NOUNS = {"stops": "stop", "routes": "route", "trips": "trip", "stop_times": "call", "transfers": "rule"}
TIME = re.compile(r"(?i)(\d{1,3}):([0-5]?\d)(?::([0-5]?\d)(?:[.,]0*)?)?\s*(?:([ap])\.?m\.?)?")
DATE = re.compile(r"(?=\d{8}|\d{4}[-/.])(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:\.0|[ T]0?0:00(?::00)?)?")
Columns = dict[str, Any]


class Ids:
    """The ids in one table, by which others refer to its rows."""

    def __init__(self, ids: Iterable[str], home: str = "") -> None:
        self.names, self.home = list(dict.fromkeys(ids)), home
        self.row_of = dict(zip(self.names, range(len(self.names)), strict=True))

    def row(self, name: str) -> int:
        """Return the row with an id, or NONE. pandas writes the id 7 as 7.0 in a column that has gaps."""
        row = self.row_of.get(name)
        return self.row_of.get(name.removesuffix(".0"), NONE) if row is None else row

    def rows(self, names: Iterable[str]) -> Numbers:
        """Return the row of each."""
        return np.fromiter(map(self.row, names), np.int32)


class Sheet:
    """Some rows of a table, of which `sound` marks those fit for use. A column that is not there counts as empty."""

    def __init__(self, name: str, table: TextTable) -> None:
        self.name, self.table, self.faults = name, table, Faults()
        self.names = {plain(name): name for name in reversed(table.columns)}
        self.sound = np.ones(len(table), bool)
        self.leave_out(table.broken, "with a stray quotation mark or too many cells")

    def lacks(self, column: str) -> BadInput:
        """Return the error for a column that is needed."""
        return BadInput(f"it has no column {quote(column)}, only {listing(map(quote, self.table.columns), 'and')}")

    def leave_out(self, rows: Marks, why: str, column: str | None = None) -> None:
        """Count the marked rows, and mark them unfit."""
        self._count(rows, "left out", NOUNS.get(self.name, "row"), why, column)
        self.sound &= ~rows

    def _count(self, rows: Marks, verb: str, noun: str, why: str, column: str | None) -> None:
        if (rows := rows & self.sound).any():
            row = int(rows.argmax())
            cell = self.cells(column)[row : row + 1].tolist()[0] if column else ""
            example = self.table.where(row) + f", {quote(cell)}" * bool(cell)
            self.faults.add(self.name, verb, int(rows.sum()), noun, why, example)

    def cells(self, column: str, *, required: bool = False) -> Cells:
        """Return a column. If it is required, the rows in which it is empty are left out."""
        if column in self.names:
            cells = self.table.cells[self.names[column]]
        elif required and len(self.table):
            raise self.lacks(column)
        else:
            cells = Cells(b"\n", *np.zeros((2, len(self.table)), np.uint32))
        if required:
            self.leave_out(cells.empty, f"with no {column}")
        return cells

    def text(self, column: str, *, required: bool = False) -> NDArray[Any]:
        """Return texts, as an array of objects."""
        return self.cells(column, required=required).texts().map(str, object)

    def _judge(self, column: str, wrong: Marks, fault: str, *, vital: bool) -> None:
        """Leave out the rows whose cell is wrong or, if they can do without it, only count them."""
        wrong = wrong & ~self.cells(column).empty
        if vital:
            self.leave_out(wrong, f"whose {column} is not {fault}", column)
        else:
            self._count(wrong, "ignored", "value", f"of {column} for not being {fault}", column)

    def rows_in(self, column: str, ids: Ids, *, required: bool = True) -> Numbers:
        """Return the rows of another table that a column names."""
        rows = self.cells(column, required=required).texts().map(ids.row, np.int32)
        self._judge(column, rows == NONE, f"in {ids.home}", vital=True)
        return rows

    def whole(self, column: str, least: int, most: int, blank: int | None = None, *, vital: bool = True) -> Numbers:
        """Return whole numbers within some bounds. Without a `blank` to stand in, every row needs one."""
        values = _numbers(self.cells(column, required=blank is None))
        right = (values >= least) & (values <= most) & (values.dtype != float or np.floor(values) == values)
        self._judge(column, ~right, f"a whole number from {least} to {most:,}", vital=vital)
        return np.where(right, values, NONE if blank is None else blank).astype(np.int32)

    def reals(self, column: str, most: float = 1e100) -> Costs:
        """Return numbers no further than `most` from zero, or else NaN."""
        values = _numbers(self.cells(column))
        right = np.abs(values) <= most
        self._judge(column, ~right, "a number" + f" from -{most} to {most}" * (most < 1e100), vital=False)
        return np.where(right, values, np.nan)

    def times(self, column: str, *, required: bool = True) -> Numbers:
        """Return seconds into the day of service."""
        cells = self.cells(column, required=required)
        seconds = Parser(cells.content, cells.begin, cells.end).clock_times()
        if len(untidy := np.flatnonzero((seconds == NONE) & ~cells.empty)):
            seconds[untidy] = cells[untidy].texts().map(_time, np.int32)
            self._judge(column, seconds == NONE, "a time such as 08:30:00 or 25:10:00", vital=True)
        return seconds

    def days(self, column: str) -> Numbers:
        """Return dates as ordinals."""
        days = self.cells(column, required=True).texts().map(_day, np.int32)
        self._judge(column, days == NONE, "a date with the year first, such as 20250131", vital=True)
        return days


def plain(name: str) -> str:
    """Return a column's name as the specification spells it."""
    return "_".join(name.lower().split())


def _numbers(cells: Cells) -> NDArray[Any]:
    values = cells.numbers(".")[0]
    if values.dtype == float and len(untidy := np.flatnonzero(np.isnan(values) & ~cells.empty)):
        spelled = str.maketrans(",\u2212", ".-")
        values[untidy] = cells[untidy].texts().map(lambda text: as_float(text.translate(spelled)), float)
    return values


def _time(text: str) -> int:
    if not (parts := TIME.fullmatch(text)) or (parts[4] and int(parts[1]) > 12):
        return NONE
    hour = int(parts[1]) % 12 + 12 * (parts[4] in "pP") if parts[4] else int(parts[1])
    return (hour * 60 + int(parts[2])) * 60 + int(parts[3] or 0)


def _day(text: str) -> int:
    with suppress(ValueError):
        if parts := DATE.fullmatch(text):
            return date(*map(int, parts.groups())).toordinal()
    return NONE
