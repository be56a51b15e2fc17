"""Words on a map: their shapes, and room for each where it hides the least."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from clew.draw.colours import WHITE, Colour
from clew.draw.strokes import Points

FONTS = "DejaVuSans.ttf", "Arial Unicode.ttf", "Arial.ttf", "arial.ttf"  # Pillow's own has few accented letters
CELL = 3  # pixels to a side of the squares in which room is counted
TAKEN = 10**6


class Word(NamedTuple):
    """Text by its middle, turned clockwise by `angle` degrees. A `halo` keeps it legible over lines."""

    text: str
    middle: Points
    size: float
    colour: Colour
    angle: float = 0
    halo: bool = True

    @property
    def width(self) -> float:
        """Its length in pixels."""
        return float(_font(100).getlength(self.text)) * self.size / 100

    def covered(self) -> Points:
        """Return points that are spread all over it."""
        along, across = (np.arange(-half, half + CELL, CELL - 1) for half in (self.width / 2 + 1, self.size / 2))
        spots = (along[:, None] + 1j * across).ravel() * np.exp(1j * np.radians(self.angle))
        covered: Points = self.middle + np.column_stack([spots.real, spots.imag])
        return covered

    def paint(self, image: Image.Image, fineness: int) -> None:
        """Write it on a picture that is drawn at a multiple of its size."""
        width, height = round((self.width + self.size) * fineness), round(2 * self.size * fineness)
        patch = Image.new("RGBA", (width, height), (*WHITE, 0))
        font, edge = _font(round(self.size * fineness)), round(self.size * fineness / 7) * self.halo
        place = width / 2, height / 2
        ImageDraw.Draw(patch).text(place, self.text, self.colour, font, "mm", stroke_width=edge, stroke_fill=WHITE)
        patch = patch.rotate(-self.angle, Image.Resampling.BICUBIC, expand=True)
        image.paste(patch, tuple((self.middle * fineness - np.divide(patch.size, 2)).round().astype(int)), patch)


class Room:
    """How much each part of a picture shows already."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.used = np.pad(np.zeros(np.floor_divide(size, CELL), np.int64), 1, constant_values=TAKEN)

    def _cells(self, points: Points) -> tuple[Any, ...]:
        return tuple(np.clip(points // CELL + 1, 0, np.subtract(self.used.shape, 1)).astype(int).T)

    def take(self, points: Points, worth: int = TAKEN) -> None:
        """Note that something is shown at these points. Words may hide what is worth less than `TAKEN`."""
        cells = self._cells(points)
        self.used[cells] = np.maximum(self.used[cells], worth)

    def keep_clear(self) -> None:
        """Let no further word hide anything."""
        self.used[self.used > 0] = TAKEN

    def place(self, choices: Iterable[Word]) -> list[Word]:
        """Take the choice that hides the least, or none if each would hide other words or leave the picture."""
        costs = [(self.used[self._cells(word.covered())].sum(), word) for word in choices]
        chosen = [word for cost, word in sorted(costs, key=lambda choice: choice[0])[:1] if cost < TAKEN]
        for word in chosen:
            self.take(word.covered())
        return chosen

    def beside(self, word: Word, radius: float) -> list[Word]:
        """Place a word next to a round mark at its middle: to one side, or above or below."""
        right, down = np.array([word.width, word.size]) / 2 + radius + 5
        aside = right - 3 * radius  # with one end at the mark
        ways = [(right, 0), (-right, 0), *((x, y) for x in (0, aside, -aside) for y in (-down, down))]
        return self.place(word._replace(middle=word.middle + np.array(way)) for way in ways)


@cache
def _font(size: int) -> Any:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
