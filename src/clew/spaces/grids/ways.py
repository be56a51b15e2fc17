"""From the options that say how to move to the parts of a grid that do so."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import BadInput
from clew.messages import listing, option, quote
from clew.spaces.grids.hexagons import LAYOUTS, hexagonal
from clew.spaces.grids.links import take_links
from clew.spaces.grids.neighbourhoods import PricedDiagonals

if TYPE_CHECKING:
    from clew.spaces.grids.grid import Grid


def parts_for(
    grid: "Grid", hex: Any = None, diagonal_cost: Any = None, turn_cost: Any = None, links: Any = None
) -> dict[str, Any]:
    """Return the attributes that change."""
    parts: dict[str, Any] = {}
    if diagonal_cost is not None:
        if hex is not None or grid.hex is not None:
            raise BadInput(f"a hexagon has no diagonal steps; leave out {option('diagonal_cost')}")
        parts |= _priced_diagonals(grid, diagonal_cost)
    if hex is not None:
        parts |= _hexagons(grid, str(hex).lower().replace("_", "-"))
    if turn_cost is not None:
        parts["turn_cost"] = measure("turn_cost", turn_cost)
    if links is not None:
        parts["portals"] = take_links(links, grid.binding.codec)
    return parts


def measure(name: str, value: Any, least: float = 0) -> float:
    """Return an option that is a number."""
    if isinstance(value, bool) or not (isinstance(value, int | float | np.number) and least <= value < 1e100):
        raise BadInput(f"{option(name)} is a number {'above 0' if least else 'of 0 or more'}, not {quote(value)}")
    return float(value)


def _priced_diagonals(grid: "Grid", cost: Any) -> dict[str, Any]:
    cost = measure("diagonal_cost", cost, 1e-12)
    if not (grid.model.even and math.isclose(min(grid.cell_size), max(grid.cell_size))):
        raise BadInput(f"{option('diagonal_cost')} needs level ground, and cells whose sides are equal")
    moves = PricedDiagonals(grid.cells.padded.shape, grid.cut_corners, grid.cell_size, cost)
    return {"moves": moves, "diagonal": True, "diagonal_cost": cost}


def _hexagons(grid: "Grid", layout: str) -> dict[str, Any]:
    if layout not in LAYOUTS:
        raise BadInput(f"{option('hex')} is {listing(map(repr, LAYOUTS))}, not {quote(layout)}")
    if len(grid.shape) != 2 or grid.kind == "map" or not grid.model.even:
        raise BadInput(f"{option('hex')} needs a flat array or rows of text, and not a map, terrain or three axes")
    if grid.clearance or grid.cut_corners or len(set(grid.cell_size)) > 1:
        raise BadInput(
            f"hexagons take no {option('clearance')} or {option('cut_corners', True)}, "
            f"and one {option('cell_size')}: the distance between neighbours"
        )
    return {"moves": hexagonal(grid.cells.padded.shape, layout, grid.cell_size[0]), "diagonal": False, "hex": layout}
