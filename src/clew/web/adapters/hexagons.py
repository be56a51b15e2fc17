"""Grids of hexagons. A scene's unit is the distance between two neighbours."""

from functools import cached_property
from typing import Any

import numpy as np

from clew.draw.hexagons import PITCH, Honeycomb
from clew.web.adapters.adapter import GENERAL, Guess, Points
from clew.web.adapters.grid import Cells, GridAdapter
from clew.web.wire import Fields
from clew.web.work import Point

GUESS = """def guess(node):
    (a, b), (c, d) = ((line, at - (line + {even}) // 2) for {order} in (node, goal))
    return {rate} * max(abs(a - c), abs(b - d), abs(a + b - c - d))"""


class HexagonAdapter(GridAdapter):
    """A *line* is a row in the `-r` layouts, and a column in the `-q` ones. Every other one is shoved along."""

    @staticmethod
    def suits(space: Any) -> bool:
        return GridAdapter.suits(space) and space.hex is not None

    @cached_property
    def _comb(self) -> Honeycomb:
        return Honeycomb(self.space.moves, self.space.shape)

    def drawing(self) -> Fields:
        return super().drawing() | {"size": self._comb.extent[::-1].tolist()}

    def ground(self) -> Fields:
        return super().ground() | {"hex": self.space.hex}

    def methods(self) -> list[str]:
        return GENERAL

    def centres(self, cells: Cells) -> Points:
        return np.asarray((self._comb.shares(cells) * self._comb.extent)[:, ::-1], np.float32)

    def cell_near(self, point: Point) -> Any:
        along, across = point[:: self._comb.order]
        return np.array([across / PITCH, along])[:: self._comb.order]

    def line(self, route: Any, pixel: float = 0) -> Points:
        return self.centres(route.indices)

    def wash(self, reached: Any, shades: Any) -> Fields:
        return super().wash(reached, shades) | {"hex": self.space.hex}

    @property
    def block(self) -> int:
        return 1

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        """The count of steps across open ground, at the cost of the cheapest cell."""
        even = int(self.space.hex.startswith("even"))
        rate = float(f"{factor * self.unpainted.cost_range[0] * max(self.space.cell_size):.4g}")

        def guess(node: Any) -> float:
            ends = (end[:: self._comb.order] for end in (node, goal))
            (a, b), (c, d) = ((line, at - (line + even) // 2) for line, at in ends)
            return float(rate * max(abs(a - c), abs(b - d), abs(a + b - c - d)))

        return guess, GUESS.format(even=even, order=", ".join(["line", "at"][:: self._comb.order]), rate=rate)
