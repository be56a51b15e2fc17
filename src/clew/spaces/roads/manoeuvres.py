"""The places along a route at which a traveller needs to be told something.

Nothing is said where the way on is obvious: where the street keeps its name, or where no road of the same standing
leads about as straight on. Angles are degrees from straight on, and positive to the right.
"""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, degrees, radians
from typing import Literal, NamedTuple

from clew.spaces.roads.network import FERRY_RANK, UNIT, Network
from clew.spaces.roads.profiles import CLASSES, PROFILES, Trait
from clew.spaces.roads.trips import Leg

Turn = Literal[
    "depart", "straight", "slight left", "slight right", "left", "right", "sharp left", "sharp right", "u-turn",
    "keep left", "keep right", "exit left", "exit right", "merge", "roundabout", "leave roundabout", "ferry",
    "stop", "arrive",
]  # fmt: skip

LOOK_AHEAD = 15.0  # metres of a road by which its direction is judged, so that a kink at the junction does not count
STRAIGHT, SLIGHT, SHARP, BACK = 25, 50, 135, 160  # the angles at which one word gives way to the next
ONE_JUNCTION, ONE_BREATH = 15.0, 40.0  # metres within which two turns are one, and a change of name is not told apart
INTERLUDE = 500.0  # and within which a street may take another name and then its own again
FAST = "motorway", "trunk"


@dataclass
class Manoeuvre:
    """What is done on entering some legs, and the name of the street that it leads onto."""

    turn: Turn
    street: str
    legs: list[Leg]
    angle: float | None = None  # of a plain turn, which may be joined with the next
    exit: int | None = None

    @property
    def length(self) -> float:
        """The metres to the next one."""
        return sum(abs(leg.end - leg.begin) for leg in self.legs)


class Road(NamedTuple):
    """A lane as it looks from a junction."""

    angle: float
    name: str
    kind: str
    standing: float  # its rank, and a little less for a slip road
    traits: int

    @property
    def is_slip(self) -> bool:
        """Whether it is a slip road."""
        return self.kind.endswith("_link")


