cimport cython

@cython.locals(number_of=dict, labels=list, tails=list, heads=list, costs=list, tail=int)
cpdef from_dict(data, weight)
