"""The colours of every drawing, and where each stands in a palette of one byte."""

import colorsys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Bytes = NDArray[np.uint8]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
PAPER, GREY, SLATE = (243, 245, 249), (88, 98, 118), (33, 41, 60)
BLUE, RED, AMBER, LINK = (20, 90, 255), (245, 30, 50), (255, 196, 0), (0, 160, 150)
UNMAPPED, TOO_CLOSE = (176, 183, 196), (240, 208, 214)  # what a robot has not seen, and what its clearance closes
BLUE, RED, AMBER = (20, 90, 255), (245, 30, 50), (255, 196, 0)
FRONTIER, RULED = (250, 125, 20), (215, 216, 220)

# A ramp is the colours that it passes through, evenly spaced.
ROUTE = BLUE, (150, 50, 200), RED
EXPLORED = (255, 238, 160), (186, 230, 164), (104, 202, 196)  # pale, so that a route stands out on it
HEAT = (255, 243, 176), (253, 187, 84), (238, 108, 77), (176, 52, 124), (88, 48, 156)
SIDES = (160, 195, 255), (255, 170, 170)
TAKEN = (0, 200, 110), (0, 200, 110)  # for floor
COSTS = (252, 251, 247), (214, 203, 182), (138, 120, 100)
HEIGHTS = (158, 196, 150), (226, 222, 172), (206, 176, 140), (252, 250, 248)
GOLDEN = 0.381966  # of a turn: the step between hues that keeps any run of them far apart

WALL, FLOOR, UNKNOWN, MARGIN, CLEAR = 0, 1, 252, 253, 255
WASH_SHADES, ROUTE_SHADES, GREY_SHADES = range(2, 114), range(114, 242), range(242, 252)


def distinct(count: int, saturation: float) -> list[Colour]:
    """Return colours of which any few in a row are far apart."""
    parts = (colorsys.hsv_to_rgb((0.61 + GOLDEN * n) % 1, saturation, 0.9 - 0.1 * (n % 3)) for n in range(count))
    return [(round(255 * red), round(255 * green), round(255 * blue)) for red, green, blue in parts]


def ramp(stops: Sequence[Colour], count: int) -> Bytes:
    """Return this many colours along a ramp, one a row."""
    places = np.linspace(0, len(stops) - 1, count)
    channels = [np.interp(places, range(len(stops)), channel) for channel in zip(*stops, strict=True)]
    return np.column_stack(channels).round().astype(np.uint8)


def spread(shades: range, count: int) -> Bytes:
    """Return this many places in the palette, from the first of `shades` to the last."""
    return np.linspace(shades[0], shades[-1], count).round().astype(np.uint8)


def palette(wash: Sequence[Colour], stark: bool) -> Bytes:
    """Return all 256 colours, with walls and floor in black and white if `stark`. The greys are for letters."""
    plan = (BLACK, WHITE) if stark else (SLATE, PAPER)
    ramps = (wash, WASH_SHADES), (ROUTE, ROUTE_SHADES), ((SLATE, WHITE), GREY_SHADES)
    shaded = (ramp(stops, len(shades)) for stops, shades in ramps)
    return np.vstack([plan, *shaded, UNMAPPED, TOO_CLOSE, AMBER, WHITE]).astype(np.uint8)
