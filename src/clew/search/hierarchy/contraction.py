"""Taking the nodes out, those that need the fewest shortcuts first.

A node's priority is its degree, its level, and its edge quotient: shortcuts added for each arc removed.
The work goes in rounds, not by a heap, so that it walks through memory in order. Each round takes every node whose
priority is below a bar, and the bar rises. The quotient is worked out afresh only when its old value passes the bar.
"""

from math import inf

import cython
import numpy as np

from clew.search.arcs import ArcArrays
from clew.search.arrays import Ints, Reals, grown, view, zeros
from clew.search.heap import Heap
from clew.search.hierarchy.overlay import OverlayGraph

if not cython.compiled:
    from clew.search.hierarchy.overlay import IN, OUT

    FIRST, SECOND, SPLIT, STEPS, FIELDS = range(5)
    WITNESS_STEPS, WIDEST, MOST_STEPS = 100_000, 1000, 500_000_000

NEVER = inf


class WitnessSearch:
    """Looks for ways round a node that cost no more than those through it. Missing one costs a shortcut, no more."""

    def __init__(self, graph: OverlayGraph) -> None:
        self.graph = graph
        self.best: Reals = view(np.full(len(graph.degree), inf))
        self.through: Reals = view(np.full(len(graph.degree), -inf))  # the cost to match, while it is not matched
        self.touched: Ints = zeros(WITNESS_STEPS + 2)
        self.queue = Heap(0)
        self.reached = self.work = self.allowance = 0

    def search(self, node: int, entry: int, targets: int) -> None:
        """Start from the neighbour at `entry`. Leave `through` set for those from `targets` on that it misses."""
        end = self.graph.begin[node] + self.graph.degree[node]
        source = self.graph.neighbour[entry]
        for other in range(targets, end):
            cost = self.graph.cost[2 * entry + IN] + self.graph.cost[2 * other + OUT]
            self.through[self.graph.neighbour[other]] = cost if other != entry and cost < NEVER else -NEVER
        bound, steps = self._dearest(targets, end), 0
        self.best[node], self.best[source], self.touched[0], self.reached = -NEVER, 0.0, source, 1
        here = source
        while here >= 0 and self.best[here] <= bound:
            if steps + self.graph.degree[here] <= self.allowance:
                steps += self.graph.degree[here]
                if self._expand(here, bound):
                    bound = self._dearest(targets, end)
            here = self.queue.pop()
            while here >= 0 and self.queue.floor > self.best[here]:
                here = self.queue.pop()
        self.work += steps + end - targets
        self.queue.size, self.best[node] = 0, NEVER
        for place in range(self.reached):
            self.best[self.touched[place]] = NEVER

    def _expand(self, here: int, bound: float) -> bool:
        """Reach the neighbours of a node, and say whether that matched the dearest way."""
        so_far, matched = self.best[here], False
        for entry in range(self.graph.begin[here], self.graph.begin[here] + self.graph.degree[here]):
            there, cost = self.graph.neighbour[entry], so_far + self.graph.cost[2 * entry + OUT]
            if (cost <= bound) & (cost < self.best[there]):
                self.best[there], self.touched[self.reached] = cost, there
                self.reached += 1
                self.queue.push(there, cost)
                if cost <= self.through[there]:
                    matched |= self.through[there] == bound
                    self.through[there] = -NEVER
        return matched

    def _dearest(self, begin: int, end: int) -> float:
        dearest = -NEVER
        for entry in range(begin, end):
            dearest = max(dearest, self.through[self.graph.neighbour[entry]])
        return dearest


