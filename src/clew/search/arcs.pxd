cimport cython

from clew.search.bestfirst cimport Links, Search
from clew.search.machine cimport prefetch

cdef class Arcs(Links):
    cdef readonly object arrays
    cdef const int[::1] first, head
    cdef const double[::1] cost
    cdef int size

    @cython.locals(arc=int, there=int, soon=int, so_far=double)
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.locals(step=Py_ssize_t, arc=int, cheapest=int, taken="int[::1]")
    cpdef along(self, const int[::1] path)

@cython.locals(first="int[::1]", head="int[::1]", edge_of="int[::1]", cost="double[::1]",
               edge=int, node=int, arc=int, way=int, tail=int, count=Py_ssize_t)
cpdef sort_arcs(int size, const int[::1] tails, const int[::1] heads, const double[::1] costs, bint two_way)
