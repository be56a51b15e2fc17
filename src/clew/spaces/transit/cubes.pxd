cimport cython
from libc.math cimport floor, sqrt

cdef enum:
    SIDE = 1 << 20

@cython.final
cdef class Pairs:
    cdef int[::1] tail, head
    cdef double[::1] metres
    cdef readonly Py_ssize_t size

    @cython.locals(room=Py_ssize_t)
    cdef int add(self, int tail, int head, double metres) except -1 nogil

@cython.final
cdef class Cubes:
    cdef const long long[::1] cube
    cdef const int[::1] spot
    cdef const double[:, ::1] points
    cdef double radius, width

    @cython.locals(point=Py_ssize_t, x=double, y=double, z=double, middle=cython.longlong, row=cython.longlong)
    cpdef pair(self, const double[:, ::1] points, const unsigned char[::1] chosen, Pairs pairs, Py_ssize_t most)
    cdef inline long long _cube(self, double metres) noexcept nogil
    @cython.locals(place=Py_ssize_t, end=Py_ssize_t, half=Py_ssize_t, a=double, b=double, c=double, metres=double)
    cdef int _pair_row(self, int point, double x, double y, double z, long long middle, Pairs pairs) except -1 nogil
