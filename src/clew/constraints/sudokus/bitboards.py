"""The 9 x 9 Sudoku on bit boards, after the band solvers of the Sudoku players' forum, such as JCZSolve.

A band is three rows, and so 27 cells and three boxes. For each digit and band, one word has a bit for each cell where
the digit may go. A triad is the three cells that a row shares with a box. In a band a digit takes three triads, no two
in one row or box, so one look in a table keeps just the triads that belong to such a choice: that is every hidden
single and locked candidate of the band at once. A box that leaves the digit one column bars it from that column in the
other bands. Cells with one digit left come next, and only then a guess.

The words of a digit stand side by side with an empty fourth, so that a loop over bands compiles to vector instructions.
"""

from functools import reduce
from itertools import permutations
from operator import and_, or_

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Ints, view

if not cython.compiled:
    from clew.search.machine import lowest_bit

    CELLS, WORDS, SAVED = 81, 36, 40
    BAND, ROW, COLUMN = 0o777777777, 0o777, 0o001001001
    BLANK, STRANGE, NEWLINE, ZERO = 9, 10, 10, 48
    MOST_GUESSES = 10_000
    UNREAD, TOO_HARD = -1, -2


def _choices_within(triads: int) -> list[int]:
    """Return the cells of each way to choose three of these triads, no two in one row or box."""
    orders = [(top, 3 + middle, 6 + bottom) for top, middle, bottom in permutations(range(3))]
    return [sum(7 << 3 * each for each in order) for order in orders if all(triads >> each & 1 for each in order)]


def _lone(columns: int) -> int:
    """Return the cells of the columns that are alone in their boxes."""
    return COLUMN * sum(columns & box for box in (0o7, 0o70, 0o700) if COUNT[columns & box] == 1)


# Each table has an entry for every set of nine: of the cells of a row, or of the triads or columns of a band.
COUNT = [cells.bit_count() for cells in range(512)]
TRIADS = [(cells & 0o7 > 0) + 2 * (cells & 0o70 > 0) + 4 * (cells & 0o700 > 0) for cells in range(512)]
_CHOICES = list(map(_choices_within, range(512)))
VIABLE = [reduce(or_, choices, 0) for choices in _CHOICES]
FORCED = [reduce(and_, choices, BAND) for choices in _CHOICES]
LONE_COLUMNS = list(map(_lone, range(512)))

