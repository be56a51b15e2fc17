"""Times of day and lengths of time, as people type them. Each becomes seconds, or raises ValueError with the fault."""

import re

DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4})[T,\s]+", re.IGNORECASE)
CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:(?P<mark>[:.h]?)(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?)?"
    r"\s*(?P<suffix>(?P<half>[ap])\.?\s?m?\.?|h|hrs?|uhr|z|[-+]\d\d:\d\d)?"
)
NAMED = {"noon": "12:00", "midday": "12:00", "midnight": "24:00"}
BETWEEN = re.compile(r"\s*(?:[-\N{EN DASH}\N{EM DASH}]|\bto\b|\buntil\b)\s*", re.IGNORECASE)
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
}
AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?)\s*([a-z]*)\.?\s*")


def date_and_time(text: str) -> tuple[str, str]:
    """Split off the date, if there is one, however it is spelled."""
    date = DATE.match(text)
    return (date[1], text[date.end() :]) if date else ("", text)


def clock_time(text: str) -> float:
    """Return the seconds from midnight.

    >>> [clock_time(text) / 3600 for text in ("9", "09:30", "9.30", "0930", "9h30", "2:30 PM", "noon")]
    [9.0, 9.5, 9.5, 9.5, 9.5, 14.5, 12.0]
    """
    typed = text.strip().lower()
    if found := CLOCK.fullmatch(NAMED.get(typed, typed)):
        hour, minute, second = (float(found[part] or 0) for part in ("hour", "minute", "second"))
        if found["mark"] == "." and minute in (25, 50) and not found["half"]:
            raise ValueError("which may be hours and minutes or decimal hours; write it with a colon, as in 9:30")
        if hour <= (12 if found["half"] else 47) and minute < 60 and second < 60:
            hour = hour % 12 + 12 * (found["half"] == "p") if found["half"] else hour
            return 3600 * hour + 60 * minute + second
    raise ValueError("which is not a time of day such as 9:30 or 2:15 pm")


def window(text: str) -> tuple[str, str]:
    """Split a span of time into its two ends, of which one may be empty.

    >>> window("9:00 - 12:30"), window("1-3pm"), window("before 10")
    (('9:00', '12:30'), ('1 pm', '3pm'), ('', '10'))
    """
    if one := re.fullmatch(r"(?:(after|from)|before|by|until)\s+(\S+(?:\s*[ap]\.?m\.?)?)", text, re.IGNORECASE):
        return (one[2], "") if one[1] else ("", one[2])
    if len(ends := BETWEEN.split(re.sub(r"(?i)^from\s+", "", text))) != 2:
        raise ValueError("which is not one span of time such as 9:00-12:00")
    first, last = ends
    shares_its_half = "p" in last.lower() and first[-1:].isdigit() and clock_time(first) + 12 * 3600 <= clock_time(last)
    return first + " pm" * shares_its_half, last


def duration(text: str, unit: int) -> float:
    """Return the seconds of a length of time. A bare number counts in `unit` seconds.

    >>> [duration(text, 60) for text in ("5", "90 s", "1 h 30 min", "1h30", "0:05", "00:05:30")]
    [300.0, 90.0, 5400.0, 5400.0, 300.0, 330.0]
    """
    typed = text.strip().lower()
    if found := re.fullmatch(r"(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?", typed):
        if int(found[1]) and not found[3]:
            raise ValueError("which may be hours and minutes or minutes and seconds; write it as in 1 h 30 min")
        return 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3] or 0)
    parts, total = AMOUNT.findall(typed), 0.0
    if not parts or AMOUNT.sub("", typed) or any(word and word not in UNITS for _, word in parts):
        raise ValueError("which is not a length of time such as 5 min")
    for number, word in parts:
        unit = UNITS.get(word, unit)
        total += float(number.replace(",", ".")) * unit
        unit = max(unit // 60, 1)
    return total
