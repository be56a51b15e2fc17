cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.orders cimport Heuristic
from clew.search.queues cimport Batch
from clew.spaces.grids.lattice cimport WALL, Lattice

cdef enum:
    FILTER = 65536

cdef class Linked(Links):
    cdef Lattice lattice
    cdef const int[::1] tail, head, move
    cdef const double[::1] cost
    cdef const unsigned char[::1] suspect

    @cython.locals(steps=cython.longlong, node=int, link=Py_ssize_t)
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.final
    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cdef Py_ssize_t first_from(self, int cell) noexcept nogil

cdef class Turning(Linked):
    cdef int size
    cdef bint backward
    cdef const double[:, ::1] turns
    cdef const int[::1] travelled

    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.final
    @cython.locals(cell=int, heading=int, allowed=int, move=int, there=int, link=Py_ssize_t)
    cdef int _leave(self, int node, Search search) except -1 nogil
    @cython.final
    @cython.locals(before=int)
    cdef inline int _take(self, int node, int heading, int there, int move, double cost, Search search) except -1 nogil

cdef class ByShortcut(Heuristic):
    cdef int size
    cdef Heuristic direct, entrances
    cdef double onward

    @cython.locals(direct=double)
    cdef double estimate(self, int node) except? -1 nogil

@cython.locals(values="double[::1]", place=Py_ssize_t)
cpdef estimates(Heuristic heuristic, const int[::1] nodes)
