"""Today's speeds, by way or by class of road: from a dict, or from a table."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import count, listing, quote, suggestion
from clew.search.arrays import Costs
from clew.spaces.roads.network import Network
from clew.spaces.roads.profiles import CLASSES, PROFILES, PUSHING, SPEED_UNITS, Trait

WAYS = "osm id", "way id", "osm way id", "osmid", "way", "id"
KINDS = "highway", "class", "road class", "road"
SPEEDS = {"speed": "", "max speed": "", "maxspeed": "", "km/h": "", "kmh": "", "kph": "", "mph": "mph"}
SPEEDS |= {f"speed {unit}": unit for unit in ("km/h", "kmh", "kph", "mph")} | {"factor": "scale", "scale": "scale"}
UNITS = "speed type", "unit"
SLOWEST, FASTEST = 1e-3, 1e4  # of a speed or a factor that is not 0
STILL_CLOSED = "some roads with a new speed were closed or excluded before, and stay so"


class Change(NamedTuple):
    """A speed in km/h or, if it is `relative`, a factor for the speed that a road has."""

    value: float
    relative: bool = False


Changes = dict[int | str, Change]  # by way id or by class


def changes_in(speeds: Any) -> Changes:
    """Return the changes that a dict, a table's file or a data frame asks for."""
    if hasattr(speeds, "items") and not hasattr(speeds, "columns"):  # a dict or a series
        return {_road(road): Change(_checked(speed, road)) for road, speed in speeds.items()}
    from clew.files.text import blaming

    with blaming(speeds):
        return _from_table(speeds)


def _road(road: Any) -> int | str:
    text = str(road).strip().lower().removesuffix(".0")
    if text.removeprefix("-").isdecimal() and len(text) < 19:
        return int(text)
    if (kind := text.replace(" ", "_")) not in CLASSES[1:]:
        advice = suggestion(kind, CLASSES[1:]) or ", such as 'residential'"
        raise BadInput(f"{quote(road)} is neither the id of a way nor a class of road{advice}")
    return kind


def _checked(speed: Any, road: Any) -> float:
    if isinstance(speed, bool) or not isinstance(speed, Real) or not (speed == 0 or SLOWEST <= float(speed) <= FASTEST):
        raise BadInput(f"the speed of {quote(road)} is {quote(speed)}; give km/h, or 0 to close the road")
    return float(speed)


def _from_table(source: Any) -> Changes:
    from clew.files.tables import read_table
    from clew.spaces.graphs.columns import find

    table = read_table(source, lambda cells: find(cells, *WAYS, *KINDS, *SPEEDS) is not None)
    columns = table.columns
    keys, speed = [*filter(None, (find(columns, *WAYS), find(columns, *KINDS)))], find(columns, *SPEEDS)
    if not table.has_header and len(columns) == 2:
        keys, speed = columns[:1], columns[1]
    if not (keys and speed):
        raise BadInput(
            f"it needs a column way_id or highway, and a column speed or factor, but has {listing(columns, 'and')}"
        )
    usual = next((unit for name, unit in SPEEDS.items() if find([speed], name)), "")
    units = table.text(column, required=False) if (column := find(columns, *UNITS)) else [""] * len(table)
    roads = zip(*(table.text(key, required=False) for key in keys), strict=True)
    changes: Changes = {}
    for row, (names, value, unit) in enumerate(
        zip(roads, table.numbers(speed, small=True).tolist(), units, strict=True)
    ):
        try:
            road, unit = _road(names[0] or names[-1]), unit.strip().lower() or usual
            if unit != "scale" and unit not in SPEED_UNITS:
                raise BadInput(f"{quote(unit)} is no kind of speed; give km/h, mph or scale")
            change = Change(_checked(value, road) * SPEED_UNITS.get(unit, 1), unit == "scale")
            if changes.setdefault(road, change) != change:
                raise BadInput(f"{quote(road)} already has another speed")
        except BadInput as error:
            raise BadInput(f"{table.where(row)}: {error}") from None
    return changes


def new_speeds(network: Network, changes: Changes) -> tuple[Costs, tuple[str, ...]]:
    """Return the km/h of each lane, and notes. A way's own change overrules that of its class."""
    rows = np.array([Change(1, True), *changes.values()], float)  # the first changes nothing
    row_of = {road: row for row, road in enumerate(changes, 1)}
    ways, way_of = np.unique(network.way, return_inverse=True)
    by_way = np.array([row_of.get(way, 0) for way in ways.tolist()])
    by_kind = np.array([row_of.get(kind, 0) for kind in CLASSES])[network.kind]
    value, relative = rows[np.where(by_way[way_of] > 0, by_way[way_of], by_kind)].T[:, :, None]
    old = np.divide(3.6, network.pace, out=np.zeros_like(network.pace), where=network.pace > 0).reshape(-1, 2)
    new = np.where(relative, old * value, (old > 0) * value)
    if PROFILES[network.travel].pushed:  # against a one-way street it is still pushed
        new = np.where((old < old[:, ::-1]) & (old < PUSHING + 1e-9), np.minimum(old, new[:, ::-1]), new)

    named = sum(isinstance(road, int) for road in changes)
    missing = named - np.count_nonzero(by_way)
    if missing == len(changes) > 0:
        raise BadInput(f"no way that is given a speed, such as {next(iter(changes))}, is a road of this map")
    note = f"{missing:,} of {count(named, 'way')} with a new speed {'is' if missing == 1 else 'are'} not on this map"
    shut = (network.traits & Trait.CLOSED > 0) & (value[:, 0] > 0) & (by_way[way_of] + by_kind > 0)
    return new.ravel(), (note,) * bool(missing) + (STILL_CLOSED,) * bool(shut.any())
