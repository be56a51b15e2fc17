import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cheapest, cost_or_inf, fields, grid_graph


@given(fields(most=14, values=[1]), st.booleans())
def test_jumps_agree_with_networkx(field, cut_corners):
    costs, start, goal = field
    grid = clew.Grid(costs, True, cut_corners=cut_corners)
    assert cost_or_inf(grid, start, goal, method="jps") == pytest.approx(
        cheapest(grid_graph(costs, True, cut_corners), start, goal)
    )


@pytest.mark.parametrize("cut_corners", [False, True])
@pytest.mark.parametrize(("shape", "walls"), [((62, 190), 0.01), ((127, 63), 0.1), ((130, 126), 0.3), ((3, 300), 0.05)])
def test_jumps_cross_the_borders_of_words(shape, walls, cut_corners):
    chance = np.random.default_rng(shape)
    cells = chance.random(shape) > walls
    grid, places = clew.Grid(cells, True, cut_corners=cut_corners), chance.permutation(np.argwhere(cells)).tolist()
    for start in map(tuple, places[:4]):
        expected = clew.distances(grid, start)
        for goal in map(tuple, places[4:104]):
            assert cost_or_inf(grid, start, goal) == pytest.approx(expected[goal], rel=1e-12)
        route = clew.route(grid, start, expected.farthest)
        assert (route.method, route.verify()) == ("jps", True)


def test_a_route_lists_every_cell_and_its_corners_only_the_turns():
    route = clew.route(clew.Grid(["S....", "....G"], diagonal=True))
    assert (route.nodes, route.corners) == ([(0, 0), (1, 1), (1, 2), (1, 3), (1, 4)], [(0, 0), (1, 1), (1, 4)])
    assert clew.route(route.space, limit=route.cost).cost == route.cost


def test_jumps_are_refused_where_they_would_be_wrong():
    with pytest.raises(clew.BadInput, match="equal, square cells"):
        clew.route(clew.Grid(["S2G"], diagonal=True), method="jps")


def test_every_moving_ai_scenario_matches_its_published_length(data):
    checked = 0
    for path in data.glob("movingai/*.map"):
        grid = clew.read(path)
        for line in filter(str.strip, path.with_suffix(".map.scen").read_text().splitlines()[1:]):
            x, y, goal_x, goal_y, length = map(float, line.split()[4:])
            start, goal = (int(y), int(x)), (int(goal_y), int(goal_x))
            if grid.open[start] and grid.open[goal]:
                assert math.isclose(clew.route(grid, start, goal).cost, length, abs_tol=0.01), (path.name, line)
                checked += 1
    assert checked == 22_339 - 3


@pytest.mark.parametrize("cut_corners", [False, True])
@pytest.mark.parametrize("walls", [0.02, 0.3])
def test_jump_points_stay_exact_in_the_buckets_of_a_wide_grid(walls, cut_corners):
    chance = np.random.default_rng(4)
    cells = chance.random((240, 240)) > walls
    cells[118:123, 118:123] = True
    grid = clew.Grid(cells, diagonal=True, cut_corners=cut_corners, cell_size=0.3)
    costs = np.asarray(clew.distances(grid, (120, 120), queue="heap"))
    for goal in map(tuple, chance.permutation(np.argwhere(costs < np.inf))[:60].tolist()):
        assert clew.route(grid, (120, 120), goal, method="jps").cost == pytest.approx(costs[goal], rel=1e-10)
