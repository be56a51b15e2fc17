cimport cython

from clew.spaces.puzzles.heuristics cimport TileHeuristic

cdef enum:
    MOVE = 4
    OUT_OF_REACH = 1 << 30

@cython.final
cdef class IDAStar:
    cdef const int[:, ::1] beside
    cdef int[::1] blank, tried, estimate
    cdef TileHeuristic heuristic
    cdef int weight, first_estimate, first_blank, bound, next_bound, depth, room
    cdef readonly bint solved
    cdef readonly long long expanded, generated

    cpdef bint advance(self, long long work) except -1
    cdef _deepen(self)
    @cython.locals(depth=int, blank=int, source=int)
    cdef void _descend(self, long long until) noexcept nogil
    @cython.locals(estimate=int, outlook=int)
    cdef inline bint _enter(self, int depth, int source, int blank) noexcept nogil
