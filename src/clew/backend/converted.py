"""A NetworkX graph, converted, and the two questions that all of NetworkX's shortest-path functions come down to."""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

import clew
from clew.backend.thrift import is_view
from clew.search.arrays import Numbers


class Converted:
    """One clew graph for each way of weighing the edges, each made when it is first needed.

    Only NetworkX keeps this from one call to the next, so that its setting and its warning about caches hold.
    """

    __networkx_backend__ = "clew"

    def __init__(self, original: Any) -> None:
        self.original = original
        self.graphs: dict[Any, clew.Graph] = {}

    def is_directed(self) -> bool:
        """Say whether edges are one-way."""
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        """Say whether edges may be parallel."""
        return bool(self.original.is_multigraph())

    def weighed(self, weight: Any) -> clew.Graph:
        """Return the graph under NetworkX's rule that a missing weight is 1. Declines weights that it treats apart."""
        if weight not in self.graphs or is_view(self.original):
            self.graphs[weight] = clew.Graph(self.original, None) if weight is None else self._weighed(weight)
        return self.graphs[weight]

    def _weighed(self, weight: Any) -> clew.Graph:
        given: list[Any] = []
        graph: clew.Graph = clew.Graph(self.original, lambda tail, head, values: given.append(values.get(weight, 1)))
        costs = np.array(
            given if all(issubclass(kind, int | float | np.number) for kind in set(map(type, given))) else [None]
        )
        if costs.dtype.kind not in "biuf" or not np.abs(costs, dtype=float).sum() < 2.0**53:
            raise NotImplementedError("clew takes weights that are finite ints and floats, with a sum below 2**53")
        return graph.with_costs(costs)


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
            if node not in self.graph.nodes:
                raise nx.NodeNotFound(message.format(node))

    def route(self, sources: Iterable[Any], target: Any, cutoff: float | None = None, guess: Any = None) -> clew.Route:
        """Return the cheapest route from any source."""
        self.check(sources)
        try:
            if target not in self.graph.nodes:
                raise clew.NoRoute("")
            if self.graph.binding.transitions.negative:  # NetworkX minds any cycle that the source can reach
                return self.spread(sources).distances.route_to(target)
            if cutoff is None:
                return clew.route(self.graph, set(sources), {target}, guess=guess)
            # Dijkstra's method adds up in NetworkX's order, and so rounds as it does.
            route = clew.route(self.graph, set(sources), {target}, method="dijkstra", limit=max(cutoff, 0))
            if route.cost > max(cutoff, 0):
                raise clew.NoRoute("")
            return route
        except clew.NoRoute:
            raise nx.NetworkXNoPath(f"No path to {target}.") from None

    def spread(self, sources: Iterable[Any], cutoff: float | None = None, reverse: bool = False) -> "Reach":
        """Return the distances from the nearest source."""
        self.check(sources)
        try:
            most = inf if cutoff is None else max(cutoff, 0)
            return Reach(clew.distances(self.graph, set(sources), limit=most, reverse=reverse), most)
        except clew.NegativeCycle:
            raise nx.NetworkXUnbounded("Negative cycle detected.") from None


class Reach(NamedTuple):
    """Distances, and the cutoff. clew's `limit` allows for rounding, but to NetworkX 1.1 + 2.2 is beyond 3.3."""

    distances: clew.Distances
    cutoff: float = inf

    def _slots(self) -> Numbers:
        slots = self.distances.nearest_first()
        return slots[: self.distances.tree.cost[slots].searchsorted(self.cutoff, "right")]

    def lengths(self) -> dict[Any, float]:
        """Return the cost of each reached node, nearest first."""
        costs = self.distances.to_dict()
        while costs and next(reversed(costs.values())) > self.cutoff:
            costs.popitem()
        return costs

    def paths(self) -> dict[Any, list[Any]]:
        """Return the path of each reached node, nearest first. Each is the path of the node before it, plus one."""
        tree, slots, reverse = self.distances.tree, self.distances.nearest_first(), self.distances.reverse
        place_of = np.empty(len(tree.cost), np.int32)
        place_of[slots] = np.arange(len(slots))
        before = place_of[tree.previous[slots]].tolist()
        labels = self.distances.query.codec.nodes_at(tree.numbers(slots))
        path_of: list[Any] = [None] * len(labels)
        for node in range(len(labels)):
            waiting = [node]
            while path_of[before[node]] is None and before[node] != node:  # only after a step of cost 0 or less
                waiting.append(node := before[node])
            for node in reversed(waiting):
                known = path_of[before[node]] if before[node] != node else []
                path_of[node] = [labels[node]] + known if reverse else known + [labels[node]]  # noqa: RUF005
        return dict(zip(labels[: np.count_nonzero(tree.cost[slots] <= self.cutoff)], path_of, strict=False))

    def both(self) -> tuple[dict[Any, float], dict[Any, list[Any]]]:
        """Return the lengths and the paths."""
        return self.lengths(), self.paths()

    def tight_steps(self) -> tuple[Numbers, Numbers]:
        """Return the two ends of each step that is exactly as cheap as any way to its head, by the cost of its tail."""
        tree = self.distances.tree
        costs, steps = tree.all_costs(), self.distances.query.transitions.steps_from(tree.numbers(self._slots()))
        tight = np.flatnonzero(
            (costs[steps.tail] + steps.cost == costs[steps.head]) & (costs[steps.head] <= self.cutoff)
        )
        if self.distances.query.codec.edge_keys is not None:  # to NetworkX, parallel edges are one step
            pairs = steps.tail[tight].astype(np.int64) << 32 | steps.head[tight]
            tight = tight[np.sort(np.unique(pairs, return_index=True)[1])]
        return steps.tail[tight], steps.head[tight]
