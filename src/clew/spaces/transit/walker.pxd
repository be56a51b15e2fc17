cimport cython
from libc.math cimport INFINITY as inf
from libc.math cimport ceil, sqrt

from clew.search.buckets cimport Buckets
from clew.search.queues cimport NOBODY

cdef enum:
    SAME_SPOT = 1

@cython.final
cdef class Anchors:
    cdef const double[:, ::1] points
    cdef readonly const double[::1] gap, metres
    cdef readonly const int[::1] first, spot, node

    cdef inline bint is_on_map(self, Py_ssize_t spot) noexcept nogil

@cython.final
cdef class Walker:
    cdef const int[::1] first, head
    cdef const double[::1] length
    cdef double[::1] best, walked
    cdef int[::1] came_by, touched, waiting, next_waiting, met_at, found
    cdef Anchors targets
    cdef unsigned char[::1] is_open
    cdef Buckets frontier
    cdef double floor, longest
    cdef Py_ssize_t nodes, touches, finds

    @cython.locals(anchor=Py_ssize_t)
    cdef _aim(self, Anchors targets, double longest)
    @cython.locals(anchor=Py_ssize_t)
    cdef _forget_targets(self)
    @cython.locals(place=Py_ssize_t, anchor=int)
    cdef int _begin(self, Anchors origins, Py_ssize_t origin) except -1 nogil
    cdef inline int _reach(self, int node, double metres, int by) except -1 nogil
    @cython.locals(anchor=int, target=int, along=double)
    cdef inline void _meet(self, int node, double metres, double gap) noexcept nogil
    @cython.locals(node=int, arc=int)
    cdef int _spread(self, double radius, int goal) except -1 nogil
    @cython.locals(x=double, y=double, z=double)
    cdef inline double _straight(self, Anchors origins, Py_ssize_t origin, Py_ssize_t target) noexcept nogil
    @cython.locals(tail="int[::1]", head="int[::1]", metres="double[::1]", size=Py_ssize_t, origin=Py_ssize_t,
                   place=Py_ssize_t, room=Py_ssize_t)
    cpdef tuple within(self, Anchors origins, Anchors targets, double radius, Py_ssize_t most)
    @cython.locals(speed=double, place=Py_ssize_t, other=Py_ssize_t, origin=int, row=int, target=int, column=int,
                   metres=double, to_beat=double, most=double)
    cpdef shorten(self, Anchors origins, const int[:, ::1] rows, Anchors targets, const int[:, ::1] columns,
                  double[:, :] table, const double[::1] rules)
    @cython.locals(node=int)
    cpdef path(self, Anchors origins, Anchors targets)
