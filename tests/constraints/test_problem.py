import operator
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, count, islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.constraints import Interrupted, Problem

RELATIONS = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
NUMBERS = [-3, -1, 0, 1, 2, 3, 4, 5, 70, 200, 0.1, 0.2, 0.3, 2.5, 10**6, 10**30]
COEFFICIENTS = [-3, -1, -1, 0, 1, 1, 2, 0.1, -0.5, 1 / 3, 10**25]


def queens(size):
    problem = Problem()
    columns = problem.variables(range(size), range(size))
    for slope in -1, 0, 1:
        problem.all_different(columns, offsets=[slope * row for row in range(size)])
    return problem


def written(number):
    return Fraction(str(number))


def dot(coefficients, values):
    return sum(written(coefficient) * written(value) for coefficient, value in zip(coefficients, values, strict=True))


def some(items, size):
    return st.lists(st.sampled_from(items), min_size=size, max_size=size)


def add_rule(draw, problem, domains):
    """Add a random rule, and return some variables and a test of their values that means the same."""
    scope = draw(st.lists(st.integers(0, len(domains) - 1), min_size=1, max_size=3))
    cases = list(product(*(domains[name] for name in scope)))
    kind = draw(st.sampled_from(["different", "offsets", "allowed", "sum", "sum", "predicate"]))
    if kind in ("different", "offsets"):
        scope = list(dict.fromkeys(scope)) if kind == "different" else scope
        offsets = draw(some([0] if kind == "different" else [0, 1, -2, 66, 0.1, 10**30], len(scope)))
        problem.all_different(scope, offsets=offsets)
        return scope, lambda row: len({written(a) + written(b) for a, b in zip(row, offsets, strict=True)}) == len(row)
    if kind == "allowed":
        rows = [*draw(st.lists(st.sampled_from(cases), min_size=3, max_size=30)), (7,) * len(scope)]
        problem.allowed(scope, rows)
        return scope, rows.__contains__
    if kind == "sum":
        factors, relation = draw(some(COEFFICIENTS, len(scope))), draw(st.sampled_from(RELATIONS))
        total = dot(factors, draw(st.sampled_from(cases)))
        problem.require(relation(sum(map(operator.mul, factors, map(problem.__getitem__, scope))), total))
        return scope, lambda row: relation(dot(factors, row), total)
    problem.require(lambda *row: hash(row) % 3, scope)
    return scope, lambda row: hash(row) % 3


@st.composite
def problems(draw):
    """Give a problem and, by brute force, all its solutions."""
    ranges = st.builds(lambda low, size: range(low, low + size), st.integers(-2, 2), st.integers(1, 4))
    lists = [st.lists(st.sampled_from(NUMBERS[:end]), min_size=1, max_size=4, unique=True) for end in (10, None)]
    domains = draw(st.lists(st.one_of(ranges, *lists), min_size=2, max_size=4))
    if len(domains) == 2 and draw(st.booleans()):
        domains.append(range(-3, 67))
    problem = Problem()
    for name, values in enumerate(domains):
        problem.variable(name, values)
    rules = [add_rule(draw, problem, domains) for _ in range(draw(st.integers(1, 4)))]
    obeys = lambda case: all(test(tuple(case[name] for name in scope)) for scope, test in rules)  # noqa: E731
    return problem, sorted(filter(obeys, product(*domains)))


@given(problems(), st.booleans())
def test_each_solution_is_given_exactly_once(case, pruning):
    problem, expected = case
    assert sorted(tuple(solution.values()) for solution in problem.solutions(pruning=pruning)) == expected
    assert problem.count(pruning=pruning) == len(expected)


@given(problems(), some(COEFFICIENTS, 4), st.booleans(), st.booleans())
def test_the_optimum_equals_brute_force(case, factors, most, as_function):
    problem, expected = case
    factors = factors[: len(list(problem))]
    optimise = problem.maximize if most else problem.minimize
    objective = (lambda *row: dot(factors, row), list(problem)) if as_function else (dict(enumerate(factors)),)
    if not expected:
        with pytest.raises(clew.NoSolution):
            optimise(*objective)
        return
    best, optimum = optimise(*objective), (max if most else min)(dot(factors, row) for row in expected)
    assert tuple(best.values()) in expected
    assert dot(factors, best.values()) == optimum
    assert (best.optimal, float(best.cost), best.bound) == (True, float(optimum), best.cost)


