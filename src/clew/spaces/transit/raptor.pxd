cimport cython

from clew.spaces.transit.trail cimport NEVER, NONE, Log, Trail

cdef enum:
    LOW = 0x7FFFFFFF

ctypedef long long label_t

@cython.final
cdef class Raptor(Trail):
    cdef const int[::1] first_change, changes, goals, lower_bounds
    cdef label_t[::1] arrived, ready
    cdef int[::1] catch, entry, followed, seated
    cdef unsigned char[::1] taken
    cdef Log marks, queue, live, seats
    cdef Py_ssize_t first_mark, first_arrival, period
    cdef int bound, round, rides_left
    cdef bint has_ranges
    cdef readonly long long expanded

    cpdef begin(self, const int[::1] starts, const int[::1] goals, const int[::1] lower_bounds, int time, int latest,
                int most_rides)
    @cython.locals(place=Py_ssize_t, period=Py_ssize_t)
    cdef int set_out(self, const int[::1] starts, int time, int latest) except -1 nogil
    cdef inline label_t label(self, label_t time, label_t offer) noexcept nogil
    @cython.locals(place=Py_ssize_t, node=Py_ssize_t)
    cdef void clear(self) noexcept nogil
    @cython.locals(position=Py_ssize_t)
    cdef inline void _uncatch(self, Py_ssize_t begin, Py_ssize_t end) noexcept nogil
    @cython.locals(first_offer=Py_ssize_t)
    cpdef bint advance(self, long long work)
    @cython.locals(place=Py_ssize_t, is_last=bint)
    cdef int ride_round(self) except -1 nogil
    @cython.locals(place=Py_ssize_t, visit=Py_ssize_t)
    cdef int _scan_toward_goals(self) except -1 nogil
    @cython.locals(place=Py_ssize_t, visit=Py_ssize_t, size=Py_ssize_t, time=int, too_late=int, useless=int, old=int, new=int)
    cdef int _queue_routes(self) except -1 nogil
    @cython.locals(position=Py_ssize_t, begin=Py_ssize_t, end=Py_ssize_t, run=Py_ssize_t, runs=Py_ssize_t, ride=int)
    cdef int _scan(self, Py_ssize_t route) except -1 nogil
    @cython.locals(node=Py_ssize_t, time=int, leaves=int)
    cdef inline Py_ssize_t _next_boarding(self, Py_ssize_t position, Py_ssize_t end) noexcept nogil
    @cython.locals(cell=Py_ssize_t, half=Py_ssize_t, period=Py_ssize_t, runs=Py_ssize_t)
    cdef inline Py_ssize_t _first_catchable(self, Py_ssize_t column, Py_ssize_t position, Py_ssize_t time) noexcept nogil
    @cython.locals(position=Py_ssize_t, offer=Py_ssize_t, latest=int, time=int, bound=int)
    cdef inline Py_ssize_t _ride(self, int ride, Py_ssize_t boarded, Py_ssize_t end, Py_ssize_t row) noexcept nogil
    cdef inline Py_ssize_t _offer(self, Py_ssize_t offer, int ride, Py_ssize_t position, int time) noexcept nogil
    @cython.locals(run=Py_ssize_t, last_cell=Py_ssize_t, length=Py_ssize_t)
    cdef int _keep_seats(self, Py_ssize_t route, int ride) except -1 nogil
    @cython.locals(seat=Py_ssize_t)
    cdef int _take_seats(self, int ride) except -1 nogil
    @cython.locals(step=Py_ssize_t, cell=Py_ssize_t, length=Py_ssize_t)
    cdef int _stay_aboard(self, int ride) except -1 nogil
    @cython.locals(place=Py_ssize_t, offer=int, walk=int)
    cdef int _reach_goals(self) except -1 nogil
    @cython.locals(standing=Py_ssize_t, size=Py_ssize_t, offer=Py_ssize_t, place=Py_ssize_t, change=Py_ssize_t,
                   there=Py_ssize_t, node=int, label=label_t)
    cdef int change(self, Py_ssize_t first_offer) except -1 nogil
    @cython.locals(size=Py_ssize_t, place=Py_ssize_t, change=Py_ssize_t, there=Py_ssize_t, node=Py_ssize_t,
                   arrival=label_t)
    cdef int _change_in_bulk(self, Py_ssize_t standing, Py_ssize_t first_offer) except -1 nogil
