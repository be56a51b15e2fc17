"""What a raster's coordinate reference system (CRS) says of the true size of its cells and the unit of its heights."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import Costs

METRES_IN = {  # by the spellings of a unit, in lower case and without blanks or signs
    "m|met(er|re)s?": 1.0,
    "ft|f[oe]{2}t|(international|intl)(ft|f[oe]{2}t)|f[oe]{2}tinternational": 0.3048,
    "(us|ussurvey|survey)(ft|f[oe]{2}t)|(ft|f[oe]{2}t)us": 1200 / 3937,
    "dm|decimet(er|re)s?": 0.1,
    "cm|centimet(er|re)s?": 0.01,
    "mm|millimet(er|re)s?": 0.001,
    "km|kilomet(er|re)s?": 1000.0,
}
TRUE_TO_SCALE = 0.002  # a projection that errs by less, as UTM does within its zone, is taken at its own scale
MOST_DISTORTION = 0.05
REPROJECT = "reproject it first, for example to UTM with gdalwarp"


def metres_in(unit: str) -> float | None:
    """Return the length of a unit, if it is known."""
    letters = re.sub(r"[\W_]", "", unit.lower())
    return next((metres for spellings, metres in METRES_IN.items() if re.fullmatch(spellings, letters)), None)


def named_crs(name: Any) -> Any:
    """Return the CRS of an EPSG code or of another library's object, or None for plain metres."""
    from rasterio import CRS, Env
    from rasterio.errors import CRSError

    if hasattr(name, "to_wkt"):
        return name if isinstance(name, CRS) else CRS.from_wkt(name.to_wkt())
    if metres_in(str(name)) == 1:
        return None
    try:
        with Env():  # or GDAL prints its own complaint
            return CRS.from_epsg(int(str(name).upper().removeprefix("EPSG:")))
    except (CRSError, ValueError, OverflowError):
        raise BadInput(f"{option('crs')} is a code such as EPSG:4326, or 'metres', not {quote(name)}") from None


def may_be_degrees(to_map: Any, shape: tuple[int, ...]) -> bool:
    """Say whether a raster would fit on the globe in degrees. Whole units that count from 0, 0 are a local plan."""
    corners = _placed(to_map, np.array([0, 0, 1, 1]) * shape[1], np.array([0, 1, 0, 1]) * shape[0]).T
    side, low, high = abs(to_map.determinant) ** 0.5, corners.min(axis=0), corners.max(axis=0)
    on_the_globe = (low >= [-180 - side, -90 - side]).all() and (high <= [360 + side, 90 + side]).all()
    return bool(on_the_globe and side <= 5 and not (side >= 1 and np.abs(corners).max(axis=1).min() <= side))


def height_scale(unit: str | None, crs: Any) -> float:
    """Return the metres of height in one unit of a band. Depths count downward."""
    axis = next((part for part in _parts(crs) if part.get("direction") in ("up", "down")), {})
    if unit:
        metres = metres_in(unit) or (_metres(axis) if f"'{unit}'" in str(axis) else None)
        doubt = f"{quote(unit)} is no unit of height that clew knows"
    elif axis or crs is None or crs.is_geographic or crs.units_factor[1] == 1:
        metres = _metres(axis)
    else:
        metres, doubt = None, f"it measures the ground in {quote(crs.units_factor[0])}, and names no unit for heights"
    if metres is None:
        raise BadInput(f"{doubt}; give {option('height_unit', 'm')} or {option('height_unit', 'ft')}")
    return -metres if axis.get("direction") == "down" else metres


