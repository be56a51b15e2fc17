cimport cython

@cython.locals(steps=Py_ssize_t, at=int, step=Py_ssize_t, path="int[::1]")
cpdef path_to(const int[::1] came_from, int node)

@cython.locals(root_of="int[::1]", node=int, root=int, at=int)
cpdef roots(const int[::1] came_from)

@cython.locals(walk_of="int[::1]", first=int, node=int, walk=int)
cpdef find_cycle(const int[::1] came_from, const int[::1] nodes)

@cython.locals(total="double[::1]", known="unsigned char[::1]", stack="int[::1]", node=int, at=int, height=int, place=int)
cpdef sums(const int[::1] came_from, const double[::1] values)
