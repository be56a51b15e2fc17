cdef enum:
    NOBODY = -1

cdef class Ties:
    cdef bint first(self, int one, int other) noexcept nogil

cdef class Queue:
    cdef double floor
    cdef int soon

    cpdef reserve(self, Py_ssize_t capacity)
    cpdef clear(self)
    cdef int push(self, int node, double key) except -1 nogil
    cdef int pop(self) noexcept nogil

cdef class ExactQueue(Queue):
    cdef Ties ties

    cdef int peek(self) noexcept nogil
    cdef void remove(self, int node) noexcept nogil
