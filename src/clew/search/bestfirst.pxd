cimport cython

from clew.search.buckets cimport Buckets
from clew.search.machine cimport prefetch
from clew.search.queues cimport BATCH, NOBODY, Batch, Queue
from clew.search.trees cimport path_to

cdef enum:
    SEEN = 1
    QUEUED = 2
    EXPANDED = 4
    TARGET = 8
    MOST_OFFERS = 64
    VAST = 1000000
    SHORT_WAY = 4096

cdef double NEVER, UNBEATABLE

cdef class Search

cdef class Links:
    cdef readonly bint calls_python
    cdef int expand(self, int node, Search search) except -1 nogil
    @cython.locals(steps=cython.longlong)
    cdef long long expand_all(self, Batch batch, Search search) except -1 nogil

cdef class Order:
    cdef readonly bint calls_python, keeps_first_way, in_batches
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
    cdef readonly bint grown
    cdef dict queues
    cdef list blocked
    cdef object way_array
    cdef int[::1] way
    cdef Batch batch, offers

    cdef public Links links
    cdef Queue queue
    cdef Order order
    cdef Goal goal
    cdef int notices
    cdef bint early_goal_test, loose, in_batches
    cdef double limit
    cdef public double margin, bound, beyond
    cdef readonly double cost
    cdef readonly int found
    cdef readonly bint cut_off
    cdef readonly long long expanded
    cdef long long work, wasted

    cpdef begin(self, Links links, Order order, Goal goal, str queue, double width, double limit)
    cpdef set_goal(self, Goal goal)
    cpdef finish(self)
    cpdef path(self)
    @cython.locals(place=Py_ssize_t, node=int)
    cpdef way_to(self, int end)
    @cython.locals(node=int)
    cpdef mark(self, list nodes)
    @cython.locals(node=int)
    cpdef block(self, list nodes)
    @cython.locals(node=int)
    cpdef seed(self, list nodes, list costs)
    cpdef reserve(self, Py_ssize_t capacity)
    cdef int reach(self, int node, int via, double cost) except -1 nogil
    cdef inline bint _improve(self, int node, int via, double cost) noexcept nogil
    @cython.locals(offer=Py_ssize_t, taken=Py_ssize_t, node=int, cost=double)
    cdef inline int _take_offers(self) except -1 nogil
    cdef void arrive(self, int node, double cost) noexcept nogil
    cpdef bint advance(self, long long work) except -1
    @cython.locals(node=int, state=int, kept=Py_ssize_t, repeats=int)
    cdef inline int _admit(self) except -1 nogil
    @cython.locals(repeats=int, steps=cython.longlong)
    cdef bint _advance(self, long long until) except -1 nogil
    cdef inline double _key(self, int node, double cost) except? -1 nogil
    cdef inline void _touch(self, int node, int flags) noexcept nogil
    @cython.locals(loose=Queue, node=int)
    cdef _change_to_heap(self)
    cdef _take_queue(self, str name)
    @cython.locals(place=Py_ssize_t)
    cdef _forget(self)
