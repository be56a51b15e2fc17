cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.machine cimport prefetch
from clew.search.queues cimport Batch

cdef double WALL

cdef class Lattice(Links):
    cdef const unsigned char[::1] plain
    cdef const float[::1] narrow
    cdef const double[::1] wide
    cdef Py_ssize_t width
    cdef bint guards_corners, vast, staggered
    cdef unsigned int outer, stride, parity
    cdef const int[::1] offset, shift, bars
    cdef const double[::1] length
    cdef double leaving, entering

    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.final
    cdef inline void _fetch(self, Py_ssize_t cell, Search search) noexcept nogil
    @cython.final
    @cython.locals(node=Py_ssize_t, cell=Py_ssize_t, offer=Py_ssize_t, allowed=int, improves=Py_ssize_t, shoved=int,
                   so_far=double, leaving=double, entering=double, cost=double)
    cdef inline void _offer(self, Batch batch, Search search, int width, Py_ssize_t moves, bint guarded,
                            bint staggered) noexcept nogil
    @cython.final
    cdef inline int _shoved(self, unsigned int cell) noexcept nogil
    @cython.final
    cdef inline int neighbour(self, int cell, int move) noexcept nogil
    @cython.final
    @cython.locals(barred=int)
    cdef inline int allowed(self, int cell) noexcept nogil
    cpdef bint is_walled_in(self, int cell)
    @cython.final
    cdef inline double value(self, int cell) noexcept nogil
    @cython.final
    cdef inline double _read(self, Py_ssize_t cell, int width) noexcept nogil
    cdef double step(self, int cell, int move) noexcept nogil
    @cython.locals(total=double, place=Py_ssize_t, move=int)
    cpdef double cost_along(self, const int[::1] path)

@cython.locals(cells="Py_ssize_t[:, ::1]", place=Py_ssize_t, deep=Py_ssize_t, rest=cython.uint,
               row=cython.uint, plane=cython.uint)
cpdef unravel(const int[::1] numbers, tuple strides)

@cython.locals(number=Py_ssize_t, side=Py_ssize_t, coordinate=Py_ssize_t)
cpdef Py_ssize_t ravel(cell, tuple shape) except -2

@cython.locals(number=Py_ssize_t)
cpdef list ravel_all(list cells, tuple shape)

@cython.locals(place=Py_ssize_t, deep=bint, number=cython.uint, row=cython.uint, plane=cython.uint, layer=int, down=int,
               across=int)
cpdef list cells_at(const int[::1] numbers, tuple strides)
