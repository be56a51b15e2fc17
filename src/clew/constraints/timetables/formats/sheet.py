"""An organiser's table: what each column is about, and the names and lists in its cells."""

import re
from collections import Counter
from functools import cache
from typing import NoReturn, TypeAlias

import numpy as np

from clew.constraints.timetables.request import MOST_COUNT, spelling
from clew.errors import BadInput
from clew.files.cells import as_float
from clew.files.layout import rows_of
from clew.files.tables import Source, Table, Text, open_table
from clew.messages import listing, quote
from clew.spaces.graphs.columns import words

Rows: TypeAlias = list[list[str]]  # the names on each row

NOUNS = {
    "event": "exam examination event course subject module paper session talk workshop activity meeting lesson "
    "lecture unit choice",
    "student": "student person people pupil candidate attendee participant member delegate learner who "
    "child employee guest trainee player",
    "teacher": "teacher lecturer tutor instructor professor speaker staff invigilator host",
    "group": "class group form cohort curriculum curricula team",
    "room": "room hall venue classroom location",
    "day": "day date weekday",
    "period": "period slot time timeslot when unavailable away busy",
}
ROLE_OF = {noun: role for role, nouns in NOUNS.items() for noun in nouns.split()}
KEYS, TITLES = {"id", "code", "no", "nr", "number", "email", "ref"}, {"name", "title", "full"}
NAME_PARTS = {"first", "last", "given", "family", "surname", "forename", "firstname", "lastname"}
SIZES = {"size", "seats", "capacity", "places", "enrolment", "enrollment", "enrolled", "attendance", "headcount"}
REPEATS = {"weekly", "frequency", "repeats", "times"}
MEETINGS = {"lessons", "lectures", "sessions", "periods", "meetings"}
TICKS = {"x", "1", "1.0", "y", "yes", "true", "\u2713", "\u2714"}
CROSSES = {"", "0", "0.0", "n", "no", "false"}
NOTHING = re.compile(r"(?i)[-\u2013\u2014]+|#?n/a|none")  # what people type in place of an empty cell
FOOTER = re.compile(r"(?i)(grand |sub[ -]?)?totals?:?|```")
MARKS = ";", "|", "\n", ","  # between the names of a list; the first that a column uses is the one
FIGURE = re.compile(r"\d+(\.\d+)?([eE][-+]?\d+)?|\d,\d{3}")  # one number, and not a list of them
JOINT = re.compile(r"[/&+]|\band\b")  # which may stand between names, or within one


def noun_in(column: str) -> tuple[str, bool] | None:
    """Return the known noun that a heading is about, and whether it is plural: ('exam', True) for `Exam codes`."""
    said = [word for word in words(column.replace("(s)", "s")) if not word.isdecimal()]
    rest = [word for word in said if word.removesuffix("s") not in KEYS | TITLES]
    if len(rest) > 1:
        rest = [word for word in rest if word not in ("unavailable", "list", "of")]
    for noun in (rest[0], rest[0].removesuffix("s"), rest[0].removesuffix("es")) if len(rest) == 1 else ():
        if noun in ROLE_OF:
            plural = noun != rest[0] or noun in ("people", "curricula", "staff", "unavailable")
            return noun, plural or any(word.endswith("s") for word in said if word != rest[0])
    return None


def role_of(column: str) -> str | None:
    """Return what a column's heading says that it holds."""
    return ROLE_OF[noun[0]] if (noun := noun_in(column)) else None


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    known = [noun_in(cell) or set(words(cell)) <= KEYS | TITLES | NAME_PARTS | SIZES for cell in filled if words(cell)]
    return any(known) and (len(filled) > 1 or not re.search(r"\d", filled[0]))


def _is_wide_header(cells: list[str]) -> bool:
    return _is_header(cells) and sum(map(bool, cells)) > 1


def _laid_out(text: Text) -> Table:
    # A lone noun may be the title above the header, so it is the header only if nothing wider is.
    layout = text.layout(_is_wide_header, True)
    if not _is_header(layout.names or []) or layout.separator == " ":
        lone = next((row for row in rows_of(text.start.split("\n", 30)[:30], ",") if _is_header(row.cells)), None)
        if lone and len(lone.cells) == 1 and noun_in(lone.cells[0]):
            layout = layout._replace(separator="\t", width=1, names=lone.cells, skip=lone.last_line)
    names = list(layout.names or [""])
    while len(names) > 1 and not names[-1]:
        names.pop()
    table = text.table(layout._replace(width=len(names), names=names))
    # A list may run on through the cells to the right of its heading.
    if (last := noun_in(names[-1])) and (last[1] or names[-1][-1].isdecimal()):
        names += [f"{names[-1]} {place + 2}" for place in range(table.filled_sizes.max(initial=0) - len(names))]
    return table if len(names) == table.width else text.table(layout._replace(width=len(names), names=names))


