cimport cython

from clew.search.queues cimport NOBODY, ExactQueue

cdef enum:
    ABSENT = 0
    WHOLE = 1
    BEREAVED = 2

cdef class Fibonacci(ExactQueue):
    cdef readonly double[::1] key
    cdef readonly int[::1] parent, child, left, right
    cdef readonly unsigned char[::1] degree, status
    cdef int[::1] root_of_degree
    cdef readonly int least

    @cython.locals(node=int)
    cpdef clear(self)
    cdef int push(self, int node, double key) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef int peek(self) noexcept nogil
    cdef void remove(self, int node) noexcept nogil
    @cython.final
    @cython.locals(child=int)
    cdef int _dissolve(self, int root) noexcept nogil
    @cython.final
    @cython.locals(tree=int, rival=int, degree=int, highest=int)
    cdef void _consolidate(self, int ring) noexcept nogil
    @cython.final
    @cython.locals(parent=int)
    cdef void _cut(self, int node) noexcept nogil
    @cython.final
    cdef inline void _add_root(self, int node) noexcept nogil
    @cython.final
    @cython.locals(after_one=int, before_other=int)
    cdef inline int _meld(self, int one, int other) noexcept nogil
    @cython.final
    @cython.locals(rest=int)
    cdef inline int _unlink(self, int node) noexcept nogil
    @cython.final
    cdef inline bint _before(self, int one, int other) noexcept nogil
