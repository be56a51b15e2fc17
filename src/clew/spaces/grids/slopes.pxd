cimport cython

from clew.spaces.grids.lattice cimport Lattice
from clew.search.bestfirst cimport NEVER, Search
from clew.search.machine cimport exp
from clew.search.queues cimport Batch

cdef class ByRow(Lattice):
    cdef const double[:, ::1] lengths
    cdef unsigned int row
    cdef double least

    @cython.locals(node=int, there=int, allowed=int, move=int, so_far=double)
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.locals(here=double, there=double)
    cdef double step(self, int cell, int move) noexcept nogil

cdef class Slopes(ByRow):
    cdef bint rough
    cdef const double[::1] friction
    cdef double pace, steepest, uphill

    @cython.locals(length=double, slope=double)
    cdef double step(self, int cell, int move) noexcept nogil
