"""The one table reader. It takes text as people save it, workbooks, Parquet and data frames."""

import copy
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.cells import Cells, Marks, as_float
from clew.files.comments import comments_in
from clew.files.frames import read_frame, read_parquet
from clew.files.layout import AMOUNT, BLANKS, NUMBER, SAMPLE_SIZE, IsHeader, Layout, find_layout
from clew.files.splitting import Splitter
from clew.files.text import PARQUET, WORKBOOKS, as_utf8, is_frame, plain_lines, read_bytes, suffix
from clew.messages import count, option, quote
from clew.search.arrays import Numbers

Source: TypeAlias = Any  # a file's path, or a pandas, Polars or Arrow table

GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
NARROWED = {0x2212: "-"} | {wide: chr(wide - 0xFEE0) for wide in range(0xFF0B, 0xFF1A)}  # full-width digits and signs
SPACED = re.compile(r"(?<=\d)[' \u2019\xa0\u202f](?=\d{3})")


class Table:
    """Cells in named columns. Without a header the columns are called "1", "2" and so on."""

    unit = "row"  # what `line` counts
    has_header, separator = True, ""

    def __init__(self, cells: dict[str, Cells], lines: Numbers, decimal: str | None = None) -> None:
        if decimal not in (None, ".", ","):
            raise BadInput(f"{option('decimal')} is '.' or ',', not {quote(decimal)}")
        self.cells, self.lines, self.decimal = cells, lines, decimal

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self.cells)

    def __len__(self) -> int:
        return len(self.lines)

    def keep(self, rows: Marks) -> None:
        """Drop the rows that are not marked."""
        if not rows.all():
            self.cells, self.lines = {name: cells[rows] for name, cells in self.cells.items()}, self.lines[rows]

    def only(self, rows: Marks) -> Self:
        """Return a table of the marked rows."""
        other = copy.copy(self)
        other.keep(rows)
        return other

    def line(self, row: int) -> int:
        """Return the line of the file on which a row begins or, in a data frame, its place from 1."""
        return int(self.lines[row])

    def where(self, row: int) -> str:
        """Name a row in a message."""
        return f"{self.unit} {self.line(row):,}"

    def describe(self, rows: Marks, column: str) -> str:
        """Say what the first of the marked rows holds in a column."""
        row = int(rows.argmax())
        [cell] = self.cells[column][row : row + 1].tolist()
        return f"{self.where(row)}: column {quote(column)} {f'holds {quote(cell)}' if cell else 'is empty'}"

    def refuse(self, rows: Marks, column: str, fault: str) -> NoReturn:
        """Raise BadInput about the first of the marked rows."""
        raise BadInput(f"{self.describe(rows, column)}, {fault}")

    def refuse_repeats(self, column: str, keys: NDArray[Any]) -> None:
        """Raise BadInput if two rows have the same key."""
        repeated = np.ones(len(self), bool)
        repeated[np.unique(keys, return_index=True)[1]] = False
        if repeated.any():
            self.refuse(repeated, column, "which an earlier row has too")

    def refuse_ragged(self, *, short: bool = True) -> None:
        """Raise BadInput if a row has more cells than there are columns or, if `short`, fewer."""

    def filled(self, column: str) -> Cells:
        """Return a column that every row needs."""
        if (empty := self.cells[column].empty).any():
            self.refuse(empty, column, "but every row needs a value there")
        return self.cells[column]

    def text(self, column: str, *, required: bool = True) -> list[str]:
        """Return a column's texts. An empty cell is refused, or is ''."""
        return (self.filled(column) if required else self.cells[column]).tolist()

    def has_figures(self, column: str) -> bool:
        """Say whether most of a column's first cells are numbers, or amounts such as `$5` and `0:05`."""
        cells = list(filter(None, self.cells[column][:200].tolist()))
        return 2 * sum(bool(NUMBER.fullmatch(cell) or AMOUNT.match(cell)) for cell in cells) > len(cells)

    def numbers(self, column: str, *, small: bool = False) -> NDArray[Any]:
        """Return a column as whole numbers if they all are, and otherwise as floats. `small` rules out thousands."""
        cells = self.filled(column)
        mark = self.decimal or ("," if "," in "".join(cells[:200].tolist()) else ".")
        values, doubtful = cells.numbers(mark)
        if (doubtful and not (small or self._is_decimal(mark))) or (values.dtype == float and np.isnan(values).any()):
            return self._untidy_numbers(column)
        return values

    def _is_decimal(self, mark: str) -> bool:
        """Whoever puts points between thousands has decimal commas, and so puts no commas between cells."""
        return self.decimal is not None or (mark == "." and self.separator == ",")

    def _untidy_numbers(self, column: str) -> NDArray[Any]:
        texts = self.cells[column].texts()
        texts = texts.respelled([SPACED.sub("", text).translate(NARROWED) for text in texts.distinct])
        decimal = self.decimal or _sure_mark(texts.distinct)
        if decimal is None:
            unsure = [GROUPED[mark] for mark in ".," if not self._is_decimal(mark)]
            if (doubtful := texts.map(lambda text: any(pattern.fullmatch(text) for pattern in unsure))).any():
                either = f"give {option('decimal', '.')} or {option('decimal', ',')}"
                self.refuse(doubtful, column, f"whose mark may be decimal or stand between thousands; {either}")
        decimal, thousands = ",." if decimal == "," else ".,"
        well_grouped = re.compile(rf"[^.,]*(\{decimal}[^.,]*)?|{GROUPED[thousands].pattern}(\{decimal}\d*)?")
        if (odd := ~texts.map(lambda text: bool(well_grouped.fullmatch(text)))).any():
            self.refuse(odd, column, f"which is not a number with {decimal!r} as its decimal mark")
        texts = texts.respelled([text.replace(thousands, "").replace(decimal, ".") for text in texts.distinct])
        if all(re.fullmatch(r"[-+]?[0-9]{1,18}", text) for text in texts.distinct):
            return texts.map(int, np.int64)
        if (wrong := np.isnan(values := texts.map(as_float, float))).any():
            self.refuse(wrong, column, "which is not a number")
        return values


