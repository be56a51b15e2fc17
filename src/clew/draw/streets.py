"""Routes and searches over their street map."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any, cast

import numpy as np

from clew.draw import signs
from clew.draw.backdrops import Backdrop, dot, route_plan, searched
from clew.draw.colours import GREY, Colour
from clew.draw.formats import Name, check_name, check_size
from clew.draw.lettering import Room
from clew.draw.panels import PANEL, save_panels, side_by_side
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK
from clew.draw.sheet import Sheet, save_sheet
from clew.draw.strokes import Circle, Points
from clew.model.comparison import Comparison
from clew.model.query import Query
from clew.model.saving import PICTURES
from clew.search.arrays import Numbers, runs
from clew.spaces.roads.area import DEGREE, short_way
from clew.spaces.roads.network import UNIT, Network
from clew.spaces.roads.route import RoadRoute

CREDIT = "© OpenStreetMap contributors"
# By rank: a width in pixels and a colour. The last is that of a ferry.
STREETS = (0.7, (196, 202, 214)), (1.2, (168, 176, 192)), (1.9, (140, 150, 170)), (2.6, (112, 123, 146))
STREETS += ((1.0, (150, 190, 230)),)  # type: ignore[assignment]
CLEAR_VIEW, THINNEST = 6, 0.2  # metres in a pixel, up to which faint streets have their usual width; and pixels
MOST_PIECES = 60_000  # beyond this the lesser streets are left out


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

    def faint_streets(self, network: Network) -> list[Lines]:
        """Return the same, but thinner from afar, where they would hide what is drawn with them."""
        thinning = min(CLEAR_VIEW / self.pixel, 1) ** 0.75
        streets = [street._replace(width=street.width * thinning) for street in self.streets(network)]
        return [street for street in streets if street.width >= THINNEST] or streets[-1:]

    def dot(self, point: Any, colour: Colour, radius: float = 8) -> Circle:
        """Mark a point."""
        return dot(self.pixels(point), colour, radius * self.weight)


def side_for(path: Name, scale: int | None, usual: int = NOTEBOOK) -> int:
    """Return the longer side of a picture, once it is known that it can be saved under this name."""
    check_name(path, PICTURES)
    check_size(path, (usual, usual), 1 if scale is None else scale, in_colour=True)
    return usual * (scale or 1)


def backdrop(query: Query, routes: Sequence[Any], also: Numbers, side: int) -> Backdrop:
    """Return the part of a map that holds some routes and nodes, with a scale bar and what the query avoids."""
    space: Any = query.space
    nodes = query.codec.array_of(np.r_[query.starts, also].astype(np.int32))
    frame = Frame(np.vstack([nodes, *(route.geometry for route in routes)]), side)
    taken = Room(frame.size)
    (bar, words), (closed, no_entry) = signs.scale_bar(frame, taken), signs.closures(frame, query, taken)

    def lettered(plan: Plan, room: Room) -> Plan:
        room.keep_clear()
        names = signs.street_names(frame, space.network, {name for route in routes for name in route.streets}, room)
        return plan._replace(lines=[*plan.lines, *bar], words=[*names, *words, *plan.words])

    return Backdrop(
        Plan(frame.size, [], [*frame.streets(space.network), *closed], no_entry),
        lambda route: frame.pixels(cast(RoadRoute, route).geometry),
        lambda numbers: frame.pixels(query.codec.array_of(numbers)),
        frame.weight,
        4.5 * frame.weight,
        lambda: deepcopy(taken),
        lettered,
        CREDIT,
        place_of=frame.pixels,
    )


def route_sheet(route: RoadRoute, side: int = NOTEBOOK, explored: bool | None = None) -> Sheet:
    """Return the picture of a route, and by default of any search that was traced."""
    search = searched(route, explored)
    plan = route_plan(route, backdrop(route.query, [route], search, side), search)
    return with_credit(Sheet(plan.size, [plan]), route.extent())


def save_route(route: RoadRoute, path: Name, *, scale: int | None = None, explored: bool | None = None) -> None:
    """Draw a route on its map, which `scale` enlarges."""
    save_sheet(route_sheet(route, side_for(path, scale), explored), path)


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search."""
    save_compared(comparison, backdrop, side_for(path, scale, PANEL), path, scale)


def save_compared(
    comparison: Comparison, make: Callable[..., Backdrop], side: int, path: Name, scale: int | None
) -> None:
    """Draw a comparison on the backdrop that `make` gives. The names of streets would crowd so small a picture."""
    routes = comparison.routes()
    searches = [searched(route, None) for route in routes]
    ground = make(routes[0].query, routes, np.concatenate(searches), side)
    ground = ground._replace(lettered=lambda plan, room: plan) if ground.credit else ground
    plans = [route_plan(route, ground, search) for route, search in zip(routes, searches, strict=True)]
    sheet = side_by_side(comparison, plans, plans[0].size)
    save_panels(with_credit(sheet) if ground.credit else sheet, path, scale)


preview_route = route_sheet


def with_credit(sheet: Sheet, caption: str = "", credit: str = CREDIT) -> Sheet:
    """Add a line at the foot that says whose map this is."""
    return sheet.with_lines([(caption, GREY)], credit)
