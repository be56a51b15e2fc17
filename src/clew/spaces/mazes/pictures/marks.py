"""Spots that are neither wall nor floor: dots, balls, squares and coloured arrows."""

from typing import NamedTuple

import numpy as np

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.pictures.colours import DISTINCT, Mark, name_of, off_line
from clew.spaces.mazes.pictures.ink import Ink, Planes
from clew.spaces.mazes.pictures.shapes import Pieces, grow, shrink

MOST_SPOTS = 40  # more than this is a pattern


class Spot(NamedTuple):
    """A mark and its size in cells."""

    mark: Mark
    size: float


def lift_marks(planes: Planes, ink: Ink, wall: float, corridor: float) -> tuple[list[Spot], Mask]:
    """Return the compact spots whose colour is no blend of wall and floor, and the ink without them."""
    inked = np.flatnonzero(ink.mask & (ink.depth > 0.1))  # solid blocks are their own paper
    stains = ink.stain.reshape(3, -1)[:, inked].T * (255 / ink.light.reshape(-1, 1)[inked])
    strangeness = off_line(stains, np.median(stains[::5], axis=0))
    strange, tinged = np.zeros((2, *ink.mask.shape), bool)
    strange.reshape(-1)[inked] = strangeness > DISTINCT
    if not strange.any():
        return [], ink.mask
    tinged.reshape(-1)[inked] = strangeness > np.minimum(stains.max(axis=1) / 4, DISTINCT)
    pieces = Pieces(strange)
    size = pieces.sides().max(axis=1)
    # A mark is thicker than a wall. Thick walls leave it no room for that, so then its colour alone must tell.
    motley = pieces.area[size > 2 * corridor].sum() > len(inked) / 5
    girth = wall / 2 + 1 if motley else min(wall / 2 + 1, corridor / 8)
    stout = pieces.total(shrink(strange, girth) if corridor > 5 else strange) > 0
    compact = stout & (size >= corridor / 5) & (size <= 4 * (corridor + wall)) & (pieces.area > size**2 / 6)
    # Walls of many colours break up into such spots too, but most of their colour lies in long pieces.
    long = ~compact & (size > corridor)
    compact &= pieces.total(grow(pieces.mask_of(long), 2)) == 0
    if not 0 < np.count_nonzero(compact) <= MOST_SPOTS:
        return [], ink.mask
    spots = []
    for piece in np.flatnonzero(compact).tolist():
        cells = pieces.cells_of(piece)
        colour = name_of(np.median(planes[:, cells[:, 0], cells[:, 1]], axis=1))
        spots.append(Spot(Mark(tuple(cells.mean(axis=0).round().astype(int).tolist()), colour), float(size[piece])))
    covered = pieces.mask_of(compact)
    walls = ink.mask & ~(grow(covered, 2) & tinged)
    # What is left of a mark's highlight, rim or shadow stands alone, unlike a wall that the mark touches.
    left = Pieces(walls)
    return spots, left.mask_of(left.total(grow(covered, max(corridor / 5, 2))) < 0.9 * left.area)


def aim_at(gap: Cell, signs: Mask, corridor: float) -> int:
    """Return 1 if an arrow points at a gap, -1 if it points away, and 0 if there is none. Its head is heavier."""
    reach = int(4 * corridor)
    corner = np.maximum(np.subtract(gap, reach), 0)
    pieces = Pieces(signs[corner[0] : gap[0] + reach, corner[1] : gap[1] + reach])
    distances = np.hypot(*(pieces.cells_of(int(pieces.area.argmax())) + corner - gap).T)
    if len(distances) < corridor or distances.min() > 1.5 * corridor:
        return 0
    lean = (distances.min() + distances.max()) / 2 - distances.mean()
    return int(np.sign(lean)) if abs(lean) > np.ptp(distances) / 30 else 0
