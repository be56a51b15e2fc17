"""Grids and routes as palette pictures, which take one byte a pixel and are quick to write."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.draw.lines import blue_to_red, cells_of, grid_of
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.grids.grid import Grid
from clew.results.route import Route

COMFORTABLE = 600  # pixels; smaller pictures are enlarged to about this
SHADES = 254


def save_route(route: Route, path: str | os.PathLike[str], scale: int | None = None) -> None:
    """Draw a route from blue to red."""
    grid = grid_of(route.space)
    canvas, cells = grid.open.astype(np.uint8), cells_of(route)
    canvas[cells[:, 0], cells[:, 1]] = 2 + np.linspace(0, SHADES - 1, len(cells))
    _save(canvas, path, scale or max(COMFORTABLE // max(grid.shape), 1))


def save_maze(maze: Grid, path: str | os.PathLike[str], scale: int) -> None:
    """Save a maze as text or as a picture."""
    if Path(path).suffix.lower() not in (".txt", ".maze"):
        _save(maze.open.astype(np.uint8), path, scale)
        return
    letters = np.full((maze.shape[0], maze.shape[1] + 1), ord("\n"), np.uint8)
    letters[:, :-1] = np.frombuffer(b"#.", np.uint8)[maze.open.view(np.uint8)]
    for letter, end in ("S", maze.start), ("G", maze.goal):
        if end is not None:
            letters[end] = ord(letter)
    with whole_file(path) as file:
        file.write(letters.data)


def _save(canvas: NDArray[np.uint8], path: str | os.PathLike[str], scale: int) -> None:
    image = Image.fromarray(canvas)
    image.putpalette(bytes([0, 0, 0, 255, 255, 255]) + blue_to_red(SHADES).tobytes())
    if scale > 1:
        image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    if Path(path).suffix.lower() != ".png":
        raise BadInput(f"cannot write {os.fspath(path)}: end the name in .png")
    with whole_file(path) as file:
        image.save(file, "PNG", compress_level=1)
