"""The floor of a maze: its pieces, its gaps, and costs that keep a route to the middle of the corridors.

A cell's clearance is its distance from the walls. It is set against the best clearance nearby, so the middle of a
narrow corridor costs 1 just as that of a wide one does, and the shorter of two ways stays the cheaper.
"""

import math
from functools import cached_property

import numpy as np

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask, rim
from clew.spaces.mazes.pictures.outline import Widths
from clew.spaces.mazes.pictures.shapes import (
    Floats,
    Pieces,
    depth_in,
    edge_of,
    grow,
    highest,
    nearest,
    ridge_of,
    window,
)

CRACKS = 0.35, 0.18, 0  # an opening below such a share of the corridor's width is a flaw in a wall
AVERSION = 8  # the extra cost of a cell that has no clearance at all


class Corridors:
    """The floor on some ground. Its `main` piece is the one with the most corridor in it."""

    def __init__(self, walls: Mask, ground: Mask, widths: Widths, crack: float | None = None) -> None:
        self.walls, self.ground, self.widths = walls, ground, widths
        self.half = half = (widths.corridor + 0.5) / 2
        self.clearance = depth_in(~walls)
        self.ridge = ridge_of(self.clearance) & ground
        self.steady = self.ridge & (self.clearance > 0.42 * half) & (self.clearance < 1.7 * half)
        self.headroom = self.clearance / highest(self.clearance, half + 1).clip(0.5, half)  # 1 in a corridor's middle
        self.rim = edge_of(np.pad(ground, 1))[1:-1, 1:-1]
        self.cropped = bool(ground.all() and rim(walls).mean() < 0.6)  # then the picture's edge is its outer wall
        self.crack, self.pieces = self._widest_floor(CRACKS if crack is None else (crack,))
        self.uneven = crack is None and self.crack < CRACKS[0]
        self.lengths = self.pieces.total(self.steady)
        self.main = self.pieces.labels == max(self.lengths.argmax(), 1)
        self.large = self.pieces.mask_of(self.lengths > self.lengths.max() / 12)
        self.open = self.pieces.mask

    def _widest_floor(self, cracks: tuple[float, ...]) -> tuple[float, Pieces]:
        """Close narrow openings, unless the floor then falls to bits: in that case the corridors are just uneven."""
        tried = []
        for crack in cracks:
            pieces = Pieces(self.ground & (self.headroom > crack), by_corners=False)
            lengths = pieces.total(self.steady)
            tried.append((lengths.max() / max(lengths.sum(), 1), crack, pieces))
            if tried[-1][0] > (0.99 if len(tried) == 1 else 0.7):
                break
        # The last step would open even a hairline, so it must gain much.
        enough = max(0.99 * tried[:2][-1][0], 0.45 * tried[-1][0])
        return next((crack, pieces) for joined, crack, pieces in tried if joined >= enough)

    @cached_property
    def roomy(self) -> Mask:
        """The floor, without slivers and without the dents of a jagged outer wall."""
        deep = (self.clearance > 0.7 * self.half) & ~grow(self.rim, 0.75 * self.widths.corridor)
        return self.large | self.pieces.mask_of(self.pieces.total(deep) > 0)

    @cached_property
    def mouths(self) -> Pieces:
        """The stretches of the rim where a large piece of floor is open to the outside, by more than a crack."""
        return Pieces(self.rim & self.large & (self.headroom > CRACKS[0]))

    @cached_property
    def gaps(self) -> list[Cell]:
        """The middle of each mouth. Two that an arrow parts, and that meet just within, are one."""
        gaps: list[Cell] = []
        for mouth in np.argsort(-self.mouths.area)[: min(len(self.mouths.area) - 1, 60)].tolist():
            middle = self.mouths.middle_of(mouth)
            if not any(self.meet(gap, middle, 1.5 * self.widths.pitch) for gap in gaps):
                gaps.append(middle)
        return gaps

    def hidden_gaps(self) -> list[Cell]:
        """Return the floor behind each opening in the outer wall that is narrow, or that soon ends."""
        corridor = self.widths.corridor
        near = Pieces(self.ground & ~self.walls & grow(self.rim, self.widths.pitch), by_corners=False)
        leads_in = near.mask_of(near.total(self.large) > 0) & ~self._near_gaps()
        doors = Pieces(self.rim & (leads_in | (self.roomy & ~self.large)))
        narrow = np.flatnonzero((doors.area > 0) & (doors.area < 1.5 * corridor))[:12].tolist()
        behind = (nearest(self.roomy, doors.middle_of(door), self.widths.pitch) for door in narrow)
        return [cell for cell in behind if cell]

    def meet(self, one: Cell, other: Cell, reach: float) -> bool:
        """Say whether two open cells are near each other, with no wall between them."""
        if math.dist(one, other) > reach:
            return False
        box = window(one, reach + 1)
        labels, corner = Pieces(self.open[box], by_corners=False).labels, [side.start for side in box]
        return bool(labels[tuple(np.subtract(one, corner))] == labels[tuple(np.subtract(other, corner))])

    def rooms(self) -> list[Cell]:
        """Return the middle of each place on the main floor that is much wider than a corridor or a crossing."""
        wide = Pieces(self.main & (self.clearance > 1.2 * self.half + 0.3 * self.widths.pitch) & ~self._near_gaps())
        rooms = []
        for room in np.argsort(-wide.area)[: min(len(wide.area) - 1, 8)].tolist():
            cells = wide.cells_of(room)
            depths = self.clearance[tuple(cells.T)]
            deepest = cells[depths > depths.max() - 1]
            rooms.append(tuple(deepest[np.square(deepest - deepest.mean(axis=0)).sum(axis=1).argmin()].tolist()))
        return sorted(rooms, key=lambda cell: -self.clearance[cell])

    def _near_gaps(self) -> Mask:
        return grow(self.mouths.mask, self.widths.pitch)

    def costs(self) -> Floats:
        """Return the cost of each cell, which is infinite off the floor."""
        best = highest(self.clearance, self.half / 2).clip(1, 1.5 * self.half)
        shortfall = np.maximum(1 - self.clearance / best, 0)
        return np.where(self.open, 1 + AVERSION * shortfall**2, np.float32(np.inf))
