cimport cython

from clew.search.mapf.roadmap cimport NEVER

cdef enum:
    NODE = 0
    BEGIN = 1
    END = 2
    AGENT = 3
    ONWARD = 4
    LATER = 5
    FIELDS = 6

@cython.final
cdef class Reservations:
    cdef int[::1] earliest, route, stays
    cdef readonly int[::1] arrival
    cdef int used, spare

    @cython.locals(stay=int)
    cdef int prepend(self, int agent, int node, int tick, int onward) except -1 nogil
    @cython.locals(agent=int, node=int, before=int)
    cdef void book(self, int stay) noexcept nogil
    @cython.locals(route=int, stay=int, before=int)
    cdef int cancel(self, int agent) noexcept nogil
    @cython.locals(onward=int)
    cdef void discard(self, int stay) noexcept nogil
    @cython.locals(before=int, stay=int)
    cdef inline int before(self, int node, int tick) noexcept nogil
    cdef inline int goes_to(self, int stay) noexcept nogil
    cdef inline int vacant(self, int node) noexcept nogil
    @cython.locals(agents=Py_ssize_t, agent=Py_ssize_t, place=Py_ssize_t, tick=Py_ssize_t, stay=int)
    cpdef book_all(self, const int[::1] ticks)
    @cython.locals(nodes="int[::1]", stay=int, tick=Py_ssize_t)
    cpdef nodes_of(self, int agent)
