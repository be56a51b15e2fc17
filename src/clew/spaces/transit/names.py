"""From what a user calls a place to the stops that it stands for, or to its point."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import listing, quote, suggestion
from clew.spaces.transit.feed import STATION
from clew.spaces.transit.walking import Ground

ONE_PLACE = 250  # metres, within which stops of one name are not told apart
MOST_LISTED = 8
POINT = re.compile(r"\(?\s*([-+]?\d+(?:\.\d*)?)\s*[,;\s]\s*([-+]?\d+(?:\.\d*)?)\s*\)?")
UNACCENTED = str.maketrans("øłđħ\u0131", "oldhi", "'\u2019") | str.maketrans({"æ": "ae", "œ": "oe"})


class Stop(NamedTuple):
    """A stop or station or, without an id, a point on the ground."""

    id: str | None
    name: str
    lat: float | None
    lon: float | None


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


def _point(given: Any) -> tuple[float, float]:
    try:
        shape = getattr(given, "__geo_interface__", {})
        lat, lon = map(float, shape["coordinates"][1::-1] if shape.get("type") == "Point" else given)
    except (TypeError, ValueError, OverflowError):
        raise BadInput(f"a place is a stop's name or id, or (latitude, longitude), not {quote(given)}") from None
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise BadInput(f"{lat},{lon} is not on Earth; give the latitude, then the longitude")
    return lat, lon


class Names:
    """The ids and names of one feed's stops."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self.stops = ground, ground.feed.stops

    def parse(self, given: Any) -> list[int] | tuple[float, float]:
        """Return a list of the stops that an id, a name or a `Stop` stands for, or else a latitude and longitude."""
        if isinstance(given, Stop):
            given = given.id or (given.lat, given.lon)
        if not isinstance(given, (str, Integral)):
            return _point(given)
        text = str(given).strip()
        if text in self._by_id:
            return [self._by_id[text]]
        point = POINT.fullmatch(text)
        return _point(point.groups()) if point and "." in text else self._named(text)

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
