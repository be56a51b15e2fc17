"""Time running one way. "Be there by" is the same search as "leave at", on a feed whose times are negated."""

from functools import cached_property
from threading import Lock

import numpy as np

from clew.search.arrays import Ints, zeros
from clew.spaces.transit.changes import Changes, Nodes
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.feed import DAY, DROP_OFF, PICKUP, Calls
from clew.spaces.transit.places import Doors
from clew.spaces.transit.raptor import Raptor
from clew.spaces.transit.timetable import Floors, Timetable, Trips

MOST_WINDOWS = 4
MOST_FLOORS = 4_000_000  # that a window keeps


class Window:
    """The timetable of some days, and the searches of it that are idle."""

    def __init__(self, zero: int, table: Timetable, changes: Changes, nodes: Nodes) -> None:
        self.zero = zero  # the signed moment from which its times count
        self.table, self.changes, self.nodes = table, changes, nodes
        self.idle: list[Raptor] = []
        self.no_floors: Ints = zeros(nodes.size + 1)
        self._floors: dict[Doors, Ints] = {}

    @cached_property
    def _stop_graph(self) -> Floors:
        return Floors(self.table, self.changes, self.nodes.keys // self.nodes.ranks)

    def floors(self, goal: Doors) -> Ints:
        """Return the floors for a goal. Finding them visits every stop, so the first search for it goes without."""
        floors = self._floors.get(goal)
        if floors is None:
            if len(self._floors) * self.nodes.size > MOST_FLOORS:
                self._floors.clear()
            floors = self._floors[goal] = self.no_floors
        elif floors is self.no_floors:
            floors = self._floors[goal] = self._stop_graph.toward(goal.nodes)
        return floors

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
        first = self.calendar.feed.trips.first
        if self.sign > 0:
            return trip, int(first[trip]) + on, int(first[trip]) + off, shift
        trip = len(self.calendar.size) - 1 - trip
        return trip, int(first[trip + 1]) - 1 - off, int(first[trip + 1]) - 1 - on, shift
