cimport cython

cdef enum:
    OUT = 0
    IN = 1

cdef double NEVER

@cython.final
cdef class OverlayGraph:
    cdef readonly int[::1] degree
    cdef int[::1] begin, room, neighbour, twin, arc
    cdef double[::1] cost
    cdef Py_ssize_t used, entries
    cdef long long work

    @cython.locals(entry=Py_ssize_t, other=Py_ssize_t)
    cdef bint join(self, Py_ssize_t tail, Py_ssize_t head, double cost, int arc) except -1 nogil
    @cython.locals(entry=Py_ssize_t, other=Py_ssize_t)
    cdef void take_out(self, Py_ssize_t node) noexcept nogil
    @cython.locals(entry=Py_ssize_t, owner=Py_ssize_t, sought=Py_ssize_t)
    cdef inline Py_ssize_t _find(self, Py_ssize_t tail, Py_ssize_t head) noexcept nogil
    @cython.locals(entry=Py_ssize_t, begin=Py_ssize_t, place=Py_ssize_t)
    cdef inline Py_ssize_t _append(self, Py_ssize_t node, Py_ssize_t other) except -1 nogil
    @cython.locals(way=Py_ssize_t)
    cdef inline void _move(self, Py_ssize_t old, Py_ssize_t new) noexcept nogil
    cdef _grow(self)
    @cython.locals(first="int[::1]", head="int[::1]", arc="int[::1]", cost="double[::1]",
                   count=Py_ssize_t, place=Py_ssize_t, entry=Py_ssize_t)
    cpdef by_rank(self, const int[::1] order, const int[::1] rank, int way)
