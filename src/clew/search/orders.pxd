cimport cython

from clew.search.bestfirst cimport Order, Search
from clew.search.machine cimport sqrt

cdef class Guess:
    cdef readonly bint calls_python
    cdef double estimate(self, int node) except? -1 nogil

cdef class Asked(Guess):
    cdef object ask
    cdef double estimate(self, int node) except? -1 nogil

cdef class Known(Guess):
    cdef const double[::1] remaining
    cdef double estimate(self, int node) except? -1 nogil

cdef class AsTheCrowFlies(Guess):
    cdef const double[:, ::1] positions
    cdef const double[::1] low, high
    cdef double scale
    cdef bint manhattan

    @cython.locals(axis=Py_ssize_t, gap=double, total=double)
    cdef double estimate(self, int node) except? -1 nogil

cdef class AStar(Order):
    cdef Guess guess
    cdef double key(self, int node, double cost, Search search) except? -1 nogil

cdef class Greedy(Order):
    cdef Guess guess
    cdef double key(self, int node, double cost, Search search) except? -1 nogil

cdef class ByDepth(Order):
    cdef double stride
    cdef double key(self, int node, double cost, Search search) except? -1 nogil
