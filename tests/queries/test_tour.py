import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.queries import ordering
from clew.search.deadline import Deadline
from tests.oracles import cost_of_edges, fields, grid_graph, multigraphs


def brute_force(graph, stops, round_trip):
    stops = list(dict.fromkeys(stops))
    costs = {stop: nx.single_source_bellman_ford_path_length(graph, stop) for stop in stops}
    orders = ([stops[0], *rest, *stops[:round_trip]] for rest in itertools.permutations(stops[1:]))
    return min(sum(costs[a].get(b, math.inf) for a, b in itertools.pairwise(order)) for order in orders)


def check(space, graph, stops, round_trip, **options):
    least = brute_force(graph, stops, round_trip)
    if least == math.inf or least > options.get("limit", math.inf):
        with pytest.raises(clew.NoRoute):
            clew.tour(space, stops, round_trip=round_trip, **options)
        return None
    tour = clew.tour(space, stops, round_trip=round_trip, **options)
    assert tour.cost == pytest.approx(least) == sum(tour.legs)
    assert sorted(tour.permutation) == list(range(len(stops)))
    assert tour.order == [stops[place] for place in tour.permutation]
    assert tour.nodes[0] == tour.order[0] == stops[0]
    assert tour.nodes[-1] == (stops[0] if round_trip else tour.order[-1])
    assert tour.optimal
    assert tour.verify()
    return tour


def some_stops(data, graph):
    return data.draw(st.lists(st.sampled_from(list(graph)), min_size=1, max_size=6))


@given(multigraphs(), st.booleans(), st.data())
def test_a_small_tour_equals_brute_force(graph, round_trip, data):
    if tour := check(graph, graph, some_stops(data, graph), round_trip):
        assert cost_of_edges(graph, tour) == pytest.approx(tour.cost)


@given(multigraphs(costs=st.just(st.integers(0, 9)), directed=True), st.booleans(), st.integers(-5, 30), st.data())
def test_negative_costs_and_a_limit_on_the_whole(graph, round_trip, limit, data):
    height = {node: data.draw(st.integers(0, 9)) for node in graph}
    for tail, head, edge in graph.edges(data=True):
        edge["weight"] += height[head] - height[tail]
    check(graph, graph, some_stops(data, graph), round_trip, limit=limit)


@given(fields(most=5), st.booleans(), st.data())
def test_a_tour_of_a_grid_keeps_out_of_what_is_avoided(field, round_trip, data):
    graph = grid_graph(field[0], charge="entry")
    stops = some_stops(data, graph)
    avoid = [cell for cell in graph if cell not in stops][:2]
    graph.remove_nodes_from(avoid)
    check(clew.Grid(field[0], charge="entry"), graph, stops, round_trip, avoid=avoid)


def test_a_tour_of_a_function_and_of_a_puzzle():
    assert clew.tour(lambda n: [n - 1, n + 1], [0, 5, -2, 3], round_trip=False).order == [0, -2, 3, 5]
    puzzle = clew.Puzzle("1 2 3 / 4 5 6 / 7 8 _")
    tour = clew.tour(puzzle, [puzzle.goal, "1 2 3 / _ 5 6 / 4 7 8", "1 2 3 / 4 5 6 / 7 _ 8"], round_trip=False)
    assert (tour.moves, tour.permutation, tour.verify()) == ([8, 7, 4], [0, 2, 1], True)


def test_a_negative_cycle_that_leads_to_no_stop_spoils_nothing():
    assert clew.tour({"a": {"b": 1, "x": 1}, "b": {"a": 2}, "x": {"x": -1}}, ["a", "b"]).cost == 3


@pytest.mark.parametrize(
    ("stops", "round_trip", "message"),
    [
        ({"home": "a", "shop": "z"}, True, "the stop 'shop' at 'z' cannot be reached"),
        (["a", "b"], True, "no way back from the stop 'b', so try round_trip=False"),
        (["a", "b", "c"], False, "neither of the stops 'b' and 'c'"),
    ],
)
def test_the_stop_at_fault_is_named(stops, round_trip, message):
    with pytest.raises(clew.NoRoute, match=message):
        clew.tour({"a": ["b", "c"], "z": []}, stops, round_trip=round_trip)