@given(st.lists(st.lists(st.sampled_from(["a", "b", "c", None, (1, 2), 1]), max_size=4), min_size=2, max_size=4))
def test_values_of_any_kind_can_be_made_to_differ(domains):
    problem = Problem()
    problem.all_different([problem.variable(name, values) for name, values in enumerate(domains)])
    expected = {case for case in product(*domains) if len(set(case)) == len(case)}
    found = [tuple(solution.values()) for solution in problem.solutions()]
    assert (set(found), len(found)) == (expected, len(expected))


@pytest.mark.parametrize(("size", "solutions"), [(1, 1), (3, 0), (8, 92), (12, 14_200)])
def test_queens_are_counted(size, solutions):
    assert queens(size).count() == solutions


def test_two_hundred_queens_are_placed():
    board = queens(200).solve(timeout=20)
    assert all(abs(board[a] - board[b]) not in (0, b - a) for a, b in combinations(range(200), 2))


def test_pruning_saves_nodes():
    assert queens(8).count(pruning=False).expanded == 15_720  # the textbook figure
    assert queens(8).count().expanded < 1000


def test_restarts_repeat_no_solution_and_runs_are_repeatable():
    one, other = ([tuple(board.values()) for board in islice(queens(90).solutions(), 300)] for _ in range(2))
    assert (one, len(set(one))) == (other, 300)


def test_iterators_disturb_neither_each_other_nor_later_rules():
    problem = queens(6)
    one, other = problem.solutions(), problem.solutions()
    problem.require(problem[0] == 1)
    assert [first == second for first, second in zip(one, other, strict=True)] == [True] * 4
    assert problem.count() == 1


def test_threads_can_share_an_iterator():
    solutions = queens(9).solutions()
    with ThreadPoolExecutor(3) as threads:
        found = [tuple(board.values()) for share in threads.map(list, [solutions] * 3) for board in share]
    assert len(set(found)) == len(found) == 352


def test_a_solution_reads_as_a_mapping():
    problem = Problem()
    day, open_ = problem.variable("day", ["Mon", "Tue"]), problem.variable("open", [False, True])
    problem.require(day != "Mon")
    problem.require(open_ >= 1)
    solution = problem.solve()
    assert solution == dict(solution) == pickle.loads(pickle.dumps(solution)) == {"day": "Tue", "open": True}
    assert solution[open_] is solution["open"] is True


@pytest.mark.parametrize("tenth", [0.1, Decimal("0.1"), Fraction(1, 10), np.float32(0.1)])
def test_decimals_are_exact(tenth):
    problem = Problem()
    x, y = problem.variables("xy", [0, 1])
    problem.require(tenth * x + 0.2 * y == 0.3)
    assert problem.solve() == {"x": 1, "y": 1}


def test_large_ranges_take_few_nodes():
    problem = Problem()
    x, y = problem.variables("xy", range(10**9))
    problem.require(3 * x + 5 * y <= 2 * 10**9)
    problem.require(x - y <= 10**6)
    problem.not_equal(x, y)
    best = problem.maximize(x + y)
    assert (best.value, best.optimal, best.expanded < 10_000) == (500_250_000, True, True)


def test_a_sum_that_reuses_its_parts_is_gathered_quickly():
    problem = Problem()
    total = problem.variable("x", range(3))
    for _ in range(200):
        total = total + total
    problem.require(total == 2**201)
    assert problem.solve() == {"x": 2}


@pytest.mark.parametrize("error", [KeyError("mine"), clew.GaveUp("mine")])
def test_a_predicates_error_reaches_the_user_unchanged(error):
    def fragile(x, y):
        if x == 2:
            raise error
        return True

    problem = Problem()
    problem.variables("xy", range(3))
    problem.require(fragile)
    solutions = problem.solutions()
    for ask in problem.count, lambda: list(solutions), lambda: next(solutions), lambda: problem.maximize("x"):
        with pytest.raises(type(error)) as caught:
            ask()
        assert caught.value is error


def test_a_predicates_stop_iteration_is_not_the_end_of_the_solutions():
    problem = Problem()
    problem.require(lambda _: next(iter([])), problem.variable("x", range(3)))
    with pytest.raises(StopIteration):
        problem.solve()
    with pytest.raises(RuntimeError):
        list(problem.solutions())


def test_a_predicate_never_sees_what_other_rules_forbid():
    problem = Problem()
    x, y = problem.variables("xy", range(4))
    problem.require(lambda x, y: 6 % (x - y) == 0)
    problem.require(lambda x: 6 % x == 0)
    problem.not_equal(x, y)
    problem.require(x != 0)
    assert problem.count() == 9


def pigeons(number):
    problem = Problem()
    birds = problem.variables(range(number), range(2 * number))
    for pair in combinations(birds, 2):
        problem.not_equal(*pair)
    return problem, birds


