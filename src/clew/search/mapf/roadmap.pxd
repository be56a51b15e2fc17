cimport cython

cdef enum:
    LANDMARKS = 32
    FARTHEST = 32767
    NEVER = 1073741824
    CYCLE = 255

@cython.final
cdef class Roadmap:
    cdef readonly const int[::1] first, head, first_in, tail
    cdef int[::1] part, nearest
    cdef short[::1] marks
    cdef readonly Py_ssize_t size, expanded, landmarks
    cdef bint two_way

    @cython.locals(ticks="int[::1]", queue="int[::1]", farthest="int[::1]", node=Py_ssize_t, place=Py_ssize_t, part=int)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(done=Py_ssize_t, count=Py_ssize_t, arc=Py_ssize_t, node=Py_ssize_t, later=int)
    cdef Py_ssize_t _spread(self, int source, int[::1] ticks, int[::1] queue, bint both_ways) noexcept nogil
    @cython.locals(most=short, gap=short, back=short, mark=Py_ssize_t)
    cdef inline int estimate(self, Py_ssize_t node, Py_ssize_t other) noexcept nogil
    @cython.locals(ticks="int[::1]", queue="int[::1]", place=Py_ssize_t)
    cpdef tabulate(self, int goal, unsigned char[::1] table)

@cython.locals(known=int)
cdef Py_ssize_t _enqueue(int node, int later, int[::1] ticks, int[::1] queue, Py_ssize_t count) noexcept nogil

@cython.final
cdef class ReverseSearch:
    cdef Roadmap roadmap
    cdef int[::1] ticks, met, stacks
    cdef Py_ssize_t[::1] height
    cdef Py_ssize_t count

    @cython.locals(place=Py_ssize_t, stack=Py_ssize_t)
    cdef void forget(self) noexcept nogil
    @cython.locals(key=int, idle=int, stack=Py_ssize_t, node=Py_ssize_t, ticks=int, arc=Py_ssize_t)
    cdef int run(self, int start, int goal) noexcept nogil
    @cython.locals(stack=Py_ssize_t, top=Py_ssize_t)
    cdef inline void _reach(self, Py_ssize_t node, int ticks, Py_ssize_t start) noexcept nogil
