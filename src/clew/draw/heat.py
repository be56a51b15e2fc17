"""Distances as a heat map, and the territories of their sources."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from clew.draw.colours import BLUE, HEAT, RED, SLATE, WASH_SHADES, Colour, distinct
from clew.draw.framing import extremes
from clew.draw.scene import Cells, Scene, View, Wash, cells_at
from clew.draw.sheet import Sheet, alone
from clew.messages import amount, metres, seconds
from clew.model.distances import Distances
from clew.spaces.grids.distances import Territories
from clew.spaces.grids.grid import Grid

MOST_DOTS = 50  # more sources than this are an area, which its colour shows well enough


def reach_of(distances: Distances[Any]) -> Cells | None:
    """Return the corners of the box round the reached cells, if they lie on a map."""
    return extremes(np.asarray(distances) < np.inf) if distances.space.kind == "map" else None


def heat_map(distances: Distances[Any], view: View, key: bool, figures: Sequence[tuple[Cells, str]] = ()) -> Sheet:
    """Colour each reached cell by its cost."""
    costs = np.asarray(distances)
    reached = costs < np.inf
    known = costs[reached]
    least, dearest = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    shades = view.grid.open.astype(np.uint8)
    # The costs of a graph of junctions are a list, and those of a grid have its shape.
    where = reached if costs.ndim == 2 else tuple(cells_at(distances.space, np.flatnonzero(reached)).T)
    span = max(dearest - least, 1e-9 * abs(dearest)) or 1  # so that rounding gets no colours
    shades[where] = (known - least) / span * (len(WASH_SHADES) - 1) + (WASH_SHADES[0] + 0.5)
    dots = _dots(distances, distances.query.starts, BLUE) + _dots(distances, distances.query.goals, RED)
    sheet = alone(Scene(Wash(shades, HEAT, 0.8), dots=dots, figures=figures), view)
    first, last = _measured(view.grid, least, dearest)
    return sheet.with_key(first, HEAT, last) if key else sheet


def territory_map(territories: Territories, view: View) -> Sheet:
    """Give the cells of each source a colour of their own."""
    zones, distances = np.asarray(territories), territories.distances
    shades = np.where(zones < 0, view.grid.open, zones % len(WASH_SHADES) + WASH_SHADES[0]).astype(np.uint8)
    wash = Wash(shades, distinct(len(WASH_SHADES), 0.45), 0.7)
    return alone(Scene(wash, dots=_dots(distances, distances.query.starts, SLATE)), view)


def _dots(distances: Distances[Any], numbers: list[int], colour: Colour) -> list[tuple[Cells, Colour]]:
    indices = distances.query.codec.indices_of(np.array(numbers if len(numbers) <= MOST_DOTS else [], np.int32))
    return [(cell, colour) for cell in cells_at(distances.space, indices)]


def _measured(grid: Grid, *costs: float) -> list[str]:
    """Put the costs at the two ends of a key into words, with their unit if they have one."""
    if min(costs) >= 0 and grid.relief is not None:
        return list(map(seconds, costs))
    if min(costs) >= 0 and grid.kind == "map" and grid.cells.plain and grid.cells.cheapest == 1 and not grid.turn_cost:
        return [f"{cost:.3g} m" if cost < 100 else metres(cost) for cost in costs]
    first, last = (amount(round(cost) if abs(cost) >= 1000 else float(f"{cost:.4g}")) for cost in costs)
    return [f"cost {first}", last]
