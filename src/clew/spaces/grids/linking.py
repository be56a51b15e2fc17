"""Links for a grid that has more to it than steps between neighbours: stairs and portals, and turns that cost."""

import cython
import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search
from clew.search.orders import Heuristic
from clew.search.queues import Batch
from clew.search.steps import Steps
from clew.spaces.grids.lattice import Lattice

if not cython.compiled:
    from clew.spaces.grids.lattice import WALL

    FILTER = 1 << 16


class Linked(Links):
    """The steps of a lattice, and some `extra` ones in the order of their tails."""

    def __init__(self, lattice: Lattice, extra: Steps) -> None:
        self.calls_python, self.lattice = False, lattice
        self.tail: Ints = view(extra.tail)
        self.head: Ints = view(extra.head)
        self.cost: Reals = view(extra.cost)
        self.move: Ints = view(extra.edge)
        self.suspect: Ints = view(np.bincount(extra.tail % FILTER, minlength=FILTER).astype(bool).view(np.uint8))

    def expand_all(self, batch: Batch, search: Search) -> int:
        steps = self.lattice.expand_all(batch, search)
        for place in range(batch.size):
            node = batch.node[place]
            link = self.first_from(node)
            while link < len(self.tail) and self.tail[link] == node:
                search.reach(self.head[link], node, search.best[node] + self.cost[link])
                link, steps = link + 1, steps + 1
        return steps

    def first_from(self, cell: int) -> int:
        """Return the place of a cell's first extra step, if it has any. A hash spares most cells the bisection."""
        low, high = 0, len(self.tail)
        if not self.suspect[cell & (FILTER - 1)]:
            return high
        while low < high:
            middle = (low + high) // 2
            if self.tail[middle] < cell:
                low = middle + 1
            else:
                high = middle
        return low


class Turning(Linked):
    """Node `cell + size * (1 + move)` is a cell as some move enters it. Taking a link counts as one more move.

    The cell's own number stands for it with no heading. Every step leads there too, but only a start goes on from it.
    """

    def __init__(self, lattice: Lattice, extra: Steps, size: int, turns: Costs, opposite: Numbers | None) -> None:
        """`turns` is the cost from each heading to each. The `opposite` of each move is for a backward search."""
        super().__init__(lattice, extra)
        self.size, self.backward = size, opposite is not None
        self.turns: Reals = view(turns)
        self.travelled: Ints = view(np.arange(len(turns), dtype=np.int32) if opposite is None else opposite)

    def expand_all(self, batch: Batch, search: Search) -> int:
        for place in range(batch.size):
            if batch.node[place] >= self.size or search.came_from[batch.node[place]] == batch.node[place]:
                self._leave(batch.node[place], search)
        return batch.size * len(self.turns)

    def _leave(self, node: int, search: Search) -> None:
        cell, heading = node % self.size, node // self.size - 1
        allowed = self.lattice.allowed(cell) if self.lattice.guards_corners else -1
        for move in range(len(self.lattice.offset)):
            there = self.lattice.neighbour(cell, move)
            if allowed >> move & 1 and self.lattice.value(there) < WALL:
                self._take(node, heading, there, self.travelled[move], self.lattice.step(cell, move), search)
        link = self.first_from(cell)
        while link < len(self.tail) and self.tail[link] == cell:
            self._take(node, heading, self.head[link], self.move[link], self.cost[link], search)
            link += 1

    def _take(self, node: int, heading: int, there: int, move: int, cost: float, search: Search) -> None:
        cost += search.best[node]
        if not self.backward:
            cost += self.turns[heading, move] if heading >= 0 else 0
            search.reach(there, node, cost)
            search.reach(there + self.size * (1 + move), node, cost)
        elif heading < 0 or heading == move:
            search.reach(there, node, cost)
            for before in range(len(self.turns)):
                search.reach(there + self.size * (1 + before), node, cost + self.turns[before, move])


class ByShortcut(Heuristic):
    """The lesser of two bounds: on going `direct`, and on going to an entrance and paying at least `onward` from it."""

    def __init__(self, size: int, direct: Heuristic, entrances: Heuristic | None, onward: float) -> None:
        self.calls_python = False
        self.size, self.direct, self.entrances, self.onward = size, direct, entrances, onward

    def estimate(self, node: int) -> float:
        direct = self.direct.estimate(node % self.size)
        if direct <= self.onward:
            return direct
        return min(direct, self.entrances.estimate(node % self.size) + self.onward)  # type: ignore[union-attr]


def estimates(heuristic: Heuristic, nodes: Ints) -> Costs:
    """Return a heuristic's estimate at each of some nodes."""
    found = np.empty(len(nodes))
    values = view(found)
    for place in range(len(nodes)):
        values[place] = heuristic.estimate(nodes[place])
    return found
