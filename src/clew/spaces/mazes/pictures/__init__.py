"""Mazes in pictures. A bitmap of square cells is read exactly; anything else is a drawing, and is measured first."""

import operator
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from clew.errors import BadInput
from clew.messages import cell, option, quote
from clew.spaces.grids.cells import Cell
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.pictures.bitmaps import read_bitmap
from clew.spaces.mazes.pictures.decoding import decode, is_picture, on_white
from clew.spaces.mazes.pictures.pictured import PicturedMaze

__all__ = ["decode", "is_picture", "on_white", "read_picture"]


def read_picture(
    path: Path,
    start: Cell | None = None,
    goal: Cell | None = None,
    crop: Sequence[int] | None = None,
    floor: Cell | None = None,
    page: int | None = None,
) -> Maze:
    """Return the maze in a picture, or on a `page` of a PDF, counted from 1.

    Points are (row, column) pixels of the whole picture as a viewer shows it. `floor` is one that lies on a path.
    `crop` is the part that holds the maze, as (row, column, height, width).
    """
    image = decode(path, page)
    if crop is None and floor is None and (maze := read_bitmap(image, start, goal)) is not None:
        return maze
    from clew.spaces.mazes.pictures.attempts import Hints  # only a drawing needs OpenCV
    from clew.spaces.mazes.pictures.drawings import read_drawing

    points = {"start": start, "goal": goal, "floor": floor}
    hints = Hints(*(None if point is None else _pixel_in(image, point, role) for role, point in points.items()))
    return PicturedMaze.of_drawing(read_drawing(on_white(image), hints, _box(image, crop)), image)


def _pixel_in(image: Image.Image, point: Cell, role: str) -> Cell:
    """Check a point before the picture is read, since the reading depends on it."""
    try:
        row, column = map(operator.index, point)
    except (TypeError, ValueError):
        raise BadInput(f"{role} {quote(point)} is not a pixel: give (row, column)") from None
    if not (0 <= row < image.height and 0 <= column < image.width):
        last = cell((image.height - 1, image.width - 1))
        raise BadInput(f"{role} {cell((row, column))} is outside the picture, which ends at {last}")
    return row, column


def _box(image: Image.Image, crop: Sequence[int] | None) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of a crop, cut to fit the picture."""
    if crop is None:
        return 0, 0, image.width, image.height
    try:
        top, left, height, width = map(operator.index, crop)
    except (TypeError, ValueError):
        raise BadInput(f"{option('crop')} is (row, column, height, width) in pixels, not {quote(crop)}") from None
    _pixel_in(image, (top, left), "the crop's corner")
    if min(height, width) < 1:
        raise BadInput(f"{option('crop')} needs a width and a height of 1 or more")
    return left, top, min(left + width, image.width), min(top + height, image.height)
