"""Quick packings: first fit, and a local search that empties one bin after another.

The search pours the two lightest bins into a pool, and succeeds when the pool fits in one. Every item has a price, at
first its size. Each bin in turn trades up to two items for up to two from the pool, if that raises the price of what
it holds. Whatever stays in the pool grows dearer, so awkward items are placed in the end and easy ones make way.
"""

from typing import Any

import numpy as np

from clew.constraints.packing.bigints import words
from clew.search.arrays import Ints, Reals, view, zeros

try:
    import cython
except ImportError:
    from clew.constraints.packing import bigints as cython

if not cython.compiled:
    HAND = 12  # the most items of a bin, or of the pool, that are looked at in one trade


def first_fit(sizes: Any, capacity: int) -> Any:
    """Return a bin for each item: the first that has room. A tree over the bins holds the most room under each node."""
    count = len(sizes)
    size, bin_of, leaves = words(count, cython.compiled, sizes), words(count, cython.compiled), 1
    while leaves < count:
        leaves *= 2
    least_load = words(2 * leaves, cython.compiled)
    with cython.nogil:
        for item in range(count):
            node = 1
            while node < leaves:
                node = 2 * node + (least_load[2 * node] + size[item] > capacity)
            bin_of[item] = node - leaves
            least_load[node] += size[item]
            while node > 1 and least_load[node >> 1] != min(least_load[node], least_load[node ^ 1]):
                least_load[node >> 1] = min(least_load[node], least_load[node ^ 1])
                node >>= 1
    return np.asarray(bin_of)


