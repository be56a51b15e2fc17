"""From the tables of a GTFS feed to its facts. See https://gtfs.org/documentation/schedule/reference/."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from clew.errors import BadInput
from clew.messages import listing, quote
from clew.search.arrays import Numbers
from clew.spaces.transit.calls import read_calls
from clew.spaces.transit.clock import zone_named
from clew.spaces.transit.feed import (
    BOARDING_AREA,
    IN_SEAT,
    LATEST,
    NOT_IN_SEAT,
    PLATFORM,
    RECOMMENDED,
    Exceptions,
    Feed,
    Frequencies,
    Lines,
    Services,
    Signs,
    Stops,
    Transfers,
    Trips,
)
from clew.spaces.transit.sheets import Columns, Folder, Ids, Sheet, blame, open_folder
from clew.spaces.transit.transit import Transit
from clew.spaces.transit.walking import Rules

WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"


def read_gtfs(
    path: Path,
    change_time: float | timedelta | None = None,
    max_walk: float | None = None,
    max_access: float | None = None,
    walk_speed: float | None = None,
) -> Transit:
    """Read a feed from a zip or a folder. The options are those of `Transit.adjusted`."""
    rules = Rules().adjusted(change_time=change_time, max_walk=max_walk, max_access=max_access, walk_speed=walk_speed)
    with open_folder(path) as folder:
        missing = [
            f"{name}.txt" for name in ("agency", "stops", "routes", "trips", "stop_times") if name not in folder.files
        ]
        if not folder.files.keys() & {"calendar", "calendar_dates"}:
            missing.append("calendar.txt or calendar_dates.txt")
        if len(missing) > 4 and "stop_times" not in folder.files:
            raise BadInput("it is a directory or a zip with no GTFS feed in it; name one file to read")
        if missing:
            raise BadInput(f"the feed needs {listing(missing, 'and')}, which it lacks or has left empty")
        return Transit(_feed(folder), rules)


def _feed(folder: Folder) -> Feed:
    zone = _zone(folder)
    stops, stop_ids = _stops(folder)
    lines, line_ids = _lines(folder)
    services, exceptions, service_ids = _services(folder)
    trips = _trips(folder, line_ids, service_ids)
    trip_ids = Ids(trips["id"], "trips.txt")
    first, calls, signed_calls, signs = read_calls(folder, trips["id"], trip_ids, stop_ids)
    headsigns = pl.concat([trips["headsign"].fill_null(""), signs]).unique(maintain_order=True)
    sign_ids = Ids(headsigns, "")
    return Feed(
        zone,
        headsigns.to_list(),
        stops,
        lines,
        Trips(
            trips["id"].to_list(),
            _numbers(trips["line"]),
            _numbers(trips["service"]),
            _numbers(sign_ids.rows(trips["headsign"].fill_null(""))),
            _numbers(trips["block"].rank("dense").cast(pl.Int32) - 1),
            first,
        ),
        calls,
        Signs(signed_calls, _numbers(sign_ids.rows(signs))),
        services,
        exceptions,
        _frequencies(folder, trip_ids),
        _transfers(folder, stop_ids, line_ids, trip_ids),
    )


def _numbers(column: pl.Series) -> Numbers:
    return np.array(column.fill_null(-1).to_numpy(), np.int32)


def _distinct(name: str, columns: Columns, *key: str) -> pl.DataFrame:
    """Drop repeated rows. Two that differ must not share a key."""
    rows = pl.DataFrame(columns)
    if key and rows.select(key).n_unique() == rows.height:
        return rows
    rows = rows.unique(maintain_order=True)
    if key and (twice := rows.select(key).is_duplicated()).any():
        day = " on one date" * (len(key) > 1)
        raise BadInput(f"{name}.txt: two rows say different things of {quote(rows.filter(twice)[key[0]][0])}{day}")
    return rows


def _zone(folder: Folder) -> str:
    named = folder.read("agency", lambda sheet: {"zone": sheet.text("agency_timezone", required=True)})["zone"]
    with blame("agency"):
        zones = sorted({zone_named(name).key for name in named.unique()})
        if len(zones) != 1:
            raise BadInput(f"a feed has one time zone, but this names {listing(map(quote, zones), 'and') or 'none'}")
    return zones[0]


def _stops(folder: Folder) -> tuple[Stops, Ids]:
    def parse(sheet: Sheet) -> Columns:
        return {
            "id": sheet.text("stop_id", required=True),
            "name": sheet.text("stop_name"),
            "lat": sheet.reals("stop_lat", 90),
            "lon": sheet.reals("stop_lon", 180),
            "kind": sheet.whole("location_type", PLATFORM, BOARDING_AREA, PLATFORM),
            "parent": sheet.text("parent_station"),
        }

    rows = _distinct("stops", folder.read("stops", parse), "id")
    rows = rows.with_columns(pl.when(pl.col("parent") != pl.col("id")).then("parent"))  # some are their own parent
    ids = Ids(rows["id"], "stops.txt")
    parent = ids.rows(rows["parent"])
    for stop, named in rows.filter(parent.is_null() & rows["parent"].is_not_null())["id", "parent"].head(1).rows():
        raise BadInput(f"stops.txt: the parent_station of {quote(stop)} is {quote(named)}, which is not in stops.txt")
    lat, lon = rows["lat"].to_numpy(), rows["lon"].to_numpy()
    if len(lat) and np.isnan(lat + lon).all():
        raise BadInput("stops.txt: no stop has both a stop_lat and a stop_lon, which are needed to find walks")
    unplaced = np.isnan(lat + lon) | ((lat == 0) & (lon == 0))  # 0,0 is how many feeds say that they do not know
    lat, lon = np.where(unplaced, np.nan, lat), np.where(unplaced, np.nan, lon)
    names = rows["name"].fill_null(rows["id"]).to_list()
    return Stops(rows["id"].to_list(), names, lat, lon, _numbers(rows["kind"]), _numbers(parent)), ids


def _lines(folder: Folder) -> tuple[Lines, Ids]:
    def parse(sheet: Sheet) -> Columns:
        ids = sheet.text("route_id", required=True)
        names = sheet.text("route_short_name").fill_null(sheet.text("route_long_name")).fill_null(ids)
        return {"id": ids, "name": names, "mode": sheet.whole("route_type", 0, 9999, -1)}

    rows = _distinct("routes", folder.read("routes", parse), "id")
    return Lines(rows["id"].to_list(), rows["name"].to_list(), _numbers(rows["mode"])), Ids(rows["id"], "routes.txt")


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

    weeks = _distinct("calendar", folder.read("calendar", parse_weeks), "id")
    dates = _distinct("calendar_dates", folder.read("calendar_dates", parse_dates), "id", "day")
    names = pl.concat([weeks["id"], dates["id"]]).unique(maintain_order=True)
    ids = Ids(names, "calendar.txt or calendar_dates.txt")
    services = Services(*(np.pad(_numbers(weeks[name]), (0, len(names) - len(weeks))) for name in Services._fields))
    return services, Exceptions(*map(_numbers, (ids.rows(dates["id"]), dates["day"], dates["runs"]))), ids


def _trips(folder: Folder, lines: Ids, services: Ids) -> pl.DataFrame:
    def parse(sheet: Sheet) -> Columns:
        return {
            "id": sheet.text("trip_id", required=True),
            "line": sheet.rows_in("route_id", lines),
            "service": sheet.rows_in("service_id", services),
            "headsign": sheet.text("trip_headsign"),
            "block": sheet.text("block_id"),
        }

    return _distinct("trips", folder.read("trips", parse), "id")


def _frequencies(folder: Folder, trips: Ids) -> Frequencies:
    def parse(sheet: Sheet) -> Columns:
        start, end = sheet.times("start_time"), sheet.times("end_time")
        if (end < start).any():
            sheet.refuse(end < start, "end_time", "which is before its start_time; after midnight, count on from 24:00")
        return {
            "trip": sheet.rows_in("trip_id", trips),
            "start": start,
            "end": end,
            "headway": sheet.whole("headway_secs", 1, LATEST),
            "exact": sheet.whole("exact_times", 0, 1, 0),
        }

    return Frequencies(*map(_numbers, _distinct("frequencies", folder.read("frequencies", parse))))


def _transfers(folder: Folder, stops: Ids, lines: Ids, trips: Ids) -> Transfers:
    def parse(sheet: Sheet) -> Columns:
        rules: dict[str, Any] = {
            f"{side}_{name}_id": sheet.rows_in(f"{side}_{name}_id", ids, -1)
            for name, ids in (("stop", stops), ("route", lines), ("trip", trips))
            for side in ("from", "to")
        }
        kind = sheet.whole("transfer_type", RECOMMENDED, NOT_IN_SEAT, RECOMMENDED)
        for side in "from", "to":
            for name, needed in ("stop", (kind > RECOMMENDED) & (kind < IN_SEAT)), ("trip", kind >= IN_SEAT):
                if (lacking := needed & (rules[f"{side}_{name}_id"] < 0)).any():
                    sheet.refuse(lacking, f"{side}_{name}_id", "but this transfer_type needs a value there")
        return rules | {"kind": kind, "seconds": sheet.whole("min_transfer_time", 0, LATEST, -1)}

    return Transfers(*map(_numbers, _distinct("transfers", folder.read("transfers", parse))))
