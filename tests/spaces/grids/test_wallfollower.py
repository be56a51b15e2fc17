import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import fields, grid_graph


@given(st.integers(0, 999), st.sampled_from([0, 0.5]))
def test_the_left_hand_solves_any_maze_from_gap_to_gap(seed, braid):
    maze = clew.Maze.generate(15, 11, seed=seed, braid=braid)
    route = clew.route(maze, method="leftturn")
    assert nx.is_simple_path(grid_graph(maze.costs), route.nodes)
    assert (route.ends, route.optimal) == ((maze.start, maze.goal), False)
    assert braid or route.nodes == clew.route(maze).nodes


@given(fields())
def test_it_always_ends_and_never_claims_that_there_is_no_route(field):
    costs, start, goal = field
    try:
        route = clew.route(costs, start, goal, method="leftturn")
    except clew.GaveUp:
        assert start != goal
    else:
        assert nx.is_simple_path(grid_graph(costs), route.nodes)


def test_it_keeps_to_the_left_and_gives_up_on_an_island():
    assert (1, 4) in clew.route(["##S##", ".....", ".###.", ".....", "##G##"], method="leftturn").nodes
    with pytest.raises(clew.GaveUp, match="may still exist"):
        clew.route(["S....", ".....", "..G..", ".....", "....."], method="leftturn")