DIGIT_OF = [BLANK if chr(code) in ".0_" else code - 49 if 49 <= code <= 57 else STRANGE for code in range(256)]
ENDS_CLUES = [chr(code) in "\n\t ,;" for code in range(256)]
WORD_OF = [flag % 9 * 4 + flag // 9 for flag in range(27)]
PEERS = [ROW << cell // 9 * 9 | 7 * COLUMN << cell % 9 // 3 * 3 for cell in range(27)]


class Board:
    """Solves one puzzle after another."""

    def __init__(self) -> None:
        self.guesses = 0
        if not cython.compiled:
            self.places = [0] * (WORDS + 8)  # where each digit may go; while reading, also blanks and strange marks
            self.seen = [0] * WORDS  # the same, when it was last looked at
            self.placed = [0] * WORDS
            self.open, self.pairs, self.triples, self.lone, self.flags = ([0] * 4 for _ in range(5))
            self.stack, self.guessed = [0] * (CELLS * SAVED), [0] * (2 * CELLS)

    def solve(self, text: bytes, start: int, solution: bytearray, wanted: int) -> int:
        """Count solutions up to `wanted`, and write one down. Return UNREAD or TOO_HARD if that cannot be done."""
        if not self._read(text, start):
            return UNREAD
        found = depth = 0
        give_up = self.guesses + MOST_GUESSES
        while self.guesses < give_up:
            if self._deduce():
                if self.open[0] | self.open[1] | self.open[2]:
                    self._guess(depth)
                    depth += 1
                    continue
                self._write(solution)
                found += 1
            if depth == 0 or found == wanted:
                return found
            depth -= 1
            self._take_back(depth)
        return TOO_HARD

    def _read(self, text: bytes, start: int) -> bool:
        for word in range(WORDS + 8):
            self.places[word] = 0
        for cell in range(27):
            for band in range(3):
                self.places[4 * DIGIT_OF[text[start + 27 * band + cell]] + band] |= 1 << cell
        for band in range(4):
            self.open[band] = BAND if band < 3 else 0
            for digit in range(9):
                word = 4 * digit + band
                self.places[word] |= self.places[4 * BLANK + band]
                self.seen[word], self.placed[word] = self.open[band], 0
        self._find_lone_digits()
        self._place_lone_digits()
        return not self.places[4 * STRANGE] | self.places[4 * STRANGE + 1] | self.places[4 * STRANGE + 2]

    def _write(self, solution: bytearray) -> None:
        for band in range(3):
            for digit in range(9):
                cells = self.places[4 * digit + band]
                for _ in range(3):
                    solution[27 * band + lowest_bit(cells)] = ZERO + 1 + digit
                    cells &= cells - 1

    def _deduce(self) -> bool:
        """Do all that needs no guess, and say whether a solution is still possible."""
        changed = self._changed_words()
        while True:
            while changed:
                while changed:
                    if not self._tighten(WORD_OF[lowest_bit(changed)]):
                        return False
                    changed &= changed - 1
                changed = self._changed_words()
            if self._find_lone_digits():
                return False
            if not self.lone[0] | self.lone[1] | self.lone[2]:
                return True
            self._place_lone_digits()
            changed = self._changed_words()
            if not changed:  # two cells of a row have the same lone digit
                return False

    def _tighten(self, word: int) -> bool:
        cells = self.places[word] & (self.open[word & 3] | self.placed[word])
        shape = TRIADS[cells & ROW] | TRIADS[cells >> 9 & ROW] << 3 | TRIADS[cells >> 18] << 6
        cells &= VIABLE[shape]
        columns = LONE_COLUMNS[(cells | cells >> 9 | cells >> 18) & ROW]
        for other in range(1, 4):
            self.places[word ^ other] &= ~columns
        self.places[word] = self.seen[word] = cells
        self.placed[word] = cells & columns & FORCED[shape]
        self.open[word & 3] &= ~self.placed[word]
        return cells != 0

    def _changed_words(self) -> int:
        """Take the filled cells from the other digits, and flag the words that differ from when they were seen."""
        for band in range(4):
            flags = 0
            for digit in range(9):
                word = 4 * digit + band
                self.places[word] &= self.open[band] | self.placed[word]
                flags |= (1 << digit) & -(self.places[word] != self.seen[word])
            self.flags[band] = flags
        return self.flags[0] | self.flags[1] << 9 | self.flags[2] << 18

    def _find_lone_digits(self) -> bool:
        """Note the cells that have one, two and three digits left, and say whether any has none."""
        for band in range(4):
            once = twice = thrice = more = 0
            for digit in range(9):
                cells = self.places[4 * digit + band]
                more |= thrice & cells
                thrice |= twice & cells
                twice |= once & cells
                once |= cells
            self.lone[band], self.flags[band] = self.open[band] & ~twice, self.open[band] & ~once
            self.pairs[band], self.triples[band] = twice & ~thrice, thrice & ~more
        return self.flags[0] | self.flags[1] | self.flags[2] != 0

    def _place_lone_digits(self) -> None:
        """Take each lone digit from the rest of its row. `_tighten` then does the box and the column."""
        for digit in range(9):
            for band in range(4):
                cells = self.places[4 * digit + band] & self.lone[band]
                ends = ((cells & 255 * COLUMN) + 255 * COLUMN | cells) & 256 * COLUMN  # of the rows that hold one
                self.places[4 * digit + band] &= ~((ends << 1) - (ends >> 8)) | cells

    def _guess(self, depth: int) -> None:
        choice = self._best_cell()
        band, cell = choice >> 5, choice & 31
        digits = 0
        for digit in range(9):
            digits |= (self.places[4 * digit + band] >> cell & 1) << digit
        word = 4 * lowest_bit(digits) + band
        self.guessed[2 * depth], self.guessed[2 * depth + 1] = word, 1 << cell
        for place in range(WORDS):
            self.stack[depth * SAVED + place] = self.places[place]
        for place in range(4):
            self.stack[depth * SAVED + WORDS + place] = self.open[place]
        self.places[word] &= ~PEERS[cell] | 1 << cell
        self.guesses += 1

    def _best_cell(self) -> int:
        """Of the cells with the fewest digits, return the one that sees the most open cells, as 32 * band + cell."""
        best = 0
        any_pair = self.pairs[0] | self.pairs[1] | self.pairs[2]
        any_triple = self.triples[0] | self.triples[1] | self.triples[2]
        for band in range(3):
            cells = self.pairs[band] if any_pair else self.triples[band] if any_triple else self.open[band]
            while cells:
                cell = lowest_bit(cells)
                cells &= cells - 1
                peers = self.open[band] & PEERS[cell]
                column = (self.open[0] >> cell % 9 & COLUMN) + (self.open[1] >> cell % 9 & COLUMN)
                column += self.open[2] >> cell % 9 & COLUMN
                seen = COUNT[peers & ROW] + COUNT[peers >> 9 & ROW] + COUNT[peers >> 18] + (column * COLUMN >> 18 & 15)
                best = max(best, seen << 7 | band << 5 | cell)
        return best & 127

    def _take_back(self, depth: int) -> None:
        for band in range(4):
            self.open[band] = self.stack[depth * SAVED + WORDS + band]
        for digit in range(9):
            for band in range(4):
                cells = self.stack[depth * SAVED + 4 * digit + band]
                self.places[4 * digit + band] = self.seen[4 * digit + band] = cells
                self.placed[4 * digit + band] = cells & ~self.open[band]
        self.places[self.guessed[2 * depth]] &= ~self.guessed[2 * depth + 1]


def solve_line(line: bytes, wanted: int) -> tuple[int, bytes, int]:
    """Return how many solutions 81 characters have, up to `wanted`; one of them; and the guesses that it took.

    The number is negative if they are not plain clues, or if the puzzle is one of the few that need restarts.
    """
    if len(line) != CELLS:
        return UNREAD, b"", 0
    board, solution = Board(), bytearray(CELLS)
    text, written = line, solution
    with cython.nogil:
        found = board.solve(text, 0, written, wanted)
    return found, bytes(solution), board.guesses


def plain_lines(lines: bytes, start: int) -> int:
    """Return the end of the lines, from `start` on, that are empty or begin with 81 plain clues."""
    text, size = lines, len(lines)
    with cython.nogil:
        while start < size:
            if text[start] != NEWLINE:
                if size - start <= CELLS or not ENDS_CLUES[text[start + CELLS]]:
                    break
                worst = 0
                for place in range(start, start + CELLS):
                    worst = max(worst, DIGIT_OF[text[place]])
                if worst == STRANGE:
                    break
                start += CELLS
            while start < size and text[start] != NEWLINE:
                start += 1
            start += 1
    return min(start, size)


def solve_lines(lines: bytes, starts: Ints) -> tuple[NDArray[np.uint8], NDArray[np.int8], int]:
    """Solve the puzzle at each start. Return a line for each, what `solve_line` would count, and the guesses in all."""
    if len(starts) and not 0 <= np.min(starts) <= np.max(starts) <= len(lines) - CELLS:
        raise IndexError("a puzzle runs past the end")
    solutions, counts = np.full((len(starts), CELLS + 1), NEWLINE, np.uint8), np.zeros(len(starts), np.int8)
    board, solution, text = Board(), bytearray(CELLS), lines
    digits, written, found = solution, view(solutions), view(counts)
    with cython.nogil:
        for puzzle in range(len(starts)):
            found[puzzle] = board.solve(text, starts[puzzle], digits, 1)
            for cell in range(CELLS):
                written[puzzle, cell] = digits[cell]
    return solutions, counts, board.guesses
