"""Between a grid's cells and their numbers. Cells are numbered row by row, border included."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.errors import BadInput
from clew.model.space import Space
from clew.search.arrays import Numbers, view
from clew.spaces.grids.cells import Cell, Cells, inside
from clew.spaces.grids.lattice import ravel, unravel
from clew.spaces.grids.moves import Moves
from clew.spaces.grids.parts import Box, nearest_where


class Numbered(Space):
    """The part of a grid that knows where its cells are, and which are open."""

    cells: Cells
    bare: Cells  # before the walls were thickened by the clearance
    clearance: float
    shape: Cell
    cell_size: tuple[float, ...]
    moves: Moves

    @property
    def open(self) -> NDArray[np.bool_]:
        """True where a cell is not a wall."""
        return self.open_within(inside(self.cells.padded))

    def open_within(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        """Say which of some stored values are not walls."""
        return values.view(bool) if self.cells.plain else values < np.inf

    @property
    def costs(self) -> NDArray[Any]:
        """The cost of each cell, `inf` for a wall."""
        return np.where(self.open, self.cells.cheapest, np.inf) if self.cells.plain else inside(self.cells.padded)

    def __contains__(self, node: Any) -> bool:
        try:
            return ravel(node, self.shape) >= 0
        except (TypeError, ValueError):
            return False

    def place(self, node: Any, role: str) -> int:
        try:
            number = ravel(node, self.shape)
        except (TypeError, ValueError):
            form = "(row, column)" if len(self.shape) == 2 else "(layer, row, column)"
            raise BadInput(f"{role} {messages.quote(node)} is not a cell: give {form}, or a set of those") from None
        if number < 0:
            last = self.format([side - 1 for side in self.shape])
            raise BadInput(f"{role} {self.format(node)} is outside the {self.kind}, which ends at {last}")
        return number

    def number(self, node: Any, role: str) -> int:
        number = self.place(node, role)
        if self.cells.padded.item(number) == (0 if self.cells.plain else math.inf):
            near = self.nearest_open(number)
            hint = (
                "there is no open cell"
                if near is None
                else f"the nearest open point is {self.format(self.node_at(near))}"
            )
            raise BadInput(f"{role} {self.format(node)} is {self._why_closed(number)}; {hint}")
        return number

    def _why_closed(self, number: int) -> str:
        bare_wall = self.bare.padded.item(number) == self.cells.padded.item(number)
        return "inside a wall" if bare_wall else f"within the clearance of {self.clearance:g} from a wall"

    def numbers(self, nodes: Any, role: str) -> list[int]:
        if type(nodes) is tuple:
            return [self.number(nodes, role)]
        if not _is_mask(nodes):
            return super().numbers(nodes, role)
        if numbers := self._masked(nodes, role):
            return numbers
        raise BadInput(f"the {role} is a mask that covers no open cell")

    def avoided(self, nodes: Any) -> list[int]:
        if _is_mask(nodes):
            return self._masked(nodes, "avoided area")
        if isinstance(nodes, str) or not hasattr(nodes, "__iter__"):
            return [self.place(nodes, "avoided cell")]
        nodes = list(nodes)
        return [self.place(node, "avoided cell") for node in ([nodes] if nodes and np.ndim(nodes[0]) == 0 else nodes)]

    def _masked(self, mask: NDArray[np.bool_], role: str) -> list[int]:
        if mask.shape != self.shape:
            raise BadInput(f"the {role} is a mask of shape {mask.shape}, but the {self.kind} has {self.shape}")
        numbers: list[int] = np.flatnonzero(np.pad(mask & self.open, 1)).tolist()
        return numbers

    def all_numbers(self) -> Numbers:
        return np.flatnonzero(self.open_within(self.cells.padded)).astype(np.int32)

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        return unravel(view(numbers), self.moves.strides)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return self.indices_of(numbers)

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(zip(*self.array_of(numbers).T.tolist(), strict=True))

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        return values[: self.size].reshape(self.cells.padded.shape + values.shape[1:])[
            (slice(1, -1),) * len(self.shape)
        ]

    def parse(self, text: str) -> tuple[float, ...]:
        return parse_point(text)

    def format(self, node: Any) -> str:
        return messages.cell(node)

    def to_json(self, node: Any) -> Any:
        return dict(zip("xyz", reversed(node), strict=False))

    def nearest_open(self, number: int) -> int | None:
        """Return the nearest cell that is not a wall."""
        return self.nearest_where(number, lambda box: self.open_within(self.cells.padded[box]))

    def nearest_where(self, number: int, wanted: Callable[[Box], NDArray[np.bool_]]) -> int | None:
        """Return the nearest cell that is `wanted`, which is asked about ever larger boxes of the padded grid."""
        return nearest_where(wanted, number, self.cells.padded.shape, self.cell_size)


def parse_point(text: str) -> Cell:
    """Return the cell that someone typed as X,Y or X,Y,Z."""
    parts = text.strip("()[] ").replace(",", " ").split()
    if len(parts) not in (2, 3) or not all(part.removeprefix("-").isdecimal() and len(part) < 20 for part in parts):
        raise BadInput(f"{messages.quote(text)} is not a point: write whole numbers as X,Y, such as 12,40")
    return tuple(map(int, reversed(parts)))


def _is_mask(nodes: Any) -> bool:
    return isinstance(nodes, np.ndarray) and nodes.dtype == bool
