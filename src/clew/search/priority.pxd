cimport cython

from clew.search.queues cimport NOBODY, ExactQueue, Ties

cdef class Entries(Ties):
    cdef list items, priorities
    cdef long long[::1] arrival
    cdef long long arrivals, vacant
    cdef object failure

    cdef bint first(self, int one, int other) noexcept nogil
    cdef bint _compare(self, int one, int other) noexcept

cdef class PriorityQueue:
    cdef ExactQueue _queue
    cdef Entries _entries
    cdef dict _node_of

    @cython.locals(node=int, key=double, lower=bint)
    cpdef push(self, item, priority)
    @cython.locals(node=int)
    cpdef tuple peek(self)
    @cython.locals(node=int)
    cpdef tuple pop(self)
    cpdef remove(self, item)
    @cython.locals(node=int)
    cdef int _next(self) except -1
    cdef _vacate(self, int node)
    @cython.locals(key=double)
    cdef double _key(self, priority) except? -1
    @cython.locals(entries=Entries, node=int)
    cdef int _number(self, item) except -1
    cdef _raise_failure(self)
