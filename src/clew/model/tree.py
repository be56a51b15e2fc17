"""The shortest-path tree that a search found, kept apart from the search so that it can serve another query."""

from functools import cached_property

import numpy as np

from clew.errors import BadInput
from clew.model.bellmanford import in_order, round_by_round
from clew.model.query import Query
from clew.search.arrays import Costs, Numbers, view
from clew.search.bestfirst import Goal, Search
from clew.search.trees import path_to, roots


def spread(query: Query, reverse: bool, goal: Goal | None = None) -> Search:
    """Find the cheapest way to every node, or to those that `goal` waits for. The caller ends the search.

    With negative costs the limit is left to the caller, since a way may pass it and come back.
    """
    transitions = query.transitions
    links = transitions.backward if reverse else transitions.forward
    if transitions.negative:
        return (round_by_round if transitions.levels is None else in_order)(query, links)
    search = query.begin(links, None, goal, transitions.bucket_width)
    query.deadline.run(search)
    return search


class Tree:
    """A cost and a previous node for each slot. After a short search, only the touched nodes have slots."""

    def __init__(self, query: Query, reverse: bool = False) -> None:
        search = spread(query, reverse)
        self._query, self._reverse = query, reverse
        self.size, self.expanded = query.transitions.size, search.expanded
        self.cost: Costs = np.asarray(search.best)[: self.size]
        self._found_from: Numbers | None = np.asarray(search.came_from)[: self.size]
        self.listed = search.touched_nodes()  # the node in each slot; None if every node has its own
        if self.listed is not None and 16 * len(self.listed) > self.size:  # then copying all beats sorting some
            self.cost, self._found_from, self.listed = self.cost.copy(), self._found_from.copy(), None
            query.end(search)
        elif self.listed is not None:
            self.listed = np.sort(self.listed)
            self.cost, self._found_from = self.cost[self.listed], self._found_from[self.listed]
            query.end(search)
        if query.avoid:
            self.cost[self.cost == -np.inf] = np.inf
        self._known = self.cost
        if query.transitions.negative:
            self.cost = np.where(self.cost <= query.limit, self.cost, np.inf)
        self.cost.flags.writeable = False

    @cached_property
    def _came_from(self) -> Numbers:
        """The node before each slot. Where steps are free or the index gave the costs, that takes another search."""
        query = self._query.afresh()
        if self._found_from is not None and not query.transitions.free:
            return self._found_from
        if query.transitions.free:
            query = query.with_tolls(len(self.reached))
        search, numbers = spread(query, self._reverse), self.numbers(np.arange(len(self.cost), dtype=np.int32))
        came_from, reached = np.asarray(search.came_from)[numbers], self.cost < np.inf
        sound = (np.asarray(search.best)[numbers[reached]] < np.inf).all()
        query.end(search)
        if sound and np.isin(came_from[reached], numbers[reached], kind="table").all():
            return came_from
        if self._found_from is None:
            raise BadInput("this index is damaged; prepare and save it again")
        return self._found_from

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
    """The costs come from the index of a prepared space."""

    def __init__(self, query: Query, reverse: bool) -> None:
        from clew.model.manytomany import sweep

        self._query, self._reverse = query, reverse
        self.cost = self._known = sweep(query, reverse)
        self.cost.flags.writeable = False
        self.size = self.expanded = len(self.cost)
        self.listed = self._found_from = None


class Through(Tree):
    """The cost of the best route through each node, from a tree out of the starts and one into the goals."""

    def __init__(self, query: Query, ahead: Tree, behind: Tree) -> None:
        self.ahead, self.behind, self.listed = ahead, behind, None
        self.size, self.expanded = ahead.size, ahead.expanded + behind.expanded
        costs = ahead.all_costs() + behind.all_costs()
        self.passed = query.binding.cheapest_aliases(query, costs)  # the number under which each node is passed
        costs = costs if self.passed is None else costs[self.passed]
        self.cost = np.where(costs <= query.limit, costs, np.inf)
        self.cost.flags.writeable = False

    @property
    def previous(self) -> Numbers:
        raise BadInput("a corridor has no sources and no flow; ask `distances` for those")

    def stop(self, slot: int) -> int:
        """Return the number at which the two halves of a node's route meet."""
        return slot if self.passed is None else int(self.passed[slot])

    def path_to(self, slot: int) -> Numbers:
        """Return the whole route through a slot."""
        out, back = (tree.path_to(tree.slot(self.stop(slot)) or 0) for tree in (self.ahead, self.behind))
        return np.concatenate([out, back[-2::-1]])
