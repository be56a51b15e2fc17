"""Which part of a map is worth showing. Only maps are cropped: a maze or a level is seen whole."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.grid import Grid

Window = tuple[slice, slice]

TAKEN_IN = 1000  # cells a side; a map that is no larger is shown as far as it is known
SURROUNDINGS = 60  # cells that a larger one shows round its subject, at least
RIM = 3


def whole(grid: Grid) -> Window:
    """Return the window on all of a grid."""
    return slice(0, grid.shape[0]), slice(0, grid.shape[1])


def extremes(mask: NDArray[np.bool_]) -> NDArray[Any]:
    """Return the first and last cell of the box round a mask, or no cells if it is empty."""
    spans = [np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0)]
    return np.transpose([span[[0, -1]] for span in spans]) if len(spans[0]) else np.empty((0, 2), int)


def window_on(grid: Grid, subject: NDArray[Any]) -> Window:
    """Return a window that holds some cells, and leaves out what is unmapped or far from them."""
    if grid.kind != "map" or not len(subject):
        return whole(grid)
    known = np.vstack([extremes(grid.bare.open if grid.unmapped is None else ~grid.unmapped), subject])
    first, last = known.min(axis=0) - RIM, known.max(axis=0) + RIM
    if (last - first).max() > TAKEN_IN:
        spans = np.ptp(subject, axis=0)
        margin = np.maximum(max(spans.max() // 6, SURROUNDINGS), (spans.max() - spans) // 2)
        first, last = np.maximum(first, subject.min(axis=0) - margin), np.minimum(last, subject.max(axis=0) + margin)
    (top, left), (bottom, right) = first.clip(0).tolist(), np.minimum(last + 1, grid.shape).tolist()
    return slice(top, bottom), slice(left, right)
