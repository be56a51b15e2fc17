"""Joining a query's points to a map: finding the nearest road, and searching the map with a few steps added."""

from math import inf
from typing import Any

import cython
import numpy as np

from clew.search.arcs import Arcs
from clew.search.arrays import Costs, Ints, Numbers, Reals, view
from clew.search.bestfirst import Links, Search
from clew.search.orders import Heuristic
from clew.search.queues import Batch

if not cython.compiled:
    from math import cos, floor, sqrt

    from clew.spaces.roads.geodesy import metres_between

    SIEVE = 4096

_LAP = 360e7  # once round the Earth, in the units of a point
_METRES = 0.0111195  # in one such unit, along a meridian
_ON_THE_ROAD, _AT_THE_JUNCTION = 0.05, 0.02  # metres; OpenStreetMap's coordinates are exact to about 0.01
_RADIANS = 2 * np.pi / _LAP


class Snapper:
    """Finds the nearest place on a road by descending a tree of boxes, nearer child first.

    A piece is a first point, a last, and two handicaps in metres: one for a point beside it, one for a point on it.
    Distances are measured on a plane that touches the Earth at the point asked for. It holds the GIL while it works.
    """

    def __init__(self, network: Any) -> None:
        self.points, self.pieces, self.boxes = view(network.points), view(network.pieces), view(network.boxes)
        self.along, self.first, self.ends = view(network.along), view(network.first), view(network.ends)
        self.parts, self.copied, self.junctions = view(network.parts), view(network.copied), network.junctions
        self.first_arc, _, self.arc_cost, self.arc_lane = network.arcs.views()

    def snap(self, latitude: float, longitude: float, within: float, role: int, low: int, high: int) -> Any:
        """Return the fields of the nearest `Place`, its distance and its stretch; or None if none is `within` metres.

        Only those stretches count that are joined, for a role, to a part whose rank is from `low` to `high`.
        """
        self.north, self.east = latitude * 1e7, _wrapped(longitude * 1e7)
        self.narrowing, self.least, self.point, self.share = cos(self.north * _RADIANS), inf, -1, 0.0
        self.within, self.role, self.low, self.high = within, role, low, high
        self._descend(1)
        if self.point < 0:
            return None
        at, stretch, junction = self.point, _place(self.first, self.point + 1) - 1, -1
        offset, last = self.along[at], self.first[stretch + 1] - 1
        offset += self.share * (self.along[at + 1] - offset)
        north, east = self.points[at, 0], self.points[at, 1]
        north += self.share * (self.points[at + 1, 0] - north)
        east = _wrapped(east + self.share * _wrapped(self.points[at + 1, 1] - east))
        found = stretch
        if min(offset, self.along[last] - offset) < _AT_THE_JUNCTION:
            far_end = 2 * offset > self.along[last]
            junction, at = self.ends[2 * stretch + far_end], last if far_end else self.first[stretch]
            north, east, stretch, offset = self.points[at, 0], self.points[at, 1], -1, 0.0
        point = floor(north + 0.5) / 1e7, floor(east + 0.5) / 1e7
        return point, junction, stretch, offset, metres_between(self.north, self.east, north, east), found

    def entries(self, lane: int, whole: float) -> list[tuple[int, float]]:
        """Return the nodes that may take a lane, each with what its arc costs beyond the `whole` lane: the turn."""
        junction, entries = self.ends[lane], []
        begin = _place(self.copied, junction)
        for copy in range(begin - 1, _place(self.copied, junction + 1)):
            node = junction if copy < begin else self.junctions + copy
            for arc in range(self.first_arc[node], self.first_arc[node + 1]):
                if self.arc_lane[arc] == lane:
                    entries.append((node, max(self.arc_cost[arc] - whole, 0.0)))
        return entries

    def _descend(self, node: int) -> None:
        if node >= len(self.pieces):
            self._try_piece(node - len(self.pieces))
            return
        near, far = 2 * node, 2 * node + 1
        to_near, to_far = self._to_box(near), self._to_box(far)
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        if to_near < self.least and to_near <= self.within:
            self._descend(near)
        if to_far < self.least and to_far <= self.within:
            self._descend(far)

    def _to_box(self, node: int) -> float:
        up = max(self.boxes[node, 0] - self.north, self.north - self.boxes[node, 2], 0.0)
        before, past = self.boxes[node, 1] - self.east, self.east - self.boxes[node, 3]
        across = max(min(max(before, past), _LAP + min(before, past)), 0.0) * self.narrowing
        return _METRES * sqrt(up * up + across * across)

    def _try_piece(self, piece: int) -> None:
        for point in range(self.pieces[piece, 0], self.pieces[piece, 1]):
            north, east = self.points[point, 0], self.points[point, 1]
            y, x = north - self.north, self.narrowing * _wrapped(east - self.east)
            up, across = self.points[point + 1, 0] - north, self.narrowing * _wrapped(self.points[point + 1, 1] - east)
            share = min(max(-(y * up + x * across) / max(up * up + across * across, 1e-30), 0.0), 1.0)
            y, x = y + share * up, x + share * across
            gap = _METRES * sqrt(y * y + x * x)
            counted = gap + self.pieces[piece, 3 if gap < _ON_THE_ROAD else 2]
            if counted < self.least and gap <= self.within:
                if not self._is_joined(_place(self.first, point + 1) - 1):
                    return
                self.least, self.point, self.share = counted, point, share

    def _is_joined(self, stretch: int) -> bool:
        in_role, own = self.parts[self.role, stretch], self.parts[2, stretch]  # the row BOTH
        return bool(self.low <= in_role <= self.high or self.low <= own <= self.high)


