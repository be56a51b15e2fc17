cimport cython

from clew.search.heap cimport Heap
from clew.search.mapf.reservations cimport BEGIN, END, FIELDS, LATER, Reservations
from clew.search.mapf.roadmap cimport NEVER, ReverseSearch, Roadmap

cdef enum:
    AT = 0
    TICK = 1
    UNTIL = 2
    AHEAD = 3
    PARENT = 4
    STATE = 5
    WIDTH = 6

@cython.final
cdef class SafeIntervalSearch:
    cdef Roadmap roadmap
    cdef Reservations table
    cdef ReverseSearch reverse
    cdef Heap queue
    cdef int[::1] label_of, labels
    cdef int used, goal, latest, vacant
    cdef bint guided
    cdef long long work

    @cython.locals(label=int, node=int, arc=Py_ssize_t)
    cdef bint plan(self, int agent, int start, int goal, int latest, bint guided) except -1 nogil
    @cython.locals(states=Py_ssize_t)
    cdef inline int _forget(self) except -1 nogil
    @cython.locals(soonest=int, until=int, before=int, after=int, opens=int, closes=int, tick=int)
    cdef inline int _step(self, int label, int there) except -1 nogil
    @cython.locals(state=int, known=int, ahead=int)
    cdef inline int _reach(self, int node, int before, int tick, int until, int parent) except -1 nogil
    @cython.locals(label=int, arrival=int)
    cdef inline int _label(self, int state, int node, int tick, int until, int ahead, int parent) except -1 nogil
    cdef inline int _ahead(self, int node, int parent) noexcept nogil
    @cython.locals(stay=int)
    cdef inline int _book(self, int agent, int label) except -1 nogil
