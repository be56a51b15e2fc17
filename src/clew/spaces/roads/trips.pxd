cimport cython

from clew.spaces.roads.stops cimport Stops
from clew.spaces.roads.turning cimport Turning
from clew.spaces.roads.views cimport Views

@cython.final
cdef class Trip:
    cdef Stops stops
    cdef Views map
    cdef Turning turning
    cdef list via, _line
    cdef const int[::1] path
    cdef int[::1] lanes
    cdef int traits
    cdef double north, east
    cdef readonly double length, duration

    @cython.locals(length=double, duration=double, traits=int, before=int, passed=Py_ssize_t, step=Py_ssize_t, lane=int,
                   begin=double, end=double, seconds=double)
    cdef _follow(self, list legs)
    cdef inline double _offset(self, int node, int lane) except -1
    @cython.locals(step=Py_ssize_t)
    cpdef list geometry(self)
    @cython.locals(begin=double, end=double, first=Py_ssize_t, last=Py_ssize_t, inner=Py_ssize_t, at=Py_ssize_t)
    cdef inline int _draw_lane(self, int lane, int tail, int head) except -1
    @cython.locals(north=double, east=double)
    cdef inline int _draw_node(self, int node) except -1
    cdef inline int _draw_point(self, Py_ssize_t at) except -1
    cdef inline int _draw_to(self, double north, double east) except -1
