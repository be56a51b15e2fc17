cimport cython

cdef extern from *:
    ctypedef long long wide "__int128"

ctypedef long long word

@cython.locals(first=wide, second=wide)
cdef wide cross(word a, word b, word c, word d) noexcept nogil
cdef word _gcd(word a, word b) noexcept nogil

@cython.final
cdef class Ranking:
    cdef word[::1] value, weight, place, settled
    cdef readonly word size, cut, room, worth
    cdef word random

    cdef inline void add(self, word value, word weight, word place) noexcept nogil
    @cython.locals(high=word, pivot=word, weight=word, value=word, at=word)
    cdef word split(self, word capacity) noexcept nogil
    @cython.locals(at=word)
    cpdef word most(self, Ranking items, word limit, bint by_value)
    @cython.locals(at=word)
    cpdef word taxed(self, Ranking items, word tax, word capacity)
    cpdef word intercept(self, word at)
    @cython.locals(value=word, weight=word, rise=word, run=word, at=word)
    cdef word along_line(self, word upper_bound) noexcept nogil
    @cython.locals(low=word, high=word)
    cdef inline void settle(self, word at) noexcept nogil
    @cython.locals(pivot=word, at=word)
    cdef word _partition(self, word low, word high) noexcept nogil
    @cython.locals(value=word, weight=word, at=word, denser=bint)
    cdef inline word _gather(self, word low, word high, word pivot, word margin) noexcept nogil
    cdef inline void _swap(self, word a, word b) noexcept nogil

@cython.final
cdef class ExpandingCore:
    cdef readonly Ranking items, spare
    cdef word[::1] flipped, stack, path, extras, taken, states, merged, trail
    cdef public word upper_bound, most_states, most_trail
    cdef readonly word size, best, total, grain, capacity, expanded
    cdef readonly bint frozen
    cdef word total_weight, left, right, count, steps, listed, trail_size
    cdef word best_history, best_steps, best_depth, depth, candidate, extra_weight, extra_value

    @cython.locals(place=word, value=word, weight=word, grain=word, weight_grain=word)
    cdef int _load(self, list values, list weights, word capacity) except -1
    @cython.locals(until=word)
    cpdef bint advance(self, word work)
    @cython.locals(at=word)
    cpdef bint pair(self)
    @cython.locals(place=Py_ssize_t, at=word, step=word, history=word)
    cpdef list chosen(self)
    cdef inline bint _open(self) noexcept nogil
    cdef inline bint _cramped(self) noexcept nogil
    cdef inline word _weight(self, word at) noexcept nogil
    cdef inline word _value(self, word at) noexcept nogil
    cdef inline bint _promising(self, word weight, word value) noexcept nogil
    @cython.locals(at=word)
    cdef bint _list_next(self) noexcept nogil
    @cython.locals(state=word, bit=word)
    cdef void _widen(self) noexcept nogil
    @cython.locals(gain=word, gain_weight=word, loss=word, loss_weight=word, old="long long[::1]", new="long long[::1]",
                   kept=word, copied=word, end=word, top=word, flip=word, at=word, weight=word, value=word,
                   history=word, room=word, short=word, _=word)
    cdef void _merge(self, word more_weight, word more_value, word bit) noexcept nogil
    cdef void _combine(self) noexcept nogil
    @cython.locals(low=word, size=word, room=word, at=word)
    cdef void _match(self, word weight, word value, word depth) noexcept nogil
