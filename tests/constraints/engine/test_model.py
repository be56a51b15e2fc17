from itertools import combinations, product
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.constraints.engine.model import Model
from clew.search.deadline import Deadline


def everything(search, work=1 << 18):
    found = []
    while not search.exhausted:
        if search.advance(work) and search.found:
            found.append(tuple(search.values().tolist()))
    return sorted(found)


def colouring(nodes, edges, colours, **symmetry):
    model = Model([colours] * nodes, **symmetry)
    model.not_equal(*np.array(edges, int).reshape(-1, 2).T)
    return model


def partition(colours):
    return tuple(map(colours.index, colours))


graphs = st.lists(st.sampled_from(list(combinations(range(5), 2))), max_size=10)


@given(graphs, st.integers(0, 4), st.sampled_from([1, 7, 1 << 18]))
def test_each_colouring_is_met_once_however_the_work_is_sliced(edges, colours, work):
    proper = [each for each in product(range(colours), repeat=5) if all(each[a] != each[b] for a, b in edges)]
    assert everything(colouring(5, edges, colours).search(), work) == proper


@given(graphs, st.sampled_from([1, 2, 3, 5, 70]), st.lists(st.integers(-1, 5), min_size=5, max_size=5))
def test_interchangeable_values_leave_one_solution_of_each_shape(edges, colours, hints):
    cases = product(range(min(colours, 5)), repeat=5)
    shapes = {partition(each) for each in cases if all(each[a] != each[b] for a, b in edges)}
    found = everything(colouring(5, edges, colours, interchangeable_from=0).search(hints=hints))
    assert sorted(map(partition, found)) == sorted(shapes)


def test_interchangeable_values_refute_a_large_clique_at_once():
    search = colouring(80, list(combinations(range(80), 2)), 79, interchangeable_from=0).search()
    Deadline().run(search)
    assert (search.found, search.expanded < 100) == (False, True)


@given(
    st.sampled_from([3, 31, 32, 33, 64, 65]), st.lists(st.tuples(st.integers(0, 1), st.integers(-66, 66)), max_size=9)
)
def test_shifted_pairs_are_right_at_the_edges_of_a_word(size, pairs):
    model, gaps = Model([size, size]), {size - 1, 1 - size}
    model.not_equal([0, 1], [1, 0], size - 1)
    for first, shift in pairs:
        model.not_equal(first, 1 - first, shift)
        gaps.add(-shift if first else shift)
    search = model.search()
    search.counting = True
    Deadline().run(search)
    assert search.solutions == size * size - sum(max(size - abs(gap), 0) for gap in gaps)


def test_given_and_forbidden_values_are_obeyed():
    model = Model([4] * 4)
    model.all_different(range(4))
    model.forbid([1, 1], [0, 1])
    assert everything(model.search(given=[3, -1, -1, -1])) == [(3, 2, 0, 1), (3, 2, 1, 0)]
    assert len(everything(model.search())) == factorial(4) // 2


def test_a_large_sparse_graph_is_coloured():
    firsts, seconds = np.random.default_rng(1).integers(0, 3000, (2, 30_000)) * 2 + [[0], [1]]
    search = colouring(6000, np.column_stack([firsts, seconds]), 6, interchangeable_from=0).search()
    Deadline(20).run(search)
    assert search.found
    assert (search.values()[firsts] != search.values()[seconds]).all()


def test_a_rule_on_a_missing_variable_never_reaches_the_kernel():
    with pytest.raises(IndexError):
        Model([2, 2]).not_equal([0], [2])
