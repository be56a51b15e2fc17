"""The items to pack, as kinds of one size each, and quick bounds on the bins that they need."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.constraints.packing.bigints import MOST
from clew.messages import count

Wholes = NDArray[Any]  # 64-bit integers, or Python's own where those are too short


class Stock(NamedTuple):
    """Distinct sizes, largest first, and how many items have each."""

    sizes: Wholes
    counts: Wholes
    capacity: int

    @staticmethod
    def of(sizes: Wholes, counts: Wholes, capacity: int) -> "Stock":
        """Join equal neighbours among falling sizes."""
        starts = np.flatnonzero(np.concatenate(([True], sizes[1:] != sizes[:-1])))
        sizes = sizes.astype(np.int64 if capacity <= MOST else object, copy=False)
        return Stock(sizes[starts], np.add.reduceat(counts, starts), capacity)

    def items(self) -> Wholes:
        """Return each item's size."""
        return np.repeat(self.sizes, self.counts)

    def rounded(self, most: int, up: bool) -> "Stock":
        """Drop digits until the capacity is at most `most`. Rounded up, packings stay true; rounded down, bounds do."""
        if self.capacity <= most:
            return self
        unit = 10 ** len(str(self.capacity // most))
        sizes = ((self.sizes + (unit - 1) if up else self.sizes) // unit).astype(np.int64)
        return Stock.of(np.minimum(sizes, self.capacity // unit), self.counts, self.capacity // unit)

    def grouped(self, most: int, up: bool) -> "Stock":
        """Round the sizes to about `most` different ones, in groups that hold equal shares of the total size."""
        if len(self.sizes) <= most:
            return self
        totals = np.cumsum(self.sizes * self.counts.astype(float))
        starts = np.unique(np.searchsorted(totals, np.arange(most) * totals[-1] / most))
        chosen = starts if up else np.append(starts[1:], len(totals)) - 1
        return Stock(self.sizes[chosen], np.add.reduceat(self.counts, starts), self.capacity)


def sure_bins(stock: Stock) -> Generator[None, None, Wholes]:
    """Return a bin for each item whose bin cannot be filled better, and -1 for the rest (Martello and Toth, 1990).

    A large item is best with the largest that fits beside it, if that fills the bin or no two would fit.
    """
    sizes = stock.items().tolist()
    packing, bins, fitting, unseen = np.full(len(sizes), -1), 0, list[int](), len(sizes) - 1
    for item, size in enumerate(sizes):
        if (room := stock.capacity - size) >= size:
            break
        if not item & 0xFFF:
            yield
        while sizes[unseen] <= room:
            fitting.append(unseen)
            unseen -= 1
        if not fitting or sizes[fitting[-1]] == room or room < 2 * sizes[-1]:
            packing[item] = packing[fitting.pop() if fitting else item] = bins
            bins += 1
    return packing


def bounds(stock: Stock) -> Iterator[tuple[int, str]]:
    """Yield numbers of bins that are surely needed, each with its reason, the quickest first."""
    long = stock.capacity >> 32
    total = int(np.dot(stock.sizes.astype(object) if long else stock.sizes, stock.counts))
    bins = -(-total // stock.capacity)
    yield bins, f"the sizes add up to more than {count(bins - 1, 'bin')} can hold"
    stock = stock.rounded(1 << 32, up=False)
    yield _by_large_items(stock), "the large items leave gaps that the others cannot use"
    yield _by_counting(stock), "too few of the items are small enough to share a bin with many others"
    yield _by_shares(stock), "the items are too large for their shares of a bin to add up"


def _by_large_items(stock: Stock) -> int:
    """Martello and Toth's L2: ignore the items below some size, and give a bin to each that leaves less than that."""
    sizes, counts, capacity = stock
    number, total = (np.concatenate(([0], np.cumsum(column))) for column in (counts, sizes * counts))
    large = int(np.count_nonzero(2 * sizes > capacity))
    alone = np.searchsorted(-sizes, sizes[large:] - capacity)
    needed = number[alone] - (total[alone] - total[large + 1 :]) // capacity
    return int(needed.max(initial=number[large]))


def _by_counting(stock: Stock) -> int:
    """The bins that hold the most items possible cannot be filled with less than the smallest items."""
    totals = np.cumsum(stock.items()[::-1])
    most = int(np.searchsorted(totals, stock.capacity, "right"))
    filled = totals[most - 1 :: most]
    full = int(np.count_nonzero(filled <= stock.capacity * np.arange(1, len(filled) + 1)))
    return max(-(-len(totals) // most), -(-(len(totals) - full) // max(most - 1, 1)))


def _by_shares(stock: Stock) -> int:
    """Fekete and Schepers: an item of more than j / (k + 1) of a bin counts as j / k of one."""
    sizes, counts, capacity = stock
    best = 0
    for parts in range(2, 21 if len(sizes) < 10_000 else 6):
        whole, rest = np.divmod(sizes * (parts + 1), capacity)
        shares = whole * np.where(rest, parts + 1, parts)
        best = max(best, -(-int(shares @ counts) // (parts * (parts + 1))))
    return best
