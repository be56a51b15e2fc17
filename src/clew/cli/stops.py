"""A table of a tour's stops: labels, `x,y`, or latitude and longitude, and perhaps their names."""

from collections import Counter
from typing import Any

from clew.errors import BadInput
from clew.files.layout import COMMENTS
from clew.files.tables import Source, Table, Text, open_table
from clew.files.text import blaming
from clew.messages import listing, quote
from clew.model.space import Space
from clew.spaces.graphs.columns import find, words
from clew.spaces.graphs.formats.nodes import IDS, LATITUDES, LONGITUDES, NAMES
from clew.spaces.graphs.graph import Graph

LABELS = "node", "node id", "stop", "stops", "nodes", *IDS, "place", "location"
TITLES = *NAMES, "stop", "place", "customer", "address", "description", "location", *IDS
AXES = {
    "lat": (*LATITUDES, "y"),
    "lon": (*LONGITUDES, "x"),
    "x": ("x", "column", "col", "easting"),
    "y": ("y", "row", "northing"),
    "z": ("z", "layer"),
}


def read_stops(source: Source, space: Space, decimal: str | None, lenient: bool = False) -> list[Any] | dict[str, Any]:
    """Return the stops in a table, by name if it names them. If `lenient`, a point may lie off a street map."""
    with blaming(source):
        table = open_table(source, _is_header, decimal)
        if isinstance(table, Text):
            if isinstance(space, Graph) and (listed := _one_a_line(table.content.decode(), space)):
                return listed
            table = table.table(table.layout(_is_header))
        table.refuse_ragged()
        if not len(table):
            raise BadInput("it holds no stops")
        used, nodes = _labels(table, space) if isinstance(space, Graph) else _points(table, space)
        codec = space.codec
        for row, node in enumerate(nodes):
            try:
                codec.canonical(node) if lenient else codec.number(node, "stop")
            except BadInput as error:
                raise BadInput(f"{table.where(row)}: {error}") from None
    others = [column for column in table.columns if column not in used and not table.cells[column].empty.all()]
    title = find(others, *TITLES) or next((column for column in others if not table.has_figures(column)), None)
    return nodes if title is None else dict(zip(_names(table, title), nodes, strict=True))


def _is_header(cells: list[str]) -> bool:
    known = sum(_axis(cells, axis) is not None for axis in AXES)
    return known > 1 or find(cells, *LABELS, *NAMES) is not None


def _node(graph: Graph, text: str) -> Any:
    """A data frame with a gap in it writes the node 7 as 7.0."""
    node, whole = graph.codec.parse(text), graph.codec.parse(text.removesuffix(".0"))
    return whole if node not in graph and whole in graph else node


def _is_node(graph: Graph, text: str) -> bool:
    try:
        graph.codec.number(_node(graph, text), "stop")
    except BadInput:
        return False
    return True


def _one_a_line(text: str, graph: Graph) -> list[Any]:
    """Read a plain list, whose labels may hold the blanks and commas that would part the cells of a table."""
    lines = [line.strip().strip('"') for line in text.split("\n")]
    lines = [line for line in lines if line and (not line.startswith(COMMENTS) or _is_node(graph, line))]
    heading = next((place for place, line in enumerate(lines[:10]) if find([line], *LABELS, *NAMES)), -1)
    if not any(_is_node(graph, line) for line in lines[: heading + 1]):
        lines = lines[heading + 1 :]
    return [_node(graph, line) for line in lines] if lines and _is_node(graph, lines[0]) else []


def _labels(table: Table, graph: Graph) -> tuple[list[str], list[Any]]:
    """Take the column that says it holds the nodes, or else the only one that does hold them."""
    column = find(table.columns, "node", "node id")
    if column is None:
        texts = {column: list(filter(None, table.cells[column][:20].tolist())) for column in table.columns}
        known = {column: sum(_is_node(graph, text) for text in cells) for column, cells in texts.items()}
        likely = [column for column in table.columns if known[column] == max(known.values())]
        meant = {
            tuple(graph.codec.number(_node(graph, t), "stop") for t in texts[c] if _is_node(graph, t)) for c in likely
        }
        if len(meant) > 1:
            raise BadInput(f"the columns {listing(map(quote, likely), 'and')} could each hold the stops; call one node")
        column = find(likely, *LABELS, *NAMES) or likely[0]
    return [column], [_node(graph, text) for text in table.text(column)]


def _axis(columns: list[str], axis: str) -> str | None:
    """Find a coordinate by its name, or by a word of it, as in `Latitude (deg)` and `x_coord`."""
    worded = (column for name in AXES[axis] for column in columns if name in words(column))
    return find(columns, *AXES[axis]) or next(worded, None)


def _points(table: Table, space: Space) -> tuple[list[str], list[Any]]:
    """Take the coordinates by their columns' names or, without a header, in the order in which points are typed."""
    probe = space.codec.to_json(space.codec.parse("1,2,3" if len(getattr(space, "shape", ())) == 3 else "1,2"))
    axes = sorted(probe, key=probe.get)
    if table.has_header:
        columns = [column for axis in axes if (column := _axis(table.columns, axis))]
    else:
        columns = [column for column in table.columns if table.has_figures(column)]
    if len(columns) != len(axes):
        raise BadInput(f"it is unclear where the stops lie; give it a header with the columns {listing(axes, 'and')}")
    points = zip(*(table.numbers(column, small="lat" in axes).tolist() for column in columns), strict=True)
    return columns, [space.codec.parse(",".join(str(value).removesuffix(".0") for value in point)) for point in points]


def _names(table: Table, column: str) -> list[str]:
    """Return a name for each stop. One that is missing or shared is told apart by its line."""
    names = table.text(column, required=False)
    uses = Counter(names)
    return [
        name if name and uses[name] == 1 else f"{name or 'stop'} ({table.unit} {table.line(row)})"
        for row, name in enumerate(names)
    ]
