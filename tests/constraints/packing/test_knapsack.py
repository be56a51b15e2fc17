import csv
import random
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import BadInput
from clew.constraints import Interrupted, knapsack
from clew.constraints.exact import measure
from clew.constraints.packing import cardinality


def richest(values, weights, capacity):
    """The best value at every weight that can be made, in exact fractions."""
    best = {0: 0}
    for value, weight in zip(values, weights, strict=True):
        for load, worth in list(best.items()):
            if (more := load + Fraction(str(weight))) <= Fraction(str(capacity)):
                best[more] = max(best.get(more, 0), worth + Fraction(str(value)))
    return max(best.values())


def by_table(values, weights, capacity):
    best = np.zeros(capacity + 1, int)
    for value, weight in zip(values, weights, strict=True):
        if weight <= capacity:
            best[weight:] = np.maximum(best[weight:], best[: capacity + 1 - weight] + value)
    return best[-1]


def worth_of(items, values, weights, capacity):
    assert len(set(items)) == len(items)
    assert sum(Fraction(str(weights[item])) for item in items) <= Fraction(str(capacity))
    return sum(Fraction(str(values[item])) for item in items)


FAMILIES = {
    "uncorrelated": lambda weight, chance: chance.randint(1, 200),
    "strongly correlated": lambda weight, chance: weight + 20,
    "almost so": lambda weight, chance: weight + chance.randint(18, 22),
    "inversely so": lambda weight, chance: weight - 20,
    "subset sum": lambda weight, chance: weight,
    "stepped": lambda weight, chance: 3 * -(-weight // 3),
}


def family(name, size, seed):
    chance = random.Random(seed)
    weights = [chance.randint(21, 200) for _ in range(size)]
    return [FAMILIES[name](weight, chance) for weight in weights], weights, chance.randint(0, sum(weights))


@pytest.mark.parametrize(
    "numbers",
    [
        st.integers(0, 12),
        st.integers(2**55, 2**57),
        st.integers(0, 10**30),
        st.floats(0, 100),
        st.fractions(0, 3, max_denominator=9),
        st.decimals(0, 2, places=1),
    ],
    ids=["small", "near the word", "huge", "floats", "fractions", "decimals"],
)
@given(st.data())
def test_equals_brute_force_on_every_kind_of_number(numbers, drawn):
    weights = drawn.draw(st.lists(numbers, max_size=7))
    values = drawn.draw(st.lists(numbers, min_size=len(weights), max_size=len(weights)))
    capacity = sum(weights[::2])
    best = knapsack(values, weights, capacity)
    assert worth_of(best.items, values, weights, capacity) == richest(values, weights, capacity)
    assert (best.optimal, best.bound) == (True, best.value)


@pytest.mark.parametrize("name", FAMILIES)
def test_equals_a_table_on_the_hard_families(name):
    for seed in range(25):
        problem = family(name, 10 + 6 * seed, seed)
        best = knapsack(*problem)
        assert best.value == worth_of(best.items, *problem) == by_table(*problem)


@pytest.mark.parametrize("name", FAMILIES)
def test_stays_exact_when_the_states_fill_their_memory(name):
    frozen = 0
    for seed in range(30):
        problem = family(name, 16, seed)
        core = cardinality.ExpandingCore(*problem)
        core.most_states = 1 + seed % 6
        list(cardinality.slices(core))
        frozen += core.frozen
        assert core.best == worth_of(core.chosen(), *problem) == by_table(*problem)
    assert frozen


@pytest.mark.parametrize(("slope", "start"), [(1, 20), (3, 1), (0, 5), (-1, 250), (2, -30), (2**45, 2**46)])
def test_values_on_any_line_keep_the_upper_bound_true(slope, start):
    for seed in range(20):
        _, weights, capacity = family("subset sum", 1 + seed, seed)
        values = [slope * weight + start for weight in weights]
        assert knapsack(values, weights, capacity).value == by_table(values, weights, capacity)


def test_counting_items_keeps_a_strongly_correlated_search_small():
    weights = np.random.default_rng(1).integers(1, 10_000, 5000)
    best = knapsack(weights + 1000, weights, int(weights.sum()) // 2)
    assert best.optimal
    assert best.expanded < 200_000


@given(st.lists(st.tuples(st.integers(-2, 9), st.integers(0, 9), st.integers(0, 6)), min_size=1), st.integers(0, 40))
def test_quantities_act_as_repeated_items(rows, capacity):
    values, weights, quantities = zip(*rows, strict=True)
    best = knapsack(values, weights, capacity, quantities=quantities)
    assert best.value == by_table(np.repeat(values, quantities), np.repeat(weights, quantities), capacity)
    assert best.value == sum(values[item] * number for item, number in best.counts.items())
    assert best.weight == sum(weights[item] * number for item, number in best.counts.items()) <= capacity
    assert all(number <= quantities[item] for item, number in best.counts.items())


@pytest.mark.parametrize("kind", [float, Decimal, Fraction, np.float32])
def test_a_tenth_and_two_tenths_fit_in_three(kind):
    best = knapsack([1, 1], np.array([kind("0.1"), kind("0.2")]), kind("0.3"))
    assert best.items == [0, 1]
    assert repr(best.weight) == repr((float if kind is np.float32 else kind)("0.3"))


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_items_are_matched_by_name(kind):
    best = knapsack(kind({"map": 5, "rope": 4, "axe": 3}), kind({"axe": 1, "map": 9, "rope": 2}), 3)
    assert best.items == ["rope", "axe"]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.integers(), min_size=1, max_size=4))
