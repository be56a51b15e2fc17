import gc
import itertools
import math
import weakref
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew

nodes = st.integers(0, 7)
graphs = st.dictionaries(nodes, st.dictionaries(nodes, st.integers(0, 9), max_size=4))


def plane(cell):
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def oracle(graph, weight="weight"):
    reference = nx.DiGraph()
    reference.add_nodes_from(range(8))
    reference.add_weighted_edges_from((tail, head, cost) for tail in graph for head, cost in graph[tail].items())
    return nx.single_source_dijkstra_path_length(reference, 0, weight=weight)


def spellings(graph):
    yield (lambda node: graph.get(node, {})), {}, oracle(graph)
    yield (lambda node: iter(graph.get(node, {}).items())), {"weighted": True}, oracle(graph)
    yield (lambda node: list(graph.get(node, {}))), {}, oracle(graph, lambda *edge: 1)


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar", "idastar"])
@given(graphs, nodes, st.booleans())
def test_exact_methods_agree_with_networkx(method, graph, goal, as_test):
    for successors, options, costs in spellings(graph):
        if method == "astar":
            options |= {"guess": lambda node: 0, "admissible": True}
        aim = (lambda node: node == goal) if as_test else goal
        if goal in costs:
            route = clew.route(successors, 0, aim, method=method, **options)
            assert (route.cost, type(route.cost), route.optimal) == (costs[goal], int, True)
            assert route.verify()
        else:
            with pytest.raises(clew.NoRoute):
                clew.route(successors, 0, aim, method=method, **options)


@given(graphs, st.integers(0, 12))
def test_distances_within_a_limit_agree_with_networkx(graph, limit):
    for successors, options, costs in spellings(graph):
        found = clew.distances(successors, 0, limit=limit, **options)
        assert found.to_dict() == {node: cost for node, cost in costs.items() if cost <= limit}
        assert found["never met"] == math.inf


@pytest.mark.parametrize("method", ["astar", "idastar"])
def test_an_honest_but_inconsistent_guess_still_gives_the_cheapest(method):
    graph = {"A": {"B": 3, "C": 8, "D": 10}, "B": {"C": 3}, "C": {"D": 3}, "D": {}}
    route = clew.route(graph.get, "A", "D", method=method, guess=lambda node: {"A": 9, "B": 6}.get(node, 0))
    assert (route.cost, route.optimal) == (9, False)


@pytest.mark.parametrize("method", ["bfs", "dfs", "greedy", "dijkstra", "idastar"])
def test_the_cheaper_of_two_parallel_steps_is_charged(method):
    steps = lambda n: [(n + 1, 3), (n + 1, 2)]  # noqa: E731
    assert clew.route(steps, 0, 2, weighted=True, method=method, guess=lambda n: 0).cost == 4


def test_many_states_keep_their_numbers_as_the_table_grows():
    found = clew.distances(plane, (0, 0), limit=70)
    assert len(found) == 2 * 70 * 71 + 1
    assert all(cost == abs(x) + abs(y) for (x, y), cost in found.items())
    assert found.route_to((30, -40)).cost == found[30, -40] == 70


def test_states_with_equal_hashes_stay_apart():
    assert hash(-1) == hash(-2)
    assert clew.route(lambda n: [n - 1], 0, -3).nodes == [0, -1, -2, -3]


@pytest.mark.parametrize("method", ["auto", "idastar"])
def test_via_avoid_and_sets_work(method):
    route = clew.route(plane, (0, 0), {(2, 0), (9, 9)}, via=[(0, 1)], avoid={(1, 0), (1, 1)}, method=method)
    assert route.cost == 6
    assert route.verify()


def test_a_frozenset_is_a_state_only_where_the_start_is_one():
    assert clew.route(lambda held: [held | {n} for n in range(3)], frozenset(), frozenset({0, 2})).cost == 2
    assert clew.route(lambda n: [n + 1], 0, frozenset({3, 5})).cost == 3


@pytest.mark.parametrize("method", ["auto", "dijkstra", "idastar"])
def test_an_endless_search_ends_and_says_how_far_it_got(method):
    with pytest.raises(clew.GaveUp, match=r"after meeting 500 states; .* cost \d+; raise max_states="):
        clew.route(plane, (0, 0), "nowhere", max_states=500, method=method)
    with pytest.raises(clew.GaveUp, match="timeout"):
        clew.route(plane, (0, 0), "nowhere", timeout=0.01, method=method)
    with pytest.raises(clew.NoRoute, match="within the limit of 4"):
        clew.route(plane, (0, 0), (5, 0), limit=4, method=method)


def test_endless_successors_of_one_state_hit_the_cap():
    with pytest.raises(clew.GaveUp):
        clew.route(itertools.count, 0, -1, max_states=100)


@pytest.mark.parametrize("error", [TypeError("mine"), KeyError("mine"), KeyboardInterrupt()])
@pytest.mark.parametrize("method", ["auto", "dijkstra", "idastar"])
def test_an_exception_in_the_function_comes_through_unchanged(error, method):
    def successors(n):
        if n == 3:
            raise error
        yield n + 1

    with pytest.raises(type(error)) as caught:
        clew.route(successors, 0, 9, method=method)
    assert caught.value is error


