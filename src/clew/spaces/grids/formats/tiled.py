"""The maps of the Tiled editor. A tile is known by *names*: its layers, its class, and its properties that are set.

One that has a shape from the collision editor is also known as "collision".
"""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import listing, option, quote, suggestion
from clew.spaces.grids.cells import bordered, take_legend, walls_of
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.parts import Mask

WALLS = "wall walls collision collisions collide collides collidable solid obstacle obstacles blocked impassable"
PASSABLE = "walkable", "passable"  # a tile on which one of these is false is known as "impassable"
TILE_ID = 0x0FFFFFFF  # the four bits above say how a tile is flipped

Layer = tuple[set[str], Any]  # its own name and those of its groups, and the layer


def read_tiled(
    path: Path,
    wall: Any = None,
    costs: Mapping[str, float] | None = None,
    diagonal: bool = False,
    cut_corners: bool = False,
    charge: Literal["mean", "entry"] = "mean",
    cell_size: Any = 1,
    clearance: float = 0,
) -> Grid:
    """Return a cell for each tile. `wall` holds names, and `costs` gives some names a cost."""
    level = _parse(path)
    if not all(isinstance(side, int | float) and 0 < side < 2**31 for side in (*level.tile_size, *_size(level))):
        raise BadInput("its width and height, and those of its tiles, must be numbers above 0")
    layers = list(_layers(level.layers, set()))
    if not (tiles := [(names, layer) for names, layer in layers if hasattr(layer, "chunks")]):
        raise BadInput("it has no layer of tiles")
    corner, shape = _extent(level, [layer for _, layer in tiles])
    known = {
        first + at: tile for first, tileset in level.tilesets.items() for at, tile in (tileset.tiles or {}).items()
    }
    every = set[str]().union(*(names for names, _ in layers), *map(_names, known.values()))
    legend = {str(name).casefold(): cost for name, cost in take_legend(costs or {}).items()}
    walls, notes = _walls(wall, legend, every, any(map(_own_cost, known.values())))
    cells, drawn = np.ones(shape), np.zeros(shape, bool)
    for names, layer in tiles:
        ids = _tile_ids(layer, corner, shape)
        used, places = np.unique(ids, return_inverse=True)
        cost = np.array([_cost(names, known.get(tile), walls, legend) for tile in used.tolist()])[places]
        np.copyto(cells, cost, where=(ids > 0) & ~np.isnan(cost) & (cells < math.inf))
        drawn |= ids > 0
    if not (drawn.all() or tiles[0][0] & walls):
        cells[~drawn], notes = math.inf, [*notes, "places with no tile are walls"]
    for names, layer in layers:
        if names & walls and getattr(layer, "tiled_objects", None):
            cells[_under_rectangles(level, layer, corner, shape)] = math.inf
    if corner.any():
        notes.append(f"the first cell is the tile at x = {corner[1]}, y = {corner[0]}")
    rules: dict[str, Any] = {
        "cut_corners": cut_corners,
        "charge": charge,
        "cell_size": cell_size,
        "hex": _layout(level),
    }
    whole = not (cells[cells < math.inf] % 1).any() and cells[cells < math.inf].max(initial=0) < 2**31
    values = np.where(cells < math.inf, cells, -1).astype(int) if whole else cells
    grid = Grid(np.ma.array(values, mask=cells == math.inf), diagonal, clearance=clearance, **rules)
    grid.notes = tuple(notes)
    return grid


def _parse(path: Path) -> Any:
    import pytiled_parser

    path.stat()
    try:
        return pytiled_parser.parse_map(path, "utf-8-sig" if path.suffix.lower() != ".tmx" else "utf-8")
    except FileNotFoundError as error:
        raise BadInput(f"it needs the file {error.filename}, which is missing") from None
    except KeyError as error:
        if error.args == ("tilesets",):
            raise BadInput("it lists no tilesets; if it is one, give the map that uses it") from None
        raise BadInput(f"it lacks the field {error}; open it in Tiled and save it again") from None
    except Exception as error:  # the parser lets through whatever its decoders raise
        raise BadInput(f"it is not a Tiled map with layers in CSV or Base64 ({error})") from None


def _layers(layers: list[Any], groups: set[str]) -> Iterator[Layer]:
    """Yield the layers from the bottom up."""
    for layer in layers:
        names = groups | {str(layer.name).casefold()} | _names(layer)
        yield from _layers(layer.layers or [], names) if hasattr(layer, "layers") else [(names, layer)]


def _properties(thing: Any) -> dict[str, Any]:
    return {name.casefold(): value for name, value in (getattr(thing, "properties", None) or {}).items()}


def _names(thing: Any) -> set[str]:
    flags = {name: str(value).lower() for name, value in _properties(thing).items()}
    names = {name for name, value in flags.items() if value == "true"}
    names |= {"impassable" for name in PASSABLE if flags.get(name) == "false"}
    names |= {"collision"} if getattr(getattr(thing, "objects", None), "tiled_objects", None) else set()
    return names | {str(getattr(thing, "class_", None) or "").casefold()} - {""}


