"""Hexagons as pixels. Lengths are counted in the distance between neighbours, from the picture's corner."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clew.draw.colours import GREY, WHITE
from clew.spaces.grids.hexagons import Hexagonal

PITCH, RADIUS = math.sqrt(3) / 2, 1 / math.sqrt(3)  # from one line of cells to the next, and from middle to corner
OUTLINED = 9  # pixels; smaller hexagons get no outline
SMOOTHED = 2_000_000  # pixels; a smaller picture is drawn at twice its size and reduced
STRIP = 1 << 18  # pixels that are looked up together


class Honeycomb:
    """Where the cells of a hexagonal grid lie."""

    def __init__(self, moves: Hexagonal, shape: tuple[int, ...]) -> None:
        self.moves, self.order = moves, -1 if moves.across else 1
        self.lines, self.places = shape[:: self.order]
        self.extent = np.array([(self.lines - 1) * PITCH + 2 * RADIUS, self.places + 0.5])[:: self.order]

    def shares(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Return how far down and across the picture the middle of each cell lies, from 0 to 1."""
        middles = self.moves.centres(cells) * (PITCH, 1)[:: self.order] + (RADIUS, 0.5)[:: self.order]
        return np.asarray(middles / self.extent)

    def cells_under(self, size: tuple[int, int]) -> NDArray[np.int32]:
        """Return the flat index of the cell under each pixel of a picture, or -1 if there is none."""
        down, across = ((np.arange(n) + 0.5) * side / n for n, side in zip(size[::-1], self.extent, strict=True))
        found, rows = np.empty(size[::-1], np.int32), STRIP // size[0] + 1
        for top in range(0, size[1], rows):
            found[top : top + rows] = self._cell_at(*(down[top : top + rows, None], across)[:: self.order])
        return found

    def _cell_at(self, depth: NDArray[Any], along: NDArray[Any]) -> NDArray[Any]:
        """A point lies in the hexagon whose middle is nearest, which is in the line before it or the one after."""
        before, gaps, places = np.floor((depth - RADIUS) / PITCH).astype(np.int32), [], []
        for line in before, before + 1:
            shifted = along - (line % 2 == self.moves.shoved) / 2
            places.append(np.floor(shifted).astype(np.int32))
            gaps.append((shifted - places[-1] - 0.5) ** 2 + (depth - RADIUS - line * PITCH) ** 2)
        line, place = before + (gaps[1] < gaps[0]), np.where(gaps[1] < gaps[0], places[1], places[0])
        inside = (line >= 0) & (line < self.lines) & (place >= 0) & (place < self.places)
        return np.where(inside, place * self.lines + line if self.moves.across else line * self.places + place, -1)

    def paint(self, cells: Image.Image, size: tuple[int, int]) -> Image.Image:
        """Turn a picture with a pixel for each cell into one of hexagons."""
        fineness = 2 if size[0] * size[1] < SMOOTHED else 1
        under = self.cells_under((size[0] * fineness, size[1] * fineness))
        pixels = np.vstack([np.asarray(cells.convert("RGB")).reshape(-1, 3), np.array(WHITE, np.uint8)])[under]
        if size[0] / self.extent[1] >= OUTLINED:
            edges = (np.diff(under, axis=0, prepend=-1) | np.diff(under, axis=1, prepend=-1)) != 0
            pixels[edges] = pixels[edges] // 2 + np.array(GREY, np.uint8) // 2
        return Image.fromarray(pixels).reduce(fineness)
