"""Results as the viewer draws and describes them."""

import math
from typing import Any, NamedTuple

import numpy as np

import clew
from clew.errors import ClewError, GaveUp, NoRoute
from clew.messages import count
from clew.web.adapters import Adapter
from clew.web.wire import Fields


class Answer(NamedTuple):
    """What the page shows, and the result behind it that can be saved."""

    fields: Fields
    result: Any = None


def end_fields(adapter: Adapter, node: Any) -> Fields:
    """Describe a start or a goal."""
    return {"point": adapter.points([node])[0].tolist(), "text": adapter.label(node)}


def route_fields(adapter: Adapter, route: clew.Route, pixel: float = 0) -> Fields:
    """Describe a route, and the stops of a tour."""
    facts = {name: getattr(route, name) for name in ("method", "why", "cost", "optimal", "expanded")}
    facts["notes"] = [note for note in route.notes if not note.startswith(_about_other_ends(adapter, route))]
    stops = {"stops": adapter.points(route.order)} if isinstance(route, clew.Tour) else {}
    return facts | adapter.summary(route) | stops | {"line": adapter.line(route, pixel)}


def alternatives_fields(adapter: Adapter, routes: clew.Routes[Any], pixel: float = 0) -> list[Fields]:
    """Describe routes between the same ends, each with the share by which it is dearer than the first."""
    first, *others = (route_fields(adapter, route, pixel) for route in routes)
    best = first["cost"]
    return [first, *(other | ({"excess": (other["cost"] - best) / abs(best)} if best else {}) for other in others)]


def _about_other_ends(adapter: Adapter, route: clew.Route) -> tuple[str, ...]:
    """Return how the notes begin that say where a maze's own ends are, for each that the route does not use."""
    own = {"start": adapter.space.start, "goal": adapter.space.goal}
    return tuple(f"the {role} is" for (role, end), used in zip(own.items(), route.ends, strict=True) if end != used)


def racer_fields(adapter: Adapter, route: clew.Route, best: float | None) -> Fields:
    """Describe a search to play back, with the share by which its route is dearer than the best, if that is known."""
    fields: Fields = {
        "method": route.method,
        "route": route_fields(adapter, route),
        "explored": adapter.explored(route),
    }
    if best is not None and math.isclose(route.cost, best, rel_tol=1e-9):
        fields["excess"] = 0
    elif best:
        fields["excess"] = (route.cost - best) / abs(best)
    return fields


def reach_fields(adapter: Adapter, reached: clew.Distances, limit: float | None) -> Fields:
    """Describe costs as shades, from 1 at the cheapest to 255 at the dearest, and 0 for what was not reached."""
    costs = adapter.shown_costs(reached)
    known = np.isfinite(costs)
    least = float(costs.min(initial=0))
    most = float(costs.max(initial=0, where=known)) if limit is None else limit
    shades = np.where(known, 1 + (costs - least) * (254 / (most - least or 1)), 0).astype(np.uint8)
    facts = {"method": reached.method, "why": reached.why, "most": most, "limited": limit is not None}
    words = {"headline": count(len(reached), adapter.noun), "key": [adapter.cost_text(least), adapter.cost_text(most)]}
    return facts | words | {"wash": adapter.wash(reached, shades)}


def failure_fields(adapter: Adapter, error: ClewError, hurried: bool) -> Fields:
    """Say why there is no answer, and show how near a route gets."""
    closest = error.closest if isinstance(error, NoRoute) and not hurried else None
    headline = "No route" if isinstance(error, NoRoute) else "Gave up" if isinstance(error, GaveUp) else "No best route"
    line = {} if closest is None else {"closest": adapter.line(closest)}
    return {"failure": {"headline": headline, "reason": str(error)} | line}
