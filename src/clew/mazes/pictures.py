"""Mazes in pictures with one pixel for each cell."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.errors import BadInput
from clew.grids.cells import Cell
from clew.mazes.maze import Maze

STRIP = 1 << 22  # pixels converted at a time, which bounds the memory that conversion takes


def is_picture(path: Path) -> bool:
    """Say whether Pillow knows this file's format."""
    try:
        Image.open(path).close()
    except OSError:
        return False
    return True


def read_picture(path: Path, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    """Return the maze in a picture, where light is open and dark is wall."""
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(path) as image:
            is_open = _light_pixels(image)
            image.close()
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInput(f"it is not a whole picture ({error})") from None
    return Maze(is_open, start, goal)


def _light_pixels(image: Image.Image) -> NDArray[np.bool_]:
    width, height = image.size
    light = np.empty((height, width), bool)
    rows = STRIP // width + 1
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        if strip.has_transparency_data:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
        np.greater(np.asarray(strip.convert("L")), 127, out=light[top : top + rows])
    return light
