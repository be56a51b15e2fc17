cimport cython

from clew.search.arcs cimport Arcs
from clew.search.bestfirst cimport Links, Search
from clew.search.orders cimport Heuristic
from clew.search.queues cimport Batch
from clew.spaces.roads.views cimport lower_bound

cdef enum:
    SIEVE = 4096

cdef class Joined(Links):
    cdef Arcs arcs
    cdef int fixed
    cdef const int[::1] lane, tail, head, closed
    cdef const double[::1] cost
    cdef unsigned char[::1] sieve

    @cython.locals(node=int)
    cdef _sift(self, list nodes)
    @cython.locals(size=Py_ssize_t, plain=Py_ssize_t, place=Py_ssize_t, node=int, steps=cython.longlong)
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.locals(so_far=double, arc=int, step=Py_ssize_t)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.final
    @cython.locals(stretch=int, place=Py_ssize_t)
    cdef inline bint _is_open(self, int arc) noexcept nogil

cdef class AtJunctions(Heuristic):
    cdef Heuristic heuristic
    cdef int fixed
    cdef double estimate(self, int node) except? -1 nogil
