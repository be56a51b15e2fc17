import itertools
import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse import csgraph

import clew
from clew.model import manytomany
from clew.search.hierarchy import elimination
from tests.oracles import cheapest, cost_of_edges, cost_or_inf, multigraphs

TRAILS = {"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}


def streets(side, chance, one_way=0.2, least=1):
    """A lattice with gaps and one-way streets, as SciPy takes it."""
    nodes = np.arange(side * side).reshape(side, side)
    tails, heads = np.r_[nodes[:, :-1].flat, nodes[:-1].flat], np.r_[nodes[:, 1:].flat, nodes[1:].flat]
    costs = chance.integers(least, least + 9, len(tails)).astype(float)
    kept = np.tile(chance.random(len(tails)) < 0.9, 2) & (chance.random(2 * len(tails)) >= one_way)
    ends = np.r_[tails, heads][kept], np.r_[heads, tails][kept]
    return sparse.csr_array((np.tile(costs, 2)[kept], ends), (side * side, side * side))


@settings(max_examples=150)
@given(multigraphs(most=14))
def test_routes_are_real_loop_free_and_cheapest(graph):
    prepared = clew.prepare(graph)
    for start in graph:
        least = nx.single_source_bellman_ford_path_length(graph, start)
        for goal in graph:
            if goal not in least:
                assert cost_or_inf(prepared, start, goal) == math.inf
                continue
            route = clew.route(prepared, start, goal)
            assert (route.method, route.ends, len(set(route.nodes))) == ("hierarchy", (start, goal), route.steps + 1)
            assert [route.cost, cost_of_edges(graph, route)] == pytest.approx(2 * [least[goal]], rel=1e-12, abs=0)


@given(multigraphs(most=14), st.booleans(), st.data())
def test_distances_and_their_routes_agree_with_networkx(graph, reverse, data):
    sources = data.draw(st.sets(st.sampled_from(list(graph)), min_size=1, max_size=3))
    least = nx.multi_source_dijkstra_path_length(graph.reverse() if reverse and graph.is_directed() else graph, sources)
    found = clew.distances(clew.prepare(graph), sources, reverse=reverse)
    assert found.method == "hierarchy"
    assert dict(found) == pytest.approx(least, rel=1e-12, abs=0)
    for node in least:
        assert cost_of_edges(graph, found.route_to(node)) == pytest.approx(least[node], rel=1e-12, abs=0)
        assert found.nearest[node] in sources


@pytest.mark.parametrize("climb", [0, 10**9], ids=["buckets", "sweeps"])
@pytest.mark.parametrize("one_way", [0, 0.2])
@pytest.mark.parametrize("shape", [(300, 40), (40, 300), (1, 1), (0, 3), (3, 0)])
def test_matrix_agrees_with_scipy(monkeypatch, climb, one_way, shape):
    monkeypatch.setattr(manytomany, "UPWARD", climb)
    chance = np.random.default_rng(sum(shape))
    table = streets(30, chance, one_way, least=0)
    origins, destinations = (chance.integers(900, size=count) for count in shape)
    least, prepared = csgraph.dijkstra(table)[origins][:, destinations], clew.prepare(table)
    np.testing.assert_array_equal(clew.matrix(prepared, origins, destinations, workers=2), least)
    within = clew.matrix(prepared, origins, destinations, limit=40)
    np.testing.assert_array_equal(within, np.where(least <= 40, least, np.inf))


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e15, 1e250])
def test_tiny_and_huge_costs_are_not_rounded(scale):
    chance = np.random.default_rng(1)
    table = streets(12, chance)
    table.data *= scale * chance.random(table.nnz)
    np.testing.assert_allclose(clew.matrix(clew.prepare(table)), csgraph.dijkstra(table), rtol=1e-13)


