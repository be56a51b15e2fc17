"""A journey by public transport: each ride in its own colour, walks in dots, and the stops at which to change."""

from itertools import cycle

import numpy as np

from clew.draw import signs
from clew.draw.colours import BLUE, RED, SLATE, WHITE, Colour
from clew.draw.formats import Name
from clew.draw.lettering import Room, Word
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK
from clew.draw.sheet import Sheet, save_sheet
from clew.draw.streets import CREDIT, Frame, side_for, with_credit
from clew.draw.strokes import Circle, Points, distance_along, points_at
from clew.draw.tours import COMPASS, LONGEST_NAME, VEHICLES
from clew.errors import BadInput
from clew.messages import harmless
from clew.spaces.transit.journey import Journey


def preview_journey(journey: Journey, side: int = NOTEBOOK) -> Sheet | None:
    """Return the picture of a journey, or None if it goes nowhere that has a position."""
    legs = [leg for leg in journey.legs if leg.kind != "wait" and leg.geometry]
    if not legs:
        return None
    frame, colours = Frame(np.vstack([leg.geometry for leg in legs]), side), cycle(VEHICLES[1:])
    room, weight = Room(frame.size), frame.weight
    lines = frame.faint_streets(journey.network) if journey.network else []
    circles, names, signposts = [], [], []
    for leg in legs:
        line = frame.pixels(leg.geometry)
        length = distance_along(line)[-1]
        room.take(_along(line, np.arange(0, length + 1, 2)), 1)
        if leg.kind == "walk":
            circles += [
                Circle(dot, 2.2 * weight, SLATE, WHITE, 0) for dot in _along(line, np.arange(0, length, 7 * weight))
            ]
            continue
        colour = next(colours)
        lines += [Lines([line], 8 * weight, WHITE), Lines([line], 5 * weight, colour)]
        stops = [(call.stop.lat, call.stop.lon) for call in leg.stops if call.stop.lat is not None]
        circles += [Circle(stop, 2.8 * weight, WHITE, colour, weight) for stop in frame.pixels(stops[1:-1] or stops)]
        circles += [Circle(end, 6 * weight, WHITE, colour, 2.5 * weight) for end in line[[0, -1]]]
        names += [
            (line[0], f"{leg.departure:%H:%M} {leg.origin.name}"),
            (line[-1], f"{leg.arrival:%H:%M} {leg.destination.name}"),
        ]
        signposts.append((_along(line, np.array([length / 2]))[0], f"{leg.mode or 'line'} {leg.line}", colour))
    ends = legs[0].geometry[0], legs[-1].geometry[-1]
    bar, words = signs.scale_bar(frame, room)
    for point, text, colour in [*((point, name, SLATE) for point, name in names), *signposts]:
        words += _beside(room, point, text, colour, weight)
    plan = Plan(frame.size, [], [*lines, *bar], [*circles, *map(frame.dot, ends, (BLUE, RED))], words=words)
    return with_credit(Sheet(frame.size, [plan]), next(journey.lines()), CREDIT if journey.network else "")


def _along(line: Points, places: Points) -> Points:
    return points_at(places, distance_along(line), line)


def _beside(room: Room, point: Points, text: str, colour: Colour, weight: float) -> list[Word]:
    """Set some words on whichever side of a point they hide the least."""
    word = Word(harmless(text[: LONGEST_NAME + 6]), point, 13 * weight, colour)
    reach = np.array([word.width / 2 + 12 * weight, 18 * weight])
    return room.place(word._replace(middle=point + reach * way * (1, far)) for far in (1, 2) for way in COMPASS.round())


def save_journey(journey: Journey, path: Name, *, scale: int | None = None) -> None:
    """Draw a journey, over its streets if there are any. `scale` enlarges the picture."""
    if (sheet := preview_journey(journey, side_for(path, scale))) is None:
        raise BadInput("this journey has no ride or walk with a position, so there is nothing to draw")
    save_sheet(sheet, path)
