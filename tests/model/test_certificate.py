"""`verify()` is the oracle of many other tests. So each of its checks has a forgery here that only it catches."""

import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.model import certificate
from tests.oracles import fields, multigraphs

SQUARE = {"a": {"b": 1, "c": 1, "d": 5}, "b": {"d": 1, "a": 1}, "c": {"d": 1}, "d": {"a": 9}}


def forged(route, nodes=None, query=None, **found):
    """Return a route with other nodes, another query or another outcome than its search gave."""
    if nodes is not None:
        found["path"] = np.array([route.query.codec.place(node, "node") for node in nodes], np.int32)
    found.setdefault("cost", float(route.cost))
    return clew.Route(route.query.but(**query or {}), route.found.but(**found), route.method, route.why)


def refutation(route):
    with pytest.raises(clew.Refuted) as refusal:
        route.verify()
    return str(refusal.value)


@pytest.mark.parametrize("space", [SQUARE, SQUARE.get, clew.prepare(SQUARE)], ids=["graph", "function", "prepared"])
@pytest.mark.parametrize(
    ("rules", "nodes", "cost", "fault"),
    [
        ({}, "acbd", 2, "no step from 'c' to 'b'"),
        ({}, "abd", 1, "add up to 2, not 1"),
        ({}, "ad", 2, "add up to 5, not 2"),
        ({}, "ad", 5, "cost 2 beats this one of 5"),
        ({}, "bd", 1, "not begin at the start"),
        ({}, "ab", 1, "not end at the goal"),
        ({"avoid": "b"}, "abd", 2, "was to avoid"),
        ({"via": ["c"]}, "abd", 2, "not pass 'c'"),
        ({"via": ["c", "b"]}, "abacd", 4, "not pass 'b' in its turn"),
        ({"via": ["b"]}, "abacd", 4, "cost 2 beats this one of 4"),
    ],
)
def test_a_forged_route_is_refuted_for_its_own_fault(space, rules, nodes, cost, fault):
    route = clew.route(space, "a", "d", **rules)
    assert route.verify()
    assert fault in refutation(forged(route, nodes, cost=cost))


def test_a_route_past_its_limit_or_short_of_its_test_is_refuted():
    route = clew.route(SQUARE, "a", lambda node: node == "d")
    assert "not within the limit of 1" in refutation(forged(route, query={"limit": 1, "stated_limit": 1}))
    assert "not end at the goal" in refutation(forged(route, "ab", cost=1))


def test_a_cost_that_is_no_number_and_a_parallel_edge_that_is_not_there_are_refuted():
    route = clew.route(nx.MultiDiGraph([(0, 1, {"weight": 1.5}), (0, 1, {"weight": 3})]), 0, 1)
    assert "add up to" in refutation(forged(route, cost=np.nan))
    assert "no step" in refutation(forged(route, edges=np.array([7], np.int32)))
    assert "add up to 3" in refutation(forged(route, edges=np.array([1], np.int32)))


def test_one_whole_unit_is_noticed_in_a_huge_sum():
    route = clew.route({0: {1: 10**14, 2: 1}, 2: {1: 10**14}}, 0, 1)
    assert "beats" in refutation(forged(route, [0, 2, 1], cost=10.0**14 + 1))


def test_a_step_or_a_line_through_a_wall_is_refuted():
    grid = clew.Grid(["S#.", "...", "..G"], diagonal=True)
    assert "no step" in refutation(forged(clew.route(grid), [(0, 0), (1, 1), (2, 2)], cost=8**0.5))
    assert "no step" in refutation(forged(clew.route(grid, any_angle=True), [(0, 0), (2, 2)], cost=8**0.5))
    assert clew.route(grid, any_angle=True).verify() is False


@pytest.mark.parametrize(
    ("lie", "fault"), [([0, 5, 5, 5], "inconsistent"), ([5, 5, 5, 5], "do not begin at the start")]
)
def test_a_search_that_lies_about_its_distances_proves_nothing(monkeypatch, lie, fault):
    class Lying(certificate.Tree):
        def __init__(self, query):
            super().__init__(query)
            self.cost, self.listed = np.array(lie, float), None

    dear = forged(clew.route(SQUARE, "a", "d"), "ad", cost=5)
    monkeypatch.setattr(certificate, "Tree", Lying)
    assert fault in refutation(dear)


def test_a_tour_in_a_worse_order_or_without_a_stop_is_refuted():
    line = nx.path_graph(4)
    tour = clew.tour(line, [0, 1, 2, 3], round_trip=False)
    assert tour.verify()
    worse = clew.route(line, 0, 3, via=[2, 1])
    stops = [tour.stops[place] for place in (0, 2, 1, 3)]
    assert "another order costs 3" in refutation(clew.Tour(worse, stops, [2.0, 1.0, 2.0], False))
    assert "every stop" in refutation(clew.Tour(clew.route(line, 0, 3), stops, [2.0, 1.0, 2.0], False))


def test_true_diagonal_routes_are_not_refuted():
    grid = clew.Grid(np.ones((6, 6), bool), diagonal=True)
    assert all(clew.route(grid, (0, 0), goal).verify() for goal in itertools.product(range(6), repeat=2))


def test_a_start_that_leads_nowhere_refutes_no_route_with_negative_costs():
    assert clew.route({"a": {"c": -1}, "b": {}}, {"a", "b"}, "c").verify()


@given(fields(values=[1, 2, 0, 7]) | fields() | fields(3, 4), st.booleans(), st.sampled_from([1, 0.3, 1e6]))
def test_true_routes_on_grids_verify(field, diagonal, side):
    costs, start, goal = field
    whole = np.ma.masked_invalid(costs).filled(99).astype(int)
    for grid in clew.Grid(costs, diagonal, np.inf, cell_size=side), clew.Grid(whole, diagonal, 99, cell_size=side):
        spread = clew.distances(grid, start)
        end = goal if goal in spread else spread.farthest
        assert clew.route(grid, start, end).verify()
        assert spread.route_to(end).verify()


@given(
    multigraphs(costs=st.sampled_from([st.integers(-1, 9), st.sampled_from([-0.1, 0.1, 0.2, 0.3, 7.5])]), directed=True)
)
def test_true_routes_among_negative_costs_verify(graph):
    try:
        route = clew.route(graph, {0, 1}, len(graph) - 1)
    except (clew.NoRoute, clew.NegativeCycle):
        return
    assert route.verify()


def test_every_route_on_a_game_map_verifies(data):
    grid = clew.read(data / "movingai" / "arena.map")
    rows = [line.split() for line in (data / "movingai" / "arena.map.scen").read_text().splitlines()[1:]]
    assert all(clew.route(grid, (int(row[5]), int(row[4])), (int(row[7]), int(row[6]))).verify() for row in rows)
