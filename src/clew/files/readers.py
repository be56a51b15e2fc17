"""The table of readers: from a file to the space in it."""

import inspect
import os
import re
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from clew.errors import BadInput
from clew.files.text import read_start, suffix
from clew.messages import listing, option, quote
from clew.model.space import Space

# kind: its reader, which is imported when first needed, and the endings that settle it
READERS = {
    "picture": ("clew.spaces.mazes.pictures:read_picture", ".png .jpg .jpeg .gif .bmp .webp .pbm .pgm .ppm"),
    "maze": ("clew.spaces.mazes.text:read_text_maze", ".maze"),
    "edges": ("clew.spaces.graphs.formats.edgelist:read_edge_list", ".edges .edgelist"),
    "dimacs": ("clew.spaces.graphs.formats.dimacs:read_dimacs", ".gr"),
    "col": ("clew.spaces.graphs.formats.dimacs:read_col", ".col .clq"),
    "graphml": ("clew.spaces.graphs.formats.graphml:read_graphml", ".graphml"),
    "json": ("clew.spaces.graphs.formats.jsondict:read_json", ".json"),
    "movingai": ("clew.spaces.grids.formats.movingai:read_movingai", ".map"),
    "ros": ("clew.spaces.grids.formats.ros:read_ros", ".yaml .yml"),
    "array": ("clew.spaces.grids.formats.npy:read_npy", ".npy"),
    "raster": ("clew.spaces.grids.formats.rasters:read_raster", ".hgt .asc"),
    "gtfs": ("clew.spaces.transit.gtfs:read_gtfs", ""),
    "saved": ("clew.files.readers:read_saved", ".clew"),
    "osm": ("clew.spaces.roads.roads:Roads", ".osm .pbf"),
}
SAVED = {  # what a .clew file holds: its restorer
    "graph": "clew.spaces.graphs.stored:restore",
    "roads": "clew.spaces.roads.roads:restore",
    "transit": "clew.spaces.transit.saved:restore",
}
SAVED_MARK = b"\x89clew"
SIGNS = bytes(code for code in range(256) if not bytes([code]).isalnum())
TEXT = ".txt", ".csv", ".tsv"


def read(path: str | os.PathLike[str], kind: str | None = None, **options: Any) -> Any:
    """Return the space in a file. `kind` settles a file that could be two things; `options` go to its reader."""
    file = Path(path)
    if kind is not None and kind not in READERS:
        raise BadInput(f"there is no {option('kind', kind)}; choose {listing(READERS)}")
    try:
        if file.is_file() and not file.stat().st_size:
            raise BadInput("it is empty")
        kind = kind or _kind_of(file, options)
        return read_saved(file, **options) if kind == "saved" else _apply(READERS[kind][0], file, kind, options)
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None
    except OSError as error:
        raise BadInput(f"{os.fspath(path)}: {(error.strerror or str(error)).lower()}") from None


def _apply(place: str, source: Any, kind: str, options: dict[str, Any]) -> Space:
    reader: Callable[..., Space] = resolve_name(place)
    for name in sorted(options.keys() - list(inspect.signature(reader).parameters)[1:]):
        raise BadInput(f"{option(name)} does not apply to a file of the kind {quote(kind)}")
    return reader(source, **options)


def read_saved(file: Path, **options: Any) -> Any:
    """Open what `.save` wrote."""
    from clew.files.store import Stored

    stored = Stored(file)
    if stored.kind not in SAVED:
        raise BadInput(f"it holds a {quote(stored.kind)}, which this clew does not know; upgrade clew")
    return _apply(SAVED[stored.kind], stored, "saved", options)


def kind_of(file: Path) -> str | None:
    """Return the kind of a file, or None if it cannot be opened, which `read` will explain."""
    try:
        return _kind_of(file, {})
    except (BadInput, OSError):
        return None


def _kind_of(file: Path, options: dict[str, Any]) -> str:
    """Go by the file's name or, where that says too little, by its content."""
    if file.is_file():
        with file.open("rb") as stream:
            if stream.read(len(SAVED_MARK)) == SAVED_MARK:
                return "saved"
    ending = suffix(file)
    for kind, (_, endings) in READERS.items():
        if ending in endings.split():
            return kind
    if file.name.lower().endswith(".hgt.zip"):
        return "raster"
    if file.name.lower().endswith(".osm.bz2"):
        return "osm"
    if ending == ".zip" or file.is_dir():
        return "gtfs"
    if ending not in TEXT and file.is_file():
        from clew.spaces.mazes.pictures import is_picture

        if ending in (".tif", ".tiff"):
            from clew.spaces.grids.formats.rasters import is_georeferenced

            return "raster" if "values" in options or is_georeferenced(file) else "picture"
        if is_picture(file):
            return "picture"
    if options.keys() & {"wall", "start", "goal"}:
        return "maze"
    return _kind_of_text(read_start(file).replace(b"\0", b"")) if file.is_file() else "edges"


def _kind_of_text(start: bytes) -> str:
    # Looking for one byte is far quicker than for a pattern, and a table of numbers has none of these.
    if b"<" in start and re.search(rb"<graphml\b", start):
        return "graphml"
    if (b"<" in start and re.search(rb"<osm\b", start)) or b"\tOSMHeader" in start[:100]:
        return "osm"
    if re.match(rb'\W{0,3}\s*\{\s*"', start):
        return "json"
    if b"p" in start and re.search(rb"\np\s+sp\s+\d+\s+\d+", b"\n" + start):
        return "dimacs"
    lines = [line for part in start.split(b"\n", 40)[:40] for line in part.splitlines() if line.strip()][:40]
    return "maze" if 2 * sum(map(_is_drawn, lines)) > len(lines) else "edges"


def _is_drawn(line: bytes) -> bool:
    """Say whether a line looks like a row of a maze: walls and floor, or four or more cells of 0 and 1."""
    cells = line.translate(None, b' \t,;"[]')
    if not cells.translate(None, b"01SGEAB"):
        words = re.findall(rb"\w+", line)
        return len(cells) >= 3 and (len(words) == 1 or len(words) == len(cells) > 3)
    letters = cells.translate(None, SIGNS)
    return (
        len(letters.translate(None, b"Xx")) <= 2
        and not letters.translate(None, b"XxSGEABsgeab")
        and len(cells) > len(letters.translate(None, b"Xx"))
    )
