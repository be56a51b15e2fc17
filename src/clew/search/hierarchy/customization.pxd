cimport cython

from clew.search.hierarchy.contraction cimport FIELDS, FIRST, MOST_STEPS, SECOND, SPLIT, STEPS

cdef enum:
    UP = 0
    DOWN = 1

cdef double NEVER

@cython.final
cdef class Customization:
    cdef const int[::1] rank, first, head, first_below, tail, edge_below, first_given, head_given
    cdef const double[::1] cost_given
    cdef double[::1] cost, least
    cdef int[::1] halves, edge_to, piece
    cdef readonly int[::1] shortcuts
    cdef unsigned char[::1] kept
    cdef Py_ssize_t originals, made

    @cython.locals(node=Py_ssize_t, given=Py_ssize_t, here=int, there=int, edge=Py_ssize_t)
    cpdef load(self, Py_ssize_t begin, Py_ssize_t end)
    cdef inline void _offer(self, Py_ssize_t arc, double cost, int first, int second) noexcept nogil
    @cython.locals(edge=Py_ssize_t)
    cdef inline void _take_up(self, Py_ssize_t here) noexcept nogil
    @cython.locals(here=Py_ssize_t, place=Py_ssize_t, edge=Py_ssize_t, near=Py_ssize_t, far=Py_ssize_t, top=Py_ssize_t,
                   up=double, down=double)
    cpdef rise(self, Py_ssize_t begin, Py_ssize_t end)
    @cython.locals(here=Py_ssize_t, place=Py_ssize_t, edge=Py_ssize_t, near=Py_ssize_t, far=Py_ssize_t, top=Py_ssize_t,
                   up=double, down=double, least_up=double, least_down=double)
    cpdef fall(self, Py_ssize_t begin, Py_ssize_t end)
    @cython.locals(count=Py_ssize_t, arc=Py_ssize_t, row=Py_ssize_t, first=int, second=int)
    cdef _number(self, unsigned char[::1] needed)
    cdef inline int _steps(self, int piece) noexcept nogil
    @cython.locals(first="int[::1]", head="int[::1]", piece="int[::1]", cost="double[::1]", count=Py_ssize_t,
                   here=Py_ssize_t, edge=Py_ssize_t, arc=Py_ssize_t)
    cpdef arcs(self, Py_ssize_t begin, Py_ssize_t end, int way)

@cython.final
cdef class Sweeps:
    cdef const int[::1] first_up, head_up, first_down, tail_down
    cdef const double[::1] cost_up, cost_down
    cdef double[::1] best
    cdef unsigned short[::1] before
    cdef Py_ssize_t size

    @cython.locals(start=Py_ssize_t, row=Py_ssize_t, here=Py_ssize_t)
    cpdef fill(self, Py_ssize_t begin, Py_ssize_t end)
    @cython.locals(arc=Py_ssize_t, cell=Py_ssize_t, cost=double)
    cdef inline void _rise(self, Py_ssize_t row, Py_ssize_t here) noexcept nogil
    @cython.locals(arc=Py_ssize_t, before=int, cost=double, least=double)
    cdef inline void _fall(self, Py_ssize_t row, Py_ssize_t here) noexcept nogil
