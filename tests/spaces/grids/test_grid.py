import itertools
import math
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import clew
from tests.oracles import QUEUES, cheapest, cost_or_inf, fields, grid_graph

INF = math.inf
RULES = st.fixed_dictionaries(
    {"diagonal": st.booleans(), "cut_corners": st.booleans(), "charge": st.sampled_from(["mean", "entry"])}
)


def assert_exact(costs, start, goal, rules, queue):
    graph, grid = grid_graph(costs, **rules), clew.Grid(costs, **rules)
    expected = nx.single_source_dijkstra_path_length(graph, start)
    assert clew.distances(grid, start, queue=queue).to_dict() == pytest.approx(expected)
    for options in [{"method": method} for method in ("auto", "dijkstra", "astar", "bidirectional")] + [
        {"guess": "euclidean"}
    ]:
        assert cost_or_inf(grid, start, goal, queue=queue, **options) == pytest.approx(expected.get(goal, INF))
        if goal in expected:
            route = clew.route(grid, start, goal, queue=queue, **options)
            assert nx.path_weight(graph, route.nodes, "weight") == pytest.approx(route.cost)
            assert (route.ends, route.optimal, route.verify()) == ((start, goal), True, True)


@given(fields(), RULES, st.sampled_from([None, (1, 2.5)]), st.sampled_from([None, *QUEUES]))
def test_flat_grids_agree_with_networkx(field, rules, cell_size, queue):
    assert_exact(*field, rules | ({"cell_size": cell_size} if cell_size else {}), queue)


@given(fields(axes=3, most=4), RULES, st.sampled_from([(1, 1, 1), (3, 1, 0.5)]))
def test_solid_grids_agree_with_networkx(field, rules, cell_size):
    assert_exact(*field, rules | {"cell_size": cell_size}, None)


@given(fields(most=25, values=[1]), st.data())
def test_one_flood_serves_query_after_query(field, data):
    costs = field[0]
    graph, grid = grid_graph(costs), clew.Grid(costs < INF)
    cell = st.sampled_from(list(graph))
    for starts, goal in data.draw(
        st.lists(st.tuples(st.sets(cell, min_size=1, max_size=2), cell), min_size=4, max_size=4)
    ):
        expected = nx.multi_source_dijkstra_path_length(graph, starts).get(goal, INF)
        assert cost_or_inf(grid, starts, goal, method="bfs") == expected


@given(fields(), st.booleans())
def test_greedy_and_depth_first_find_real_routes(field, diagonal):
    costs, start, goal = field
    graph = grid_graph(costs, diagonal)
    for method in "greedy", "depthfirst":
        if cheapest(graph, start, goal) < INF:
            route = clew.route(clew.Grid(costs, diagonal), start, goal, method=method)
            assert (nx.path_weight(graph, route.nodes, "weight"), route.optimal) == (pytest.approx(route.cost), False)


@pytest.mark.parametrize("seed", range(3))
def test_weighted_grids_agree_with_scikit_image(seed):
    graph = pytest.importorskip("skimage.graph")
    chance = np.random.default_rng(seed)
    costs = np.where(chance.random((70, 90)) < 0.2, INF, chance.uniform(0.5, 20, (70, 90)))
    costs[5, 5] = 1
    expected = graph.MCP_Geometric(costs, sampling=(2, 3)).find_costs([(5, 5)])[0]
    np.testing.assert_allclose(
        clew.distances(clew.Grid(costs, True, cut_corners=True, cell_size=(2, 3)), (5, 5)), expected
    )


@pytest.mark.parametrize("queue", [None, *QUEUES])
def test_astar_expands_far_less_of_an_open_field_than_dijkstra(queue):
    field = np.ones((8, 12), bool)
    field[3:7, 6] = False
    astar, dijkstra = (
        clew.route(field, (1, 2), (5, 9), method=method, queue=queue) for method in ("astar", "dijkstra")
    )
    assert astar.steps == dijkstra.steps == 11
    assert astar.expanded <= 36 < dijkstra.expanded


