"""The places that one query names, numbered after the map's own nodes, and the steps that join them to it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, product
from typing import Any

import numpy as np

from clew.search.arrays import Numbers, runs
from clew.search.steps import Step, Steps
from clew.spaces.roads.network import Network
from clew.spaces.roads.places import Place
from clew.spaces.roads.snapping import Joined

Offsets = list[tuple[float, int]]  # of stops along a stretch, each with its number

NO_LANE = -1  # that of a step which goes nowhere, such as one between a junction's nodes and a stop there
SAME_SPOT = 5.0  # metres; on a one-way street, nobody drives round the block to a place that is so near
DERIVED = "rows", "steps", "forward", "backward"


class Stops:
    """A stop can be reached from every side and left to every side, so a route may only begin or end at one."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.places: list[Place] = []
        self.numbers: dict[Place, int] = {}
        self.on: dict[int, Offsets] = {}  # by stretch
        self.cuts: dict[int, list[float]] = {}  # by stretch: the offsets that are to be avoided
        self.origins: set[int] = set()  # those of a matrix
        self.destinations: set[int] = set()

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in DERIVED}

    def copy(self) -> "Stops":
        """Return the same stops, to which others can be added."""
        other = Stops(self.network)
        other.cuts = self.cuts
        for place in self.places:
            other.number(place)
        return other

    def known(self, place: Place) -> int | None:
        """Return the number of a place, if it has one. A junction without copies needs none but its own."""
        plain = place.junction >= 0 and len(self.network.nodes_of(place.junction)) == 1
        return place.junction if plain else self.numbers.get(place)

    def number(self, place: Place) -> int:
        """Return the number of a place, which is given one if need be."""
        if (number := self.known(place)) is None:
            number = self.numbers[place] = self.network.size + len(self.places)
            self.places.append(place)
            if place.stretch >= 0:
                self.on.setdefault(place.stretch, []).append((place.offset, number))
            self._changed()
        return number

    def close(self, place: Place) -> list[int]:
        """Close the road at a place. At a junction that is left to the search: return the nodes to keep out of."""
        if place.junction >= 0:
            return self.network.nodes_of(place.junction)
        self.cuts.setdefault(place.stretch, []).append(place.offset)
        self._changed()
        return []

    def _changed(self) -> None:
        derived = vars(self)
        if "rows" in derived:
            for name in DERIVED:
                derived.pop(name, None)

    def _clear(self, stretch: int, one: float, other: float) -> bool:
        return not any(min(one, other) <= cut <= max(one, other) for cut in self.cuts.get(stretch, ()))

    def steps_at(self, place: Place, number: int) -> list[Step]:
        """Return the steps between a place and the map's own nodes."""
        network, views, (_, junction, stretch, here) = self.network, self.network.views, place
        if junction >= 0:
            return [
                (number, junction, 0.0, NO_LANE),
                *((at, number, 0.0, NO_LANE) for at in network.nodes_of(junction)),
            ]
        if stretch < 0:
            return []
        length, whole, steps = views.along[views.first[stretch + 1] - 1], stretch not in self.cuts, []
        for lane, begin, end in (2 * stretch, 0.0, length), (2 * stretch + 1, length, 0.0):
            if pace := views.pace[lane]:
                rate = pace if network.weight == "time" else 1.0
                if whole or self._clear(stretch, here, end):
                    steps.append((number, views.onto[lane], rate * abs(end - here), lane))
                if whole or self._clear(stretch, begin, here):
                    cost = rate * abs(here - begin)
                    for node, turn in network.snapper.entries(lane, rate * length):
                        steps.append((node, number, turn + cost, lane))
        return steps

    def steps_between(self, stretch: int, tails: Offsets, heads: Offsets) -> Iterator[Step]:
        """Yield the steps from some places on a stretch straight to others."""
        paces = self.network.views.pace
        one_way = paces[2 * stretch] != paces[2 * stretch + 1]
        for (here, tail), (there, head) in product(tails, heads):
            lane = 2 * stretch + (there < here)
            if tail == head or not self._clear(stretch, here, there):
                continue
            if one_way and abs(there - here) <= SAME_SPOT:
                yield tail, head, 0.0, NO_LANE
            elif pace := paces[lane]:
                yield tail, head, abs(there - here) * (pace if self.network.weight == "time" else 1.0), lane

    @cached_property
    def rows(self) -> dict[int, list[Step]]:
        """By stop: its steps to and from the map, and those to other stops that can be of use. An edge is a lane."""
        rows = {number: self.steps_at(place, number) for number, place in enumerate(self.places, self.network.size)}
        for stretch, tails in self.on.items():
            if len(heads := tails) > 1:
                if self.destinations:  # so that a long, narrow matrix does not pay for all pairs of its many points
                    tails, heads = (
                        [stop for stop in tails if stop[1] in role] for role in (self.origins, self.destinations)
                    )
                for step in self.steps_between(stretch, tails, heads):
                    rows[step[0]].append(step)
        return rows

    @cached_property
    def steps(self) -> Steps:
        """All of those, by rising tail."""
        return Steps.of(sorted(chain.from_iterable(self.rows.values())))

    @cached_property
    def forward(self) -> Joined:
        """The steps out of each node and stop."""
        return self._joined(self.steps, False)

    @cached_property
    def backward(self) -> Joined:
        """The steps into each."""
        return self._joined(self._turned_round(), True)

    def _turned_round(self) -> Steps:
        tail, head, cost, lane = self.steps
        return Steps(head, tail, cost, lane).only(head.argsort())

    def _joined(self, steps: Steps, backward: bool) -> Joined:
        network, closed = self.network, sorted(self.cuts)
        ends = (network.views.ends[2 * stretch + back] for stretch in closed for back in (0, 1))
        touched = steps.tail.tolist() + [node for junction in ends for node in network.nodes_of(junction)]
        return Joined(network.backward if backward else network.forward, steps, np.array(closed, np.int32), touched)

    def steps_from(self, numbers: Numbers, backward: bool) -> Steps:
        """List the steps out of some nodes or, turned round, those into them."""
        arcs, nodes = (
            self.network.backward.arrays if backward else self.network.arcs,
            numbers[numbers < self.network.size],
        )
        degree = arcs.first[nodes + 1] - arcs.first[nodes]
        at = runs(arcs.first[nodes], degree)
        own = Steps(nodes.repeat(degree), arcs.head[at], arcs.cost[at], arcs.edge[at])
        added = self._turned_round() if backward else self.steps
        own, added = own.only(~np.isin(own.edge // 2, list(self.cuts))), added.only(np.isin(added.tail, numbers))
        both: Iterator[Any] = zip(own, added, strict=True)
        return Steps._make(map(np.concatenate, both))

    def span(self, tail: int, head: int, lane: int) -> tuple[float, float]:
        """Return the offsets along its stretch at which a step begins and ends."""
        views, fixed = self.network.views, self.network.size
        length = views.along[views.first[lane // 2 + 1] - 1]
        begin, end = (length, 0.0) if lane % 2 else (0.0, length)
        return (
            begin if tail < fixed else self.places[tail - fixed].offset,
            end if head < fixed else self.places[head - fixed].offset,
        )
