"""The ground on which routes are drawn as lines, be it a grid, a street map or a graph; and one route upon it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from clew.draw.colours import AMBER, BLUE, EXPLORED, RED, WHITE, Colour, ramp
from clew.draw.formats import Name, check_name
from clew.draw.lettering import Room
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK, Scene, View, cells_at, drawable, expanded_by, subject_of, view_for
from clew.draw.sheet import Panel
from clew.draw.strokes import Circle, Points, blue_to_red, distance_along, points_at
from clew.messages import amount
from clew.model.query import Query
from clew.model.route import Route
from clew.model.saving import PICTURES
from clew.search.arrays import Numbers

NO_NODES = np.empty(0, np.int32)
SHADES = 12  # of the nodes that a search expanded


class Backdrop(NamedTuple):
    """A picture of a space, and where things lie on it. `weight` enlarges marks, and `pen` is the width of a route."""

    plan: Plan
    line_of: Callable[[Route[Any]], Points]
    spots_of: Callable[[Numbers], Points]
    weight: float
    pen: float
    room: Callable[[], Room]  # what is free of its own signs
    lettered: Callable[[Plan, Room], Plan] = lambda plan, room: plan  # adds its names, where room is left
    credit: str = ""
    lanes: bool = True  # whether there is space for lines side by side
    place_of: Callable[[Any], Points] | None = None  # of any latitude and longitude
    node: float = 0  # the width of the mark on every node, if they are marked

    @property
    def halo(self) -> float:
        """The width of a dot that shows from beneath a route and a node."""
        return 2.4 * max(self.pen, self.node)

    def under(self, lines: Sequence[Lines], circles: Sequence[Circle], words: Sequence[Any] = ()) -> Plan:
        """Return the ground with more on top."""
        plan = self.plan
        return plan._replace(
            lines=[*plan.lines, *lines], circles=[*plan.circles, *circles], words=[*plan.words, *words]
        )


def backdrop_for(
    query: Query, routes: Sequence[Route[Any]], path: Name | None, scale: int | None, also: Numbers = NO_NODES
) -> Backdrop:
    """Return a ground that holds some routes, and `also` more nodes. Without a `path` it is for a notebook."""
    if path is not None:
        check_name(path, PICTURES)
    if query.space.kind in ("street map", "graph"):
        from clew.draw import graphs, streets

        side = NOTEBOOK if path is None else streets.side_for(path, scale)
        return (graphs.backdrop if query.space.kind == "graph" else streets.backdrop)(query, routes, also, side)
    subject = np.vstack([subject_of(*routes), cells_at(query.space, query.codec.indices_of(also))])
    view = view_for(query.space, path or "preview.png", scale, subject)
    return _on_grid(query, view.at_most(NOTEBOOK) if path is None else view)


def has_preview(space: Any) -> bool:
    """Say whether a space is drawn unasked in a notebook. A graph without positions would have to be laid out."""
    return space.kind == "street map" or drawable(space) is not None or getattr(space, "positions", None) is not None


def _on_grid(query: Query, view: View) -> Backdrop:
    def spots_of(numbers: Numbers) -> Points:
        return view.centres(cells_at(query.space, query.codec.indices_of(numbers)))

    def line_of(route: Route[Any]) -> Points:
        return view.centres(cells_at(query.space, route.indices))

    weight, plan = max(max(view.size) / NOTEBOOK, 0.8), Plan(view.size, [], [], [], ground=Panel(Scene(), view))
    pen = min(max(view.pen, 2.5 * weight), 4.5 * weight)
    return Backdrop(plan, line_of, spots_of, weight, pen, lambda: Room(view.size), lanes=view.corridor > 3 * pen)


def searched(route: Route[Any], explored: bool | None) -> Numbers:
    """Return the expanded nodes that are to be shown, which by default are those of any search that was traced."""
    shown = explored or (explored is not False and route.query.trace is not None)
    return expanded_by(route) if shown else NO_NODES


def shaded(ground: Backdrop, shades: Sequence[Numbers], colours: Sequence[Colour], width: float) -> Backdrop:
    """Return the ground with a dot beneath each of some nodes. They come in a group for each shade of a ramp."""
    groups = zip(shades, ramp(colours, len(shades)).tolist(), strict=True)
    wash = [Lines(dots(ground.spots_of(numbers)), width, tuple(colour)) for numbers, colour in groups if len(numbers)]
    return ground._replace(plan=ground.plan._replace(lines=[*wash[::-1], *ground.plan.lines]))


def dots(spots: Points) -> list[Points]:
    """Return a line of no length at each spot, but only one for each pixel."""
    return list(spots[np.unique(spots.round() @ np.array([1, 1j]), return_index=True)[1]][:, None].repeat(2, axis=1))


def route_plan(route: Route[Any], ground: Backdrop, search: Numbers = NO_NODES) -> Plan:
    """Show a route from blue to red, with its stops, over its search."""
    ground = shaded(ground, np.array_split(search, SHADES), EXPLORED, ground.halo)
    line, room = ground.line_of(route), ground.room()
    strokes = [Lines([stroke.points], stroke.width, stroke.colour) for stroke in blue_to_red(line, ground.pen)]
    stops = ground.spots_of(np.array(route.query.via, np.int32).ravel())
    marks = [*(dot(stop, AMBER, 6 * ground.weight) for stop in stops), *ends_of([line], ground.weight)]
    room.take(evenly(line, 2000), 1)
    return ground.lettered(ground.under([Lines([line], 1.7 * ground.pen, WHITE), *strokes], marks), room)


def dot(centre: Points, colour: Colour, radius: float) -> Circle:
    """Mark a point."""
    return Circle(centre, radius, colour, WHITE, radius / 4)


def ends_of(lines: Sequence[Points], weight: float) -> list[Circle]:
    """Mark where some lines begin and end."""
    ends = {(*line[end], colour): None for end, colour in ((-1, RED), (0, BLUE)) for line in lines}
    return [dot(np.array([x, y]), colour, 8 * weight) for x, y, colour in ends]


def evenly(line: Points, count: int) -> Points:
    """Return so many points at equal gaps along a line."""
    passed = distance_along(line)
    return points_at(np.linspace(0, passed[-1], count), passed, line)


def extent_of(route: Route[Any]) -> str:
    """Return the size of a route, for a caption."""
    return route.extent() or f"cost {amount(route.cost, 7)}"