@pytest.mark.parametrize("diagonal", [False, True])
def test_astar_follows_one_of_many_equal_routes(diagonal):
    route = clew.route(clew.Grid(np.ones((300, 300), bool), diagonal), (3, 7), (200, 290), method="astar")
    assert route.expanded < 2 * route.steps


@pytest.mark.parametrize("method", ["auto", "breadthfirst", "dijkstra", "astar", "bidirectional"])
@pytest.mark.parametrize("diagonal", [False, True])
def test_a_route_over_open_ground_does_not_zigzag(method, diagonal):
    grid = clew.Grid(np.ones((40, 40), bool), diagonal)
    for start, goal in itertools.permutations([(2, 3), (30, 14), (9, 38), (39, 0)], 2):
        route = clew.route(grid, start, goal, method=method)
        assert len(route.corners) <= 4 or not route.optimal
    assert clew.route(clew.Grid(np.ones((3, 3)), diagonal), (0, 0), (0, 2), method=method).nodes == [
        (0, 0),
        (0, 1),
        (0, 2),
    ]


def test_diagonal_does_not_slip_between_walls():
    assert cost_or_inf(clew.Grid([[1, INF], [INF, 1]], diagonal=True), (0, 0), (1, 1)) == INF
    assert cost_or_inf(clew.Grid([[1, INF], [INF, 1]], diagonal=True, cut_corners=True), (0, 0), (1, 1)) == 2**0.5


def test_a_cheap_corridor_beats_a_shorter_way():
    costs = np.ones((3, 9))
    costs[2] = 0.1
    assert (2, 4) in clew.route(costs, (0, 0), (0, 8), method="astar").nodes


@pytest.mark.parametrize(
    ("cells", "wall", "cost"),
    [
        ([[1, 0, 1], [1, 1, 1]], 0, 4),
        ([[0, 1, 0], [0, 0, 0]], 1, 4),
        ([[0, INF, 0], [0, 0, 0]], INF, 0),
        ([[2, -1, 2], [2, 2, 2]], -1, 8),
        ([[1, math.nan, 1], [1, 1, 1]], None, 4),
        (np.ma.masked_equal([[1, -9, 1], [1, 3, 1]], -9), None, 6),
        ([[False, True, False], [False] * 3], True, 4),
        ([".#.", ".3."], None, 6),
        ("\n  .X.\n  ...\n", "X", 4),
        (["010", "000"], 1, 4),
        ([list(".#."), list("...")], None, 4),
        (np.asarray(Image.fromarray(np.array([[255, 0, 255], [255] * 3], np.uint8)).convert("1")), None, 4),
    ],
)
def test_walls_can_be_written_in_many_ways(cells, wall, cost):
    assert clew.route(clew.Grid(cells, wall=wall), (0, 0), (0, 2)).cost == cost


@pytest.mark.parametrize("kind", ["u1", "i2", ">i4", "i8", "f2", "f4", ">f8", "g", object])
def test_the_layout_of_an_array_does_not_matter(kind):
    costs = np.random.default_rng(1).integers(1, 9, (7, 9))
    expected = cheapest(grid_graph(costs), (0, 0), (6, 8))
    typed = costs.astype(kind)
    typed.flags.writeable = False
    for cells in typed, np.asfortranarray(typed), np.repeat(typed, 2, axis=1)[:, ::2], typed[::-1].copy()[::-1]:
        assert clew.route(cells, (0, 0), (6, 8)).cost == expected


def test_a_grid_keeps_its_own_narrow_copy_and_pickles():
    costs = np.array([[1, 2], [3, 4]], np.float32)
    grid = clew.Grid(costs)
    costs[:] = -1
    assert grid.costs.dtype == np.float32
    assert (
        clew.route(grid, (0, 0), (1, 1)).cost
        == clew.route(pickle.loads(pickle.dumps(grid)), (0, 0), (1, 1)).cost
        == 4.5
    )


