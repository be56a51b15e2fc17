"""Reasons why no timetable can exist, which counting finds and an organiser can act on."""

from bisect import bisect_left
from collections import Counter
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from clew.constraints.timetables.model import Model
from clew.messages import count, listing, quote
from clew.search.arrays import Numbers


def as_bits(flags: NDArray[np.bool_]) -> list[int]:
    """Return each row as a number with a bit for each flag."""
    return [int.from_bytes(row.tobytes(), "little") for row in np.packbits(flags, axis=1, bitorder="little")]


class Obstacles:
    """What stands in the way of a timetable whose lessons need rooms of the given tiers."""

    def __init__(self, model: Model, tier: Numbers) -> None:
        self.model = model
        self.wanting = np.bincount(tier, minlength=model.supply.shape[1])[::-1].cumsum()[::-1]
        least = np.zeros(len(model.events), np.int32)
        least[model.event_of] = tier
        free, repeats = as_bits(model.free & (model.supply.T > 0)[least]), model.repeats.tolist()
        groups = [*(((number,), name) for number, name in enumerate(model.events)), *model.circles.items()]
        # By the periods that are free to it, the event or person with the most lessons.
        self.busiest: dict[int, tuple[int, object]] = {}
        for events, name in groups:
            periods = reduce(or_, (free[event] for event in events if repeats[event]), 0)
            if (lessons := sum(repeats[event] for event in events)) > self.busiest.get(periods, (0, None))[0]:
                self.busiest[periods] = lessons, name

    def too_big(self) -> str | None:
        """Name an event that no room seats."""
        model = self.model
        if model.request.may_overfill or not model.rooms:
            return None
        if not len(big := np.flatnonzero((model.heads > model.seats[-1]) & (model.repeats > 0))):
            return None
        event = max(big, key=model.heads.__getitem__)
        others = f" ({count(len(big) - 1, 'other event')} would not fit either)" if len(big) > 1 else ""
        needs = f"{quote(model.events[event])} needs {count(int(model.heads[event]), 'seat')}"
        return f"{needs}, and the largest room, {quote(model.rooms[-1])}, has {model.seats[-1]:,}{others}"

    def within(self, periods: int) -> str | None:
        """Say why the first so many periods are too few, if counting shows it."""
        for free, (lessons, name) in self.busiest.items():
            if lessons > (usable := (free & ((1 << periods) - 1)).bit_count()):
                offer = (
                    there_are(periods)
                    if usable == periods
                    else f"can use only {usable:,} of {count(periods, 'period')}"
                )
                return f"{quote(name)} has {count(lessons, noun(self.model))}, and {offer}"
        supply = self.model.supply[:periods].sum(axis=0)
        for tier in np.flatnonzero(self.wanting > supply)[:1].tolist():
            room = f"a room of more than {count(int(self.model.tiers[tier - 1]), 'seat')}" if tier else "a room"
            hold = f"{count(periods, 'period')} {'such' if tier else 'the'} rooms can hold {supply[tier]:,}"
            return f"{self.wanting[tier]:,} {noun(self.model)}s need {room}, and in {hold}"
        return None

    def least_periods(self) -> int:
        """Return the fewest periods that counting does not rule out."""
        return bisect_left(range(len(self.model.week.periods) + 1), True, key=lambda n: self.within(n) is None)


def noun(model: Model) -> str:
    """Return the word for what takes one period."""
    return "lesson" if (model.repeats > 1).any() else "event"


def there_are(periods: int) -> str:
    """Say how many periods there are."""
    return f"there {'is' if periods == 1 else 'are'} {count(periods, 'period')}"


def all_clash(model: Model, clique: Numbers) -> str:
    """Name lessons that all clash with each other, and outnumber the periods."""
    events = Counter(sorted(model.event_of[clique].tolist()))
    names = (quote(model.events[event]) + f" ({times} times)" * (times > 1) for event, times in events.items())
    offer = there_are(len(model.week.periods))
    return f"these {len(clique):,} {noun(model)}s all clash with each other, and {offer}: {listing(names, 'and', 40)}"
