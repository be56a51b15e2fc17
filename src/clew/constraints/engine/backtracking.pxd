cimport cython

from clew.constraints.engine.domains cimport WORD, Domains, Whole
from clew.constraints.engine.propagators cimport FAILED, PAUSED, PREDICATE, Propagators

cdef enum:
    VARIABLE, LOW, HIGH, MARK, OPEN, USED, FRAME
cdef enum:
    FIRST_PATIENCE = 100
    MOST_COMPARED = 4096

@cython.final
cdef class Backtracking:
    cdef Domains domains
    cdef Propagators rules
    cdef const int[::1] hints, leaning
    cdef int[::1] open, furthest
    cdef Whole[::1] frames
    cdef Py_ssize_t size, root, depth, open_count, fewest_open, noted_from
    cdef Whole first_free, used, random
    cdef double patience, restart_at
    cdef bint impossible
    cdef public bint counting
    cdef readonly bint found, exhausted
    cdef readonly Whole expanded, failures, restarts, solutions

    cpdef bint advance(self, Whole work) except -1
    @cython.locals(taken="int[::1]", variable=int)
    cpdef values(self)
    cpdef cap(self, int rule, Whole most)
    @cython.locals(variable=int, rule=int)
    cpdef start_over(self)
    @cython.locals(place=Py_ssize_t, variable=int)
    cdef bint _impose(self, const int[::1] forbidden, const int[::1] given) except -1
    cdef int _search(self, Whole until) except -1 nogil
    @cython.locals(low=Whole, high=Whole, value=Whole, middle=Whole, frame=Py_ssize_t)
    cdef bint _choose(self) except -1 nogil
    @cython.locals(best=int, best_count=double, best_weight=double, place=Py_ssize_t, last=Py_ssize_t, entry=Py_ssize_t)
    cdef inline int _select_variable(self) noexcept nogil
    @cython.locals(value=Whole)
    cdef inline Whole _first_value(self, int variable, Whole low, Whole high) noexcept nogil
    cdef int _retreat(self) except -1 nogil
    cdef inline bint _turn(self, Py_ssize_t frame) except -1 nogil
    @cython.locals(place=Py_ssize_t)
    cdef void _note_furthest(self) noexcept nogil
    cdef void _restart(self) noexcept nogil
    @cython.locals(frame=Py_ssize_t)
    cdef inline Py_ssize_t _back_to(self, Py_ssize_t depth) noexcept nogil
