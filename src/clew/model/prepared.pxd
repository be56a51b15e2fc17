from clew.model.query cimport Found, Query

cpdef bint serves(Query query) except -1
cpdef Found hierarchy(Query query)
