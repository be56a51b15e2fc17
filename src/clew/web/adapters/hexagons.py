"""Grids of hexagons. A scene's unit is the distance between two neighbours."""

import math
from typing import Any

import numpy as np

from clew.web.adapters.adapter import GENERAL, Guess, Points
from clew.web.adapters.grid import Cells, GridAdapter
from clew.web.wire import Fields
from clew.web.work import Point

PITCH, RADIUS = math.sqrt(3) / 2, 1 / math.sqrt(3)  # from line to line, and from a cell's middle to its corner
GUESS = """def guess(node):
    (a, b), (c, d) = ((line, at - (line + {even}) // 2) for {order} in (node, goal))
    return {rate} * max(abs(a - c), abs(b - d), abs(a + b - c - d))"""


class HexagonAdapter(GridAdapter):
    """A *line* is a row in the `-r` layouts, and a column in the `-q` ones. Every other one is shoved along."""

    @staticmethod
    def suits(space: Any) -> bool:
        return GridAdapter.suits(space) and space.hex is not None

    @property
    def _order(self) -> int:
        """As a slice's step, this turns a row and a column into a line and a place along it."""
        return 1 if self.space.hex.endswith("r") else -1

    @property
    def _even(self) -> int:
        return int(self.space.hex.startswith("even"))

    def drawing(self) -> Fields:
        lines, length = (self.rows, self.columns)[:: self._order]
        return super().drawing() | {"size": [length + 0.5, (lines - 1) * PITCH + 2 * RADIUS][:: self._order]}

    def ground(self) -> Fields:
        return super().ground() | {"hex": self.space.hex}

    def methods(self) -> list[str]:
        return GENERAL

    def centres(self, cells: Cells) -> Points:
        line, at = cells.T[:: self._order]
        along, across = at + 0.5 + (line + self._even) % 2 / 2, line * PITCH + RADIUS
        return np.column_stack([along, across][:: self._order]).astype(np.float32)

    def cell_near(self, point: Point) -> Any:
        along, across = point[:: self._order]
        return np.array([across / PITCH, along])[:: self._order]

    def line(self, route: Any, pixel: float = 0) -> Points:
        return self.centres(route.indices)

    def wash(self, reached: Any, shades: Any) -> Fields:
        return super().wash(reached, shades) | {"hex": self.space.hex}

    @property
    def block(self) -> int:
        return 1

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        """The count of steps across open ground, at the cost of the cheapest cell."""
        rate = float(f"{factor * self.unpainted.cost_range[0] * max(self.space.cell_size):.4g}")

        def guess(node: Any) -> float:
            ends = (end[:: self._order] for end in (node, goal))
            (a, b), (c, d) = ((line, at - (line + self._even) // 2) for line, at in ends)
            return float(rate * max(abs(a - c), abs(b - d), abs(a + b - c - d)))

        return guess, GUESS.format(even=self._even, order=", ".join(["line", "at"][:: self._order]), rate=rate)
