"""Results as files, in the format that the name's ending asks for."""

import io
import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pkgutil import resolve_name
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files import geojson
from clew.files.geojson import save_features
from clew.files.gpx import Course, Waypoint, save_gpx
from clew.files.output import format_of, inert, save_csv, save_json, whole_file
from clew.model.distances import Distances
from clew.model.public import Drawable
from clew.model.route import Route
from clew.model.routes import Routes
from clew.model.tabular import Tabular
from clew.model.tour import Tour
from clew.model.tours import Tours
from clew.search.arrays import Costs

PICTURES = ".png", ".jpg", ".jpeg", ".svg"
VIEWS = *PICTURES, ".html"
ROUTES = ".json", ".csv", ".geojson", ".gpx", *VIEWS
DISTANCES = ".csv", ".json", ".npy", ".tif", ".tiff", ".geojson", *VIEWS
MATRICES = ".csv", ".npy"
NOT_TOLD = "stop", "name", "lat", "lon", "x", "y", "node", "cost", "length"  # in the description of a waypoint


def save_view(result: Drawable, path: str | os.PathLike[str]) -> None:
    """Save a result to be looked at: as a picture, or as a page that can be panned and zoomed."""
    if format_of(path, VIEWS) in PICTURES:
        result.draw(path)
    else:
        resolve_name("clew.web.standalone:save_page")(result, path)


def save_route(route: Route[Any] | Routes[Any] | Tours[Any], path: str | os.PathLike[str]) -> None:
    """Save one route or tour, or several."""
    ending, routes = format_of(path, ROUTES), [route] if isinstance(route, Route) else route
    if ending in VIEWS:
        save_view(route, path)
    elif ending == ".csv":
        _save_table(path, route)
    elif ending == ".json":
        save_json(path, route.to_json())
    elif ending == ".gpx":
        save_gpx(path, [_course(one) if isinstance(one, Tour) else Course(one.on_earth()) for one in routes])
    else:
        lines = [geojson.feature(geojson.line(one.on_earth()), one.summary()) for one in routes]
        stops = [
            geojson.feature({"type": "Point", "coordinates": point}, row)
            for tour in routes
            if isinstance(tour, Tour)
            for point, row in _stops_on_earth(tour)[: len(tour.stops)]
        ]
        left_out = route.unserved_rows() if isinstance(route, Tours) else []
        save_features(path, [*lines, *stops, *(geojson.feature(_point_of(row), row) for row in left_out)])


def _stops_on_earth(tour: Tour[Any]) -> list[tuple[list[float], dict[str, Any]]]:
    """Return each line of a tour's sheet, and the longitude and latitude at which it calls."""
    ends = [leg.on_earth()[-1] for leg in tour.routes]
    return list(zip([tour.on_earth()[0], *ends], tour.rows(), strict=True))


def _point_of(row: dict[str, Any]) -> dict[str, Any] | None:
    return {"type": "Point", "coordinates": [row["lon"], row["lat"]]} if "lat" in row else None


def _course(tour: Tour[Any]) -> Course:
    stops = []
    for point, row in _stops_on_earth(tour):
        told = (f"{field} {value}" for field, value in row.items() if field not in NOT_TOLD and value not in (None, ""))
        stops.append(Waypoint(point, f"{row['stop']} {row.get('name') or ''}".strip(), ", ".join(told)))
    return Course(tour.on_earth(), stops, f"vehicle {tour.vehicle}" if tour.vehicle else "tour", tour.round_trip)


def save_distances(distances: Distances[Any], path: str | os.PathLike[str]) -> None:
    """Save distances."""
    ending = format_of(path, DISTANCES)
    if ending in VIEWS:
        save_view(distances, path)
    elif ending == ".csv":
        _save_table(path, distances)
    elif ending == ".json":
        save_json(path, distances.to_json())
    elif ending == ".geojson":
        if (feature := getattr(distances, "__geo_interface__", None)) is None:
            raise BadInput(f"only a map has a reachable area; save the costs on this {distances.space.kind} as .csv")
        save_features(path, [feature])
    elif ending == ".npy":
        with whole_file(path) as file:
            np.save(file, np.asarray(distances))
    else:
        raise BadInput(
            f"this {distances.space.kind} has no cells that lie on the Earth; save the costs as .npy or .geojson"
        )


def _save_table(path: str | os.PathLike[str], result: Tabular) -> None:
    columns = result.to_columns()
    save_csv(path, chain([columns], zip(*columns.values(), strict=True)))


def _as_text(node: Any) -> str:
    if isinstance(node, dict):
        return ",".join(map(str, node.values()))
    return str(node if isinstance(node, int) else inert(str(node)))


def matrix_as_csv(
    whole: bool, blocks: Iterable[Costs], origins: Sequence[Any], destinations: Sequence[Any]
) -> Iterable[bytes]:
    """Give a matrix as CSV, a block at a time, under labels as JSON has them. With no route, the cell is empty."""
    import orjson

    def cells(labels: Sequence[Any]) -> list[str]:
        texts = map(_as_text, labels)
        return ['"{}"'.format(text.replace('"', '""')) if set(text) & set(',"\r\n') else text for text in texts]

    yield ",".join(["origin", *cells(destinations)]).encode(errors="backslashreplace") + b"\n"
    names = iter(cells(origins))
    for block in blocks:
        # JSON has no infinity, so it writes null. Python's own spelling of floats takes ten times as long.
        text = orjson.dumps(np.ascontiguousarray(block), option=orjson.OPT_SERIALIZE_NUMPY).replace(b"null", b"")
        if whole:
            text = text.replace(b".0,", b",").replace(b".0]", b"]")
        rows = text[2:-2].decode().split("],[") if len(block) else []
        yield "".join(f"{next(names)},{row}\n" for row in rows).encode(errors="backslashreplace")


def matrix_as_npy(shape: tuple[int, int], blocks: Iterable[Costs]) -> Iterable[bytes]:
    """Give a matrix as a `.npy` file, a block at a time."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": np.dtype(float).str, "fortran_order": False, "shape": shape})
    yield header.getvalue()
    yield from (block.tobytes() for block in blocks)