@pytest.mark.parametrize("method", ["auto", "idastar"])
@pytest.mark.parametrize(
    ("successors", "options", "complaint"),
    [
        (lambda n: {n + 1: 1 - n}, {}, "from 2 to 3 costs -1, but no cost may be negative"),
        (lambda n: {n + 1: math.nan if n else 1}, {}, "not a number"),
        (lambda n: {n + 1: "far"}, {}, "not a number"),
        (lambda n: [[n]], {}, r"\[0\] cannot be hashed"),
        (lambda n: [(n + 1, 2.5)], {}, "weighted=True"),
        (lambda n: [n + 1], {"weighted": True}, r"must yield \(state, cost\)"),
        (lambda n: None if n else [1], {}, "returns None for 1"),
        (lambda n: [n + 1], {"guess": lambda n: None}, "not a number"),
        (lambda n: [n + 1], {"max_states": 0}, "from 1 up"),
    ],
)
def test_a_faulty_function_gets_a_clear_message(successors, options, complaint, method):
    with pytest.raises(clew.BadInput, match=complaint):
        clew.route(successors, 0, 9, method=method, **options)


def test_costs_that_appear_halfway_are_not_ignored():
    with pytest.raises(clew.BadInput, match="always return a dict"):
        clew.route(lambda n: {n + 1: 5} if n else [1], 0, 3)


@pytest.mark.parametrize("start", ["a", (0, 0), (1, 2, 3), ((0, 0), 1), ()])
def test_a_pair_of_state_and_cost_is_never_taken_for_a_state(start):
    for pair in (start, 1), (1.5, start):
        with pytest.raises(clew.BadInput, match="looks like a state and a cost"):
            clew.route(lambda state, pair=pair: [pair], start, "goal")


@pytest.mark.parametrize(("start", "after"), [((0, 0), (0, 1.5)), (("a", 0), ("b", 1)), (((0, 0), 3), ((0, 1), 2))])
def test_states_that_are_pairs_are_left_alone(start, after):
    assert clew.route(lambda state: [after], start, after).nodes == [start, after]


@pytest.mark.parametrize(("cost", "total"), [(np.int64(2), 4), (2.0, 4.0), (Fraction(1, 4), 0.5), (np.float32(1), 2.0)])
def test_costs_keep_their_kind(cost, total):
    found = clew.route(lambda n: {n + 1: cost, n + 2: math.inf}, 0, 2).cost
    assert (found, type(found)) == (total, type(total))


def test_a_route_does_not_change_when_the_function_does():
    tolls = {"step": 2}
    route = clew.route(lambda n: {n + 1: tolls["step"]}, 0, 3)
    tolls["step"] = 9
    assert route.cost == 6


@pytest.mark.parametrize("method", ["bidirectional", "bellmanford"])
def test_methods_that_need_a_map_are_refused(method):
    with pytest.raises(clew.BadInput, match="state space"):
        clew.route(plane, (0, 0), (1, 1), method=method)


def test_a_trace_lists_what_was_expanded():
    for method in "bfs", "idastar":
        route = clew.route(plane, (0, 0), (1, 1), method=method, trace=True)
        assert (route.explored[0], len(route.explored)) == ((0, 0), route.expanded)


def test_states_are_freed_with_the_route():
    gc.disable()
    try:
        space = weakref.ref(clew.route(plane, (0, 0), (3, 3)).space)
        assert space() is None
    finally:
        gc.enable()


def test_a_hopeless_method_gives_up_without_spoiling_the_comparison():
    guess = lambda cell: abs(cell[0] - 4) + abs(cell[1] - 4)  # noqa: E731
    trials = clew.compare(plane, (0, 0), (4, 4), guess=guess, admissible=True, max_states=1000)
    assert "gave up" in trials["depthfirst"].remark
    assert [trials[method].cost for method in ("breadthfirst", "dijkstra", "astar", "idastar")] == [8] * 4


def sums(number):
    return [clew.Move("slowly", number + 1, 4), clew.Move("add", number + 1), clew.Move("double", 2 * number, 2)]


class Sums(clew.Space):
    def successors(self, number):
        return [move for move in sums(number) if move.state < 20]


class ListedSums(Sums):
    nodes = range(20)


@pytest.mark.parametrize("space", [sums, Sums(), ListedSums()])
def test_named_moves_tell_what_to_do(space):
    route = clew.route(space, 3, 13)
    assert (route.moves, route.cost, route.verify()) == (["double", "double", "add"], 5, True)


def test_two_moves_to_one_state_keep_their_own_names():
    assert [route.moves for route in clew.alternatives(sums, 3, 4, limit=4)] == [["add"], ["slowly"]]
    assert clew.route(sums, 3, 4, method="idastar").moves == ["add"]


def test_moves_without_names_are_not_passed_over():
    with pytest.raises(clew.BadInput, match="has no name"):
        assert clew.route(lambda number: [number + 1], 0, 1).moves
    with pytest.raises(clew.BadInput, match="name every move"):
        clew.route(lambda number: [clew.Move("on", number + 1)] if number else [1], 0, 3)


def test_named_moves_are_printed_and_saved():
    route = clew.route(lambda n: [clew.Move("add 1", n + 1), clew.Move("double", 2 * n)], 3, 7)
    assert str(route).splitlines()[1:] == ["  1. double: 6", "  2. add 1: 7"]
    assert route.to_columns()["move"][1:] == route.to_json()["moves"] == ["double", "add 1"]
    assert "moves" not in clew.route(lambda n: [n + 1], 3, 7).to_json()
