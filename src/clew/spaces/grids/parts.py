"""Areas of a grid: its rim, the box round some cells, the parts that walls make, and the nearest cell of a kind."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Box = tuple[slice, ...]
Mask = NDArray[np.bool_]


def box_round(mask: Mask) -> Box:
    """Return the smallest box that holds the marked cells of a flat grid, of which there must be some."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def rim(cells: NDArray[Any]) -> NDArray[Any]:
    """Return the values round the border of a flat grid, clockwise from the top left."""
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def numbered_parts(mask: Mask, by_corners: bool) -> tuple[NDArray[Any], int]:
    """Return the number of the connected part that each marked cell is in, from 1, and how many there are."""
    from scipy.ndimage import label

    found: Any = label(mask, np.ones((3,) * mask.ndim) if by_corners else None)
    return found[0], int(found[1])


def label_parts(is_open: Mask, cuts_corners: bool) -> NDArray[Any]:
    """Give each open cell the number of its part. A diagonal that cuts no corner joins nothing new."""
    labels, parts = numbered_parts(is_open, cuts_corners)
    return labels.astype(np.min_scalar_type(parts), copy=False)


def nearest_where(
    wanted: Callable[[Box], Mask], number: int, shape: tuple[int, ...], sides: tuple[float, ...]
) -> int | None:
    """Return the nearest cell that is `wanted`, which is asked about ever larger boxes round a numbered cell."""
    centre, size = np.array(np.unravel_index(number, shape)), np.array(sides)
    reach = 2 * size.max()
    while True:
        half = np.minimum(reach // size, shape).astype(int)
        low, high = np.maximum(centre - half, 0), centre + half + 1
        cells = np.argwhere(wanted(tuple(map(slice, low, high)))) + low
        gaps = np.linalg.norm((cells - centre) * size, axis=1)
        whole_grid = not low.any() and (high >= shape).all()
        if len(cells) and (gaps.min() <= reach or whole_grid):
            return int(np.ravel_multi_index(tuple(cells[gaps.argmin()]), shape))
        if whole_grid:
            return None
        reach *= 1.5
