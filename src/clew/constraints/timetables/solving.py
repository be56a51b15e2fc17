"""`timetable`: from what is asked to what is found."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from clew.constraints.answer import TIMEOUT, Interrupted
from clew.constraints.colouring.chromatic import ChromaticNumber, colours_in
from clew.constraints.timetables.model import Model
from clew.constraints.timetables.obstacles import Obstacles, all_clash, noun
from clew.constraints.timetables.polish import Polish
from clew.constraints.timetables.request import (
    Absence,
    Request,
    entries,
    is_keyed,
    names_in,
    numbered_or_named,
    whole,
)
from clew.constraints.timetables.result import Timetable, timetable_of
from clew.errors import BadInput, GaveUp, NoSolution
from clew.files.text import is_frame
from clew.messages import count, option
from clew.search.arrays import Numbers
from clew.search.deadline import Deadline
from clew.spaces.graphs.edges import is_number

File: TypeAlias = str | os.PathLike[str]

MOST_ROOMS = 10_000
SEATING_TURNS = 100  # that are spent on seating everyone, where that is no hard rule


def timetable(
    events: Mapping[Any, Iterable[Any]] | File | Sequence[File],
    periods: int | Iterable[Any] | None = None,
    *,
    days: int | Iterable[Any] | None = None,
    rooms: Mapping[Any, int | None] | Iterable[Any] | int | File | None = None,
    lessons: Mapping[Any, int] | None = None,
    sizes: Mapping[Any, int] | None = None,
    unavailable: Mapping[Any, Any] | File | None = None,
    fewest: bool = False,
    timeout: float | None = TIMEOUT,
) -> Timetable:
    """Put events into periods and rooms, so that no person and no room is booked twice.

    `events` is a dict of each event's people, or one or more files. `periods` and `days` are each a number or a list
    of names. Without `periods`, or with `fewest`, as few are used as can be. `rooms` gives each room's seats.
    An event has one lesson and needs a seat for each of its people, unless `lessons` and `sizes` say otherwise.
    `unavailable` lists the periods in which a person, an event or a room cannot be had.

    >>> timetable({"Art": ["Ann"], "Latin": ["Ann", "Bo"], "Maths": ["Bo"]})
    <Timetable of 3 events in 2 periods, the fewest there are>
    """
    deadline = Deadline(timeout)
    request = _events(events)
    for counts, given, what in (request.lessons, lessons, "lessons"), (request.sizes, sizes, "size"):
        for event, number in entries({} if given is None else given, f"a dict of each event's {what}"):
            counts[event] = whole(number, f"the {what} of {event!r}")
    if periods is not None or days is not None:
        if request.periods is not None:
            raise BadInput(f"the file sets the week, so leave out {option('days')} and {option('periods')}")
        request.days, request.periods = days, periods
    if rooms is not None:
        request.rooms = _rooms(rooms)
    if unavailable is not None:
        request.absences += _absences(unavailable, request)
    return Scheduler(Model(request), fewest or request.periods is None).run(deadline)


def _is_table(given: Any) -> bool:
    return isinstance(given, str | os.PathLike) or is_frame(given)


def _events(given: Any) -> Request:
    files = given if isinstance(given, list | tuple) and given else [given]
    if all(_is_table(file) for file in files):
        from clew.constraints.timetables.formats.files import read_events

        return read_events(list(files))
    events = entries(given, "a dict of each event's people, or a file")
    return Request({name: list(dict.fromkeys(names_in(people, f"the people of {name!r}"))) for name, people in events})


def _rooms(given: Any) -> dict[Any, int | None]:
    if _is_table(given):
        from clew.constraints.timetables.formats.files import read_rooms

        given = read_rooms(given)
    keyed = is_keyed(given)
    rooms = numbered_or_named(given.keys() if keyed else given, "rooms", MOST_ROOMS)
    if not keyed and any(isinstance(room, tuple) and len(room) == 2 and is_number(room[1]) for room in rooms):
        raise BadInput("these could be rooms, or rooms and their seats; give a dict of each room's seats")
    seats = dict(given.items()) if keyed else {}
    return {room: None if seats.get(room) is None else whole(seats[room], f"the seats of {room!r}") for room in rooms}


def _absences(given: Any, request: Request) -> list[Absence]:
    if _is_table(given):
        from clew.constraints.timetables.formats.files import read_absences

        return read_absences(given)
    absences, named = [], request.periods if isinstance(request.periods, list | tuple) else ()
    for name, times in entries(given, "a dict of each name's unavailable periods, or a file"):
        # A pair is a day and a period, or else two periods; unless the periods are themselves named by pairs.
        is_pair = isinstance(times, tuple) and len(times) == 2 and (request.days is not None or times in named)
        listed = [times] if is_pair or isinstance(times, str) or not isinstance(times, Iterable) else times
        listed = [tuple(when) if isinstance(when, list) else when for when in listed]
        absences += [Absence(None, name, when) for when in names_in(listed, f"the periods of {name!r}")]
    return absences


class Scheduler:
    """First the hard rules, in as few periods as is asked; then the comforts."""

    def __init__(self, model: Model, fewest: bool) -> None:
        self.model, self.fewest, self.periods = model, fewest, len(model.week.periods)
        tier = np.zeros_like(model.tier) if model.request.may_overfill else model.tier
        self.obstacles = Obstacles(model, tier)
        if reason := self.obstacles.too_big() or self.obstacles.within(self.periods):
            raise NoSolution(reason)
        if model.request.periods is None and not model.rooms and model.free.all():
            self.chromatic = ChromaticNumber(model.clashes, model.greedy)
        else:
            # From nothing, the search spreads the lessons evenly. From a greedy start it packs them.
            start = model.greedy if fewest else np.full_like(tier, -1)
            self.chromatic = ChromaticNumber(model.clashes, start, model.palette(tier), 0 if fewest else self.periods)
        self.counted = self.obstacles.least_periods()
        self.chromatic.bound = max(self.chromatic.bound, self.counted)
        self.polish: Polish | None = None

    def run(self, deadline: Deadline) -> Timetable:
        """Return the best timetable that there is time for."""
        try:
            with suppress(GaveUp):
                self.chromatic.run(deadline)
            if self.chromatic.best is None:
                raise self._failure(deadline)
            with suppress(GaveUp):
                self._comfort(self.chromatic.best, deadline)
        except KeyboardInterrupt:
            if self.chromatic.best is None:
                raise
            raise Interrupted(self._answer(self.chromatic.best)) from None
        return self._answer(self.chromatic.best)

    def _failure(self, deadline: Deadline) -> NoSolution | GaveUp:
        periods = count(self.periods, "period")
        if self.chromatic.cliques.size > self.periods:
            return NoSolution(all_clash(self.model, self.chromatic.cliques.members))
        if self.chromatic.bound > self.periods:
            return NoSolution(f"every way of filling the {periods} breaks a rule, though no single count shows why")
        return GaveUp(
            f"gave up at the timeout of {deadline.timeout} s with no timetable in {periods}, though one may exist; "
            f"allow more with {option('timeout')} or {option('periods')}"
        )

    def _comfort(self, found: Numbers, deadline: Deadline) -> None:
        model, periods = self.model, colours_in(found) if self.fewest else self.periods
        if model.request.may_overfill and model.rooms:
            seating = ChromaticNumber(
                model.clashes, found, model.palette(self._reachable_tiers(periods)).first(periods), periods
            )
            seating.run(deadline, SEATING_TURNS)
            self.chromatic.expanded += seating.expanded
            found = found if seating.best is None else seating.best
        self.polish = Polish(model, found, periods)
        self.polish.run(deadline)

    def _reachable_tiers(self, periods: int) -> Numbers:
        """Where large rooms are too few, let the smallest lessons that want one make do with the next size down."""
        model, tier = self.model, self.model.tier.copy()
        by_size = np.argsort(-model.heads[model.event_of], kind="stable")
        for level, rooms in reversed(list(enumerate(model.supply[:periods].sum(axis=0).tolist()))[1:]):
            tier[by_size[rooms:]] = np.minimum(tier[by_size[rooms:]], level - 1)
        return tier

    def _answer(self, found: Numbers) -> Timetable:
        chromatic = self.chromatic
        why = chromatic.reason(noun(self.model), "period")
        if chromatic.cliques.size < self.counted == chromatic.bound:
            why = self.obstacles.within(self.counted - 1) or why
        held = (self.polish or Polish(self.model, found, self.periods)).held
        return timetable_of(self.model, held, self.fewest, chromatic.bound, chromatic.method, why, chromatic.expanded)
