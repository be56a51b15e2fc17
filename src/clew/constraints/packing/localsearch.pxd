cimport cython

ctypedef long long word

cdef enum:
    HAND = 12

@cython.locals(count=word, size="long long[::1]", bin_of="long long[::1]", least_load="long long[::1]", leaves=word, item=word,
               node=word)
cpdef first_fit(sizes, word capacity)

@cython.final
cdef class LocalSearch:
    cdef word[::1] size, load, offer_size
    cdef double[::1] price, offer_price
    cdef int[::1] bin_of, saved, moved, behind, front, back, held, hand, offer_pair
    cdef unsigned char[::1] has_moved
    cdef int nothing, slots, moves, offers, pool, turn
    cdef word capacity, random
    cdef readonly word bins, work, expanded
    cdef public word enough
    cdef double rise
    cdef bint emptied

    @cython.locals(until=word)
    cpdef bint advance(self, word work)
    @cython.locals(lightest=int, second=int, slot=int)
    cdef void _pour(self) noexcept nogil
    @cython.locals(at=int)
    cdef void _save(self) noexcept nogil
    cdef inline void _visit(self) noexcept nogil
    @cython.locals(_=int)
    cdef void _raise_prices(self) noexcept nogil
    @cython.locals(count=int, room=word, best=double, best_offer=int, best_a=int, best_b=int, a=int, b=int,
                   first=int, second=int, given=word)
    cdef inline void _trade(self, int slot) noexcept nogil
    @cython.locals(a=int, b=int, first=int, second=int, size=word, price=double, at=int, listed=int)
    cdef void _make_offers(self) noexcept nogil
    cdef inline void _copy_offer(self, int source, int target) noexcept nogil
    @cython.locals(low=int, span=int)
    cdef inline int _dearest_within(self, word room) noexcept nogil
    @cython.locals(count=int, item=int, at=int)
    cdef inline int _look(self, int slot, int start) noexcept nogil
    @cython.locals(wanted=int, found=bint)
    cdef void _move(self, int source, int first, int second, int target) noexcept nogil
    cdef inline int _take(self, int slot) noexcept nogil
    cdef inline void _put(self, int item, int slot) noexcept nogil
