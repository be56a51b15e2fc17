import random
from decimal import Decimal
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew import BadInput, GaveUp, NoSolution
from clew.constraints import Interrupted, change
from clew.constraints.coins import branchandbound, dynamic


def fewest_for_each(amount, stock):
    fewest = [0] + [inf] * amount
    for coin, most in stock.items():
        if most is None:
            for total in range(coin, amount + 1):
                fewest[total] = min(fewest[total], fewest[total - coin] + 1)
        for _ in range(most or 0):
            for total in range(amount, coin - 1, -1):
                fewest[total] = min(fewest[total], fewest[total - coin] + 1)
    return fewest


def by_greedy(amount, coins):
    used = 0
    for coin in sorted(coins, reverse=True):
        used, amount = used + amount // coin, amount % coin
    return inf if amount else used


def paid(amount, stock):
    try:
        best = change(amount, stock)
    except NoSolution:
        return inf
    assert sum(coin * number for coin, number in best.coins.items()) == amount
    assert all(0 < number <= (inf if stock[coin] is None else stock[coin]) for coin, number in best.coins.items())
    assert best.bound == best.cost == sum(best.coins.values())
    return best.cost


def test_greedy_is_not_trusted_where_it_fails():
    best = change(6, [1, 3, 4])
    assert (best.coins, best.greedy_fails_at) == ({3: 2}, 6)
    assert best.why == "greedy first fails at 6, where it takes 3 coins and 2 coins will do"


def test_greedy_is_used_where_it_is_proven():
    best = change(10**18, [1, 5, 10, 25])
    assert (best.coins, best.method, best.optimal) == ({25: 4 * 10**16}, "greedy", True)


def test_a_huge_amount_needs_no_table():
    assert change(10**18 + 2, [1, 3, 4]).coins == {4: 25 * 10**16 - 1, 3: 2}


@pytest.mark.parametrize("route", ["branching", "tables", "branching after tables"])
def test_equals_a_table_by_every_route(route, monkeypatch):
    if route != "branching":
        monkeypatch.setattr(branchandbound, "PAUSE", 1)
    if route == "branching after tables":
        monkeypatch.setattr(dynamic, "MOST_CELLS", 30)
    chance = random.Random(route)
    for _ in range(400):
        stock = {chance.randint(1, 40): chance.choice([None, 0, 1, 2, 5, 9]) for _ in range(chance.randint(1, 6))}
        amount = chance.randint(0, 250)
        assert paid(amount, stock) == fewest_for_each(amount, stock)[-1]


@given(st.sets(st.integers(1, 40), min_size=1, max_size=5), st.booleans())
def test_names_the_smallest_amount_where_greedy_fails(coins, with_one):
    coins = coins | {1} if with_one else coins
    fewest = fewest_for_each(200, dict.fromkeys(coins))
    first = next((amount for amount in range(200) if by_greedy(amount, coins) > fewest[amount]), None)
    assert change(max(coins), coins).greedy_fails_at == first


def test_large_awkward_coins_are_settled_by_remainders():
    best = change(10**18 + 1, [99_991, 70_001, 50_021, 30_011, 20_011, 10_007])
    assert sum(coin * number for coin, number in best.coins.items()) == 10**18 + 1
    assert (best.method, best.optimal) == ("remainders", True)


@pytest.mark.parametrize("kind", [float, Decimal])
def test_decimal_coins_are_exact(kind):
    best = change(kind("0.3"), [kind("0.05"), kind("0.1"), kind("0.2")])
    assert best.coins == {kind("0.2"): 1, kind("0.1"): 1}


@pytest.mark.parametrize(
    ("amount", "coins", "reason"),
    [(0.03, [0.05, 0.1], "multiple of 0.05"), (7, [3, 5], "no combination"), (9, {1: 2, 5: 1}, "only 7")],
)
def test_says_why_an_amount_cannot_be_paid(amount, coins, reason):
    with pytest.raises(NoSolution, match=reason):
        change(amount, coins)


AWKWARD = random.Random(1).sample(range(10**11, 10**12), 12)


def test_out_of_time_is_not_impossible():
    with pytest.raises(GaveUp):
        change(10**14 + 1, AWKWARD, timeout=0)
    best = change(10**14 + 1, [*AWKWARD, 1], timeout=0)
    assert not best.optimal
    assert sum(coin * number for coin, number in best.coins.items()) == 10**14 + 1


def test_ctrl_c_carries_the_best_so_far(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("clew.search.deadline.Deadline.check", interrupt)
    with pytest.raises(Interrupted) as stop:
        change(10**14 + 1, [*AWKWARD, 1])
    assert stop.value.best.cost > stop.value.best.bound


@pytest.mark.parametrize(("amount", "coins"), [(-1, [1]), (1, []), (1, [0, 1]), (1, [-1]), (1, {1: 0.5}), (inf, [1])])
def test_bad_input_is_refused(amount, coins):
    with pytest.raises(BadInput):
        change(amount, coins)
