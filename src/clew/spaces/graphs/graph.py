"""The graph as a space."""

import copy
import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import count, quote, suggestion
from clew.model import methods
from clew.model.query import Query
from clew.model.space import Space
from clew.search.arcs import ArcArrays, Arcs, sort_arcs
from clew.search.arrays import Costs, Numbers, runs, view
from clew.search.nearness import closest_row
from clew.search.orders import AsTheCrowFlies, Guess
from clew.search.steps import Steps
from clew.search.widths import bucket_width, sample_of
from clew.spaces.graphs.dicts import from_dict
from clew.spaces.graphs.edges import AUTO, Edges, Priced, Weight, check_costs, check_count, two_way
from clew.spaces.graphs.labels import Labels
from clew.spaces.graphs.positions import Scale, cost_per_distance, take_positions

LARGE = 1000  # nodes or edges; below this, setting up a cleverer search takes longer than the plain one


class Graph(Space):
    """Nodes with any hashable labels, joined by edges with costs. A node is its label.

    `data` is a dict of dicts or of lists, a NetworkX graph, a SciPy sparse array or a data frame. It is copied.
    Where edges have attributes, `weight` names the cost or is a function of `(from, to, attributes)`;
    `weight=None` counts hops. `positions`, a dict of coordinates by node, gives A* its guess.

    >>> trails = Graph({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}})
    >>> trails, trails.nodes
    (<Graph of 3 nodes and 3 one-way edges>, ['hut', 'lake', 'pass'])
    """

    kind = "graph"
    positions: Costs | None = None
    names: Mapping[Any, str] = {}  # by label, where a file gave them; a name can stand for its node
    from_text = False  # in a file, 7 and "7" are the same label

    def __init__(
        self, data: Any, weight: Weight = AUTO, directed: bool | None = None, *, positions: Any = None
    ) -> None:
        if isinstance(data, Edges):
            edges = data
        elif type(data) is dict or (isinstance(data, Mapping) and not hasattr(data, "tocoo")):
            edges = from_dict(data, weight)
        else:
            from clew.spaces.graphs.sources import from_library

            edges = from_library(data, weight, directed)
        if directed is not None and edges.directed != directed:
            if directed:
                raise BadInput("this graph's edges are two-way and have no direction to follow")
            edges = two_way(edges)
        check_count(len(edges.tails), edges.directed)
        priced = check_costs(edges.costs, len(edges.tails), edges.name)
        self.nodes: Labels = edges.labels
        self.size, self.edge_count = len(edges.labels), len(edges.tails)
        self.directed, self.two_way, self._keys = edges.directed, not edges.directed, edges.keys
        self._arcs = Arcs(sort_arcs(self.size, view(edges.tails), view(edges.heads), view(priced.costs), self.two_way))
        self._note_costs(priced)
        if positions is not None:
            self.positions, self.guesses = take_positions(positions, self.nodes), ("euclidean", "manhattan")

    def _note_costs(self, priced: Priced) -> None:
        self.whole, self.negative = priced.whole, priced.cheapest < 0
        self.uniform = 0 < priced.cheapest == priced.dearest < np.inf

    @staticmethod
    def from_edges(
        tails: Any, heads: Any, costs: Any = None, *, directed: bool | None = None, positions: Any = None
    ) -> "Graph":
        """Make a graph from the labels at both ends of each edge, and its cost. Say whether it is `directed`.

        >>> Graph.from_edges([10, 20], [20, 30], [1.5, 2.5], directed=False)
        <Graph of 3 nodes and 2 two-way edges>
        """
        from clew.spaces.graphs.sources import from_arrays

        return Graph(from_arrays(tails, heads, costs, directed), positions=positions)

    def with_costs(self, costs: Sequence[float] | NDArray[Any] | Mapping[tuple[Any, ...], float]) -> Self:
        """Return this graph at other costs, sharing all else but an index. The cost `inf` closes an edge.

        Give one cost for each edge, in the order of `edges`; or a dict of the changes, by `(from, to)` for all edges
        that join two nodes or by `(from, to, key)` for one of them.
        """
        arrays, whole = self._arcs.arrays, True
        if isinstance(costs, Mapping):
            named = list(costs)
            changes = check_costs(list(costs.values()), len(named), lambda place: f"the edge {quote(named[place])}")
            costs, whole = np.empty(self.edge_count), self.whole and changes.whole
            costs[arrays.edge] = arrays.cost[:-1]
            for edge, cost in zip(named, changes.costs, strict=True):
                costs[self._edges_named(edge)] = cost
            priced = check_costs(costs, self.edge_count, str)._replace(whole=whole)
        else:
            priced = check_costs(costs, self.edge_count, lambda edge: f"the edge {quote(self.edges[edge])}")
        other = copy.copy(self)
        other._arcs = Arcs(arrays._replace(cost=np.append(priced.costs[arrays.edge], 0)))
        other._note_costs(priced)
        other.pool, other.index = self.pool, None
        return other

    def _edges_named(self, edge: Any) -> Numbers:
        if not (isinstance(edge, tuple) and len(edge) in (2, 3)):
            raise BadInput(f"name an edge as (from, to) or (from, to, key), not as {quote(edge)}")
        steps = self.steps_from(np.array([self.number(edge[0], "node")], np.int32), closed_too=True)
        found: Numbers = steps.edge[steps.head == self.number(edge[1], "node")]
        if len(edge) == 3:
            found = found[[self._keys is not None and self._keys[index] == edge[2] for index in found]]
        if not len(found):
            raise BadInput(f"there is no edge {quote(edge)}")
        return found

    @property
    def edges(self) -> list[Any]:
        """Every edge in the order given, named as in `Route.edges`. A two-way edge may be turned round."""
        arrays = self._arcs.arrays
        arcs = np.unique(arrays.edge, return_index=True)[1]
        ends = [self.nodes_at(self._tails()[arcs]), self.nodes_at(arrays.head[arcs])]
        return list(zip(*ends, *([] if self._keys is None else [self._keys]), strict=True))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the graph, with its index if it is prepared, as a `.clew` file that `read` opens."""
        resolve_name("clew.spaces.graphs.stored:save")(self, path)

    def _tails(self) -> Numbers:
        return np.repeat(self.all_numbers(), np.diff(self._arcs.arrays.first))

    def __repr__(self) -> str:
        edges = count(self.edge_count, f"{'one' if self.directed else 'two'}-way edge")
        return f"<{type(self).__name__} of {count(self.size, 'node')} and {edges}>"

    # Between labels and numbers

    def __contains__(self, node: Any) -> bool:
        return node in self.nodes

    def number(self, node: Any, role: str) -> int:
        number = self.nodes.find(node)
        return self._number_by_spelling(node, role) if number is None else number

    def _number_by_spelling(self, node: Any, role: str) -> int:
        """Find a node that is not given by its label: by its name or, in a file's graph, as text or as a number."""
        twins = [twin for twin in (str(node), self.parse(str(node))) if twin in self.nodes]
        if twins and self.from_text:
            return self.number(twins[0], role)
        named = self._numbers_by_name.get(str(node).casefold().strip(), [])
        if len(named) == 1:
            return named[0]
        if named:
            raise BadInput(f"{role} {quote(node)} is the name of several nodes: choose {self.format_all(named)}")
        if isinstance(node, list):
            raise BadInput(f"{role} {quote(node)} is a list; for the nearest of several nodes, give a set")
        raise BadInput(
            f"{role} {quote(node)} is not in the {self.kind}{suggestion(node, twins or self._lookalikes(node))}"
        )

    @cached_property
    def _numbers_by_name(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for label, name in self.names.items():
            numbers.setdefault(name.casefold(), []).append(self.number(label, "node"))
        return numbers

    def _lookalikes(self, node: Any) -> list[Any]:
        """Return the spellings that are worth comparing with an unknown one, which in a huge graph is not all."""
        if not isinstance(node, str):
            return []
        known = [*self.names.values(), *(label for label in self.nodes[:1_000_000] if isinstance(label, str))]
        if len(known) > 20_000:
            known = [label for label in known if label[:2].casefold() == node[:2].casefold()][:20_000]
        return known

    def format(self, node: Any) -> str:
        return f"{quote(node)} ({self.names[node]})" if self.names and node in self.names else quote(node)

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return self.nodes.at(numbers)

    def node_at(self, number: int) -> Any:
        return self.nodes.one_at(number)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return self.nodes.array_at(numbers)

    def parse(self, text: str) -> Hashable:
        spells_number = text.removeprefix("-").isdecimal() and len(text) < 30
        return int(text) if text not in self.nodes and spells_number else text

    # Steps and costs

    @property
    def forward(self) -> Arcs:
        return self._arcs

    @cached_property
    def backward(self) -> Arcs:
        if self.two_way:
            return self._arcs
        arrays = self._arcs.arrays
        return Arcs(sort_arcs(self.size, view(arrays.head[:-1]), view(self._tails()), view(arrays.cost), False))

    @property
    def fixed_arcs(self) -> ArcArrays:
        if self.negative:
            raise BadInput("a graph with negative costs cannot be prepared; search it as it is")
        return self._arcs.arrays

    def steps_from(self, numbers: Numbers, *, closed_too: bool = False) -> Steps:
        arrays = self._arcs.arrays
        first, degree = arrays.first[numbers], arrays.first[numbers + 1] - arrays.first[numbers]
        arcs = runs(first, degree)
        usable = closed_too | (arrays.cost[arcs] < np.inf)
        arcs = arcs[usable]
        return Steps(numbers.repeat(degree)[usable], arrays.head[arcs], arrays.cost[arcs], arrays.edge[arcs])

    def steps_along(self, path: Numbers) -> Steps:
        arrays, arcs = self._arcs.arrays, self._arcs.along(view(path))
        return Steps(path[:-1], path[1:], arrays.cost[arcs], arrays.edge[arcs])

    def cost_along(self, path: Numbers) -> float:
        return self._arcs.cost_along(view(path))

    def edges_along(self, path: Numbers, edges: Numbers | None) -> list[Any]:
        pairs = super().edges_along(path, edges)
        if self._keys is None:
            return pairs
        taken = self.steps_along(path).edge if edges is None else edges
        return [(*pair, self._keys[edge]) for pair, edge in zip(pairs, taken.tolist(), strict=True)]

    # Choosing a search, and explaining its failure

    @cached_property
    def bucket_width(self) -> float | None:  # type: ignore[override]
        if self.edge_count < LARGE:
            return None
        return bucket_width(sample_of(self._arcs.arrays.cost), len(self._arcs.arrays.edge) / self.size)

    @cached_property
    def _scales(self) -> dict[str, Scale]:
        return {}

    def _scale(self, guess: str) -> Scale:
        assert self.positions is not None
        if guess not in self._scales:
            self._scales[guess] = cost_per_distance(self.positions, self._arcs.arrays, guess == "manhattan")
        return self._scales[guess]

    def guess(self, name: str, goals: list[int]) -> Guess:
        assert self.positions is not None
        return AsTheCrowFlies(self.positions, self.positions[goals], self._scale(name).least, name == "manhattan")

    def choose(self, query: Query) -> tuple[str, str]:
        if self.negative:
            return methods.WITH_NEGATIVE_STEPS
        if query.guess is not None:
            return methods.FOLLOWING_A_GUESS
        if self.guesses and len(query.goals) == 1:
            scale = self._scale(self.guesses[0])
            if scale.least >= 0.8 * scale.typical:
                return "astar", "the nodes' positions give a good guess of the cost that remains"
        if self.size >= LARGE and query.test is None:
            return "bidirectional", "the graph is large, and two searches that meet halfway cover less of it than one"
        if self.uniform:
            return methods.WITH_EQUAL_STEPS
        return "dijkstra", "steps differ in cost and nothing hints where the goal lies"

    def compared(self) -> list[str]:
        return super().compared() + ["bellmanford"] * self.negative

    def explain(self, query: Query) -> str:
        if query.test is not None:
            return "none of the nodes that can be reached does"
        reverse = query.afresh().but(starts=query.goals, goals=query.starts, limit=np.inf)
        if self.directed and methods.breadthfirst(reverse).path is not None:
            return "only the reverse direction exists"
        if not len(self.steps_from(np.array(query.starts, np.int32)).head):
            return "no edge leaves the start"
        into = self.backward.arrays.first
        if self.directed and not any(into[goal + 1] > into[goal] for goal in query.goals):
            return "no edge leads into the goal"
        return "the edges do not lead there" if self.directed else "the two lie in different parts of the graph"

    def nearest(self, query: Query, reachable: Callable[[], Numbers]) -> int | None:
        if self.positions is None or not query.goals:
            return None
        numbers = reachable()
        return int(numbers[closest_row(self.positions[numbers], self.positions[query.goals])])
