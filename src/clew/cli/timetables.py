"""`clew timetable`."""

import re
from pathlib import Path
from typing import Any

import click

from clew import constraints
from clew.cli import optimising, options
from clew.cli.printing import say, say_fields, say_json
from clew.constraints.timetables.request import is_count
from clew.constraints.timetables.result import Timetable, output_format
from clew.constraints.timetables.week import SPAN, WEEKDAYS, weekday
from clew.errors import BadInput
from clew.files.text import suffix
from clew.messages import count

MOST_SHOWN = 200  # lessons; a larger grid is for a file


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.FILE)
@click.option("--periods", metavar="N|NAMES", help="8, or 9:00,11:00,14:00, or 5x6 for five days of six.")
@click.option("--days", metavar="N|NAMES", help="5, or Mon-Fri, or Sat,Sun. Each has all the periods.")
@click.option("--fewest", is_flag=True, help="Use as few of the periods as can be. Without --periods, it always does.")
@click.option("--rooms", metavar="FILE|N", help="A table with the columns room and seats, or a number of rooms.")
@click.option("--unavailable", type=options.FILE, metavar="FILE", help="A table with the columns name, day and period.")
@click.option("--for", "name", metavar="NAME", help="Show and write only the lessons of this person, event or room.")
@click.option("-o", "--output", type=options.FILE, metavar="OUT.csv", help="Write a row for each lesson; or .sol.")
@click.option("--grid", type=options.FILE, metavar="GRID.csv", help="Write the grid for a spreadsheet; or .txt.")
@optimising.timeout
@options.as_json
def timetable(
    files: tuple[Path, ...], name: str | None, output: Path | None, grid: Path | None, as_json: bool, **asked: Any
) -> None:
    """Put exams or lessons into periods and rooms, so that nobody and no room is booked twice.

    FILE is a table of who attends what, with columns such as student and exam, or subject, class, teacher, lessons
    and size. A cell may hold a list, parted by semicolons. Toronto (.stu) and ITC 2007 (.ctt) files are read too.

    \b
    Example: clew timetable examples/exams.csv --rooms examples/halls.csv
    """
    if week := re.fullmatch(r"\s*(\d+)\s*[xX*\xd7]\s*(\d+)\s*", asked["periods"] or ""):
        if asked["days"]:
            raise BadInput(f"--periods {asked['periods']} sets the days too; with --days, give --periods {week[2]}")
        asked["days"], asked["periods"] = week.groups()
    asked |= {"days": _names(asked["days"]), "periods": _names(asked["periods"])}
    if asked["rooms"] is not None:
        asked["rooms"] = int(asked["rooms"]) if is_count(asked["rooms"]) else Path(asked["rooms"])
    _check_outputs([*files, *(value for value in asked.values() if isinstance(value, Path))], output, grid)

    def show(found: Timetable) -> None:
        lessons = found.of(name)
        if output:
            found.save(output, name)
        if grid:
            found.save(grid, name, grid=True)
        if as_json:
            written = {"output": output and str(output), "grid": grid and str(grid)}
            say_json(found.to_json() | {"lessons": [lesson._asdict() for lesson in lessons]} | written)
            return
        fields = _summary(found)
        if len(lessons) <= MOST_SHOWN:
            say(*found.grid(name).split("\n"), "")
        elif not (output or grid):
            fields.append(("lessons", "too many to show; write them with -o or --grid, or choose some with --for"))
        say_fields(fields + [("saved", str(path)) for path in (output, grid) if path])

    optimising.show_best(lambda: constraints.timetable(files, **asked), show)


def _check_outputs(sources: list[Path], output: Path | None, grid: Path | None) -> None:
    """Refuse before the search what could not be written after it."""
    for path, as_grid in (output, False), (grid, True):
        if path:
            output_format(path, as_grid, suffix(sources[0]) == ".ctt")
    if output and grid and output.resolve() == grid.resolve():
        raise BadInput("--output and --grid name the same file")
    for source in sources:
        options.protect(source, output, grid)


def _names(typed: str | None) -> int | list[str] | None:
    """Return the number that was typed, or the names. `Mon-Fri` stands for five."""
    if typed is None or is_count(typed.strip()):
        return None if typed is None else int(typed)
    names = []
    for name in filter(None, map(str.strip, typed.split(";" if ";" in typed else ","))):
        match [weekday(end) for end in SPAN.split(name)]:
            case [int(first), int(last)]:
                names += [WEEKDAYS[(first + day) % 7][:3] for day in range((last - first) % 7 + 1)]
            case _:
                names.append(name)
    # Taken for one name, `P1-P8` or `am pm` would quietly shrink the week.
    if len(names) == 1 and not re.search("[,;]", typed) and not re.fullmatch(r"[^\W\d]\w*|\d+(:\w+|[ap]m)", names[0]):
        raise BadInput(f"{typed} is neither a whole number nor a list of names; put a comma between or after names")
    return names


def _summary(found: Timetable) -> list[tuple[str, str]]:
    short = sum(lesson.seats is not None and (lesson.size or 0) > lesson.seats for lesson in found.lessons)
    seats = (
        f"{found.unseated:,} too few, over {count(short, 'lesson')}; not proven least" if short else "everyone has one"
    )
    return [
        ("timetable", found.summary),
        *([("seats", seats)] if any(lesson.seats is not None for lesson in found.lessons) else []),
        ("needs", f"at least {count(int(found.bound), 'period')}: {found.why}"),
        ("method", f"{found.method}, after {count(found.expanded, 'node')}"),
        *(("note", note) for note in found.notes),
    ]
