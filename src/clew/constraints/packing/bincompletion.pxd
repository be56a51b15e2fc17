cimport cython

cdef extern from *:
    ctypedef long long wide "__int128"

ctypedef long long word

@cython.final
cdef class BinCompletion:
    cdef word[::1] size, left, worth, kind, bin, room, spare, twin, opener
    cdef word kinds, items, capacity, richest, slack_worth, depth, next_kind
    cdef wide slack
    cdef readonly word bins, work, expanded
    cdef readonly bint found, over

    @cython.locals(until=word)
    cpdef bint advance(self, word work)
    @cython.locals(spare=word, twin=word)
    cdef void _open(self, word number, word kind) noexcept nogil
    cdef inline void _place(self, word kind, word number, word room, word spare, word twin) noexcept nogil
    cdef inline void _retreat(self) noexcept nogil
    @cython.locals(room=word, spare=word, number=word, twin=word, largest=word, kind=word, passed=word)
    cdef inline bint _extend(self) noexcept nogil
    cdef inline bint _close(self, word number) noexcept nogil
    @cython.locals(missing=wide, size=wide)
    cdef inline bint _can_add(self, word kind, word needed) noexcept nogil
    cdef inline word _available(self, word kind) noexcept nogil
    @cython.locals(low=word, span=word)
    cdef inline word _first_within(self, word room) noexcept nogil
