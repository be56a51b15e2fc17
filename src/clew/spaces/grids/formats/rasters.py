"""GeoTIFF, SRTM and ASCII grids, through rasterio. Lengths are metres on the ground."""

import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL import TiffImagePlugin

from clew.errors import BadInput
from clew.files.text import blaming, read_bytes
from clew.messages import option, quote
from clew.search.arrays import MOST_NODES
from clew.spaces.grids.formats.npy import holds_heights
from clew.spaces.grids.formats.projections import height_scale, named_crs
from clew.spaces.grids.grid import Grid

GEO_TAGS = {33550, 33922, 34264, 34735}  # pixel scale, tie points, transformation, key directory
DRIVERS = {".hgt": "SRTMHGT", ".zip": "SRTMHGT", ".asc": "AAIGrid"}
NUMBER = rb"[-+]?+(?:(?:\d++[.,]?+\d*+|[.,]\d++)(?:e[-+]?\d++)?+|nan|inf)"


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
    crs: str | int | None = None,
    height_unit: str | None = None,
    costs: Mapping[float, float] | None = None,
    friction: Any = None,
) -> Grid:
    """Return a map of `values="cost"`, for each metre, or of `values="elevation"`. No-data is wall.

    `crs` and `height_unit` take the place of what the file says, or fails to say. `costs` is a legend for classes
    of land, and `friction` an array or a second raster.
    """
    driver = DRIVERS.get(path.suffix.lower(), "GTiff")
    heights = holds_heights(
        values or ("elevation" if driver == "SRTMHGT" else None), wall, charge, max_slope, costs, friction
    )
    if height_unit is not None and not heights:
        raise BadInput(f"{option('height_unit')} needs {option('values', 'elevation')}")
    cells, to_map, system, unit = _load(path, driver)
    options = {"transform": to_map, "crs": system if crs is None else crs}
    options |= {"diagonal": diagonal, "cut_corners": cut_corners, "clearance": clearance}
    if not heights:
        return Grid(cells, wall=wall, charge=charge, costs=costs, **options)
    scale = height_scale(str(height_unit or unit or ""), system if crs is None else named_crs(crs))
    if isinstance(friction, str | Path):
        friction = _friction_in(Path(friction), to_map)
    return Grid.from_elevation(
        cells if scale == 1 else cells * scale, max_slope=max_slope, friction=friction, **options
    )


def _friction_in(path: Path, to_map: Any) -> Any:
    with blaming(path):
        cells, own, _, _ = _load(path, DRIVERS.get(path.suffix.lower(), "GTiff"))
        if not np.allclose(own[:6], to_map[:6], rtol=0, atol=1e-3 * abs(to_map.determinant) ** 0.5):
            raise BadInput("its cells do not lie on those of the heights; resample it first, for example with gdalwarp")
    return cells


def _load(path: Path, driver: str) -> tuple[Any, Any, Any, str | None]:
    """Return the cells, their affine transform, their CRS and the unit of their values."""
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
            has_alpha = raster.colorinterp[1:] == (rasterio.enums.ColorInterp.alpha,)
            if raster.count != 1 + has_alpha:
                raise BadInput(f"it has {raster.count} bands; save the one that holds the costs or heights by itself")
            if raster.width * raster.height > MOST_NODES:
                raise BadInput(
                    f"it has {raster.width * raster.height:,} cells, and a grid holds at most {MOST_NODES:,}"
                )
            cells, scale, offset = raster.read(1, masked=True), raster.scales[0], raster.offsets[0]
            if has_alpha:  # GDAL makes a mask of it only for unsigned integers
                cells[raster.read(2) == 0] = np.ma.masked
            if (scale, offset) != (1, 0):
                cells = cells * scale + offset
            return cells, raster.transform, raster.crs or None, raster.units[0] or _unit_beside(raster.files)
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


def _unit_beside(files: list[str]) -> str | None:
    """Return the unit of heights in a `.prj` file of ArcInfo's kind, which GDAL passes over."""
    texts = (read_bytes(Path(name)) for name in files if name.lower().endswith(".prj"))
    found = re.search(rb"(?im)^zunits\s+(?!no\b)(\w+)", b"".join(texts))
    return found[1].decode() if found else None
