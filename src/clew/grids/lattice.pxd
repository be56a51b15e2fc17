cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.machine cimport lowest_bit, prefetch

cdef double WALL

cdef class Lattice(Links):
    cdef const unsigned char[::1] plain
    cdef const float[::1] narrow
    cdef const double[::1] wide
    cdef int width
    cdef const int[::1] offset
    cdef const double[::1] length
    cdef const unsigned int[::1] needs
    cdef double leaving, entering

    @cython.locals(so_far=double, here=double, there=double, move=int, opened=cython.uint, cheaper=cython.uint)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.final
    cdef inline double value(self, int cell) noexcept nogil
    cdef double step(self, int cell, int move) noexcept nogil
    @cython.final
    cdef inline double _charge(self, double here, double there, int move) noexcept nogil
    @cython.locals(total=double, place=Py_ssize_t, move=int)
    cpdef double cost_along(self, const int[::1] path)

@cython.locals(cells="Py_ssize_t[:, ::1]", place=Py_ssize_t, axis=Py_ssize_t, rest=cython.uint,
               stride=cython.uint, outer=cython.uint)
cpdef unravel(const int[::1] numbers, tuple strides)
