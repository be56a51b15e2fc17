cimport cython
from libc.math cimport cos, floor, sqrt

from clew.spaces.roads.geodesy cimport metres_between
from clew.search.arcs cimport Arcs
from clew.search.bestfirst cimport Links, Search
from clew.search.orders cimport Heuristic
from clew.search.queues cimport Batch

cdef enum:
    SIEVE = 4096

cdef double _LAP, _METRES, _ON_THE_ROAD, _AT_THE_JUNCTION, _RADIANS

@cython.final
cdef class Snapper:
    cdef const int[:, ::1] points, pieces, boxes, parts
    cdef const float[::1] along
    cdef const double[::1] arc_cost
    cdef const int[::1] first, ends, copied, first_arc, arc_lane
    cdef double north, east, narrowing, least, share, within
    cdef int point, junctions, role, low, high

    @cython.locals(at=Py_ssize_t, stretch=Py_ssize_t, found=Py_ssize_t, junction=int, offset=double, last=Py_ssize_t,
                   north=double, east=double, far_end=bint)
    cpdef object snap(self, double latitude, double longitude, double within, int role, int low, int high)
    @cython.locals(junction=int, entries=list, begin=Py_ssize_t, copy=Py_ssize_t, node=Py_ssize_t, arc=int)
    cpdef list entries(self, int lane, double whole)
    @cython.locals(in_role=int, own=int)
    cdef inline bint _is_joined(self, Py_ssize_t stretch) noexcept
    @cython.locals(near=Py_ssize_t, far=Py_ssize_t, to_near=double, to_far=double)
    cdef void _descend(self, Py_ssize_t node) noexcept
    @cython.locals(up=double, before=double, past=double, across=double)
    cdef inline double _to_box(self, Py_ssize_t node) noexcept
    @cython.locals(point=int, north=double, east=double, y=double, x=double, up=double, across=double, share=double,
                   gap=double, counted=double)
    cdef inline void _try_piece(self, Py_ssize_t piece) noexcept

cdef double _wrapped(double east) noexcept

cdef class Joined(Links):
    cdef Arcs arcs
    cdef int fixed
    cdef const int[::1] lane, tail, head, added_lane, closed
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
    @cython.locals(cost="double[::1]", lane="int[::1]", at=Py_ssize_t, node=int, there=int, arc=int, step=Py_ssize_t)
    cpdef tuple along(self, const int[::1] path)

@cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
cdef Py_ssize_t _place(const int[::1] rising, int value) noexcept nogil

cdef class AtJunctions(Heuristic):
    cdef Heuristic heuristic
    cdef int fixed
    cdef double estimate(self, int node) except? -1 nogil