class Sheet:
    """A table with a header. Columns are claimed one role at a time, and `unclaimed` holds the rest."""

    def __init__(self, source: Source, example: str) -> None:
        opened = open_table(source, _is_header)
        self.table = table = _laid_out(opened) if isinstance(opened, Text) else opened
        if not _is_header(table.columns):
            raise BadInput(f"it needs {example}")
        table.refuse_ragged(short=False)
        table.keep(~table.cells[table.columns[0]].texts().map(lambda cell: bool(FOOTER.fullmatch(cell))))
        if len(table.columns) > 1:  # lists that were pasted together repeat their header
            one, other = (table.cells[column].texts().map(column.__ne__) for column in table.columns[:2])
            table.keep(one | other)
        self.example, self.unclaimed = example, table.columns

    def cells(self, column: str) -> list[str]:
        """Return a column's cells, with '' for an empty one."""
        texts = self.table.cells[column].texts()
        return texts.respelled(["" if NOTHING.fullmatch(cell) else cell for cell in texts.distinct]).tolist()

    def claim(self, role: str) -> list[str]:
        """Return the columns in a role. Of `exam code` and `exam title` one is taken, of `exam 1` and `exam 2` both."""
        by_noun: dict[str, list[str]] = {}
        for column in self.unclaimed:
            if (noun := noun_in(column)) and ROLE_OF[noun[0]] == role:
                by_noun.setdefault(noun[0], []).append(column)
        if role == "event" and len(by_noun) > 1:
            rivals = listing(quote(columns[0]) for columns in by_noun.values())
            raise BadInput(f"it is unclear whether {rivals} names the events; rename the other")
        chosen = [column for columns in by_noun.values() for column in _surest(columns)]
        self._take([column for columns in by_noun.values() for column in columns])
        return chosen

    def claim_bare(self) -> list[str]:
        """Return the columns such as `id` and `name`, which do not say what they name."""
        bare = [column for column in self.unclaimed if set(words(column)) <= KEYS | TITLES | NAME_PARTS]
        return _surest(self._take([column for column in bare if words(column)]))

    def claim_counts(self, of_meetings: bool) -> tuple[str, list[int | None]] | None:
        """Return the column of lessons a week, or else of heads or seats, with None for an empty cell."""
        for column in self.unclaimed:
            said = set(words(column))
            counted = said & {"count", "total", "num"} or {"number", "of"} <= said or {"no", "of"} <= said
            if of_meetings:
                # An exam's hours are its length, and a course's are its lessons.
                hours = "hours" in said and not any("exam" in other.casefold() for other in self.table.columns)
                meetings = (hours or said & MEETINGS) and self.table.has_figures(column)
                fits = meetings or said & REPEATS or {"per", "week"} <= said
            else:
                fits = said & SIZES or counted or self._counts_heads(column)
            if fits:
                return column, self.counts(self._take([column])[0])
        return None

    def _counts_heads(self, column: str) -> bool:
        """Say whether a column such as `students` tells how many attend, and not who: one number to each event."""
        noun, plural = noun_in(column) or ("", False)
        if not plural or ROLE_OF[noun] != "student" or len(words(column)) > 1:
            return False
        roles = {other: role_of(other) for other in self.table.columns if other != column}
        if column == self.table.columns[0] and "teacher" not in roles.values():  # a row for each student, by number
            return False
        cells = [cell for cell in self.cells(column) if cell]
        odd = [cell for cell in cells if not FIGURE.fullmatch(cell)]
        if 2 * len(odd) >= len(cells) or any(re.search(r"\d\D+\d|[;|]", cell) for cell in odd):
            return False
        others = [other for other, role in roles.items() if role == "student" and any(self.cells(other))]
        keys = [other for other, role in roles.items() if role in ("event", "group", "teacher")] or list(roles)
        return not others and self.variety(keys) == len(self.table)

    def variety(self, columns: list[str]) -> int:
        """Count the rows that differ in these columns."""
        return len(set(zip(*map(self.cells, columns), strict=True)))

    def counts(self, column: str) -> list[int | None]:
        """Return a column of whole numbers."""
        cells = self.table.cells[column]
        numbers = cells.texts().map(_count, float)
        right = (numbers >= 0) & (numbers <= MOST_COUNT) & (np.floor(numbers) == numbers)
        if (wrong := ~cells.empty & ~right).any():
            self.table.refuse(wrong, column, f"which is not a whole number from 0 to {MOST_COUNT:,}")
        return [None if np.isnan(number) else int(number) for number in numbers]

    def claim_ticks(self) -> Rows:
        """Return the headings that each row has ticked, among the columns that hold nothing else."""
        cells = {column: [cell.casefold() for cell in self.cells(column)] for column in self.unclaimed}
        ticked = self._take([column for column in cells if set(cells[column]) <= TICKS | CROSSES])
        in_use = TICKS.intersection(cell for column in ticked for cell in cells[column])
        for column in self.unclaimed:  # one odd cell must not lose an event
            odd = [row for row, cell in enumerate(cells[column]) if cell not in TICKS | CROSSES]
            if in_use.intersection(cells[column]) and 2 * len(odd) <= len(self.table):
                held = f"{self.table.where(odd[0])}: column {quote(column)} holds {quote(cells[column][odd[0]])}"
                raise BadInput(f"{held}, among ticks; write {quote(min(in_use))} or nothing, or remove the column")
        return [[column for column in ticked if cells[column][row] in TICKS] for row in range(len(self.table))]

    def _take(self, columns: list[str]) -> list[str]:
        self.unclaimed = [column for column in self.unclaimed if column not in columns]
        return columns

    def names(self, columns: list[str]) -> Rows:
        """Return the names that each row has in these columns."""
        if columns and all(NAME_PARTS.intersection(words(column)) for column in columns):
            rows = zip(*map(self.cells, columns), strict=True)
            return [[" ".join(filter(None, parts))] if any(parts) else [] for parts in rows]
        lists = [self._lists(column) for column in columns]
        return [[name for names in lists for name in names[row]] for row in range(len(self.table))]

    def _lists(self, column: str) -> Rows:
        cells = self.cells(column)
        mark = _mark(column, set(cells) - {""})
        if mark not in MARKS[:2]:
            _refuse_joined(column, {name for cell in set(cells) for name in _parts(cell, mark)})
        split = cache(lambda cell: _parts(cell, mark))
        return [split(cell) for cell in cells]


