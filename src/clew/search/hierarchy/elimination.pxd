cimport cython

from clew.search.heap cimport Heap
from clew.search.hierarchy.overlay cimport OverlayGraph

@cython.final
cdef class Elimination:
    cdef const int[::1] first, head
    cdef readonly OverlayGraph graph
    cdef Heap queue
    cdef readonly int[::1] level, order, above
    cdef int[::1] mark
    cdef unsigned char[::1] gone
    cdef readonly Py_ssize_t loaded, expanded, listed
    cdef readonly long long triangles

    @cython.locals(until=cython.longlong, node=int)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(arc=Py_ssize_t)
    cdef inline int _load(self, int node) except -1 nogil
    cdef inline double _key(self, int node) noexcept nogil
    @cython.locals(begin=Py_ssize_t, degree=Py_ssize_t, place=Py_ssize_t, other=int, before=int)
    cdef int _take_out(self, int node) except -1 nogil
    @cython.locals(node=int, entry=Py_ssize_t, other=Py_ssize_t)
    cdef inline int _join_onward(self, Py_ssize_t place, Py_ssize_t degree) except -1 nogil
