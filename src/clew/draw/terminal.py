"""A solved maze in characters."""

import numpy as np

from clew.draw.lines import blue_to_red, cells_of, grid_of
from clew.results.route import Route


def route_as_text(route: Route, colour: bool) -> str:
    """Draw walls as `#` and the route as `*`, from S to G and, in `colour`, from blue to red."""
    letters = np.where(grid_of(route.space).open, " ", "#").tolist()
    cells = cells_of(route).tolist()
    marks = ["S", *"*" * (len(cells) - 2), "G"]
    for (row, column), mark, (red, green, blue) in zip(cells, marks, blue_to_red(len(cells)), strict=False):
        letters[row][column] = f"\x1b[1;38;2;{red};{green};{blue}m{mark}\x1b[0m" if colour else mark
    return "\n".join("".join(row) for row in letters)