def _count(cell: str) -> float:
    """Nobody counts in thousandths, so a mark before three digits stands between thousands."""
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,.' \xa0\u202f]\d{3})+", cell)
    return as_float(re.sub(r"\D", "", cell) if grouped else cell.replace(",", "."))


def _surest(columns: list[str]) -> list[str]:
    """Choose among columns about one thing. An id tells namesakes apart, which a name does not."""
    keys = [column for column in columns if KEYS.intersection(word.removesuffix("s") for word in words(column))]
    columns = keys or [column for column in columns if NAME_PARTS.intersection(words(column))] or columns
    stems = [[word for word in words(column) if not word.isdecimal()] for column in columns]
    alike = [column for column, stem in zip(columns, stems, strict=True) if stem == stems[0]]
    return columns if columns and NAME_PARTS.intersection(stems[0]) else alike


def _parts(cell: str, mark: str | None) -> list[str]:
    parts = [cell] if mark is None else re.split(f"[{mark}\n]", cell)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _mark(column: str, cells: set[str]) -> str | None:
    """Return what parts the names in a column's cells. Commas and blanks also occur within names."""
    noun, plural = noun_in(column) or ("", False)
    mark = next((mark for mark in MARKS if any(mark in cell for cell in cells)), " ")
    lists = [[spelling(part) for part in _parts(cell, mark)] for cell in cells]
    several = [names for names in lists if len(names) > 1]
    if mark not in ", " or (mark == "," and plural) or ROLE_OF.get(noun) in ("day", "period"):
        return None if mark == " " else mark
    if mark == " " and not plural:
        return None
    if mark == " " and all(re.search(r"\d", name) for names in lists for name in names):
        return mark
    alone, seen = {names[0] for names in lists if len(names) == 1}, Counter(n for names in lists for n in set(names))
    if mark == "," and any(alone.issuperset(names) for names in several):
        return mark
    # People share first names and surnames, but the titles of events seldom share all their parts.
    doubtful = [names for names in several if alone.intersection(names) and (mark == "," or alone.issuperset(names))]
    if ROLE_OF.get(noun) == "event":
        doubtful += [names for names in several if all(seen[name] > 1 for name in names)]
    elif mark == ",":
        doubtful += [names for names in several if len(names) > 2]
    if doubtful:
        _doubt(f"{mark} ".replace("  ", " ").join(min(doubtful)), column)
    return None


def _refuse_joined(column: str, names: set[str]) -> None:
    """Refuse `7A/7B` or `Ann and Bo` where 7A or Ann stands alone too, and `Art & Law` where both do."""
    role = role_of(column)
    joined = sorted(filter(JOINT.search, names)) if role not in ("day", "period") else []
    alone = set(map(spelling, names)) if joined else set()
    for name in joined:
        known = [spelling(part) in alone for part in JOINT.split(name)]
        if all(known) or (any(known) and role in ("student", "teacher", "group")):
            _doubt(name, column)


def _doubt(cell: str, column: str) -> NoReturn:
    raise BadInput(f"{quote(cell)} in column {quote(column)} may be one name or several; put ; between or after names")
