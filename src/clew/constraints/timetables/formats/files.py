"""The tables that an organiser has: who attends what, the rooms, and who cannot come when."""

from collections import defaultdict
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from clew.constraints.timetables.formats.itc import read_itc
from clew.constraints.timetables.formats.sheet import Rows, Sheet, noun_in
from clew.constraints.timetables.formats.toronto import read_toronto
from clew.constraints.timetables.request import Absence, Request, spelling
from clew.errors import BadInput
from clew.files.tables import Source
from clew.files.text import blaming, is_frame, suffix
from clew.messages import listing, quote

EVERY: list[Any] = [None]  # day or period
WHOLE_PROBLEMS = {".ctt": read_itc, ".stu": read_toronto, ".crs": read_toronto}


def _title(source: Source) -> str:
    return "the data frame" if is_frame(source) else Path(source).name


def read_events(sources: list[Source]) -> Request:
    """Read a Toronto or an ITC file, or any number of tables about events."""
    roll = Roll()
    for source in sources:
        with blaming(source):
            if not is_frame(source) and (reader := WHOLE_PROBLEMS.get(suffix(path := Path(source)))):
                if any(is_frame(other) or Path(other).with_suffix("") != path.with_suffix("") for other in sources):
                    raise BadInput("it holds all the events, so give no other file of them")
                return reader(path)
            roll.read(Sheet(source, "a header such as student, exam or subject, class, teacher"), _title(source))
    return roll.request()


class Roll:
    """Who attends what, gathered from tables. Names that differ only in letter case or blanks are the same."""

    def __init__(self) -> None:
        self.people: dict[str, dict[str, str]] = {}  # by event, each person's role
        self.facts: dict[str, dict[str, Any]] = defaultdict(dict)  # by event, its lessons, size and room
        self.spelled: dict[tuple[str, str], str] = {}
        self.notes: list[str] = []

    def read(self, sheet: Sheet, title: str) -> None:
        """Add a table with a row for each person, each event or each pair of them."""
        facts = _facts(sheet)
        columns = _roles(sheet, bool(facts))
        titles = columns.pop("event")
        names = {role: sheet.names(chosen) for role, chosen in columns.items() if chosen}
        events = sheet.names(titles) if titles else sheet.claim_ticks()
        if not any(events):
            raise BadInput(f"{'it holds no' if titles else 'no column names the'} events; it needs {sheet.example}")
        if not (facts or names):
            raise BadInput(f"no column says who attends; it needs {sheet.example}")
        # An empty cell, as under merged ones, would lose an enrolment. Only a list may be empty.
        for chosen in titles, columns["student"]:
            if chosen and not _is_list(chosen):
                sheet.table.text(chosen[0])
        if titles and "group" in names and ("lessons" in facts or noun_in(titles[0]) == ("subject", False)):
            events = self._one_for_each_class(events, names["group"], title)
        self._enrol(sheet, events, names, facts)
        if sheet.unclaimed:
            self.notes.append(f"{title}: not used: {listing(map(quote, sheet.unclaimed), 'and')}")

    def _one_for_each_class(self, events: Rows, groups: Rows, title: str) -> Rows:
        """In a school's table, Maths for 7A and Maths for 7B are two events."""
        classes = defaultdict(set)
        for subjects, group in zip(events, groups, strict=True):
            for subject in subjects:
                classes[spelling(subject)].add(spelling(group))
        if all(len(taught) == 1 for taught in classes.values()):
            return events
        self.notes.append(f"{title}: each row is an event of its own; to teach classes together, list them in one")
        pairs = zip(events, groups, strict=True)
        return [[f"{self._name('event', name)} {'+'.join(group)}".strip() for name in names] for names, group in pairs]

    def _enrol(self, sheet: Sheet, events: Rows, names: dict[str, Rows], facts: dict[str, list[Any]]) -> None:
        for row, listed in enumerate(events):
            people = {self._name("person", name): role for role, rows in names.items() for name in rows[row]}
            for event in (self._name("event", name) for name in listed):
                self.people.setdefault(event, {}).update(people)
                for fact, values in facts.items():
                    value = self._name("room", values[row]) if fact == "room" and values[row] else values[row]
                    if value not in (None, "") and self.facts[fact].setdefault(event, value) != value:
                        given = f"{quote(value)} as the {fact} of {quote(event)}"
                        earlier = quote(self.facts[fact][event])
                        raise BadInput(f"{sheet.table.where(row)} gives {given}, but an earlier row {earlier}")

    def _name(self, kind: str, name: str) -> str:
        return self.spelled.setdefault((kind, spelling(name)), name)

    def request(self) -> Request:
        """Return what was gathered. Teachers take no seat, and a class takes an unknown number."""
        sizes: dict[str, int | None] = {}
        for event, people in self.people.items():
            roles = list(people.values())
            sizes[event] = roles.count("student") or (None if roles or event in self.facts["lessons"] else 0)
        events = {event: list(people) for event, people in self.people.items()}
        return Request(events, self.facts["lessons"], sizes | self.facts["size"], self.facts["room"], notes=self.notes)


