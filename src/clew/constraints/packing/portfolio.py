"""The search for the fewest bins: three methods take turns, until a packing meets a bound.

Turns are measured in work and not in time, so a search that finishes always gives the same packing.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from clew.constraints.packing.bigints import MOST, uncompiled
from clew.constraints.packing.bincompletion import BinCompletion
from clew.constraints.packing.columngeneration import ColumnGeneration, Rounding
from clew.constraints.packing.localsearch import LocalSearch, first_fit
from clew.constraints.packing.stock import Stock, Wholes, bounds, sure_bins
from clew.messages import count
from clew.search.deadline import SLICE

MOST_KINDS = 400  # in the linear program, whose steps take the square of this
LONGEST = 1 << 48  # its capacity, which floats must hold exactly
TURN = SLICE >> 2


class Packed(NamedTuple):
    """A bin for each item, by falling size. Bins are numbered from 0 with no gaps."""

    bins: int
    packing: Wholes
    method: str


class Portfolio:
    """`best` and `proof` are true at every moment, so the search may be dropped at any."""

    def __init__(self, stock: Stock) -> None:
        self.stock, self.tight = stock, stock.rounded(MOST, up=True)
        self.sizes, self.expanded = self.tight.items(), 0
        if self.tight is stock or len(self.sizes) > 10_000:
            packing = first_fit(self.sizes, self.tight.capacity)
        else:
            packing = uncompiled("localsearch").first_fit(stock.items(), stock.capacity)
        self.best = Packed(int(packing.max()) + 1, packing, "firstfit")
        self.proof = 1, "there is something to pack"
        self.worths, self.richest = np.zeros(len(stock.sizes), np.int64), 0
        for bins, reason in bounds(stock):
            self._prove(bins, reason)
            if self.done:
                break

    @property
    def done(self) -> bool:
        return self.best.bins == self.proof[0]

    def turns(self) -> Iterator[None]:
        """Search to the end, pausing often."""
        if not self.done:
            yield
            packing = yield from sure_bins(self.stock)
            yield from self._around(packing) if 10 * packing.max() > self.best.bins else self._share_turns()

    def _around(self, packing: Wholes) -> Iterator[None]:
        """Keep the bins that are sure, and search among the other items."""
        sure, rest = int(packing.max()) + 1, np.flatnonzero(packing < 0)
        if not len(rest):
            self._offer(packing, "firstfit")
            self._prove(sure, "no bin could be filled better")
            return
        search = Portfolio(Stock.of(self.stock.items()[rest], np.ones_like(rest), self.stock.capacity))
        for _ in chain(search.turns(), [None]):
            self.expanded, (bins, reason) = search.expanded, search.proof
            self._prove(sure + bins, f"{count(sure, 'bin')} cannot be filled better, and for the other items {reason}")
            if sure + search.best.bins < self.best.bins:
                packing[rest] = sure + search.best.packing
                self._offer(packing, search.best.method)
            if self.done:
                return
            yield

    def _share_turns(self) -> Iterator[None]:
        """The method that has worked least goes next."""
        head_start = len(self.sizes) ** 2 // 10  # only the program's work does not grow with the number of items
        spent = {self._exchange(): 0, self._complete(): 2 * TURN, self._program(): 16 * TURN - head_start}
        while not self.done:
            yield
            method = min(spent, key=spent.__getitem__)
            if (work := next(method, None)) is None:
                del spent[method]
            else:
                spent[method] += work

    def _prove(self, bins: int, reason: str) -> None:
        if bins > self.proof[0]:
            self.proof = bins, reason

    def _offer(self, packing: Wholes, method: str) -> None:
        numbers = np.cumsum(np.bincount(packing) > 0)
        if numbers[-1] < self.best.bins:
            self.best = Packed(int(numbers[-1]), numbers[packing] - 1, method)

    def _exchange(self) -> Iterator[int]:
        while True:
            search = LocalSearch(self.sizes, self.tight.capacity, self.best.packing, self.proof[0])
            while search.bins == self.best.bins:
                before, search.enough, work = search.expanded, self.proof[0], max(TURN, 8 * len(self.sizes))
                search.advance(work)
                self.expanded += search.expanded - before
                if search.bins < self.best.bins:
                    self._offer(search.packing(), "exchange")
                yield work

    def _complete(self) -> Iterator[int]:
        """Try to meet the bound, and raise it on failing. Begin again when the bound or the worths change."""
        compiled = self.tight is self.stock
        kernel = BinCompletion if compiled else uncompiled("bincompletion").BinCompletion
        while True:
            bins, worths = self.proof[0], self.worths
            search = kernel(*self.stock, worths, self.richest, bins)
            while bins == self.proof[0] and worths is self.worths:
                before = search.expanded
                over = search.advance(TURN if compiled else TURN >> 5)
                self.expanded += search.expanded - before
                if over and search.found:
                    self._offer(search.packing(), "completion")
                elif over:
                    self._prove(bins + 1, "every way to use fewer bins was ruled out")
                yield TURN * (2 + len(self.sizes) // 500)  # the more items, the less likely it is to end

    def _program(self) -> Iterator[int]:
        """Bound by the linear program, and round its answer to a packing."""
        if len(self.stock.sizes) <= MOST_KINDS and self.stock.capacity <= LONGEST:
            program = ColumnGeneration(self.stock, self._patterns_in_use(self.stock))
            yield from self._bound_by(program)
            self.worths, self.richest = program.worths, program.richest
            yield from self._round(program)
            return
        for kinds in MOST_KINDS // 8, MOST_KINDS // 3, MOST_KINDS:  # a coarse program is far quicker
            upper, lower = (self.stock.rounded(LONGEST, up).grouped(kinds, up) for up in (True, False))
            program = ColumnGeneration(upper, self._patterns_in_use(upper))
            yield from program.solve()
            yield from self._round(program)
            yield from self._bound_by(ColumnGeneration(lower, self._patterns_in_use(lower)))

    def _patterns_in_use(self, stock: Stock) -> Wholes:
        """Return some of the best packing's bins, as a start for the program."""
        kinds, every = len(stock.sizes), -(-self.best.bins // 1000)
        bins, skipped = np.divmod(self.best.packing, every)
        cells = (bins * kinds + np.repeat(np.arange(kinds), stock.counts))[skipped == 0]
        patterns = np.bincount(cells, minlength=(bins.max() + 1) * kinds).reshape(-1, kinds)
        return patterns[patterns @ stock.sizes.astype(float) <= stock.capacity]  # type: ignore[no-any-return]

    def _bound_by(self, program: ColumnGeneration) -> Iterator[int]:
        for work in chain(program.solve(), [0]):
            self._prove(program.bound, "not even fractions of filled bins could hold the items in fewer")
            yield work

    def _round(self, program: ColumnGeneration) -> Iterator[int]:
        """Fix the most used patterns, pack the rest quickly, and go on with the program for the rest."""
        rounding = Rounding(program.stock)
        while rounding.bins + program.bound < self.best.bins:
            rounding.take(program)
            packing = rounding.packing.copy()
            rest = np.flatnonzero(packing < 0)
            if not len(rest):
                self._offer(packing, "patterns")
                return
            sizes, capacity = self.sizes[rest], self.tight.capacity
            search = LocalSearch(sizes, capacity, first_fit(sizes, capacity), max(self.proof[0] - rounding.bins, 1))
            search.advance(4 * TURN)
            packing[rest] = rounding.bins + search.packing()
            self._offer(packing, "patterns")
            yield 4 * TURN + 8 * len(packing)
            program = rounding.rest()
            yield from program.solve()
