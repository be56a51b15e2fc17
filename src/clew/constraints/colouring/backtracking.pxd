cimport cython

from clew.constraints.colouring.bounds cimport word_t
from clew.search.machine cimport lowest_bit

@cython.final
cdef class Backtracking:
    cdef const int[::1] tier, twin, kind, opening
    cdef const word_t[:, ::1] beside, needs
    cdef word_t[:, ::1] takers
    cdef word_t[::1] open
    cdef int[::1] colour, left, held, path, mark, forced, struck_node, struck_colour
    cdef int[:, ::1] spare
    cdef double[::1] weighted_degree
    cdef int nodes, colours, words, depth, struck, pending
    cdef bint stuck
    cdef readonly bint refuted
    cdef long long work
    cdef readonly long long expanded

    @cython.locals(until=cython.longlong)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(node=int, chosen=int, word=int, rest=word_t, score=double, highest=double)
    cdef inline int _choose(self) noexcept nogil
    @cython.locals(colour=int, word=int, tier=int, one=word_t)
    cdef inline void _try(self, int node) noexcept nogil
    @cython.locals(node=int)
    cdef inline void _strike(self, int colour, int word, word_t nodes) noexcept nogil
    @cython.locals(node=int, colour=int, other=int, twin=int, one=word_t)
    cdef inline void _turn_back(self) noexcept nogil
    @cython.locals(node=int, colour=int, tier=int, one=word_t, other=int, entry=int)
    cdef inline int _undo(self) noexcept nogil
