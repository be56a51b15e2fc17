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

MOST_PAIRS = 50_000_000
LONGEST = 14 * DAY  # that a search looks ahead
BOUNDS = {
    "limit": (0, LONGEST, "seconds"),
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


class Walks(NamedTuple):
    """Pairs of stops, in order. Each stop is paired with itself too."""

    tail: NDArray[Any]
    head: NDArray[Any]
    seconds: Numbers


def refuse_crowds(pairs: Any) -> None:
    """Raise BadInput rather than list too many ways to change."""
    if pairs > MOST_PAIRS:
        cure = f"lower {option('max_walk')}, or thin out transfers.txt"
        raise BadInput(f"there are over {MOST_PAIRS:,} ways to change between stops; {cure}")


class Ground:
    """The stops of a feed, as a walker finds them. Only those at which some trip calls are walked between."""

    def __init__(self, feed: Feed, rules: Rules) -> None:
        self.feed, self.rules, self.size = feed, rules, len(feed.stops.id)
        stops = feed.stops
        self.points = EARTH * on_the_globe(stops.lat, stops.lon)
        self.is_served = np.zeros(self.size, bool)
        self.is_served[feed.calls.stop] = True
        self.served = np.flatnonzero(self.is_served)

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

    @cached_property
    def _south_to_north(self) -> tuple[NDArray[Any], NDArray[Any]]:
        stops = self.served[np.argsort(self.points[self.served, 2])]
        return stops, self.points[stops, 2]

    def served_near(self, point: NDArray[Any]) -> NDArray[Any]:
        """Return the served stops that are a walk from a point. Only those in a band of latitude are measured."""
        (stops, north), most = self._south_to_north, self.rules.max_access
        band = np.sort(stops[slice(*north.searchsorted([point[2] - most - 1, point[2] + most + 1]))])
        return np.asarray(band[np.linalg.norm(self.points[band] - point, axis=1) <= most])

    def seconds(self, here: NDArray[Any], there: NDArray[Any]) -> Numbers:
        """Return the time to walk between points. If one is unknown, it is that of a change."""
        seconds = np.ceil(np.linalg.norm(here - there, axis=-1) / self.rules.walk_speed)
        seconds = np.where(np.isnan(seconds), np.ceil(self.rules.change_time), seconds)
        return np.asarray(np.minimum(seconds, LATEST), np.int32)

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
        placed = self.served[~np.isnan(self.feed.stops.lat[self.served])]
        tail, head = _close_pairs(self.points[placed], self.rules.max_walk)
        children = self.served[self.feed.stops.parent[self.served] >= 0]
        refuse_crowds((np.bincount(self.feed.stops.parent[children]) ** 2).sum())
        child, sibling = self.platforms(self.feed.stops.parent[children])
        pairs = placed[tail] * self.size + placed[head], children[child] * self.size + sibling
        return np.unique(np.concatenate([*pairs, self.served * (self.size + 1)]))

    @cached_property
    def general(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The pairs of stops that have a rule for all lines and trips, and the strongest such rule of each."""
        rules = self.transfers
        rows = np.flatnonzero(np.max(rules[2:6], axis=0) < 0)[::-1]
        pairs, first = np.unique(rules.from_stop[rows] * np.int64(self.size) + rules.to_stop[rows], return_index=True)
        return pairs, rows[first]

    @cached_property
    def walks(self) -> Walks:
        """The walks that may begin or end a journey. The feed's own time for a pair beats the straight line's."""
        rules, (ruled, rule) = self.transfers, self.general
        pairs = np.union1d(self.neighbours, ruled[rules.kind[rule] != FORBIDDEN])
        tail, head = np.divmod(pairs, self.size)
        seconds = self.seconds(self.points[tail], self.points[head])
        stated = (rules.kind[rule] == MINIMUM) & (rules.seconds[rule] >= 0)
        seconds[pairs.searchsorted(ruled[stated])] = rules.seconds[rule[stated]]
        seconds[tail == head] = 0
        return Walks(tail, head, seconds)


def _close_pairs(points: NDArray[Any], radius: float) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the pairs of points within a radius, by way of cubes that wide. SciPy takes longer just to import."""
    if not radius:
        return np.zeros(0, int), np.zeros(0, int)
    side = 1 << 20
    cube = (points // max(radius, 16)).astype(np.int64) @ np.array([side * side, side, 1])
    order = np.argsort(cube)
    cube, points = cube[order], points[order]
    rows = [cube + (x * side + y) * side for x in (-1, 0, 1) for y in (-1, 0, 1)]
    spans = [(cube.searchsorted(row - 1), cube.searchsorted(row + 1, "right")) for row in rows]
    refuse_crowds(sum((end - begin).sum() for begin, end in spans) // 3)
    tails, heads = [], []
    for span in spans:
        tail, head = spread(*span)
        close = np.linalg.norm(points[tail] - points[head], axis=1) <= radius
        tails.append(order[tail[close]])
        heads.append(order[head[close]])
    return np.concatenate(tails), np.concatenate(heads)
