"""The overlay graph, which is what remains during contraction: lists of neighbours that grow and shrink."""

from math import inf

import cython
import numpy as np

from clew.search.arcs import ArcArrays
from clew.search.arrays import MOST_NODES, Ints, Numbers, Reals, grown, view, zeros

if not cython.compiled:
    OUT, IN = 0, 1

NEVER = inf


class OverlayGraph:
    """A node has one entry for each neighbour, from `begin[node]` on. The neighbour's entry for it is its `twin`.

    Entry `e` holds the cheapest arc each way, at `2 * e + OUT` and `2 * e + IN` of `cost` and `arc`. When a node is
    taken out, its own entries stay as they were: they are its arcs to higher ranks.
    """

    def __init__(self, room: Numbers) -> None:
        starts = np.cumsum(room, dtype=np.int64)
        self.used = int(room.sum(dtype=np.int64))
        self.begin: Ints = view((starts - room).astype(np.int32))
        self.room: Ints = view(room)
        self.degree: Ints = zeros(len(room))
        self.neighbour: Ints = zeros(0)
        self.twin: Ints = zeros(0)
        self.arc: Ints = zeros(0)
        self.cost: Reals = zeros(0, float)
        self.entries = self.work = 0
        self._grow()

    def join(self, tail: int, head: int, cost: float, arc: int) -> bool:
        """Add an arc unless one as cheap is there, and say whether it was added."""
        entry = self._find(tail, head)
        if entry < 0:
            entry, other = self._append(tail, head), self._append(head, tail)
            self.twin[entry], self.twin[other] = other, entry
        if cost >= self.cost[2 * entry + OUT]:
            return False
        self.cost[2 * entry + OUT] = self.cost[2 * self.twin[entry] + IN] = cost
        self.arc[2 * entry + OUT] = self.arc[2 * self.twin[entry] + IN] = arc
        return True

    def take_out(self, node: int) -> None:
        """Make a node's neighbours forget it."""
        for entry in range(self.begin[node], self.begin[node] + self.degree[node]):
            other = self.neighbour[entry]
            self.degree[other] -= 1
            if self.twin[entry] != self.begin[other] + self.degree[other]:
                self._move(self.begin[other] + self.degree[other], self.twin[entry])
        self.entries -= 2 * self.degree[node]

    def _find(self, tail: int, head: int) -> int:
        # Looking from the end with fewer neighbours keeps a hub cheap.
        owner, sought = (tail, head) if self.degree[tail] <= self.degree[head] else (head, tail)
        self.work += self.degree[owner]
        for entry in range(self.begin[owner], self.begin[owner] + self.degree[owner]):
            if self.neighbour[entry] == sought:
                return entry if owner == tail else self.twin[entry]
        return -1

    def _append(self, node: int, other: int) -> int:
        if self.degree[node] == self.room[node]:
            self.room[node] += self.room[node] // 2 + 3
            begin = self.used
            self.used += self.room[node]
            if self.used > len(self.neighbour):
                with cython.gil:
                    self._grow()
            for place in range(self.degree[node]):
                self._move(self.begin[node] + place, begin + place)
            self.begin[node] = begin
        entry = self.begin[node] + self.degree[node]
        self.degree[node] += 1
        self.entries += 1
        self.neighbour[entry] = other
        self.cost[2 * entry + OUT] = self.cost[2 * entry + IN] = NEVER
        return entry

    def _move(self, old: int, new: int) -> None:
        self.neighbour[new], self.twin[new] = self.neighbour[old], self.twin[old]
        self.twin[self.twin[new]] = new
        for way in range(2):
            self.cost[2 * new + way], self.arc[2 * new + way] = self.cost[2 * old + way], self.arc[2 * old + way]

    def _grow(self) -> None:
        if self.used > MOST_NODES:
            raise MemoryError
        size = min(2 * self.used + 64, MOST_NODES)
        self.neighbour, self.twin = grown(self.neighbour, size), grown(self.twin, size)
        self.cost, self.arc = grown(self.cost, 2 * size), grown(self.arc, 2 * size)

    def is_two_way(self) -> bool:
        """Say whether every arc has a reverse at the same cost."""
        costs = np.asarray(self.cost)[: 2 * self.used]
        return bool((costs[OUT::2] == costs[IN::2]).all())

    def by_rank(self, order: Ints, rank: Ints, way: int) -> ArcArrays:
        """Return the arcs out of some nodes or into them, with a rank for the other end."""
        most = int(np.asarray(self.degree)[np.asarray(order)].sum(dtype=np.int64))
        first, head, cost, arc = zeros(len(order) + 1), zeros(most + 1), zeros(most + 1, float), zeros(most + 1)
        count = 0
        for place in range(len(order)):
            for entry in range(self.begin[order[place]], self.begin[order[place]] + self.degree[order[place]]):
                head[count], cost[count] = rank[self.neighbour[entry]], self.cost[2 * entry + way]
                arc[count] = self.arc[2 * entry + way]
                count += cost[count] < NEVER
            first[place + 1] = count
        return ArcArrays(np.asarray(first), np.asarray(head)[:count], np.asarray(cost)[:count], np.asarray(arc)[:count])
