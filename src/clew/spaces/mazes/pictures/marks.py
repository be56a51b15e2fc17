"""Things that are drawn on a maze and are no part of it: dots, arrows, letters and figures."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.pictures.colours import name_of
from clew.spaces.mazes.pictures.outline import Seed, Widths
from clew.spaces.mazes.pictures.shapes import (
    Bytes,
    Floats,
    Pieces,
    convex_hull,
    edge_of,
    grow,
    highest,
    lowest,
    shrink,
    window,
)

TINGED, COLOURED = 22, 36  # of 255: distances from every blend of wall and floor
MOST_SPOTS = 40  # more than this is a pattern


class Spot(NamedTuple):
    """A mark, with its size in cells. It has no `colour` if that is much like the walls' or the floor's."""

    cell: Cell
    size: float
    colour: str | None
    crisp: bool  # whether its colour stops at an edge, unlike that of a light or a stain


class Lifted(NamedTuple):
    """The marks of a picture, its walls without them, and the cells that they cover."""

    spots: list[Spot]
    walls: Mask
    covered: Mask


def lift_marks(colours: Bytes, walls: Mask, seed: Seed) -> Lifted:
    """Take off whatever has a colour of its own or the shape of a sign."""
    widths, hull = seed.widths, convex_hull(seed.piece)
    ink, floor = (hull & walls, seed.piece) if seed.is_floor else (seed.piece, hull & ~walls)
    tones = _usual(colours, ink), _usual(colours, floor)
    strangeness = _strangeness(colours, *tones, widths)
    grain = int(np.percentile(strangeness[floor][::5], 90)) if floor.any() else 0
    strangeness = np.maximum(strangeness, grain) - np.uint8(grain)
    coloured = _coloured(strangeness > TINGED, strangeness > COLOURED + grain, ink, widths)
    coloured = _unlike_walls(coloured, colours, walls)
    blots = (
        np.zeros_like(walls)
        if seed.is_floor or widths.wall > widths.corridor
        else _blots(walls & ~coloured, hull, widths)
    )
    left = Pieces(_unstained(walls, colours, coloured, strangeness, tones, widths) & ~blots)
    # The rim, highlight or shadow of a mark stands alone, unlike a wall that the mark touches.
    remnants = left.share_in(grow(coloured | blots, max(widths.corridor / 4, 2))) > 0.9
    signs = left.mask_of(_signs(left, widths) & ~remnants) | blots
    long = left.sizes() > widths.corridor / 3
    crumbs = left.total(grow(left.mask_of(long), widths.corridor / 6)) > 0  # of a broken wall, unlike specks
    rest = left.mask_of(~remnants & (long | crumbs)) & ~signs
    signs |= _pale_signs(colours, tones[1], floor & ~grow(walls | coloured, 2), widths)
    spots = Pieces(grow(coloured | signs, widths.corridor / 4))  # the letters of a word are one spot
    found = []
    sizes = spots.sizes() - widths.corridor / 2
    for spot in np.argsort(-spots.area)[: min(len(sizes) - 1, MOST_SPOTS)].tolist():
        cells = spots.cells_of(spot)
        paint = colours[tuple(cells[coloured[tuple(cells.T)]].T)]
        vividness = np.ptp(paint, axis=1)
        name = name_of(np.median(paint[vividness >= np.percentile(vividness, 70)], axis=0)) if len(paint) else None
        name = None if name in [name_of(tone) for tone in tones] else name  # it may be a stain, or an artefact of JPEG
        crisp = bool(len(paint)) and _is_crisp(strangeness, coloured, cells)
        found.append(Spot(tuple(cells.mean(axis=0).round().astype(int).tolist()), float(sizes[spot]), name, crisp))
    return Lifted(found, rest, coloured | signs | (walls & ~rest))


def _is_crisp(strangeness: Bytes, coloured: Mask, cells: NDArray[np.intp]) -> bool:
    """Say whether a spot loses most of its colour within a few cells of its edge."""
    box = tuple(slice(low, high + 1) for low, high in zip(cells.min(axis=0), cells.max(axis=0), strict=True))
    patch = strangeness[box]
    steps = (highest(patch, 2) - lowest(patch, 2))[edge_of(coloured[box])]
    return bool(len(steps) and np.median(steps) > patch.max() / 2)


def _usual(colours: Bytes, mask: Mask) -> Floats:
    some = colours[::3, ::3][mask[::3, ::3]]
    return np.asarray(np.median(some, axis=0) if len(some) else np.zeros(3), np.float32)


def _unstained(
    walls: Mask, colours: Bytes, coloured: Mask, strangeness: Bytes, tones: tuple[Floats, Floats], widths: Widths
) -> Mask:
    """Take marks and their fringes out of the walls. A wall beside one is told by its colour, and stays."""
    if not coloured.any():
        return walls
    (ink, paper), near = tones, grow(coloured, 2)
    patches, inky = Pieces(near), near.copy()
    to_ink, owners = np.linalg.norm(colours[near] - ink, axis=1), patches.labels[near]
    usual = np.bincount(owners, to_ink * coloured[near]) / np.maximum(np.bincount(owners, coloured[near]), 1)
    inky[near] = to_ink < 0.72 * np.minimum(usual, np.linalg.norm(paper - ink))[owners]
    thin = inky & ~grow(shrink(inky & coloured, widths.wall / 2 + 1), widths.wall / 2 + 2)
    return thin | (walls & ~coloured & ~(near & (strangeness > TINGED // 2)))


def _strangeness(colours: Bytes, ink: Floats, paper: Floats, widths: Widths) -> Bytes:
    """Return how far each colour is from all blends of wall and floor, in any shade, beyond what is usual there."""
    distances = []
    for one, other in (paper, ink), (np.zeros(3), paper if paper.sum() > ink.sum() else ink):
        across = np.linalg.svd((other - one)[None])[2][1:] * (255 / max(*ink, *paper, 100)) ** 0.5
        offsets = cv2.transform(colours, np.column_stack([across, 128 - across @ one]))
        first, second = (cv2.convertScaleAbs(offset, beta=-128) for offset in cv2.split(offsets))
        distances.append(cv2.addWeighted(np.maximum(first, second), 0.96, np.minimum(first, second), 0.4, 0))
    distance = np.minimum(*distances)
    reach = min(4 * widths.pitch, max(colours.shape) / 8)
    strangeness: Bytes = distance - highest(lowest(distance, reach), reach)
    return strangeness


def _coloured(tinged: Mask, vivid: Mask, seed: Mask, widths: Widths) -> Mask:
    """Return the compact patches of another colour. Walls of many colours are long, and no thicker than others."""
    wall, corridor = widths
    motley = np.count_nonzero(tinged & seed) > np.count_nonzero(seed) / 3
    girth = wall * 0.7 + 1 if motley else min(wall / 2 + 0.5, corridor / 5)
    cores = shrink(tinged, girth) if corridor > 5 or motley else tinged
    patches = Pieces(grow(cores, girth + 1) & tinged if motley else tinged)
    sizes = patches.sizes()
    compact = (sizes >= corridor / 6) & (sizes <= max(4 * widths.pitch, max(seed.shape) / 12))
    compact &= (patches.area > sizes**2 / 8) & (patches.share_in(vivid) > 0.25)
    stout = patches.total(cores) > 0
    free = patches.total(grow(seed & ~tinged, 2)) == 0 if not motley else stout
    aside = (sizes < corridor) | (patches.share_in(convex_hull(seed)) < 0.5)
    compact &= (sizes >= corridor / 3) | (patches.total(seed) == 0)  # else it is a fleck in a textured wall
    compact &= stout | (free & aside & (patches.total(seed) == 0))
    return patches.mask_of(compact)


def _unlike_walls(coloured: Mask, colours: Bytes, walls: Mask) -> Mask:
    """Leave out each patch whose colour runs on in the walls that it touches."""
    if not coloured.any():
        return coloured
    patches = Pieces(grow(coloured, 5))
    beside = walls & ~grow(coloured, 2)
    own, theirs = (
        np.array([patches.total(colours[..., band] * part) for band in range(3)]) / np.maximum(patches.total(part), 1)
        for part in (coloured, beside)
    )
    return coloured & patches.mask_of((patches.total(beside) == 0) | (np.linalg.norm(own - theirs, axis=0) > COLOURED))


def _blots(walls: Mask, hull: Mask, widths: Widths) -> Mask:
    """Return the solid arrows and figures that stand at the outer wall, or even touch it."""
    cores = shrink(np.pad(walls, 1), 0.9 * widths.wall + 1)[1:-1, 1:-1]
    if not cores.any():
        return cores
    blots = Pieces(grow(cores, 1.3 * widths.wall + 1.5) & walls)
    lines = Pieces(walls & ~blots.mask)
    long = lines.mask_of((lines.sizes() > 3 * widths.pitch) & (lines.share_in(hull) > 0.1))
    outside = (blots.share_in(convex_hull(long)) < 0.6) & (blots.total(grow(long, 2 * widths.corridor)) > 0)
    return blots.mask_of(outside & (blots.sizes() > 0.7 * widths.corridor) & (blots.sizes() < 5 * widths.pitch))


def _signs(pieces: Pieces, widths: Widths) -> Mask:
    """Say which pieces are letters, dots or arrowheads: no longer than a cell, and yet broader than a wall."""
    wall, corridor = widths
    sizes = pieces.sizes()
    small = (sizes < 0.95 * corridor) & (sizes > max(corridor / 7, 1.8 * wall + 1))
    signs = np.zeros_like(small)
    if np.count_nonzero(small) <= MOST_SPOTS:
        for piece in np.flatnonzero(small).tolist():
            signs[piece] = min(cv2.minAreaRect(pieces.cells_of(piece).astype(np.int32))[1]) > 1.5 * wall
    stout = pieces.share_in(grow(shrink(pieces.mask, wall + 1), wall + 2)) > 0.5
    return signs | (stout & (sizes < corridor) & (sizes > corridor / 4))


def _pale_signs(colours: Bytes, paper: Floats, floor: Mask, widths: Widths) -> Mask:
    """Return the one or two grey dots or figures on a floor that is otherwise spotless. They are too pale for walls."""
    red, green, blue = cv2.split(cv2.absdiff(colours, np.array([*paper.tolist(), 0.0])))
    stained, none = floor & (np.minimum(np.minimum(red, green), blue) > COLOURED), np.zeros_like(floor)
    if not 0 < np.count_nonzero(stained) < 2 * widths.corridor**2:
        return none
    patches = Pieces(stained)
    stout = (patches.total(shrink(stained, widths.corridor / 12)) > 0) & (patches.sizes() > widths.corridor / 4)
    stout &= patches.sizes() < widths.corridor
    alone = np.count_nonzero(stout) <= 2 and patches.area[stout].sum() > 0.9 * patches.area.sum()
    return patches.mask_of(stout) if alone else none


def aim_at(gap: Cell, outside: Mask, corridor: float) -> int | None:
    """Return None if nothing is drawn by a gap, 1 if an arrow points at it, -1 if one points away, or else 0."""
    box = window(gap, 5 * corridor)
    pieces = Pieces(outside[box])
    distances = np.hypot(*(np.indices(pieces.mask.shape).T + [side.start for side in box] - gap).T)
    near = pieces.area * (pieces.total(distances < 2 * corridor) > 0)
    if near.max() < corridor:
        return None
    spread = distances[pieces.labels == near.argmax()]
    lean = (spread.min() + spread.max()) / 2 - spread.mean()  # an arrow's head is its heavier end
    return int(np.sign(lean)) if abs(lean) > np.ptp(spread) / 16 and near.max() > 0.8 * near.sum() else 0
