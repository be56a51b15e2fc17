"""The moves that lead from a cell to its neighbours, as tables over a flat, padded grid."""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from clew.search.arrays import Costs, Numbers


class Moves(NamedTuple):
    """One entry for each move. Straight moves come first, and in two dimensions they go clockwise from north."""

    direction: Numbers  # the change along each axis
    offset: Numbers  # the change in the cell's number
    length: Costs
    bars: Numbers  # a bit for each move that a wall at the end of this one rules out
    guards_corners: bool  # some wall rules out more than the move into it
    strides: tuple[int, ...]


@lru_cache(64)
def moves_for(padded_shape: tuple[int, ...], diagonal: bool, cut_corners: bool, cell_size: tuple[float, ...]) -> Moves:
    """Work out the tables for one kind of grid."""
    axes = len(padded_shape)
    strides = tuple(math.prod(padded_shape[axis + 1 :]) for axis in range(axes))
    straight = [tuple(sign * (axis == along) for axis in range(axes)) for sign in (-1, 1) for along in range(axes)]
    if axes == 2:
        straight = [(-1, 0), (0, 1), (1, 0), (0, -1)]
    slanted = [move for move in itertools.product((-1, 0, 1), repeat=axes) if sum(map(abs, move)) > 1]
    directions = straight + slanted if diagonal else straight

    def passes(move: tuple[int, ...], other: tuple[int, ...]) -> bool:
        beside = all(part in (0, whole) for part, whole in zip(other, move, strict=True))
        return other == move or (beside and not cut_corners)

    bars = [sum(passes(move, other) << bit for bit, move in enumerate(directions)) for other in directions]
    table = np.array(directions, np.int32)
    lengths = np.array([math.hypot(*sides) for sides in table * cell_size])
    offsets = (table @ strides).astype(np.int32)
    return Moves(table, offsets, lengths, np.array(bars, np.int32), diagonal and not cut_corners, strides)


def summable(lengths: Costs) -> Costs:
    """Round lengths in their last digits, so that they add up exactly and equal routes tie in any order of steps."""
    fraction, exponent = np.frexp(lengths)
    rounded: Costs = np.ldexp(np.round(fraction * 2.0**37), exponent - 37)
    return rounded
