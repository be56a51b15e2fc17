"""What every drawing of a route needs: its grid, its cells and its colours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.grids.grid import Grid
from clew.results.route import Route
from clew.space import Space

BLUE, RED = (0, 80, 255), (255, 20, 20)


def grid_of(space: Space) -> Grid:
    """Return the flat grid that a space is drawn on."""
    grid = getattr(space, "maze", space)
    if not isinstance(grid, Grid) or len(grid.shape) != 2:
        raise BadInput(f"only flat grids and mazes can be drawn, and this is a {space.kind}")
    return grid


def cells_of(route: Route) -> NDArray[np.intp]:
    """Return every cell that a route passes, with the straight stretches between distant nodes filled in."""
    corners = route.indices if isinstance(route.space, Grid) else np.asarray(route)
    passed = np.r_[0, np.cumsum(np.abs(np.diff(corners, axis=0)).max(axis=1))]
    steps = np.arange(passed[-1] + 1)
    return np.column_stack([np.interp(steps, passed, axis).round() for axis in corners.T]).astype(np.intp)


def blue_to_red(count: int) -> NDArray[Any]:
    """Return this many colours, one a row."""
    return np.linspace(BLUE, RED, count).round().astype(np.uint8)
