"""Mazes in pictures. A bitmap of square cells is read exactly; anything else is a drawing, and is measured first."""

from pathlib import Path

from clew.spaces.grids.cells import Cell
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.pictures.bitmaps import read_bitmap
from clew.spaces.mazes.pictures.decoding import decode, is_picture, on_white

__all__ = ["is_picture", "read_picture"]


def read_picture(path: Path, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    """Return the maze in a picture. `start` and `goal` are (row, column) pixels of the picture as a viewer shows it."""
    image = decode(path)
    if (maze := read_bitmap(image, start, goal)) is not None:
        return maze
    from clew.spaces.mazes.pictures.drawings import read_drawing  # it needs SciPy, which is slow to import

    return read_drawing(on_white(image), start, goal)
