"""Arcs that form no cycle can be taken in an order in which every way into a node comes before any way out of it."""

import numpy as np

from clew.search.arrays import Ints, Numbers, Reals, view, zeros
from clew.search.bestfirst import Order, Search

CLOSED = np.inf


def levels(first: Ints, head: Ints, cost: Reals) -> Numbers | None:
    """Return the most arcs on any way into each node, or None if the open arcs form a cycle (Kahn, 1962)."""
    size = len(first) - 1
    found = np.zeros(size, np.int32)
    level, entering, ready = view(found), zeros(size), zeros(size + 1)
    for arc in range(first[size]):
        entering[head[arc]] += cost[arc] < CLOSED
    done = count = 0
    for node in range(size):
        ready[count] = node
        count += entering[node] == 0
    while done < count:
        node, done = ready[done], done + 1
        for arc in range(first[node], first[node + 1]):
            if cost[arc] < CLOSED:
                there = head[arc]
                level[there], ready[count] = max(level[there], level[node] + 1), there
                entering[there] -= 1
                count += entering[there] == 0
    return found if done == size else None


class ByLevel(Order):
    """Each node is expanded once, when its cost is final. A search that runs `backward` begins at the top level."""

    def __init__(self, level: Numbers, backward: bool) -> None:
        super().__init__()
        self.level: Ints = view(level)
        self.top, self.backward = level.max(initial=0) if backward else 0, backward

    def key(self, node: int, cost: float, search: Search) -> float:
        return self.top - self.level[node] if self.backward else self.level[node]
