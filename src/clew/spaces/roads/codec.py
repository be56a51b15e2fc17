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
from clew.spaces.roads import closures, places
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.places import Point
from clew.spaces.roads.points import Points
from clew.spaces.roads.snapping import Place
from clew.spaces.roads.stops import Stops


class RoadCodec(Codec):
    """A junction may have several numbers, one for each of its copies."""

    kind = "street map"

    def __init__(self, locator: Locator, request: Request) -> None:
        self.network, self.stops = locator.network, Stops(locator.network)
        goals = request.start if request.pairwise and request.goal is None else request.goal
        self.points = Points(locator, request.start, goals, request.via)
        self.notes = tuple(self.points.leave_out()) if request.pairwise else ()
        for warning in self.notes:
            warn(warning)

    def __contains__(self, node: Any) -> bool:
        return places.as_point(node) is not None

    @property
    def size(self) -> int:  # type: ignore[override]
        return self.stops.size

    def number(self, node: Any, role: str) -> int:
        number = self.stops.number(self.points.place(node, role))
        if role in ("origin", "destination"):
            (self.stops.origins if role == "origin" else self.stops.destinations).add(number)
        return number

    def avoided(self, nodes: Any) -> list[int]:
        numbers, network = [], self.network
        for thing in closures.each_avoided(nodes):
            if isinstance(thing, str):
                numbers += self._close(closures.along_street(network, thing))
            elif hasattr(thing, "geom_type") and thing not in self:
                numbers += self._close(closures.under_shape(network, thing))
            else:
                place = self.points.place(thing, "avoided point", False)
                numbers.append(self.stops.number(place))
                if place.junction >= 0:
                    numbers += network.views.nodes_of(place.junction)
                else:
                    self.stops.close(place.stretch, place.offset, place.offset)
        return numbers

    def _close(self, cuts: list[tuple[int, float, float]]) -> list[int]:
        """Close parts of roads. Return the query's own points on them, and one more, so that something is avoided."""
        if not cuts:
            self.notes = *self.notes, "a shape to avoid touches no road; its longitudes must come first"
            return []
        for cut in cuts:
            self.stops.close(*cut)
        shut = [
            place
            for place in self.points.snapped.values()
            if not self.stops.is_clear(place.stretch, place.offset, place.offset)
        ]
        return [*map(self.stops.number, [*shut, Place(closures.line_of(self.network, *cuts[len(cuts) // 2])[0])])]

    def closed_lines(self) -> list[list[Point]]:
        """Return the parts of roads that the query avoids. Where that is one point, its line has no length."""
        return [
            closures.line_of(self.network, stretch, *cut) for stretch, cuts in self.stops.cuts.items() for cut in cuts
        ]

    def every(self) -> Numbers:
        numbers = np.arange(self.network.junctions, dtype=np.int32)
        for junction in np.unique(self.network.copied).tolist():
            numbers[junction] = self.stops.number(Place(self.node_at(junction), junction))
        return numbers

    def array_of(self, numbers: Numbers) -> Costs:
        fixed = self.network.size
        points: Costs = self.network.points[self.network.spot.take(numbers, mode="clip")] / UNIT
        for at in np.flatnonzero(numbers >= fixed).tolist():
            points[at] = self.stops.places[numbers[at] - fixed].point
        return points

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return self.stops.points_at(numbers.tolist())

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
        if (number := self.stops.known(place)) >= 0:
            return [(number, 0.0)]
        steps, here = self.stops.steps_at(place, self.size), [(place.offset, self.size)]
        if others := self.stops.on.get(place.stretch):  # a junction lies on none
            steps += self.stops.steps_between(place.stretch, *((here, others) if backward else (others, here)))
        turned = ((head, tail, cost) if backward else (tail, head, cost) for tail, head, cost, _ in steps)
        return [(before, cost) for before, after, cost in turned if after == self.size]

    def including(self, node: Any, place: Place) -> tuple[Self, int]:
        """Return the same with one more point, at some place, and the number of that."""
        other = copy.copy(self)
        other.stops, other.points = (
            Stops(self.network, self.stops.places, self.stops.cuts),
            self.points.including(node, place),
        )
        return other, other.number(node, "point")

    def parse(self, text: str) -> Point:
        return places.parse(text)

    def parse_avoided(self, text: str) -> Any:
        return closures.parse(text)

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
