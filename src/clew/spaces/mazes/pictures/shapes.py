"""Morphology with discs as wide as corridors, and the connected pieces of a mask."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Box, Mask

Bytes = NDArray[Any]  # of uint8, which OpenCV's stubs cannot promise
Floats = NDArray[np.float32]


def depth_in(mask: Mask) -> Floats:
    """Return each cell's distance from the nearest one that is not in the mask."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5), np.float32)


def _square(radius: float) -> Bytes:
    return np.ones((2 * max(round(radius), 1) + 1,) * 2, np.uint8)


def highest(values: NDArray[Any], radius: float) -> NDArray[Any]:
    """Return the greatest value in a square round each cell."""
    return cv2.dilate(values, _square(radius))


def lowest(values: NDArray[Any], radius: float) -> NDArray[Any]:
    """Return the least value in a square round each cell."""
    return cv2.erode(values, _square(radius))


def grow(mask: Mask, radius: float) -> Mask:
    """Dilate a mask by a disc."""
    if radius > 8:
        return depth_in(~mask) <= radius
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, _square(radius).shape)
    return cv2.dilate(mask.view(np.uint8), disc).view(bool)


def shrink(mask: Mask, radius: float) -> Mask:
    """Erode a mask by a disc."""
    return ~grow(~mask, radius)


def averaged(values: Bytes, step: int) -> Bytes:
    """Return the mean of each square of `step` cells."""
    return np.asarray(Image.fromarray(values).reduce(step))


def coarser(mask: Mask, step: int) -> Mask:
    """Return the squares of `step` cells that a mask covers, or that a line of it crosses."""
    return averaged(mask.view(np.uint8) * np.uint8(255), step) > 0.8 * 255 / step


def edge_of(mask: Mask) -> Mask:
    """Return the cells of a mask that touch a cell outside it."""
    return mask & ~shrink(mask, 1)


def outlines(mask: Mask) -> list[NDArray[Any]]:
    """Return the outer contour of each piece, as OpenCV's points."""
    return list(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def convex_hull(mask: Mask) -> Mask:
    """Return the convex hull of a mask."""
    if not (contours := outlines(mask)):
        return mask
    hull = cv2.convexHull(np.concatenate(contours))
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), hull, [1]).view(bool)


def concavity(mask: Mask, slack: float) -> float:
    """Return the share of a mask's contours, inner ones too, that convex hulls would save. Small dents do not count."""
    contours = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    polygons = [cv2.approxPolyDP(contour, slack, True) for contour in contours]
    length = sum(cv2.arcLength(polygon, True) for polygon in polygons)
    return 1 - sum(cv2.arcLength(cv2.convexHull(polygon), True) for polygon in polygons) / length if length else 0


def wrapped(mask: Mask, radius: float) -> Mask:
    """Return all that a disc cannot reach from the outside."""
    margin = int(radius) + 2
    swollen = grow(np.pad(mask, margin), radius)
    filled = cv2.drawContours(swollen.view(np.uint8), outlines(swollen), -1, [1], cv2.FILLED).view(bool)
    return shrink(filled, radius)[margin:-margin, margin:-margin] | mask


def ridge_of(depth: Floats) -> Mask:
    """Return the cells along the middle of each stripe, leaving out the spurs that lead into its corners."""
    ridge: Mask = (depth > 0) & (depth > highest(depth, 2) - 0.45)
    return ridge


def usual_width(depths: Floats) -> float:
    """Return the commonest width of stripes, given the depths along their ridges. Slivers count for little."""
    if not len(depths):
        return 1.0
    steps = (4 * np.log2(np.minimum(depths, 1e4).clip(1))).round().astype(int)
    weights = np.convolve(np.bincount(steps, np.minimum(depths, 1e4) ** 0.7), [1, 2, 3, 2, 1])[2:-2]
    mode = int(weights.argmax())
    if len(weights) > mode + 4 and weights[mode + 4] > weights[mode] / 2:
        mode += 4  # those were the doors of cells that are twice as wide, as hexagons are
    return max(2 * float(np.median(depths[abs(steps - mode) <= 2])) - 0.5, 1)


def window(cell: Cell, reach: float) -> Box:
    """Return the square round a cell."""
    return tuple(slice(max(int(index - reach), 0), max(int(index + reach) + 1, 0)) for index in cell)


def nearest(mask: Mask, cell: Cell, reach: float) -> Cell | None:
    """Return the cell of a mask that is nearest to any cell, if one is within reach."""
    box = window(cell, reach)
    cells = np.argwhere(mask[box]) + np.array([side.start for side in box])
    gaps = np.hypot(*(cells - cell).T)
    return tuple(cells[gaps.argmin()].tolist()) if len(cells) and gaps.min() <= reach else None


class Pieces:
    """The connected pieces of a mask. Arrays have an entry for each, after an empty one for the background."""

    def __init__(self, mask: Mask, *, by_corners: bool = True) -> None:
        self.mask = mask
        found = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8 if by_corners else 4)
        self.labels: NDArray[Any] = found[1]
        self._stats = found[2].astype(np.intp)
        self._stats[0] = 0
        self.area = self._stats[:, cv2.CC_STAT_AREA]

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """Add up some values over each piece."""
        counted = values.astype(bool, copy=False) & self.mask
        return np.bincount(self.labels[counted], None if values.dtype == bool else values[counted], len(self.area))

    def share_in(self, mask: Mask) -> NDArray[Any]:
        """Return the share of each piece that lies in a mask."""
        shares: NDArray[Any] = self.total(mask) / np.maximum(self.area, 1)
        return shares

    def sizes(self) -> NDArray[np.intp]:
        """Return the longer side of each piece's box."""
        sizes: NDArray[np.intp] = self._stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
        return sizes

    def cells_of(self, piece: int) -> NDArray[np.intp]:
        """Return the (row, column) of each cell of one piece."""
        left, top, width, height = self._stats[piece, :4]
        cells = np.argwhere(self.labels[top : top + height, left : left + width] == piece)
        cells += top, left
        return cells

    def middle_of(self, piece: int) -> Cell:
        """Return the cell of a piece that is nearest to its centroid."""
        cells = self.cells_of(piece)
        return tuple(cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist())

    def mask_of(self, chosen: Mask) -> Mask:
        """Return the cells of the chosen pieces."""
        mask: Mask = chosen.take(self.labels) & self.mask
        return mask
