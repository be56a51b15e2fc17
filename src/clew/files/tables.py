"""The one table reader. It reads tables as people and spreadsheets save them, and names the line of any fault."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import polars as pl
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.comments import rows_among_comments
from clew.files.layout import AMOUNT, BLANKS, COMMENTS, NUMBER, Layout, find_layout, is_comment, rows_of
from clew.files.plain import plain_columns, utf8_sample
from clew.files.text import decode, read_bytes, read_text
from clew.messages import count, option, quote

ROW, SPILL = "\0row", "\0spill"  # columns of our own: each row's place, and a cell beyond the last column
GROUPED = r"^[-+]?[1-9]\d{0,2}(%s\d{3})+$"


class Table:
    """Cells as text, in named columns. Without a header the columns are called "1", "2" and so on."""

    def __init__(self, text: str, layout: Layout, decimal: str | None = None) -> None:
        names = self._name(layout, decimal)
        self._text, self._all = text, _split(text, layout, names)
        self._frame = self._all
        self._drop_empty_rows(names)
        unnamed = [name for name, given in zip(names, layout.names or [""] * len(names), strict=True) if not given]
        self.columns = [name for name in names if name not in unnamed or self._frame[name].null_count() < len(self)]

    def _name(self, layout: Layout, decimal: str | None) -> list[str]:
        if decimal not in (None, ".", ","):
            raise BadInput(f"{option('decimal')} is '.' or ',', not {quote(decimal)}")
        self.layout, self.decimal, self.has_header = layout, decimal, layout.names is not None
        return _names_of(layout)

    def _drop_empty_rows(self, names: Sequence[str]) -> None:
        """Drop empty rows and comments. Only rows that begin with nothing, a blank or a comment mark are looked at."""
        first, separator = self._all[names[0]], self.layout.separator
        suspects = first.is_null() | (first < "&") | first.str.starts_with(COMMENTS[-1])
        if not suspects.any():
            return
        frame = self._all.filter(suspects).select(ROW, pl.exclude(ROW).str.strip_chars().fill_null(""))
        dropped = frame.filter(pl.all_horizontal(pl.exclude(ROW) == ""))[ROW].to_list()
        marked = frame.filter(pl.col(names[0]).str.contains("^[#%/]")).iter_rows()
        comments = {place: cells for place, *cells in marked if is_comment(cells, separator)}
        if any(cells[1] for cells in comments.values()):
            data = self._all.filter(~pl.col(ROW).is_in([*dropped, *comments])).drop(ROW, SPILL)
            rows, unclear = rows_among_comments(comments, data, self._text, separator)
            if unclear:
                either = "if it is a row, put its first cell in quotation marks, and otherwise delete it"
                raise BadInput(f"line {self.line(unclear[0]):,} may be a comment or a row; {either}")
            comments = {place: comments[place] for place in comments.keys() - rows}
        self._frame = self._all.filter(~pl.col(ROW).is_in([*dropped, *comments]))

    def __len__(self) -> int:
        return self._frame.height

    def keep(self, rows: pl.Series) -> None:
        """Drop the rows that are not marked."""
        self._frame = self._frame.filter(rows)

    def line(self, row: int) -> int:
        """Return the line of the file on which a row begins."""
        place: int = self._frame[ROW][row]
        earlier = self._all.head(place).drop(ROW)
        breaks = sum(int(cells.str.count_matches("\n").sum()) for cells in earlier)
        return self.layout.earlier + self.layout.skip + place + 1 + breaks

    def refuse(self, rows: pl.Series, column: str, fault: str) -> NoReturn:
        """Raise BadInput about the first of the marked rows."""
        row = rows.arg_true()[0]
        cell = self.raw(column)[row]
        held = "is empty" if cell is None or not cell.strip() else f"holds {quote(cell.strip())}"
        raise BadInput(f"line {self.line(row):,}: column {quote(column)} {held}, {fault}")

    def refuse_spills(self) -> None:
        """Raise BadInput if a row has more cells than there are columns."""
        width = self.layout.width
        if (spilled := _stripped(self._frame[SPILL]).is_not_null()).any():
            raise BadInput(
                f"line {self.line(spilled.arg_true()[0]):,} has more than the {count(width, 'cell')} of the others"
            )

    def refuse_ragged(self) -> None:
        """Raise BadInput if a row has more or fewer cells than the rest."""
        self.refuse_spills()
        width, separator = self.layout.width, self.layout.separator
        # Polars cannot tell an empty cell from one that is not there, so where there are any, look again.
        empty_last = self.columns and self._frame[self.columns[-1]].has_nulls()
        if empty_last or (self.columns and separator != BLANKS and 2 * separator in self._text):
            needed = self._frame.columns.index(self.columns[-1])
            for row in rows_of(self._text.split("\n")[self.layout.skip :], separator):
                if len(row.cells) < needed or any(row.cells[width:]):
                    cells = count(len(row.cells), "cell")
                    raise BadInput(f"line {self.layout.skip + row.line:,} has {cells} where the others have {width}")

    def raw(self, column: str) -> pl.Series:
        """Return a column as it stands in the file."""
        return self._frame[column]

    def whole(self, column: str) -> pl.Series | None:
        """Return a column as whole numbers, if it holds them as Python writes them and nothing else."""
        return as_whole(self.raw(column))

    def text(self, column: str, *, required: bool = True) -> pl.Series:
        """Return a column without the blanks round its cells. An empty cell is refused, or is null."""
        cells = _stripped(self.raw(column))
        if required and cells.has_nulls():
            self.refuse(cells.is_null(), column, "but every row needs a value there")
        return cells

    def has_figures(self, column: str) -> bool:
        """Say whether most of a column's first cells are numbers, or amounts such as `$5` and `0:05`."""
        cells = _stripped(self._frame[column].head(200)).drop_nulls()
        return 2 * sum(bool(NUMBER.fullmatch(cell) or AMOUNT.match(cell)) for cell in cells) > len(cells)

    def numbers(self, column: str) -> NDArray[Any]:
        """Return a column as whole numbers if they all are, and otherwise as floats."""
        cells = self.raw(column)
        if self.decimal == "," or self.layout.separator == ";" or (values := _parsed(cells)).has_nulls():
            cells = self.text(column).str.replace_all(r"(\d)[' \xa0\u202f](\d{3})", "$1$2").str.replace("\u2212", "-")
            values = _parsed(self._with_decimal_point(cells, column))
        if (
            wrong := values.is_null() | values.is_nan().fill_null(True) if values.dtype.is_float() else values.is_null()
        ).any():
            self.refuse(wrong, column, "which is not a number")
        return values.to_numpy()

    def _with_decimal_point(self, cells: pl.Series, column: str) -> pl.Series:
        """Take out the marks between thousands, and make the decimal mark a point."""
        decimal = self.decimal
        if decimal is None:
            grouped = {mark: cells.str.contains(GROUPED % re.escape(mark)) for mark in ".,"}
            # A mark is decimal where it is the last of two kinds, or cannot be one between thousands.
            sure = [mark for mark in ".," if (cells.str.contains(rf"\{mark}[^.,]*$") & ~grouped[mark]).any()]
            sure += [other for mark, other in (".,", ",.") if (cells.str.count_matches(mark, literal=True) > 1).any()]
            doubtful = grouped[","] | (grouped["."] & (self.layout.separator == ";"))
            if not sure and doubtful.any():
                either = f"give {option('decimal', '.')} or {option('decimal', ',')}"
                self.refuse(doubtful, column, f"whose mark may be decimal or stand between thousands; {either}")
            decimal = sure[0] if sure else "."
        thousands = "," if decimal == "." else "."
        well_grouped = rf"^[^.,]*(\{decimal}[^.,]*)?$|^[-+]?[1-9]\d{{0,2}}(\{thousands}\d{{3}})+(\{decimal}\d*)?$"
        if (odd := ~cells.str.contains(well_grouped)).any():
            self.refuse(odd, column, f"which is not a number with {decimal!r} as its decimal mark")
        return cells.str.replace_all(thousands, "", literal=True).str.replace(decimal, ".", literal=True)


