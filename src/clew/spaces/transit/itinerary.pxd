cimport cython

from clew.spaces.transit.query cimport TransitQuery

@cython.final
cdef class Vehicles:
    cdef object calendar, zone, headsigns, trip_ids, stop_names, signed_calls
    cdef list lines
    cdef const int[::1] first, line, headsign, stop, arrival, departure, sign
    cdef const unsigned char[::1] once

    @cython.locals(fields=dict)
    cdef dict fields(self, int trip, int call, long long shift)
    @cython.locals(place=Py_ssize_t)
    cdef int _sign(self, int trip, int call) except -1

@cython.final
cdef class Itinerary:
    cdef TransitQuery query
    cdef Vehicles vehicles
    cdef tuple stops
    cdef list legs
    cdef object here, clock
    cdef long long now
    cdef int last

    cdef _add(self, dict fields, there, long long moment)
    cdef walk(self, there, int seconds, start, end)
    @cython.locals(query=TransitQuery, vehicles=Vehicles, trip=int, shift=cython.longlong, first_call=int,
                   last_call=int, stop=int, leaves=cython.longlong, fields=dict)
    cdef ride(self, int run, int on, int off, bint stay_aboard, int access)

@cython.locals(rider=Itinerary, steps=list)
cpdef tuple legs_of(TransitQuery query, Vehicles vehicles, tuple way)
