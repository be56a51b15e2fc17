"""The cheapest ways that a search found, kept apart from the search so that it can serve another query."""

from functools import cached_property

import numpy as np

from clew.errors import BadInput
from clew.model.methods import spread
from clew.model.query import Query
from clew.search.arrays import Costs, Numbers, view
from clew.search.bestfirst import Links
from clew.search.trees import path_to, roots


class Tree:
    """A cost and a previous node for each slot. After a short search, only the touched nodes have slots."""

    def __init__(self, query: Query, links: Links) -> None:
        space = query.space
        search = spread(query, links)
        self.size, self.expanded = space.size, search.expanded
        self.cost: Costs = np.asarray(search.best)[: space.size]
        self._came_from: Numbers = np.asarray(search.came_from)[: space.size]
        self.listed = search.touched_nodes()  # the node in each slot; None if every node has its own
        if self.listed is not None and 16 * len(self.listed) > space.size:  # then copying all beats sorting some
            self.cost, self._came_from, self.listed = self.cost.copy(), self._came_from.copy(), None
            space.pool.give_back(search)
        elif self.listed is not None:
            self.listed = np.sort(self.listed)
            self.cost, self._came_from = self.cost[self.listed], self._came_from[self.listed]
            space.pool.give_back(search)
        if query.avoid:
            self.cost[self.cost == -np.inf] = np.inf
        self._known = self.cost
        if space.negative:
            self.cost = np.where(self.cost <= query.limit, self.cost, np.inf)
        self.cost.flags.writeable = False

    def slot(self, number: int) -> int | None:
        """Return the slot of a node, or None if it was not reached."""
        slot = number if self.listed is None else int(self.listed.searchsorted(np.int32(number)))
        there = slot < len(self.cost) and (self.listed is None or self.listed[slot] == number)
        return slot if there and self.cost[slot] < np.inf else None

    def numbers(self, slots: Numbers) -> Numbers:
        """Return the nodes in some slots."""
        return slots if self.listed is None else self.listed[slots]

    @cached_property
    def reached(self) -> Numbers:
        """The slots of the nodes that were reached."""
        return np.flatnonzero(self.cost < np.inf).astype(np.int32)

    @cached_property
    def previous(self) -> Numbers:
        """The slot before each slot. A start, like a node that was not reached, points to itself."""
        before = self._came_from if self.listed is None else self.listed.searchsorted(self._came_from)
        return np.where(self._known < np.inf, before, np.arange(len(self.cost), dtype=np.int32)).astype(np.int32)

    @cached_property
    def root(self) -> Numbers:
        """The slot that each slot's way began at."""
        return roots(view(self.previous))

    def path_to(self, slot: int) -> Numbers:
        """Return the nodes from a start to a reached slot."""
        return self.numbers(path_to(view(self._came_from if self.listed is None else self.previous), slot))

    def all_costs(self) -> Costs:
        """Return the cost of every node, by number."""
        if self.listed is None:
            return self.cost
        costs = np.full(self.size, np.inf)
        costs[self.listed] = self.cost
        return costs


class Swept(Tree):
    """The costs come from the index of a prepared space. The ways are searched for when the first is wanted."""

    def __init__(self, query: Query, reverse: bool) -> None:
        from clew.model.indexed.tables import sweep

        self._query, self._reverse = query, reverse
        self.cost = self._known = sweep(query, reverse)
        self.cost.flags.writeable = False
        self.size = self.expanded = len(self.cost)
        self.listed = None

    @cached_property
    def _came_from(self) -> Numbers:  # type: ignore[override]
        from clew.search.hierarchy.query import DAMAGED

        space = self._query.space
        search = spread(self._query.afresh(), space.backward if self._reverse else space.forward)
        if (np.asarray(search.best)[: self.size][self.cost < np.inf] == np.inf).any():  # no way leads back from it
            raise BadInput(DAMAGED)
        return np.asarray(search.came_from)[: self.size]
