cimport cython

from clew.search.bestfirst cimport NEVER, Goal, Links, Search
from clew.search.queues cimport Batch

cdef class Passes(Goal):
    cdef object test

    @cython.locals(passed=bint)
    cdef int visit(self, int node, Search search) except -1 nogil

cdef class Meets(Goal):
    cdef Search other
    cdef int visit(self, int node, Search search) except -1 nogil

cdef class FromBothEnds:
    cdef Search ahead, behind

    @cython.locals(mover=Search, other=Search, until=cython.longlong)
    cpdef bint advance(self, long long work) except -1

cdef class Every(Goal):
    cdef const int[::1] targets
    cdef Py_ssize_t settled
    cdef double dearest

    @cython.locals(cost=double)
    cdef int visit(self, int node, Search search) except -1 nogil

cdef class Traced(Links):
    cdef Links links
    cdef Trace trace
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil

cdef class Trace:
    cdef int[::1] nodes
    cdef Py_ssize_t count
    cdef int add(self, int node) except -1 nogil
