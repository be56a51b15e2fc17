"""Time running one way. "Be there by" is the same search as "leave at", on a feed whose times are negated."""

from functools import cached_property
from threading import Lock

import numpy as np

from clew.spaces.transit.changes import Changes, Nodes
from clew.spaces.transit.days import Calendar
from clew.spaces.transit.feed import DAY, DROP_OFF, PICKUP, Calls
from clew.spaces.transit.itinerary import Vehicles
from clew.spaces.transit.timetable import Timetable, Trips
from clew.spaces.transit.window import Window

MOST_WINDOWS = 4


class Direction:
    """A *signed* moment is a moment times `sign`, so that it grows as the search goes on."""

    def __init__(self, sign: int, calendar: Calendar, nodes: Nodes) -> None:
        self.sign, self.calendar, self.nodes = sign, calendar, nodes
        self._anchor = sign * calendar.opens
        self._windows: dict[tuple[int, int], Window] = {}
        self._building = Lock()

    @cached_property
    def vehicles(self) -> Vehicles:
        """What the legs of its journeys are made from."""
        return Vehicles(self.calendar)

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
