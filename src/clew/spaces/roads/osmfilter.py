"""The objects of an OpenStreetMap file that pass some filters, as lines of text.

An object that crosses from osmium into Python costs microseconds, and a map has millions. So osmium filters the
file, puts the locations on the ways and writes them out as OPL, its format of one line an object, all in C++.
"""

import ctypes
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from clew.errors import BadInput
from clew.files.progress import progress

try:
    import osmium as osmium
except ImportError:
    raise BadInput("reading OpenStreetMap needs pyosmium: pip install osmium, or clew's extra 'roads'") from None

Lines = Iterator[list[list[bytes]]]  # the fields of each line, a block of lines at a time

BLOCK = 1 << 18  # bytes
LONGEST_HEADER, LONGEST_BLOB = 1 << 16, 1 << 25  # that the PBF format allows
PACKINGS = {b"\x1f\x8b": "osm.gz", b"BZ": "osm.bz2", b"\0\0": "pbf"}  # by a file's first bytes; else it is XML
BLOB_SIZE = re.compile(rb".*?\x18([\x80-\xff]{0,4}[\0-\x7f])", re.DOTALL)  # field 3, which ends a blob's header


def sift(path: Path, title: str, kinds: Any, *handlers: Any) -> Lines:
    """Yield the objects of some kinds that get through a chain of osmium's filters and handlers."""
    with TemporaryDirectory(prefix="clew-") as folder, progress(title, path.stat().st_size) as advance:
        sifted = Path(folder, "sifted.opl")
        for source, size in _slices(path):
            try:
                with osmium.io.Reader(source, kinds) as reader, _writer(sifted) as writer:
                    osmium.apply(reader, *handlers, writer)
            except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
                raise BadInput(f"it cannot be read as OpenStreetMap data: {error}") from None
            with sifted.open("rb") as file:
                while lines := file.readlines(BLOCK):
                    yield [line.split() for line in lines]
            sifted.unlink()
            advance(size)


def packing_of(path: Path) -> str:
    """Return osmium's name for the format of a file."""
    with path.open("rb") as file:
        return PACKINGS.get(file.read(2), "osm")


def _slices(path: Path) -> Iterator[tuple[Any, int]]:
    """Cut a PBF file into smaller ones, since osmium answers no Ctrl-C while it reads one. XML stays whole."""
    size = path.stat().st_size
    with path.open("rb") as file:
        if (packing := packing_of(path)) != "pbf":
            # An absolute path, since osmium would fetch a name that begins like a URL.
            yield osmium.io.File(str(path.absolute()), packing), size
            return
        blobs, enough = _blobs(file), min(max(size // 64, BLOCK), 16 * BLOCK)
        header = next(blobs)
        part = bytearray(header)
        for blob in blobs:
            part += blob
            if len(part) >= enough:
                yield osmium.io.FileBuffer(part, "pbf"), len(part) - len(header)
                part = bytearray(header)
        yield osmium.io.FileBuffer(part, "pbf"), len(part)


def _blobs(file: BinaryIO) -> Iterator[bytes]:
    """Yield each blob of a PBF file, with its header and the length of that."""
    while length := file.read(4):
        header = file.read(min(int.from_bytes(length), LONGEST_HEADER))
        digits = match[1] if (match := BLOB_SIZE.fullmatch(header)) else b""
        size = sum((digit & 127) << 7 * place for place, digit in enumerate(digits))
        if not 0 < size <= LONGEST_BLOB or len(blob := file.read(size)) < size:
            raise BadInput("it cannot be read as OpenStreetMap data: it is cut short or damaged; download it again")
        yield length + header + blob


@contextmanager
def _writer(path: Path) -> Iterator[Any]:
    writer = osmium.SimpleWriter(osmium.io.File(str(path), "opl,add_metadata=false,locations_on_ways=true"), BLOCK)
    try:
        yield writer
    finally:
        try:
            writer.close()
        except Exception:
            # Freeing a writer that failed, on a latitude of 147 or a full disk, ends the process. So it is never freed.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(writer))
            raise
