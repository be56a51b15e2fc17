import csv
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from time import monotonic

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import BadInput, NoSolution
from clew.constraints import Interrupted, pack
from clew.constraints.packing import binpacking, portfolio
from clew.constraints.packing.bincompletion import BinCompletion
from clew.constraints.packing.columngeneration import ColumnGeneration
from clew.constraints.packing.stock import Stock, bounds, sure_bins


def fewest_bins(sizes, capacity):
    """Over all subsets, the fewest bins and then the lightest last bin."""
    best = [(1, 0)]
    for subset in range(1, 1 << len(sizes)):
        before = ((best[subset ^ 1 << item], size) for item, size in enumerate(sizes) if subset >> item & 1)
        best.append(
            min((bins, load + size) if load + size <= capacity else (bins + 1, size) for (bins, load), size in before)
        )
    return best[-1][0]


def check(best, sizes, capacity, quantities=None):
    assert Counter(item for held in best.bins for item in held) == Counter(
        dict(enumerate(quantities or [1] * len(sizes)))
    )
    exact = [Fraction(str(size)) for size in sizes]
    assert max(sum(exact[item] for item in held) for held in best.bins) <= Fraction(str(capacity))
    assert best.bound <= best.cost == len(best.bins)
    assert best.optimal == (best.bound == best.cost)


def stock_of(sizes, capacity):
    return Stock.of(np.sort(sizes)[::-1], np.ones(len(sizes), int), capacity)


def outcome(pauses):
    try:
        while True:
            next(pauses)
    except StopIteration as end:
        return end.value


