"""The places that one query names, numbered after the map's own nodes, and the steps that join them to it."""

from collections.abc import Iterable
from math import inf
from typing import Any

import numpy as np

from clew.search.arrays import Costs, Ints, Numbers, runs, view
from clew.search.steps import Step, Steps
from clew.spaces.roads.links import Joined
from clew.spaces.roads.network import Network
from clew.spaces.roads.places import Point
from clew.spaces.roads.snapping import Place

Offsets = list[tuple[float, int]]  # of stops along a stretch, each with its number
Cuts = dict[int, list[tuple[float, float]]]  # by stretch: the offsets between which it is closed

NO_LANE = -1  # that of a step which goes nowhere, such as one between a junction's nodes and a stop there
SAME_SPOT = 5.0  # metres; on a one-way street, nobody drives round the block to a place that is so near
_NEVER = inf


class Stops:
    """A stop can be reached from every side and left to every side, so a route may only begin or end at one."""

    def __init__(self, network: Network, places: Iterable[Place] = (), cuts: Cuts | None = None) -> None:
        self.network, self.map = network, network.views
        self.size, self.cuts = self.map.size, cuts or {}
        self.places: list[Place] = []
        self.numbers: dict[tuple[Any, ...], int] = {}
        self.on: dict[int, Offsets] = {}  # by stretch
        self.origins: set[int] = set()  # those of a matrix
        self.destinations: set[int] = set()
        self._changed()
        for place in places:
            self.number(place)

    def __reduce__(self) -> tuple[Any, ...]:
        return Stops, (self.network, self.places, self.cuts), (self.origins, self.destinations)

    def __setstate__(self, roles: tuple[set[int], set[int]]) -> None:
        self.origins, self.destinations = roles

    def _changed(self) -> None:
        self._rows: list[list[Step]] | None = None
        self._links: dict[bool, Joined] | None = None

    def known(self, place: Place) -> int:
        """Return the number of a place, or -1 if it has none. A junction without copies needs none but its own."""
        if place.junction >= 0 and self.map.first_copy(place.junction) == self.map.first_copy(place.junction + 1):
            return place.junction
        return self.numbers.get(_key(place), -1)

    def number(self, place: Place) -> int:
        """Return the number of a place, which is given one if need be."""
        number = self.known(place)
        if number < 0:
            number = self.numbers[_key(place)] = self.size
            self.size += 1
            self.places.append(place)
            if place.stretch >= 0:
                self.on.setdefault(place.stretch, []).append((place.offset, number))
            self._changed()
        return number

    def place(self, number: int) -> Place:
        """Return the place of a stop."""
        return self.places[number - self.map.size]

    def point(self, number: int) -> Point:
        """Return where a node or a stop lies."""
        return self.map.point(number) if number < self.map.size else self.place(number).point

    def points_at(self, numbers: list[int]) -> list[Point]:
        """Return the same for several."""
        return [self.point(number) for number in numbers]

    def close(self, stretch: int, low: float, high: float) -> None:
        """Close a stretch between two offsets."""
        self.cuts.setdefault(stretch, []).append((low, high))
        self._changed()

    def is_clear(self, stretch: int, one: float, other: float) -> bool:
        """Say whether nothing is closed between two offsets."""
        if self.cuts:
            for low, high in self.cuts.get(stretch, ()):
                if low <= max(one, other) and min(one, other) <= high:
                    return False
        return True

    # The steps that the stops add. An edge is a lane.

    def steps_at(self, place: Place, number: int) -> list[Step]:
        """Return the steps between a place and the map's own nodes."""
        steps: list[Step] = []
        if place.junction >= 0:
            steps.append((number, place.junction, 0.0, NO_LANE))
            steps += [(node, number, 0.0, NO_LANE) for node in self.map.nodes_of(place.junction)]
        elif place.stretch >= 0:
            length = self.map.length(place.stretch)
            self._add_lane(steps, number, 2 * place.stretch, place.offset, 0.0, length)
            self._add_lane(steps, number, 2 * place.stretch + 1, place.offset, length, 0.0)
        return steps

    def _add_lane(self, steps: list[Step], stop: int, lane: int, here: float, begin: float, end: float) -> None:
        views, rate, junction = self.map, self.map.rate(lane), self.map.ends[lane]
        if views.pace[lane] and self.is_clear(lane // 2, here, end):
            steps.append((stop, views.onto[lane], rate * abs(end - here), lane))
        if views.pace[lane] and self.is_clear(lane // 2, begin, here):
            copies = views.first_copy(junction)
            for copy in range(copies - 1, views.first_copy(junction + 1)):
                node = junction if copy < copies else copy
                for arc in range(views.first_arc[node], views.first_arc[node + 1]):
                    if views.arc_lane[arc] == lane:
                        turn = max(views.arc_cost[arc] - rate * abs(end - begin), 0.0)
                        steps.append((node, stop, turn + rate * abs(here - begin), lane))

    def steps_between(self, stretch: int, tails: Offsets, heads: Offsets) -> list[Step]:
        """Return the steps from some places on a stretch straight to others."""
        steps, one_way = [], self.map.pace[2 * stretch] != self.map.pace[2 * stretch + 1]
        for here, tail in tails:
            for there, head in heads:
                lane = 2 * stretch + (there < here)
                if tail == head or not self.is_clear(stretch, here, there):
                    continue
                if one_way and abs(there - here) <= SAME_SPOT:
                    steps.append((tail, head, 0.0, NO_LANE))
                elif self.map.pace[lane]:
                    steps.append((tail, head, abs(there - here) * self.map.rate(lane), lane))
        return steps

    def rows(self) -> list[list[Step]]:
        """Return, by stop, its steps to and from the map, and those to other stops that can be of use."""
        if self._rows is None:
            rows = [self.steps_at(self.place(number), number) for number in range(self.map.size, self.size)]
            for stretch, tails in self.on.items():
                if len(heads := tails) > 1:
                    if self.destinations:  # so that a long, narrow matrix does not pay for all pairs of its points
                        tails = [stop for stop in tails if stop[1] in self.origins]
                        heads = [stop for stop in heads if stop[1] in self.destinations]
                    for step in self.steps_between(stretch, tails, heads):
                        rows[step[0] - self.map.size].append(step)
            self._rows = rows
        return self._rows

    def steps_of(self, numbers: Iterable[int]) -> list[Step]:
        """Return the rows of some stops, one after another."""
        steps, rows = [], self.rows()
        for number in numbers:
            if number >= self.map.size:
                steps.extend(rows[number - self.map.size])
        return steps

    def steps(self, backward: bool = False) -> Steps:
        """Return all rows by rising tail, perhaps turned round."""
        tail, head, cost, lane = Steps.of(self.steps_of(range(self.map.size, self.size)))
        steps = Steps(head, tail, cost, lane) if backward else Steps(tail, head, cost, lane)
        return steps.only(np.lexsort((steps.head, steps.tail)))

    # The map with those steps

    def links(self, backward: bool) -> Joined:
        """Return the steps out of each node and stop, or those into each."""
        links = self._links = self._links or {}
        if backward not in links:
            network, closed, steps = self.network, np.array(sorted(self.cuts), np.int32), self.steps(backward)
            ends = network.ends[np.append(2 * closed, 2 * closed + 1)].tolist()
            touched = steps.tail.tolist() + [node for junction in ends for node in self.map.nodes_of(junction)]
            links[backward] = Joined(network.backward if backward else network.forward, steps, closed, touched)
        return links[backward]

    def steps_from(self, numbers: Numbers, backward: bool) -> Steps:
        """List the steps out of some nodes or, turned round, those into them."""
        arcs, nodes = self.network.backward.arrays if backward else self.network.arcs, numbers[numbers < self.map.size]
        degree = arcs.first[nodes + 1] - arcs.first[nodes]
        at = runs(arcs.first[nodes], degree)
        own, added = Steps(nodes.repeat(degree), arcs.head[at], arcs.cost[at], arcs.edge[at]), self.steps(backward)
        own, added = own.only(~np.isin(own.edge // 2, list(self.cuts))), added.only(np.isin(added.tail, numbers))
        return Steps._make([np.append(own[column], added[column]) for column in range(4)])

    def cheapest(self, tail: int, head: int) -> int:
        """Return the lane of the cheapest step between two nodes, and leave its cost in `least`."""
        views, lane, self.least = self.map, NO_LANE, _NEVER
        if tail < views.size and head < views.size:
            for arc in range(views.first_arc[tail], views.first_arc[tail + 1]):
                cheaper = views.arc_head[arc] == head and views.arc_cost[arc] < self.least
                if cheaper and self.is_clear(views.arc_lane[arc] // 2, 0, _NEVER):
                    lane, self.least = views.arc_lane[arc], views.arc_cost[arc]
            return lane
        for step in self.rows()[(tail if tail >= views.size else head) - views.size]:
            if step[0] == tail and step[1] == head and step[2] < self.least:
                self.least, lane = step[2], step[3]
        return lane

    def along(self, path: Ints) -> tuple[Costs, Numbers]:
        """Return the cost and the lane of the cheapest step between each two nodes of a path."""
        costs, lanes = np.empty(len(path) - 1), np.empty(len(path) - 1, np.int32)
        cost, lane = view(costs), view(lanes)
        for at in range(len(path) - 1):
            lane[at] = self.cheapest(path[at], path[at + 1])
            cost[at] = self.least
        return costs, lanes

    def without_repeats(self, path: Numbers) -> Numbers:
        """Return a path without its steps between a junction and a stop there."""
        if all([place.junction < 0 for place in self.places]):  # noqa: C419
            return path
        numbers = path.tolist()
        at = [self._junction(number) for number in numbers]
        added = [max(numbers[step], numbers[step - 1]) >= self.map.size for step in range(1, len(at))]
        return np.delete(
            path, [step for step in range(1, len(at)) if added[step - 1] and at[step] == at[step - 1] >= 0]
        )

    def _junction(self, number: int) -> int:
        if number >= self.map.size:
            return self.place(number).junction
        return number if number < self.map.junctions else self.map.copied[number - self.map.junctions]


def _key(place: Place) -> tuple[Any, ...]:
    return place.junction, place.stretch, place.offset if max(place.junction, place.stretch) >= 0 else place.point
