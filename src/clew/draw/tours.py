"""A driver's map: each tour as a line with arrows, and its stops by number and name, on any ground."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from clew.draw.backdrops import Backdrop, backdrop_for, extent_of, has_preview
from clew.draw.colours import AMBER, BLUE, GREY, SLATE, WHITE, Colour
from clew.draw.formats import Name
from clew.draw.lettering import Word
from clew.draw.plan import Lines
from clew.draw.sheet import Sheet, save_sheet
from clew.draw.strokes import Circle, Points, distance_along, points_at
from clew.messages import count, harmless
from clew.model.tour import Tour
from clew.model.tours import Tours

# Red is kept for closures. All are dark enough to carry white figures.
VEHICLES = BLUE, (214, 96, 0), (0, 135, 90), (150, 50, 200), (0, 130, 165), (200, 40, 140), (120, 90, 30), (90, 115, 0)
MOST_NUMBERED = 150  # stops; beyond this each is a dot
MOST_NAMED_VEHICLES, LONGEST_NAME = 16, 32
COMPASS = np.column_stack([turn(np.arange(8) * np.pi / 4) for turn in (np.cos, np.sin)])


class Overlay:
    """What is drawn on a backdrop, in pixels."""

    def __init__(self, ground: Backdrop) -> None:
        self.ground, self.weight, self.room = ground, ground.weight, ground.room()
        self.lines: list[Lines] = []
        self.circles: list[Circle] = []
        self.words: list[Word] = []

    def add_tours(self, tours: Sequence[Tour[Any]]) -> None:
        """Draw each tour. Where there is space, lines keep right, so that both directions show."""
        pixels, width, lane = self.ground.line_of, min(self.ground.pen, 3.2 * self.weight), self.ground.lanes
        stops = []
        for place, tour in enumerate(tours):
            colour = VEHICLES[place % len(VEHICLES)]
            line = _kept_right(pixels(tour.way), lane * width * (0.7 + place % 3))
            self.lines.insert(0, Lines([line], 1.6 * width, WHITE))
            self.lines += [
                Lines([line], width, colour),
                Lines(_arrows(line, 70 * self.weight, width), width / 1.5, colour),
            ]
            self.room.take(_spread(line, 2)[1], 1)
            ends = [pixels(leg)[-1] for leg in tour.routes[: len(tour.stops) - 1]]
            stops += [(end, number, tour.names[number], colour) for number, end in enumerate(ends, 1)]
        starts = [(pixels(tour.way)[0], 0, tour.names[0], SLATE) for tour in tours[:1]]
        self.add_stops(starts + stops, len(stops) <= MOST_NUMBERED)

    def add_stops(self, stops: Sequence[tuple[Points, Any, Any, Colour]], numbered: bool = True) -> None:
        """Mark some stops, each by its point, its number, its name and a colour. One that is crowded moves aside."""
        radius, middles = (10 if numbered else 3.5) * self.weight, []
        for point, number, _, colour in stops:
            size = min(12, 26 / len(str(number))) * self.weight
            spots = [point, *(point + reach * radius * way for reach in (2.2, 4) for way in COMPASS)]
            # Room is sought for a wide letter, which is as large as the mark.
            free = (self.room.place([Word("W", spot, 1.6 * radius, WHITE)]) for spot in spots if numbered)
            middle = next((found[0].middle for found in free if found), point)
            self.lines.append(Lines([np.array([point, middle])], 1.5 * self.weight, SLATE))
            self.circles.append(Circle(middle, radius, colour, AMBER if number == 0 else WHITE, radius / 6))
            self.words += [Word(str(number), middle, size, WHITE, halo=False)] * numbered
            middles.append(middle)
        for middle, (_, _, name, colour) in zip(middles, stops, strict=True):
            if numbered and name is not None:
                self.words += self.room.beside(Word(brief(name), middle, 12.5 * self.weight, colour), radius)

    def sheet(self) -> Sheet:
        """Return all this on its ground."""
        plan = self.ground.lettered(self.ground.under(self.lines, self.circles, self.words), self.room)
        return Sheet(plan.size, [plan])


def brief(name: Any) -> str:
    """Return a name that fits on a map."""
    text = harmless(" ".join(str(name).split()))
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 3] + "..."


def _kept_right(line: Points, by: float) -> Points:
    """Shift a line to its right, with mitred corners."""
    passed = distance_along(line)
    steps = _steps(line, passed, 3 * by + 1) / (3 * by + 1)
    shifted: Points = line + 2 * by * steps[:, ::-1] * (-1, 1) / (steps**2).sum(axis=1, keepdims=True).clip(2)
    return shifted if len(line) > 1 else line[[0, 0]]


def _steps(line: Points, places: Points, reach: float) -> Points:
    """Return the step from `reach` before each of some places along a line to as far beyond it."""
    passed = distance_along(line)
    return points_at(places + reach, passed, line) - points_at(places - reach, passed, line)


def _spread(line: Points, gap: float) -> tuple[Points, Points]:
    """Return places at even gaps along a line, and the points there."""
    passed = distance_along(line)
    places = np.arange(gap / 2, passed[-1], gap)
    return places, points_at(places, passed, line)


def _arrows(line: Points, gap: float, width: float) -> list[Points]:
    """Return arrowheads along a line, but for its corners."""
    places, tips = _spread(line, gap)
    steps = _steps(line, places, 2 * width)
    sides = steps[:, ::-1] * (-0.4, 0.4)
    heads = np.stack([tips - steps / 2 + sides, tips, tips - steps / 2 - sides], axis=1)
    return list(heads[np.hypot(*steps.T) > 3.6 * width])


def _sheet(result: Tour[Any] | Tours[Any], path: Name | None, scale: int | None) -> Sheet:
    tours = [result] if isinstance(result, Tour) else result
    ground = backdrop_for(result.query, [tour.way for tour in tours], path, scale)
    over = Overlay(ground)
    over.add_tours(tours)
    if isinstance(result, Tour):
        return over.sheet().with_lines([(extent_of(result), GREY)], ground.credit) if ground.credit else over.sheet()
    place_of, rows = ground.place_of, result.unserved_rows()
    left_out = [(place_of([row["lat"], row["lon"]]), row.get("name")) for row in rows] if place_of else []
    seen = [(point, "!", name, GREY) for point, name in left_out if ((point > 0) & (point < ground.plan.size)).all()]
    over.add_stops(seen, len(seen) <= MOST_NUMBERED)
    return over.sheet().with_lines([*_key(result), (result.extent(), GREY)], ground.credit)


def _key(fleet: Tours[Any]) -> Iterator[tuple[str, Colour]]:
    for place, tour in enumerate(fleet[:MOST_NAMED_VEHICLES]):
        stops = count(len(tour.stops) - 1, "stop")
        yield f"vehicle {tour.vehicle}: {stops}, {extent_of(tour)}", VEHICLES[place % len(VEHICLES)]
    if fleet.unserved:
        yield "! marks a stop that is left out", GREY


def save_tours(result: Tour[Any] | Tours[Any], path: Name, *, scale: int | None = None) -> None:
    """Draw a tour, or those of a fleet. `scale` enlarges the picture."""
    save_sheet(_sheet(result, path, scale), path)


def preview_tours(result: Tour[Any] | Tours[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    return _sheet(result, None, None) if has_preview(result.space) else None
