"""What the tags of a way, a node or a turn restriction mean for one way to travel.

A query names no hour, so whatever a conditional tag forbids at some times is taken to be forbidden.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import NamedTuple

from clew.spaces.roads import profiles
from clew.spaces.roads.profiles import ACCESS, CLASSES, OTHER_WAYS, PROFILES, PUSHING, Access, Profile, Trait
from clew.spaces.roads.values import at_times, duration, several, size, speed_limit

Tags = Mapping[str, str]

SIDES = "forward", "backward"
ONE_WAY = profiles.table({"yes true 1": {"forward"}, "-1 reverse": {"backward"}, "reversible": set[str]()})
CONVEYING = {"forward": "yes", "backward": "-1"}  # an escalator's direction, as `oneway` would say it
LIMITS = "maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed"  # the first that names a limit holds
SIZES = {"height": "maxheight maxheight:physical", "width": "maxwidth maxwidth:physical width"}
SIZES |= {"length": "maxlength", "weight": "maxweight maxweightrating"}
FERRIES, MOTORWAYS, SCRAMBLES = map(profiles.words, (profiles.FERRIES, profiles.MOTORWAYS, profiles.SCRAMBLES))
WALKER = PROFILES["foot"]


class Lane(NamedTuple):
    """How a way can be travelled in one direction."""

    speed: float = 0.0  # km/h
    access: Access = Access.CLOSED
    traits: Trait = Trait(0)


class Passage(NamedTuple):
    """How a way can be travelled. A speed of 0 closes a direction."""

    forward: float
    backward: float
    forward_access: Access
    backward_access: Access
    kind: int  # its place in CLASSES
    traits: Trait
    duration: float  # seconds for the whole of a ferry's crossing, or 0 if that is not given


class Obstacle(NamedTuple):
    """What a node does to those who pass it, and the seconds that they wait in each direction of its way."""

    access: Access
    forward: int
    backward: int
    traits: Trait


class Sign(NamedTuple):
    """What the access tags say to a traveller, and the most specific mode that they name, if any."""

    mode: str
    values: set[str]
    access: Access
    at_worst: Access  # with conditional tags


def way_keys(profile: Profile) -> list[str]:
    """Return every key that `passage` looks at."""
    modes = [*profile.modes, "foot", "bicycle", "hgv"]
    sided = [f"{key}{side}" for key in (*modes, "maxspeed") for side in ("", ":forward", ":backward")]
    ruled = [*sided, "oneway", *(f"oneway:{mode}" for mode in modes)]
    lanes = [f"{key}{end}" for key in profile.contraflow for end in ("", ":oneway")]
    others = "highway duration junction motorroad impassable status smoothness service conveying construction area"
    others += " tunnel bridge sac_scale maxspeed:advisory"
    keys = [*ruled, *(f"{key}:conditional" for key in ruled), *lanes, *LIMITS, *others.split(), *profile.top_speeds]
    return [*dict.fromkeys([*keys, *dict(OTHER_WAYS), *_toll_keys(profile), *_size_keys(profile)])]


def node_keys(profile: Profile) -> list[str]:
    """Return the keys of which a node needs one to be an obstacle."""
    access = [f"{mode}{end}" for mode in profile.modes for end in ("", ":conditional")]
    return ["barrier", *access, *["highway"] * bool(profile.waits), *_size_keys(profile)]


def _size_keys(profile: Profile) -> dict[str, float]:
    return {key: own for name, own in profile.size.items() for key in SIZES[name].split()}


def _fits(tags: Tags, profile: Profile) -> bool:
    return all(size(tags[key]) >= own for key, own in _size_keys(profile).items() if key in tags)


@lru_cache(256)
def _level(value: str) -> Access:
    return min(ACCESS.get(one, Access.CLOSED) for one in several(value))


def _sign(tags: Tags, profile: Profile, side: str = "") -> Sign:
    """A more specific mode overrules a wider one, and a direction overrules none, whether conditional or not."""
    worst = Access.OPEN
    for mode in profile.modes:
        for key in f"{mode}:{side}", mode:
            if conditional := tags.get(f"{key}:conditional"):
                worst = max([worst, *(_level(value) for value in at_times(conditional, profile.size))])
            if value := tags.get(key):
                return Sign(mode, several(value), _level(value), max(worst, _level(value)))
    return Sign("", set(), Access.OPEN, worst)


def _usable(sign: Sign) -> tuple[Access, Trait]:
    """A road that is closed only at times can still be the way to a place on it."""
    if sign.at_worst > max(sign.access, Access.LOCAL):
        return Access.LAST_RESORT, Trait.CLOSED_AT_TIMES
    return sign.at_worst, Trait.PRIVATE if sign.access == Access.LAST_RESORT else Trait(0)


def passage(tags: Tags, profile: Profile) -> Passage | None:
    """Return how a way can be travelled, or None if it cannot."""
    other = next((value for key, value in OTHER_WAYS if tags.get(key) == value), "")
    kind = other if other in FERRIES else tags.get("highway", other)
    impassable = tags.get("impassable") == "yes" or "impassable" in (tags.get("smoothness"), tags.get("status"))
    if impassable or kind not in CLASSES or not _fits(tags, profile):
        return None
    ahead, back = (_lane_or_pushed(tags, profile, kind, side) for side in SIDES)
    if not (ahead.speed or back.speed):
        return None
    traits, seconds = ahead.traits | back.traits | _traits(tags, profile, kind), 0.0
    if kind in FERRIES:
        seconds = duration(tags.get("duration", ""))
    return Passage(ahead.speed, back.speed, ahead.access, back.access, CLASSES.index(kind), traits, seconds)


def _toll_keys(profile: Profile) -> list[str]:
    return [*(f"toll:{mode}" for mode in profile.modes[:-1]), "toll"]


def _traits(tags: Tags, profile: Profile, kind: str) -> Trait:
    holds = {
        Trait.FERRY: kind in FERRIES,
        Trait.MOTORWAY: _for_motors(tags, kind),
        Trait.TOLL: next((tags[key] for key in _toll_keys(profile) if key in tags), "no") != "no",
        Trait.TUNNEL: tags.get("tunnel", "no") not in ("no", "building_passage"),
        Trait.BRIDGE: tags.get("bridge", "no") != "no",
        Trait.ROUNDABOUT: _circular(tags),
    }
    return Trait(sum(trait for trait, so in holds.items() if so))


def _for_motors(tags: Tags, kind: str) -> bool:
    return kind in MOTORWAYS or tags.get("motorroad") == "yes"


def _circular(tags: Tags) -> bool:
    return tags.get("junction") in ("roundabout", "circular")


def _lane_or_pushed(tags: Tags, profile: Profile, kind: str, side: str) -> Lane:
    """A bike is pushed where only a walker may go, unless a sign bans bikes by name."""
    ridden = _lane(tags, profile, kind, side)
    if not profile.pushed or ridden.access < Access.LAST_RESORT or kind in FERRIES:
        return ridden
    sign = _sign(tags, profile, side)
    banned = sign.mode == profile.modes[0] and sign.access == Access.CLOSED
    against = side not in _directions(tags, profile) and (_circular(tags) or not profile.pushed_back)
    walked = _lane(tags, WALKER, kind, side)
    if banned or against or walked.access >= ridden.access:
        return ridden
    return walked._replace(speed=walked.speed * PUSHING / profiles.WALKING)


def _lane(tags: Tags, profile: Profile, kind: str, side: str) -> Lane:
    sign = _sign(tags, profile, side)
    if sign.access == Access.CLOSED or side not in _directions(tags, profile) or not _admits(tags, profile, kind, sign):
        return Lane()
    access, traits = _usable(sign)
    if tags.get("construction", "no") not in profiles.OPEN_WORKS:
        access, traits = Access.LAST_RESORT, traits | Trait.CLOSED_AT_TIMES
    if tags.get("sac_scale") in SCRAMBLES:
        access, traits = Access.LAST_RESORT, traits | Trait.ALPINE
    if kind in FERRIES and access == Access.LOCAL:  # whoever crosses is a customer
        access = Access.OPEN
    speed = min(_speed(tags, profile, kind, side), PUSHING if "dismount" in sign.values and profile.pushed else inf)
    return Lane(speed, access, traits) if speed else Lane()


def _admits(tags: Tags, profile: Profile, kind: str, sign: Sign) -> bool:
    """Say whether this kind of way is for the traveller, given the sign that lets them in."""
    named = sign.mode not in ("", "access")
    if profile.motor:
        if kind in FERRIES:  # one that names only walkers or bikes is for them
            return named or "yes" in (*sign.values, tags.get("hgv")) or not ("foot" in tags or "bicycle" in tags)
        if tags.get("area") == "yes" or (tags.get("service") == "emergency_access" and not named):
            return False
    elif _for_motors(tags, kind):
        return sign.mode == profile.modes[0] and (kind in profile.speeds or kind in profile.by_leave)
    if kind in profile.speeds:
        return True
    return kind in profile.by_leave and (
        (named and sign.access < Access.LAST_RESORT) or (kind == "track" and bool(sign.mode))
    )


def _directions(tags: Tags, profile: Profile) -> set[str]:
    """Return the directions in which the way may be taken at all times."""
    sides = set(SIDES)
    for key in *(f"oneway:{mode}" for mode in profile.modes), "oneway":
        if key == "oneway" and not profile.vehicle:
            sign = tags.get(key, "") if tags.get("highway") == "steps" or tags.get("route") in FERRIES else ""
            return sides & ONE_WAY.get(CONVEYING.get(tags.get("conveying", ""), sign), sides)
        if conditional := tags.get(f"{key}:conditional"):
            sides = sides.intersection(*(ONE_WAY.get(value, sides) for value in at_times(conditional, profile.size)))
        if key != "oneway" and key in tags:
            return sides & ONE_WAY.get(tags[key], sides)
    implied = _circular(tags) or tags.get("highway") == "motorway"
    sides = sides & ONE_WAY.get(tags.get("oneway", "yes" if implied else "no"), sides)
    against = "no", "-1" if "forward" in sides else "yes"
    for lane in profile.contraflow:
        if tags.get(lane, "").startswith("opposite") or tags.get(f"{lane}:oneway") in against:
            return set(SIDES)
    exempt = profile.modes[0] if profile.contraflow else None
    return sides | {side for side in SIDES if exempt and _level(tags.get(f"{exempt}:{side}", "no")) == Access.OPEN}


def _speed(tags: Tags, profile: Profile, kind: str, side: str) -> float:
    speed = profile.speeds.get(kind) or profile.by_leave[kind]
    if kind in FERRIES:
        return speed
    signs = (speed_limit(tags[key]) for key in (f"maxspeed:{side}", *LIMITS) if key in tags and profile.vehicle)
    limits = [
        limit for limit in (next(filter(None, signs), None), speed_limit(tags.get("maxspeed:advisory", ""))) if limit
    ]
    if limits and profile.vehicle:
        speed = profiles.SHARE_OF_LIMIT * min(limits) if profile.motor else min(speed, *limits)
    return min([speed, *(tops.get(tags.get(key, ""), inf) for key, tops in profile.top_speeds.items())])


def obstacle(tags: Tags, profile: Profile) -> Obstacle | None:
    """Return what a node does to the traveller, or None if it does nothing."""
    barrier, marks, sign = tags.get("barrier", "no"), several(tags.get("highway", "")), _sign(tags, profile)
    access, traits = _usable(sign)
    if barrier == "no" and not profile.motor and marks & {"crossing", "traffic_signals"}:
        access, traits = Access.OPEN, Trait(0)  # its tags are about who may cross the road
    elif profile.pushed and sign.mode == "vehicle" and _sign(tags, WALKER).at_worst < access:
        access, traits = _usable(_sign(tags, WALKER))
    if sign.mode in ("", "access"):  # leave for everyone does not get a car past a bollard
        stopped = profile.barriers.get(barrier, profile.barriers[""]) == Access.CLOSED
        if stopped and tags.get("bollard") == "rising":
            access = max(access, Access.LAST_RESORT)
        elif tags.get("locked") == "yes" or (stopped and (not sign.mode or barrier in profiles.TOO_NARROW)):
            access = Access.CLOSED
    if not _fits({key: value for key, value in tags.items() if key != "width" or barrier != "no"}, profile):
        access = Access.CLOSED
    wait = max(profile.waits.get(mark, 0) for mark in (*marks, barrier))
    facing = tags.get("traffic_signals:direction") or tags.get("direction") if barrier == "no" else None
    forward, backward = (wait * (facing == side or facing not in SIDES) for side in SIDES)
    return Obstacle(access, forward, backward, traits & Trait.CLOSED_AT_TIMES) if access or wait else None


def turn_rule(tags: Tags, profile: Profile) -> str | None:
    """Return the rule, such as `no_left_turn`, that a restriction lays on the traveller."""
    if several(tags.get("except", "")) & set(profile.modes):
        return None
    keys = [f"restriction:{mode}" for mode in profile.modes]
    if (profile.vehicle and tags["type"] == "restriction") or tags["type"] in keys:
        keys.append("restriction")
    for key in keys:
        for rule in tags.get(key, ""), *at_times(tags.get(f"{key}:conditional", ""), profile.size):
            if rule.startswith(("no_", "only_")) and not rule.endswith("_on_red"):
                return rule
        if key in tags:
            break
    return None
