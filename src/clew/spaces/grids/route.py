"""A route through a grid."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.model.route import Route
from clew.search.arrays import Costs
from clew.spaces.grids.codec import GridCodec


class GridRoute(Route[tuple[Any, ...]]):
    """A route from cell to cell.

    >>> import clew
    >>> clew.route(["S..", "##G"]).corners
    [(0, 0), (0, 2), (1, 2)]
    """

    internal = "jumps"

    @property
    def corners(self) -> list[tuple[Any, ...]]:
        """Its two ends and the nodes where it turns, or takes a link."""
        turns = turns_in((2 * self._codec.moves.centres(self.indices)).astype(int))
        turns[self.jumps] = turns[self.jumps + 1] = True
        return self.query.codec.nodes_at(self.numbers[turns])

    @property
    def length(self) -> float:
        """How far it goes, whatever the cells cost: in metres on a map, and otherwise as `cell_size` measures."""
        transitions: Any = self.query.transitions
        return math.fsum(transitions.lengths_along(self.numbers))

    @cached_property
    def cost_so_far(self) -> Costs:
        """What has been spent on arriving at each of its nodes."""
        return np.append(0, self.query.transitions.steps_along(self.numbers).cost.cumsum())

    @cached_property
    def jumps(self) -> NDArray[np.intp]:
        """The steps that lead to no neighbour, but by a link or over the edge of the map."""
        transitions: Any = self.query.transitions
        return np.flatnonzero(transitions.jumps_along(self.numbers))

    @property
    def _codec(self) -> GridCodec:
        assert isinstance(self.query.codec, GridCodec)
        return self.query.codec

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"length": self.length}


def turns_in(cells: NDArray[Any]) -> NDArray[np.bool_]:
    """Mark the ends of a line through some cells, and the cells where it turns."""
    steps = np.diff(cells, axis=0)
    headings = steps // np.gcd.reduce(steps, axis=1, keepdims=True)
    turns = np.ones(len(cells), bool)
    turns[1:-1] = (headings[1:] != headings[:-1]).any(axis=1)
    return turns
