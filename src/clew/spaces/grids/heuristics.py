"""What the way to the goal would cost if there were no walls and every cell were as cheap as the cheapest."""

import cython

from clew.search.orders import Heuristic

if not cython.compiled:
    from clew.search.machine import sqrt

Prices = tuple[float, ...]  # of one step along each set of axes, indexed by bits: 4 is deep, 2 down and 1 across


class Octile(Heuristic):
    """The Manhattan distance to the box round the goals or, with diagonal moves, the octile distance."""

    def __init__(self, strides: tuple[int, ...], price: Prices, goals: list[int]) -> None:
        self.calls_python = False
        self.plane = strides[0] if len(strides) == 3 else 2**31
        self.row = strides[len(strides) - 2]
        self.price = price
        self.low0 = self.low1 = self.low2 = 2**31 - 1
        self.high0 = self.high1 = self.high2 = 0
        for goal in goals:
            self._cover(goal)

    def _cover(self, goal: int) -> None:
        deep, down, across = goal // self.plane, goal % self.plane // self.row, goal % self.row
        self.low0, self.low1, self.low2 = min(self.low0, deep), min(self.low1, down), min(self.low2, across)
        self.high0, self.high1, self.high2 = max(self.high0, deep), max(self.high1, down), max(self.high2, across)

    def estimate(self, node: int) -> float:
        cell = node
        deep, down, across = cell // self.plane, cell % self.plane // self.row, cell % self.row
        return self.measure(
            max(self.low0 - deep, deep - self.high0, 0),
            max(self.low1 - down, down - self.high1, 0),
            max(self.low2 - across, across - self.high2, 0),
        )

    def measure(self, deep: int, down: int, across: int) -> float:
        """Move along all three axes while each has a gap, then along two, then along the last."""
        least, most = min(deep, down, across), max(deep, down, across)
        middle = max(min(deep, down), min(max(deep, down), across))
        return (
            least * self.price[7]
            + (middle - least) * self.price[4 * (deep > least) + 2 * (down > least) + (across > least)]
            + (most - middle) * self.price[4 * (deep > middle) + 2 * (down > middle) + (across > middle)]
        )


class FlatOctile(Octile):
    """The same in two dimensions, in a third of the time."""

    def estimate(self, node: int) -> float:
        cell = node
        row, column = cell // self.row, cell % self.row
        down, across = max(self.low1 - row, row - self.high1, 0), max(self.low2 - column, column - self.high2, 0)
        both = min(down, across)
        return both * self.price[3] + (down - both) * self.price[2] + (across - both) * self.price[1]


class Euclidean(Octile):
    """The Euclidean distance. It is measured in steps across, since the square of a cost could overflow."""

    def __init__(self, strides: tuple[int, ...], price: Prices, goals: list[int]) -> None:
        super().__init__(strides, price, goals)
        self.depth: float = self.price[4] / (self.price[1] or 1)
        self.height: float = self.price[2] / (self.price[1] or 1)

    def measure(self, deep: int, down: int, across: int) -> float:
        return self.price[1] * sqrt((deep * self.depth) ** 2 + (down * self.height) ** 2 + 1.0 * across * across)


class HexDistance(Octile):
    """The steps between hexagons. A step along a line covers two half cells, and one across lines covers one."""

    def __init__(self, strides: tuple[int, ...], price: Prices, goals: list[int], columns: bool, parity: int) -> None:
        self.columns, self.parity = columns, parity  # whether lines are columns, and which of them are shoved
        super().__init__(strides, price, goals)

    def _cover(self, goal: int) -> None:
        line, half = self._line(goal), self._half(goal)
        self.low1, self.low2 = min(self.low1, line), min(self.low2, half)
        self.high1, self.high2 = max(self.high1, line), max(self.high2, half)

    def _line(self, cell: int) -> int:
        return cell % self.row if self.columns else cell // self.row

    def _half(self, cell: int) -> int:
        return 2 * (cell // self.row if self.columns else cell % self.row) + (self._line(cell) & 1 == self.parity)

    def estimate(self, node: int) -> float:
        line, half = self._line(node), self._half(node)
        lines, halves = max(self.low1 - line, line - self.high1, 0), max(self.low2 - half, half - self.high2, 0)
        return self.price[0] * max(lines, (lines + halves + 1) >> 1)
