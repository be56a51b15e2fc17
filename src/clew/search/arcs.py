"""A graph as flat arrays: the arcs out of node `n` stand at `first[n]` up to `first[n + 1]`."""

from typing import NamedTuple

import cython
import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search
from clew.search.queues import Batch

if not cython.compiled:
    from clew.search.bestfirst import MOST_OFFERS
    from clew.search.machine import prefetch


class ArcArrays(NamedTuple):
    """16 bytes an arc. `head` and `cost` have one spare entry, so that the address past the last can be taken."""

    first: Numbers
    head: Numbers
    cost: Costs
    edge: Numbers  # the place of each arc's edge in the order that the user gave

    def views(self) -> tuple[Ints, Ints, Reals, Ints]:
        """Look at all four the way a kernel does."""
        return view(self.first), view(self.head), view(self.cost), view(self.edge)


class Arcs(Links):
    """The links of a graph."""

    def __init__(self, arrays: ArcArrays) -> None:
        self.calls_python = False
        self.arrays = arrays
        self.first, self.head, self.cost, _ = arrays.views()

    def __reduce__(self) -> tuple[type, tuple[ArcArrays]]:
        return Arcs, (self.arrays,)

    def expand_all(self, batch: Batch, search: Search) -> int:
        for place in range(batch.size):
            self._fetch(batch.node[place])
        steps = offer = 0
        for place in range(batch.size):
            node = batch.node[place]
            so_far, first, end = search.best[node], self.first[node], self.first[node + 1]
            steps += end - first
            if end - first > MOST_OFFERS:
                self._expand_hub(node, search)
                continue
            for arc in range(first, end):
                there, cost = self.head[arc], so_far + self.cost[arc]
                search.offers.node[offer], search.offers.via[offer], search.offers.cost[offer] = there, node, cost
                offer += cost < search.best[there]
        search.offers.size = offer
        if batch.size == 1:  # a heap gives no notice of what comes next, so fetch for the nodes that join it
            for place in range(offer):
                self._fetch(search.offers.node[place])
        return steps

    def _fetch(self, node: int) -> None:
        prefetch(cython.address(self.head[self.first[node]]))
        prefetch(cython.address(self.cost[self.first[node]]))

    def _expand_hub(self, node: int, search: Search) -> None:
        so_far = search.best[node]
        for arc in range(self.first[node], self.first[node + 1]):
            if so_far + self.cost[arc] < search.best[self.head[arc]]:
                search.reach(self.head[arc], node, so_far + self.cost[arc])

    def along(self, path: Ints) -> Numbers:
        """Return the cheapest arc for each step of a path."""
        arcs = np.empty(len(path) - 1, np.int32)
        taken = view(arcs)
        for step in range(len(path) - 1):
            taken[step] = self._cheapest(path[step], path[step + 1])
        return arcs

    def cost_along(self, path: Ints) -> float:
        """Return the cost of those arcs."""
        total = 0.0
        for step in range(len(path) - 1):
            total += self.cost[self._cheapest(path[step], path[step + 1])]
        return total

    def _cheapest(self, tail: int, head: int) -> int:
        cheapest = -1
        for arc in range(self.first[tail], self.first[tail + 1]):
            if self.head[arc] == head and (cheapest < 0 or self.cost[arc] < self.cost[cheapest]):
                cheapest = arc
        return cheapest


def sort_arcs(size: int, tails: Ints, heads: Ints, costs: Reals, two_way: bool) -> ArcArrays:
    """Group edges by their tails with a counting sort, keeping their order. A two-way edge makes two arcs."""
    count = len(tails) * (1 + two_way)
    starts = np.zeros(size + 2, np.int32)
    arrays = ArcArrays(
        starts[: size + 1], np.zeros(count + 1, np.int32), np.zeros(count + 1), np.empty(count, np.int32)
    )
    first, head, cost, edge_of = view(starts), view(arrays.head), view(arrays.cost), view(arrays.edge)
    with cython.nogil:
        # Counting two places ahead, then filling one place ahead, leaves each node's start in its own place.
        for edge in range(len(tails)):
            first[tails[edge] + 2] += 1
            if two_way:  # otherwise a head may be any number
                first[heads[edge] + 2] += 1
        for node in range(size):
            first[node + 2] += first[node + 1]
        for edge in range(len(tails)):
            for way in range(1 + two_way):
                tail = heads[edge] if way else tails[edge]
                arc = first[tail + 1]
                first[tail + 1] += 1
                head[arc], cost[arc], edge_of[arc] = tails[edge] if way else heads[edge], costs[edge], edge
    return arrays
