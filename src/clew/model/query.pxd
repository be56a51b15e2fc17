cimport cython

from clew.search.bestfirst cimport Goal, Links, Order, Search
from clew.search.pool cimport Pool

@cython.final
cdef class Request:
    cdef readonly object start, goal, via, avoid, max_states
    cdef readonly bint any_angle, pairwise

@cython.final
cdef class Query:
    cdef readonly object space, binding, codec, transitions, test, deadline, heuristic, trace, max_steps
    cdef readonly list starts, goals, via, avoid, start_costs
    cdef readonly double limit, stated_limit, margin
    cdef readonly bint admissible
    cdef readonly str queue

    @cython.locals(other=Query)
    cpdef Query turned(self)
    @cython.locals(pool=Pool, search=Search)
    cpdef Search begin(self, Links links, Order order, Goal goal, width)
    @cython.locals(pool=Pool)
    cpdef end(self, Search search)

@cython.final
cdef class Found:
    cdef readonly object path, expanded, cost, edges, bound
    cdef readonly bint optimal, cut_off

cpdef plain_cost(double cost, bint whole)

cdef class Answer:
    cdef readonly Query query
    cdef readonly Found found
    cdef readonly object numbers, method, why, cost
    cdef list _nodes
