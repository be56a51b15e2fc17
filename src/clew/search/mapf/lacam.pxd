cimport cython

from clew.search.mapf.pibt cimport NOBODY, Pibt

cdef enum:
    PARENT = 0
    CHAIN = 1
    DICTATED = 2
    HEADER = 3
    RESTARTS = 1000

@cython.final
cdef class Lacam:
    cdef Pibt pibt
    cdef int[::1] rows, buckets, stack
    cdef Py_ssize_t agents, room, width, used, height
    cdef readonly Py_ssize_t expanded
    cdef readonly bint solved

    @cython.locals(row=Py_ssize_t)
    cpdef bint advance(self, long long work) except -1
    cdef inline bint _goes_on(self) noexcept nogil
    @cython.locals(order=Py_ssize_t, dictated=Py_ssize_t, place=Py_ssize_t, agent=int, node=int, which=int, taken=bint)
    cdef inline bint _generate(self, Py_ssize_t row) noexcept nogil
    @cython.locals(order=Py_ssize_t)
    cdef inline void _count_on(self, Py_ssize_t row, Py_ssize_t place) noexcept nogil
    @cython.locals(row=Py_ssize_t)
    cdef inline int _visit(self, Py_ssize_t parent) except -1 nogil
    @cython.locals(agent=Py_ssize_t)
    cdef inline bint _holds(self, Py_ssize_t row) noexcept nogil
    @cython.locals(code=cython.ulonglong, place=Py_ssize_t)
    cdef inline Py_ssize_t _bucket(self, int[::1] nodes, Py_ssize_t begin) noexcept nogil
    @cython.locals(row=Py_ssize_t, place=Py_ssize_t, rank=int, agent=int, earlier=Py_ssize_t)
    cdef Py_ssize_t _add(self, Py_ssize_t parent) except -1 nogil
    @cython.locals(bucket=Py_ssize_t)
    cdef inline void _file(self, Py_ssize_t row) noexcept nogil
    cdef inline int _push(self, Py_ssize_t row) except -1 nogil
