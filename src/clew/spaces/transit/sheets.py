"""The tables in a feed's zip or folder, and the kinds of cell that they hold."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NoReturn

import numpy as np
import polars as pl
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.batches import read_batches
from clew.files.layout import Layout
from clew.files.tables import Table
from clew.messages import listing, quote
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.threads import on_threads, thread_count

MOST_UNPACKED = 4 << 30
MOST_THREADS = 4  # one unpacks for all, so more would only hold more text
KEYS = {  # the tables that matter for a journey, and a column by which to know the header of each
    "agency": "agency_timezone",
    "stops": "stop_id",
    "routes": "route_id",
    "trips": "trip_id",
    "stop_times": "trip_id",
    "calendar": "service_id",
    "calendar_dates": "service_id",
    "frequencies": "trip_id",
    "transfers": "transfer_type",
}
TIME = r"(?i)^(\d{1,3}):([0-5]?\d)(?::([0-5]?\d)(?:[.,]0*)?)?\s*(?:([ap])\.?m\.?)?$"
DATE = r"^(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:\.0|[ T]0?0:00(?::00)?)?$"
Columns = dict[str, Any]


class Ids:
    """The ids in one table, by which others refer to its rows."""

    def __init__(self, ids: pl.Series, home: str) -> None:
        self.kind, self.home = pl.Enum(ids), home

    def rows(self, cells: pl.Series) -> pl.Series:
        """Return the row that each cell names, or null."""
        return cells.cast(self.kind, strict=False).to_physical().cast(pl.Int32)


class Sheet:
    """Some rows of a table. A column that is not there counts as empty."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.names = {_plain(name): name for name in reversed(table.columns)}

    def lacks(self, column: str) -> BadInput:
        """Return the error for a column that is needed."""
        return BadInput(f"it has no column {quote(column)}, only {listing(map(quote, self.table.columns), 'and')}")

    def refuse(self, rows: Any, column: str, fault: str) -> NoReturn:
        """Raise BadInput about the first of the marked rows."""
        if column not in self.names:
            raise self.lacks(column)
        self.table.refuse(pl.Series(rows), self.names[column], fault)

    def text(self, column: str, *, required: bool = False) -> pl.Series:
        """Return cells without the blanks round them. Empty ones are null."""
        if column in self.names:
            return self.table.text(self.names[column], required=required)
        if required and len(self.table):
            raise self.lacks(column)
        return pl.Series(dtype=pl.String).clear(len(self.table))

    def _parsed(self, column: str, quick: Any, careful: Any, fault: str, blank: float | None) -> NDArray[Any]:
        """Parse a column in the way that suits tidy cells or, if that leaves any out, in the way that suits all."""
        if column not in self.names:
            if blank is None and len(self.table):
                raise self.lacks(column)
            return np.full(len(self.table), blank or 0, float if isinstance(blank, float) else np.int32)
        cells = self.table.raw(self.names[column])
        values = quick(cells)
        if values.null_count() > (0 if blank is None else cells.null_count()):
            cells = self.text(column, required=blank is None)
            values = careful(cells)
            if values.null_count() > cells.null_count():
                self.refuse(values.is_null() & cells.is_not_null(), column, fault)
        return np.asarray((values.fill_null(blank) if values.has_nulls() else values).to_numpy())

    def rows_in(self, column: str, ids: Ids, blank: int | None = None) -> Numbers:
        """Return the rows of another table that a column names."""
        return self._parsed(column, ids.rows, ids.rows, f"which is not in {ids.home}", blank)

    def whole(self, column: str, least: int, most: int, blank: int | None = None) -> Numbers:
        """Return whole numbers within some bounds."""

        def quick(cells: pl.Series) -> pl.Series:
            return cells.cast(pl.Int32, strict=False)

        fault = f"which is not a whole number from {least} to {most:,}"
        values = self._parsed(column, quick, lambda cells: quick(cells.str.replace(r"[.,]0?$", "")), fault, blank)
        if (wrong := ((values < least) | (values > most)) & (values != (least if blank is None else blank))).any():
            self.refuse(wrong, column, fault)
        return values

    def reals(self, column: str, most: float = np.inf) -> Costs:
        """Return numbers no further than `most` from zero, or NaN for empty cells."""

        def quick(cells: pl.Series) -> pl.Series:
            return cells.cast(pl.Float64, strict=False)

        def careful(cells: pl.Series) -> pl.Series:
            return quick(cells.str.replace_many([",", "\u2212"], [".", "-"]))

        values = self._parsed(column, quick, careful, "which is not a number", np.nan)
        if (wrong := np.abs(values) > most).any():
            self.refuse(wrong, column, f"which is not from -{most} to {most}")
        return values

    def times(self, column: str, blank: int | None = None) -> Numbers:
        """Return seconds into the day of service."""
        return self._parsed(column, _tidy_times, _any_times, "which is not a time such as 08:30:00 or 25:10:00", blank)

    def days(self, column: str) -> Numbers:
        """Return dates as ordinals."""
        return self._parsed(column, _days, _days, "which is not a date with the year first, such as 20250131", None)


