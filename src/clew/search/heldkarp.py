"""The cheapest order of a few stops, by dynamic programming over their subsets (Held and Karp, 1962).

Stop 0 is the start, and bit `i` of a subset stands for stop `i + 1`. The table has a row for each subset: the least
cost of leaving the start, calling at those stops in any order, and going on to each stop. Column 0 is the way home.
"""

import cython
import numpy as np

from clew.search.arrays import Costs, Reals, view

if not cython.compiled:
    from clew.search.machine import lowest_bit


class HeldKarp:
    """The table for a square matrix of costs, which may be negative or `inf`."""

    def __init__(self, costs: Costs) -> None:
        self.stops = len(costs)
        self.rows = 1 << (self.stops - 1)
        table = np.empty((self.rows, self.stops))
        table[0] = costs[0]
        self.costs: Reals = view(np.array(costs, float).reshape(-1))
        self.table: Reals = view(table.reshape(-1))
        self.expanded = 1

    def advance(self, work: int) -> bool:
        """Fill some more rows, and say whether all are filled."""
        end = min(self.expanded + work // self.stops + 1, self.rows)
        with cython.nogil:
            for subset in range(self.expanded, end):
                self._fill(subset)
        self.expanded = end
        return end == self.rows

    def _fill(self, subset: int) -> None:
        """Try each member as the last. Whole rows are cheaper than the cells that matter: no branch, and vectors."""
        stops, row = self.stops, subset * self.stops
        bit = lowest_bit(subset)
        spent = self._ending_at(subset, bit)
        for stop in range(stops):
            self.table[row + stop] = spent + self.costs[(bit + 1) * stops + stop]
        left = subset & (subset - 1)
        while left:
            bit = lowest_bit(left)
            spent = self._ending_at(subset, bit)
            for stop in range(stops):
                self.table[row + stop] = min(self.table[row + stop], spent + self.costs[(bit + 1) * stops + stop])
            left &= left - 1

    def _ending_at(self, subset: int, bit: int) -> float:
        return self.table[(subset ^ (1 << bit)) * self.stops + bit + 1]

    def order(self) -> list[int]:
        """Return the cheapest order, from the start."""
        subset, onward = self.rows - 1, [0]
        while subset:
            least, last, after = np.inf, 0, onward[0]
            for bit in range(self.stops - 1):
                if subset >> bit & 1:
                    cost = self._ending_at(subset, bit) + self.costs[(bit + 1) * self.stops + after]
                    if cost <= least:  # among equals the later stop goes last, so they stay in the order given
                        least, last = cost, bit
            subset ^= 1 << last
            onward.insert(0, last + 1)
        return [0, *onward[: self.stops - 1]]
