cimport cython

from clew.model.prepared cimport serves
from clew.model.query cimport Found, Query
from clew.queries.asking cimport ask

@cython.locals(found=Found)
cpdef answer(Query query, name)
cpdef method_for(Query query, name)
cdef _choose(Query query)