class LocalSearch:
    """Each bin is a queue of items, and so is the pool. Item `nothing` has no size, and fills out a pair."""

    def __init__(self, sizes: Any, capacity: int, packing: Any, enough: int) -> None:
        self.nothing, self.capacity, self.enough = len(sizes), capacity, enough
        self.bins = self.slots = int(packing.max()) + 1
        self.size: Ints = view(np.append(sizes, 0).astype(np.int64))
        self.price: Reals = view(np.append(sizes / capacity, 0))
        self.bin_of: Ints = view(packing.astype(np.int32))
        self.saved: Ints = view(packing.astype(np.int32))  # the last packing that was whole
        self.moved: Ints = zeros(self.nothing)  # since then
        self.has_moved: Ints = zeros(self.nothing, np.uint8)
        self.behind: Ints = zeros(self.nothing)
        self.front: Ints = zeros(self.slots)
        self.back: Ints = zeros(self.slots)
        self.held: Ints = zeros(self.slots)
        self.load: Ints = zeros(self.slots, np.int64)
        self.hand: Ints = zeros(2 * HAND + 2)
        self.offer_size: Ints = zeros(HAND * HAND, np.int64)
        self.offer_price: Reals = zeros(HAND * HAND, np.float64)
        self.offer_pair: Ints = zeros(HAND * HAND)
        self.moves = self.offers = self.pool = self.turn = self.work = self.expanded = self.random = 0
        for item in range(self.nothing):
            self._put(item, self.bin_of[item])
        self.emptied, self.rise = True, 0.0

    def packing(self) -> Any:
        """Return a bin for each item. Some numbers go unused."""
        return np.array(self.saved, np.int64)

    def advance(self, work: int) -> bool:
        """Do about this much work, and say whether the bins are few `enough`."""
        until = self.work + work
        with cython.nogil:
            while self.bins > self.enough and self.work < until:
                if self.emptied:
                    self._pour()
                else:
                    self._visit()
                if self.load[self.pool] <= self.capacity:
                    self._save()
        return self.bins <= self.enough

    def _pour(self) -> None:
        lightest = second = -1
        for slot in range(self.slots):
            if self.held[slot] and (second < 0 or self.load[slot] < self.load[second]):
                second = slot
                if lightest < 0 or self.load[slot] < self.load[lightest]:
                    lightest, second = slot, lightest
        self.pool, self.emptied, self.work = second, False, self.work + self.slots // 4
        while self.held[lightest]:
            self._put(self._take(lightest), self.pool)
        self.rise = 0.06
        self._make_offers()

    def _save(self) -> None:
        for at in range(self.moves):
            item = self.moved[at]
            self.saved[item], self.has_moved[item] = self.bin_of[item], 0
            self.price[item] = self.size[item] / (1.0 * self.capacity)
        self.bins, self.moves, self.emptied = self.bins - 1 - (self.held[self.pool] == 0), 0, True

    def _visit(self) -> None:
        self.turn = self.turn + 1 if self.turn + 1 < self.slots else 0
        self.work += 1
        if self.turn == self.pool:
            self._raise_prices()
        elif self.held[self.turn]:
            self._trade(self.turn)

    def _raise_prices(self) -> None:
        """Steep rises solve loose problems quickly, and only gentle ones solve tight problems."""
        self.rise = max(self.rise * 0.999, 0.003)
        for _ in range(min(self.held[self.pool], HAND)):
            item = self._take(self.pool)
            self.random = (self.random * 1103515245 + 12345) & 0x7FFFFFFF
            self.price[item] += self.size[item] / (1.0 * self.capacity) * self.rise * self.random / 0x7FFFFFFF
            self._put(item, self.pool)
        self._make_offers()

    def _trade(self, slot: int) -> None:
        """Make the best trade between a bin and the pool, if any gains."""
        count, room = self._look(slot, 0), self.capacity - self.load[slot]
        best, best_offer, best_a, best_b = 1e-12, -1, 0, 0
        for a in range(count + 1):
            for b in range(min(a + 1, count), count + 1):
                first, second = self.hand[a], self.hand[b]
                offer = self._dearest_within(room + self.size[first] + self.size[second])
                gain = self.offer_price[offer] - self.price[first] - self.price[second]
                if gain > best:
                    best, best_offer, best_a, best_b = gain, offer, first, second
        self.work += 2 * (count + 1) * (count + 2)
        self.expanded += 1
        given = self.size[best_a] + self.size[best_b]
        if best_offer >= 0 and self.load[self.pool] + given - self.offer_size[best_offer] <= 4 * self.capacity:
            pair = self.offer_pair[best_offer]
            self._move(slot, best_a, best_b, self.pool)
            self._move(self.pool, self.hand[pair >> 8], self.hand[pair & 255], slot)
            self._make_offers()
        elif count == HAND:
            self._put(self._take(slot), slot)

    def _make_offers(self) -> None:
        """List the pairs from the pool by rising size and price, without those that a smaller one outbids."""
        count = self._look(self.pool, HAND + 1)
        self.offers, self.offer_size[0], self.offer_price[0] = 1, 0, 0
        for a in range(HAND + 1, HAND + 1 + count):
            for b in range(a + 1, HAND + 2 + count):
                first, second = self.hand[a], self.hand[b]
                size, price = self.size[first] + self.size[second], self.price[first] + self.price[second]
                at = self.offers
                while self.offer_size[at - 1] > size:
                    self._copy_offer(at - 1, at)
                    at -= 1
                self.offer_size[at], self.offer_price[at], self.offer_pair[at] = size, price, a << 8 | b
                self.offers += 1
        listed, self.offers = self.offers, 1
        for at in range(1, listed):
            self._copy_offer(at, self.offers)
            self.offers += self.offer_price[at] > self.offer_price[self.offers - 1]
        self.work += listed * listed // 4

    def _copy_offer(self, source: int, target: int) -> None:
        self.offer_size[target], self.offer_price[target] = self.offer_size[source], self.offer_price[source]
        self.offer_pair[target] = self.offer_pair[source]

    def _dearest_within(self, room: int) -> int:
        low, span = 0, self.offers
        while span > 1:
            low += (span >> 1) * (self.offer_size[low + (span >> 1)] <= room)
            span -= span >> 1
        return low

    def _look(self, slot: int, start: int) -> int:
        """Copy a queue's first items to the hand, followed by `nothing`, and count them."""
        count, item = min(self.held[slot], HAND), self.front[slot]
        for at in range(start, start + count):
            self.hand[at], item = item, self.behind[item]
        self.hand[start + count] = self.nothing
        return count

    def _move(self, source: int, first: int, second: int, target: int) -> None:
        """Move two items from near the front of a queue."""
        wanted = (first != self.nothing) + (second != self.nothing)
        while wanted:
            item = self._take(source)
            found = (item == first) | (item == second)
            self._put(item, target if found else source)
            wanted -= found

    def _take(self, slot: int) -> int:
        item = self.front[slot]
        self.front[slot] = self.behind[item]
        self.held[slot] -= 1
        self.load[slot] -= self.size[item]
        if not self.has_moved[item]:
            self.has_moved[item], self.moved[self.moves] = 1, item
            self.moves += 1
        return item

    def _put(self, item: int, slot: int) -> None:
        if self.held[slot]:
            self.behind[self.back[slot]] = item
        else:
            self.front[slot] = item
        self.back[slot], self.bin_of[item] = item, slot
        self.held[slot] += 1
        self.load[slot] += self.size[item]
