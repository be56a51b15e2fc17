cimport cython

from clew.spaces.grids.lattice cimport WALL, Lattice
from clew.spaces.grids.subgoals cimport Subgoals
from clew.search.bestfirst cimport EXPANDED, NEVER, Links, Search
from clew.search.machine cimport sqrt

cdef long long LATE

cdef class ThetaStar(Links):
    cdef Lattice near, far
    cdef int plane, row
    cdef double deep, down, across, cheapest, unit

    @cython.locals(parent=int, there=int, direct=double, stepwise=double)
    cdef int expand(self, int node, Search search) except -1 nogil
    cpdef double line(self, int start, int end, Search search)
    @cython.locals(kept=list, place=Py_ssize_t, before=int, after=int)
    cpdef list tighten(self, list turns, Search search)
    @cython.locals(best=int, there=int, move=Py_ssize_t, least=double, length=double)
    cdef int _best_turn(self, int before, int turn, int after, Search search) noexcept
    @cython.final
    cdef inline double _length(self, int start, int end) noexcept nogil
    @cython.final
    @cython.locals(gap0=cython.longlong, gap1=cython.longlong, gap2=cython.longlong, whole=cython.longlong,
                   due0=cython.longlong, due1=cython.longlong, due2=cython.longlong, now=cython.longlong,
                   every0=cython.longlong, every1=cython.longlong, every2=cython.longlong, then=cython.longlong,
                   step0=int, step1=int, step2=int, move0=int, move1=int, move2=int, cell=int, total=double)
    cdef double _cost(self, Lattice cells, int start, int end, Search search) noexcept nogil
    @cython.final
    @cython.locals(corner=int)
    cdef inline bint _corner_is_clear(self, Lattice cells, int cell, int move0, int move1, int move2, Search search) noexcept nogil
    @cython.final
    cdef inline bint _is_clear(self, Lattice cells, int cell, Search search) noexcept nogil

cdef class FromCornerToCorner(Links):
    cdef ThetaStar sight
    cdef Subgoals subgoals
    cdef list goals

    @cython.locals(subgoal=Py_ssize_t, goal=int)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.locals(parent=int, direct=double)
    cdef int _reach(self, int node, int there, Search search) except -1
