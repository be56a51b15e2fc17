"""The colours of marks: how far one is from the maze's own, and what to call it."""

import colorsys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.spaces.grids.cells import Cell
from clew.spaces.mazes.ends import MARK, Landmark

HUES = {15: "red", 42: "orange", 68: "yellow", 170: "green", 260: "blue", 335: "purple", 360: "red"}  # up to, degrees
STARTS_FIRST = "white", "grey", "green", "yellow", "orange", "red", "purple", "blue"
DISTINCT = 50  # of 255: the least distance from every blend of wall and floor


def name_of(colour: Iterable[float]) -> str:
    """Return the everyday name of a colour.

    >>> name_of((20, 180, 60))
    'green'
    """
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    if saturation < 0.25:
        return "white" if value > 0.6 else "grey"
    return next(name for bound, name in HUES.items() if 360 * hue <= bound)


def off_line(colours: NDArray[Any], direction: NDArray[Any]) -> NDArray[np.float32]:
    """Return how far each colour, one a row, lies from the line through black in this direction."""
    unit = (direction / max(np.linalg.norm(direction), 1e-9)).astype(np.float32)
    points = colours.astype(np.float32)
    squares = np.einsum("ij,ij->i", points, points) - np.einsum("ij,j->i", points, unit) ** 2
    distances: NDArray[np.float32] = np.sqrt(np.maximum(squares, 0))
    return distances


def as_landmark(cell: Cell, colour: str) -> Landmark:
    """Name a mark. Green is a likelier start than red, and red than blue."""
    return Landmark(cell, f"the {colour} mark", MARK, 2 + STARTS_FIRST.index(colour))
