cimport cython

from clew.search.bestfirst cimport Search
from clew.search.orders cimport Guided
from clew.search.queues cimport Queue, Ties

cdef class LongestWaiting(Ties):
    cdef Search search
    cdef bint further_first
    cdef int[::1] turn

    cdef double lead(self, int node) noexcept nogil
    cdef bint first(self, int one, int other) noexcept nogil

cdef class Watched(Queue):
    cdef readonly Search search
    cdef LongestWaiting ties
    cdef Queue queue
    cdef dict waiting
    cdef readonly list changes
    cdef readonly dict costs, replaced

    cdef int push(self, int node, double key) except -1 nogil
    cdef _push(self, int node, double key)
    cdef int pop(self) noexcept nogil
