"""A table of places: labels, `x,y`, latitude and longitude, or a GeoPandas geometry, and perhaps names and ids."""

import os
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.files.cells import as_float
from clew.files.layout import COMMENTS, TOTAL
from clew.files.tables import Source, Table, Text, open_table
from clew.files.text import blaming, is_frame
from clew.messages import listing, quote
from clew.model.codec import Codec
from clew.model.space import Space
from clew.model.tour import has_clock
from clew.queries.needs import role_of
from clew.spaces.graphs.columns import find, words
from clew.spaces.graphs.formats.nodes import IDS, LATITUDES, LONGITUDES, NAMES
from clew.spaces.graphs.graph import Graph

LABELS = "node", "node id", "stop", "stops", "nodes", *IDS, "place", "location"
STOPS = "stop id", "stop", "stops", "stop name", "station"
TITLES = *NAMES, "stop", "place", "customer", "address", "description", "location", *IDS
AXES = {
    "lat": (*LATITUDES, "y"),
    "lon": (*LONGITUDES, "x"),
    "x": ("x", "column", "col", "easting"),
    "y": ("y", "row", "northing"),
    "z": ("z", "layer"),
}


class Places(NamedTuple):
    """The `nodes` in a table, their `names` if it has any, and the `others` of its columns that hold something."""

    nodes: list[Any]
    names: list[str] | None
    source: Source
    table: Table | None  # or None for a plain list
    others: list[str]

    @property
    def ids(self) -> list[Any]:
        """What tells the places apart: their ids, or else their names, a frame's index, their labels or their rows."""
        if self.table is not None and (column := find(self.table.columns, "id", *IDS) or _id_column(self.table)):
            whole, texts = self.table.cells[column].whole(), self.table.text(column, required=False)
            if all(texts) and len(set(texts)) == len(texts):
                return texts if whole is None else list(whole.tolist())
        has_index = hasattr(type(self.source), "iloc")
        index = self.source.index[self.table.lines - 1].tolist() if self.table and has_index else []
        is_own = len(set(index)) == len(index) == len(self.nodes) and index != list(range(len(index)))
        are_points = isinstance(self.nodes[0], tuple)
        return self.names or (index if is_own else list(range(len(self.nodes))) if are_points else self.nodes)

    def canonical(self, codec: Codec) -> list[Any]:
        """Return the nodes under their own labels, or raise BadInput about the row of one that is not in the space."""
        return self.converted(codec.canonical)

    def converted(self, convert: Callable[[Any], Any]) -> list[Any]:
        """Return what a function makes of each node, or raise its BadInput with the row that caused it."""
        nodes: list[Any] = []
        try:
            nodes.extend(map(convert, self.nodes))
        except BadInput as error:
            raise self.blame(len(nodes), error) from None
        return nodes

    def blame(self, row: int, error: BadInput) -> BadInput:
        """Return the same error, with the row that caused it."""
        source = "the data frame" if is_frame(self.source) else os.fspath(self.source)
        return BadInput(f"{source}: {'' if self.table is None else self.table.where(row) + ': '}{error}")


def read_places(source: Source, space: Space[Any] | None, decimal: str | None = None) -> Places:
    """Read the places in a file or a data frame. With no space, they are a timetable's: points, or else stops."""
    with blaming(source):
        if not (space is None or isinstance(space, Graph) or hasattr(space, "shape") or has_clock(space)):
            raise BadInput(f"a table cannot hold the nodes of a {space.kind}; give them as a list")
        shapes = getattr(source, "geometry", None) if hasattr(type(source), "to_crs") else None
        if shapes is not None:
            source = source if is_frame(source) else source.to_frame("geometry")
        table = open_table(source, _is_header, decimal)
        if isinstance(table, Text):
            if isinstance(space, Graph) and (listed := _one_a_line(table.content.decode(), space)):
                return Places(listed, None, source, None, [])
            table = table.table(table.layout(_is_header))
        _drop_totals(table, space, shapes)
        table.refuse_ragged()
        if not len(table):
            raise BadInput("it holds no places")
        if isinstance(space, Graph):
            used, nodes = _on_graph(table, space, shapes)
        elif space is None and shapes is None and (column := _stop_column(table)):
            used, nodes = [column], table.text(column)
        else:
            used, nodes = points_in(table, space, shapes)
    used += [] if shapes is None else [source.geometry.name]
    others = [column for column in table.columns if column not in used and not table.cells[column].empty.all()]
    wordy = (column for column in others if not (role_of(column) or table.has_figures(column)))
    title = find(others, *TITLES) or next(wordy, None)
    return Places(nodes, names_in(table, title) if title else None, source, table, [c for c in others if c != title])


