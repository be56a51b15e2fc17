"""A route on a street map."""

from functools import cached_property
from typing import Any, cast

from clew.messages import metres, seconds, warn
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.spaces.roads.codec import RoadCodec
from clew.spaces.roads.directions import Direction, directions
from clew.spaces.roads.network import FORMAT_1
from clew.spaces.roads.places import Point
from clew.spaces.roads.trips import Trip


class RoadRoute(Route[Point]):
    """A route as a traveller sees it. Its `nodes` are its ends and the junctions between them.

    >>> import clew
    >>> route = clew.route(clew.read("examples/town.osm"), (47.1003, 9.5001), (47.1052, 9.5093))
    >>> route.streets[0], round(route.duration) == round(route.cost)
    ('Mill Lane', True)
    """

    internal = "trip"

    def __init__(self, query: Query, found: Found, method: str, why: str) -> None:
        assert isinstance(query.codec, RoadCodec)
        assert found.path is not None
        self._stops, self._path, self._trip = query.codec.stops, found.path, cast("Trip | None", None)
        super().__init__(query, found, method, why, self._stops.without_repeats(found.path))

    @property
    def trip(self) -> Trip:
        """Its lanes."""
        if self._trip is None:
            self._trip = Trip(self._stops, self._path, self.found.edges, self.query.via)
        return self._trip

    @property
    def length(self) -> float:
        """Its metres."""
        return self.trip.length

    @property
    def duration(self) -> float:
        """Its seconds."""
        return self.trip.duration

    @property
    def streets(self) -> list[str]:
        """The names of the streets that it follows."""
        return self.trip.streets()

    @property
    def geometry(self) -> list[Point]:
        """The latitude and longitude of every point of its line."""
        return self.trip.geometry()

    @cached_property
    def directions(self) -> list[Direction]:
        """The steps to follow, each with its `turn`, `street`, `length`, `duration`, `point` and `text`."""
        network = self._stops.network
        if not network.has_details and network.travel != "foot":
            warn(f"these directions name no roundabouts or slip roads: {FORMAT_1}")
        stops = self._stops.points_at([*(stop for (stop,) in self.query.via), self._path.item(-1)])
        return directions(network, self.trip.legs(), stops)

    @property
    def closures(self) -> list[list[Point]]:
        """The latitudes and longitudes along each part of a road that `avoid` closed."""
        return cast(RoadCodec, self.query.codec).closed_lines()

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed when the map was read and the points were placed, and what the way demands."""
        return super().notes + self.trip.notes()

    def on_earth(self) -> list[list[float]]:
        return [[east, north] for north, east in self.geometry]

    def extent(self) -> str:
        return f"{metres(self.length)} in {seconds(self.duration)}"

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"length": self.length, "duration": self.duration, "streets": self.streets}

    def to_json(self) -> dict[str, Any]:
        to_json = self.query.codec.to_json
        steps = [step._asdict() | {"point": to_json(step.point)} for step in self.directions]
        return super().to_json() | {"geometry": [*map(to_json, self.geometry)], "directions": steps}
