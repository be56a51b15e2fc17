cimport cython

from clew.spaces.roads.snapping cimport Place, Snapper

@cython.final
cdef class Locator:
    cdef readonly object network
    cdef readonly double within
    cdef Snapper snapper

    cpdef Place nearest(self, tuple point, int role=*, int low=*, int high=*)
    @cython.locals(roles=dict, found=dict, together=bint)
    cpdef dict locate(self, list origins, list destinations, list stops)

@cython.locals(one=Place, other=Place, by_role=bint, by_own=bint)
cdef bint _share_a_part(list places) except -1
