"""Graphs from arrays and from other libraries. None of those is imported: their objects are known by what they do."""

from itertools import chain
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.text import is_frame
from clew.messages import flag, option, quote
from clew.search.arrays import MOST_NODES, Costs
from clew.spaces.graphs.columns import choose_cost, choose_ends
from clew.spaces.graphs.earth import is_in_degrees, with_attributes
from clew.spaces.graphs.edges import AUTO, Edges, Weight, check_count, costs_from_attributes, is_amount, is_number
from clew.spaces.graphs.labels import Named, Whole, number_ends
from clew.spaces.graphs.positions import on_the_globe


def from_library(data: Any, weight: Weight, directed: bool | None, tail: str | None, head: str | None) -> Edges:
    """Return the edges of a graph of NetworkX or igraph, a SciPy sparse array, a square array or a data frame."""
    if hasattr(data, "is_multigraph") and hasattr(data, "adjacency"):
        return _from_networkx(data, weight)
    if hasattr(data, "get_edgelist") and hasattr(data, "vs"):
        return _from_igraph(data, weight)
    if hasattr(data, "tocoo"):
        return _from_sparse(data, weight)
    if isinstance(data, np.ndarray) and data.ndim == 2 and data.shape[0] == data.shape[1]:
        return _from_square(data, weight)
    if is_frame(data):
        return _from_frame(data, weight, directed, tail, head)
    hint = "; for a list of edges, use Graph.from_edges" if isinstance(data, list | tuple | np.ndarray) else ""
    raise BadInput(
        f"cannot search a {type(data).__name__}: give a dict, a graph of NetworkX or igraph, a SciPy sparse array, "
        f"a data frame, a grid or a function{hint}"
    )


def from_arrays(tails: Any, heads: Any, costs: Any, directed: bool | None) -> Edges:
    """Return the edges between two columns of labels."""
    if directed is None:
        raise BadInput(
            f"say whether the edges are one-way: give {option('directed', True)} or {option('directed', False)}"
        )
    check_count(max(length_hint(tails), length_hint(heads)), directed)
    tails, heads = _column(tails), _column(heads)
    if len(tails) != len(heads):
        raise BadInput(f"there are {len(tails):,} tails but {len(heads):,} heads")
    try:
        labels, tail, head = number_ends(tails, heads)
    except TypeError as error:
        raise BadInput(f"a node must be hashable: {error}") from None
    if isinstance(labels, Named):
        for number, label in enumerate(labels.labels):
            if label is None or (label != label) is not False:  # pandas' NA is not even unequal to itself
                edge = int(((tail == number) | (head == number)).argmax())
                raise BadInput(f"edge {edge} lacks one of its ends: it has {label}")
    return Edges(labels, tail, head, costs, flag("directed", directed), range(len(tail)))


def _column(labels: Any) -> NDArray[Any]:
    if hasattr(labels, "__array__") and (array := np.asarray(labels)).ndim == 1:
        return array.astype("M8[us]") if array.dtype.kind == "M" else array  # finer times would become ints
    labels = list(labels)
    # NumPy would make text of a 1 that stands beside a "1", and a table of tuples.
    if all(type(label) is int and abs(label) < 2**63 for label in labels):
        return np.array(labels, np.int64)
    return np.fromiter(labels, object, len(labels))


def _from_networkx(graph: Any, weight: Weight) -> Edges:
    labels = Named(list(graph))
    number_of, directed = labels.number_of, graph.is_directed()
    degrees, ends, attributes = [], [], []
    for _, neighbours in graph.adjacency():
        degrees.append(len(neighbours))
        ends.extend(neighbours)
        attributes.extend(neighbours.values())
    owners = np.fromiter((number_of[node] for node, _ in graph.adjacency()), np.int32, len(degrees))
    tails = np.repeat(owners, np.array(degrees, np.intp))
    heads = np.fromiter(map(number_of.__getitem__, ends), np.int32, len(ends))
    if not directed and not callable(weight):  # a function may price the two directions differently
        once = np.flatnonzero(tails <= heads)
        tails, heads, attributes = tails[once], heads[once], [attributes[arc] for arc in once.tolist()]
    keys = None
    if graph.is_multigraph():
        parallel = np.array([len(bundle) for bundle in attributes], np.intp)
        tails, heads = np.repeat(tails, parallel), np.repeat(heads, parallel)
        keys = [key for bundle in attributes for key in bundle]
        attributes = [values for bundle in attributes for values in bundle.values()]
    edges = Edges(labels, tails, heads, None, directed or callable(weight), keys, _mapped_positions(graph))
    return with_attributes(edges, attributes, graph.graph, weight)


def _mapped_positions(graph: Any) -> Costs | None:
    """Return where the nodes lie, in a graph that has a coordinate system as those of OSMnx do."""
    if "crs" not in graph.graph:
        return None
    points = [(values.get("x"), values.get("y")) for values in graph.nodes.values()]
    if not (points and all(is_number(value) and abs(value) < 1e100 for point in points for value in point)):
        return None
    x, y = np.array(points, float).T
    return on_the_globe(y, x) if is_in_degrees(graph.graph) else np.column_stack([x, y])