def _sure_mark(texts: Sequence[str]) -> str | None:
    """A mark is decimal where it is the last of two kinds, or cannot be one between thousands."""
    for mark, other in ".,", ",.":
        if any(text.rfind(mark) > text.rfind(other) and not GROUPED[mark].fullmatch(text) for text in texts):
            return mark
    return next((other for mark, other in (".,", ",.") if any(text.count(mark) > 1 for text in texts)), None)


class TextTable(Table):
    """The rows of a text, without its empty ones and comments. A row may be ragged until that is refused."""

    unit = "line"

    def __init__(self, content: bytes, layout: Layout, decimal: str | None = None) -> None:
        self.has_header, self.separator, self.width = layout.names is not None, layout.separator, layout.width
        mark = self.separator.encode()
        if self.separator == BLANKS:
            content = content.replace(b"\t", mark) if b"\t" in content else content
        elif len(mark) > 1:
            content, mark = content.replace(mark, b"\x1f"), b"\x1f"
        content, start = content if content.endswith(b"\n") else content + b"\n", 0
        for _ in range(layout.skip):
            start = content.find(b"\n", start) + 1 or len(content)
        splitter = Splitter(content, mark[0], layout.width)
        rows = splitter.split(start, layout.earlier + layout.skip + 1)
        given = layout.names or [""] * layout.width
        cells = [Cells(content, *splitter.bounds[:, place, :rows]) for place in range(layout.width)]
        lines, self.sizes, self.filled_sizes = splitter.facts[:, :rows]
        super().__init__(dict(zip(_distinct_names(given), cells, strict=True)), lines, decimal)
        comments, unclear = comments_in(cells, self.filled_sizes, self.separator)
        if unclear:
            either = "if it is a row, put its first cell in quotation marks, and otherwise delete it"
            raise BadInput(f"{self.where(unclear[0])} may be a comment or a row; {either}")
        self.keep(~comments)
        self.needed = 0  # cells in a row
        for place, name in enumerate(self.columns):
            if given[place] or not self.cells[name].empty.all():
                self.needed = place + 1
            else:
                del self.cells[name]

    def keep(self, rows: Marks) -> None:
        if not rows.all():
            self.sizes, self.filled_sizes = self.sizes[rows], self.filled_sizes[rows]
        super().keep(rows)

    @property
    def broken(self) -> Marks:
        """Which rows have a stray quotation mark, or a cell beyond the last column."""
        return np.asarray((self.sizes < 0) | (self.filled_sizes > self.width))

    def refuse_ragged(self, *, short: bool = True) -> None:
        if (broken := self.broken).any():
            row = int(broken.argmax())
            more = f"more than the {count(self.width, 'cell')} of the others"
            raise BadInput(f"{self.where(row)} has {'a stray quotation mark' if self.sizes[row] < 0 else more}")
        if short and (lacking := self.sizes < self.needed).any():
            row = int(lacking.argmax())
            raise BadInput(f"{self.where(row)} has {count(self.sizes[row], 'cell')} where the others have {self.width}")


