"""A route through a grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.model.route import Route


class GridRoute(Route[tuple[Any, ...]]):
    """A route from cell to cell.

    >>> import clew
    >>> clew.route(["S..", "##G"]).corners
    [(0, 0), (0, 2), (1, 2)]
    """

    @property
    def corners(self) -> list[tuple[Any, ...]]:
        """Its two ends and the nodes where it turns."""
        return self.query.codec.nodes_at(self.numbers[turns_in(self.indices)])


def turns_in(cells: NDArray[Any]) -> NDArray[np.bool_]:
    """Mark the ends of a line through some cells, and the cells where it turns."""
    steps = np.diff(cells, axis=0)
    headings = steps // np.gcd.reduce(steps, axis=1, keepdims=True)
    turns = np.ones(len(cells), bool)
    turns[1:-1] = (headings[1:] != headings[:-1]).any(axis=1)
    return turns
