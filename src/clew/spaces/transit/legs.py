"""The parts of a journey."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, NamedTuple

import numpy as np

from clew.files import geojson
from clew.model.public import Public
from clew.spaces.transit import shapes
from clew.spaces.transit.clock import local
from clew.spaces.transit.names import Stop
from clew.spaces.transit.places import Place
from clew.spaces.transit.query import TransitQuery


class Call(NamedTuple):
    """A vehicle at a stop."""

    stop: Stop
    arrival: datetime
    departure: datetime


class Ride(NamedTuple):
    """A part of one run, in the feed's own numbers."""

    trip: int
    first_call: int
    last_call: int
    shift: int  # from the trip's times to moments


@dataclass(frozen=True, init=False)
class Leg(Public):
    """A ride, a walk or a wait. The fields from `line` on are for rides.

    >>> import clew
    >>> leg = clew.read("examples/harbour").journeys("pier", "island", depart="2030-05-06 08:00")[0].legs[0]
    >>> leg.mode, leg.line, leg.duration.seconds, [call.stop.id for call in leg.stops], leg.geometry[-1]
    ('ferry', 'F', 1500, ['pier', 'island'], (38.67, -9.13))
    """

    kind: Literal["ride", "walk", "wait"]
    origin: Stop
    destination: Stop
    departure: datetime
    arrival: datetime
    line: str | None = None
    headsign: str | None = None
    mode: str | None = None
    route_id: str | None = None
    trip_id: str | None = None
    stay_aboard: bool = False  # it is the vehicle of the ride before
    headway: int | None = None  # seconds, if the feed promises only how often it comes and not when

    def __init__(self, fields: dict[str, Any]) -> None:
        # Beside the fields there is a query, and a ride or the two ends of a walk, from which the rest is worked out.
        object.__setattr__(self, "__dict__", fields)

    def __getstate__(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return fields | {"stops": self.stops, "geometry": self.geometry}

    @cached_property
    def stops(self) -> tuple[Call, ...]:
        """The calls of a ride, from getting on to getting off."""
        if self.kind != "ride":
            return ()
        query, ride = vars(self)["_query"], Ride(*vars(self)["_ride"])
        zone, calls = query.direction.calendar.zone, query.places.ground.feed.calls
        columns = (column[ride.first_call : ride.last_call + 1].tolist() for column in calls[:3])
        return tuple(
            Call(query.places.stops[stop], local(arrival + ride.shift, zone), local(departure + ride.shift, zone))
            for stop, arrival, departure in zip(*columns, strict=True)
        )

    @cached_property
    def geometry(self) -> list[tuple[float, float]]:
        """Its latitudes and longitudes: along the trip's shape or the streets if those are known, or else straight."""
        query, stops = vars(self)["_query"], [call.stop for call in self.stops] or [self.origin, self.destination]
        points = [(stop.lat, stop.lon) for stop in stops if stop.lat is not None and stop.lon is not None]
        between = []
        if self.kind == "ride":
            between = shapes.course(query.places.ground.feed, *vars(self)["_ride"][:3])
        elif self.kind == "walk" and query.places.ground.streets.network is not None:
            between = _by_street(query, *vars(self)["_ends"])
        return [point for point, _ in groupby([points[0], *between, points[-1]] if between else points)]

    @property
    def duration(self) -> timedelta:
        """How long it takes."""
        return self.arrival - self.departure

    def __repr__(self) -> str:
        where = (
            f"at {self.origin.name!r}" if self.kind == "wait" else f"{self.origin.name!r} to {self.destination.name!r}"
        )
        return f"<Leg: {self.kind}{f' {self.line!r}' if self.line else ''} {self.departure:%H:%M} {where}>"

    def to_json(self) -> dict[str, Any]:
        """Return the fields as JSON can hold them."""
        fields = {
            "kind": self.kind,
            "origin": self.origin._asdict(),
            "destination": self.destination._asdict(),
            "departure": self.departure.isoformat(),
            "arrival": self.arrival.isoformat(),
            "seconds": int(self.duration.total_seconds()),
        }
        if self.kind != "ride":
            return fields
        named = "line", "headsign", "mode", "route_id", "trip_id", "stay_aboard", "headway"
        stops = [
            stop._asdict() | {"arrival": arrival.isoformat(), "departure": departure.isoformat()}
            for stop, arrival, departure in self.stops
        ]
        return fields | {name: getattr(self, name) for name in named} | {"stops": stops}

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A GeoJSON feature: its line, or a point for a wait."""
        points = [[lon, lat] for lat, lon in self.geometry]
        geometry = {"type": "Point", "coordinates": points[0]} if points else None
        if self.kind != "wait" and points:
            geometry = geojson.line(points)
        fields = self.to_json() | {"origin": self.origin.name, "destination": self.destination.name}
        fields.pop("stops", None)
        return geojson.feature(geometry, fields)


def _by_street(query: TransitQuery, *ends: Place | int) -> list[tuple[float, float]]:
    """Return the points of a walk between two places or stops, from the platform that the search took."""
    places, ground = query.places, query.places.ground
    here, there = (end if isinstance(end, Place) else places.find(places.stops[end]) for end in ends)
    pairs = np.add.outer(np.array(here.platforms, int) * ground.size, np.array(there.platforms, int))
    if ground.are_linked(pairs.ravel()).any():
        return []
    table = places.walk_table(here, there, np.inf)
    nearest = np.unravel_index(table.argmin(), table.shape)
    spots = (
        place.spot or places.spots([place.platforms[at]]) for place, at in zip((here, there), nearest, strict=True)
    )
    return ground.streets.course(*spots)
