"""A stop of a tour, what it asks for, and when it is reached.

Times are in the unit of the costs. On a street map they are seconds, from midnight once a departure is known.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from clew.messages import quote
from clew.model.codec import Codec


class Stop(NamedTuple):
    """A stop as it was given, its place in the list, its number in the space, and what its table says of it."""

    node: Any
    name: Any
    place: int
    number: int = -1
    demand: float = 0
    earliest: float = -inf  # for its service to begin, as is the next
    latest: float = inf
    service: float = 0
    details: Mapping[str, str] = {}  # the cells that play no part in the planning

    def format(self, codec: Codec) -> str:
        """Return the stop as a message shows it."""
        where = codec.format(self.node) if self.number < 0 else codec.format_all([self.number])
        return where if self.name is None else f"{quote(self.name)} at {where}"


class Call(NamedTuple):
    """When to `arrive` at a stop, to `begin` after any wait and to `leave`, and the `load` that is then left."""

    stop: Stop
    arrive: float
    begin: float
    leave: float
    load: float


class Unserved(NamedTuple):
    """A stop that no vehicle calls at, its `place` in the list that was given, and the `reason`."""

    node: Any
    name: Any
    place: int
    reason: str


def schedule(stops: Sequence[Stop], travel: Sequence[float], start: float) -> Iterator[Call]:
    """Yield the call at each stop, given the time from each to the next."""
    now, load = start, sum(stop.demand for stop in stops)
    for stop, leg in zip(stops, [0, *travel], strict=True):
        arrive = now + leg
        begin = max(arrive, stop.earliest)
        now, load = begin + stop.service, round(load - stop.demand, 9) + 0
        yield Call(stop, arrive, begin, now, load)


def is_within(value: float, most: float) -> bool:
    """Say whether a sum is no more than it may be, but for rounding."""
    return value <= most + 1e-9 * abs(most)


def time_of_day(seconds: float) -> str:
    """Format a time as a clock would show it, with hours that run on past midnight.

    >>> time_of_day(29159), time_of_day(90000)
    ('08:05', '25:00')
    """
    return "{:02}:{:02}".format(*divmod(int(seconds + 1e-6) // 60, 60))
