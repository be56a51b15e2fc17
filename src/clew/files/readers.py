"""The table of readers: from a file to the space in it."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from clew.errors import BadInput
from clew.files.text import PARQUET, WORKBOOKS, blaming, is_frame, read_start, suffix
from clew.messages import listing, option, quote

# kind: its reader, which is imported when first needed, and the endings that settle it
READERS = {
    "picture": ("clew.spaces.mazes.pictures:read_picture", ".png .jpg .jpeg .gif .bmp .webp .heic .pdf .pbm .pgm .ppm"),
    "maze": ("clew.spaces.mazes.text:read_text_maze", ".maze"),
    "edges": (
        "clew.spaces.graphs.formats.edgelist:read_edge_list",
        " ".join([".edges .edgelist", *WORKBOOKS, *PARQUET]),
    ),
    "dimacs": ("clew.spaces.graphs.formats.dimacs:read_dimacs", ".gr"),
    "col": ("clew.spaces.graphs.formats.dimacs:read_col", ".col .clq"),
    "graphml": ("clew.spaces.graphs.formats.graphml:read_graphml", ".graphml"),
    "json": ("clew.spaces.graphs.formats.jsondict:read_json", ".json"),
    "movingai": ("clew.spaces.grids.formats.movingai:read_movingai", ".map"),
    "ros": ("clew.spaces.grids.formats.ros:read_ros", ".yaml .yml"),
    "array": ("clew.spaces.grids.formats.npy:read_npy", ".npy"),
    "raster": ("clew.spaces.grids.formats.rasters:read_raster", ".hgt .asc"),
    "tiled": ("clew.spaces.grids.formats.tiled:read_tiled", ".tmx .tmj"),
    "level": ("clew.spaces.grids.formats.levels:read_level", ""),
    "gtfs": ("clew.spaces.transit.gtfs:read_gtfs", ""),
    "saved": ("clew.files.readers:read_saved", ".clew"),
    "osm": ("clew.spaces.roads.roads:Roads", ".osm .pbf"),
}
SAVED = {  # what a .clew file holds: its restorer
    "graph": "clew.spaces.graphs.stored:restore",
    "grid": "clew.spaces.grids.stored:restore",
    "maze": "clew.spaces.mazes.stored:restore",
    "roads": "clew.spaces.roads.roads:restore",
    "transit": "clew.spaces.transit.saved:restore",
}
IS_PICTURE = "clew.spaces.mazes.pictures:is_picture"
IS_GEOREFERENCED = "clew.spaces.grids.formats.rasters:is_georeferenced"
SAVED_MARK = b"\x89clew"
SIGNS = bytes(code for code in range(256) if not bytes([code]).isalnum())
EDGE_OPTIONS = "weight", "directed", "nodes", "tail", "head", "header"
GRIDS = "maze", "movingai", "ros", "array", "raster", "tiled", "level"
WAYS_TO_MOVE = "hex", "diagonal_cost", "turn_cost", "links"  # options for all of those
TEXT = ".txt", ".csv", ".tsv"


def read_any(path: Any, kind: str | None, options: dict[str, Any]) -> Any:
    """Return the space in a file. `kind` settles a file that could be two things; `options` go to its reader."""
    if kind is not None and kind not in READERS:
        raise BadInput(f"there is no {option('kind', kind)}; choose {listing(READERS)}")
    if isinstance(path, list | tuple):
        if not path or kind not in (None, "gtfs"):
            raise BadInput("a list of files is read as one timetable, so give one or more GTFS feeds")
        return _apply(READERS["gtfs"][0], [Path(feed) for feed in path], "gtfs", options)
    with blaming(path):
        if is_frame(path):
            return _apply(READERS["edges"][0], path, "edges", options)
        file = Path(path)
        if file.is_file() and not file.stat().st_size:
            raise BadInput("it is empty")
        kind = kind or _kind_of(file, options)
        return read_saved(file, **options) if kind == "saved" else _apply(READERS[kind][0], file, kind, options)


def _apply(place: str, source: Any, kind: str, options: dict[str, Any]) -> Any:
    reader: Callable[..., Any] = resolve_name(place)
    ways = {name: options.pop(name) for name in WAYS_TO_MOVE if name in options and kind in GRIDS}
    for name in sorted(options.keys() - list(inspect.signature(reader).parameters)[1:]):
        raise BadInput(f"{option(name)} does not apply to a file of the kind {quote(kind)}")
    space = reader(source, **options)
    return space.moving(**ways) if ways else space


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
    if ending == ".json" and file.is_file() and re.search(rb'"layers"\s*:\s*\[\s*\{', read_start(file)):
        return "tiled"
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
        if ending in (".tif", ".tiff"):
            return "raster" if "values" in options or resolve_name(IS_GEOREFERENCED)(file) else "picture"
        if resolve_name(IS_PICTURE)(file):
            return "picture"
    if options.keys() & {"costs", "hex"} or isinstance(options.get("wall"), list | tuple | set):
        return "array" if ending in (".csv", ".tsv") else "level"
    if options.keys() & {"wall", "start", "goal"}:
        return "maze"
    start = read_start(file).replace(b"\0", b"") if file.is_file() else b""
    kind = _kind_of_text(start)
    if kind == "edges" and options.keys().isdisjoint(EDGE_OPTIONS) and _may_be_a_level(start):
        return "level"
    if kind == "edges" and options.keys().isdisjoint(EDGE_OPTIONS) and _may_be_a_grid(start):
        either = f"{option('kind', 'array')} or {option('kind', 'edges')}"
        raise BadInput(f"its numbers could be the costs of a grid's cells, or a list of edges; give {either}")
    return kind


def _may_be_a_level(start: bytes) -> bool:
    """Say whether text is rows of one length, with floor in them and nothing that parts the columns of a table."""
    rows = start.decode("utf-8-sig", "ignore").splitlines()[:40]
    rows = [row for row in rows[: max(len(rows) - 1, 2)] if row]  # the last may be cut short
    return len(set(map(len, rows))) == 1 < len(rows) and b"." in start and not re.search(r"[\s,;|]", "".join(rows))


def _may_be_a_grid(start: bytes) -> bool:
    """Say whether a table of bare numbers is too wide for edges, or most would be loops and repeats."""
    lines = start.removeprefix(b"\xef\xbb\xbf").removeprefix(b"\xff\xfe").split(b"\n", 100)[:100]
    if re.search(rb"[^-\d.,;|\s\"]", b"".join(lines)):
        return False
    between = rb"[;|\s]+" if re.search(rb"[;|]|\d[ \t]+\d", b"\n".join(lines)) else rb"[,\s]+"
    rows = [cells for line in lines if (cells := list(filter(None, re.split(between, line.replace(b'"', b"")))))]
    if len(rows) < 3 or len(rows[0]) < 3 or any(len(row) != len(rows[0]) for row in rows[:-1]):
        return False
    pairs = {tuple(row[:2]) for row in rows if row[:1] != row[1:2]}
    return len(rows[0]) > 3 or (2 * len(pairs) <= len(rows) < 100)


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
