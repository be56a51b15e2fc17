"""Labels that come as text, and the names and positions that a file gives its nodes."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.files.cells import Cells, Texts, cells_of, chained
from clew.files.tables import Source, read_table
from clew.files.text import blaming
from clew.messages import count, quote
from clew.search.arrays import Costs, Numbers
from clew.spaces.graphs.columns import find
from clew.spaces.graphs.edges import Edges
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import Labels, Named, number_whole
from clew.spaces.graphs.positions import on_the_globe

IDS = "id", "node", "node id", "station id", "stop id", "osmid", "code", "key"
NAMES = "name", "label", "title", "stop name", "station name", "station"
LATITUDES, LONGITUDES = ("latitude", "lat", "stop lat"), ("longitude", "lon", "lng", "long", "stop lon")


class Nodes(NamedTuple):
    """What a file says of each node."""

    ids: Cells
    names: list[str] | None = None
    positions: Costs | None = None


NO_NODES = Nodes(cells_of([]))


def number_texts(columns: Sequence[Cells]) -> tuple[Labels, list[Numbers]]:
    """Number the labels in some columns."""
    whole = [values for column in columns if (values := column.whole()) is not None]
    if len(whole) == len(columns) and any(map(len, columns)):
        return number_whole(whole)
    texts = _without_floats(chained(columns).texts())
    return Named(texts.distinct), np.split(texts.codes, np.cumsum([len(column) for column in columns[:-1]], dtype=int))


def _without_floats(texts: Texts) -> Texts:
    """Take `2.0` beside a `2` for the same label, unless others such as `2.1` show that the point is meant."""
    joined = "\n".join(texts.distinct)
    pointed = re.findall(r"(?m)^-?\d+\.\d+$", joined) if ".0" in joined else []
    if not pointed or not all(label.endswith(".0") for label in pointed):
        return texts
    twins = {f"{label}.0": label for label in {label[:-2] for label in pointed}.intersection(texts.distinct)}
    return texts.respelled([twins.get(label, label) for label in texts.distinct])


def positions_in(columns: Sequence[str], numbers: Callable[[str], Any], in_degrees: bool = False) -> Costs | None:
    """Return the positions in whichever columns hold coordinates. `in_degrees` says that x and y are on the globe."""
    north, east = find(columns, *LATITUDES, *["y"] * in_degrees), find(columns, *LONGITUDES, *["x"] * in_degrees)
    if north and east:
        return on_the_globe(numbers(north), numbers(east))
    axes = [column for axis in "xyz" if (column := find(columns, axis))]
    return np.column_stack([numbers(axis) for axis in axes]).astype(float) if len(axes) > 1 else None


def read_nodes(source: Source, decimal: str | None) -> Nodes:
    """Read a table with an id for each node, and perhaps a name and a position."""
    if source is None:
        return NO_NODES
    with blaming(source, "in the node table "):
        table = read_table(source, _is_header, decimal=decimal)
        if not table.has_header:
            raise BadInput("it needs a header that names its columns, such as id, name, x, y or id, lat, lon")
        key, name = find(table.columns, *IDS) or table.columns[0], find(table.columns, *NAMES)
        table.refuse_repeats(key, number_texts([table.filled(key)])[1][0])
        names = table.text(name, required=False) if name else None
        in_degrees = bool(find(table.columns, *LATITUDES) and find(table.columns, *LONGITUDES))
        return Nodes(table.cells[key], names, positions_in(table.columns, partial(table.numbers, small=in_degrees)))


def _is_header(cells: list[str]) -> bool:
    return sum(find([cell], *IDS, *NAMES, *LATITUDES, *LONGITUDES, "x", "y") is not None for cell in cells) > 1


def graph_of(edges: Edges, nodes: Nodes = NO_NODES, listed: Numbers | None = None, notes: Sequence[str] = ()) -> Graph:
    """Make the graph of a file. `listed` holds the number of each of the `nodes`."""
    positions = None
    if nodes.positions is not None and listed is not None:
        positions = np.full((len(edges.labels), nodes.positions.shape[1]), np.nan)
        positions[listed] = nodes.positions
        if len(lacking := np.flatnonzero(~np.isfinite(positions).all(axis=1))):
            such = f"{count(len(lacking), 'node')}, such as {quote(edges.labels[lacking[0]])}"
            positions, notes = None, [*notes, f"positions are not used, since there is none for {such}"]
    graph = Graph(edges, positions=positions)
    graph.notes, graph.binding.codec.from_text = (*edges.notes, *notes), True
    if nodes.names is not None and listed is not None:
        graph.binding.codec.names = {
            label: name for label, name in zip(edges.labels.at(listed), nodes.names, strict=True) if name
        }
    return graph
