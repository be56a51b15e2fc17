"""Getting about on foot: which stops are a walk apart, and how long the walk takes."""

from datetime import timedelta
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import Numbers
from clew.spaces.graphs.positions import EARTH, on_the_globe
from clew.spaces.transit.feed import (
    BOARDING_AREA,
    DAY,
    FORBIDDEN,
    LATEST,
    MINIMUM,
    STATION,
    Feed,
    Transfers,
    firsts,
    matches,
    spread,
)
from clew.spaces.transit.streets import STOP_GAP, Streets, refuse_crowds, straight

LONGEST = 14 * DAY  # that a search looks ahead
BOUNDS = {
    "limit": (0, LONGEST, "seconds"),
    "percentile": (0, 100, "percent"),
    "change_time": (0, DAY, "seconds"),
    "max_walk": (0, 10_000, "metres"),
    "max_access": (0, 50_000, "metres"),
    "max_direct": (0, 500_000, "metres"),
    "walk_speed": (0.1, 50, "metres a second"),
}


class Rules(NamedTuple):
    """What holds where the feed is silent."""

    change_time: float = 120
    max_walk: float = 400
    max_access: float = 1000
    walk_speed: float = 1.2
    max_direct: float = 5000

    @property
    def max_direct_between_stops(self) -> float:
        """Stops face each other across harbours, so this is no more than a journey with one vehicle may walk."""
        return min(self.max_direct, 2 * self.max_access)

    def adjusted(self, **changes: Any) -> "Rules":
        """Return these rules with those changes that are not None."""
        return self._replace(**{name: bounded(name, value) for name, value in changes.items() if value is not None})


def bounded(name: str, given: Any) -> float:
    """Return the number given for an option, if it makes sense. Seconds may come as a `timedelta`."""
    least, most, unit = BOUNDS[name]
    value: Any = given.total_seconds() if isinstance(given, timedelta) and unit == "seconds" else given
    is_number = isinstance(value, Real)
    if not (is_number and least <= value <= most):
        raise BadInput(f"{option(name)} takes {unit} from {least} to {most:,}, not {quote(given)}")
    return float(value)


class Footpaths(NamedTuple):
    """Pairs of stops, in order. Each stop is paired with itself too."""

    tail: NDArray[Any]
    head: NDArray[Any]
    seconds: Numbers


