"""A Fibonacci heap (Fredman and Tarjan, 1987): a ring of heap-ordered trees that is tidied only when it must be.

Pushing melds a new tree into the ring. Popping links trees of equal degree until all degrees differ. Lowering a
key cuts the node loose, and a parent that loses a second child is cut loose too, which keeps the trees bushy.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, Reals, grown, view, zeros
from clew.search.queues import ExactQueue, Ties

if not cython.compiled:
    from clew.search.queues import NOBODY

    ABSENT, WHOLE, BEREAVED = range(3)  # a bereaved node has lost one child since it got its parent


class Fibonacci(ExactQueue):
    """Pushing and lowering a key take O(1), and popping O(log n), all amortised."""

    def __init__(self, capacity: int, ties: Ties | None = None) -> None:
        self.key: Reals = zeros(capacity, float)
        self.parent: Ints = zeros(capacity)
        self.child: Ints = zeros(capacity)
        self.left: Ints = zeros(capacity)
        self.right: Ints = zeros(capacity)
        self.degree: Ints = zeros(capacity, np.uint8)
        self.status: Ints = zeros(capacity, np.uint8)
        self.root_of_degree: Ints = view(np.full(64, NOBODY, np.int32))
        self.least: int = NOBODY
        self.ties = ties
        self.floor = 0

    def reserve(self, capacity: int) -> None:
        self.key = grown(self.key, capacity)
        self.parent, self.child = grown(self.parent, capacity), grown(self.child, capacity)
        self.left, self.right = grown(self.left, capacity), grown(self.right, capacity)
        self.degree, self.status = grown(self.degree, capacity), grown(self.status, capacity)

    def clear(self) -> None:
        while self.least != NOBODY:
            self.least = self._dissolve(self.least)

    def push(self, node: int, key: float) -> None:
        if self.status[node] == ABSENT:
            self.key[node] = key
            self.child[node] = NOBODY
            self.degree[node] = 0
            self.left[node] = self.right[node] = node
            self._add_root(node)
        elif key <= self.key[node]:
            self.key[node] = key
            if self.parent[node] != NOBODY and self._before(node, self.parent[node]):
                self._cut(node)
            elif self.parent[node] == NOBODY and self._before(node, self.least):
                self.least = node

    def pop(self) -> int:
        top = self.least
        if top != NOBODY:
            self.floor = self.key[top]
            self.remove(top)
        return top

    def peek(self) -> int:
        return self.least

    def remove(self, node: int) -> None:
        self._cut(node)
        self._consolidate(self._dissolve(node))

    def _dissolve(self, root: int) -> int:
        """Take a root away and make roots of its children. Return the ring of roots."""
        self.status[root] = ABSENT
        return self._meld(self._unlink(root), self.child[root])

    def _consolidate(self, ring: int) -> None:
        highest = -1
        while ring != NOBODY:
            tree = ring
            ring = self._unlink(tree)
            while (rival := self.root_of_degree[self.degree[tree]]) != NOBODY:
                self.root_of_degree[self.degree[tree]] = NOBODY
                if self._before(rival, tree):
                    tree, rival = rival, tree
                self.parent[rival], self.status[rival] = tree, WHOLE
                self.child[tree] = self._meld(self.child[tree], rival)
                self.degree[tree] += 1
            self.root_of_degree[self.degree[tree]] = tree
            highest = max(highest, self.degree[tree])
        self.least = NOBODY
        for degree in range(highest + 1):
            if self.root_of_degree[degree] != NOBODY:
                self._add_root(self.root_of_degree[degree])
                self.root_of_degree[degree] = NOBODY

    def _cut(self, node: int) -> None:
        """Make a root of `node`, and of each ancestor for which this is the second lost child."""
        while (parent := self.parent[node]) != NOBODY:
            self.child[parent] = self._unlink(node)
            self.degree[parent] -= 1
            self._add_root(node)
            if self.status[parent] == WHOLE:
                self.status[parent] = BEREAVED
                break
            node = parent

    def _add_root(self, node: int) -> None:
        self.parent[node], self.status[node] = NOBODY, WHOLE
        self._meld(self.least, node)
        if self.least == NOBODY or not self._before(self.least, node):
            self.least = node

    def _meld(self, one: int, other: int) -> int:
        """Join two rings, either of which may be empty, and return a member."""
        if one == NOBODY or other == NOBODY:
            return max(one, other)
        after_one, before_other = self.right[one], self.left[other]
        self.right[one], self.left[other] = other, one
        self.right[before_other], self.left[after_one] = after_one, before_other
        return one

    def _unlink(self, node: int) -> int:
        """Make `node` a ring of its own, and return a member of the ring that it left."""
        rest = self.right[node]
        self.left[rest] = self.left[node]
        self.right[self.left[rest]] = rest
        self.left[node] = self.right[node] = node
        return NOBODY if rest == node else rest

    def _before(self, one: int, other: int) -> bool:
        if self.ties is not None and self.key[one] == self.key[other]:
            return self.ties.first(one, other)
        return self.key[one] < self.key[other]
