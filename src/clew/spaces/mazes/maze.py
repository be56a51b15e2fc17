"""The maze as a space."""

import os
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import BadInput, ClewError
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.grid import Grid
from clew.spaces.mazes.digging import dig
from clew.spaces.mazes.ends import Landmark, Sights, as_gaps, likely_gaps

if TYPE_CHECKING:
    from PIL.Image import Image

    from clew.spaces.mazes.junctions import Junctions


class Maze(Grid):
    """A grid with its own `start` and `goal`: those given, else those marked, else two gaps in the outer wall.

    >>> import clew
    >>> clew.route(Maze(["#.###", "#...#", "###.#"])).nodes
    [(0, 1), (1, 1), (1, 2), (1, 3), (2, 3)]
    """

    internal = "unclear cell_of settle_ends corridor_width"

    kind = "maze"
    unclear: str | None = None  # why it has no start or goal
    candidates: tuple[Landmark, ...] = ()  # the places in its picture that may be ends, the likeliest pair first
    doubts: tuple[str, ...] = ()  # about how its picture was read; they are among the `notes` too
    pixels_per_cell = 1.0  # the grid covers `picture` exactly, at this scale
    corridor_width = 1.0  # in pixels of `picture`

    def __init__(self, cells: Any, start: Cell | None = None, goal: Cell | None = None, *, wall: Any = None) -> None:
        super().__init__(cells, wall=wall)
        if len(self.shape) != 2:
            raise BadInput("a maze is flat; for three dimensions use a Grid")
        start, goal = self._checked(start, goal)
        self._ends_at_gaps(start or self.start, goal or self.goal)

    def _checked(self, start: Any, goal: Any) -> tuple[Any, ...]:
        ends = {"start": start, "goal": goal}
        return tuple(
            None if end is None else self.codec.node_at(self.codec.number(end, role)) for role, end in ends.items()
        )

    def _ends_at_gaps(self, start: Cell | None, goal: Cell | None) -> None:
        """Take the ends that are known, and the rest from the gaps in the outer wall."""
        if start is None or goal is None:
            taken = [self.cell_of(end) for end in (start, goal) if end is not None]
            cells = np.array(likely_gaps(self.open, taken), np.int32).reshape(-1, 2) + 1
            gaps = self.codec.nodes_at(cells[:, 0] * self.moves.strides[0] + cells[:, 1])
            start, goal, _, self.unclear = Sights(as_gaps(gaps), pictured=False).settle(start, goal)
        self.start, self.goal = start, goal

    def cell_of(self, node: Any) -> Cell:
        """Return the `(row, column)` of the cell that a node lies in."""
        return self.binding.codec.cell_of(node)

    def settle_ends(self, sights: Sights, start: Cell | None, goal: Cell | None) -> None:
        """Finish reading a picture: take the ends that were given, and the rest from what it shows."""
        self.start, self.goal, self.notes, self.unclear = sights.settle(*self._checked(start, goal))
        self.candidates = tuple(sights.candidates())

    @staticmethod
    def generate(width: int, height: int, *, seed: int | None = None, braid: float = 0) -> "Maze":
        """Make a maze of exactly this many cells, walls included. Odd sizes give an even border.

        It has one route between any two places, unless `braid`, from 0 to 1, opens that share of its dead ends.
        The same seed gives the same maze on every machine.

        >>> Maze.generate(41, 31, seed=7)
        <Maze of 31 x 41 cells, 4 neighbours>
        """
        return Maze(dig(width, height, seed, braid))

    def picture(self) -> "Image | None":
        """Return the picture that it was read from, as a viewer shows it, if that holds more than its cells do."""
        return None

    def junctions(self) -> "Junctions":
        """Return the graph of corners, junctions and dead ends, whose edges are the straight corridors."""
        from clew.spaces.mazes.junctions import Junctions

        return Junctions(self)

    def save(self, path: str | os.PathLike[str], scale: int = 1) -> None:
        """Save the maze, unsolved, as text if the name ends in `.txt` or `.maze` and otherwise as a picture.

        A `.clew` file keeps its coordinates, its ends and, if it is prepared, its index.
        """
        if os.fspath(path).lower().endswith(".clew"):
            resolve_name("clew.spaces.mazes.stored:save")(self, path)
        else:
            resolve_name("clew.draw:save_maze")(self, path, scale)

    def missing(self, end: str) -> ClewError:
        return BadInput(self.unclear) if self.unclear else super().missing(end)
