"""The answer to "when do I get there, and where do I change?"."""

import os
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from clew.errors import BadInput
from clew.files.output import format_of, save_csv, save_json
from clew.messages import count, harmless
from clew.model.public import Drawable
from clew.model.saving import VIEWS, save_view
from clew.model.tabular import Tabular
from clew.spaces.transit.clock import local
from clew.spaces.transit.itinerary import legs_of
from clew.spaces.transit.legs import Leg
from clew.spaces.transit.query import ARRIVAL, VEHICLES, TransitQuery
from clew.spaces.transit.trail import Found

if TYPE_CHECKING:
    from clew.spaces.roads.network import Network
    from clew.spaces.transit.transit import Transit

FORMATS = ".csv", ".json", ".geojson", *VIEWS
LONG_WALK = "the walk follows a straight line, and knows of no water or railway in the way"
BEYOND = "a walk begins or ends beyond the street map, and so follows a straight line"
RIDE_COLUMNS = "line", "headsign", "mode", "route_id", "trip_id"


class Journey(Drawable, Tabular):
    """A way from one place to another. Its legs are worked out when first asked for.

    >>> import clew
    >>> journey = clew.read("examples/harbour").journeys("mill", "light", depart="2030-05-06 08:00")[0]
    >>> f"{journey.departure:%H:%M} {journey.arrival:%H:%M}", journey.duration.seconds, journey.transfers, journey.notes
    ('08:02 08:31', 1740, 1, ())
    >>> [leg.kind for leg in journey.legs]
    ['ride', 'walk', 'wait', 'ride']
    """

    internal = "network transit"

    _legs: tuple[Leg, ...] | None = None
    _kept: tuple[datetime, datetime, tuple[str, ...]] | None = None  # by a copy, which has no query

    def __init__(self, transit: "Transit", query: TransitQuery, way: Found) -> None:
        self._transit, self._query, self._way = transit, query, way

    @property
    def transit(self) -> "Transit":
        """The timetable, which a copy leaves behind."""
        if self._kept:
            raise BadInput("a copy of a journey does not hold its timetable; save the original")
        return self._transit

    @property
    def transfers(self) -> int:
        """How many times the rider changes vehicles."""
        return max(self._way[VEHICLES] - 1, 0)

    @property
    def legs(self) -> tuple[Leg, ...]:
        """The rides, walks and waits, in order."""
        if self._legs is None:
            query = self._query
            self._legs = legs_of(query, query.direction.vehicles, query.latest(self._way))
        return self._legs

    def _end(self, sign: int) -> datetime:
        """The end that the search found is known without the legs."""
        if self._kept is not None:
            return self._kept[1] if sign > 0 else self._kept[0]
        direction = self._query.direction
        if direction.sign == sign or not self.legs:
            return local(self._query.moment(self._way[ARRIVAL]), direction.calendar.zone)
        return self.legs[-1].arrival if sign > 0 else self.legs[0].departure

    @property
    def departure(self) -> datetime:
        """When to set out: as late as still arrives at `arrival` with no more changes."""
        return self._end(-1)

    @property
    def arrival(self) -> datetime:
        """When the rider is there."""
        return self._end(1)

    @property
    def duration(self) -> timedelta:
        """From `departure` to `arrival`."""
        return self.arrival - self.departure

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out of the feed, and whether a walk had to follow a straight line."""
        if self._kept is not None:
            return self._kept[2]
        query, places = self._query, self._query.places
        notes = places.ground.feed.notes
        if self.network is not None:
            ends = (
                places.find(end) for leg in self.legs if leg.kind == "walk" for end in (leg.origin, leg.destination)
            )
            return notes + (BEYOND,) * (not all(map(places.is_on_map, ends)))
        is_long = not self._way[VEHICLES] and places.short_walk(query.origin, query.destination) is None
        return notes + (LONG_WALK,) * is_long

    @property
    def network(self) -> "Network | None":
        """The street map, if there is one."""
        return None if self._kept else self._query.places.ground.streets.network

    @cached_property
    def _zone(self) -> ZoneInfo:
        zone: ZoneInfo = self._query.direction.calendar.zone
        return zone

    def __getstate__(self) -> dict[str, Any]:
        # What travels is the answer, and not the timetable that it came from.
        kept = self.departure, self.arrival, self.notes
        return {"_way": self._way, "_legs": self.legs, "_zone": self._zone, "_kept": kept}

    def _summary(self) -> str:
        changes = count(self.transfers, "change") if self.transfers else "direct" if self._way[VEHICLES] else "on foot"
        return f"{self.departure:%a %Y-%m-%d} {self._clock(self.departure)} to {self._clock(self.arrival)}, " + (
            f"{_span(self.departure, self.arrival)}, {changes}"
        )

    def _clock(self, when: datetime) -> str:
        days = (when.date() - self.departure.date()).days
        zone = f" {when.tzname()}" * (self.departure.utcoffset() != self.arrival.utcoffset())
        return f"{when:%H:%M}{zone}" + f"+{days}" * (days > 0)

    def __repr__(self) -> str:
        return f"<Journey: {self._summary()}>"

    def lines(self) -> Iterator[str]:
        """Yield the itinerary. Times are cut to the minute, and `+1` marks the next day.

        >>> import clew
        >>> next(clew.read("examples/harbour").journeys("pier", "island", depart="2030-05-06 08:00")[0].lines())
        'Mon 2030-05-06 09:00 to 09:25, 25 min, direct'
        """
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
        """Return the fields as JSON can hold them.

        >>> import clew
        >>> clew.read("examples/harbour").journeys("pier", "island", depart="2030-05-06 08:00")[0].to_json()["seconds"]
        1500
        """
        return {
            "departure": self.departure.isoformat(),
            "arrival": self.arrival.isoformat(),
            "seconds": int(self.duration.total_seconds()),
            "transfers": self.transfers,
            "legs": [leg.to_json() for leg in self.legs],
            "notes": list(self.notes),
        }

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each leg.

        >>> import clew
        >>> clew.read("examples/harbour").journeys("mill", "light", depart="2030-05-06 08:00")[0].to_columns()["line"]
        ['1', None, None, 'C']
        """
        legs, columns = self.legs, {"kind": [leg.kind for leg in self.legs]}
        for end in "origin", "destination":
            columns |= {
                end: [getattr(leg, end).name for leg in legs],
                f"{end}_id": [getattr(leg, end).id for leg in legs],
            }
        # Polars would turn a fixed offset into UTC.
        zone = self._zone
        times = {name: [getattr(leg, name).astimezone(zone) for leg in legs] for name in ("departure", "arrival")}
        seconds = {"seconds": [int(leg.duration.total_seconds()) for leg in legs]}
        return columns | times | seconds | {name: [getattr(leg, name) for leg in legs] for name in RIDE_COLUMNS}

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """GeoJSON, with a feature for each leg."""
        return {"type": "FeatureCollection", "features": [leg.__geo_interface__ for leg in self.legs]} | _noted([self])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the journey as `.csv`, `.json` or `.geojson`, or draw it.

        >>> import clew
        >>> journey = clew.read("examples/harbour").journeys("mill", "light", depart="2030-05-06 08:00")[0]
        >>> journey.save("way.geojson")  # doctest: +SKIP
        """
        if (ending := format_of(path, FORMATS)) in VIEWS:
            save_view(self, path)
        elif ending == ".csv":
            save_journeys([self], path)
        else:
            save_json(path, self.__geo_interface__ if ending == ".geojson" else self.to_json())


def save_journeys(journeys: list[Journey], path: str | os.PathLike[str]) -> None:
    """Write several journeys to one file, or draw the first. In CSV and GeoJSON, a leg has its journey's number."""
    if (ending := format_of(path, FORMATS)) in VIEWS:
        save_view(journeys[0], path)
        return
    if ending == ".csv":
        tables = [journey.to_columns() for journey in journeys]
        rows = [(n, *row) for n, table in enumerate(tables, 1) for row in zip(*table.values(), strict=True)]
        save_csv(path, [["journey", *tables[0]], *rows])
        return
    if ending == ".json":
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


def _span(begin: datetime, end: datetime) -> str:
    """Give the time between two readings of a clock that shows no seconds, so that the printed figures add up."""
    return _length(int(end.timestamp() // 60 - begin.timestamp() // 60), int((end - begin).total_seconds()))


def _length(minutes: int, seconds: int) -> str:
    if seconds and not minutes:
        return f"{seconds} s"
    return f"{minutes // 60} h {minutes % 60:02} min" if minutes >= 60 else f"{minutes} min"


def _action(leg: Leg) -> str:
    if leg.kind != "ride":
        return f"{leg.kind} {_span(leg.departure, leg.arrival)}"
    headsign = re.sub(r"(?i)^to ", "", leg.headsign or "")
    vehicle = f"{'stay aboard as ' * leg.stay_aboard}{leg.mode or 'line'} {leg.line} toward {headsign}"
    about = f", about every {_length((leg.headway + 30) // 60, leg.headway)}" if leg.headway else ""
    return f"{vehicle}, {count(len(leg.stops) - 1, 'stop')}{about}"
