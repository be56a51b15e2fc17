"""The facts of a feed, as columns. Rows refer to each other by number, and -1 is "none".

A *line* is what GTFS calls a route. A *call* is one row of `stop_times.txt`. A *run* is one trip on one day, or one
of the repetitions of a trip in `frequencies.txt`. A day is an ordinal, as `date.toordinal` gives.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers

DAY = 86_400
LATEST = 1000 * 3600 - 1  # of the times in a feed
PLATFORM, STATION, ENTRANCE, PASSAGE, BOARDING_AREA = range(5)
RECOMMENDED, TIMED, MINIMUM, FORBIDDEN, IN_SEAT, NOT_IN_SEAT = range(6)
PICKUP, DROP_OFF = 1, 2
SHAPE_UNIT = 10**7  # in a degree


class Stops(NamedTuple):
    id: Sequence[str]
    name: Sequence[str]
    lat: Costs  # NaN if not given
    lon: Costs
    kind: Numbers
    parent: Numbers


class Lines(NamedTuple):
    id: Sequence[str]
    name: Sequence[str]
    mode: Numbers


class Trips(NamedTuple):
    id: Sequence[str]
    line: Numbers
    service: Numbers
    headsign: Numbers
    block: Numbers
    first: Numbers  # the calls of trip `t` stand in order at `first[t]` up to `first[t + 1]`
    shape_begin: Numbers  # the rows of its shape, if it has one
    shape_end: Numbers


class Calls(NamedTuple):
    stop: Numbers
    arrival: Numbers  # seconds from noon less 12 hours on the day of service
    departure: Numbers
    access: NDArray[np.uint8]  # PICKUP | DROP_OFF


class Signs(NamedTuple):
    """The calls, in order, at which a trip shows another headsign than its own."""

    call: Numbers
    headsign: Numbers


class Shapes(NamedTuple):
    lat: Numbers
    lon: Numbers


class Services(NamedTuple):
    weekdays: Numbers  # bit 0 is Monday
    first_day: Numbers
    last_day: Numbers


class Exceptions(NamedTuple):
    service: Numbers
    day: Numbers
    runs: Numbers


class Frequencies(NamedTuple):
    trip: Numbers
    start: Numbers
    end: Numbers
    headway: Numbers
    exact: Numbers


class Transfers(NamedTuple):
    from_stop: Numbers
    to_stop: Numbers
    from_line: Numbers
    to_line: Numbers
    from_trip: Numbers
    to_trip: Numbers
    kind: Numbers
    seconds: Numbers

    def reversed(self) -> "Transfers":
        """Return the rules as they look when time runs backward."""
        return Transfers(*(self[column] for column in (1, 0, 3, 2, 5, 4, 6, 7)))


class Feed(NamedTuple):
    zone: str
    headsigns: Sequence[str]
    stops: Stops
    lines: Lines
    trips: Trips
    calls: Calls
    signs: Signs
    services: Services
    exceptions: Exceptions
    frequencies: Frequencies
    transfers: Transfers
    shapes: Shapes
    notes: tuple[str, ...] = ()  # what was left out of it


def firsts(group: NDArray[Any], groups: int) -> Numbers:
    """Return where each group begins once its members are sorted, and where the last one ends."""
    return np.append(0, np.bincount(group, minlength=groups).cumsum()).astype(np.int32)


def spread(begin: NDArray[Any], end: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """List the members of some ranges, after the range that each comes from.

    >>> [column.tolist() for column in spread(np.array([5, 2]), np.array([7, 3]))]
    [[0, 0, 1], [5, 6, 2]]
    """
    sizes = (end - begin).astype(np.int64)
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (end - sizes.cumsum())[owner]


def matches(keys: NDArray[Any], wanted: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return every pair of a place in `wanted` and a place in `keys` that hold the same value."""
    order = np.argsort(keys, kind="stable")
    ranked = keys[order]
    asker, found = spread(ranked.searchsorted(wanted), ranked.searchsorted(wanted, "right"))
    return asker, order[found]
