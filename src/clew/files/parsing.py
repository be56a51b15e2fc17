"""From the bytes of a column's cells to numbers, times and distinct texts. What is not tidy is left to the caller."""

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Ints, Numbers, Reals, view

if not cython.compiled:
    from math import ldexp

    from clew.search.machine import leading_zeros, prefetch, word_at

ZERO, PLUS, MINUS, COLON = b"0+-:"
LARGEST, EXACT = 2**63 - 1, 2**53
MOST_PLACES = 22  # the last power of ten that a float holds exactly
ALL_BITS, GOLDEN = 2**64 - 1, 0x9E3779B97F4A7C15
ZEROS, SIXES, HIGH_NIBBLES = 0x3030303030303030, 0x0606060606060606, 0xF0F0F0F0F0F0F0F0
EVEN_BYTES, EVEN_PAIRS = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
FIVES: Ints = view(5 ** np.arange(MOST_PLACES + 1, dtype=np.int64))


class Parser:
    """The cells `text[begin[row]:end[row]]`."""

    def __init__(self, text: bytes, begin: NDArray[np.uint32], end: NDArray[np.uint32]) -> None:
        self.content, self.text, self.rows = text, text, len(begin)
        self.begin: Ints = view(np.ascontiguousarray(begin))
        self.end: Ints = view(np.ascontiguousarray(end))
        self.padded = False  # whether some number has a plus or a needless zero before it

    def decimals(self, mark: int) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
        """Return each number's digits, and how many of them follow the decimal mark: -1 if it is no plain number."""
        all_digits, all_places = np.zeros(self.rows, np.int64), np.zeros(self.rows, np.int8)
        digits, places = view(all_digits), view(all_places)
        with cython.nogil:
            for row in range(self.rows):
                digits[row] = self._short_whole(self.begin[row], self.end[row])
                if digits[row] < 0:
                    digits[row], places[row] = self._decimal(self.begin[row], self.end[row], mark)
        return all_digits, all_places

    def _short_whole(self, begin: int, end: int) -> int:
        """Parse up to eight digits at once, or return -1."""
        if not 0 < end - begin <= 8 or begin + 8 > len(self.text) or self.text[begin] == ZERO:
            return -1
        word = ((word_at(self.text, begin) ^ ZEROS) << 8 * (8 - (end - begin))) & ALL_BITS
        if (word | (word + SIXES)) & HIGH_NIBBLES:
            return -1
        word = (word * 10 + (word >> 8)) & EVEN_BYTES
        word = (word * 100 + (word >> 16)) & EVEN_PAIRS
        return (word & 0xFFFF) * 10_000 + (word >> 32)

    def _decimal(self, begin: int, end: int, mark: int) -> tuple[int, int]:
        if begin == end:
            return 0, -1
        sign, digits, places = self.text[begin], 0, 0
        first = begin + (sign == MINUS or sign == PLUS)  # noqa: SIM109
        for at in range(first, end):
            digit = self.text[at] - ZERO
            if 0 <= digit <= 9 and (digits < LARGEST // 10 or digits <= (LARGEST - digit) // 10):
                digits = digits * 10 + digit
            elif self.text[at] == mark and not places and 0 < end - at - 1 <= MOST_PLACES:
                places = end - at - 1
            else:
                return 0, -1
        if first == end:
            return 0, -1
        needless_zero = self.text[first] == ZERO and first + 1 < end and self.text[first + 1] != mark
        if needless_zero or sign == PLUS or (sign == MINUS and not digits):
            self.padded = True
        return -digits if sign == MINUS else digits, places

    def clock_times(self) -> Numbers:
        """Return the seconds in each `H:MM:SS` or `HH:MM:SS`, or -1."""
        times = np.full(self.rows, -1, np.int32)
        seconds = view(times)
        with cython.nogil:
            for row in range(self.rows):
                begin, end = self.begin[row], self.end[row]
                if 7 <= end - begin <= 8 and self.text[end - 3] == COLON and self.text[end - 6] == COLON:
                    hour = self._below(100, begin, end - 6)
                    minute, second = self._below(60, end - 5, end - 3), self._below(60, end - 2, end)
                    if min(hour, minute, second) >= 0:
                        seconds[row] = (hour * 60 + minute) * 60 + second
        return times

    def _below(self, bound: int, begin: int, end: int) -> int:
        tens, units = self.text[begin] - ZERO if end - begin == 2 else 0, self.text[end - 1] - ZERO
        return 10 * tens + units if tens >= 0 and 0 <= units <= 9 and 10 * tens + units < bound else -1

    def distinct(self) -> tuple[list[str], Numbers]:
        """Return the different cells in order of arrival, and the place of each row's among them."""
        bits = min(max(self.rows + self.rows // 4, 2).bit_length(), 31)
        all_codes, all_firsts = np.empty(self.rows, np.int32), np.empty(self.rows, np.int32)
        codes, firsts, slots = view(all_codes), view(all_firsts), view(np.zeros(1 << bits, np.int32))
        found = 0
        with cython.nogil:
            for row in range(self.rows):
                codes[row] = self._hash(row) >> (64 - bits)
            for row in range(self.rows):
                prefetch(cython.address(slots[codes[min(row + 16, self.rows - 1)]]))
                slot = codes[row]
                while slots[slot] and not self._same(row, firsts[slots[slot] - 1]):
                    slot = (slot + 1) & (len(slots) - 1)
                if not slots[slot]:
                    firsts[found] = row
                    found += 1
                    slots[slot] = found
                codes[row] = slots[slot] - 1
        return [self._decoded(firsts[code]) for code in range(found)], all_codes

    def _decoded(self, row: int) -> str:
        return self.content[self.begin[row] : self.end[row]].decode()

    def _hash(self, row: int) -> int:
        mixed = 0
        for at in range(self.begin[row], self.end[row], 8):
            mixed = ((mixed ^ (mixed >> 32) ^ self._word(at, self.end[row])) * GOLDEN) & ALL_BITS
        return mixed

    def _same(self, row: int, other: int) -> bool:
        one, two, size = self.begin[row], self.begin[other], self.end[row] - self.begin[row]
        if size != self.end[other] - two:
            return False
        at = 0
        while at < size and self._word(one + at, one + size) == self._word(two + at, two + size):
            at += 8
        return at >= size

    def _word(self, at: int, end: int) -> int:
        """Return up to eight bytes as one number."""
        if at + 8 <= len(self.text):
            return word_at(self.text, at) & (ALL_BITS >> 8 * max(8 - (end - at), 0))
        word = 0
        while end > at:
            end -= 1
            word = word << 8 | self.text[end]
        return word


def as_floats(digits: Ints, places: Ints) -> Costs:
    """Return the float nearest to each decimal, or NaN where `places` is -1."""
    floats = np.full(len(digits), np.nan)
    values: Reals = view(floats)
    with cython.nogil:
        for row in range(len(digits)):
            if places[row] >= 0:
                size = _quotient(digits[row] if digits[row] > 0 else -digits[row], places[row])
                values[row] = size if digits[row] >= 0 else -size
    return floats


def _quotient(digits: int, places: int) -> float:
    """Divide by a power of ten, rounding once. Past 53 bits that takes whole numbers, with a bit for any remainder."""
    if digits <= EXACT:
        return float(digits) / float(FIVES[places]) / float(1 << places)
    shift, wide = leading_zeros(digits) + 63, digits
    wide <<= shift
    whole = wide // FIVES[places]
    return ldexp(float(whole | (whole * FIVES[places] != wide)), -shift - places)
