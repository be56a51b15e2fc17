"""A maze in a `.clew` file: a grid, and the picture or the text that its coordinates refer to."""

from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files import store
from clew.files.store import Stored
from clew.model.public import Name
from clew.spaces.grids.stored import NOTHING, NUMBER, Arrays, Facts, describe, finish, rebuild
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.page import Page
from clew.spaces.mazes.typed import Characters, Letters, TypedMaze


def save(maze: Maze, path: Name) -> None:
    """Write a maze, with its index if it has one."""
    facts, arrays = describe(maze)
    facts["unclear"] = maze.unclear
    if isinstance(maze, TypedMaze):
        _describe_text(maze, facts, arrays)
    elif (picture := maze.picture()) is not None:
        facts |= {"scale": int(maze.pixels_per_cell), "corridor_width": maze.corridor_width}
        arrays["picture"] = np.asarray(picture.convert("RGB"))
    store.save(path, "maze", facts, arrays)


def _describe_text(maze: TypedMaze, facts: Facts, arrays: Arrays) -> None:
    page, (rows, columns) = maze.page, maze.coordinates.edges
    facts |= {"letters": maze.letters, "table": page.table, "captions": page.captions, "width": page.width}
    arrays |= store.pack_texts("lines", list(page.lines.values()))
    arrays |= {"lines.number": np.array(list(page.lines), np.int64)}
    arrays |= {"rows": np.asarray(rows, np.int64), "columns": np.asarray(columns, np.int64)}
    arrays["pinned"] = np.array(list(maze.coordinates.pinned.values()), np.int64).reshape(-1, 2)


def restore(stored: Stored) -> Maze:
    """Return the maze in a file."""
    maze = _typed(stored) if "lines" in stored else _pictured(stored) if "picture" in stored else _rebuilt(Maze, stored)
    finish(maze, stored)
    maze.unclear = stored.fact("unclear", (str, NOTHING))
    return maze


def _rebuilt(kind: type[Maze], stored: Stored) -> Any:
    maze = kind.__new__(kind)
    rebuild(maze, stored)
    stored.require(len(maze.shape) == 2)
    return maze


def _typed(stored: Stored) -> Maze:
    maze: TypedMaze = _rebuilt(TypedMaze, stored)
    rows, columns = (
        stored.within(name, np.int64, -(2**31), 2**31, side + 1)
        for name, side in zip(("rows", "columns"), maze.shape, strict=True)
    )
    stored.require((np.diff(rows) >= 0).all() and (np.diff(columns) >= 0).all())
    numbers = stored.array("lines.number", np.int64).tolist()
    lines = dict(zip(numbers, stored.texts("lines", len(numbers)), strict=True))
    maze.page = Page(lines, stored.fact("table", bool), stored.fact("captions", list), stored.fact("width", int))
    try:
        maze.letters = Letters(*map(str, stored.fact("letters", list)))
    except TypeError:
        raise BadInput(store.DAMAGED) from None
    maze.coordinates = Characters(maze.shape, (rows, columns))
    for node in map(tuple, stored.array("pinned", np.int64, None, 2).tolist()):
        maze.coordinates.pinned[maze.coordinates.cell_of(node)] = node
    return maze


def _pictured(stored: Stored) -> Maze:
    from PIL import Image

    from clew.spaces.mazes.pictures.pictured import PicturedMaze

    maze: PicturedMaze = _rebuilt(PicturedMaze, stored)
    pixels, scale = stored.array("picture", np.uint8, None, None, 3), stored.fact("scale", int)
    stored.require(pixels.size and 0 < scale < 2**31)
    maze.show(Image.fromarray(pixels), scale, stored.fact("corridor_width", NUMBER))
    return maze
