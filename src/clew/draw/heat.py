"""Distances as a heat map."""

import numpy as np

from clew.draw.colours import BLUE, HEAT, WASH_SHADES
from clew.draw.formats import Name, encoded
from clew.draw.raster import paint_sheet
from clew.draw.scene import NOTEBOOK, Scene, View, Wash, cells_at, drawable, view_for
from clew.draw.sheet import Sheet, alone, save_sheet
from clew.messages import amount
from clew.model.distances import Distances

MOST_DOTS = 50  # more sources than this are an area, which its colour shows well enough


def save_distances(distances: Distances, path: Name, *, scale: int | None = None, key: bool = True) -> None:
    """Colour each reached cell by its cost. `key` adds a bar below, which says what the colours stand for."""
    if distances.space.continuous:
        from clew.draw.streets import area_sheet, side_for

        save_sheet(area_sheet(distances, side_for(path, scale), key), path)
    else:
        save_sheet(_heat_map(distances, view_for(distances.space, path, scale), key), path)


def distances_png(distances: Distances) -> bytes | None:
    """Return a heat map for a notebook, or None if the space cannot be drawn."""
    if distances.space.continuous:
        from clew.draw.streets import area_sheet

        return encoded(paint_sheet(area_sheet(distances)))
    grid = drawable(distances.space)
    return None if grid is None else encoded(paint_sheet(_heat_map(distances, View(grid).at_most(NOTEBOOK), True)))


def _heat_map(distances: Distances, view: View, key: bool) -> Sheet:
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
