import math
import pickle

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import clew
from tests.oracles import cheapest, cost_or_inf, multigraphs


@pytest.mark.parametrize(
    ("data", "start", "goal", "cost"),
    [
        ({"A": ["B"], "B": {"C"}}, "A", "C", 2),
        ({"A": [("B", 4)]}, "A", "B", 4),
        ({"A": [["B", 4], ["B", 3]], "B": []}, "A", "B", 3),
        ({0: [(1, 4)], 1: [(2, 0.5)]}, 0, 2, 4.5),
        ({(0, 0): [(0, 1)], (0, 1): [(1, 1)]}, (0, 0), (1, 1), 2),
        ({(0, 0): [(0, 1)]}, (0, 0), (0, 1), 1),
        ({(0, 0): [((0, 1), 7)]}, (0, 0), (0, 1), 7),
        ({"A": {"B": {"weight": 5, "colour": 1}}}, "A", "B", 5),
        ({1: {"1": 1, None: 1}, "1": {2: 1}, None: {2: 1}}, 1, 2, 2),
        ({"a": {"b": 0}, "b": {"c": 1e-9}}, "a", "c", 1e-9),
        ({"a": {"b": math.inf, "c": 1}, "c": {"b": 1}}, "a", "b", 2),
        ({frozenset("ab"): {len: 3}}, frozenset("ab"), len, 3),
    ],
)
def test_dicts_are_read_as_people_mean_them(data, start, goal, cost):
    assert repr(clew.route(data, start, goal).cost) == repr(cost)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"A": [("B", 4)], "B": [], ("B", 4): ["A", ("A", 1)]}, "could be a node, or a node and a cost"),
        ({"A": ["B", ("A", 4)]}, "could be a node"),
        ({"A": {"B": 1}, "B": ["A"]}, "one form throughout"),
        ({"A": "B"}, "dict or a list"),
        ({"A": [["B"]]}, "not hashable"),
        ({"A": {"B": math.nan}}, "from 'A' to 'B' costs nan"),
        ({"A": {"B": 1, "C": "2"}}, "from 'A' to 'C' costs '2'"),
        ({"A": {"B": None}}, "costs None"),
        ({"A": {"B": [1, 2]}}, r"costs \[1, 2\]"),
        ({"A": {"B": 2**53 + 1}}, "too large"),
        ({"A": {"B": 10**400}}, "whole number up to"),
        ({"A": {"B": 1e308}}, "too large"),
        (7, "cannot search a"),
    ],
)
def test_an_unclear_graph_is_refused_with_its_place(data, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.Graph(data)


def test_whole_costs_that_add_up_past_exactness_are_refused():
    with pytest.raises(clew.BadInput, match="lose digits"):
        _ = clew.route({0: {1: 2**53}, 1: {2: 1}}, 0, 2).cost


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_weights_are_named_computed_or_asked_for(kind):
    graph = kind([(1, 2, {"length": 5}), (2, 3, {"length": 1}), (1, 3, {"length": 9})])
    for weight, cost in ("length", 6), (None, 1), (lambda a, b, edge: None if a == 2 else edge["length"], 9):
        assert clew.route(clew.Graph(graph, weight), 1, 3).cost == cost
    assert cost_or_inf(clew.Graph(graph, "length"), 3, 1) == (math.inf if graph.is_directed() else 6)
    for options in {}, {"weight": "lenght"}:
        with pytest.raises(clew.BadInput, match="one of 'length'"):
            clew.Graph(graph, **options)
    graph.add_edge(3, 4)
    with pytest.raises(clew.BadInput, match="from 3 to 4 has no 'length'"):
        clew.Graph(graph, "length")


def test_sparse_arrays_keep_stored_zeros_and_do_not_add_repeats():
    arcs = sparse.coo_array(([3, 2, 0], ([0, 0, 1], [1, 1, 2])), (4, 4))
    assert np.asarray(clew.distances(arcs, 0)).tolist() == [0, 2, 2, math.inf]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_data_frames_name_their_columns_and_need_a_direction(frame):
    edges = frame({"Minutes": [1, 2], "To": ["b", "c"], "From": ["a", "b"]})
    assert clew.route(clew.Graph(edges, directed=True), "a", "c").edges == [("a", "b", 0), ("b", "c", 1)]
    with pytest.raises(clew.BadInput, match="directed=True or directed=False"):
        clew.Graph(edges)
    with pytest.raises(clew.BadInput, match="edge 1 lacks"):
        clew.Graph(frame({"from": ["a", None], "to": ["b", "a"]}), directed=True)


@pytest.mark.parametrize(
    "labels",
    [
        [5, 7, 6],
        [-(2**40), 3 - 2**40, 9 - 2**40],
        [0, 10**15, 7],
        [1, "1", (1, 2)],
        np.array([2**64 - 1, 0, 5], np.uint64),
        np.array([-128, 127, 0], np.int8),
    ],
)
def test_edge_arrays_give_their_labels_back(labels):
    graph, written = clew.Graph.from_edges(labels[:2], labels[1:], directed=True), np.array(labels, object).tolist()
    assert repr(clew.route(graph, written[0], written[2]).nodes) == repr(written)
    assert len(graph.nodes) == 3


def test_a_graph_keeps_its_own_copy_and_pickles():
    costs = np.array([1.0, 2.0])
    graph = clew.Graph.from_edges([0, 1], [1, 2], costs, directed=False)
    costs[:] = -1
    assert clew.route(graph, 2, 0).cost == clew.route(pickle.loads(pickle.dumps(graph)), 2, 0).cost == 3


def test_with_costs_leaves_the_old_graph_as_it_was():
    graph = clew.Graph.from_edges("aab", "bbc", [3, 2, 1], directed=False)
    assert graph.edges == [("a", "b", 0), ("a", "b", 1), ("b", "c", 2)]
    for costs, cost in (
        ([1, 9, 0.5], 1.5),
        ({("b", "a"): 7}, 8),
        ({("a", "b", 1): math.inf}, 4),
        ({("b", "c"): math.inf}, math.inf),
    ):
        assert cost_or_inf(graph.with_costs(costs), "c", "a", method="bidirectional") == cost
    assert clew.route(graph, "c", "a").cost == 3
    for costs in [1, 2], {("a", "c"): 1}, [1, 2, math.nan]:
        with pytest.raises(clew.BadInput):
            graph.with_costs(costs)


def test_a_dict_that_lists_both_directions_makes_one_two_way_edge():
    graph = clew.Graph({"a": {"b": 1}, "b": {"a": 1, "c": 2}}, directed=False)
    assert [route.cost for route in clew.alternatives(graph, "c", "a")] == [3]


@given(multigraphs(), st.sampled_from(["euclidean", "manhattan"]), st.integers(0, 99))
def test_positions_never_overestimate_whatever_their_scale(graph, guess, seed):
    space = clew.Graph(graph, positions=np.random.default_rng(seed).integers(0, 4, (len(graph), 2)) * 1000)
    for goal in graph:
        assert cost_or_inf(space, 0, goal, guess=guess) == pytest.approx(cheapest(graph, 0, goal))


def test_with_positions_no_route_leads_as_close_as_it_can():
    graph = clew.Graph({"a": ["b", "c"], "z": []}, positions={"a": (0, 0), "b": (1, 0), "c": (0, 1), "z": (0, 9)})
    with pytest.raises(clew.NoRoute) as caught:
        clew.route(graph, "a", "z")
    assert caught.value.closest.nodes == ["a", "c"]


def test_costs_keep_their_meaning_in_any_container():
    waits = pd.DataFrame({"from": [0], "to": [1], "time": pd.to_timedelta(["2min"])})
    assert clew.route(clew.Graph(waits, directed=True), 0, 1).cost == 120
    assert clew.Graph(pd.DataFrame([("A", "B", 3)]), directed=True).edges == [("A", "B", 0)]
    assert cost_or_inf(clew.Graph.from_edges([0], [1], np.ma.array([2], mask=[1]), directed=True), 0, 1) == math.inf
    assert cost_or_inf(sparse.bsr_array(np.array([[0, 5], [0, 3]]), blocksize=(2, 2)), 1, 0) == math.inf


@pytest.mark.parametrize("data", [{"A": [(4, "B")], "B": []}, {"A": [("B", "4")], "B": []}, {"A": {"B": {"km": "1"}}}])
def test_a_cost_in_an_odd_form_is_not_passed_over(data):
    with pytest.raises(clew.BadInput):
        clew.Graph(data)


@given(multigraphs())
def test_an_igraph_graph_gives_igraphs_distances(graph):
    theirs = igraph.Graph(len(graph), list(graph.edges()), graph.is_directed())
    theirs.es["weight"] = [cost for *_, cost in graph.edges(data="weight")]
    assert np.asarray(clew.distances(theirs, 0)).tolist() == pytest.approx(theirs.distances(0, weights="weight")[0])


def test_an_igraph_graph_goes_by_its_names_and_attributes():
    theirs = igraph.Graph.TupleList([("hut", "lake", 2), ("lake", "pass", 3)], edge_attrs="km")
    assert clew.route(clew.Graph(theirs, "km"), "pass", "hut").edges == [("pass", "lake", 1), ("lake", "hut", 0)]
    assert clew.route(clew.Graph(theirs, lambda a, b, edge: 2 * edge["km"]), "hut", "pass").cost == 10
    with pytest.raises(clew.BadInput, match="'km'"):
        clew.Graph(theirs)


def test_a_frame_may_name_its_ends():
    frame = pd.DataFrame({"line": ["x"], "here": ["A"], "there": ["B"], "km": [4]})
    assert clew.Graph(frame, directed=True, tail="there", head="here").edges == [("B", "A", 0)]
    with pytest.raises(clew.BadInput, match="need a data frame"):
        clew.Graph({"A": ["B"]}, tail="A")
