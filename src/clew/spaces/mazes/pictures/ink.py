"""Telling walls from floor, under any light and in any colours.

The paper at each point is what remains when all thin dark things are filled in, channel by channel. Ink is how much
darker a cell is than its paper, as a share, so shade and tint drop out. Light walls are read in the negative.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.pictures.shapes import Pieces, edge_of, fill_in, grow, run_lengths, shrink

Planes = NDArray[np.uint8]  # red, green and blue, one after the other

FAINTEST = 12  # of 255; less contrast than this is no drawing


class Stripes(NamedTuple):
    """The usual widths of the dark and the light parts of a picture, in cells."""

    dark: float
    light: float


class Ink(NamedTuple):
    """The walls of a picture, and whatever else is drawn on it."""

    mask: Mask
    depth: NDArray[np.float32]  # how much darker than the paper, where 1 is a usual wall
    stain: Planes  # the same for each channel, in the picture's own units
    light: NDArray[np.float32]  # the brightness of the paper


def aligned(planes: Planes) -> Planes:
    """Put the strongest channel in place of any that runs against it, as blue does for blue walls on yellow."""
    some = planes[:, ::8].astype(np.float32)
    slopes = (some[..., 6:] - some[..., :-6]).reshape(3, -1)  # over several cells, since JPEG blurs colour
    together = np.einsum("ik,jk->ij", slopes, slopes)
    strongest = together.diagonal().argmax()
    against = together[strongest] < -0.05 * together[strongest, strongest]
    return np.where(against[:, None, None], planes[strongest], planes) if against.any() else planes


def measure_stripes(planes: Planes) -> Stripes | None:
    """Measure the picture where its contrast is highest, before anything is known about it."""
    grey = max(planes, key=lambda plane: np.square(np.diff(plane[::8].astype(np.float32))).sum())
    radius = max(grey.shape) / 24
    high, low = grow(grey, radius), shrink(grey, radius)
    contrast = high - low
    sharpest = np.percentile(contrast[::4, ::4], 98)
    if sharpest < FAINTEST:
        return None
    classes = (1 + (grey - low > contrast // 2).view(np.uint8)) * (contrast > sharpest / 2)
    dark, light = run_lengths(classes, 1, 2), run_lengths(classes, 2, 1)
    return Stripes(usual_width(dark), usual_width(light)) if len(dark) and len(light) else None


def usual_width(runs: NDArray[np.intp]) -> float:
    """Return the width of the stripes that some runs cross. Long runs go along a stripe, and short ones graze it."""
    # Weighted by length, so that a crowd of specks counts for little; but only so far, or margins would rule.
    runs = np.sort(runs)
    weight = np.cumsum(np.minimum(runs, np.median(runs)))
    return float(runs[weight.searchsorted(0.2 * weight[-1])])


def find_ink(planes: Planes, wall: float, corridor: float) -> Ink | None:
    """Find what is darker than its paper, given the rough widths of walls and corridors."""
    paper = np.stack([fill_in(plane, corridor + 1.5 * wall) for plane in planes])
    stain = paper - planes
    gloom = np.float32(np.percentile(paper[:, ::8, ::8], 97) / 3 + 1)  # in the dark, grain would be a large share
    light = np.maximum(paper.max(axis=0), gloom)
    share = stain.max(axis=0) / light
    sample = share[::2, ::2]
    grain = float(np.percentile(sample, 30))
    usual = _usual_ink(sample) - grain
    if usual * 255 < FAINTEST:
        return None
    depth = (share - grain) / np.float32(usual)
    mask = _without_surroundings(_lines(depth, wall, corridor), stain.max(axis=0), corridor)
    solid = _solid(planes, paper, mask, mask & (depth > 0.8), corridor)
    if solid.any():
        # A block belongs to the maze if walls grow from it. A dark table round the page has none.
        pieces, edges = Pieces(mask | solid), edge_of(mask | solid)
        rooted = pieces.total(edges & ~grow(solid, corridor / 4)) > pieces.total(edges) / 4
        mask |= pieces.mask_of(rooted | ~pieces.at_border())
    return Ink(mask, depth, stain, light)


def _lines(depth: NDArray[np.float32], wall: float, corridor: float) -> Mask:
    """Keep what stands out where it is, so that a wall in glare or out of focus counts and a moiré does not."""
    percent = (depth.clip(0, 1) * 100).astype(np.uint8)
    nearby = grow(percent, corridor)  # ruled lines and JPEG's echoes are much fainter than the walls beside them
    haze = grow(shrink(grow(percent, corridor / 12), corridor / 2 + wall), corridor / 2 + wall)
    pieces = Pieces((percent > nearby // 5) & (percent > np.minimum(haze, 25) + 12))
    crisp = percent > grow(percent, wall / 2 + 1) // 5 * 2  # a blurred wall ends where its own ink fades
    specks = (pieces.total(crisp) < corridor * wall / 2) & (pieces.total(percent > 75) < max(wall**2 / 4, 1))
    smudges = pieces.total(percent > 40) == 0
    lines: Mask = pieces.mask_of(~(specks | smudges)) & crisp
    return lines


def _without_surroundings(lines: Mask, contrast: NDArray[np.uint8], corridor: float) -> Mask:
    """Leave out what is far fainter than the maze, or fainter and runs off the picture as a table's grain does."""
    pieces = Pieces(lines, bridge=corridor / 3)
    weight, outer = pieces.total(contrast), pieces.at_border()
    main = (weight * ~outer).argmax()
    if weight[main] < weight.sum() / 20:
        return lines
    boldness = weight / np.maximum(pieces.area, 1)
    return pieces.mask_of(boldness > np.where(outer, 0.6, 0.2) * boldness[main])


def _usual_ink(share: NDArray[np.float32]) -> float:
    """Return the median of the darker of two classes, parted by Otsu's method (1979)."""
    counts = np.bincount((share * 255).astype(np.uint8).reshape(-1), minlength=256).astype(float)
    below, moment = counts.cumsum(), (counts * np.arange(256)).cumsum()
    apart = (moment[-1] * below - moment * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return float(below.searchsorted((below[apart.argmax()] + below[-1]) / 2)) / 255


def _solid(planes: Planes, paper: Planes, lines: Mask, cores: Mask, corridor: float) -> Mask:
    """Find blocks of wall that are so broad that they passed for paper. Unlike a shadow, they have no lines on them."""
    if not cores.any():
        return cores
    some = np.flatnonzero(cores)[::7]
    wall, floor = (np.median(colours.reshape(3, -1)[:, some], axis=1) for colours in (planes, paper))
    slack = (floor - wall).max() / 3
    like_wall = np.ones_like(lines)
    for plane, level in zip(paper, wall, strict=True):
        like_wall &= (plane >= int(max(level - slack, 0))) & (plane <= int(min(level + slack, 255)))
    if not like_wall.any():
        return like_wall
    return like_wall & ~grow(lines & shrink(like_wall, corridor / 4), 2 * corridor)
