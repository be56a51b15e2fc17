"""A graph in a `.clew` file."""

import json
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import store
from clew.files.store import Stored
from clew.messages import quote
from clew.search.arcs import ArcArrays
from clew.search.arrays import DEAREST_STEP
from clew.search.hierarchy.index import Hierarchy
from clew.spaces.graphs.codec import GraphCodec
from clew.spaces.graphs.edges import Priced
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import Labels, Named, Whole


def save(graph: Graph[Any], path: str | os.PathLike[str]) -> None:
    """Write a graph, with its index if it has one."""
    codec, steps = graph.binding.codec, graph.binding.transitions
    arrays = store_arcs(steps.arcs) | _store_labels("nodes", graph.nodes)
    if codec.edge_keys is not None and codec.edge_keys != range(graph.edge_count):
        arrays |= _store_labels("keys", codec.edge_keys)
    if graph.names:
        arrays |= _store_labels("named", list(graph.names)) | store.pack_texts("names", list(graph.names.values()))
    if codec.shapes:
        lines = ["" if shape is None else str(shape) for shape in codec.shapes.values()]
        arrays |= _store_labels("shaped", list(codec.shapes)) | store.pack_texts("shapes", lines)
    if graph.positions is not None:
        arrays["positions"] = graph.positions
    facts = {"edge_count": graph.edge_count, "directed": graph.directed, "whole": steps.whole}
    labels = {"from_text": codec.from_text, "notes": graph.notes, "keyed": codec.edge_keys is not None}
    store.save(path, "graph", facts | labels, arrays | (steps.index.to_store() if steps.index else {}))


def restore(stored: Stored) -> Graph[Any]:
    """Return the graph in a file."""
    edges, directed = stored.fact("edge_count", int), stored.fact("directed", bool)
    codec = GraphCodec(_restore_labels(stored, "nodes"), range(edges) if stored.fact("keyed", bool) else None)
    codec.from_text = stored.fact("from_text", bool)
    arcs = restore_arcs(stored, codec.size, edges)
    stored.require(len(arcs.edge) == edges * (2 - directed))
    if "keys" in stored:
        codec.edge_keys = _restore_labels(stored, "keys")
        stored.require(len(codec.edge_keys) == edges)
    if "named" in stored:
        named = _restore_labels(stored, "named")
        codec.names = dict(zip(named, stored.texts("names", len(named)), strict=True))
    if "positions" in stored:
        codec.positions = stored.within("positions", float, -DEAREST_STEP, DEAREST_STEP, codec.size, None)
    if "shaped" in stored:
        shaped = _restore_labels(stored, "shaped")
        stored.require(codec.degrees is not None)
        codec.shapes = dict(zip(shaped, stored.texts("shapes", len(shaped)), strict=True))
    graph, costs = Graph.__new__(Graph), arcs.cost[:-1]
    cheapest, dearest = (costs.min().item(), costs.max().item()) if len(costs) else (1, 1)
    graph.assemble(codec, arcs, directed, Priced(costs, stored.fact("whole", bool), cheapest, dearest))
    graph.notes = tuple(map(str, stored.fact("notes", list)))
    graph.binding.transitions.index = Hierarchy.restore(stored, arcs)
    return graph


def store_arcs(arcs: ArcArrays) -> dict[str, NDArray[Any]]:
    """Return the arrays of some arcs by name."""
    return {f"arcs.{name}": array for name, array in arcs._asdict().items()}


def restore_arcs(stored: Stored, size: int, edges: int) -> ArcArrays:
    """Return the arcs between `size` nodes."""
    edge = stored.within("arcs.edge", np.int32, 0, edges - 1)
    head = stored.within("arcs.head", np.int32, 0, max(size - 1, 0), len(edge) + 1)
    cost = stored.within("arcs.cost", float, -DEAREST_STEP, np.inf, len(edge) + 1)
    return ArcArrays(stored.firsts("arcs.first", np.int32, size, len(edge)), head, cost, edge)


def _store_labels(name: str, labels: Sequence[Any]) -> dict[str, NDArray[Any]]:
    """Whole numbers in rising order are an array. Other labels are JSON, in which a list stands for a tuple."""
    if isinstance(labels, Whole):
        return {name: labels.values.astype(np.uint64 if labels.most >= 2**63 else np.int64)}
    return {name: np.frombuffer(json.dumps(list(labels), default=_as_plain).encode(), np.uint8)}


def _as_plain(label: Any) -> Any:
    if isinstance(label, np.integer | np.floating | np.bool_):
        return label.item()
    raise BadInput(f"the label {quote(label)} cannot be saved; use text, numbers or tuples of those")


def _restore_labels(stored: Stored, name: str) -> Labels:
    array = stored.array(name, None)
    if array.dtype != np.uint8:
        stored.require(array.dtype in (np.int64, np.uint64) and (array[1:] > array[:-1]).all())
        return Whole(array)
    try:
        labels = json.loads(array.tobytes(), object_hook=lambda _: stored.require(False))
        stored.require(isinstance(labels, list))
        return Named(list(_as_tuples(labels)) if list in map(type, labels) else labels)
    except (ValueError, RecursionError):
        raise BadInput(store.DAMAGED) from None


def _as_tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_as_tuples(item) if type(item) is list else item for item in items])
