cimport cython

from clew.search.queues cimport NOBODY, Queue

cdef enum:
    SEEN = 1
    QUEUED = 2
    EXPANDED = 4
    TARGET = 8

cdef double NEVER, UNBEATABLE

cdef class Search

cdef class Links:
    cdef readonly bint calls_python
    cdef int expand(self, int node, Search search) except -1 nogil

cdef class Order:
    cdef readonly bint calls_python, keeps_first_way
    cdef double key(self, int node, double cost, Search search) except? -1 nogil

cdef class Goal:
    cdef readonly bint calls_python
    cdef int notices
    cdef int visit(self, int node, Search search) except -1 nogil

@cython.final
cdef class Search:
    cdef readonly double[::1] best
    cdef readonly int[::1] came_from
    cdef unsigned char[::1] state
    cdef int[::1] touched
    cdef readonly Py_ssize_t capacity, reached
    cdef dict queues

    cdef public Links links
    cdef Queue queue
    cdef Order order
    cdef Goal goal
    cdef int notices
    cdef bint hasty, loose
    cdef double limit
    cdef public double margin, bound, beyond
    cdef readonly double cost
    cdef readonly int found
    cdef readonly bint cut_off
    cdef readonly long long expanded
    cdef long long work, wasted

    cpdef begin(self, Links links, Order order, Goal goal, str queue, double width, double limit)
    cpdef set_goal(self, Goal goal)
    @cython.locals(node=int)
    cpdef mark(self, nodes)
    @cython.locals(node=int)
    cpdef block(self, nodes)
    @cython.locals(node=int)
    cpdef seed(self, nodes, double cost=*)
    cpdef reserve(self, Py_ssize_t capacity)
    @cython.locals(state=int)
    cdef int reach(self, int node, int via, double cost) except -1 nogil
    cdef void arrive(self, int node, double cost) noexcept nogil
    @cython.locals(done=bint)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(node=int, state=int, steps=int)
    cdef bint _advance(self, long long until) except -1 nogil
    cdef inline double _key(self, int node, double cost) except? -1 nogil
    cdef inline void _touch(self, int node, int flags) noexcept nogil
    @cython.locals(loose=Queue, node=int)
    cdef _change_to_heap(self)
    cdef _take_queue(self, str name)
    @cython.locals(place=Py_ssize_t)
    cdef _forget(self)
