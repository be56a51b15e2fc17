"""The moves that lead from a cell to its neighbours, as tables over a flat, padded grid, and what follows from them."""

import itertools
import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers
from clew.search.orders import Heuristic
from clew.spaces.grids.heuristics import Euclidean, FlatOctile, Octile, Prices
from clew.spaces.grids.parts import label_parts

Direction = tuple[int, ...]


class Neighbourhood:
    """One entry for each move. A subclass says which heuristics and methods are right for them; by default none."""

    heuristics: tuple[str, ...] = ()  # best first
    jumpable = False  # jump point search knows these moves
    cross = False  # they are north, east, south and west, for which breadth-first search has a kernel
    handed = False  # the first four are those, so that a wall can be followed
    slanted = False  # some pass beside other cells, so that a node to avoid must become a wall
    cut_corners = False
    # Where every other line of cells is shoved along: a cell is in one if `cell % outer // stride % 2 == parity`.
    stagger: tuple[int, int, int] | None = None
    shift: Numbers  # what is then added to each offset

    def __init__(
        self, directions: list[Direction], strides: Direction, sides: tuple[float, ...], bars: list[int]
    ) -> None:
        self.strides, self.sides = strides, sides  # of the padded grid, and of a cell
        self.direction: Numbers = np.array(directions, np.int32)  # the change along each axis
        self.offset: Numbers = (self.direction @ strides).astype(np.int32)  # the change in the cell's number
        self.vectors: Costs = np.multiply(self.direction, sides)
        self.length: Costs = np.array([math.hypot(*change) for change in self.vectors])  # as it is charged
        self.bars: Numbers = np.array(bars, np.int32)  # a bit for each move that a wall at this one's end rules out
        self.guards_corners = any(bits.bit_count() > 1 for bits in bars)
        self.regular = bool((self.length == self.length[0]).all())

    def heads(self, numbers: Numbers) -> Numbers:
        """Return where each move leads, in a row for each cell."""
        return numbers[:, None] + self.offset

    def centres(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Return where the middles of some cells lie, counted in `sides` from that of the first."""
        return cells

    def prices(self, costs: Costs) -> Costs:
        """Return the eight prices that `heuristic` needs, given the least that each move costs."""
        return np.full(8, costs.min())

    def heuristic(self, name: str, prices: Prices, goals: list[int]) -> Heuristic:
        """Return one of `heuristics`."""
        raise NotImplementedError

    def parts(self, is_open: NDArray[np.bool_]) -> NDArray[Any]:
        """Give each open cell a number, such that no move leads from one number to another."""
        return label_parts(is_open, True)


class Square(Neighbourhood):
    """Squares or cubes. Straight moves come first, and in two dimensions they go clockwise from north."""

    def __init__(self, padded_shape: Direction, diagonal: bool, cut_corners: bool, sides: tuple[float, ...]) -> None:
        axes = len(padded_shape)
        straight = [tuple(sign * (axis == along) for axis in range(axes)) for sign in (-1, 1) for along in range(axes)]
        if axes == 2:
            straight = [(-1, 0), (0, 1), (1, 0), (0, -1)]
        slanted = [move for move in itertools.product((-1, 0, 1), repeat=axes) if sum(map(abs, move)) > 1]
        directions = straight + slanted if diagonal else straight

        def passes(move: Direction, other: Direction) -> bool:
            beside = all(part in (0, whole) for part, whole in zip(other, move, strict=True))
            return other == move or (beside and not cut_corners)

        bars = [sum(passes(move, other) << bit for bit, move in enumerate(directions)) for other in directions]
        super().__init__(directions, tuple(math.prod(padded_shape[axis + 1 :]) for axis in range(axes)), sides, bars)
        self.slanted, self.cut_corners, self.handed = diagonal, diagonal and cut_corners, axes == 2
        self.heuristics = "octile" if diagonal else "manhattan", "euclidean"
        self.jumpable, self.cross = axes == 2 and diagonal and len(set(sides)) == 1, axes == 2 and not diagonal

    def prices(self, costs: Costs) -> Costs:
        """Return the cost of one step along each set of axes."""
        price = np.zeros(8)
        price[np.abs(self.direction) @ np.array([4, 2, 1][3 - len(self.strides) :], int)] = costs
        for together, one, others in (3, 1, 2), (5, 1, 4), (6, 2, 4), (7, 1, 6):
            price[together] = price[together] or price[one] + price[others]
        return price

    def heuristic(self, name: str, prices: Prices, goals: list[int]) -> Heuristic:
        return (Euclidean if name == "euclidean" else FlatOctile if self.handed else Octile)(
            self.strides, prices, goals
        )

    def parts(self, is_open: NDArray[np.bool_]) -> NDArray[Any]:
        return label_parts(is_open, self.cut_corners)


class PricedDiagonals(Square):
    """Squares or cubes on which every diagonal step counts as `cost` straight ones."""

    def __init__(self, padded_shape: Direction, cut_corners: bool, sides: tuple[float, ...], cost: float) -> None:
        super().__init__(padded_shape, True, cut_corners, sides)
        self.length[2 * len(sides) :] = cost * sides[0]
        self.heuristics, self.regular, self.jumpable = ("octile",), cost == 1, self.jumpable and 1 <= cost < 2

    def prices(self, costs: Costs) -> Costs:
        """A cheap diagonal may zigzag along one axis, and straight steps may stand in for a dear one."""
        prices: Costs = np.minimum(np.bitwise_count(np.arange(8)) * costs[0], costs[-1])
        return prices


square = lru_cache(64)(Square)
