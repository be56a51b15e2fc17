"""What an organiser asks for, in their own names, whether it came from Python or from files."""

import operator
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from clew.errors import BadInput
from clew.messages import quote

MOST_COUNT = 10**9  # of seats or lessons, so that no sum of them overflows


class Absence(NamedTuple):
    """A time at which a person, an event or a room is not to be had. `kind` says which, if that is known."""

    kind: str | None
    name: Any
    when: Any
    place: Callable[[], str] = str  # gives the file and line, to begin a message with


@dataclass
class Request:
    """`events` holds each event's people. A room's seats are None if it is large enough for anything."""

    events: dict[Any, list[Any]] = field(default_factory=dict)
    lessons: dict[Any, int] = field(default_factory=dict)
    sizes: dict[Any, int | None] = field(default_factory=dict)  # None where whole classes of unknown size attend
    venues: dict[Any, Any] = field(default_factory=dict)  # the rooms of events that bring their own
    rooms: dict[Any, int | None] | None = None
    absences: list[Absence] = field(default_factory=list)
    days: Any = None
    periods: Any = None
    may_overfill: bool = False
    notes: list[str] = field(default_factory=list)


def spelling(name: object) -> str:
    """Return what is the same in every way of typing a name."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split()).rstrip(".")


def is_count(text: str) -> bool:
    """Say whether a text spells a whole number that is below `MOST_COUNT`."""
    return text.isdecimal() and len(text) < 10


def whole(value: Any, what: str, most: int = MOST_COUNT) -> int:
    """Return a count, or say what is wrong with it."""
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        number = -1
    if isinstance(value, bool) or not 0 <= number <= most:
        raise BadInput(f"{what} must be a whole number from 0 to {most:,}, not {quote(value)}")
    return number


def names_in(given: Any, what: str) -> list[Any]:
    """Return the names in a collection. Those in a set are sorted, so that every run sees the same order."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise BadInput(f"{what} must be a list, not {quote(given)}")
    names = sorted(given, key=repr) if isinstance(given, set | frozenset) else list(given)
    try:
        hash(tuple(names))
    except TypeError as error:
        raise BadInput(f"{what} must be names, numbers or tuples: {error}") from None
    return names


def numbered_or_named(given: Any, what: str, most: int) -> list[Any]:
    """Return the names of days, periods or rooms. If only their number is given, they count from 1."""
    if not isinstance(given, Iterable):
        return list(range(1, whole(given, f"the number of {what}", most) + 1))
    names = names_in(given, f"the {what}")
    whole(len(names), f"the number of {what}", most)
    seen = set()
    for name in names:
        if name in seen:
            raise BadInput(f"{quote(name)} stands twice among the {what}")
        seen.add(name)
    return names


def entries(given: Any, what: str) -> Iterable[tuple[Any, Any]]:
    """Return the items of a dict, or of a pandas series."""
    if not is_keyed(given):
        raise BadInput(f"give {what}, not this {type(given).__name__}")
    return list(given.items())


def is_keyed(given: Any) -> bool:
    """Say whether something holds a value for each name. A data frame has items too, but they are its columns."""
    return hasattr(given, "items") and not hasattr(type(given), "columns")
