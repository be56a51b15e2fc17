cdef extern from *:
    void prefetch "__builtin_prefetch"(const void *address) noexcept nogil
    int lowest_bit "__builtin_ctzll"(unsigned long long word) noexcept nogil
    int leading_zeros "__builtin_clzll"(unsigned long long word) noexcept nogil

cdef extern from "<math.h>":
    double exp(double power) noexcept nogil
    double sqrt(double square) noexcept nogil
