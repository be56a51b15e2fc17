"""Mending the XML that editors and other tools write, where osmium would refuse or misread it."""

import bz2
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from clew.errors import BadInput
from clew.spaces.roads.osmfilter import BLOCK, packing_of

OPENERS: dict[str, Any] = {"osm": open, "osm.gz": gzip.open, "osm.bz2": bz2.open}
ROOT = re.compile(rb"""<osm(?=[\s>])(?![^<>]*\sversion\s*=\s*["']0\.6["'])[^<>]*>""")  # OSMnx 1 says version 1
MARKS = b'action="delete"', b"action='delete'", b'visible="false"', b"visible='false'"
DELETED = re.compile(rb"<(node|way|relation)\s[^<>]*\b(?:%b)[^<>]*?(?:/>|>.*?(?:</\1\s*>|\Z))" % b"|".join(MARKS), re.S)
LONGEST_OBJECT = 1 << 26  # bytes


@contextmanager
def mended(path: Path) -> Iterator[Path]:
    """Yield the file itself or, if it holds deleted objects or names another version, a copy that does not."""
    if packing_of(path) == "pbf" or not _needs_mending(path):
        yield path
        return
    with TemporaryDirectory(prefix="clew-") as folder:
        copy = Path(folder, "mended.osm")
        with copy.open("wb") as file:
            file.writelines(DELETED.sub(b"", ROOT.sub(b'<osm version="0.6">', block)) for block in _blocks(path))
        yield copy


def _needs_mending(path: Path) -> bool:
    return any(ROOT.search(block) or any(mark in block for mark in MARKS) for block in _blocks(path))


def _blocks(path: Path) -> Iterator[bytes]:
    """Yield the text in blocks that end between two objects."""
    rest = b""
    try:
        with OPENERS[packing_of(path)](path, "rb") as file:
            while len(rest) < LONGEST_OBJECT and (block := file.read(max(BLOCK, len(rest)))):
                rest += block
                end = max(0, *(rest.rfind(start) for start in (b"<node", b"<way", b"<relation")))
                yield rest[:end]
                rest = rest[end:]
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"it cannot be read as OpenStreetMap data: {error}") from None
    if len(rest) >= LONGEST_OBJECT:
        raise BadInput(f"it cannot be read as OpenStreetMap data: one object has over {LONGEST_OBJECT >> 20} MB")
    yield rest
