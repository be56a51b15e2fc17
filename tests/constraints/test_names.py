import pytest

from clew import constraints


@pytest.mark.parametrize("name", dir(constraints))
def test_each_public_name_has_an_example(name):
    assert ">>>" in getattr(constraints, name).__doc__


def test_results_list_only_public_names():
    problem = constraints.Problem()
    x = problem.variable("x", range(2))
    results = [problem, x, problem.solve(), problem.solutions(), problem.maximize(x)]
    results += [constraints.knapsack([1], [1], 1), constraints.sudoku("." * 16), constraints.timetable({"a": ["b"]})]
    assert [name for result in results for name in dir(result) if name.startswith("_")] == []
    assert {"value", "optimal", "items"} <= set(dir(results[4]))
