"""Many short walks over one street map, by Dijkstra's method.

Thousands of searches settle a few hundred nodes each, so the loop over them is compiled too, and each reports only the
targets that it met. Its queue is a ring of buckets, so a node is now and then expanded twice.
"""

from typing import Any

import cython
import numpy as np

from clew.search.arrays import Ints, Reals, view, zeros
from clew.search.buckets import Buckets
from clew.spaces.transit.anchors import Anchors
from clew.spaces.transit.cubes import Pairs

if not cython.compiled:
    from math import ceil, inf, sqrt

    from clew.search.queues import NOBODY

    SAME_SPOT = 1  # metres, within which nobody steps out to the street and back

WIDTH = 32  # metres in a bucket


class Walker:
    """One thread's search of a map's arcs, or of those arcs turned round."""

    def __init__(self, arcs: Any, lanes: int) -> None:
        self.first: Ints = view(arcs.first)
        self.head: Ints = view(arcs.head)
        self.length: Reals = view(arcs.cost)
        self.nodes = len(arcs.first) - 1
        self.best: Reals = view(np.full(self.nodes, inf))
        self.came_by: Ints = zeros(self.nodes)  # an arc, or the complement of an anchor
        self.touched: Ints = zeros(self.nodes + 1)
        self.waiting: Ints = zeros(self.nodes + lanes)  # the first of the targets' anchors at each node, plus one
        self.is_open: Ints = zeros(self.nodes, np.uint8)  # whether it has improved since it was last expanded
        self.frontier, self.touches, self.finds = Buckets(0), 0, 0
        self.frontier.set_width(WIDTH)
        self.targets = Anchors(np.zeros((0, 3)), np.zeros((0, 6)))

    def _aim(self, targets: Anchors, longest: float) -> None:
        """File the targets under their nodes. Most often they are the stops, and are there already."""
        self.longest = longest
        if targets is self.targets:
            return
        for anchor in range(self.targets.size):
            self.waiting[self.targets.node[anchor]] = 0
        self.targets, self.finds = targets, 0
        self.next_waiting: Ints = zeros(targets.size)
        self.walked: Reals = view(np.full(len(targets.rows), inf))
        self.met_at: Ints = zeros(len(targets.rows))
        self.found: Ints = zeros(len(targets.rows))
        for anchor in range(targets.size):
            self.next_waiting[anchor] = self.waiting[targets.node[anchor]]
            self.waiting[targets.node[anchor]] = anchor + 1

    def _begin(self, origins: Anchors, origin: int) -> int:
        for place in range(self.touches):
            self.best[self.touched[place]] = inf
        for place in range(self.finds):
            self.walked[self.found[place]] = inf
        self.touches = self.finds = 0
        self.frontier.empty()
        self.floor = 0.0  # every node that is nearer has been settled
        for anchor in range(origins.first[origin], origins.first[origin + 1]):
            if origins.node[anchor] < self.nodes:
                self._reach(origins.node[anchor], origins.gap(origin) + origins.metres[anchor], ~anchor)
            else:
                self._meet(origins.node[anchor], origins.metres[anchor], origins.gap(origin))
        return 0

    def _reach(self, node: int, metres: float, by: int) -> int:
        if metres < min(self.best[node], self.longest + 1):
            self.touched[self.touches] = node
            self.touches += self.best[node] == inf
            self.best[node], self.came_by[node], self.is_open[node] = metres, by, True
            self.frontier.push(node, metres)
        return 0

    def _meet(self, node: int, metres: float, gap: float) -> None:
        anchor = self.waiting[node] - 1
        while anchor >= 0:
            target, along = self.targets.spot[anchor], metres + self.targets.metres[anchor]
            if along >= 0 and (whole := gap + along + self.targets.gap(target)) < self.walked[target]:
                if self.walked[target] == inf:
                    self.found[self.finds] = target
                    self.finds += 1
                self.walked[target], self.met_at[target] = whole, anchor
            anchor = self.next_waiting[anchor] - 1

    def _spread(self, radius: float, goal: int) -> int:
        """Settle the nodes within a radius, or until the way to a goal is known. It can be called again to go on."""
        while self.floor <= (radius if goal < 0 else min(radius, self.walked[goal])):
            node = self.frontier.pop()
            if node == NOBODY:
                break
            self.floor = self.frontier.floor
            if self.is_open[node]:
                self.is_open[node] = False
                self._meet(node, self.best[node], 0)
                for arc in range(self.first[node], self.first[node + 1]):
                    self._reach(self.head[arc], self.best[node] + self.length[arc], arc)
        return 0

    def _straight(self, origins: Anchors, origin: int, target: int) -> float:
        x = origins.points[origin, 0] - self.targets.points[target, 0]
        y = origins.points[origin, 1] - self.targets.points[target, 1]
        z = origins.points[origin, 2] - self.targets.points[target, 2]
        return sqrt(x * x + y * y + z * z)

    def within(self, origins: Anchors, targets: Anchors, radius: float, pairs: Pairs, most: int) -> None:
        """Add each walk within a radius to some pairs. Stop once there are over `most`."""
        self._aim(targets, radius)
        with cython.nogil:
            for origin in range(len(origins.rows)):
                self._begin(origins, origin)
                self._spread(radius, -1)
                for place in range(self.finds):
                    target = self.found[place]
                    metres = self.walked[target] * (self._straight(origins, origin, target) >= SAME_SPOT)
                    if metres <= radius:
                        pairs.add(origin, target, metres)
                if pairs.size > most:
                    break

    def shorten(self, origins: Anchors, rows: Any, targets: Anchors, columns: Any, table: Any, rules: Any) -> None:
        """Lower each of a table's seconds to those of walking all the way.

        `rows` and `columns` list a spot, its row or column, and 1 if it is a stop. `rules` holds the speed, and the
        most metres of a walk with no, one and two stops for ends. A street is never shorter than the
        straight line, so the map is searched only as far as that leaves hope.
        """
        self._aim(targets, rules[1])
        speed = rules[0]
        with cython.nogil:
            for place in range(len(rows)):
                origin, row = rows[place, 0], rows[place, 1]
                self._begin(origins, origin)
                for other in range(len(columns)):
                    target, column = columns[other, 0], columns[other, 1]
                    metres, to_beat = self._straight(origins, origin, target), table[row, column] * speed
                    most = rules[1 + rows[place, 2] + columns[other, 2]]
                    if not (metres < to_beat and metres <= most):
                        continue
                    if origins.is_on_map(origin) and targets.is_on_map(target):
                        self._spread(min(to_beat, most), target)
                        metres = self.walked[target] if metres >= SAME_SPOT else 0
                    if metres < to_beat and metres <= most:
                        table[row, column] = min(table[row, column], ceil(metres / speed))

    def path(self, origins: Anchors, targets: Anchors) -> tuple[int, list[int], int] | None:
        """Return the first anchor, or -1 on one lane, the arcs and the last anchor between two lone spots."""
        self._aim(targets, inf)
        self._begin(origins, 0)
        self._spread(inf, 0)
        if self.walked[0] == inf:
            return None
        node, arcs, first = targets.node[self.met_at[0]], [], np.asarray(self.first)
        while node < self.nodes and self.came_by[node] >= 0:
            arcs.append(self.came_by[node])
            node = int(first.searchsorted(np.int32(self.came_by[node]), "right")) - 1
        return (~self.came_by[node] if node < self.nodes else -1), arcs[::-1], self.met_at[0]
