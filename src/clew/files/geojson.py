"""GeoJSON from plain longitudes and latitudes, cut at the antimeridian as RFC 7946 asks in section 3.1.9.

>>> line([[170, 40], [-170, 50]])["coordinates"]
[[[170, 40], [180, 45.0]], [[-180, 45.0], [-170, 50]]]
"""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from clew.files.output import save_json


def line(points: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Return a LineString, or a MultiLineString if it crosses the antimeridian. Each step goes the short way round."""
    parts = []
    for turns, run in groupby(_steps(points), lambda step: _turns((step[0][0] + step[1][0]) / 2)):
        starts, ends = zip(*run, strict=True)
        parts.append([[round(x - 360 * turns, 9), y] for x, y in (starts[0], *ends)])
    if len(parts) > 1:
        return {"type": "MultiLineString", "coordinates": parts}
    return {"type": "LineString", "coordinates": parts[0]}


def area(shape: Any) -> dict[str, Any]:
    """Return a Shapely area, whose longitudes may run on past 180, as a Polygon or a MultiPolygon."""
    import shapely
    from shapely.affinity import translate

    west, _, east, _ = shape.bounds
    if west < -180 or east > 180:
        shifted = (translate(shape, -360 * turns) for turns in range(_turns(west), _turns(east) + 1))
        parts = shapely.get_parts([copy.intersection(shapely.box(-180, -90, 180, 90)) for copy in shifted])
        shape = shapely.union_all(parts[shapely.area(parts) > 0])
    return dict(shapely.orient_polygons(shape).__geo_interface__)


def feature(geometry: dict[str, Any] | None, properties: dict[str, Any]) -> dict[str, Any]:
    """Return a Feature."""
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def save_features(path: str | os.PathLike[str], features: Iterable[dict[str, Any]]) -> None:
    """Write a FeatureCollection."""
    save_json(path, {"type": "FeatureCollection", "features": list(features)})


def _turns(longitude: float) -> int:
    """Count the whole turns that lie between a longitude and its like from -180 to 180."""
    return round(longitude / 360)


def _steps(points: Sequence[Sequence[float]]) -> Iterator[tuple[Sequence[float], Sequence[float]]]:
    """Yield the steps of a line, with longitudes that never jump, and split where they pass an antimeridian."""
    x = points[0][0]
    for (_, y), (next_x, next_y) in pairwise(points if len(points) > 1 else [*points, *points]):
        next_x -= 360 * _turns(next_x - x)
        meridian = 360 * math.floor(max(x, next_x) / 360 + 0.5) - 180
        if min(x, next_x) < meridian < max(x, next_x):
            crossing = meridian, round(y + (next_y - y) * (meridian - x) / (next_x - x), 9)
            yield (x, y), crossing
            x, y = crossing
        yield (x, y), (next_x, next_y)
        x = next_x
