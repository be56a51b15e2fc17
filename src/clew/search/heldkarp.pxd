cimport cython

from clew.search.machine cimport lowest_bit

@cython.final
cdef class HeldKarp:
    cdef readonly Py_ssize_t expanded
    cdef Py_ssize_t stops, rows
    cdef const double[::1] costs
    cdef double[::1] table

    @cython.locals(end=Py_ssize_t, subset=Py_ssize_t)
    cpdef bint advance(self, Py_ssize_t work)
    @cython.locals(stops=Py_ssize_t, row=Py_ssize_t, stop=Py_ssize_t, left=Py_ssize_t, bit=int, spent=double)
    cdef inline void _fill(self, Py_ssize_t subset) noexcept nogil
    cdef inline double _ending_at(self, Py_ssize_t subset, int bit) noexcept nogil
    @cython.locals(subset=Py_ssize_t, after=Py_ssize_t, bit=int, last=int, least=double, cost=double)
    cpdef list order(self)
