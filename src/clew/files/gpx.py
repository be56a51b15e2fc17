"""GPX 1.1, whose schema puts waypoints first, then routes, then tracks, and has longitudes below 180."""

import os
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from clew.files.output import save_text
from clew.messages import harmless


class Waypoint(NamedTuple):
    """A stop, by its longitude and latitude."""

    point: Sequence[float]
    name: str
    description: str


class Course(NamedTuple):
    """A line of longitudes and latitudes, and the stops along it, of which the last may be the first again."""

    line: Sequence[Sequence[float]]
    stops: Sequence[Waypoint] = ()
    name: str = ""
    round_trip: bool = False


def save_gpx(path: str | os.PathLike[str], courses: Sequence[Course]) -> None:
    """Save each line as a track. Its stops are waypoints, and also a route, which a navigator can lead along."""
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<gpx version="1.1" creator="clew" xmlns="http://www.topografix.com/GPX/1/1">',
    ]
    for course in courses:
        lines += (_stop("wpt", stop) for stop in course.stops[: -course.round_trip or None])
    for course in courses:
        if course.stops:
            lines += [f"<rte>{_text('name', course.name)}", *(_stop("rtept", stop) for stop in course.stops), "</rte>"]
    for course in courses:
        points = (f"<trkpt {_position(point)}/>" for point in course.line)
        lines += [f"<trk>{_text('name', course.name)}<trkseg>", *points, "</trkseg></trk>"]
    save_text(path, "\n".join([*lines, "</gpx>\n"]))


def _stop(tag: str, stop: Waypoint) -> str:
    return f"<{tag} {_position(stop.point)}>{_text('name', stop.name)}{_text('desc', stop.description)}</{tag}>"


def _position(point: Sequence[float]) -> str:
    return f'lat="{point[1]:.7f}" lon="{(round(point[0], 7) + 180) % 360 - 180:.7f}"'


def _text(tag: str, text: str) -> str:
    return f"<{tag}>{escape(harmless(text))}</{tag}>" if text else ""