class PlainTable(Table):
    """A table with a row on each line, whose numbers are parsed already. They become text only if that is asked for."""

    def __init__(self, content: bytes, layout: Layout, decimal: str | None, frame: pl.DataFrame) -> None:
        self.columns, self._content, self._frame = self._name(layout, decimal), content, frame.with_row_index(ROW)

    def line(self, row: int) -> int:
        return self.layout.skip + int(self._frame[ROW][row]) + 1

    def refuse_spills(self) -> None:
        """There are none."""

    def refuse_ragged(self) -> None:
        """No row is."""

    def raw(self, column: str) -> pl.Series:
        if not self._frame[column].dtype.is_float():
            return self._frame[column].cast(pl.String)
        texts = plain_columns(self._content, self.layout, self.columns, typed=False)
        assert texts is not None
        return texts[column].gather(self._frame[ROW])

    def whole(self, column: str) -> pl.Series | None:
        return None if self._frame[column].dtype.is_float() else as_whole(self._frame[column])

    def has_figures(self, column: str) -> bool:
        return self._frame[column].dtype.is_numeric() or super().has_figures(column)

    def numbers(self, column: str) -> NDArray[Any]:
        cells = self._frame[column]
        points_are_decimal = self.decimal == "." or (self.decimal is None and self.layout.separator != ";")
        if cells.dtype.is_integer() or (cells.dtype.is_float() and points_are_decimal and not cells.is_nan().any()):
            return cells.to_numpy()
        return super().numbers(column)


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], header: bool | None = None, decimal: str | None = None
) -> Table:
    """Read a table whose rows all have the same cells. `is_header` knows the names that its columns tend to have."""
    content = read_bytes(path)
    layout = None
    if (sample := utf8_sample(content)) is not None:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content
        layout = find_layout(plain_lines(sample), is_header, header)
        if (frame := plain_columns(content, layout, _names_of(layout))) is not None:
            return PlainTable(content, layout, decimal, frame)
    text = plain_lines(decode(content))
    del content
    table = Table(text, layout or find_layout(text, is_header, header), decimal)
    table.refuse_ragged()
    return table