@given(multigraphs(costs=st.just(st.integers(0, 5))), st.data())
def test_what_the_index_cannot_serve_is_still_right(graph, data):
    start, goal, third = (data.draw(st.sampled_from(list(graph))) for _ in range(3))
    prepared, least = clew.prepare(graph), cheapest(graph, start, goal)
    assert cost_or_inf(prepared, start, lambda node: node == goal) == least
    assert cost_or_inf(prepared, start, goal, trace=True) == cost_or_inf(prepared, start, goal, queue="heap") == least
    assert cost_or_inf(prepared, start, goal, limit=3) == (least if least <= 3 else math.inf)
    assert cost_or_inf(prepared, start, {goal, third}) == min(least, cheapest(graph, start, third))
    assert cost_or_inf(prepared, start, goal, via=[third]) == cheapest(graph, start, third) + cheapest(
        graph, third, goal
    )
    if third not in (start, goal):
        around = cheapest(nx.restricted_view(graph, [third], []), start, goal)
        assert cost_or_inf(prepared, start, goal, avoid=third) == around
        assert clew.matrix(prepared, [start], [goal], avoid=third).item() == around
        assert clew.distances(prepared, start, avoid=third)[goal] == around


@pytest.mark.parametrize("one_way", [0, 0.2])
def test_other_costs_give_a_prepared_graph_that_agrees_with_scipy(one_way):
    chance = np.random.default_rng(5)
    table = streets(20, chance, one_way).tocoo()
    graph = clew.prepare(clew.Graph(table, directed=True))
    tails, heads = np.transpose(graph.edges)[:2]
    for closed in 0, 0.1, 0:
        costs = np.where(chance.random(len(tails)) < closed, np.inf, chance.integers(1, 100, len(tails)))
        graph = graph.with_costs(costs)
        expected = csgraph.dijkstra(sparse.csr_array((costs, (tails, heads)), table.shape))
        assert (clew.matrix(graph) == expected).all()
        route = clew.route(graph, 210, int(np.isfinite(expected[210]).nonzero()[0][0]))
        assert (route.method, route.verify()) == ("hierarchy", True)


@settings(max_examples=150)
@given(multigraphs(most=14))
def test_routes_at_other_costs_are_real_loop_free_and_cheapest(graph):
    hops = clew.prepare(clew.Graph(graph, weight=None))
    changed = hops.with_costs([graph.edges[edge]["weight"] for edge in hops.edges])
    for start in graph:
        least = nx.single_source_dijkstra_path_length(graph, start)
        assert dict(clew.distances(changed, start)) == pytest.approx(least, rel=1e-12, abs=0)
        for goal in least:
            route = clew.route(changed, start, goal)
            assert (route.method, len(set(route.nodes))) == ("hierarchy", route.steps + 1)
            assert cost_of_edges(graph, route) == pytest.approx(least[goal], rel=1e-12, abs=0)


@pytest.mark.parametrize("costs", [[0, 1], [0.1, 0.2, 0.3], [0, 0, 0, 1e-17, 1]])
def test_an_index_at_other_costs_survives_ties_rounding_and_a_file(costs, tmp_path):
    chance = np.random.default_rng(2)
    table = streets(25, chance).tocoo()
    graph, table.data = clew.prepare(table), chance.choice(costs, table.nnz).astype(float)
    graph.with_costs(table.data).save(tmp_path / "a.clew")
    graph, least = clew.read(tmp_path / "a.clew"), csgraph.dijkstra(table.tocsr())
    np.testing.assert_allclose(clew.matrix(graph), least, rtol=1e-12)
    for start, goal in chance.choice(np.argwhere(least < np.inf), 100).tolist():
        assert clew.route(graph, start, goal).cost == pytest.approx(least[start, goal], rel=1e-12)


def test_a_graph_with_too_many_triangles_is_contracted_again(monkeypatch):
    monkeypatch.setattr(elimination, "LEAST_EFFORT", -(10**9))
    monkeypatch.setattr(elimination, "SLICE", 1)
    route = clew.route(clew.prepare(TRAILS).with_costs([1, 3, 3]), "hut", "pass")
    assert (route.cost, route.method) == (3, "hierarchy")


def test_negative_costs_leave_the_index_behind():
    assert clew.route(clew.prepare(TRAILS).with_costs({("lake", "pass"): -9}), "hut", "pass").cost == -7


def test_the_original_stays_unprepared():
    graph = clew.Graph(TRAILS)
    assert clew.route(clew.prepare(graph), "hut", "pass").verify()
    with pytest.raises(clew.BadInput, match="has no index; prepare it first"):
        clew.route(graph, "hut", "pass", method="hierarchy")


