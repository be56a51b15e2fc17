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
from clew.search.arcs import ArcArrays, Arcs
from clew.search.arrays import DEAREST_STEP
from clew.search.hierarchy.index import Hierarchy
from clew.spaces.graphs.edges import Priced
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import Labels, Named, Whole


def save(graph: Graph, path: str | os.PathLike[str]) -> None:
    """Write a graph, with its index if it has one."""
    arrays = store_arcs(graph.forward.arrays) | _store_labels("nodes", graph.nodes)
    if graph._keys is not None and graph._keys != range(graph.edge_count):
        arrays |= _store_labels("keys", graph._keys)
    if graph.names:
        arrays |= _store_labels("named", list(graph.names)) | store.pack_texts("names", list(graph.names.values()))
    if graph.positions is not None:
        arrays["positions"] = graph.positions
    facts = {name: getattr(graph, name) for name in ("edge_count", "directed", "whole", "from_text", "notes")}
    facts["keyed"] = graph._keys is not None
    store.save(path, "graph", facts, arrays | (graph.index.to_store() if graph.index else {}))


def restore(stored: Stored) -> Graph:
    """Return the graph in a file."""
    graph = Graph.__new__(Graph)
    graph.nodes = _restore_labels(stored, "nodes")
    graph.size, graph.edge_count = len(graph.nodes), stored.fact("edge_count", int)
    graph.directed, graph.from_text = stored.fact("directed", bool), stored.fact("from_text", bool)
    graph.two_way, graph.notes = not graph.directed, tuple(map(str, stored.fact("notes", list)))
    arcs = restore_arcs(stored, graph.size, graph.edge_count)
    stored.require(len(arcs.edge) == graph.edge_count * (1 + graph.two_way))
    graph._arcs, costs = Arcs(arcs), arcs.cost[:-1]
    cheapest, dearest = (costs.min().item(), costs.max().item()) if len(costs) else (1, 1)
    graph._note_costs(Priced(costs, stored.fact("whole", bool), cheapest, dearest))
    graph._keys = range(graph.edge_count) if stored.fact("keyed", bool) else None
    if "keys" in stored:
        graph._keys = _restore_labels(stored, "keys")
        stored.require(len(graph._keys) == graph.edge_count)
    if "named" in stored:
        named = _restore_labels(stored, "named")
        graph.names = dict(zip(named, stored.texts("names", len(named)), strict=True))
    if "positions" in stored:
        graph.positions = stored.within("positions", float, -DEAREST_STEP, DEAREST_STEP, graph.size, None)
        graph.guesses = "euclidean", "manhattan"
    graph.index = Hierarchy.restore(stored, arcs)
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
