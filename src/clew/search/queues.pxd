cdef enum:
    NOBODY = -1
    BATCH = 64

cdef class Batch:
    cdef int[::1] node, via
    cdef double[::1] cost
    cdef Py_ssize_t size

cdef class Ties:
    cdef bint first(self, int one, int other) noexcept nogil

cdef class Queue:
    cdef double floor

    cpdef reserve(self, Py_ssize_t capacity)
    cpdef clear(self)
    cdef int push(self, int node, double key) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef int push_all(self, Batch batch) except -1 nogil
    cdef int pop_some(self, Batch batch) except -1 nogil

cdef class ExactQueue(Queue):
    cdef Ties ties

    cdef int peek(self) noexcept nogil
    cdef void remove(self, int node) noexcept nogil
