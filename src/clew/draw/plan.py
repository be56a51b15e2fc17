"""A drawing that is made of shapes alone, such as a street map, and its pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from clew.draw.colours import PAPER, Colour
from clew.draw.ground import paint_cells
from clew.draw.lettering import Word
from clew.draw.pen import FINEST, draw_circles
from clew.draw.sheet import Panel
from clew.draw.strokes import Circle, Points, dashes


class Fill(NamedTuple):
    """A polygon: its outline, and then its holes."""

    rings: Sequence[Points]
    colour: Colour


class Lines(NamedTuple):
    """Lines of one width and colour."""

    lines: Sequence[Points]
    width: float
    colour: Colour


class Plan(NamedTuple):
    """Shapes from the bottom up, and the place of their top left corner on a sheet."""

    size: tuple[int, int]
    fills: Sequence[Fill]
    lines: Sequence[Lines]
    circles: Sequence[Circle]
    x: int = 0
    y: int = 0
    words: Sequence[Word] = ()
    ground: Panel | None = None  # a grid, in place of blank paper

    def paint(self) -> Image.Image:
        """Return its picture, drawn larger and then reduced so that its edges are smooth."""
        fineness = max(min(int((FINEST / (self.size[0] * self.size[1])) ** 0.5), 3), 1)
        paper = paint_cells(*self.ground[:2]).convert("RGB") if self.ground else Image.new("RGB", self.size, PAPER)
        image = paper.resize((self.size[0] * fineness, self.size[1] * fineness), Image.Resampling.NEAREST)
        pen = ImageDraw.Draw(image)
        for rings, colour in self.fills:
            corner = (rings[0].min(axis=0) * fineness).astype(int)
            mask = Image.new("1", tuple((rings[0].max(axis=0) * fineness - corner + 2).astype(int).tolist()))
            for place, ring in enumerate(rings):
                ImageDraw.Draw(mask).polygon((ring * fineness - corner).ravel().tolist(), fill=int(place == 0))
            image.paste(colour, tuple(corner.tolist()), mask)
        links = [Lines([dash.points], *dash[1:]) for dash in dashes(*self.ground[:2])] if self.ground else []
        for lines, width, colour in *links, *self.lines:
            radius = int(width * fineness / 2)
            for line in lines:
                points = (line * fineness).astype(int)
                pen.line(points.ravel().tolist(), colour, 2 * radius + 1)
                for point in points.tolist() if radius > 2 else ():  # a thin line needs no round corners
                    pen.circle(point, radius, colour)
        draw_circles(pen, self.circles, fineness)
        for word in self.words:
            word.paint(image, fineness)
        return image.reduce(fineness)
