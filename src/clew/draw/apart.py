"""The picture of a maze that has no route: what each end can reach, and where the two come closest."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.draw.colours import BLUE, RED, SIDES, WASH_SHADES, Bytes
from clew.draw.formats import Name
from clew.draw.scene import Cells, Scene, Wash, cells_named, view_for
from clew.draw.sheet import alone, save_sheet
from clew.search.deadline import NO_DEADLINE
from clew.spaces.grids.breadthfirst import BreadthFirst
from clew.spaces.grids.cells import inside
from clew.spaces.grids.parts import label_parts
from clew.spaces.mazes.maze import Maze

NEAR_SIDE, FAR_SIDE = WASH_SHADES[0], WASH_SHADES[-1]
THIN_WALLS = [(1, 1), (1, -1), (-1, 1), (-1, -1)], [(0, 2), (2, 0), (0, -2), (-2, 0)]  # ways across, shortest first
STRIP = 1 << 20  # cells looked at together


class Parting(NamedTuple):
    """How walls part a maze's start from its goal."""

    maze: Maze
    sides: Bytes  # for each cell: wall, floor, `NEAR_SIDE` if the start reaches it, or `FAR_SIDE` if the goal does
    closest: Cells  # one cell of each side

    @property
    def closest_nodes(self) -> list[Any]:
        """The node on the start's side, and the one on the goal's, that are nearest to each other."""
        numbers = np.ravel_multi_index(tuple(self.closest.T + 1), self.maze.cells.padded.shape)
        return self.maze.codec.nodes_at(np.array(numbers, np.int32))


def parting_of(maze: Maze) -> Parting | None:
    """Find what each end of a maze can reach. Return None if they reach each other."""
    ends = cells_named(maze, maze.start, maze.goal)
    if (sides := _sides(maze)) is None:
        return None
    pairs = _across_a_thin_wall(sides)
    pairs = _across_any_gap(sides) if pairs is None else pairs
    # Of equally close pairs, the likeliest flaw is the one most nearly on the way.
    detours = np.linalg.norm(pairs - ends, axis=2) ** 2
    return Parting(maze, sides, pairs[detours.sum(axis=1).argmin()])


def save_parting(parting: Parting, path: Name, *, scale: int | None = None) -> None:
    """Shade the start's side blue and the goal's red, and ring the place where they come closest."""
    maze = parting.maze
    start, goal = cells_named(maze, maze.start, maze.goal)
    scene = Scene(Wash(parting.sides, SIDES), dots=[(start, BLUE), (goal, RED)], ring=parting.closest)
    save_sheet(alone(scene, view_for(maze, path, scale)), path)


def _sides(maze: Maze) -> Bytes | None:
    """BreadthFirst the maze from each end, which takes a byte a cell where labelling its parts would take four."""
    start, goal = (maze.codec.place(end, "end") for end in (maze.start, maze.goal))
    is_open = maze.cells.open_within(maze.cells.padded)
    maze.binding.marks.idle.clear()
    sides = is_open.astype(np.uint8)
    for here, there, shade in (start, goal, NEAR_SIDE), (goal, start, FAR_SIDE):
        np.copyto(sides, shade, where=_reached(is_open, here, there, maze.diagonal and maze.cut_corners))
        if sides.item(there) == shade:
            return None
    return inside(sides)


def _reached(is_open: NDArray[np.bool_], start: int, goal: int, cuts_corners: bool) -> Any:
    if cuts_corners:  # a flood has only four neighbours
        parts = label_parts(is_open, True)
        return parts == parts.item(start)
    flood = BreadthFirst(is_open.view(np.uint8))
    flood.begin([start], goal)
    NO_DEADLINE.run(flood)
    return flood.into_mask()


def _across_a_thin_wall(sides: Bytes) -> NDArray[np.intp] | None:
    """Return the closest pairs if one cell of wall parts them. In a huge maze that spares building a tree."""
    height, width = sides.shape
    rows = STRIP // width + 1
    for ways in THIN_WALLS:
        pairs = []
        for top in range(0, height, rows):
            near, above = sides[top : top + rows] == NEAR_SIDE, min(top, 2)
            far = np.pad(sides[top - above : top + rows + 2] == FAR_SIDE, [(2 - above, 2), (2, 2)])
            for down, right in ways:
                cells = np.argwhere(near & far[2 + down :, 2 + right :][: len(near), :width]) + np.array([top, 0])
                pairs.append(np.stack([cells, np.add(cells, (down, right))], axis=1))
        if any(map(len, pairs)):
            return np.concatenate(pairs)
    return None


def _across_any_gap(sides: Bytes) -> NDArray[np.intp]:
    """Return the closest pairs, which lie on the rims of their sides."""
    from scipy import ndimage
    from scipy.spatial import KDTree

    areas = sides == NEAR_SIDE, sides == FAR_SIDE
    near, far = (np.argwhere(area & ~ndimage.binary_erosion(area)) for area in areas)
    tree = KDTree(far, balanced_tree=False)
    # A sample bounds the gap, which lets the tree dismiss most cells at once.
    bound = np.min(tree.query(near[:: len(near) // 1000 + 1])[0])
    gaps, partners = map(np.asarray, tree.query(near, distance_upper_bound=bound + 0.5))
    least = gaps == gaps.min()
    return np.stack([near[least], far[partners[least]]], axis=1)
