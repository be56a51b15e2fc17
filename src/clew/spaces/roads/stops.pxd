cimport cython

from clew.spaces.roads.snapping cimport Place
from clew.spaces.roads.views cimport Views

cdef double SAME_SPOT, _NEVER

@cython.final
cdef class Stops:
    cdef readonly object network
    cdef readonly int size
    cdef readonly list places
    cdef readonly dict on, cuts
    cdef readonly set origins, destinations
    cdef Views map
    cdef dict numbers, _links
    cdef list _rows
    cdef double least

    cdef _changed(self)
    cpdef int known(self, Place place) except -2
    @cython.locals(number=int)
    cpdef int number(self, Place place) except -1
    cdef Place place(self, int number)
    cdef tuple point(self, int number)
    @cython.locals(low=double, high=double)
    cpdef bint is_clear(self, int stretch, double one, double other) except -1
    @cython.locals(steps=list)
    cpdef list steps_at(self, Place place, number)
    @cython.locals(views=Views, junction=int, copies=int, copy=int, node=int, arc=int, turn=double)
    cdef _add_lane(self, list steps, stop, int lane, double here, double begin, double end)
    @cython.locals(steps=list, here=double, there=double, lane=int, one_way=bint)
    cpdef list steps_between(self, int stretch, list tails, list heads)
    @cython.locals(rows=list, number=int, step=tuple)
    cpdef list rows(self)
    @cython.locals(steps=list, number=int)
    cpdef list steps_of(self, numbers)
    @cython.locals(views=Views, lane=int, arc=int, cheaper=bint, step=tuple)
    cdef int cheapest(self, int tail, int head) except -2
    @cython.locals(cost="double[::1]", lane="int[::1]", at=Py_ssize_t)
    cpdef tuple along(self, const int[::1] path)
    @cython.locals(place=Place, numbers=list, at=list, added=list, step=Py_ssize_t)
    cpdef without_repeats(self, path)
    cdef int _junction(self, int number) except -2

cdef tuple _key(Place place)
