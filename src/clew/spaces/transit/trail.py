"""What a search of a timetable writes down as it goes, and the journeys that can be read back from it."""

import cython

from clew.search.arrays import Ints, grown, zeros
from clew.spaces.transit.timetable import Timetable

if not cython.compiled:
    NEVER, NONE = 1 << 30, -1

# The departure, arrival and vehicles; the seconds of the access walk; the rides; and the seconds of the egress walk.
# A ride is a run, the steps along it of getting on and off, and whether the rider was already aboard.
Found = tuple[int, int, int, int, list[tuple[int, int, int, bool]], int]


class Log:
    """Records of a few numbers each, one after another. A record is known by the place of its first number."""

    def __init__(self) -> None:
        self.items: Ints = zeros(256)
        self.size = 0

    def reserve(self, more: int) -> int:
        """Make room."""
        if self.size + more > len(self.items):
            with cython.gil:
                if self.size + more >= NEVER:
                    raise MemoryError
                self.items = grown(self.items, 2 * (self.size + more))
        return 0

    def add(self, first: int, second: int, third: int, fourth: int) -> int:
        """Append a record of four, and return its place."""
        self.reserve(4)
        place = self.size
        self.items[place], self.items[place + 1] = first, second
        self.items[place + 2], self.items[place + 3] = third, fourth
        self.size += 4
        return place


class Trail:
    """An *offer* is an arrival by some *ride*, which was boarded thanks to an earlier offer."""

    def __init__(self, table: Timetable) -> None:
        self.table = table
        self.offers = Log()  # position and ride; or, at the start, the seconds of the walk and NONE
        self.rides = Log()  # run, position, the offer that led there, and the ride stayed aboard from or NONE
        self.finds = Log()  # vehicles, arrival, offer, and the seconds of the last walk

    def pareto_set(self) -> list[Found]:
        """Return each journey that is the quickest for its number of vehicles, the quickest first."""
        return [self._trace(find) for find in range(self.finds.size - 4, -1, -4)]

    def _trace(self, find: int) -> Found:
        offer, rides, leaves = self.finds.items[find + 2], [], 0
        position, ride = self.offers.items[offer], self.offers.items[offer + 1]
        while ride != NONE:
            run, before = self.rides.items[ride], self.rides.items[ride + 3]
            route = self.table.route_of_run[run]
            begin, first_run = self.table.first_position[route], self.table.first_run[route]
            on, runs = self.rides.items[ride + 1] - begin, self.table.first_run[route + 1] - first_run
            rides.append((run, on, position - begin, before != NONE))
            leaves = self.table.departures[self.table.first_cell[route] + on * runs + run - first_run]
            if before == NONE:
                offer = self.rides.items[ride + 2]
                position, ride = self.offers.items[offer], self.offers.items[offer + 1]
            else:
                route = self.table.route_of_run[self.rides.items[before]]
                position, ride = self.table.first_position[route + 1] - 1, before
        rides.reverse()
        vehicles, arrival, egress = self.finds.items[find], self.finds.items[find + 1], self.finds.items[find + 3]
        return leaves - position, arrival, vehicles, position, rides, egress
