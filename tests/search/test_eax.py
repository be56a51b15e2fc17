import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.queries import ordering
from clew.search.deadline import Deadline
from clew.search.eax import EdgeAssembly


def length(costs, order):
    assert (order[0], sorted(order)) == (0, list(range(len(costs))))
    return ordering.legs_of(costs, order).sum()


@pytest.mark.parametrize("kind", ["two-way", "one-way", "open"])
@given(st.integers(4, 12), st.integers(0, 2**32 - 1), st.sampled_from([3, 1000]))
def test_the_order_of_a_few_stops_is_close_to_the_proven_best(kind, stops, seed, side):
    chance = np.random.default_rng(seed)
    points = chance.integers(side, size=(stops, 2))
    costs = abs(points[:, None] - points).sum(axis=2) * 1.0
    if kind == "one-way":
        costs += chance.integers(side, size=costs.shape)
    if kind == "open":
        costs[:, 0] = 0
    least = length(costs, ordering.best_order(costs, 0, Deadline()).order)
    assert least <= length(costs, ordering.short_order(costs, seed, Deadline())) <= 1.05 * least


def test_a_lattice_is_toured_without_a_diagonal():
    points = np.random.default_rng(0).permutation(np.argwhere(np.ones((12, 12))))
    costs = np.linalg.norm(points[:, None] - points, axis=2)
    assert length(costs, ordering.short_order(costs, 0, Deadline())) == 144


def test_far_villages_are_each_entered_once():
    chance = np.random.default_rng(0)
    village = chance.integers(8, size=120)
    points = 1000 * np.exp(2j * np.pi * village / 8) + chance.random(120) + 1j * chance.random(120)
    order = ordering.short_order(abs(points[:, None] - points), 0, Deadline())
    assert np.count_nonzero(village[order] != np.roll(village[order], 1)) == 8


def test_a_hidden_one_way_ring_is_found():
    chance = np.random.default_rng(0)
    costs, ring = chance.uniform(1, 100, (100, 100)), chance.permutation(100)
    costs[ring, np.roll(ring, -1)] = 1
    assert length(costs, ordering.short_order(costs, 0, Deadline())) == 100


def test_the_order_does_not_depend_on_how_the_work_is_sliced():
    costs, orders = np.random.default_rng(0).random((60, 60)), []
    for work in 1, 10**9:
        search = EdgeAssembly(costs, True, np.arange(60), 4, 7)
        while not search.advance(work):
            pass
        orders.append(search.found)
    assert orders[0] == orders[1]
