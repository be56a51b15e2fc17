"""How a picture was read: what was taken for floor, and the places that may be its ends."""

import numpy as np

from clew.draw.colours import TAKEN, WALL, WASH_SHADES
from clew.draw.formats import Name
from clew.draw.scene import Scene, Wash, cells_named, view_for
from clew.draw.sheet import alone, save_sheet
from clew.spaces.mazes.maze import Maze


def save_reading(maze: Maze, path: Name, *, scale: int | None = None) -> None:
    """Shade the floor of a maze green, and number its `candidates` from 1."""
    view = view_for(maze, path, scale)
    wash = Wash(np.where(maze.open, np.uint8(WASH_SHADES[0]), np.uint8(WALL)), TAKEN, 0.45) if view.picture else None
    numbered = [cells_named(maze, place.cell)[0] for place in maze.candidates]
    save_sheet(alone(Scene(wash, numbered=numbered), view), path)
