"""Routes and searches over their street map."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from clew.draw.colours import AMBER, BLUE, EXPLORED, RED, WHITE, Colour, ramp
from clew.draw.formats import Name, check_name, check_size
from clew.draw.panels import PANEL, save_panels, side_by_side
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK
from clew.draw.sheet import Label, Sheet, save_sheet
from clew.draw.strokes import Circle, Points, blue_to_red
from clew.errors import BadInput
from clew.messages import option
from clew.model.comparison import Comparison
from clew.model.saving import PICTURES
from clew.search.arrays import runs
from clew.spaces.roads.area import DEGREE, short_way
from clew.spaces.roads.network import UNIT, Network
from clew.spaces.roads.route import RoadRoute

CREDIT = "© OpenStreetMap contributors"
# By rank: a width in pixels and a colour. The last is that of a ferry.
STREETS = (0.7, (196, 202, 214)), (1.2, (168, 176, 192)), (1.9, (140, 150, 170)), (2.6, (112, 123, 146))
STREETS += ((1.0, (150, 190, 230)),)  # type: ignore[assignment]
MOST_PIECES = 60_000  # beyond this the lesser streets are left out
SHADES = 12  # of the nodes that a search expanded


class Frame:
    """A part of the Earth that holds some points, with north up."""

    def __init__(self, points: Any, longer_side: int = NOTEBOOK) -> None:
        offsets = short_way(np.asarray(points) - points[0])
        self.middle = points[0] + (offsets.min(axis=0) + offsets.max(axis=0)) / 2
        stretch = DEGREE * np.array([1, max(np.cos(np.radians(self.middle[0])), 1e-6)])
        extent = np.ptp(offsets, axis=0) * stretch
        extent = np.maximum(extent + 0.16 * extent.max(), max(0.65 * extent.max(), 200))
        self.pixel = float(extent.max()) / longer_side  # in metres
        self.size = round(extent[1] / self.pixel), round(extent[0] / self.pixel)
        self.zoom, self.weight = stretch / self.pixel * (-1, 1), max(longer_side / NOTEBOOK, 0.7)

    def pixels(self, points: Any) -> Points:
        """Return the x and y of some latitudes and longitudes."""
        placed: Points = (short_way(np.asarray(points) - self.middle) * self.zoom)[..., ::-1] + np.divide(self.size, 2)
        return placed

    def streets(self, network: Network) -> Iterator[Lines]:
        """Yield the streets that can be seen, the lesser ones first."""
        boxes = network.boxes[len(network.pieces) :] / UNIT
        apart = np.abs(short_way((boxes[:, :2] + boxes[:, 2:]) / 2 - self.middle)) - (boxes[:, 2:] - boxes[:, :2]) / 2
        pieces = network.pieces[(apart * np.abs(self.zoom) <= np.divide(self.size[::-1], 2)).all(axis=1)]
        ranks = network.rank[network.first.searchsorted(pieces[:, 0], "right") - 1]
        closeness = min(max(4 / self.pixel, 1), 4) ** 0.5  # streets are wider when seen from near
        for rank, (width, colour) in enumerate(STREETS):
            if (rank in ranks and (ranks >= rank).sum() <= MOST_PIECES) or rank == ranks.max(initial=0):
                first, last = pieces[ranks == rank, :2].T
                points = self.pixels(network.points[runs(first, last - first + 1)] / UNIT)
                yield Lines(np.split(points, (last - first + 1).cumsum()[:-1]), width * self.weight * closeness, colour)

    def dot(self, point: Any, colour: Colour, radius: float = 8) -> Circle:
        """Mark a point."""
        return Circle(self.pixels(point), radius * self.weight, colour, WHITE, radius * self.weight / 4)


def side_for(path: Name, scale: int | None, usual: int = NOTEBOOK) -> int:
    """Return the longer side of a picture, once it is known that it can be saved under this name."""
    check_name(path, PICTURES)
    check_size(path, (usual, usual), 1 if scale is None else scale, in_colour=True)
    return usual * (scale or 1)


def route_plans(routes: Sequence[Any], side: int, explored: bool | None = None) -> list[Plan]:
    """Show each of some routes, and by default any search that was traced, on the same part of their map."""
    searches = [np.reshape(route.explored or [], (-1, 2))[: 0 if explored is False else None] for route in routes]
    if explored and routes[0].explored is None:
        raise BadInput(f"this route does not remember its search; find it with {option('trace', True)}")
    space: Any = routes[0].space
    frame = Frame(np.vstack([*(route.geometry for route in routes), *searches]), side)
    streets, plans = list(frame.streets(space.network)), []
    for route, search in zip(routes, searches, strict=True):
        line, width = frame.pixels(route.geometry), 4.5 * frame.weight
        shaded = zip(np.array_split(frame.pixels(search), SHADES), ramp(EXPLORED, SHADES).tolist(), strict=True)
        wash = [Lines(list(dots[:, None].repeat(2, axis=1)), 2.4 * width, tuple(colour)) for dots, colour in shaded]
        lines = [*wash[::-1], *streets, Lines([line], 1.7 * width, WHITE)]
        lines += [Lines([stroke.points], width, stroke.colour) for stroke in blue_to_red(line, width)]
        marks = [frame.dot(route.query.codec.node_at(number), AMBER, 6) for (number,) in route.query.via]
        plans.append(Plan(frame.size, [], lines, [*marks, *map(frame.dot, route.ends[::-1], (RED, BLUE))]))
    return plans


def route_sheet(route: RoadRoute, side: int = NOTEBOOK, explored: bool | None = None) -> Sheet:
    """Return the picture of a route."""
    (plan,) = route_plans([route], side, explored)
    return with_credit(Sheet(plan.size, [plan]), route.extent() or "")


def save_route(route: RoadRoute, path: Name, *, scale: int | None = None, explored: bool | None = None) -> None:
    """Draw a route on its map, which `scale` enlarges."""
    save_sheet(route_sheet(route, side_for(path, scale), explored), path)


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search."""
    plans = route_plans(comparison.routes(), side_for(path, scale, PANEL))
    save_panels(with_credit(side_by_side(comparison, plans, plans[0].size)), path, scale)


preview_route = route_sheet


def with_credit(sheet: Sheet, caption: str = "", credit: str = CREDIT) -> Sheet:
    """Add a line at the foot that says whose map this is."""
    width, height = sheet.size
    size = max(max(sheet.size) // 70, 12)
    baseline = height + round(1.4 * size)
    words = [
        Label(caption, size // 2, baseline, size),
        Label(credit, width - size // 2, baseline, size, ends_here=True),
    ]
    return sheet._replace(size=(width, height + 2 * size), labels=[*sheet.labels, *words])
