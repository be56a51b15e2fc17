"""A graph as flat arrays: the arcs out of node `n` stand at `first[n]` up to `first[n + 1]`."""

from typing import NamedTuple

import cython
import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search

if not cython.compiled:
    from clew.search.machine import prefetch


class ArcArrays(NamedTuple):
    """16 bytes an arc. `head` and `cost` have one spare entry, so that the address past the last can be taken."""

    first: Numbers
    head: Numbers
    cost: Costs
    edge: Numbers  # the place of each arc's edge in the order that the user gave


class Arcs(Links):
    """The links of a graph."""

    def __init__(self, arrays: ArcArrays) -> None:
        self.calls_python = False
        self.arrays = arrays
        self.first: Ints = view(arrays.first)
        self.head: Ints = view(arrays.head)
        self.cost: Reals = view(arrays.cost)
        self.size = len(self.first) - 1

    def __reduce__(self) -> tuple[type, tuple[ArcArrays]]:
        return Arcs, (self.arrays,)

    def expand(self, node: int, search: Search) -> int:
        so_far = search.best[node]
        for arc in range(self.first[node], self.first[node + 1]):
            there = self.head[arc]
            if so_far + self.cost[arc] < search.best[there]:
                prefetch(cython.address(self.head[self.first[there]]))
                prefetch(cython.address(self.cost[self.first[there]]))
                search.reach(there, node, so_far + self.cost[arc])
        return self.first[node + 1] - self.first[node]

    def along(self, path: Ints) -> Numbers:
        """Return the cheapest arc for each step of a path."""
        arcs = np.empty(len(path) - 1, np.int32)
        taken = view(arcs)
        for step in range(len(path) - 1):
            cheapest = -1
            for arc in range(self.first[path[step]], self.first[path[step] + 1]):
                if self.head[arc] == path[step + 1] and (cheapest < 0 or self.cost[arc] < self.cost[cheapest]):
                    cheapest = arc
            taken[step] = cheapest
        return arcs


def sort_arcs(size: int, tails: Ints, heads: Ints, costs: Reals, two_way: bool) -> ArcArrays:
    """Group edges by their tails with a counting sort, keeping their order. A two-way edge makes two arcs."""
    count = len(tails) * (1 + two_way)
    starts = np.zeros(size + 2, np.int32)
    arrays = ArcArrays(starts[: size + 1], np.zeros(count + 1, np.int32), np.zeros(count + 1), np.empty(count, np.int32))
    first, head, cost, edge_of = view(starts), view(arrays.head), view(arrays.cost), view(arrays.edge)
    with cython.nogil:
        # Counting two places ahead, then filling one place ahead, leaves each node's start in its own place.
        for edge in range(len(tails)):
            first[tails[edge] + 2] += 1
            first[heads[edge] + 2] += two_way
        for node in range(size):
            first[node + 2] += first[node + 1]
        for edge in range(len(tails)):
            for way in range(1 + two_way):
                tail = heads[edge] if way else tails[edge]
                arc = first[tail + 1]
                first[tail + 1] += 1
                head[arc], cost[arc], edge_of[arc] = tails[edge] if way else heads[edge], costs[edge], edge
    return arrays
