cimport cython

cdef enum:
    SAMPLE = 24
    HEAVIEST = 1 << 30

@cython.final
cdef class TabuSearch:
    cdef const int[::1] first, head, tier
    cdef int[::1] colour, place, waiting, held, full
    cdef int[:, ::1] spare, members
    cdef long long[::1] weight
    cdef long long[:, ::1] price, barred
    cdef int nodes, colours, tiers, unplaced, tenure
    cdef bint weighing
    cdef long long seed, work, spell, spell_ends
    cdef readonly long long expanded

    @cython.locals(node=int, colour=int)
    cdef _begin(self, const int[::1] start)
    @cython.locals(until=cython.longlong)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(count=int, place=int, node=int, colour=int, chosen=int, chosen_colour=int, ties=int, _=int,
                   least=cython.longlong, loss=cython.longlong, weight=cython.longlong)
    cdef void _step(self) noexcept nogil
    @cython.locals(arc=int, other=int)
    cdef void _move(self, int node, int colour) noexcept nogil
    @cython.locals(tier=int, place=int, member=int, lightest=int, offset=int)
    cdef int _rival(self, int node, int colour) noexcept nogil
    @cython.locals(last=int)
    cdef inline void _place(self, int node, int colour) noexcept nogil
    @cython.locals(last=int, colour=int)
    cdef inline void _evict(self, int node) noexcept nogil
    @cython.locals(arc=int, tier=int, change=cython.longlong)
    cdef inline void _book(self, int node, int colour, int sign) noexcept nogil
    @cython.locals(node=int, colour=int)
    cdef void _change_spell(self) noexcept nogil
    cdef inline int _random(self, int below) noexcept nogil
