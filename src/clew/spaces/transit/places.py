"""From what a user calls a place to the stops that it stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import ceil, dist, isnan
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import count, listing, option, quote, suggestion
from clew.search.arrays import Ints, view
from clew.spaces.graphs.positions import EARTH, on_the_globe
from clew.spaces.transit.changes import Nodes
from clew.spaces.transit.feed import STATION, firsts, spread
from clew.spaces.transit.walking import Ground

ONE_PLACE = 250  # metres, within which stops of one name are not told apart
MOST_LISTED = 8
LATITUDE_FIRST = "a point is latitude, then longitude"
POINT = re.compile(r"\(?\s*([-+]?\d+(?:\.\d*)?)\s*[,;\s]\s*([-+]?\d+(?:\.\d*)?)\s*\)?")
UNACCENTED = str.maketrans("øłđħ\u0131", "oldhi", "'\u2019") | str.maketrans({"æ": "ae", "œ": "oe"})


class Stop(NamedTuple):
    """A stop or station or, without an id, a point on the ground."""

    id: str | None
    name: str
    lat: float | None
    lon: float | None


@dataclass(frozen=True, eq=False, slots=True)
class Doors:
    """The walks from a place to the stops near it, or from those to the place."""

    seconds: dict[int, int]  # by stop
    nodes: Ints  # pairs of a node and its seconds


class Place(NamedTuple):
    """Where a journey begins or ends."""

    stop: Stop
    platforms: frozenset[int]
    point: Any  # in three dimensions, unless the place is made of stops
    leaving: Doors
    reaching: Doors
    nodes: Ints  # of its platforms
    spots: list[list[float]]  # its point, or those of its platforms in order


def folded(name: str) -> str:
    """Reduce a name to its words, without case or accents.

    >>> folded("Gare de l'Est - Château")
    'gare de lest chateau'
    """
    letters = name.casefold()
    if not letters.isascii():
        letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", letters))
    return " ".join(re.findall(r"[^\W_]+", letters.translate(UNACCENTED)))


def _spellings(stop_id: str) -> tuple[str, str]:
    """An id that several feeds use has its feed's name before it."""
    return stop_id.casefold(), stop_id.casefold().partition(":")[2] or stop_id


