"""Between a grid's nodes and their numbers. Cells are numbered row by row, border included."""

import math
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.codec import Codec, Mask, as_mask
from clew.search.arrays import Costs, Numbers, view
from clew.spaces.grids.cells import Cell, Cells
from clew.spaces.grids.coordinates import Coordinates
from clew.spaces.grids.lattice import cells_at, ravel, ravel_all, unravel
from clew.spaces.grids.neighbourhoods import Neighbourhood
from clew.spaces.grids.parts import Box, nearest_where

NO_NODE = TypeError, ValueError, OverflowError


def is_geometry(thing: Any) -> bool:
    """Say whether something is a Shapely geometry, or can become one."""
    return hasattr(type(thing), "__geo_interface__")


class GridCodec(Codec):
    """The open cells of a grid, under the names that its coordinates give them."""

    moved: dict[str, None] | None = None  # if ends are moved out of walls however far, a note of each that was
    unmapped: Mask | None = None  # the cells that a robot has not seen

    def __init__(
        self, kind: str, cells: Cells, bare: Cells, clearance: float, moves: Neighbourhood, coordinates: Coordinates
    ) -> None:
        self.kind, self.cells, self.bare, self.clearance = kind, cells, bare, clearance
        self.moves, self.strides, self.sides = moves, moves.strides, moves.sides
        self.coordinates, self.size = coordinates, cells.padded.size
        self._values, self._wall = cells.padded, 0 if cells.plain else math.inf
        self._by_indices = type(coordinates) is Coordinates

    def __contains__(self, node: Any) -> bool:
        try:
            return ravel(self.coordinates.cell_of(node), self.coordinates.shape) >= 0
        except NO_NODE:
            return False

    def place(self, node: Any, role: str) -> int:
        coordinates = self.coordinates
        try:
            number = ravel(node if self._by_indices else coordinates.cell_of(node), coordinates.shape)
        except NO_NODE:
            raise BadInput(f"{role} {quote(node)} is not {coordinates.form}, or a set of those") from None
        if number < 0:
            raise BadInput(f"{role} {self.format(node)} is outside {coordinates.extent(node, self.kind)}")
        return number

    def number(self, node: Any, role: str) -> int:
        number = self.place(node, role)
        if self._values.item(number) != self._wall:
            return number
        if (near := self.nearest_open(number)) is None:
            hint = "there is no open cell"
        elif math.dist(node, point := self.node_at(near)) < self.coordinates.snap:
            return near
        elif self.moved is not None:
            self.moved[f"moved the {role} {self.format(node)} to the nearest open point, {self.format(point)}"] = None
            return near
        else:
            hint = f"the nearest open point is {self.format(point)}"
        if self.bare.padded.item(number) != self._wall:
            fault = f"within the clearance of {self.clearance:g} from a wall"
        elif self.unmapped is not None and self.unmapped[self.cell_of(node)]:
            fault = f"in an unknown cell, which is a wall without {option('unknown', 'open')}"
        else:
            fault = "not in a corridor" if self.coordinates.snap else "inside a wall"
        raise BadInput(f"{role} {self.format(node)} is {fault}; {hint}")

    def numbers(self, place: Any, role: str) -> list[int]:
        if not is_geometry(place):
            return [self.number(place, role)]
        if numbers := self.under(place, role):
            return numbers
        raise BadInput(f"the {role} is a geometry that touches nothing open; is it in the map's own coordinates?")

    def under(self, shapes: Any, role: str) -> list[int]:
        """Return the numbers of the open cells that a geometry touches."""
        from clew.spaces.grids.shapes import touched

        if type(shapes).__name__ == "Point" and self.kind == "map" and not shapes.is_empty:
            return [self.number((shapes.x, shapes.y), role)]
        return self.masked(touched(shapes, self.coordinates), role)

    def avoided(self, nodes: Any) -> list[int]:
        if is_geometry(nodes):
            from clew.spaces.grids.shapes import touched

            return list(np.flatnonzero(np.pad(touched(nodes, self.coordinates), 1)).tolist())
        if isinstance(nodes, str) or not hasattr(nodes, "__iter__"):
            return [self.place(nodes, "avoided cell")]
        nodes = list(nodes)
        if self._by_indices and (numbers := ravel_all(nodes, self.coordinates.shape)) is not None:
            return numbers
        if nodes and not is_geometry(nodes[0]) and np.ndim(nodes[0]) == 0:
            return [self.place(nodes, "avoided cell")]
        each = (self.avoided(node) if is_geometry(node) else [self.place(node, "avoided cell")] for node in nodes)
        return list(chain.from_iterable(each))

    def masked(self, mask: Mask, role: str) -> list[int]:
        return list(np.flatnonzero(np.pad(self._fitted(mask, role) & self.cells.open, 1)).tolist())

    def covered(self, cells: Any) -> Numbers:
        """Return the numbers of the cells, open or not, that a mask covers or a list names."""
        if (mask := as_mask(cells)) is None:
            return np.array(self.avoided(cells), np.int32)
        return np.flatnonzero(np.pad(self._fitted(mask, "area to change"), 1)).astype(np.int32)

    def _fitted(self, mask: Mask, role: str) -> Mask:
        if (mask := self.coordinates.cell_mask(mask)).shape != self.cells.shape:
            raise BadInput(f"the {role} is a mask of shape {mask.shape}, but the {self.kind} has {self.cells.shape}")
        return mask

    def every(self) -> Numbers:
        return np.flatnonzero(self.cells.open_within(self.cells.padded)).astype(np.int32)

    def cell_of(self, node: Any) -> Cell:
        """Return the indices of the cell that a node lies in."""
        return tuple(self.indices_of(np.array([self.place(node, "node")], np.int32))[0].tolist())

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        return unravel(numbers, self.strides)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return self.coordinates.points(self.indices_of(numbers))

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        if self._by_indices:
            return cells_at(view(numbers), self.strides)
        return list(zip(*self.array_of(numbers).T.tolist(), strict=True))

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        padded = values[: self.size].reshape(self.cells.padded.shape + values.shape[1:])
        return padded[(slice(1, -1),) * len(self.strides)]

    def positions_of(self, numbers: Numbers) -> Costs:
        positions: Costs = self.moves.centres(self.indices_of(numbers)) * self.sides
        return positions

    def on_earth(self, numbers: Numbers) -> list[list[float]]:
        return self.coordinates.on_earth(self.array_of(numbers)) or super().on_earth(numbers)

    def parse(self, text: str) -> Any:
        return self.coordinates.parse(text)

    def format(self, node: Any) -> str:
        return self.coordinates.format(node)

    def to_json(self, node: Any) -> Any:
        return self.coordinates.to_json(node)

    def nearest_open(self, number: int) -> int | None:
        """Return the nearest cell that is not a wall."""
        return self.nearest_where(number, lambda box: self.cells.open_within(self.cells.padded[box]))

    def nearest_where(self, number: int, wanted: Callable[[Box], Mask]) -> int | None:
        """Return the nearest cell that is `wanted`, which is asked about ever larger boxes of the padded grid."""
        return nearest_where(wanted, number, self.cells.padded.shape, self.sides)
