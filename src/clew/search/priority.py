"""The heaps that the searches use, for any hashable item."""

from collections.abc import Hashable, Iterator
from math import inf
from typing import Any

import cython
import numpy as np

from clew.errors import BadInput
from clew.search.arrays import Ints, grown, zeros
from clew.search.fibonacci import Fibonacci
from clew.search.heap import Heap
from clew.search.queues import ExactQueue, Ties

if not cython.compiled:
    from clew.search.queues import NOBODY


class Entries(Ties):
    """What each numbered node stands for. The heaps order floats; what a float cannot tell apart is settled here."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.priorities: list[Any] = []
        self.vacant: int = NOBODY  # the first of a chain, which runs through `arrival`
        self.arrival: Ints = zeros(16, np.longlong)
        self.arrivals = 0
        self.failure: BaseException | None = None

    def first(self, one: int, other: int) -> bool:
        with cython.gil:
            return self._compare(one, other)

    def _compare(self, one: int, other: int) -> bool:
        try:
            if self.priorities[one] != self.priorities[other]:
                return bool(self.priorities[one] < self.priorities[other])
        except BaseException as error:  # kept until the heap is whole again
            self.failure = error
        return self.arrival[one] < self.arrival[other]


class PriorityQueue:
    """Items by rising priority, in a 4-ary heap. Ties leave in order of arrival, and items are never compared.

    Priorities are numbers, or anything else that can be ordered, such as tuples.

    >>> chores = PriorityQueue()
    >>> chores.push("dishes", 2)
    >>> chores.push("taxes", 3)
    >>> chores.push("taxes", 1)
    >>> chores.pop(), len(chores), "dishes" in chores
    ((1, 'taxes'), 1, True)
    """

    def __init__(self) -> None:
        self._entries = Entries()
        self._queue = self._make_queue(self._entries)
        self._node_of: dict[Hashable, int] = {}

    def _make_queue(self, ties: Ties) -> ExactQueue:
        return Heap(16, ties)

    def push(self, item: Hashable, priority: Any) -> None:
        """Add `item`, or change its priority. A change counts as a new arrival."""
        key, known = self._key(priority), self._node_of.get(item)
        if known is not None:
            node = known
            if priority == self._entries.priorities[node]:
                return
            lower = priority < self._entries.priorities[node]
            if not lower:
                self._queue.remove(node)
        else:
            node = self._number(item)
        self._entries.priorities[node] = priority
        self._entries.arrival[node] = self._entries.arrivals
        self._entries.arrivals += 1
        self._queue.push(node, key)
        self._raise_failure()

    def peek(self) -> tuple[Any, Any]:
        """Return the next `(priority, item)` and leave it queued. Raises IndexError when empty."""
        node = self._next()
        return self._entries.priorities[node], self._entries.items[node]

    def pop(self) -> tuple[Any, Any]:
        """Take the next `(priority, item)`. Raises IndexError when empty."""
        node = self._next()
        entry = self._entries.priorities[node], self._entries.items[node]
        del self._node_of[entry[1]]
        self._vacate(node)
        return entry

    def remove(self, item: Hashable) -> None:
        """Take `item` out. Raises KeyError if it is not queued."""
        self._vacate(self._node_of.pop(item))

    def _next(self) -> int:
        node = self._queue.peek()
        if node == NOBODY:
            raise IndexError("the queue is empty")
        return node

    def _vacate(self, node: int) -> None:
        self._queue.remove(node)
        self._entries.items[node] = self._entries.priorities[node] = None
        self._entries.arrival[node], self._entries.vacant = self._entries.vacant, node
        self._raise_failure()

    def __len__(self) -> int:
        return len(self._node_of)

    def __contains__(self, item: Hashable) -> bool:
        return item in self._node_of

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        """Give each `(priority, item)` in the order in which they would be popped, and leave them queued."""
        entries = self._entries
        arrivals = np.asarray(entries.arrival).tolist()
        order = sorted([(entries.priorities[node], arrivals[node], item) for item, node in self._node_of.items()])
        return iter([(priority, item) for priority, _, item in order])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), (list(self),)

    def __setstate__(self, state: tuple[list[tuple[Any, Any]]]) -> None:
        for priority, item in state[0]:
            self.push(item, priority)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} items>"

    @classmethod
    def __class_getitem__(cls, item: object) -> type:
        return cls

    def _key(self, priority: Any) -> float:
        """Return a float that never contradicts the order of priorities."""
        if self._node_of:
            _ = priority < self._entries.priorities[self._next()]  # what has no order is refused before any change
        while isinstance(priority, tuple) and priority:
            priority = priority[0]
        try:
            key = float(priority) if isinstance(priority, (float, int)) or hasattr(priority, "__float__") else -inf
        except OverflowError:
            key = inf if priority > 0 else -inf
        if key != key:
            raise BadInput("a priority cannot be NaN, which is neither above nor below anything")
        return key

    def _number(self, item: Hashable) -> int:
        entries = self._entries
        if entries.vacant != NOBODY:
            node, entries.vacant = entries.vacant, entries.arrival[entries.vacant]
        else:
            node = len(entries.items)
            entries.items.append(None)
            entries.priorities.append(None)
            if node == len(entries.arrival):
                entries.arrival = grown(entries.arrival, 2 * node)
                self._queue.reserve(2 * node)
        entries.items[node] = item
        self._node_of[item] = node
        return node

    def _raise_failure(self) -> None:
        if self._entries.failure is not None:
            failure, self._entries.failure = self._entries.failure, None
            raise failure


class FibonacciHeap(PriorityQueue):
    """A `PriorityQueue` in a Fibonacci heap, where adding an item or lowering its priority takes constant time.

    >>> chores = FibonacciHeap()
    >>> chores.push("dishes", 2)
    >>> chores.push("taxes", 1)
    >>> list(chores)
    [(1, 'taxes'), (2, 'dishes')]
    """

    def _make_queue(self, ties: Ties) -> ExactQueue:
        return Fibonacci(16, ties)
