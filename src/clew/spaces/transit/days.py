"""Which trips run when, and which of them a rider can stay aboard between."""

from datetime import date, datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.spaces.transit.clock import FIRST_DAY, LAST_DAY, day_start, midnight, zone_named
from clew.spaces.transit.feed import DAY, IN_SEAT, NOT_IN_SEAT, Feed, matches, spread

MOST_CALLS = 200_000_000  # in the days that one search covers
LONGEST_LAYOVER = 20 * 60  # that a rider sits through between two trips of a block
EPOCH = date(1970, 1, 1).toordinal()


class Runs(NamedTuple):
    """Trips on particular days. A rider on run `before[i]` may stay aboard for run `after[i]`."""

    trip: NDArray[Any]
    shift: NDArray[Any]  # what to add to the trip's times to get moments
    before: NDArray[Any]
    after: NDArray[Any]


class Calendar:
    """A feed's days of service."""

    def __init__(self, feed: Feed) -> None:
        self.feed, self.zone = feed, zone_named(feed.zone)
        first, calls, repeats = feed.trips.first, feed.calls, feed.frequencies
        self.size = np.diff(first)
        self.first_call, self.last_call = np.minimum(first[:-1], first[-1] - 1), np.maximum(first[1:] - 1, 0)
        self.start, self.end = calls.departure[self.first_call], calls.arrival[self.last_call]
        self.once = self.size > 1
        self.once[repeats.trip] = False
        self.repeats = np.where(self.size[repeats.trip] > 1, -((repeats.start - repeats.end) // repeats.headway), 0)
        last_repeat = repeats.start + (self.repeats - 1) * repeats.headway + (self.end - self.start)[repeats.trip]
        self.latest = int(max(self.end[self.once].max(initial=0), last_repeat.max(initial=0)))

        used = np.bincount(feed.trips.service[self.size > 0], minlength=len(feed.services.weekdays)) > 0
        weekly = used & (feed.services.weekdays > 0) & (feed.services.first_day <= feed.services.last_day)
        added = feed.exceptions.day[(feed.exceptions.runs > 0) & used[feed.exceptions.service]]
        days = np.concatenate([feed.services.first_day[weekly], feed.services.last_day[weekly], added])
        if not len(days):
            raise BadInput("its calendar gives no day on which any trip runs")
        self.first_day, self.last_day = (min(max(int(day), FIRST_DAY), LAST_DAY) for day in (days.min(), days.max()))
        self.opens = midnight(self.first_day, self.zone)
        self.closes = max(midnight(self.last_day + 1, self.zone) - 1, day_start(self.last_day, self.zone) + self.latest)

    def refuse(self, moment: float) -> BadInput:
        """Return the error for a moment that the feed does not cover."""
        covered = f"{date.fromordinal(self.first_day)} to {date.fromordinal(self.last_day)}"
        known = FIRST_DAY < EPOCH + moment // DAY < LAST_DAY
        asked = datetime.fromtimestamp(moment, self.zone).date().isoformat() if known else "that date"
        return BadInput(f"the feed covers {covered}, and says nothing of {asked}")

    def runs(self, begin: int, end: int) -> Runs:
        """Return the runs that are under way at some time between two moments."""
        days = range(EPOCH + (begin - self.latest) // DAY - 1, EPOCH + end // DAY + 2)
        trips, shifts, numbers, calls = [], [], [], 0
        for day in days:
            start = day_start(day, self.zone)
            running = self._services_on(day)[self.feed.trips.service]
            once = np.flatnonzero(running & self.once & (self.start <= end - start) & (self.end >= begin - start))
            calls += int(self.size[once].sum())
            repeated, offsets, calls = self._repetitions(running, begin - start, end - start, calls)
            trips += [once, repeated]
            shifts += [np.full(len(once), start), start + offsets]
            numbers += [np.full(len(once), day), np.full(len(repeated), -1)]
        trip, shift = np.concatenate(trips), np.concatenate(shifts)
        return Runs(trip, shift, *self._seats(trip, shift, np.concatenate(numbers)))

    def headway(self, trip: int, shift: int) -> int | None:
        """Return the seconds between a trip's runs at the time of one of them, if its times are not promised."""
        if self.once[trip]:
            return None
        repeats, leaves = self.feed.frequencies, shift + int(self.start[trip])
        for row in np.flatnonzero((repeats.trip == trip) & (repeats.exact == 0)):
            start, end, headway = (int(column[row]) for column in repeats[1:4])
            for day in range(EPOCH + (leaves - end) // DAY - 1, EPOCH + (leaves - start) // DAY + 2):
                if leaves - day_start(day, self.zone) in range(start, end, headway):
                    return headway
        return None

    def _services_on(self, day: int) -> NDArray[np.bool_]:
        services, exceptions = self.feed.services, self.feed.exceptions
        running = (services.first_day <= day) & (day <= services.last_day)
        running &= (services.weekdays >> (day - 1) % 7 & 1) > 0
        today = exceptions.day == day
        running[exceptions.service[today]] = exceptions.runs[today]
        return running

    def _repetitions(self, running: NDArray[Any], begin: int, end: int, calls: int) -> tuple[Any, Any, int]:
        """Return the trip and the offset of each run by headway in a part of one day, and add to a count of calls."""
        trip, start, _, headway, _ = self.feed.frequencies
        offset = start.astype(np.int64) - self.start[trip]
        count = self.repeats * running[trip]
        least = np.clip((begin - offset - self.end[trip]) // headway, 0, count)
        most = np.clip((end - start) // headway + 1, least, count)
        calls += int(((most - least) * self.size[trip]).sum(dtype=float))
        if calls > MOST_CALLS:
            raise BadInput(f"the days to search hold over {MOST_CALLS:,} stop times, the most that clew takes")
        row, turn = spread(least, most)
        return trip[row], offset[row] + turn * headway[row], calls

    def _seats(self, trip: NDArray[Any], shift: NDArray[Any], day: NDArray[Any]) -> tuple[Any, Any]:
        """Link runs by the feed's in-seat transfers, and by their blocks where it has none."""
        rules, trips = self.feed.transfers, len(self.size)
        tail, head = rules.from_trip[rules.kind == IN_SEAT], rules.to_trip[rules.kind == IN_SEAT]
        before, after = self._blocks(trip, day)
        if len(tail):
            unruled = ~np.isin(trip[before], tail) & ~np.isin(trip[after], head)
            rule, earlier = matches(np.where(day >= 0, trip, -1), tail)
            overnight = self.start[head] < self.end[tail]
            link, later = matches(day * trips + trip, (day[earlier] + overnight[rule]) * trips + head[rule])
            before, after = np.append(before[unruled], earlier[link]), np.append(after[unruled], later)
        barred = (rules.from_trip.astype(np.int64) * trips + rules.to_trip)[rules.kind == NOT_IN_SEAT]
        possible = shift[before] + self.end[trip[before]] <= shift[after] + self.start[trip[after]]
        possible &= ~np.isin(trip[before] * trips + trip[after], barred)
        return before[possible], after[possible]

    def _blocks(self, trip: NDArray[Any], day: NDArray[Any]) -> tuple[Any, Any]:
        """Link each run to the vehicle's next, if that soon leaves from the same stop or station."""
        block, stop, parent = self.feed.trips.block[trip], self.feed.calls.stop, self.feed.stops.parent
        runs = np.flatnonzero((block >= 0) & (day >= 0))
        runs = runs[np.lexsort((self.end[trip[runs]], self.start[trip[runs]], block[runs], day[runs]))]
        before, after = runs[:-1], runs[1:]
        here, there = stop[self.last_call[trip[before]]], stop[self.first_call[trip[after]]]
        linked = (block[before] == block[after]) & (day[before] == day[after])
        linked &= (here == there) | ((parent[here] == parent[there]) & (parent[here] >= 0))
        linked &= self.start[trip[after]] - self.end[trip[before]] <= LONGEST_LAYOVER
        return before[linked], after[linked]
