"""GeoTIFF, SRTM and ASCII grids, through rasterio. Lengths are metres on the ground."""

import re
import warnings
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL import TiffImagePlugin

from clew.errors import BadInput
from clew.files.text import read_bytes
from clew.messages import quote
from clew.search.arrays import MOST_NODES, Costs
from clew.spaces.grids.formats.npy import holds_heights
from clew.spaces.grids.maps import GroundMap, Map, TerrainMap

GEO_TAGS = {33550, 33922, 34264, 34735}  # pixel scale, tie points, transformation, key directory
DRIVERS = {".hgt": "SRTMHGT", ".zip": "SRTMHGT", ".asc": "AAIGrid"}
MERCATOR = re.compile(r'PROJECTION\["(Popular.Visualisation.Pseudo.)?Mercator')  # not the transverse or oblique one
NUMBER = rb"[-+]?+(?:(?:\d++[.,]?+\d*+|[.,]\d++)(?:e[-+]?\d++)?+|nan|inf)"
RADIUS, ECCENTRICITY_SQUARED = 6378137.0, 6.69437999014e-3  # of WGS 84


def is_georeferenced(path: Path) -> bool:
    """Say whether a TIFF file says where it lies."""
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        header = file.read(16)
        try:
            tags = TiffImagePlugin.ImageFileDirectory_v2(header if header[2:3] == b"+" else header[:8])
            file.seek(tags.next or 0)
            tags.load(file)
        except Exception:  # whichever reader gets the file will say what is wrong with it
            return False
    return not GEO_TAGS.isdisjoint(tags)


def read_raster(
    path: Path,
    values: str | None = None,
    diagonal: bool = True,
    wall: Any = None,
    cut_corners: bool = False,
    charge: Literal["mean", "entry"] = "mean",
    clearance: float = 0,
    max_slope: float | None = None,
) -> Map:
    """Return a map of `values="cost"`, for each metre, or of `values="elevation"`, in metres. No-data is wall."""
    driver = DRIVERS.get(path.suffix.lower(), "GTiff")
    heights = holds_heights(values or ("elevation" if driver == "SRTMHGT" else None), wall, charge, max_slope)
    cells, to_map, crs = _load(path, driver)
    sides = _ground_sides(to_map, crs, cells.shape)
    options: dict[str, Any] = {"diagonal": diagonal, "cut_corners": cut_corners, "clearance": clearance}
    if heights:
        return TerrainMap(cells, sides, max_slope, **options).at(to_map[:6], crs)
    if sides.ndim == 1:
        return Map(cells, wall=wall, charge=charge, cell_size=sides.tolist(), **options).at(to_map[:6], crs)
    return GroundMap(cells, sides, wall=wall, charge=charge, **options).at(to_map[:6], crs)


def _load(path: Path, driver: str) -> tuple[Any, Any, Any]:
    try:
        import rasterio
    except ImportError:
        raise BadInput("reading rasters needs rasterio: pip install rasterio, or clew's extra 'terrain'") from None
    path.stat()
    settings = _check_ascii_grid(read_bytes(path)) if driver == "AAIGrid" else {}
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            rasterio.open(path.resolve(), driver=driver, **settings) as raster,
        ):
            if raster.count != 1:
                raise BadInput(f"it has {raster.count} bands; save the one that holds the costs or heights by itself")
            if raster.width * raster.height > MOST_NODES:
                raise BadInput(
                    f"it has {raster.width * raster.height:,} cells, and a grid holds at most {MOST_NODES:,}"
                )
            cells, (scale,), (offset,) = raster.read(1, masked=True), raster.scales, raster.offsets
            if (scale, offset) != (1, 0):
                cells = cells * scale + offset
            return cells, raster.transform, raster.crs or None
    except rasterio.errors.RasterioError as error:
        raise BadInput(f"it is not a whole raster ({error.__cause__ or error})") from None


def _check_ascii_grid(content: bytes) -> dict[str, str]:
    """Refuse what GDAL would take for 0 or pass over, and return the settings with which it reads the rest truly."""
    header = re.match(rb"(?:\s*+(?!nan|inf)[a-z_]+[ \t]+%s(?!\S))*+" % NUMBER, content, re.IGNORECASE)
    assert header is not None
    body = re.compile(rb"(?:\s*+%s(?!\S))*+\s*" % NUMBER, re.IGNORECASE).match(content, header.end())
    assert body is not None
    if stray := content[body.end() :][:40].strip(b"\x1a").splitlines():
        line = content.count(b"\n", 0, body.end()) + 1
        raise BadInput(f"line {line:,} holds {quote(stray[0].decode(errors='replace'))} where a number should be")
    blank = np.frombuffer(content, np.uint8)[header.end() :] <= ord(" ")
    values = int(np.count_nonzero(blank[:-1] & ~blank[1:]))
    sides = re.findall(rb"n(?:rows|cols)\s+(\d{1,10})", header[0], re.IGNORECASE)
    if len(sides) == 2 and values != (cells := int(sides[0]) * int(sides[1])):
        raise BadInput(f"its header announces {cells:,} cells, but it has {values:,}")
    # Left to itself, GDAL takes a grid without fractions for one of 32-bit integers.
    return {"DATATYPE": "Float64"} if re.compile(rb"[nN]|\d{10}").search(content, header.end()) else {}


def _ground_sides(to_map: Any, crs: Any, shape: tuple[int, ...]) -> Costs:
    """Return the height and width of a cell in metres; one pair for each row where the projection stretches them."""
    if to_map.b or to_map.d or not (to_map.a and to_map.e):
        raise BadInput("its rows do not run east to west; resample it first, for example with gdalwarp")
    if crs is None or not (crs.is_geographic or MERCATOR.search(crs.to_wkt())):
        return np.asarray(np.abs([to_map.e, to_map.a]) * (crs.units_factor[1] if crs else 1))
    edges, sides = to_map.f + to_map.e * np.arange(shape[0] + 1), [to_map.c, to_map.c + to_map.a]
    if crs.is_geographic:
        latitudes, width = edges * crs.units_factor[1], abs(to_map.a) * crs.units_factor[1]
    else:
        from rasterio.warp import transform

        latitudes = np.radians(transform(crs, "EPSG:4326", np.full(len(edges), to_map.c), edges)[1])
        width = np.radians(np.ptp(transform(crs, "EPSG:4326", sides, [to_map.f] * 2)[0]))
    middle = (latitudes[1:] + latitudes[:-1]) / 2
    if np.abs(middle).max() > np.pi / 2 + 1e-9:
        raise BadInput("its rows run past a pole, so its coordinates are not the degrees that it declares")
    bulge = 1 - ECCENTRICITY_SQUARED * np.sin(middle) ** 2
    north_south = np.abs(np.diff(latitudes)) * RADIUS * (1 - ECCENTRICITY_SQUARED) / bulge**1.5
    return np.column_stack([north_south, np.maximum(width * RADIUS * np.cos(middle) / bulge**0.5, 1e-9)])
