cimport cython

from clew.search.hierarchy.upward cimport UpwardSearch
from clew.search.hierarchy.contraction cimport FIELDS, FIRST, MOST_STEPS, SECOND, SPLIT, STEPS

cdef double NEVER

@cython.final
cdef class HierarchyQuery:
    cdef const int[::1] first, head, shortcuts, core_first, core_head, core_arc
    cdef const unsigned short[::1] before
    cdef const double[::1] step_cost
    cdef readonly UpwardSearch forward, backward
    cdef int[::1] pieces, taken, place_of
    cdef Py_ssize_t originals, count, steps, arrival, departure
    cdef readonly double cost
    cdef readonly Py_ssize_t expanded

    @cython.locals(node=int, cost=double, start=int)
    cpdef find(self, dict starts, dict goals)
    @cython.locals(least=double, place=Py_ssize_t, other=Py_ssize_t, here=Py_ssize_t, there=Py_ssize_t)
    cdef inline bint _meet(self) noexcept nogil
    @cython.locals(piece=Py_ssize_t, start=int)
    cdef inline int _list_pieces(self) except -1 nogil
    @cython.locals(before=Py_ssize_t, arc=Py_ssize_t)
    cdef inline int _cross_back(self, Py_ssize_t start, Py_ssize_t here) except -1 nogil
    @cython.locals(steps=Py_ssize_t)
    cdef int _list(self, int piece) except -1 nogil
    @cython.locals(below=int, arc=Py_ssize_t)
    cdef int _descend(self, UpwardSearch search, Py_ssize_t here) except -1 nogil
    @cython.locals(listed=Py_ssize_t, done=Py_ssize_t, piece=Py_ssize_t, begin=int, steps=int, split=int, row=Py_ssize_t)
    cdef inline int _unpack(self) except -1 nogil
    cdef inline void _file(self, int piece, int begin, int steps) noexcept nogil
    cdef inline void _add(self, int piece, int begin, int steps) noexcept nogil
    @cython.locals(step=Py_ssize_t, kept=Py_ssize_t, dropped=bint)
    cdef inline bint _drop_loops(self, const int[::1] path) noexcept
    @cython.locals(path="int[::1]", step=Py_ssize_t, here=int, arc=int, cost=double, cheapest=double)
    cdef _path(self, int start, double spent, dict goals)
    @cython.locals(row=Py_ssize_t)
    cdef inline Py_ssize_t _row(self, Py_ssize_t shortcut) except -1 nogil
    cdef inline int _make_room(self, Py_ssize_t steps) except -1 nogil
    cdef inline int _require(self, bint sound) except -1 nogil
