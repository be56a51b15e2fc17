cimport cython

from clew.model.methods cimport best_first
from clew.model.query cimport Found, Query
from clew.search.orders cimport AStar
from clew.spaces.grids.jumppoints cimport JumpPoints

cpdef Found astar(Query query)
@cython.locals(jumps=JumpPoints, found=Found)
cpdef Found jps(Query query)
