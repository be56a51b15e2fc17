"""Everything that is drawn cell by cell: walls, costs, hills, washes, and a route whose cells are too small for a line.

It all goes onto one canvas of a byte a cell. On a flat grid that is the picture; otherwise it is laid over one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.draw import colours
from clew.draw.colours import FLOOR, MARGIN, ROUTE_SHADES, UNKNOWN, WALL, WASH_SHADES, Bytes
from clew.draw.scene import Cells, Scene, View, filled_in
from clew.spaces.grids.grid import Grid

FADED = 3 * [round(140 + 0.45 * level) for level in range(256)]  # for a maze whose walls would outshout its route
RULE = colours.GREY_SHADES[-3]


def paint_cells(scene: Scene, view: View) -> Image.Image:
    """Return the grid and its wash at the view's size, with the route too if the view is blocky."""
    if view.picture and scene.wash is None:
        picture = view.resized(view.picture, smooth=True)
        return picture.point(FADED) if view.dense and scene.line is not None else picture.copy()
    # A strong reduction looks at a sample. An odd stride meets the walls and corridors of a maze equally often.
    stride = 1 if view.honeycomb else int(1 / (3 * view.zoom)) | 1
    sample = tuple(slice(span.start, span.stop, stride) for span in view.window)
    canvas = (scene.wash.shades if scene.wash else view.grid.open)[sample].astype(np.uint8)
    if view.blocky and scene.line is not None:
        cells = np.vstack([*map(filled_in, scene.stretches())])
        _colour_route(canvas, cells - view.corner, view.pen / view.scale)
    if not view.picture:
        _tell_walls_apart(canvas, view.grid, sample)
    # A maze at its own size keeps its own black and white.
    palette = colours.palette(scene.wash.ramp if scene.wash else colours.EXPLORED, view.scale == 1 and view.flat)
    image = Image.fromarray(canvas)
    if view.flat:
        image.putpalette(palette.tobytes())
        return _ruled(view.resized(image), view)
    opacity = np.full(len(palette), 255, np.uint8)
    opacity[[WALL, FLOOR]] = 0 if view.picture else 255, 0
    opacity[WASH_SHADES] = 255 * (scene.wash.opacity if scene.wash else 0)
    image.putpalette(np.column_stack([palette, opacity]).tobytes(), "RGBA")
    ground = view.resized(view.picture, smooth=True).copy() if view.picture else _land(view, sample)
    layer = image.convert("RGBA").resize(ground.size, Image.Resampling.NEAREST)
    ground.paste(layer, mask=layer)
    return _ruled(view.resized(ground, smooth=view.grid.relief is not None and not view.blocky), view)


def _ruled(image: Image.Image, view: View) -> Image.Image:
    """Draw a faint line along the top and the left of each open cell, if the view has room for that."""
    if view.ruled:
        edges = np.ones((int(view.scale),) * 2, bool)
        edges[1:, 1:] = False
        mask = Image.fromarray(np.kron(view.grid.open[view.window], edges))
        image.paste(RULE if image.mode == "P" else colours.RULED, mask=mask)
    return image


def _tell_walls_apart(canvas: Bytes, grid: Grid, sample: tuple[slice, ...]) -> None:
    if grid.clearance:
        canvas[(canvas == WALL) & grid.bare.open[sample]] = MARGIN
    if grid.unmapped is not None:
        canvas[(canvas <= FLOOR) & grid.unmapped[sample]] = UNKNOWN


def _colour_route(canvas: Bytes, cells: Cells, width: float) -> None:
    """Colour a route's cells, and the open ones within half of `width`."""
    shades, reach = colours.spread(ROUTE_SHADES, len(cells)), int(width / 2)
    for offset in np.argwhere(np.ones((2 * reach + 1,) * 2)) - reach:
        if offset.any() and np.hypot(*offset) <= reach + 0.5:
            rows, columns = np.clip(cells + offset, 0, np.subtract(canvas.shape, 1)).T
            free = canvas[rows, columns] != WALL
            canvas[rows[free], columns[free]] = shades[free]
    canvas[tuple(cells.T)] = shades


def _land(view: View, sample: tuple[slice, ...]) -> Image.Image:
    """Return hills lit from the north-west, or costs from light to dark."""
    grid = view.grid
    if grid.relief is None:
        return Image.fromarray(_tinted(grid.costs[sample], colours.COSTS))
    heights = grid.relief[sample].astype(np.float32)
    light = _sunlight(heights, [side * sample[0].step for side in grid.cell_size])
    return Image.fromarray(np.minimum(_tinted(heights, colours.HEIGHTS) * light[..., None], 255).astype(np.uint8))


def _tinted(values: NDArray[Any], ramp: tuple[colours.Colour, ...]) -> Bytes:
    """Colour values along a ramp, which a few outliers do not stretch."""
    known = values[np.isfinite(values)]
    low, high = np.percentile(known[:: len(known) // 100_000 | 1], [1, 99]) if len(known) else (0, 1)
    if low == high:
        low, high = known.min(), known.max()
    share = np.clip((values - low) / (high - low or 1), 0, 1)
    tints: Bytes = colours.ramp(ramp, 256)[(255 * share).astype(np.uint8)]
    return tints


def _sunlight(heights: NDArray[np.float32], sides: list[float]) -> NDArray[np.float32]:
    """Return how bright each cell is beside level ground, by Lambert's law, with the sun 45 degrees up."""
    if min(heights.shape) < 2:
        return np.ones_like(heights)
    known = np.where(np.isfinite(heights), heights, np.nan)
    southward, eastward = (np.nan_to_num(slope, copy=False) for slope in np.gradient(known, *sides))
    # Gentle land is exaggerated, as on any relief map, until its typical slope can be seen.
    steepen = max(0.3 / (float(np.hypot(southward, eastward).mean()) or 1), 1)
    facing = (1 + steepen * (southward + eastward) * 0.5**0.5) / np.sqrt(1 + steepen**2 * (southward**2 + eastward**2))
    light: NDArray[np.float32] = 0.55 + 0.4 * np.maximum(facing, 0)
    return light
