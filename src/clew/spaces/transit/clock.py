"""Moments. Inside, each is whole seconds since 1970, so that a change of the clocks is nothing special."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import TypeAlias
from zoneinfo import ZoneInfo, available_timezones

from clew.errors import BadInput
from clew.messages import listing, option, quote, suggestion

When: TypeAlias = datetime | time | str
TYPED = re.compile(
    r"(?:(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)[T,\s]+)?(\d\d?)(?::(\d\d)(?::(\d\d))?|(?=\s*[ap]))\s*(?:([ap])\.?m\.?)?",
    re.IGNORECASE,
)
FIRST_DAY, LAST_DAY = date(1900, 1, 1).toordinal(), date(9000, 1, 1).toordinal()  # clear of the ends of `datetime`


def zone_named(name: str) -> ZoneInfo:
    """Return a time zone, whatever the letter case of its name."""
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        known = {key.casefold(): key for key in available_timezones()}
        if (key := known.get(name.casefold().replace(" ", "_"))) is None:
            hint = suggestion(name, known.values()) or "; it takes a name such as Europe/Paris"
            raise BadInput(f"{quote(name)} is not a time zone{hint}") from None
        return ZoneInfo(key)


def one_zone(names: Iterable[str]) -> str:
    """Return the first of some time zones, which must all keep the same time, as Amsterdam and Brussels do."""
    zones = list(dict.fromkeys(zone_named(name).key for name in dict.fromkeys(names)))
    weeks = [datetime(2015, 1, 1, 12) + timedelta(weeks=week) for week in range(52 * 20)] if len(zones) > 1 else []
    if len({tuple(map(zone_named(zone).utcoffset, weeks)) for zone in zones}) != 1:
        raise BadInput(f"a timetable has one time zone, but this names {listing(map(quote, zones), 'and') or 'none'}")
    return zones[0]


def day_start(day: int, zone: ZoneInfo) -> int:
    """Return the moment from which the times of a day of service count: 12 hours before its noon."""
    return int(datetime.combine(date.fromordinal(day), time(12), zone).timestamp()) - 12 * 3600


def midnight(day: int, zone: ZoneInfo) -> int:
    """Return the moment at which a date begins."""
    return int(datetime.combine(date.fromordinal(day), time(), zone).timestamp())


def local(moment: int, zone: ZoneInfo) -> datetime:
    """Return a moment as clocks show it. Its offset is fixed, since Python subtracts within a zone by the clock."""
    return datetime.fromtimestamp(moment, _offset(moment // 900, zone))


@lru_cache(1024)
def _offset(quarter_hour: int, zone: ZoneInfo) -> timezone:
    shown = datetime.fromtimestamp(900 * quarter_hour, zone)
    return timezone(shown.utcoffset() or timedelta(), shown.tzname() or "")


def moment_of(when: When, zone: ZoneInfo, role: str, beside: int | None = None) -> float:
    """Return the moment that a user means. A time without a date is today, or on the date of the moment `beside`."""
    if isinstance(when, datetime):
        if when == when:  # pandas has a datetime for "not a time"
            return (when if when.tzinfo else datetime.combine(when, when.time(), zone)).timestamp()
    elif isinstance(when, time):
        its_zone = when.tzinfo or zone
        return datetime.combine(_today(its_zone, beside), when, its_zone).timestamp()
    elif isinstance(when, str):
        typed = when.strip()
        if len(typed) >= 15:  # too long to lack a date
            return _typed_moment(typed, zone, role, None)
        if typed.lower() == "now":
            return datetime.now(zone).timestamp()
        return _typed_moment(typed, zone, role, _today(zone, beside))
    raise BadInput(_how_to_write(when, role))


def _today(zone: tzinfo, beside: int | None) -> date:
    return (datetime.now(zone) if beside is None else datetime.fromtimestamp(beside, zone)).date()


@lru_cache(1024)
def _typed_moment(typed: str, zone: ZoneInfo, role: str, today: date | None) -> float:
    try:
        when = _parse(typed, today)
    except ValueError:
        raise BadInput(_how_to_write(typed, role)) from None
    if when.tzinfo:
        return when.timestamp()
    first, second = when.replace(tzinfo=zone), when.replace(tzinfo=zone, fold=1)
    if first.timestamp() > second.timestamp():
        raise BadInput(f"there is no {when:%H:%M} on {when.date()} in {zone.key}, since the clocks go forward")
    if first.timestamp() < second.timestamp():
        either = " or ".join(quote(choice.isoformat(" ", "minutes")) for choice in (first, second))
        raise BadInput(f"{when:%H:%M} comes twice on {when.date()}, since the clocks go back; write {either}")
    return first.timestamp()


def _parse(typed: str, today: date | None) -> datetime:
    if not (found := TYPED.fullmatch(typed)):
        if not re.search(r"\d[T ]\d", typed):  # a date alone does not say when
            raise ValueError
        return datetime.fromisoformat(typed)
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    if found[7]:
        if hour > 12:
            raise ValueError
        hour = hour % 12 + 12 * (found[7].lower() == "p")
    return datetime.combine(today if today and not year else date(year, month, day), time(hour, minute, second))


def _how_to_write(when: object, role: str) -> str:
    return f"{option(role)} takes a date and time such as '2025-01-31 08:30', a time today or 'now', not {quote(when)}"
