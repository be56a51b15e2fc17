"""Watching the one loop an expansion at a time, through a queue that writes down what goes in and out."""

import cython

from clew.search.arrays import Ints, grown, zeros
from clew.search.bestfirst import Search
from clew.search.buckets import Buckets
from clew.search.fibonacci import Fibonacci
from clew.search.heap import Heap
from clew.search.orders import AStar, Guided
from clew.search.queues import Queue, Ties

Rank = tuple[float, float, int]  # the least leaves first: a key, and then what settles ties
Change = tuple[int, "Rank | None"]  # a node joins the frontier or moves up in it; with no rank, it leaves


class LongestWaiting(Ties):
    """The node that was queued first. Before that, A* prefers the one that has come further and so looks nearer."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.further_first = isinstance(self.search.order, AStar)
        self.turn: Ints = zeros(search.capacity)

    def lead(self, node: int) -> float:
        """Return what counts between the key and the turn."""
        return -self.search.best[node] if self.further_first else 0.0

    def first(self, one: int, other: int) -> bool:
        if self.lead(one) != self.lead(other):
            return self.lead(one) < self.lead(other)
        return self.turn[one] < self.turn[other]


class Watched(Queue):
    """Takes the place of the empty queue of a search, and hands out one node at a time."""

    def __init__(self, search: Search) -> None:
        self.search, self.ties, self.floor = search, LongestWaiting(search), 0
        self.queue: Queue = self.search.queue
        if not isinstance(self.queue, Buckets):
            self.queue = (Heap if isinstance(self.queue, Heap) else Fibonacci)(search.capacity, self.ties)
        self.search.queue, self.search.loose = self, False
        self.changes: list[Change] = []
        self.waiting: dict[int, Rank] = {}
        self.costs: dict[int, float] = {}
        self.replaced: dict[int, float | None] = {}  # the costs that have been bettered since this was last emptied

    def estimate(self, node: int) -> float | None:
        """Return the heuristic at a node, if the search follows one."""
        order = self.search.order
        return cython.cast(Guided, order).heuristic.estimate(node) if isinstance(order, Guided) else None

    def push(self, node: int, key: float) -> None:
        with cython.gil:
            self._push(node, key)

    def _push(self, node: int, key: float) -> None:
        if len(self.ties.turn) < self.search.capacity:
            self.ties.turn = grown(self.ties.turn, self.search.capacity)
            self.queue.reserve(self.search.capacity)
        self.replaced.setdefault(node, self.costs.get(node))
        self.costs[node] = self.search.best[node]
        if node in self.waiting and self.waiting[node][0] <= key:  # it keeps its place
            return
        self.ties.turn[node] = len(self.changes)
        self.waiting[node] = key, self.ties.lead(node), len(self.changes)
        self.changes.append((node, self.waiting[node]))
        self.queue.push(node, key)

    def pop(self) -> int:
        node = self.queue.pop()
        self.floor = self.queue.floor
        with cython.gil:
            if self.waiting.pop(node, None) is not None:
                self.changes.append((node, None))
        return node
