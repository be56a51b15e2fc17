import math

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cost_or_inf, fields, grid_graph, multigraphs


def in_layers(graph, start, goal, most):
    """Search a copy of the graph for each number of steps taken."""
    layers = nx.MultiDiGraph()
    layers.add_node((start, 0))
    for step in range(most):
        layers.add_weighted_edges_from(((a, step), (b, step + 1), w) for a, b, w in graph.edges(data="weight"))
    costs = nx.single_source_bellman_ford_path_length(layers, (start, 0))
    return min(costs.get((goal, step), math.inf) for step in range(most + 1))


@given(multigraphs(7, st.sampled_from([st.integers(0, 30), st.integers(-3, 9)]), True), st.integers(0, 5))
def test_the_route_is_the_cheapest_of_those_with_few_steps(graph, most):
    expected = in_layers(graph, 0, 1, most)
    assert cost_or_inf(graph, 0, 1, max_steps=most) == expected
    if expected < math.inf:
        route = clew.route(graph, 0, 1, max_steps=most)
        assert route.steps <= most
        assert route.verify()
        assert cost_or_inf(graph, 0, 1, max_steps=most, limit=expected - 1) == math.inf


@given(fields(most=5, values=[1, 30]), st.integers(0, 9))
def test_grids_and_functions_count_their_steps(field, most):
    costs, start, goal = field
    graph = grid_graph(costs)
    for space in costs, lambda cell: {there: edge["weight"] for there, edge in graph[cell].items()}:
        assert cost_or_inf(space, start, goal, max_steps=most) == in_layers(graph, start, goal, most)


def test_turns_and_avoided_nodes_are_still_minded():
    grid = clew.Grid(["S..", "...", "..G"], turn_cost=5)
    route = clew.route(grid, max_steps=4, avoid=[(0, 2), (2, 0)])
    assert (route.cost, route.verify()) == (14, True)


def test_an_endless_space_ends_at_the_last_step():
    with pytest.raises(clew.NoRoute, match="in at most 5 steps"):
        clew.route(lambda number: [number + 1, 2 * number], 1, -1, max_steps=5)


def test_verify_notices_a_cheaper_route_within_the_steps():
    costs = {"A": {"B": 5, "C": 9}, "B": {"C": 5}, "C": {}}
    route = clew.route(costs.get, "A", "C", max_steps=2)
    costs["B"]["C"] = 1
    with pytest.raises(clew.Refuted, match="cost 6 beats"):
        route.verify()


@pytest.mark.parametrize("options", [{"max_steps": -1}, {"max_steps": 1.5}, {"max_steps": 2, "method": "dijkstra"}])
def test_what_does_not_fit_is_refused(options):
    with pytest.raises(clew.BadInput, match="max_steps"):
        clew.route({0: [1]}, 0, 1, **options)
