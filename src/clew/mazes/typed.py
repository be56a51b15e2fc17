"""A maze whose nodes are places in the file that it was typed in."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew import speech
from clew.errors import BadInput
from clew.grids.cells import Cell
from clew.grids.grid import Grid
from clew.mazes.ends import find_ends, gaps
from clew.mazes.maze import Maze
from clew.mazes.page import Page
from clew.mazes.spans import Edges, middles
from clew.search.arrays import Numbers


class TypedMaze(Maze):
    """A node is `(line, column)` in the file, from 0; in a table, the column counts fields.

    Where several characters make one cell, any of them names it, and a route passes the middle one.
    """

    def __init__(
        self, cells: NDArray[Any], page: Page, edges: tuple[Edges, Edges], ends: list[Cell | None], letters: str
    ) -> None:
        Grid.__init__(self, cells, wall=0)
        self.page = page  # with floor where the marks stood
        self.letters = letters  # for the start and the goal
        self._edges = edges
        self._middles = [middles(axis) for axis in edges]
        self._pinned: dict[int, Cell] = {}  # an end keeps the very character that was marked or named
        for role, end in zip(("start", "goal"), ends, strict=True):
            if end is not None:
                number = self.number(end, role)
                self._pinned[number] = tuple(map(int, end))
        start, goal = (end and self._cell_of(end) for end in ends)
        if start is None or goal is None:
            start, goal, _ = find_ends(self.open, start, goal)
        self.start, self.goal = (end and self._node_of(end) for end in (start, goal))
        if start is None or goal is None:
            self.unclear = self._ask_for_ends()

    def _cell_of(self, node: Any) -> Cell:
        places = zip(self._edges, map(operator.index, node), strict=True)
        return tuple(int(edges.searchsorted(place, "right")) - 1 for edges, place in places)

    def _node_of(self, cell: Cell) -> Cell:
        node: Cell = self.node_at(super().place(cell, "cell"))
        return node

    def _ask_for_ends(self) -> str:
        wanted = {end: letter for end, letter in (("start", "S"), ("goal", "G")) if getattr(self, end) is None}
        free = [self.spell(gap) for gap in map(self._node_of, gaps(self.open)) if gap not in (self.start, self.goal)]
        seen = f"has {speech.count(len(free), 'gap')}, at {speech.listing(free, 'and', 6)}" if free else "has no gap"
        return (
            f"cannot tell the {' and '.join(wanted)}: the outer wall {seen}; "
            f"type {' and '.join(wanted.values())} in the maze, or give {' and '.join(map(speech.option, wanted))}"
        )

    def __contains__(self, node: Any) -> bool:
        try:
            return super().__contains__(self._cell_of(node))
        except (TypeError, ValueError, OverflowError):
            return False

    def place(self, node: Any, role: str) -> int:
        try:
            cell = self._cell_of(node)
        except (TypeError, ValueError, OverflowError):
            raise BadInput(f"{role} {speech.quote(node)} is not a place: give (line, column), or a set") from None
        if not super().__contains__(cell):
            first, last = map(self.spell, np.transpose([(edges[0], edges[-1] - 1) for edges in self._edges]))
            raise BadInput(f"{role} {self.spell(node)} is outside the maze, which runs from {first} to {last}")
        return super().place(cell, role)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        cells = self.indices_of(numbers)
        nodes = np.column_stack([middle[axis] for middle, axis in zip(self._middles, cells.T, strict=True)])
        for number, node in self._pinned.items():
            nodes[numbers == number] = node
        return nodes
