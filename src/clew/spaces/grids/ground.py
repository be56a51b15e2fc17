"""Grids over real ground: cost surfaces in degrees, and terrain."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import Costs, Numbers
from clew.spaces.grids.cells import Cells, as_array, inside, with_border
from clew.spaces.grids.costs import ENTERING, CostModel
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.neighbourhoods import Neighbourhood
from clew.spaces.grids.slopes import ByRow, Slopes

BEST_PACE = 0.6  # seconds a metre, at 6 km/h
SHEER = 100.0  # a slope of over 89 degrees cannot be walked, whatever is allowed


class Ground(CostModel):
    """Cells that may differ in size from row to row."""

    even = False

    def __init__(self, cells: Cells, wall: Any, charge: str, moves: Neighbourhood, sides: Costs) -> None:
        """`sides` holds the height and width of the cells in each row, or one pair for all."""
        super().__init__(cells, wall, charge)
        sides = np.pad(np.broadcast_to(sides, (cells.shape[0], 2)), [(2, 2), (0, 0)], "edge")
        rows = np.arange(1, cells.shape[0] + 3)[:, None]
        between = (sides[rows] + sides[rows + moves.direction[:, 0]]) / 2
        self.lengths: Costs = np.linalg.norm(between * moves.direction, axis=2)

    def links(self, cells: Cells, moves: Neighbourhood, lengths: Costs, backward: bool) -> Lattice:
        entering = abs(backward - ENTERING[self.charge])
        return ByRow(cells.padded, moves, entering, self.lengths * cells.unit, cells.cheapest)

    def step_lengths(self, moves: Neighbourhood, tail: Numbers, move: NDArray[np.intp] | Numbers) -> Costs:
        return self.lengths[tail // moves.strides[0], move]


class Tobler(Ground):
    """Heights in metres. A cost is a walking time in seconds, so the way up differs from the way down."""

    heights = True
    friction: Costs | None = None  # what the time in each cell is multiplied by, border included

    def __init__(self, cells: Cells, moves: Neighbourhood, sides: Costs, max_slope: float | None) -> None:
        if max_slope is not None and not (hasattr(max_slope, "__float__") and 0 <= max_slope <= 90):
            raise BadInput(f"{option('max_slope')} is an angle from 0 to 90 degrees, not {quote(max_slope)}")
        super().__init__(cells, None, "mean", moves, sides)
        self.max_slope = max_slope
        self.steepest = SHEER if max_slope is None else min(math.tan(math.radians(max_slope)) * (1 + 1e-12), SHEER)

    def two_way(self, cells: Cells) -> bool:
        return False

    def links(self, cells: Cells, moves: Neighbourhood, lengths: Costs, backward: bool) -> Lattice:
        return Slopes(cells.padded, moves, self.lengths, BEST_PACE, self.steepest, backward, self.friction)

    def step_costs(self, values: NDArray[Any], tail: Numbers, head: Numbers, length: Costs) -> Costs:
        slope = (values[head].astype(float) - values[tail]) / length
        speed = 6 / 3.6 * np.exp(-3.5 * np.abs(slope.clip(-SHEER, SHEER) + 0.05))
        if self.friction is not None:
            speed /= (self.friction.take(tail) + self.friction.take(head)) / 2
        return np.where(np.abs(slope) <= self.steepest, length / speed, np.inf)

    def value_of(self, value: Any, name: str) -> float:
        value = value.item() if isinstance(value, np.generic) else value
        if value is None or value is False or (isinstance(value, float) and not math.isfinite(value)):
            return math.inf
        if isinstance(value, bool) or not hasattr(value, "__float__"):
            raise BadInput(f"{name} takes a height, or inf for a wall, not {quote(value)}")
        return float(value)

    def obstacle(self) -> str:
        steep = "cliffs" if self.max_slope is None else f"slopes of over {self.max_slope:g} degrees"
        return f"{steep} or gaps in the data part the one from the other"


def least_sides(sides: Costs, clearance: float) -> tuple[float, ...]:
    """Return the height and width of the smallest cells, which stand for all in heuristics and clearances."""
    rows = np.reshape(sides, (-1, 2))
    if clearance and np.any(rows.max(axis=0) > 1.1 * rows.min(axis=0)):
        raise BadInput(f"{option('clearance')} needs cells of nearly one size; project the map first, say to UTM")
    return tuple(rows.min(axis=0))


def take_heights(heights: Any) -> Cells:
    """Check and copy an array of heights."""
    array = as_array(heights)
    if array.dtype.kind not in "iuf":
        raise BadInput(f"heights are numbers, not {array.dtype}")
    if array.ndim != 2:
        raise BadInput(f"ground has rows and columns, not the shape {array.shape}")
    kind = np.promote_types(array.dtype, np.float32).newbyteorder("=") if array.itemsize <= 8 else float
    padded = with_border(np.asarray(array), kind, np.inf)
    np.copyto(inside(padded), np.inf, where=~(np.abs(inside(padded)) < 1e30) | getattr(array, "mask", False))
    return Cells(padded, BEST_PACE, False)


def with_friction(heights: Cells, friction: Any) -> tuple[Cells, Costs]:
    """Return the heights with a wall wherever the friction is inf, NaN or masked, and the friction for `Tobler`."""
    given = as_array(np.full(heights.shape, friction) if np.isscalar(friction) else friction)
    values, walls = np.asarray(given), getattr(given, "mask", False)
    if values.shape != heights.shape or values.dtype.kind not in "iuf":
        raise BadInput(f"{option('friction')} takes a number for each cell, in the shape {heights.shape}")
    walls = walls | ~(values < np.inf) | ~heights.open
    least, most = (values[~walls].min(), values[~walls].max()) if not walls.all() else (1, 1)
    if not 1e-12 <= least <= most <= 1e12:
        raise BadInput(f"{option('friction')} multiplies a time, so it lies from 1e-12 to 1e12, or is inf for a wall")
    padded = np.where(np.pad(walls, 1), np.inf, heights.padded)
    factors = with_border(np.where(walls, max(least, 1), values), np.float64, float(least))
    return heights._replace(padded=padded, cheapest=BEST_PACE * float(least)), factors
