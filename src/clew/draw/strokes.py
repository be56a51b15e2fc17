"""A route and its marks as shapes in pixels, the same for every format."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.draw.colours import AMBER, LINK, ROUTE, ROUTE_SHADES, SLATE, WHITE, Colour, ramp
from clew.draw.scene import Scene, View

Points = NDArray[np.float64]  # an x and a y in each row

MOST_LINKS = 40  # more would hide the map


class Stroke(NamedTuple):
    """A line with round ends and corners."""

    points: Points
    width: float
    colour: Colour


class Circle(NamedTuple):
    """A circle whose edge lies inside its radius."""

    centre: Points
    radius: float
    fill: Colour | None
    edge: Colour
    edge_width: float
    text: str = ""


def strokes(scene: Scene, view: View) -> Iterator[Stroke]:
    """Cut a route into stretches of one colour each, from blue to red."""
    parts = [view.centres(cells) for cells in scene.stretches()]
    parts = [_smoothed(points, view.corridor) for points in parts] if view.picture else parts
    passed = np.cumsum([0, *(distance_along(points)[-1] for points in parts)])
    for points, before, after in zip(parts, passed, passed[-1] - passed[1:], strict=False):
        yield from blue_to_red(points, view.pen, before, after)


def dashes(scene: Scene, view: View) -> Iterator[Stroke]:
    """Show a grid's links, if they are few, and more boldly those that the route takes."""
    grid, thin = view.grid, max(max(view.size) / 400, 1)
    links = set(map(frozenset, np.column_stack([grid.portals.tail, grid.portals.head]).tolist()))
    numbers = (scene.line + 1) @ grid.moves.strides if scene.jumps and scene.line is not None else np.empty(0)
    taken = links & {frozenset(numbers[jump : jump + 2].tolist()) for jump in scene.jumps}
    for ends in sorted(links if len(links) <= MOST_LINKS else taken, key=taken.__contains__):
        first, last = view.centres(grid.codec.indices_of(np.array(sorted(ends), np.int32)))
        width, colour = (2 * thin, ROUTE[1]) if ends in taken else (thin, LINK)
        cuts = np.linspace(first, last, 2 * round(np.hypot(*(last - first)) / (7 * width)) + 2)
        yield from (Stroke(dash, width, colour) for dash in cuts.reshape(-1, 2, 2))
        yield from (Stroke(np.array([end, end]), max(4 * thin, view.pen), colour) for end in (first, last))


def blue_to_red(points: Points, width: float, before: float = 0, after: float = 0) -> Iterator[Stroke]:
    """Cut a line of pixels into stretches of one colour each. More of it may come `before` and `after`."""
    along = distance_along(points)
    turns = _turns(points)
    cuts = np.linspace(-before, along[-1] + after, len(ROUTE_SHADES) + 1).clip(0, along[-1])
    places = np.union1d(along[turns], cuts)
    points = points_at(places, along, points)
    stretches = pairwise(places.searchsorted(cuts))
    for (first, last), colour in zip(stretches, ramp(ROUTE, len(ROUTE_SHADES)).tolist(), strict=True):
        if last > first:
            yield Stroke(points[first : last + 1], width, tuple(colour))


def circles(scene: Scene, view: View) -> Iterator[Circle]:
    """Mark a scene's dots, its figures, its numbered places and its ring."""
    for cell, colour in scene.dots:
        yield Circle(view.centres(cell), view.dot * 1.2, colour, WHITE, view.dot / 4)
    for cell, text in scene.figures:
        yield Circle(view.centres(cell), 0.9 * view.zoom / max(len(text), 3), WHITE, SLATE, 0, text)
    radius = max(max(view.size) / 55, 9)
    for number, cell in reversed(list(enumerate(scene.numbered, 1))):
        centre = view.centres(cell).clip(radius, np.subtract(view.size, radius))
        yield Circle(centre, radius, AMBER, SLATE, radius / 8, str(number))
    if scene.ring is not None:
        one, other = view.centres(scene.ring)
        width = max(max(view.size) / 250, 2)
        radius = float(np.hypot(*(one - other))) / 2 + max(0.75 * view.corridor, 6 * width)
        yield Circle((one + other) / 2, radius + width / 2, None, SLATE, 2.5 * width)
        yield Circle((one + other) / 2, radius, None, AMBER, 1.5 * width)


def distance_along(points: Points) -> Points:
    """Return how far along a line each of its points lies."""
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])


def points_at(places: Points, along: Points, points: Points) -> Points:
    """Return the points at some places along a line, given those of its own `points`."""
    return np.column_stack([np.interp(places, along, axis) for axis in points.T])


def _turns(points: Points) -> NDArray[np.bool_]:
    turns = np.ones(len(points), bool)
    turns[1:-1] = np.abs(np.diff(points, 2, axis=0)).max(axis=1) > 1e-6
    return turns


def _smoothed(points: Points, corridor: float) -> Points:
    """Iron out the stairs that cells make of a slanted corridor, moving no point by a fifth of its width."""
    along, window = distance_along(points), 7
    samples = int(along[-1] / max(corridor / window, 0.5)) + 2
    even = np.pad(points_at(np.linspace(0, along[-1], samples), along, points), [(window // 2,), (0,)], "edge")
    means = np.column_stack([np.convolve(axis, np.ones(window) / window, "valid") for axis in even.T])
    return np.vstack([points[0], means[1:-1:2], points[-1]])
