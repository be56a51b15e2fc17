"""Which module draws which result. The type of the space chooses the painter, and that of the result its function."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from clew.draw.formats import Name, encoded, format_of
from clew.draw.raster import paint_sheet
from clew.errors import BadInput
from clew.model.comparison import Comparison
from clew.model.route import Route

# By the name of a class, so that no kind of space is loaded to find that this is not it.
PAINTERS = {"Grid": "grids", "Junctions": "grids", "Roads": "streets", "Graph": "graphs"}
SUBJECTS = {
    "Route": "route",
    "Distances": "distances",
    "Territories": "territories",
    "Comparison": "comparison",
    "Tour": "tours",
    "Tours": "tours",
    "Routes": "routes",
    "BestRoutes": "ties",
}
ON_ANY_GROUND: dict[str | None, str] = {"tours": "tours", "routes": "routes", "ties": "routes"}
# The painter and the subject of results that look alike on any ground, or have no space.
APART = {
    "Plan": ("agents", "plan"),
    "Journey": ("journeys", "journey"),
    "TransitDistances": ("isochrones", "isochrones"),
    "RoadDistances": ("isochrones", "isochrones"),
}


def draw(result: Any, path: Name, **options: Any) -> None:
    """Save the picture of a result."""
    space: Any = result.routes()[0].space if isinstance(result, Comparison) else getattr(result, "space", None)
    if isinstance(result, Route) and _look_up(space, PAINTERS) in ("graphs", "streets") and format_of(path) == "GIF":
        import_module("clew.draw.playback").save_playback(result, path, **options)
        return
    if (save := _function(result, space, "save")) is None:
        raise BadInput(f"only flat grids, mazes, graphs and street maps can be drawn, and this is a {space.kind}")
    save(result, path, **options)


def preview(result: Any) -> bytes | None:
    """Return a picture for a notebook, or None if there is none."""
    make = None if isinstance(result, Comparison) else _function(result, getattr(result, "space", None), "preview")
    sheet = make and make(result)
    return sheet and encoded(paint_sheet(sheet))


def _function(result: Any, space: Any, verb: str) -> Callable[..., Any] | None:
    painter, subject = APART.get(type(result).__name__) or (_look_up(space, PAINTERS), _look_up(result, SUBJECTS))
    painter = painter and ON_ANY_GROUND.get(subject, painter)
    return getattr(import_module(f"clew.draw.{painter}"), f"{verb}_{subject}", None) if painter else None


def _look_up(thing: object, table: dict[str, str]) -> str | None:
    own = (kind.__name__ for kind in type(thing).__mro__ if kind.__module__.startswith("clew."))
    return next((table[name] for name in own if name in table), None)
