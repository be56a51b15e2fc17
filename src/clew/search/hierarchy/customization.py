"""A hierarchy for new costs, with no search: customizable contraction hierarchies (Dibbelt, Strasser and Wagner, 2016).

Each edge of a chordal graph holds a way up and a way down. One pass up through its triangles finds the cheapest ways
by lower ranks. One pass down finds the cheapest of all, and an arc that this improves is not needed.
"""

from collections.abc import Callable
from math import inf

import cython
import numpy as np

from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Ints, Numbers, Reals, view, zeros
from clew.search.deadline import Deadline
from clew.search.hierarchy.core import Core
from clew.search.hierarchy.elimination import Chordal

if not cython.compiled:
    from clew.search.hierarchy.contraction import FIELDS, FIRST, MOST_STEPS, SECOND, SPLIT, STEPS

    UP, DOWN = 0, 1

NEVER = inf
RANKS, ROWS = 1024, 64  # between two looks at the clock


class Customization:
    """The two arcs of edge `e` are at `2 * e + UP` and `2 * e + DOWN`.

    An arc's `halves` are two others or, with its bits flipped, one of the given `arcs`. Its `piece` is its number in
    the hierarchy, where shortcuts come after those.
    """

    def __init__(self, chordal: Chordal, arcs: ArcArrays) -> None:
        self.rank, self.first, self.head, self.first_below, self.tail, self.edge_below = map(view, chordal)
        self.first_given, self.head_given, self.cost_given, _ = arcs.views()
        self.originals, count = len(arcs.edge), 2 * len(chordal.edge_below)
        self.cost: Reals = view(np.full(count, inf))
        self.halves: Ints = view(np.empty(2 * count, np.int32))
        self.edge_to: Ints = zeros(len(chordal.rank))  # from the rank in hand
        self.piece: Ints = zeros(count)
        self.made = 0

    def run(self, deadline: Deadline) -> None:
        """Work out the costs. Then `kept` marks the arcs that queries need, and `shortcuts` can unpack them."""
        size = len(self.rank)
        _in_slices(self.load, range(0, size, RANKS), size, deadline)
        _in_slices(self.rise, range(0, size, RANKS), size, deadline)
        self.least: Reals = view(np.array(self.cost))
        _in_slices(self.fall, range(0, size, RANKS)[::-1], size, deadline)
        cost = np.asarray(self.cost)
        kept = (cost == np.asarray(self.least)) & (cost < inf)
        self.kept: Ints = view(kept.view(np.uint8))
        self._number(view(kept.astype(np.uint8)))

    def load(self, begin: int, end: int) -> None:
        """Take the arcs out of some nodes."""
        with cython.nogil:
            for node in range(begin, end):
                for given in range(self.first_given[node], self.first_given[node + 1]):
                    here, there = self.rank[node], self.rank[self.head_given[given]]
                    if here != there:
                        edge = self.first[min(here, there)]
                        while self.head[edge] != max(here, there):
                            edge += 1
                        self._offer(2 * edge + (there < here), self.cost_given[given], ~given, 0)

    def _offer(self, arc: int, cost: float, first: int, second: int) -> None:
        if cost < self.cost[arc]:
            self.cost[arc], self.halves[2 * arc], self.halves[2 * arc + 1] = cost, first, second

    def _take_up(self, here: int) -> None:
        for edge in range(self.first[here], self.first[here + 1]):
            self.edge_to[self.head[edge]] = edge

    def rise(self, begin: int, end: int) -> None:
        """Go through the triangles whose middle rank is in a range, and offer its lower edges to the top one."""
        with cython.nogil:
            for here in range(begin, end):
                self._take_up(here)
                for place in range(self.first_below[here], self.first_below[here + 1]):
                    near = 2 * self.edge_below[place]
                    up, down = self.cost[near + UP], self.cost[near + DOWN]
                    for edge in range(self.edge_below[place] + 1, self.first[self.tail[place] + 1]):
                        far, top = 2 * edge, 2 * self.edge_to[self.head[edge]]
                        self._offer(top + UP, down + self.cost[far + UP], near + DOWN, far + UP)
                        self._offer(top + DOWN, self.cost[far + DOWN] + up, far + DOWN, near + UP)

    def fall(self, begin: int, end: int) -> None:
        """Go through the same from the top, and offer the other two edges to each lower one."""
        with cython.nogil:
            for here in range(end - 1, begin - 1, -1):
                self._take_up(here)
                for place in range(self.first_below[here], self.first_below[here + 1]):
                    near = 2 * self.edge_below[place]
                    up, down = self.least[near + UP], self.least[near + DOWN]
                    least_up, least_down = up, down
                    for edge in range(self.edge_below[place] + 1, self.first[self.tail[place] + 1]):
                        far, top = 2 * edge, 2 * self.edge_to[self.head[edge]]
                        least_up = min(least_up, self.least[far + UP] + self.least[top + DOWN])
                        least_down = min(least_down, self.least[top + UP] + self.least[far + DOWN])
                        self.least[far + UP] = min(self.least[far + UP], up + self.least[top + UP])
                        self.least[far + DOWN] = min(self.least[far + DOWN], self.least[top + DOWN] + down)
                    self.least[near + UP], self.least[near + DOWN] = least_up, least_down

    def _number(self, needed: Ints) -> None:
        """List the shortcuts that are kept, and their halves, which rounding may have left out. Halves come first."""
        count = 0
        for arc in range(len(needed) - 1, -1, -1):
            if needed[arc] and self.halves[2 * arc] >= 0:
                needed[self.halves[2 * arc]] = needed[self.halves[2 * arc + 1]] = True
                count += 1
        self.shortcuts: Ints = zeros(FIELDS * count)
        for arc in range(len(needed)):
            if needed[arc] and self.halves[2 * arc] >= 0:
                first, second = self.piece[self.halves[2 * arc]], self.piece[self.halves[2 * arc + 1]]
                row = FIELDS * self.made
                self.shortcuts[row + FIRST], self.shortcuts[row + SECOND] = first, second
                self.shortcuts[row + SPLIT] = self._steps(first)
                self.shortcuts[row + STEPS] = min(self._steps(first) + self._steps(second), MOST_STEPS)
                self.piece[arc] = self.originals + self.made
                self.made += 1
            else:
                self.piece[arc] = ~self.halves[2 * arc]

    def _steps(self, piece: int) -> int:
        return 1 if piece < self.originals else self.shortcuts[FIELDS * (piece - self.originals) + STEPS]

    def arcs(self, begin: int, end: int, way: int) -> ArcArrays:
        """Return the kept arcs up from some ranks, or down to them. Ranks count from `begin`."""
        most = int(np.count_nonzero(np.asarray(self.kept)[2 * self.first[begin] + way : 2 * self.first[end] : 2])) + 1
        first, head, cost, piece = zeros(end - begin + 1), zeros(most), zeros(most, float), zeros(most)
        count = 0
        for here in range(begin, end):
            for edge in range(self.first[here], self.first[here + 1]):
                arc = 2 * edge + way
                head[count], cost[count], piece[count] = self.head[edge] - begin, self.cost[arc], self.piece[arc]
                count += self.kept[arc]
            first[here - begin + 1] = count
        return ArcArrays(
            np.asarray(first), np.asarray(head)[:count], np.asarray(cost)[:count], np.asarray(piece)[:count]
        )


