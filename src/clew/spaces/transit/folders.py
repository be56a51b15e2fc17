"""Finding the feeds in a zip or a folder, and reading their tables a batch at a time."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.files.batches import read_batches
from clew.files.cells import Texts
from clew.files.layout import Layout
from clew.files.tables import TextTable
from clew.search.deadline import Deadline
from clew.search.threads import on_threads, thread_count
from clew.spaces.transit.faults import Faults
from clew.spaces.transit.sheets import Columns, Sheet, plain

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
    "shapes": "shape_id",
}


class File(NamedTuple):
    size: int
    open: Callable[[], IO[Any]]


Files = dict[PurePosixPath, File]


class Folder:
    """The tables of one feed, and the faults that were found in them so far."""

    def __init__(self, files: dict[str, File]) -> None:
        self.files, self.faults = files, Faults()

    def read(self, name: str, parse: Callable[[Sheet], Columns]) -> Columns:
        """Parse a table into columns, with one more, "sound", that marks the rows fit for use. It may be absent."""

        def parsed(table: Callable[[], TextTable]) -> tuple[Columns, Faults]:
            sheet = Sheet(name, table())
            return parse(sheet) | {"sound": sheet.sound}, sheet.faults

        file = self.files.get(name)
        with blame(f"{name}.txt"), file.open() if file else io.BytesIO() as stream:
            workers = min(thread_count(None), MOST_THREADS) if file and file.size > 1 << 23 else 1
            batches = read_batches(stream, lambda cells: KEYS[name] in map(plain, cells))
            parts = list(on_threads(parsed, batches, workers, Deadline()))
        parts = parts or [parsed(lambda: TextTable(b"", Layout(",", 1, ["none"], 0)))]
        for _, faults in parts:
            self.faults.update(faults)
        return {column: _joined([part.pop(column) for part, _ in parts]) for column in list(parts[0][0])}


def _joined(parts: list[Any]) -> Any:
    if not isinstance(parts[0], Texts):
        return np.concatenate(parts) if len(parts) > 1 else parts[0]
    code_of: dict[str, int] = {}
    codes = [part.map(lambda text: code_of.setdefault(text, len(code_of)), np.int32) for part in parts]
    return Texts(list(code_of), np.concatenate(codes))


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Name a file, unless the name is empty, in whatever goes wrong."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}" if name else str(error)) from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise BadInput(f"{name} is cut short or damaged ({error}); download the feed again") from None


def open_folders(path: Path, stack: ExitStack) -> dict[str, Folder]:
    """Return the feeds in a zip or a folder, which may hold them as folders or zips. A lone one has no name."""
    if path.is_dir():
        paths = [file for file in [*path.iterdir(), *path.glob("*/*")] if file.is_file()]
        files = {
            PurePosixPath(file.relative_to(path).as_posix()): File(file.stat().st_size, partial(file.open, "rb"))
            for file in paths
        }
    else:
        files = _members(path, stack)
    feeds = _feeds(files)
    if "." not in feeds:
        zips = {name: file for name, file in files.items() if name.suffix.lower() == ".zip" and name.name[:2] != "._"}
        _check_size(sum(file.size for file in zips.values()))
        for name, file in sorted(zips.items()):
            with blame(str(name)), file.open() as stream:
                inner = _feeds(_members(io.BytesIO(stream.read()), stack))
            home = name.with_suffix("")
            if str(home) not in feeds:  # which is the same zip, unpacked
                feeds |= {str(home / within if len(inner) > 1 else home): feed for within, feed in inner.items()}
    if not feeds:
        raise BadInput("it holds no GTFS feed: there is no stops.txt, trips.txt or stop_times.txt in it")
    _check_size(sum(file.size for feed in feeds.values() for file in feed.files.values()))
    return feeds if len(feeds) > 1 else {"": feeds.popitem()[1]}


def _members(source: Path | IO[bytes], stack: ExitStack) -> Files:
    try:
        archive = stack.enter_context(zipfile.ZipFile(source))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise BadInput("it is not a zip, or is cut short; a GTFS feed is a zip or a folder of tables") from None
    return {
        PurePosixPath(member.filename.replace("\\", "/")): File(member.file_size, partial(_unpack, archive, member))
        for member in archive.infolist()
    }


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError:
        raise BadInput("it has a password or a rare kind of compression; unpack the zip, and give the folder") from None


def _feeds(files: Files) -> dict[str, Folder]:
    """Group the tables that lie least deep by their folders."""
    tables = [name for name in files if name.stem.lower() in KEYS and name.suffix.lower() in (".txt", ".csv")]
    depth = min((len(name.parts) for name in tables), default=0)
    feeds: dict[str, Folder] = {}
    for name in sorted(tables, key=lambda name: (name.parent, name.suffix.lower())):
        if len(name.parts) == depth:
            feed = feeds.setdefault(str(name.parent), Folder({}))
            if files[name].size > 6:  # less holds no header, only a byte-order mark or a line end
                feed.files[name.stem.lower()] = files[name]
    return feeds


def _check_size(size: int) -> None:
    if size > MOST_UNPACKED:
        raise BadInput(f"its tables unpack to {size / 2**30:,.1f} GiB, and clew reads up to {MOST_UNPACKED >> 30} GiB")
