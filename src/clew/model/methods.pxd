cimport cython

from clew.model.query cimport Found, Query
from clew.search.bestfirst cimport Links, Order, Search
from clew.search.goals cimport FromBothEnds

@cython.locals(search=Search)
cpdef Found best_first(Query query, Links links, Order order, width, bint optimal)

cpdef Found breadthfirst(Query query)
cpdef Found dijkstra(Query query)
cpdef Found astar(Query query)
@cython.locals(ahead=Search, behind=Search, met=Search, both=FromBothEnds)
cpdef Found bidirectional(Query query)
