"""Public transport: a feed, ready for questions."""

import os
import warnings
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from math import ceil, floor
from numbers import Integral
from typing import Any

from clew.errors import BadInput, NoRoute
from clew.messages import count, option, quote
from clew.model.space import Scheduled
from clew.search.arrays import Costs
from clew.search.deadline import NO_DEADLINE, Deadline
from clew.spaces.transit.changes import Nodes
from clew.spaces.transit.clock import When, local, moment_of
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.direction import Direction
from clew.spaces.transit.feed import DAY, Feed
from clew.spaces.transit.journey import Journey
from clew.spaces.transit.places import Places, Stop
from clew.spaces.transit.query import TransitQuery
from clew.spaces.transit.walking import LONGEST, Ground, Rules, bounded

ANY_NUMBER = 1 << 30  # of vehicles


class Transit(Scheduled):
    """A timetable, as `clew.read` gives it for a GTFS feed. It never changes, and threads may share it.

    A place is a stop's id or name, a `Stop`, or `(latitude, longitude)`. A time is a `datetime` or text such as
    "2025-01-31 08:30", and without a zone it is in the feed's. `notes` counts what was left out of a faulty feed.
    """

    kind = "timetable"

    def __init__(self, feed: Feed, rules: Rules) -> None:
        self._feed, self.rules, self.notes = feed, rules, feed.notes
        self._calendar = calendar = Calendar(feed)
        self.timezone = calendar.zone
        self.first_day, self.last_day = date.fromordinal(calendar.first_day), date.fromordinal(calendar.last_day)

    def __reduce__(self) -> tuple[Any, ...]:
        return Transit, (self._feed, self.rules)

    def __repr__(self) -> str:
        feed = self._feed
        sizes = map(count, map(len, (feed.stops.id, feed.lines.id, feed.trips.id)), ("stop", "line", "trip"))
        return f"<Transit: {', '.join(sizes)}, {self.first_day} to {self.last_day}>"

    @cached_property
    def _places(self) -> Places:
        ground = Ground(self._feed, self.rules)
        return Places(ground, Nodes(ground))

    @cached_property
    def _forward(self) -> Direction:
        return Direction(1, self._calendar, self._places.nodes)

    @cached_property
    def _backward(self) -> Direction:
        return Direction(-1, self._calendar, self._places.nodes)

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        """Every stop and station, in the order of `stops.txt`."""
        return tuple(map(self._places.stop, range(len(self._feed.stops.id))))

    def adjusted(
        self,
        *,
        change_time: float | timedelta | None = None,
        max_walk: float | None = None,
        max_access: float | None = None,
        walk_speed: float | None = None,
        max_direct: float | None = None,
    ) -> "Transit":
        """Return the same timetable with other rules for where the feed is silent.

        `change_time` is the least seconds between two vehicles, `max_walk` the most metres between two stops,
        `max_access` the most between a point and a stop, `max_direct` the most to walk all the way when no vehicle is
        quicker, and `walk_speed` is in metres a second.
        """
        walks = {"max_walk": max_walk, "max_access": max_access, "max_direct": max_direct, "walk_speed": walk_speed}
        return Transit(self._feed, self.rules.adjusted(change_time=change_time, **walks))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the feed and the rules to a `.clew` file, which `clew.read` opens at once."""
        from clew.spaces.transit.saved import save_feed

        save_feed(path, self._feed, self.rules)

    def journeys(
        self,
        origin: Any,
        destination: Any,
        *,
        depart: When | None = None,
        arrive: When | None = None,
        until: When | None = None,
        max_transfers: int | None = None,
        limit: float | timedelta = DAY,
        timeout: float | None = None,
    ) -> list[Journey]:
        """Return each journey that is best for its number of changes, or raise NoRoute.

        With `depart`, the one that arrives first comes first; with `arrive`, the one that leaves last. With `depart`
        and `until`, they are all those that leave in that span and that no other beats, in order of departure.
        The search looks `limit` seconds ahead, or back.
        """
        if (depart is None) == (arrive is None) or (until is not None and depart is None):
            either = f"{option('depart')} or {option('arrive')}"
            raise BadInput(
                f"give either {either}" if until is None else f"{option('until')} goes with {option('depart')}"
            )
        if depart is not None:
            direction, begin = self._forward, ceil(self._moment(depart, "depart"))
        elif arrive is not None:
            direction, begin = self._backward, -floor(self._moment(arrive, "arrive"))
        seconds, most_rides = _seconds(limit), _most_rides(max_transfers)
        span = 0 if until is None else self._span(begin, until)
        deadline, places = NO_DEADLINE if timeout is None else Deadline(timeout), self._places
        start, goal = places.find(origin), places.find(destination)
        window = direction.window(begin, span + seconds)
        query, time = TransitQuery(places, direction, window, start, goal), begin - window.zero
        if timeout is not None:
            deadline.check()

        if until is None:
            found = _leaving_at(query, time, seconds, most_rides, deadline)
        else:
            found = _leaving_within(query, time, span, seconds, most_rides, deadline)
        if not found:
            why = self._why_none(query, time, span if until is not None else None, seconds, max_transfers)
            raise NoRoute(why + f"; parts of the feed were left out: {'; '.join(self.notes)}" * bool(self.notes))
        return found

    def travel_times(
        self,
        origins: Iterable[Any] | str,
        destinations: Iterable[Any] | str | None = None,
        *,
        depart: When,
        max_transfers: int | None = None,
        limit: float | timedelta = DAY,
        workers: int | None = None,
        timeout: float | None = None,
    ) -> Costs:
        """Return the seconds from `depart` until the first arrival, with a row for each origin.

        There is a column for each destination, by default each of `stops`. What lies beyond `limit` is `inf`.
        An array holds no notes, so they come as warnings.
        """
        from clew.spaces.transit.reach import Reach, as_places, strays

        begin, seconds, deadline = ceil(self._moment(depart, "depart")), _seconds(limit), Deadline(timeout)
        starts = as_places(self._places, origins, deadline)
        goals = None if destinations is None else as_places(self._places, destinations, deadline)
        for note in *self.notes, *strays(self._places, [*starts, *(goals or ())]):
            warnings.warn(note, stacklevel=2)
        window = self._forward.window(begin, seconds)
        reach = Reach(self._places, window, goals, begin - window.zero, seconds, _most_rides(max_transfers), deadline)
        return reach.table(starts, workers)

    def _moment(self, when: When, role: str) -> float:
        moment = moment_of(when, self.timezone, role)
        if not self._calendar.opens <= moment <= self._calendar.closes:
            raise self._calendar.refuse(moment)
        return moment

    def _span(self, begin: int, until: When) -> int:
        span = floor(moment_of(until, self.timezone, "until", begin)) - begin
        if span < -DAY // 2:  # from 23:50 until 00:20
            span = floor(moment_of(until, self.timezone, "until", begin + DAY // 2)) - begin
        if not 0 <= span <= LONGEST:
            raise BadInput(f"{option('until')} must be after {option('depart')}, by at most {LONGEST // DAY} days")
        return span

    def _why_none(self, query: TransitQuery, time: int, span: int | None, limit: int, max_transfers: int | None) -> str:
        for place in query.origin, query.destination:
            if not place.leaving.seconds:
                return f"no journey: {self._places.why_cut_off(place)}"
        when = f"{local(query.moment(time), self.timezone):%a %Y-%m-%d %H:%M}"
        length = count(limit // 3600, "hour") if limit % 3600 == 0 else count(limit, "second")
        ends = f"from {quote(query.origin.stop.name)} to {quote(query.destination.stop.name)}"
        ends += "" if max_transfers is None else f" with at most {count(max_transfers, 'change')}"
        if span is not None:
            last = f"{local(query.moment(time + span), self.timezone):%a %H:%M}"
            return f"no journey {ends} leaves from {when} to {last}, unless a later one is as good"
        side = "after" if query.direction.sign > 0 else "before"
        return f"no journey {ends} in the {length} {side} {when}; {option('limit')} sets how many seconds to look"


def _leaving_at(query: TransitQuery, time: int, limit: int, most_rides: int, deadline: Deadline) -> list[Journey]:
    walk = query.places.walk(query.origin, query.destination)
    walk = None if walk is None or walk > limit else walk
    best = query.best(time, time + (limit if walk is None else walk), most_rides, deadline)
    if walk is None:
        on_foot = _long_walk(query, time, min((end - time for _, end in best), default=limit + 1))
        return on_foot + [Journey(query, time, *way) for way in best]
    # One vehicle that ties with the walk may leave later; more of them lose to it.
    best = [(rides, end) for rides, end in best if end < time + walk or (rides == 1 and walk)]
    on_foot = [] if best and best[-1][0] == 1 else [Journey(query, time, 0, time + walk)]
    return [Journey(query, time, *way) for way in best] + on_foot


def _leaving_within(
    query: TransitQuery, time: int, span: int, limit: int, most_rides: int, deadline: Deadline
) -> list[Journey]:
    walk = query.places.walk(query.origin, query.destination)
    good = query.all_until(time, time + span, time + span + limit, most_rides, deadline)
    on_foot = []
    if walk is not None and walk <= span + limit:
        good = [(time, 0, time + walk), *(way for way in good if way[2] - way[0] < walk)]
    else:
        on_foot = _long_walk(query, time, min((way[2] - time for way in good), default=span + limit + 1))
    return on_foot + [Journey(query, *way) for way in sorted(good, key=lambda way: (way[0], way[2]))]


def _long_walk(query: TransitQuery, time: int, to_beat: int) -> list[Journey]:
    """A long walk may cross water, so it is listed only if it beats every vehicle, and puts none off the list."""
    seconds = query.places.long_walk(query.origin, query.destination)
    return [Journey(query, time, 0, time + seconds)] if seconds is not None and seconds < to_beat else []


def _seconds(limit: Any) -> int:
    return limit if type(limit) is int and 0 <= limit <= LONGEST else int(bounded("limit", limit))


def _most_rides(max_transfers: Any) -> int:
    if max_transfers is None:
        return ANY_NUMBER
    if not isinstance(max_transfers, int | Integral) or max_transfers < 0:
        raise BadInput(f"{option('max_transfers')} takes a whole number from 0 up, not {quote(max_transfers)}")
    return min(int(max_transfers) + 1, ANY_NUMBER)
