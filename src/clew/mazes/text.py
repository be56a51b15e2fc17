"""Mazes typed as text."""

from pathlib import Path

from clew.errors import BadInput
from clew.files.text import read_text
from clew.grids.cells import Cell
from clew.mazes.maze import Maze


def read_text_maze(path: Path, start: Cell | None = None, goal: Cell | None = None, wall: str | None = None) -> Maze:
    """Return the maze in a text file."""
    rows = read_text(path).strip("\r\n").splitlines()
    if not any((wall or "#") in row for row in rows):
        raise BadInput("it holds no maze: there are no walls, such as #")
    return Maze(rows, start, goal, wall=wall)
