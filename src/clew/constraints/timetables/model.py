"""A request in numbers: a graph of the lessons that clash, and a palette of periods."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.constraints.colouring.chromatic import greedy
from clew.constraints.colouring.clashes import Clashes, Palette
from clew.constraints.timetables.request import MOST_COUNT, Absence, Request, names_in, spelling
from clew.constraints.timetables.week import MOST_PERIODS, Week
from clew.errors import BadInput
from clew.messages import listing, option, quote, suggestion
from clew.search.arrays import Numbers

MOST_LESSONS = 100_000
MOST_PAIRS = 20_000_000  # of lessons that clash, and of a lesson and a period


class Model:
    """Events, rooms and periods by number. Rooms rise in size, and lessons are numbered as `clashes` numbers them."""

    def __init__(self, request: Request) -> None:
        self.request, self.events = request, list(request.events)
        for name in [*request.lessons, *request.sizes]:
            if name not in request.events:
                raise BadInput(f"there is no event {quote(name)}{suggestion(name, self.events)}")
        self.repeats = np.array([request.lessons.get(event, 1) for event in self.events], np.int64)
        _hold(int(self.repeats.sum()), MOST_LESSONS, "lessons")
        self.attends: dict[Any, list[int]] = defaultdict(list)
        self.hosts: dict[Any, list[int]] = defaultdict(list)  # the rooms that events bring with them
        for number, (event, people) in enumerate(request.events.items()):
            for person in people:
                self.attends[person].append(number)
            if event in request.venues:
                self.hosts[request.venues[event]].append(number)
        # People who attend the same events make one circle, which bears the name of the first of them.
        self.circles = {tuple(events): name for name, events in [*self.attends.items(), *self.hosts.items()][::-1]}
        pairs = _event_pairs(list(self.circles), len(self.events))
        self.clashes = Clashes(int(self.repeats.sum()), *_lesson_pairs(pairs, self.repeats))
        self.event_of = np.arange(len(self.events)).repeat(self.repeats)[self.clashes.given]
        self._take_rooms()
        self.week = Week(request.days, self._plenty() if request.periods is None else request.periods)
        self.free = np.ones((len(self.events), len(self.week.periods)), bool)
        self.open = np.ones((len(self.week.periods), len(self.rooms)), bool)
        for absence in request.absences:
            try:
                self._take_absence(absence)
            except BadInput as error:
                raise BadInput(f"{absence.place()}{error}") from None

    def _take_rooms(self) -> None:
        request = self.request
        seats = {room: MOST_COUNT if size is None else size for room, size in (request.rooms or {}).items()}
        self.rooms = sorted(seats, key=seats.__getitem__)
        self.seats = np.array([seats[room] for room in self.rooms], np.int64)
        self.tiers = np.unique(self.seats)
        self.sizes = [request.sizes.get(event, len(people)) for event, people in request.events.items()]
        if request.rooms is not None and not self.rooms:
            raise BadInput(f"there are no rooms; to do without, leave out {option('rooms')}")
        if self.rooms and request.venues:
            raise BadInput(f"the events name their own rooms, so leave out {option('rooms')} or that column")
        if None in self.sizes and (self.seats < MOST_COUNT).any():
            event = quote(self.events[self.sizes.index(None)])
            raise BadInput(f"the rooms have seats, but nothing says how many attend {event}; add a column 'size'")
        self.heads = np.array([size or 0 for size in self.sizes], np.int64)

    @cached_property
    def greedy(self) -> Numbers:
        """A period for each lesson, which heeds the clashes alone."""
        return greedy(self.clashes)

    @cached_property
    def tier(self) -> Numbers:
        """For each lesson, the least tier of rooms that seats it, or else the highest."""
        return self.tiers[:-1].searchsorted(self.heads[self.event_of]).astype(np.int32)

    @cached_property
    def supply(self) -> Numbers:
        """For each period and tier, the open rooms of that tier or higher."""
        if not self.rooms:
            return np.full((len(self.week.periods), 1), self.clashes.size + 1, np.int32)
        from_the_top = self.open[:, ::-1].cumsum(axis=1, dtype=np.int32)[:, ::-1]
        return np.ascontiguousarray(from_the_top[:, self.seats.searchsorted(self.tiers)])

    def palette(self, tier: Numbers) -> Palette:
        """Return the rules for lessons that need rooms of these tiers."""
        _hold(self.clashes.size * len(self.week.periods), MOST_PAIRS, "lessons times periods")
        kind = self.event_of * self.supply.shape[1] + tier
        order = np.argsort(kind, kind="stable")
        kind, after = kind[order], np.arange(1, len(order) + 1)
        twin = np.empty(len(order), np.int32)
        twin[order] = order[np.where(after == kind.searchsorted(kind, "right"), kind.searchsorted(kind), after)]
        return Palette(self.free[self.event_of] & (self.supply.T > 0)[tier], tier, self.supply, twin)

    def _plenty(self) -> int:
        """Return a number of periods that is surely enough: after every absence, split each greedy period to fit."""
        if self.request.days is not None:
            raise BadInput(f"say how many periods a day has, with {option('periods')}")
        needed = int(self.greedy.max(initial=0)) + 1
        if self.rooms:
            wanting = np.zeros((needed, len(self.tiers)), np.int64)
            np.add.at(wanting, (self.greedy, self.tier), 1)
            rooms = len(self.rooms) - self.seats.searchsorted(self.tiers)
            needed = max(1, int(np.ceil(wanting[:, ::-1].cumsum(axis=1) / rooms[::-1]).max(axis=1).sum()))
        if self.request.absences:
            endless = Week(None, MOST_PERIODS)
            try:
                needed += 1 + max(max(endless.find(absence.when)) for absence in self.request.absences)
            except BadInput:
                raise BadInput(f"name the periods with {option('periods')}, or give absences by number") from None
        _hold(needed, MOST_PERIODS, "periods")
        return needed

    @cached_property
    def _named(self) -> dict[str, dict[Any, list[int]]]:
        """The events of each person, event and room; but for the rooms on offer, each one's own number."""
        rooms = {room: [number] for number, room in enumerate(self.rooms)} or self.hosts
        return {"person": self.attends, "event": {name: [n] for n, name in enumerate(self.events)}, "room": rooms}

    @cached_property
    def _spelled(self) -> dict[str, dict[str, Any]]:
        return {kind: {spelling(name): name for name in names} for kind, names in self._named.items()}

    def identify(self, name: Any, kind: str | None = None) -> tuple[str, Any]:
        """Return whether a name is a person's, an event's or a room's, and how the request spells it."""
        names_in([name], "people, events and rooms")
        kinds = [kind] if kind else list(self._named)
        found = [(kind, name) for kind in kinds if name in self._named[kind]]
        found = found or [(k, self._spelled[k][spelling(name)]) for k in kinds if spelling(name) in self._spelled[k]]
        if len(found) == 1:
            return found[0]
        if found:
            ways = listing(quote(f"{kind} {name}") for kind, _ in found)
            raise BadInput(f"{quote(name)} names more than one thing; write {ways}")
        said, _, rest = str(name).partition(" ")
        if said.casefold() in kinds and rest:
            return self.identify(rest, said.casefold())
        known = [known for kind in kinds for known in self._named[kind]]
        raise BadInput(f"there is no {listing(kinds)} {quote(name)}{suggestion(name, known[:20_000])}")

    def _take_absence(self, absence: Absence) -> None:
        kind, name = self.identify(absence.name, absence.kind)
        periods, numbers = self.week.find(absence.when), self._named[kind][name]
        if kind == "room" and self.rooms:
            self.open[periods, numbers[0]] = False
        else:
            self.free[np.ix_(numbers, periods)] = False