def _own_cost(tile: Any) -> float | None:
    if (cost := _properties(tile).get("cost")) is None:
        return None
    try:
        if float(cost) > 0:
            return float(cost)
    except (TypeError, ValueError):
        pass
    raise BadInput(f"tile {tile.id} has the cost {quote(cost)}, but a cost is a number above 0")


def _walls(wall: Any, legend: dict[str, float], every: set[str], priced: bool) -> tuple[set[str], list[str]]:
    """Return the names that mean wall, and a note if they were chosen here."""
    walls, named = {str(name).casefold() for name in walls_of(wall)}, listing(map(quote, sorted(every)), "and")
    for name in sorted((walls | legend.keys()) - every):
        raise BadInput(f"no layer or tile is called {quote(name)}{suggestion(name, every) or f'; it has {named}'}")
    if wall is not None:
        return walls, []
    if walls := every.intersection(WALLS.split()).difference(legend):
        return walls, [f"took {listing(map(quote, sorted(walls)), 'and')} for walls"]
    if not (legend or priced):
        raise BadInput(f"say which layers or tiles are walls, with {option('wall')}; it has {named}")
    return walls, []


def _cost(layer: set[str], tile: Any, walls: set[str], legend: dict[str, float]) -> float:
    """Return what a tile on a layer costs, or NaN if it leaves that to the tiles below."""
    if (layer | _names(tile)) & walls:
        return math.inf
    by_tile, by_layer = ([legend[name] for name in names & legend.keys()] for names in (_names(tile), layer))
    return max(by_tile or by_layer or [_own_cost(tile) or math.nan])


def _pieces(layer: Any) -> list[tuple[NDArray[Any], Any]]:
    """Return the row and column at which each block of a layer's tiles begins, and the block."""
    blocks = [(chunk.coordinates[::-1], chunk.data) for chunk in layer.chunks or ()]
    try:
        pieces = [(np.array(first), np.array(rows)) for first, rows in blocks or [((0, 0), layer.data)] if rows]
    except ValueError:
        raise _incomplete(layer) from None
    for first, ids in pieces:
        if not (first.dtype.kind == ids.dtype.kind == "i" and ids.ndim == 2 and 0 <= ids.min() <= ids.max() < 2**32):
            raise BadInput(f"the layer {quote(layer.name)} holds something other than the numbers of tiles")
    return pieces


def _incomplete(layer: Any) -> BadInput:
    return BadInput(f"the layer {quote(layer.name)} does not have a tile for each place of the map")


def _size(level: Any) -> tuple[int, ...]:
    return (1, 1) if level.infinite else level.map_size[::-1]


def _extent(level: Any, layers: list[Any]) -> tuple[NDArray[Any], tuple[int, ...]]:
    """Return the first row and column, which on an infinite map may be negative, and the shape."""
    corner, end = np.zeros(2, int), np.array(_size(level), int)
    for first, block in (piece for layer in layers for piece in _pieces(layer)) if level.infinite else ():
        corner, end = np.minimum(corner, first - first % 2), np.maximum(end, first + np.shape(block))
    bordered(shape := tuple((end - corner).tolist()))
    return corner, shape


def _tile_ids(layer: Any, corner: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    ids = np.zeros(shape, np.int64)
    for first, block in _pieces(layer):
        (top, left), (bottom, right) = first - corner, first - corner + block.shape
        if ids[top:bottom, left:right].shape != block.shape or not (layer.chunks or block.shape == shape):
            raise _incomplete(layer)
        ids[top:bottom, left:right] = block
    return ids & TILE_ID


def _under_rectangles(level: Any, layer: Any, corner: NDArray[Any], shape: tuple[int, ...]) -> Mask:
    """Mark the tiles that the objects of a layer overlap."""
    covered, tile = np.zeros(shape, bool), np.array(level.tile_size[::-1])
    for thing in layer.tiled_objects:
        if type(thing).__name__ != "Rectangle" or thing.rotation or level.orientation != "orthogonal":
            raise BadInput(
                f"the layer {quote(layer.name)} holds objects other than upright rectangles on square tiles; "
                "paint those walls on a layer of tiles"
            )
        first = np.add(thing.coordinates, layer.offset or 0)[::-1] / tile - corner
        bounds = np.array([np.floor(first + 1e-9), np.ceil(first + thing.size[::-1] / tile - 1e-9)]).clip(0, shape)
        if np.isnan(bounds).any():
            raise BadInput(f"a rectangle of the layer {quote(layer.name)} has no place or size")
        covered[tuple(map(slice, *bounds.astype(int)))] = True
    return covered


def _layout(level: Any) -> str | None:
    if level.orientation == "hexagonal":
        return f"{level.stagger_index}-{'r' if level.stagger_axis == 'y' else 'q'}"
    if level.orientation not in ("orthogonal", "isometric"):
        raise BadInput(f"it is {quote(level.orientation)}, and clew reads orthogonal, isometric and hexagonal maps")
    return None
