"""A game's level as text, in which each character is one cell and a legend says what it costs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from clew.files.text import read_text
from clew.spaces.grids.cells import take_legend, walls_of
from clew.spaces.grids.grid import Grid


def read_level(
    path: Path,
    wall: Any = None,
    costs: Mapping[str, float] | None = None,
    diagonal: bool = False,
    cut_corners: bool = False,
    charge: Literal["mean", "entry"] = "mean",
    cell_size: Any = 1,
    clearance: float = 0,
) -> Grid:
    """Return the grid that `Grid` makes of the file's text."""
    rules: dict[str, Any] = {"cut_corners": cut_corners, "charge": charge, "cell_size": cell_size}
    text = read_text(path)
    if " " not in "".join(map(str, [*walls_of(wall), *take_legend(costs or {})])):
        text = "\n".join(line.rstrip() for line in text.splitlines())  # stray blanks would open a way round the edge
    return Grid(text, diagonal, wall, costs=costs, clearance=clearance, **rules)
