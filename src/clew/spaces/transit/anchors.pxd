cimport cython
from libc.math cimport INFINITY as inf

@cython.final
cdef class Anchors:
    cdef const double[:, ::1] points, rows
    cdef readonly double[::1] metres
    cdef readonly int[::1] first, spot, node
    cdef Py_ssize_t size

    cdef add(self, int spot, int node, double metres)
    cdef double gap(self, Py_ssize_t spot) noexcept nogil
    cdef bint is_on_map(self, Py_ssize_t spot) noexcept nogil

@cython.final
cdef class Joiner:
    cdef const double[::1] length
    cdef const int[::1] onto, tail, first_tail, first_copy
    cdef int nodes, junctions

    @cython.locals(spot=int, junction=int, stretch=int, copy=int, lane=int)
    cpdef join(self, Anchors anchors, bint leaving)
    @cython.locals(offset=double, along=double, step=int)
    cdef _join_lane(self, Anchors anchors, int spot, int lane, bint leaving)
