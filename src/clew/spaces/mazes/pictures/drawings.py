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
from clew.spaces.mazes.ends import GAP, Sights
from clew.spaces.mazes.pictures.attempts import RIVAL, Attempt, Crop, Hints, View
from clew.spaces.mazes.pictures.readings import LIKELY, POSSIBLE, SURE, Reading, readings
from clew.spaces.mazes.pictures.segmentation import Picture, segmentations
from clew.spaces.mazes.pictures.shapes import Floats

USUAL_CELLS = 1_100_000  # a larger picture is reduced, unless its maze is too fine for that
MOST_CELLS = 40_000_000
CLEAR_WIDTH = 7  # cells; narrower corridors are read again, in more detail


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
