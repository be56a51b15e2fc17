"""The maps of ROS: a `.yaml` file that names a picture and says where it lies, read by the map server's rules."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray
from PIL import Image

from clew.errors import BadInput
from clew.files.text import read_text
from clew.messages import option, quote
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.maps import MapCoordinates
from clew.spaces.grids.ways import measure

UNMAPPED = 50  # the darkness of grey 205, which the map saver gives to unknown cells whatever free_thresh it writes
TRAVEL_MULTIPLIER = 2  # what the highest byte adds to the cost of a metre


def read_ros(
    path: Path,
    diagonal: bool = True,
    cut_corners: bool = False,
    clearance: float = 0,
    unknown: str = "wall",
    inflation: float = 0,
    cost_scaling: float = 10,
) -> Grid:
    """Return the map in metres. Occupied cells are walls, and so are unknown ones unless `unknown="open"`.

    Within `inflation` metres of an occupied cell, floor is dearer. `cost_scaling` says how fast that fades.
    """
    if unknown not in ("wall", "open"):
        raise BadInput(f"{option('unknown')} is 'wall' or 'open', not {quote(unknown)}")
    try:
        fields = yaml.safe_load(read_text(path))
        picture, mode = path.parent / fields["image"], str(fields.get("mode") or "trinary").lower()
        size, free, occupied = (float(fields[name]) for name in ("resolution", "free_thresh", "occupied_thresh"))
        x, y, yaw = map(float, fields["origin"])
        negate = bool(int(fields.get("negate", 0)))
    except KeyError as error:
        raise BadInput(f"a ROS map needs the field {error}") from None
    except (yaml.YAMLError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadInput(f"it does not describe a ROS map: {' '.join(str(error).split())}") from None
    if mode not in ("trinary", "scale", "raw"):
        raise BadInput(f"its mode is {quote(mode)}, but that of a ROS map is trinary, scale or raw")
    if not (abs(x) + abs(y) + abs(yaw) <= 1e12 and 1e-12 <= size <= 1e12):
        raise BadInput("a ROS map has a finite origin and a positive resolution")
    if not (0 <= free <= 1 and 0 <= occupied <= 1):
        raise BadInput("its free_thresh and occupied_thresh must be numbers from 0 to 1")
    grey, opaque = _pixels(picture)
    by_grey = _costs_by_grey(mode, negate, np.float32(free), np.float32(occupied))
    costs = np.where(opaque | (mode == "raw"), by_grey[grey], np.nan)
    unmapped, walls = np.isnan(costs), costs == np.inf
    costs[unmapped] = 1 if unknown == "open" else np.inf
    if measure("inflation", inflation) and walls.any():
        fading = measure("cost_scaling", cost_scaling)
        costs = np.maximum(costs, _inflated(walls, size, measure("clearance", clearance), inflation, fading))
    cells = costs if ((costs > 1) & (costs < np.inf)).any() else costs == 1
    # The origin is the outer corner of the picture's lower left pixel, and the yaw turns the map about it.
    cos, sin, height = size * math.cos(yaw), size * math.sin(yaw), len(cells)
    to_map = [cos, sin, x - sin * height, sin, -cos, y + cos * height]
    grid = Grid(cells, diagonal, cut_corners=cut_corners, cell_size=size, clearance=clearance)
    return grid.but(kind="map", coordinates=MapCoordinates(grid.shape, to_map, None), unmapped=unmapped)


def _inflated(walls: NDArray[np.bool_], size: float, inscribed: float, radius: float, fading: float) -> NDArray[Any]:
    """Return the cost of a metre: nav2's InflationLayer gives a byte of up to 252, which its Smac planner prices."""
    from scipy.ndimage import distance_transform_edt

    cells: Any = distance_transform_edt(~walls)
    byte = np.floor(252 * np.exp(-fading * np.maximum(cells * size - inscribed, 0)))
    return np.asarray(1 + TRAVEL_MULTIPLIER * np.where(cells <= np.ceil(radius / size), byte, 0) / 252)


def _costs_by_grey(mode: str, negate: bool, free: np.float32, occupied: np.float32) -> NDArray[Any]:
    """Return the cost of a metre at each grey, or NaN for unknown. Like nav2's map_io.cpp, compare in 32 bits."""
    grey = np.arange(256, dtype=np.float32)
    occupancy = grey / 100 if mode == "raw" else grey / 255 if negate else 1 - grey / 255
    costs = np.where(occupancy <= free, 1, np.where(occupancy >= occupied, np.inf, np.nan))
    if mode == "trinary":
        unmapped = UNMAPPED if negate else 255 - UNMAPPED
        costs[unmapped] = np.inf if costs[unmapped] == np.inf else np.nan
    else:
        between = np.isnan(costs)
        percent = np.round(100 * (occupancy[between] - free) / (occupied - free)).astype(float)
        costs[between] = np.where(percent < 100, 1 + percent / 100, np.inf)
    if mode == "raw":
        costs[101:] = np.nan
    return costs


def _pixels(picture: Path) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Return the grey of each pixel, from 0 to 255, and whether it is wholly opaque."""
    try:
        with Image.open(picture) as image:
            if image.mode.startswith("I"):  # 16 bits, which Pillow would clip and not scale
                deep = np.asarray(image)
                return np.round(deep.clip(0, 65535) / 257).astype(np.uint8), deep != image.info.get("transparency", -1)
            pixels = np.asarray(image.convert("RGBA").convert("LA"))
            return pixels[..., 0], pixels[..., 1] == 255
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadInput(f"its picture {picture} cannot be read: {getattr(error, 'strerror', None) or error}") from None
