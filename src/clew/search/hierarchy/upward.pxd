cimport cython

from clew.search.machine cimport lowest_bit

cdef extern from *:
    const unsigned long long ONE "1ULL"

cdef double NEVER

@cython.final
cdef class Ends:
    cdef const int[::1] first, node
    cdef const double[::1] cost

@cython.final
cdef class Buckets:
    cdef int[::1] of_rank
    cdef const int[::1] first, column
    cdef const double[::1] cost
    cdef Py_ssize_t columns

    @cython.locals(count=int, note=Py_ssize_t)
    cdef int _number(self, int[::1] ranks) except -1
    @cython.locals(note=Py_ssize_t, cell=Py_ssize_t)
    cdef inline void offer(self, Py_ssize_t rank, double so_far, double[::1] rows, Py_ssize_t row) noexcept nogil

@cython.final
cdef class UpwardSearch:
    cdef const int[::1] rank, first, head, arc, first_above, above
    cdef const double[::1] cost, cost_above, table
    cdef double[::1] best
    cdef int[::1] came_from, seen, access
    cdef unsigned long long[::1] waiting, words
    cdef Py_ssize_t count, low, access_count, top, row_step, column_step

    cdef void seed(self, int node, double cost) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef void forget(self) noexcept nogil
    @cython.locals(group=Py_ssize_t, word=Py_ssize_t, here=Py_ssize_t, arc=Py_ssize_t)
    cdef void run(self) noexcept nogil
    @cython.locals(left=Py_ssize_t, place=Py_ssize_t, cheapest=Py_ssize_t, kept=Py_ssize_t, row=Py_ssize_t, access_node=int,
                   other=int, least=double)
    cdef inline void _find_access_nodes(self) noexcept nogil
    cdef inline Py_ssize_t _row(self, Py_ssize_t access_node) noexcept nogil
    @cython.locals(place=Py_ssize_t, here=Py_ssize_t, row=Py_ssize_t)
    cdef inline void _cross(self) noexcept nogil
    @cython.locals(known=double, before=int)
    cdef inline void _reach(self, Py_ssize_t there, int via, double cost) noexcept nogil
    @cython.locals(end=Py_ssize_t)
    cdef inline void _from(self, Ends ends, Py_ssize_t place) noexcept nogil
    @cython.locals(arc=Py_ssize_t, least=double)
    cdef inline double _from_above(self, Py_ssize_t here) noexcept nogil
    @cython.locals(here=Py_ssize_t, column=Py_ssize_t)
    cpdef sweep(self, Ends ends, Py_ssize_t place, const int[::1] nodes, double[::1] costs)
    @cython.locals(ranks="int[::1]", places="int[::1]", costs="double[::1]", count=Py_ssize_t, place=Py_ssize_t,
                   seen=Py_ssize_t, here=Py_ssize_t)
    cpdef notes(self, Ends ends, Py_ssize_t begin, Py_ssize_t end)
    @cython.locals(place=Py_ssize_t, row=Py_ssize_t, column=Py_ssize_t, seen=Py_ssize_t, here=Py_ssize_t)
    cpdef collect(self, Ends ends, Buckets buckets, double[::1] rows)

@cython.locals(sound=bint, here=Py_ssize_t, arc=Py_ssize_t)
cpdef bint rises(const int[::1] first, const int[::1] head, int size)
