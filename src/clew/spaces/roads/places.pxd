cimport cython

cdef tuple PAIRS

cpdef tuple as_point(node)
@cython.locals(north=double, east=double)
cpdef bint on_earth(tuple point) except -1
cpdef tuple checked_point(node, role)
