"""Grids that lie somewhere. A node is `(x, y)` in the map's own coordinates, and stands for the cell that holds it."""

import math
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import in_shell, option, quote
from clew.search.arrays import Costs
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.coordinates import Coordinates
from clew.spaces.grids.formats.projections import ground_sides, may_be_degrees, named_crs


class MapCoordinates(Coordinates):
    """In a map in degrees, x is the longitude."""

    sides: Costs  # if they were measured: the height and width of a cell in metres, as one pair or one for each row
    notes: tuple[str, ...] = ()

    def __init__(self, shape: Cell, to_map: Any, crs: Any) -> None:
        self.shape, self.form = shape, "a point of this map: give (x, y) in its coordinates"
        # From (column, row, 1), measured from the outer corner of the first cell, to (x, y).
        self.to_map: Costs = np.reshape(to_map, (2, 3)).astype(float)
        self.crs = crs  # rasterio's, if the map lies on the Earth
        self.in_degrees = crs is not None and bool(crs.is_geographic)
        self._to_cell = np.linalg.inv(np.vstack([self.to_map, [0, 0, 1]]))[:2].tolist()
        self._digits = 4 - math.floor(math.log10(np.abs(self.to_map[:, :2]).max()))  # a small part of a cell
        self._middle = float(self.to_map[0] @ [shape[1] / 2, shape[0] / 2, 1])
        if self.in_degrees and not self.to_map[0, 1] and abs(self.to_map[0, 0]) * shape[1] > 359.99:
            self.wraps = min(round(360 / abs(self.to_map[0, 0])), shape[1]) * (shape[1] > 2)

    def cell_of(self, node: Any) -> Cell:
        x, y = map(float, () if isinstance(node, str) else node)
        if self.in_degrees and abs(away := x - self._middle) > max(180, abs(self._middle - self.to_map[0, 2])):
            x -= 360 * round(away / 360)  # the same meridian, as the map numbers it
        column, row = (math.floor(round(a * x + b * y + c, 7)) for a, b, c in self._to_cell)
        return row, column

    def points(self, cells: NDArray[Any]) -> NDArray[Any]:
        points: Costs = np.round((cells[:, ::-1] + 0.5) @ self.to_map[:, :2].T + self.to_map[:, 2], self._digits)
        return points

    def extent(self, node: Any, kind: str) -> str:
        (height, width), swapped = self.shape, self.cell_of(tuple(node)[::-1])
        corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ self.to_map.T
        hint = f"; {'the longitude' if self.in_degrees else 'x'} comes first"
        low, high = self.format(corners.min(axis=0)), self.format(corners.max(axis=0))
        fits = 0 <= swapped[0] < height and 0 <= swapped[1] < width
        return f"the {kind}, which runs from {low} to {high}{hint * fits}"

    def on_earth(self, points: NDArray[Any]) -> list[list[float]] | None:
        if self.crs is None or not (self.crs.is_geographic or self.crs.is_projected):
            return None
        from rasterio.warp import transform

        return list(np.round(transform(self.crs, "EPSG:4326", *points.T), 7).T.tolist())

    def parse(self, text: str) -> Any:
        if text.lower().endswith(".geojson"):
            return resolve_name("clew.spaces.grids.shapes:read_shapes")(Path(text), self.crs)
        try:
            x, y = map(float, text.strip("()[] ").replace(",", " ").split())
        except ValueError:
            raise BadInput(
                f"{quote(text)} is not a point: write X,Y in the map's coordinates, such as 1.5,-2"
            ) from None
        return x, y

    def format(self, node: Any) -> str:
        x, y = (f"{round(float(value), self._digits - 2):.12g}" for value in node)
        return f"{x},{y}" if in_shell.get() else f"({x}, {y})"

    def to_json(self, node: Any) -> Any:
        return {"lat": node[1], "lon": node[0]} if self.in_degrees else {"x": node[0], "y": node[1]}


def georeference(transform: Any, crs: Any, shape: Cell) -> MapCoordinates:
    """Return the coordinates of a raster, whose cells are measured on the ground."""
    if not (hasattr(transform, "determinant") and len(shape) == 2):
        raise BadInput(f"a flat array lies on a map by {option('transform')}, an Affine such as rasterio gives")
    system = None if crs is None else named_crs(crs)
    if crs is None and may_be_degrees(transform, shape):
        choices = f"{option('crs', 'EPSG:4326')} for degrees, or {option('crs', 'metres')}"
        raise BadInput(f"it does not say whether its coordinates are degrees or metres; give {choices}")
    sides, error = ground_sides(transform, system, shape)
    coordinates = MapCoordinates(shape, transform[:6], system)
    coordinates.sides = sides
    if error > 0.01:
        coordinates.notes = (f"the raster's projection puts lengths out by up to {error:.1%}",)
    return coordinates
