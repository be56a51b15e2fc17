"""The runs of a few days, laid out for searching.

A *route* is a set of runs that call at the same nodes under the same terms, and of which none overtakes another.
A *position* is one stop of one route. A route has a *cell* for each of its runs at each of its positions.
"""

from typing import Any

import cython
import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.spaces.transit.feed import LATEST, Calls, firsts

if not cython.compiled:
    PICKUP, DROP_OFF, GONE, MOST_TRIES = 1, 2, -1, 64


class Trips:
    """Every trip of a feed, with nodes in place of stops."""

    def __init__(self, first: Any, calls: Calls) -> None:
        self.first: Ints = view(first)
        self.node: Ints = view(calls.stop)
        self.arrival: Ints = view(calls.arrival)
        self.departure: Ints = view(calls.departure)
        self.access: Ints = view(calls.access)
        self.pattern: Ints = zeros(len(first) - 1, np.int64)
        with cython.nogil:
            self._hash_patterns()

    def _hash_patterns(self) -> None:
        for trip in range(len(self.pattern)):
            mixed = 0
            for call in range(self.first[trip], self.first[trip + 1]):
                mixed = (mixed * 1_000_003 + self.node[call] * 4 + self.access[call] + 1) & 0x7FFFFFFF
            self.pattern[trip] = mixed

    def follows(self, leader: int, trip: int, lag: int) -> bool:
        """Say whether a trip, made later by `lag`, calls where another does and is nowhere ahead of it."""
        ours, theirs = self.first[trip], self.first[leader]
        length = self.first[trip + 1] - ours
        if length != self.first[leader + 1] - theirs:
            return False
        differs = slack = 0
        for step in range(length):
            differs |= self.node[ours + step] ^ self.node[theirs + step]
            differs |= self.access[ours + step] ^ self.access[theirs + step]
            slack |= self.arrival[ours + step] + lag - self.arrival[theirs + step]
            slack |= self.departure[ours + step] + lag - self.departure[theirs + step]
        return differs == 0 and slack >= 0

    def routes(self, trip: Ints, shift: Ints) -> Any:
        """Return a route for each run. The runs are in order of pattern, and then of departure."""
        route_of, last_run = zeros(len(trip)), zeros(len(trip))
        routes = oldest = 0
        with cython.nogil:
            for run in range(len(trip)):
                if run and self.pattern[trip[run]] != self.pattern[trip[run - 1]]:
                    oldest = routes
                route = max(oldest, routes - MOST_TRIES)
                while route < routes and not self.follows(
                    trip[last_run[route]], trip[run], shift[run] - shift[last_run[route]]
                ):
                    route += 1
                routes = max(routes, route + 1)
                route_of[run], last_run[route] = route, run
        return np.asarray(route_of)


