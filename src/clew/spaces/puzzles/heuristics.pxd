cimport cython

from clew.search.orders cimport Heuristic

cdef class TileHeuristic:
    cdef int[::1] board
    cdef readonly int blank

    @cython.locals(cell=Py_ssize_t)
    cpdef int read(self, homes) except -1
    @cython.locals(cell=int, total=int)
    cdef int measure(self) noexcept nogil
    cdef int after(self, int estimate, int source, int target) noexcept nogil
    cdef void slide(self, int source, int target) noexcept nogil

cdef class Manhattan(TileHeuristic):
    cdef const int[:, ::1] place

    @cython.locals(cell=int, total=int)
    cdef int measure(self) noexcept nogil
    cdef int after(self, int estimate, int source, int target) noexcept nogil
    cdef inline int _distance(self, int one, int other) noexcept nogil

cdef class Conflicts(Manhattan):
    cdef int rows, columns
    cdef int[::1] least_end

    @cython.locals(row=int, column=int, total=int)
    cdef int measure(self) noexcept nogil
    @cython.locals(axis=int, line=int)
    cdef int after(self, int estimate, int source, int target) noexcept nogil
    @cython.locals(cell=int, stride=int, at_home=int, staying=int, tile=int, length=int, _=int)
    cdef inline int _detours(self, int axis, int line) noexcept nogil

cdef class Patterns(TileHeuristic):
    cdef const unsigned char[::1] tables
    cdef const int[::1] starts
    cdef const int[:, ::1] group, shift, seen_at
    cdef int[::1] entry, sums

    @cython.locals(group=Py_ssize_t, side=Py_ssize_t, cell=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, tile=int, greatest=int)
    cdef int measure(self) noexcept nogil
    @cython.locals(tile=int, greatest=int, side=Py_ssize_t, entry=int, moved=int)
    cdef int after(self, int estimate, int source, int target) noexcept nogil
    @cython.locals(tile=int, side=Py_ssize_t, entry=int, moved=int)
    cdef void slide(self, int source, int target) noexcept nogil
    cdef inline int _change(self, int tile, Py_ssize_t side, int source, int target) noexcept nogil

cdef class NearestGoal(Heuristic):
    cdef list boards, heuristics

    cdef double estimate(self, int node) except? -1 nogil
    @cython.locals(least=int, heuristic=TileHeuristic, home=list, cell=Py_ssize_t)
    cpdef int of(self, str board) except -1
