cimport cython

from clew.spaces.transit.places cimport Place, Places, Walks
from clew.spaces.transit.window cimport Searcher, Window

@cython.final
cdef class TransitQuery:
    cdef readonly Places places
    cdef readonly Place origin, destination
    cdef readonly object direction
    cdef readonly int sign
    cdef Window window
    cdef Walks starts, goals

    cpdef long long moment(self, long long time)
    @cython.locals(searcher=Searcher)
    cdef list pareto_set(self, int time, int latest, int most_rides, deadline)
    @cython.locals(places=Places, rides=list)
    cpdef list leaving_at(self, int time, int limit, int most_rides, deadline)
    @cython.locals(places=Places)
    cpdef list leaving_within(self, int time, int span, int limit, int most_rides, deadline)
    cdef list _straight_walk(self, int time, int to_beat)
    @cython.locals(arrival=int, vehicles=int, too_late=int, tries=int, time=int, departure=int)
    cpdef tuple latest(self, tuple way)
