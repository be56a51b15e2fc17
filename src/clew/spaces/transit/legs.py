"""The parts of a journey."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import numpy as np

from clew.files import geojson
from clew.spaces.transit.clock import local
from clew.spaces.transit.places import Stop
from clew.spaces.transit.query import Plan, Ride, TransitQuery

MODES = {0: "tram", 1: "metro", 2: "train", 3: "bus", 4: "ferry", 5: "cable tram", 6: "cable car", 7: "funicular"}
MODES |= {11: "trolleybus", 12: "monorail"}
MODES_BY_HUNDRED = {1: "train", 2: "coach", 4: "metro", 7: "bus", 8: "trolleybus", 9: "tram", 10: "ferry", 11: "plane"}
MODES_BY_HUNDRED |= {12: "ferry", 13: "cable car", 14: "funicular", 15: "taxi"}


class Call(NamedTuple):
    """A vehicle at a stop."""

    stop: Stop
    arrival: datetime
    departure: datetime


@dataclass(frozen=True)
class Leg:
    """A ride, a walk or a wait. The fields from `line` on are for rides."""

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
    stops: tuple[Call, ...] = ()  # from getting on to getting off
    stay_aboard: bool = False  # it is the vehicle of the ride before
    headway: int | None = None  # seconds, if the feed promises only how often it comes and not when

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
        """A GeoJSON feature: a line from stop to stop, or a point for a wait."""
        stops = [call.stop for call in self.stops] or [self.origin, self.destination]
        points = [[stop.lon, stop.lat] for stop in stops if stop.lat is not None and stop.lon is not None]
        geometry = {"type": "Point", "coordinates": points[0]} if points else None
        if self.kind != "wait" and len(points) > 1:
            geometry = geojson.line(points)
        fields = self.to_json() | {"origin": self.origin.name, "destination": self.destination.name}
        fields.pop("stops", None)
        return geojson.feature(geometry, fields)


def legs_of(query: TransitQuery, plan: Plan) -> Iterator[Leg]:
    """Spell out a plan. Each leg begins where and when the one before ends."""
    zone, calls = query.direction.calendar.zone, query.places.ground.feed.calls
    here, now, number = query.origin.stop, local(plan.departure, zone), None

    def on_foot(kind: Literal["walk", "wait"], there: Stop, seconds: float) -> Leg:
        nonlocal here, now
        leg = Leg(kind, here, there, now, local(int(now.timestamp() + seconds), zone))
        here, now = there, leg.arrival
        return leg

    for ride in plan.rides:
        leg, stop = _ride(query, ride), int(calls.stop[ride.first_call])
        if number is None:
            if plan.first_walk or stop not in query.origin.platforms:
                yield on_foot("walk", leg.origin, plan.first_walk)
        elif not ride.stay_aboard and stop != number:
            spare = (leg.departure - now).total_seconds()
            yield on_foot("walk", leg.origin, min(query.walk_between(number, stop), spare))
        if leg.departure > now:
            yield on_foot("wait", here, (leg.departure - now).total_seconds())
        yield leg
        here, now, number = leg.destination, leg.arrival, int(calls.stop[ride.last_call])
    if plan.last_walk or (plan.rides and number not in query.destination.platforms):
        yield on_foot("walk", query.destination.stop, plan.last_walk)


def _ride(query: TransitQuery, ride: Ride) -> Leg:
    feed, zone = query.places.ground.feed, query.direction.calendar.zone
    columns = (column[ride.first_call : ride.last_call + 1].tolist() for column in feed.calls[:3])
    stops = tuple(
        Call(query.places.stop(stop), local(arrival + ride.shift, zone), local(departure + ride.shift, zone))
        for stop, arrival, departure in zip(*columns, strict=True)
    )
    line, signs = feed.trips.line[ride.trip], feed.signs
    signed = signs.call.searchsorted(np.int32(ride.first_call))
    has_sign = signed < len(signs.call) and signs.call[signed] == ride.first_call
    mode = int(feed.lines.mode[line])
    return Leg(
        "ride",
        stops[0].stop,
        stops[-1].stop,
        stops[0].departure,
        stops[-1].arrival,
        feed.lines.name[line],
        feed.headsigns[signs.headsign[signed] if has_sign else feed.trips.headsign[ride.trip]]
        or feed.stops.name[feed.calls.stop[feed.trips.first[ride.trip + 1] - 1]],
        MODES.get(mode) or MODES_BY_HUNDRED.get(mode // 100),
        feed.lines.id[line],
        feed.trips.id[ride.trip],
        stops,
        ride.stay_aboard,
        query.direction.calendar.headway(ride.trip, ride.shift),
    )
