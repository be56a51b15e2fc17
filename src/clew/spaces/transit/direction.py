"""Time running one way. "Be there by" is the same search as "leave at", on a feed whose times are negated."""

from functools import cached_property
from threading import Lock

import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.spaces.transit.changes import Changes, Nodes
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.feed import DAY, DROP_OFF, PICKUP, Calls
from clew.spaces.transit.places import Walks
from clew.spaces.transit.raptor import Raptor
from clew.spaces.transit.timetable import LowerBounds, Timetable, Trips

MOST_WINDOWS = 4
MOST_BOUNDS = 4_000_000  # that a window keeps


class Window:
    """The timetable of some days, and the searches of it that are idle."""

    def __init__(self, zero: int, table: Timetable, changes: Changes, nodes: Nodes) -> None:
        self.zero = zero  # the signed moment from which its times count
        self.table, self.changes, self.nodes = table, changes, nodes
        self.idle: list[Raptor] = []
        self.no_bounds: Ints = zeros(nodes.size + 1)
        self._lower_bounds: dict[Walks, Ints] = {}

    @cached_property
    def _stop_graph(self) -> LowerBounds:
        return LowerBounds(self.table, self.changes, self.nodes.keys // self.nodes.ranks)

    def lower_bounds(self, goal: Walks) -> Ints:
        """Return the lower bounds for a goal. Finding them visits every stop, so its first query goes without."""
        lower_bounds = self._lower_bounds.get(goal)
        if lower_bounds is None:
            if len(self._lower_bounds) * self.nodes.size > MOST_BOUNDS:
                self._lower_bounds.clear()
            lower_bounds = self._lower_bounds[goal] = self.no_bounds
        elif lower_bounds is self.no_bounds:
            lower_bounds = self._lower_bounds[goal] = self._stop_graph.toward(goal.nodes)
        return lower_bounds

    def take(self) -> Raptor:
        """Return a search that nobody else is using. One that fails is simply not given back."""
        try:
            return self.idle.pop()
        except IndexError:
            return Raptor(self.table, self.changes)


class Direction:
    """A *signed* moment is a moment times `sign`, so that it grows as the search goes on."""

    def __init__(self, sign: int, calendar: Calendar, nodes: Nodes) -> None:
        self.sign, self.calendar, self.nodes = sign, calendar, nodes
        self._first_call = view(calendar.feed.trips.first)
        self._anchor = sign * calendar.opens
        self._windows: dict[tuple[int, int], Window] = {}
        self._building = Lock()

    @cached_property
    def _changes(self) -> Changes:
        return self.nodes.changes(self.sign < 0)

    @cached_property
    def _trips(self) -> Trips:
        feed = self.calendar.feed
        first, calls = feed.trips.first, feed.calls._replace(stop=self.nodes.of_calls())
        if self.sign > 0:
            return Trips(first, calls)
        swapped = np.array([0, DROP_OFF, PICKUP, PICKUP | DROP_OFF], np.uint8)[calls.access[::-1]]
        mirrored = Calls(calls.stop[::-1].copy(), -calls.departure[::-1], -calls.arrival[::-1], swapped)
        return Trips(first[-1] - first[::-1], mirrored)

    def window(self, begin: int, length: int) -> Window:
        """Return a timetable that holds every run under way for some seconds from a signed moment."""
        key = (begin - self._anchor) // DAY, 1 - (-length // DAY)
        if (window := self._windows.get(key)) is None:
            with self._building:
                if (window := self._windows.get(key)) is None:
                    if len(self._windows) == MOST_WINDOWS:
                        del self._windows[next(iter(self._windows))]
                    self._windows[key] = window = self._lay_out(self._anchor + key[0] * DAY, key[1])
        return window

    def _lay_out(self, zero: int, days: int) -> Window:
        trip, shift, before, after = self.calendar.runs(*sorted([self.sign * zero, self.sign * (zero + days * DAY)]))
        if self.sign < 0:
            trip, before, after = len(self.calendar.size) - 1 - trip, after, before
        shift = (self.sign * shift - zero).astype(np.int32)
        table = Timetable(self._trips, self.nodes.size, trip.astype(np.int32), shift, before, after)
        return Window(zero, table, self._changes, self.nodes)

    def ride(self, window: Window, run: int, on: int, off: int) -> tuple[int, int, int, int]:
        """Turn steps along a run into the feed's own trip, the first and last call ridden, and the trip's shift."""
        trip, shift = window.table.trip[run], self.sign * (window.table.shift[run] + window.zero)
        first = self._first_call
        if self.sign > 0:
            return trip, first[trip] + on, first[trip] + off, shift
        trip = len(first) - 2 - trip
        return trip, first[trip + 1] - 1 - off, first[trip + 1] - 1 - on, shift
