"""One question to a timetable, and the searches that answer it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clew.search.deadline import NO_DEADLINE, Deadline
from clew.spaces.transit.direction import Direction, Window
from clew.spaces.transit.places import Place, Places
from clew.spaces.transit.raptor import Raptor


class Ride(NamedTuple):
    """A part of one run, in the feed's own numbers."""

    trip: int
    first_call: int
    last_call: int
    shift: int  # from the trip's times to moments
    stay_aboard: bool


class Plan(NamedTuple):
    """A journey in the order that it is made."""

    departure: int
    first_walk: int
    rides: list[Ride]
    last_walk: int


class TransitQuery:
    """Times are the window's, so "later" and "arrival" mean the opposite when the direction is backward."""

    __slots__ = "destination", "direction", "goals", "origin", "places", "starts", "window"

    def __init__(self, places: Places, direction: Direction, window: Window, origin: Place, destination: Place) -> None:
        self.places, self.direction, self.window = places, direction, window
        self.origin, self.destination = origin, destination
        self.starts, self.goals = origin.leaving, destination.reaching
        if direction.sign < 0:
            self.starts, self.goals = self.goals, self.starts

    def moment(self, time: int) -> int:
        """Turn a time of the window into a moment."""
        return self.direction.sign * (self.window.zero + time)

    def _search(self, time: int, latest: int, most_rides: int, deadline: Deadline) -> Raptor:
        search = self.window.take()
        search.begin(self.starts.nodes, self.goals.nodes, self.window.floors(self.goals), time, latest, most_rides)
        deadline.run(search)
        return search

    def best(self, time: int, latest: int, most_rides: int, deadline: Deadline) -> list[tuple[int, int]]:
        """Return the vehicles and the arrival of each journey that is best for its vehicles, the quickest first."""
        search = self._search(time, latest, most_rides, deadline)
        found = search.found()
        self.window.idle.append(search)
        return found

    def _plans(
        self, time: int, latest: int, most_rides: int, deadline: Deadline
    ) -> dict[tuple[int, int], tuple[int, Plan]]:
        """Return the same, each with the time at which it sets out and its plan."""
        search = self._search(time, latest, most_rides, deadline)
        plans = {found: self._plan(*search.trace(rank), found[1]) for rank, found in enumerate(search.found())}
        self.window.idle.append(search)
        return plans

    def _plan(self, first: int, steps: list[tuple[int, int, int, bool]], last: int, arrival: int) -> tuple[int, Plan]:
        calls = self.places.ground.feed.calls
        rides = [Ride(*self.direction.ride(self.window, run, on, off), seated) for run, on, off, seated in steps]
        if self.direction.sign > 0:
            departure = int(calls.departure[rides[0].first_call]) + rides[0].shift - first
            return departure - self.window.zero, Plan(departure, first, rides, last)
        end = int(calls.arrival[rides[0].last_call]) + rides[0].shift + first
        turned = [ride._replace(stay_aboard=before.stay_aboard) for ride, before in pairwise([*rides, rides[0]])]
        return -end - self.window.zero, Plan(self.moment(arrival), last, turned[::-1], first)

    def tightest(self, time: int, rides: int, arrival: int) -> Plan:
        """Return the plan that sets out last of those that arrive as early, with as few vehicles.

        The first one found takes the first vehicle that comes, and may then wait all night for a connection. Most
        often it is already the last, so that is tried before halving.
        """
        sets_out, plan = self._plans(time, arrival, rides, NO_DEADLINE)[rides, arrival]
        time, too_late = sets_out + 1, arrival + 1
        while time < too_late:
            if found := self._plans(time, arrival, rides, NO_DEADLINE):
                sets_out, plan = found[rides, arrival]
            else:
                too_late = time
            time = (sets_out + 1 + too_late) // 2
        return plan

    def all_until(
        self, time: int, until: int, latest: int, most_rides: int, deadline: Deadline
    ) -> list[tuple[int, ...]]:
        """Return the departure, vehicles and arrival of each journey in a span that none beats on all three."""
        sets_out: dict[tuple[int, int], int] = {}
        while time <= until + 1 and (plans := self._plans(time, latest, most_rides, deadline)):
            deadline.check()
            sets_out |= {found: departure for found, (departure, _) in plans.items()}
            time = min(departure for departure, _ in plans.values()) + 1
        return [(departure, *found) for found, departure in sets_out.items() if departure <= until]

    def walk_between(self, here: int, there: int) -> int:
        """Return the seconds that it takes to walk from one stop to another."""
        first, head, seconds = self.places.outward
        for walk in first[here] + np.flatnonzero(head[first[here] : first[here + 1]] == there):
            return int(seconds[walk])
        return int(self.places.ground.seconds(*self.places.ground.points[[here, there]]))
