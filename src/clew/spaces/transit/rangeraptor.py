"""Range RAPTOR (Delling, Pajor and Werneck, 2012): the earliest arrivals for each minute of a window.

The minutes are searched from the last to the first, and labels are kept from one to the next, since whoever sets out
earlier can wait. So each minute does only the work that improves on all later ones.

With a limit on vehicles, a label that took many must not hide one that takes few. Each round then has a *layer* of
labels of its own.
"""

from typing import Any

import cython
import numpy as np

from clew.search.arrays import Ints, Reals, zeros
from clew.spaces.transit.changes import Changes
from clew.spaces.transit.raptor import Raptor
from clew.spaces.transit.timetable import Timetable
from clew.spaces.transit.trail import Log

if not cython.compiled:
    from clew.spaces.transit.trail import NEVER

    MINUTE = 60


class RangeRaptor:
    """One thread's searches from one origin after another to the same destinations.

    The egress walks from node `n` are the rows `first[n]` up to `first[n + 1]`, each a column and seconds. With no
    `layers`, all rounds share their labels.
    """

    def __init__(self, table: Timetable, changes: Changes, first: Ints, egress: Any, seconds: Any, layers: int) -> None:
        self.search, self.table, self.layers = Raptor(table, changes), table, layers
        self.first, self.egress = first, egress
        self.seconds = seconds  # a row of minutes for each column that is `reached`, which under a limit few are
        self.column_of: Ints = zeros(len(seconds))  # by such row
        self.has_row: Ints = zeros(len(seconds), np.uint8)
        self.search.goals, self.search.lower_bounds = zeros(0), zeros(table.nodes + 1)
        size = max(layers, 1)
        self.ready: Any = np.empty((size, table.nodes + 1), np.int64)
        self.arrived: Any = np.empty((size, table.nodes + 1), np.int64)
        self.catch: Any = np.empty((size, table.positions), np.int32)
        self.followed: Any = np.empty((size, table.routes), np.int32)
        self.seated: Any = np.empty((size, table.routes), np.int32)
        self.taken: Any = np.empty((size, len(table.trip)), np.uint8)
        self.at_node: Ints = zeros(table.nodes)  # the earliest arrival in any layer
        self.at_column: Ints = zeros(len(seconds))
        self.noted: Ints = zeros(table.nodes, np.uint8)
        self.improved = Log()

    def begin(self, starts: Ints, time: int, limit: int, most_rides: int) -> None:
        """Start afresh, with `time` for the first minute. `starts` holds pairs of a node and its access walk."""
        self.starts, self.time, self.limit, self.search.rides_left = starts, time, limit, most_rides
        self.minute, self.expanded, self.reached, self.needs_more_layers = self.seconds.shape[1], 0, 0, False
        with cython.nogil:
            self._clear()

    def _clear(self) -> None:
        self.search.offers.size, self.search.expanded = 2, 0
        for layer in range(len(self.ready)):
            for place in range(self.table.nodes + 1):
                self.ready[layer, place] = self.arrived[layer, place] = self.search.label(NEVER, 0)
            self.arrived[layer, self.table.nodes] = 0
            for place in range(self.table.positions):
                self.catch[layer, place] = self.table.last_departure[place]
            for place in range(self.table.routes if self.table.has_seats else 0):
                self.followed[layer, place] = self.seated[layer, place] = NEVER
            for place in range(len(self.table.trip) if self.table.has_seats else 0):
                self.taken[layer, place] = False
        for place in range(len(self.at_node)):
            self.at_node[place] = NEVER
        for place in range(len(self.at_column)):
            self.at_column[place], self.has_row[place] = NEVER, False
        self._use(0)

    def _use(self, layer: int) -> None:
        self.search.ready, self.search.arrived = self.ready[layer], self.arrived[layer]
        self.search.catch, self.search.taken = self.catch[layer], self.taken[layer]
        self.search.followed, self.search.seated = self.followed[layer], self.seated[layer]

    def advance(self, work: int) -> bool:
        """Do whole minutes until about this many stops have been passed, and say whether the search is over."""
        work += self.expanded
        with cython.nogil:
            while self.minute and self.expanded < work and not self.needs_more_layers:
                self.minute -= 1
                self._depart(self.time + MINUTE * self.minute)
                self._walk_out(self.time + MINUTE * self.minute)
                self.expanded = self.search.expanded
        return self.minute == 0 or self.needs_more_layers

    def _depart(self, time: int) -> int:
        self.search.marks.size = self.search.first_mark = self.search.queue.size = self.search.rides.size = 0
        if self.layers:
            self._use(0)
        self.search.set_out(self.starts, time, time + self.limit)
        while self.search.first_mark < self.search.marks.size:
            first_offer = self.search.offers.size
            self.search.ride_round()
            self._note_arrivals(first_offer)
            if self.search.round == self.search.rides_left:
                break
            if not self.layers:
                self.search.change(first_offer)
            elif self.search.round < self.layers:
                self._change_up(self.search.round, first_offer)
            else:
                self.needs_more_layers = True
        return 0

    def _change_up(self, layer: int, first_offer: int) -> int:
        """Change into the next layer, which first learns what fewer vehicles did in this minute."""
        for place in range(self.search.marks.size):
            node = self.search.marks.items[place]
            self.ready[layer, node] = min(self.ready[layer, node], self.ready[layer - 1, node])
        self.search.ready = self.ready[layer]
        self.search.change(first_offer)
        self._use(layer)
        return 0

    def _note_arrivals(self, first_offer: int) -> int:
        self.improved.reserve(self.search.offers.size - first_offer)
        for offer in range(first_offer, self.search.offers.size, 2):
            node = self.table.alight[self.search.offers.items[offer]]
            time = self.search.arrived[node] >> 32
            is_earlier = time < self.at_node[node]
            self.improved.items[self.improved.size] = node
            self.improved.size += is_earlier & (self.noted[node] == 0)
            self.noted[node] |= is_earlier
            self.at_node[node] = min(self.at_node[node], time)
        return 0

    def _walk_out(self, time: int) -> None:
        for place in range(self.improved.size):
            node = self.improved.items[place]
            self.noted[node], arrival = False, self.at_node[node]
            for walk in range(self.first[node], self.first[node + 1]):
                column = self.egress[walk, 0]
                self.at_column[column] = min(self.at_column[column], arrival + self.egress[walk, 1])
        self.improved.size = 0
        for column in range(len(self.at_column)):
            if (self.at_column[column] <= time + self.limit) > self.has_row[column]:
                self.has_row[column], self.column_of[self.reached] = True, column
                for place in range(self.minute + 1, self.seconds.shape[1]):
                    self.seconds[self.reached, place] = NEVER
                self.reached += 1
        for place in range(self.reached):
            self.seconds[place, self.minute] = self.at_column[self.column_of[place]] - time

    def write(self, row: Reals, rank: int) -> None:
        """Give each column its time of some rank, once `seconds` is sorted; or a second past the limit."""
        for column in range(len(row)):
            row[column] = self.limit + 1
        for place in range(self.reached):
            row[self.column_of[place]] = min(self.seconds[place, rank], self.limit + 1)
