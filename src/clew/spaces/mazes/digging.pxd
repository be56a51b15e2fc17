cimport cython

cdef enum:
    ROCK = 0
    OPEN = 1
    TRAIL = 2

cdef class Digger:
    cdef unsigned char[:, ::1] cells
    cdef int height, width, row, column

    @cython.locals(roll=Py_ssize_t, heading=int)
    cpdef bint dig(self, const unsigned short[::1] dice)
    @cython.locals(column=int, heading=int, ways=int)
    cpdef braid(self, int row, const unsigned short[::1] dice, double share)
    @cython.locals(options=int, count=int, heading=int, down=int, across=int, rock=int)
    cdef inline int _pick(self, int row, int column, int reach, int roll) noexcept

cdef int _down(int heading) noexcept
cdef int _across(int heading) noexcept
