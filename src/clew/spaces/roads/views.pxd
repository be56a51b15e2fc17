cimport cython

@cython.final
cdef class Views:
    cdef const int[:, ::1] points, pieces, boxes, parts
    cdef const float[::1] along
    cdef const unsigned short[::1] traits
    cdef const double[::1] pace, arc_cost
    cdef const int[::1] first, ends, onto, spot, copied, first_arc, arc_head, arc_lane
    cdef int size, junctions
    cdef bint timed

    cpdef double length(self, Py_ssize_t stretch) noexcept
    cdef double rate(self, Py_ssize_t lane) noexcept
    cdef tuple point(self, Py_ssize_t node)
    cdef int first_copy(self, int junction) noexcept
    cpdef list nodes_of(self, int junction)

@cython.locals(low=Py_ssize_t, left=Py_ssize_t)
cdef Py_ssize_t lower_bound(const int[::1] rising, int value) noexcept nogil