class Ground:
    """The stops of a feed, as a walker finds them. Only those at which some trip calls are walked between."""

    def __init__(self, feed: Feed, rules: Rules, streets: Streets) -> None:
        self.feed, self.rules, self.streets, self.size = feed, rules, streets, len(feed.stops.id)
        stops = feed.stops
        self.points = EARTH * on_the_globe(stops.lat, stops.lon)
        self.is_served = np.zeros(self.size, bool)
        self.is_served[feed.calls.stop] = True
        self.served = np.flatnonzero(self.is_served)
        degrees = np.where(self.is_served[:, None], np.column_stack([stops.lat, stops.lon]), np.nan)
        self.spots = streets.snapped(degrees, STOP_GAP)

        # A stop stands for itself and its children. An entrance or a boarding area stands for what its parent does.
        children = self.served[stops.parent[self.served] >= 0]
        owner, member = np.append(self.served, stops.parent[children]), np.append(self.served, children)
        parts = np.flatnonzero((stops.kind > STATION) & (stops.kind <= BOARDING_AREA) & ~self.is_served)
        part, found = matches(owner, stops.parent[parts])
        owner, member = np.append(owner, parts[part]), np.append(member, member[found])
        self.first_member, self.member = firsts(owner, self.size), member[np.argsort(owner, kind="stable")]
        self.has_service = np.diff(self.first_member) > 0

    def platforms(self, stops: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return each served stop that some stops stand for, after the place in `stops` that it comes from."""
        owner, place = spread(self.first_member[stops], self.first_member[stops + 1])
        return owner, self.member[place]

    def seconds(self, metres: NDArray[Any]) -> Numbers:
        """Return the time of some walks. If a length is unknown, it is that of a change."""
        seconds = np.where(np.isnan(metres), np.ceil(self.rules.change_time), np.ceil(metres / self.rules.walk_speed))
        return np.asarray(np.minimum(seconds, LATEST), np.int32)

    def seconds_between(self, pairs: NDArray[Any]) -> Numbers:
        """Return the time to walk between pairs of stops, which are in order and include all `neighbours`."""
        tail, head = np.divmod(pairs, self.size)
        metres = straight(self.points[tail], self.points[head])
        near, by_street = self._near
        outdoors = ~self.are_linked(near)
        metres[pairs.searchsorted(near[outdoors])] = by_street[outdoors]
        return np.asarray(self.seconds(metres) * (tail != head))

    def are_linked(self, pairs: NDArray[Any]) -> NDArray[np.bool_]:
        """Say which pairs share a station or are linked by the feed. A street map seldom has their passages."""
        rules, parent = self.transfers, self.feed.stops.parent
        tail, head = np.divmod(pairs, self.size)
        linked = (rules.from_stop * np.int64(self.size) + rules.to_stop)[rules.kind != FORBIDDEN]
        siblings = (parent[tail] == parent[head]) & (parent[tail] >= 0)
        return np.asarray(siblings | np.isin(pairs, linked) if len(linked) else siblings)

    @cached_property
    def _near(self) -> tuple[NDArray[Any], NDArray[Any]]:
        if not self.rules.max_walk:
            return np.zeros(0, int), np.zeros(0)
        tail, head, metres = self.streets.within(self.spots, self.spots, self.rules.max_walk)
        return tail * np.int64(self.size) + head, metres

    @cached_property
    def transfers(self) -> Transfers:
        """The feed's rules for changing, from platform to platform, the weakest first.

        One that names more trips is stronger, then one that names more lines, then one that names more platforms
        rather than stations. Of two equals the stricter holds.
        """
        rules = self.feed.transfers
        row = np.flatnonzero((rules.kind <= FORBIDDEN) & (rules.from_stop >= 0) & (rules.to_stop >= 0))
        members = np.diff(self.first_member).astype(float)
        refuse_crowds(members[rules.from_stop[row]] @ members[rules.to_stop[row]])
        owner, tail = self.platforms(rules.from_stop[row])
        row = row[owner]
        owner, head = self.platforms(rules.to_stop[row])
        row, tail = row[owner], tail[owner]
        rules = Transfers(*(column[row] for column in rules))
        has_trip = np.array([rules.from_trip, rules.to_trip]) >= 0
        has_line = (np.array([rules.from_line, rules.to_line]) >= 0) & ~has_trip
        has_platform = np.array([rules.from_stop == tail, rules.to_stop == head])
        strictness = rules.kind, rules.seconds, rules.kind == FORBIDDEN
        order = np.lexsort((*strictness, has_platform.sum(axis=0), has_line.sum(axis=0), has_trip.sum(axis=0)))
        return Transfers(*(column[order] for column in (tail, head, *rules[2:])))

    @cached_property
    def neighbours(self) -> NDArray[Any]:
        """The pairs of stops that are near or in one station, each as `tail * size + head`, in order."""
        children = self.served[self.feed.stops.parent[self.served] >= 0]
        refuse_crowds((np.bincount(self.feed.stops.parent[children]) ** 2).sum())
        child, sibling = self.platforms(self.feed.stops.parent[children])
        return union(self._near[0], children[child] * self.size + sibling, self.served * (self.size + 1))

    @cached_property
    def general(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The pairs of stops that have a rule for all lines and trips, and the strongest such rule of each."""
        rules = self.transfers
        rows = np.flatnonzero(np.max(rules[2:6], axis=0) < 0)[::-1]
        pairs, first = np.unique(rules.from_stop[rows] * np.int64(self.size) + rules.to_stop[rows], return_index=True)
        return pairs, rows[first]

    @cached_property
    def footpaths(self) -> Footpaths:
        """The walks that may begin or end a journey. The feed's own time for a pair holds, if it gives one."""
        rules, (ruled, rule) = self.transfers, self.general
        pairs = union(self.neighbours, ruled[rules.kind[rule] != FORBIDDEN])
        tail, head = np.divmod(pairs, self.size)
        seconds = self.seconds_between(pairs)
        stated = (rules.kind[rule] == MINIMUM) & (rules.seconds[rule] >= 0)
        seconds[pairs.searchsorted(ruled[stated])] = rules.seconds[rule[stated]]
        seconds[tail == head] = 0
        return Footpaths(tail, head, seconds)


def union(*pairs: NDArray[Any]) -> NDArray[Any]:
    """Return the distinct numbers of some arrays, in order. NumPy's own hashes them first, which is far slower."""
    numbers = np.sort(np.concatenate(pairs))
    return np.asarray(numbers[np.diff(numbers, prepend=-1) > 0])
