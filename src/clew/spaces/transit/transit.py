"""Public transport: a feed, ready for questions."""

import os
from datetime import date, timedelta
from functools import cached_property
from math import ceil, floor
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from clew.errors import BadInput, NoRoute
from clew.messages import count, flag, option, quote, warn
from clew.model.matrix import Matrix
from clew.model.space import Scheduled
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import NO_DEADLINE, Deadline
from clew.search.threads import on_executor, thread_count
from clew.spaces.transit.changes import Nodes
from clew.spaces.transit.clock import When, local, moment_of
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.direction import Direction
from clew.spaces.transit.ends import Ends, beyond_the_map, listed, notes_on
from clew.spaces.transit.feed import DAY, Feed
from clew.spaces.transit.journey import Journey
from clew.spaces.transit.names import Stop
from clew.spaces.transit.places import Places
from clew.spaces.transit.query import TransitQuery
from clew.spaces.transit.streets import Streets, network_of
from clew.spaces.transit.traveltimes import ANY_NUMBER, Departures, Share
from clew.spaces.transit.walking import LONGEST, Ground, Rules, bounded

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from clew.spaces.roads.network import Network
    from clew.spaces.transit.distances import TransitDistances


class Transit(Scheduled):
    """A timetable, as `clew.read` gives it for GTFS feeds. It never changes, and threads may share it.

    A place is a stop's id or name, a `Stop`, or `(latitude, longitude)`. A time is a `datetime` or text such as
    "2025-01-31 08:30", and without a zone it is in the feed's.

    >>> import clew
    >>> harbour = clew.read("examples/harbour")
    >>> harbour.timezone.key, harbour.first_day.year, harbour.last_day.year, harbour.rules.max_walk, harbour.notes
    ('Europe/Lisbon', 2025, 2039, 400, ())
    >>> harbour.stops[0]
    Stop(id='mill', name='Old Mill', lat=38.73, lon=-9.17)
    """

    internal = "places forward backward network"

    kind = "timetable"

    def __init__(self, feed: Feed, rules: Rules, network: "Network | None" = None) -> None:
        self._feed, self.rules, self.network = feed, rules, network
        self._calendar = calendar = Calendar(feed)
        self.timezone = calendar.zone
        self.first_day, self.last_day = date.fromordinal(calendar.first_day), date.fromordinal(calendar.last_day)

    def __reduce__(self) -> tuple[Any, ...]:
        return Transit, (self._feed, self.rules, self.network)

    def __repr__(self) -> str:
        feed = self._feed
        sizes = map(count, map(len, (feed.stops.id, feed.lines.id, feed.trips.id)), ("stop", "line", "trip"))
        return (
            f"<Transit: {', '.join(sizes)}, {self.first_day} to {self.last_day}{', with streets' * bool(self.network)}>"
        )

    @cached_property
    def places(self) -> Places:
        """The stops as a walker finds them."""
        ground = Ground(self._feed, self.rules, Streets(self.network))
        return Places(ground, Nodes(ground))

    @cached_property
    def forward(self) -> Direction:
        """The timetable for leaving at some time."""
        return Direction(1, self._calendar, self.places.nodes)

    @cached_property
    def backward(self) -> Direction:
        """The timetable for arriving by some time."""
        return Direction(-1, self._calendar, self.places.nodes)

    @property
    def stops(self) -> tuple[Stop, ...]:
        """Every stop and station, in the order of `stops.txt`."""
        return self.places.stops

    def hops(self) -> Numbers:
        """Return each pair of stops with positions between which a vehicle runs, by their places in `stops`.

        >>> import clew
        >>> clew.read("examples/harbour").hops().shape[1]
        2
        """
        stops, size = self._feed.calls.stop.astype(np.int64), len(self.stops)
        trips = np.repeat(np.arange(len(self._feed.trips.id)), np.diff(self._feed.trips.first))
        placed = ~np.isnan(self._feed.stops.lat)[stops]
        stops, trips = stops[placed], trips[placed]
        pairs = np.unique((stops[:-1] * size + stops[1:])[trips[:-1] == trips[1:]])
        return np.column_stack(np.divmod(pairs, size)).astype(np.int32)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was left out of a faulty feed, and how many stops lie beyond the street map."""
        if self.network is None:
            return self._feed.notes
        ground = self.places.ground
        return *self._feed.notes, *beyond_the_map(
            int((~ground.spots.on_map[ground.served]).sum()), len(ground.served), "stop"
        )

    def adjusted(
        self,
        *,
        change_time: float | timedelta | None = None,
        max_walk: float | None = None,
        max_access: float | None = None,
        walk_speed: float | None = None,
        max_direct: float | None = None,
        streets: Any = None,
    ) -> "Transit":
        """Return the same timetable with other rules for where the feed is silent.

        `change_time` is the least seconds between two vehicles, `max_walk` the most metres between two stops,
        `max_access` the most between a point and a stop, `max_direct` the most to walk all the way, and `walk_speed`
        is in metres a second. `streets` is a street map, or its file, for every walk to follow.

        >>> import clew
        >>> clew.read("examples/harbour").adjusted(walk_speed=0.8, streets="examples/harbour.osm")
        <Transit: 10 stops, 4 lines, 7 trips, 2025-01-01 to 2039-12-31, with streets>
        """
        walks = {"max_walk": max_walk, "max_access": max_access, "max_direct": max_direct, "walk_speed": walk_speed}
        rules = self.rules.adjusted(change_time=change_time, **walks)
        if streets is None and rules == self.rules:
            return self
        return Transit(self._feed, rules, self.network if streets is None else network_of(streets))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the feeds, the rules and the streets to a `.clew` file, which `clew.read` opens at once.

        >>> import clew
        >>> clew.read("examples/harbour").save("harbour.clew")  # doctest: +SKIP
        """
        from clew.spaces.transit.saved import save_feed

        save_feed(path, self._feed, self.rules, self.network)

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
        """Return the Pareto set: each journey that is best for its number of changes. With none, raise NoRoute.

        With `depart`, the one that arrives first comes first; with `arrive`, the one that leaves last. With `depart`
        and `until`, they are all those that leave in that span and that no other beats, in order of departure.
        The search looks `limit` seconds ahead, or back.

        >>> import clew
        >>> clew.read("examples/harbour").journeys("Old Mill", "Gull Island", arrive="2030-05-06 10:00")[0]
        <Journey: Mon 2030-05-06 08:42 to 09:25, 43 min, 1 change>
        """
        if (depart is None) == (arrive is None) or (until is not None and depart is None):
            either = f"{option('depart')} or {option('arrive')}"
            raise BadInput(
                f"give either {either}" if until is None else f"{option('until')} goes with {option('depart')}"
            )
        if depart is not None:
            direction, begin = self.forward, ceil(self._moment(depart, "depart"))
        elif arrive is not None:
            direction, begin = self.backward, -floor(self._moment(arrive, "arrive"))
        seconds, most_rides = _seconds(limit), _most_rides(max_transfers)
        span = 0 if until is None else self._span(begin, until)
        deadline, places = NO_DEADLINE if timeout is None else Deadline(timeout), self.places
        start, goal = places.find(origin), places.find(destination)
        window = direction.window(begin, span + seconds)
        query, time = TransitQuery(places, direction, window, start, goal), begin - window.zero
        if timeout is not None:
            deadline.check()

        if until is None:
            found = query.leaving_at(time, seconds, most_rides, deadline)
        else:
            found = query.leaving_within(time, span, seconds, most_rides, deadline)
        if not found:
            why, notes = (
                self._why_none(query, time, None if until is None else span, seconds, max_transfers),
                self._feed.notes,
            )
            raise NoRoute(why + f"; parts of the feed were left out: {'; '.join(notes)}" * bool(notes))
        return [Journey(self, query, way) for way in found]

    @overload
    def travel_times(
        self, origins: Any, destinations: Any = None, *, labelled: Literal[False] = False, **options: Any
    ) -> Costs: ...
    @overload
    def travel_times(
        self, origins: Any, destinations: Any = None, *, labelled: Literal[True], **options: Any
    ) -> Matrix: ...
    def travel_times(  # type: ignore[misc]
        self,
        origins: Any,
        destinations: Any = None,
        *,
        depart: When,
        until: When | None = None,
        percentile: float | None = None,
        max_transfers: int | None = None,
        limit: float | timedelta = DAY,
        labelled: bool = False,
        workers: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> Costs | Matrix:
        """Return the seconds from `depart` until the first arrival, with a row for each origin; `inf` beyond `limit`.

        Each is a list of places or a table of them, and the destinations default to `stops`. With `until`, it is the
        `percentile`, by default the median, over a departure in each minute before that. The result is an array,
        whose notes come as warnings, or if `labelled` a `Matrix`. `workers` and `executor` are as in `clew.matrix`.

        >>> import clew
        >>> clew.read("examples/harbour").travel_times("mill", "light", depart="2030-05-06 08:00", until="09:00") / 60
        array([[43.]])
        """
        departures, deadline = self._departures(depart, until, percentile, limit, max_transfers), Deadline(timeout)
        threads, labelled = thread_count(workers), flag("labelled", labelled)
        starts, rows = listed(self.places, origins, deadline)
        is_square = destinations is origins
        goals, columns = (starts, rows[:]) if is_square else listed(self.places, destinations, deadline)
        share = Share(self, goals, departures, deadline)
        ends = share.ends if is_square else Ends.of(self.places, starts)
        notes = *self.notes, *notes_on(self.places, ends, share.ends, not labelled)
        for note in () if labelled else notes:
            warn(note)
        if executor is None or not starts:
            costs = share.times.table(ends, threads)
        else:
            costs = np.concatenate(on_executor(Share.fill, share, starts, executor, workers, deadline))
        return Matrix(costs, rows, columns, notes) if labelled else costs

    def distances(
        self,
        origin: Any,
        *,
        depart: When,
        until: When | None = None,
        percentile: float | None = None,
        max_transfers: int | None = None,
        limit: float | timedelta = DAY,
        timeout: float | None = None,
    ) -> "TransitDistances":
        """Return what can be reached within `limit` seconds: the stops, their times, and the isochrone as `area`.

        The options are those of `travel_times`.

        >>> import clew
        >>> dict(clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00", limit=600))
        {'mill': 0.0, 'market-w': 360.0}
        """
        from clew.spaces.transit.distances import TransitDistances

        departures = self._departures(depart, until, percentile, limit, max_transfers)
        return TransitDistances(self, origin, departures, Deadline(timeout))

    def _departures(self, depart: When, until: When | None, percentile: Any, limit: Any, changes: Any) -> Departures:
        begin = ceil(self._moment(depart, "depart"))
        span = 0 if until is None else self._span(begin, until, DAY)
        if until is None and percentile is not None:
            raise BadInput(f"{option('percentile')} is taken over a window of departures; give {option('until')} too")
        percent = 50 if percentile is None else bounded("percentile", percentile)
        if 0 < percent < 1:
            raise BadInput(f"{option('percentile')} counts in percent, so the median is 50; {percent:g} is less than 1")
        return Departures(begin, max(-(-span // 60), 1), percent, _seconds(limit), _most_rides(changes))

    def _moment(self, when: When, role: str) -> float:
        moment = moment_of(when, self.timezone, role)
        if not self._calendar.opens <= moment <= self._calendar.closes:
            raise self._calendar.refuse(moment)
        return moment

    def _span(self, begin: int, until: When, most: int = LONGEST) -> int:
        span = floor(moment_of(until, self.timezone, "until", begin)) - begin
        if span < -DAY // 2:  # from 23:50 until 00:20
            span = floor(moment_of(until, self.timezone, "until", begin + DAY // 2)) - begin
        if not 0 <= span <= most:
            raise BadInput(
                f"{option('until')} must be after {option('depart')}, by at most {count(most // DAY, 'day')}"
            )
        return span

    def _why_none(self, query: TransitQuery, time: int, span: int | None, limit: int, max_transfers: int | None) -> str:
        for place, walks in (query.origin, self.places.access), (query.destination, self.places.egress):
            if not walks(place).seconds:
                return f"no journey: {self.places.why_cut_off(place)}"
        when = f"{local(query.moment(time), self.timezone):%a %Y-%m-%d %H:%M}"
        length = count(limit // 3600, "hour") if limit % 3600 == 0 else count(limit, "second")
        ends = f"from {quote(query.origin.stop.name)} to {quote(query.destination.stop.name)}"
        ends += "" if max_transfers is None else f" with at most {count(max_transfers, 'change')}"
        if span is not None:
            last = f"{local(query.moment(time + span), self.timezone):%a %H:%M}"
            return f"no journey {ends} leaves from {when} to {last}, unless a later one is as good"
        side = "after" if query.direction.sign > 0 else "before"
        return f"no journey {ends} in the {length} {side} {when}; {option('limit')} sets how many seconds to look"


def _seconds(limit: Any) -> int:
    return limit if type(limit) is int and 0 <= limit <= LONGEST else int(bounded("limit", limit))


def _most_rides(max_transfers: Any) -> int:
    if max_transfers is None:
        return ANY_NUMBER
    if not isinstance(max_transfers, int | Integral) or max_transfers < 0:
        raise BadInput(f"{option('max_transfers')} takes a whole number from 0 up, not {quote(max_transfers)}")
    return min(int(max_transfers) + 1, ANY_NUMBER)
