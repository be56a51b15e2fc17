import operator
import pickle
from itertools import permutations, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.constraints import Problem
from clew.constraints.engine import model
from clew.constraints.engine.model import Model
from clew.search.deadline import Deadline

RELATIONS = st.sampled_from([operator.eq, operator.eq, operator.le, operator.gt])
CAGES = st.tuples(st.sets(st.integers(0, 4), min_size=1), st.sampled_from([1, -1, 2]), RELATIONS)


@given(st.permutations(range(1, 6)), st.lists(st.booleans(), min_size=10, max_size=10), st.lists(CAGES, max_size=3))
def test_sums_over_distinct_variables_agree_with_brute_force(planted, flags, cages):
    offsets = [int(flag) for flag in flags[:5]]
    domains = [
        range((digit if narrow else 1) - offset, 6 + (len(cages) == 1) - offset)
        for digit, offset, narrow in zip(planted, offsets, flags[5:], strict=True)
    ]
    problem = Problem()
    cells = [problem.variable(name, values) for name, values in enumerate(domains)]
    problem.all_different(cells, offsets=offsets)

    def rules(row):
        return [
            relation(sum(factor * row[at] for at in cage), sum(factor * (planted[at] - offsets[at]) for at in cage))
            for cage, factor, relation in cages
        ]

    for rule in rules(cells):
        problem.require(rule)
    rows = (tuple(map(operator.sub, row, offsets)) for row in permutations(range(1, 7), 5))
    right = [row for row in rows if all(map(operator.contains, domains, row)) and all(rules(row))]
    assert sorted(tuple(solution.values()) for solution in problem.solutions()) == right


def test_a_cage_and_the_rest_of_its_row_need_no_guess():
    problem = Problem()
    a, b, c, d = problem.variables("abcd", range(1, 5))
    problem.all_different("abcd")
    for rule in a + b == 4, a < b, c < d:
        problem.require(rule)
    solution = problem.solve()
    assert (list(solution.values()), solution.expanded) == ([1, 3, 2, 4], 0)


@given(st.lists(st.tuples(st.lists(st.integers(-3, 3), min_size=4, max_size=4), RELATIONS, st.integers(-9, 70))))
def test_running_totals_agree_with_brute_force(sums):
    domains, problem = [range(2), range(70), [0, 1, 500], range(3)], Problem()
    cells = [problem.variable(name, values) for name, values in enumerate(domains)]

    def rules(row):
        return [relation(sum(map(operator.mul, factors, row)), total) for factors, relation, total in sums[:2]]

    for rule in rules(cells):
        problem.require(rule)
    right = [row for row in product(*domains) if all(rules(row))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "MOST_RESCANNED", 0)
        assert problem.count() == len(right)
        if right:
            assert problem.maximize(sum(cells)).value == max(map(sum, right))


def test_a_long_sum_is_counted_rightly():
    problem = Problem()
    problem.require(sum(problem.variables(range(70), range(2))) == 3)
    assert problem.count() == comb(70, 3)


@pytest.mark.parametrize("total", [1, 1000])
def test_a_choice_does_not_rescan_a_long_sum(total):
    def work(with_sum):
        bits = Model([2] * 2000)
        if with_sum:
            bits.sum_between(range(2000), 1, total, total)
        Deadline().run(search := bits.search())
        return search.spent

    assert work(True) < work(False) + 20 * 2000


def test_a_long_sum_can_be_pickled():
    total = sum(Problem().variables(range(3000), range(2))) + 5
    assert repr(pickle.loads(pickle.dumps(total))) == repr(total)
