"""Bin completion (Korf, 2002): find a packing into so many bins, or prove that there is none.

Bins are filled one at a time, each beginning with the largest item left and going on by falling size. If there is a
packing, then one comes first in dictionary order, and only that one need be found. In it no bin can swap some of its
items for a single one that is at least as large, and no bin comes before the one ahead of it. Both rules only cap the
room that a bin may leave `spare`, or the kinds that it may take next.
"""

from typing import Any

import numpy as np

from clew.constraints.packing.bigints import words

try:
    import cython
except ImportError:
    from clew.constraints.packing import bigints as cython


class BinCompletion:
    """A kind is the items of one size, largest first. No bin can hold more than `richest` of their `worths`."""

    def __init__(self, sizes: Any, counts: Any, capacity: int, worths: Any, richest: int, bins: int) -> None:
        self.kinds, self.items, self.capacity, self.richest = len(sizes), int(counts.sum()), capacity, richest
        self.size: list[int] = words(self.kinds, cython.compiled, sizes)
        self.left: list[int] = words(self.kinds, cython.compiled, counts)
        self.worth: list[int] = words(self.kinds, cython.compiled, worths)
        # For each item placed: its kind and bin, the bin's room after it, and how much of that may stay empty.
        self.kind: list[int] = words(self.items, cython.compiled)
        self.bin: list[int] = words(self.items, cython.compiled)
        self.room: list[int] = words(self.items, cython.compiled)
        self.spare: list[int] = words(self.items, cython.compiled)
        self.twin: list[int] = words(self.items, cython.compiled)  # its like in the bin before, while the two agree
        self.opener: list[int] = words(self.items, cython.compiled)  # for each bin, where it begins
        # What the bins not yet opened can hold, beyond the items not yet placed.
        self.slack: int = bins * capacity - int(np.dot(sizes.astype(object), counts))
        self.slack_worth: int = bins * richest - int(np.dot(worths, counts))
        self.depth = self.next_kind = self.work = self.expanded = 0
        self.bins, self.found, self.over = bins, False, False
        self._open(0, 0)

    def advance(self, work: int) -> bool:
        """Do about this much work, and say whether the search is over."""
        until = self.work + work
        with cython.nogil:
            while not self.over and self.work < until:
                self.work += 8
                if not self._extend():
                    self._retreat()
        return self.over

    def packing(self) -> Any:
        """Return a bin for each item, by falling size, once a packing is `found`."""
        return np.asarray(self.bin)[np.argsort(self.kind, kind="stable")]

    def _open(self, number: int, kind: int) -> None:
        spare = self.slack if self.slack < self.capacity else self.capacity
        twin = self.opener[number - 1] if number else -1
        self.opener[number] = self.depth
        self.slack -= self.capacity
        self.slack_worth -= self.richest
        self._place(self._available(kind), number, self.capacity, spare, twin)

    def _place(self, kind: int, number: int, room: int, spare: int, twin: int) -> None:
        at = self.depth
        self.kind[at], self.bin[at], self.room[at], self.spare[at] = kind, number, room - self.size[kind], spare
        self.twin[at] = twin if twin >= 0 and self.kind[twin] == kind else -1
        self.left[kind] -= 1
        self.slack += self.size[kind]
        self.slack_worth += self.worth[kind]
        self.depth, self.next_kind, self.expanded = at + 1, kind, self.expanded + 1

    def _retreat(self) -> None:
        """Take back the last item. A bin's first item had no rival, so the one before it goes too."""
        while self.depth:
            self.depth -= 1
            kind = self.kind[self.depth]
            self.left[kind] += 1
            self.slack -= self.size[kind]
            self.slack_worth -= self.worth[kind]
            if self.opener[self.bin[self.depth]] != self.depth:
                self.next_kind = kind + 1
                return
            self.slack += self.capacity
            self.slack_worth += self.richest
        self.over = True

    def _extend(self) -> bool:
        """Place one more item, if any can lead to a packing."""
        top = self.depth - 1
        room, spare, number, twin = self.room[top], self.spare[top], self.bin[top], self.twin[top]
        largest = self._available(max(self._first_within(room), self.kind[top]))
        if largest == self.kinds:
            return room <= spare and self.slack_worth >= 0 and self._close(number)
        twin = twin + 1 if twin >= 0 and self.bin[twin + 1] != number else -1
        kind = self._available(max(largest, self.next_kind, self.kind[twin] if twin >= 0 else 0))
        if kind > largest:
            spare = min(spare, room - self.size[largest] - 1)
        if kind < self.kinds and spare < room - self.size[kind] < self.size[self.kinds - 1]:
            kind = self._available(self._first_within(room - self.size[self.kinds - 1]))  # too small to be the last
        if spare < 0 or kind == self.kinds or not self._can_add(kind, room - spare):
            return False
        if kind > largest:
            passed = kind - 1
            while not self.left[passed]:
                passed -= 1
            spare = min(spare, self.size[passed] - self.size[kind] - 1)
        self._place(kind, number, room, spare, twin)
        return True

    def _close(self, number: int) -> bool:
        if self.depth == self.items:
            self.found = self.over = True
        else:
            self._open(number + 1, self.kind[self.opener[number]])
        return True

    def _can_add(self, kind: int, needed: int) -> bool:
        """Say whether the items from this kind on come to as much as is needed."""
        missing = needed
        while missing > 0 and kind < self.kinds:
            size = self.size[kind]
            missing -= size * self.left[kind]
            kind, self.work = kind + 1, self.work + 1
        return missing <= 0

    def _available(self, kind: int) -> int:
        while kind < self.kinds and not self.left[kind]:
            kind, self.work = kind + 1, self.work + 1
        return kind

    def _first_within(self, room: int) -> int:
        low, span = 0, self.kinds
        while span > 1:
            low += (span >> 1) * (self.size[low + (span >> 1)] > room)
            span -= span >> 1
        return low + (self.size[low] > room)
