cimport cython

from clew.search.mapf.team cimport Team

cdef enum:
    LARGEST_GROUP = 8

@cython.final
cdef class Improvement:
    cdef Team team
    cdef int[::1] old
    cdef readonly long long expanded, delay
    cdef int turn

    @cython.locals(until=cython.longlong)
    cpdef bint advance(self, long long work) except -1
    cdef inline int _late(self, int agent) noexcept nogil
    @cython.locals(other=int)
    cdef inline int _next_late(self) noexcept nogil
    @cython.locals(wanted=int, place=int, known=int)
    cdef inline int _choose(self) noexcept nogil
    @cython.locals(slack=int, place=int, planned=int, agent=int)
    cdef inline int _replan(self, int count) except -1 nogil
