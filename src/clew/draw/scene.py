"""What a drawing shows, in cells, and how large it is shown, in pixels."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.draw.colours import BLUE, EXPLORED, RED, WASH_SHADES, Bytes, Colour, spread
from clew.draw.formats import Name, check_size
from clew.draw.framing import whole, window_on
from clew.draw.hexagons import Honeycomb
from clew.errors import BadInput
from clew.messages import option
from clew.model.route import Route
from clew.model.space import Space
from clew.search.arrays import Numbers
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.hexagons import Hexagonal
from clew.spaces.mazes.maze import Maze

Cells = NDArray[Any]  # a row and a column in each row

COMFORTABLE = 600  # pixels; smaller grids are enlarged to about this
NOTEBOOK = 900  # pixels; larger ones are reduced to this where nobody can zoom in
ROOM_FOR_RULES = 12  # pixels a cell
ROOM_FOR_A_LINE = 5  # pixels a cell; with fewer, a route fills its cells


class Wash(NamedTuple):
    """Colour laid over a grid: `WALL`, `FLOOR` or one of `WASH_SHADES` in each cell."""

    shades: Bytes
    ramp: Sequence[Colour]
    opacity: float = 0.6  # over a photo, costs or terrain


class Scene(NamedTuple):
    """What is drawn on a grid."""

    wash: Wash | None = None
    line: Cells | None = None
    dots: Sequence[tuple[Cells, Colour]] = ()
    ring: Cells | None = None  # two cells to draw the eye to
    numbered: Sequence[Cells] = ()  # places to choose among, from 1
    jumps: Sequence[int] = ()  # the steps of the line that lead to no neighbour
    figures: Sequence[tuple[Cells, str]] = ()  # a number to write in each of some cells

    def stretches(self) -> list[Cells]:
        """Return the parts of the line between its jumps."""
        return [] if self.line is None else np.split(self.line, [jump + 1 for jump in self.jumps])


class View:
    """A grid at some size. `scale` enlarges its picture, if it was read from one, and otherwise its cells.

    A map is cropped to suit the cells of a `subject`.
    """

    def __init__(self, grid: Grid, scale: float | None = None, subject: Cells | None = None) -> None:
        self.grid, self.window = grid, whole(grid) if subject is None else window_on(grid, subject)
        self.corner = np.array([span.start for span in self.window])
        self.shape = tuple(span.stop - span.start for span in self.window)
        self.honeycomb = Honeycomb(grid.moves, grid.shape) if isinstance(grid.moves, Hexagonal) else None
        self.picture = grid.picture() if isinstance(grid, Maze) else None
        self.natural = self.picture.size if self.picture else (self.shape[1], self.shape[0])
        if self.honeycomb:
            self.natural = tuple(self.honeycomb.extent[::-1].tolist())
        room = COMFORTABLE if self.shape == grid.shape else NOTEBOOK
        self.scale = scale or (1 if self.picture else max(room // max(self.natural), 1))

    def within(self, pixels: int) -> "View":
        """Return a view whose longer side is as near to `pixels` as cells of equal size allow."""
        view, room = copy(self), pixels / max(self.natural)
        view.scale = room if self.picture or room < 1 else int(room)
        return view

    def at_most(self, pixels: int) -> "View":
        """Return this view, reduced if it is larger than `pixels`."""
        return self if max(self.size) <= pixels else self.within(pixels)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        width, height = (max(round(side * self.scale), 1) for side in self.natural)
        return width, height

    @property
    def zoom(self) -> float:
        """Pixels for each cell."""
        return self.scale * (self.natural[0] / self.shape[1] if self.picture else 1)

    @property
    def flat(self) -> bool:
        """Whether wall and floor are all that there is to see of the grid."""
        return self.picture is None and self.grid.cells.plain and self.grid.relief is None

    @property
    def blocky(self) -> bool:
        """Whether cells are so few pixels wide that a route colours them whole."""
        square = self.flat and not self.grid.diagonal
        return not (self.picture or self.honeycomb) and 1 <= self.scale < (ROOM_FOR_A_LINE if square else 2)

    @property
    def ruled(self) -> bool:
        """Whether lines part its squares, as they do where cells are large and there is open ground."""
        squares = not (self.picture or self.honeycomb) and self.grid.relief is None
        return squares and self.scale >= ROOM_FOR_RULES and self.grid.binding.roomy

    @property
    def corridor(self) -> float:
        """The width of a corridor in pixels."""
        return self.scale * (self.grid.corridor_width if isinstance(self.grid, Maze) and self.picture else 1)

    @property
    def pen(self) -> float:
        """The width of a route in pixels."""
        visible = max(self.size) / 350
        if self.blocky:
            return max(visible, self.scale) if visible >= 2 * self.scale and self.grid.binding.roomy else self.scale
        if self.picture:
            # In a dense maze it fills its corridor, and may even cover the walls beside it.
            return max(min(0.4 * self.corridor, 5 * visible), min(1.2 * visible, 1.5 * self.corridor), 1.5)
        return max((0.3 if self.honeycomb else 0.42) * self.corridor, min(1.5 * visible, 2.5))

    @property
    def dense(self) -> bool:
        """Whether a picture's walls are so close together that a route would be lost among them."""
        return self.picture is not None and self.corridor < max(self.size) / 100

    @property
    def cramped(self) -> bool:
        """Whether a route fills corridors so narrow that a mark on it would hide the walls."""
        return self.blocky and (max(self.size) < COMFORTABLE / 2 or not self.grid.binding.roomy)

    @property
    def dot(self) -> float:
        """The radius of the mark on a start or goal."""
        return max(0.95 * self.pen, max(self.size) / 130, min(max(self.size) / 60, 5))

    def centres(self, cells: Cells) -> NDArray[np.float64]:
        """Return the x and y of the middle of each cell, where the first pixel spans 0 to 1."""
        if self.honeycomb:
            return np.asarray(self.honeycomb.shares(cells)[..., ::-1] * self.size)
        return np.asarray(((cells - self.corner)[..., ::-1] + 0.5) * np.divide(self.size, self.shape[::-1]))

    def resized(self, image: Image.Image, smooth: bool = False) -> Image.Image:
        """Bring a picture of the window to this view's size."""
        if self.honeycomb:
            return self.honeycomb.paint(image, self.size)
        if image.size == self.size:
            return image
        if image.width > self.size[0] and image.mode != "L":
            return image.convert("RGB").resize(self.size, Image.Resampling.BOX)
        return image.resize(self.size, Image.Resampling.BICUBIC if smooth else Image.Resampling.NEAREST)


