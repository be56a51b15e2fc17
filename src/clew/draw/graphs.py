"""Routes and distances over their graph, which lies as its positions say or else as `Graph.layout` arranges it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from clew.draw.backdrops import (
    SHADES,
    Backdrop,
    backdrop_for,
    dot,
    extent_of,
    has_preview,
    route_plan,
    searched,
    shaded,
)
from clew.draw.colours import GREY, HEAT, SLATE
from clew.draw.diagram import Diagram
from clew.draw.formats import Name
from clew.draw.lettering import Room, Word
from clew.draw.panels import PANEL
from clew.draw.plan import Lines, Plan
from clew.draw.scene import NOTEBOOK
from clew.draw.sheet import Sheet, save_sheet
from clew.draw.streets import CREDIT, STREETS, Frame, save_compared, side_for
from clew.draw.strokes import Points
from clew.draw.tours import brief
from clew.errors import BadInput
from clew.messages import amount
from clew.model.comparison import Comparison
from clew.model.distances import Distances
from clew.model.query import Query
from clew.model.route import Route
from clew.search.arrays import Numbers
from clew.spaces.graphs.earth import line_of

MOST_WHOLE = 100  # nodes; a larger graph is shown only round the routes, and without names
FEW = 30  # nodes, whose names are written larger
MOST_EDGES = 100_000  # beyond this only an even sample of those in sight is drawn
MOST_ARRANGED = 200_000  # nodes without positions


class Box:
    """A part of the plane that holds some points, with y upward. It serves as a `Frame` does for the Earth."""

    def __init__(self, points: Points, longer_side: int) -> None:
        extent = np.ptp(points, axis=0)
        extent = np.maximum(extent + 0.24 * extent.max(), 0.5 * extent.max() or 1)
        self.middle, self.zoom = (points.min(axis=0) + points.max(axis=0)) / 2, longer_side / extent.max()
        self.size, self.weight = (
            (round(extent[0] * self.zoom), round(extent[1] * self.zoom)),
            max(longer_side / NOTEBOOK, 0.8),
        )

    def pixels(self, points: Points) -> Points:
        """Return where some points are drawn."""
        placed: Points = (points - self.middle) * (self.zoom, -self.zoom) + np.divide(self.size, 2)
        return placed


def backdrop(query: Query, routes: Sequence[Route[Any]], also: Numbers, side: int) -> Backdrop:
    """Return a small graph whole, with its names, or the part of a large one that holds some routes and nodes."""
    graph: Any = query.space
    codec, small = graph.codec, len(graph.nodes) <= MOST_WHOLE
    if graph.positions is None and len(graph.nodes) > MOST_ARRANGED:
        raise BadInput(f"a graph of more than {MOST_ARRANGED:,} nodes is drawn only if it has positions")
    points = graph.layout() if codec.degrees is None else codec.degrees

    def course(route: Route[Any]) -> Points:
        return np.array(route.on_earth())[:, ::-1] if codec.shapes else points[route.numbers]

    shown = np.vstack([points if small else points[np.r_[query.starts, also].astype(int)], *map(course, routes)])
    frame = Box(shown, side) if codec.degrees is None else Frame(shown, side)
    spots, weight = frame.pixels(points), frame.weight
    lines = [Lines(_edges(graph, frame, spots), (2 if small else 1.2) * weight, STREETS[1][1])]
    diagram = Diagram(graph, spots, weight) if small and not codec.shapes else None
    marks = [dot(spot, GREY, 6.5 * weight) for spot in spots] if small else []

    def lettered(plan: Plan, room: Room) -> Plan:
        if diagram is None:
            return plan
        diagram.occupy(room)
        size = 15 * weight if len(spots) <= FEW else 12.5 * weight
        names = (brief(graph.names.get(node, node)) for node in graph.nodes)
        words = (Word(name, spot, size, SLATE) for name, spot in zip(names, spots, strict=True))
        placed = [beside for word in words for beside in room.beside(word, 10 * weight)]
        arrows = diagram.arrows(GREY)
        return plan._replace(lines=[*plan.lines, arrows], words=[*plan.words, *placed, *diagram.prices(room)])

    return Backdrop(
        Plan(frame.size, [], lines, marks),
        lambda route: frame.pixels(course(route)),
        lambda numbers: spots[numbers],
        weight,
        4.5 * weight,
        lambda: Room(frame.size),
        lettered,
        CREDIT if codec.shapes else "",
        node=12 * weight * small,
    )


def _edges(graph: Any, frame: Box | Frame, spots: Points) -> list[Points]:
    """Return the line of each edge that may be in sight."""
    steps, codec = graph.binding.transitions, graph.codec
    tails, heads = steps.tails(), steps.arcs.head[:-1]
    ends = spots[np.column_stack([tails, heads])]
    seen = ((ends.max(axis=1) >= 0) & (ends.min(axis=1) <= frame.size)).all(axis=1) & (
        graph.directed | (tails <= heads)
    )
    arcs = np.flatnonzero(seen)[:: seen.sum() // MOST_EDGES + 1]
    if not codec.shapes:
        return list(ends[arcs])
    keys = [] if codec.edge_keys is None else [[codec.edge_keys[edge] for edge in steps.arcs.edge[arcs].tolist()]]
    names = zip(codec.nodes_at(tails[arcs]), codec.nodes_at(heads[arcs]), *keys, strict=True)
    return [frame.pixels(line_of(codec, name)[:, ::-1]) for name in names]


def _route(route: Route[Any], path: Name | None, scale: int | None, explored: bool | None) -> Sheet:
    search = searched(route, explored)
    ground = backdrop_for(route.query, [route], path, scale, search)
    plan = route_plan(route, ground, search)
    return Sheet(plan.size, [plan]).with_lines([(extent_of(route), GREY)], ground.credit)


def _distances(distances: Distances[Any], path: Name | None, scale: int | None, key: bool) -> Sheet:
    costs = np.asarray(distances)
    reached = np.flatnonzero(np.isfinite(costs)).astype(np.int32)
    least, most = costs[reached].min(initial=0), costs[reached].max(initial=0)
    shade = ((costs[reached] - least) / (most - least or 1) * (SHADES - 1)).round()
    ground = backdrop_for(distances.query, [], path, scale, reached)
    width = max(np.clip(400 / max(len(reached), 1) ** 0.5, 5, 22) * ground.weight, 2.4 * ground.node)
    ground = shaded(ground, [reached[shade == step] for step in range(SHADES)], HEAT, width)
    sheet = Sheet(ground.plan.size, [ground.lettered(ground.plan, ground.room())])
    sheet = sheet.with_key(f"cost {amount(least, 4)}", HEAT, amount(most, 4)) if key else sheet
    return sheet.with_lines([("", GREY)], ground.credit) if ground.credit else sheet


def save_route(route: Route[Any], path: Name, *, scale: int | None = None, explored: bool | None = None) -> None:
    """Draw a route from blue to red, and by default any search that was traced. `scale` enlarges the picture."""
    save_sheet(_route(route, path, scale, explored), path)


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search."""
    save_compared(comparison, backdrop, side_for(path, scale, PANEL), path, scale)


def save_distances(distances: Distances[Any], path: Name, *, scale: int | None = None, key: bool = True) -> None:
    """Colour each reached node by its cost."""
    save_sheet(_distances(distances, path, scale, key), path)


def preview_route(route: Route[Any]) -> Sheet | None:
    """Return the picture of a route for a notebook."""
    return _route(route, None, None, None) if has_preview(route.space) else None


def preview_distances(distances: Distances[Any]) -> Sheet | None:
    """Return that of distances."""
    return _distances(distances, None, None, True) if has_preview(distances.space) else None
