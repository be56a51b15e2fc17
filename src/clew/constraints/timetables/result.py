"""A finished timetable: its lessons, each with a room, as a list or as a grid."""

import os
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from clew.constraints.answer import Best
from clew.constraints.timetables.grid import Grid, as_text, grid_of
from clew.constraints.timetables.model import Model
from clew.constraints.timetables.obstacles import noun
from clew.constraints.timetables.polish import members
from clew.errors import BadInput
from clew.files.output import format_of, save_csv, save_text
from clew.messages import count


class Lesson(NamedTuple):
    """One meeting of an event. Without days or rooms, `day` or `room` is None; so is a number that is unknown.

    >>> from clew.constraints import timetable
    >>> timetable({"Art": ["Ann", "Bo"]}, ["Mon"], rooms={"Hall": 30}).lessons
    [Lesson(event='Art', day=None, period='Mon', room='Hall', size=2, seats=30)]
    """

    event: Any
    day: Any
    period: Any
    room: Any
    size: int | None
    seats: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Timetable(Best):
    """`lessons` are in order of time. `cost` counts the periods up to the last that is used.

    `unseated` counts the seats that lessons lack, which is 0 except in a format that lets rooms be overfull.

    >>> from clew.constraints import timetable
    >>> plan = timetable({"Art": ["Ann", "Bo"], "Latin": ["Ann"]})
    >>> plan.cost, [lesson.event for lesson in plan.of("Bo")]
    (2, ['Art'])
    """

    lessons: list[Lesson]
    cost: int
    unseated: int
    notes: tuple[str, ...]
    _model: Model
    _fewest: bool

    def of(self, name: Any) -> list[Lesson]:
        """Return the lessons of a person, an event or a room; or all, for None."""
        if name is None:
            return self.lessons
        model = self._model
        kind, name = model.identify(name)
        if kind == "room":
            return [lesson for lesson in self.lessons if lesson.room == name]
        events = {name} if kind == "event" else {model.events[event] for event in model.attends[name]}
        return [lesson for lesson in self.lessons if lesson.event in events]

    def grid(self, name: Any = None) -> str:
        """Draw the whole timetable as text, or that of one person, event or room."""
        return as_text(self.cells(name))

    def cells(self, name: Any = None) -> Grid:
        """Return the grid's rows, headings included. Each cell is a list of entries."""
        shown = self.cost if self._fewest else len(self._model.week.periods)
        return grid_of(self.of(name), self._model, shown)

    def save(self, path: str | os.PathLike[str], name: Any = None, *, grid: bool = False) -> None:
        """Write the whole timetable, or that of one person, event or room.

        A `.csv` file gets a row for each lesson or, with `grid`, for each period. A `.txt` file gets the drawn grid,
        and a `.sol` file the answer to a `.ctt` file.
        """
        ending, lessons = output_format(path, grid, self._model.request.may_overfill), self.of(name)
        if ending == ".txt":
            save_text(path, self.grid(name) + "\n")
        elif ending == ".sol":
            save_text(path, "".join(f"{one.event} {one.room} {one.day} {one.period}\n" for one in lessons))
        elif grid:
            save_csv(path, (map("\n".join, row) for row in self.cells(name)))
        else:
            used = [field for field in Lesson._fields if any(getattr(one, field) is not None for one in self.lessons)]
            save_csv(path, [used or Lesson._fields, *([getattr(one, field) for field in used] for one in lessons)])

    @property
    def summary(self) -> str:
        """What was placed, and how well."""
        placed = count(len(self.lessons), noun(self._model))
        if not self._fewest:
            return f"{placed} in {count(len(self._model.week.periods), 'period')}, with no clash"
        proof = "the fewest there are" if self.optimal else f"not proven best; at least {self.bound:,} are needed"
        return f"{placed} in {count(self.cost, 'period')}, {proof}"

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"lessons": [lesson._asdict() for lesson in self.lessons]}

    def __repr__(self) -> str:
        return f"<Timetable of {self.summary}>"


def output_format(path: str | os.PathLike[str], grid: bool, competition: bool) -> str:
    """Return the ending of a name under which a timetable can be saved."""
    ending = format_of(path, (".csv", ".txt") if grid else (".csv", ".txt", ".sol"))
    if ending == ".sol" and not competition:
        raise BadInput(f"a .sol file answers a .ctt file; end the name of {os.fspath(path)} in .csv")
    return ending


def timetable_of(
    model: Model, held: list[int], fewest: bool, bound: int, method: str, why: str, expanded: int
) -> Timetable:
    """Make the answer from the set of events in each period."""
    request, lessons = model.request, []
    usual: dict[int, int] = {}
    for period, events in enumerate(held):
        day, hour = model.week.periods[period] if model.week.days else (None, model.week.periods[period])
        rooms = _seat(model, members(events), period, usual) if model.rooms and events else {}
        for event in members(events):
            name = model.events[event]
            room = model.rooms[rooms[event]] if rooms else request.venues.get(name)
            lessons.append(Lesson(name, day, hour, room, model.sizes[event], (request.rooms or {}).get(room)))
    cost = max((period + 1 for period, events in enumerate(held) if events), default=0)
    return Timetable(
        lessons=lessons,
        cost=cost,
        optimal=cost == bound,
        bound=bound,
        unseated=sum(max(0, (lesson.size or 0) - lesson.seats) for lesson in lessons if lesson.seats is not None),
        method=method,
        why=why,
        expanded=expanded,
        notes=tuple(request.notes),
        _model=model,
        _fewest=fewest,
    )


def _seat(model: Model, events: Iterable[int], period: int, usual: dict[int, int]) -> dict[int, int]:
    """Give each event its usual room if that will do, or else the smallest that will, or else the largest.

    Larger events choose first, so whichever room one takes, it leaves as good a choice to the rest.
    """
    free, rooms = model.open[period].nonzero()[0].tolist(), {}
    for event in sorted(events, key=lambda event: -model.heads[event]):
        fitting = free[bisect_left(free, model.heads[event], key=model.seats.__getitem__) :] or free[-1:]
        rooms[event] = usual[event] = usual[event] if usual.get(event) in fitting else fitting[0]
        free.remove(rooms[event])
    return rooms
