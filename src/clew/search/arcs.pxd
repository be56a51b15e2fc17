cimport cython

from clew.search.bestfirst cimport MOST_OFFERS, Links, Search
from clew.search.machine cimport prefetch
from clew.search.queues cimport Batch

cdef class Arcs(Links):
    cdef readonly object arrays
    cdef const int[::1] first, head
    cdef const double[::1] cost

    @cython.locals(arc=Py_ssize_t, node=int, there=int, first=int, end=int, offer=Py_ssize_t, steps=cython.longlong)
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil
    @cython.final
    cdef inline void _fetch(self, int node) noexcept nogil
    @cython.final
    @cython.locals(arc=Py_ssize_t)
    cdef int _expand_hub(self, int node, Search search) except -1 nogil
    @cython.locals(step=Py_ssize_t, taken="int[::1]")
    cpdef along(self, const int[::1] path)
    @cython.locals(total=double)
    cpdef double cost_along(self, const int[::1] path)
    @cython.final
    @cython.locals(arc=int, cheapest=int)
    cdef inline int _cheapest(self, int tail, int head) noexcept

@cython.locals(first="int[::1]", head="int[::1]", edge_of="int[::1]", cost="double[::1]",
               edge=int, node=int, arc=int, way=int, tail=int, count=Py_ssize_t)
cpdef sort_arcs(int size, const int[::1] tails, const int[::1] heads, const double[::1] costs, bint two_way)
