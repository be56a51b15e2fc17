"""The points of one query, snapped to the roads and numbered after the map's own nodes."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.messages import metres, seconds, warn
from clew.model.codec import Codec
from clew.model.query import Request
from clew.search.arrays import Costs, Numbers
from clew.spaces.graphs.positions import on_the_globe
from clew.spaces.roads import places
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.places import Place, Point
from clew.spaces.roads.points import Points
from clew.spaces.roads.stops import Stops


class RoadCodec(Codec):
    """A junction may have several numbers, one for each of its copies."""

    kind = "street map"

    def __init__(self, locator: Locator, request: Request) -> None:
        self.network, self.size, self.stops = locator.network, locator.network.size, Stops(locator.network)
        goals = request.start if request.pairwise and request.goal is None else request.goal
        self.points = Points(locator, request.start, goals, request.via)
        self.left_out = tuple(self.points.leave_out()) if request.pairwise else ()
        for warning in self.left_out:
            warn(warning)

    def __contains__(self, node: Any) -> bool:
        return places.as_point(node) is not None

    def _numbered(self, place: Place) -> int:
        number = self.stops.number(place)
        self.size = max(self.size, number + 1)
        return number

    def number(self, node: Any, role: str) -> int:
        number = self._numbered(self.points.place(node, role))
        if role in ("origin", "destination"):
            (self.stops.origins if role == "origin" else self.stops.destinations).add(number)
        return number

    def avoided(self, nodes: Any) -> list[int]:
        avoided = [self.points.place(node, "avoided point", False) for node in self.several(nodes)]
        return [number for place in avoided for number in (self._numbered(place), *self.stops.close(place))]

    def every(self) -> Numbers:
        numbers = np.arange(self.network.junctions, dtype=np.int32)
        for junction in np.unique(self.network.copied).tolist():
            numbers[junction] = self._numbered(Place(self.node_at(junction), junction))
        return numbers

    def array_of(self, numbers: Numbers) -> Costs:
        fixed = self.network.size
        points: Costs = self.network.points[self.network.spot.take(numbers, mode="clip")] / UNIT
        for at in np.flatnonzero(numbers >= fixed).tolist():
            points[at] = self.stops.places[numbers[at] - fixed].point
        return points

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(zip(*self.array_of(numbers).T.tolist(), strict=True))

    def indices_of(self, numbers: Numbers) -> Numbers:
        """A copy stands where its junction does, and a point between junctions nowhere: at -1."""
        network, indices = self.network, numbers.copy()
        same = np.append(network.copied, np.array([place.junction for place in self.stops.places], np.int32))
        indices[numbers >= network.junctions] = same[numbers[numbers >= network.junctions] - network.junctions]
        return indices

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        """A junction costs as little as its cheapest copy."""
        arranged = values[: self.network.junctions].copy()
        np.minimum.at(arranged, self.network.copied, values[self.network.junctions : self.network.size])
        return arranged

    def last_steps(self, place: Place, backward: bool) -> list[tuple[int, float]]:
        """Return the numbers from which a search comes straight to a place, each with the cost of that."""
        if (number := self.stops.known(place)) is not None:
            return [(number, 0.0)]
        steps, here = self.stops.steps_at(place, self.size), [(place.offset, self.size)]
        others = self.stops.on.get(place.stretch, [])
        steps += self.stops.steps_between(place.stretch, *((here, others) if backward else (others, here)))
        turned = ((head, tail, cost) if backward else (tail, head, cost) for tail, head, cost, _ in steps)
        return [(before, cost) for before, after, cost in turned if after == self.size]

    def including(self, node: Any, place: Place) -> tuple[Self, int]:
        """Return the same with one more point, at some place, and the number of that."""
        other = copy.copy(self)
        other.stops, other.points = self.stops.copy(), self.points.including(node, place)
        return other, other.number(node, "point")

    def without_repeats(self, path: Numbers) -> Numbers:
        """Return a path without its steps from one number of a junction to another."""
        junction, added = self.indices_of(path), path >= self.network.size
        return np.delete(
            path, 1 + np.flatnonzero((junction[1:] == junction[:-1]) & (junction[1:] >= 0) & (added[1:] | added[:-1]))
        )

    def parse(self, text: str) -> Point:
        return places.parse(text)

    def format(self, node: Any) -> str:
        return places.format_point(places.as_point(node) or node)

    def format_cost(self, cost: float) -> str:
        return seconds(cost) if self.network.weight == "time" else metres(cost)

    def to_json(self, node: Any) -> Any:
        return {"lat": node[0], "lon": node[1]}

    def canonical(self, node: Any) -> Point:
        return places.checked_point(node, "point")

    def positions_of(self, numbers: Numbers) -> Costs:
        return on_the_globe(*self.array_of(numbers).T)
