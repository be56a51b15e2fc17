"""Searches in a hierarchy. Arcs only rise, so taking ranks in order settles them, and a bit set does for a heap."""

from math import inf

import cython
import numpy as np

from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Costs, Ints, Numbers, Reals, grown, view, zeros

if not cython.compiled:
    from clew.search.machine import lowest_bit

    ONE = 1

NEVER = inf


class Ends:
    """Places to search from. Place `p` leads to the nodes at `first[p]` up to `first[p + 1]`, each at some cost."""

    def __init__(self, first: Numbers, node: Numbers, cost: Costs) -> None:
        self.first: Ints = view(first)
        self.node: Ints = view(node)
        self.cost: Reals = view(cost)


class UpwardSearch:
    """The cheapest rising ways from some nodes, by rank. One search serves query after query.

    `rising` are the arcs that it follows, and `falling` those of a search in the other direction. `table` is the
    core's table, which is read down its columns if it is `turned`.
    """

    def __init__(self, rank: Numbers, rising: ArcArrays, falling: ArcArrays, table: Costs, turned: bool) -> None:
        self.rank: Ints = view(rank)
        self.first, self.head, self.cost, self.arc = rising.views()
        self.first_above, self.above, self.cost_above, _ = falling.views()
        self.best: Reals = view(np.full(len(rank), inf))
        self.came_from: Ints = zeros(len(rank))  # a start comes from its own node's number, with the bits flipped
        self.seen: Ints = zeros(len(rank))
        self.waiting: Ints = zeros(len(rank) // 64 + 1, np.uint64)  # a bit for each rank
        self.words: Ints = zeros(len(rank) // 4096 + 1, np.uint64)  # a bit for each word of those that is not 0
        self.table: Reals = view(table.reshape(-1))
        self.top = len(rank) - len(table)  # the core's first rank
        self.row_step = 1 if turned else len(table)
        self.column_step = len(table) if turned else 1
        self.access: Ints = zeros(len(table))
        self.count = self.low = self.access_count = 0

    def seed(self, node: int, cost: float) -> None:
        """Add a start."""
        self._reach(self.rank[node], ~node, cost)

    def forget(self) -> None:
        """Clear what the last search touched."""
        for place in range(self.count):
            self.best[self.seen[place]] = NEVER
        self.count = self.low = 0

    def run(self) -> None:
        """Search up from the starts. Then `seen` lists `low` ranks below the core, and `access` its access nodes."""
        for group in range(len(self.words)):
            while self.words[group]:
                word = 64 * group + lowest_bit(self.words[group])
                while self.waiting[word]:
                    here = 64 * word + lowest_bit(self.waiting[word])
                    self.waiting[word] &= self.waiting[word] - 1
                    self.seen[self.count] = here
                    self.count += 1
                    if here < self.top:
                        self.low, so_far = self.count, self.best[here]
                        for arc in range(self.first[here], self.first[here + 1]):
                            self._reach(self.head[arc], here, so_far + self.cost[arc])
                self.words[group] &= self.words[group] - 1
        self._find_access_nodes()

    def _find_access_nodes(self) -> None:
        """Take the cheapest way into the core, drop those that it makes needless, and repeat."""
        left, self.access_count = self.count - self.low, 0
        for place in range(left):
            self.access[place] = self.seen[self.low + place]
        while self.access_count < left:
            cheapest, least = self.access_count, NEVER
            for place in range(self.access_count, left):
                cheapest += (place - cheapest) * (self.best[self.access[place]] < least)
                least = min(least, self.best[self.access[place]])
            access_node = self.access[cheapest]
            self.access[cheapest], self.access[self.access_count] = self.access[self.access_count], access_node
            self.access_count += 1
            kept, row = self.access_count, self._row(access_node)
            for place in range(self.access_count, left):
                other = self.access[kept] = self.access[place]
                kept += self.best[other] < least + self.table[row + other * self.column_step]
            left = kept

    def _row(self, access_node: int) -> int:
        return (access_node - self.top) * self.row_step - self.top * self.column_step

    def _cross(self) -> None:
        """Give every rank in the core its cost."""
        for place in range(self.access_count):
            so_far, row = self.best[self.access[place]], self._row(self.access[place])
            for here in range(self.top, len(self.rank)):
                self.best[here] = min(self.best[here], so_far + self.table[row + here * self.column_step])

    def _reach(self, there: int, via: int, cost: float) -> None:
        # A branch would be mispredicted, and the compiler makes one if both lines ask the same question.
        known, before = self.best[there], self.came_from[there]
        self.came_from[there] = before ^ ((before ^ via) & -(cost - known < 0))
        self.best[there] = min(known, cost)
        self.waiting[there >> 6] |= ONE << (there & 63)
        self.words[there >> 12] |= ONE << (there >> 6 & 63)

    def _from(self, ends: Ends, place: int) -> None:
        self.forget()
        for end in range(ends.first[place], ends.first[place + 1]):
            self.seed(ends.node[end], ends.cost[end])
        self.run()

    def _from_above(self, here: int) -> float:
        """Return the cost of the cheapest known way that falls to a rank."""
        least = NEVER
        for arc in range(self.first_above[here], self.first_above[here + 1]):
            least = min(least, self.best[self.above[arc]] + self.cost_above[arc])
        return least

    def sweep(self, ends: Ends, place: int, nodes: Ints, costs: Reals) -> None:
        """Search up from a place, fall to every rank, and note some nodes' costs (PHAST; Delling et al., 2011)."""
        with cython.nogil:
            self._from(ends, place)
            self._cross()
            for here in range(self.top - 1, -1, -1):
                self.best[here] = min(self.best[here], self._from_above(here))
            for column in range(len(nodes)):
                costs[column] = self.best[self.rank[nodes[column]]]
            for here in range(len(self.rank)):
                self.best[here] = NEVER

    def notes(self, ends: Ends, begin: int, end: int) -> tuple[Numbers, Numbers, Costs]:
        """Search up from some places. Return the ranks that a way may fall from, with each one's place and cost."""
        ranks, places, costs = zeros(0), zeros(0), zeros(0, float)
        count = 0
        with cython.nogil:
            for place in range(begin, end):
                self._from(ends, place)
                if count + self.count > len(ranks):
                    with cython.gil:
                        room = 2 * count + min(end - place, 256) * self.count
                        ranks, places, costs = grown(ranks, room), grown(places, room), grown(costs, room)
                for seen in range(self.low + self.access_count):
                    here = self.seen[seen] if seen < self.low else self.access[seen - self.low]
                    ranks[count], places[count], costs[count] = here, place, self.best[here]
                    count += 1
        return np.asarray(ranks)[:count], np.asarray(places)[:count], np.asarray(costs)[:count]

    def collect(self, ends: Ends, buckets: "Buckets", rows: Reals) -> None:
        """Search up from each place, and fill its row with the cheapest way on to each destination."""
        with cython.nogil:
            for place in range(len(ends.first) - 1):
                self._from(ends, place)
                row = place * buckets.columns
                for column in range(buckets.columns):
                    rows[row + column] = NEVER
                for seen in range(self.low):
                    buckets.offer(self.seen[seen], self.best[self.seen[seen]], rows, row)
                self._cross()
                for here in range(self.top, len(self.rank)):
                    buckets.offer(here, self.best[here], rows, row)
                    self.best[here] = NEVER


class Buckets:
    """At each rank, the destinations that lie below it and the cost of falling to them (Knopp et al., 2007)."""

    def __init__(self, size: int, columns: int, ranks: Numbers, places: Numbers, costs: Costs) -> None:
        self.columns = columns
        self.of_rank: Ints = zeros(size)  # 0 for a rank that has no bucket
        count = self._number(view(ranks))
        arrays = sort_arcs(count + 1, view(ranks), view(places), view(costs), False)
        self.first, self.column, self.cost, _ = arrays.views()

    def _number(self, ranks: Ints) -> int:
        """Replace each rank by the number of its bucket."""
        count = 0
        for note in range(len(ranks)):
            if not self.of_rank[ranks[note]]:
                count += 1
                self.of_rank[ranks[note]] = count
            ranks[note] = self.of_rank[ranks[note]]
        return count

    def offer(self, rank: int, so_far: float, rows: Reals, row: int) -> None:
        """Lower the costs in a row by the ways that fall from one rank."""
        bucket = self.of_rank[rank]
        for note in range(self.first[bucket], self.first[bucket + 1]):
            cell = row + self.column[note]
            rows[cell] = min(rows[cell], so_far + self.cost[note])


def rises(first: Ints, head: Ints, size: int) -> bool:
    """Say whether every arc leads to a higher rank that exists."""
    sound = True
    for here in range(len(first) - 1):
        for arc in range(first[here], first[here + 1]):
            sound &= (here < head[arc]) & (head[arc] < size)
    return sound
