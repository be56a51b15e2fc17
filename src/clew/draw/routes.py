"""Several routes in one picture: alternatives, each in its colour, or all that tie."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from clew.draw.backdrops import backdrop_for, dots, ends_of, evenly, extent_of, has_preview, route_plan
from clew.draw.colours import AMBER, GREY, WHITE
from clew.draw.formats import Name
from clew.draw.plan import Lines
from clew.draw.sheet import Sheet, save_sheet
from clew.draw.strokes import Points
from clew.draw.tours import VEHICLES, Overlay
from clew.model.routes import Routes
from clew.model.ties import BestRoutes

SAMPLES = 200  # points of a route, among which its number finds a place


def _most_apart(lines: Sequence[Points]) -> list[Points]:
    """Return the point of each line that is farthest from all the others, and from its own ends."""
    samples = [evenly(line, SAMPLES) @ np.array([1, 1j]) for line in lines]
    others = (np.concatenate([own[[0, -1]], *(one for one in samples if one is not own)]) for own in samples)
    best = [own[abs(own[:, None] - rest).min(axis=1).argmax()] for own, rest in zip(samples, others, strict=True)]
    return [np.array([point.real, point.imag]) for point in best]


def _together(routes: Routes[Any], path: Name | None, scale: int | None) -> Sheet:
    """The earlier route lies on top. Those for which no colour is left are grey."""
    ground = backdrop_for(routes[0].query, routes, path, scale)
    over, lines = Overlay(ground), [*map(ground.line_of, routes)]
    named = list(zip(routes, lines, VEHICLES, strict=False))
    over.lines.append(Lines(lines[len(named) :], ground.pen / 2, GREY))
    for _, line, colour in reversed(named):
        over.lines += Lines([line], 1.6 * ground.pen, WHITE), Lines([line], ground.pen, colour)
        over.room.take(evenly(line, 2000), 1)
    over.circles += ends_of(lines, ground.weight)
    spots = _most_apart(lines[: len(named)])
    over.add_stops([(spot, place + 1, None, VEHICLES[place]) for place, spot in enumerate(spots)])
    key = [(f"{place}: {extent_of(route)}", colour) for place, (route, _, colour) in enumerate(named, 1)]
    key += [(f"and {len(routes) - len(named):,} more", GREY)] * (len(routes) > len(named))
    return over.sheet().with_lines(key, ground.credit)


def _ties(ties: BestRoutes[Any], path: Name | None, scale: int | None) -> Sheet:
    first = next(iter(ties))
    ground = backdrop_for(first.query, [first], path, scale, ties.numbers)
    marked = ground.under([Lines(dots(ground.spots_of(ties.numbers)), ground.halo, AMBER)], [])
    plan = route_plan(first, ground._replace(plan=marked))
    return Sheet(plan.size, [plan]).with_lines([(f"{ties.extent()}; yellow is on any of them", GREY)], ground.credit)


def save_routes(routes: Routes[Any], path: Name, *, scale: int | None = None) -> None:
    """Draw each route in a colour of its own, with its number and its cost."""
    save_sheet(_together(routes, path, scale), path)


def save_ties(ties: BestRoutes[Any], path: Name, *, scale: int | None = None) -> None:
    """Draw one of the routes, and mark every node that lies on any."""
    save_sheet(_ties(ties, path, scale), path)


def preview_routes(routes: Routes[Any]) -> Sheet | None:
    """Return the picture of several routes for a notebook."""
    return _together(routes, None, None) if has_preview(routes.space) else None


def preview_ties(ties: BestRoutes[Any]) -> Sheet | None:
    """Return that of ties."""
    return _ties(ties, None, None) if has_preview(ties.space) else None
