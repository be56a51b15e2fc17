cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.orders cimport Heuristic
from clew.search.queues cimport NOBODY

cdef unsigned long long SCATTER
cdef unsigned int TAKEN
cdef double DEAREST
cdef Py_ssize_t REPEATS
cdef object MOVE

@cython.locals(these=tuple, those=tuple, place=Py_ssize_t)
cdef bint _same(one, other) except -1

@cython.final
cdef class Numbering:
    cdef list states
    cdef unsigned int[::1] slots
    cdef Py_ssize_t room
    cdef unsigned int mask

    @cython.locals(number=int, slot=Py_ssize_t)
    cpdef int find(self, state) except -2
    @cython.locals(code=cython.uint, slot=Py_ssize_t, number=Py_ssize_t)
    cpdef int number(self, state) except -1
    @cython.locals(code=Py_ssize_t)
    cdef inline int _hash(self, state) except -1
    cdef inline unsigned int _tag(self, unsigned int code) noexcept
    @cython.locals(slot=Py_ssize_t, tag=cython.uint, entry=cython.uint)
    cdef inline Py_ssize_t _slot(self, state, unsigned int code) except -1
    @cython.locals(code=cython.uint, size=Py_ssize_t, number=Py_ssize_t, slot=Py_ssize_t)
    cdef _grow(self)

cdef class Successors(Links):
    cdef object rule, successors, give_up, plain_kind
    cdef Numbering numbering
    cdef bint uniform, whole, named
    cdef Py_ssize_t most
    cdef readonly double[::1] last_step

    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.locals(steps=int)
    cdef int _expand(self, int node, Search search) except -1
    @cython.locals(steps=int, cost=double)
    cdef int _take_states(self, states, int node, Search search) except -1
    @cython.locals(steps=int)
    cdef int _take_moves(self, moves, int node, Search search) except -1
    @cython.locals(steps=int)
    cdef int _take_pairs(self, pairs, int node, Search search) except -1
    @cython.final
    cdef inline int _check_length(self, int steps) except -1
    @cython.locals(cost=double, number=int, taken=bint)
    cdef inline int _take_step(self, after, given, int node, Search search) except -1
    @cython.locals(number=int)
    cdef inline int _meet(self, state, int node, Search search) except -1

cdef class OfState(Heuristic):
    cdef object heuristic, check
    cdef list states

    cdef double estimate(self, int node) except? -1 nogil
    @cython.locals(estimate=double)
    cdef double _estimate(self, int node) except? -1
