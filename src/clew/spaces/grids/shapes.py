"""Between cells and Shapely geometries: the cells that a shape touches, and the outlines of areas of cells."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.files.output import whole_file
from clew.files.text import blaming, read_text
from clew.model.public import Name
from clew.spaces.grids.coordinates import Coordinates
from clew.spaces.grids.maps import MapCoordinates
from clew.spaces.grids.parts import Mask

try:
    import rasterio.features
    import rasterio.warp
    import shapely
except ImportError:
    raise BadInput("shapes on a grid need rasterio and Shapely: install them, or clew's extra 'terrain'") from None


def parts_of(shapes: Any) -> list[Any]:
    """Return the geometries in anything that has a `__geo_interface__`. Those of a collection are taken apart."""
    if not isinstance(shapes, shapely.Geometry):
        shapes = shapely.from_geojson(json.dumps(shapes.__geo_interface__, default=str))
    return list(shapes.geoms) if shapes.geom_type == "GeometryCollection" else [shapes]


def touched(shapes: Any, coordinates: Coordinates) -> Mask:
    """Mark every cell that some geometries touch."""
    if not isinstance(coordinates, MapCoordinates):
        raise BadInput("a geometry needs a map to lie on; on any other grid give cells or a mask")
    parts = [part for part in parts_of(shapes) if not part.is_empty]
    if coordinates.in_degrees:  # the map may number its meridians otherwise
        parts = [shapely.transform(part, np.array([turn, 0]).__add__) for part in parts for turn in (-360, 0, 360)]
    if not parts:
        return np.zeros(coordinates.shape, bool)
    return np.asarray(rasterio.features.geometry_mask(parts, coordinates.shape, _affine(coordinates), True, True))


def read_shapes(path: Path, crs: Any) -> Any:
    """Return the geometries of a GeoJSON file, moved from longitude and latitude to a map's coordinates."""
    with blaming(path):
        try:
            shapes = shapely.from_geojson(text := read_text(path))
            named = json.loads(text).get("crs") or {"properties": {"name": "EPSG:4326"}}  # as GDAL still writes it
            own = rasterio.CRS.from_user_input(named["properties"]["name"])
        except (shapely.errors.ShapelyError, ValueError, KeyError, TypeError) as error:
            raise BadInput(f"it is not GeoJSON ({error})") from None
        if crs is None:
            raise BadInput("GeoJSON lies on the Earth, and this map does not")
        if own.is_geographic and np.abs(shapely.get_coordinates(shapes)[:, 1]).max(initial=0) > 90:
            raise BadInput("its coordinates are not longitudes and latitudes; export it in EPSG:4326")
        return shapely.transform(shapes, lambda points: np.transpose(rasterio.warp.transform(own, crs, *points.T)))


def _affine(coordinates: Coordinates) -> Any:
    if isinstance(coordinates, MapCoordinates):
        return rasterio.Affine(*coordinates.to_map.flat)
    if type(coordinates) is not Coordinates or len(coordinates.shape) != 2:
        raise BadInput("only a map or a flat array has areas; take the costs as an array")
    return rasterio.Affine.translation(-0.5, -0.5)  # x is the column, and y the row


def outlines(zones: NDArray[Any], count: int, coordinates: Coordinates) -> list[Any]:
    """Return the area of the cells that hold each number below `count`. Negative ones belong to none."""
    pieces: list[list[Any]] = [[] for _ in range(count)]
    for piece, zone in rasterio.features.shapes(zones.astype(np.int32), zones >= 0, transform=_affine(coordinates)):
        pieces[int(zone)].append(shapely.geometry.shape(piece))
    return [polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons) for polygons in pieces]


def on_earth(area: Any, coordinates: Coordinates) -> dict[str, Any] | None:
    """Return an area as a GeoJSON geometry, in longitude and latitude."""
    if not isinstance(coordinates, MapCoordinates) or coordinates.on_earth(coordinates.to_map[None, :, 2]) is None:
        raise BadInput("this grid does not say where on Earth it lies; save the answer as .npy, .csv or a picture")
    if area.is_empty:
        return None

    def to_degrees(points: NDArray[Any]) -> NDArray[Any]:
        degrees = np.array(coordinates.on_earth(points))
        near = points[:, 0] if coordinates.in_degrees else degrees[0, 0]  # so that no outline jumps at the antimeridian
        degrees[:, 0] -= 360 * np.round((degrees[:, 0] - near) / 360)
        return degrees

    bendable = (
        area if coordinates.in_degrees else shapely.segmentize(area, 32 * np.abs(coordinates.to_map[:, :2]).max())
    )
    return geojson.area(shapely.transform(bendable, to_degrees))


def save_geotiff(path: Name, values: NDArray[Any], missing: float, coordinates: Coordinates) -> None:
    """Save a value for each cell of a map."""
    if (crs := getattr(coordinates, "crs", None)) is None:
        raise BadInput("this grid has no cells that lie on the Earth; save the answer as .npy")
    place = {"crs": crs, "transform": _affine(coordinates), "nodata": missing}
    size = {"height": values.shape[0], "width": values.shape[1], "count": 1, "dtype": values.dtype}
    with whole_file(path) as file, rasterio.open(file, "w", "GTiff", **size, **place) as raster:
        raster.write(values, 1)
