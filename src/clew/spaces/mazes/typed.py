"""A maze whose nodes are places in the file that it was typed in."""

import math
import operator
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.cells import Cell
from clew.spaces.grids.coordinates import Coordinates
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


class Characters(Coordinates):
    """Places in a text, of which several may make one cell."""

    def __init__(self, shape: Cell, edges: tuple[Edges, Edges]) -> None:
        self.shape, self.form, self.edges = shape, "a place: give (line, column)", edges
        self.pinned: dict[Cell, Cell] = {}  # by cell: an end keeps the very character that was marked or named
        self._middles = [middles(axis) for axis in edges]

    def cell_of(self, node: Any) -> Cell:
        places = zip(self.edges, map(operator.index, node), strict=True)
        return tuple(int(edges.searchsorted(place, "right")) - 1 for edges, place in places)

    def points(self, cells: NDArray[Any]) -> NDArray[Any]:
        nodes = np.column_stack([middle[axis] for middle, axis in zip(self._middles, cells.T, strict=True)])
        for (row, column), node in self.pinned.items():
            nodes[(cells[:, 0] == row) & (cells[:, 1] == column)] = node
        return nodes

    def extent(self, node: Any, kind: str) -> str:
        first, last = map(self.format, np.transpose([(edges[0], edges[-1] - 1) for edges in self.edges]))
        return f"the {kind}, which runs from {first} to {last}"


class TypedMaze(Maze):
    """A node is `(line, column)` in the file, from 0; in a table, the column counts fields.

    Where several characters make one cell, any of them names it, and a route passes the middle one.
    """

    internal = "page letters"

    coordinates: Characters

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
        self.coordinates = Characters(self.shape, edges)
        self.assemble()
        for role, end in zip(("start", "goal"), ends, strict=True):
            if end is not None:
                self.codec.number(end, role)
                self.coordinates.pinned[self.cell_of(end)] = tuple(map(int, end))
        self._ends_at_gaps(*self._checked(*ends))
        if self.unclear:
            lacking = "S" * (self.start is None) + "G" * (self.goal is None)
            self.unclear += f", or type {' and '.join(lacking)} in the maze"

    def with_cells(self, cells: Any, cost: Any = math.inf) -> Self:
        other = super().with_cells(cells, cost)
        typed: dict[Cell, str] = {}
        for node, value in self.itemised(cells, cost).items():
            cost = self.model.value_of(value, "cell")
            digit = str(int(cost)) if cost in range(10) else "?"
            spans = (
                range(*edges[at : at + 2]) for edges, at in zip(self.coordinates.edges, self.cell_of(node), strict=True)
            )
            letter = {math.inf: self.letters.wall, 1: self.letters.floor}.get(cost, digit)
            typed |= dict.fromkeys(product(*spans), letter)
        other.page = self.page.retyped(typed)
        return other
