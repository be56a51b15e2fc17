"""From walls to the cost of each cell, such that the cheapest route keeps to the middle of the corridors.

A cell's clearance is its distance from the walls. It is set against the best clearance nearby, so the middle of a
narrow corridor costs 1 just as that of a wide one does, and the shorter of two ways stays the cheaper.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from clew.spaces.grids.cells import Cell
from clew.spaces.mazes.pictures.outline import Outline
from clew.spaces.mazes.pictures.shapes import Pieces, edge_of, grow

CRACK = 0.36  # an opening below this share of the corridor's width is a flaw in a wall
AVERSION = 8  # the extra cost of a cell that has no clearance at all


class Corridors:
    """The floor of a maze, within the box round its outline."""

    def __init__(self, outline: Outline, rough_width: float) -> None:
        self.ground = outline.ground
        self.clearance = _clearance(outline.walls)
        ridge = (self.clearance >= grow(self.clearance, max(rough_width / 8, 1))) & self.ground & ~outline.walls
        half = float(np.median(self.clearance[ridge])) if ridge.any() else rough_width / 2
        half = min(half, (rough_width + 1) * 0.6)  # rooms and junctions have ridges too
        self.width = max(2 * half - 1, 1)
        best = grow(self.clearance, half + 1)
        self._rim = edge_of(np.pad(self.ground, 1))[1:-1, 1:-1]
        self._rooms = Pieces(self.ground & (self.clearance > CRACK * np.minimum(best, half)), by_corners=False)
        # The outline cuts across the dents of a jagged outer wall. What lies in them is not floor.
        self.open = self._rooms.mask_of(self._rooms.total(~grow(self._rim, 0.75 * self.width)) > 0)
        shortfall = np.maximum(1 - self.clearance / grow(self.clearance, half / 2).clip(1, 1.5 * half), 0)
        self.costs = np.where(self.open, 1 + AVERSION * shortfall**2, np.float32(np.inf))

    @property
    def joined(self) -> bool:
        """Whether much of the floor is of one piece, unlike that of a brick wall or a table."""
        return bool(self.open.any() and self._rooms.area.max() > self._rooms.area.sum() / 6)

    @cached_property
    def openings(self) -> tuple[list[Cell], list[Cell]]:
        """Return the gaps in the outer wall that lead far in, and those that soon end, which may be mere notches."""
        mouths, rooms = Pieces(self._rim & self.open), self._rooms
        roomy = rooms.area > min(8 * self.width**2, rooms.area.sum() / 8)
        gaps: list[Cell] = []
        notches: list[Cell] = []
        for mouth in np.argsort(-mouths.area)[: mouths.count].tolist():
            cells = mouths.cells_of(mouth)
            middle = tuple(cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist())
            room = rooms.labels[middle]
            twin = any(rooms.labels[gap] == room and math.dist(gap, middle) < self.width for gap in gaps)
            if roomy[room] and not twin:
                gaps.append(middle)
            elif not twin and len(cells) < 1.5 * self.width:
                notches.append(middle)
        return gaps, notches

    def centre(self) -> Cell:
        """Return the roomiest spot near the middle of the maze."""
        rows, columns = np.nonzero(self.open)
        middle = np.argwhere(self.ground).mean(axis=0)
        best = (self.clearance[rows, columns] - np.hypot(rows - middle[0], columns - middle[1]) / 4).argmax()
        return int(rows[best]), int(columns[best])

    def nearest(self, cell: Cell, reach: float) -> Cell | None:
        """Return the open cell that is nearest to any cell, if one is within reach."""
        corner = np.maximum(np.subtract(cell, int(reach)), 0)
        end = np.maximum(np.add(cell, int(reach) + 1), 0)
        cells = np.argwhere(self.open[corner[0] : end[0], corner[1] : end[1]]) + corner
        return tuple(cells[np.square(cells - cell).sum(axis=1).argmin()].tolist()) if len(cells) else None


def _clearance(walls: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Return each cell's distance from the nearest wall. SciPy's own last step takes thrice the memory."""
    nearest = ndimage.distance_transform_edt(~walls, return_distances=False, return_indices=True)
    down = (nearest[0] - np.arange(walls.shape[0], dtype=np.int32)[:, None]).astype(np.float32)
    across = (nearest[1] - np.arange(walls.shape[1], dtype=np.int32)).astype(np.float32)
    clearance: NDArray[np.float32] = np.sqrt(down * down + across * across)
    return clearance
