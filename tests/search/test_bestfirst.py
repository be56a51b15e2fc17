"""The loop and its queues on graphs large enough to fill blocks, turn the ring and overflow it."""

import _thread
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import clew
from tests.oracles import QUEUES, cost_or_inf

SIZE = 6000
COSTS = {
    "unit": lambda chance, count: np.ones(count),
    "small": lambda chance, count: chance.integers(0, 4, count),
    "twelve magnitudes": lambda chance, count: 10 ** chance.uniform(-6, 6, count),
    "a few giants": lambda chance, count: np.where(chance.random(count) < 0.3, 1e20, chance.random(count)),
    "a few specks": lambda chance, count: np.where(
        chance.random(count) < 0.05, 1e-300, chance.integers(1, 9000, count)
    ),
}


def random_arcs(costs):
    chance = np.random.default_rng(5)
    pairs = np.unique(np.r_[chance.integers(SIZE**2, size=3 * SIZE), np.arange(0, 300)])  # node 0 is a hub
    return sparse.csr_array((COSTS[costs](chance, len(pairs)).astype(float), divmod(pairs, SIZE)), (SIZE, SIZE))


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize("queue", [None, *QUEUES])
def test_every_queue_agrees_with_scipy_on_any_mix_of_costs(costs, queue):
    arcs = random_arcs(costs)
    graph = clew.Graph(arcs)
    for source in 0, 17:
        expected = csgraph.dijkstra(arcs, indices=source)
        np.testing.assert_allclose(clew.distances(graph, source, queue=queue), expected, rtol=1e-12)
        for goal, method in itertools.product(range(5, SIZE, 700), ["dijkstra", "bidirectional"]):
            assert cost_or_inf(graph, source, goal, method=method, queue=queue) == pytest.approx(
                expected[goal], rel=1e-12
            )


@pytest.mark.parametrize("queue", QUEUES)
def test_an_honest_but_erratic_guess_is_exact_with_every_queue(queue):
    arcs = random_arcs("a few specks")
    remaining = csgraph.dijkstra(arcs.T, indices=99)
    guesses = (remaining * np.random.default_rng(1).uniform(0.01, 1, SIZE)).tolist()
    route = clew.route(arcs, 0, 99, guess=guesses.__getitem__, admissible=True, queue=queue)
    assert (route.cost, route.optimal) == (pytest.approx(remaining[0]), True)


def test_greedy_search_goes_the_same_way_with_every_queue():
    graph, guesses = clew.Graph(random_arcs("unit")), np.random.default_rng(2).permutation(SIZE).tolist()
    routes = [
        clew.route(graph, 0, 99, method="greedy", guess=guesses.__getitem__, queue=queue, trace=True)
        for queue in QUEUES
    ]
    assert routes[0].explored == routes[1].explored == routes[2].explored


def test_costs_built_to_defeat_buckets_cause_few_repeats():
    # Most arcs are dear, so buckets are wide; within one, each lap of a long chain improves all the rest of it.
    chain = np.arange(1, 3000)
    tails = np.r_[0 * chain, chain[:-1], np.zeros(60_000, int)]
    heads = np.r_[chain[::-1], chain[1:], np.arange(3000, 63_000)]
    costs = np.r_[3 * chain[::-1], np.ones(len(chain) - 1), np.full(60_000, 1e6)]
    found = clew.distances(clew.Graph.from_edges(tails, heads, costs, directed=True), 0, queue="buckets")
    assert found[2999] == 3 + 2998
    assert found.expanded < 63_000 + 200_000  # without the change to a heap it is over 4 million


def test_threads_that_share_a_space_get_the_answers_of_one():
    graph = clew.Graph(random_arcs("small"))

    def ask(goal):
        return cost_or_inf(graph, 0, goal), clew.distances(graph, goal, limit=4).to_dict()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(200))) == list(map(ask, range(200)))


@pytest.mark.parametrize("method", ["breadthfirst", "dijkstra", "bidirectional"])
def test_a_timeout_gives_up_and_leaves_the_space_usable(method):
    field = clew.Grid(np.ones((900, 900), bool))
    with pytest.raises(clew.GaveUp, match="timeout"):
        clew.route(field, (0, 0), (899, 899), method=method, timeout=0)
    assert clew.route(field, (0, 0), (899, 899), method=method).cost == 1798


def test_ctrl_c_stops_a_search_in_the_middle():
    field, finished = clew.Grid(np.random.default_rng(0).uniform(1, 9, (2500, 2500)), diagonal=True), []
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        finished.append(clew.distances(field, (0, 0), queue="fibonacci"))
    assert not finished
    assert caught.traceback[-1].path.name == "deadline.py"
