cimport cython
from libc.stdint cimport uint32_t, uint64_t

from clew.search.machine cimport lowest_bit, word_at

cdef unsigned char TAB, LINE_END, SPACE, QUOTE
cdef uint64_t ONES, HIGHS

@cython.final
cdef class Splitter:
    cdef readonly object bounds, facts
    cdef const unsigned char[::1] text
    cdef uint32_t[::1] begin, end
    cdef int[::1] first_line, size, filled
    cdef Py_ssize_t width, room, line
    cdef unsigned char separator
    cdef bint stray

    @cython.locals(rows=Py_ssize_t)
    cpdef Py_ssize_t split(self, Py_ssize_t at, Py_ssize_t line)
    @cython.locals(column=Py_ssize_t, filled=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t)
    cdef inline Py_ssize_t _row(self, Py_ssize_t at, Py_ssize_t row) noexcept nogil
    @cython.locals(close=Py_ssize_t, after=Py_ssize_t, end=Py_ssize_t)
    cdef (Py_ssize_t, Py_ssize_t, Py_ssize_t) _untidy_cell(self, Py_ssize_t begin) noexcept nogil
    cdef inline bint _is_blank(self, Py_ssize_t at) noexcept nogil
    @cython.locals(word=uint64_t, one=uint64_t, other=uint64_t, found=uint64_t)
    cdef inline Py_ssize_t _next_break(self, Py_ssize_t at) noexcept nogil
    @cython.locals(close=Py_ssize_t, after=Py_ssize_t)
    cdef Py_ssize_t _closing_quote(self, Py_ssize_t opening) noexcept nogil
    @cython.locals(at=Py_ssize_t)
    cdef (Py_ssize_t, Py_ssize_t) _inside(self, Py_ssize_t opening, Py_ssize_t close) noexcept nogil
    @cython.locals(ends=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _line_ends(self, Py_ssize_t begin, Py_ssize_t end) noexcept nogil
