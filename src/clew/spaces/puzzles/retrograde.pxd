cimport cython

from clew.search.machine cimport lowest_bit

ctypedef unsigned long long word

cdef enum:
    UNREACHED = 255

@cython.final
cdef class Retrograde:
    cdef unsigned char[::1] table, due
    cdef unsigned int[::1] blanks
    cdef const word[::1] near
    cdef word cells, left_edge
    cdef int tiles, bits, columns, layer
    cdef Py_ssize_t entry
    cdef bint growing
    cdef readonly long long expanded, filled

    @cython.locals(until=Py_ssize_t, complete=bint)
    cpdef bint advance(self, Py_ssize_t work) except -1
    @cython.locals(entry=Py_ssize_t)
    cdef void _sweep(self, Py_ssize_t until) noexcept nogil
    @cython.locals(one=word, free=word, region=word, targets=word, field=int, tile=int, source=int, moved=int)
    cdef void _expand(self, int entry) noexcept nogil
    @cython.locals(known=word, sideways=word)
    cdef inline word _flood(self, word region, word free) noexcept nogil
