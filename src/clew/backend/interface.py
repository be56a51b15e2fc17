"""NetworkX's shortest-path functions, with its signatures, results and errors.

Among routes of equal cost the one returned may differ from NetworkX's own.
"""

import inspect
import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import networkx as nx
import numpy as np

import clew
from clew.backend.converted import Converted, Reach, Search
from clew.backend.thrift import why_not
from clew.spaces.graphs.edges import Edges

Answer = Callable[[Reach], Any]
lengths, paths, both = Reach.lengths, Reach.paths, Reach.both


def convert_from_nx(graph: Any, **_: Any) -> Converted:
    """Wrap a graph. It is converted when a call shows which weights it needs."""
    return Converted(graph)


def convert_to_nx(result: Any, name: str | None = None) -> Any:
    """Return the original of a converted graph. Other results are NetworkX's own kinds already."""
    return result.original if isinstance(result, Converted) else result


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Decline the calls that would be answered otherwise, or no faster."""
    if not kwargs and not any(map(callable, args)):  # every call comes by here, and most can leave at once
        return True
    given = _given(name, args, kwargs)
    if callable(given.get("weight")):
        return "its weight is a function, which would have to be called for every edge on every query"
    if given.get("heuristic") is not None and given.get("cutoff") is not None:
        return "its cutoff applies to the heuristic's estimates"
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Under the priority setting, leave to NetworkX the calls for which converting the graph would not pay."""
    return why_not(name, _given(name, args, kwargs)) or True


def _given(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    defaults = _defaults(name)
    given = defaults.copy()
    given.update(zip(defaults, args), **kwargs)  # noqa: B905 (the keyword would take as long as all the rest)
    return given


@cache
def _defaults(name: str) -> dict[str, Any]:
    return {key: parameter.default for key, parameter in inspect.signature(globals()[name]).parameters.items()}


def _cost_and_nodes(route: clew.Route) -> tuple[float, list[Any]]:
    return route.cost, route.nodes


def _from_each(search: Search, answer: Answer, cutoff: float | None = None) -> Iterator[tuple[Any, Any]]:
    return ((source, answer(search.spread([source], cutoff))) for source in search.graph.nodes)


def _between(
    search: Search, source: Any, target: Any, cutoff: float | None = None, heuristic: Any = None
) -> clew.Route:
    """The route for the functions that mind a missing target as they do a missing source."""
    search.check([source], "Source {} is not in G")
    search.check([target], "Target {} is not in G")
    return search.route([source], target, cutoff, heuristic and (lambda node: heuristic(node, target)))


def _levels(cutoff: float | None) -> float | None:
    """Breadth-first search in NetworkX goes on while its level is below the cutoff."""
    return cutoff if cutoff is None or cutoff == math.inf else math.ceil(cutoff)


# Whichever method fits


def _generic(G: Converted, weight: Any, method: str) -> Search:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"method not supported: {method}")
    return Search.of(G, weight, negative=method == "bellman-ford")


def shortest_path(
    G: Converted, source: Any = None, target: Any = None, weight: Any = None, method: str = "dijkstra"
) -> Any:
    search = _generic(G, weight, method)
    if source is None:
        return _from_each(search, paths) if target is None else paths(search.spread([target], reverse=True))
    if target is None:
        return paths(search.spread([source]))
    if weight is not None and method == "bellman-ford":
        return bellman_ford_path(G, source, target, weight)
    return _between(search, source, target).nodes


def shortest_path_length(
    G: Converted, source: Any = None, target: Any = None, weight: Any = None, method: str = "dijkstra"
) -> Any:
    search = _generic(G, weight, method)
    if source is None:
        return _from_each(search, lengths) if target is None else lengths(search.spread([target], reverse=True))
    if target is None:
        return lengths(search.spread([source]))
    if weight is not None and method == "bellman-ford":
        return bellman_ford_path_length(G, source, target, weight)
    return (_between(search, source, target) if weight is None else search.route([source], target)).cost


def has_path(G: Converted, source: Any, target: Any) -> bool:
    try:
        bidirectional_shortest_path(G, source, target)
    except nx.NetworkXNoPath:
        return False
    return True


