"""Ways to part a picture into wall and floor: by lines, by tone, by colour, by texture and by edges.

None is right for every picture, and none is judged here. The likelier ones come first.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import cv2
import numpy as np

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Box, Mask
from clew.spaces.mazes.pictures.shapes import Bytes, Floats, Pieces, averaged, coarser, highest, lowest, window

FAINTEST = 12  # of 255; less contrast than this is no drawing
PALETTE = 4  # colours that are tried as the floor's or the walls'


class Picture:
    """The colours of a picture, at the size at which it is read."""

    def __init__(self, colours: Bytes) -> None:
        self.colours, self.side = colours, max(colours.shape)
        self.reduced = cache(lambda step: Picture(averaged(colours, step)))
        self.grey: Bytes = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)

    @cached_property
    def gradient(self) -> Bytes:
        """How sharply the colour changes at each cell."""
        return _strongest(highest(self.colours, 1) - lowest(self.colours, 1))

    def grain(self, box: Box, mask: Mask) -> Bytes:
        """Return the gradient at some cells, as if there were no others."""
        colours, chosen = self.colours[box], mask.view(np.uint8)
        high, low = (highest(cv2.copyTo(shades, chosen), 1) for shades in (colours, ~colours))
        return _strongest(high - ~low)[mask]

    def smoothed(self, radius: float) -> "Picture":
        """Return the picture without its grain and its thin lines."""
        return Picture(cv2.medianBlur(self.colours, 2 * min(max(round(radius), 1), 60) + 1))


class Segmentation(NamedTuple):
    """What is wall by one rule."""

    walls: Mask
    name: str  # of the walls
    picture: Picture  # as the rule saw it
    prior: float = 1
    step: int = 1  # how many times it has been reduced

    def reduced(self, step: int) -> "Segmentation":
        """Return the same in larger cells."""
        if step == 1:
            return self
        return self._replace(walls=coarser(self.walls, step), picture=self.picture.reduced(step), step=step)


def segmentations(picture: Picture, samples: Sequence[Cell]) -> Iterator[Segmentation]:
    """Yield the segmentations that differ from each other. `samples` are cells that probably show floor."""
    seen: list[Mask] = []
    for way in _all_ways(picture, samples):
        some = way.walls[::3, ::3].copy()
        rarer = min(np.count_nonzero(some), np.count_nonzero(~some))
        if rarer > some.size / 500 and all(np.count_nonzero(some != other) > rarer / 40 for other in seen):
            seen.append(some)
            yield way


def _all_ways(picture: Picture, samples: Sequence[Cell]) -> Iterator[Segmentation]:
    side, grey = picture.side, picture.grey
    # The weakest channel shows yellow ink on white, and grey shows blue ink on yellow.
    dark = _ink(cv2.addWeighted(~_strongest(~picture.colours), 0.5, grey, 0.5, 0), side / 20)
    yield Segmentation(dark_lines := _lines(dark, side / 60, 0.45), "dark lines", picture)
    light = _ink(cv2.addWeighted(~_strongest(picture.colours), 0.5, ~grey, 0.5, 0), side / 20)
    yield Segmentation(light_lines := _lines(light, side / 60, 0.45), "light lines", picture)
    yield from _either_way(_above_otsu(grey), "light areas", "dark areas", picture)
    for ink, tone in (dark, "dark"), (light, "light"):
        haze = highest(lowest(highest(ink, 1), side / 60), side / 60)  # of grain, moiré or stains
        faint = _lines(cv2.subtract(ink, haze), side / 150, 0.3, 0.07)
        yield Segmentation(faint, f"{tone} lines, however faint", picture, 0.97)
        yield Segmentation(_lines(ink, side / 30, 0.7), f"the boldest {tone} lines", picture, 0.9)
    bridged, thickened = highest(dark_lines.view(np.uint8), side / 170).view(bool), lowest(picture.colours, side / 170)
    yield Segmentation(bridged, "dark lines with breaks in them", Picture(thickened), 0.85)
    yield Segmentation(~dark_lines, "all but the dark lines", picture, 0.8)
    yield Segmentation(~light_lines, "all but the light lines", picture, 0.8)
    lab = cv2.cvtColor(picture.colours, cv2.COLOR_RGB2Lab)
    for cell in samples:
        if (patch := lab[window(cell, 2)]).size:
            unlike = _above_otsu(_distance(lab, np.median(patch, axis=(0, 1))))
            yield Segmentation(unlike, "all that is unlike the floor", picture, 0.95)
    for colour in _palette(lab):
        distance = _distance(lab, colour)
        yield from _either_way(_above_otsu(distance), "all but one colour", "one colour", picture, 0.9)
        yield Segmentation(cv2.medianBlur(distance, 3) < min(_otsu(distance) / 2, 14), "just one colour", picture, 0.85)
    edges = picture.smoothed(1).gradient
    yield Segmentation(_lines(edges, side / 60, 0.3), "edges", picture, 0.8)
    rough = cv2.medianBlur(picture.gradient, 2 * (side // 200) + 3)
    yield from _either_way(_above_otsu(rough), "rough areas", "smooth areas", Picture(cv2.merge([rough] * 3)), 0.7)
    for radius in side / 250, side / 50:
        smooth = picture.smoothed(radius)
        yield from _either_way(_above_otsu(smooth.grey), "broad light areas", "broad dark areas", smooth, 0.8)


def _either_way(mask: Mask, name: str, other: str, picture: Picture, prior: float = 1) -> Iterator[Segmentation]:
    yield Segmentation(~mask, other, picture, prior)
    yield Segmentation(mask, name, picture, prior)


def _strongest(colours: Bytes) -> Bytes:
    red, green, blue = cv2.split(colours)
    return cv2.max(cv2.max(red, green), blue)


def _otsu(values: Bytes) -> float:
    return float(cv2.threshold(values[::2, ::2], 0, 1, cv2.THRESH_OTSU)[0])


def _above_otsu(values: Bytes) -> Mask:
    """Part the values midway between the two classes that Otsu's method finds."""
    some, level = values[::2, ::2], _otsu(values)
    low, high = some[some <= level], some[some > level]
    if not len(low) or not len(high) or high.mean() - low.mean() < FAINTEST:
        return np.zeros(values.shape, bool)
    above: Mask = values > int((low.mean() + high.mean()) / 2)
    return above


