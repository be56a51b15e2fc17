cimport cython
from libc.math cimport INFINITY

cdef enum:
    NEAR = 6
    CHILDREN = 30
    GREEDIER = 150
    PATIENCE = 30

@cython.final
cdef class EdgeAssembly:
    cdef const double[:, ::1] costs
    cdef const int[:, ::1] near
    cdef const double[::1] crowding
    cdef int[:, ::1] tours, visit
    cdef unsigned char[:, ::1] uses, unshared
    cdef double[::1] lengths
    cdef int[::1] turns, order, rank, child, path, cycles, first_port, cuts, far_end, subtours, members, changed
    cdef long long[::1] mark
    cdef int stops, size, best, changes, inner, outer
    cdef int directed
    cdef double gain, magnitude, least
    cdef long long seed, stamp, last_gain, last_birth
    cdef readonly long long expanded, work

    @cython.locals(until=cython.longlong, done=bint, turn=int)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(place=int, tail=int, head=int)
    cdef void _add(self, int tour) noexcept nogil
    @cython.locals(place=int, chosen=int, stop=int, at=int)
    cdef void _nearest_neighbour(self) noexcept nogil
    @cython.locals(turn=int, other=int)
    cdef void _shuffle(self) noexcept nogil
    @cython.locals(cycles=int, best=int, port=int, place=int, mate=int, offset=int, at=int, cycle=int,
                   best_score=double, gain=double, score=double)
    cdef void _breed(self, int a, int b) noexcept nogil
    cdef inline void _born(self, int tour) noexcept nogil
    @cython.locals(starts=int, stop=int, out=int, back=int, b_out=int, b_back=int, cycles=int, at=int)
    cdef int _trace_cycles(self, int a, int b) noexcept nogil
    @cython.locals(length=int, parent=int, port=int, mate=int, met=int, end=int, at=int)
    cdef inline int _trace_from(self, int stop, int a, int b, int cycles) noexcept nogil
    @cython.locals(first=int, end=int, at=int)
    cdef double _cross(self, int cycle) noexcept nogil
    @cython.locals(cuts=int, at=int, port=int, place=int, other=int, count=int, longest=int, most=int, size=int, span=int)
    cdef inline int _list_subtours(self, int first, int end) noexcept nogil
    @cython.locals(port=int, size=int, at=int, stop=int, place=int, other=int, mate=int, other_mate=int)
    cdef void _merge(self, int start) noexcept nogil
    @cython.locals(mate=int, other=int, begun=double, extra=double)
    cdef inline void _offer(self, int port, int stop) noexcept nogil
    @cython.locals(loss=double, at=int, port=int, old=int, new=int)
    cdef inline double _undo(self, int a) noexcept nogil
    cdef inline void _join(self, int port, int mate) noexcept nogil
    cdef inline void _charge(self, int port, int mate, int sign) noexcept nogil
    cdef inline void _count(self, int port, int mate, int change) noexcept nogil
    @cython.locals(cost=double)
    cdef inline double _cost(self, int port, int mate) noexcept nogil
    cdef inline int _random(self, int below) noexcept nogil
