"""What a grid's user calls a cell. Here that is its indices; maps, pictures and typed mazes have other coordinates."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.errors import BadInput
from clew.spaces.grids.cells import Cell


class Coordinates:
    """A node is `(row, column)`, or `(layer, row, column)`. A subclass gives `cell_of`, `points` and `extent`."""

    snap = 0.0  # how far a point in a wall may lie from the open cell that it stands for
    wraps = 0  # on a map of the whole globe, the columns that go once round it

    def __init__(self, shape: Cell) -> None:
        self.shape = shape
        self.form = "a cell: give " + ("(row, column)" if len(shape) == 2 else "(layer, row, column)")

    def cell_of(self, node: Any) -> Any:
        """Return the indices of a node, even beyond the edge. What is no node raises TypeError or ValueError."""
        return node

    def points(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Return the node in the middle of each cell, one a row."""
        return cells

    def extent(self, node: Any, kind: str) -> str:
        """Say where the grid lies, to someone who named a node outside it."""
        return f"the {kind}, which ends at {self.format([side - 1 for side in self.shape])}"

    def cell_mask(self, mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return a mask with one value for each cell, if it has a finer one."""
        return mask

    def on_earth(self, points: NDArray[Any]) -> list[list[float]] | None:
        """Return the longitude and latitude of some points, if the grid lies on the Earth."""
        return None

    def parse(self, text: str) -> Any:
        """Return the node that someone typed."""
        return parse_point(text)

    def format(self, node: Any) -> str:
        """Return a node as a message shows it."""
        return messages.cell(node)

    def to_json(self, node: Any) -> Any:
        """Return a node as JSON shows it."""
        return dict(zip("xyz", reversed(node), strict=False))


def parse_point(text: str) -> Cell:
    """Return the cell that someone typed as X,Y or X,Y,Z."""
    parts = text.strip("()[] ").replace(",", " ").split()
    if len(parts) not in (2, 3) or not all(part.removeprefix("-").isdecimal() and len(part) < 20 for part in parts):
        raise BadInput(f"{messages.quote(text)} is not a point: write whole numbers as X,Y, such as 12,40")
    return tuple(map(int, reversed(parts)))
