"""What the options that every query shares mean at their edges."""

import math
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cheapest, cost_or_inf, fields, grid_graph, multigraphs

DECIMALS = {"a": {"b": 1.1}, "b": {"c": 2.2}, "c": {}}
FENCE = np.eye(8, dtype=bool)


def costmap():
    cells = np.zeros((300, 300), int)
    cells[100, 200], cells[200, 100] = 50, 254
    return cells


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar", "bidirectional"])
@pytest.mark.parametrize(("diagonal", "steps"), [(False, 580), (True, 290)])
def test_of_equally_cheap_routes_over_free_cells_the_shortest_is_taken(method, diagonal, steps):
    route = clew.route(clew.Grid(costmap(), diagonal, 254), (5, 5), (295, 295), method=method, limit=0)
    assert (route.steps, route.cost, route.verify()) == (steps, 0, True)


def test_a_flow_field_and_a_straight_line_do_not_wander_over_free_cells():
    grid = clew.Grid(costmap(), wall=254)
    for limit in None, 0:
        assert clew.distances(grid, (5, 5), limit=limit).route_to((295, 295)).steps == 580
    assert clew.route(grid, (5, 5), (295, 280), any_angle=True).steps == 1


@given(multigraphs(costs=st.just(st.sampled_from([0, 0, 0, 1]))))
def test_free_edges_are_not_wandered_along(graph):
    lexical = nx.single_source_dijkstra_path_length(
        graph, 0, weight=lambda a, b, edges: 100 * min(edge["weight"] for edge in edges.values()) + 1
    )
    spread = clew.distances(graph, 0)
    for goal, mixed in lexical.items():
        for route in clew.route(graph, 0, goal), spread.route_to(goal):
            assert (route.cost, route.steps) == divmod(mixed, 100)


def test_a_limit_allows_for_the_rounding_of_a_sum():
    for space in DECIMALS, DECIMALS.get, clew.prepare(DECIMALS):
        assert "cost 3.3," in repr(clew.route(space, "a", "c", limit=3.3))
        assert "c" in clew.distances(space, "a", limit=3.3)
        assert clew.matrix(space, ["a"], ["c"], limit=3.3) < math.inf
        assert next(clew.alternatives(space, "a", "c", limit=3.3)).steps == 2
        assert clew.route(space, "a", "c", via=["b"], limit=3.3).verify()
        assert clew.tour(space, ["a", "c"], round_trip=False, limit=3.3).steps == 2
        with pytest.raises(clew.NoRoute, match=r"limit of 3\.299999$"):
            clew.route(space, "a", "c", limit=3.299999)
    assert clew.route({0: {1: 0.1}, 1: {2: 0.2}, 2: {3: -0.3}}, 0, 3, limit=0).steps == 3


def test_a_limit_never_lets_a_whole_unit_through():
    assert cost_or_inf({0: {1: 10**14 + 1}}, 0, 1, limit=10**14) == math.inf


@pytest.mark.parametrize("rules", [{}, {"method": "dijkstra"}, {"any_angle": True}], ids=str)
def test_a_diagonal_does_not_slip_between_avoided_cells(rules):
    grid = clew.Grid(np.ones((8, 8)), diagonal=True)
    with pytest.raises(clew.NoRoute) as refusal:
        clew.route(grid, (0, 7), (7, 0), avoid=FENCE, **rules)
    assert refusal.value.closest.ends[1] == (3, 4)
    assert (
        clew.distances(grid, (0, 7), avoid=FENCE)[7, 0]
        == clew.matrix(grid, [(0, 7)], [(7, 0)], avoid=FENCE)
        == math.inf
    )
    assert clew.route(grid, (0, 7), (7, 0)).steps == 7


@given(fields(), st.booleans(), st.integers(0, 99))
def test_avoided_cells_are_as_walls_and_any_angle_is_never_dearer(field, cut_corners, seed):
    costs, start, goal = field
    avoid = np.random.default_rng(seed).random(costs.shape) < 0.2
    avoid[start] = avoid[goal] = False
    expected = cheapest(grid_graph(np.where(avoid, np.inf, costs), True, cut_corners), start, goal)
    grid = clew.Grid(costs, True, cut_corners=cut_corners)
    assert cost_or_inf(grid, start, goal, avoid=avoid) == pytest.approx(expected)
    if not cut_corners:
        try:
            assert clew.route(grid, start, goal, avoid=avoid, any_angle=True).cost <= expected * (1 + 1e-9) < math.inf
        except clew.NoRoute as error:
            assert (expected, error.closest.ends[0]) == (math.inf, start)  # noqa: PT017


@pytest.mark.parametrize("kind", [np.array, list, pd.Series])
def test_a_mask_on_a_graph_stands_for_the_nodes_that_it_covers(kind):
    ring, mask = nx.cycle_graph(5), kind([False, False, False, False, True])
    assert clew.route(ring, 0, 3, avoid=mask).nodes == [0, 1, 2, 3]
    assert clew.route(ring, 2, mask).ends == (2, 4)
    assert clew.distances(ring, mask)[4] == 0
    assert clew.matrix(ring, mask, [4, 2]).tolist() == [[0, 2]]
    for wrong in (
        lambda: clew.route(ring, 0, 3, avoid=mask[:3]),
        lambda: clew.route(ring, 0, 3, via=mask),
        lambda: clew.tour(ring, mask),
        lambda: clew.route(lambda node: [node + 1], 2, 3, avoid=mask),
    ):
        with pytest.raises(clew.BadInput):
            wrong()


