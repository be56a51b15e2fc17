"""A short tour of many stops, by edge assembly crossover (EAX; Nagata and Kobayashi, 2013). It proves nothing.

A population of tours breeds. The edges in which parents A and B differ fall into AB-cycles, which take an edge from
each in turn. A child is A with the edges of one such cycle swapped for B's, and with the subtours that this leaves
merged again. The child that gains most for the diversity that it costs the population takes A's place.

Stop `s` has two ports, `2 * s` and `2 * s + 1`, and a tour gives each port its mate, at the other end of an edge. So
nothing is ever reversed. Where costs are directed, an edge leads from an even port to an odd one.
"""

import cython
import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, Reals, view, zeros

if not cython.compiled:
    from math import inf as INFINITY  # noqa: N812

    NEAR = 6  # neighbours of a stop, among which new edges are sought
    CHILDREN = 30  # of one pair of parents
    GREEDIER = 150  # stops for each step toward greed: varied first tours find more, and greedy ones converge sooner
    PATIENCE = 30  # generations without a shorter tour, after which the search ends


class EdgeAssembly:
    """The search on a square matrix of finite costs. The order `first` is one of the `size` tours that it breeds."""

    def __init__(self, costs: Costs, directed: bool, first: Numbers, size: int, seed: int) -> None:
        self.stops, self.size, self.directed, self.seed = len(costs), size, directed, seed
        ports = 2 * self.stops
        self.costs = view(np.ascontiguousarray(costs, float))
        self.near = view(_neighbours(costs, directed))
        self.tours = view(np.zeros((size, ports), np.int32))
        self.lengths: Reals = zeros(size, float)
        self.uses = view(np.zeros(costs.shape, np.uint8))  # how many tours have each edge
        counts = np.arange(size + 2)
        self.crowding: Reals = view(np.diff(counts * np.log(counts.clip(1))))  # entropy lost by one more use of an edge
        self.turns: Ints = view(np.arange(size, dtype=np.int32))
        self.order: Ints = view(np.array(first, np.int32))
        self.rank: Ints = zeros(ports)  # of each port, along A
        self.child: Ints = zeros(ports)
        self.unshared = view(np.zeros((2, ports), np.uint8))  # the ports of A and of B whose edges are in no cycle yet
        self.path: Ints = zeros(ports + 1)
        self.visit = view(np.full((2, self.stops), -1, np.int32))  # a stop's even and odd place on the path
        self.cycles: Ints = zeros(ports)  # each lists ports of A, two to an edge
        self.first_port: Ints = zeros(self.stops + 1)  # of each cycle
        self.cuts: Ints = zeros(ports)
        self.far_end: Ints = zeros(ports)  # of the piece of A that ends at a port
        self.subtours: Ints = zeros(self.stops)  # a port of each
        self.members: Ints = zeros(self.stops)
        self.mark: Ints = zeros(ports, np.int64)
        self.changed: Ints = zeros(3 * ports)
        self.stamp = self.work = self.expanded = self.best = self.last_gain = self.last_birth = 0

    @property
    def found(self) -> list[int]:
        """The stops of the shortest tour so far, from stop 0."""
        mates, port, order = np.asarray(self.tours)[self.best].tolist(), 0, []
        for _ in range(self.stops):
            order.append(port >> 1)
            port = mates[port] ^ 1
        return order

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the population has stopped improving."""
        until, done = self.work + work, False
        with cython.nogil:
            while not done and self.work <= until:
                turn = self.expanded % self.size
                if self.expanded < self.size:
                    self._add(turn)
                else:
                    if turn == 0:
                        self._shuffle()
                    self._breed(self.turns[turn], self.turns[(turn + 1) % self.size])
                self.expanded += 1
                done = self.expanded > min(self.last_gain + PATIENCE * self.size, self.last_birth + 2 * self.size)
        return done

    def _add(self, tour: int) -> None:
        """Add a tour to the first generation."""
        if tour:
            self._nearest_neighbour()
        for place in range(self.stops):
            tail, head = 2 * self.order[place], 2 * self.order[(place + 1) % self.stops] + 1
            self.tours[tour, tail], self.tours[tour, head] = head, tail
            self.lengths[tour] += self._cost(tail, head)
            self._count(tail, head, 1)
            self._count(head, tail, 1)
        self._born(tour)

    def _nearest_neighbour(self) -> None:
        """Go from a random stop to the nearest one that is left, but for some that are passed over by chance."""
        for place in range(self.stops):
            self.rank[self.order[place]] = place
        chosen = self._random(self.stops)
        for place in range(self.stops):
            self.order[self.rank[chosen]], self.rank[self.order[place]] = self.order[place], self.rank[chosen]
            self.order[place], self.rank[chosen] = chosen, place
            stop, chosen = chosen, -1
            for at in range(self.near.shape[1]):
                if self.rank[self.near[2 * stop, at]] > place:
                    chosen = self.near[2 * stop, at]
                    if self._random(2 + self.stops // GREEDIER):
                        break
            if chosen < 0:
                for at in range(place + 1, self.stops):
                    if chosen < 0 or self.costs[stop, self.order[at]] < self.costs[stop, chosen]:
                        chosen = self.order[at]
        self.work += 30 * self.stops

    def _shuffle(self) -> None:
        for turn in range(self.size):
            other = self._random(turn + 1)
            self.turns[turn], self.turns[other] = self.turns[other], self.turns[turn]

    def _breed(self, a: int, b: int) -> None:
        """Replace tour A by its best child with B, if any is shorter."""
        cycles, best, best_score = self._trace_cycles(a, b), -1, 0.0
        port = 0
        for place in range(self.stops if cycles else 0):
            mate = self.tours[a, port]
            self.rank[port], self.rank[mate] = 2 * place, 2 * place + 1
            self.child[port], self.child[mate] = mate, port
            port = mate ^ 1
        offset = self._random(cycles)
        for at in range(min(cycles, CHILDREN)):
            cycle = (offset + at) % cycles
            gain = self._cross(cycle)
            score = gain / max(self._undo(a), 1e-9)
            if score > best_score:
                best, best_score = cycle, score
        if best >= 0:
            self.lengths[a] -= self._cross(best)
            for at in range(self.changes):
                port = self.changed[at]
                self._count(port, self.tours[a, port], -1)
                self._count(port, self.child[port], 1)
                self.tours[a, port] = self.child[port]
            self._born(a)
        self.work += 4 * self.stops

    def _born(self, tour: int) -> None:
        self.last_birth = self.expanded
        if tour == self.best or self.lengths[tour] < self.lengths[self.best]:
            self.best, self.last_gain = tour, self.expanded

    def _trace_cycles(self, a: int, b: int) -> int:
        """Split the edges that only one parent has into AB-cycles, and count those."""
        starts = 0
        for stop in range(self.stops):
            out, back = self.tours[a, 2 * stop] >> 1, self.tours[a, 2 * stop + 1] >> 1
            b_out, b_back = self.tours[b, 2 * stop] >> 1, self.tours[b, 2 * stop + 1] >> 1
            self.unshared[0, 2 * stop] = (out != b_out) & (self.directed | (out != b_back))
            self.unshared[0, 2 * stop + 1] = (back != b_back) & (self.directed | (back != b_out))
            self.unshared[1, 2 * stop] = (out != b_out) & (self.directed | (back != b_out))
            self.unshared[1, 2 * stop + 1] = (back != b_back) & (self.directed | (out != b_back))
            self.members[starts] = stop
            starts += self.unshared[0, 2 * stop] | self.unshared[0, 2 * stop + 1]
        cycles = 0
        while starts:
            at, starts = self._random(starts), starts - 1
            stop, self.members[at] = self.members[at], self.members[starts]
            cycles = self._trace_from(stop, a, b, cycles)
        return cycles

    def _trace_from(self, stop: int, a: int, b: int, cycles: int) -> int:
        """Walk along edges of A and of B in turn, and cut off a cycle whenever the path meets itself."""
        length = 0
        while True:
            parent = length & 1
            port = 2 * stop + (parent if self.directed else self._random(2))
            if not (self.directed or self.unshared[parent, port]):
                port ^= 1
            if not self.unshared[parent, port]:  # only where the path began
                self.visit[parent, stop] = -1
                return cycles
            mate = self.tours[b if parent else a, port]
            self.unshared[parent, port] = self.unshared[parent, mate] = False
            if not parent:
                self.path[length], self.path[length + 1] = port, mate
            self.visit[parent, stop] = length
            length, stop = length + 1, mate >> 1
            met = self.visit[length & 1, stop]
            if met >= 0:
                end = self.first_port[cycles]
                for at in range(met + (met & 1), length + (met & 1)):
                    self.cycles[end], end = self.path[at], end + 1
                    self.visit[at & 1, self.path[at] >> 1] = -1
                cycles, length = cycles + 1, met
                self.first_port[cycles] = end
                self.work += 8 * (end - self.first_port[cycles - 1])

    def _cross(self, cycle: int) -> float:
        """Turn `child`, a copy of A, into the child of one cycle, and return how much shorter it is."""
        first, end = self.first_port[cycle], self.first_port[cycle + 1]
        self.changes, self.gain, self.magnitude = 0, 0.0, 0.0
        for at in range(first, end, 2):
            self._charge(self.cycles[at], self.cycles[at + 1], 1)
            self._join(self.cycles[at + 1], self.cycles[at + 2 if at + 2 < end else first])
        for at in range(self._list_subtours(first, end) if self.gain > 0 else 0):
            if self.gain > 0:  # merging seldom gains, so a child that is behind is given up
                self._merge(self.subtours[at])
        return self.gain if self.gain > 1e-12 * self.magnitude else 0  # less may be rounding

    def _list_subtours(self, first: int, end: int) -> int:
        """Put a port of each subtour but the longest into `subtours`, and count them. It hops over whole pieces."""
        cuts = end - first
        for at in range(cuts):
            port, place = self.cycles[first + at], at
            while place and self.rank[self.cuts[place - 1]] > self.rank[port]:
                self.cuts[place], place = self.cuts[place - 1], place - 1
            self.cuts[place] = port
        for at in range(1, cuts, 2):
            port, other = self.cuts[at], self.cuts[at + 1 if at + 1 < cuts else 0]
            self.far_end[port], self.far_end[other] = other, port
        self.stamp += 1
        count, longest, most = 0, 0, 0
        for at in range(cuts):
            port, size = self.cuts[at], 0
            while self.mark[port] != self.stamp:
                other = self.far_end[port]
                self.mark[port] = self.mark[other] = self.stamp
                span = self.rank[other] - self.rank[port] if self.rank[port] & 1 else self.rank[port] - self.rank[other]
                size += span if span > 0 else span + 2 * self.stops
                port = self.child[other]
            if size:
                if size > most:
                    longest, most = count, size
                self.subtours[count], count = port, count + 1
        self.subtours[longest] = self.subtours[count - 1]
        return count - 1

    def _merge(self, start: int) -> None:
        """Merge a subtour into another, by the cheapest exchange of an edge of each."""
        self.stamp += 1
        port, size = start & ~1, 0
        while self.mark[port >> 1] != self.stamp:
            self.mark[port >> 1], self.members[size], size = self.stamp, port, size + 1
            port = self.child[port] ^ 1
        self.least = INFINITY
        for at in range(size):
            stop = self.members[at] >> 1
            for port in range(2 * stop, 2 * stop + 2):
                for place in range(self.near.shape[1]):
                    if self.mark[self.near[port, place]] != self.stamp:
                        self._offer(port, self.near[port, place])
        if self.least == INFINITY:  # a cluster, whose neighbours all lie within it
            for stop in range(self.stops):
                if self.mark[stop] != self.stamp:
                    self._offer(start, stop)
            self.work += 4 * self.stops
        port, other = self.inner, self.outer
        mate, other_mate = self.child[port], self.child[other]
        self._charge(port, mate, 1)
        self._charge(other, other_mate, 1)
        self._join(port, other)
        self._join(mate, other_mate)
        self.work += 4 * NEAR * size

    def _offer(self, port: int, stop: int) -> None:
        """Weigh the exchanges that give a port an edge to a stop of another subtour."""
        mate = self.child[port]
        begun = self._cost(port, 2 * stop) - self._cost(port, mate)
        for other in range(2 * stop, 2 * stop + 2):
            if not self.directed or (port ^ other) & 1:
                extra = begun + self._cost(mate, self.child[other]) - self._cost(other, self.child[other])
                if extra < self.least:
                    self.least, self.inner, self.outer = extra, port, other

    def _undo(self, a: int) -> float:
        """Make `child` a copy of A again, and return the entropy that the population would have lost by it."""
        loss = 0.0
        for at in range(self.changes):
            port = self.changed[at]
            old, new = self.tours[a, port], self.child[port]
            if old >> 1 != new >> 1 and not (self.directed and port & 1):
                loss += (
                    self.crowding[self.uses[port >> 1, new >> 1]] - self.crowding[self.uses[port >> 1, old >> 1] - 1]
                )
            self.child[port] = old
        return loss

    def _join(self, port: int, mate: int) -> None:
        self.child[port], self.child[mate] = mate, port
        self.changed[self.changes], self.changed[self.changes + 1] = port, mate
        self.changes += 2
        self._charge(port, mate, -1)

    def _charge(self, port: int, mate: int, sign: int) -> None:
        self.gain += sign * self._cost(port, mate)
        self.magnitude += abs(self._cost(port, mate))

    def _count(self, port: int, mate: int, change: int) -> None:
        if not (self.directed and port & 1):
            self.uses[port >> 1, mate >> 1] += change

    def _cost(self, port: int, mate: int) -> float:
        if self.directed & port:
            port, mate = mate, port
        cost: float = self.costs[port >> 1, mate >> 1]
        return cost

    def _random(self, below: int) -> int:
        self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
        return (self.seed * below) >> 31


def _neighbours(costs: Costs, directed: bool) -> Numbers:
    """Return for each port the stops that are cheapest to join it to, the cheapest first."""
    apart = np.array(costs, float)
    np.fill_diagonal(apart, np.inf)
    if directed:  # a stop that is dear to leave or to enter is so in every tour
        apart -= apart.min(axis=1, keepdims=True)
        apart -= apart.min(axis=0)
    count, sides = min(NEAR, len(costs) - 1), []
    for side in (apart, apart.T.copy()) if directed else (apart,):
        near = side.argpartition(count - 1)[:, :count]
        sides.append(np.take_along_axis(near, np.take_along_axis(side, near, 1).argsort(), 1))
    return np.hstack([sides[0], sides[len(sides) - 1]]).astype(np.int32).reshape(-1, count)