def _hold(number: int, most: int, what: str) -> None:
    if number > most:
        raise BadInput(f"a timetable has at most {most:,} {what}, and this one has {number:,}")


def _event_pairs(circles: list[tuple[int, ...]], events: int) -> NDArray[np.int64]:
    """Return two rows that hold each pair of events with someone in common. Each event pairs with itself too."""
    _hold(sum(len(circle) ** 2 for circle in circles) // 2, 2 * MOST_PAIRS, "pairs of one person's events")
    by_length = defaultdict(list)
    for circle in circles:
        by_length[len(circle)].append(circle)
    codes = [np.arange(events) * (events + 1)]
    for length, alike in by_length.items():
        members, (one, other) = np.array(alike), np.triu_indices(length, 1)
        codes.append((members[:, one] * events + members[:, other]).ravel())
    return np.array(np.divmod(np.unique(np.concatenate(codes)), max(events, 1)))


def _lesson_pairs(pairs: NDArray[np.int64], repeats: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Pair every lesson of one event with every lesson of the other."""
    ways = repeats[pairs[0]] * repeats[pairs[1]]
    _hold(int(ways.sum()), MOST_PAIRS, "pairs of lessons that clash")
    one, other = pairs.repeat(ways, axis=1)
    first, second = np.divmod(np.arange(len(one)) - (ways.cumsum() - ways).repeat(ways), repeats[other])
    start = repeats.cumsum() - repeats
    return start[one] + first, start[other] + second