class Text(NamedTuple):
    """A table's UTF-8, with one kind of line end. That of a workbook's sheet has a known separator."""

    content: bytes
    separator: str | None = None
    decimal: str | None = None

    @property
    def start(self) -> str:
        """As much as a layout is judged by."""
        return self.content[: 4 * SAMPLE_SIZE + 4].decode(errors="ignore")

    def layout(self, is_header: IsHeader, header: bool | None = None) -> Layout:
        """Work out the separator and the header."""
        return find_layout(self.start, is_header, header, self.separator)

    def table(self, layout: Layout) -> TextTable:
        """Split the text into cells."""
        return TextTable(self.content, layout, self.decimal)


def text_of(content: bytes, decimal: str | None = None) -> Text:
    """Return the text that some bytes spell."""
    return Text(plain_lines(as_utf8(content)), None, decimal)


def open_table(source: Source, is_header: IsHeader, decimal: str | None = None) -> Table | Text:
    """Return a table whose columns have names already, or else its text, for the caller to lay out."""
    if is_frame(source):
        names, cells = read_frame(source)
    elif not isinstance(source, str | os.PathLike):
        raise BadInput(f"a table is a file's name, or a pandas, Polars or Arrow data frame, not {quote(source)}")
    elif suffix(path := Path(source)) in PARQUET:
        names, cells = read_parquet(path)
    elif suffix(path) in WORKBOOKS:
        from clew.files.workbooks import read_sheet

        return Text(*read_sheet(path, is_header, decimal), decimal)
    else:
        return text_of(read_bytes(path), decimal)
    lines = np.arange(1, 1 + max(map(len, cells), default=0), dtype=np.int32)
    table = Table(dict(zip(_distinct_names(names), cells, strict=True)), lines, decimal)
    table.has_header = any(names)
    table.keep(~np.all([column.empty for column in cells], axis=0))
    return table


def read_table(source: Source, is_header: IsHeader, header: bool | None = None, decimal: str | None = None) -> Table:
    """Read a table whose rows all have the same cells. `is_header` knows the names that its columns tend to have."""
    opened = open_table(source, is_header, decimal)
    table = opened.table(opened.layout(is_header, header)) if isinstance(opened, Text) else opened
    table.refuse_ragged()
    return table


def read_array(path: Path) -> NDArray[Any]:
    """Read a table that holds nothing but numbers."""
    table = read_table(path, lambda cells: False, header=False)
    if not table.columns:
        raise BadInput("it holds no rows")
    return np.column_stack([table.numbers(column) for column in table.columns])


def _distinct_names(given: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, name in enumerate(given, 1):
        name = name or str(place)
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)
