"""A maze whose nodes are the pixels of its picture, whatever the size of the cells that are searched."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew import messages
from clew.errors import BadInput, GaveUp
from clew.model import methods
from clew.model.query import Found, Query
from clew.search.arrays import Numbers
from clew.spaces.grids import searches
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.grid import Grid
from clew.spaces.mazes.ends import Landmark, Sights
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.pictures.decoding import on_white

if TYPE_CHECKING:
    from clew.spaces.mazes.junctions import Junctions

FEW_PIXELS = 4


def leftturn(query: Query) -> Found:
    """Follow the wall until it passes the goal, which lies in the middle of a corridor, and then walk over."""
    maze = cast("PicturedMaze", query.space)
    if maze.uniform or not query.goals:
        return searches.leftturn(query)
    banks = [cell for goal in query.goals for cell in maze.cells_round(goal) if cell not in query.avoid]
    along = searches.leftturn(query.but(goals=banks))
    if along.path is None:
        return along
    across = methods.dijkstra(query.afresh().but(starts=[int(along.path[-1])], limit=math.inf))
    if across.path is None:
        raise GaveUp("the wall follower passed the goal but could not cross to it; dijkstra would settle the matter")
    path = np.concatenate([along.path, across.path[1:]])
    if maze.cost_along(path) > query.limit:
        return along._replace(path=None, cut_off=True)
    return along._replace(path=path)


class PicturedMaze(Maze):
    """A node is the (row, column) of the pixel in the middle of a cell.

    In a drawing, which is searched with `diagonal` steps, costs are in pixels; in an enlarged bitmap they count cells.
    Any pixel names the cell that it lies in. One that is in or beside a wall stands for the nearest open cell.
    """

    methods: ClassVar[dict[str, Callable[[Query], Found]]] = Maze.methods | {"leftturn": leftturn}

    def __init__(self, cells: Any, image: Image.Image, scale: int, corridor_width: float, *, diagonal: bool) -> None:
        Grid.__init__(self, cells, diagonal, cell_size=scale if diagonal else 1)
        self._image, self._scale = image, scale
        self._repainted: dict[Cell, tuple[int, ...]] = {}
        self.pixels_per_cell, self.corridor_width = float(scale), float(corridor_width)

    def picture(self) -> Image.Image:
        shown = on_white(self._image)
        shown = shown.copy() if shown is self._image else shown
        for (row, column), colour in self._repainted.items():
            shown.paste(
                colour, (column * self._scale, row * self._scale, (column + 1) * self._scale, (row + 1) * self._scale)
            )
        return shown

    def with_cells(self, cells: Mapping[Any, Any]) -> Self:
        """Cells that are opened or closed are painted over, so that the picture stays true."""
        other = super().with_cells(cells)
        other._repainted = dict(self._repainted)
        for node in cells:
            number = self.place(node, "cell")
            was_open, is_open = (maze.open_within(maze.cells.padded.reshape(-1)[[number]])[0] for maze in (self, other))
            if was_open != is_open:
                row, column = self.node_at(self.nearest_open(number) or number)
                floor = np.asarray(on_white(self._image.crop((column, row, column + 1, row + 1))))[0, 0].tolist()
                colour = floor if is_open else 3 * [0 if sum(floor) > 382 else 255]
                other._repainted[self.cell_of(node)] = tuple(colour)
        return other

    def junctions(self) -> "Junctions":
        if not self.uniform:
            advice = (
                f"leave out {messages.option('junctions', True)}" if messages.in_shell.get() else "search it as it is"
            )
            raise BadInput(f"only a maze of square cells has a graph of junctions, and this is a drawing; {advice}")
        return super().junctions()

    def explain(self, query: Query) -> str:
        caveat = "" if self.uniform else ", if an opening much narrower than a corridor is a flaw in the wall"
        return super().explain(query) + caveat

    def __contains__(self, node: Any) -> bool:
        try:
            row, column = map(operator.index, node)
        except (TypeError, ValueError):
            return False
        return 0 <= row < self._image.height and 0 <= column < self._image.width

    def place(self, node: Any, role: str) -> int:
        try:
            row, column = map(operator.index, node)
        except (TypeError, ValueError):
            raise BadInput(
                f"{role} {messages.quote(node)} is not a pixel: give (row, column), or a set of those"
            ) from None
        if (row, column) not in self:
            last = self.format((self._image.height - 1, self._image.width - 1))
            raise BadInput(f"{role} {self.format(node)} is outside the picture, which ends at {last}")
        return super().place((row // self._scale, column // self._scale), role)

    def number(self, node: Any, role: str) -> int:
        place = self.place(node, role)
        near = self.nearest_open(place)
        assert near is not None  # a picture without corridors was refused
        if near != place and math.dist(node, point := self.node_at(near)) > self.corridor_width + FEW_PIXELS:
            raise BadInput(
                f"{role} {self.format(node)} is not in a corridor; the nearest open point is {self.format(point)}"
            )
        return near

    def cells_round(self, number: int) -> list[int]:
        """Return the open cells of the disc round a cell that just touches a wall."""
        wall = self.nearest_where(number, lambda box: ~self.open_within(self.cells.padded[box]))
        centre, touched = (np.array(divmod(cell, self.moves.strides[0])) for cell in (number, wall or 0))
        radius = math.dist(centre, touched)
        corner, end = np.maximum(centre - int(radius), 0), centre + int(radius) + 1
        cells = np.argwhere(self.open_within(self.cells.padded[corner[0] : end[0], corner[1] : end[1]])) + corner
        numbers: list[int] = (cells[np.hypot(*(cells - centre).T) <= radius] @ self.moves.strides).tolist()
        return numbers

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        pixels: NDArray[Any] = self.indices_of(numbers) * self._scale + self._scale // 2
        np.minimum(pixels, (self._image.height - 1, self._image.width - 1), out=pixels)  # last cells may be cut short
        return pixels

    def _masked(self, mask: NDArray[np.bool_], role: str) -> list[int]:
        if self._scale > 1 and mask.shape == self._image.size[::-1]:
            for axis in 0, 1:
                mask = np.logical_or.reduceat(mask, np.arange(0, mask.shape[axis], self._scale), axis)
        return super()._masked(mask, role)


def scaled(sights: Sights, scale: int) -> Sights:
    """Turn the cells of some landmarks into pixels."""

    def moved(landmark: Landmark) -> Landmark:
        return landmark._replace(cell=tuple(index * scale + scale // 2 for index in landmark.cell))

    marks, gaps, centre = list(map(moved, sights.marks)), list(map(moved, sights.gaps)), sights.centre
    return Sights(marks, gaps, centre and moved(centre), sights.reach * scale)
