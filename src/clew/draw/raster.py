"""Scenes as pixels. A route through a plain maze takes the quickest way: a byte a pixel, and no pen to load."""

from itertools import pairwise

import numpy as np
from PIL import Image

from clew.draw.colours import ROUTE_SHADES, spread
from clew.draw.ground import paint_cells
from clew.draw.scene import Cells, Scene, View, filled_in
from clew.draw.sheet import Panel, Sheet


def paint(scene: Scene, view: View) -> Image.Image:
    """Return the picture of a scene."""
    image, line = paint_cells(scene, view), scene.line
    if (
        line is not None and not len(view.grid.portals.tail) and not scene.jumps and not scene.figures
    ):  # it shows its own ends
        if view.cramped:
            return image
        if not view.blocky and image.mode == "P" and scene.wash is None and _runs_square(line):
            _lay_bars(image, filled_in(line) - view.corner, int(view.scale))
            return image
    from clew.draw.pen import draw_shapes

    return draw_shapes(image, scene, view)


def paint_sheet(sheet: Sheet) -> Image.Image:
    """Return the picture of a sheet."""
    panels = [paint(panel.scene, panel.view) if isinstance(panel, Panel) else panel.paint() for panel in sheet.panels]
    if not sheet.labels:
        return panels[0]
    from clew.draw.pen import set_page

    return set_page(sheet, panels)


def _runs_square(line: Cells) -> bool:
    return not np.diff(line, axis=0).all(axis=1).any()


def _lay_bars(image: Image.Image, cells: Cells, scale: int) -> None:
    """Draw each step as a bar from the middle of one cell to the middle of the next, and each end as a square."""
    shades, corners = spread(ROUTE_SHADES, len(cells)).tolist(), (cells[:, ::-1] * scale).tolist()
    bars = [(*step, shade, round(0.28 * scale)) for step, shade in zip(pairwise(corners), shades, strict=False)]
    ends = [(corners[end], corners[end], shades[end], round(0.1 * scale)) for end in (0, -1)]
    for (x, y), (next_x, next_y), shade, inset in bars + ends:
        far = scale - inset
        image.paste(shade, (min(x, next_x) + inset, min(y, next_y) + inset, max(x, next_x) + far, max(y, next_y) + far))
