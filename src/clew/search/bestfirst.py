"""The one best-first loop: take the most promising node from the frontier, and reach its neighbours.

`Links` say what lies next to a node, an `Order` what is promising, a `Goal` when the search has arrived, and a
`Queue` keeps the frontier. With no order this is Dijkstra's algorithm (1959).

A node is expanded again whenever a cheaper way to it turns up, and the search ends only when no key in the queue
is below the cost of the best arrival. So loose buckets and inconsistent heuristics cost time, never exactness.
"""

from math import inf

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, Reals, grown, view, zeros
from clew.search.buckets import Buckets
from clew.search.fibonacci import Fibonacci
from clew.search.heap import Heap
from clew.search.queues import Batch, Queue

if not cython.compiled:
    from clew.search.machine import prefetch
    from clew.search.queues import BATCH, NOBODY
    from clew.search.trees import path_to

    SEEN, QUEUED, EXPANDED, TARGET = 1, 2, 4, 8
    MOST_OFFERS, VAST, SHORT_WAY = 64, 1_000_000, 4096

QUEUES = {"heap": Heap, "buckets": Buckets, "fibonacci": Fibonacci}
NEVER = inf
UNBEATABLE = 1e300  # more than any way can save


class Links:
    """The steps between nodes that are numbered from 0."""

    def __init__(self, *, calls_python: bool = False) -> None:
        self.calls_python = calls_python

    def expand(self, node: int, search: "Search") -> int:
        """Call `search.reach` for each neighbour, and return the number of steps tried."""
        return 0

    def expand_all(self, batch: Batch, search: "Search") -> int:
        """Expand a batch of nodes.

        Whether a step improves on a known way is a coin toss that the processor cannot predict. So hot links write
        each step into `search.offers`, up to MOST_OFFERS a node, and count only those that improve, with no branch.
        """
        steps = 0
        for place in range(batch.size):
            steps += self.expand(batch.node[place], search)
        return steps


class Order:
    """Which node is expanded next."""

    def __init__(self, *, keeps_first_way: bool = False, calls_python: bool = False) -> None:
        self.keeps_first_way = keeps_first_way  # such a search never looks back, and stops on seeing a goal
        self.in_batches = False  # nothing is gained by the order among the nodes of one bucket
        self.calls_python = calls_python

    def key(self, node: int, cost: float, search: "Search") -> float:
        """Return the key under which a node, reached at this cost, waits in the queue."""
        return cost


class Goal:
    """Arrival at the nearest of the nodes that `Search.mark` was given."""

    def __init__(self, *, visits_all: bool = False, calls_python: bool = False) -> None:
        self.notices: int = SEEN if visits_all else TARGET
        self.calls_python = calls_python

    def visit(self, node: int, search: "Search") -> bool:
        """Tell `search` if it has arrived, and say whether the way ends at this node."""
        search.arrive(node, search.best[node])
        return True


