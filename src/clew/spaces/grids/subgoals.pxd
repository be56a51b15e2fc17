cimport cython

from clew.search.machine cimport leading_zeros, lowest_bit

cdef enum:
    RISING = 1
    FALLING = 2
    WALL = 7

cdef double NEVER
cdef unsigned long long FULL

@cython.final
cdef class Subgoals:
    cdef readonly tuple arguments
    cdef readonly const int[::1] cells
    cdef const int[::1] number
    cdef const unsigned char[::1] kind
    cdef const unsigned long long[::1] stops
    cdef const double[::1] length
    cdef int height, width
    cdef bint diagonal, cut_corners

    @cython.locals(bit=Py_ssize_t, word=Py_ssize_t, stops=cython.ulonglong)
    cdef inline int _clear(self, int row, int column, bint upright, int step, int slope) noexcept nogil
    cdef inline bint _squeezes(self, int cell, int down, int across) noexcept nogil
    cpdef dict access(self, int cell)
    cpdef dict neighbours(self, int subgoal)
    @cython.locals(row=int, column=int, step=int, upright=int, steps=int)
    cdef dict _reachable(self, int cell, int slopes)
    cdef inline int _note(self, int cell, double cost, dict found) except -1
    @cython.locals(wide=int, tall=int, clear=int, cell=int, cost=double)
    cdef inline int _sweep(self, int row, int column, int down, int across, int slope, dict found) except -1
    @cython.locals(row=int, column=int, rows=int, columns=int, down=int, across=int, slanted=int, slope=int, _=int)
    cpdef double direct(self, int start, int goal) noexcept nogil
    @cython.locals(row=Py_ssize_t, column=Py_ssize_t, place=Py_ssize_t)
    cpdef add_direct(self, const int[::1] starts, const int[::1] goals, double[::1] costs)
    @cython.locals(count=Py_ssize_t, place=Py_ssize_t, here=int, there=int, down=int, across=int, upright=int, level=int,
                   slanted=int, step=int, cost=double, cells="int[::1]")
    cpdef tuple fill_in(self, int start, const int[::1] subgoals, int goal)
