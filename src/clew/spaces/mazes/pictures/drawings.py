"""Reading a drawing, a scan or a photo: make several readings, try the ends on each, and take the best."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image

from clew import messages
from clew.errors import BadInput
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.ends import GAP, Ends, Sights
from clew.spaces.mazes.pictures.landmarks import find_landmarks, snap
from clew.spaces.mazes.pictures.readings import LIKELY, POSSIBLE, SURE, Reading, readings
from clew.spaces.mazes.pictures.segmentation import Picture, segmentations
from clew.spaces.mazes.pictures.shapes import Floats, nearest
from clew.spaces.mazes.pictures.trials import Cells, Trial, try_route

USUAL_CELLS = 1_100_000  # a larger picture is reduced, unless its maze is too fine for that
MOST_CELLS = 40_000_000
CLEAR_WIDTH = 7  # cells; narrower corridors are read again, in more detail
RIVAL = 0.7  # a reading with this share of the best one's score is plausible too

Crop = tuple[int, int, int, int]  # left, top, right and bottom


class Hints(NamedTuple):
    """What the user knows, as (row, column) pixels."""

    start: Cell | None = None
    goal: Cell | None = None
    floor: Cell | None = None


class Drawing(NamedTuple):
    """The best reading of a picture. Points and lengths are in pixels."""

    costs: Floats  # of squares of `scale` pixels, which cover the whole picture
    scale: int
    corridor: float
    sights: Sights
    start: Cell | None  # the ends that were given, moved onto the floor
    goal: Cell | None
    doubts: tuple[str, ...]
    trusted: bool  # whether the doubts are mild enough for an answer
    certain: bool  # whether ends that it parts are parted in every plausible reading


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


def read_drawing(image: Image.Image, hints: Hints, crop: Crop) -> Drawing:
    """Return the maze in a part of an RGB picture."""
    first = _view(crop, math.ceil(math.sqrt(View(crop, 1).cells / USUAL_CELLS)))
    image = _without_margin(image, first.crop, crop)
    view: View | None = first
    attempts: list[Attempt] = []
    for _ in range(4):
        if view is None:
            break
        attempts = _weigh(image, view, hints, attempts)
        view = _closer_look(image, view, attempts[0] if attempts else None)
    if not any(attempt.reading.score > LIKELY or _could_be(attempt) for attempt in attempts):
        raise BadInput("it shows no maze: there are no walls with branching corridors between them")
    return _drawing(image, attempts, hints)


def _could_be(attempt: Attempt) -> bool:
    """A poor reading needs size, since a few corridors come about by chance in any picture."""
    return attempt.fit > (POSSIBLE if attempt.reading.cells > 25 else 0.8 * LIKELY)


def _view(crop: Crop, scale: int) -> View:
    """Make the cells of a view those of the whole picture."""
    left, top, right, bottom = crop
    return View((left - left % (12 * scale), top - top % (12 * scale), right, bottom), scale)


def _without_margin(image: Image.Image, wider: Crop, crop: Crop) -> Image.Image:
    """Spread the edge of a crop over what its view takes in above it and to its left."""
    if wider == crop:
        return image
    pixels = np.pad(np.asarray(image.crop(crop)), [(crop[1] - wider[1], 0), (crop[0] - wider[0], 0), (0, 0)], "edge")
    image = image.copy()
    image.paste(Image.fromarray(pixels), wider[:2])
    return image


def _weigh(image: Image.Image, view: View, hints: Hints, earlier: list[Attempt]) -> list[Attempt]:
    """Return the attempts that are plausible, best first. One that leaves no doubt ends the search."""
    attempts = [attempt for attempt in earlier if attempt.reading.corridors.widths.corridor >= CLEAR_WIDTH]

    def least() -> float:
        return max([POSSIBLE / 2, *(RIVAL * attempt.merit for attempt in attempts)])

    picture = Picture(np.asarray(image.reduce(view.scale, view.crop)))
    samples = [view.cell_of(point) for point in hints[::-1] if point]
    affordable = max(int(20 * USUAL_CELLS / view.cells), 2) if view.cells > 1.1 * USUAL_CELLS else None
    for tried, way in enumerate(islice(segmentations(picture, samples), affordable)):
        for reading in readings(way, least):
            if reading.score > least():
                attempts += _attempts(reading, view, hints)
                kept = [at for at in attempts if not any(map(at.runs_round, attempts))]
                attempts = sorted(kept or attempts, key=lambda at: -at.rank)[: min(5, affordable or 5)]
                if _settled(attempts, tried):
                    return attempts
    return attempts or earlier


def _settled(attempts: list[Attempt], tried: int) -> bool:
    """Say whether to look no further. The bar falls as the likelier segmentations pass, if another one concurs."""
    best = attempts[0]
    if best.trial is None:
        return best.fit > 0.88 and tried > 5  # it is surely the maze, and more readings will show no more ends
    if not best.joined or best.flaws or not _agreed(attempts):
        return False
    seconded = any(other.reading.way.name != best.reading.way.name and best.concurs(other) for other in attempts)
    return best.merit > (max(SURE - tried / 30, LIKELY) if seconded else SURE)


def _attempts(reading: Reading, view: View, hints: Hints) -> Iterator[Attempt]:
    """Try a reading. If its ends are parted, try whether narrower openings join them."""
    yield (attempt := Attempt(reading, view, hints))
    while attempt.trial and not attempt.joined and (looser := attempt.reading.loosened()):
        if (attempt := Attempt(looser, view, hints)).joined:
            yield attempt


def _closer_look(image: Image.Image, view: View, best: Attempt | None) -> View | None:
    """Return the view to read next: the maze alone or in more detail, or the whole if none was seen."""
    if best and best.view != view:
        return None
    if best is None or best.reading.score < LIKELY:
        finer = _view(view.crop, max(view.scale // 2, 1))
        coarse, fine = (np.asarray(image.reduce(v.scale, v.crop).convert("L"))[::7].var() for v in (view, finer))
        if view.scale > 1 and (finer.cells < 4 * USUAL_CELLS or fine > 1.1 * coarse):
            if finer.cells > MOST_CELLS:
                raise BadInput("its lines are too fine for its size")
            return finer
    if best is None:
        return None
    corridor = best.reading.corridors.widths.corridor
    scale = view.scale if corridor >= CLEAR_WIDTH else max(int(view.scale * corridor / CLEAR_WIDTH), 1)
    (top, left), (bottom, right) = map(best.pixel_of, [(0, 0), best.reading.marked.shape])
    closer = _view((left, top, right + 1, bottom + 1), scale)
    worthwhile = scale < view.scale or (best.merit < 0.6 and closer.cells < view.cells / 2)
    return closer if worthwhile and closer.cells <= MOST_CELLS else None


def _drawing(image: Image.Image, attempts: list[Attempt], hints: Hints) -> Drawing:
    best = attempts[0]
    floor, scale = best.reading.corridors, best.scale
    costs = np.full((-(-image.height // scale), -(-image.width // scale)), np.inf, np.float32)
    top, left = (index // scale for index in best.pixel_of((0, 0)))
    part = best.trial.costs if best.trial else floor.costs()
    costs[top : top + len(part), left : left + part.shape[1]] = part
    doubts = [flaw.words.format(messages.cell(best.pixel_of(flaw.cell))) for flaw in best.flaws]
    if best.reading.score < LIKELY:
        doubts.append(f"it looks little like a maze, even with {best.reading.way.name} for walls")
    close = [best.concurs(other) for other in attempts if other.joined and other.rank > 0.9 * best.rank]
    if disputed := best.joined and (2 * sum(close) <= len(close) or any(map(best.is_part_of, attempts))):
        doubts.append("another reading is as good, and gives another route")
    places = [place._replace(cell=best.pixel_of(place.cell)) for place in best.sights.landmarks]
    sights = Sights(
        places, best.sights.reach * scale, sure=best.reading.score >= LIKELY and best.sights.sure and _agreed(attempts)
    )
    start, goal = (best.pixel_of(cell) if cell else point for cell, point in zip(best.given, hints, strict=False))
    rivals = [other for other in attempts if other.fit > RIVAL * best.fit and not best.is_negative_of(other)]
    certain = best.fit > 0.85 * max(best.reading.traits["joined"], 0.7)
    certain &= best.joined or not any(rival.joins(best.end_pixels()) for rival in rivals)
    if best.trial and not best.joined and not certain:
        doubts.append("the ends seem to be parted, but the picture can be read in more than one way")
    trusted = hints.floor is not None or (best.trust > 0.7 and _could_be(best) and not disputed)
    return Drawing(costs, scale, floor.widths.corridor * scale, sights, start, goal, tuple(doubts), trusted, certain)


def _agreed(attempts: list[Attempt]) -> bool:
    """Say whether most readings that are nearly as good see the best one's ends too, and none sees a clear other pair.

    Among many readings, one may find two likely ends by chance.
    """
    best = attempts[0]
    if all(best.given):
        return True
    reach = 2.5 * best.reading.corridors.widths.pitch * best.scale
    ends = best.end_pixels()

    def sees(rival: Attempt, cells: list[Cell | None]) -> bool:
        return all(any(math.dist(end, rival.pixel_of(cell)) < reach for cell in cells if cell) for end in ends)

    rivals = [rival for rival in attempts if rival.looks > 0.88 * best.looks and not best.is_negative_of(rival)]
    rivals = [rival for rival in rivals if rival is best or len(rival.reading.corridors.gaps) < 4]  # else it leaks
    votes = [sees(rival, [*rival.given, *(place.cell for place in rival.sights.landmarks)]) for rival in rivals]
    weights = [end.weight for end in best.sights.pair() or []]
    enough = 2 * sum(votes) >= len(votes) + (min(weights, default=0) < GAP)
    return enough and all(sees(at, [at.ends.start, at.ends.goal]) for at in rivals if at.joined)
