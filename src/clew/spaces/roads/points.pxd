cimport cython

from clew.spaces.roads.locating cimport Locator
from clew.spaces.roads.places cimport as_point, checked_point, on_earth
from clew.spaces.roads.snapping cimport Place

cdef double FAR, DETOUR

cdef list _among(nodes)

@cython.final
cdef class Points:
    cdef Locator locator
    cdef tuple groups
    cdef public dict snapped
    cdef public tuple notes

    @cython.locals(place=Place)
    cpdef Place place(self, node, role, bint expected=*)
