"""Which characters make one cell.

Characters are taller than wide, so people type a room as `+--+` or a block as `██`. Taking each such span as one cell
gives a maze the same number of steps however it is typed.
"""

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.spaces.grids.cells import Codes
from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.letters import ACROSS, LINES, UPRIGHT, among, framed

Edges = NDArray[np.intp]  # where each span begins, and where the last one ends


def spans_of(codes: Codes, wall: Mask, walls: frozenset[str]) -> tuple[Edges, Edges]:
    """Return the edges of the rows and of the columns of cells."""
    rows, columns = single_places(wall)
    if wall.shape[1] > 4 and (codes[:, 1::2] == ord(" ")).all():  # a blank after each character
        return rows, np.append(columns[:-1:2], columns[-1])
    if walls <= LINES:
        level = among(codes, walls - UPRIGHT)
        if len(wall) > 2 and level.any(axis=1).all() and not "".join(walls).isascii():
            raise BadInput("its corridors run between the lines of text; put a line between each two rows of corners")
        return _between_posts(level.T, wall.T), _between_posts(among(codes, walls - ACROSS), wall)
    block = _block_width(wall)
    wide = block in (2, 3) and _block_width(wall.T) == 1 and framed(wall[:, ::block])
    return rows, columns[::block] if wide else columns


def single_places(wall: Mask) -> tuple[Edges, Edges]:
    """Return the edges of cells that are one character each."""
    return np.arange(wall.shape[0] + 1), np.arange(wall.shape[1] + 1)


def middles(edges: Edges) -> Edges:
    """Return the place that stands for each span."""
    return (edges[:-1] + edges[1:] - 1) // 2


def _changes(wall: Mask) -> Edges:
    """Return the columns that differ from the one before."""
    return np.flatnonzero((wall[:, 1:] != wall[:, :-1]).any(axis=0)) + 1


def _block_width(wall: Mask) -> int:
    return int(np.gcd.reduce(np.append(_changes(wall), wall.shape[1])))


def _between_posts(is_post: Mask, wall: Mask) -> Edges:
    """Make one span of all that lies between evenly spaced posts, if no wall begins or ends within one."""
    width = wall.shape[1]
    pitch = int(np.gcd.reduce(np.append(np.flatnonzero(is_post.any(axis=0)), width - 1))) or 1
    posts = np.arange(0, width, pitch)
    edges = np.union1d(posts, posts + 1)
    return edges if np.isin(_changes(wall), edges).all() else np.arange(width + 1)
