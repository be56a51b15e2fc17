"""From the tables of a GTFS feed to its facts. See https://gtfs.org/documentation/schedule/reference/."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.text import blaming
from clew.messages import listing, quote
from clew.spaces.graphs.positions import on_the_globe
from clew.spaces.transit.calls import read_calls
from clew.spaces.transit.clock import one_zone
from clew.spaces.transit.feed import (
    BOARDING_AREA,
    DAY,
    IN_SEAT,
    LATEST,
    NOT_IN_SEAT,
    PLATFORM,
    RECOMMENDED,
    SHAPE_UNIT,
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
    firsts,
)
from clew.spaces.transit.folders import Folder, blame, open_folders
from clew.spaces.transit.merging import merge
from clew.spaces.transit.sheets import NONE, Columns, Ids, Sheet
from clew.spaces.transit.transit import Transit
from clew.spaces.transit.walking import Rules

NEEDED = "agency", "stops", "routes", "trips", "stop_times"
WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"


def read_gtfs(
    source: Path | Sequence[Path],
    change_time: float | timedelta | None = None,
    max_walk: float | None = None,
    max_access: float | None = None,
    walk_speed: float | None = None,
    max_direct: float | None = None,
    streets: Any = None,
) -> Transit:
    """Read the feeds in one or several zips or folders as one. The options are those of `Transit.adjusted`."""
    walks = {"max_walk": max_walk, "max_access": max_access, "max_direct": max_direct, "walk_speed": walk_speed}
    rules = Rules().adjusted(change_time=change_time, **walks)
    if isinstance(source, Path):
        return Transit(merge(_feeds_in(source)), rules).adjusted(streets=streets)
    feeds: dict[str, Feed] = {}
    paths = list(dict.fromkeys(source))
    stems_differ = len({path.stem for path in paths}) == len(paths)
    for path in paths:
        home = path.stem if stems_differ else path.as_posix()
        with blaming(path):
            feeds |= {f"{home}/{name}" if name else home: feed for name, feed in _feeds_in(path).items()}
    return Transit(merge(feeds), rules).adjusted(streets=streets)


def _feeds_in(path: Path) -> dict[str, Feed]:
    """Read the feeds in one place. Of several, one that cannot be read is left out with a note."""
    feeds, failures = {}, []
    with ExitStack() as stack:
        for name, folder in open_folders(path, stack).items():
            try:
                with blame(name):
                    feeds[name] = _feed(folder)
            except BadInput as error:
                failures.append(error)
    if len(failures) > len(feeds):
        raise failures[0]
    name, feed = next(iter(feeds.items()))
    return feeds | {name: feed._replace(notes=(*feed.notes, *(f"left out the feed {error}" for error in failures)))}


def _feed(folder: Folder) -> Feed:
    missing = [f"{name}.txt" for name in NEEDED if name not in folder.files]
    if not folder.files.keys() & {"calendar", "calendar_dates"}:
        missing.append("calendar.txt or calendar_dates.txt")
    if len(missing) > 4 and "stop_times" not in folder.files:
        raise BadInput("it is a directory or a zip with no GTFS feed in it; name one file to read")
    if missing:
        raise BadInput(f"the feed needs {listing(missing, 'and')}, which it lacks or has left empty")
    zone = _zone(folder)
    stops, stop_ids = _stops(folder)
    services, exceptions, service_ids = _services(folder)
    trips = _trips(folder, service_ids)
    lines, line_ids = _lines(folder, trips["route"])
    trip_ids = Ids(trips["id"], "trips.txt")
    frequencies, unscheduled = _frequencies(folder, trip_ids)
    dropped = (trips["service"] == NONE) | unscheduled
    first, calls, signs = read_calls(folder, trip_ids, stop_ids, on_the_globe(stops.lat, stops.lon), dropped)
    headsigns, blocks = Ids([*trips["headsign"], *signs.distinct]), Ids(filter(None, trips["block"]))
    signed = np.flatnonzero(signs.map(bool)).astype(np.int32)
    transfers = _transfers(folder, stop_ids, line_ids, trip_ids)
    shapes, *shape_rows = _shapes(folder, trips["shape"])
    return Feed(
        zone,
        headsigns.names,
        stops,
        lines,
        Trips(
            trip_ids.names,
            line_ids.rows(trips["route"]),
            np.maximum(trips["service"], 0),  # a trip that has none has no calls either
            headsigns.rows(trips["headsign"]),
            blocks.rows(trips["block"]),
            first,
            *shape_rows,
        ),
        calls,
        Signs(signed, headsigns.rows(signs.distinct)[signs.codes[signed]]),
        services,
        exceptions,
        frequencies,
        transfers,
        shapes,
        folder.faults.notes(),
    )


def _only(columns: Columns, rows: Any) -> Columns:
    return {name: column[rows] for name, column in columns.items() if name != "sound"}


def _distinct(folder: Folder, name: str, columns: Columns, by_day: bool = False) -> Columns:
    """Keep the sound rows, and of those with one id, perhaps on one day, the first."""
    rows = _only(columns, columns["sound"])
    if not by_day and len(set(rows["id"])) == len(rows["id"]):
        return rows
    key = Ids(rows["id"]).rows(rows["id"]).astype(np.int64) << 32 | (rows["day"] if by_day else 0)
    _, first, group = np.unique(key, return_index=True, return_inverse=True)
    kept = _only(rows, first[group])
    differ = np.any([(rows[column] != kept[column]) & (rows[column] == rows[column]) for column in rows], axis=0)
    for example in rows["id"][differ][:1]:
        folder.faults.add(name, "left out", differ.sum(), "row", "at odds with another of the same id", quote(example))
    return _only(rows, np.sort(first))


def _zone(folder: Folder) -> str:
    named = folder.read("agency", lambda sheet: {"zone": sheet.text("agency_timezone", required=True)})
    with blame("agency.txt"):
        return one_zone(filter(None, named["zone"][named["sound"]]))


def _stops(folder: Folder) -> tuple[Stops, Ids]:
    def parse(sheet: Sheet) -> Columns:
        return {
            "id": sheet.text("stop_id", required=True),
            "name": sheet.text("stop_name"),
            "lat": sheet.reals("stop_lat", 90),
            "lon": sheet.reals("stop_lon", 180),
            "kind": sheet.whole("location_type", PLATFORM, BOARDING_AREA, PLATFORM, vital=False),
            "parent": sheet.text("parent_station"),
        }

    rows = _distinct(folder, "stops", folder.read("stops", parse))
    ids = Ids(rows["id"], "stops.txt")
    parent = ids.rows(rows["parent"])
    lost = rows["parent"][(parent == NONE) & (rows["parent"] != "")]
    for example in lost[:1]:
        why = "of parent_station for not being in stops.txt"
        folder.faults.add("stops", "ignored", len(lost), "value", why, quote(example))
    parent[parent == np.arange(len(parent))] = NONE  # some are their own parent
    lat, lon = rows["lat"], rows["lon"]
    if len(lat) and np.isnan(lat + lon).all():
        raise BadInput("stops.txt: no stop has both a stop_lat and a stop_lon, which are needed to find walks")
    unplaced = np.isnan(lat + lon) | ((lat == 0) & (lon == 0))  # 0,0 is how many feeds say that they do not know
    lat, lon = np.where(unplaced, np.nan, lat), np.where(unplaced, np.nan, lon)
    return Stops(ids.names, _first_given(rows["name"], rows["id"]), lat, lon, rows["kind"], parent), ids


def _first_given(*columns: Any) -> list[str]:
    return [next(filter(None, texts)) for texts in zip(*columns, strict=True)]


def _lines(folder: Folder, used: Any) -> tuple[Lines, Ids]:
    """A trip still runs if its route is not listed, and its line is then called by that id."""

    def parse(sheet: Sheet) -> Columns:
        return {
            "id": sheet.text("route_id", required=True),
            "short": sheet.text("route_short_name"),
            "long": sheet.text("route_long_name"),
            "mode": sheet.whole("route_type", 0, 9999, NONE, vital=False),
        }

    rows = _distinct(folder, "routes", folder.read("routes", parse))
    listed = Ids(rows["id"])
    unlisted = [name for name in dict.fromkeys(used) if listed.row(name) == NONE]
    for example in unlisted[:1]:
        folder.faults.add("trips", "kept", len(unlisted), "route", "that routes.txt lacks", quote(example))
    ids = Ids([*listed.names, *unlisted], "routes.txt")
    names = _first_given(rows["short"], rows["long"], rows["id"]) + unlisted
    return Lines(ids.names, names, np.pad(rows["mode"], (0, len(unlisted)), constant_values=NONE)), ids


def _services(folder: Folder) -> tuple[Services, Exceptions, Ids]:
    def parse_weeks(sheet: Sheet) -> Columns:
        return {
            "id": sheet.text("service_id", required=True),
            "weekdays": sum(sheet.whole(day, 0, 1) << bit for bit, day in enumerate(WEEKDAYS)),
            "first_day": sheet.days("start_date"),
            "last_day": sheet.days("end_date"),
        }

    def parse_dates(sheet: Sheet) -> Columns:
        ids = sheet.text("service_id", required=True)
        return {"id": ids, "day": sheet.days("date"), "runs": 2 - sheet.whole("exception_type", 1, 2)}

    weeks = _distinct(folder, "calendar", folder.read("calendar", parse_weeks))
    dates = folder.read("calendar_dates", parse_dates)
    order = np.argsort(dates["runs"], kind="stable")  # a day that is both added and removed is not relied on
    dates = _distinct(folder, "calendar_dates", {name: column[order] for name, column in dates.items()}, by_day=True)
    ids = Ids([*weeks["id"], *dates["id"]], "calendar.txt or calendar_dates.txt")
    services = Services(*(np.pad(weeks[name], (0, len(ids.names) - len(weeks["id"]))) for name in Services._fields))
    return services, Exceptions(ids.rows(dates["id"]), dates["day"], dates["runs"]), ids


def _trips(folder: Folder, services: Ids) -> Columns:
    """A trip without a service is listed, so that the rows that name it are not counted as faults of their own."""

    def parse(sheet: Sheet) -> Columns:
        rows = {
            "id": sheet.text("trip_id", required=True),
            "route": sheet.text("route_id", required=True),
            "headsign": sheet.text("trip_headsign"),
            "block": sheet.text("block_id"),
            "shape": sheet.text("shape_id"),
        }
        return rows | {"listed": sheet.sound.copy(), "service": sheet.rows_in("service_id", services)}

    rows = folder.read("trips", parse)
    return _distinct(folder, "trips", rows | {"sound": rows.pop("listed")})


def _shapes(folder: Folder, used: Any) -> tuple[Shapes, Any, Any]:
    """Return the points of the shapes that trips use, and the rows of each trip's. No journey depends on them."""
    ids = Ids(filter(None, used))

    def parse(sheet: Sheet) -> Columns:
        shape = sheet.cells("shape_id", required=True).texts().map(ids.row, np.int32)
        for column in "shape_pt_lat", "shape_pt_lon":
            sheet.cells(column, required=True)
        lat, lon = sheet.reals("shape_pt_lat", 90), sheet.reals("shape_pt_lon", 180)
        sequence = sheet.whole("shape_pt_sequence", 0, 2**31 - 1)
        sheet.sound &= (shape != NONE) & ~np.isnan(lat + lon) & ((lat != 0) | (lon != 0))
        north, east = (np.nan_to_num(angle * SHAPE_UNIT).round().astype(np.int32) for angle in (lat, lon))
        return {"shape": shape, "sequence": sequence, "lat": north, "lon": east}

    try:
        rows = folder.read("shapes", parse)
    except BadInput as error:
        folder.faults.add("shapes", "left out", 1, "table", "that cannot be read", str(error).partition(": ")[2])
        del folder.files["shapes"]
        rows = folder.read("shapes", parse)
    rows = _only(rows, rows["sound"])
    order = np.argsort(rows["shape"].astype(np.int64) << 32 | rows["sequence"], kind="stable")
    first, shape = firsts(rows["shape"], len(ids.names)), ids.rows(used)
    return Shapes(rows["lat"][order], rows["lon"][order]), first[shape] * (shape >= 0), first[shape + 1]