def test_running_out_of_time_is_never_called_impossible():
    problem, birds = pigeons(20)
    best = problem.minimize(sum(birds), timeout=0.05)
    assert (best.optimal, best.bound < best.cost, best.cost) == (False, True, sum(best.values()))
    problem.require(sum(birds) < 190)
    for ask in problem.solve, problem.count, lambda timeout: problem.minimize(0, timeout=timeout):
        with pytest.raises(clew.GaveUp):
            ask(timeout=0.01)


def test_bounds_that_creep_obey_the_timeout():
    problem = Problem()
    x, y = problem.variables("xy", range(10**9))
    problem.require(x < y)
    problem.require(y < x)
    with pytest.raises(clew.GaveUp):
        problem.solve(timeout=0.01)


def test_ctrl_c_keeps_the_best_so_far():
    problem, birds = pigeons(8)
    calls = count()

    def cost(*values):
        if next(calls) == 100:
            raise KeyboardInterrupt
        return sum(values)

    with pytest.raises(Interrupted) as caught:
        problem.minimize(cost, birds)
    assert (caught.value.best.optimal, len(set(caught.value.best.values()))) == (False, 8)


def test_too_few_values_are_named_as_the_reason():
    problem = Problem()
    problem.all_different(problem.variables("ab", range(99)) + problem.variables("xyz", ["red", "blue"]))
    with pytest.raises(clew.NoSolution, match="'x', 'y' and 'z' must all differ: 3 variables with 2 values"):
        problem.solve()


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda p, x, y: p.require(0 < x < 3), "each part separately"),
        (lambda p, x, y: p.require(x == 1 or y == 1), "give a function"),
        (lambda p, x, y: p.require((x == 1) | (y == 1)), "give a function"),
        (lambda p, x, y: p.require(lambda a, b: a < b), "list the function's variables"),
        (lambda p, x, y: p.require(x * y == 2), "give a function"),
        (lambda p, x, y: p.require(x + float("nan") == 2), "finite numbers"),
        (lambda p, x, y: p.require(x + p["colour"] == 2), "may be 'red'"),
        (lambda p, x, y: p.require(x + y), "one comparison"),
        (lambda p, x, y: p.require(x == Problem().variable("x", [1])), "another problem"),
        (lambda p, x, y: p.not_equal("x", "color"), "did you mean 'colour'"),
        (lambda p, x, y: p.all_different(x, y, offsets=[1]), "1 offset for 2 variables"),
        (lambda p, x, y: p.allowed([x, y], [(1, 2, 3)]), "each of 2 variables"),
        (lambda p, x, y: p.allowed([x, y], [{"x": 1, "y": 2}]), "each of 2 variables"),
        (lambda p, x, y: p.allowed([x, y], [(1, [2])]), "each of 2 variables"),
        (lambda p, x, y: p.allowed([x, y], 5), "list of tuples"),
        (lambda p, x, y: p.not_equal(x, 3), "x != 3"),
        (lambda p, x, y: p.require(x <= Decimal("1e999999999")), "digits"),
        (lambda p, x, y: p.maximize(lambda x: None), "must give a number"),
        (lambda p, x, y: p.variable("x", [1]), "already"),
        (lambda p, x, y: p.variable("z", 5), "list or range"),
        (lambda p, x, y: p.variable("z", range(10**30)), "at most 1,000,000,000"),
        (lambda p, x, y: p.variable("z", range(0, 10**9, 2)), "at most 1,000,000 "),
        (lambda p, x, y: p.minimize(lambda x: float("nan")), "must give a number"),
    ],
)
def test_a_mistake_gets_advice(mistake, advice):
    problem = Problem()
    problem.variable("colour", ["red"])
    with pytest.raises(clew.BadInput, match=advice):
        mistake(problem, *problem.variables("xy", range(5)))


@pytest.mark.parametrize("pruning", [True, False])
@pytest.mark.parametrize("tenth", [Decimal("0.1"), Fraction(1, 10), np.float32(0.1)])
@pytest.mark.parametrize(
    ("rule", "solutions"),
    [
        (lambda p, x, y: p.all_different(x, y), 3),
        (lambda p, x, y: p.require(x != y), 3),
        (lambda p, x, y: p.require(x == y), 1),
        (lambda p, x, y: p.require(y == 0.1), 2),
        (lambda p, x, y: p.allowed([x, y], [(Decimal("0.1"), 0.1)]), 1),
    ],
)
def test_a_number_is_one_value_whatever_its_type(rule, solutions, tenth, pruning):
    problem = Problem()
    rule(problem, problem.variable("x", [0.1, tenth, 0.5]), problem.variable("y", [tenth, "other"]))
    assert problem.count(pruning=pruning) == solutions
