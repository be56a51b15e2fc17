cimport cython

from clew.search.machine cimport leading_zeros, lowest_bit

ctypedef unsigned long long word_t

@cython.locals(one=word_t)
cdef word_t bit(Py_ssize_t place) noexcept nogil

@cython.locals(parts="int[::1]", scratch="int[::1]", lists="int[::1]", given="int[::1]", ours="int[::1]",
               depth="int[::1]", first="int[::1]", start="int[::1]", end="int[::1]", degree="int[::1]",
               order="int[::1]", place="int[::1]", fronts="int[::1]", unsorted="int[::1]", beside="int[::1]",
               head="int[::1]", row=Py_ssize_t, arcs=Py_ssize_t, node=int, arc=int, number=int)
cpdef degeneracy_order(int size, const int[::1] tails, const int[::1] heads)

@cython.locals(edge=Py_ssize_t, node=Py_ssize_t, one=int, other=int)
cdef void _both_ways(const int[::1] tails, const int[::1] heads, int[::1] start, int[::1] end,
                     int[::1] head) noexcept nogil

@cython.locals(node=Py_ssize_t, arc=int, other=int, place=int)
cdef void _sort(int[::1] start, int[::1] end, int[::1] unsorted, int[::1] head, int[::1] degree) noexcept nogil

@cython.locals(turn=Py_ssize_t, level=Py_ssize_t, node=Py_ssize_t, arc=int, other=int, front=int)
cdef void _peel(int[::1] start, int[::1] end, int[::1] head, int[::1] degree, int[::1] order, int[::1] place,
                int[::1] fronts) noexcept nogil

@cython.locals(taken_by="int[::1]", node=int, arc=int, colour=int)
cpdef first_fit(const int[::1] first, const int[::1] head, int[::1] colours, int start)

@cython.locals(colours="int[::1]", saturation="int[::1]", top="int[::1]", below="int[::1]", filed="int[::1]",
               seen="unsigned char[::1]", size=int, level=int, entries=int, fresh=int, node=int, other=int, arc=int,
               colour=int)
cpdef dsatur(const int[::1] first, const int[::1] head)

@cython.final
cdef class MaxClique:
    cdef const int[::1] first, head
    cdef int[::1] best, path, place
    cdef word_t[:, ::1] beside, candidates, branches
    cdef word_t[::1] free
    cdef int nodes, root, depth, words
    cdef bint early_goal_test
    cdef public int enough
    cdef readonly int size
    cdef readonly long long expanded
    cdef long long work

    @cython.locals(until=cython.longlong)
    cpdef bint advance(self, long long work) except -1
    cdef inline bint _done(self) noexcept nogil
    @cython.locals(start=int, count=int, arc=int, member=int, other=int, word=int, node=int)
    cdef void _open_root(self) noexcept nogil
    @cython.locals(depth=int, word=int, member=int)
    cdef void _branch(self) noexcept nogil
    @cython.locals(depth=int, word=int, later=int, member=int, left=word_t, level=int, _=int)
    cdef void _enter(self) noexcept nogil
