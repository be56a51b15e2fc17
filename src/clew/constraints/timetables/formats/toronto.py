"""The Toronto exam sets (Carter, Laporte and Lee, 1996).

A line of the `.stu` file holds one student's exams. A line of the `.crs` file holds an exam and its enrolment.
"""

import re
from pathlib import Path

from clew.constraints.timetables.request import Request, is_count
from clew.errors import BadInput
from clew.files.text import read_lines
from clew.messages import count, quote


def read_toronto(path: Path) -> Request:
    """Read the pair of files, given either. A student is known by their line. The `.crs` file may be missing."""
    students, courses = _beside(path, ".stu"), _beside(path, ".crs")
    path.stat()
    if not students.exists():
        raise BadInput(f"it does not say who sits each exam; put {students.name} beside it")
    request, names = Request(), {}
    for line, words in _numbers(courses) if courses.exists() else ():
        if len(words) != 2 or int(words[0]) in names:
            raise BadInput(f"line {line:,} of {courses.name} must hold a new exam and its enrolment")
        names[int(words[0])], request.events[words[0]], request.sizes[words[0]] = words[0], [], int(words[1])
    listed = bool(names)
    for line, words in _numbers(students):
        for number, word in {int(word): word for word in words}.items():
            if listed and number not in names:
                raise BadInput(f"line {line:,} of {students.name} has the exam {word}, which {courses.name} lacks")
            request.events.setdefault(names.setdefault(number, word), []).append(f"student {line}")
    if not request.events:
        raise BadInput("it holds no exams")
    if odd := [exam for exam, size in request.sizes.items() if size != len(request.events[exam])]:
        raise BadInput(
            f"the files disagree on {count(len(odd), 'exam')}: {odd[0]} has {request.sizes[odd[0]]:,} students in "
            f"{courses.name} and {len(request.events[odd[0]]):,} in {students.name}; is one cut short?"
        )
    return request


def _beside(path: Path, ending: str) -> Path:
    swap = re.compile(r"\.(stu|crs)(?=(\.gz)?$)", re.IGNORECASE)
    return path.with_name(swap.sub(lambda old: ending.upper() if old[0].isupper() else ending, path.name))


def _numbers(path: Path) -> list[tuple[int, list[str]]]:
    rows = []
    for line, text in enumerate(read_lines(path).split("\n"), 1):
        words = text.replace(",", " ").replace(";", " ").split()
        for word in words:
            if not is_count(word):
                raise BadInput(f"line {line:,} of {path.name} holds {quote(word)}, where a whole number belongs")
        if words:
            rows.append((line, words))
    return rows