def _from_igraph(graph: Any, weight: Weight) -> Edges:
    """A node is its `name` if all have different words as that, and otherwise its index. An edge's key is its index."""
    names = graph.vs["name"] if "name" in graph.vs.attributes() else [None]
    named = all(isinstance(name, str) for name in names) and len(set(names)) == graph.vcount()
    tails, heads = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32).reshape(-1, 2).T.copy()
    labels = Named(names) if named else Whole(np.arange(graph.vcount()))
    edges = Edges(labels, tails, heads, None, graph.is_directed(), range(len(tails)))
    name = "weight" if weight is AUTO else weight
    column = graph.es[name] if name in graph.es.attributes() else [None]
    if weight is None or None not in column:
        return edges._replace(costs=None if weight is None else column)
    rows = [{name: value for name, value in edge.attributes().items() if value is not None} for edge in graph.es]
    return edges._replace(costs=costs_from_attributes(edges, rows, weight))


def _from_sparse(array: Any, weight: Weight) -> Edges:
    """Every stored entry is an arc: a stored zero is free, and repeated entries are parallel, not added up."""
    if len(array.shape) != 2 or array.shape[0] != array.shape[1] or array.shape[0] > MOST_NODES:
        raise BadInput(f"a sparse array of arcs must be square, with at most {MOST_NODES:,} rows, not {array.shape}")
    entries, size = array.tocoo(copy=False), array.shape[0]
    real = entries.data != 0 if entries.dtype == bool or array.format == "bsr" else slice(None)  # blocks are padded
    tails, heads = (np.array(ends[real], np.int32) for ends in (entries.row, entries.col))
    if len(tails) and not 0 <= min(tails.min(), heads.min()) <= max(tails.max(), heads.max()) < size:
        raise BadInput("the sparse array has indices outside its own shape")
    costs = None if weight is None else entries.data[real]
    return Edges(Whole(np.arange(size)), tails, heads, costs, True, range(len(tails)))


def looks_like_distances(cells: Any) -> bool:
    """Say whether some cells could be the costs between nodes: a square with zeros on its diagonal."""
    try:
        array = cells if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf" else np.asarray(cells, float)
    except (TypeError, ValueError, OverflowError):
        return False
    square = array.ndim == 2 and len(array) == array.shape[1] > 1
    return (
        square
        and not array.diagonal().any()
        and (np.count_nonzero(array) == array.size - len(array) or array.max() > 1)
    )


def _from_square(array: NDArray[Any], weight: Weight) -> Edges:
    """Row `a`, column `b` is the cost from node `a` to node `b`. False, inf, NaN and a mask mean no edge."""
    values = np.asarray(array)
    if values.dtype.kind not in "biuf":
        raise BadInput(f"a square array of costs holds numbers, not {values.dtype}")
    there = (values if values.dtype == bool else values < np.inf) & ~np.ma.getmaskarray(array)
    marks_gaps = hasattr(array, "mask") or not there.all()
    np.fill_diagonal(there, there.diagonal() & (values.diagonal() != 0))
    if not marks_gaps and len(zeros := np.argwhere(there & (values == 0))):
        raise BadInput(
            f"the 0 from node {zeros[0, 0]} to node {zeros[0, 1]} may mean no edge or a free one: "
            "give np.ma.masked_equal(array, 0) for no edge, or np.ma.array(array) for a free one"
        )
    check_count(int(np.count_nonzero(there)), True)
    tails, heads = (ends.astype(np.int32) for ends in np.nonzero(there))
    return Edges(Whole(np.arange(len(values))), tails, heads, None if weight is None else values[there], True)


def _from_frame(frame: Any, weight: Weight, directed: bool | None, tail: str | None, head: str | None) -> Edges:
    from clew.files.frames import arrays_of

    others = {str(name): values for name, values in arrays_of(frame)}
    if list(others) in (["0", "1"], ["0", "1", "2"]):  # pandas' names for columns that have none
        others = dict(zip(("tail", "head", "weight"), others.values(), strict=False))
    tail, head = choose_ends(list(others), tail, head)
    if tail == head:
        raise BadInput(f"{option('tail')} and {option('head')} both name the column {quote(tail)}")
    edges = from_arrays(others.pop(tail), others.pop(head), None, directed)
    if callable(weight):
        columns = {name: values.tolist() for name, values in others.items()}
        rows = [{name: values[row] for name, values in columns.items()} for row in range(len(edges.tails))]
        return edges._replace(costs=costs_from_attributes(edges, rows, weight))
    cost = choose_cost(
        list(others),
        [name for name, values in others.items() if values.dtype.kind in "iufm" or any(map(is_amount, values[:1]))],
        weight,
    )
    return edges if cost is None else edges._replace(costs=others[cost])
