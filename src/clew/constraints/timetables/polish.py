"""Make a valid timetable better: seat more people where rooms may be overfull, and spread an event over the days.

A move swaps a Kempe chain between two periods: some lessons, with all that they clash with there, and so on. That
never makes a clash. Sets of events are the bits of whole numbers, and an event has at most one lesson in a period.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from clew.constraints.timetables.model import Model
from clew.constraints.timetables.obstacles import as_bits
from clew.search.arrays import Numbers
from clew.search.deadline import Deadline

MOST_TRIES = 40_000  # swaps that are weighed


def members(events: int) -> Iterator[int]:
    """Yield the events in a set."""
    while events:
        yield (events & -events).bit_length() - 1
        events &= events - 1


class Polish:
    """A timetable as the set of events in each of its first `periods`. It is valid at every moment."""

    def __init__(self, model: Model, period_of: Numbers, periods: int) -> None:
        self.model, self.tries = model, MOST_TRIES
        self.held = [0] * periods
        for event, period in zip(model.event_of.tolist(), period_of.tolist(), strict=True):
            self.held[period] |= 1 << event
        self.day = len(model.week.hours.names) if model.week.days else 1  # its length
        self.heads: list[int] = model.heads.tolist()
        self.seats: list[list[int]] = [model.seats[rooms][::-1].tolist() for rooms in model.open[:periods]]
        self.barred = as_bits(~model.free.T)
        self._neighbours = cache(self._find_neighbours)
        self._lesson_of = dict(zip(model.event_of.tolist(), range(len(period_of)), strict=True))

    def run(self, deadline: Deadline) -> None:
        """Swap while that helps."""
        improved = self.model.request.may_overfill or (self.day > 1 and (self.model.repeats > 1).any())
        while improved:
            improved = False
            for period in range(len(self.held)):
                for event in members(self._ill_placed(period)):
                    deadline.check()
                    improved |= bool(self.held[period] >> event & 1) and self._move(event, period)

    def _ill_placed(self, period: int) -> int:
        if self._unseated(self.held[period], period):
            return self.held[period]
        elsewhere = 0
        for other in self._day_of(period):
            elsewhere |= self.held[other] if other != period else 0
        return self.held[period] & elsewhere

    def _move(self, event: int, here: int) -> bool:
        """Move a lesson to another period, alone or in exchange, if that makes the timetable better."""
        overfull = self._unseated(self.held[here], here)
        for step in range(len(self.held)):
            there = (here + self.day + step) % len(self.held)  # first the same time on the next day
            if (self.held[there] | self.barred[there]) >> event & 1 or self.tries <= 0:
                continue
            if not overfull and self._crowding(1 << event, here, there) >= 0:
                continue
            both = self.held[here] | self.held[there]
            chain = self._chain(event, both)
            if self._swap(chain, here, there):
                return True
            others = self.held[there] & ~chain if self.model.rooms else 0
            while others:
                partner = self._chain(next(members(others)), both)
                if self._swap(chain | partner, here, there):
                    return True
                others &= ~partner
        return False

    def _chain(self, event: int, among: int) -> int:
        chain = fresh = 1 << event
        while fresh:
            reached = 0
            for member in members(fresh):
                reached |= self._neighbours(member)
            fresh = reached & among & ~chain
            chain |= fresh
        return chain

    def _find_neighbours(self, event: int) -> int:
        clashes, lesson = self.model.clashes, self._lesson_of[event]
        flags = np.zeros((1, len(self.heads)), bool)
        flags[0, self.model.event_of[clashes.head[clashes.first[lesson] : clashes.first[lesson + 1]]]] = True
        return as_bits(flags)[0]

    def _swap(self, chain: int, here: int, there: int) -> bool:
        self.tries -= 1
        moving = chain & (self.held[here] ^ self.held[there])
        ours, theirs = self.held[here] ^ moving, self.held[there] ^ moving
        if ours & self.barred[here] or theirs & self.barred[there]:
            return False
        if self.model.rooms and (
            ours.bit_count() > len(self.seats[here]) or theirs.bit_count() > len(self.seats[there])
        ):
            return False
        unseated = self._unseated(ours, here) + self._unseated(theirs, there)
        unseated -= self._unseated(self.held[here], here) + self._unseated(self.held[there], there)
        if (unseated, self._crowding(moving, here, there)) >= (0, 0):
            return False
        self.held[here], self.held[there] = ours, theirs
        return True

    def _unseated(self, events: int, period: int) -> int:
        """Count those without a seat when the largest event has the largest room, and so on down."""
        if not self.model.rooms:
            return 0
        heads = sorted((self.heads[event] for event in members(events)), reverse=True)
        return sum(max(0, size - seats) for size, seats in zip(heads, self.seats[period], strict=False))

    def _crowding(self, moving: int, here: int, there: int) -> int:
        """Return how many more pairs of one event's lessons would share a day."""
        if here // self.day == there // self.day:
            return 0
        change = 0
        for old, new in (here, there), (there, here):
            leaving = moving & self.held[old]
            change += sum((leaving & self.held[period]).bit_count() for period in self._day_of(new))
            change -= sum((leaving & self.held[period]).bit_count() for period in self._day_of(old) if period != old)
        return change

    def _day_of(self, period: int) -> range:
        start = period - period % self.day
        return range(start, min(start + self.day, len(self.held)))