def _in_slices(work: Callable[[int, int], None], begins: range, size: int, deadline: Deadline) -> None:
    for begin in begins:
        deadline.check()
        work(begin, min(begin + abs(begins.step), size))


class Sweeps:
    """The table of a core that is itself a hierarchy. Each row takes one pass up and one down."""

    def __init__(self, up: ArcArrays, down: ArcArrays, core: Core) -> None:
        self.first_up, self.head_up, self.cost_up, _ = up.views()
        self.first_down, self.tail_down, self.cost_down, _ = down.views()
        self.best: Reals = view(core.cost.reshape(-1))
        self.before: Ints = view(core.before.reshape(-1))
        self.size = len(core.cost)

    def fill(self, begin: int, end: int) -> None:
        """Work out some rows."""
        with cython.nogil:
            for start in range(begin, end):
                row = start * self.size
                for here in range(self.size):
                    self.best[row + here], self.before[row + here] = NEVER, start
                self.best[row + start] = 0.0
                for here in range(start, self.size):
                    if self.best[row + here] < NEVER:
                        self._rise(row, here)
                for here in range(self.size - 1, -1, -1):
                    self._fall(row, here)

    def _rise(self, row: int, here: int) -> None:
        for arc in range(self.first_up[here], self.first_up[here + 1]):
            cell, cost = row + self.head_up[arc], self.best[row + here] + self.cost_up[arc]
            if cost < self.best[cell]:
                self.best[cell], self.before[cell] = cost, here

    def _fall(self, row: int, here: int) -> None:
        least, before = self.best[row + here], self.before[row + here]
        for arc in range(self.first_down[here], self.first_down[here + 1]):
            cost = self.best[row + self.tail_down[arc]] + self.cost_down[arc]
            before += (self.tail_down[arc] - before) * (cost - least < 0)
            least = min(least, cost)
        self.best[row + here], self.before[row + here] = least, before


def customize(
    chordal: Chordal, arcs: ArcArrays, core_size: int, deadline: Deadline
) -> tuple[ArcArrays, ArcArrays, Numbers, Core]:
    """Return the parts of a hierarchy of some arcs, each of which must lie along an edge of the chordal graph."""
    job, size = Customization(chordal, arcs), len(chordal.rank)
    job.run(deadline)
    top = size - core_size
    up, down = job.arcs(top, size, UP), job.arcs(top, size, DOWN)
    owners = np.arange(core_size, dtype=np.int32)
    tails, heads = (
        np.r_[owners.repeat(np.diff(up.first)), down.head],
        np.r_[up.head, owners.repeat(np.diff(down.first))],
    )
    both = sort_arcs(core_size, view(tails), view(heads), view(np.r_[up.cost, down.cost]), False)
    both = ArcArrays(both.first, both.head[: len(tails)], both.cost[: len(tails)], np.r_[up.edge, down.edge][both.edge])
    core = Core(both, np.empty((core_size, core_size)), np.empty((core_size, core_size), np.uint16))
    _in_slices(Sweeps(up, down, core).fill, range(0, core_size, ROWS), core_size, deadline)
    return job.arcs(0, top, UP), job.arcs(0, top, DOWN), np.asarray(job.shortcuts), core
