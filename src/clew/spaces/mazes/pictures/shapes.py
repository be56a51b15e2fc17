"""Morphology with windows as wide as corridors, and the pieces of a mask.

A running maximum is made by doubling, so a window of n cells takes log n vectorised passes. SciPy's filters go
cell by cell, and the dozens that a photo needs would take longer than all the rest.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from clew.spaces.grids.parts import Mask, numbered_parts

Values = TypeVar("Values", bound=NDArray[Any])


def _sweep(values: Values, lines: dict[tuple[int, int], int], pick: np.ufunc) -> Values:
    """Pick over a segment in each direction in turn, which reaches so many steps either way."""
    reach = sum(steps for (down, _), steps in lines.items() if down)
    padded = np.pad(values, reach, "edge")
    flat, width = padded.reshape(-1), padded.shape[1]
    for (down, across), steps in lines.items():
        covered = 1
        while covered <= 2 * steps:
            more = min(covered, 2 * steps + 1 - covered)
            shift = more * (down * width + across)
            flat = pick(flat[:-shift], flat[shift:])
            covered += more
    # Each entry now speaks for the window that begins there, whose centre lies this much further on.
    lag = sum(steps * (down * width + across) for (down, across), steps in lines.items())
    result = np.lib.stride_tricks.as_strided(flat[reach * (width + 1) - lag :], values.shape, padded.strides)
    return result.copy()  # type: ignore[return-value]


def _octagon(radius: float) -> dict[tuple[int, int], int]:
    whole = max(round(radius), 1)
    slanted = int(0.3 * whole)
    straight = whole - 2 * slanted
    return {(0, 1): straight, (1, 0): straight, (1, 1): slanted, (1, -1): slanted}


def grow(values: Values, radius: float) -> Values:
    """Return the greatest value within a radius of each cell."""
    return _sweep(values, _octagon(radius), np.maximum)


def shrink(values: Values, radius: float) -> Values:
    """Return the least value within a radius of each cell."""
    return _sweep(values, _octagon(radius), np.minimum)


def fill_in(values: Values, radius: float) -> Values:
    """Raise every dip that a disc of this radius does not fit in. Slopes and steps stay as they are."""
    margin = round(radius) + 1
    closed = shrink(grow(np.pad(values, margin, "edge"), radius), radius)
    return closed[margin:-margin, margin:-margin]  # type: ignore[return-value]


def edge_of(mask: Mask) -> Mask:
    """Return the cells of a mask that touch a cell outside it."""
    return mask & ~shrink(mask, 1)


def run_lengths(classes: NDArray[Any], inner: int, outer: int) -> NDArray[np.intp]:
    """Return the lengths of runs of one class between two of another, along a sample of rows and columns."""
    lengths = []
    for lines in classes, classes.T:
        sample = lines[:: len(lines) // 128 | 1]
        rows, last = np.nonzero(sample[:, 1:] != sample[:, :-1])
        before, after = sample[rows, last], sample[rows, last + 1]
        wanted = (np.diff(rows) == 0) & (before[:-1] == outer) & (after[:-1] == inner) & (after[1:] == outer)
        lengths.append(np.diff(last)[wanted])
    return np.concatenate(lengths)


class Pieces:
    """The connected pieces of a mask. Arrays have an entry for each, after one for the background.

    Cells up to `bridge` apart count as connected.
    """

    def __init__(self, mask: Mask, *, by_corners: bool = True, bridge: float = 0) -> None:
        self.labels, self.count = numbered_parts(grow(mask, bridge / 2) if bridge else mask, by_corners)
        if bridge:
            self.labels *= mask
        self._cells = np.flatnonzero(mask)
        self._owners = self.labels.reshape(-1)[self._cells]
        self.area = np.bincount(self._owners, minlength=self.count + 1)

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """Add up some values over each piece."""
        return np.bincount(self._owners, values.reshape(-1)[self._cells], self.count + 1)

    def sides(self) -> NDArray[np.intp]:
        """Return the height and width of each piece."""
        boxes: list[Any] = ndimage.find_objects(self.labels)  # no label is unused, so none is None
        return np.array([(0, 0), *((rows.stop - rows.start, across.stop - across.start) for rows, across in boxes)])

    def at_border(self) -> Mask:
        """Say which pieces touch the border of the picture."""
        touching = np.zeros(self.count + 1, bool)
        touching[self.labels[[0, -1]]] = touching[self.labels[:, [0, -1]]] = True
        touching[0] = False
        return touching

    def cells_of(self, piece: int) -> NDArray[np.intp]:
        """Return the (row, column) of each cell of one piece."""
        return np.column_stack(np.divmod(self._cells[self._owners == piece], self.labels.shape[1]))

    def mask_of(self, chosen: Mask) -> Mask:
        """Return the cells of the chosen pieces."""
        mask = np.zeros(self.labels.shape, bool)
        mask.reshape(-1)[self._cells] = chosen[self._owners]
        return mask
