"""Pictures of mazes, routes, searches and distances.

A result becomes a `Scene`, which says what lies on which cell; a `View` gives it a size; a `Sheet` sets scenes and
words on a page; and `raster` or `svg` draws that. Each module is loaded when it is first needed.
"""

from typing import TYPE_CHECKING

from clew.lazy import offer

if TYPE_CHECKING:
    from clew.draw.animation import save_animation as save_animation
    from clew.draw.apart import Parting as Parting
    from clew.draw.apart import parting_of as parting_of
    from clew.draw.apart import save_parting as save_parting
    from clew.draw.formats import check_name as check_name
    from clew.draw.formats import is_signed as is_signed
    from clew.draw.reading import save_reading as save_reading
    from clew.draw.scene import check_picture as check_picture
    from clew.draw.terminal import route_as_text as route_as_text
    from clew.draw.unsolved import check_maze_output as check_maze_output
    from clew.draw.unsolved import save_maze as save_maze
else:
    _HOMES = {
        "animation": "save_animation",
        "apart": "Parting parting_of save_parting",
        "formats": "check_name is_signed",
        "reading": "save_reading",
        "scene": "check_picture",
        "terminal": "route_as_text",
        "unsolved": "check_maze_output save_maze",
    }
    offer(globals(), _HOMES)
