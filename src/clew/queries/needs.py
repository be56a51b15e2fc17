"""What a table says that its stops need: a demand, a time window and a time for service."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from math import inf
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.cells import Durations, as_float
from clew.files.tables import Table
from clew.messages import listing, option, quote
from clew.queries import times
from clew.spaces.graphs.columns import words

# A column is known by its name without these words, and without a unit of time.
FILLERS = {"time", "times", "date", "tw", "delivery", "deliver", "arrival", "arrive", "at", "in", "hh", "mm"}
ROLES = {
    "earliest": "earliest|early|open|opens|opening|ready|after|from|start|not before|window start|window from",
    "latest": "latest|late|close|closes|closing|due|deadline|before|until|by|to|end|not after|window end|window to",
    "window": "window|slot|timeslot|timewindow",
    "service": "service|service duration|duration|dwell|unloading|unload|stay|visit duration|stop duration",
}
LOADS = {"demand", "demands", "load", "quantity", "qty", "weight", "kg", "volume", "parcels", "packages", "pallets"}
LOADS |= {"boxes", "crates", "items", "units"}


def role_of(column: str) -> str | None:
    """Return what a column's name says that it holds.

    >>> [role_of(name) for name in ("Due time", "service_min", "Weight (kg)", "ship to")]
    ['latest', 'service', 'demand', None]
    """
    phrase = " ".join(word for word in words(column) if word not in FILLERS and word not in times.UNITS)
    role = next((role for role, names in ROLES.items() if phrase in names.split("|")), None)
    return role or ("demand" if LOADS.intersection(words(column)) else None)


def columns_by_role(table: Table, columns: Iterable[str]) -> dict[str, str]:
    """Return the column for each role. Of several that could be the demand, one must say so, or none is taken."""
    found: dict[str, list[str]] = {}
    for column in columns:
        role = role_of(column)
        is_plain = role == "latest" or role in words(column)
        # Words such as "to" and "items" also head columns of other things, which hold no figures.
        if role and (is_plain or re.search(r"\d", "".join(table.cells[column][:200].tolist()))):
            found.setdefault(role, []).append(column)
    loads = found.pop("demand", [])
    loads = [column for column in loads if "demand" in column.lower()] or [*filter(table.has_figures, loads)]
    if "window" in found:
        found["window"] += found.get("earliest", []) + found.get("latest", [])
    for rivals in found.values():
        if len(rivals) > 1:
            raise BadInput(f"the columns {listing(map(quote, rivals), 'and')} say the same kind of thing; keep one")
    return {role: column for role, (column,) in found.items()} | ({"demand": loads[0]} if len(loads) == 1 else {})


def read_needs(table: Table, columns: dict[str, str], clock: bool) -> dict[str, Sequence[float]]:
    """Return the fields of the stops that these columns give. Without a `clock`, times are plain numbers."""
    needs: dict[str, Sequence[float]] = {}
    dates: set[str] = set()

    def moment(text: str, blank: float) -> float:
        date, time = times.date_and_time(text)
        dates.update([date] if date else ())
        if len(dates) > 1:
            raise ValueError("but another row has another date; plan one day at a time")
        return blank if not text else times.clock_time(time) if clock else _plain_time(text)

    def span(text: str) -> tuple[float, ...]:
        return tuple(map(moment, times.window(text), (-inf, inf))) if text else (-inf, inf)

    for role, column in columns.items():
        blank = {"earliest": -inf, "latest": inf}.get(role, 0)
        if role == "window":
            needs["earliest"], needs["latest"] = zip(*_each(table, column, span), strict=True)
        elif (
            role == "demand" or isinstance(table.cells[column], Durations) or (not clock and table.has_figures(column))
        ):
            needs[role] = _numbers(table, column, blank, role != "demand" and not clock)
        elif role == "service":
            unit = unit_of(column) or 60
            needs[role] = _each(table, column, lambda text: _length(text, unit, clock))  # noqa: B023
        else:
            needs[role] = _each(table, column, lambda text: moment(text, blank))  # noqa: B023
    if (closed := np.greater(needs.get("earliest", -inf), needs.get("latest", inf))).any():
        hint = "; use the 24-hour clock, and 25:00 for an hour past midnight" * clock
        table.refuse(closed, columns.get("window") or columns["latest"], f"so it closes before it opens{hint}")
    return needs


def unit_of(column: str) -> int | None:
    """Return the seconds in the unit that a column's name gives."""
    return next((times.UNITS[word] for word in words(column) if word in times.UNITS), None)


def departure(depart: Any, clock: bool) -> float:
    """Return the time that the option `depart` gives."""
    if isinstance(depart, timedelta) and clock:
        return depart.total_seconds()
    try:
        return times.clock_time(times.date_and_time(str(depart))[1]) if clock else _plain_time(str(depart))
    except ValueError as fault:
        raise BadInput(f"{option('depart')} is {quote(depart)}, {fault}") from None


def _each(table: Table, column: str, read: Callable[[str], Any]) -> list[Any]:
    values = []
    for row, text in enumerate(table.text(column, required=False)):
        try:
            values.append(read(text))
        except ValueError as fault:
            table.refuse(np.arange(len(table)) == row, column, str(fault))
    return values


def _numbers(table: Table, column: str, blank: float, is_plain_time: bool) -> list[float]:
    if is_plain_time:  # for its message about a time of day
        _each(table, column, lambda text: ":" in text and _plain_time(text))
    filled = table.only(~table.cells[column].empty)
    given = filled.numbers(column)
    if (wrong := ~((given >= 0) & (given < 1e100))).any():
        filled.refuse(wrong, column, "which is not an amount of 0 or more")
    values = iter(given.tolist())
    return [blank if empty else next(values) for empty in table.cells[column].empty]


def _length(text: str, unit: int, clock: bool) -> float:
    return 0 if not text else times.duration(text, unit) if clock else _plain_time(text)


def _plain_time(text: str) -> float:
    if not 0 <= (number := as_float(text.strip())) < 1e100:
        raise ValueError("but only a street map has a clock; give times as plain numbers, in the unit of the costs")
    return int(number) if number.is_integer() else number
