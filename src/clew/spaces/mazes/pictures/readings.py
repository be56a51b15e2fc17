"""A reading is one segmentation on one ground. Its score says how much it looks like a maze."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.parts import Box, Mask, box_round
from clew.spaces.mazes.pictures.corridors import CRACKS, Corridors
from clew.spaces.mazes.pictures.marks import Lifted, Spot, lift_marks
from clew.spaces.mazes.pictures.outline import Seed, grounds, seeds
from clew.spaces.mazes.pictures.segmentation import Segmentation
from clew.spaces.mazes.pictures.shapes import Pieces, concavity, convex_hull, edge_of, grow, shrink, wrapped

SURE, LIKELY, POSSIBLE = 0.78, 0.5, 0.28  # scores: look no further; believe the ends that it shows; it may be a maze


@dataclass
class Reading:
    """Its arrays cover `box` of the segmentation, and its cells count from the corner of that."""

    way: Segmentation
    prior: float
    box: Box
    corridors: Corridors
    spots: list[Spot]
    marked: Mask  # what was lifted off the floor
    outside: Mask  # what is drawn round the maze

    @property
    def corner(self) -> NDArray[np.intp]:
        return np.array([side.start for side in self.box])

    def loosened(self) -> "Reading | None":
        """Return this reading with narrower openings left open, if any are still closed."""
        floor = self.corridors
        for crack in CRACKS[CRACKS.index(floor.crack) + 1 :]:
            return replace(self, corridors=Corridors(floor.walls, floor.ground, floor.widths, crack))
        return None

    @cached_property
    def swept(self) -> Mask:
        """The main floor's corridors of the usual width, with the walls beside them."""
        floor = self.corridors
        return grow(floor.steady & floor.main, 1.5 * floor.half + 2)

    @cached_property
    def cells(self) -> float:
        """How many cells of the maze those corridors pass through."""
        floor = self.corridors
        return np.count_nonzero(edge_of(floor.main) & self.swept) / 2 / max(floor.widths.pitch, 5)

    @cached_property
    def explained(self) -> float:
        """The share of the picture's edges that those corridors account for, and others that a gap leads to."""
        floor, gradient = self.corridors, self.way.picture.gradient
        others = floor.steady & ~floor.main & floor.pieces.mask_of(floor.pieces.total(floor.mouths.mask) > 0)
        swept = self.swept | grow(others, 1.5 * floor.half + 2) if others.any() else self.swept
        return min(_energy(gradient[self.box][swept]) / _energy(gradient), 1)

    @property
    def completeness(self) -> float:
        """A weight for comparing readings, of which one may have seen only a part of the maze."""
        return float(self.explained**0.4)

    @cached_property
    def traits(self) -> dict[str, float]:
        """The traits of a maze, each from 0 to 1."""
        floor = self.corridors
        corridor = floor.widths.corridor
        second, first = np.sort(np.r_[0, floor.lengths])[-2:]
        if not first:
            return {"long": 0}
        area, hull = int(floor.main.sum()), int(convex_hull(floor.main).sum())
        holes, pitch = Pieces(~np.pad(floor.main, 1)), floor.widths.pitch
        islands, sizes = holes.area[2:], holes.sizes()[2:]
        specks = sizes[sizes < 1.5 * pitch].sum() * 1.5 / pitch  # in cells of corridor
        edge = edge_of(floor.main)
        folded = shrink(np.pad(wrapped(floor.main, pitch), 2), 2)[2:-2, 2:-2][edge].mean() if edge.any() else 0
        leaks = 0 if floor.cropped else max(np.maximum(floor.mouths.area[1:] / (2 * corridor), 1).sum() - 2, 0)
        steady = first / np.count_nonzero(floor.ridge & floor.main) * self.swept[floor.main].mean()
        return {
            "long": self.cells**1.5 / (self.cells**1.5 + 22),
            "joined": (first + 0.6 * second) / floor.lengths.sum(),  # a maze that has no route is in two pieces
            "steady": steady**0.7,
            "plain": self._plainness(),
            "branching": 1 / (1 + (3 * max(len(islands) - 1, 0) / max(self.cells, 1)) ** 1.5),  # and not a mesh
            "blind": min(concavity(floor.main, floor.half) / 0.25, 1),  # a grid or a text has no dead ends
            "continuous": max(1 - max(specks - 2, 0) / max(self.cells, 1), 0),  # walls are longer than letters
            "winding": min(folded / 0.45, 1),  # corridors lie side by side
            "smooth": min((edge & self.swept).sum() / (0.88 * self._sides.sum() + 1), 1),  # walls are not ragged
            "walled": 1 / (1 + leaks**2 / (leaks + 3) / math.sqrt(min(self.cells, 250) / 4 + 1)),
            "inside": 1 - 0.9 * (islands.max(initial=0) / hull) ** 2,  # an outer wall, taken for floor, rings the rest
            "compact": min(2.5 * area * pitch / corridor / (1 - floor.crack) / hull, 1),
            "roomy": floor.widths.roominess,
            "prominent": min(3 * self.explained, 1) ** 0.3,
        }

    @cached_property
    def _sides(self) -> Mask:
        """The cells along the walls of those corridors."""
        near = Pieces(self.swept & ~self.corridors.walls, by_corners=False)
        return edge_of(~self.corridors.walls) & near.mask_of(near.total(self.corridors.main) > 0)

    def _plainness(self) -> float:
        """Return how much calmer the middle of the corridors is than their sides, which must show."""
        floor, gradient = self.corridors, self.way.picture.gradient[self.box]
        sides = gradient[self._sides]
        inner = floor.main & (floor.ridge | (floor.clearance > max(floor.half / 2, 2))) & ~grow(self.marked, 2)
        middle = self.way.picture.grain(self.box, inner)
        grain = math.sqrt(np.square(middle, dtype=np.float32).mean()) if len(middle) else 0
        if not len(sides):
            return 0
        unseen = np.count_nonzero(sides < np.median(sides) / 8) / len(sides)  # the edge of a shadow, perhaps
        return max(1 - grain / max(float(sides.mean()), 1), 0) / (1 + 5 * unseen)

    @cached_property
    def score(self) -> float:
        return float(self.way.prior * self.prior * math.prod(self.traits.values()))


