"""A driver's map: each tour as a line with arrows, and its stops by number and name, on streets or on a grid."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from clew.draw.colours import AMBER, BLUE, GREY, SLATE, WHITE, Colour
from clew.draw.formats import Name, check_name
from clew.draw.lettering import Room, Word
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK, Scene, View, cells_at, drawable, view_for
from clew.draw.sheet import Label, Panel, Sheet, save_sheet
from clew.draw.strokes import Circle, Points, distance_along, points_at
from clew.messages import count, harmless
from clew.model.saving import PICTURES
from clew.model.tour import Tour, has_clock
from clew.model.tours import Tours

# Red is kept for closures. All are dark enough to carry white figures.
VEHICLES = BLUE, (214, 96, 0), (0, 135, 90), (150, 50, 200), (0, 130, 165), (200, 40, 140), (120, 90, 30), (90, 115, 0)
MOST_NUMBERED = 150  # stops; beyond this each is a dot
MOST_NAMED_VEHICLES, LONGEST_NAME = 16, 32
COMPASS = np.column_stack([turn(np.arange(8) * np.pi / 4) for turn in (np.cos, np.sin)])


class Overlay:
    """What is drawn for some tours, in pixels. `weight` enlarges every mark."""

    def __init__(self, size: tuple[int, int], weight: float) -> None:
        self.size, self.weight, self.room = size, weight, Room(size)
        self.lines: list[Lines] = []
        self.circles: list[Circle] = []
        self.words: list[Word] = []

    def add_tours(self, tours: Sequence[Tour[Any]], pixels: Callable[[Any], Points], width: float, lane: bool) -> None:
        """Draw each tour, given the `pixels` of a route. In a `lane` lines keep right, so that both directions show."""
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
                word = Word(_brief(name), middle, 12.5 * self.weight, colour)
                right, down = np.array([word.width, word.size]) / 2 + radius + 5
                aside = right - 3 * radius  # above or below, with one end at the mark
                ways = [(right, 0), (-right, 0), *((x, y) for x in (0, aside, -aside) for y in (-down, down))]
                self.words += self.room.place(word._replace(middle=middle + np.array(way)) for way in ways)


def _brief(name: Any) -> str:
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


def _on_streets(result: Any, tours: Sequence[Tour[Any]], side: int) -> Sheet:
    from clew.draw import signs
    from clew.draw.streets import Frame, with_credit

    network, start = result.space.network, result.query.codec.array_of(np.array(result.query.starts, np.int32))
    frame = Frame(np.vstack([start, *(tour.geometry for tour in tours)]), side)
    over = Overlay(frame.size, frame.weight)
    bar, bar_words = signs.scale_bar(frame, over.room)
    closed, no_entry = signs.closures(frame, result.query, over.room)
    over.add_tours(tours, lambda route: frame.pixels(route.geometry), 3.2 * frame.weight, True)
    unserved = result.unserved_rows() if isinstance(result, Tours) else []
    left_out = [(frame.pixels([row["lat"], row["lon"]]), row.get("name")) for row in unserved]
    seen = [(point, "!", name, GREY) for point, name in left_out if ((point > 0) & (point < frame.size)).all()]
    over.add_stops(seen, len(seen) <= MOST_NUMBERED)
    names = signs.street_names(frame, network, {street for tour in tours for street in tour.streets}, over.room)
    lines, words = [*frame.streets(network), *closed, *over.lines, *bar], [*names, *bar_words, *over.words]
    plan = Plan(frame.size, [], lines, [*no_entry, *over.circles], words=words)
    return with_credit(_with_key(Sheet(frame.size, [plan]), result), result.extent())


def _on_grid(result: Any, tours: Sequence[Tour[Any]], view: View) -> Sheet:
    over = Overlay(view.size, max(max(view.size) / NOTEBOOK, 0.8))
    width = min(view.pen, 3.2 * over.weight)
    over.add_tours(
        tours, lambda route: view.centres(cells_at(result.space, route.indices)), width, view.corridor > 4 * width
    )
    plan = Plan(view.size, [], over.lines, over.circles, words=over.words, ground=Panel(Scene(), view))
    return _with_key(Sheet(view.size, [plan]), result)


def _with_key(sheet: Sheet, result: Tour[Any] | Tours[Any]) -> Sheet:
    """Add a line at the foot for each vehicle of a fleet, in its colour."""
    if isinstance(result, Tour):
        return sheet
    (width, height), size = sheet.size, max(max(sheet.size) // 65, 12)
    labels = [
        Label(text, size // 2, height + round(1.5 * size * line), size, colour)
        for line, (text, colour) in enumerate(_key(result), 1)
    ]
    return sheet._replace(size=(width, height + round(size * (1.5 * len(labels) + 0.5))), labels=labels)


def _key(fleet: Tours[Any]) -> Iterator[tuple[str, Colour]]:
    for place, tour in enumerate(fleet[:MOST_NAMED_VEHICLES]):
        size = tour.extent() or f"cost {tour.query.codec.format_cost(tour.cost)}"
        yield f"vehicle {tour.vehicle}: {count(len(tour.stops) - 1, 'stop')}, {size}", VEHICLES[place % len(VEHICLES)]
    if fleet.unserved:
        yield f"! {count(len(fleet.unserved), 'stop')} unserved", GREY


def save_tours(result: Tour[Any] | Tours[Any], path: Name, *, scale: int | None = None) -> None:
    """Draw a tour, or those of a fleet. `scale` enlarges the picture."""
    check_name(path, PICTURES)
    tours = [result] if isinstance(result, Tour) else result
    if has_clock(result.space):
        from clew.draw.streets import side_for

        save_sheet(_on_streets(result, tours, side_for(path, scale)), path)
    else:
        save_sheet(_on_grid(result, tours, view_for(result.space, path, scale)), path)


def preview_tours(result: Tour[Any] | Tours[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    tours, grid = [result] if isinstance(result, Tour) else result, drawable(result.space)
    if has_clock(result.space):
        return _on_streets(result, tours, NOTEBOOK)
    return _on_grid(result, tours, View(grid).at_most(NOTEBOOK)) if grid else None