def small_problems(number):
    chance = random.Random(1)
    for _ in range(number):
        capacity = chance.choice([10, 17, 30, 100])
        most = capacity * chance.choice([5, 6, 10]) // 10
        yield [chance.randint(capacity // 6, most) for _ in range(chance.randint(1, 9))], capacity


def triplets(bins, seed):
    chance, sizes = random.Random(seed), []
    for _ in range(bins):
        first = chance.randint(380, 490)
        second = chance.randint(250, (1000 - first) // 2)
        sizes += first, second, 1000 - first - second
    return sizes


@pytest.mark.parametrize(
    ("numbers", "capacity"),
    [
        (st.integers(0, 20), 20),
        (st.integers(2**57, 2**59), 2**60),
        (st.floats(0, 0.7), 1),
        (st.fractions(0, 1, max_denominator=7), 1),
        (st.integers(2, 6).flatmap(lambda size: st.integers(size * 10**30 - 1, size * 10**30 + 1)), 10**31),
    ],
    ids=["small", "near the word", "floats", "fractions", "near ties"],
)
@given(drawn=st.data())
def test_equals_brute_force_on_every_kind_of_number(numbers, capacity, drawn):
    sizes = drawn.draw(st.lists(numbers, min_size=1, max_size=7))
    best = pack(sizes, capacity)
    check(best, sizes, capacity)
    assert (best.cost, best.optimal) == (fewest_bins([Fraction(str(size)) for size in sizes], capacity), True)


def test_no_bound_is_too_high_and_completion_alone_is_exact():
    for sizes, capacity in small_problems(150):
        stock, needed = stock_of(sizes, capacity), fewest_bins(sizes, capacity)
        program = ColumnGeneration(stock)
        list(program.solve())
        assert needed - 1 <= program.bound <= needed >= max(bins for bins, _ in bounds(stock))
        for worths, richest in (0 * stock.sizes, 0), (program.worths, program.richest):
            short, enough = (BinCompletion(*stock, worths, richest, bins) for bins in (needed - 1, needed))
            assert short.advance(10**6)
            assert enough.advance(10**6)
            assert (short.found, enough.found) == (False, True)
            assert np.bincount(enough.packing(), stock.items()).max() <= capacity


def test_setting_sure_bins_aside_costs_nothing():
    set_aside = 0
    for sizes, capacity in small_problems(150):
        stock = stock_of(sizes, capacity)
        packing = outcome(sure_bins(stock))
        sure, rest = packing.max() + 1, stock.items()[packing < 0].tolist()
        assert sure + (fewest_bins(rest, capacity) if rest else 0) == fewest_bins(sizes, capacity)
        assert all(stock.items()[packing == number].sum() <= capacity for number in range(sure))
        set_aside += sure
    assert set_aside > 50


def test_the_search_goes_on_around_the_sure_bins():
    sizes = [4, 4, 3, 3, 3, 3, 7, 8, 9, 1, 3]
    best = pack(sizes, 10)
    check(best, sizes, 10)
    assert (best.cost, best.method) == (5, "exchange")


@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
def test_a_tenth_and_two_tenths_fit_in_three(kind):
    best = pack({"a": kind("0.1"), "b": kind("0.2")}, kind("0.3"))
    assert (best.bins, best.loads) == ([["b", "a"]], [kind("0.3")])


def test_a_hair_too_much_does_not_fit():
    assert pack([0.1 + 0.2, 0.7, 1e-30], 1).cost == 2


def test_bins_that_must_be_filled_exactly_are_and_always_alike():
    sizes = triplets(20, 1)
    best = pack(sizes, 1000)
    check(best, sizes, 1000)
    assert best.cost == 20
    assert best == pack(sizes, 1000)


def test_large_quantities_are_packed_and_proven_by_patterns():
    sizes, quantities = [45, 36, 31, 14], [970, 6100, 3950, 2110]
    best = pack(sizes, 100, quantities=quantities)
    check(best, sizes, 100, quantities)
    assert (best.cost, best.optimal) == (4523, True)


def test_more_sizes_than_the_program_takes_are_rounded_safely(monkeypatch):
    monkeypatch.setattr(portfolio, "MOST_KINDS", 16)
    stock = stock_of(triplets(40, 2), 1000)
    search = portfolio.Portfolio(stock)
    first_fit = search.best.bins
    list(search._program())
    assert search.proof[0] == 40 <= search.best.bins < first_fit
    assert np.bincount(search.best.packing, stock.items()).max() <= 1000


def test_out_of_time_it_gives_its_best_and_a_bound():
    best = pack(triplets(100, 1), 1000, timeout=0)
    check(best, triplets(100, 1), 1000)
    assert (best.optimal, best.bound) == (False, 100)


def test_the_search_leaves_time_to_write_out_its_answer(monkeypatch):
    monkeypatch.setattr(binpacking, "monotonic", iter([monotonic() + passed for passed in (0, 6, 6)]).__next__)
    assert pack(triplets(100, 1), 1000).expanded == 0


def test_ctrl_c_carries_the_best_so_far(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(portfolio, "BinCompletion", interrupt)
    with pytest.raises(Interrupted) as stop:
        pack(triplets(100, 1), 1000)
    check(stop.value.best, triplets(100, 1), 1000)


def test_nothing_needs_no_bins():
    assert pack([], 5).bins == pack([9], 5, quantities=[0]).bins == []


def test_an_item_that_fits_no_bin_is_named():
    with pytest.raises(NoSolution, match=r"'sofa' has size 2\.5, and a bin holds only 2"):
        pack({"lamp": 1, "sofa": 2.5}, 2)


def test_too_many_items_are_refused_at_once():
    with pytest.raises(BadInput, match="at most 10,000,000"):
        pack([1], 5, quantities=[10**30])


def test_proves_every_published_optimum(data):
    folder = data / "combinatorial/binpacking"
    for row in csv.DictReader((folder / "optima.csv").read_text().splitlines()):
        words = (folder / row["file"]).read_text().split()
        start = words.index(row["instance"]) + 4 if row["instance"] in words else 2
        best = pack(list(map(float, words[start : start + int(row["items"])])), float(row["capacity"]))
        assert (best.cost, best.optimal) == (int(row["optimum"]), True)
