"""A NetworkX graph, converted, and the two questions that all of NetworkX's shortest-path functions come down to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

import clew


class Converted:
    """One clew graph for each way of weighing the edges. NetworkX keeps this until its graph changes."""

    __networkx_backend__ = "clew"

    def __init__(self, original: Any) -> None:
        self.original = original
        self._graphs: dict[Any, clew.Graph] = {}

    def is_directed(self) -> bool:
        """Say whether edges are one-way."""
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        """Say whether edges may be parallel."""
        return bool(self.original.is_multigraph())

    def weighed(self, weight: Any) -> clew.Graph:
        """Return the graph under NetworkX's rule that a missing weight is 1. Declines weights that it treats apart."""
        if weight not in self._graphs or hasattr(self.original, "_graph"):  # a view changes without NetworkX noticing
            graph = clew.Graph(self.original, None)
            if weight is not None:
                graph = graph.with_costs(self._costs(graph, weight))
            self._graphs[weight] = graph
        return self._graphs[weight]

    def _costs(self, graph: clew.Graph, weight: Any) -> Any:
        edges = self.original.edges
        costs = np.array([edges[edge].get(weight, 1) for edge in graph.edges])
        if costs.ndim != 1 or costs.dtype.kind not in "biuf" or not np.abs(costs, dtype=float).sum() < 2.0**53:
            raise NotImplementedError("clew takes weights that are finite ints and floats, with a sum below 2**53")
        return costs


class Search(NamedTuple):
    """A weighed graph that fails as NetworkX does."""

    graph: clew.Graph

    @classmethod
    def of(cls, converted: Converted, weight: Any, *, negative: bool = False) -> "Search":
        """Return the search, or decline if NetworkX's own answer would depend on the order of its steps."""
        graph = converted.weighed(weight)
        if graph.binding.transitions.negative and not negative:
            raise NotImplementedError("only the Bellman-Ford functions take negative weights")
        return cls(graph)

    def check(self, nodes: Iterable[Any], message: str = "Node {} not found in graph") -> None:
        """Raise what NetworkX raises for a node that is not there."""
        for node in nodes:
            if node not in self.graph:
                raise nx.NodeNotFound(message.format(node))

    def route(self, sources: Iterable[Any], target: Any, cutoff: float | None = None, guess: Any = None) -> clew.Route:
        """Return the cheapest route from any source."""
        self.check(sources)
        try:
            if target not in self.graph:
                raise clew.NoRoute("")
            if self.graph.binding.transitions.negative:  # NetworkX minds any cycle that the source can reach
                return self.spread(sources).route_to(target)
            return clew.route(self.graph, set(sources), {target}, limit=cutoff, guess=guess)
        except clew.NoRoute:
            raise nx.NetworkXNoPath(f"No path to {target}.") from None

    def spread(self, sources: Iterable[Any], cutoff: float | None = None, reverse: bool = False) -> clew.Distances:
        """Return the distances from the nearest source."""
        self.check(sources)
        try:
            return clew.distances(self.graph, set(sources), limit=cutoff and max(cutoff, 0), reverse=reverse)
        except clew.NegativeCycle:
            raise nx.NetworkXUnbounded("Negative cycle detected.") from None


def lengths(distances: clew.Distances) -> dict[Any, float]:
    """Return the cost of each reached node."""
    return distances.to_dict()


def paths(distances: clew.Distances, reverse: bool = False) -> dict[Any, list[Any]]:
    """Return the path of each reached node, nearest first. Each is the path of the node before it, plus one."""
    graph = distances.space
    assert isinstance(graph, clew.Graph)
    costs, before = np.asarray(distances), np.asarray(distances.next_step).tolist()
    order = np.argsort(costs)[: len(distances)].tolist()
    labels = list(graph.nodes)
    path_of: list[Any] = [None] * len(labels)
    for node in order:
        waiting = [node]
        while path_of[before[node]] is None and before[node] != node:  # only after a step of cost 0 or less
            waiting.append(node := before[node])
        for node in reversed(waiting):
            known = path_of[before[node]] if before[node] != node else []
            path_of[node] = [labels[node]] + known if reverse else known + [labels[node]]  # noqa: RUF005
    return {labels[node]: path_of[node] for node in order}