def _drop_totals(table: Table, space: Space[Any] | None, shapes: Any) -> None:
    """Leave out a row called Total, unless it is a place, as a filling station or San Francisco's SoMa may be."""
    totals = np.zeros(len(table), bool)
    for column in table.columns:
        if column == table.columns[0] or not table.has_figures(column):
            totals |= table.cells[column].texts().map(lambda text: bool(TOTAL.fullmatch(text)))
    for row in np.flatnonzero(totals).tolist():
        cells = {column: table.cells[column][row : row + 1].tolist()[0] for column in table.columns}
        if shapes is not None:
            totals[row] = (shapes.isna() | shapes.is_empty).iloc[table.line(row) - 1]
        elif isinstance(space, Graph) and not find(table.columns, *LATITUDES):
            named = find(table.columns, "node", "node id")
            labels = [cells[named]] if named else [cell for cell in cells.values() if TOTAL.fullmatch(cell)]
            totals[row] = not any(label and _is_node(space, label) for label in labels)
        else:
            axes = [found for axis in AXES if (found := _axis(table.columns, axis))]
            axes = axes or [column for column in table.columns if table.has_figures(column)]
            totals[row] = all(_is_blank_or_sum(table.text(column, required=False), row) for column in axes)
    table.keep(~totals)


def _is_blank_or_sum(texts: list[str], row: int) -> bool:
    numbers = np.array([as_float(text.replace(",", ".")) for text in texts])
    return bool(np.isnan(numbers[row]) or (len(texts) > 2 and np.isclose(2 * numbers[row], np.nansum(numbers), 1e-4)))


def _stop_column(table: Table) -> str | None:
    """Return the column that names a timetable's stops, if the table has no coordinates."""
    if _axis(table.columns, "lat") or _axis(table.columns, "lon"):
        return None
    return find(table.columns, *STOPS)


def _id_column(table: Table) -> str | None:
    return next((column for column in table.columns if words(column)[-1:] == ("id",)), None)


def _is_header(cells: list[str]) -> bool:
    known = sum(_axis(cells, axis) is not None for axis in AXES)
    return known > 1 or find(cells, *LABELS, *NAMES, *STOPS) is not None


def node_of(graph: Graph, text: str) -> Any:
    """Return the node in a cell. A data frame with a gap in it writes the node 7 as 7.0."""
    node, whole = graph.codec.parse(text), graph.codec.parse(text.removesuffix(".0"))
    return whole if node not in graph and whole in graph else node


def _is_node(graph: Graph, text: str) -> bool:
    try:
        graph.codec.number(node_of(graph, text), "stop")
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
    lines = [line for line in lines if not TOTAL.fullmatch(line) or _is_node(graph, line)]
    return [node_of(graph, line) for line in lines] if lines and _is_node(graph, lines[0]) else []


def _on_graph(table: Table, graph: Graph, shapes: Any) -> tuple[list[str], list[Any]]:
    """Take the labels or, if no column holds those and the graph lies on the Earth, the coordinates."""
    located = shapes is not None or (find(table.columns, *LATITUDES) and find(table.columns, *LONGITUDES))
    if not located or graph.binding.codec.degrees is None or find(table.columns, "node", "node id"):
        return _labels(table, graph)
    used, points = points_in(table, None, shapes)
    number, others = graph.codec.number, (column for column in table.columns if not role_of(column))
    for column in others:
        if column not in used and all(_is_node(graph, text) for text in table.cells[column][:20].tolist()):
            nodes = [node_of(graph, text) for text in table.text(column)]
            # The numbers of customers may pass for those of nodes, but then they lie elsewhere.
            same = [number(node, "stop") == number(at, "stop") for node, at in zip(nodes[:20], points, strict=False)]
            if 2 * sum(same) > len(same):
                return [column, *used], nodes
    return used, points


