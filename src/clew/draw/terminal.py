"""A solved text maze, on the characters that it was typed in."""

import re
from unicodedata import east_asian_width

import numpy as np

from clew.draw.colours import ROUTE, ramp
from clew.draw.scene import Scene, filled_in, grid_of
from clew.errors import BadInput
from clew.model.route import Route
from clew.spaces.mazes.typed import TypedMaze

CONTROLS = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # a terminal would obey them


def route_as_text(route: Route, colour: bool = False) -> str:
    """Draw the route with `*`, between the letters for its ends and, in `colour`, from blue to red."""
    maze = grid_of(route.space)
    if not isinstance(maze, TypedMaze):
        raise BadInput("only a maze that was read from text can be drawn as text")
    stretches = Scene(line=np.asarray(route), jumps=list(getattr(route, "jumps", ()))).stretches()
    page, places = maze.page, np.vstack([*map(filled_in, stretches)]).tolist()
    page = page._replace(lines={y: CONTROLS.sub("?", line) for y, line in page.lines.items()})
    pieces = {y: page.pieces(y) for y in page.lines}
    crumb = "o" if any("*" in line for line in page.lines.values()) else "*"
    marks = [maze.letters.start, *crumb * (len(places) - 2), maze.letters.goal]
    for (y, x), mark, (red, green, blue) in zip(places, marks, ramp(ROUTE, len(places)).tolist(), strict=False):
        if y in pieces:
            place = page.piece_at(x)
            fitted = mark.ljust(sum(1 + (east_asian_width(letter) == "W") for letter in pieces[y][place]))
            pieces[y][place] = f"\x1b[1;38;2;{red};{green};{blue}m{fitted}\x1b[0m" if colour else fitted
    return "\n".join("".join(line).rstrip() for line in pieces.values())