def test_compare_includes_the_index():
    assert clew.compare(clew.prepare(TRAILS), "hut", "pass")["hierarchy"].cost == 5


@pytest.mark.parametrize(
    ("space", "message"),
    [({0: {1: -1}}, "negative costs"), (lambda n: [n], "only grids, graphs")],
)
def test_what_cannot_be_prepared_says_so(space, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.prepare(space)


@pytest.mark.parametrize("graph", [{}, {"alone": []}, {1: [1]}])
def test_a_graph_without_steps_can_be_prepared(graph):
    for space in (prepared := clew.prepare(graph)), prepared.with_costs([2] * prepared.edge_count):
        np.testing.assert_array_equal(clew.matrix(space), np.zeros((len(graph), len(graph))))


def test_a_densely_linked_graph_goes_without_an_index_and_says_so():
    ends = np.random.default_rng(0).integers(20_000, size=(2, 1_000_000))
    graph = clew.Graph.from_edges(*ends, directed=False)
    route = clew.route(clew.prepare(graph), 0, 1)
    assert route.cost == clew.route(graph, 0, 1).cost
    assert "no index" in repr(route)


def test_a_graph_that_is_too_dense_to_contract_but_small_is_tabulated_with_every_arc():
    tails, heads = np.triu_indices(200, 1)
    clique = clew.Graph.from_edges(tails, heads, np.random.default_rng(0).integers(1, 999, len(tails)), directed=False)
    prepared = clew.prepare(clique)
    assert clew.route(prepared, 198, 199).method == "hierarchy"
    assert (clew.matrix(prepared) == clew.matrix(clique)).all()


def test_a_hub_does_not_stop_the_contraction():
    rim = np.arange(1, 50_001)
    wheel = clew.Graph.from_edges(
        np.r_[0 * rim, rim], np.r_[rim, np.roll(rim, 1)], np.repeat([10, 1], 50_000), directed=False
    )
    prepared = clew.prepare(wheel)
    assert [(found.cost, found.method) for found in (clew.route(prepared, 1, end) for end in (9, 99))] == [
        (8, "hierarchy"),
        (20, "hierarchy"),
    ]


def test_preparing_gives_up_at_the_timeout():
    with pytest.raises(clew.GaveUp):
        clew.prepare(streets(100, np.random.default_rng(0)), timeout=0)


def test_threads_and_copies_give_the_same_answers():
    table = streets(25, np.random.default_rng(2))
    prepared, pairs = (
        pickle.loads(pickle.dumps(clew.prepare(table))),
        list(itertools.product(range(0, 625, 25), repeat=2)),
    )
    with ThreadPoolExecutor(4) as threads:
        costs = list(threads.map(lambda pair: cost_or_inf(prepared, *pair), pairs))
        np.testing.assert_array_equal(clew.matrix(prepared, range(0, 625, 25), executor=threads).flat, costs)
    np.testing.assert_array_equal(costs, csgraph.dijkstra(table)[::25, ::25].flat)


@pytest.mark.parametrize("name", ["rome99.gr", "bremen_dist.gr.gz"])
def test_real_roads_agree_with_the_plain_search(data, name):
    graph = clew.read(data / "roads" / name)
    prepared, places = clew.prepare(graph), np.random.default_rng(0).choice(graph.nodes, 50).tolist()
    least = clew.matrix(graph, places)
    np.testing.assert_array_equal(clew.matrix(prepared, places), least)
    np.testing.assert_array_equal([[cost_or_inf(prepared, a, b) for b in places] for a in places], least)


def test_the_command_saves_what_the_others_open(shell, tmp_path):
    (tmp_path / "trails.json").write_text(json.dumps(TRAILS))
    assert "trails.clew" in shell("prepare trails.json").out
    answer = json.loads(shell("route trails.clew hut pass --json").out)
    assert (answer["nodes"], answer["method"]) == (["hut", "lake", "pass"], "hierarchy")
    assert shell("prepare trails.clew trails.clew").code == shell("prepare trails.json out.png").code == 2
