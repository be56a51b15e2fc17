"""A route on a street map."""

from functools import cached_property
from typing import Any

from clew.messages import metres, seconds
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.spaces.roads.codec import RoadCodec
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
        self._codec, self._path = query.codec, found.path
        super().__init__(query, found, method, why, query.codec.without_repeats(found.path))

    @cached_property
    def trip(self) -> Trip:
        """Its lanes."""
        lanes = self.query.transitions.steps_along(self._path).edge if self.found.edges is None else self.found.edges
        halts = {snapped.place.point for snapped in self._codec.points.snapped.values()}
        return Trip(self._codec.stops, self._path, lanes, self._codec.nodes_at(self._path), halts)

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
        return self.trip.streets

    @property
    def geometry(self) -> list[Point]:
        """The latitude and longitude of every point of its line."""
        return self.trip.geometry

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed when the map was read and the points were placed, and what the way demands."""
        return super().notes + self.trip.notes

    def on_earth(self) -> list[list[float]]:
        return [[east, north] for north, east in self.geometry]

    def extent(self) -> str:
        return f"{metres(self.length)} in {seconds(self.duration)}"

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"length": self.length, "duration": self.duration, "streets": self.streets}

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"geometry": [*map(self.query.codec.to_json, self.geometry)]}
