cimport cython

from clew.spaces.transit.raptor cimport Raptor, label_t
from clew.spaces.transit.timetable cimport Timetable
from clew.spaces.transit.trail cimport NEVER, Log

cdef enum:
    MINUTE = 60

@cython.final
cdef class RangeRaptor:
    cdef Raptor search
    cdef Timetable table
    cdef const int[::1] first, starts
    cdef const int[:, ::1] egress
    cdef label_t[:, ::1] ready, arrived
    cdef int[:, ::1] catch, followed, seated, seconds
    cdef unsigned char[:, ::1] taken
    cdef int[::1] at_node, at_column, column_of
    cdef unsigned char[::1] noted, has_row
    cdef Log improved
    cdef int time, limit, minute
    cdef readonly int layers, reached
    cdef readonly long long expanded
    cdef readonly bint needs_more_layers

    cpdef begin(self, const int[::1] starts, int time, int limit, int most_rides)
    @cython.locals(layer=Py_ssize_t, place=Py_ssize_t)
    cdef void _clear(self) noexcept nogil
    cdef void _use(self, Py_ssize_t layer) noexcept nogil
    cpdef bint advance(self, long long work)
    @cython.locals(first_offer=Py_ssize_t)
    cdef int _depart(self, int time) except -1 nogil
    @cython.locals(place=Py_ssize_t, node=Py_ssize_t)
    cdef int _change_up(self, Py_ssize_t layer, Py_ssize_t first_offer) except -1 nogil
    @cython.locals(offer=Py_ssize_t, node=int, time=int, is_earlier=bint)
    cdef int _note_arrivals(self, Py_ssize_t first_offer) except -1 nogil
    @cython.locals(place=Py_ssize_t, node=Py_ssize_t, arrival=int, walk=Py_ssize_t, column=Py_ssize_t)
    cdef void _walk_out(self, int time) noexcept nogil
    @cython.locals(column=Py_ssize_t, place=Py_ssize_t)
    cpdef write(self, double[::1] row, Py_ssize_t rank)
