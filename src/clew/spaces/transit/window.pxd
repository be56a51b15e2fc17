cimport cython

from clew.spaces.transit.lowerbounds cimport REGIONS, LowerBounds
from clew.spaces.transit.raptor cimport Raptor
from clew.spaces.transit.timetable cimport Timetable

cdef enum:
    UNAIDED = 16

@cython.final
cdef class Searcher:
    cdef Raptor raptor
    cdef int[::1] lower_bounds, walks

@cython.final
cdef class Window:
    cdef readonly long long zero
    cdef readonly Timetable table
    cdef readonly object changes, nodes
    cdef list idle
    cdef LowerBounds bounds
    cdef long long searches

    @cython.locals(searcher=Searcher)
    cdef Searcher take(self, const int[::1] goals)
