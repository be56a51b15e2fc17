"""From the bytes of a table to where each cell begins and ends (RFC 4180, with any separator and padding).

The CSV readers of Polars and PyArrow start threads of their own, and end the process when memory is refused. This one
allocates through NumPy alone, so it works after a fork and raises MemoryError. It also keeps each row's line and
number of cells, which messages need.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, view

if not cython.compiled:
    from clew.search.machine import lowest_bit, word_at

TAB, LINE_END, SPACE, QUOTE = b'\t\n "'
ONES, HIGHS = 0x0101010101010101, 0x8080808080808080


def count_lines(text: bytes) -> int:
    """Count line ends, in pieces that stay in the cache. `bytes.count` takes several times as long."""
    codes, ends = np.frombuffer(text, np.uint8), 0
    for at in range(0, len(text), 1 << 18):
        ends += int(np.count_nonzero(codes[at : at + (1 << 18)] == LINE_END))
    return ends


class Splitter:
    """The rows of a text that ends in a line end. Empty rows are left out, and so are the blanks round a cell.

    A cell loses its quotation marks, unless it holds doubled ones.
    """

    def __init__(self, text: bytes, separator: int, width: int) -> None:
        self.text, self.separator, self.width = text, separator, width
        self.room = count_lines(text)
        self.bounds = np.zeros((2, width, self.room), np.uint32)
        self.facts = np.zeros((3, self.room), np.int32)
        self.begin: Ints = view(self.bounds[0].reshape(-1))
        self.end: Ints = view(self.bounds[1].reshape(-1))
        self.first_line: Ints = view(self.facts[0])
        self.size: Ints = view(self.facts[1])  # the cells in a row, or -1 if it has a stray quotation mark
        self.filled: Ints = view(self.facts[2])  # those up to the last that is not empty
        self.line, self.stray = 0, False

    def split(self, at: int, line: int) -> int:
        """Split the text from a place, which is on a line, and return the number of rows."""
        rows, self.line = 0, line
        with cython.nogil:
            while at < len(self.text):
                at = self._row(at, rows)
                rows += self.filled[rows] > 0
        return rows

    def _row(self, at: int, row: int) -> int:
        column = filled = 0
        self.first_line[row], self.stray = self.line, False
        while True:
            begin = at
            at = end = self._next_break(at)
            if end == begin or self.text[begin] <= QUOTE or self.text[end - 1] <= SPACE:
                begin, end, at = self._untidy_cell(begin)
            if column < self.width:
                self.begin[column * self.room + row], self.end[column * self.room + row] = begin, end
            column += 1
            filled = column if end > begin else filled
            at += 1
            if self.text[at - 1] == LINE_END:
                break
        self.size[row] = -1 if self.stray else filled if self.separator == SPACE else column
        self.filled[row] = filled
        self.line += 1
        return at

    def _untidy_cell(self, begin: int) -> tuple[int, int, int]:
        """Return the bounds of a cell that may be empty, padded or quoted, and the place of the break after it."""
        while self._is_blank(begin):
            begin += 1
        if self.text[begin] == QUOTE and (close := self._closing_quote(begin)):
            after = self._next_break(close)
            begin, end = self._inside(begin, close)
        else:
            after = end = self._next_break(begin)
        while end > begin and self._is_blank(end - 1):
            end -= 1
        return begin, end, after

    def _is_blank(self, at: int) -> bool:
        return self.text[at] == SPACE or (self.text[at] == TAB and self.separator != TAB)

    def _next_break(self, at: int) -> int:
        """Find a separator or a line end, eight bytes at a time."""
        while at + 8 <= len(self.text):
            word = word_at(self.text, at)
            one, other = word ^ (ONES * self.separator), word ^ (ONES * LINE_END)
            if found := (((one - ONES) & ~one) | ((other - ONES) & ~other)) & HIGHS:
                return at + (lowest_bit(found) >> 3)
            at += 8
        while self.text[at] != self.separator and self.text[at] != LINE_END:
            at += 1
        return at

    def _closing_quote(self, opening: int) -> int:
        """Return the place of the mark that closes a quoted cell, or 0 if the cell only begins with a quotation."""
        close = opening + 1
        while close < len(self.text) and (self.text[close] != QUOTE or self.text[close + 1] == QUOTE):
            close += 2 if self.text[close] == QUOTE else 1
        if close < len(self.text):
            after = close + 1
            while self._is_blank(after) and self.text[after] != self.separator:
                after += 1
            if self.text[after] == self.separator or self.text[after] == LINE_END:
                self.line += self._line_ends(opening, close)
                return close
        self.stray |= self._line_ends(opening, close) > 0
        return 0

    def _inside(self, opening: int, close: int) -> tuple[int, int]:
        for at in range(opening + 1, close):
            if self.text[at] == QUOTE:
                return opening, close + 1
        opening += 1
        while self._is_blank(opening):
            opening += 1
        return opening, close

    def _line_ends(self, begin: int, end: int) -> int:
        ends = 0
        for at in range(begin, end):
            ends += self.text[at] == LINE_END
        return ends