def bearing(network: Network, lane: int, offset: float | None = None) -> float:
    """Return the degrees from north in which a lane leads, from its beginning or from an offset along its stretch."""
    first, last = network.first[lane // 2], network.first[lane // 2 + 1] - 1
    along, points = network.along[first : last + 1].tolist(), network.points[first : last + 1].tolist()

    def place(offset: float) -> tuple[float, float]:
        at = min(max(bisect_right(along, offset), 1), len(along) - 1)
        share = min(max((offset - along[at - 1]) / max(along[at] - along[at - 1], 1e-3), 0), 1)
        (north, east), (next_north, next_east) = points[at - 1 : at + 1]
        return (north + share * (next_north - north)) / UNIT, east / UNIT + share * _signed((next_east - east) / UNIT)

    offset = along[-1] * (lane % 2) if offset is None else offset
    (north, east), (to_north, to_east) = place(offset), place(offset + (-LOOK_AHEAD if lane % 2 else LOOK_AHEAD))
    return degrees(atan2(_signed(to_east - east) * cos(radians(north)), to_north - north))


def _signed(angle: float) -> float:
    return (angle + 180) % 360 - 180


def _road(network: Network, lane: int, angle: float = 0) -> Road:
    stretch = lane // 2
    kind, traits = CLASSES[network.kind[stretch]], int(network.traits[stretch])
    if not PROFILES[network.travel].vehicle:  # a walker may go round either way, so exits cannot be counted
        traits &= ~int(Trait.ROUNDABOUT)
    standing = int(network.rank[stretch]) % FERRY_RANK - kind.endswith("_link") / 2
    return Road(angle, network.names[network.name[stretch]], kind, standing, traits)


def _junction(network: Network, before: int, lane: int) -> tuple[Road, Road, list[Road]]:
    """Return the road by which one comes to a junction, the one taken, and the others that are open."""
    junction, ahead = network.ends[lane], bearing(network, before ^ 1) + 180
    lanes = set(network.arcs.edge[network.arcs.first[junction] : network.arcs.first[junction + 1]].tolist())
    taken, *others = (
        _road(network, one, _signed(bearing(network, one) - ahead)) for one in (lane, *lanes - {lane, before ^ 1})
    )
    return _road(network, before), taken, others


def manoeuvres(network: Network, legs: list[Leg]) -> list[Manoeuvre]:
    """Return those of a trip without stops. The first is its departure."""
    found = [Manoeuvre("depart", _road(network, legs[0].lane).name, legs[:1])]
    exits = 0
    for before, leg in pairwise(legs):
        came, taken, others = _junction(network, before.lane, leg.lane)
        turn: Turn | None
        if leg.lane == before.lane ^ 1:
            turn = "u-turn"
        elif came.traits & Trait.ROUNDABOUT:
            exits += any(not road.traits & Trait.ROUNDABOUT for road in (taken, *others))
            turn = None if taken.traits & Trait.ROUNDABOUT else "leave roundabout"
            if turn and found[-1].turn == "roundabout":
                turn, found[-1].street, found[-1].exit = None, taken.name, exits
        elif taken.traits & Trait.ROUNDABOUT:
            turn, exits = "roundabout", 0
        else:
            turn = _turn(came, taken, others, network.arms[network.ends[leg.lane]] > 2)
        if turn is None:
            found[-1].legs.append(leg)
        else:
            plain = turn == by_angle(taken.angle) and leg.lane != before.lane ^ 1 and not came.traits & Trait.FERRY
            found.append(Manoeuvre(turn, taken.name, [leg], taken.angle if plain else None))
    return _joined(found)


def by_angle(angle: float) -> Turn:
    """Return the word for a turn."""
    left: tuple[Turn, ...] = "straight", "slight left", "left", "sharp left", "u-turn"
    right: tuple[Turn, ...] = "straight", "slight right", "right", "sharp right", "u-turn"
    return (left if angle < 0 else right)[bisect_right((STRAIGHT, SLIGHT, SHARP, BACK), abs(angle))]


def _turn(came: Road, taken: Road, others: list[Road], meeting: bool) -> Turn | None:
    """Return what is to be said, if anything, at a `meeting` of roads or where two ways merely join end to end."""
    if (came.traits ^ taken.traits) & Trait.FERRY:
        return "ferry" if taken.traits & Trait.FERRY else "straight"
    bend, same = abs(taken.angle), taken.name == came.name
    if came.is_slip and taken.kind in FAST and bend < SLIGHT and not others:
        return "merge"
    standing = min(came.standing, taken.standing)
    rivals = [road for road in others if road.standing >= standing and abs(road.angle) < bend + STRAIGHT]
    beside = [road.angle for road in rivals if abs(road.angle) < SLIGHT]
    if same and taken.name and bend < SLIGHT and all(road.name != taken.name for road in rivals):
        beside = [road.angle for road in rivals if abs(road.angle) < bend - STRAIGHT / 2]  # its name shows the way
    if beside and bend < SLIGHT:
        leaves = came.kind in FAST and taken.is_slip
        if taken.angle < min(beside):
            return "exit left" if leaves else "keep left"
        if taken.angle > max(beside):
            return "exit right" if leaves else "keep right"
        return by_angle(taken.angle)
    if bend < STRAIGHT or not meeting:
        return None if same or not taken.name or taken.traits & (Trait.BRIDGE | Trait.TUNNEL) else "straight"
    # A driver is not led astray by a driveway or a path that lies straight ahead, if the street has a name.
    tempting = [road for road in others if road.standing >= min(standing, 1) or not taken.name]
    straighter = any(abs(road.angle) < min(bend - STRAIGHT, SLIGHT) for road in tempting)
    obvious = not (rivals or straighter) and (bend < SLIGHT or (taken.name and (bend < SHARP or not others)))
    return None if obvious and (same or not taken.name) else by_angle(taken.angle)


def _joined(found: list[Manoeuvre]) -> list[Manoeuvre]:
    """Make one of those that a person would say in one breath."""
    kept = found[:1]
    for this in found[1:]:
        last = kept[-1]
        returns = len(kept) > 1 and this.turn == "straight" and this.street == kept[-2].street
        if (
            last.turn == "straight"
            and last.length < (INTERLUDE if returns else ONE_BREATH)
            and kept[-2].turn != "ferry"
        ):
            brief = kept.pop()  # a name that the street bears for a short while
            last = kept[-1]
            last.legs += brief.legs
        if this.turn == "straight" and last.turn != "ferry" and (this.street == last.street or _is_a_link(last)):
            last.street, last.legs = this.street or last.street, last.legs + this.legs
        elif last.angle is not None and this.angle is not None and _is_one_turn(last, this, kept[-2]):
            angle = last.angle + this.angle
            turn = "u-turn" if abs(angle) > SHARP and this.street == kept[-2].street != "" else by_angle(angle)
            kept[-1] = Manoeuvre(turn, this.street, last.legs + this.legs)
        else:
            kept.append(this)
    return kept


def _is_a_link(manoeuvre: Manoeuvre) -> bool:
    return manoeuvre.length < ONE_BREATH and not manoeuvre.street and manoeuvre.turn != "depart"


def _is_one_turn(one: Manoeuvre, other: Manoeuvre, before: Manoeuvre) -> bool:
    """Two turns are one at a staggered crossing, and through the gap in a divided road."""
    assert one.angle is not None
    assert other.angle is not None
    if one.angle * other.angle < 0:
        return one.length < ONE_JUNCTION and abs(one.angle + other.angle) < STRAIGHT
    if other.street == before.street != "" and abs(one.angle + other.angle) > SHARP:
        return one.length < ONE_BREATH
    return one.length < ONE_JUNCTION and abs(one.angle + other.angle) < SHARP
