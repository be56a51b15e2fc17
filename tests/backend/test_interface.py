import inspect
import itertools
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.backend import FUNCTIONS, interface
from tests.oracles import multigraphs

pytestmark = pytest.mark.filterwarnings("ignore:.*cache")
TESTED_APART = {"all_shortest_paths", "dijkstra_predecessor_and_distance", "floyd_warshall_numpy"}


def outcome(function, graph, weight, **arguments):
    """Return a function's result with each path replaced by its ends and cost, or the kind of its error."""

    def settled(value):
        if isinstance(value, Iterator):
            return [settled(item) for item in itertools.islice(value, 20)]
        if isinstance(value, dict):
            return {key: settled(item) for key, item in value.items()}
        if isinstance(value, list):
            return value[-1], nx.path_weight(graph, value, weight) if weight else len(value)
        return tuple(map(settled, value)) if isinstance(value, tuple) else value

    try:
        return settled(function(graph, **arguments))
    except (nx.NetworkXException, ValueError) as error:
        return type(error)


@given(
    multigraphs(most=6, costs=st.just(st.integers(0, 9))),
    st.booleans(),
    st.sampled_from([None, 0, 2.5]),
    st.sampled_from(["weight", None]),
)
def test_every_function_answers_as_networkx_does(graph, simple, cutoff, weight):
    graph = (nx.DiGraph if graph.is_directed() else nx.Graph)(graph) if simple else graph
    for name in set(FUNCTIONS.split()) - TESTED_APART:
        parameters = inspect.signature(getattr(interface, name)).parameters
        given = {"source": 0, "sources": {0}, "target": 1, "cutoff": None if "astar" in name else cutoff}
        arguments = {key: value for key, value in given.items() if key in parameters}
        weighed = weight if "weight" in parameters else None
        extra = {"weight": weight} if "weight" in parameters else {}
        optional = [key for key in ("source", "target") if key in arguments and parameters[key].default is None]
        for left_out in [None, *optional]:
            some = {key: value for key, value in arguments.items() if key != left_out}
            ours, theirs = (
                outcome(
                    lambda graph, backend=backend, name=name, extra=extra, **some: getattr(nx, name)(
                        graph, **some, **extra, backend=backend
                    ),
                    graph,
                    weighed,
                    **some,
                )
                for backend in ("clew", "networkx")
            )
            assert ours == theirs, name


@pytest.mark.parametrize(
    ("cost", "weight"), [(-1, "weight"), (float("inf"), "weight"), (None, "weight"), (1, lambda *_: 1)]
)
def test_what_it_cannot_match_is_declined(cost, weight):
    with pytest.raises(NotImplementedError):
        nx.dijkstra_path(nx.DiGraph([(0, 1, {"weight": cost})]), 0, 1, weight, backend="clew")


def test_a_changed_graph_is_converted_again():
    graph = nx.path_graph(4)
    assert nx.shortest_path(graph, 0, 3, backend="clew") == [0, 1, 2, 3]
    graph.add_edge(0, 3)
    assert nx.shortest_path(graph, 0, 3, backend="clew") == [0, 3]


def test_a_weight_that_is_changed_in_place_counts_where_networkx_keeps_no_cache():
    graph = nx.path_graph(3)
    assert nx.dijkstra_path_length(graph, 0, 2, backend="clew") == 2
    graph[0][1]["weight"] = 5
    with nx.config(cache_converted_graphs=False):
        assert nx.dijkstra_path_length(graph, 0, 2, backend="clew") == 6


def test_importing_networkx_loads_nothing_heavy_of_ours():
    code = "import sys, networkx; print(*sorted(m for m in sys.modules if m.startswith(('clew', 'numpy'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "clew",
        "clew.backend",
        "clew.lazy",
    ]


def test_networkxs_own_tests_pass(tmp_path):
    suites = "networkx.algorithms.shortest_paths", "networkx.algorithms.tests.test_simple_paths"
    settings = {
        "NETWORKX_TEST_BACKEND": "clew",
        "NETWORKX_FALLBACK_TO_NX": "1",
        "PYTHONPATH": os.pathsep.join(map(str, [Path(__file__).parent, Path(clew.__file__).parents[1]])),
    }
    command = [sys.executable, "-m", "pytest", "-q", "-p", "counting", "--pyargs", *suites]
    run = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0
    assert int(re.search(r"(\d+) reached clew", run.stdout)[1]) > 50


def test_a_view_follows_the_graph_behind_it():
    graph = nx.cycle_graph(5)
    view = graph.subgraph(graph)
    assert nx.shortest_path_length(view, 0, 1, backend="clew") == 1
    graph.remove_edge(0, 1)
    assert nx.shortest_path_length(view, 0, 1, backend="clew") == 4


def test_a_cutoff_allows_nothing_for_rounding():
    graph = nx.DiGraph([(0, 1, {"weight": 1.1}), (1, 2, {"weight": 2.2})])
    assert nx.single_source_dijkstra(graph, 0, cutoff=3.3, backend="clew") == ({0: 0, 1: 1.1}, {0: [0], 1: [0, 1]})
    assert nx.dijkstra_predecessor_and_distance(graph, 0, 3.3, backend="clew")[0] == {0: [], 1: [0]}
    with pytest.raises(nx.NetworkXNoPath):
        nx.single_source_dijkstra(graph, 0, 2, cutoff=3.3, backend="clew")
    graph.add_edge(0, 2, weight=3.3)
    assert list(nx.all_shortest_paths(graph, 0, 2, "weight", backend="clew")) == [[0, 2]]


@given(multigraphs(most=6), st.sampled_from(["weight", None]))
def test_ties_and_tables_are_those_of_networkx(graph, weight):
    def answers(backend):
        before, costs = nx.dijkstra_predecessor_and_distance(graph, 0, weight=weight, backend=backend)
        paths = nx.all_shortest_paths(graph, 0, max(costs), weight, backend=backend)
        return {node: sorted(nodes) for node, nodes in before.items()}, costs, sorted(set(map(tuple, paths)))

    assert answers("clew") == answers("networkx")
    assert nx.floyd_warshall_numpy(graph, backend="clew") == pytest.approx(nx.floyd_warshall_numpy(graph))


def conversions(graph, ask, times):
    with nx.config(backend_priority=["clew"]), mock.patch.object(clew, "Graph", wraps=clew.Graph) as converter:
        for _ in range(times):
            ask(graph)
    return converter.call_count


def test_by_priority_a_graph_is_converted_only_once_that_pays():
    def far(graph):
        nx.single_source_dijkstra_path_length(graph, 0)

    assert conversions(nx.path_graph(200), far, 5) == 0
    assert conversions(nx.path_graph(200), far, 40) == 1
    assert conversions(nx.path_graph(200), lambda graph: nx.shortest_path(graph, 0, 199), 200) == 1
    assert conversions(nx.path_graph(200), lambda graph: dict(nx.all_pairs_shortest_path_length(graph)), 1) == 1
    assert conversions(nx.path_graph(200), lambda graph: nx.shortest_path(graph, 0, 3), 300) == 0
    assert conversions(nx.path_graph(200).subgraph(range(150)), far, 20) == 0
    assert conversions(nx.path_graph(200), lambda graph: (far(graph), graph.add_edge(0, 2)), 40) == 0
