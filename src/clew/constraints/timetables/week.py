"""The periods on offer, and the ways in which people name some of them."""

import re
from functools import cached_property
from typing import Any

from clew.constraints.timetables.request import numbered_or_named, spelling, whole
from clew.errors import BadInput
from clew.messages import listing, option, quote

MOST_PERIODS = 10_000
WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
SPAN = re.compile(r"\s*(?:[-\u2013]|\bto\b|\.\.)\s*")


def weekday(name: object) -> int | None:
    """Return the day of the week that a name spells, in full or cut short, with Monday as 0."""
    typed = spelling(name)
    return next((day for day, full in enumerate(WEEKDAYS) if len(typed) > 1 and full.lower().startswith(typed)), None)


class Axis:
    """Days, or the periods of a day, in order."""

    def __init__(self, names: list[Any], noun: str) -> None:
        self.names, self.noun = names, noun
        self.everything = list(range(len(names)))
        self._exact = {name: place for place, name in enumerate(names)}

    @cached_property
    def _spelled(self) -> dict[str, int]:
        return {self._key(name): place for place, name in enumerate(self.names)}

    def _key(self, name: object) -> str:
        """Let `Mon` pass for `Monday`, `period 2` and `P2` for `2`, and `09:00` for `9:00`."""
        if (day := weekday(name)) is not None:
            return WEEKDAYS[day]
        return re.sub(rf"^({self.noun}|{self.noun[0]})? ?0*(?=\d)", "", spelling(name))

    def find(self, name: Any) -> list[int]:
        """Return the places that a name, or a span such as `2-4`, stands for. None stands for all."""
        if name is None:
            return self.everything
        if name in self._exact:
            return [self._exact[name]]
        if (place := self._spelled.get(self._key(name))) is not None:
            return [place]
        text = str(name)
        for mark in SPAN.finditer(text):  # each in turn, since a date has dashes of its own
            match [self._spelled.get(self._key(end)) for end in (text[: mark.start()], text[mark.end() :])]:
                case [int(first), int(last)]:
                    return self.everything[first : last + 1]
        return []


class Week:
    """The periods in order. With days, each is a pair of a day and a period of that day."""

    def __init__(self, days: Any, periods: Any) -> None:
        self.days = None if days is None else Axis(numbered_or_named(days, "days", MOST_PERIODS), "day")
        self.hours = Axis(numbered_or_named(periods, "periods", MOST_PERIODS), "period")
        self.periods = self.hours.names
        if self.days is not None:
            whole(len(self.days.names) * len(self.periods), "days times periods", MOST_PERIODS)
            self.periods = [(day, hour) for day in self.days.names for hour in self.hours.names]
        if not self.periods:
            raise BadInput("a timetable needs at least one period")

    def find(self, when: Any) -> list[int]:
        """Return the periods that are meant: one, a span, a whole day, or one period of every day."""
        found = self._in_list(when) if self.days is None else self._in_days(self.days, when)
        if found:
            return found
        known = f"the periods are {listing(map(quote, self.hours.names), 'and', 8)}"
        if self.days is not None:
            known = f"the days are {listing(map(quote, self.days.names), 'and', 8)}, and {known}"
        hint = f"; name yours with {option('days')} and {option('periods')}"
        raise BadInput(f"there is no period {quote(when)}: {known}{hint}")

    def _in_list(self, when: Any) -> list[int]:
        """Among periods such as `Mon am` and `Mon pm`, `Mon` stands for both."""
        if when is not None and (found := self.hours.find(when)):
            return found
        typed = spelling(" ".join(str(part) for part in when if part is not None) if isinstance(when, tuple) else when)
        return [place for place, name in enumerate(self.periods) if f"{spelling(name)} ".startswith(f"{typed} ")]

    def _in_days(self, days: Axis, when: Any) -> list[int]:
        if isinstance(when, tuple):
            readings = [when] if len(when) == 2 else []
        else:
            words = str(when).split()
            splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
            readings = [] if when is None else [(when, None), (None, when), *splits]
        meanings = [
            [day * len(self.hours.names) + hour for day in days.find(which) for hour in self.hours.find(time)]
            for which, time in readings
        ]
        if len(meanings) > 1 and meanings[0] and meanings[1]:
            raise BadInput(f"{quote(when)} could be a day or a period; write 'day {when}' or 'period {when}'")
        return next(filter(None, meanings), [])
