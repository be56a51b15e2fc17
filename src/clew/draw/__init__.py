"""Pictures of mazes, routes, searches and distances.

A result becomes a `Scene`, which says what lies on which cell; a `View` gives it a size; a `Sheet` sets scenes and
words on a page; and `raster` or `svg` draws that. Each module is loaded when it is first needed.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clew.draw.animation import save_animation
    from clew.draw.apart import Parting, parting_of, save_parting
    from clew.draw.formats import check_name
    from clew.draw.heat import distances_png, save_distances
    from clew.draw.panels import save_comparison
    from clew.draw.routes import route_png, save_route
    from clew.draw.scene import check_picture
    from clew.draw.terminal import route_as_text
    from clew.draw.unsolved import check_maze_output, save_maze

__all__ = [
    "Parting",
    "check_maze_output",
    "check_name",
    "check_picture",
    "distances_png",
    "parting_of",
    "route_as_text",
    "route_png",
    "save_animation",
    "save_comparison",
    "save_distances",
    "save_maze",
    "save_parting",
    "save_route",
]

_HOMES = {
    "animation": ("save_animation",),
    "apart": ("Parting", "parting_of", "save_parting"),
    "formats": ("check_name",),
    "heat": ("distances_png", "save_distances"),
    "panels": ("save_comparison",),
    "routes": ("route_png", "save_route"),
    "scene": ("check_picture",),
    "terminal": ("route_as_text",),
    "unsolved": ("check_maze_output", "save_maze"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