def test_a_float_is_the_decimal_that_it_prints_as(numbers):
    wholes, step, scale, _ = measure(numbers, "value", signed=True)
    assert [Fraction(whole * step, scale) for whole in wholes] == [Fraction(repr(number)) for number in numbers]


def test_long_numbers_need_no_cython():
    code = "import sys; sys.modules['cython'] = None; import clew.constraints as c; print(c.knapsack([2, 3], [10**30, 7], 10**30).items)"  # noqa: E501
    if not sys.modules[cardinality.ExpandingCore.__module__].__file__.endswith(".so"):
        pytest.skip("the kernels are uncompiled")
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[1]\n"


def hard():
    weights = random.Random(1).sample(range(10**14, 10**15), 60)
    return weights, weights, sum(weights) // 2


def test_out_of_time_it_gives_its_best_and_a_bound():
    best = knapsack(*hard(), timeout=0)
    assert not best.optimal
    assert best.value == worth_of(best.items, *hard()) < best.bound <= hard()[2]


def test_ctrl_c_carries_the_best_so_far(monkeypatch):
    def interrupted(core):
        yield next(cardinality.slices(core))
        raise KeyboardInterrupt

    monkeypatch.setattr("clew.constraints.packing.knapsack.slices", interrupted)
    with pytest.raises(Interrupted) as stop:
        knapsack(*hard())
    assert stop.value.best.value == worth_of(stop.value.best.items, *hard()) > 0


@pytest.mark.parametrize(
    ("values", "weights", "capacity", "message"),
    [
        ([1, 2], [1], 3, "2 items, but the weights number 1"),
        ([1, 2], [1, -1], 3, "weight of item 1 is -1"),
        ([1, float("nan")], [1, 1], 3, "value of item 1 is nan"),
        ([1], ["2"], 3, "'2', which is not a number"),
        ([1], [2], -3, "capacity is -3"),
        ({"a": 1}, {"b": 1}, 3, "see 'a' and 'b'"),
        (np.ones((2, 2)), [1, 1], 3, "flat array"),
        ([1], [Decimal("1e999999999")], 3, "digits"),
    ],
)
def test_bad_input_is_named(values, weights, capacity, message):
    with pytest.raises(BadInput, match=message):
        knapsack(values, weights, capacity)


def test_reaches_every_published_optimum(data):
    folder = data / "combinatorial/knapsack"
    for row in csv.DictReader((folder / "optima.csv").read_text().splitlines()):
        size, capacity, *numbers = map(float, (folder / row["file"]).read_text().split())
        best = knapsack(numbers[: 2 * int(size) : 2], numbers[1 : 2 * int(size) : 2], capacity)
        assert (best.value, best.optimal) == (pytest.approx(float(row["optimum"]), abs=1e-4), True)
