cimport cython

from clew.search.machine cimport sqrt
from clew.search.orders cimport Heuristic

cdef class Octile(Heuristic):
    cdef unsigned int plane, row
    cdef int low0, low1, low2, high0, high1, high2
    cdef double[8] price

    @cython.locals(deep=int, down=int, across=int)
    cdef void _cover(self, unsigned int goal) noexcept
    @cython.locals(cell=cython.uint, deep=int, down=int, across=int)
    cdef double estimate(self, int node) except? -1 nogil
    @cython.locals(least=int, most=int, middle=int)
    cdef double measure(self, int deep, int down, int across) noexcept nogil

cdef class FlatOctile(Octile):
    @cython.locals(cell=cython.uint, row=int, column=int, down=int, across=int, both=int)
    cdef double estimate(self, int node) except? -1 nogil

cdef class Euclidean(Octile):
    cdef double depth, height

    cdef double measure(self, int deep, int down, int across) noexcept nogil

cdef class HexDistance(Octile):
    cdef bint columns
    cdef int parity

    @cython.locals(line=int, half=int)
    cdef void _cover(self, unsigned int goal) noexcept
    @cython.final
    cdef inline int _line(self, unsigned int cell) noexcept nogil
    @cython.final
    cdef inline int _half(self, unsigned int cell) noexcept nogil
    @cython.locals(line=int, half=int, lines=int, halves=int)
    cdef double estimate(self, int node) except? -1 nogil
