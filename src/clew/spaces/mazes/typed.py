"""A maze whose nodes are places in the file that it was typed in."""

import math
import operator
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.errors import BadInput
from clew.search.arrays import Numbers
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.grid import Grid
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.page import Page
from clew.spaces.mazes.spans import Edges, middles


class Letters(NamedTuple):
    """The characters that a maze is typed in."""

    start: str
    goal: str
    wall: str
    floor: str


class TypedMaze(Maze):
    """A node is `(line, column)` in the file, from 0; in a table, the column counts fields.

    Where several characters make one cell, any of them names it, and a route passes the middle one.
    """

    def __init__(
        self,
        cells: NDArray[Any],
        page: Page,
        edges: tuple[Edges, Edges],
        ends: list[Cell | None],
        letters: Letters,
        **steps: Any,
    ) -> None:
        Grid.__init__(self, cells, wall=0, **steps)
        self.page = page  # with floor where the marks stood
        self.letters = letters
        self._edges = edges
        self._middles = [middles(axis) for axis in edges]
        self._pinned: dict[int, Cell] = {}  # an end keeps the very character that was marked or named
        for role, end in zip(("start", "goal"), ends, strict=True):
            if end is not None:
                number = self.number(end, role)
                self._pinned[number] = tuple(map(int, end))
        self._ends_at_gaps(*self._checked(*ends))
        if self.unclear:
            lacking = "S" * (self.start is None) + "G" * (self.goal is None)
            self.unclear += f", or type {' and '.join(lacking)} in the maze"

    def with_cells(self, cells: Mapping[Any, Any]) -> Self:
        other = super().with_cells(cells)
        typed: dict[Cell, str] = {}
        for node, value in cells.items():
            cost = self.cost_of(value, "cell")
            digit = str(int(cost)) if cost in range(10) else "?"
            spans = (range(*edges[at : at + 2]) for edges, at in zip(self._edges, self.cell_of(node), strict=True))
            letter = {math.inf: self.letters.wall, 1: self.letters.floor}.get(cost, digit)
            typed |= dict.fromkeys(product(*spans), letter)
        other.page = self.page.retyped(typed)
        return other

    def _span_of(self, node: Any) -> Cell:
        places = zip(self._edges, map(operator.index, node), strict=True)
        return tuple(int(edges.searchsorted(place, "right")) - 1 for edges, place in places)

    def __contains__(self, node: Any) -> bool:
        try:
            return super().__contains__(self._span_of(node))
        except (TypeError, ValueError, OverflowError):
            return False

    def place(self, node: Any, role: str) -> int:
        try:
            cell = self._span_of(node)
        except (TypeError, ValueError, OverflowError):
            raise BadInput(f"{role} {messages.quote(node)} is not a place: give (line, column), or a set") from None
        if not super().__contains__(cell):
            first, last = map(self.format, np.transpose([(edges[0], edges[-1] - 1) for edges in self._edges]))
            raise BadInput(f"{role} {self.format(node)} is outside the maze, which runs from {first} to {last}")
        return super().place(cell, role)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        cells = self.indices_of(numbers)
        nodes = np.column_stack([middle[axis] for middle, axis in zip(self._middles, cells.T, strict=True)])
        for number, node in self._pinned.items():
            nodes[numbers == number] = node
        return nodes
