import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import clew
from tests.oracles import cost_of_edges, fields, grid_graph, multigraphs


def assert_all_simple_paths(graph, limit=None):
    paths = {
        tuple(path): sum(graph.edges[edge]["weight"] for edge in path) for path in nx.all_simple_edge_paths(graph, 0, 1)
    }
    paths = {path: cost for path, cost in paths.items() if limit is None or cost <= limit}
    if not paths:
        with pytest.raises(clew.NoRoute):
            next(clew.alternatives(graph, 0, 1, limit=limit))
        return
    routes = list(clew.alternatives(graph, 0, 1, limit=limit))
    assert sorted(tuple(route.edges) for route in routes) == sorted(paths)
    assert [route.cost for route in routes] == pytest.approx(sorted(paths.values()), rel=1e-12, abs=0)
    assert all(cost_of_edges(graph, route) == pytest.approx(route.cost) for route in routes)
    assert [route.optimal for route in routes] == [route.cost <= routes[0].cost for route in routes]


@given(multigraphs(most=7), st.sampled_from([None, 4]))
def test_every_loop_free_route_comes_once_by_rising_cost(graph, limit):
    assert_all_simple_paths(graph, limit)


@given(multigraphs(most=6, costs=st.just(st.integers(-2, 15)), directed=True))
def test_negative_costs_are_no_obstacle(graph):
    assume(not nx.negative_edge_cycle(graph))
    assert_all_simple_paths(graph)


@given(fields(most=4), st.booleans())
def test_grids_have_alternatives_too(field, diagonal):
    costs, start, goal = field
    graph = grid_graph(costs, diagonal)
    assume(nx.has_path(graph, start, goal))
    expected = [
        nx.path_weight(graph, path, "weight")
        for path in itertools.islice(nx.shortest_simple_paths(graph, start, goal, "weight"), 12)
    ]
    routes = itertools.islice(clew.alternatives(clew.Grid(costs, diagonal), start, goal), 12)
    assert [route.cost for route in routes] == pytest.approx(expected)


def test_parallel_edges_are_different_routes():
    graph = clew.Graph.from_edges("aa", "bb", [3, 2], directed=True)
    assert [(route.cost, route.edges) for route in clew.alternatives(graph, "a", "b")] == [
        (2, [("a", "b", 1)]),
        (3, [("a", "b", 0)]),
    ]


def test_routes_are_found_only_when_asked_for():
    routes = clew.alternatives(np.ones((30, 30), bool), (0, 0), (29, 29), avoid=[(1, 1)])
    first = list(itertools.islice(routes, 5))  # of more than 10**16
    assert {route.cost for route in first} == {58}
    assert len({tuple(route.nodes) for route in first if (1, 1) not in route.nodes}) == 5


def test_a_function_has_alternatives_too():
    routes = clew.alternatives(lambda number: [number + 1, number * 2], 2, 6, limit=3)
    assert sorted(route.nodes for route in routes) == [[2, 3, 6], [2, 4, 5, 6]]
    assert math.isclose(next(clew.alternatives(lambda number: {number + 1: 0.5}, 0, 3)).cost, 1.5)


def test_a_puzzle_has_alternatives_too():
    routes = clew.alternatives(clew.Puzzle("1 2 / 0 3"))
    assert [route.cost for route in routes] == [1, 11]  # both ways round the one ring of twelve boards


def shared_cost(graph, route, other):
    """Add up the steps that two routes have in common, in either direction."""
    steps = {frozenset(edge[:2]) for edge in other.edges}
    return sum(graph.edges[edge[:2]]["weight"] for edge in route.edges if frozenset(edge[:2]) in steps)


@given(st.integers(0, 10**6), st.sampled_from([0, 0.3, 0.7]))
def test_in_a_small_graph_each_route_is_the_cheapest_that_overlaps_little(seed, overlap):
    graph, chance, expected = nx.gnm_random_graph(7, 12, seed), np.random.default_rng(seed), []
    graph.add_edge(0, 1)
    nx.set_edge_attributes(graph, {edge: chance.uniform(1, 9) for edge in graph.edges}, "weight")
    for path in nx.shortest_simple_paths(graph, 0, 1, "weight"):
        costs = {frozenset(edge): graph.edges[edge]["weight"] for edge in itertools.pairwise(path)}
        shares = [sum(costs.get(frozenset(edge), 0) for edge in itertools.pairwise(other)) for other in expected]
        expected += [path] * (max(shares, default=0) <= overlap * sum(costs.values()))
    assert [route.nodes for route in clew.alternatives(graph, 0, 1, overlap=overlap)] == expected


@pytest.mark.parametrize("overlap", [0.3, 0.7])
@pytest.mark.parametrize("dearest", [1, 9])
def test_in_a_large_space_routes_keep_apart_and_rise_in_cost(overlap, dearest):
    costs = np.random.default_rng(1).uniform(1, dearest, (30, 30))
    graph = grid_graph(costs, True)
    for space in graph, clew.Grid(costs, diagonal=True):
        routes = list(itertools.islice(clew.alternatives(space, (15, 2), (15, 27), overlap=overlap), 3))
        assert routes[0].verify()
        assert [route.cost for route in routes] == pytest.approx(
            [nx.path_weight(graph, r.nodes, "weight") for r in routes]
        )
        assert routes[0].cost <= routes[1].cost <= routes[2].cost * (1 + 1e-9) < 1.6 * routes[0].cost
        for earlier, later in itertools.combinations(routes, 2):
            assert nx.is_simple_path(graph, later.nodes)
            assert shared_cost(graph, later, earlier) <= overlap * later.cost


def test_streets_give_routes_that_differ():
    routes = list(clew.alternatives(clew.read("examples/town.osm"), (47.1003, 9.5001), (47.1052, 9.5093), overlap=0.5))
    assert len({tuple(route.nodes) for route in routes}) == len(routes) > 1


@pytest.mark.parametrize("overlap", [-0.1, 70, "half", float("nan")])
def test_an_overlap_is_a_share(overlap):
    with pytest.raises(clew.BadInput, match="from 0 to 1"):
        clew.alternatives({0: [1]}, 0, 1, overlap=overlap)
