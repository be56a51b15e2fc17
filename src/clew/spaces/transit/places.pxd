cimport cython

@cython.final
cdef class Walks:
    cdef readonly dict seconds
    cdef const int[::1] nodes

    @cython.locals(stop=int, node=int, pairs=list)
    cdef Walks at_nodes(self, const int[::1] first_node)

@cython.final
cdef class Place:
    cdef readonly object stop, spot
    cdef readonly list platforms, points
    cdef Walks access, egress

@cython.final
cdef class Footways:
    cdef readonly const int[::1] first, other, seconds

@cython.final
cdef class Places:
    cdef readonly object ground, nodes, names, direct_rules
    cdef readonly dict known
    cdef readonly Footways outward, inward
    cdef const int[::1] first_node, first_member, member
    cdef const double[:, ::1] points
    cdef tuple _stops
    cdef bint has_streets
    cdef double speed

    cpdef Place find(self, given)
    @cython.locals(stop=int, platforms=list)
    cdef Place _resolve(self, given)
    @cython.locals(stop=int, place=int)
    cpdef list platforms(self, list stops)
    cpdef Walks access(self, Place place)
    cpdef Walks egress(self, Place place)
    @cython.locals(ways=Footways, least=dict, stop=int, walk=int)
    cdef Walks _walks(self, Place place, bint backward)
    @cython.locals(walk=int)
    cdef int change_walk(self, int here, int there) except -1
    @cython.locals(seconds=dict, ends=list)
    cpdef short_walk(self, Place origin, Place destination)
    @cython.locals(nearest=double)
    cdef long_walk(self, Place origin, Place destination, int to_beat)
    cpdef bint is_on_map(self, Place place) except -1
