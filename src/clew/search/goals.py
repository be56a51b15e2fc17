"""Other ways for a search to arrive, and a way to watch it go."""

from collections.abc import Callable

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, grown, view, zeros
from clew.search.bestfirst import Goal, Links, Search
from clew.search.deadline import Job
from clew.search.queues import Batch

if not cython.compiled:
    from clew.search.bestfirst import NEVER


class Passes(Goal):
    """Arrival at any node that passes a test."""

    def __init__(self, test: Callable[[int], object]) -> None:
        super().__init__(visits_all=True, calls_python=True)
        self.test = test

    def visit(self, node: int, search: Search) -> bool:
        with cython.gil:
            passed = bool(self.test(node))
        if passed:
            search.arrive(node, search.best[node])
        return passed


class Meets(Goal):
    """Arrival on ground that a search from the other end has reached."""

    def __init__(self, other: Search) -> None:
        super().__init__(visits_all=True)
        self.other = other

    def visit(self, node: int, search: Search) -> bool:
        search.arrive(node, search.best[node] + self.other.best[node])
        return False


class FromBothEnds:
    """Two searches that take turns. The one that has done less goes next."""

    def __init__(self, ahead: Search, behind: Search) -> None:
        self.ahead, self.behind = ahead, behind
        ahead.set_goal(Meets(behind))
        behind.set_goal(Meets(ahead))

    @property
    def expanded(self) -> int:
        """The nodes that both have expanded."""
        return self.ahead.expanded + self.behind.expanded

    def advance(self, work: int) -> bool:
        """Try about `work` more steps, and say whether the best meeting is known."""
        until = self.ahead.work + self.behind.work + work
        while self.ahead.work + self.behind.work < until:
            mover, other = self.ahead, self.behind
            if other.work < mover.work:
                mover, other = other, mover
            mover.beyond, mover.bound = other.queue.floor, min(mover.cost, other.cost)
            if mover.advance(min(1 + mover.work // 8, work)):
                return True
        return False

    def path(self, meeting: int) -> Numbers:
        """Return the way from a start to a goal through a node that both have reached."""
        outward, inward = self.ahead.way_to(meeting), self.behind.way_to(meeting)
        return np.concatenate((outward, inward[len(inward) - 2 :: -1])) if len(inward) > 1 else outward


class Every(Goal):
    """The search goes on until the cost of every target is final."""

    def __init__(self, targets: Numbers) -> None:
        super().__init__()
        self.targets: Ints = view(targets)
        self.settled = 0
        self.dearest = 0.0

    def visit(self, node: int, search: Search) -> bool:
        while self.settled < len(self.targets):
            cost = search.best[self.targets[self.settled]]
            if cost == NEVER:
                return False
            self.dearest = max(self.dearest, cost)
            self.settled += 1
        search.bound = self.dearest
        return False


class Trace:
    """Nodes in the order of their expansion."""

    def __init__(self) -> None:
        self.nodes: Ints = zeros(1024)
        self.count = 0

    def add(self, node: int) -> None:
        """Note one more."""
        if self.count == len(self.nodes):
            with cython.gil:
                self.nodes = grown(self.nodes, 2 * self.count)
        self.nodes[self.count] = node
        self.count += 1

    def note(self, node: int) -> None:
        """The same, for code that is not compiled."""
        self.add(node)

    def follow(self, search: Search) -> None:
        """Be told of a search that is set up, but not yet seeded."""

    def begun(self, job: Job) -> None:
        """Be told of the work of a method, before its first expansion."""

    def numbers(self) -> Numbers:
        """Return them all."""
        return np.asarray(self.nodes)[: self.count]

    def __reduce__(self) -> tuple[object, ...]:
        return Trace, (), (self.numbers(),)

    def __setstate__(self, state: tuple[Numbers]) -> None:
        self.nodes, self.count = grown(state[0], len(state[0]) + 1), len(state[0])


class Traced(Links):
    """Links that note each expansion. A search that nobody watches pays nothing for this."""

    def __init__(self, links: Links, trace: Trace) -> None:
        super().__init__(calls_python=links.calls_python)
        self.links, self.trace = links, trace

    def expand_all(self, batch: Batch, search: Search) -> int:
        for place in range(batch.size):
            self.trace.add(batch.node[place])
        return self.links.expand_all(batch, search)