@pytest.mark.parametrize(
    ("stops", "options"),
    [([], {}), ({0, 1}, {}), ([0, -1], {}), ([0, 1], {"avoid": 1}), ([0, 1], {"seed": -1}), (range(2001), {})],
)
def test_senseless_stops_are_refused(stops, options):
    with pytest.raises(clew.BadInput):
        clew.tour(nx.path_graph(2001), stops, **options)


def test_verify_refutes_a_worse_order(monkeypatch):
    monkeypatch.setattr("clew.queries.tour.best_order", lambda *_: ordering.Ordering([0, 1, 2, 3], "", ""))
    with pytest.raises(clew.Refuted, match="another order costs 6"):
        clew.tour(nx.path_graph(4), [0, 2, 1, 3]).verify()


@pytest.fixture
def local_search(monkeypatch):
    monkeypatch.setattr(ordering, "MOST_EXACT", 3)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e200])
@pytest.mark.parametrize("round_trip", [True, False])
def test_the_local_search_finds_the_best_of_few_at_any_scale(local_search, scale, round_trip):
    graph = nx.DiGraph(np.random.default_rng(1).uniform(1, 9, (7, 7)) * scale)
    tour = clew.tour(graph, list(graph), round_trip=round_trip)
    assert tour.cost == pytest.approx(brute_force(graph, list(graph), round_trip), rel=1e-12, abs=0)
    assert 0 < tour.bound <= tour.cost
    assert (tour.method, tour.optimal, tour.verify()) == ("eax", False, False)


def test_the_local_search_keeps_to_one_way_streets_and_repeats_itself(local_search):
    graph = nx.DiGraph([(a, b) for a in range(30) for b in range(30) if a != b and 0 <= b // 3 - a // 3 <= 1])
    first, second = (clew.tour(graph, [0, *range(29, 0, -1)], round_trip=False) for _ in "12")
    assert (first.cost, first.order) == (29, second.order)


def test_the_local_search_claims_no_route_only_by_its_bound(local_search):
    with pytest.raises(clew.NoRoute):
        clew.tour(nx.path_graph(6), range(6), limit=5)
    with pytest.raises(clew.GaveUp, match="may exist"):
        clew.tour(nx.path_graph(6), range(6), limit=9)


def test_the_exact_order_gives_up_at_the_timeout():
    with pytest.raises(clew.GaveUp):
        ordering.best_order(np.ones((18, 18)), 0, Deadline(0))


def test_a_timeout_in_the_local_search_gives_the_best_order_so_far(local_search, monkeypatch):
    short_order = ordering.short_order
    monkeypatch.setattr(ordering, "short_order", lambda *given: given[-1].stop() or short_order(*given))
    tour = clew.tour(np.ones((600, 600)), [(0, 0), (599, 599), (0, 599), (599, 0)], timeout=60)
    assert (tour.cost, tour.optimal) == (4 * 599, False)
    assert tour.why.endswith("until the timeout")


def test_the_quick_bound_of_very_many_stops_is_no_higher_than_the_other(monkeypatch):
    costs = np.random.default_rng(0).uniform(1, 9, (30, 30))
    assigned = ordering._bound(costs)
    monkeypatch.setattr(ordering, "MOST_ASSIGNED", 3)
    assert 30 < ordering._bound(costs) <= assigned


@given(multigraphs(), st.data())
def test_a_tour_with_a_fixed_end_equals_brute_force(graph, data):
    stops, end = some_stops(data, graph), data.draw(st.sampled_from(list(graph)))
    costs = dict(nx.all_pairs_dijkstra_path_length(graph))
    orders = ([stops[0], *rest, end] for rest in itertools.permutations(set(stops[1:])))
    least = min(sum(costs[a].get(b, math.inf) for a, b in itertools.pairwise(order)) for order in orders)
    if least == math.inf:
        with pytest.raises(clew.NoRoute):
            clew.tour(graph, stops, end=end)
    else:
        tour = clew.tour(graph, stops, end=end)
        assert (tour.cost, tour.nodes[-1], tour.verify()) == (pytest.approx(least), end, True)
        assert [leg.cost for leg in tour.routes] == tour.legs


def test_many_stops_end_at_the_stop_that_is_named():
    stops = {f"stop {node}": node for node in np.random.default_rng(0).permutation(np.arange(1, 40)).tolist()}
    tour = clew.tour(nx.path_graph(40), {"start": 0} | stops, end="stop 30")
    assert (tour.names[-1], tour.cost, tour.method) == ("stop 30", 39 + 9, "eax")