def _wrapped(east: float) -> float:
    """Take the short way round."""
    return east - _LAP if east > _LAP / 2 else east + _LAP if east < -_LAP / 2 else east


class Joined(Links):
    """The arcs of a map, with some steps added and some stretches closed.

    The added steps are sorted by their tails. A node that is numbered after the map's own leads on only where the
    search began at it. `touched` lists the nodes that have an added step or a closed arc.
    """

    def __init__(self, arcs: Arcs, added: Any, closed: Numbers, touched: list[int]) -> None:
        self.calls_python = False
        self.arcs, self.lane, self.fixed = arcs, view(arcs.arrays.edge), len(arcs.arrays.first) - 1
        self.tail: Ints = view(added.tail)
        self.head: Ints = view(added.head)
        self.cost: Reals = view(added.cost)
        self.added_lane: Ints = view(added.edge)
        self.closed: Ints = view(closed)
        self.sieve: Ints = view(np.zeros(SIEVE, np.uint8))  # spares nearly every node a look at those lists
        self._sift(touched)

    def _sift(self, nodes: list[int]) -> None:
        for node in nodes:
            self.sieve[node % SIEVE] = 1

    def expand_all(self, batch: Batch, search: Search) -> int:
        size, plain = batch.size, 0
        for place in range(size):
            node = batch.node[place]
            if node >= self.fixed or self.sieve[node % SIEVE]:
                self.expand(node, search)
            else:
                batch.node[plain] = node
                plain += 1
        batch.size = plain
        steps = self.arcs.expand_all(batch, search)
        batch.size = size
        return steps

    def expand(self, node: int, search: Search) -> int:
        so_far = search.best[node]
        if node < self.fixed:
            for arc in range(self.arcs.first[node], self.arcs.first[node + 1]):
                if self._is_open(arc):
                    search.reach(self.arcs.head[arc], node, so_far + self.arcs.cost[arc])
        elif search.came_from[node] != node:
            return 0
        for step in range(_place(self.tail, node), _place(self.tail, node + 1)):
            search.reach(self.head[step], node, so_far + self.cost[step])
        return 0

    def _is_open(self, arc: int) -> bool:
        stretch = self.lane[arc] // 2
        place = _place(self.closed, stretch)
        return place == len(self.closed) or self.closed[place] != stretch

    def along(self, path: Ints) -> tuple[Costs, Numbers]:
        """Return the cost and the lane of the cheapest step between each two nodes of a path."""
        costs, lanes = np.full(len(path) - 1, inf), np.zeros(len(path) - 1, np.int32)
        cost, lane = view(costs), view(lanes)
        for at in range(len(path) - 1):
            node, there = path[at], path[at + 1]
            if node < self.fixed and there < self.fixed:
                for arc in range(self.arcs.first[node], self.arcs.first[node + 1]):
                    if self.arcs.head[arc] == there and self.arcs.cost[arc] < cost[at] and self._is_open(arc):
                        cost[at], lane[at] = self.arcs.cost[arc], self.lane[arc]
            else:
                for step in range(_place(self.tail, node), _place(self.tail, node + 1)):
                    if self.head[step] == there and self.cost[step] < cost[at]:
                        cost[at], lane[at] = self.cost[step], self.added_lane[step]
        return costs, lanes


def _place(rising: Ints, value: int) -> int:
    """Return the first place that holds at least this value."""
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        if rising[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


class AtJunctions(Heuristic):
    """A heuristic that knows only the map's own nodes. Any other is a start or a goal, and gets 0."""

    def __init__(self, heuristic: Heuristic, fixed: int) -> None:
        super().__init__()
        self.heuristic, self.fixed = heuristic, fixed

    def estimate(self, node: int) -> float:
        return self.heuristic.estimate(node) if node < self.fixed else 0.0
