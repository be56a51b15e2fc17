"""Keeping a round robot off the walls, by thickening them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def reach_of(radius: float, sides: tuple[float, ...], shape: tuple[int, ...]) -> list[int]:
    """Return how many cells away along each axis a wall can matter."""
    return [int(min(radius / side + 0.5, size)) for side, size in zip(sides, shape, strict=True)]


def too_close(walls: NDArray[np.bool_], radius: float, sides: tuple[float, ...]) -> NDArray[np.bool_]:
    """Mark the cells whose centre is nearer than `radius` to any part of a wall. The map's edge is no wall."""
    from scipy.ndimage import grey_erosion

    # The squared distance is a sum over the axes, so its least value can be found one axis at a time.
    squared: NDArray[Any] = np.where(walls, 0, np.inf)
    for axis, reach in enumerate(reach_of(radius, sides, walls.shape)):
        gaps = np.maximum(np.abs(np.arange(-reach, reach + 1)) - 0.5, 0) * sides[axis]
        along: Any = -(gaps**2).reshape([-1 if other == axis else 1 for other in range(walls.ndim)])
        squared = grey_erosion(squared, structure=along, mode="constant", cval=np.inf)
    return squared < radius**2 * (1 - 1e-9)
