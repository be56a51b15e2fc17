"""Messages speak their reader's language: `(row, column)` and `wall=0` in Python, `x,y` and `--wall 0` in a shell."""

import reprlib
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextvars import ContextVar

from clew.errors import BadInput

in_shell = ContextVar("in_shell", default=False)

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80
_brief.maxtuple = 16
BLANKS = "\xa0\u2009\u202f\u3000\u200c\u200d"  # spaces and joiners that are part of ordinary names


def quote(value: object) -> str:
    """Show a user's value briefly, on one line, with control characters escaped."""
    return _brief.repr(value)


def cell(place: Sequence[int]) -> str:
    """Format a cell of a grid."""
    numbers = tuple(map(int, place))
    return ",".join(map(str, reversed(numbers))) if in_shell.get() else str(numbers)


def option(name: str, value: object = ...) -> str:
    """Format an option as the reader would type it."""
    if not in_shell.get():
        return f"{name}=" if value is ... else f"{name}={value!r}"
    flag = "--" + name.replace("_", "-")
    if value is False:
        return "--no-" + flag[2:]
    value = "none" if value is None else value
    return flag if value is ... or value is True else f"{flag} {value}"


def flag(name: str, value: object) -> bool:
    """Return an option that is on or off. A word such as "no" would otherwise count as on."""
    if value is None or (hasattr(value, "__float__") and not getattr(value, "ndim", 0) and value in (0, 1)):
        return bool(value)
    raise BadInput(f"{option(name)} is True or False, not {quote(value)}")


def warn(message: str) -> None:
    """Give a warning that points at the user's own line."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith("clew."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def listing(words: Iterable[str], joint: str = "or", most: int = 12) -> str:
    """Join words as a sentence would.

    >>> listing(["heap", "buckets", "fibonacci"])
    'heap, buckets or fibonacci'
    """
    shown = list(words)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} {joint} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def count(number: float, noun: str) -> str:
    """Put a number before its noun: `1 step`, `2,000 steps`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def amount(cost: float, digits: int = 10) -> str:
    """Format a cost, without the noise in its last digits."""
    return f"{cost:,}" if isinstance(cost, int) else f"{cost:,.{digits if abs(cost) < 10**digits else 16}g}"


def suggestion(wanted: object, known: Iterable[object]) -> str:
    """Return '; did you mean ...?' with the known values that are spelled most like the wanted one, if any is."""
    import difflib

    by_spelling = {str(value).casefold(): value for value in known}
    spelling = str(wanted).casefold().strip()
    close = difflib.get_close_matches(spelling, by_spelling, cutoff=0.7)
    close = close or [text for text in by_spelling if len(spelling) > 2 and spelling in text][:3]
    return f"; did you mean {listing(quote(by_spelling[text]) for text in close)}?" if close else ""


def metres(length: float) -> str:
    """Format a length on the ground.

    >>> metres(83.4), metres(2468), metres(123456)
    ('83 m', '2.47 km', '123 km')
    """
    decimals = 2 if length < 9995 else 1 if length < 99950 else 0
    return f"{length:.0f} m" if length < 999.5 else f"{length / 1000:,.{decimals}f} km"


def seconds(time: float) -> str:
    """Format the time that a trip takes.

    >>> seconds(42.3), seconds(125), seconds(300), seconds(7490)
    ('42 s', '2 min 5 s', '5 min', '2 h 5 min')
    """
    units = ("min", "s") if time < 3599.5 else ("h", "min")
    parts = zip(divmod(round(time if time < 3599.5 else time / 60), 60), units, strict=True)
    return " ".join(f"{number:,} {unit}" for number, unit in parts if number) or "0 s"


def harmless(text: str) -> str:
    """Spell out control characters."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c in BLANKS else repr(c)[1:-1] for c in text)
