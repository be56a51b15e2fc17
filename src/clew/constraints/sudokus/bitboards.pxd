cimport cython

from clew.search.machine cimport lowest_bit

ctypedef unsigned int Cells

cdef enum:
    CELLS = 81
    WORDS = 36
    SAVED = 40
    BAND = 0o777777777
    ROW = 0o777
    COLUMN = 0o001001001
    BLANK = 9
    STRANGE = 10
    NEWLINE = 10
    ZERO = 48
    MOST_GUESSES = 10000
    UNREAD = -1
    TOO_HARD = -2

cdef unsigned char[512] TRIADS, COUNT
cdef Cells[512] VIABLE, FORCED, LONE_COLUMNS
cdef unsigned char[256] DIGIT_OF, ENDS_CLUES
cdef unsigned char[27] WORD_OF
cdef Cells[27] PEERS

@cython.final
cdef class Board:
    cdef Cells[WORDS + 8] places
    cdef Cells[WORDS] seen, placed
    cdef Cells[4] open, pairs, triples, lone, flags
    cdef Cells[CELLS * SAVED] stack
    cdef Cells[2 * CELLS] guessed
    cdef long long guesses

    @cython.locals(found=int, depth=Py_ssize_t, give_up=cython.longlong)
    cdef int solve(self, const unsigned char *text, Py_ssize_t start, unsigned char *solution,
                   int wanted) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cdef inline bint _read(self, const unsigned char *text, Py_ssize_t start) noexcept nogil
    @cython.locals(cells=Cells)
    cdef inline void _write(self, unsigned char *solution) noexcept nogil
    @cython.locals(changed=Cells)
    cdef inline bint _deduce(self) noexcept nogil
    @cython.locals(cells=Cells, shape=Cells, columns=Cells)
    cdef inline bint _tighten(self, Py_ssize_t word) noexcept nogil
    @cython.locals(flags=Cells, word=Py_ssize_t, digit=int)
    cdef inline Cells _changed_words(self) noexcept nogil
    @cython.locals(once=Cells, twice=Cells, thrice=Cells, more=Cells, cells=Cells)
    cdef inline bint _find_lone_digits(self) noexcept nogil
    @cython.locals(cells=Cells, ends=Cells)
    cdef inline void _place_lone_digits(self) noexcept nogil
    @cython.locals(choice=Cells, band=Cells, cell=Cells, digits=Cells, word=Cells, place=Py_ssize_t)
    cdef inline void _guess(self, Py_ssize_t depth) noexcept nogil
    @cython.locals(best=Cells, any_pair=Cells, any_triple=Cells, cells=Cells, cell=Cells, peers=Cells, column=Cells,
                   seen=Cells)
    cdef inline Cells _best_cell(self) noexcept nogil
    @cython.locals(cells=Cells)
    cdef inline void _take_back(self, Py_ssize_t depth) noexcept nogil

@cython.locals(board=Board, solution=bytearray, text="const unsigned char *", written="unsigned char *", found=int)
cpdef tuple solve_line(bytes line, int wanted)
@cython.locals(text="const unsigned char *", size=Py_ssize_t, worst=cython.uchar, place=Py_ssize_t)
cpdef Py_ssize_t plain_lines(bytes lines, Py_ssize_t start) except -1
@cython.locals(board=Board, solution=bytearray, text="const unsigned char *", digits="unsigned char *",
               written="unsigned char[:, ::1]", found="signed char[::1]", puzzle=Py_ssize_t)
cpdef tuple solve_lines(bytes lines, const long long[::1] starts)
