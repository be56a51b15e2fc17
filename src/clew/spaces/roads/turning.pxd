cimport cython

@cython.final
cdef class Turning:
    cdef const int[::1] ends, arms
    cdef const unsigned char[::1] heading, wait
    cdef const double[::1] turning_round, by_opening

    @cython.locals(junction=int, turn=double)
    cdef double seconds(self, int before, int after) noexcept
    @cython.locals(each="double[::1]", turn=Py_ssize_t)
    cdef _all_seconds(self, const int[::1] before, const int[::1] after)
