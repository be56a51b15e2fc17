"""One reading of a picture with the ends tried on it: its merit, and how it compares with another."""

import math
from typing import NamedTuple

import numpy as np

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.ends import Ends, Sights
from clew.spaces.mazes.pictures.landmarks import find_landmarks, snap
from clew.spaces.mazes.pictures.readings import LIKELY, Reading
from clew.spaces.mazes.pictures.shapes import nearest
from clew.spaces.mazes.pictures.trials import Cells, Trial, try_route

RIVAL = 0.7  # a reading with this share of the best one's score is plausible too

Crop = tuple[int, int, int, int]  # left, top, right and bottom


class Hints(NamedTuple):
    """What the user knows, as (row, column) pixels."""

    start: Cell | None = None
    goal: Cell | None = None
    floor: Cell | None = None


class View(NamedTuple):
    """A part of a picture, reduced."""

    crop: Crop
    scale: int

    def cell_of(self, pixel: Cell) -> Cell:
        return (pixel[0] - self.crop[1]) // self.scale, (pixel[1] - self.crop[0]) // self.scale

    def pixel_of(self, cell: Cell) -> Cell:
        left, top, right, bottom = self.crop
        row, column = (int(index) * self.scale + self.scale // 2 for index in cell)
        return min(top + row, bottom - 1), min(left + column, right - 1)

    @property
    def cells(self) -> float:
        left, top, right, bottom = self.crop
        return (right - left) * (bottom - top) / self.scale**2


class Attempt:
    """A reading, with the ends tried on it. Its `merit` is its score, lessened by all that goes wrong."""

    def __init__(self, reading: Reading, view: View, hints: Hints) -> None:
        self.reading, self.view, self.scale = reading, view, view.scale * reading.way.step
        floor, cells = reading.corridors, [point and self.cell_of(point) for point in hints]
        self.fit = reading.score
        for cell, trust in zip(cells, (0.7, 0.7, 0.1), strict=True):
            if cell and not nearest(floor.roomy, cell, floor.half):
                self.fit *= (
                    trust / 2 if not snap(reading, cell) else trust ** (1 if nearest(floor.ground, cell, 0) else 0.3)
                )
        self.given = start, goal = [cell and snap(reading, cell) for cell in cells[:2]]
        self.sights = Sights(find_landmarks(reading), 1.5 * floor.widths.corridor)
        self.ends = self.sights.settle(start, goal)
        self.trial: Trial | None = None
        lost = any(cell and not end for cell, end in zip(cells, self.given, strict=False))
        if self.ends.start and self.ends.goal and not lost:
            self.trial = try_route(reading, self.ends.start, self.ends.goal)
        if self.trial and not all(self.given) and not _passes_through(reading, self.trial, self.ends):
            self.sights, self.trial = self.sights._replace(sure=False), None
        self.joined = self.trial is not None and self.trial.route is not None
        self.flaws = self.trial.flaws if self.trial else []
        self.trust = math.prod(flaw.trust for flaw in self.flaws)
        self.merit = self.fit * (self.trust if self.joined else 0.55 if any(self.given) else 0.9 if self.trial else 0.8)
        self.looks = self.fit * reading.completeness
        moved = sum(math.dist(cell, end) for cell, end in zip(cells, self.given, strict=False) if cell and end)
        self.rank = self.merit * reading.completeness / (1 + 0.2 * moved / floor.widths.corridor)

    def concurs(self, other: "Attempt") -> bool:
        """Say whether both have routes, of about the same length."""
        slack = 0.05 * self.length + 2 * self.reading.corridors.widths.pitch * self.scale
        return self.joined and other.joined and abs(self.length - other.length) < slack

    def end_pixels(self) -> list[Cell]:
        return [self.pixel_of(end) for end in (self.ends.start, self.ends.goal) if end]

    def joins(self, pixels: list[Cell]) -> bool:
        """Say whether some pixels lie on one piece of its floor."""
        cells = [snap(self.reading, self.cell_of(pixel)) for pixel in pixels]
        return all(cells) and len({self.reading.corridors.pieces.labels[cell] for cell in cells}) == 1

    def cell_of(self, pixel: Cell) -> Cell:
        return tuple(np.subtract(self.view._replace(scale=self.scale).cell_of(pixel), self.reading.corner).tolist())

    def is_negative_of(self, other: "Attempt") -> bool:
        """Say whether most of this one's floor is wall to the other."""
        cells = np.argwhere(self.reading.corridors.main[::5, ::5]) * 5
        return self._share_in(cells, other, other.reading.corridors.walls) > 0.5

    def runs_round(self, other: "Attempt") -> bool:
        """Say whether the other sees a whole maze with these ends, and this one's route outside it."""
        sound = other.fit > max(LIKELY, RIVAL * self.fit) and other.reading.traits["walled"] > 0.9
        if not (sound and other.trial and self.trial and self.trial.route is not None):
            return False
        same_ends = all(snap(other.reading, other.cell_of(pixel)) for pixel in self.end_pixels())
        maze = other.reading.corridors
        return same_ends and bool(maze.gaps) and self._share_in(self.trial.route, other, ~maze.ground) > 0.3

    def is_part_of(self, other: "Attempt") -> bool:
        """Say whether the other sees the same corridors go on much farther, as into glare, and not this route."""
        mine, theirs = (at.reading.corridors.widths.pitch * at.scale for at in (self, other))
        larger = abs(mine - theirs) < mine / 4 and other.reading.cells > 1.4 * self.reading.cells
        if not (larger and other.reading.score > LIKELY) or self.concurs(other):
            return False
        cells = np.argwhere(self.reading.corridors.main[::5, ::5]) * 5
        return self._share_in(cells, other, other.reading.corridors.ground) > 0.7

    def _share_in(self, cells: Cells, other: "Attempt", mask: Mask) -> float:
        """Return the share of some cells that lie in a mask of another attempt."""
        theirs = (cells * self.scale + self.pixel_of((0, 0)) - other.pixel_of((0, 0))) // other.scale
        return float(mask[tuple(theirs.clip(0, np.subtract(mask.shape, 1)).T)].sum() / max(len(cells), 1))

    @property
    def length(self) -> float:
        route = self.trial.route if self.trial else None
        return 0 if route is None else self.scale * float(np.hypot(*np.diff(route, axis=0).T).sum())

    def pixel_of(self, cell: Cell) -> Cell:
        return self.view._replace(scale=self.scale).pixel_of(tuple(self.reading.corner + cell))


def _passes_through(reading: Reading, trial: Trial, ends: Ends) -> bool:
    """Say whether a route is worth setting as a puzzle. One between two things that merely look like ends is not."""
    if trial.route is None:
        return all(reading.corridors.large[end] for end in (ends.start, ends.goal))
    return bool(
        reading.swept[tuple(trial.route.T)].sum() > 0.4 * math.sqrt(reading.cells) * reading.corridors.widths.pitch
    )
