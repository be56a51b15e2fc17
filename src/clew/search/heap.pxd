cimport cython

from clew.search.machine cimport prefetch
from clew.search.queues cimport NOBODY, ExactQueue

cdef enum:
    ARITY = 4
    CACHED = 20000

cdef class Heap(ExactQueue):
    cdef double[::1] keys
    cdef int[::1] nodes, place_of
    cdef Py_ssize_t size

    cpdef clear(self)
    cdef int push(self, int node, double key) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef int peek(self) noexcept nogil
    cdef void remove(self, int node) noexcept nogil
    @cython.final
    cdef inline void _vacate(self, Py_ssize_t slot) noexcept nogil
    @cython.final
    @cython.locals(parent=Py_ssize_t)
    cdef inline void _rise(self, Py_ssize_t slot, int node, double key) noexcept nogil
    @cython.final
    @cython.locals(eldest=Py_ssize_t, least=Py_ssize_t, child=Py_ssize_t)
    cdef inline Py_ssize_t _sink_hole(self, Py_ssize_t slot) noexcept nogil
    @cython.final
    @cython.locals(left=Py_ssize_t, right=Py_ssize_t)
    cdef inline Py_ssize_t _least_of_four(self, Py_ssize_t first) noexcept nogil
    @cython.final
    @cython.locals(keys=int, child=Py_ssize_t, key=double)
    cdef inline bint _is_tied(self, Py_ssize_t first, Py_ssize_t least) noexcept nogil
    @cython.final
    cdef inline bint _before(self, Py_ssize_t slot, int node, double key) noexcept nogil
    @cython.final
    cdef inline void _place(self, Py_ssize_t slot, int node, double key) noexcept nogil
