"""Gilmore and Gomory's linear program: cover the items with fractions of patterns, each a way to fill one bin.

The simplex method gives each size a price, and a knapsack finds the dearest pattern, which joins the basis. The prices
are floats, but no proof rests on them: whatever whole worths they are rounded to, the items' total worth over that of
the richest bin is a true bound (Farley, 1990).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from clew.constraints.exact import lots
from clew.constraints.packing.cardinality import begin, slices
from clew.constraints.packing.stock import Stock, Wholes

WHOLE_BIN = 1 << 30  # the worth of a price of 1
NOISE = 1e-7


class ColumnGeneration:
    """The program for one stock. `worths` and `richest` prove the best `bound` so far."""

    def __init__(self, stock: Stock, known: Wholes | None = None) -> None:
        self.stock, kinds = stock, len(stock.sizes)
        most = np.minimum(stock.counts, stock.capacity // np.maximum(stock.sizes, 1))
        self.lot_kind, self.lot = np.array([(kind, lot) for kind in range(kinds) for lot in lots(int(most[kind]))]).T
        self.weights: list[int] = (stock.sizes[self.lot_kind] * self.lot).tolist()
        self.basis: Wholes = np.diag(most)  # a pattern in each row
        self.inverse = np.diag(1 / most)
        # Uneven demands keep the simplex method from going in circles.
        self.uses = (stock.counts + NOISE * (1 + np.arange(kinds) * 0.618 % 1)) / most
        self.known = self.basis.copy() if known is None else np.minimum(known, most)
        self.worths, self.richest, self.total = np.zeros(kinds, np.int64), 1, 0

    @property
    def bound(self) -> int:
        return -(-self.total // self.richest)

    def solve(self) -> Iterator[int]:
        """Improve until no pattern helps, and yield the work done along the way."""
        kinds, (rows, columns) = len(self.uses), np.nonzero(self.known)
        entries = self.known[rows, columns]
        for _ in range(100 * kinds):
            yield 10_000 + kinds * kinds // 2
            prices = self.inverse.sum(axis=0)
            gains = np.bincount(rows, entries * prices[columns])
            if len(gains) and gains.max() > 1 + NOISE:
                pattern = self.known[gains.argmax()].astype(float)
            else:
                pattern = np.zeros(kinds)
                yield from self._fill(pattern, (np.clip(prices, 0, 2) * WHOLE_BIN).astype(np.int64))
                if (pattern * prices).sum() <= 1 + NOISE:
                    return
            self._enter(pattern)

    def _fill(self, pattern: NDArray[np.float64], worths: Wholes) -> Iterator[int]:
        """Find the richest pattern or, if that is slow, one that is rich enough to help."""
        core = begin((worths[self.lot_kind] * self.lot).tolist(), self.weights, self.stock.capacity)
        done = 0
        for _ in slices(core):
            yield 2 * (core.expanded - done)
            done = core.expanded
            if done > 50 * len(self.weights) and core.best > WHOLE_BIN * (1 + 1e-4):
                richest = core.upper_bound
                break
        else:
            richest = max(core.best, 1)
        chosen = core.chosen()
        np.add.at(pattern, self.lot_kind[chosen], self.lot[chosen])
        total = int(worths @ self.stock.counts)
        if total * self.richest > self.total * richest:
            self.worths, self.richest, self.total = worths, richest, total

    def _enter(self, pattern: NDArray[np.float64]) -> None:
        used = np.flatnonzero(pattern)
        direction = (self.inverse[:, used] * pattern[used]).sum(axis=1)
        steps = np.where(direction > NOISE, self.uses / np.maximum(direction, NOISE), np.inf)
        leaving = int(steps.argmin())
        if steps[leaving] < np.inf:
            row, changed = self.inverse[leaving] / direction[leaving], np.flatnonzero(np.abs(direction) > 1e-13)
            self.inverse[changed] -= direction[changed, None] * row
            self.uses = np.maximum(self.uses - steps[leaving] * direction, 0)
            self.inverse[leaving], self.uses[leaving], self.basis[leaving] = row, steps[leaving], pattern


class Rounding:
    """A packing made by using the program's patterns a whole number of times. Items not yet packed have bin -1."""

    def __init__(self, stock: Stock) -> None:
        self.stock, self.left, self.bins = stock, stock.counts.copy(), 0
        self.packing = np.full(stock.counts.sum(), -1)
        self.patterns = np.zeros((0, len(self.left)), np.int64)

    def take(self, program: ColumnGeneration) -> None:
        """Use a program for the items that are left: each pattern as often as it is wholly used, and one at least."""
        kinds, ends = np.flatnonzero(self.left), np.cumsum(self.stock.counts)
        self.patterns = np.zeros((len(kinds), len(self.left)), np.int64)
        self.patterns[:, kinds] = program.basis
        times = (program.uses + 1e-4).astype(np.int64)
        times[program.uses.argmax()] = max(times.max(), 1)
        for row in np.flatnonzero(times):
            pattern = self.patterns[row]
            for kind in np.flatnonzero(pattern):
                number, start = min(pattern[kind] * times[row], self.left[kind]), ends[kind] - self.left[kind]
                self.packing[start : start + number] = self.bins + np.arange(number) // pattern[kind]
                self.left[kind] -= number
            self.bins += int(times[row])

    def rest(self) -> ColumnGeneration:
        """Return the program for the items that are left."""
        kinds = np.flatnonzero(self.left)
        return ColumnGeneration(
            Stock(self.stock.sizes[kinds], self.left[kinds], self.stock.capacity), self.patterns[:, kinds]
        )