def _roles(sheet: Sheet, has_facts: bool) -> dict[str, list[str]]:
    """Claim the columns of events and of people. What `class` or a bare `name` holds depends on what is beside it."""
    columns = {role: sheet.claim(role) for role in ("event", "student", "teacher", "group")}
    if columns["student"] and not columns["event"]:
        columns["event"], columns["group"] = columns["group"], []
    if columns["event"] and not (has_facts or columns["student"] or columns["teacher"]):
        columns["student"] = sheet.claim_bare()
    elif columns["event"] and not columns["student"]:
        columns["student"] = _unannounced_people(sheet, columns)
    elif not columns["event"]:
        with_people = has_facts or columns["teacher"] or _is_list(columns["student"] + columns["group"])
        if with_people or not columns["student"]:
            columns["event" if with_people else "student"] = sheet.claim_bare()
    if columns["student"]:  # beside a student, a class is only where they belong
        sheet.unclaimed += columns.pop("group")
    return columns


def _unannounced_people(sheet: Sheet, columns: dict[str, list[str]]) -> list[str]:
    """Beside teachers, `name` may be an event's title or who attends it. To pass over people would hide clashes."""
    known = [column for chosen in columns.values() for column in chosen]
    bare, rows = sheet.claim_bare(), sheet.variety(known)
    recurs = bool(bare) and all(sheet.cells(bare[0])) and sheet.variety(columns["event"] + bare) > sheet.variety(bare)
    if recurs and sheet.variety(known + bare) > rows:
        return bare
    sheet.unclaimed += bare
    doubtful = bare if recurs else [column for column in sheet.unclaimed if sheet.variety([*known, column]) > rows]
    if doubtful:
        raise BadInput(f"column {quote(doubtful[0])} may say who attends; if so, head it 'student', or else remove it")
    return []


def _is_list(columns: list[str]) -> bool:
    return len(columns) > 1 or any((noun_in(column) or ("", False))[1] for column in columns)


def _facts(sheet: Sheet) -> dict[str, list[Any]]:
    """Claim the columns that tell an event's lessons, size and room."""
    facts: dict[str, list[Any]] = {}
    for fact in "lessons", "size":
        if claimed := sheet.claim_counts(fact == "lessons"):
            facts[fact] = claimed[1]
    for column in sheet.claim("room")[:1]:
        facts["room"] = sheet.cells(column)
    return facts


def read_rooms(source: Source) -> dict[str, int | None]:
    """Read the rooms, with their seats if a column has those."""
    with blaming(source):
        sheet = Sheet(source, "a header such as room, seats")
        seats = sheet.claim_counts(False)
        columns = sheet.claim("room") or sheet.claim_bare()
        if not columns or (not seats and any(map(sheet.table.has_figures, sheet.unclaimed))):
            raise BadInput(f"it is unclear which columns hold the rooms and their seats; it needs {sheet.example}")
        names = sheet.table.text(columns[0])
        sheet.table.refuse_repeats(columns[0], np.array([name.casefold() for name in names], object))
        if seats:
            sheet.table.text(seats[0])  # refuses an empty cell
        return dict(zip(names, seats[1] if seats else [None] * len(names), strict=True))


def read_absences(source: Source) -> list[Absence]:
    """Read who or what is unavailable, and when: on a day, in a period, or both."""
    with blaming(source):
        sheet = Sheet(source, "a header such as name, day, period")
        days, periods = sheet.claim("day"), sheet.claim("period")
        kinds = {"event": "event", "room": "room", "student": None, "teacher": "person", "group": None}
        whose = [(kind, columns) for role, kind in kinds.items() if (columns := sheet.claim(role))]
        whose = whose or [(None, columns) for columns in [sheet.claim_bare()] if columns]
        if not whose or not (days or periods):
            raise BadInput(f"it must say who is unavailable and when, under {sheet.example}")
        if sheet.unclaimed and any(map(sheet.table.has_figures, sheet.unclaimed)):
            raise BadInput(f"it is unclear what {listing(map(quote, sheet.unclaimed))} means; keep to {sheet.example}")
        named = [(kind, sheet.names(columns)) for kind, columns in whose]
        absences = []
        for row, (day, period) in enumerate(zip(sheet.names(days), sheet.names(periods), strict=True)):
            times: list[Any] = period
            if days and (day or period):
                times = list(product(day or EVERY, period or EVERY))
            names = [(kind, name) for kind, rows in named for name in rows[row]]
            if times and not names:
                raise BadInput(f"{sheet.table.where(row)} does not say who is unavailable")
            place = partial(
                lambda row: f"{_title(source) if is_frame(source) else source}: {sheet.table.where(row)}: ", row
            )
            absences += [Absence(kind, name, when, place) for (kind, name), when in product(names, times)]
        return absences
