cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.machine cimport leading_zeros, lowest_bit

cdef unsigned long long FULL

@cython.final
cdef class Bits:
    cdef readonly object words
    cdef const unsigned long long[:, ::1] lines

    cdef inline bint is_open(self, int line, int at) noexcept nogil
    @cython.locals(word=Py_ssize_t, unseen=cython.ulonglong, walls=cython.ulonglong, doors=cython.ulonglong,
                   stops=cython.ulonglong, bit=int, stop=int)
    cdef inline int scan(self, int line, int at, int step, int goal, bint cut) noexcept nogil
    @cython.locals(here=cython.ulonglong, behind=cython.ulonglong)
    cdef inline unsigned long long _doors(self, int line, Py_ssize_t word, int step) noexcept nogil

@cython.locals(by_row="unsigned long long[:, ::1]", by_column="unsigned long long[:, ::1]", place=Py_ssize_t,
               cells="const unsigned char[:, ::1]", width=int, row=int, column=int, flip=cython.ulonglong)
cpdef tuple patched(tuple bits, const int[::1] changed, padded)

cdef class JumpPoints(Links):
    cdef Bits rows, columns
    cdef int width, goal_row, goal_column
    cdef double straight, slanted, true_straight, true_slanted
    cdef bint cut

    @cython.locals(row=int, column=int, down=int, across=int, side=int, parent=int, steps=int)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.final
    @cython.locals(side=int, steps=int, turn_down=int, turn_across=int)
    cdef int _go_on(self, int node, int row, int column, int down, int across, Search search) except -1 nogil
    @cython.final
    @cython.locals(stop=int)
    cdef inline int _run(self, int node, int row, int column, int down, int across, double cost, Search search) except -1 nogil
    @cython.final
    @cython.locals(steps=int, cost=double)
    cdef int _slant(self, int node, int row, int column, int down, int across, Search search) except -1 nogil
    @cython.locals(count=Py_ssize_t, cells="int[::1]", here=int, there=int, down=int, across=int, cost=double)
    cpdef tuple fill_in(self, list points)

cdef int _sign(int number) noexcept nogil
