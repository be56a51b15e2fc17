cimport cython

@cython.locals(number_of=dict, labels=list, ends=list, heads=list, costs=list)
cpdef from_dict(data, weight)

@cython.locals(numbers="int[::1]", tail=int, edges=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, place=Py_ssize_t)
cdef _numbered(list ends, list heads, list labels, dict number_of)
