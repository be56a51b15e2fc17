cimport cython

@cython.locals(seen="unsigned char[::1]", stack="int[::1]", height=Py_ssize_t, place=Py_ssize_t, node=int, arc=int)
cpdef reachable(const int[::1] first, const int[::1] head, const int[::1] sources)

@cython.locals(ways=list, total=object, place=Py_ssize_t, node=int, arc=int)
cpdef count_paths(const int[::1] first, const int[::1] head, const double[::1] times, const int[::1] order, int source)

cdef class Paths:
    cdef const int[::1] first, head
    cdef const unsigned char[::1] ends
    cdef int[::1] nodes, next_arc
    cdef unsigned char[::1] on_path
    cdef long long[::1] failed_in
    cdef Py_ssize_t length, fruitful
    cdef long long era
    cdef readonly long long work

    cpdef bint begin(self, int source) except -1
    @cython.locals(top=Py_ssize_t, node=int, arc=int, there=int)
    cpdef bint advance(self) except -1
    @cython.final
    cdef inline bint _enter(self, int node) noexcept
    @cython.final
    cdef inline void _leave(self, int node) noexcept
    @cython.locals(taken="int[::1]", place=Py_ssize_t)
    cpdef arcs(self)
    @cython.locals(place=Py_ssize_t)
    cpdef list labelled(self, list labels)
    @cython.locals(until=cython.longlong, place=Py_ssize_t)
    cpdef bint tally(self, double[::1] counts, unsigned char[::1] used, long long work) except -1
