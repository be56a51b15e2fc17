"""A d-ary heap (Johnson, 1975): no key is below its parent's.

With four children to a parent it is half as deep as a binary heap, and siblings share a cache line.
"""

import cython

from clew.search.arrays import Ints, Reals, grown, zeros
from clew.search.queues import ExactQueue, Ties

if not cython.compiled:
    from clew.search.queues import NOBODY

    ARITY = 4


class Heap(ExactQueue):
    """Every operation takes O(log n), whatever the keys."""

    def __init__(self, capacity: int, ties: Ties | None = None) -> None:
        self.keys: Reals = zeros(64, float)
        self.nodes: Ints = zeros(64)
        self.place_of: Ints = zeros(capacity)  # a node's slot plus one; 0 when it is not queued
        self.ties = ties
        self.size = 0
        self.floor = 0

    def reserve(self, capacity: int) -> None:
        self.place_of = grown(self.place_of, capacity)

    def clear(self) -> None:
        for slot in range(self.size):
            self.place_of[self.nodes[slot]] = 0
        self.size = 0

    def push(self, node: int, key: float) -> None:
        slot = self.place_of[node] - 1
        if slot < 0:
            if self.size == len(self.keys):
                with cython.gil:
                    self.keys, self.nodes = grown(self.keys, 2 * self.size), grown(self.nodes, 2 * self.size)
            self.size += 1
            self._rise(self.size - 1, node, key)
        elif key <= self.keys[slot]:
            self._rise(slot, node, key)

    def pop(self) -> int:
        if self.size == 0:
            return NOBODY
        top = self.nodes[0]
        self.floor = self.keys[0]
        self.remove(top)
        return top

    def peek(self) -> int:
        return self.nodes[0] if self.size else NOBODY

    def remove(self, node: int) -> None:
        slot = self.place_of[node] - 1
        self.place_of[node] = 0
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
            if eldest + ARITY <= self.size:
                least = self._lesser(self._lesser(eldest, eldest + 1), self._lesser(eldest + 2, eldest + 3))
            else:
                least = self._lesser(self._lesser(eldest, min(eldest + 1, self.size - 1)), self.size - 1)
            self._place(slot, self.nodes[least], self.keys[least])
            slot = least
        return slot

    def _lesser(self, one: int, other: int) -> int:
        # Arithmetic, because a branch here would be mispredicted half the time.
        return one + (other - one) * self._before(other, self.nodes[one], self.keys[one])

    def _before(self, slot: int, node: int, key: float) -> bool:
        if self.ties is not None and self.keys[slot] == key:
            return self.ties.first(self.nodes[slot], node)
        return self.keys[slot] < key

    def _place(self, slot: int, node: int, key: float) -> None:
        self.keys[slot] = key
        self.nodes[slot] = node
        self.place_of[node] = slot + 1
