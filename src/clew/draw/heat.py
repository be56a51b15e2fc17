"""Distances as a heat map."""

from typing import Any

import numpy as np

from clew.draw.colours import BLUE, HEAT, WASH_SHADES
from clew.draw.scene import Scene, View, Wash, cells_at
from clew.draw.sheet import Sheet, alone
from clew.messages import amount
from clew.model.distances import Distances

MOST_DOTS = 50  # more sources than this are an area, which its colour shows well enough


def heat_map(distances: Distances[Any], view: View, key: bool) -> Sheet:
    """Colour each reached cell by its cost."""
    costs = np.asarray(distances)
    reached = costs < np.inf
    dearest = float(costs.max(initial=0, where=reached))
    shades = view.grid.open.astype(np.uint8)
    # The costs of a graph of junctions are a list, and those of a grid have its shape.
    where = reached if costs.ndim == 2 else tuple(cells_at(distances.space, np.flatnonzero(reached)).T)
    shades[where] = costs[reached] / (dearest or 1) * (len(WASH_SHADES) - 1) + (WASH_SHADES[0] + 0.5)
    sources = cells_at(distances.space, np.argwhere(costs == 0)).reshape(-1, 2)
    dots = [(source, BLUE) for source in sources] if len(sources) <= MOST_DOTS else []
    sheet = alone(Scene(Wash(shades, HEAT, 0.8), dots=dots), view)
    top = round(dearest) if dearest >= 1000 else float(f"{dearest:.4g}")
    return sheet.with_key("cost 0", HEAT, amount(top)) if key else sheet
