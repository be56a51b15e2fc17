"""The `.ctt` format of the International Timetabling Competition 2007, track 3: a week of courses in curricula.

Its hard rules are clew's own. Seats are a soft rule there, so a room may be overfull. Days and periods count from 0.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

from clew.constraints.timetables.request import Absence, Request, is_count
from clew.constraints.timetables.week import MOST_PERIODS
from clew.errors import BadInput
from clew.files.text import read_lines
from clew.messages import quote

Lines: TypeAlias = list[tuple[int, list[str]]]

# section: the heading that counts its lines, and what a line holds; # marks a number
SECTIONS = {
    "courses": ("Courses", "course teacher #lectures #days #students"),
    "rooms": ("Rooms", "room #seats"),
    "curricula": ("Curricula", "curriculum #courses course..."),
    "unavailability_constraints": ("Constraints", "course #day #period"),
}


def read_itc(path: Path) -> Request:
    """Read a `.ctt` file. Each teacher and each curriculum is a person."""
    heads, sections = _split(read_lines(path))
    days, periods = (_head(heads, name) for name in ("Days", "Periods_per_day"))
    if days * periods > MOST_PERIODS:
        raise BadInput(f"a timetable has at most {MOST_PERIODS:,} periods, and this one has {days * periods:,}")
    request = Request(days=range(days), periods=range(periods), may_overfill=True)
    for _, (course, teacher, lectures, _, students) in _lines(heads, sections, "courses"):
        request.events[course], request.lessons[course], request.sizes[course] = [teacher], int(lectures), int(students)
    request.rooms = {room: int(seats) for _, (room, seats) in _lines(heads, sections, "rooms")}
    teachers = {people[0] for people in request.events.values()}
    for line, (curriculum, size, *courses) in _lines(heads, sections, "curricula"):
        if int(size) != len(courses):
            raise BadInput(f"line {line:,} announces {size} courses but has {len(courses):,}")
        for course in dict.fromkeys(courses):
            if course not in request.events:
                raise BadInput(f"line {line:,} has the course {quote(course)}, which is not among the COURSES")
            request.events[course].append(f"curriculum {curriculum}" if curriculum in teachers else curriculum)
    for line, (course, day, period) in _lines(heads, sections, "unavailability_constraints"):
        request.absences.append(
            Absence("event", course, (int(day), int(period)), partial("{}: line {:,}: ".format, path, line))
        )
    return request


def _split(text: str) -> tuple[dict[str, str], dict[str, Lines]]:
    heads: dict[str, str] = {}
    sections: dict[str, Lines] = {}
    section: Lines | None = None
    for line, content in enumerate(text.split("\n"), 1):
        name, colon, value = (part.strip() for part in content.casefold().partition(":"))
        if name == "end.":
            break
        if colon and not value and name in SECTIONS:
            section = sections.setdefault(name, [])
        elif section is None:
            heads[name] = value
        elif name:
            section.append((line, content.split()))
    return heads, sections


def _head(heads: dict[str, str], name: str) -> int:
    if not is_count(value := heads.get(name.casefold(), "")):
        raise BadInput(f"its heading needs a line such as '{name}: 5'")
    return int(value)


def _lines(heads: dict[str, str], sections: dict[str, Lines], name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the lines of a section, having checked their number and their form."""
    (heading, form), lines, seen = SECTIONS[name], sections.get(name, []), set()
    if (announced := _head(heads, heading)) != len(lines):
        raise BadInput(f"it announces {announced:,} {heading.lower()} but has {len(lines):,}; is it cut short?")
    for line, words in lines:
        fields = form.split()
        if fields[-1].endswith("..."):
            fields[-1:] = fields[-1:] * (len(words) - len(fields) + 1)
        if len(words) != len(fields) or not all(is_count(w) for w, f in zip(words, fields, strict=True) if f[0] == "#"):
            raise BadInput(f"line {line:,} must be of the form {form.replace('#', '')!r}, not {quote(' '.join(words))}")
        if words[0] in seen and heading != "Constraints":
            raise BadInput(f"line {line:,} repeats the {fields[0]} {quote(words[0])}")
        seen.add(words[0])
        yield line, words
