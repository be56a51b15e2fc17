"""Many places at once, as arrays: the origins or the destinations of a matrix."""

import os
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.readers import TEXT
from clew.files.text import PARQUET, WORKBOOKS, file_and_sheet, is_table, suffix
from clew.messages import count, option, quote
from clew.search.arrays import Numbers
from clew.search.deadline import Deadline
from clew.spaces.transit.feed import spread
from clew.spaces.transit.names import Stop
from clew.spaces.transit.places import Places
from clew.spaces.transit.streets import Spots, Streets, straight

FAR = 50_000  # metres from every stop
Parsed = list[int] | tuple[float, float]  # some stops, or a point


class Ends:
    """Each of `size` places has a spot for its point, or one for each of its platforms. `owner` is a spot's place."""

    def __init__(self, places: Places, size: int, owner: NDArray[Any], platform: NDArray[Any], spots: Spots) -> None:
        self.places, self.size, self.owner, self.spots = places, size, owner, spots
        self.platform = platform  # -1 for a point
        self.listing = np.column_stack([np.arange(len(owner)), owner, platform >= 0]).astype(np.int32)
        self._walks: dict[bool, tuple[Any, Any, Any]] = {}

    @staticmethod
    def of(places: Places, parsed: Sequence[Parsed]) -> "Ends":
        """Return the ends that some names and points stand for."""
        ground = places.ground
        members = [[-1] if isinstance(place, tuple) else places.platforms(place) for place in parsed]
        owner = np.repeat(np.arange(len(parsed)), np.array([len(stops) for stops in members], int))
        platform = np.array([stop for stops in members for stop in stops], int)
        rows = ground.spots.rows[platform]
        points = np.array([place for place in parsed if isinstance(place, tuple)]).reshape(-1, 2)
        rows[platform < 0] = ground.streets.snapped(points).rows
        return Ends(places, len(parsed), owner, platform, Spots(ground.streets, rows))

    def walks(self, backward: bool) -> tuple[NDArray[Any], NDArray[Any], Numbers]:
        """Return the place, stop and seconds of each access walk or, if `backward`, of each egress walk."""
        if backward not in self._walks:
            ground = self.places.ground
            ways = self.places.inward if backward else self.places.outward
            first, other, seconds = map(np.asarray, (ways.first, ways.other, ways.seconds))
            stops, points = np.flatnonzero(self.platform >= 0), np.flatnonzero(self.platform < 0)
            spot, walk = spread(first[self.platform[stops]], first[self.platform[stops] + 1])
            point, stop, metres = self._point_walks(Spots(ground.streets, self.spots.rows[points]), backward)
            self._walks[backward] = (
                self.owner[np.append(stops[spot], points[point])],
                np.append(other[walk], stop),
                np.append(seconds[walk], ground.seconds(metres)),
            )
        return self._walks[backward]

    def _point_walks(self, points: Spots, backward: bool) -> tuple[Any, Any, Any]:
        """Search from the points or from the stops, whichever are fewer."""
        ground = self.places.ground
        if len(points.rows) <= len(ground.served):
            return ground.streets.within(points, ground.spots, ground.rules.max_access, backward)
        stop, point, metres = ground.streets.within(ground.spots, points, ground.rules.max_access, not backward)
        return point, stop, metres

    def at_nodes(self, backward: bool) -> tuple[NDArray[Any], NDArray[Any], Numbers]:
        """Return the same walks, for each node of their stops."""
        (place, stop, seconds), nodes = self.walks(backward), self.places.nodes
        if nodes.size == self.places.ground.size:
            return place, stop, seconds
        walk, node = spread(nodes.first[stop], nodes.first[stop + 1])
        return place[walk], node, seconds[walk]

    def stranded(self, backward: bool) -> NDArray[np.bool_]:
        """Mark the places that have no stop within a walk."""
        return np.asarray(np.bincount(self.walks(backward)[0], minlength=self.size) == 0)


def names_a_table(given: Any) -> bool:
    """Say whether this is a data frame or a table's file. Text with a full stop in it may as well be a place."""
    if isinstance(given, str):
        file = file_and_sheet(Path(given))[0]
        return is_table(given) and (suffix(file) in (*TEXT, *WORKBOOKS, *PARQUET) or os.path.isfile(file))  # noqa: PTH113
    return is_table(given)


def listed(places: Places, given: Any, deadline: Deadline) -> tuple[list[Parsed], list[Any]]:
    """Return the places in a table or a collection, or just one, or by default every stop; and an id for each."""
    if given is None:
        return [[stop] for stop in range(places.ground.size)], list(places.ground.feed.stops.id)
    if names_a_table(given):  # it is read where the other queries read theirs, a layer above
        given = resolve_name("clew.queries.places:read_places")(given, None)
    if hasattr(given, "converted"):
        return given.converted(places.names.parse), given.ids
    try:
        many = [given] if isinstance(given, str | Stop | Integral) else list(given)
    except TypeError:
        raise BadInput(f"give a list of places, not {quote(given)}") from None
    if len(many) == 2 and any(isinstance(part, float | np.floating) for part in many):
        many = [tuple(many)]
    parsed = []
    for place in many:
        deadline.check()
        parsed.append(places.names.parse(place))
    return parsed, [
        own if isinstance(own, tuple) else getattr(place, "id", place) for place, own in zip(many, parsed, strict=True)
    ]


def notes_on(places: Places, origins: Ends, destinations: Ends, only_warnings: bool = False) -> list[str]:
    """Return notes on the points that are far from stops or streets. Refuse them if their coordinates are swapped.

    Every town has a few places with no stop, so those are worth a note, but not a warning.
    """
    points: dict[tuple[float, ...], tuple[bool, bool]] = {}
    for ends, backward in (origins, False), (destinations, True):
        own = np.flatnonzero(ends.platform < 0)
        marks = zip(ends.stranded(backward)[ends.owner[own]].tolist(), ends.spots.on_map[own].tolist(), strict=True)
        points |= zip(map(tuple, ends.spots.rows[own, :2].tolist()), marks, strict=True)
    stranded = [point for point, (is_stranded, _) in points.items() if is_stranded]
    stops, notes = places.ground.spots, []
    degrees = np.array([(lon, lat) for lat, lon in stranded if abs(lon) <= 90]).reshape(-1, 2)
    swapped = Streets(None).snapped(degrees)
    for spot in swapped.streets.within(swapped, stops, places.ground.rules.max_access)[0][:1]:
        place = places.find(tuple(swapped.rows[spot, 1::-1].tolist()))
        # Near the line where the two are equal, a swapped point may be a true one.
        if np.nanmin(straight(stops.points, np.array(place.points))) > FAR:
            raise BadInput(places.why_cut_off(place))
    if 2 * len(stranded) > len(points):
        why = places.why_cut_off(places.find(stranded[0]))
        notes.append(f"{len(stranded):,} of {count(len(points), 'point')} cannot reach a stop: {why}")
    elif stranded and not only_warnings:
        most = f"{option('max_access')} is {places.ground.rules.max_access:,g}"
        notes.append(f"{len(stranded):,} of {count(len(points), 'point')} cannot reach a stop, since {most}")
    if places.ground.streets.network is not None:
        notes += beyond_the_map(sum(not on_map for _, on_map in points.values()), len(points), "point")
    return notes


def beyond_the_map(number: int, total: int, noun: str) -> list[str]:
    """Return a note if any stops or points lie beyond the street map."""
    some = f"{number:,} of {count(total, noun)} {'lies' if number == 1 else 'lie'}"
    return [f"{some} beyond the street map, where walks follow straight lines"] * (number > 0)
