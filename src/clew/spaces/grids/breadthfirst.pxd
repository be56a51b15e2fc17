cimport cython

cdef enum:
    OPEN = 1
    START = 2
    NORTH = 3
    EAST = 4
    SOUTH = 5
    WEST = 6

cdef class BreadthFirst:
    cdef object cells, marked
    cdef unsigned char[::1] marks
    cdef int[::1] queue
    cdef int row, goal, top, bottom, left, right
    cdef Py_ssize_t head, tail
    cdef readonly long long expanded

    @cython.locals(start=int, row=int, column=int)
    cpdef begin(self, list starts, int goal)
    @cython.locals(marks="unsigned char[::1]", queue="int[::1]", head=Py_ssize_t, tail=Py_ssize_t,
                   room=Py_ssize_t, cell=int, row=int, goal=int)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(cell=int, steps=Py_ssize_t, place=Py_ssize_t, path="int[::1]")
    cpdef path(self)
    @cython.locals(mark=int)
    cdef inline int _before(self, int cell) noexcept
    @cython.locals(waiting=Py_ssize_t, place=Py_ssize_t)
    cdef _make_room(self)

@cython.locals(mark=cython.uchar, fresh=cython.uchar)
cdef int _enter(unsigned char[::1] marks, int cell, unsigned char heading) noexcept nogil
