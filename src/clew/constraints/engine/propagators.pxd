cimport cython

from clew.constraints.engine.domains cimport LOG, Domains, Whole, Word, bit, ones

cdef enum:
    ALL_DIFFERENT, SUM, TABLE, PREDICATE, DISTINCT_SUM, LONG_SUM
cdef enum:
    FAILED, PAUSED, QUIET
cdef enum:
    UNASKED, REFUSED, ACCEPTED
cdef enum:
    MOST_FILTERED = 1 << 16
    CALL = 200

@cython.final
cdef class Propagators:
    cdef Domains domains
    cdef dict tests
    cdef bint all_narrow
    cdef const int[::1] sizes, first_run, first_predicate, predicate, kind, first, member
    cdef const Whole[::1] run, factor, lookup, start, least, occurrence
    cdef Whole[::1] most, pool, seen, term_bounds, total_bounds, widest, read
    cdef unsigned char[::1] answers
    cdef double[::1] weighted_degree
    cdef Whole spent, stamp
    cdef Py_ssize_t checked, asked

    @cython.locals(verdict=int, holds=bint)
    cdef int propagate(self, Whole until) except -1 nogil
    @cython.locals(value=Whole, run=Py_ssize_t, start=Whole, end=Whole, key=Whole, emptied=int)
    cdef inline bint _forward_check(self, int variable) except -1 nogil
    @cython.locals(place=Py_ssize_t)
    cdef int _forward_check_wide(self, int variable, Whole key, Py_ssize_t start, Py_ssize_t end) except -2 nogil
    @cython.locals(place=int, end=int)
    cdef bint _ask_about(self, int variable) except -1 nogil
    @cython.locals(place=Py_ssize_t, holds=bint)
    cdef bint _apply(self, int rule) except -1 nogil
    @cython.locals(once=Word, twice=Word, taken=Word, values=Word, lone=Word, spare=int, place=Py_ssize_t)
    cdef inline bint _all_different(self, int first, int end) noexcept nogil
    @cython.locals(least=Whole, most=Whole, widest=Whole, one=Whole, other=Whole, rise=Whole, fall=Whole, up=Whole,
                   down=Whole, place=int)
    cdef bint _sum(self, int rule, int first, int end) except -1 nogil
    @cython.locals(behind=Whole, place=int, entry=Whole, variable=int, watch=int, least=Whole, most=Whole)
    cdef bint _has_slack(self, int rule, int first, int end) noexcept nogil
    @cython.locals(one=Whole, other=Whole)
    cdef inline void _update(self, int rule, Py_ssize_t place) noexcept nogil
    @cython.locals(taken=Word, possible=Word, values=Word, allowed=Word, row=Whole, place=int)
    cdef bint _distinct_sum(self, int rule, int first, int end) noexcept nogil
    cdef inline Whole _term(self, int place, Whole value) noexcept nogil
    @cython.locals(origin=Whole, steps=Whole, middle=Whole)
    cdef inline Whole _furthest(self, int place, Whole near, Whole far, Whole room) noexcept nogil
    @cython.locals(width=Whole, start=Whole, tally=Whole, dropped=Whole, row=Whole, stop=Whole, column=Whole)
    cdef bint _table(self, int rule, int first, int end) except -1 nogil
    @cython.locals(values=Word, low=Whole, high=Whole, value=Whole)
    cdef bint _keep_column(self, int variable, Whole cell, Whole stop, Whole width) except -1 nogil
    @cython.locals(last=int, unsettled=int, place=int, low=int, high=int, value=int, refused=bint)
    cdef bint _predicate(self, int rule, int first, int end) except -1 nogil
    @cython.locals(entry=Whole, place=int)
    cdef bint _accepts(self, int rule, int last, int value) except -1 nogil
    cdef bint _call(self, int rule, int last, int value) except -1 nogil
    @cython.locals(place=int)
    cdef bint _test(self, int rule, int last, int value) except -1
