"""What the tags of a way, a barrier or a turn restriction mean for one way to travel."""

import re
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from clew.spaces.roads.profiles import FERRY, LOCAL, NAMED_LIMITS, OPEN, RANKS, TOO_NARROW, UNITS, WALKING, Profile

Tags = Mapping[str, str]

SIDES = "forward", "backward"
ONE_WAY = {"yes": (True, False), "true": (True, False), "1": (True, False), "reversible": (False, False)}
ONE_WAY |= {"-1": (False, True), "reverse": (False, True)}
CONVEYING = {"forward": "yes", "backward": "-1"}  # an escalator's direction, as `oneway` would say it
BOTH_WAYS = True, True


class Passage(NamedTuple):
    """How a way can be travelled. A speed of 0 closes a direction."""

    forward: float  # km/h
    backward: float
    local_forward: bool  # not for through traffic
    local_backward: bool
    rank: int
    ferry: bool
    duration: float  # seconds for the whole of a ferry's crossing, or 0 if that is not given


def keys_that_matter(profile: Profile) -> list[str]:
    """Return every key that `passage` looks at."""
    sided = [f"{key}{side}" for key in (*profile.modes, "maxspeed") for side in ("", ":forward", ":backward")]
    one_way = ["oneway", *(f"oneway:{mode}" for mode in profile.modes), *(f"{k}:oneway" for k in profile.contraflow)]
    others = "highway route duration junction motorroad surface impassable smoothness service conveying"
    return [*sided, *one_way, *profile.contraflow, *others.split()]


def passage(tags: Tags, profile: Profile) -> Passage | None:
    """Return how a way can be travelled, or None if it cannot."""
    if tags.get("impassable") == "yes" or tags.get("smoothness") == "impassable":
        return None
    ferry, speeds, local = tags.get("route") == "ferry", [], []
    for side, allowed in zip(SIDES, _directions(tags, profile), strict=True):
        mode, access = _access(tags, profile, side)
        usable = allowed and (not mode or access & (OPEN | LOCAL)) and _admits(tags, profile, mode, access)
        speeds.append(0.0 if not usable else FERRY if ferry else _speed(tags, profile, side, "dismount" in access))
        local.append(bool(usable and mode and not access & OPEN and not ferry))  # who crosses is a customer
    duration = _seconds(tags.get("duration", "")) if ferry else 0
    rank = int(RANKS.get(tags.get("highway", ""), 0))
    return Passage(speeds[0], speeds[1], local[0], local[1], rank, ferry, duration) if any(speeds) else None


def _access(tags: Tags, profile: Profile, side: str = "") -> tuple[str, set[str]]:
    """Return the most specific mode that the tags speak of, and what they say."""
    for mode in profile.modes:
        if value := tags.get(f"{mode}:{side}") or tags.get(mode):
            return mode, _values(value)
    return "", set()


def _values(text: str) -> set[str]:
    return {value.strip() for value in text.split(";")}


def _admits(tags: Tags, profile: Profile, mode: str, access: set[str]) -> bool:
    """Say whether this kind of way is for the traveller, given the mode under which its tags let them in."""
    highway, named = tags.get("highway"), mode not in ("", "access")
    if tags.get("route") == "ferry":  # any ferry takes people, but not every one takes cars
        return named or "yes" in access or not profile.motor
    if tags.get("service") == "emergency_access" and profile.motor and not mode:
        return False
    if (tags.get("motorroad") == "yes" or highway in ("motorway", "motorway_link")) and not profile.motor:
        return mode == profile.modes[0] and (highway in profile.speeds or highway in profile.by_leave)
    return highway in profile.speeds or (highway in profile.by_leave and (named or (highway == "track" and bool(mode))))


def _directions(tags: Tags, profile: Profile) -> tuple[bool, bool]:
    """Say whether the way may be taken forward and backward."""
    for mode in profile.modes:
        if value := tags.get(f"oneway:{mode}"):
            return ONE_WAY.get(value, BOTH_WAYS)
    if not profile.vehicle:
        sign = tags.get("oneway", "") if tags.get("highway") == "steps" else ""
        return ONE_WAY.get(CONVEYING.get(tags.get("conveying", ""), sign), BOTH_WAYS)
    implied = tags.get("junction") in ("roundabout", "circular") or tags.get("highway") == "motorway"
    forward, backward = ONE_WAY.get(tags.get("oneway", "yes" if implied else "no"), BOTH_WAYS)
    against = "no", "-1" if forward else "yes"
    for lane in profile.contraflow:
        if tags.get(lane, "").startswith("opposite") or tags.get(f"{lane}:oneway") in against:
            return BOTH_WAYS
    return forward, backward


def _speed(tags: Tags, profile: Profile, side: str, on_foot: bool) -> float:
    highway = tags["highway"]
    usual = profile.speeds.get(highway) or profile.by_leave[highway]
    limit = speed_limit(tags.get(f"maxspeed:{side}") or tags.get("maxspeed", "")) if profile.vehicle else None
    tops = (profile.top_speeds.get(key, inf) for key in (highway, tags.get("surface", "")))
    return min(limit or usual, inf if profile.motor else usual, WALKING if on_foot else inf, *tops)


def speed_limit(text: str) -> float | None:
    """Return a limit in km/h, or None if it names none. Of several, the lowest holds.

    >>> speed_limit("30 mph"), speed_limit("DE:urban"), speed_limit("FR:zone30;50"), speed_limit("signals")
    (48.28032, 50, 30.0, None)
    """
    limits = []
    for value in _values(text.lower().replace("|", ";")):
        name = value.rpartition(":")[2]
        number = re.fullmatch(r"(?:zone)?(\d{1,3}(?:\.\d{1,6})?) *(\D*)", name.replace(",", "."))
        limits.append(float(number[1]) * UNITS.get(number[2], 0) if number else NAMED_LIMITS.get(name, 0))
    return min(filter(None, limits), default=None)


def _seconds(text: str) -> float:
    """Read a duration: minutes, `hh:mm`, `hh:mm:ss` or ISO 8601."""
    number = r"(\d{1,6}(?:\.\d{1,6})?)"
    for pattern, units in (
        (number, [60]),
        (rf"{number}:{number}(?::{number})?", [3600, 60, 1]),
        (rf"P(?:{number}D)?T?(?:{number}H)?(?:{number}M)?(?:{number}S)?", [86400, 3600, 60, 1]),
    ):
        if match := re.fullmatch(pattern, text.strip()):
            return sum(float(part or 0) * unit for part, unit in zip(match.groups(), units, strict=True))
    return 0


def barrier(tags: Tags, profile: Profile) -> str:
    """Say what a barrier is to the traveller: "open", "closed", or "local" if it stops only through traffic."""
    kind, (mode, access) = tags["barrier"], _access(tags, profile)
    if mode in ("", "access"):  # leave for everyone does not get a car past a bollard
        fits = kind in profile.passes or (mode and kind not in TOO_NARROW)
        if not fits or tags.get("locked") == "yes":
            return "closed"
    return "open" if not mode or access & OPEN else "local" if access & LOCAL else "closed"


def turn_rule(tags: Tags, profile: Profile) -> str | None:
    """Return the rule, such as `no_left_turn`, that a restriction lays on the traveller."""
    if _values(tags.get("except", "")) & set(profile.modes):
        return None
    keys = [f"restriction:{mode}" for mode in profile.modes]
    if (profile.vehicle and tags["type"] == "restriction") or tags["type"] in keys:
        keys.append("restriction")
    rule = next((tags[key] for key in keys if key in tags), "")
    return rule if rule.startswith(("no_", "only_")) and not rule.endswith("_on_red") else None
