cimport cython
from libc.math cimport INFINITY as inf
from libc.math cimport ceil, sqrt

from clew.search.buckets cimport Buckets
from clew.search.queues cimport NOBODY
from clew.spaces.transit.anchors cimport Anchors
from clew.spaces.transit.cubes cimport Pairs

cdef enum:
    SAME_SPOT = 1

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
    @cython.locals(place=Py_ssize_t, anchor=int)
    cdef int _begin(self, Anchors origins, Py_ssize_t origin) except -1 nogil
    cdef inline int _reach(self, int node, double metres, int by) except -1 nogil
    @cython.locals(anchor=int, target=int, along=double, whole=double)
    cdef inline void _meet(self, int node, double metres, double gap) noexcept nogil
    @cython.locals(node=int, arc=int)
    cdef int _spread(self, double radius, int goal) except -1 nogil
    @cython.locals(x=double, y=double, z=double)
    cdef inline double _straight(self, Anchors origins, Py_ssize_t origin, Py_ssize_t target) noexcept nogil
    @cython.locals(origin=int, place=Py_ssize_t, target=int, metres=double)
    cpdef within(self, Anchors origins, Anchors targets, double radius, Pairs pairs, Py_ssize_t most)
    @cython.locals(speed=double, place=Py_ssize_t, other=Py_ssize_t, origin=int, row=int, target=int, column=int,
                   metres=double, to_beat=double, most=double)
    cpdef shorten(self, Anchors origins, const int[:, ::1] rows, Anchors targets, const int[:, ::1] columns,
                  double[:, :] table, const double[::1] rules)
    @cython.locals(node=int)
    cpdef path(self, Anchors origins, Anchors targets)