@pytest.mark.parametrize(
    ("cells", "start", "message"),
    [
        ([".#", ".."], (0, 1), r"start \(0, 1\) is inside a wall; the nearest open point is \(0, 0\)"),
        ([".#", ".."], (-1, 0), r"start \(-1, 0\) is outside"),
        ([".#", ".."], (0, 2), "outside"),
        ([".#", ".."], (0.5, 1), "not a cell"),
        ([".#", ".."], (0, 0, 0), "not a cell"),
        (["##"], (0, 0), "no open cell"),
        ([".?"], (0, 0), r"cell \(0, 1\) holds '\?'"),
        (["S.S"], (0, 0), "keep one"),
        ([[1, 0]], (0, 0), "wall=0, wall=1"),
        ([[1, -2]], (0, 0), r"cell \(0, 1\) costs -2"),
        ([[1, -INF]], (0, 0), "less than nothing"),
        ([[1, 1e308]], (0, 0), "too much"),
        ([[1, 2], [3]], (0, 0), "equal length"),
        ([[1j]], (0, 0), "real numbers"),
        (np.ones((0, 3)), (0, 0), "at least one cell"),
        (np.broadcast_to(True, (50_000, 50_000)), (0, 0), "at most"),
    ],
)
def test_a_bad_grid_or_cell_is_named(cells, start, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.route(cells, start, (0, 0))


def test_via_and_avoid_take_cells_lists_and_masks():
    grid, mask = clew.Grid(["S...G", ".....", "....#"]), np.zeros((3, 5), bool)
    mask[:2, 2] = True
    assert [clew.route(grid, avoid=avoid).cost for avoid in ((0, 2), [(0, 2), (1, 2), (2, 4)], mask, [])] == [
        6,
        8,
        8,
        4,
    ]
    assert clew.route(grid, via=[(2, 0)]).cost == clew.route(grid, via=(2, 0)).cost == 8
    assert clew.matrix(grid, [(0, 0), (2, 3)]).tolist() == [[0, 5], [5, 0]]


@pytest.mark.parametrize("side", [9, 90])
def test_an_unreachable_goal_is_explained_and_the_closest_route_given(side):
    field = np.ones((side, side), bool)
    field[:, 5] = False
    grid = clew.Grid(field, diagonal=True)
    for _ in range(2):
        with pytest.raises(clew.NoRoute, match="walls part the two") as caught:
            clew.route(grid, (0, 0), (7, 8))
        assert caught.value.closest.ends == ((0, 0), (7, 4))
    assert clew.route(grid.with_cells({(0, 5): True}), (0, 0), (7, 8)).verify()


def test_an_unreachable_goal_is_not_searched_for_twice():
    field, asked = np.ones((90, 90), bool), []
    field[:, 50] = False
    grid = clew.Grid(field)
    assert cost_or_inf(grid, (0, 0), (0, 89), guess=lambda cell: asked.append(cell) or 0) == INF
    assert len(asked) == 90 * 50
    assert cost_or_inf(grid, (9, 9), (70, 70), guess=lambda cell: asked.append(cell) or 0) == INF
    assert len(asked) == 90 * 50


def test_a_walled_in_end_is_named():
    with pytest.raises(clew.NoRoute, match="the goal is walled in"):
        clew.route(["S.#G"])


def test_the_closest_route_past_a_stop_begins_at_the_start():
    with pytest.raises(clew.NoRoute) as caught:
        clew.route(["S...#G"], via=[(0, 2)])
    assert caught.value.closest.ends == ((0, 0), (0, 3))


def test_rows_of_text_mark_their_goal_as_files_do():
    assert clew.Grid(["S.E"]).goal == clew.Grid(["s.e"]).goal == (0, 2)
    assert clew.Grid(["SEG"], costs={"E": 5}).goal == (0, 2)
    with pytest.raises(clew.BadInput, match="G or E stands at both"):
        clew.Grid(["SEG"])
