import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cost_of_edges, multigraphs


def test_whole_costs_give_whole_distances_nearest_first():
    found = clew.distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}, "Z": {}}, "A")
    assert repr(dict(found)) == repr(found.to_dict()) == "{'A': 0, 'C': 1, 'B': 3}"
    assert (found["Z"], "Z" in found, found.get("Z"), found.farthest) == (math.inf, False, None, "B")
    with pytest.raises(clew.NoRoute):
        found.route_to("Z")


@given(multigraphs(), st.sets(st.integers(0, 1), min_size=1), st.sampled_from([None, 0, 3, 30]), st.booleans())
def test_distances_and_their_routes_agree_with_networkx(graph, sources, limit, reverse):
    walked = graph.reverse() if reverse and graph.is_directed() else graph
    expected = nx.multi_source_dijkstra_path_length(walked, sources, limit)
    found = clew.distances(graph, sources, limit=limit, reverse=reverse)
    assert found.to_dict() == pytest.approx(expected)
    assert np.asarray(found).tolist() == pytest.approx([expected.get(node, math.inf) for node in graph])
    for node, cost in expected.items():
        route = found.route_to(node)
        outward = route.nodes[::-1] if reverse else route.nodes
        assert (cost_of_edges(graph, route), route.verify()) == (pytest.approx(cost), True)
        assert (found.nearest[node], found.next_step[node]) == (outward[0], outward[-2:][0])


def test_a_limit_of_zero_reaches_only_what_is_free():
    assert dict(clew.distances({"a": {"b": 0, "c": 1e-9}}, "a", limit=0)) == {"a": 0, "b": 0}


def test_with_negative_costs_a_way_may_pass_the_limit_and_come_back():
    found = clew.distances({"a": {"b": 9}, "b": {"c": -8}}, "a", limit=2)
    assert (dict(found), found.route_to("c").nodes) == ({"a": 0, "c": 1}, ["a", "b", "c"])


@pytest.mark.parametrize("limit", [3, None])
def test_a_result_is_not_changed_by_later_queries(limit):
    field = clew.Grid(np.ones((90, 90), bool))
    first = clew.distances(field, (0, 0), limit=limit)
    before = np.array(first)
    clew.distances(field, (1, 2))
    np.testing.assert_array_equal(first, before)
    assert first.route_to((1, 2)).steps == 3


@pytest.mark.parametrize("side", [7, 90])
def test_the_flow_field_leads_every_cell_to_its_nearest_source(side):
    costs = np.random.default_rng(3).uniform(1, 9, (side, side))
    costs[2, 1:] = np.inf
    sources = np.zeros(costs.shape, bool)
    sources[0, 3] = sources[-1, -1] = True
    found = clew.distances(clew.Grid(costs, charge="entry"), sources, reverse=True)
    left, onward, nearest = np.asarray(found), np.asarray(found.next_step), np.asarray(found.nearest)
    walking = (costs < np.inf) & ~sources
    ahead = tuple(onward[walking].T)
    np.testing.assert_allclose(left[walking], left[ahead] + costs[ahead])
    np.testing.assert_array_equal(nearest[walking], nearest[ahead])
    assert (nearest[0, 3].tolist(), onward[2, 1].tolist(), found[2, 1]) == ([0, 3], [-1, -1], math.inf)
