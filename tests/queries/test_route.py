import math
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import QUEUES, cheapest, cost_of_edges, cost_or_inf, multigraphs

TRAILS = {
    "trailhead": {"bridge": 2, "ford": 7},
    "bridge": {"falls": 3, "ridge": 9},
    "ford": {"ridge": 3},
    "falls": {"ridge": 4, "summit": 10},
    "ridge": {"summit": 3},
}


def test_the_cheapest_trail_is_found_and_explained():
    route = clew.route(TRAILS, "trailhead", "summit")
    assert (route.nodes, route.cost, route.steps) == (["trailhead", "bridge", "falls", "ridge", "summit"], 12, 4)
    assert (route.method, route.why) == ("dijkstra", "steps differ in cost and nothing hints where the goal lies")
    assert (type(route.cost), route.optimal, route.expanded, route.explored) == (int, True, 5, None)


def test_breadth_first_takes_the_fewest_trails_and_does_not_call_that_best():
    route = clew.route(TRAILS, "trailhead", "summit", method="bfs")
    assert (route.steps, route.optimal) == (3, False)
    assert route.cost == sum(TRAILS[here][there] for here, there in route.edges)
    with pytest.raises(clew.Refuted, match="cost 12 beats"):
        route.verify()


@given(
    multigraphs(),
    st.sampled_from(["auto", "dijkstra", "bidirectional", "bellmanford"]),
    st.sampled_from([None, *QUEUES]),
)
def test_exact_methods_agree_with_networkx(graph, method, queue):
    for goal in graph:
        expected = cheapest(graph, 0, goal)
        assert cost_or_inf(graph, 0, goal, method=method, queue=queue) == pytest.approx(expected, rel=1e-12, abs=0)
        if expected < math.inf:
            route = clew.route(graph, 0, goal, method=method, queue=queue)
            assert cost_of_edges(graph, route) == pytest.approx(route.cost)
            assert len(set(route.nodes)) == len(route.nodes)
            assert route.verify()


@given(multigraphs(), st.sampled_from(["breadthfirst", "depthfirst", "greedy"]), st.sampled_from([None, *QUEUES]))
def test_hasty_methods_find_a_real_route_whenever_there_is_one(graph, method, queue):
    for goal in graph:
        options = {"method": method, "queue": queue, "guess": lambda node: node % 3}
        if not nx.has_path(graph, 0, goal):
            assert cost_or_inf(graph, 0, goal, **options) == math.inf
            continue
        route = clew.route(graph, 0, goal, **options)
        assert (route.ends, cost_of_edges(graph, route)) == ((0, goal), pytest.approx(route.cost))
        assert method != "breadthfirst" or route.steps == nx.shortest_path_length(graph, 0, goal)


@given(multigraphs(), st.sampled_from(["dijkstra", "bidirectional", "bellmanford"]), st.data())
def test_sets_avoid_and_limit_agree_with_networkx(graph, method, data):
    some = st.sets(st.sampled_from(list(graph)), min_size=1, max_size=3)
    starts, goals, limit = data.draw(some), data.draw(some), data.draw(st.sampled_from([0, 2, 20, None]))
    avoid = data.draw(some) - starts - goals
    best = min(cheapest(graph.subgraph(set(graph) - avoid), start, goal) for start in starts for goal in goals)
    expected = best if limit is None or best <= limit else math.inf
    assert cost_or_inf(graph, starts, goals, method=method, avoid=avoid, limit=limit) == pytest.approx(expected)
    assert cost_or_inf(graph, starts, goals.__contains__, avoid=avoid, limit=limit) == pytest.approx(expected)


@given(multigraphs(costs=st.just(st.integers(-3, 12)), directed=True))
def test_negative_costs_give_the_cheapest_route_or_a_real_cycle_on_the_way(graph):
    for goal in graph:
        between = graph.subgraph(({0} | nx.descendants(graph, 0)) & ({goal} | nx.ancestors(graph, goal))).copy()
        if len(between) and nx.negative_edge_cycle(between):
            with pytest.raises(clew.NegativeCycle) as caught:
                clew.route(graph, 0, goal)
            cycle = caught.value.cycle
            assert (cycle[0], nx.path_weight(graph, cycle, "weight")) == (cycle[-1], caught.value.cost)
            assert caught.value.cost < 0
        elif len(between):
            route = clew.route(graph, 0, goal)
            assert (route.cost, route.verify()) == (cheapest(between, 0, goal), True)
        else:
            assert cost_or_inf(graph, 0, goal) == math.inf


def test_negative_costs_choose_bellman_ford_and_refuse_dijkstra():
    graph = {0: {1: 2, 2: 3}, 2: {1: -2, 0: 1}}
    assert (clew.route(graph, 0, 1).cost, clew.route(graph, 0, 1).method) == (1, "bellmanford")
    with pytest.raises(clew.BadInput, match="use bellmanford"):
        clew.route(graph, 0, 1, method="dijkstra")