def read_lines(path: Path) -> str:
    """Return a file's text with one kind of line end."""
    return plain_lines(read_text(path))


def plain_lines(text: str) -> str:
    """Give text one kind of line end."""
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).rstrip("\x1a")


def _names_of(layout: Layout) -> list[str]:
    names = [name or str(place + 1) for place, name in enumerate(layout.names or [""] * layout.width)]
    return [f"{name} ({place + 1})" if name in names[:place] else name for place, name in enumerate(names)]


def _split(text: str, layout: Layout, names: Sequence[str]) -> pl.DataFrame:
    body = text.split("\n", layout.skip)[-1] if text.count("\n", 0, 1 << 18) >= layout.skip else ""
    if layout.separator == BLANKS and (body[:1] == " " or any(odd in body for odd in ("\t", "  ", "\n "))):
        body = pl.Series([body]).str.replace_all(r"[ \t]{2,}|\t", " ").str.replace_all(r"(?m)^ ", "")[0]
    if '"' in body:
        mark = re.escape(layout.separator)
        if any(sign in body for sign in "#%"):  # a comment may hold a stray quotation mark
            cell = rf'(?: *"(?:[^"]|"")*" *|[^"{mark}]*)'
            row = re.compile(rf"{cell}(?:{mark}{cell})*+")
            body = re.sub(r'(?m)^[#%] [^"\n]*".*$', lambda line: line[0] * bool(row.fullmatch(line[0])), body)
        body = pl.Series([body]).str.replace_all(rf'(?m)(^|{mark}) +"([^"\n]*)" *', '$1"$2"')[0]
    # A first row of our own fixes the number of columns, whatever the file's first row holds.
    ruler = layout.separator.join("x" * (len(names) + 1)) + "\n"
    try:
        frame = pl.read_csv(
            (ruler + body).encode(),
            has_header=False,
            separator=layout.separator,
            schema=dict.fromkeys([*names, SPILL], pl.String),
            truncate_ragged_lines=True,
        )
    except pl.exceptions.PolarsError:
        odd = (number for number, line in enumerate(body.split("\n"), layout.skip + 1) if line.count('"') % 2)
        suspect = layout.earlier + next(odd, layout.skip + 1)
        raise BadInput(f"line {suspect:,} or one after it has a stray quotation mark") from None
    return frame.slice(1).with_row_index(ROW)


def as_whole(texts: pl.Series) -> pl.Series | None:
    """Return labels as whole numbers, if each is written as Python would write it: `7`, but not `007` or `+7`."""
    if texts.dtype.is_integer():
        return texts
    if texts.head(100).cast(pl.Int64, strict=False).has_nulls():
        return None
    whole = texts.cast(pl.Int64, strict=False)
    if whole.has_nulls():
        return None
    doubtful = texts < "1"  # with a sign or a leading zero
    return whole if (texts.filter(doubtful) == whole.filter(doubtful).cast(pl.String)).all() else None


def _stripped(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().replace("", None) if cells.null_count() < len(cells) else cells


def _parsed(cells: pl.Series) -> pl.Series:
    if not cells.head(100).cast(pl.Int64, strict=False).has_nulls():
        whole = cells.cast(pl.Int64, strict=False)
        if not whole.has_nulls():
            return whole
    return cells.cast(pl.Float64, strict=False)
