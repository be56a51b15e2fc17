"""Running the knapsack's kernel, and lowering its upper bound by counting items (Martello and Toth, 1997)."""

from collections.abc import Generator, Iterator

from clew.constraints.packing.bigints import MOST, uncompiled
from clew.constraints.packing.expandingcore import ExpandingCore
from clew.search.deadline import SLICE


def begin(values: list[int], weights: list[int], capacity: int) -> ExpandingCore:
    """Return a search for checked integers of any size."""
    fits = max(sum(map(abs, values)), sum(weights), capacity) <= MOST
    kernel: type[ExpandingCore] = ExpandingCore if fits else uncompiled("expandingcore").ExpandingCore
    return kernel(values, weights, capacity)


def slices(core: ExpandingCore) -> Iterator[None]:
    """Search to the end, pausing often. Each time the work has doubled, try the short cuts that it would pay for."""
    most, items, counted = SLICE if type(core) is ExpandingCore else SLICE >> 5, core.items, False
    on_a_line = items.cut < items.size and items.intercept(0) == items.intercept(items.size - 1) != 0
    due = core.size if on_a_line else 16 * core.size
    while not core.advance(min(due - core.expanded, most)):
        if core.expanded >= due:
            due = 2 * core.expanded + 64
            core.pair()
            counted = counted or (yield from _count_items(core))
        yield


def _count_items(core: ExpandingCore) -> Generator[None, None, bool]:
    """If the fractional answer takes more items than can fit, or fewer than a better answer needs, tax or pay them.

    With a tax on each item and a refund for `count` of them, no answer that matters is worth less than before. So each
    tax gives an upper bound, which is convex in the tax. Return whether either case holds.
    """
    items, spare = core.items, core.spare
    most = min(core.total, MOST // items.size) if type(core) is ExpandingCore else core.total
    if spare.most(items, core.capacity, False) == items.cut:
        count, low, high = items.cut, 1, most
    elif items.size - spare.most(items, core.total - core.best - 1, True) > items.cut:
        count, low, high = items.cut + 1, -most, -1
    else:
        return False
    tax = items.intercept(0)  # the best tax, where the values lie on a line over the weights
    while low <= high and core.upper_bound >= core.best + core.grain:
        tax = tax if low <= tax <= high else (low + high) // 2
        upper_bound = spare.taxed(items, tax, core.capacity) + tax * count
        if upper_bound < core.upper_bound:
            core.upper_bound = max(upper_bound, core.best)
        if spare.cut == count and not spare.room:
            break
        low, high = (tax + 1, high) if spare.cut >= count else (low, tax - 1)
        yield
    return True