def test_a_cycle_that_is_negative_only_by_rounding_is_no_negative_cycle():
    graph = {"a": {"b": 0.3}, "b": {"c": -0.1}, "c": {"a": -0.2, "d": 1}}
    assert clew.route(graph, "a", "d").nodes == ["a", "b", "c", "d"]
    assert len(list(clew.alternatives(graph, "a", "d"))) == 1


@pytest.mark.parametrize("queue", QUEUES)
def test_an_inconsistent_guess_reopens_nodes(queue):
    graph, guesses = {"A": {"B": 3, "C": 8, "D": 10}, "B": {"C": 3}, "C": {"D": 3}}, {"A": 9, "B": 6}
    route = clew.route(graph, "A", "D", guess=lambda node: guesses.get(node, 0), queue=queue)
    assert (route.cost, route.method, route.optimal, route.verify()) == (9, "astar", False, True)


def test_verify_names_a_node_where_the_guess_overestimated():
    route = clew.route(TRAILS, "trailhead", "summit", guess=lambda node: 50 * (node == "falls"), admissible=True)
    with pytest.raises(clew.Refuted, match="the guess at 'falls' is 50, but only 7 remains"):
        route.verify()


def test_the_first_meeting_of_two_searches_is_not_taken_for_the_best():
    graph = clew.Graph({"s": {"v": 6, "t": 10}, "v": {"t": 6}}, directed=False)
    assert clew.route(graph, "s", "t", method="bidirectional").nodes == ["s", "t"]


def test_via_passes_its_stops_in_order_within_one_limit():
    route = clew.route(TRAILS, "trailhead", "summit", via=["ford"], limit=13)
    assert (route.nodes, route.cost, route.verify()) == (["trailhead", "ford", "ridge", "summit"], 13, True)
    with pytest.raises(clew.NoRoute, match="within the limit of 12"):
        clew.route(TRAILS, "trailhead", "summit", via=["ford"], limit=12)


def test_a_hasty_method_that_meets_the_limit_does_not_claim_that_there_is_no_route():
    with pytest.raises(clew.GaveUp):
        clew.route(TRAILS, "trailhead", "summit", method="bfs", limit=12)


@pytest.mark.parametrize(
    ("graph", "reason"),
    [
        (clew.Graph({"b": ["a"]}), "only the reverse direction exists"),
        (clew.Graph({"a": ["x"], "b": ["y"]}, directed=False), "different parts"),
        (clew.Graph({"a": [], "b": []}), "no edge leaves the start"),
        (clew.Graph({"a": ["x"], "b": ["x"]}), "no edge leads into the goal"),
    ],
)
def test_no_route_says_why(graph, reason):
    with pytest.raises(clew.NoRoute, match=reason) as caught:
        clew.route(graph, "a", "b")
    assert caught.value.closest is None
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": "sumit"}, "did you mean 'summit'"),
        ({"goal": ["ridge", "summit"]}, "give a set"),
        ({"goal": set()}, "empty set"),
        ({"goal": None}, "no goal of its own"),
        ({"method": "fastest"}, "choose auto, breadthfirst"),
        ({"method": "astar"}, "give guess="),
        ({"queue": "stack"}, "heap, buckets or fibonacci"),
        ({"guess": lambda node: math.nan}, "not a number"),
        ({"guess": "manhattan"}, "function of a node"),
        ({"limit": math.nan}, "takes a cost"),
        ({"timeout": -1}, "seconds"),
        ({"avoid": "summit"}, "among the nodes to avoid"),
        ({"any_angle": True}, "applies to grids"),
    ],
)
def test_a_bad_question_says_what_to_do(options, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.route(TRAILS, "trailhead", **{"goal": "summit"} | options)


def test_a_route_never_changes_and_pickles():
    route = clew.route(TRAILS, "trailhead", "summit")
    with pytest.raises(AttributeError):
        route.cost = 0
    assert pickle.loads(pickle.dumps(route)).nodes == route.nodes == np.asarray(route).tolist()


def test_compare_runs_each_method_that_applies():
    trials = clew.compare(TRAILS, "trailhead", "summit")
    assert [trial.method for trial in trials] == ["breadthfirst", "depthfirst", "dijkstra", "bidirectional"]
    assert {trial.cost for trial in trials if trial.optimal} == {12}
    assert repr(trials).splitlines()[1].endswith("not proven best")


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar", "bidirectional"])
def test_a_route_is_within_its_own_cost_however_that_was_rounded(method):
    chance = np.random.default_rng(8)
    for cells in chance.uniform(0.1, 1, (20, 20)), np.full((20, 20), 0.1):
        grid = clew.Grid(cells, diagonal=True)
        for goal in map(tuple, chance.integers(1, 20, (40, 2))):
            cost = clew.route(grid, (0, 0), goal).cost
            assert cost_or_inf(grid, (0, 0), goal, method=method, limit=cost) == pytest.approx(cost, rel=1e-14)
            assert cost_or_inf(grid, (0, 0), goal, method=method, limit=cost * (1 - 1e-10)) == math.inf