def _frequencies(folder: Folder, trips: Ids) -> tuple[Frequencies, Any]:
    """Return the rows, and mark the trips that lost all of theirs: the times of those are only a pattern."""

    def parse(sheet: Sheet) -> Columns:
        trip, start, end = sheet.rows_in("trip_id", trips), sheet.times("start_time"), sheet.times("end_time")
        end = np.where(end < start - DAY * 3 // 4, end + DAY, end)  # from 23:00 to 01:00
        sheet.leave_out(end < start, "whose end_time is before its start_time", "end_time")
        headway, exact = sheet.whole("headway_secs", 1, LATEST), sheet.whole("exact_times", 0, 1, 0, vital=False)
        return {"trip": trip, "start": start, "end": end, "headway": headway, "exact": exact}

    rows = folder.read("frequencies", parse)
    frequencies = Frequencies(*_without_repeats(rows))
    return frequencies, np.isin(np.arange(len(trips.names)), np.setdiff1d(rows["trip"], frequencies.trip))


def _transfers(folder: Folder, stops: Ids, lines: Ids, trips: Ids) -> Transfers:
    def parse(sheet: Sheet) -> Columns:
        rules: dict[str, Any] = {
            f"{side}_{name}_id": sheet.rows_in(f"{side}_{name}_id", ids, required=False)
            for name, ids in (("stop", stops), ("route", lines), ("trip", trips))
            for side in ("from", "to")
        }
        kind = sheet.whole("transfer_type", RECOMMENDED, NOT_IN_SEAT, RECOMMENDED)
        for side in "from", "to":
            for name, needed in ("stop", kind < IN_SEAT), ("trip", kind >= IN_SEAT):
                sheet.leave_out(needed & (rules[f"{side}_{name}_id"] == NONE), f"with no {side}_{name}_id")
        return rules | {"kind": kind, "seconds": sheet.whole("min_transfer_time", 0, LATEST, NONE, vital=False)}

    return Transfers(*_without_repeats(folder.read("transfers", parse)))


def _without_repeats(columns: Columns) -> Any:
    """Return the sound rows of a table of numbers, each once."""
    table = np.array(list(_only(columns, columns["sound"]).values()), np.int32)
    order = np.lexsort(table)
    is_first = np.ones(len(order), bool)
    is_first[order[1:]] = np.diff(table[:, order]).any(axis=0)
    return np.ascontiguousarray(table[:, is_first])
