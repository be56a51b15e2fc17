cimport cython

from clew.search.bestfirst cimport Order, Search
from clew.search.machine cimport sqrt

cdef class Heuristic:
    cdef readonly bint calls_python
    cdef double estimate(self, int node) except? -1 nogil

cdef class FromFunction(Heuristic):
    cdef object ask
    cdef double estimate(self, int node) except? -1 nogil

cdef class Perfect(Heuristic):
    cdef const double[::1] remaining
    cdef double radius
    cdef double estimate(self, int node) except? -1 nogil

cdef class AsTheCrowFlies(Heuristic):
    cdef const double[:, ::1] positions
    cdef const double[::1] low, high
    cdef double scale
    cdef bint manhattan

    @cython.locals(axis=Py_ssize_t, gap=double, total=double)
    cdef double estimate(self, int node) except? -1 nogil

cdef class Guided(Order):
    cdef Heuristic heuristic

cdef class AStar(Guided):
    cdef double key(self, int node, double cost, Search search) except? -1 nogil

cdef class Greedy(Guided):
    cdef double key(self, int node, double cost, Search search) except? -1 nogil

cdef class ByDepth(Order):
    cdef double stride
    cdef double key(self, int node, double cost, Search search) except? -1 nogil
