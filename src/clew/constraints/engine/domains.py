"""The values that each variable may still take, and the trail that puts them back.

A narrow variable, of at most 64 values, is one word of `state` with a bit for each. A wide one keeps its two ends in
that word, an upper bound on its count of values in a second, and further on a bit for each hole between its ends. Holes
start as zeros, so a range of millions takes no memory until some are made.

Whatever narrows a variable returns False if no value would be left. It also notes what is now to be done: the variable
joins `settled` if one value is left, and the rules that watch it join `queue`.
"""

from typing import TYPE_CHECKING

import cython
import numpy as np

from clew.search.arrays import Ints, grown, view, zeros

if TYPE_CHECKING:
    from clew.constraints.engine.layout import Layout

if not cython.compiled:
    from clew.search.machine import leading_zeros, lowest_bit

    WORD = 64
    LOG = 4096


def bit(place: int) -> int:
    """Return the word with just this bit set."""
    one = 1
    return one << place


def ones(word: int) -> int:
    """Count a word's set bits."""
    twos, fours, eights, bytes_ = 0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x0101010101010101
    word -= word >> 1 & twos
    word = (word & fours) + (word >> 2 & fours)
    return ((word + (word >> 4)) & eights) * bytes_ >> 56 & 127


class Domains:
    """The state of one search."""

    def __init__(self, layout: "Layout") -> None:
        self.size, self.rules = len(layout.sizes), len(layout.kind)
        self.state: Ints = zeros(layout.words, np.uint64)
        np.asarray(self.state)[: 2 * self.size] = layout.opening
        self.holes: Ints = view(layout.holes)  # where a wide variable's holes begin; 0 for a narrow one
        self.first_watcher: Ints = view(layout.watchers.first)
        self.watcher: Ints = view(layout.watchers.items)
        self.neighbour: Ints = view(layout.neighbour)
        self.shift: Ints = view(layout.shift)
        self.patterned = layout.patterned
        # Each change to a narrow variable costs it a value, so this much spare trail lets them go unchecked.
        self.spare = layout.narrow_values + 4
        self.trail_place: Ints = zeros(self.spare + 64)
        self.trail_word: Ints = zeros(self.spare + 64, np.uint64)
        self.logs, self.logged = layout.has_long_sum, 0
        self.log: Ints = zeros(LOG)  # a ring of the variables that changed last, either way
        self.saved_in: Ints = zeros(self.size, np.int64)
        self.settled: Ints = zeros(self.size + 2)
        self.queue: Ints = zeros(self.rules + 1)  # a ring
        self.waiting: Ints = zeros(self.rules)
        self.top = self.settled_count = self.queue_start = self.queue_end = 0
        self.era = 1

    def low(self, variable: int) -> int:
        """Return the least value that is left."""
        return self.state[variable] & 0x7FFFFFFF if self.holes[variable] else lowest_bit(self.state[variable])

    def high(self, variable: int) -> int:
        """Return the greatest value that is left."""
        return self.state[variable] >> 32 if self.holes[variable] else 63 - leading_zeros(self.state[variable])

    def count(self, variable: int) -> int:
        """Return how many values are left. For a wide variable it may be too many, but never where one is left."""
        return self.state[self.size + variable] if self.holes[variable] else ones(self.state[variable])

    def has(self, variable: int, value: int) -> bool:
        """Say whether a value is left."""
        if not self.holes[variable]:
            return 0 <= value < WORD and self.state[variable] & bit(value) != 0
        return self.low(variable) <= value <= self.high(variable) and not self._is_hole(variable, value)

    def keep(self, variable: int, values: int) -> bool:
        """Keep only these bits of a narrow variable."""
        old = self.state[variable]
        new = old & values
        if new != old and new != 0:
            self.trail_place[self.top], self.trail_word[self.top] = variable, old
            self.top += 1
            self.state[variable] = new
            self._changed(variable, new & (new - 1) == 0)
        return new != 0

    def clamp(self, variable: int, low: int, high: int) -> bool:
        """Keep only the values from `low` to `high`."""
        old_low, old_high = self.low(variable), self.high(variable)
        low, high = max(low, old_low), min(high, old_high)
        if low > high:
            return False
        if not self.holes[variable]:
            return self.keep(variable, bit(high) - bit(low) + bit(high))
        while low <= high and self._is_hole(variable, low):
            low += 1
        if low > high:
            return False
        while self._is_hole(variable, high):
            high -= 1
        if low != old_low or high != old_high:
            self._shrink(variable, low, high, self.count(variable) - 1)
        return True

    def remove(self, variable: int, value: int) -> bool:
        """Take one value away, if it is there."""
        if not self.has(variable, value):
            return True
        if not self.holes[variable]:
            return self.keep(variable, ~bit(value))
        low, high = self.low(variable), self.high(variable)
        if value in (low, high):
            return self.clamp(variable, low + (value == low), high - (value == high))
        place = self.holes[variable] + (value >> 6)
        self.save(place)
        self.state[place] |= bit(value & 63)
        self._shrink(variable, low, high, self.count(variable) - 1)
        return True

    def forward_check(self, variable: int, key: int, start: int, end: int) -> int:
        """Take from each of a run of narrow neighbours what clashes with `key`. Return one that this empties, or -1.

        Whether a value is still there is a coin toss, so every entry is written and only the counts depend on it.
        """
        own, self.state[variable] = self.state[variable], 0  # a variable stands among the neighbours of its own group
        top, settled, patterned = self.top, self.settled_count, self.patterned
        for place in range(start, end):
            other = self.neighbour[place]
            if patterned:
                lost = self.shift[place]
                lost = lost << key >> 31
            else:
                value = key - self.shift[place]
                lost = value & -WORD == 0
                lost <<= value & 63
            old = self.state[other]
            new = old & ~lost
            self.trail_place[top], self.trail_word[top], self.settled[settled] = other, old, other
            self.state[other] = new
            changed = new != old
            top += changed
            settled += changed & (new & (new - 1) == 0)
            if new < changed:
                self.state[variable], self.top = own, top
                return other
        if self.rules:
            for place in range(self.top, top):
                self._wake(self.trail_place[place])
        self.state[variable], self.top, self.settled_count = own, top, settled
        return -1

    def save(self, place: int) -> None:
        """Note a word of the state that is about to change."""
        if self.top + self.spare >= len(self.trail_place):
            with cython.gil:
                self.trail_place = grown(self.trail_place, 2 * len(self.trail_place))
                self.trail_word = grown(self.trail_word, len(self.trail_place))
        self.trail_place[self.top], self.trail_word[self.top] = place, self.state[place]
        self.top += 1

    def undo(self, mark: int) -> None:
        """Go back to when the trail was this long, and forget what was to be done."""
        for entry in range(self.top - 1, mark - 1, -1):
            self.state[self.trail_place[entry]] = self.trail_word[entry]
        for entry in range(mark, self.top if self.logs else mark):
            if self.trail_place[entry] < self.size:
                self._note(self.trail_place[entry])
        self.top, self.settled_count = mark, 0
        self.era += 1
        while self.queue_start != self.queue_end:
            self.next_rule()

    def schedule(self, rule: int) -> None:
        """Put a rule on the queue, unless it is there."""
        self.queue[self.queue_end] = rule
        end = self.queue_end + 1 - self.waiting[rule]
        self.queue_end, self.waiting[rule] = 0 if end > self.rules else end, 1

    def next_rule(self) -> int:
        """Take a rule from the queue, which must not be empty."""
        rule = self.queue[self.queue_start]
        self.queue_start = 0 if self.queue_start == self.rules else self.queue_start + 1
        self.waiting[rule] = 0
        return rule

    def _is_hole(self, variable: int, value: int) -> bool:
        return self.state[self.holes[variable] + (value >> 6)] & bit(value & 63) != 0

    def _shrink(self, variable: int, low: int, high: int, count: int) -> None:
        if self.saved_in[variable] != self.era:  # ends can creep a million times between two choices
            self.saved_in[variable] = self.era
            self.save(variable)
            self.save(self.size + variable)
        self.state[variable], self.state[self.size + variable] = high << 32 | low, min(count, high - low + 1)
        self._changed(variable, low == high)

    def _changed(self, variable: int, is_settled: bool) -> None:
        self.settled[self.settled_count] = variable
        self.settled_count += is_settled
        self._wake(variable)

    def _note(self, variable: int) -> None:
        self.log[self.logged & (LOG - 1)] = variable
        self.logged += 1

    def _wake(self, variable: int) -> None:
        if self.logs:
            self._note(variable)
        for place in range(self.first_watcher[variable], self.first_watcher[variable + 1]):
            self.schedule(self.watcher[place])
