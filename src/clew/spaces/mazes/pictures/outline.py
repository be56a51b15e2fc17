"""Where the maze lies among captions, arrows, frames and furniture, and where its outer wall is open."""

from typing import NamedTuple

import numpy as np

from clew.spaces.grids.parts import Mask
from clew.spaces.mazes.pictures.ink import usual_width
from clew.spaces.mazes.pictures.shapes import Pieces, edge_of, fill_in, grow, run_lengths

MOST_ROUNDS = 6


class Outline(NamedTuple):
    """The ground that a maze covers, and the walls on it."""

    ground: Mask
    walls: Mask
    sound: float  # the share of the rim that is wall


def measure_walls(ink: Mask) -> tuple[float, float] | None:
    """Return the usual widths of walls and corridors, judging by the pieces of ink that have the longest edges."""
    pieces = Pieces(ink)
    edges = pieces.total(edge_of(ink))
    classes = ink.view(np.uint8) + pieces.mask_of(edges >= edges.max() / 20).view(np.uint8)
    walls, corridors = run_lengths(classes, 2, 0), run_lengths(classes, 0, 2)
    return (usual_width(walls), usual_width(corridors)) if len(walls) and len(corridors) else None


def find_outline(ink: Mask, wall: float, corridor: float) -> Outline:
    """Take the densest cluster of lines, and wrap its long ones."""
    edges = edge_of(ink)
    clusters = Pieces(ink, bridge=1.8 * corridor)
    cluster = clusters.labels == clusters.total(edges).argmax()
    pieces = Pieces(cluster)
    sides, lengths = pieces.sides(), pieces.total(edges)
    size = sides.max(axis=1)
    main, cut_off = lengths.argmax(), pieces.at_border()
    sprawling = (sides.min(axis=1) > 2.5 * corridor) & (pieces.area < lengths * wall)
    long = ((size >= size[main] / 4) | sprawling) & (cut_off[main] | ~cut_off | (lengths > lengths[main] / 4))
    outline = _wrap(ink, pieces, long, wall, corridor)
    # A closed line round everything may be a frame, or the table round the page. It is if a maze remains without it.
    outermost = np.arange(len(size)) == sides.prod(axis=1).argmax()
    if lengths[outermost].sum() < lengths[long].sum() / 2 and (sides[outermost] > sides[~outermost]).all():
        framed = _wrap(ink, pieces, long & ~outermost, wall, corridor)
        if framed.sound > 0.9 and not (framed.ground & pieces.mask_of(outermost)).any():
            outline = framed
    if outline.sound < 0.9 and _fills_picture(cluster, corridor):
        outline = Outline(np.ones_like(ink), ink, outline.sound)  # it was cropped, and the picture's edge is its wall
    return outline._replace(walls=_walls_on(outline.ground, ink, outline.walls, wall, corridor))


def _fills_picture(walls: Mask, corridor: float) -> bool:
    """Say whether the walls run off every side of the picture, and yet no wall runs along one."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    return all(
        side.mean() < 0.5 and np.count_nonzero(side[1:] > side[:-1]) > max(len(side) / corridor / 8, 2)
        for side in sides
    )


def _wrap(ink: Mask, pieces: Pieces, chosen: Mask, wall: float, corridor: float) -> Outline:
    """Cover some pieces, and all that a disc several corridors wide cannot reach from the outside."""
    size = pieces.sides().max(axis=1)
    for _ in range(MOST_ROUNDS):
        walls = pieces.mask_of(chosen)
        ground = _enclosed(walls, 2 * corridor + wall)
        # Cracked walls have shorter pieces, which lie along the rim or reach in. Letters and arrows stick out.
        near = pieces.total(grow(ground, corridor / 4 + wall)) / np.maximum(pieces.area, 1)
        broken_off = (size > 0.8 * corridor) & (pieces.total(grow(walls, corridor / 5 + 1)) > 0)
        more = (near > 0.95) | ((size > 2 * corridor) & (near > 0.1)) | broken_off
        more &= (pieces.total(ground) < pieces.area) & ~chosen
        if not more.any():
            break
        chosen = chosen | more
    rim = edge_of(np.pad(ground, 1))[1:-1, 1:-1]
    return Outline(ground, walls, float(grow(ink, corridor / 3)[rim].mean()) if rim.any() else 0)


def _enclosed(walls: Mask, radius: float) -> Mask:
    closed = fill_in(np.pad(walls, 1), radius)
    around = Pieces(~closed, by_corners=False).labels
    enclosed: Mask = around[1:-1, 1:-1] != around[0, 0]
    return enclosed


def _walls_on(ground: Mask, ink: Mask, certain: Mask, wall: float, corridor: float) -> Mask:
    """Leave out arrows that reach in from the outside, and letters and dots that stand free in a corridor."""
    pieces = Pieces(ink & grow(ground, 2 * corridor))
    sides = pieces.sides()
    within = pieces.total(ground) > 0.9 * pieces.area
    sign = (sides.max(axis=1) < 0.9 * corridor) & (sides.min(axis=1) > 2 * wall + 1)
    return pieces.mask_of((within | (pieces.total(certain) > 0)) & ~sign)
