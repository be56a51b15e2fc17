cdef extern from *:
    void prefetch "__builtin_prefetch"(const void *address) noexcept nogil
    int lowest_bit "__builtin_ctzll"(unsigned long long word) noexcept nogil
    int leading_zeros "__builtin_clzll"(unsigned long long word) noexcept nogil

cdef extern from "<math.h>":
    double exp(double power) noexcept nogil
    double sqrt(double square) noexcept nogil

cdef inline unsigned long long word_at(const unsigned char[::1] text, Py_ssize_t at) noexcept nogil:
    cdef unsigned long long word = 0
    cdef const unsigned char *first = &text[at]
    cdef int ahead
    for ahead in range(8):  # compilers make one load of this
        word |= <unsigned long long>first[ahead] << 8 * ahead
    return word
