cimport cython

cdef enum:
    PICKUP = 1
    DROP_OFF = 2
    GONE = -1
    MOST_TRIES = 64

@cython.final
cdef class Trips:
    cdef const int[::1] first, node, arrival, departure
    cdef const unsigned char[::1] access
    cdef long long[::1] pattern

    @cython.locals(trip=Py_ssize_t, call=Py_ssize_t, mixed=cython.longlong)
    cdef void _hash_patterns(self) noexcept nogil
    @cython.locals(ours=Py_ssize_t, theirs=Py_ssize_t, length=Py_ssize_t, step=Py_ssize_t, differs=int, slack=int)
    cdef bint follows(self, int leader, int trip, int lag) noexcept nogil
    @cython.locals(route_of="int[::1]", last_run="int[::1]", routes=int, oldest=int, run=int, route=int)
    cdef routes(self, const int[::1] trip, const int[::1] shift)

@cython.final
cdef class Timetable:
    cdef readonly int nodes, routes, positions
    cdef readonly const int[::1] trip, shift
    cdef const int[::1] route_of_run, first_run, first_position, first_cell, first_visit, visits, first_seat, seat
    cdef int[::1] node, board, alight, quickest_hop, last_departure, riding, departures, first_in_period, soonest
    cdef int period_bits
    cdef bint has_seats

    @cython.locals(number=int)
    cdef _lay_out(self, Trips trips, trip, shift, before, after)
    @cython.locals(begin=Py_ssize_t, base=Py_ssize_t, length=Py_ssize_t, runs=Py_ssize_t, call=Py_ssize_t,
                   step=Py_ssize_t, run=Py_ssize_t, cell=Py_ssize_t, node=int, access=int, shift=int, departure=int)
    cdef void _fill(self, Trips trips, int route) noexcept nogil
    @cython.locals(periods=Py_ssize_t, period=Py_ssize_t, route=Py_ssize_t, position=Py_ssize_t, column=Py_ssize_t,
                   run=Py_ssize_t, runs=Py_ssize_t)
    cdef _divide_time(self)
    cdef _index(self, route, renumbered, before, after)
