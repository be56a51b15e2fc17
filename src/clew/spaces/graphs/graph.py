"""The graph as a space."""

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.text import is_frame
from clew.messages import count, flag, option, quote
from clew.model.foreign import ForeignGraph, Frame
from clew.model.prepared import UNINDEXED, build_index, customized
from clew.model.public import Name, Node
from clew.model.space import Space
from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Costs, view
from clew.search.deadline import Deadline
from clew.spaces.graphs.binding import GraphBinding
from clew.spaces.graphs.codec import GraphCodec
from clew.spaces.graphs.dicts import from_dict
from clew.spaces.graphs.earth import ShapedRoute
from clew.spaces.graphs.edges import AUTO, Edges, Priced, Weight, check_costs, check_count, two_way
from clew.spaces.graphs.positions import take_positions
from clew.spaces.graphs.transitions import GraphTransitions


class Graph(Space[Node]):
    """Nodes with any hashable labels, joined by edges with costs. A node is its label.

    `data` is a dict of dicts or of lists, a graph of NetworkX or igraph, a SciPy sparse array, a square array of
    costs, or a data frame whose columns `tail` and `head` hold the ends of its edges. It is copied. Where edges have
    attributes, `weight` names the cost or is a function of `(from, to, attributes)`; `weight=None` counts hops.
    `positions`, a dict of coordinates by node, gives A* its heuristic.

    >>> trails = Graph({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}})
    >>> trails, trails.nodes
    (<Graph of 3 nodes and 3 one-way edges>, ['hut', 'lake', 'pass'])
    """

    internal = "assemble codec_type"

    kind = "graph"
    binding: GraphBinding
    codec_type = GraphCodec

    def __init__(
        self,
        data: Mapping[Node, Any] | ForeignGraph | Frame | NDArray[Any] | Edges,
        weight: Weight = AUTO,
        directed: bool | None = None,
        *,
        positions: Any = None,
        tail: str | None = None,
        head: str | None = None,
    ) -> None:
        directed = None if directed is None else flag("directed", directed)
        if (tail is not None or head is not None) and not is_frame(data):
            raise BadInput(f"{option('tail')} and {option('head')} name columns, so they need a data frame")
        if isinstance(data, Edges):
            edges = data
        elif type(data) is dict or (isinstance(data, Mapping) and not hasattr(data, "tocoo")):
            edges = from_dict(data, weight)
        else:
            from clew.spaces.graphs.sources import from_library

            edges = from_library(data, weight, directed, tail, head)
        if directed is not None and edges.directed != directed:
            if directed:
                raise BadInput("this graph's edges are two-way and have no direction to follow")
            edges = two_way(edges)
        check_count(len(edges.tails), edges.directed)
        priced = check_costs(edges.costs, len(edges.tails), edges.name)
        codec = self.codec_type(edges.labels, edges.keys)
        if positions is not None or edges.positions is not None:
            codec.positions = take_positions(edges.positions if positions is None else positions, edges.labels)
        if edges.shapes and codec.degrees is not None:
            codec.shapes = edges.shapes
        if edges.notes:
            self.notes = edges.notes
        arcs = sort_arcs(codec.size, view(edges.tails), view(edges.heads), view(priced.costs), not edges.directed)
        self.assemble(codec, arcs, edges.directed, priced)

    def assemble(self, codec: GraphCodec, arcs: ArcArrays, directed: bool, priced: Priced) -> None:
        """Put the parts together. Nothing that was worked out for other costs survives this."""
        self.directed, self.edge_count = directed, len(arcs.edge) // (2 - directed)
        self.binding = GraphBinding(
            codec, GraphTransitions(arcs, not directed, priced.whole, priced.cheapest, priced.dearest)
        )
        if codec.shapes:
            self.route_type = ShapedRoute
        if codec.positions is not None:
            self.binding.heuristics = "euclidean", "manhattan"

    @staticmethod
    def from_edges(
        tails: Any, heads: Any, costs: Any = None, *, directed: bool | None = None, positions: Any = None
    ) -> "Graph[Any]":
        """Make a graph from the labels at both ends of each edge, and its cost. Say whether it is `directed`.

        >>> Graph.from_edges([10, 20], [20, 30], [1.5, 2.5], directed=False)
        <Graph of 3 nodes and 2 two-way edges>
        """
        from clew.spaces.graphs.sources import from_arrays

        return Graph(from_arrays(tails, heads, costs, directed), positions=positions)

    def with_costs(self, costs: Sequence[float] | NDArray[Any] | Mapping[tuple[Any, ...], float]) -> Self:
        """Return this graph at other costs, prepared if this one is and no cost is negative. `inf` closes an edge.

        Give one cost for each edge, in the order of `edges`; or a dict of the changes, by `(from, to)` for all edges
        that join two nodes or by `(from, to, key)` for one of them.

        >>> import clew
        >>> clew.route(Graph({"hut": {"lake": 2}}).with_costs({("hut", "lake"): 9}), "hut", "lake").cost
        9
        """
        steps = self.binding.transitions
        if isinstance(costs, Mapping):
            named = list(costs)
            changes = check_costs(list(costs.values()), len(named), lambda place: f"the edge {quote(named[place])}")
            costs = np.empty(self.edge_count)
            costs[steps.arcs.edge] = steps.arcs.cost[:-1]
            for edges, cost in zip(self._edges_named(named), changes.costs, strict=True):
                costs[edges] = cost
            priced = check_costs(costs, self.edge_count, str)._replace(whole=steps.whole and changes.whole)
        else:
            priced = check_costs(costs, self.edge_count, lambda edge: f"the edge {quote(self.edges[edge])}")
        other, arcs = copy.copy(self), steps.arcs._replace(cost=np.append(priced.costs[steps.arcs.edge], 0))
        other.assemble(self.binding.codec, arcs, self.directed, priced)
        other.binding.transitions.pool, other.binding.heuristics = steps.pool, self.binding.heuristics
        if steps.index is not None and not other.binding.transitions.negative:
            other.binding.transitions.index = customized(steps.index, arcs)
        return other

    def _edges_named(self, named: list[Any]) -> list[list[int]]:
        for edge in named:
            if not (isinstance(edge, tuple) and len(edge) in (2, 3)):
                raise BadInput(f"name an edge as (from, to) or (from, to, key), not as {quote(edge)}")
        codec, keys = self.binding.codec, self.binding.codec.edge_keys
        ends = [(codec.number(edge[0], "node"), codec.number(edge[1], "node"), *edge[2:]) for edge in named]
        arcs = self.binding.transitions.arcs_from(np.unique(np.array([end[0] for end in ends], np.int32)))
        edges_of = defaultdict(list)
        for tail, head, index in zip(arcs.tail.tolist(), arcs.head.tolist(), arcs.edge.tolist(), strict=True):
            for name in [(tail, head), *([] if keys is None else [(tail, head, keys[index])])]:
                edges_of[name].append(index)
        for edge, end in zip(named, ends, strict=True):
            if end not in edges_of:
                raise BadInput(f"there is no edge {quote(edge)}")
        return [edges_of[end] for end in ends]

    @property
    def nodes(self) -> Sequence[Node]:
        """Its labels, in the order of `np.asarray(distances)`."""
        return self.binding.codec.labels

    @property
    def names(self) -> Mapping[Node, str]:
        """The name of each node by its label, where a file gave them."""
        return self.binding.codec.names

    @property
    def positions(self) -> Costs | None:
        """A row of coordinates for each of `nodes`, if they are known."""
        return self.binding.codec.positions

    def layout(self) -> Costs:
        """Return an x (rightward) and a y (upward) for each of `nodes`: their positions, or else a tidy arrangement.

        >>> Graph({"hut": {"lake": 2}}, positions={"hut": (0, 0), "lake": (3, 1)}).layout().tolist()
        [[0.0, 0.0], [3.0, 1.0]]
        """
        return self.binding.layout

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Every edge in the order given, named as in `Route.edges`. A two-way edge may be turned round."""
        steps, codec = self.binding.transitions, self.codec
        arcs = np.unique(steps.arcs.edge, return_index=True)[1]
        ends = [codec.nodes_at(steps.tails()[arcs]), codec.nodes_at(steps.arcs.head[arcs])]
        return list(zip(*ends, *([] if codec.edge_keys is None else [codec.edge_keys]), strict=True))

    def prepared(self, workers: int, deadline: Deadline) -> Self:
        steps = self.binding.transitions
        if steps.negative:
            raise BadInput("a graph with negative costs cannot be prepared; search it as it is")
        if steps.index is not None or UNINDEXED in self.notes:
            return self
        other, steps = copy.copy(self), copy.copy(steps)
        other.binding, steps.index = self.binding.over(steps), build_index(steps.arcs, workers, deadline)
        other.notes += (UNINDEXED,) * (steps.index is None)
        return other

    def save(self, path: Name) -> None:
        """Save the graph, with its index if it is prepared, as a `.clew` file that `read` opens."""
        resolve_name("clew.spaces.graphs.stored:save")(self, path)

    def __repr__(self) -> str:
        edges = count(self.edge_count, f"{'one' if self.directed else 'two'}-way edge")
        return f"<{type(self).__name__} of {count(len(self.nodes), 'node')} and {edges}>"
