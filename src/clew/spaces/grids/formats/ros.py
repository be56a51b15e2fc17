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
from clew.spaces.grids.maps import Map


def read_ros(
    path: Path, diagonal: bool = True, cut_corners: bool = False, clearance: float = 0, unknown: str = "wall"
) -> Map:
    """Return the map in metres. Only cells known to be free are open, unless `unknown="open"`."""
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
    if math.isnan(free + occupied):
        raise BadInput("its free_thresh and occupied_thresh must be numbers")
    occupancy = _occupancy(picture, mode, negate)
    is_open = ~(occupancy > occupied)
    if unknown == "wall":
        is_open &= occupancy < free
    # The origin is the outer corner of the picture's lower left pixel, and the yaw turns the map about it.
    cos, sin, height = size * math.cos(yaw), size * math.sin(yaw), len(is_open)
    to_map = [cos, sin, x - sin * height, sin, -cos, y + cos * height]
    return Map(is_open, diagonal, cut_corners=cut_corners, cell_size=size, clearance=clearance).at(to_map)


def _occupancy(picture: Path, mode: str, negate: bool) -> NDArray[Any]:
    """Return the chance that each cell is occupied, NaN where the picture says that it is unknown."""
    try:
        with Image.open(picture) as image:
            if image.mode.startswith("I"):
                shade, alpha = np.asarray(image) / 65535, None
            else:
                pixels = np.asarray(image.convert("RGBA"))
                shade = pixels[..., :3].sum(axis=2, dtype=np.uint16) / (3 * 255)
                alpha = pixels[..., 3] / 255 if image.has_transparency_data else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadInput(f"its picture {picture} cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if mode == "raw":
        percent = np.round(shade * 255)
        return np.asarray(np.where(percent <= 100, percent / 100, np.nan))
    if alpha is not None:
        shade = (3 * shade + alpha) / 4 if mode == "trinary" else np.where(alpha < 1, np.nan, shade)
    return np.asarray(shade if negate else 1 - shade)
