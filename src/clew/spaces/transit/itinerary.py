"""From the runs that a search found to the legs of a journey."""

from bisect import bisect_left
from typing import Any

from clew.search.arrays import Ints, view
from clew.spaces.transit.clock import local
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.legs import Leg
from clew.spaces.transit.names import Stop
from clew.spaces.transit.query import TransitQuery
from clew.spaces.transit.trail import Found

MODES = {0: "tram", 1: "metro", 2: "train", 3: "bus", 4: "ferry", 5: "cable tram", 6: "cable car", 7: "funicular"}
MODES |= {11: "trolleybus", 12: "monorail"}
MODES_BY_HUNDRED = {1: "train", 2: "coach", 4: "metro", 7: "bus", 8: "trolleybus", 9: "tram", 10: "ferry", 11: "plane"}
MODES_BY_HUNDRED |= {12: "ferry", 13: "cable car", 14: "funicular", 15: "taxi"}


def _mode_name(route_type: int) -> str | None:
    return MODES.get(route_type) or MODES_BY_HUNDRED.get(route_type // 100)


class Vehicles:
    """What a feed says of its trips, in the form in which legs need it."""

    def __init__(self, calendar: Calendar) -> None:
        feed = calendar.feed
        self.calendar, self.zone = calendar, calendar.zone
        self.headsigns, self.trip_ids, self.stop_names = feed.headsigns, feed.trips.id, feed.stops.name
        self.first: Ints = view(feed.trips.first)
        self.line: Ints = view(feed.trips.line)
        self.headsign: Ints = view(feed.trips.headsign)
        self.once: Ints = view(calendar.once.view("u1"))
        self.stop: Ints = view(feed.calls.stop)
        self.arrival: Ints = view(feed.calls.arrival)
        self.departure: Ints = view(feed.calls.departure)
        self.signed_calls: Ints = view(feed.signs.call)
        self.sign: Ints = view(feed.signs.headsign)
        self.lines: list[dict[str, Any]] = [
            {"kind": "ride", "line": name, "mode": _mode_name(mode), "route_id": key}
            for key, name, mode in zip(feed.lines.id, feed.lines.name, feed.lines.mode.tolist(), strict=True)
        ]

    def fields(self, trip: int, call: int, shift: int) -> dict[str, Any]:
        """Return the fields that say what to board at a call."""
        fields = dict(self.lines[self.line[trip]])
        terminus = self.stop[self.first[trip + 1] - 1]
        fields["headsign"] = self.headsigns[self._sign(trip, call)] or self.stop_names[terminus]
        fields["trip_id"] = self.trip_ids[trip]
        if not self.once[trip]:
            fields["headway"] = self.calendar.headway(trip, shift)
        return fields

    def _sign(self, trip: int, call: int) -> int:
        place = bisect_left(self.signed_calls, call)
        has_own = place < len(self.signed_calls) and self.signed_calls[place] == call
        return self.sign[place] if has_own else self.headsign[trip]


class Itinerary:
    """A rider who goes through a journey. Each leg begins where and when the one before ends."""

    def __init__(self, query: TransitQuery, vehicles: Vehicles, departure: int) -> None:
        self.query, self.vehicles, self.stops = query, vehicles, query.places.stops
        self.legs: list[Leg] = []
        self.here, self.now, self.last = query.origin.stop, query.moment(departure), -1
        self.clock = local(self.now, self.vehicles.zone)

    def _add(self, fields: dict[str, Any], there: Stop, moment: int) -> None:
        fields["origin"], fields["departure"], fields["_query"] = self.here, self.clock, self.query
        self.here, self.now, self.clock = there, moment, local(moment, self.vehicles.zone)
        fields["destination"], fields["arrival"] = there, self.clock
        self.legs.append(Leg(fields))

    def walk(self, there: Stop, seconds: int, start: Any, end: Any) -> None:
        """Walk between two places, or stops by their numbers."""
        self._add({"kind": "walk", "_ends": (start, end)}, there, self.now + seconds)

    def ride(self, run: int, on: int, off: int, stay_aboard: bool, access: int) -> None:
        """Get to a run, wait for it, and ride it from one of its steps to another."""
        query, vehicles = self.query, self.vehicles
        trip, shift = query.window.table.trip[run], query.moment(query.window.table.shift[run])
        if query.sign > 0:
            first_call, last_call = vehicles.first[trip] + on, vehicles.first[trip] + off
        else:
            trip = len(vehicles.first) - 2 - trip
            first_call, last_call = vehicles.first[trip + 1] - 1 - off, vehicles.first[trip + 1] - 1 - on
        stop, leaves = vehicles.stop[first_call], vehicles.departure[first_call] + shift
        if self.last < 0:
            if access or stop not in query.origin.platforms:
                self.walk(self.stops[stop], access, query.origin, stop)
        elif not stay_aboard and stop != self.last:
            seconds = min(query.places.change_walk(self.last, stop), leaves - self.now)
            self.walk(self.stops[stop], seconds, self.last, stop)
        if leaves > self.now:
            self._add({"kind": "wait"}, self.here, leaves)
        fields = vehicles.fields(trip, first_call, shift)
        fields["stay_aboard"], fields["_ride"] = stay_aboard, (trip, first_call, last_call, shift)
        self.here, self.last = self.stops[stop], vehicles.stop[last_call]
        self._add(fields, self.stops[self.last], vehicles.arrival[last_call] + shift)


def legs_of(query: TransitQuery, vehicles: Vehicles, way: Found) -> tuple[Leg, ...]:
    """Spell out what a search found."""
    departure, arrival, _, access, steps, egress = way
    if query.sign < 0:
        departure, access, egress = arrival, egress if steps else 0, access if steps else egress
        seated = [step[3] for step in steps[1:]] + [False]
        steps = [(step[0], step[1], step[2], aboard) for step, aboard in zip(steps, seated, strict=False)][::-1]
    rider = Itinerary(query, vehicles, departure)
    for run, on, off, stay_aboard in steps:
        rider.ride(run, on, off, stay_aboard, access)
    if egress or (steps and rider.last not in query.destination.platforms):
        rider.walk(query.destination.stop, egress, rider.last if steps else query.origin, query.destination)
    return tuple(rider.legs)
