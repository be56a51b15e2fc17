cimport cython
from libc.math cimport asin, cos, sin, sqrt

cdef double _DIAMETER, _RADIANS

@cython.locals(letters="const unsigned char[::1]", id_of="long long[::1]", point_of="int[:, ::1]", node=Py_ssize_t,
               at=Py_ssize_t, field=int, sign=int, value=cython.longlong, digits=int, point=int, _=int)
cpdef tuple scan_nodes(bytes text)

@cython.locals(up=double, across=double, haversine=double)
cpdef double metres_between(double north, double east, double other_north, double other_east) noexcept nogil

@cython.locals(along="float[::1]", stretch=Py_ssize_t, at=Py_ssize_t, so_far=double)
cpdef measure(const int[:, ::1] points, const int[::1] first)

@cython.locals(code_of="unsigned long long[::1]", at=Py_ssize_t, x=int, y=int, right=int, up=int, swapped=int,
               mirrored=int, code=cython.longlong, bit=int)
cpdef hilbert_order(const int[:, ::1] points)

@cython.locals(leaves=Py_ssize_t, boxes="int[:, ::1]", node=Py_ssize_t, axis=int, at=Py_ssize_t,
               low=cython.longlong, high=cython.longlong)
cpdef box_tree(const int[:, ::1] points, const int[:, ::1] pieces)

@cython.locals(size=int, order="int[::1]", stack="int[::1]", tried="int[::1]", left=int, root=int, depth=int,
               node=int, arc=int)
cpdef finishing_order(const int[::1] first, const int[::1] head)

@cython.locals(seed_of="int[::1]", stack="int[::1]", place=Py_ssize_t, seed=int, depth=int, node=int, arc=int)
cpdef flood(const int[::1] first, const int[::1] head, const int[::1] seeds)
