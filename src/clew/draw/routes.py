"""The picture of a route."""

from clew.draw.formats import Name, encoded, format_of
from clew.draw.raster import paint, paint_sheet
from clew.draw.scene import NOTEBOOK, View, drawable, route_scene, view_for
from clew.draw.sheet import alone, save_sheet
from clew.model.route import Route


def save_route(route: Route, path: Name, *, scale: int | None = None, explored: bool | None = None) -> None:
    """Draw a route from blue to red, as PNG, JPEG or SVG. A name that ends in `.gif` plays its search.

    `scale` is the pixels for each cell or, for a maze that is drawn on its own picture, for each pixel of that.
    It enlarges a street map, whose search cannot be played.
    What the search expanded is shaded if it ran with `trace=True`, unless `explored` is False.
    """
    if route.space.continuous:
        from clew.draw.streets import route_sheet, side_for

        save_sheet(route_sheet(route, side_for(path, scale), explored), path)
    elif format_of(path) == "GIF":
        from clew.draw.animation import save_animation

        save_animation(route, path, scale=scale)
    else:
        view = view_for(route.space, path, scale)
        save_sheet(alone(route_scene(route, explored), view), path)


def route_png(route: Route) -> bytes | None:
    """Return the picture of a route for a notebook, or None if its space cannot be drawn."""
    if route.space.continuous:
        from clew.draw.streets import route_sheet

        return encoded(paint_sheet(route_sheet(route)))
    grid = drawable(route.space)
    return None if grid is None else encoded(paint(route_scene(route), View(grid).at_most(NOTEBOOK)))
