"""A maze whose nodes are the pixels of its picture, whatever the size of the cells that are searched."""

import math
import operator
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew import messages
from clew.errors import BadInput, ClewError, GaveUp
from clew.model.methods import dijkstra, table
from clew.model.query import Found, Query
from clew.spaces.grids.binding import GridBinding
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.coordinates import Coordinates
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.methods import METHODS
from clew.spaces.mazes.ends import Sights
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.pictures.decoding import on_white

if TYPE_CHECKING:
    from clew.spaces.mazes.junctions import Junctions
    from clew.spaces.mazes.pictures.drawings import Drawing

FEW_PIXELS = 4


class Pixels(Coordinates):
    """Any pixel of a picture names the cell that it lies in, and the one in the middle stands for the cell."""

    def __init__(self, shape: Cell, size: tuple[int, int], scale: int, corridor_width: float) -> None:
        self.shape, self.form, self.snap = shape, "a pixel: give (row, column)", corridor_width + FEW_PIXELS + 1e-9
        self.last, self.scale = (size[1] - 1, size[0] - 1), scale

    def cell_of(self, node: Any) -> Cell:
        row, column = map(operator.index, node)
        return (row // self.scale, column // self.scale) if row <= self.last[0] and column <= self.last[1] else (-1, -1)

    def points(self, cells: NDArray[Any]) -> NDArray[Any]:
        pixels: NDArray[Any] = np.minimum(
            cells * self.scale + self.scale // 2, self.last
        )  # last cells may be cut short
        return pixels

    def extent(self, node: Any, kind: str) -> str:
        return f"the picture, which ends at {self.format(self.last)}"

    def cell_mask(self, mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if self.scale > 1 and mask.shape == (self.last[0] + 1, self.last[1] + 1):
            for axis in 0, 1:
                mask = np.logical_or.reduceat(mask, np.arange(0, mask.shape[axis], self.scale), axis)
        return mask


def leftturn(query: Query) -> Found:
    """Follow the wall until it passes the goal, which lies in the middle of a corridor, and then walk over."""
    follow, codec = METHODS["leftturn"].run, query.codec
    assert isinstance(codec, GridCodec)
    if query.transitions.uniform or not query.goals:
        return follow(query)
    along = follow(
        query.but(goals=[cell for goal in query.goals for cell in _round(codec, goal) if cell not in query.avoid])
    )
    if along.path is None:
        return along
    across = dijkstra(query.afresh().but(starts=[int(along.path[-1])], limit=math.inf))
    if across.path is None:
        raise GaveUp("the wall follower passed the goal but could not cross to it; dijkstra would settle the matter")
    path = np.concatenate([along.path, across.path[1:]])
    return (
        along.but(path=None, cut_off=True) if query.transitions.cost_along(path) > query.limit else along.but(path=path)
    )


def _round(codec: GridCodec, number: int) -> list[int]:
    """Return the open cells of the disc round a cell that just touches a wall."""
    is_open, padded = codec.cells.open_within, codec.cells.padded
    wall = codec.nearest_where(number, lambda box: ~is_open(padded[box]))
    centre, touched = (np.array(divmod(cell, codec.strides[0])) for cell in (number, wall or 0))
    radius = math.dist(centre, touched)
    corner, end = np.maximum(centre - int(radius), 0), centre + int(radius) + 1
    cells = np.argwhere(is_open(padded[corner[0] : end[0], corner[1] : end[1]])) + corner
    return list((cells[np.hypot(*(cells - centre).T) <= radius] @ codec.strides).tolist())


class PicturedBinding(GridBinding):
    """A grid whose walls were read from a picture."""

    methods = METHODS | table(METHODS["leftturn"].but(run=leftturn))

    def explain(self, query: Query) -> str:
        if isinstance(query.space, PicturedMaze) and not query.space.certain:
            raise GaveUp(f"found no route, but the picture can be read in more than one way; {_advice()}")
        caveat = (
            "" if self.transitions.uniform else ", if an opening much narrower than a corridor is a flaw in the wall"
        )
        return super().explain(query) + caveat


class PicturedMaze(Maze):
    """A node is the (row, column) of the pixel in the middle of a cell.

    In a drawing, which is searched with `diagonal` steps, costs are in pixels; in an enlarged bitmap they count cells.
    Any pixel names the cell that it lies in. One that is in or beside a wall stands for the nearest open cell.
    """

    internal = "show of_drawing trusted certain"

    binding_type = PicturedBinding
    trusted = certain = True  # as in a `Drawing`

    def __init__(self, cells: Any, image: Image.Image, scale: int, corridor_width: float, *, diagonal: bool) -> None:
        Grid.__init__(self, cells, diagonal, cell_size=scale if diagonal else 1)
        self.show(image, scale, corridor_width)

    def show(self, image: Image.Image, scale: int, corridor_width: float) -> None:
        """Finish making the maze: lay its cells over a picture."""
        self._image, self._scale = image, scale
        self._repainted: dict[Cell, tuple[int, ...]] = {}
        self.pixels_per_cell, self.corridor_width = float(scale), float(corridor_width)
        self.coordinates = Pixels(self.shape, image.size, scale, corridor_width)
        self.assemble()

    @classmethod
    def of_drawing(cls, drawing: "Drawing", image: Image.Image) -> Self:
        """Return the maze of a drawing. If its reading is not to be trusted, it has no ends of its own."""
        maze = cls(drawing.costs, image, drawing.scale, drawing.corridor, diagonal=True)
        maze.settle_ends(drawing.sights, drawing.start, drawing.goal)
        maze.doubts, maze.notes, maze.certain = drawing.doubts, maze.notes + drawing.doubts, drawing.certain
        if not (drawing.trusted or maze.unclear):
            maze.trusted, maze.start, maze.goal = False, None, None
            maze.unclear = f"the reading is in doubt: {'; '.join(drawing.doubts)}; {_advice()}"
        return maze

    def missing(self, end: str) -> ClewError:
        return super().missing(end) if self.trusted else GaveUp(self.unclear)

    def picture(self) -> Image.Image:
        shown = on_white(self._image)
        shown = shown.copy() if shown is self._image else shown
        for (row, column), colour in self._repainted.items():
            shown.paste(
                colour, (column * self._scale, row * self._scale, (column + 1) * self._scale, (row + 1) * self._scale)
            )
        return shown

    def with_cells(self, cells: Any, cost: Any = np.inf) -> Self:
        """Cells that are opened or closed are painted over, so that the picture stays true."""
        other = super().with_cells(cells, cost)
        other._repainted = dict(self._repainted)
        for node in self.itemised(cells, cost):
            number = self.codec.place(node, "cell")
            was_open, is_open = (
                maze.cells.open_within(maze.cells.padded.reshape(-1)[[number]])[0] for maze in (self, other)
            )
            if was_open != is_open:
                row, column = self.codec.node_at(self.binding.codec.nearest_open(number) or number)
                floor = np.asarray(on_white(self._image.crop((column, row, column + 1, row + 1))))[0, 0].tolist()
                colour = floor if is_open else 3 * [0 if sum(floor) > 382 else 255]
                other._repainted[self.cell_of(node)] = tuple(colour)
        return other

    def junctions(self) -> "Junctions":
        if not self.binding.transitions.uniform:
            advice = (
                f"leave out {messages.option('junctions', True)}" if messages.in_shell.get() else "search it as it is"
            )
            raise BadInput(f"only a maze of square cells has a graph of junctions, and this is a drawing; {advice}")
        return super().junctions()


def scaled(sights: Sights, scale: int) -> Sights:
    """Turn the cells of some landmarks into pixels."""
    moved = [at._replace(cell=tuple(index * scale + scale // 2 for index in at.cell)) for at in sights.landmarks]
    return Sights(moved, sights.reach * scale)


def _advice() -> str:
    return f"point at a path with {messages.option('floor')}, or frame the maze with {messages.option('crop')}"
