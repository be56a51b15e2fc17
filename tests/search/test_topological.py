import math

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import QUEUES, cheapest, multigraphs


@given(multigraphs(9, st.just(st.integers(-9, 9)), True), st.sampled_from(QUEUES))
def test_without_a_cycle_each_node_is_expanded_once(graph, queue):
    graph.remove_edges_from([edge for edge in graph.edges if (edge[0] - 2) % 9 >= (edge[1] - 2) % 9])
    graph.add_edge(0, 1, weight=-1)
    start = min(graph, key=lambda node: (node - 2) % 9)
    for reverse, source in (False, start), (True, 1):
        found = clew.distances(graph, source, reverse=reverse, queue=queue)
        assert dict(found) == nx.single_source_bellman_ford_path_length(graph.reverse() if reverse else graph, source)
        assert (found.method, found.expanded) == ("topological", len(found))
    route = clew.route(graph, 0, 1, queue=queue)
    assert (route.method, route.cost, route.verify()) == ("topological", cheapest(graph, 0, 1), True)


def test_a_cycle_needs_bellman_ford_unless_it_is_closed():
    graph = clew.Graph({0: {1: -1}, 1: {0: 2}})
    assert clew.route(graph, 0, 1).method == "bellmanford"
    with pytest.raises(clew.BadInput, match="form a cycle"):
        clew.route(graph, 0, 1, method="topological")
    assert [step.node for step in clew.steps(graph.with_costs([-1, math.inf]), 0, 1, method="topological")] == [0, 1]
