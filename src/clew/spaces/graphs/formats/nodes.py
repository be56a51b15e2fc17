"""Labels that come as text, and the names and positions that a file gives its nodes."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from clew.errors import BadInput
from clew.files.tables import as_whole, read_table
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

    ids: pl.Series
    names: list[str | None] | None = None
    positions: Costs | None = None


NO_NODES = Nodes(pl.Series([], dtype=pl.Int64))


def number_texts(columns: Sequence[pl.Series]) -> tuple[Labels, list[Numbers]]:
    """Number the labels in some columns of text."""
    whole = [as_whole(column) for column in columns]
    if all(column is not None for column in whole) and any(map(len, columns)):
        return number_whole([column.to_numpy() for column in whole if column is not None])
    columns = [column.cast(pl.String) for column in columns]
    labels = pl.concat(columns).unique(maintain_order=True)
    numbers = [column.cast(pl.Enum(labels)).to_physical().to_numpy().astype(np.int32) for column in columns]
    return Named(labels.to_list()), numbers


def positions_in(columns: Sequence[str], numbers: Callable[[str], Any], in_degrees: bool = False) -> Costs | None:
    """Return the positions in whichever columns hold coordinates. `in_degrees` says that x and y are on the globe."""
    north, east = find(columns, *LATITUDES, *["y"] * in_degrees), find(columns, *LONGITUDES, *["x"] * in_degrees)
    if north and east:
        return on_the_globe(numbers(north), numbers(east))
    axes = [column for axis in "xyz" if (column := find(columns, axis))]
    return np.column_stack([numbers(axis) for axis in axes]).astype(float) if len(axes) > 1 else None


def read_nodes(path: Path | str | None, decimal: str | None) -> Nodes:
    """Read a table with an id for each node, and perhaps a name and a position."""
    if path is None:
        return NO_NODES
    try:
        table = read_table(Path(path), _is_header, decimal=decimal)
        if not table.has_header:
            raise BadInput("it needs a header that names its columns, such as id, name, x, y or id, lat, lon")
        key, name = find(table.columns, *IDS) or table.columns[0], find(table.columns, *NAMES)
        if not (first := table.text(key).is_first_distinct()).all():
            table.refuse(~first, key, "which an earlier row has too")
        names = table.text(name, required=False).to_list() if name else None
        return Nodes(table.text(key), names, positions_in(table.columns, table.numbers))
    except (BadInput, OSError) as error:
        raise BadInput(f"in the node table {path}: {getattr(error, 'strerror', None) or error}") from None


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
    graph.notes, graph.from_text = tuple(notes), True
    if nodes.names is not None and listed is not None:
        graph.names = {label: name for label, name in zip(edges.labels.at(listed), nodes.names, strict=True) if name}
    return graph
