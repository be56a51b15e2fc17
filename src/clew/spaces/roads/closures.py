"""What one query avoids: a street by its name, or whatever road a polygon or a line touches."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.text import blaming, read_text
from clew.messages import option, quote, suggestion
from clew.search.arrays import Costs, Numbers, runs
from clew.spaces.roads import places
from clew.spaces.roads.network import UNIT, Network
from clew.spaces.roads.places import Point

Cut = tuple[int, float, float]  # a stretch, and the offsets between which it is closed

LINE_WIDTH = (
    2e-6  # degrees to each side, some 20 cm, so that rounding does not part a line from the road that it traces
)


def parse(text: str) -> Any:
    """Return the point, the content of the GeoJSON file, or the name of the street that someone typed."""
    if text.lower().endswith((".geojson", ".json")):
        with blaming(text):
            try:
                return json.loads(read_text(Path(text)))
            except (ValueError, RecursionError):
                raise BadInput("it is not GeoJSON") from None
    return places.parse(text) if places.typed_point(text) else text


def each_avoided(things: Any) -> Iterator[Any]:
    """Yield the points, names and Shapely shapes among one thing or many. Anything else is left to be refused."""
    if isinstance(things, str) or places.as_point(things):
        yield things
    elif isinstance(things, Mapping) or hasattr(things, "__geo_interface__"):
        yield from _shapes(things)
    elif isinstance(things, Iterable):
        for thing in things:
            is_shape = isinstance(thing, Mapping) or hasattr(thing, "__geo_interface__")
            yield from _shapes(thing) if is_shape else [thing]
    else:
        yield things


def _shapes(thing: Any) -> Iterator[Any]:
    try:
        import shapely
    except ImportError:
        raise BadInput("avoiding a shape needs Shapely: pip install shapely, or clew's extra 'roads'") from None
    if not isinstance(thing, shapely.Geometry):
        thing = thing.to_crs(4326) if getattr(thing, "crs", None) else thing
        text = json.dumps(getattr(thing, "__geo_interface__", thing), default=str)
        if (thing := shapely.from_geojson(text, on_invalid="ignore")) is None:
            raise BadInput(f"{option('avoid')} takes points, shapes and names of streets, and this is no GeoJSON shape")
    if not (np.abs(shapely.get_coordinates(thing)) <= (360, 90)).all():
        raise BadInput("a shape to avoid must be in degrees of longitude and latitude")
    if thing.geom_type in ("GeometryCollection", "MultiPoint"):
        for part in thing.geoms:
            yield from _shapes(part)
    elif not thing.is_empty:
        yield thing


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def along_street(network: Network, name: str) -> list[Cut]:
    """Return all that bears a name, in any letter case."""
    wanted = _spelling(name)
    numbers = [number for number, known in enumerate(network.names) if known and _spelling(known) == wanted]
    if not len(stretches := np.flatnonzero(np.isin(network.name, numbers))):
        advice = suggestion(name, network.names) or "; give a name, a shape or a latitude and longitude"
        raise BadInput(f"this map has no street called {quote(name)} to avoid{advice}")
    return [(stretch, 0.0, network.views.length(stretch)) for stretch in stretches.tolist()]


def under_shape(network: Network, shape: Any) -> list[Cut]:
    """Return the parts of roads that a polygon covers, or that a line crosses or follows."""
    import shapely

    area = shapely.make_valid(shape) if shape.geom_type.endswith("Polygon") else shape.buffer(LINE_WIDTH, quad_segs=2)
    shapely.prepare(area)
    at = _segments_within(network, np.multiply(area.bounds, UNIT))
    begin, end = network.points[at, ::-1] / UNIT, network.points[at + 1, ::-1] / UNIT
    segments: Any = shapely.linestrings(np.stack([begin, begin + (end - begin + 180) % 360 - 180], axis=1))
    touched = shapely.intersects(area, segments)
    at, segments, covered = at[touched], segments[touched], segments[touched]
    partly = ~shapely.covers(area, segments)
    covered[partly] = shapely.intersection(segments[partly], area)
    parts, of = shapely.get_parts(covered, return_index=True)
    parts, of = parts[~shapely.is_empty(parts)], of[~shapely.is_empty(parts)]
    corners, part = shapely.get_coordinates(parts, return_index=True)
    shares = np.nan_to_num(shapely.line_locate_point(segments[of[part]], shapely.points(corners), normalized=True))
    before, after = network.along[at[of[part]]].astype(float), network.along[at[of[part]] + 1]
    offsets, firsts = before + shares * (after - before), part.searchsorted(np.arange(len(parts)))
    stretches = network.first.searchsorted(at[of], "right") - 1
    ends = (extreme.reduceat(offsets, firsts).tolist() for extreme in (np.minimum, np.maximum))
    return list(zip(stretches.tolist(), *ends, strict=True))


def _segments_within(network: Network, bounds: Costs) -> Numbers:
    """Return the first point of each segment of the pieces whose boxes meet some bounds, longitude first."""
    boxes = network.boxes[len(network.pieces) :]
    first, last = network.pieces[((boxes[:, :2] <= bounds[:1:-1]) & (boxes[:, 2:] >= bounds[1::-1])).all(axis=1), :2].T
    return runs(first, last - first).astype(np.int32)


def line_of(network: Network, stretch: int, low: float, high: float) -> list[Point]:
    """Return the latitudes and longitudes of a stretch between two offsets."""
    points = slice(*network.first[stretch : stretch + 2])
    along = network.along[points]
    offsets = [low, *along[(low < along) & (along < high)], high]
    north, east = (np.interp(offsets, along, np.unwrap(axis / UNIT, period=360)) for axis in network.points[points].T)
    return list(zip(north.round(7).tolist(), ((east + 180) % 360 - 180).round(7).tolist(), strict=True))