def _energy(gradient: NDArray[Any]) -> float:
    return float(np.square(gradient.reshape(-1)[::7], dtype=np.float32).sum()) + 1


def readings(way: Segmentation, least: Callable[[], float]) -> Iterator[Reading]:
    """Yield the readings of a segmentation that might score more than `least`, the likelier first."""
    unexplained = 1.0
    for seed in seeds(way.walls, way.picture.gradient):
        if unexplained < 0.25:
            return
        if way.prior * seed.promise < least():
            continue
        # Wide corridors lose nothing by being read in less detail.
        step = max(int(min(seed.widths.corridor / 14, seed.widths.wall / 1.4, 4)), 1)
        coarse, seed = way.reduced(step), seed.reduced(step)
        lifted = lift_marks(coarse.picture.colours, coarse.walls, seed)
        found = [_on_ground(coarse, *ground, lifted, seed) for ground in grounds(lifted.walls, lifted.covered, seed)]
        found.sort(key=lambda reading: -reading.score * reading.completeness)
        yield from found
        if found and found[0].score > 0.7:
            unexplained -= found[0].explained


def _on_ground(way: Segmentation, ground: Mask, prior: float, lifted: Lifted, seed: Seed) -> Reading:
    margin = int(4 * seed.widths.corridor)
    box = tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in box_round(ground))
    ground, walls, marked = (np.ascontiguousarray(mask[box]) for mask in (ground, lifted.walls, lifted.covered))
    pieces = Pieces(walls)
    within = pieces.share_in(ground)
    own = pieces.mask_of((within > 0.75) | ((within > 0) & (pieces.sizes() > 4 * seed.widths.pitch)))
    corridors = Corridors(own, ground, seed.widths)  # an arrow or a word that reaches in is no wall
    top, left = (side.start for side in box)
    spots = [spot._replace(cell=(spot.cell[0] - top, spot.cell[1] - left)) for spot in lifted.spots]
    return Reading(way, prior, box, corridors, spots, marked, (walls & ~own) | (marked & ~ground))