class Places:
    """The places of one feed."""

    def __init__(self, ground: Ground, nodes: Nodes) -> None:
        self.ground, self.nodes, self.stops = ground, nodes, ground.feed.stops
        self.known: dict[Any, Place] = {}
        tail, head, seconds = ground.walks
        inward = np.argsort(head, kind="stable")
        self.outward = firsts(tail, ground.size), head, seconds
        self.inward = firsts(head, ground.size), tail[inward], seconds[inward]

    def stop(self, number: int) -> Stop:
        """Describe a stop."""
        lat, lon = float(self.stops.lat[number]), float(self.stops.lon[number])
        return Stop(self.stops.id[number], self.stops.name[number], *((None, None) if isnan(lat) else (lat, lon)))

    def find(self, given: Any) -> Place:
        """Return the place that an id, a name, a `Stop` or a latitude and longitude stand for."""
        try:
            return self.known[given]
        except KeyError:
            if len(self.known) > 20_000:
                self.known.clear()
            self.known[given] = place = self._resolve(given)
            return place
        except TypeError:
            return self._resolve(given)

    def _resolve(self, given: Any) -> Place:
        if isinstance(given, Stop):
            given = given.id or (given.lat, given.lon)
        if not isinstance(given, str | Integral):
            return self._at(given)
        text = str(given).strip()
        if text in self._by_id:
            return self._of([self._by_id[text]])
        point = POINT.fullmatch(text)
        return self._at(point.groups()) if point and "." in text else self._of(self._named(text))

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return dict(zip(self.stops.id, range(self.ground.size), strict=True))

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for stop in np.flatnonzero(self.stops.kind <= STATION).tolist():
            numbers[self.stops.name[stop]].append(stop)
        by_name: dict[str, list[int]] = defaultdict(list)
        for name, stops in numbers.items():
            by_name[f" {folded(name)} "] += stops
        return dict(by_name)

    def _fitting(self, text: str) -> dict[int, str]:
        """Return stops with their folded names, going by the whole name, or whole words, or how its words begin."""
        words, has_service = folded(text).split(), self.ground.has_service
        phrase = f" {' '.join(words)} " if words else "?"
        is_whole = has_service[self._by_name.get(phrase, [])].any()
        names = [phrase] if is_whole else [name for name in self._by_name if phrase in name]
        if words and not names:
            beginnings = re.compile(r"\S*(?: \S+)*? ".join(map(re.escape, words)).join([" ", ""]))
            names = [name for name in self._by_name if all(word in name for word in words) and beginnings.search(name)]
        found = {stop: name for name in names for stop in self._by_name[name]}
        # A closed stop that is named in full is still a candidate, or "Park" would quietly become "Park Lane".
        likely = {stop: name for stop, name in found.items() if has_service[stop] or (name == phrase and not is_whole)}
        return likely or found

    def _named(self, text: str) -> list[int]:
        found = self._fitting(text)
        # "14 St - Union Sq" and "Union Sq - 14 St" are one name.
        namesakes: dict[frozenset[str], list[int]] = defaultdict(list)
        for stop, name in found.items():
            if self.stops.parent[stop] not in found:
                namesakes[frozenset(name.split())].append(stop)
        groups = [group for stops in namesakes.values() for group in self._grouped(stops)]
        if not groups:
            if same := [stop for key, stop in self._by_id.items() if text.casefold() in _spellings(key)]:
                groups = [[stop] for stop in same]
            else:
                hint = suggestion(text, self.stops.name) or suggestion(text.partition(" ")[0], self.stops.name)
                raise BadInput(f"no stop is called {quote(text)}{hint}")
        if len(groups) > 1:
            shown = "; ".join(self._describe(group) for group in groups[:MOST_LISTED])
            more = f"; and {len(groups) - MOST_LISTED:,} more" * (len(groups) > MOST_LISTED)
            raise BadInput(
                f"{quote(text)} could be {len(groups):,} places, so give a full name or an id: {shown}{more}"
            )
        return groups[0]

    def _grouped(self, namesakes: list[int]) -> Iterator[list[int]]:
        """Yield each stop that is in no group yet, with the others near it."""
        stops, points = np.array(namesakes), self.ground.points[namesakes]
        left = np.ones(len(stops), bool)
        for first in range(len(stops)):
            if left[first]:
                left[first] = False
                near = np.flatnonzero(left & (np.abs(points[:, 2] - points[first, 2]) <= ONE_PLACE))
                near = near[np.linalg.norm(points[near] - points[first], axis=1) <= ONE_PLACE]
                left[near] = False
                yield [namesakes[first], *stops[near].tolist()]

    def _describe(self, group: list[int]) -> str:
        feed = self.ground.feed
        calls = np.flatnonzero(np.isin(feed.calls.stop, self.ground.platforms(np.array(group))[1]))
        lines = np.unique(feed.trips.line[feed.trips.first.searchsorted(calls, "right") - 1])
        names = sorted({feed.lines.name[line] for line in lines})
        served_by = f"line{'s' * (len(names) > 1)} {listing(names, 'and')}" if names else "no service"
        return (
            f"{self.stops.name[group[0]]} (id {listing((self.stops.id[stop] for stop in group), most=4)}, {served_by})"
        )

    def _of(self, stops: list[int]) -> Place:
        platforms = self.ground.platforms(np.array(stops))[1].tolist()
        doors = []
        for first, other, seconds in self.outward, self.inward:
            rows = [slice(first[stop], first[stop + 1]) for stop in platforms]
            walks = [walk for row in rows for walk in zip(seconds[row].tolist(), other[row].tolist(), strict=True)]
            doors.append(self._doors({stop: time for time, stop in sorted(walks, reverse=True)}))
        nodes = view(self.nodes.first[platforms].astype(np.int32))
        spots = self.ground.points[sorted(set(platforms))].tolist()
        return Place(self.stop(stops[0]), frozenset(platforms), None, doors[0], doors[1], nodes, spots)

    def _at(self, given: Any) -> Place:
        try:
            lat, lon = map(float, given)
        except (TypeError, ValueError, OverflowError):
            raise BadInput(f"a place is a stop's name or id, or (latitude, longitude), not {quote(given)}") from None
        if not (abs(lat) <= 90 and abs(lon) <= 180):
            raise BadInput(f"{lat},{lon} is not on Earth; give the latitude, then the longitude")
        point = EARTH * on_the_globe(np.array([lat]), np.array([lon]))[0]
        near = self.ground.served_near(point)
        seconds = self.ground.seconds(self.ground.points[near], point)
        doors = self._doors(dict(zip(near.tolist(), seconds.tolist(), strict=True)))
        stop = Stop(None, f"{lat:.5f},{lon:.5f}", lat, lon)
        return Place(stop, frozenset(), point, doors, doors, view(np.zeros(0, np.int32)), [point.tolist()])

    def _doors(self, seconds: dict[int, int]) -> Doors:
        first = view(self.nodes.first)
        pairs = [(node, time) for stop, time in seconds.items() for node in range(first[stop], first[stop + 1])]
        return Doors(seconds, view(np.array(pairs, np.int32).ravel()))

    def walk(self, origin: Place, destination: Place) -> int | None:
        """Return the seconds that it takes to walk all the way, if that is one walk."""
        if destination.point is None:
            seconds, ends = origin.leaving.seconds, destination.platforms
        elif origin.point is None:
            seconds, ends = destination.reaching.seconds, origin.platforms
        else:
            near = dist(origin.point, destination.point) <= self.ground.rules.max_access
            return int(self.ground.seconds(origin.point, destination.point)) if near else None
        return None if ends.isdisjoint(seconds) else min(seconds[stop] for stop in ends if stop in seconds)

    def long_walk(self, origin: Place, destination: Place) -> int | None:
        """Return the seconds of the straight line between two places, if the rules allow it only as a long walk."""
        rules, pairs = self.ground.rules, product(origin.spots, destination.spots)
        most = (
            rules.max_direct_between_stops if origin.point is None and destination.point is None else rules.max_direct
        )
        metres = min((metres for pair in pairs if (metres := dist(*pair)) <= most), default=None)
        return None if metres is None or self.walk(origin, destination) is not None else ceil(metres / rules.walk_speed)

    def exits(self, destinations: list[Place] | None) -> NDArray[np.int32]:
        """Return a row for each last walk to each destination, by default each stop: its column, node and seconds."""
        if destinations is not None:
            pairs = [np.asarray(place.reaching.nodes) for place in destinations]
            column = np.repeat(np.arange(len(pairs)), [len(doors) // 2 for doors in pairs])
            return np.column_stack([column, np.concatenate([column[:0], *pairs]).reshape(-1, 2)]).astype(np.int32)
        column, platform = self.ground.platforms(np.arange(self.ground.size))
        first, tail, seconds = self.inward
        owner, walk = spread(first[platform], first[platform + 1])
        door, node = spread(self.nodes.first[tail[walk]], self.nodes.first[tail[walk] + 1])
        return np.column_stack([column[owner][door], node, seconds[walk][door]]).astype(np.int32)

    def is_swapped(self, place: Place) -> bool:
        """Say whether a point with no stop near it would have one, were its latitude its longitude."""
        _, _, lat, lon = place.stop
        if place.point is None or place.leaving.seconds or lon is None or abs(lon) > 90:
            return False
        return bool(self._at((lon, lat)).leaving.seconds)

    def why_cut_off(self, place: Place) -> str:
        """Explain a place that has no doors."""
        points = self.ground.points[self.ground.served]
        if place.point is None or np.isnan(metres := np.linalg.norm(points - place.point, axis=1)).all():
            return f"no trip calls at {quote(place.stop.name)}"
        if self.is_swapped(place):
            return f"{place.stop.name} is far from every stop, but not with its numbers swapped; {LATITUDE_FIRST}"
        nearest = quote(self.stops.name[self.ground.served[np.nanargmin(metres)]])
        return (
            f"the stop nearest to {place.stop.name} is {nearest}, {count(round(np.nanmin(metres)), 'metre')} away, "
            f"and {option('max_access')} is {self.ground.rules.max_access:,g}; {LATITUDE_FIRST}"
        )
