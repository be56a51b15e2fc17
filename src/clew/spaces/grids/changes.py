"""New cells from old ones: some cells changed, or the walls thickened."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.search.arrays import Numbers
from clew.spaces.grids.cells import Cells, as_array, inside, take_cells
from clew.spaces.grids.clearance import reach_of, too_close


def changed(cells: Cells, numbers: Numbers, costs: list[float]) -> Cells:
    """Return a copy with other costs in some cells, or one in all. It takes a wider form only if it must."""
    finite = [cost for cost in costs if cost < math.inf]
    padded = cells.padded
    if cells.plain and all(cost == cells.cheapest for cost in finite):
        padded = padded.copy()
        padded.reshape(-1)[numbers] = [cost < math.inf for cost in costs]
        return cells._replace(padded=padded, walled=True)
    with np.errstate(over="ignore"):
        narrow = padded.itemsize < 8 and all(
            float(np.float32(cost)) == cost for cost in finite + [cells.cheapest] * cells.plain
        )
    kind = np.float32 if narrow else np.float64
    padded = np.where(padded, kind(cells.cheapest), kind(np.inf)) if cells.plain else padded.astype(kind)
    padded.reshape(-1)[numbers] = costs
    whole = cells.whole and all(cost.is_integer() for cost in finite)
    walled = cells.walled or len(finite) < len(costs)
    return cells._replace(padded=padded, cheapest=min([cells.cheapest, *finite]), whole=whole, walled=walled)


def repriced(bare: Cells, now: Cells, costs: Any, wall: Any) -> Cells:
    """Return new costs for all cells. Walls stay, and a cell that only the clearance closes stays floor."""
    array = as_array(costs)
    if array.shape != bare.shape or array.dtype.kind not in "iuf":
        raise BadInput(f"give a number for each cell, in the shape {bare.shape}, not {array.dtype} in {array.shape}")
    values = np.asarray(array)
    walls = getattr(array, "mask", False) | ~(values < np.inf)
    margin = walls & bare.open & ~now.open
    if margin.any():
        values = np.where(margin, values[~walls].min() if not walls.all() else 1, values)
    walls = (walls & ~margin) | ~bare.open
    if wall is None and (values[~walls] == 0).any():
        raise BadInput("a cost of 0 may mean wall or floor: give inf for a wall, and a cost above 0 for floor")
    return take_cells(np.ma.array(values, mask=walls), wall)._replace(start=bare.start, goal=bare.goal)


def with_walls(cells: Cells, numbers: Numbers) -> Cells:
    """Return a copy in which some cells are walls."""
    padded = cells.padded.copy()
    padded.reshape(-1)[numbers] = 0 if cells.plain else np.inf
    return cells._replace(padded=padded, walled=True)


def thickened(bare: Cells, radius: float, sides: tuple[float, ...]) -> Cells:
    """Return a copy in which every cell that is too close to a wall is one."""
    padded = bare.padded.copy()
    _wall_off(inside(padded), radius, sides)
    return bare._replace(padded=padded)


def rethickened(bare: Cells, old: Cells, places: NDArray[Any], radius: float, sides: tuple[float, ...]) -> Cells:
    """The same after a change at some places, working only near those."""
    if bare.padded.dtype != old.padded.dtype:
        return thickened(bare, radius, sides)
    padded, reach = old.padded.copy(), np.array(reach_of(radius, sides, old.padded.shape))
    low, high = np.maximum(places.min(axis=0) - reach, 0), places.max(axis=0) + reach + 1
    outer = np.maximum(low - reach, 0)
    window = inside(bare.padded)[tuple(map(slice, outer, high + reach))].copy()
    _wall_off(window, radius, sides)
    inside(padded)[tuple(map(slice, low, high))] = window[tuple(map(slice, low - outer, high - outer))]
    return bare._replace(padded=padded)


def _wall_off(values: NDArray[Any], radius: float, sides: tuple[float, ...]) -> None:
    wall = 0 if values.itemsize == 1 else np.inf
    values[too_close(values == wall, radius, sides)] = wall
