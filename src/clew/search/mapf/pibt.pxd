cimport cython

from clew.search.mapf.roadmap cimport CYCLE, Roadmap
from clew.search.mapf.team cimport Dice

cdef enum:
    NOBODY = -1
    TRIED = -1
    SHADES = 1024
    DEEPEST = 500

@cython.final
cdef class Pibt:
    cdef Roadmap roadmap
    cdef Dice dice
    cdef const int[::1] goals
    cdef const unsigned char[::1] tables
    cdef int[::1] now, then, occupant, claimant, keys
    cdef int onward

    @cython.locals(agent=Py_ssize_t)
    cdef void clear(self) noexcept nogil
    cdef void put(self, int agent, int node) noexcept nogil
    cdef inline int choices(self, int node) noexcept nogil
    cdef inline int choice(self, int node, int which) noexcept nogil
    @cython.locals(other=int)
    cdef inline bint claim(self, int agent, int node) noexcept nogil
    @cython.locals(row=Py_ssize_t)
    cdef inline int _loss(self, int agent, int here, int there) noexcept nogil
    @cython.locals(here=int, there=int, keys=Py_ssize_t, count=int, which=int, follower=int, attempt=int, other=int)
    cdef bint move(self, int agent, int depth) noexcept nogil
    @cython.locals(best=int, which=int, key=int)
    cdef inline int _best(self, Py_ssize_t keys, int count, int sign) noexcept nogil
    @cython.locals(here=int, ahead=int, behind=int, arc=Py_ssize_t)
    cdef inline int _follower(self, int agent, int wanted) noexcept nogil
    @cython.locals(exits=int, keen=bint, _=Py_ssize_t)
    cdef bint _must_pass(self, int pusher, int pushed, int rear, int front) noexcept nogil
    @cython.locals(exits=int, origin=int, _=Py_ssize_t)
    cdef bint _leads_to_junction(self, int rear, int front) noexcept nogil
    @cython.locals(exits=int, arc=Py_ssize_t, node=int, other=int)
    cdef inline int _exits(self, int rear, int front) noexcept nogil
