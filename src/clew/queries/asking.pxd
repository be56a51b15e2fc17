cimport cython

from clew.model.query cimport Query, Request

cpdef as_space(thing, weighted=*)
cpdef bind(space, Request request)
@cython.locals(query=Query)
cpdef Query ask(thing, start, goal, via=*, avoid=*, limit=*, timeout=*, guess=*, admissible=*, queue=*, trace=*,
                any_angle=*, weighted=*, max_states=*, bint reverse=*)
cdef bint _on(name, value) except -1
cpdef list ends(codec, nodes, role)
