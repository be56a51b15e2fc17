cimport cython

from clew.spaces.grids.lattice cimport WALL, Lattice
from clew.search.bestfirst cimport NEVER, Links, Search

cdef class WallFollower(Links):
    cdef Lattice lattice
    cdef int heading, landmark, landmark_heading
    cdef bint touching
    cdef readonly long long walked

    @cython.locals(there=int, before=cython.longlong)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.locals(turn=int)
    cdef bint _turn(self, int cell, Search search) noexcept nogil
    @cython.locals(there=int)
    cdef inline bint _blocked(self, int cell, int heading, Search search) noexcept nogil
