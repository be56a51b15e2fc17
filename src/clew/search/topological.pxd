cimport cython

from clew.search.bestfirst cimport Order, Search

cdef double CLOSED

@cython.locals(level="int[::1]", entering="int[::1]", ready="int[::1]",
               size=int, arc=int, node=int, there=int, done=int, count=int)
cpdef levels(const int[::1] first, const int[::1] head, const double[::1] cost)

cdef class ByLevel(Order):
    cdef const int[::1] level
    cdef int top
    cdef bint backward
    cdef double key(self, int node, double cost, Search search) except? -1 nogil
