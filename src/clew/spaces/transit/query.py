"""One question to a timetable, and the searches that answer it."""

from typing import Any, Final

from clew.search.deadline import NO_DEADLINE, SLICE, Deadline
from clew.spaces.transit.places import Place, Places
from clew.spaces.transit.trail import Found
from clew.spaces.transit.window import Window

DEPARTURE: Final = 0  # these are places in what was found
ARRIVAL: Final = 1
VEHICLES: Final = 2


class TransitQuery:
    """Times are the window's, so "later" and "arrival" mean the opposite when the direction is backward."""

    def __init__(self, places: Places, direction: Any, window: Window, origin: Place, destination: Place) -> None:
        self.places, self.direction, self.window = places, direction, window
        self.sign: int = direction.sign
        self.origin, self.destination = origin, destination
        self.starts, self.goals = places.access(origin), places.egress(destination)
        if self.sign < 0:
            self.starts, self.goals = self.goals, self.starts

    def moment(self, time: int) -> int:
        """Turn a time of the window into a moment."""
        return self.sign * (self.window.zero + time)

    def pareto_set(self, time: int, latest: int, most_rides: int, deadline: Deadline) -> list[Found]:
        """Return each journey that is the quickest for its number of vehicles, the quickest first."""
        searcher = self.window.take(self.goals.nodes)
        searcher.raptor.begin(self.starts.nodes, self.goals.nodes, searcher.lower_bounds, time, latest, most_rides)
        if not searcher.raptor.advance(SLICE):
            deadline.run(searcher.raptor)
        found = searcher.raptor.pareto_set()
        self.window.idle.append(searcher)
        return found

    def leaving_at(self, time: int, limit: int, most_rides: int, deadline: Deadline) -> list[Found]:
        """Return the Pareto set for one departure, with walking all the way among the choices."""
        places, origin, destination = self.places, self.origin, self.destination
        walk = places.short_walk(origin, destination)
        rides = self.pareto_set(time, time + (limit if walk is None else min(walk, limit)), most_rides, deadline)
        if walk is None and places.is_on_map(origin) and places.is_on_map(destination):
            slowest = rides[len(rides) - 1][ARRIVAL] - time if rides else limit
            walk = places.long_walk(origin, destination, slowest + 1)
        elif walk is None:
            return self._straight_walk(time, rides[0][ARRIVAL] - time if rides else limit + 1) + rides
        if walk is None or walk > limit:
            return rides
        # One vehicle that ties with the walk may leave later; more of them lose to it.
        end = time + walk
        rides = [way for way in rides if way[ARRIVAL] < end or (way[ARRIVAL] == end and way[VEHICLES] == 1 and walk)]
        return rides if rides and rides[len(rides) - 1][VEHICLES] == 1 else [*rides, _on_foot(time, walk)]

    def leaving_within(self, time: int, span: int, limit: int, most_rides: int, deadline: Deadline) -> list[Found]:
        """Return the Pareto set for a span of departures, in their order."""
        places, origin, destination = self.places, self.origin, self.destination
        walk = places.short_walk(origin, destination)
        rides = self._profile(time, time + span, time + span + limit, most_rides, deadline)
        soonest = min([way[ARRIVAL] - time for way in rides], default=span + limit + 1)
        if walk is None and places.is_on_map(origin) and places.is_on_map(destination):
            slowest = max([way[ARRIVAL] - way[DEPARTURE] for way in rides], default=0)
            walk = places.long_walk(origin, destination, max(soonest, slowest + 1))
        elif walk is None:
            return self._straight_walk(time, soonest) + sorted(rides)
        if walk is not None and walk <= span + limit:
            rides = [_on_foot(time, walk), *[way for way in rides if way[ARRIVAL] - way[DEPARTURE] < walk]]
        return sorted(rides)

    def _straight_walk(self, time: int, to_beat: int) -> list[Found]:
        """A long one may cross water, so it is listed only if it beats every vehicle, and puts none off the list."""
        seconds = self.places.long_walk(self.origin, self.destination, to_beat)
        return [] if seconds is None else [_on_foot(time, seconds)]

    def _profile(self, time: int, until: int, latest: int, most_rides: int, deadline: Deadline) -> list[Found]:
        """Return each journey that sets out in a span, and that none beats on departure, arrival and vehicles."""
        last: dict[tuple[int, int], Found] = {}
        while time <= until + 1 and (found := self.pareto_set(time, latest, most_rides, deadline)):
            deadline.check()
            last |= {(way[ARRIVAL], way[VEHICLES]): way for way in found}
            time = min(found)[DEPARTURE] + 1
        return [way for way in last.values() if way[DEPARTURE] <= until]

    def latest(self, way: Found) -> Found:
        """Return the journey that sets out last, of those that arrive as soon with as few vehicles.

        A search takes the first vehicle that comes, and may then wait all night for a connection. Most often that is
        the last or nearly so, and only after a few tries is every other one spent on halving.
        """
        arrival, vehicles, too_late, tries = way[ARRIVAL], way[VEHICLES], way[ARRIVAL] + 1, 0
        while vehicles and (departure := way[DEPARTURE]) + 1 < too_late:
            tries += 1
            time = (departure + 1 + too_late) // 2 if tries > 3 and tries % 2 == 0 else departure + 1
            if found := self.pareto_set(time, arrival, vehicles, NO_DEADLINE):
                way = found[0]
            else:
                too_late = time
        return way


def _on_foot(time: int, seconds: int) -> Found:
    return time, time + seconds, 0, 0, [], seconds
