"""From what a user gives as a point to a place on a road."""

import re
from math import inf
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.messages import in_shell, metres, option, quote
from clew.spaces.roads.network import Network
from clew.spaces.roads.parts import BOTH, NO_PART

Point = tuple[float, float]

PAIRS = tuple, list
NUMBER = r"[-+]?\d+(?:\.\d*)?|[-+]?\.\d+"
DEGREES = rf"({NUMBER})\s*°?\s*"
TYPED = re.compile(rf"[(\[]?\s*{DEGREES}([NS]?)(?:\s*[,;/]\s*|\s+){DEGREES}([EW]?)\s*[)\]]?", re.IGNORECASE)


def as_point(node: Any) -> Point | None:
    """Return two numbers or a Shapely point as a point, and anything else as None."""
    if type(node) is np.ndarray:
        node = node.tolist()
    if type(node) in PAIRS and len(node) == 2 and type(node[0]) is float and type(node[1]) is float:
        return tuple(node)
    try:
        if not isinstance(node, PAIRS):
            shape = getattr(node, "__geo_interface__", {})
            node = [*shape["coordinates"]][:2][::-1] if shape.get("type") == "Point" else np.asarray(node).tolist()
        north, east = node if isinstance(node, PAIRS) else ()
        return (float(north), float(east)) if hasattr(north, "__float__") and hasattr(east, "__float__") else None
    except (OverflowError, TypeError, ValueError):
        return None


def typed_point(text: str) -> re.Match[str] | None:
    """Return the parts of a text that spells a point."""
    typed = text.strip().replace("\N{MINUS SIGN}", "-")
    return TYPED.fullmatch(typed) or TYPED.fullmatch(re.sub(r"(?<=\d),(?=\d)", ".", typed))


def parse(text: str) -> Point:
    """Return the point that someone typed.

    >>> parse("-30.03,-51.23"), parse("30.03° S, 51.23° W"), parse("-30,03; -51,23")
    ((-30.03, -51.23), (-30.03, -51.23), (-30.03, -51.23))
    """
    if (match := typed_point(text)) is None:
        raise BadInput(f"{quote(text)} is not a point; type its latitude and longitude, as in 43.73,7.42")
    north, east = (-abs(float(match[at])) if match[at + 1].upper() in ("S", "W") else float(match[at]) for at in (1, 3))
    return north, east


def format_point(point: Point) -> str:
    """Spell a point as its reader would type it."""
    north, east = (f"{degrees:.7f}".rstrip("0").rstrip(".") for degrees in point)
    return f"{north},{east}" if in_shell.get() else f"({north}, {east})"


def on_earth(point: Point) -> bool:
    """Say whether two numbers can be a latitude and a longitude."""
    north, east = point
    return abs(north) <= 90 and abs(east) <= 360


def checked_point(node: Any, role: str) -> Point:
    """Return a node as a point, or raise BadInput."""
    if (point := as_point(node)) is None:
        several = "; for the nearest of several points, give a set" * isinstance(node, list)
        raise BadInput(f"{role} {quote(node)} is not a point: give (latitude, longitude){several}")
    return point


def off_the_map(network: Network, point: Point, role: str, within: float) -> str:
    """Say why a point stands for no place, and what to do."""
    problem, advice, snap = "is not a latitude and a longitude in degrees", "", network.snapper.snap
    if on_earth(point):
        found = snap(*point, inf, BOTH, 0, NO_PART)
        assert found is not None
        problem = f"is {metres(found.gap)} from the nearest usable road, at {format_point(found.point)}"
        advice = f"; choose a point on this map, or allow more than {metres(within)} with {option('snap')}"
    if on_earth(swapped := (point[1], point[0])) and snap(*swapped, within, BOTH, 0, NO_PART):
        advice = f"; latitude and longitude look swapped: try {format_point(swapped)}"
    return f"{role} {format_point(point)} {problem}{advice}"