def _ink(shades: Bytes, radius: float) -> Bytes:
    """Return how much darker each cell is than its paper, as a share, so that shade drops out.

    The paper is what remains when all dark things narrower than twice the radius are filled in.
    """
    paper = lowest(highest(shades, radius), radius)
    gloom = int(paper.max()) // 3 + 1  # in the dark, grain would be a large share
    ink: Bytes = cv2.divide(paper - shades, np.maximum(paper, gloom), scale=255)
    return ink


def _lines(ink: Bytes, radius: float, share: float, least: float = 0.25) -> Mask:
    """Keep what has a share of the strongest ink nearby, so that a wall in glare counts and a ruled line does not."""
    some = ink[::2, ::2]
    grain, strong = int(np.percentile(some, 25)), some[some > _otsu(ink)]
    if not len(strong) or (usual := float(np.median(strong)) - grain) < FAINTEST:
        return np.zeros(ink.shape, bool)
    ink = np.maximum(ink, grain) - np.uint8(grain)
    level = cv2.convertScaleAbs(np.minimum(highest(ink, radius), int(usual)), alpha=share)
    pieces = Pieces(ink > np.maximum(level, int(least * usual)))
    return pieces.mask_of(pieces.total(ink > int(2 * least * usual)) > 0)  # hysteresis: a smudge is nowhere bold


def _distance(lab: Bytes, colour: Floats) -> Bytes:
    """Return each cell's distance from a colour. Lightness, which shade changes, counts for less than hue."""
    apart = cv2.absdiff(lab, np.array([*colour.tolist(), 0.0]))
    return cv2.transform(apart, np.array([[0.4, 1, 1]]))


def _palette(lab: Bytes) -> list[Floats]:
    """Return the commonest colours that differ from each other. The middle of the picture counts for most."""
    stride = max(lab.shape) // 100 + 1
    some = lab[::stride, ::stride]
    weights = np.outer(*(np.hanning(side + 2)[1:-1] for side in some.shape[:2])).reshape(-1)
    colours = some.reshape(-1, 3).astype(np.float32)
    bins = np.ravel_multi_index(tuple((some.reshape(-1, 3) // (64, 16, 16)).T), (4, 16, 16))
    found: list[Floats] = []
    while len(found) < PALETTE and weights.sum() > len(weights) / 400:
        found.append(np.median(colours[(bins == np.bincount(bins, weights).argmax()) & (weights > 0)], axis=0))
        weights = weights * (abs(colours - found[-1]) @ (0.4, 1, 1) > 30)
    return found