def drawable(space: Space) -> Grid | None:
    """Return the flat grid that a space lies on, if there is one."""
    grid = getattr(space, "maze", space)  # a graph of junctions knows its own
    return grid if isinstance(grid, Grid) and len(grid.shape) == 2 else None


def grid_of(space: Space) -> Grid:
    """Return the flat grid that a space lies on, or refuse to draw it."""
    if (grid := drawable(space)) is None:
        what = "grid of three dimensions" if isinstance(space, Grid) else space.kind
        raise BadInput(f"only flat grids, mazes, graphs and street maps can be drawn, and this is a {what}")
    return grid


def check_picture(space: Space, path: Name, scale: int | None) -> None:
    """Raise BadInput if a space cannot be drawn under this name at this scale. It takes no time, so ask early."""
    grid = grid_of(space)
    pixels = grid.pixels_per_cell if isinstance(grid, Maze) else 1
    height, width = (round(side * pixels) for side in grid.shape)
    check_size(
        path, (width, height), 1 if scale is None else scale, pixels != 1 or not grid.cells.plain or bool(grid.hex)
    )


def view_for(space: Space, path: Name, scale: int | None, subject: Cells | None = None) -> View:
    """Return the view that was asked for, once it is known that it can be saved under this name."""
    check_picture(space, path, scale)
    return View(grid_of(space), scale and int(scale), subject)


def cells_at(space: Space, indices: NDArray[Any]) -> Cells:
    """Return the cells of a result's `indices`."""
    junctions: Any = space
    grid_of(space)
    return indices if isinstance(space, Grid) else np.asarray(junctions.positions[indices], np.intp)


def cells_named(grid: Grid, *nodes: Any) -> Cells:
    """Return the cells of some nodes, which may be in pixels, metres or the columns of a file."""
    return grid.codec.indices_of(np.array([grid.codec.place(node, "node") for node in nodes], np.int32))


def filled_in(corners: Cells) -> Cells:
    """Return every cell along the straight lines between some cells."""
    passed = np.r_[0, np.cumsum(np.abs(np.diff(corners, axis=0)).max(axis=1))]
    if passed[-1] == len(corners) - 1:
        return corners
    steps = np.arange(passed[-1] + 1)
    return np.column_stack([np.interp(steps, passed, axis).round() for axis in corners.T]).astype(np.intp)


def expanded_by(route: Route) -> Numbers:
    """Return the nodes that a search expanded, in order, or refuse a route that was not traced."""
    if route.query.trace is None:
        raise BadInput(f"this route does not remember its search; find it with {option('trace', True)}")
    return route.query.trace.numbers()


def subject_of(*routes: Route) -> Cells:
    """Return the cells that some routes pass or, if they were traced, expanded."""
    parts = [(route.space, cells) for route in routes for cells in (route.indices, route.explored_indices)]
    return np.vstack([np.empty((0, 2), int), *(cells_at(space, cells) for space, cells in parts if cells is not None)])


def route_scene(route: Route, explored: bool | None = None) -> Scene:
    """Show a route and, if `explored`, its search. By default a search that was traced is shown."""
    line, wash = cells_at(route.space, route.indices), None
    if explored or (explored is None and route.query.trace is not None):
        shades = grid_of(route.space).open.astype(np.uint8)
        cells = cells_at(route.space, route.query.codec.indices_of(expanded_by(route)))
        shades[tuple(cells.T)] = spread(WASH_SHADES, len(cells))
        wash = Wash(shades, EXPLORED)
    return Scene(wash, line, [(line[0], BLUE), (line[-1], RED)], jumps=list(getattr(route, "jumps", ())))