def shortest_simple_paths(G: Converted, source: Any, target: Any, weight: Any = None) -> Iterator[list[Any]]:
    if G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")
    return _simple_paths(Search.of(G, weight), source, target)


def _simple_paths(search: Search, source: Any, target: Any) -> Iterator[list[Any]]:
    search.check([source, target])
    try:
        yield from (route.nodes for route in clew.alternatives(search.graph, {source}, {target}))
    except clew.NoRoute:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.") from None


def all_shortest_paths(
    G: Converted, source: Any, target: Any, weight: Any = None, method: str = "dijkstra"
) -> Iterator[list[Any]]:
    search = Search.of(G, None) if weight is None or method == "unweighted" else _generic(G, weight, method)
    tails, heads = search.spread([source]).tight_steps()  # only sums that are equal to the last bit tie here
    labels = search.graph.binding.codec.labels
    return _free_paths(clew.Graph(Edges(labels, tails, heads, np.zeros(len(tails)), True)), source, target)


def _free_paths(graph: clew.Graph, source: Any, target: Any) -> Iterator[list[Any]]:
    Search(graph).route([source], target)
    yield from clew.best_routes(graph, {source}, {target}).paths()


def floyd_warshall_numpy(G: Converted, nodelist: Any = None, weight: Any = "weight") -> Any:
    graph = Search.of(G, weight).graph
    nodes = list(graph.nodes if nodelist is None else nodelist)
    if not nodes or len(nodes) != len(graph.nodes) or set(nodes) != set(graph.nodes):
        raise NotImplementedError("the nodes are not those of the graph")
    return clew.matrix(graph, nodes, nodes)


def average_shortest_path_length(G: Converted, weight: Any = None, method: str | None = None) -> float:
    size = len(G.original)
    if size < 2 or method not in (None, "unweighted", "dijkstra"):
        raise NotImplementedError("clew takes two nodes or more, and the methods unweighted and dijkstra")
    total = 0.0
    for rows in clew.matrix_rows(Search.of(G, None if method == "unweighted" else weight).graph):
        if (total := total + float(rows.sum())) == math.inf:
            raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    return total / (size * (size - 1))


# Dijkstra and A*


