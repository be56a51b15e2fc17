"""`stop_times.txt`, which is nearly all of a feed: put in order, rid of repeats, with every time filled in."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.cells import Marks, Texts
from clew.messages import quote
from clew.search.arrays import Costs, Numbers
from clew.spaces.graphs.positions import EARTH
from clew.spaces.transit.feed import DAY, DROP_OFF, LATEST, PICKUP, Calls
from clew.spaces.transit.folders import Folder
from clew.spaces.transit.sheets import NONE, Columns, Ids, Sheet

ON_DEMAND = {"start_pickup_drop_off_window", "end_pickup_drop_off_window", "location_id", "location_group_id"}
LEAST_LEFT = 0.1  # of a feed's calls, without which it is refused
Drop = Callable[[NDArray[Any], str], None]  # leaves out the trips of some rows, for a reason


def read_calls(folder: Folder, trips: Ids, stops: Ids, points: Costs, dropped: Marks) -> tuple[Numbers, Calls, Texts]:
    """Return where each trip's calls begin, the calls, and their headsigns.

    `points` holds where the stops lie on the globe. A trip that is `dropped` has no calls.
    """

    def count(wrong: NDArray[Any], number: int, noun: str, why: str) -> None:
        for row in wrong[:1]:
            example = f"trip {quote(trips.names[rows['trip'][row]])}, stop_sequence {rows['sequence'][row]}"
            folder.faults.add("stop_times", "left out", number, noun, why, example)

    def drop(wrong: NDArray[Any], why: str) -> None:
        wrong = wrong[~dropped[rows["trip"][wrong]]]
        count(wrong, len(np.unique(rows["trip"][wrong])), "trip", why)
        dropped[rows["trip"][wrong]] = True

    rows = folder.read("stop_times", partial(_parse, trips=trips, stops=stops))
    listed, signs = len(rows["trip"]), rows.pop("headsign", None)
    if signs is not None:
        rows["headsign"] = signs.codes
    # A call at an unknown stop stays for now, since its times help to fill in those round it.
    _keep(rows, (rows["trip"] != NONE) & (rows["sequence"] != NONE))
    _put_in_order(rows, drop)
    _pass_midnight(rows, drop)
    _fill_blanks(rows, points)
    untimed = np.flatnonzero((rows["arrival"] == NONE) & rows["sound"])
    count(untimed, len(untimed), "call", "with no time, and none both before and after")
    _keep(rows, rows["sound"] & (rows["arrival"] != NONE) & (~dropped[rows["trip"]] if dropped.any() else True))
    first = rows["trip"].searchsorted(np.arange(len(dropped) + 1, dtype=np.int32)).astype(np.int32)
    if not (np.diff(first) > 1).any() or first[-1] < LEAST_LEFT * listed:
        left = f"only {first[-1]:,} of the {listed:,} calls in stop_times.txt can be used"
        notes = folder.faults.notes()
        raise BadInput("; ".join([left, *notes[:3]]) if notes else "stop_times.txt: no trip in it calls at two stops")
    headsigns = Texts([], first[:0]) if signs is None else signs._replace(codes=rows["headsign"])
    return first, Calls(*(rows[name] for name in Calls._fields)), headsigns


def _parse(sheet: Sheet, trips: Ids, stops: Ids) -> Columns:
    if sheet.names.keys().isdisjoint({"arrival_time", "departure_time"}):
        raise sheet.lacks("arrival_time")
    trip = np.where(sheet.sound.copy(), sheet.rows_in("trip_id", trips), NONE)
    sequence = sheet.whole("stop_sequence", 0, 2**31 - 1)
    for column in sorted(sheet.names.keys() & ON_DEMAND):
        on_demand = ~sheet.cells(column).empty
        sheet.leave_out(on_demand, "made on demand, at no set time")
        trip[on_demand] = NONE
    arrival, departure = (sheet.times(name, required=False) for name in ("arrival_time", "departure_time"))
    pickup, drop_off = (
        sheet.whole(name, 0, 3, 0, vital=False) != 1 if name in sheet.names else np.ones(len(trip), bool)
        for name in ("pickup_type", "drop_off_type")
    )
    rows: Columns = {
        "trip": trip,
        "sequence": sequence,
        "stop": sheet.rows_in("stop_id", stops),
        "arrival": np.where(arrival == NONE, departure, arrival),
        "departure": np.where(departure == NONE, arrival, departure),
        "access": pickup * np.uint8(PICKUP) | drop_off * np.uint8(DROP_OFF),
    }
    # Every batch has the same named columns.
    if "shape_dist_traveled" in sheet.names:
        rows["distance"] = sheet.reals("shape_dist_traveled")
    if "stop_headsign" in sheet.names:
        rows["headsign"] = sheet.cells("stop_headsign").texts()
    return rows


def _take(rows: Columns, chosen: NDArray[Any]) -> None:
    for name, column in rows.items():
        rows[name] = column[chosen]


def _keep(rows: Columns, marked: Marks) -> None:
    if not marked.all():
        _take(rows, marked)


def _put_in_order(rows: Columns, drop: Drop) -> None:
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
        drop(again[rows[name][again] != rows[name][again - 1]], "with two different calls at one stop_sequence")
    if len(again):
        _take(rows, np.delete(np.arange(len(key)), again))


def _pass_midnight(rows: Columns, drop: Drop) -> None:
    """Some feeds go from 23:58 to 00:03 and not to 24:03. Any other step back in time costs its trip."""
    blanks = (rows["arrival"] == NONE).any()
    timed = np.flatnonzero(rows["arrival"] != NONE) if blanks else slice(None)
    trip, arrival, departure = rows["trip"][timed], rows["arrival"][timed], rows["departure"][timed]
    goes_on = trip[1:] == trip[:-1]
    if (departure >= arrival).all() and not (goes_on & (arrival[1:] < departure[:-1])).any():
        return
    times, trip = np.column_stack([arrival, departure]).ravel(), trip.repeat(2)
    row = np.arange(len(rows["trip"]), dtype=np.int32)[timed].repeat(2)
    goes_on = np.append(False, trip[1:] == trip[:-1])
    midnights = np.cumsum(goes_on & (np.diff(times, prepend=times[:1]) < -DAY * 3 // 4))
    times = times + DAY * (midnights - np.maximum.accumulate(np.where(goes_on, 0, midnights)))
    drop(row[(goes_on & (np.diff(times, prepend=times[:1]) < 0)) | (times > LATEST)], "whose times go back")
    rows["arrival"][timed], rows["departure"][timed] = times[0::2], times[1::2]


def _fill_blanks(rows: Columns, points: Costs) -> None:
    """Share the time between two timepoints by distance: the feed's if it rises, or else that from stop to stop.

    Even shares would send an express bus across town in a minute, so they are only for stops without a position.
    """
    blank = np.flatnonzero(rows["arrival"] == NONE)
    if not len(blank):
        return
    trip, last = rows["trip"], len(rows["trip"]) - 1
    opens = np.diff(blank, prepend=-2) > 1
    gap = opens.cumsum() - 1
    before, after = blank[opens][gap] - 1, blank[np.roll(opens, -1)][gap] + 1
    between = (before >= 0) & (after <= last) & (trip[before] == trip[np.minimum(after, last)])
    blank, opens, before, after = blank[between], opens[between], before[between], after[between]
    gap = opens.cumsum() - 1
    part, whole = (blank - before).astype(float), (after - before).astype(float)
    for far in (_odometer(rows["stop"], points), rows.get("distance")) if len(blank) else ():
        if far is None:
            continue
        rises = (far[blank - 1] <= far[blank]) & (far[blank] <= far[blank + 1]) & (far[before] < far[after])
        measured = np.logical_and.reduceat(rises, np.flatnonzero(opens))[gap]
        part[measured], whole[measured] = (far[blank] - far[before])[measured], (far[after] - far[before])[measured]
    left = rows["departure"][before]
    rows["arrival"][blank] = rows["departure"][blank] = left + (rows["arrival"][after] - left) * part // whole


def _odometer(stop: Numbers, points: Costs) -> Costs:
    """Add up the whole metres from each call to the next. A stop without a position reads NaN."""
    squares, is_placed = np.zeros(len(stop)), (stop != NONE) & ~np.isnan(points[:, 0])[stop]
    for axis in np.nan_to_num(EARTH * points).T:
        squares[1:] += np.diff(axis[stop]) ** 2
    return np.where(is_placed, np.sqrt(squares).round().cumsum(), np.nan)
