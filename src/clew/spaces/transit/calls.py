"""`stop_times.txt`, which is nearly all of a feed: put in order, rid of repeats, with every time filled in."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import quote
from clew.search.arrays import Numbers
from clew.spaces.transit.feed import DAY, DROP_OFF, LATEST, PICKUP, Calls
from clew.spaces.transit.sheets import Columns, Folder, Ids, Sheet

BLANK = -1
Check = Callable[[NDArray[Any], str], None]  # refuses the first of some rows, if there are any


def read_calls(folder: Folder, trip_names: pl.Series, trips: Ids, stops: Ids) -> tuple[Numbers, Calls, Numbers, Any]:
    """Return where each trip's calls begin, the calls, and those that have a headsign with their headsigns."""

    def check(wrong: NDArray[Any], fault: str) -> None:
        for row in wrong[:1]:
            trip = quote(trip_names[int(rows["trip"][row])])
            raise BadInput(f"stop_times.txt: at stop_sequence {rows['sequence'][row]}, the trip {trip} {fault}")

    rows = folder.read("stop_times", partial(_parse, trips=trips, stops=stops))
    _put_in_order(rows, check)
    first = rows["trip"].searchsorted(np.arange(len(trip_names) + 1, dtype=np.int32)).astype(np.int32)
    if not (np.diff(first) > 1).any():
        raise BadInput("stop_times.txt: no trip in it calls at two stops")
    _pass_midnight(rows, first, check)
    _fill_blanks(rows, first, check)
    signs = rows.get("headsign", pl.Series(dtype=pl.String))
    signed = signs.is_not_null().arg_true().to_numpy().astype(np.int32)
    return first, Calls(*(rows[name] for name in Calls._fields)), signed, signs.drop_nulls()


def _parse(sheet: Sheet, trips: Ids, stops: Ids) -> Columns:
    if "start_pickup_drop_off_window" in sheet.names:  # such a call is made on demand, at no set time
        sheet.table.keep(sheet.text("start_pickup_drop_off_window").is_null())
    if sheet.names.keys().isdisjoint({"arrival_time", "departure_time"}):
        raise sheet.lacks("arrival_time")
    arrival, departure = sheet.times("arrival_time", BLANK), sheet.times("departure_time", BLANK)
    pickup, drop_off = (sheet.whole(name, 0, 3, 0) != 1 for name in ("pickup_type", "drop_off_type"))
    rows = {
        "trip": sheet.rows_in("trip_id", trips),
        "sequence": sheet.whole("stop_sequence", 0, 2**31 - 1),
        "stop": sheet.rows_in("stop_id", stops),
        "arrival": np.where(arrival == BLANK, departure, arrival),
        "departure": np.where(departure == BLANK, arrival, departure),
        "access": pickup * np.uint8(PICKUP) | drop_off * np.uint8(DROP_OFF),
    }
    # Every batch has the same named columns.
    if "shape_dist_traveled" in sheet.names:
        rows["distance"] = sheet.reals("shape_dist_traveled")
    if "stop_headsign" in sheet.names:
        signs = sheet.text("stop_headsign")
        distinct = signs.drop_nulls().unique()
        rows["headsign"] = distinct.gather(Ids(distinct, "").rows(signs))  # so that equal texts share their memory
    return rows


def _take(rows: Columns, chosen: NDArray[Any]) -> None:
    for name, column in rows.items():
        rows[name] = column[chosen]


def _put_in_order(rows: Columns, check: Check) -> None:
    key = rows["trip"].astype(np.int64)
    key <<= 32
    key |= rows["sequence"]
    if (key[1:] > key[:-1]).all():
        return
    order = np.argsort(key, kind="stable")
    key = key[order]
    _take(rows, order)
    again = np.flatnonzero(key[1:] == key[:-1]) + 1
    for name in Calls._fields:
        check(again[rows[name][again] != rows[name][again - 1]], "has two rows that differ")
    if len(again):
        _take(rows, np.delete(np.arange(len(key)), again))


def _pass_midnight(rows: Columns, first: Numbers, check: Check) -> None:
    """Some feeds go from 23:58 to 00:03 and not to 24:03. Any other step back in time is refused."""
    blanks = (rows["arrival"] == BLANK).any()
    timed = np.flatnonzero(rows["arrival"] != BLANK) if blanks else slice(None)
    trip, arrival, departure = rows["trip"][timed], rows["arrival"][timed], rows["departure"][timed]
    goes_on = trip[1:] == trip[:-1]
    if (departure >= arrival).all() and not (goes_on & (arrival[1:] < departure[:-1])).any():
        return
    times, trip = np.column_stack([arrival, departure]).ravel(), trip.repeat(2)
    row = np.arange(first[-1], dtype=np.int32)[timed].repeat(2)
    goes_on = np.append(False, trip[1:] == trip[:-1])
    midnights = np.cumsum(goes_on & (np.diff(times, prepend=times[:1]) < -DAY * 3 // 4))
    times = times + DAY * (midnights - np.maximum.accumulate(np.where(goes_on, 0, midnights)))
    check(row[(goes_on & (np.diff(times, prepend=times[:1]) < 0)) | (times > LATEST)], "goes back in time")
    rows["arrival"][timed], rows["departure"][timed] = times[0::2], times[1::2]


def _fill_blanks(rows: Columns, first: Numbers, check: Check) -> None:
    """Share the time between two timepoints by distance travelled, if that is given and rises, or else evenly."""
    blank = np.flatnonzero(rows["arrival"] == BLANK)
    if not len(blank):
        return
    trip = rows["trip"][blank]
    check(blank[(blank == first[trip]) | (blank == first[trip + 1] - 1)], "needs a time, since it begins or ends there")
    opens = np.diff(blank, prepend=-2) > 1
    gap = opens.cumsum() - 1
    before, after = blank[opens][gap] - 1, blank[np.roll(opens, -1)][gap] + 1
    part, whole = (blank - before).astype(float), (after - before).astype(float)
    if (far := rows.get("distance")) is not None:
        far = np.where(np.abs(far) < 1e100, far, np.nan)
        rises = (far[blank - 1] <= far[blank]) & (far[blank] <= far[blank + 1]) & (far[before] < far[after])
        measured = np.logical_and.reduceat(rises, np.flatnonzero(opens))[gap]
        part[measured], whole[measured] = (far[blank] - far[before])[measured], (far[after] - far[before])[measured]
    left = rows["departure"][before]
    rows["arrival"][blank] = rows["departure"][blank] = left + (rows["arrival"][after] - left) * part // whole
