"""Round lines, circles and words on pixels."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from clew.draw.colours import GREY_SHADES, WHITE, ramp
from clew.draw.scene import Scene, View
from clew.draw.sheet import Sheet
from clew.draw.strokes import Circle, circles, dashes, strokes

FINEST = 10_000_000  # pixels that may be drawn in order to be averaged into smooth edges


def draw_shapes(image: Image.Image, scene: Scene, view: View) -> Image.Image:
    """Add a scene's line, unless its cells were coloured, and its marks."""
    fineness = min(int((FINEST / (image.width * image.height)) ** 0.5), 3)
    if fineness < 2:  # so large a picture is seen reduced, which smooths it anyway
        _draw(ImageDraw.Draw(image), scene, view, 1)
        return image
    layer = Image.new("RGBA", (image.width * fineness, image.height * fineness))
    _draw(ImageDraw.Draw(layer), scene, view, fineness)
    image, layer = image.convert("RGB"), layer.reduce(fineness)
    image.paste(layer, mask=layer)
    return image


def _draw(pen: ImageDraw.ImageDraw, scene: Scene, view: View, fineness: int) -> None:
    for stroke in [*dashes(scene, view), *(() if view.blocky else strokes(scene, view))]:
        # Only a line of odd width has a middle pixel, on which its round corners can be centred.
        points, radius = (stroke.points * fineness).astype(int), int(stroke.width * fineness / 2)
        pen.line(points.ravel().tolist(), stroke.colour, 2 * radius + 1)
        for point in points.tolist():
            pen.circle(point, radius, stroke.colour)
    draw_circles(pen, circles(scene, view), fineness)


def draw_circles(pen: ImageDraw.ImageDraw, marks: Iterable[Circle], fineness: int) -> None:
    """Draw circles at a multiple of their size."""
    for centre, size, fill, edge, edge_width, text in marks:
        middle = (centre * fineness).astype(int).tolist()
        pen.circle(middle, round(size * fineness), fill, edge, round(edge_width * fineness))
        if text:
            pen.text(middle, text, edge, ImageFont.load_default(1.3 * size * fineness), "mm", stroke_width=size / 30)


def set_page(sheet: Sheet, panels: list[Image.Image]) -> Image.Image:
    """Put painted panels on a page with the sheet's words and colour bars."""
    first = panels[0]
    # One huge panel stays at a byte a pixel; its palette holds the colours of the words and bars too.
    frugal = len(panels) == 1 and first.mode == "P"
    top = first.height if frugal else 0
    page = Image.new("RGB", (sheet.size[0], sheet.size[1] - top), WHITE)
    pen = ImageDraw.Draw(page)
    for label in sheet.labels:
        font, anchor = ImageFont.load_default(label.size), "rs" if label.ends_here else "ls"
        weight = label.size / 60 if label.bold else 0
        pen.text((label.x, label.y - top), label.text, label.colour, font, anchor, stroke_width=weight)
    for bar in sheet.bars:
        page.paste(Image.fromarray(np.tile(ramp(bar.ramp, bar.width), (bar.height, 1, 1))), (bar.x, bar.y - top))
    if frugal:
        footer, page = (
            page.quantize(palette=first, dither=Image.Dither.NONE),
            Image.new("P", sheet.size, GREY_SHADES[-1]),
        )
        page.putpalette(first.getpalette() or [])
        page.paste(footer, (0, top))
    for panel, image in zip(sheet.panels, panels, strict=True):
        page.paste(image, (panel.x, panel.y))
    return page
