cimport cython

from clew.search.orders cimport Heuristic

cpdef enum:
    COLUMNS = 16

cdef double ROUNDING

cdef class ByLandmarks(Heuristic):
    cdef const float[::1] table
    cdef Py_ssize_t goal
    cdef double scale

    @cython.locals(most=float, row=Py_ssize_t, column=Py_ssize_t)
    cdef double estimate(self, int node) except? -1 nogil
