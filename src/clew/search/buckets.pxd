cimport cython

from clew.search.heap cimport Heap
from clew.search.machine cimport lowest_bit
from clew.search.queues cimport NOBODY, Batch, Queue

cdef enum:
    RING = 4096
    BANDS = 4096
    BLOCK = 64

cdef double FARTHEST

cdef class Buckets(Queue):
    cdef Heap strays
    cdef double width, per_key
    cdef long long current, gathered
    cdef int filled, spare, band_shift
    cdef int[::1] first, end, slots, link, loose, band_start
    cdef unsigned long long[::1] occupied

    cpdef set_width(self, double width)
    cpdef clear(self)
    @cython.final
    @cython.locals(bucket=int, block=int)
    cdef void empty(self) noexcept nogil
    cdef int push(self, int node, double key) except -1 nogil
    cdef int push_all(self, Batch batch) except -1 nogil
    cdef int pop(self) noexcept nogil
    cdef int pop_some(self, Batch batch) except -1 nogil
    @cython.final
    @cython.locals(end=int)
    cdef inline int _append(self, Py_ssize_t bucket, int node) except -1 nogil
    @cython.final
    @cython.locals(first=int, end=int, place=Py_ssize_t)
    cdef inline Py_ssize_t _serve_block(self, int[::1] nodes, Py_ssize_t at) noexcept nogil
    @cython.final
    @cython.locals(blocks=Py_ssize_t, block=int, count=Py_ssize_t, place=Py_ssize_t)
    cdef int _gather_neighbours(self, int bucket) except -1 nogil
    @cython.final
    @cython.locals(band=Py_ssize_t, place=Py_ssize_t)
    cdef void _deal_into_bands(self, Py_ssize_t count) noexcept nogil
    @cython.final
    @cython.locals(place=double)
    cdef inline int _push(self, int node, double key) except -1 nogil
    @cython.final
    cdef inline bint _stray_is_next(self) noexcept nogil
    @cython.final
    cdef inline int _pop_stray(self) noexcept nogil
    @cython.final
    @cython.locals(bucket=int, block=int)
    cdef inline void _serve_up_to(self, int slot) noexcept nogil
    @cython.final
    @cython.locals(block=int)
    cdef int _extend(self, int bucket) except -1 nogil
    @cython.final
    @cython.locals(block=int)
    cdef int _push_to_front(self, int bucket, int node) except -1 nogil
    @cython.final
    @cython.locals(place=double, bucket=cython.longlong)
    cdef void _move_on(self) noexcept nogil
    @cython.final
    @cython.locals(bucket=int, word=cython.ulonglong, ahead=int)
    cdef inline long long _next_occupied(self) noexcept nogil
    @cython.final
    @cython.locals(block=int)
    cdef inline int _take_block(self) except -1 nogil
    @cython.final
    cdef inline void _free_block(self, int block) noexcept nogil
    @cython.final
    @cython.locals(bit=cython.ulonglong)
    cdef inline void _set_occupied(self, int bucket, bint occupied) noexcept nogil
    @cython.final
    @cython.locals(blocks=int, block=int)
    cdef _add_blocks(self)
