cimport cython
from libc.math cimport cos, floor, sqrt

from clew.spaces.roads.geodesy cimport metres_between
from clew.spaces.roads.views cimport Views, lower_bound

cdef double _LAP, _METRES, _ON_THE_ROAD, _AT_THE_JUNCTION, _RADIANS, _NEVER
cdef int _CLOSED

@cython.final
cdef class Place:
    cdef readonly tuple point
    cdef readonly int junction, stretch, joined, part
    cdef readonly double offset, gap, detour

    cpdef bint is_joined_to(self, int part) noexcept

@cython.final
cdef class Snapper:
    cdef Views map
    cdef double north, east, narrowing, least, share, within, reach
    cdef int point, role, low, high

    @cython.locals(views=Views, at=Py_ssize_t, stretch=Py_ssize_t, junction=int, offset=double, length=double,
                   north=double, east=double)
    cpdef Place snap(self, double latitude, double longitude, double within, int role, int low, int high)
    @cython.locals(joined=int, part=int, wanted=bint)
    cdef inline bint _counts(self, Py_ssize_t stretch) noexcept
    cdef inline void _narrow(self, double metres) noexcept
    @cython.locals(near=Py_ssize_t, far=Py_ssize_t, to_near=double, to_far=double)
    cdef void _descend(self, Py_ssize_t node) noexcept
    @cython.locals(up=double, before=double, past=double, across=double)
    cdef inline double _to_box(self, Py_ssize_t node) noexcept
    @cython.locals(point=int, north=double, east=double, y=double, x=double, up=double, across=double, share=double,
                   gap=double, counted=double, least=double, nearest=int, its_share=double)
    cdef inline void _try_piece(self, Py_ssize_t piece) noexcept

cdef double _wrapped(double east) noexcept
