"""The answer to "when do I get there, and where do I change?"."""

import os
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from clew.files.output import format_of, save_json
from clew.messages import count, harmless
from clew.spaces.transit.clock import local
from clew.spaces.transit.legs import Leg, legs_of
from clew.spaces.transit.query import Plan, TransitQuery

LONG_WALK = "the walk follows a straight line, and knows of no water or railway in the way"


class Journey:
    """A way from one place to another. Its legs are worked out when first asked for."""

    def __init__(self, query: TransitQuery, time: int, rides: int, arrival: int) -> None:
        self._found = query, time, rides, arrival
        self._vehicles = rides
        self.notes = query.places.ground.feed.notes  # what was left out of the feed
        if not rides and query.places.walk(query.origin, query.destination) is None:
            self.notes += (LONG_WALK,)

    @property
    def transfers(self) -> int:
        """How many times the rider changes vehicles."""
        return max(self._vehicles - 1, 0)

    @cached_property
    def _plan(self) -> Plan:
        query, time, rides, arrival = self._found
        if rides:
            return query.tightest(time, rides, arrival)
        return Plan(min(query.moment(time), query.moment(arrival)), 0, [], arrival - time)

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        """The rides, walks and waits, in order."""
        return tuple(legs_of(self._found[0], self._plan))

    @cached_property
    def departure(self) -> datetime:
        """When to set out: as late as still arrives at `arrival` with no more changes."""
        query, _, _, end = self._found
        moment = query.moment(end) if query.direction.sign < 0 else self._plan.departure
        return local(moment, query.direction.calendar.zone)

    @cached_property
    def arrival(self) -> datetime:
        """When the rider is there."""
        query, _, _, end = self._found
        if query.direction.sign > 0:
            return local(query.moment(end), query.direction.calendar.zone)
        return self.legs[-1].arrival if self.legs else self.departure

    @property
    def duration(self) -> timedelta:
        """From `departure` to `arrival`."""
        return self.arrival - self.departure

    def __getstate__(self) -> dict[str, Any]:
        # What travels is the answer, and not the timetable that it came from.
        return {name: getattr(self, name) for name in ("_vehicles", "legs", "departure", "arrival", "notes")}

    def _summary(self) -> str:
        changes = count(self.transfers, "change") if self.transfers else "direct" if self._vehicles else "on foot"
        return f"{self.departure:%a %Y-%m-%d} {self._clock(self.departure)} to {self._clock(self.arrival)}, " + (
            f"{_span(self.duration)}, {changes}"
        )

    def _clock(self, when: datetime) -> str:
        days = (when.date() - self.departure.date()).days
        zone = f" {when.tzname()}" * (self.departure.utcoffset() != self.arrival.utcoffset())
        return f"{when:%H:%M}{zone}" + f"+{days}" * (days > 0)

    def __repr__(self) -> str:
        return f"<Journey: {self._summary()}>"

    def lines(self) -> Iterator[str]:
        """Yield the itinerary. Times are cut to the minute, and `+1` marks the next day."""
        yield self._summary()
        width = len(self._clock(self.arrival))
        moves = [
            leg for leg in self.legs if leg.kind == "ride" or leg.duration or leg.origin.name != leg.destination.name
        ]
        shown = None
        for leg in moves:
            if leg.kind != "wait" and (start := (self._clock(leg.departure), leg.origin.name)) != shown:
                yield f"  {start[0]:<{width}}  {start[1]}"
            yield f"  {'':<{width}}    {_action(leg)}"
            shown = None
            if leg.kind == "ride" or leg is moves[-1]:
                shown = self._clock(leg.arrival), leg.destination.name
                yield f"  {shown[0]:<{width}}  {shown[1]}"

    def __str__(self) -> str:
        return "\n".join(map(harmless, [*self.lines(), *(f"note: {note}" for note in self.notes)]))

    def to_json(self) -> dict[str, Any]:
        """Return the fields as JSON can hold them."""
        return {
            "departure": self.departure.isoformat(),
            "arrival": self.arrival.isoformat(),
            "seconds": int(self.duration.total_seconds()),
            "transfers": self.transfers,
            "legs": [leg.to_json() for leg in self.legs],
            "notes": list(self.notes),
        }

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """GeoJSON, with a feature for each leg."""
        return {"type": "FeatureCollection", "features": [leg.__geo_interface__ for leg in self.legs]} | _noted([self])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the journey as `.json` or `.geojson`."""
        save_json(path, self.__geo_interface__ if is_geojson(path) else self.to_json())


def save_journeys(journeys: list[Journey], path: str | os.PathLike[str]) -> None:
    """Write several journeys to one file. In GeoJSON, each leg has the number of its journey."""
    if not is_geojson(path):
        save_json(path, {"journeys": [journey.to_json() for journey in journeys]})
        return
    features = [
        feature | {"properties": {"journey": number} | feature["properties"]}
        for number, journey in enumerate(journeys, 1)
        for feature in journey.__geo_interface__["features"]
    ]
    save_json(path, {"type": "FeatureCollection", "features": features} | _noted(journeys))


def notes_of(journeys: list[Journey]) -> list[str]:
    """Return the notes of some journeys, each once."""
    return list(dict.fromkeys(note for journey in journeys for note in journey.notes))


def _noted(journeys: list[Journey]) -> dict[str, Any]:
    return {"notes": notes} if (notes := notes_of(journeys)) else {}


def is_geojson(path: str | os.PathLike[str]) -> bool:
    """Say which of the two formats a name asks for."""
    return format_of(path, (".json", ".geojson")) == ".geojson"


def _span(duration: timedelta) -> str:
    seconds = int(duration.total_seconds())
    hours, minutes = divmod((seconds + 30) // 60, 60)
    return f"{seconds} s" if 0 < seconds < 60 else f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def _action(leg: Leg) -> str:
    if leg.kind != "ride":
        return f"{leg.kind} {_span(leg.duration)}"
    headsign = re.sub(r"(?i)^to ", "", leg.headsign or "")
    vehicle = f"{'stay aboard as ' * leg.stay_aboard}{leg.mode or 'line'} {leg.line} toward {headsign}"
    about = f", about every {_span(timedelta(seconds=leg.headway))}" if leg.headway else ""
    return f"{vehicle}, {count(len(leg.stops) - 1, 'stop')}{about}"
