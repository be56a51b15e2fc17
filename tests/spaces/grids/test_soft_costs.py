import itertools
import math

import networkx as nx
import numpy as np
import pytest
import rasterio
from PIL import Image

import clew

INF = math.inf
UTM = {"transform": rasterio.Affine(10, 0, 500_000, 0, -10, 4_000_000), "crs": "EPSG:32614"}


def test_new_costs_keep_walls_clearance_and_coordinates():
    cells = np.ones((7, 9))
    cells[0, 4] = INF
    grid = clew.Grid(cells, clearance=12, **UTM)
    doubled, ends = grid.with_costs(2 * grid.costs), [(500_005, 3_999_995), (500_085, 3_999_995)]
    assert (doubled.open == grid.open).all()
    assert (grid.with_costs(np.full(cells.shape, 3)).open == grid.open).all()
    before, after = clew.route(grid, *ends), clew.route(doubled, *ends)
    assert (after.cost, after.length, after.ends) == (2 * before.cost, before.cost, tuple(ends))
    for costs, message in (np.ones((2, 2)), "in the shape"), (np.zeros(cells.shape), "0 may mean"):
        with pytest.raises(clew.BadInput, match=message):
            grid.with_costs(costs)


def test_a_mask_or_a_list_changes_many_cells():
    grid = clew.Grid(["..#", "..."], diagonal=True)
    assert grid.with_cells(np.array([[0, 1, 1], [0, 0, 0]], bool), 5).costs.tolist() == [[1, 5, 5], [1, 1, 1]]
    assert grid.with_cells([(0, 0), (1, 1)]).open.tolist() == [[False, True, False], [True, False, True]]


def test_inflation_follows_nav2(tmp_path):
    grey = np.full((1, 12), 254, np.uint8)
    grey[0, [0, 11]] = 0, 205
    Image.fromarray(grey).save(tmp_path / "a.pgm")
    fields = "image: a.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.65"
    (tmp_path / "a.yaml").write_text(fields)
    costs = clew.read(tmp_path / "a.yaml", inflation=0.45, clearance=0.1, cost_scaling=3).costs[0]
    expected = [1 + 2 * int(252 * math.exp(-3 * (cells / 10 - 0.1))) / 252 for cells in range(2, 6)]
    assert costs.tolist() == pytest.approx([INF, INF, *expected, 1, 1, 1, 1, INF, INF])


def test_friction_multiplies_toblers_times(tmp_path):
    chance = np.random.default_rng(5)
    heights, friction = chance.uniform(0, 9, (6, 7)), chance.choice([0.2, 1, 4, INF], (6, 7), p=[0.3, 0.3, 0.3, 0.1])
    friction[0, 0] = friction[5, 6] = 1
    graph = nx.grid_2d_graph(6, 7).to_directed()
    for a, b in graph.edges:
        speed = 6 / 3.6 * math.exp(-3.5 * abs((heights[b] - heights[a]) / 30 + 0.05))
        graph.edges[a, b]["weight"] = 30 / speed * (friction[a] + friction[b]) / 2
    expected = nx.dijkstra_path_length(graph, (0, 0), (5, 6))
    clew.Grid.from_elevation(heights, 30, friction=friction, diagonal=False).save(tmp_path / "a.clew")
    hill = clew.read(tmp_path / "a.clew")
    for method in "astar", "bidirectional":
        route = clew.route(hill, (0, 0), (5, 6), method=method)
        assert (route.cost, route.length, route.verify()) == (pytest.approx(expected), 30 * route.steps, True)
    assert clew.route(hill.with_costs(3 * hill.costs), (0, 0), (5, 6)).cost == pytest.approx(3 * expected)


def test_snap_moves_ends_out_of_walls_for_one_query():
    grid = clew.Grid(["#...##"])
    for any_angle in False, True:
        route = clew.route(grid, (0, 0), (0, 5), snap=True, any_angle=any_angle)
        assert (route.ends, route.space, route.verify()) == (((0, 1), (0, 3)), grid, True)
        assert route.notes[0] == "moved the start (0, 0) to the nearest open point, (0, 1)"
    assert clew.route(grid, (0, 1), (0, 2), snap=True).notes == ()
    with pytest.raises(clew.BadInput, match="inside a wall"):
        clew.route(grid, (0, 0), (0, 2))


@pytest.mark.parametrize(("columns", "turn_cost"), [(12, 0), (13, 0), (12, 1e5)])
def test_a_route_goes_round_the_back_of_the_globe(columns, turn_cost):
    costs = np.random.default_rng(2).choice([1, 2, 5, INF], (6, 12))
    costs[:, 6], costs[2, [1, 10]], costs[2, [0, 11]] = INF, 1, 1

    def globe(west, cells):
        return clew.Grid(cells, True, transform=rasterio.Affine(30, 0, west, 0, -20, 60), crs=4326, turn_cost=turn_cost)

    whole, turned = globe(-180, np.tile(costs, 2)[:, :columns]), globe(30, np.roll(costs, 5, axis=1)[:, :11])
    for ends, method in itertools.product(itertools.permutations([(-135, 10), (135, 10)]), ["astar", "dijkstra"]):
        route, expected = clew.route(whole, *ends, method=method), clew.route(turned, *ends)
        assert (route.cost, route.length) == pytest.approx((expected.cost, expected.length))
        assert (route.verify(), route.notes, route.__geo_interface__["geometry"]["type"]) == (
            True,
            (),
            "MultiLineString",
        )


def test_a_corridor_has_no_territories():
    with pytest.raises(clew.BadInput, match="a corridor has no territories"):
        _ = clew.corridor(["S.G"]).territories
