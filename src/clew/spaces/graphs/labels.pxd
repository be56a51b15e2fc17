cimport cython

@cython.locals(number=Py_ssize_t)
cdef list _picked(list labels, list numbers)
