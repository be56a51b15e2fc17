cimport cython

from clew.search.mapf.reservations cimport AGENT, END, LATER, Reservations
from clew.search.mapf.roadmap cimport NEVER, Roadmap
from clew.search.mapf.sipp cimport SafeIntervalSearch

@cython.final
cdef class Dice:
    cdef unsigned long long state

    cdef inline int below(self, int count) noexcept nogil

@cython.final
cdef class Team:
    cdef Roadmap roadmap
    cdef readonly Reservations table
    cdef SafeIntervalSearch search
    cdef Dice dice
    cdef const int[::1] starts, goals
    cdef readonly int[::1] alone, group
    cdef unsigned char[::1] gathered
    cdef readonly int size, count

    cdef bint measure(self, int agent) noexcept nogil
    cdef bint plan(self, int agent, int latest, bint guided) except -1 nogil
    cdef void disband(self) noexcept nogil
    cdef void gather(self, int agent) noexcept nogil
    @cython.locals(node=int, here=int, tick=int, stay=int)
    cdef void gather_obstacles(self, int agent) noexcept nogil
    @cython.locals(chosen=int, choices=int, arc=Py_ssize_t)
    cdef inline int _nearer(self, int node) noexcept nogil
    @cython.locals(place=int, other=int)
    cdef void shuffle(self, int begin) noexcept nogil
