"""Routes, distances, territories and comparisons on a flat grid."""

from typing import Any

import numpy as np

from clew.draw.formats import Name, format_of
from clew.draw.scene import NOTEBOOK, View, drawable, route_scene, subject_of, view_for
from clew.draw.sheet import Panel, Sheet, alone, save_sheet, with_walls_named
from clew.model.comparison import Comparison
from clew.model.distances import Distances
from clew.model.route import Route
from clew.spaces.grids.distances import Territories


def save_route(
    route: Route[Any],
    path: Name,
    *,
    scale: int | None = None,
    explored: bool | None = None,
    key: bool = True,
    crop: bool = True,
    numbers: bool = False,
) -> None:
    """Draw a route from blue to red, as PNG, JPEG or SVG. A name that ends in `.gif` plays its search.

    `scale` is the pixels for each cell or, for a maze that is drawn on its own picture, for each pixel of that.
    What the search expanded is shaded if it ran with `trace=True`, unless `explored` is False. `key` says below what
    the colours stand for, and `crop` leaves out the parts of a map that are unknown or far away. `numbers`
    writes in each cell of the route and the search its cheapest cost from the start.
    """
    if format_of(path) == "GIF":
        from clew.draw.animation import save_animation

        save_animation(route, path, scale=scale, crop=crop)
        return
    view, scene = view_for(route.space, path, scale, subject_of(route) if crop else None), route_scene(route, explored)
    if numbers:
        from clew.draw.figures import with_costs_from_the_start

        scene, view = with_costs_from_the_start(scene, view, route)
    save_sheet(_keyed(alone(scene, view), view, key), path)


def preview_route(route: Route[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    if (grid := drawable(route.space)) is None:
        return None
    view = View(grid, None, subject_of(route)).at_most(NOTEBOOK)
    return _keyed(alone(route_scene(route), view), view, True)


def save_distances(
    distances: Distances[Any],
    path: Name,
    *,
    scale: int | None = None,
    key: bool = True,
    crop: bool = True,
    numbers: bool = False,
) -> None:
    """Colour each reached cell by its cost and, with `numbers`, write that in it."""
    from clew.draw.figures import enlarged, figures_of
    from clew.draw.heat import heat_map, reach_of

    view = view_for(distances.space, path, scale, reach_of(distances) if crop else None)
    view = enlarged(view, distances.space) if numbers else view
    figures = figures_of(np.asarray(distances)) if numbers else []
    save_sheet(_keyed(heat_map(distances, view, key, figures), view, key), path)


def preview_distances(distances: Distances[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    from clew.draw.heat import heat_map, reach_of

    if (grid := drawable(distances.space)) is None:
        return None
    view = View(grid, None, reach_of(distances)).at_most(NOTEBOOK)
    return _keyed(heat_map(distances, view, True), view, True)


def save_territories(
    territories: Territories, path: Name, *, scale: int | None = None, key: bool = True, crop: bool = True
) -> None:
    """Colour each reached cell by its source."""
    from clew.draw.heat import reach_of, territory_map

    view = view_for(territories.space, path, scale, reach_of(territories.distances) if crop else None)
    save_sheet(_keyed(territory_map(territories, view), view, key), path)


def preview_territories(territories: Territories) -> Sheet | None:
    """Return the same for a notebook."""
    from clew.draw.heat import reach_of, territory_map

    if (grid := drawable(territories.space)) is None:
        return None
    view = View(grid, None, reach_of(territories.distances)).at_most(NOTEBOOK)
    return _keyed(territory_map(territories, view), view, True)


def _keyed(sheet: Sheet, view: View, key: bool) -> Sheet:
    return with_walls_named(sheet, view) if key else sheet


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search."""
    from clew.draw.panels import PANEL, save_panels, side_by_side

    routes = comparison.routes()
    view = view_for(routes[0].space, path, scale, subject_of(*routes))
    view = view if scale else view.within(PANEL)
    save_panels(side_by_side(comparison, [Panel(route_scene(route), view) for route in routes], view.size), path, scale)