def _tidy_times(cells: pl.Series) -> pl.Series:
    """Parse `HH:MM:SS` as one word of eight bytes, all its digits at once."""
    if cells.str.len_bytes().min() == 7:
        cells = cells.str.pad_start(8, "0")
    sizes = cells.str.len_bytes()
    if sizes.min() != 8 or sizes.max() != 8:
        return pl.Series(dtype=pl.Int32).clear(len(cells))
    words = cells.cast(pl.Binary).bin.reinterpret(dtype=pl.UInt64).fill_null(0).to_numpy()
    digits = words ^ np.frombuffer(b"00:00:00", "<u8")
    room = np.frombuffer(bytes(127 - most for most in (9, 9, 0, 5, 9, 0, 5, 9)), "<u8")
    wrong = ((digits + room) | digits) & np.uint64(0x8080808080808080)
    pairs = (digits * np.uint64(10) + (digits >> np.uint64(8))).view(np.uint8)
    seconds = (pairs[0::8].astype(np.int32) * 60 + pairs[3::8]) * 60 + pairs[6::8]
    return pl.Series(seconds).scatter(np.flatnonzero(wrong), None) if wrong.any() else pl.Series(seconds)


def _any_times(cells: pl.Series) -> pl.Series:
    hour, minute, second = (pl.nth(place).cast(pl.Int32, strict=False) for place in range(3))
    half = pl.nth(3).str.to_lowercase()
    hour = pl.when(half.is_null()).then(hour).when(hour <= 12).then(hour % 12 + 12 * (half == "p").cast(pl.Int32))
    seconds = hour * 3600 + minute * 60 + pl.when(pl.nth(2).is_null()).then(0).otherwise(second)
    return cells.str.extract_groups(TIME).struct.unnest().select(seconds.cast(pl.Int32)).to_series()


def _days(cells: pl.Series) -> pl.Series:
    spelled = cells.str.replace(DATE, "$1-$2-$3").str.to_date("%Y-%m-%d", strict=False)
    days = spelled.cast(pl.Int32) + date(1970, 1, 1).toordinal()
    return days.set((~cells.str.contains(r"^(\d{8}|\d{4}[-/.])") | (days < 1)).fill_null(True), None)


def _plain(name: str) -> str:
    return "_".join(name.lower().split())


class Folder:
    """The tables of one feed."""

    def __init__(self, files: dict[str, Callable[[], IO[bytes]]]) -> None:
        self.files = files

    def read(self, name: str, parse: Callable[[Sheet], Columns]) -> Columns:
        """Parse a table, a batch at a time, into NumPy or Polars columns. One that is not there has no rows."""

        def is_header(cells: list[str]) -> bool:
            return KEYS[name] in map(_plain, cells)

        with blame(name), ExitStack() as stack:
            file = stack.enter_context(self.files[name]()) if name in self.files else None
            workers = min(thread_count(None), MOST_THREADS) if name == "stop_times" else 1
            batches = read_batches(file, is_header) if file else ()
            parts = list(on_threads(lambda table: parse(Sheet(table())), batches, workers, Deadline()))
        parts = parts or [parse(Sheet(_no_rows()))]
        return {column: _joined([part.pop(column) for part in parts]) for column in list(parts[0])}


@cache
def _no_rows() -> Table:
    return Table("", Layout(",", 1, ["none"], 0))


def _joined(parts: list[Any]) -> Any:
    return pl.concat(parts) if isinstance(parts[0], pl.Series) else np.concatenate(parts)


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Name a table in whatever goes wrong."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}.txt: {error}") from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise BadInput(f"{name}.txt is cut short or damaged ({error}); download the feed again") from None


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """Find the tables in a zip or a folder, or in one folder within it."""
    with ExitStack() as stack:
        found: dict[str, tuple[int, Callable[[], Any]]]  # the size of each file, and how to open it
        if path.is_dir():
            files = [file for file in [*path.iterdir(), *path.glob("*/*")] if _table_name(file.name) and file.is_file()]
            found = {
                file.relative_to(path).as_posix(): (file.stat().st_size, partial(file.open, "rb")) for file in files
            }
        else:
            try:
                archive = stack.enter_context(zipfile.ZipFile(path))
            except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
                raise BadInput("it is not a zip, or is cut short; a GTFS feed is a zip or a folder of tables") from None
            found = {
                member.filename.replace("\\", "/"): (member.file_size, partial(_unpack, archive, member))
                for member in archive.infolist()
            }
        yield _one_feed({PurePosixPath(name): file for name, file in found.items()})


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError:
        raise BadInput("it has a password or a rare kind of compression; unpack the zip, and give the folder") from None


def _table_name(file_name: str) -> str | None:
    stem, _, ending = file_name.lower().rpartition(".")
    return stem if stem in KEYS and ending in ("txt", "csv") else None


def _one_feed(found: dict[PurePosixPath, tuple[int, Callable[[], IO[bytes]]]]) -> Folder:
    tables = sorted((file for file in found if _table_name(file.name)), key=lambda file: file.suffix.lower())
    if not tables:
        raise BadInput("it holds no GTFS feed: there is no stops.txt, trips.txt or stop_times.txt in it")
    depth = min(len(file.parts) for file in tables)
    tables = [file for file in tables if len(file.parts) == depth]
    if len(homes := sorted({str(file.parent) for file in tables})) > 1:
        raise BadInput(f"it holds several feeds, in {listing(map(quote, homes), 'and')}; give one of those folders")
    if (size := sum(found[file][0] for file in tables)) > MOST_UNPACKED:
        raise BadInput(f"its tables unpack to {size / 2**30:,.1f} GiB, and clew reads up to {MOST_UNPACKED >> 30} GiB")
    # Less than this holds no header, only a byte-order mark or a line end.
    return Folder({file.stem.lower(): found[file][1] for file in tables if found[file][0] > 6})
