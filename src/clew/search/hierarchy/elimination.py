"""An order of the nodes, and the shortcuts that it could need at any costs.

Taking out a node joins all its neighbours to each other, with no search for a witness. The node with the fewest
neighbours goes first: the minimum degree order of sparse matrices (Tinney and Walker, 1967), which needs no positions.
"""

from typing import NamedTuple

import cython
import numpy as np

from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Ints, Numbers, grown, view, zeros
from clew.search.deadline import SLICE, Deadline
from clew.search.heap import Heap
from clew.search.hierarchy.overlay import OverlayGraph

EFFORT, LEAST_EFFORT = 100, 1_000_000  # triangles for each arc, and for any graph, past which contracting is quicker


class Chordal(NamedTuple):
    """A graph on ranks, in which the higher neighbours of a rank are all joined to each other.

    The edges of rank `r` are those from `first[r]` on, by rising `head`. Those that come up to it are listed in
    `edge_below` from `first_below[r]` on, by rising `tail`.
    """

    rank: Numbers
    first: Numbers
    head: Numbers
    first_below: Numbers
    tail: Numbers
    edge_below: Numbers


class Elimination:
    """A job for `Deadline`. `above` lists the neighbours that each node had when it went, in the `order` of going."""

    def __init__(self, arcs: ArcArrays) -> None:
        size = len(arcs.first) - 1
        self.first, self.head, _, _ = arcs.views()
        self.graph, self.queue = OverlayGraph(np.diff(arcs.first) + 1), Heap(0)
        self.level: Ints = zeros(size)  # one more than that of any neighbour that went before
        self.gone: Ints = zeros(size, np.uint8)
        self.mark: Ints = view(np.full(size, -1, np.int32))  # some node that it is known to be joined to
        self.order: Ints = zeros(size)
        self.above: Ints = zeros(2 * len(arcs.edge))
        self.loaded = self.expanded = self.listed = self.triangles = 0

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether all nodes are gone."""
        until = self.triangles + self.graph.work + work
        with cython.nogil:
            while self.expanded < len(self.order) and self.triangles + self.graph.work < until:
                self.graph.work += 1
                if self.loaded < len(self.order):
                    self._load(self.loaded)
                    continue
                node = self.queue.pop()
                if not self.gone[node] and self.queue.floor < self._key(node):
                    self.queue.push(node, self._key(node))
                elif not self.gone[node]:
                    self._take_out(node)
        return self.expanded == len(self.order)

    def _load(self, node: int) -> None:
        for arc in range(self.first[node], self.first[node + 1]):
            if self.head[arc] != node:
                self.graph.join(node, self.head[arc], 0.0, 0)
        self.queue.push(node, self._key(node))  # too low, if more neighbours come; that shows when it is popped
        self.loaded += 1

    def _key(self, node: int) -> float:
        """Among equal degrees the lowest level goes first, so that a chain is halved and not eaten from one end."""
        return self.graph.degree[node] - 1.0 / (self.level[node] + 2)

    def _take_out(self, node: int) -> None:
        begin, degree = self.listed, self.graph.degree[node]
        if begin + degree > len(self.above):
            with cython.gil:
                self.above = grown(self.above, 2 * (begin + degree))
        for place in range(degree):
            self.above[begin + place] = self.graph.neighbour[self.graph.begin[node] + place]
        self.graph.take_out(node)
        self.gone[node], self.order[self.expanded] = True, node
        self.expanded, self.listed = self.expanded + 1, begin + degree
        self.triangles += degree * (degree - 1) // 2
        for place in range(begin, self.listed):
            other = self.above[place]
            self.level[other] = max(self.level[other], self.level[node] + 1)
            before = self.graph.degree[other]
            self._join_onward(place, degree)
            if self.graph.degree[other] == before:
                self.queue.push(other, self._key(other))

    def _join_onward(self, place: int, degree: int) -> None:
        """Join a neighbour to those that are listed after it."""
        node = self.above[place]
        if self.graph.degree[node] <= 8 * degree:  # for a hub it is cheaper to let `join` look
            for entry in range(self.graph.begin[node], self.graph.begin[node] + self.graph.degree[node]):
                self.mark[self.graph.neighbour[entry]] = node
        for other in range(place + 1, self.listed):
            if self.mark[self.above[other]] != node:
                self.graph.join(node, self.above[other], 0.0, 0)


def eliminate(arcs: ArcArrays, deadline: Deadline) -> Chordal | None:
    """Return the chordal graph that holds some arcs, unless it would have too many triangles."""
    job, size = Elimination(arcs), len(arcs.first) - 1
    gone = triangles = 0
    while not job.advance(SLICE):
        deadline.check(job.expanded)
        each = (job.triangles - triangles) / max(job.expanded - gone, 1)  # later nodes mostly have more
        gone, triangles = job.expanded, job.triangles
        if triangles + each * (size - gone) / 2 > LEAST_EFFORT + EFFORT * len(arcs.edge):
            return None
    # Ranks by level are as valid as by the order of going, and keep nodes with close numbers together.
    level, rank, order = np.asarray(job.level), np.empty(size, np.int32), np.asarray(job.order)
    rank[np.argsort(level.astype(np.min_scalar_type(level.max(initial=0))), kind="stable")] = np.arange(size)
    tails, heads = rank[order].repeat(np.asarray(job.graph.degree)[order]), rank[np.asarray(job.above)[: job.listed]]
    below = _turned(size, heads, tails)
    above = _turned(size, below.head[: len(tails)], _tails(below))
    below = _turned(size, above.head[: len(tails)], _tails(above))
    return Chordal(rank, above.first, above.head, below.first, below.head, below.edge)


def _turned(size: int, tails: Numbers, heads: Numbers) -> ArcArrays:
    """The sort is stable, so turning arcs round puts the heads of each tail in order."""
    return sort_arcs(size, view(tails), view(heads), zeros(len(tails), float), False)


def _tails(arcs: ArcArrays) -> Numbers:
    return np.arange(len(arcs.first) - 1, dtype=np.int32).repeat(np.diff(arcs.first))