@pytest.mark.parametrize(
    "call",
    [
        lambda word: clew.Grid([".."], diagonal=word),
        lambda word: clew.Grid([".."], True, cut_corners=word),
        lambda word: clew.Graph({0: [1]}, directed=word),
        lambda word: clew.Graph.from_edges([0], [1], directed=word),
        lambda word: clew.route(["SG"], any_angle=word),
        lambda word: clew.route(["SG"], trace=word),
        lambda word: clew.route(["SG"], guess=lambda node: 9, admissible=word),
        lambda word: clew.route(lambda node: [1], 0, 1, weighted=word),
        lambda word: clew.distances(["SG"], reverse=word),
        lambda word: clew.compare(["SG"], trace=word),
        lambda word: clew.tour(["SG"], [(0, 0), (0, 1)], round_trip=word),
    ],
)
def test_a_word_is_not_taken_for_true(call):
    call(np.False_)
    with pytest.raises(clew.BadInput, match="True or False, not 'no'"):
        call("no")


def test_a_boolean_grid_takes_booleans_and_costs_together():
    assert clew.Grid(np.ones((2, 2), bool)).with_cells({(0, 0): True, (1, 1): 5}).costs.tolist() == [[1, 1], [1, 5]]


def test_a_negative_cycle_that_leads_to_no_destination_spoils_no_matrix():
    graph = {"a": {"b": 2, "x": 1}, "x": {"y": -2}, "y": {"x": 1}, "b": {}}
    assert clew.matrix(graph, ["a", "x"], ["b"]).tolist() == [[2], [math.inf]]
    with pytest.raises(clew.NegativeCycle):
        clew.matrix(graph, ["a"], ["y"])


def test_a_square_of_distances_is_pointed_to_graph_which_takes_it():
    apart = np.array([[0, 2, 9], [2, 0, 3], [9, 3, 0]])
    with pytest.raises(clew.BadInput, match=r"Graph\(array\)"):
        clew.tour(apart, [0, 1, 2])
    assert clew.tour(clew.Graph(apart), [0, 1, 2]).cost == 10
    assert clew.route(clew.Graph(np.where(apart == 3, np.inf, apart)), 1, 2).cost == 11
    assert clew.route(clew.Graph(apart == 2), 0, 1).cost == 1
    apart[0, 2] = 0
    with pytest.raises(clew.BadInput, match="no edge or a free one"):
        clew.Graph(apart)
    assert [
        clew.route(clew.Graph(array), 0, 2).cost for array in (np.ma.array(apart), np.ma.masked_equal(apart, 0))
    ] == [0, 5]


def doubling(number):
    return {(number + 1) % 20: 1.5, 2 * number % 20: 2}


@pytest.mark.parametrize(
    ("space", "start", "goal"),
    [(DECIMALS, "a", "c"), (["..", ".."], (0, 0), (1, 1)), (doubling, 1, 9), (clew.Puzzle("1 2 / 0 3"), None, None)],
)
def test_results_pickle_with_their_traces(space, start, goal):
    route = clew.route(space, start, goal, trace=True)
    start, goal = route.ends
    results = route, clew.compare(space, start, goal, trace=True), clew.distances(space, start, limit=route.cost)
    copy, trials, spread, tour = pickle.loads(
        pickle.dumps((*results, clew.tour(space, [start, goal], round_trip=False)))
    )
    assert (copy.nodes, copy.cost, copy.explored, copy.verify()) == (route.nodes, route.cost, route.explored, True)
    assert trials["breadthfirst"].route.explored[0] == start
    assert spread.route_to(goal).cost == tour.cost == route.cost


@pytest.mark.parametrize("kind", [clew.PriorityQueue, clew.FibonacciHeap])
def test_a_priority_queue_is_listed_and_pickled_in_its_order(kind):
    queue = kind()
    assert not pickle.loads(pickle.dumps(queue))
    for item, priority in ("late", 2), (1, 1), (None, 1), ("late", 1):
        queue.push(item, priority)
    copy = pickle.loads(pickle.dumps(queue))
    assert list(queue) == [copy.pop() for _ in range(3)] == [(1, 1), (1, None), (1, "late")]


def test_the_legs_of_a_route_block_a_long_list_of_avoided_nodes_once():
    graph = clew.Graph(nx.path_graph(5000))
    route = clew.route(graph, 0, 9, via=[3, 6], avoid=range(10, 5000), method="dijkstra")
    search = graph.binding.transitions.pool.take()
    assert (route.steps, search.reached < 20, search.best[4999]) == (9, True, -math.inf)
    graph.binding.transitions.pool.give_back(search)
    assert clew.route(graph, 0, 4999).steps == 4999