def _labels(table: Table, graph: Graph) -> tuple[list[str], list[Any]]:
    """Take the column that says it holds the nodes, or else the only one that does hold them."""
    column = find(table.columns, "node", "node id")
    if column is None:
        columns = [column for column in table.columns if not role_of(column)] or table.columns
        texts = {column: list(filter(None, table.cells[column][:20].tolist())) for column in columns}
        known = {column: sum(_is_node(graph, text) for text in cells) for column, cells in texts.items()}
        likely = [column for column in columns if known[column] == max(known.values())]
        meant = {
            tuple(graph.codec.number(node_of(graph, t), "stop") for t in texts[c] if _is_node(graph, t)) for c in likely
        }
        if len(meant) > 1:
            raise BadInput(f"the columns {listing(map(quote, likely), 'and')} could each hold the stops; call one node")
        column = find(likely, *LABELS, *NAMES) or likely[0]
    return [column], [node_of(graph, text) for text in table.text(column)]


def _axis(columns: list[str], axis: str) -> str | None:
    """Find a coordinate by its name, or by a word of it, as in `Latitude (deg)` and `x_coord`."""
    worded = (column for name in AXES[axis] for column in columns if name in words(column))
    return find(columns, *AXES[axis]) or next(worded, None)


def points_in(table: Table, space: Space[Any] | None, shapes: Any) -> tuple[list[str], list[Any]]:
    """Take the coordinates by their columns' names or, without a header, in the order in which points are typed."""
    axes = ["lat", "lon"]
    if space is not None:
        probe = space.codec.to_json(space.codec.parse("1,2,3" if len(getattr(space, "shape", ())) == 3 else "1,2"))
        axes = sorted(probe, key=probe.get)
    columns = [column for axis in axes if (column := _axis(table.columns, axis))]
    if shapes is not None:
        return columns, _inside(shapes, table, space, axes)
    if not table.has_header:
        columns = [column for column in table.columns if table.has_figures(column)]
    if len(columns) != len(axes):
        raise BadInput(f"it is unclear where the places lie; give it a header with the columns {listing(axes, 'and')}")
    points = zip(*(table.numbers(column, small="lat" in axes).tolist() for column in columns), strict=True)
    return columns, [_typed(space, point) for point in points]


def _inside(shapes: Any, table: Table, space: Space[Any] | None, axes: list[str]) -> list[Any]:
    """Return a point within each of some geometries, in the coordinates of the space."""
    crs = "EPSG:4326" if "lat" in axes else getattr(getattr(space, "coordinates", None), "crs", None)
    points = (shapes.to_crs(crs) if shapes.crs and crs else shapes).representative_point().iloc[table.lines - 1]
    if (missing := (points.isna() | points.is_empty).to_numpy()).any():
        raise BadInput(f"{table.where(int(missing.argmax()))} has no geometry")
    values = [(points.y if axis in ("lat", "y") else points.x).tolist() for axis in axes]
    return [_typed(space, point) for point in zip(*values, strict=True)]


def _typed(space: Space[Any] | None, point: tuple[float, ...]) -> Any:
    if space is None:
        return point
    return space.codec.parse(",".join(np.format_float_positional(value, trim="-") for value in point))


def names_in(table: Table, column: str, noun: str = "stop") -> list[str]:
    """Return a name for each row. One that is missing or shared is told apart by its line."""
    names = table.text(column, required=False)
    uses = Counter(names)
    return [
        name if name and uses[name] == 1 else f"{name or noun} ({table.unit} {table.line(row)})"
        for row, name in enumerate(names)
    ]
