"""A maze alone, in a form that clew reads back."""

import numpy as np
from PIL import Image

from clew.draw.formats import FORMATS, Name, check_name, check_size, write_image
from clew.draw.scene import Scene, View, cells_named
from clew.draw.sheet import alone, save_sheet
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.messages import option
from clew.spaces.grids.grid import Grid

TEXT = ".txt", ".maze"


def check_maze_output(path: Name, size: tuple[int, int], scale: int) -> str:
    """Return the ending of the name, or raise BadInput if a maze of this width and height cannot be saved so."""
    ending = check_name(path, (*FORMATS, *TEXT))
    if ending not in TEXT:
        check_size(path, size, scale)
    elif scale != 1:
        raise BadInput(f"text has one character for each cell; leave out {option('scale')}, or end the name in .png")
    return ending


def save_maze(maze: Grid, path: Name, scale: int = 1) -> None:
    """Save a maze as text, or as a picture in black and white with `scale` pixels for each cell."""
    if not maze.cells.plain or maze.cells.cheapest != 1:
        raise BadInput("a saved maze holds only walls and floor, and this one has costs; save `maze.costs` with NumPy")
    height, width = maze.shape
    ending = check_maze_output(path, (width, height), scale)
    scale = int(scale)  # one of NumPy's could overflow
    if ending in TEXT:
        _save_text(maze, path)
    elif ending == ".svg":
        save_sheet(alone(Scene(), View(maze, scale)), path)
    else:
        image = Image.fromarray(maze.open)
        write_image(image.resize((width * scale, height * scale)) if scale > 1 else image, path, signed=False)


def _save_text(maze: Grid, path: Name) -> None:
    letters = np.full((maze.shape[0], maze.shape[1] + 1), ord("\n"), np.uint8)
    letters[:, :-1] = np.where(maze.open, np.uint8(ord(".")), np.uint8(ord("#")))
    for letter, end in ("S", maze.start), ("G", maze.goal):
        if end is not None:
            letters[tuple(cells_named(maze, end)[0])] = ord(letter)
    with whole_file(path) as file:
        file.write(letters.data)
