cimport cython

from clew.search.machine cimport leading_zeros, lowest_bit

ctypedef unsigned long long Word
ctypedef long long Whole

cdef enum:
    WORD = 64
    LOG = 4096

@cython.locals(one=Word)
cdef Word bit(int place) noexcept nogil
@cython.locals(twos=Word, fours=Word, eights=Word, bytes_=Word)
cdef int ones(Word word) noexcept nogil

@cython.final
cdef class Domains:
    cdef Word[::1] state, trail_word
    cdef const int[::1] holes, first_watcher, watcher, neighbour
    cdef const Whole[::1] shift
    cdef int[::1] trail_place, settled, queue, waiting, log
    cdef Whole[::1] saved_in
    cdef Py_ssize_t size, rules, spare, top, settled_count, queue_start, queue_end
    cdef Whole era, logged
    cdef bint patterned, logs

    cdef int low(self, int variable) noexcept nogil
    cdef int high(self, int variable) noexcept nogil
    cdef int count(self, int variable) noexcept nogil
    cdef bint has(self, int variable, Whole value) noexcept nogil
    @cython.locals(old=Word, new=Word)
    cdef bint keep(self, int variable, Word values) noexcept nogil
    @cython.locals(old_low=Whole, old_high=Whole)
    cdef bint clamp(self, int variable, Whole low, Whole high) except -1 nogil
    @cython.locals(low=Whole, high=Whole, place=Py_ssize_t)
    cdef bint remove(self, int variable, Whole value) except -1 nogil
    @cython.locals(own=Word, old=Word, new=Word, changed=Word, top=Py_ssize_t, settled=Py_ssize_t, place=Py_ssize_t,
                   other=int, value=Whole, lost=Word, patterned=bint)
    cdef int forward_check(self, int variable, Whole key, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int save(self, Py_ssize_t place) except -1 nogil
    @cython.locals(entry=Py_ssize_t)
    cdef void undo(self, Py_ssize_t mark) noexcept nogil
    @cython.locals(end=Py_ssize_t)
    cdef void schedule(self, int rule) noexcept nogil
    cdef int next_rule(self) noexcept nogil
    cdef inline bint _is_hole(self, int variable, Whole value) noexcept nogil
    cdef int _shrink(self, int variable, Whole low, Whole high, Whole count) except -1 nogil
    cdef inline void _changed(self, int variable, bint is_settled) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef inline void _wake(self, int variable) noexcept nogil
    cdef inline void _note(self, int variable) noexcept nogil
