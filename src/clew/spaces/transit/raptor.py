"""RAPTOR (Delling, Pajor and Werneck, 2012): round `k` finds the earliest arrivals with `k` vehicles.

A node has two labels: when a vehicle first brings the rider there, and when the rider is first ready to board there.
A change leads from the one to the other and never further, so walks need not be closed under composition. A label is
a time in its high half, and in its low half the *offer* that made it, so one `min` keeps both and takes no branch.

Each position also remembers how early a rider must be ready there to catch a better run than any ridden through it so
far. A route is scanned again only if someone is, and only as far as its riders could still beat the *bound*: the best
arrival yet. Each node's *lower bound*, a time that the rest of the way must take, says how far that is.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.spaces.transit.changes import Changes
from clew.spaces.transit.timetable import Timetable
from clew.spaces.transit.trail import Log, Trail

if not cython.compiled:
    from clew.spaces.transit.trail import NEVER, NONE

    LOW = 0x7FFFFFFF


class Raptor(Trail):
    """One thread's search of one timetable. Times count from the timetable's own zero, and are never negative."""

    def __init__(self, table: Timetable, changes: Changes) -> None:
        super().__init__(table)
        self.first_change: Ints = view(changes.first)
        self.changes: Ints = view(changes.rows.ravel())
        self.has_ranges = bool((changes.rows[:, 1] - changes.rows[:, 0] != 1).any())
        self.arrived: Ints = view(np.full(self.table.nodes + 1, 1 << 62, np.int64))
        self.ready: Ints = view(np.full(self.table.nodes + 1, 1 << 62, np.int64))
        self.arrived[self.table.nodes] = 0
        self.catch: Ints = view(np.array(self.table.last_departure))
        self.entry: Ints = view(np.full(self.table.routes, NEVER, np.int32))  # where to begin scanning each route
        self.followed: Ints = view(np.full(self.table.routes, NEVER, np.int32))  # its seats, from this run on
        self.seated: Ints = view(np.full(self.table.routes, NEVER, np.int32))  # its first run ridden from end to end
        self.taken: Ints = zeros(len(self.table.trip), np.uint8)  # whether a rider has stayed aboard for each run
        self.marks, self.queue, self.live, self.seats = Log(), Log(), Log(), Log()  # nodes, routes, offers, rides
        self.expanded = self.first_arrival = 0

    def begin(self, starts: Ints, goals: Ints, lower_bounds: Ints, time: int, latest: int, most_rides: int) -> None:
        """Start afresh. `starts` and `goals` hold pairs of a node and the seconds of the walk to or from it."""
        self.goals, self.lower_bounds, self.rides_left = goals, lower_bounds, most_rides
        self.clear()
        self.set_out(starts, time, latest)
        self.first_arrival = self.offers.size

    def set_out(self, starts: Ints, time: int, latest: int) -> int:
        """Mark the nodes that the access walks reach. What earlier searches found stays, unless it was cleared."""
        self.round, self.bound = 0, latest + 1
        period = (time >> self.table.period_bits) * self.table.positions
        self.period = max(min(period, len(self.table.soonest) - self.table.positions), 0)
        self.offers.reserve(len(starts))
        self.marks.reserve(len(starts))
        for place in range(0, len(starts), 2):
            node, offer = starts[place], self.offers.size
            self.offers.items[offer], self.offers.items[offer + 1] = starts[place + 1], NONE
            self.offers.size += 2
            self.ready[node] = min(self.ready[node], self.label(time + starts[place + 1], offer))
            self.marks.items[self.marks.size] = node
            self.marks.size += 1
        return 0

    def label(self, time: int, offer: int) -> int:
        """Pack a time with the offer that made it."""
        return time << 32 | offer

    def clear(self) -> None:
        """Forget the last search."""
        never = self.label(NEVER, 0)
        if self.offers.size + self.marks.size > (self.table.nodes + self.table.positions) // 16:
            for node in range(self.table.nodes):
                self.arrived[node] = self.ready[node] = never
            self._uncatch(0, self.table.positions)
        else:
            for place in range(self.first_arrival, self.offers.size, 2):
                self.arrived[self.table.alight[self.offers.items[place]]] = never
            for place in range(self.marks.size):
                self.ready[self.marks.items[place]] = never
            for place in range(self.queue.size):
                route = self.queue.items[place]
                self._uncatch(self.table.first_position[route], self.table.first_position[route + 1])
        for place in range(0, self.rides.size if self.table.has_seats else 0, 4):
            run = self.rides.items[place]
            self.taken[run] = False
            self.followed[self.table.route_of_run[run]] = self.seated[self.table.route_of_run[run]] = NEVER
        self.rides.size = self.finds.size = self.marks.size = self.queue.size = self.first_mark = self.expanded = 0
        self.offers.size = 2  # so that the label of an untouched node points before every offer

    def _uncatch(self, begin: int, end: int) -> None:
        for position in range(begin, end):
            self.catch[position] = self.table.last_departure[position]

    def advance(self, work: int) -> bool:
        """Do whole rounds until about this many stops have been passed, and say whether the search is over."""
        work += self.expanded
        with cython.nogil:
            while self.first_mark < self.marks.size and self.round < self.rides_left and self.expanded < work:
                first_offer = self.offers.size
                self.ride_round()
                if self.round < self.rides_left:
                    self.change(first_offer)
        return self.first_mark == self.marks.size or self.round >= self.rides_left

    def ride_round(self) -> int:
        """Take one more vehicle from each marked node."""
        self.round += 1
        first_route = self.queue.size
        self._queue_routes()
        self._scan_toward_goals()
        self._reach_goals()
        is_last = self.round == self.rides_left
        for place in range(first_route, self.queue.size):
            route = self.queue.items[place]
            if is_last and len(self.goals) and not self.table.has_seats:
                self.entry[route] = NEVER
            elif self.entry[route] != NEVER:
                self._scan(route)
        if self.seats.size:
            while self.seats.size:
                self.seats.size -= 1
                self._stay_aboard(self.seats.items[self.seats.size])
            self._reach_goals()
        return 0

    def _scan_toward_goals(self) -> int:
        """These routes go first, so that what they find bounds the rest of the round."""
        for place in range(0, len(self.goals), 2):
            node = self.goals[place]
            for visit in range(self.table.first_visit[node], self.table.first_visit[node + 1]):
                if self.entry[self.table.visits[2 * visit + 1]] < self.table.visits[2 * visit]:
                    self._scan(self.table.visits[2 * visit + 1])
        return 0

    def _queue_routes(self) -> int:
        """Queue each route on which a node that was just improved catches a better run."""
        self.queue.reserve(self.table.routes + 1)
        size = self.queue.size
        for place in range(self.first_mark, self.marks.size):
            node = self.marks.items[place]
            time, too_late = self.ready[node] >> 32, self.bound - self.lower_bounds[node]
            if time >= too_late:
                continue
            for visit in range(self.table.first_visit[node], self.table.first_visit[node + 1]):
                position, route = self.table.visits[2 * visit], self.table.visits[2 * visit + 1]
                useless = (time > self.catch[position]) | (self.table.soonest[self.period + position] >= too_late)
                old = self.entry[route]
                self.entry[route] = new = min(old, position | (NEVER * useless))
                self.queue.items[size] = route
                size += (old == NEVER) & (new < NEVER)
        self.queue.size, self.first_mark = size, self.marks.size
        return 0

    def _scan(self, route: int) -> int:
        """Ride a route to its end, moving to an earlier run wherever one can be caught."""
        begin, end = self.table.first_position[route], self.table.first_position[route + 1]
        position, self.entry[route] = self._next_boarding(self.entry[route], end), NEVER
        base, first_run = self.table.first_cell[route], self.table.first_run[route]
        runs = self.table.first_run[route + 1] - first_run
        self.offers.reserve(2 * (end - begin))
        self.expanded += end - position
        ride = NONE
        while position < end:
            label = self.ready[self.table.board[position]]
            run = self._first_catchable(base + (position - begin) * runs, position, label >> 32)
            ride = self.rides.add(first_run + run, position, label & LOW, NONE)
            position = self._ride(ride, position, end, 2 * (base + run * (end - begin) - begin))
            position = self._next_boarding(position, end)
        if self.table.has_seats and ride != NONE:
            self._keep_seats(route, ride)
        return 0

    def _next_boarding(self, position: int, end: int) -> int:
        while position < end:
            node = self.table.board[position]
            time = self.ready[node] >> 32
            leaves = max(time, self.table.soonest[self.period + position])
            if time <= self.catch[position] and leaves + self.lower_bounds[node] < self.bound:
                break
            position += 1
        return position

    def _first_catchable(self, column: int, position: int, time: int) -> int:
        """Return the first run that leaves a position no earlier than a time, given that the last one does."""
        period = (time >> self.table.period_bits) * self.table.positions + position
        cell = column + self.table.first_in_period[period]
        runs = self.table.first_in_period[period + self.table.positions] - self.table.first_in_period[period] + 1
        while runs > 1:
            half = runs >> 1
            cell += half * (self.table.departures[cell + half - 1] < time)
            runs -= half
        return cell - column

    def _ride(self, ride: int, boarded: int, end: int, row: int) -> int:
        """Offer arrivals until an earlier run can be caught or it is too late, and return that position."""
        offer, bound = self.offers.size, self.bound
        self.catch[boarded] = self.table.riding[row + 2 * boarded + 1]
        position = boarded + 1
        while position < end:
            time = self.table.riding[row + 2 * position]
            self.catch[position] = latest = min(self.catch[position], self.table.riding[row + 2 * position + 1])
            if time + self.lower_bounds[self.table.node[position]] >= bound:
                break
            offer = self._offer(offer, ride, position, time)
            if self.ready[self.table.board[position]] >> 32 <= latest:
                break
            position += 1
        self.offers.size = offer
        return position

    def _offer(self, offer: int, ride: int, position: int, time: int) -> int:
        """Write an offer, and return the place for the next: the same place, unless this one was an improvement."""
        node, label = self.table.alight[position], self.label(time, offer)
        old = self.arrived[node]
        self.offers.items[offer], self.offers.items[offer + 1] = position, ride
        self.arrived[node] = min(old, label)
        return offer + 2 * (label < old)

    def _keep_seats(self, route: int, ride: int) -> int:
        """Any later run could have been boarded at the same place, and may go on to where this one does not."""
        boarded, position, cause = self.rides.items[ride], self.rides.items[ride + 1], self.rides.items[ride + 2]
        length = self.table.first_position[route + 1] - self.table.first_position[route]
        for run in range(boarded, min(self.followed[route], self.table.first_run[route + 1])):
            last_cell = self.table.first_cell[route] + (run - self.table.first_run[route] + 1) * length - 1
            if self.table.riding[2 * last_cell] >= self.bound:
                break
            if self.table.first_seat[run] < self.table.first_seat[run + 1]:
                self._take_seats(self.rides.add(run, position, cause, NONE))
        self.followed[route] = min(self.followed[route], boarded)
        return 0

    def _take_seats(self, ride: int) -> int:
        run = self.rides.items[ride]
        for seat in range(self.table.first_seat[run], self.table.first_seat[run + 1]):
            after = self.table.seat[seat]
            if not self.taken[after]:
                self.taken[after] = True
                position = self.table.first_position[self.table.route_of_run[after]]
                self.seats.reserve(1)
                self.seats.items[self.seats.size] = self.rides.add(after, position, NONE, ride)
                self.seats.size += 1
        return 0

    def _stay_aboard(self, ride: int) -> int:
        """Ride a run from end to end. Unlike boarding, this gives no choice of the later runs."""
        run, begin = self.rides.items[ride], self.rides.items[ride + 1]
        route = self.table.route_of_run[run]
        length = self.table.first_position[route + 1] - begin
        cell = self.table.first_cell[route] + (run - self.table.first_run[route]) * length
        if self.table.riding[2 * cell + 2] >= self.bound:
            return 0
        if run < self.seated[route]:
            self.seated[route] = run
            self.offers.reserve(2 * length)
            self.expanded += length
            for step in range(1, length):
                time = self.table.riding[2 * (cell + step)]
                self.offers.size = self._offer(self.offers.size, ride, begin + step, time)
        return self._take_seats(ride)

    def _reach_goals(self) -> int:
        offer = walk = NONE
        for place in range(0, len(self.goals), 2):
            label = self.arrived[self.goals[place]]
            if (label >> 32) + self.goals[place + 1] < self.bound:
                offer, walk = label & LOW, self.goals[place + 1]
                self.bound = (label >> 32) + walk
        if offer != NONE:
            if self.finds.size and self.finds.items[self.finds.size - 4] == self.round:
                self.finds.size -= 4
            self.finds.add(self.round, self.bound, offer, walk)
        return 0

    def change(self, first_offer: int) -> int:
        """Change from each arrival of this round that still stands and is in time, and mark the nodes that gain."""
        self.live.reserve(self.offers.size - first_offer + 1)
        self.marks.reserve(self.table.nodes + 1)
        standing, size, too_late = 0, self.marks.size, self.label(self.bound, 0)
        for offer in range(first_offer, self.offers.size, 2):
            self.live.items[standing] = node = self.table.alight[self.offers.items[offer]]
            standing += (self.arrived[node] & LOW == offer) & (self.arrived[node] < too_late)
        if not self.has_ranges and standing > self.table.nodes // 32:
            return self._change_in_bulk(standing, first_offer)
        for place in range(standing):
            node = self.live.items[place]
            arrival = self.arrived[node]
            for change in range(self.first_change[node], self.first_change[node + 1]):
                label = arrival + self.label(self.changes[3 * change + 2], 0)
                for there in range(self.changes[3 * change], self.changes[3 * change + 1]):
                    old = self.ready[there]
                    self.ready[there] = min(old, label)
                    self.marks.items[size] = there
                    size += (label < old) & (old & LOW < first_offer)
        self.marks.size = size
        return 0

    def _change_in_bulk(self, standing: int, first_offer: int) -> int:
        """After many changes, one pass over all nodes finds those that gained sooner than a test in each change."""
        for place in range(standing):
            node = self.live.items[place]
            arrival = self.arrived[node]
            for change in range(self.first_change[node], self.first_change[node + 1]):
                there = self.changes[3 * change]
                self.ready[there] = min(self.ready[there], arrival + self.label(self.changes[3 * change + 2], 0))
        size = self.marks.size
        for there in range(self.table.nodes):
            self.marks.items[size] = there
            size += self.ready[there] & LOW >= first_offer
        self.marks.size = size
        return 0
