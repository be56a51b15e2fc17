cimport cython
from libc.math cimport ldexp
from libc.stdint cimport int8_t, int64_t, uint32_t, uint64_t

from clew.search.machine cimport leading_zeros, prefetch, word_at

cdef extern from *:
    ctypedef unsigned long long uint128 "unsigned __int128"

cdef int ZERO, PLUS, MINUS, COLON, MOST_PLACES
cdef int64_t LARGEST, EXACT
cdef uint64_t ALL_BITS, GOLDEN, ZEROS, SIXES, HIGH_NIBBLES, EVEN_BYTES, EVEN_PAIRS
cdef const int64_t[::1] FIVES

@cython.final
cdef class Parser:
    cdef readonly bint padded
    cdef bytes content
    cdef const unsigned char[::1] text
    cdef const uint32_t[::1] begin, end
    cdef Py_ssize_t rows

    @cython.locals(digits=int64_t[::1], places=int8_t[::1], row=Py_ssize_t)
    cpdef tuple decimals(self, int mark)
    @cython.locals(word=uint64_t)
    cdef inline int64_t _short_whole(self, Py_ssize_t begin, Py_ssize_t end) noexcept nogil
    @cython.locals(sign=int, digit=int, digits=int64_t, places=int, first=Py_ssize_t, at=Py_ssize_t, needless_zero=bint)
    cdef inline (int64_t, int) _decimal(self, Py_ssize_t begin, Py_ssize_t end, int mark) noexcept nogil
    @cython.locals(seconds=int[::1], row=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t, hour=int, minute=int, second=int)
    cpdef clock_times(self)
    @cython.locals(tens=int, units=int)
    cdef inline int _below(self, int bound, Py_ssize_t begin, Py_ssize_t end) noexcept nogil
    @cython.locals(codes=int[::1], firsts=int[::1], slots=int[::1], bits=int, found=int, code=int)
    @cython.locals(row=Py_ssize_t, slot=Py_ssize_t)
    cpdef tuple distinct(self)
    cdef inline str _decoded(self, Py_ssize_t row)
    @cython.locals(mixed=uint64_t, at=Py_ssize_t)
    cdef inline uint64_t _hash(self, Py_ssize_t row) noexcept nogil
    @cython.locals(one=Py_ssize_t, two=Py_ssize_t, size=Py_ssize_t, at=Py_ssize_t)
    cdef inline bint _same(self, Py_ssize_t row, Py_ssize_t other) noexcept nogil
    @cython.locals(word=uint64_t)
    cdef inline uint64_t _word(self, Py_ssize_t at, Py_ssize_t end) noexcept nogil

@cython.locals(values=double[::1], row=Py_ssize_t, size=double)
cpdef as_floats(const int64_t[::1] digits, const int8_t[::1] places)
@cython.locals(shift=int, wide=uint128, whole=uint128)
cdef double _quotient(int64_t digits, int places) noexcept nogil
