"""Results as files, in the format that the name's ending asks for."""

import io
import os
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.geojson import save_features
from clew.files.output import format_of, inert, save_csv, save_json, save_text, whole_file
from clew.model.codec import Codec
from clew.model.distances import Distances
from clew.model.route import Route
from clew.search.arrays import Costs

PICTURES = ".png", ".jpg", ".jpeg", ".svg"
ROUTES = ".json", ".csv", ".geojson", ".gpx", *PICTURES
DISTANCES = ".csv", ".json", ".npy", ".tif", ".tiff", ".geojson", *PICTURES
MATRICES = ".csv", ".npy"


def save_route(route: Route[Any], path: str | os.PathLike[str]) -> None:
    """Save a route."""
    ending = format_of(path, ROUTES)
    if ending in PICTURES:
        route.draw(path)
    elif ending == ".csv":
        save_csv(path, _node_rows(route.query.codec, route.nodes, "step", range(route.steps + 1)))
    elif ending == ".json":
        save_json(path, route.to_json())
    else:
        try:
            feature = route.__geo_interface__
        except AttributeError as error:
            raise BadInput(str(error)) from None
        if ending == ".gpx":
            _save_gpx(path, feature)
        else:
            save_features(path, [feature])


def _save_gpx(path: str | os.PathLike[str], feature: dict[str, Any]) -> None:
    """Save a line as a track of GPX 1.1, whose longitudes lie below 180."""
    line = feature["geometry"]
    points = line["coordinates"] if line["type"] == "LineString" else chain(*line["coordinates"])
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<gpx version="1.1" creator="clew" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>',
        *(f'<trkpt lat="{north:.7f}" lon="{(east + 180) % 360 - 180:.7f}"/>' for east, north in points),
        "</trkseg></trk></gpx>\n",
    ]
    save_text(path, "\n".join(lines))


def save_distances(distances: Distances[Any], path: str | os.PathLike[str]) -> None:
    """Save distances."""
    ending = format_of(path, DISTANCES)
    if ending in PICTURES:
        distances.draw(path)
    elif ending == ".csv":
        costs = distances.to_dict()
        save_csv(path, _node_rows(distances.query.codec, list(costs), "cost", costs.values()))
    elif ending == ".json":
        save_json(path, distances.to_json())
    elif ending == ".geojson":
        if (feature := getattr(distances, "__geo_interface__", None)) is None:
            raise BadInput(
                f"only a street map has a reachable area; save the costs on this {distances.space.kind} as .csv"
            )
        save_features(path, [feature])
    elif ending == ".npy":
        with whole_file(path) as file:
            np.save(file, np.asarray(distances))
    else:
        _save_geotiff(path, distances.space, np.asarray(distances))


def _save_geotiff(path: str | os.PathLike[str], space: Any, costs: Costs) -> None:
    coordinates: Any = getattr(space, "coordinates", None)
    if getattr(coordinates, "crs", None) is None:
        raise BadInput(f"this {space.kind} has no cells that lie on the Earth; save the costs as .npy or .geojson")
    import rasterio

    place = {"crs": coordinates.crs, "transform": rasterio.Affine(*coordinates.to_map.flat), "nodata": -1}
    size = {"height": costs.shape[0], "width": costs.shape[1], "count": 1, "dtype": costs.dtype}
    with whole_file(path) as file, rasterio.open(file, "w", "GTiff", **size, **place) as raster:
        raster.write(np.where(costs < np.inf, costs, -1), 1)


def _node_rows(codec: Codec, nodes: list[Any], name: str, values: Iterable[Any]) -> Iterable[list[Any]]:
    """Give a header, then a row for each node. A point takes a column for each coordinate."""
    point = codec.to_json(nodes[0]) if nodes else None
    yield [*(point if isinstance(point, dict) else ["node"]), name]
    for node, value in zip(nodes, values, strict=True):
        yield [*(codec.to_json(node).values() if isinstance(point, dict) else [node]), value]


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
