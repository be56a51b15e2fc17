"""A d-ary heap (Johnson, 1975): no key is below its parent's.

With four children to a parent it is half as deep as a binary heap, and siblings share a cache line.
"""

import cython

from clew.search.arrays import Ints, Reals, grown, zeros
from clew.search.queues import ExactQueue, Ties

if not cython.compiled:
    from clew.search.machine import prefetch
    from clew.search.queues import NOBODY

    ARITY, CACHED = 4, 20_000


class Heap(ExactQueue):
    """Every operation takes O(log n), whatever the keys.

    Only a heap with `ties` keeps track of where each node is, which `remove` needs. A search is better off without:
    when it lowers a key, the older entry is simply left to come out later.
    """

    def __init__(self, capacity: int, ties: Ties | None = None) -> None:
        self.keys: Reals = zeros(64, float)
        self.nodes: Ints = zeros(64)
        self.place_of: Ints = zeros(0 if ties is None else capacity)  # a node's slot plus one; 0 if it is not queued
        self.ties = ties
        self.size = 0
        self.floor = 0

    def reserve(self, capacity: int) -> None:
        if self.ties is not None:
            self.place_of = grown(self.place_of, capacity)

    def clear(self) -> None:
        self.size = 0

    def push(self, node: int, key: float) -> None:
        if self.ties is not None and self.place_of[node]:
            self._rise(self.place_of[node] - 1, node, key)
        else:
            if self.size == len(self.keys):
                with cython.gil:
                    self.keys, self.nodes = grown(self.keys, 2 * self.size), grown(self.nodes, 2 * self.size)
            self.size += 1
            self._rise(self.size - 1, node, key)

    def pop(self) -> int:
        if self.size == 0:
            return NOBODY
        top, self.floor = self.nodes[0], self.keys[0]
        self._vacate(0)
        return top

    def peek(self) -> int:
        return self.nodes[0] if self.size else NOBODY

    def remove(self, node: int) -> None:
        self._vacate(self.place_of[node] - 1)

    def _vacate(self, slot: int) -> None:
        if self.ties is not None:
            self.place_of[self.nodes[slot]] = 0
        self.size -= 1
        if slot < self.size:
            # The last entry nearly always belongs near the bottom, so look for its place from there.
            self._rise(self._sink_hole(slot), self.nodes[self.size], self.keys[self.size])

    def _rise(self, slot: int, node: int, key: float) -> None:
        while slot > 0:
            parent = (slot - 1) // ARITY
            if self._before(parent, node, key):
                break
            self._place(slot, self.nodes[parent], self.keys[parent])
            slot = parent
        self._place(slot, node, key)

    def _sink_hole(self, slot: int) -> int:
        """Fill an empty slot with its least child, and so on down. Return the leaf that is left empty."""
        while (eldest := ARITY * slot + 1) < self.size:
            if self.size > CACHED and ARITY * (eldest + ARITY) < self.size:  # the next turn needs some of these
                prefetch(cython.address(self.keys[ARITY * eldest + 1]))
                prefetch(cython.address(self.keys[ARITY * (eldest + 2)]))
                prefetch(cython.address(self.keys[ARITY * (eldest + ARITY)]))
            least = self._least_of_four(eldest) if eldest + ARITY <= self.size else NOBODY
            if least == NOBODY or (self.ties is not None and self._is_tied(eldest, least)):
                least = eldest
                for child in range(eldest + 1, min(eldest + ARITY, self.size)):
                    least += (child - least) * self._before(child, self.nodes[least], self.keys[least])
            self._place(slot, self.nodes[least], self.keys[least])
            slot = least
        return slot

    def _least_of_four(self, first: int) -> int:
        # Arithmetic, because a branch here would be mispredicted half the time.
        one, two, three, four = self.keys[first], self.keys[first + 1], self.keys[first + 2], self.keys[first + 3]
        left, right = first + (two < one), first + 2 + (four < three)
        return left + (right - left) * (min(three, four) < min(one, two))

    def _is_tied(self, first: int, least: int) -> bool:
        key, keys = self.keys[least], 0
        for child in range(first, first + ARITY):
            keys += self.keys[child] == key
        return keys > 1

    def _before(self, slot: int, node: int, key: float) -> bool:
        if self.ties is not None and self.keys[slot] == key:
            return self.ties.first(self.nodes[slot], node)
        return self.keys[slot] < key

    def _place(self, slot: int, node: int, key: float) -> None:
        self.keys[slot] = key
        self.nodes[slot] = node
        if self.ties is not None:
            self.place_of[node] = slot + 1