class Contraction:
    """A job for `Deadline`. Arcs keep their numbers, and shortcuts are numbered after them.

    A shortcut is a row of FIELDS: its FIRST and SECOND half, and the arcs in the first half (SPLIT) and in all (STEPS).
    """

    def __init__(self, arcs: ArcArrays, core_size: int) -> None:
        size, self.originals = len(arcs.first) - 1, len(arcs.edge)
        self.first, self.head, self.cost, _ = arcs.views()
        self.graph = OverlayGraph(np.diff(arcs.first) + 1)
        self.witness = WitnessSearch(self.graph)
        self.level: Ints = zeros(size)  # one more than that of any neighbour that went before
        self.gone: Ints = zeros(size, np.uint8)
        self.quotient: Reals = zeros(size, float)  # as last worked out
        self.left: Ints = view(np.arange(size, dtype=np.int32))
        self.needed: Ints = zeros(0)  # pairs of entries, between whose neighbours a shortcut is needed
        self.shortcuts: Ints = zeros(FIELDS * (self.originals + 16))
        self.remaining, self.bar, self.goal = size, 1.0, size - core_size
        self.loaded = self.place = self.kept = self.expanded = self.made = self.pairs = 0
        self.two_way = False

    @property
    def work(self) -> int:
        """The steps taken so far."""
        return self.witness.work + self.graph.work

    @property
    def density(self) -> float:
        """The mean number of neighbours in what remains."""
        return self.graph.entries / max(len(self.left) - self.expanded, 1.0)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether all but the core is contracted."""
        until = self.work + work
        if self.loaded < len(self.left):
            with cython.nogil:
                while self.loaded < len(self.left) and self.graph.work < until:
                    self._load(self.loaded)
                    self.loaded += 1
            self.two_way = self.loaded == len(self.left) and self.graph.is_two_way()
            return False
        widest = min(4 * self.density + 16, WIDEST)  # a hub waits until the others are gone
        self.witness.allowance = int(min(10 * self.density**2 + 20, WITNESS_STEPS))
        with cython.nogil:
            while self.expanded < self.goal and self.witness.work + self.graph.work < until:
                self._consider(self.left[self.place], widest)
        return self.expanded >= self.goal

    def _load(self, node: int) -> None:
        self.graph.work += 1
        for arc in range(self.first[node], self.first[node + 1]):
            if self.head[arc] != node and self.cost[arc] < NEVER:
                self.graph.join(node, self.head[arc], self.cost[arc], arc)

    def _consider(self, node: int, widest: float) -> None:
        """Take out the round's next node, or keep it for a later round."""
        self.graph.work += 1
        if self.graph.degree[node] <= widest and self._passes(node) and self._rehearse(node) and self._passes(node):
            self._contract(node)
        else:
            self.left[self.kept] = node
            self.kept += 1
        self.place += 1
        if self.place == self.remaining:
            self.remaining, self.place, self.kept = self.kept, 0, 0
            self.bar += 0.5

    def _passes(self, node: int) -> bool:
        return self.graph.degree[node] + 0.4 * self.level[node] + self.quotient[node] <= self.bar

    def _rehearse(self, node: int) -> bool:
        """List the shortcuts that taking out a node needs, and weigh them against its arcs."""
        begin, degree = self.graph.begin[node], self.graph.degree[node]
        if 2 * degree * degree > len(self.needed):
            with cython.gil:
                self.needed = zeros(8 * degree * degree)
        self.pairs = arcs = steps = new_steps = longest = 0
        for entry in range(begin, begin + degree):
            for way in range(2):
                if self.graph.cost[2 * entry + way] < NEVER:
                    arcs, steps = arcs + 1, steps + self._steps(self.graph.arc[2 * entry + way])
            targets = entry + 1 if self.two_way else begin
            if self.graph.cost[2 * entry + IN] == NEVER or targets == begin + degree:
                continue
            self.witness.search(node, entry, targets)
            for other in range(targets, begin + degree):
                if self.witness.through[self.graph.neighbour[other]] >= 0:
                    self.witness.through[self.graph.neighbour[other]] = -NEVER
                    self.needed[2 * self.pairs], self.needed[2 * self.pairs + 1] = entry, other
                    self.pairs += 1
                    length = self._steps(self.graph.arc[2 * entry + IN]) + self._steps(self.graph.arc[2 * other + OUT])
                    new_steps, longest = new_steps + length, max(longest, length)
        self.quotient[node] = (1 + self.two_way) * (4.0 * self.pairs / (arcs + 1e-9) + new_steps / (steps + 1e-9))
        return longest < MOST_STEPS  # only laps of a cycle that costs nothing could add up to more

    def _steps(self, arc: int) -> int:
        return 1 if arc < self.originals else self.shortcuts[FIELDS * (arc - self.originals) + STEPS]

    def _contract(self, node: int) -> None:
        self.graph.take_out(node)
        self.gone[node] = True
        for entry in range(self.graph.begin[node], self.graph.begin[node] + self.graph.degree[node]):
            other = self.graph.neighbour[entry]
            self.level[other] = max(self.level[other], self.level[node] + 1)
            self.quotient[other] *= 0.95  # it may have fallen, so look again a little sooner
        for pair in range(self.pairs):
            self._bridge(self.needed[2 * pair], self.needed[2 * pair + 1])
            if self.two_way:
                self._bridge(self.needed[2 * pair + 1], self.needed[2 * pair])
        self.expanded += 1

    def _bridge(self, inward: int, outward: int) -> None:
        first, second = self.graph.arc[2 * inward + IN], self.graph.arc[2 * outward + OUT]
        cost = self.graph.cost[2 * inward + IN] + self.graph.cost[2 * outward + OUT]
        row = FIELDS * self.made
        if row == len(self.shortcuts):
            with cython.gil:
                if self.originals + 2 * self.made >= 2**31:
                    raise MemoryError
                self.shortcuts = grown(self.shortcuts, 2 * row)
        self.shortcuts[row + FIRST], self.shortcuts[row + SECOND] = first, second
        self.shortcuts[row + SPLIT] = self._steps(first)
        self.shortcuts[row + STEPS] = self._steps(first) + self._steps(second)
        tail, head = self.graph.neighbour[inward], self.graph.neighbour[outward]
        self.made += self.graph.join(tail, head, cost, self.originals + self.made)
