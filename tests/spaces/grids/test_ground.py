import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cheapest, cost_or_inf, fields, grid_graph


@given(
    fields(most=7, values=[-3, 0, 1, 4, 9]),
    st.sampled_from([None, 10, 25]),
    st.sampled_from(["auto", "dijkstra", "bidirectional"]),
)
def test_walking_times_follow_toblers_function(field, max_slope, method):
    heights, start, goal = field
    level = grid_graph(np.where(heights < np.inf, 1, np.inf), True, cell_size=(10, 20))
    graph = nx.create_empty_copy(level)
    for here, there, length in level.edges(data="weight"):
        slope = (heights[there] - heights[here]) / length
        if max_slope is None or math.degrees(math.atan(abs(slope))) <= max_slope:
            graph.add_edge(here, there, weight=length / 1000 / (6 * math.exp(-3.5 * abs(slope + 0.05))) * 3600)
    terrain = clew.Grid.from_elevation(heights, (10, 20), max_slope=max_slope)
    assert cost_or_inf(terrain, start, goal, method=method) == pytest.approx(cheapest(graph, start, goal))
    if nx.has_path(graph, start, goal):
        assert clew.route(terrain, start, goal, method=method).verify()


def test_the_way_up_is_slower_than_the_way_down():
    hill = clew.Grid.from_elevation([[0, 5]], 100)
    assert clew.matrix(hill, [(0, 0), (0, 1)]).tolist() == [
        [0, pytest.approx(60 * math.exp(0.35))],
        [pytest.approx(60), 0],
    ]


def test_a_cliff_is_named_as_the_reason():
    with pytest.raises(clew.NoRoute, match="slopes of over 30 degrees") as caught:
        clew.route(clew.Grid.from_elevation([[0, 1, 90]], 10, max_slope=30), (0, 0), (0, 2))
    assert caught.value.closest.ends == ((0, 0), (0, 1))
