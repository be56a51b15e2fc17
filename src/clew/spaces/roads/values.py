"""The values of OpenStreetMap tags that need parsing: limits, sizes, durations and conditions."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from math import inf

from clew.spaces.roads.profiles import NAMED_LIMITS, SIZE_UNITS, SPEED_UNITS

NUMBER = r"(\d{1,6}(?:\.\d{1,6})?)"


def several(text: str) -> set[str]:
    """Return the values that a tag lists."""
    return {value.strip() for value in text.split(";")}


@lru_cache(256)
def speed_limit(text: str) -> float | None:
    """Return a limit in km/h, or None if it names none. Of several, the lowest holds.

    >>> speed_limit("30 mph"), speed_limit("DE:rural"), speed_limit("FR:zone30;50"), speed_limit("signals")
    (48.28032, 100, 30.0, None)
    """
    limits = []
    for value in several(text.lower().replace("|", ";")):
        name = value.rpartition(":")[2]
        number = re.fullmatch(r"(?:zone)?(\d{1,3}(?:\.\d{1,6})?) *(\D*)", name.replace(",", "."))
        named = NAMED_LIMITS.get(value) or NAMED_LIMITS.get(name, 0)
        limits.append(float(number[1]) * SPEED_UNITS.get(number[2], 0) if number else named)
    return min(filter(None, limits), default=None)


def size(text: str) -> float:
    """Return metres or tonnes, or `inf` for a value such as `none` or `default`.

    >>> size("1,8 m"), size("6'3\\""), size("1500 kg"), size("default")
    (1.8, 1.905, 1.5, inf)
    """
    text = text.strip().replace(",", ".")
    if feet := re.fullmatch(rf"{NUMBER}' *(?:{NUMBER}\")?", text):
        return (12 * float(feet[1]) + float(feet[2] or 0)) * 0.0254
    number = re.fullmatch(rf"{NUMBER} *([a-z]*)", text)
    return (float(number[1]) * SIZE_UNITS.get(number[2], 0) if number else 0) or inf


def duration(text: str) -> float:
    """Return the seconds of minutes, `hh:mm`, `hh:mm:ss` or ISO 8601, or 0 for anything else."""
    for pattern, units in (
        (NUMBER, [60]),
        (rf"{NUMBER}:{NUMBER}(?::{NUMBER})?", [3600, 60, 1]),
        (rf"P(?:{NUMBER}D)?T?(?:{NUMBER}H)?(?:{NUMBER}M)?(?:{NUMBER}S)?", [86400, 3600, 60, 1]),
    ):
        if match := re.fullmatch(pattern, text.strip(), re.IGNORECASE):
            return sum(float(part or 0) * unit for part, unit in zip(match.groups(), units, strict=True))
    return 0


def at_times(text: str, vehicle: Mapping[str, float]) -> list[str]:
    """Return the values of a `:conditional` tag that may come to hold for a vehicle of some size.

    >>> at_times("no @ (Sa; Su 08:00-12:00); destination @ weight>7.5; private @ (2019 May-2020 Jun)", {"weight": 2})
    ['no']
    """
    clauses = re.findall(r"([^@;]*)@((?:\([^)]*\)?|[^;(])*)", text)
    return [
        value.strip()
        for value, condition in clauses
        if all(_may_hold(part.strip("() "), vehicle) for part in re.split(r"\band\b", condition.lower()))
    ]


def _may_hold(condition: str, vehicle: Mapping[str, float]) -> bool:
    if compared := re.fullmatch(r"(?:max)?(weight|axleload|length|width|height)\w* *([<>])=?(.*)", condition):
        own, bound = vehicle.get(compared[1], 0), size(compared[3])
        return bound == inf or (own > bound if compared[2] == ">" else own <= bound)
    # It is over if each of its periods names a past year, and none runs on.
    years = [re.findall(r"\b20\d\d(?= *[a-z]{3}|-\d\d-|$)", period) for period in condition.split(";")]
    past = all(named and int(max(named)) < date.today().year - (len(named) == 1) for named in years)
    return (not past or "+" in condition) and condition not in ("hgv", "hazmat", "trailer", "caravan")
