"""A feed in a `.clew` file. It holds what the feed says and no index, so the searches are free to change.

Each array is named `table.column`, after the tables in `feed.py`. These names are a promise: later releases may add
to them, and must still open files that lack what they add.
"""

import os
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.files.store import Stored, pack_texts, save
from clew.search.arrays import MOST_NODES, Numbers
from clew.spaces.transit.feed import (
    BOARDING_AREA,
    DROP_OFF,
    IN_SEAT,
    LATEST,
    NOT_IN_SEAT,
    PICKUP,
    SHAPE_UNIT,
    Calls,
    Exceptions,
    Feed,
    Frequencies,
    Lines,
    Services,
    Shapes,
    Signs,
    Stops,
    Transfers,
    Trips,
)
from clew.spaces.transit.transit import Transit
from clew.spaces.transit.walking import Rules

if TYPE_CHECKING:
    from clew.spaces.roads.network import Network

KIND = "transit"
LAST_DAY = date.max.toordinal()


class Packed(Sequence[str]):
    """Texts that are cut out only when asked for, since a journey names few of a feed's many trips."""

    def __init__(self, stored: Stored, name: str) -> None:
        self.letters = stored.array(name, np.uint8).tobytes().decode(errors="replace")
        self.first = stored.firsts(f"{name}.first", np.int64, None, len(self.letters))

    def __len__(self) -> int:
        return len(self.first) - 1

    def __getitem__(self, number: Any) -> Any:
        return self.letters[self.first[number] : self.first[number + 1]]


def save_feed(path: str | os.PathLike[str], feed: Feed, rules: Rules, streets: "Network | None") -> None:
    """Write a feed, the rules for where it is silent, and the street map."""
    arrays = pack_texts("headsigns", list(feed.headsigns)) | pack_texts("notes", list(feed.notes))
    for table in Feed._fields[2:-1]:
        for name, column in getattr(feed, table)._asdict().items():
            key = f"{table}.{name}"
            arrays |= {key: column} if isinstance(column, np.ndarray) else pack_texts(key, list(column))
    facts, of_streets = ({}, {}) if streets is None else streets.to_store()
    save(path, KIND, {"zone": feed.zone} | rules._asdict() | facts, arrays | of_streets)


def restore(
    stored: Stored,
    change_time: float | None = None,
    max_walk: float | None = None,
    max_access: float | None = None,
    walk_speed: float | None = None,
    max_direct: float | None = None,
    streets: Any = None,
) -> Transit:
    """Open a saved feed, checking every number in it."""
    headsigns, stop_ids, line_ids = stored.texts("headsigns"), stored.texts("stops.id"), stored.texts("lines.id")
    trip_ids = Packed(stored, "trips.id")
    stops, lines, trips = len(stop_ids), len(line_ids), len(trip_ids)
    calls, services = (len(stored.array(name, np.int32)) for name in ("calls.stop", "services.weekdays"))
    stored.require(0 < calls < MOST_NODES)

    def columns(table: str, rows: int | None, **bounds: tuple[int, int]) -> dict[str, Numbers]:
        rows = len(stored.array(f"{table}.{next(iter(bounds))}", np.int32)) if rows is None else rows
        return {name: stored.within(f"{table}.{name}", np.int32, *span, rows) for name, span in bounds.items()}

    lat, lon = (stored.array(f"stops.{name}", float, stops) for name in ("lat", "lon"))
    stored.require((((np.abs(lat) <= 90) & (np.abs(lon) <= 180)) | (np.isnan(lat) & np.isnan(lon))).all())
    time, day, trip, sign, flag = (0, LATEST), (0, LAST_DAY), (0, trips - 1), (0, len(headsigns) - 1), (0, 1)
    ends = {
        f"{side}_{name}": (-1, size - 1)
        for side in ("from", "to")
        for name, size in (("stop", stops), ("line", lines), ("trip", trips))
    }
    shapes, shape_rows = _shapes(stored, trips)
    feed = Feed(
        stored.fact("zone", str),
        headsigns,
        Stops(
            stop_ids,
            stored.texts("stops.name", stops),
            lat,
            lon,
            **columns("stops", stops, kind=(0, BOARDING_AREA), parent=(-1, stops - 1)),
        ),
        Lines(line_ids, stored.texts("lines.name", lines), **columns("lines", lines, mode=(-1, 9999))),
        Trips(
            trip_ids,
            first=stored.firsts("trips.first", np.int32, trips, calls),
            **columns("trips", trips, line=(0, lines - 1), service=(0, services - 1), headsign=sign, block=(-1, trips)),
            **shape_rows,
        ),
        Calls(
            access=stored.within("calls.access", np.uint8, 0, PICKUP | DROP_OFF, calls),
            **columns("calls", calls, stop=(0, stops - 1), arrival=time, departure=time),
        ),
        Signs(**columns("signs", None, call=(0, calls - 1), headsign=sign)),
        Services(**columns("services", services, weekdays=(0, 127), first_day=day, last_day=day)),
        Exceptions(**columns("exceptions", None, service=(0, services - 1), day=day, runs=flag)),
        Frequencies(**columns("frequencies", None, trip=trip, start=time, end=time, headway=(1, LATEST), exact=flag)),
        Transfers(**columns("transfers", None, kind=(0, NOT_IN_SEAT), seconds=(-1, LATEST), **ends)),
        shapes,
        tuple(stored.texts("notes")) if "notes" in stored else (),
    )
    stored.require(_is_in_order(feed))
    kept = [name for name in Rules._fields if name != "max_direct" or name in stored]
    saved = Rules().adjusted(**{name: stored.fact(name, (int, float)) for name in kept})
    walks = {"max_walk": max_walk, "max_access": max_access, "max_direct": max_direct, "walk_speed": walk_speed}
    network = None
    if "roads.points" in stored:
        from clew.spaces.roads.network import Network

        network = Network.restore(stored)
    return Transit(feed, saved, network).adjusted(change_time=change_time, streets=streets, **walks)


def _shapes(stored: Stored, trips: int) -> tuple[Shapes, dict[str, Numbers]]:
    names = "shape_begin", "shape_end"
    if "shapes.lat" not in stored:  # as in format 1
        return Shapes(*np.zeros((2, 0), np.int32)), dict.fromkeys(names, np.zeros(trips, np.int32))
    lat = stored.within("shapes.lat", np.int32, -90 * SHAPE_UNIT, 90 * SHAPE_UNIT)
    lon = stored.within("shapes.lon", np.int32, -180 * SHAPE_UNIT, 180 * SHAPE_UNIT, len(lat))
    return Shapes(lat, lon), {name: stored.within(f"trips.{name}", np.int32, 0, len(lat), trips) for name in names}


def _is_in_order(feed: Feed) -> bool:
    """Say whether time runs forward along every trip, and every link between trips names both."""
    calls, rules = feed.calls, feed.transfers
    forward = np.ones(len(calls.stop) + 1, bool)
    np.greater_equal(calls.arrival[1:], calls.departure[:-1], out=forward[1:-1])
    forward[feed.trips.first] = True
    return bool(
        forward.all()
        and (calls.arrival <= calls.departure).all()
        and (feed.frequencies.start <= feed.frequencies.end).all()
        and ((rules.kind < IN_SEAT) | (np.minimum(rules.from_trip, rules.to_trip) >= 0)).all()
    )