def ground_sides(to_map: Any, crs: Any, shape: tuple[int, ...]) -> tuple[Costs, float]:
    """Return a cell's height and width in metres, as one pair or one for each row, and the most that a step errs by."""
    if not (np.isfinite(to_map[:6]).all() and to_map.determinant):
        raise BadInput("its cells have no size")
    own = np.array([[to_map.b, to_map.e], [to_map.a, to_map.d]]) * (crs.units_factor[1] if crs else 1)
    curved = crs is not None and (crs.is_geographic or crs.is_projected)
    down, across = _ground_steps(to_map, crs, shape) if curved else own[:, None, None]
    lengths = np.maximum(np.linalg.norm([down, across, down + across, down - across], axis=-1), 1e-9)

    def error(sides: Costs) -> float:
        height, width = np.reshape(sides, (-1, 2)).T[..., None]
        taken = np.array([height, width, np.hypot(height, width), np.hypot(height, width)])
        return float((np.abs(taken - lengths) / np.maximum(lengths, 1e-6)).max())

    sides, by_row = np.linalg.norm(own, axis=1), lengths[:2].mean(axis=2).T
    if curved and crs.is_geographic:
        sides = by_row
    elif error(sides) > TRUE_TO_SCALE:
        sides = by_row if 2 * error(by_row) < error(by_row.mean(axis=0)) else by_row.mean(axis=0)
    if not error(sides) <= MOST_DISTORTION:
        raise BadInput(f"its cells are so skewed or uneven that lengths would be {error(sides):.0%} out; {REPROJECT}")
    return sides, error(sides)


def _ground_steps(to_map: Any, crs: Any, shape: tuple[int, ...]) -> Costs:
    """Return a step down and a step across, as vectors in space, at five places in each row."""
    rows, columns = np.meshgrid(np.arange(shape[0]) + 0.5, np.linspace(0.5, shape[1] - 0.5, 5), indexing="ij")
    nudges = np.array([[0, 0, 0.05, -0.05], [0.05, -0.05, 0, 0]])[..., None, None]
    longitude, latitude = _radians(crs, *_placed(to_map, columns + nudges[0], rows + nudges[1]))
    if np.abs(latitude.mean(axis=0)).max() > np.pi / 2 + 1e-9:
        raise BadInput("its rows run past a pole, so its coordinates are not the degrees that it declares")
    ellipsoid = next(part["ellipsoid"] for part in _parts(crs) if "ellipsoid" in part)
    major = _length(ellipsoid.get("radius") or ellipsoid["semi_major_axis"])
    minor = _length(ellipsoid.get("semi_minor_axis", major - major / ellipsoid.get("inverse_flattening", np.inf)))
    cos, sin = np.cos(latitude), np.sin(latitude)
    points = np.array([major**2 * cos * np.cos(longitude), major**2 * cos * np.sin(longitude), minor**2 * sin])
    points = np.moveaxis(points / np.hypot(major * cos, minor * sin), 0, -1)
    return np.asarray(10 * (points[::2] - points[1::2]))


def _placed(to_map: Any, columns: Any, rows: Any) -> Costs:
    return np.array([a * columns + b * rows + c for a, b, c in (to_map[:3], to_map[3:6])])


def _radians(crs: Any, x: Costs, y: Costs) -> Costs:
    """Return longitudes and latitudes on the CRS's own ellipsoid."""
    if crs.is_geographic:
        return np.asarray(np.array([x, y]) * crs.units_factor[1])
    from rasterio import CRS
    from rasterio.warp import transform

    base = CRS.from_dict(
        {"type": "GeographicCRS"} | next(part["base_crs"] for part in _parts(crs) if "base_crs" in part)
    )
    try:
        return _radians(base, *np.asarray_chkfinite(transform(crs, base, x.ravel(), y.ravel())).reshape(2, *x.shape))
    except Exception:  # rasterio does not export the classes of GDAL's errors
        raise BadInput(f"part of it lies outside what its projection covers; crop it or {REPROJECT}") from None


def _parts(whole: Any) -> Iterator[dict[str, Any]]:
    """Yield every object in the PROJJSON of a CRS, which may be compound or bound to another."""
    if hasattr(whole, "to_dict"):
        whole = whole.to_dict(projjson=True)
    if isinstance(whole, dict):
        yield whole
        whole = [part for name, part in whole.items() if name != "target_crs"]
    for part in whole if isinstance(whole, list) else ():
        yield from _parts(part)


def _metres(measured: dict[str, Any]) -> float:
    unit = measured.get("unit")
    return float(unit["conversion_factor"]) if isinstance(unit, dict) else 1.0


def _length(length: Any) -> float:
    return float(length["value"] * _metres(length) if isinstance(length, dict) else length)
