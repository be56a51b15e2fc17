"""Pictures of mazes, routes and distances."""

from clew.draw.pictures import save_maze, save_route
from clew.draw.terminal import route_as_text

__all__ = ["route_as_text", "save_maze", "save_route"]
