cimport cython

@cython.final
cdef class Pool:
    cdef object make
    cdef readonly list idle

    cpdef take(self)
    cpdef give_back(self, scratch)
