import itertools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import clew
from tests.oracles import cheapest, cost_or_inf, fields, grid_graph


def touches(start, end, cell):
    """Clip a line to a cell's closed box, in exact fractions."""
    low, high = Fraction(0), Fraction(1)
    for a, b, centre in zip(start, end, cell, strict=True):
        if a == b and a != centre:
            return False
        if a != b:
            enters, leaves = sorted(Fraction(2 * (centre - a) + side, 2 * (b - a)) for side in (-1, 1))
            low, high = max(low, enters), min(high, leaves)
    return low <= high


@given(st.one_of(fields(most=12), fields(axes=3, most=5)))
def test_lines_touch_no_wall_and_cost_no_more_than_steps(field):
    costs, start, goal = field
    by_steps = cheapest(grid_graph(costs, True), start, goal)
    if by_steps == math.inf:
        assert cost_or_inf(costs, start, goal, any_angle=True) == math.inf
        return
    route = clew.route(costs, start, goal, any_angle=True)
    walls = np.argwhere(costs == np.inf).tolist()
    assert not any(touches(a, b, wall) for a, b in itertools.pairwise(route.nodes) for wall in walls)
    assert route.ends == (start, goal)
    assert costs.min() * math.dist(start, goal) - 1e-9 <= route.cost <= by_steps + 1e-9
    assert route.verify() == route.optimal
    assert clew.route(costs, start, goal, any_angle=True, limit=route.cost).cost <= route.cost


@given(st.integers(0, 10**6), st.sampled_from([0, 0, 0.6, 1.3]), st.sampled_from([1, (1, 2.5)]))
def test_lines_by_the_corners_of_walls_are_clear_and_beat_steps(seed, clearance, sides):
    chance = np.random.default_rng(seed)
    cells = chance.random(chance.integers(2, 30, 2)) > chance.choice([0.02, 0.1, 0.3]) / (1 + 3 * clearance)
    grid = clew.Grid(cells, True, cell_size=sides, clearance=clearance)
    assume(grid.open.any())
    start, *goals = map(tuple, chance.choice(np.argwhere(grid.open), chance.integers(2, 4)).tolist())
    by_steps = cost_or_inf(grid, start, set(goals))
    assert cost_or_inf(grid, start, set(goals), any_angle=True) <= by_steps + 1e-9
    if by_steps < math.inf:
        route = clew.route(grid, start, set(goals), any_angle=True)
        walls = np.argwhere(~grid.open).tolist()
        assert not any(touches(a, b, wall) for a, b in itertools.pairwise(route.nodes) for wall in walls)
        assert route.nodes[0] == start
        assert route.nodes[-1] in goals
        assert route.verify() == route.optimal


def test_only_a_straight_line_is_called_optimal():
    straight, bent = (clew.route(rows, any_angle=True) for rows in (["S....", "....G"], ["S.#.G", "....."]))
    assert (straight.nodes, straight.cost, straight.optimal) == ([(0, 0), (1, 4)], pytest.approx(17**0.5), True)
    assert not bent.optimal


def test_lines_keep_out_of_avoided_cells():
    route = clew.route(["S...G", "....."], any_angle=True, avoid=(0, 2))
    assert not any(touches(a, b, (0, 2)) for a, b in itertools.pairwise(route.nodes))


@pytest.mark.parametrize("radius", [1, 2.3])
def test_lines_keep_their_clearance(radius):
    cells = np.ones((30, 40), bool)
    cells[:17, 12] = cells[14:, 27] = False
    route = clew.route(clew.Grid(cells, clearance=radius), (2, 2), (28, 37), any_angle=True)
    points = np.vstack([np.linspace(a, b, 200) for a, b in itertools.pairwise(route.nodes)])
    gaps = np.maximum(np.abs(points[:, None] - np.argwhere(~cells)) - 0.5, 0)
    assert np.linalg.norm(gaps, axis=2).min() >= radius - 1e-9


def test_a_typed_maze_keeps_its_points_and_the_route_pickles(tmp_path):
    (tmp_path / "field.txt").write_text("  ######\n  #S...#\n  #...G#\n  ######\n")
    route = clew.route(clew.read(tmp_path / "field.txt"), any_angle=True)
    assert pickle.loads(pickle.dumps(route)).nodes == [(1, 3), (2, 6)]
