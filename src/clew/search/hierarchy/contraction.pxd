cimport cython

from clew.search.heap cimport Heap
from clew.search.hierarchy.overlay cimport IN, OUT, OverlayGraph

cdef enum:
    FIRST = 0
    SECOND = 1
    SPLIT = 2
    STEPS = 3
    FIELDS = 4
    WITNESS_STEPS = 100000
    WIDEST = 1000
    MOST_STEPS = 500000000

cdef double NEVER

@cython.final
cdef class WitnessSearch:
    cdef OverlayGraph graph
    cdef Heap queue
    cdef double[::1] best, through
    cdef int[::1] touched
    cdef Py_ssize_t reached, allowance
    cdef long long work

    @cython.locals(end=Py_ssize_t, other=Py_ssize_t, steps=Py_ssize_t, place=Py_ssize_t, here=int, cost=double, bound=double)
    cdef int search(self, Py_ssize_t node, Py_ssize_t entry, Py_ssize_t targets) except -1 nogil
    @cython.locals(entry=Py_ssize_t, there=int, matched=bint, cost=double)
    cdef inline bint _expand(self, Py_ssize_t here, double bound) except -1 nogil
    @cython.locals(entry=Py_ssize_t, dearest=double)
    cdef inline double _dearest(self, Py_ssize_t begin, Py_ssize_t end) noexcept nogil

@cython.final
cdef class Contraction:
    cdef const int[::1] first, head
    cdef const double[::1] cost
    cdef readonly OverlayGraph graph
    cdef WitnessSearch witness
    cdef readonly int[::1] level, shortcuts
    cdef readonly unsigned char[::1] gone
    cdef int[::1] left, needed
    cdef double[::1] quotient
    cdef readonly Py_ssize_t loaded, expanded, made
    cdef Py_ssize_t originals, goal, remaining, place, kept, pairs
    cdef double bar
    cdef readonly bint two_way

    @cython.locals(until=cython.longlong, widest=double)
    cpdef bint advance(self, long long work) except -1
    @cython.locals(arc=Py_ssize_t)
    cdef inline int _load(self, Py_ssize_t node) except -1 nogil
    cdef inline int _consider(self, Py_ssize_t node, double widest) except -1 nogil
    cdef inline bint _passes(self, Py_ssize_t node) noexcept nogil
    @cython.locals(begin=Py_ssize_t, degree=Py_ssize_t, entry=Py_ssize_t, other=Py_ssize_t, targets=Py_ssize_t,
                   way=Py_ssize_t, arcs=Py_ssize_t, steps=Py_ssize_t, new_steps=Py_ssize_t, longest=Py_ssize_t,
                   length=Py_ssize_t)
    cdef bint _rehearse(self, Py_ssize_t node) except -1 nogil
    cdef inline Py_ssize_t _steps(self, Py_ssize_t arc) noexcept nogil
    @cython.locals(entry=Py_ssize_t, pair=Py_ssize_t)
    cdef int _contract(self, Py_ssize_t node) except -1 nogil
    @cython.locals(row=Py_ssize_t)
    cdef int _bridge(self, Py_ssize_t inward, Py_ssize_t outward) except -1 nogil
