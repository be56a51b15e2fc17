"""From a file to bytes and to text."""

import gzip
import os
import re
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from clew.errors import BadInput

MOST_BYTES = 2 << 30
PART = 1 << 24  # bytes read at a time, where the length is not known
ENCODINGS = [  # Unicode, and Windows' code pages but for the Baltic one, which is mistaken for the Western
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(
        "cp1252",
        "cp1250",
        "cp1251",
        "cp1253",
        "cp1254",
        "cp1255",
        "cp1256",
        "cp874",
        "cp932",
        "cp949",
        "gb18030",
        "big5",
    ),
]
TELLING_LINE = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*+[\x80-\xff][^\r\n]*")
WORKBOOKS, PARQUET = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), (".parquet", ".pq")
SHEET = re.compile(rf"(.*?(?:{'|'.join(map(re.escape, WORKBOOKS))}))#(.+)", re.IGNORECASE)


def is_frame(source: object) -> bool:
    """Say whether something is a pandas, Polars or Arrow table."""
    return hasattr(type(source), "columns")


def is_table(thing: object) -> bool:
    """Say whether this is a data frame, a GeoSeries or a file's name, where a list of nodes might have been."""
    is_name = isinstance(thing, os.PathLike) or (isinstance(thing, str) and "." in thing)
    return is_name or is_frame(thing) or hasattr(type(thing), "to_crs")


@contextmanager
def blaming(source: object, role: str = "") -> Iterator[None]:
    """Name a file, or a data frame, in whatever goes wrong while it is read."""
    name = role + (os.fspath(source) if isinstance(source, str | os.PathLike) else "the data frame")
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except OSError as error:
        raise BadInput(f"{name}: {(error.strerror or str(error)).lower()}") from None


def file_and_sheet(path: Path) -> tuple[Path, str | None]:
    """Split `book.xlsx#Stops`. Any other path is the file itself."""
    named = SHEET.fullmatch(path.name)
    return (path.with_name(named[1]), named[2]) if named and not os.path.exists(path) else (path, None)  # noqa: PTH110


def suffix(path: Path) -> str:
    """Return the part of a file's name that says its format: `.csv` for `Edges.CSV.gz`."""
    return Path(file_and_sheet(path)[0].name.lower().removesuffix(".gz")).suffix


def read_start(path: Path) -> bytes:
    """Return enough of a file's content to tell what it is."""
    with closing(read_parts(path, 1 << 16)) as parts:
        return next(parts, b"")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if its name ends in `.gz`."""
    size = path.stat().st_size if path.suffix.lower() != ".gz" else 0
    check_length(size)
    try:
        return b"".join(_bounded(read_parts(path, size or PART)))
    except MemoryError:
        pass
    deque(_bounded(read_parts(path, PART)), 0)  # if it is past the limit, more memory would not help
    raise MemoryError


def _bounded(parts: Iterable[bytes]) -> Iterator[bytes]:
    length = 0
    for part in parts:
        check_length(length := length + len(part))
        yield part


def check_length(length: int) -> None:
    """Refuse a file of too many bytes."""
    if length > MOST_BYTES:
        raise BadInput(f"it holds more than {MOST_BYTES >> 30} GiB, the most that clew reads as text")


def read_parts(path: Path, size: int) -> Generator[bytes, None, None]:
    """Yield a file's content, unpacked, so many bytes at a time."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield from iter(lambda: file.read(size), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BadInput(f"it is cut short or damaged ({error})") from None


def read_text(path: Path) -> str:
    """Return a file's text."""
    return decode(read_bytes(path))


def read_lines(path: Path) -> str:
    """Return a file's text with one kind of line end."""
    return plain_lines(as_utf8(read_bytes(path))).decode()


def plain_lines(content: bytes) -> bytes:
    """Give UTF-8 one kind of line end."""
    return (content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content).rstrip(b"\x1a")


def as_utf8(content: bytes) -> bytes:
    """Return a text's bytes in UTF-8, with no byte-order mark."""
    if not content.isascii() or b"\0" in content:
        check_length(len(content := decode(content).encode()))
    return content


def decode(content: bytes) -> str:
    """Return the text that some bytes spell."""
    with suppress(UnicodeDecodeError):  # valid UTF-8 is never chance, and spares loading the detector
        if b"\0" not in content:
            return content.decode("utf-8-sig")
    import chardet

    # Lines of plain ASCII say nothing of the encoding, and a table's many would drown the few that do.
    sample = (
        content if b"\0" in content else b"\n".join(line[0] for line in islice(TELLING_LINE.finditer(content), 2000))
    )
    found = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)
    with suppress(UnicodeDecodeError):
        if found["encoding"] and "\0" not in (text := content.decode(found["encoding"])):
            return text
    raise BadInput("it is not text, nor any other format that clew reads")
