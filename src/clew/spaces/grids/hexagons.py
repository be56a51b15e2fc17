"""Hexagons, stored in rows and columns. Every other row, or column, is shoved along by half a cell."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers
from clew.search.orders import Heuristic
from clew.spaces.grids.heuristics import HexDistance, Prices
from clew.spaces.grids.neighbourhoods import Direction, Neighbourhood
from clew.spaces.grids.parts import label_parts

LAYOUTS = "odd-r", "even-r", "odd-q", "even-q"
UNSHOVED = [(-1, 0), (0, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]  # across lines and along one, in turn round a cell


class Hexagonal(Neighbourhood):
    """Six moves of one length. A *line* is a row in the `-r` layouts, and a column in the `-q` ones."""

    heuristics = ("hex",)

    def __init__(self, padded_shape: Direction, layout: str, spacing: float) -> None:
        self.across = int(layout.endswith("q"))  # the axis that counts lines
        self.shoved = int(layout.startswith("odd"))  # the parity of the shoved lines, without the border
        order = -1 if self.across else 1
        strides, sides = (padded_shape[1], 1), (spacing * math.sqrt(0.75), spacing)[::order]
        super().__init__([move[::order] for move in UNSHOVED], strides, sides, [1 << move for move in range(6)])
        crosses = self.direction[:, self.across] != 0
        self.shift = (crosses * strides[1 - self.across]).astype(np.int32)
        self.stagger = 2**31 - 1 if not self.across else strides[0], strides[self.across], 1 - self.shoved
        self.vectors = self.direction * sides + np.outer(crosses, np.eye(2)[1 - self.across]) * spacing / 2
        self.length, self.regular = np.full(6, spacing), True

    def heads(self, numbers: Numbers) -> Numbers:
        lines = np.divmod(numbers, self.strides[0])[self.across] - 1
        heads: Numbers = super().heads(numbers) + (lines % 2 == self.shoved)[:, None] * self.shift
        return heads

    def centres(self, cells: NDArray[Any]) -> Costs:
        centres = cells.astype(float)
        centres[..., 1 - self.across] += (cells[..., self.across] % 2 == self.shoved) / 2
        return centres

    def heuristic(self, name: str, prices: Prices, goals: list[int]) -> Heuristic:
        return HexDistance(self.strides, prices, goals, self.across == 1, 1 - self.shoved)

    def parts(self, is_open: NDArray[np.bool_]) -> NDArray[Any]:
        """Laid as bricks of two squares each, the cells touch just as hexagons do."""
        lines = is_open.T if self.across else is_open
        bricks = lines.repeat(2, axis=1)
        bricks[1 - self.shoved :: 2] = np.roll(bricks[1 - self.shoved :: 2], 1, axis=1)
        labels = label_parts(bricks, False)[:, 1::2]
        return np.ascontiguousarray(labels.T if self.across else labels)


hexagonal = lru_cache(64)(Hexagonal)
