import csv
from itertools import combinations, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import clew
from clew.constraints import Interrupted, colour
from clew.constraints.colouring.backtracking import Backtracking
from clew.constraints.colouring.bounds import MaxClique
from clew.constraints.colouring.clashes import Clashes, Palette
from clew.constraints.colouring.tabu import TabuSearch
from clew.search.deadline import Deadline

seeds = st.integers(0, 10**6)


def check(graph, found):
    assert found.colours.keys() == set(graph)
    assert all(found.colours[one] != found.colours[other] for one, other in graph.edges() if one != other)
    assert set(found.colours.values()) == set(range(found.cost))
    assert all(graph.has_edge(*pair) for pair in combinations(found.clique, 2))
    assert len(found.clique) <= found.bound <= found.cost
    assert found.optimal == (found.bound == found.cost)


def chromatic_number(graph):
    """By inclusion and exclusion: k independent sets cover the nodes if this signed count of ways is not 0."""
    size, independent = len(graph), [1]
    for node in range(size):
        apart = ~sum(1 << other for other in graph[node])
        independent += [independent[rest] + independent[rest & apart] for rest in range(1 << node)]
    signs = [(-1) ** (size - subset.bit_count()) for subset in range(1 << size)]
    return next(k for k in range(size + 1) if sum(sign * n**k for sign, n in zip(signs, independent, strict=True)))


def clashes_of(graph):
    return Clashes(len(graph), *np.array(graph.edges, int).reshape(-1, 2).T)


def queens(side):
    cells = combinations(product(range(side), repeat=2), 2)
    return nx.Graph((a, b) for a, b in cells if len({0, abs(a[0] - b[0]), abs(a[1] - b[1])}) == 2)


