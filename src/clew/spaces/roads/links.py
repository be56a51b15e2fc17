"""What the best-first loop needs to search a street map with a query's own points added."""

from typing import Any

import cython
import numpy as np

from clew.search.arcs import Arcs
from clew.search.arrays import Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search
from clew.search.orders import Heuristic
from clew.search.queues import Batch

if not cython.compiled:
    from clew.spaces.roads.views import lower_bound

    SIEVE = 4096


class Joined(Links):
    """The arcs of a map, with some steps added and some stretches closed.

    The added steps are sorted by their tails. A node that is numbered after the map's own leads on only where the
    search began at it. `touched` lists the nodes that have an added step or a closed arc.
    """

    def __init__(self, arcs: Arcs, added: Any, closed: Numbers, touched: list[int]) -> None:
        self.calls_python = False
        self.arcs, self.lane, self.fixed = arcs, view(arcs.arrays.edge), len(arcs.arrays.first) - 1
        self.tail: Ints = view(added.tail)
        self.head: Ints = view(added.head)
        self.cost: Reals = view(added.cost)
        self.closed: Ints = view(closed)
        self.sieve: Ints = view(np.zeros(SIEVE, np.uint8))  # spares nearly every node a look at those lists
        self._sift(touched)

    def _sift(self, nodes: list[int]) -> None:
        for node in nodes:
            self.sieve[node % SIEVE] = 1

    def expand_all(self, batch: Batch, search: Search) -> int:
        size, plain = batch.size, 0
        for place in range(size):
            node = batch.node[place]
            if node >= self.fixed or self.sieve[node % SIEVE]:
                self.expand(node, search)
            else:
                batch.node[plain] = node
                plain += 1
        batch.size = plain
        steps = self.arcs.expand_all(batch, search)
        batch.size = size
        return steps

    def expand(self, node: int, search: Search) -> int:
        so_far = search.best[node]
        if node < self.fixed:
            for arc in range(self.arcs.first[node], self.arcs.first[node + 1]):
                if self._is_open(arc):
                    search.reach(self.arcs.head[arc], node, so_far + self.arcs.cost[arc])
        elif search.came_from[node] != node:
            return 0
        for step in range(lower_bound(self.tail, node), lower_bound(self.tail, node + 1)):
            search.reach(self.head[step], node, so_far + self.cost[step])
        return 0

    def _is_open(self, arc: int) -> bool:
        stretch = self.lane[arc] // 2
        place = lower_bound(self.closed, stretch)
        return place == len(self.closed) or self.closed[place] != stretch


class AtJunctions(Heuristic):
    """A heuristic that knows only the map's own nodes. Any other is a start or a goal, and gets 0."""

    def __init__(self, heuristic: Heuristic, fixed: int) -> None:
        super().__init__()
        self.heuristic, self.fixed = heuristic, fixed

    def estimate(self, node: int) -> float:
        return self.heuristic.estimate(node) if node < self.fixed else 0.0
