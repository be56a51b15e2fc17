"""Grids over real ground: cost surfaces in degrees, and terrain."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.query import Query
from clew.search.arrays import Costs, Numbers
from clew.spaces.grids.cells import Cells, as_array, inside, with_border
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.slopes import ByRow, Slopes
from clew.spaces.grids.stepped import ENTERING

BEST_PACE = 0.6  # seconds a metre, at 6 km/h
SHEER = 100.0  # a slope of over 89 degrees cannot be walked, whatever is allowed


class Ground(Grid):
    """A flat grid whose cells may differ in size from row to row. `cell_size` is that of the smallest."""

    even = False

    def __init__(self, cells: Any, sides: Costs, **options: Any) -> None:
        """`sides` holds the height and width of the cells in each row, or one pair for all."""
        super().__init__(cells, cell_size=tuple(np.reshape(sides, (-1, 2)).min(axis=0)), **options)
        if len(self.shape) != 2:
            raise BadInput(f"ground has rows and columns, not the shape {self.shape}")
        if self.clearance and np.any(np.reshape(sides, (-1, 2)).max(axis=0) > 1.1 * np.array(self.cell_size)):
            raise BadInput(f"{option('clearance')} needs cells of nearly one size; project the map first, say to UTM")
        sides = np.pad(np.broadcast_to(sides, (self.shape[0], 2)), [(2, 2), (0, 0)], "edge")
        rows = np.arange(1, self.shape[0] + 3)[:, None]
        between = (sides[rows] + sides[rows + self.moves.direction[:, 0]]) / 2
        self.lengths: Costs = np.linalg.norm(between * self.moves.direction, axis=2)

    def _links(self, backward: bool) -> Lattice:
        entering, unit = abs(backward - ENTERING[self.charge]), self.cells.cheapest if self.cells.plain else 1
        return ByRow(self.cells.padded, self.moves, entering, self.lengths * unit, self.cells.cheapest)

    def step_lengths(self, tail: Numbers, move: NDArray[np.intp]) -> Costs:
        return self.lengths[tail // self.moves.strides[0], move]


class Terrain(Ground):
    """Heights in metres. A cost is a walking time in seconds, so the way up differs from the way down."""

    kind = "terrain"
    notes = ("costs are walking times in seconds",)

    def __init__(self, heights: Any, sides: Costs, max_slope: float | None = None, **options: Any) -> None:
        if max_slope is not None and not (hasattr(max_slope, "__float__") and 0 <= max_slope <= 90):
            raise BadInput(f"{option('max_slope')} is an angle from 0 to 90 degrees, not {quote(max_slope)}")
        if options.keys() & {"wall", "charge"}:
            raise BadInput("terrain takes no wall= or charge=; mask the cells that are walls, or set them to NaN")
        self.max_slope = max_slope
        self.steepest = SHEER if max_slope is None else min(math.tan(math.radians(max_slope)) * (1 + 1e-12), SHEER)
        super().__init__(_take_heights(heights), sides, **options)

    def _hold(self, cells: Cells) -> None:
        super()._hold(cells._replace(cheapest=BEST_PACE, whole=False))
        self.two_way = False

    @property
    def relief(self) -> NDArray[Any]:
        return inside(self.cells.padded)

    @property
    def costs(self) -> NDArray[Any]:
        return np.where(self.open, BEST_PACE, np.inf)

    def cost_of(self, value: Any, name: str) -> float:
        value = value.item() if isinstance(value, np.generic) else value
        if value is None or value is False or (isinstance(value, float) and not math.isfinite(value)):
            return math.inf
        if isinstance(value, bool) or not hasattr(value, "__float__"):
            raise BadInput(f"{name} takes a height, or inf for a wall, not {quote(value)}")
        return float(value)

    def _links(self, backward: bool) -> Lattice:
        return Slopes(self.cells.padded, self.moves, self.lengths, BEST_PACE, self.steepest, backward)

    def step_costs(self, tail: Numbers, here: Costs, there: Costs, move: NDArray[np.intp]) -> Costs:
        length = self.step_lengths(tail, move)
        slope = (there - here) / length
        speed = 6 / 3.6 * np.exp(-3.5 * np.abs(slope.clip(-SHEER, SHEER) + 0.05))
        return np.where(np.abs(slope) <= self.steepest, length / speed, np.inf)

    @cached_property
    def _sample(self) -> Costs:
        return np.array([1.5 * BEST_PACE])

    def compared(self) -> list[str]:
        return [method for method in super().compared() if method != "leftturn"]

    def explain(self, query: Query) -> str:
        super().explain(query)
        steep = "cliffs" if self.max_slope is None else f"slopes of over {self.max_slope:g} degrees"
        return f"{steep} or gaps in the data part the one from the other"


def _take_heights(heights: Any) -> Cells:
    array = as_array(heights)
    if array.dtype.kind not in "iuf":
        raise BadInput(f"heights are numbers, not {array.dtype}")
    padded = with_border(
        np.asarray(array),
        np.promote_types(array.dtype, np.float32).newbyteorder("=") if array.itemsize <= 8 else float,
        np.inf,
    )
    np.copyto(inside(padded), np.inf, where=~(np.abs(inside(padded)) < 1e30) | getattr(array, "mask", False))
    return Cells(padded, BEST_PACE, False)
