"""Where a maze lies among captions, frames and furniture.

It is grown from one piece of wall. The other pieces of a maze reach in among that one's branches, and a frame, a
cartoon or a caption does not.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clew.spaces.grids.parts import Mask, box_round, rim
from clew.spaces.mazes.pictures.shapes import (
    Bytes,
    Pieces,
    coarser,
    convex_hull,
    depth_in,
    edge_of,
    grow,
    ridge_of,
    usual_width,
    wrapped,
)

SEEDS = 2  # of wall, and as many of floor
MOST_ROUNDS = 8


class Widths(NamedTuple):
    """The usual widths of walls and corridors, in cells. Every length in a reading is a multiple of these."""

    wall: float
    corridor: float

    @property
    def pitch(self) -> float:
        """From the middle of one corridor to that of the next."""
        return self.wall + self.corridor

    @property
    def roominess(self) -> float:
        """From 0 to 1: thin lines are likelier walls than paths, and a path needs a few cells to show."""
        return float(min(self.corridor / self.wall, 1) ** 0.12 * min(self.corridor / 3, 1))


class Seed(NamedTuple):
    """A piece of wall, or of floor that is closed all round, from which a maze is grown."""

    piece: Mask
    is_floor: bool
    widths: Widths
    promise: float  # about the most that the maze could score

    def reduced(self, step: int) -> "Seed":
        """Return the same in larger cells."""
        if step == 1:
            return self
        wall, corridor = self.widths
        return self._replace(piece=coarser(self.piece, step), widths=Widths(max(wall / step, 1.5), corridor / step))


def seeds(walls: Mask, gradient: Bytes) -> Iterator[Seed]:
    """Yield the pieces of wall that have the most edge, and then the closed pieces of floor that have."""
    pieces = Pieces(walls)
    weights = pieces.total(edge_of(walls) * gradient)
    large = pieces.mask_of(weights > weights.max() / 50)
    for piece in np.argsort(-weights)[:SEEDS]:
        if weights[piece] > weights.max() / 8:
            yield from _measured(pieces.labels == piece, False, large, gradient)
    floors, least = Pieces(~walls, by_corners=False), weights.max() / 8
    weights = floors.total(edge_of(~walls) * gradient)
    weights[rim(floors.labels)] = 0
    for piece in np.argsort(-weights)[:SEEDS]:
        if weights[piece] > max(least, weights.max() / 2):
            yield from _measured(floors.labels == piece, True, walls, gradient)


def _measured(piece: Mask, is_floor: bool, walls: Mask, gradient: Bytes) -> Iterator[Seed]:
    """Measure a piece and what lies among its branches, and yield it unless it is too small to have any."""
    box = box_round(piece)
    own, hull, walls = np.pad(piece[box], 1), convex_hull(piece[box]), walls[box]
    depth, between = depth_in(own)[1:-1, 1:-1], depth_in(walls if is_floor else ~walls) * hull
    clearance, thickness = (depth, between) if is_floor else (between, depth)
    middles = ridge_of(clearance)
    if not middles.any():
        return
    corridor = usual_width(clearance[middles])
    among = convex_hull(middles & (abs(2 * clearance - corridor) < corridor / 4 + 1))
    widths = Widths(usual_width(thickness[ridge_of(thickness) & among]), corridor)  # a table round it is no wall
    if 2.5 * widths.pitch < max(hull.shape):
        sides, middle = gradient[box][depth == 1], gradient[box][clearance > max(widths.corridor / 4, 3)]
        plain = 1 - (middle.mean() / max(sides.mean(), 1) if len(middle) else 0)
        cells = len(sides) / widths.pitch
        yield Seed(piece, is_floor, widths, plain * cells / (cells + 4) * widths.roominess)


def grounds(walls: Mask, marks: Mask, seed: Seed) -> Iterator[tuple[Mask, float]]:
    """Yield ever wider guesses at the ground that a maze covers, each with its prior."""
    widths = seed.widths
    if seed.is_floor:
        floors = Pieces(~walls, by_corners=False)  # marks that were lifted may have joined it to more
        if (shared := floors.total(seed.piece)).any():
            yield grow(floors.labels == shared.argmax(), 2), 0.85
        return
    small = Pieces(marks)  # these may stand in for a part of a wall
    marks = small.mask_of(small.sizes() < 1.3 * widths.pitch)
    pieces = Pieces(walls | marks)
    sizes, own = pieces.sizes(), pieces.total(seed.piece)
    if not own.any():
        return
    chosen = _interlocked(pieces, own == own.max(), sizes, widths)
    radius = 1.5 * widths.corridor + min(widths.wall, widths.corridor)

    def ground_of(chosen: Mask) -> Mask:
        drawn = pieces.mask_of(chosen)
        return wrapped(drawn & convex_hull(drawn & walls) if (drawn & walls).any() else drawn, radius)

    yield (ground := ground_of(chosen)), 1
    # An outer wall may stand free of the walls within, and a maze with loops may be all islands.
    wider = chosen
    for _ in range(MOST_ROUNDS):
        beside = pieces.total(grow(pieces.mask_of(wider), 1.6 * widths.corridor)) > 0
        if not (more := beside & (sizes > 1.5 * widths.pitch) & ~wider).any():
            break
        wider = _interlocked(pieces, wider | more, sizes, widths)
    if wider is not chosen:
        yield (ground := ground_of(wider)), 0.9
    if ground.mean() > 0.6 and rim(grow(walls, 2)).mean() > 0.05:
        yield np.ones_like(ground), 0.9


def _interlocked(pieces: Pieces, chosen: Mask, sizes: np.ndarray, widths: Widths) -> Mask:
    """Add the long pieces that reach into the hull of the chosen ones, and the short ones that lie in it."""
    long = (sizes > 2.5 * widths.pitch) & ((sizes > sizes[chosen].max() / 4) | (pieces.area > 3 * sizes * widths.wall))
    for _ in range(MOST_ROUNDS):
        walls = pieces.mask_of(chosen)
        within = pieces.share_in(grow(convex_hull(walls), min(widths.wall, widths.corridor / 2) + 1))
        broken_off = (
            (sizes > 2 * widths.pitch) & (within > 0.4) & (pieces.total(grow(walls, widths.corridor / 5 + 1)) > 0)
        )
        reaching = long & (within * pieces.area > widths.wall * widths.corridor)
        more = broken_off | reaching | (within > np.where(sizes > 2.5 * widths.pitch, 0.5, 0.9))
        more &= (sizes > widths.corridor / 2) & ~chosen
        chosen = chosen | more
        if not (more & (within < 1)).any():
            break
    return chosen