def dijkstra_predecessor_and_distance(G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight") -> Any:
    search = Search.of(G, weight)
    reach = search.spread([source], cutoff)
    costs = reach.lengths()
    before: dict[Any, list[Any]] = {node: [] for node in costs}
    for tail, head in zip(*map(search.graph.codec.nodes_at, reach.tight_steps()), strict=True):
        before[head].append(tail)
    return before, costs


def dijkstra_path(G: Converted, source: Any, target: Any, weight: Any = "weight") -> list[Any]:
    return Search.of(G, weight).route([source], target).nodes


def dijkstra_path_length(G: Converted, source: Any, target: Any, weight: Any = "weight") -> float:
    return Search.of(G, weight).route([source], target).cost


def bidirectional_dijkstra(G: Converted, source: Any, target: Any, weight: Any = "weight") -> tuple[float, list[Any]]:
    return _cost_and_nodes(_between(Search.of(G, weight), source, target))


def astar_path(
    G: Converted, source: Any, target: Any, heuristic: Any = None, weight: Any = "weight", *, cutoff: Any = None
) -> list[Any]:
    return _between(Search.of(G, weight), source, target, cutoff or None, heuristic).nodes


def astar_path_length(
    G: Converted, source: Any, target: Any, heuristic: Any = None, weight: Any = "weight", *, cutoff: Any = None
) -> float:
    return _between(Search.of(G, weight), source, target, cutoff or None, heuristic).cost


def multi_source_dijkstra(
    G: Converted, sources: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    search = Search.of(G, weight)
    if target is None:
        return both(search.spread(_some(sources), cutoff))
    return _cost_and_nodes(search.route(_some(sources), target, cutoff))


def multi_source_dijkstra_path(G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight") -> Any:
    return paths(Search.of(G, weight).spread(_some(sources), cutoff))


def multi_source_dijkstra_path_length(G: Converted, sources: Any, cutoff: Any = None, weight: Any = "weight") -> Any:
    return lengths(Search.of(G, weight).spread(_some(sources), cutoff))


def _some(sources: Any) -> list[Any]:
    if not (listed := list(sources)):
        raise ValueError("sources must not be empty")
    return listed


def single_source_dijkstra(
    G: Converted, source: Any, target: Any = None, cutoff: Any = None, weight: Any = "weight"
) -> Any:
    return multi_source_dijkstra(G, [source], target, cutoff, weight)


def single_source_dijkstra_path(G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight") -> Any:
    return multi_source_dijkstra_path(G, [source], cutoff, weight)


def single_source_dijkstra_path_length(G: Converted, source: Any, cutoff: Any = None, weight: Any = "weight") -> Any:
    return multi_source_dijkstra_path_length(G, [source], cutoff, weight)


def all_pairs_dijkstra(G: Converted, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(Search.of(G, weight), both, cutoff)


def all_pairs_dijkstra_path(G: Converted, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(Search.of(G, weight), paths, cutoff)


def all_pairs_dijkstra_path_length(G: Converted, cutoff: Any = None, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(Search.of(G, weight), lengths, cutoff)


# Bellman-Ford


def single_source_bellman_ford(G: Converted, source: Any, target: Any = None, weight: Any = "weight") -> Any:
    search = Search.of(G, weight, negative=True)
    if target is None:
        return both(search.spread([source]))
    search.check([source])
    return (0, [source]) if source == target else _cost_and_nodes(search.route([source], target))


def bellman_ford_path(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    return single_source_bellman_ford(G, source, target, weight)[1]


def bellman_ford_path_length(G: Converted, source: Any, target: Any, weight: Any = "weight") -> Any:
    return single_source_bellman_ford(G, source, target, weight)[0]


def single_source_bellman_ford_path(G: Converted, source: Any, weight: Any = "weight") -> Any:
    return paths(Search.of(G, weight, negative=True).spread([source]))


def single_source_bellman_ford_path_length(G: Converted, source: Any, weight: Any = "weight") -> Any:
    return lengths(Search.of(G, weight, negative=True).spread([source]))


def all_pairs_bellman_ford_path(G: Converted, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(Search.of(G, weight, negative=True), paths)


def all_pairs_bellman_ford_path_length(G: Converted, weight: Any = "weight") -> Iterator[Any]:
    return _from_each(Search.of(G, weight, negative=True), lengths)


# Breadth-first


def bidirectional_shortest_path(G: Converted, source: Any, target: Any) -> list[Any]:
    return _between(Search.of(G, None), source, target).nodes


def single_source_shortest_path(G: Converted, source: Any, cutoff: Any = None) -> Any:
    return paths(Search.of(G, None).spread([source], _levels(cutoff)))


def single_source_shortest_path_length(G: Converted, source: Any, cutoff: Any = None) -> Any:
    return lengths(Search.of(G, None).spread([source], _levels(cutoff)))


def single_target_shortest_path(G: Converted, target: Any, cutoff: Any = None) -> Any:
    search = Search.of(G, None)
    search.check([target], "Target {} not in G")
    return paths(search.spread([target], _levels(cutoff), reverse=True))


def single_target_shortest_path_length(G: Converted, target: Any, cutoff: Any = None) -> Any:
    search = Search.of(G, None)
    search.check([target], "Target {} is not in G")
    return lengths(search.spread([target], _levels(cutoff), reverse=True))


def all_pairs_shortest_path(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return _from_each(Search.of(G, None), paths, _levels(cutoff))


def all_pairs_shortest_path_length(G: Converted, cutoff: Any = None) -> Iterator[Any]:
    return _from_each(Search.of(G, None), lengths, _levels(cutoff))


def _reached(G: Converted, source: Any, reverse: bool) -> set[Any]:
    if source not in G.original:
        raise nx.NetworkXError(f"The node {source} is not in the {'di' * G.is_directed()}graph.")
    return set(Search.of(G, None).spread([source], reverse=reverse).distances) - {source}


def descendants(G: Converted, source: Any) -> set[Any]:
    return _reached(G, source, False)


def ancestors(G: Converted, source: Any) -> set[Any]:
    return _reached(G, source, True)
