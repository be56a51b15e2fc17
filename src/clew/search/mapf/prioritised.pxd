cimport cython

from clew.search.mapf.roadmap cimport NEVER
from clew.search.mapf.team cimport Team

cdef enum:
    MOST_TURNS = 8
    LEAST_WORK = 1000000

@cython.final
cdef class Prioritised:
    cdef Team team
    cdef int[::1] line, turns
    cdef long long budget
    cdef readonly Py_ssize_t expanded, queued, stranded
    cdef readonly bint jammed

    cdef inline int _trip(self, int agent) noexcept
    @cython.locals(until=cython.longlong)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(other=int)
    cdef inline int _serve(self, int agent) except -1 nogil
    @cython.locals(place=int, weary=bint)
    cdef inline bint _plan(self, int agent) except -1 nogil