@given(st.integers(0, 12), st.floats(0.2, 0.9), seeds)
def test_small_graphs_take_their_chromatic_number(size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    found = colour(graph)
    check(graph, found)
    assert (found.cost, found.optimal) == (chromatic_number(graph), True)


@given(st.integers(1, 6), st.integers(1, 4), seeds)
def test_each_search_alone_agrees_with_trying_everything_under_any_rules(size, colours, seed):
    chance, graph = np.random.default_rng(seed), nx.gnp_random_graph(size, 0.4, seed)
    clashes = clashes_of(graph)
    edges = clashes.ours[np.array(graph.edges, int).reshape(-1, 2)].tolist()
    tier = chance.integers(0, 2, size, np.int32)
    rooms = chance.integers(1, 3, (colours, 2), np.int32).cumsum(axis=1, dtype=np.int32)[:, ::-1].copy()
    palette = Palette(chance.random((size, colours)) < 0.85, tier, rooms, np.arange(size, dtype=np.int32))

    def obeys(chosen):
        needs = [[tier[node] for node in range(size) if chosen[node] == c] for c in range(colours)]
        return (
            all(chosen[one] != chosen[other] for one, other in edges)
            and all(palette.allowed[node, c] for node, c in enumerate(chosen))
            and all(len(held) <= rooms[c, 0] and sum(held) <= rooms[c, 1] for c, held in enumerate(needs))
        )

    possible = any(map(obeys, product(range(colours), repeat=size)))
    exact = Backtracking(clashes.first, clashes.head, palette, np.zeros(0, np.int32))
    tabu = TabuSearch(clashes.first, clashes.head, palette, np.zeros(size, np.int32))
    Deadline().run(exact)
    assert (not exact.refuted, tabu.advance(50_000)) == (possible, possible)
    assert not possible or (obeys(exact.found) and obeys(tabu.found))


@pytest.mark.parametrize(("size", "density", "parts"), [(30, 0.8, 1), (90, 0.3, 1), (30, 0.4, 3), (300, 0.02, 1)])
def test_the_clique_is_a_largest_one_however_the_work_is_sliced(size, density, parts):
    pieces = [nx.gnp_random_graph(size, density, seed) for seed in range(parts)]
    graph = nx.complement(nx.disjoint_union_all(map(nx.complement, pieces))) if parts > 1 else pieces[0]
    clashes = clashes_of(graph)
    cliques = MaxClique(clashes.first, clashes.head, int(clashes.depth.max()))
    while not cliques.advance(50):
        pass
    assert all(graph.has_edge(*pair) for pair in combinations(clashes.given[cliques.members], 2))
    assert cliques.size == sum(max(map(len, nx.find_cliques(piece))) for piece in pieces)


@pytest.mark.parametrize(
    ("graph", "colours", "why"),
    [
        (nx.mycielski_graph(5), 5, "backtracking shows that 4 colours cannot"),
        (queens(6), 7, "backtracking shows that 6 colours cannot"),
        (nx.cycle_graph(20_001), 3, "a cycle of odd length"),
        (nx.complete_graph(70), 70, "70 nodes all clash"),
        (nx.complete_multipartite_graph(*[2] * 70), 70, "70 nodes all clash"),
        (nx.empty_graph(3), 1, "no two nodes clash"),
    ],
)
def test_the_answer_says_why_no_fewer_colours_do_and_is_the_same_each_time(graph, colours, why):
    found = colour(graph)
    check(graph, found)
    assert (found.cost, found.optimal) == (colours, True)
    assert why in found.why
    assert colour(graph) == found


def test_every_kind_of_graph_is_taken_whatever_its_costs_and_directions():
    tails, heads = [0, 1, 2, 2], [1, 2, 0, 3]
    for graph in (
        {0: {1: 2.5}, 1: {2: -1}, 2: {0: np.inf, 3: 0}},
        {0: [1, 1], 1: [0, 2], 2: {0, 3}},
        nx.MultiDiGraph([(*edge, {"length": 3, "year": 1990}) for edge in zip(tails, heads, strict=True)]),
        sparse.csr_array((np.ones(4), (tails, heads)), shape=(4, 4)),
        pd.DataFrame({"from": tails, "to": heads, "year": 1990}),
        clew.Graph.from_edges(tails, heads, directed=True),
    ):
        found = colour(graph)
        check(nx.Graph(zip(tails, heads, strict=True)), found)
        assert (found.cost, sorted(map(len, found.groups))) == (3, [1, 1, 2])


@pytest.mark.parametrize("graph", [[(0, 1)], np.ones((2, 2)), "map.col"])
def test_what_is_no_graph_is_told_how_to_become_one(graph):
    with pytest.raises(clew.BadInput, match=r"cannot colour .*from_edges"):
        colour(graph)


@given(st.integers(0, 30), st.floats(0, 0.5), seeds)
def test_renumbering_keeps_each_edge_once_and_puts_the_cores_first(size, density, seed):
    edges = np.random.default_rng(seed).integers(0, size, (int(density * size**2), 2))
    graph, clashes = nx.empty_graph(size), Clashes(size, *edges.T)
    graph.add_edges_from((one, other) for one, other in clashes.ours[edges].tolist() if one != other)
    assert [part.tolist() for part in np.split(clashes.head, clashes.first)[1:-1]] == [sorted(graph[n]) for n in graph]
    assert clashes.depth.tolist() == list(nx.core_number(graph).values()) == sorted(clashes.depth, reverse=True)


def test_a_loop_is_ignored_and_the_answer_says_so():
    found = colour({"a": ["a", "b"]})
    assert found.cost == 2
    assert "the loop at 1 node is ignored" in found.why


def test_a_large_mesh_takes_two_colours_without_any_search():
    cells = np.random.default_rng(0).permutation(300 * 300).reshape(300, 300)
    tails, heads = np.r_[cells[1:].flat, cells[:, 1:].flat], np.r_[cells[:-1].flat, cells[:, :-1].flat]
    found = colour(clew.Graph.from_edges(tails, heads, directed=False), timeout=0)
    colours = np.array(list(found.colours.values()))
    assert (found.cost, found.optimal, (colours[tails] != colours[heads]).all()) == (2, True, True)


def test_out_of_time_gives_the_best_so_far_and_a_true_bound():
    graph = nx.mycielski_graph(8)
    found = colour(graph, timeout=0.02)
    check(graph, found)
    assert found.bound < 8 <= found.cost
    assert "not proven best" in repr(found)


def test_ctrl_c_hands_over_the_best_so_far(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Deadline, "check", interrupt)
    with pytest.raises(Interrupted) as caught:
        colour(graph := nx.mycielski_graph(8))
    check(graph, caught.value.best)


@pytest.mark.parametrize("heading", ["p edge 4 2", "p col 4 4", ""])
def test_a_col_file_is_a_two_way_graph_however_it_counts_its_edges(tmp_path, heading):
    (tmp_path / "g.col").write_text(f"c it's a path\n{heading}\nn 1 5\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n")
    graph = clew.read(tmp_path / "g.col")
    assert (len(graph.nodes), graph.edge_count, clew.route(graph, 3, 1).steps) == (4 if heading else 3, 2, 2)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("p edge 3 3\ne 1 2\n", "cut short"), ("p edge 2 1\ne 1 3\n", "beyond the 2"), ("e 1 2\nx 1\n", "line 2")],
)
def test_a_damaged_col_file_is_refused(tmp_path, text, fault):
    (tmp_path / "g.col").write_text(text)
    with pytest.raises(clew.BadInput, match=fault):
        clew.read(tmp_path / "g.col")


def test_the_published_graphs_take_their_known_numbers(data):
    folder = data / "combinatorial" / "colouring"
    for row in csv.DictReader((folder / "chromatic.csv").read_text().splitlines()):
        if row["file"] not in ("DSJC125.5.col", "queen8_8.col"):  # these take long, and are in the benchmarks
            lines = map(str.split, (folder / row["file"]).read_text().splitlines())
            graph = nx.Graph((int(words[1]), int(words[2])) for words in lines if words[:1] == ["e"])
            graph.add_nodes_from(range(1, int(row["vertices"]) + 1))
            found = colour(clew.read(folder / row["file"]), timeout=60)
            check(graph, found)
            assert (found.cost, found.optimal) == (int(row["chromatic_number"]), True)