class Timetable:
    """Never changes once built. The node numbered `nodes` stands where riders may not get on, or not get off."""

    def __init__(self, trips: Trips, nodes: int, trip: Any, shift: Any, before: Any, after: Any) -> None:
        self.nodes = nodes
        self._lay_out(trips, trip, shift, before, after)

    def _lay_out(self, trips: Trips, trip: Any, shift: Any, before: Any, after: Any) -> None:
        first, pattern = np.asarray(trips.first), np.asarray(trips.pattern)
        order = np.lexsort((np.asarray(trips.departure)[first[trip]] + shift, pattern[trip]))
        route = trips.routes(view(trip[order]), view(shift[order]))
        order, route = order[np.argsort(route, kind="stable")], np.sort(route)
        first_run = firsts(route, 0)
        length = np.diff(first)[trip[order[first_run[: len(first_run) - 1]]]]
        positions, cells = int(length.sum()), int(length @ np.diff(first_run))

        self.routes, self.positions = len(length), positions
        self.trip: Ints = view(trip[order])
        self.shift: Ints = view(shift[order])
        self.route_of_run: Ints = view(route)
        self.first_run: Ints = view(first_run)
        self.first_position: Ints = view(np.append(0, length.cumsum()).astype(np.int32))
        self.first_cell: Ints = view(np.append(0, (length * np.diff(first_run)).cumsum()).astype(np.int32))
        self.node: Ints = zeros(positions)
        self.quickest_hop: Ints = view(np.full(positions, LATEST, np.int32))  # from the position before
        self.board: Ints = zeros(positions)
        self.alight: Ints = zeros(positions)
        self.last_departure: Ints = zeros(positions)
        # Riding reads a run at each position: its arrival, and beside it the departure of the run before.
        self.riding: Ints = zeros(2 * cells)
        # Boarding reads a position for each run.
        self.departures: Ints = zeros(cells)
        with cython.nogil:
            for number in range(self.routes):
                self._fill(trips, number)
        self._divide_time()
        self._index(np.repeat(np.arange(len(length)), length), np.argsort(order), before, after)

    def _fill(self, trips: Trips, route: int) -> None:
        begin, base, first_run = self.first_position[route], self.first_cell[route], self.first_run[route]
        length, runs = self.first_position[route + 1] - begin, self.first_run[route + 1] - first_run
        call = trips.first[self.trip[first_run]]
        for step in range(length):
            node, access = trips.node[call + step], trips.access[call + step]
            self.node[begin + step] = node
            self.board[begin + step] = node if access & PICKUP and step < length - 1 else self.nodes
            self.alight[begin + step] = node if access & DROP_OFF and step > 0 else self.nodes
            self.last_departure[begin + step] = GONE
        for run in range(runs):
            call, shift = trips.first[self.trip[first_run + run]], self.shift[first_run + run]
            for step in range(length):
                cell, departure = base + run * length + step, trips.departure[call + step] + shift
                self.riding[2 * cell] = trips.arrival[call + step] + shift
                self.riding[2 * cell + 1] = self.last_departure[begin + step]
                self.departures[base + step * runs + run] = self.last_departure[begin + step] = departure
            for step in range(1, length):
                hop = trips.arrival[call + step] - trips.departure[call + step - 1]
                self.quickest_hop[begin + step] = min(self.quickest_hop[begin + step], hop)

    def _divide_time(self) -> None:
        """Cut time into periods of about two runs, and note each position's first run in each.

        A search of a few hours then reads a few rows of this, and not all over the departures.
        """
        latest, wanted = int(np.max(self.last_departure, initial=0)), len(self.departures) // (2 * self.positions + 1)
        self.period_bits = (latest // max(wanted, 1)).bit_length()
        periods = (latest >> self.period_bits) + 2
        self.first_in_period: Ints = zeros(periods * self.positions)
        self.soonest: Ints = zeros(periods * self.positions)  # when that run leaves
        with cython.nogil:
            for route in range(self.routes):
                column, runs = self.first_cell[route], self.first_run[route + 1] - self.first_run[route]
                for position in range(self.first_position[route], self.first_position[route + 1]):
                    run = 0
                    for period in range(periods):
                        while run < runs - 1 and self.departures[column + run] < period << self.period_bits:
                            run += 1
                        self.first_in_period[period * self.positions + position] = run
                        self.soonest[period * self.positions + position] = self.departures[column + run]
                    column += runs

    def _index(self, route: Any, renumbered: Any, before: Any, after: Any) -> None:
        """List the positions at each node, and the runs that each run becomes."""
        node = np.asarray(self.node)
        position = np.argsort(node, kind="stable")
        np.asarray(self.last_departure)[np.asarray(self.board) == self.nodes] = GONE
        self.first_visit: Ints = view(firsts(node, self.nodes))
        self.visits: Ints = view(np.column_stack([position, route[position]]).astype(np.int32).ravel())
        self.has_seats = len(before) > 0
        self.first_seat: Ints = view(firsts(renumbered[before], len(renumbered)))
        self.seat: Ints = view(renumbered[after][np.argsort(renumbered[before], kind="stable")].astype(np.int32))

    def hops(self) -> tuple[Any, Any, Any]:
        """Return the tail, head and least seconds of every step that is made aboard, from run to run too."""
        node, first, route = np.asarray(self.node), np.asarray(self.first_position), np.asarray(self.route_of_run)
        onward = np.delete(np.arange(self.positions), first[: self.routes])
        before, after = np.repeat(route, np.diff(self.first_seat)), route[np.asarray(self.seat)]
        tail, head = np.append(onward, first[before + 1]) - 1, np.append(onward, first[after])
        return node[tail], node[head], np.pad(np.asarray(self.quickest_hop)[onward], (0, len(after)))
