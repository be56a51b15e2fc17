cimport cython

from clew.spaces.transit.timetable cimport Timetable

cdef enum:
    NEVER = 1 << 30
    NONE = -1

@cython.final
cdef class Log:
    cdef int[::1] items
    cdef Py_ssize_t size

    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef int add(self, int first, int second, int third, int fourth) except -1 nogil

cdef class Trail:
    cdef Timetable table
    cdef Log offers, rides, finds

    @cython.locals(find=Py_ssize_t)
    cpdef list pareto_set(self)
    @cython.locals(position=int, ride=int, leaves=int, rides=list)
    cdef tuple _trace(self, Py_ssize_t find)
