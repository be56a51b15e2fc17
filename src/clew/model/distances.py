"""The answer to `clew.distances`."""

import os
from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import NoRoute
from clew.messages import count
from clew.model import indexed
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.model.space import Space
from clew.model.tree import Swept, Tree
from clew.search.arrays import Numbers


class Distances(Mapping[Any, float]):
    """The cost of reaching each node, `inf` if it was not reached. As a mapping it holds the reached nodes.

    `np.asarray(distances)` has a grid's shape, or follows `graph.nodes`.

    >>> import clew
    >>> found = clew.distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A")
    >>> dict(found), found.route_to("B").nodes
    ({'A': 0, 'C': 1, 'B': 3}, ['A', 'C', 'B'])
    """

    def __init__(self, query: Query, reverse: bool) -> None:
        space = query.space
        self._query, self._reverse = query, reverse
        self._swept = query.limit == inf and indexed.serves(query)  # a limit makes the plain search short
        self._tree = Swept(query, reverse) if self._swept else Tree(query, space.backward if reverse else space.forward)

    @property
    def space(self) -> Space:
        """The space that was searched."""
        return self._query.space

    @property
    def expanded(self) -> int:
        """The number of nodes whose neighbours the search looked at."""
        return self._tree.expanded

    @property
    def method(self) -> str:
        """The search that was used."""
        if self._swept:
            return indexed.SWEEPING[0]
        return "bellmanford" if self.space.negative else "breadthfirst" if self.space.uniform else "dijkstra"

    @property
    def why(self) -> str:
        """The reason for that."""
        if self._swept:
            return indexed.SWEEPING[1]
        if self.space.negative:
            return "some steps cost less than nothing, so a way that looks dear may still turn out cheapest"
        return "every step costs the same" if self.space.uniform else "steps differ in cost and every node is wanted"

    @property
    def farthest(self) -> Any:
        """The reached node that costs the most, or None if there is none."""
        slots = self._tree.reached
        return (
            self.space.nodes_at(self._tree.numbers(slots[[self._tree.cost[slots].argmax()]]))[0] if len(slots) else None
        )

    def _slot(self, node: Any) -> int | None:
        return self._tree.slot(self.space.place(node, "node"))

    def __getitem__(self, node: Any) -> float:
        slot = self._slot(node)
        return inf if slot is None else self.space.plain(self._tree.cost.item(slot))

    def __contains__(self, node: object) -> bool:
        return node in self.space and self._slot(node) is not None

    def get(self, node: Any, default: Any = None) -> Any:
        """Return the cost of a node if it was reached, else `default`."""
        return self[node] if node in self else default  # noqa: SIM401

    def __len__(self) -> int:
        return len(self._tree.reached)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.space.nodes_at(self._tree.numbers(self._nearest_first())))

    def _nearest_first(self) -> Numbers:
        slots = self._tree.reached
        return slots[np.argsort(self._tree.cost[slots], kind="stable" if len(slots) < 5000 else None)]

    def to_dict(self) -> dict[Any, float]:
        """Return the reached nodes and their costs, nearest first. It is `dict(distances)`, but much faster."""
        slots = self._nearest_first()
        nodes = self.space.nodes_at(self._tree.numbers(slots))
        return dict(zip(nodes, self.space.plain_all(self._tree.cost[slots]), strict=True))

    def items(self) -> Any:
        """Return the reached nodes with their costs, nearest first."""
        return self.to_dict().items()

    def values(self) -> Any:
        """Return the costs of the reached nodes, least first."""
        return self.to_dict().values()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        costs = self.space.arrange(self._tree.all_costs())
        return costs.copy() if copy else costs

    def _reached_slot(self, node: Any) -> int:
        if (slot := self._slot(node)) is not None:
            return slot
        limit = self._query.limit
        within = "" if limit == inf else f" within the limit of {self.space.format_cost(limit)}"
        raise NoRoute(
            f"no route joins {self.space.format_all(self._query.starts)} and {self.space.format(node)}{within}"
        )

    def route_to(self, node: Any) -> Route:
        """Return the cheapest route from the source to `node` or, with `reverse=True`, from `node` to the source."""
        slot = self._reached_slot(node)
        path = self._tree.path_to(slot)
        ends = [int(path[-1])]
        if self._reverse:
            query, path = self._query.but(starts=ends, goals=self._query.starts), path[::-1].copy()
        else:
            query = self._query.but(goals=ends)
        return Route(query, Found(path, self.expanded, True, cost=self._tree.cost.item(slot)), self.method, self.why)

    @property
    def nearest(self) -> "Pointers":
        """For each node, the source that is nearest."""
        return Pointers(self, self._tree.root)

    @property
    def next_step(self) -> "Pointers":
        """For each node, its neighbour on the way to the nearest source: a flow field. A source points to itself.

        Where steps are one-way, or cost more in one direction, use `reverse=True` to get steps that can be walked.
        """
        return Pointers(self, self._tree.previous)

    @property
    def area(self) -> Any:
        """On a street map, the ground that was reached, as a Shapely polygon."""
        raise AttributeError(f"the distances on a {self.space.kind} have no area; see np.asarray(distances)")

    def draw(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Draw the costs as a heat map on their grid, maze or street map, and save the picture."""
        from clew.draw import save_distances

        save_distances(self, path, **options)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the costs as `.csv`, `.json`, `.npy`, a raster's `.tif` or a street map's `.geojson`; or draw them."""
        from clew.model.saving import save_distances

        save_distances(self, path)

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        costs = [{"node": self.space.to_json(node), "cost": cost} for node, cost in self.to_dict().items()]
        fields = {"reached": len(self), "expanded": self.expanded, "method": self.method, "why": self.why}
        return fields | {"notes": self.space.notes, "distances": costs}

    def _repr_png_(self) -> bytes | None:
        from clew.draw import distances_png

        return distances_png(self)

    def __repr__(self) -> str:
        source = f"{'to' if self._reverse else 'from'} {self.space.format_all(self._query.starts)}"
        notes = "".join(f"; {note}" for note in self.space.notes)
        return f"<Distances {source}: {count(len(self), 'node')} reached{notes}>"


class Pointers:
    """A node for each reached node: `pointers[node]`.

    As an array it holds the indices of a cell, along a last axis, or the place of a node in `graph.nodes`;
    and -1 for a node that was not reached.
    """

    def __init__(self, distances: Distances, slots: Numbers) -> None:
        self._distances, self._slots = distances, slots

    def __getitem__(self, node: Any) -> Any:
        slot = self._distances._reached_slot(node)
        return self._distances.space.nodes_at(self._distances._tree.numbers(self._slots[slot : slot + 1]))[0]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        tree, space = self._distances._tree, self._distances.space
        targets = space.indices_of(tree.numbers(self._slots[tree.reached]))
        pointers = np.full((tree.size, *targets.shape[1:]), -1, np.int32)
        pointers[tree.numbers(tree.reached)] = targets
        return space.arrange(pointers)
