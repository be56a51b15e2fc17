"""Costs written in the cells of a small grid."""

from typing import Any

import numpy as np

from clew.draw.scene import Cells, Scene, View
from clew.errors import BadInput
from clew.messages import amount, option
from clew.model.route import Route
from clew.queries.distances import distances
from clew.search.arrays import Costs

LEGIBLE = 32  # pixels a cell
MOST_CELLS = 10_000


def enlarged(view: View, space: Any) -> View:
    """Return the view at a size where a cost fits in a cell."""
    if view.picture or space is not view.grid or np.prod(view.shape) > MOST_CELLS:
        raise BadInput(f"{option('numbers')} is for a grid of up to {MOST_CELLS:,} cells, and not for a picture")
    return view if view.scale >= LEGIBLE else view.within(int(np.ceil(LEGIBLE * max(view.natural))))


def figures_of(costs: Costs) -> list[tuple[Cells, str]]:
    """Return each cell that has a cost, with that cost in about three digits."""
    known = costs[costs < np.inf].tolist()
    texts = (amount(round(cost) if abs(cost) >= 100 else round(cost, 1)) for cost in known)
    return list(zip(np.argwhere(costs < np.inf), texts, strict=True))


def with_costs_from_the_start(scene: Scene, view: View, route: Route[Any]) -> tuple[Scene, View]:
    """Add the cheapest cost of reaching each cell that a route passes, or that the scene shows as expanded."""
    view, query = enlarged(view, route.space), route.query
    starts, avoided = (query.codec.nodes_at(np.array(numbers, np.int32)) for numbers in (query.starts, query.avoid))
    costs = np.asarray(distances(route.space, set(starts), avoid=avoided or None))
    shown = np.zeros(costs.shape, bool) if scene.wash is None else scene.wash.shades > 1
    shown[tuple(route.indices.T)] = True
    return scene._replace(figures=figures_of(np.where(shown, costs, np.inf))), view
