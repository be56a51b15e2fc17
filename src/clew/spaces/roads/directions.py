"""Turn-by-turn directions, in words."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from clew.spaces.roads.manoeuvres import Manoeuvre, Turn, bearing, manoeuvres
from clew.spaces.roads.network import Network
from clew.spaces.roads.places import Point
from clew.spaces.roads.trips import Leg

COMPASS = "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
PHRASES = {
    "straight": "Continue straight",
    "slight left": "Bear left",
    "slight right": "Bear right",
    "u-turn": "Make a U-turn",
    "keep left": "Keep left",
    "keep right": "Keep right",
    "exit left": "Take the exit on the left",
    "exit right": "Take the exit on the right",
    "merge": "Merge",
    "leave roundabout": "Leave the roundabout",
}


class Direction(NamedTuple):
    """One step of the directions: what to do at a `point`, and the metres and seconds from there to the next.

    >>> import clew
    >>> route = clew.route(clew.read("examples/town.osm"), (47.1003, 9.5001), (47.1052, 9.5093))
    >>> [(step.turn, step.street) for step in route.directions[::2]]
    [('depart', 'Mill Lane'), ('arrive', '')]
    """

    turn: Turn
    street: str  # that it leads onto, or "" if that has no name
    length: float
    duration: float
    point: Point
    text: str
    exit: int | None = None  # of a roundabout, counted from 1


def directions(network: Network, legs: list[Leg], stops: list[Point]) -> list[Direction]:
    """Return the steps of a trip. The last of its `stops` is its goal."""
    between = {passed: list(part) for passed, part in groupby(legs, lambda leg: leg.stops)}
    steps: list[Direction] = []
    for passed, stop in enumerate(stops):
        if passed in between:
            steps += _steps(network, manoeuvres(network, between[passed]))
        if passed + 1 < len(stops):
            steps.append(Direction("stop", "", 0.0, 0.0, stop, f"Arrive at stop {passed + 1}"))
    return [*steps, Direction("arrive", "", 0.0, 0.0, stops[-1], "Arrive at the destination")]


def _steps(network: Network, found: list[Manoeuvre]) -> Iterator[Direction]:
    for place, this in enumerate(found):
        first, street = this.legs[0], this.street
        if this.turn == "depart":
            text = f"Head {COMPASS[round(bearing(network, first.lane, first.begin) / 45) % 8]}"
            text += f" on {street}" * bool(street)
        elif this.turn == "ferry":
            text = "Take the ferry" + f" {street}" * bool(street)
        elif this.turn == "roundabout" and this.exit is None:
            text = "Enter the roundabout"
        else:
            text = _phrase(this, found[place - 1]) + _whither(this, found[place - 1], found[place + 1 : place + 3])
        duration = sum(leg.duration for leg in this.legs)
        yield Direction(this.turn, street, this.length, duration, first.departure, text, this.exit)


def _phrase(this: Manoeuvre, before: Manoeuvre) -> str:
    if this.exit:
        ending = "th" if this.exit % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(this.exit % 10, "th")
        return f"At the roundabout, take the {this.exit}{ending} exit"
    if before.turn == "ferry":
        return "Leave the ferry"
    if this.turn == "straight" and this.street not in ("", before.street):
        return "Continue"
    return PHRASES.get(this.turn, f"Turn {this.turn}")


def _whither(this: Manoeuvre, before: Manoeuvre, later: list[Manoeuvre]) -> str:
    if not this.street:
        return next((f" toward {other.street}" for other in later if other.street not in ("", before.street)), "")
    if this.street != before.street or this.exit:
        return f" onto {this.street}"
    return f" on {this.street}" if this.turn == "u-turn" else f" to stay on {this.street}"
