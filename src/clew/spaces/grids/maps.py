"""Grids that lie somewhere. A node is `(x, y)` in the map's own coordinates, and stands for the cell that holds it."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import in_shell, quote
from clew.search.arrays import Costs, Numbers
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.ground import Ground, Terrain


class Map(Grid):
    """A grid with coordinates. In a map in degrees, x is the longitude."""

    kind = "map"
    to_map: Costs  # 2 x 3: from (column, row, 1), measured from the outer corner of the first cell, to (x, y)
    crs: Any = None  # rasterio's, if the map lies on the Earth

    def at(self, to_map: Any, crs: Any = None) -> Self:
        """Put a new grid in its place."""
        self.to_map, self.crs = np.reshape(to_map, (2, 3)).astype(float), crs
        self._to_cell = np.linalg.inv(np.vstack([self.to_map, [0, 0, 1]]))[:2].tolist()
        self._digits = 4 - math.floor(math.log10(np.abs(self.to_map[:, :2]).max()))  # a small part of a cell
        self._middle = float(self.to_map[0] @ [self.shape[1] / 2, self.shape[0] / 2, 1])
        return self

    def cell_at(self, point: Any) -> tuple[int, int]:
        """Return the `(row, column)` that holds a point, even beyond the edge."""
        try:
            x, y = map(float, () if isinstance(point, str) else point)
            if self.in_degrees and abs(away := x - self._middle) > max(180, abs(self._middle - self.to_map[0, 2])):
                x -= 360 * round(away / 360)  # the same meridian, as the map numbers it
            column, row = (math.floor(round(a * x + b * y + c, 7)) for a, b, c in self._to_cell)
        except (TypeError, ValueError, OverflowError):
            raise BadInput(f"{quote(point)} is not a point of this map: give (x, y) in its coordinates") from None
        return row, column

    def __contains__(self, node: Any) -> bool:
        try:
            return super().__contains__(self.cell_at(node))
        except BadInput:
            return False

    def place(self, node: Any, role: str) -> int:
        cell = self.cell_at(node)
        if node not in self:
            corners = (
                np.array([[0, 0, 1], [self.shape[1], 0, 1], [0, self.shape[0], 1], [*self.shape[::-1], 1]])
                @ self.to_map.T
            )
            extent = f"{self.format(corners.min(axis=0))} to {self.format(corners.max(axis=0))}"
            order = "the longitude" if self.in_degrees else "x"
            hint = f"; {order} comes first" if tuple(node)[::-1] in self else ""
            raise BadInput(f"{role} {self.format(node)} is outside the map, which runs from {extent}{hint}")
        return super().place(cell, role)

    @property
    def in_degrees(self) -> bool:
        """Whether x and y are longitude and latitude."""
        return self.crs is not None and bool(self.crs.is_geographic)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        centres = self.indices_of(numbers)[:, ::-1] + 0.5
        points: Costs = np.round(centres @ self.to_map[:, :2].T + self.to_map[:, 2], self._digits)
        return points

    def on_earth(self, numbers: Numbers) -> list[list[float]]:
        if self.crs is None or not (self.crs.is_geographic or self.crs.is_projected):
            return super().on_earth(numbers)
        from rasterio.warp import transform

        return np.round(transform(self.crs, "EPSG:4326", *self.array_of(numbers).T), 7).T.tolist()  # type: ignore[no-any-return]

    def parse(self, text: str) -> tuple[float, ...]:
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


class GroundMap(Map, Ground):
    """A map of costs whose cells differ in size."""


class TerrainMap(Map, Terrain):
    """A map of heights."""
