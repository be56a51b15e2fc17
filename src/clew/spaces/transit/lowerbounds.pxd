cimport cython

from clew.search.heap cimport Heap
from clew.spaces.transit.timetable cimport Timetable

cdef enum:
    FAR = 1 << 29
    REGIONS = 128

@cython.final
cdef class LowerBounds:
    cdef const int[::1] stop_of, first, tail, seconds, region
    cdef int[:, ::1] rows
    cdef unsigned char[::1] is_filled
    cdef int stops

    @cython.locals(frontier=Heap, arc=Py_ssize_t, stop=int, time=int)
    cdef _spread(self, int[::1] least, int[::1] source)
    @cython.locals(least="int[::1]", stop=Py_ssize_t)
    cdef _fill(self, int region)
    @cython.locals(region=int, place=Py_ssize_t, stop=Py_ssize_t, stops=Py_ssize_t, walk=int, row="int[::1]")
    cdef toward(self, const int[::1] goals, int[::1] walks, int[::1] bounds)
