"""Routes, distances and comparisons on a flat grid."""

from typing import Any

from clew.draw.formats import Name, format_of
from clew.draw.scene import NOTEBOOK, View, drawable, route_scene, view_for
from clew.draw.sheet import Panel, Sheet, alone, save_sheet
from clew.model.comparison import Comparison
from clew.model.distances import Distances
from clew.model.route import Route


def save_route(route: Route[Any], path: Name, *, scale: int | None = None, explored: bool | None = None) -> None:
    """Draw a route from blue to red, as PNG, JPEG or SVG. A name that ends in `.gif` plays its search.

    `scale` is the pixels for each cell or, for a maze that is drawn on its own picture, for each pixel of that.
    What the search expanded is shaded if it ran with `trace=True`, unless `explored` is False.
    """
    if format_of(path) == "GIF":
        from clew.draw.animation import save_animation

        save_animation(route, path, scale=scale)
    else:
        view = view_for(route.space, path, scale)
        save_sheet(alone(route_scene(route, explored), view), path)


def preview_route(route: Route[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    grid = drawable(route.space)
    return alone(route_scene(route), View(grid).at_most(NOTEBOOK)) if grid else None


def save_distances(distances: Distances[Any], path: Name, *, scale: int | None = None, key: bool = True) -> None:
    """Colour each reached cell by its cost. `key` adds a bar below, which says what the colours stand for."""
    from clew.draw.heat import heat_map

    save_sheet(heat_map(distances, view_for(distances.space, path, scale), key), path)


def preview_distances(distances: Distances[Any]) -> Sheet | None:
    """Return the same for a notebook."""
    from clew.draw.heat import heat_map

    grid = drawable(distances.space)
    return heat_map(distances, View(grid).at_most(NOTEBOOK), True) if grid else None


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search."""
    from clew.draw.panels import PANEL, save_panels, side_by_side

    routes = comparison.routes()
    view = view_for(routes[0].space, path, scale)
    view = view if scale else view.within(PANEL)
    save_panels(side_by_side(comparison, [Panel(route_scene(route), view) for route in routes], view.size), path, scale)