class Search:
    """The cheapest known way to each node, and the frontier beyond them. One search serves query after query."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.best: Reals = view(np.full(capacity, inf))
        self.came_from: Ints = zeros(capacity)  # a start comes from itself
        self.state: Ints = zeros(capacity, np.uint8)
        # Once this list is full, clearing everything costs little more than clearing what was touched.
        self.touched: Ints = zeros(capacity // 32 + 4097)
        self.reached = 0
        self.batch, self.offers = Batch(BATCH), Batch(BATCH * MOST_OFFERS + 1)
        self.queues: dict[str, Queue] = {}
        self.blocked: list[int] = []
        self.grown = False
        self.way_array = np.empty(SHORT_WAY, np.int32)
        self.way: Ints = view(self.way_array)

    def begin(
        self, links: Links, order: Order | None, goal: Goal | None, queue: str, width: float, limit: float
    ) -> None:
        """Forget the last query and set up the next. `width` is that of a bucket."""
        self._forget()
        self.links, self.order, self.limit = links, order, limit
        self.set_goal(goal)
        self._take_queue(queue)
        self.loose = isinstance(self.queue, Buckets)
        if self.loose:
            cython.cast(Buckets, self.queue).set_width(width)
        self.in_batches = order is None or (order.in_batches and self.loose)
        self.early_goal_test = order is not None and order.keeps_first_way
        self.margin = UNBEATABLE if self.early_goal_test else 0.0  # what a way must save to replace the known one
        self.bound = self.cost = NEVER  # the key at which to stop, and the cost of the best arrival
        self.beyond = 0.0  # the least that is still to pay after any node in the queue
        self.found: int = NOBODY
        self.cut_off = False
        self.expanded = self.work = self.wasted = self.offers.size = 0

    def set_goal(self, goal: Goal | None) -> None:
        """Say when the search has arrived. Without a goal it spreads as far as it can."""
        self.goal = NO_GOAL if goal is None else goal
        self.notices = 0 if goal is None else goal.notices

    def finish(self) -> None:
        """Let go of the space, so that a search that waits for its next query keeps none alive."""
        self.links, self.order, self.goal = NO_LINKS, None, NO_GOAL

    def mark(self, nodes: list[int]) -> None:
        """Make these nodes the ones that the goal is told about."""
        for node in nodes:
            self._touch(node, TARGET)

    def block(self, nodes: list[int]) -> None:
        """Keep the search out of these nodes, by pretending to know a way that cannot be bettered.

        They stay blocked until another list is given, so the many searches of one query pay for a long list once.
        """
        if nodes is not self.blocked:
            for node in self.blocked:
                self.best[node] = NEVER
            for node in nodes:
                self.best[node] = -NEVER
            self.blocked = nodes

    def seed(self, nodes: list[int], costs: list[float] | None) -> None:
        """Start from these nodes, at these costs or at none."""
        for place, node in enumerate(nodes):
            self.reach(node, node, 0.0 if costs is None else costs[place])

    def reserve(self, capacity: int) -> None:
        """Make room for more nodes, in a space that numbers them as it meets them."""
        if capacity > self.capacity:
            capacity = max(capacity, self.capacity + self.capacity // 6)
            self.best = view(np.pad(self.best, (0, capacity - self.capacity), constant_values=inf))
            self.came_from, self.state = grown(self.came_from, capacity), grown(self.state, capacity)
            self.capacity, self.grown = capacity, True
            for queue in self.queues.values():
                queue.reserve(capacity)

    def reach(self, node: int, via: int, cost: float) -> bool:
        """Take this way to `node` if it beats the best one known, and say whether it did."""
        if not self._improve(node, via, cost):
            return False
        self.queue.push(node, self._key(node, cost))
        if self.early_goal_test and self.state[node] & self.notices and self.found == NOBODY:
            self.goal.visit(node, self)
        return True

    def arrive(self, node: int, cost: float) -> None:
        """Note a whole route through `node`."""
        if cost < self.cost:
            self.found, self.cost = node, cost
            self.bound = -NEVER if self.early_goal_test else cost

    def advance(self, work: int) -> bool:
        """Try about `work` more steps, and say whether the search is over."""
        if self.loose and self.wasted > self.work // 3 + 4096:
            self._change_to_heap()
        if self.links.calls_python or self.goal.calls_python or (self.order is not None and self.order.calls_python):
            return self._advance(self.work + min(work, 64))  # the user's code may be slow
        with cython.nogil:
            return self._advance(self.work + work)

    def _advance(self, until: int) -> bool:
        while self.work < until:
            if self.in_batches:  # the nodes of one bucket need not wait for each other
                self.queue.pop_some(self.batch)
            else:
                self.batch.node[0] = self.queue.pop()
                self.batch.size = self.batch.node[0] != NOBODY
            if self.batch.size == 0 or self.queue.floor + self.beyond >= self.bound:
                return True
            repeats = self._admit()
            steps = self.batch.size + self.links.expand_all(self.batch, self)
            self._take_offers()
            self.expanded += self.batch.size
            self.work += steps
            if repeats:
                self.wasted += steps * repeats // max(self.batch.size, 1)
        return False

    def _admit(self) -> int:
        """Drop stale entries and goals from the batch. Return how many of its nodes were expanded before."""
        kept = repeats = 0
        for place in range(self.batch.size):
            node = self.batch.node[place]
            state = self.state[node]
            self.state[node] = (state & ~QUEUED) | EXPANDED
            if state & self.notices and state & QUEUED and not self.early_goal_test and self.goal.visit(node, self):
                continue
            self.batch.node[kept] = node
            kept += state & QUEUED != 0
            repeats += state & (QUEUED | EXPANDED) == QUEUED | EXPANDED
        self.batch.size = kept
        return repeats

    def _take_offers(self) -> None:
        if self.in_batches:
            taken = 0
            for offer in range(self.offers.size if self.capacity > VAST else 0):
                prefetch(cython.address(self.came_from[self.offers.node[offer]]))
                prefetch(cython.address(self.state[self.offers.node[offer]]))
            for offer in range(self.offers.size):
                node, cost = self.offers.node[offer], self.offers.cost[offer]
                if self._improve(node, self.offers.via[offer], cost):
                    self.offers.node[taken], self.offers.cost[taken] = node, cost
                    taken += 1
            for offer in range(0 if self.order is None else taken):
                self.offers.cost[offer] = self._key(self.offers.node[offer], self.offers.cost[offer])
            self.offers.size = taken
            self.queue.push_all(self.offers)
        else:
            for offer in range(self.offers.size):
                self.reach(self.offers.node[offer], self.offers.via[offer], self.offers.cost[offer])
        self.offers.size = 0

    def _improve(self, node: int, via: int, cost: float) -> bool:
        if cost + self.margin >= self.best[node]:
            return False
        if cost > self.limit:
            self.cut_off = True
            return False
        self.best[node] = cost
        self.came_from[node] = via
        self._touch(node, SEEN | QUEUED)
        return True

    def path(self) -> Numbers | None:
        """Return the way to the best arrival, if there is one."""
        return None if self.found == NOBODY else self.way_to(self.found)

    def way_to(self, end: int) -> Numbers:
        """Return the nodes from a start to one that was reached."""
        # Copying a short way out of a buffer is several times as quick as taking a view of a new array.
        place, node = SHORT_WAY - 1, end
        while place and self.came_from[node] != node:
            self.way[place] = node
            place, node = place - 1, self.came_from[node]
        self.way[place] = node
        return self.way_array[place:].copy() if place else path_to(self.came_from, end)

    def touched_nodes(self) -> Numbers | None:
        """Return the nodes that this query has touched, or None if they are too many to have been listed."""
        return np.asarray(self.touched)[: self.reached] if self.reached < len(self.touched) else None

    def _key(self, node: int, cost: float) -> float:
        return cost if self.order is None else self.order.key(node, cost, self)

    def _touch(self, node: int, flags: int) -> None:
        if self.reached < len(self.touched):
            self.touched[self.reached] = node
            self.reached += self.state[node] == 0
        self.state[node] |= flags

    def _change_to_heap(self) -> None:
        """Give up on buckets that make the search repeat itself."""
        loose = self.queue
        self._take_queue("heap")
        self.queue.floor, self.loose = loose.floor, False
        while (node := loose.pop()) != NOBODY:
            if self.state[node] & QUEUED:
                self.queue.push(node, self._key(node, self.best[node]))

    def _take_queue(self, name: str) -> None:
        if name not in self.queues:
            self.queues[name] = QUEUES[name](self.capacity)
        self.queue: Queue = self.queues[name]
        self.queue.clear()
        self.queue.floor = 0

    def _forget(self) -> None:
        if self.reached < len(self.touched):
            for place in range(self.reached):
                if self.best[self.touched[place]] != -NEVER:
                    self.best[self.touched[place]] = NEVER
                self.state[self.touched[place]] = 0
        else:
            np.asarray(self.best).fill(inf)
            np.asarray(self.state).fill(0)
            self.blocked = []
        self.reached = 0


NO_LINKS, NO_GOAL = Links(), Goal()
