import itertools
import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.model import ties
from tests.oracles import fields, grid_graph, multigraphs

COSTS = st.sampled_from([st.integers(0, 1), st.integers(0, 3), st.sampled_from([0, 0.1, 0.2, 0.3])])


def cheapest_paths(graph, starts=(0,), goal=1):
    paths = [(start, path) for start in starts for path in nx.all_simple_edge_paths(graph, start, goal)]
    costs = [sum(Fraction(str(graph.edges[edge]["weight"])) for edge in path) for _, path in paths]
    return sorted(path for (_, path), cost in zip(paths, costs, strict=True) if cost == min(costs))


def check(graph, found, expected):
    assert sorted(route.edges for route in found) == expected
    assert found.count == len(expected)
    assert found.nodes == {end for path in expected for edge in path for end in edge[:2]}
    assert list(found.paths()) == [route.nodes for route in found]
    assert found.verify()
    assert all(route.verify() for route in itertools.islice(found, 3))


@given(multigraphs(6, COSTS), st.booleans())
def test_every_tie_is_found_once_even_among_free_cycles(graph, two_starts):
    starts = {0, len(graph) - 1} - {1} if two_starts else {0}
    if expected := cheapest_paths(graph, starts):
        check(graph, clew.best_routes(graph, starts, 1), expected)
    else:
        with pytest.raises(clew.NoRoute):
            clew.best_routes(graph, starts, 1)


@given(multigraphs(6, st.just(st.integers(0, 1)), True), st.lists(st.integers(0, 5), min_size=6, max_size=6))
def test_negative_costs_tie_too(graph, heights):
    graph.add_edge(0, 1, weight=2)
    for tail, head, values in graph.edges(data=True):
        values["weight"] += heights[tail] - heights[head]
    check(graph, clew.best_routes(graph, 0, 1), cheapest_paths(graph))


@given(fields(most=5, values=[1, 1, 1, 2]), st.booleans())
def test_grids_and_functions_agree_with_networkx(field, diagonal):
    costs, start, goal = field
    graph = grid_graph(costs, diagonal)
    for *_, values in graph.edges(data=True):
        values["exact"] = round(values["weight"] * 2) if values["weight"] % 0.5 == 0 else 0
        values["exact"] = values["exact"] * 10**9 or round(values["weight"] / 2**0.5 * 2) * 1414213562
    if nx.has_path(graph, start, goal):
        expected = sorted(nx.all_shortest_paths(graph, start, goal, "exact"))
        for space in clew.Grid(costs, diagonal=diagonal), lambda cell: {n: e["weight"] for n, e in graph[cell].items()}:
            found = clew.best_routes(space, start, goal)
            assert (sorted(found.paths()), found.count, found.verify()) == (expected, len(expected), True)


def test_a_count_is_exact_far_beyond_what_can_be_listed():
    for space in np.ones((40, 50)), nx.grid_2d_graph(40, 50), clew.prepare(nx.grid_2d_graph(40, 50)):
        found = clew.best_routes(space, (0, 0), (39, 49))
        assert (found.count, len(found.nodes), next(iter(found)).steps) == (math.comb(88, 39), 2000, 88)
    assert ties.many(7 * 10**5000) == "about 7.00 x 10^5000 routes"


def test_puzzles_streets_and_turns_have_ties():
    assert clew.best_routes(clew.Puzzle("0 3 / 2 1")).count == 2
    assert clew.best_routes(clew.Grid(np.ones((3, 3)), turn_cost=1), (0, 0), (2, 2)).count == 2
    town, ends = clew.read("examples/town.osm"), ((47.1003, 9.5001), (47.1052, 9.5093))
    found = clew.best_routes(town, *ends)
    assert (list(found.paths()), found.verify()) == ([clew.route(town, *ends).nodes], True)


def test_a_hopeless_count_gives_up_but_routes_still_come(monkeypatch):
    monkeypatch.setattr(ties, "MOST_WORK", 1000)
    found = clew.best_routes({a: dict.fromkeys(range(20), 0) for a in range(20)}, 0, 1)
    assert len(list(itertools.islice(found, 50))) == 50
    with pytest.raises(clew.GaveUp, match="cycles that cost nothing"):
        assert found.count


def test_verify_notices_a_missing_route():
    costs = {"A": {"B": 1, "C": 2}, "B": {"D": 1}, "C": {"D": 1}, "D": {}}
    found = clew.best_routes(costs.get, "A", "D")
    costs["A"]["C"] = 1
    with pytest.raises(clew.Refuted, match="from 'A' to 'C'"):
        found.verify()
