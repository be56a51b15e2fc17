"""Travel times from many places to many, for one departure or as a percentile over the minutes of a window."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from clew.files.progress import progress
from clew.search.arrays import Costs, view
from clew.search.deadline import Deadline
from clew.search.threads import on_threads
from clew.spaces.transit.direction import Direction
from clew.spaces.transit.ends import Ends, Parsed
from clew.spaces.transit.feed import firsts, spread
from clew.spaces.transit.rangeraptor import RangeRaptor

ANY_NUMBER = 1 << 30  # of vehicles
LAYERS = 8  # at first; few journeys take more vehicles
WORK = 400_000  # in one task, as nodes or columns times rows


class Departures(NamedTuple):
    """Each of some `minutes` from the moment `begin`, and what holds for all of them."""

    begin: int
    minutes: int
    percentile: float
    limit: int
    most_rides: int

    @property
    def rank(self) -> int:
        """The place, among the sorted times, of the least that so many percent of them are within."""
        return max(ceil(round(self.percentile * self.minutes / 100, 9)) - 1, 0)


class TravelTimes:
    """What every row of a matrix has in common."""

    def __init__(self, direction: Direction, goals: Ends, departures: Departures, deadline: Deadline) -> None:
        self.goals, self.departures, self.deadline = goals, departures, deadline
        self.window = direction.window(departures.begin, 60 * (departures.minutes - 1) + departures.limit)
        column, node, seconds = goals.at_nodes(backward=True)
        self.first = firsts(node, direction.nodes.size)
        self.egress = np.column_stack([column, seconds]).astype(np.int32).take(_order(node), axis=0)
        self.idle: list[tuple[RangeRaptor, Any]] = []

    def table(self, origins: Ends, workers: int) -> Costs:
        """Return a row of seconds for each origin."""
        table, limit = np.empty((origins.size, self.goals.size)), self.departures.limit
        row, node, seconds = origins.at_nodes(backward=False)
        first, starts = firsts(row, origins.size), np.column_stack([node, seconds]).astype(np.int32)[_order(row)]
        size = min(max(WORK // max(len(self.first), self.goals.size), 1), 32)
        blocks = [range(begin, min(begin + size, origins.size)) for begin in range(0, origins.size, size)]

        def ride(rows: range) -> None:
            self._ride([starts[first[row] : first[row + 1]].ravel() for row in rows], table[rows.start : rows.stop])

        with progress("Travel times", len(blocks)) as advance:
            for _ in on_threads(ride, blocks, max(min(workers, len(blocks)), 1), self.deadline):
                advance(1)
        self._walk(origins, table, size, workers)
        table[table > limit] = np.inf
        return table

    def _search(self, layers: int) -> tuple[RangeRaptor, Any]:
        seconds = np.empty((self.goals.size, self.departures.minutes), np.int32)
        window = self.window
        return RangeRaptor(window.table, window.changes, view(self.first), self.egress, seconds, layers), seconds

    def _ride(self, starts: list[Any], table: Costs) -> None:
        begin, minutes, _, limit, most_rides = self.departures
        rank = self.departures.rank
        try:
            search, seconds = self.idle.pop()
        except IndexError:
            search, seconds = self._search(0 if most_rides == ANY_NUMBER or minutes == 1 else min(most_rides, LAYERS))
        for access, row in zip(starts, table, strict=True):
            while True:
                self.deadline.check()
                search.begin(view(access), begin - self.window.zero, limit, most_rides)
                self.deadline.run(search)
                if not search.needs_more_layers:
                    break
                search, seconds = self._search(2 * search.layers)
            if minutes > 1:
                seconds[: search.reached].sort()
            search.write(row, rank)
        self.idle.append((search, seconds))

    def _walk(self, origins: Ends, table: Costs, size: int, workers: int) -> None:
        """Walk all the way where that is quicker. It takes as long in every minute, so it bounds any percentile."""
        # A stop's own footpaths may have the feed's times, which hold even if they are the longer.
        stops = np.flatnonzero(origins.platform >= 0)
        node = origins.places.nodes.first[origins.platform[stops]]
        spot, walk = spread(self.first[node], self.first[node + 1])
        footpaths = origins.owner[stops[spot]], self.egress[walk, 0]
        np.minimum.at(table, footpaths, self.egress[walk, 1].astype(float))
        kept = table[footpaths]
        # A destination that no vehicle comes near would draw each search far out, so it gets one of its own.
        goals, streets = self.goals, origins.places.ground.streets
        apart = goals.stranded(backward=True)[goals.owner]
        apart &= apart.sum() < len(origins.owner)
        others, rules = goals.listing[~apart], origins.places.direct_rules

        def shorten(task: tuple[bool, Any]) -> None:
            backward, spots = task
            self.deadline.check()
            with streets.walker(backward) as walker:
                if backward:
                    walker.shorten(goals.spots.arriving, spots, origins.spots.leaving, origins.listing, table.T, rules)
                else:
                    walker.shorten(origins.spots.leaving, spots, goals.spots.arriving, others, table, rules)

        for batch in _blocks(origins.listing, size, False), _blocks(goals.listing[apart], size, True):
            list(on_threads(shorten, batch, max(min(workers, len(batch)), 1), self.deadline))
        table[footpaths] = kept


def _blocks(listing: Any, size: int, backward: bool) -> list[tuple[bool, Any]]:
    """Cut a listing of spots so that all those of one place, which write to the same cells, stay together."""
    blocks = np.split(listing, np.flatnonzero(np.diff(listing[:, 1] // size)) + 1)
    return [(backward, block) for block in blocks if len(block)]


def _order(numbers: Any) -> Any:
    """Sort stably. NumPy counts, and does not compare, if the numbers fit in two bytes."""
    return np.argsort(numbers.astype(np.min_scalar_type(numbers.max(initial=0))), kind="stable")


class Share:
    """The part of a matrix that travels to the workers of an executor. Each of them lays out the timetable once."""

    def __init__(self, transit: Any, goals: Sequence[Parsed], departures: Departures, deadline: Deadline) -> None:
        self.transit, self.goals, self.departures, self.deadline = transit, goals, departures, deadline

    @cached_property
    def ends(self) -> Ends:
        """The destinations."""
        return Ends.of(self.transit.places, self.goals)

    @cached_property
    def times(self) -> TravelTimes:
        """What is laid out."""
        return TravelTimes(self.transit.forward, self.ends, self.departures, self.deadline)

    def __reduce__(self) -> tuple[Any, ...]:
        return Share, (self.transit, self.goals, self.departures, self.deadline)

    def fill(self, origins: Sequence[Parsed]) -> Costs:
        """Work out the rows of some origins."""
        return self.times.table(Ends.of(self.transit.places, origins), 1)
