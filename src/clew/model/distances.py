"""The answer to `clew.distances`."""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import NoRoute
from clew.messages import count
from clew.model import prepared
from clew.model.binding import for_negative_steps
from clew.model.public import Drawable, Name, Node, Public
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.model.tabular import Tabular, node_columns
from clew.model.tree import Swept, Through, Tree
from clew.search.arrays import Numbers

if TYPE_CHECKING:
    from clew.model.space import Space


class Distances(Mapping[Node, float], Drawable, Tabular):
    """The cost of reaching each node, `inf` if it was not reached. As a mapping it holds the reached nodes.

    `np.asarray(distances)` has a grid's shape, or follows `graph.nodes`.

    >>> import clew
    >>> found = clew.distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A")
    >>> dict(found), found.route_to("B").nodes
    ({'A': 0, 'C': 1, 'B': 3}, ['A', 'C', 'B'])
    """

    internal = "query reverse tree slot_of reached_slot nearest_first listed halves given rerouted route_along"

    given: Any = None  # the sources, as the user gave them
    rerouted: Callable[..., Any]  # in a corridor, `route` with the same arguments

    def __init__(self, query: Query, reverse: bool, tree: Tree | None = None, halves: tuple[Any, ...] = ()) -> None:
        """A corridor brings its own `tree`, and the distances from its start and to its goal."""
        self.query, self.reverse, self.halves = query, reverse, halves
        # A limit makes the plain search short.
        self._swept = query.limit == inf and query.start_costs is None and prepared.serves(query)
        self.tree = tree or (Swept(query, reverse) if self._swept else Tree(query, reverse))

    @property
    def space(self) -> "Space[Node]":
        """The space that was searched."""
        space: Space[Node] = self.query.space
        return space

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen, when the space was read and for this query."""
        return self.space.notes + self.query.binding.notes

    @property
    def expanded(self) -> int:
        """The number of nodes whose neighbours the search looked at."""
        return self.tree.expanded

    @property
    def method(self) -> str:
        """The search that was used."""
        if self._swept:
            return prepared.SWEEPING[0]
        if self.query.transitions.negative:
            return for_negative_steps(self.query.transitions)[0]
        return "breadthfirst" if self.query.transitions.uniform else "dijkstra"

    @property
    def why(self) -> str:
        """The reason for that."""
        if self._swept:
            return prepared.SWEEPING[1]
        if self.query.transitions.negative:
            return for_negative_steps(self.query.transitions)[1]
        return (
            "every step costs the same"
            if self.query.transitions.uniform
            else "steps differ in cost and every node is wanted"
        )

    @property
    def farthest(self) -> Node | None:
        """The reached node that costs the most, or None if there is none."""
        slots = self.listed
        return (
            self.query.codec.nodes_at(self.tree.numbers(slots[[self.tree.cost[slots].argmax()]]))[0]
            if len(slots)
            else None
        )

    def slot_of(self, node: Any) -> int | None:
        return self.tree.slot(self.query.codec.place(node, "node"))

    def __getitem__(self, node: Any) -> float:
        slot = self.slot_of(node)
        return inf if slot is None else self.query.transitions.plain(self.tree.cost.item(slot))

    def __contains__(self, node: object) -> bool:
        return node in self.query.codec and self.slot_of(node) is not None

    def get(self, node: Any, default: Any = None) -> Any:
        """Return the cost of a node if it was reached, else `default`."""
        return self[node] if node in self else default  # noqa: SIM401

    def __len__(self) -> int:
        return len(self.listed)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.query.codec.nodes_at(self.tree.numbers(self.nearest_first())))

    @property
    def listed(self) -> Numbers:
        """The slots of the reached nodes, each once."""
        return self.tree.reached

    def nearest_first(self) -> Numbers:
        slots = self.listed
        return slots[np.argsort(self.tree.cost[slots], kind="stable" if len(slots) < 5000 else None)]

    def to_dict(self) -> dict[Node, float]:
        """Return the reached nodes and their costs, nearest first. It is `dict(distances)`, but much faster."""
        slots = self.nearest_first()
        nodes = self.query.codec.nodes_at(self.tree.numbers(slots))
        return dict(zip(nodes, self.query.transitions.plain_all(self.tree.cost[slots]), strict=True))

    def items(self) -> Any:
        """Return the reached nodes with their costs, nearest first."""
        return self.to_dict().items()

    def values(self) -> Any:
        """Return the costs of the reached nodes, least first."""
        return self.to_dict().values()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        costs = self.query.codec.arrange(self.tree.all_costs())
        return costs.copy() if copy else costs

    def reached_slot(self, node: Any) -> int:
        if (slot := self.slot_of(node)) is not None:
            return slot
        codec = self.query.codec
        raise NoRoute(
            f"no route joins {codec.format_all(self.query.starts)} and {codec.format(node)}{self.query.within()}"
        )

    def route_to(self, node: Node) -> Route[Node]:
        """Return the cheapest route from the source to `node` or, with `reverse=True`, from `node` to the source.

        Its cost leaves out any head start. In a corridor it is the best route through `node`.
        """
        slot = self.reached_slot(node)
        path = self.tree.path_to(slot)
        cost = self.tree.cost.item(slot)
        if not isinstance(self.tree, Through):
            return cast(Route[Node], self.route_along(self.query, path, cost))
        found = Found(path, self.expanded, True, cost=cost)
        return self.space.route_type(self.query.but(via=[[self.tree.stop(slot)]]), found, self.method, self.why)

    def route_along(self, query: Query, path: Numbers, cost: float | None) -> Any:
        """Return the route whose nodes are those of a path from a source."""
        if query.start_costs is not None:
            query, cost = query.but(starts=[int(path[0])], start_costs=None, limit=inf), None
        ends = [int(path[-1])]
        query = query.but(starts=ends, goals=query.starts) if self.reverse else query.but(goals=ends)
        found = Found(path[::-1].copy() if self.reverse else path, self.expanded, True, cost=cost)
        return self.space.route_type(query, found, self.method, self.why)

    @property
    def nearest(self) -> "Pointers[Node]":
        """For each node, the source that is nearest."""
        return Pointers(self, self.tree.root)

    @property
    def next_step(self) -> "Pointers[Node]":
        """For each node, its neighbour on the way to the nearest source: a flow field. A source points to itself.

        Where steps are one-way, or cost more in one direction, use `reverse=True` to get steps that can be walked.
        """
        return Pointers(self, self.tree.previous)

    def save(self, path: Name) -> None:
        """Save the costs as `.csv`, `.json`, `.npy` or a street map's `.geojson`; or draw them."""
        resolve_name("clew.model.saving:save_distances")(self, path)

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each reached node, with its `cost`, nearest first."""
        costs = self.to_dict()
        return node_columns(self.query.codec, list(costs)) | {"cost": list(costs.values())}

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        costs = [{"node": self.query.codec.to_json(node), "cost": cost} for node, cost in self.to_dict().items()]
        fields = {"reached": len(self), "expanded": self.expanded, "method": self.method, "why": self.why}
        return fields | {"notes": self.notes, "distances": costs}

    def __repr__(self) -> str:
        source = f"{'to' if self.reverse else 'from'} {self.query.codec.format_all(self.query.starts)}"
        source += f" on the way to {self.query.codec.format_all(self.query.goals)}" if self.halves else ""
        notes = "".join(f"; {note}" for note in self.notes)
        return f"<Distances {source}: {count(len(self), 'node')} reached{notes}>"


class Pointers(Public, Generic[Node]):
    """A node for each reached node: `pointers[node]`.

    As an array it holds the indices of a cell, along a last axis, or the place of a node in `graph.nodes`;
    and -1 for a node that was not reached.
    """

    internal = "distances slots"

    def __init__(self, distances: Distances[Node], slots: Numbers) -> None:
        self.distances, self.slots = distances, slots

    def __getitem__(self, node: Node) -> Node:
        slot = self.distances.reached_slot(node)
        there: Node = self.distances.query.codec.nodes_at(self.distances.tree.numbers(self.slots[slot : slot + 1]))[0]
        return there

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        tree, codec = self.distances.tree, self.distances.query.codec
        targets = codec.indices_of(tree.numbers(self.slots[tree.reached]))
        pointers = np.full((tree.size, *targets.shape[1:]), -1, np.int32)
        pointers[tree.numbers(tree.reached)] = targets
        return codec.arrange(pointers)
