import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import QUEUES, cheapest, multigraphs

WHOLE = st.just(st.integers(0, 4))


def textbook(graph, start, goal, guess):
    """A* with a list that is sorted again for every step, as on a blackboard."""
    costs, waiting, turns = {start: 0}, {start: 0}, itertools.count(1)

    def frontier():
        ranked = sorted(waiting, key=lambda node: (costs[node] + guess[node], guess[node], waiting[node]))
        return [(costs[node] + guess[node], node) for node in ranked]

    while waiting and (node := frontier()[0][1]) != goal:
        del waiting[node]
        improved = []
        for other, edge in graph[node].items():
            if costs[node] + edge["weight"] < costs.get(other, math.inf):
                improved.append((other, costs.get(other, math.inf), costs[node] + edge["weight"]))
                costs[other], waiting[other] = improved[-1][2], next(turns)
        yield node, costs[node], improved, frontier()


@given(multigraphs(12, WHOLE, True), st.sampled_from(["heap", "fibonacci"]), st.booleans(), st.data())
def test_the_steps_are_the_textbooks(graph, queue, guided, data):
    graph = nx.DiGraph(graph)
    guess = {node: data.draw(st.integers(0, 5)) * guided * (node != 1) for node in graph}
    options = {"guess": guess} if guided else {"method": "dijkstra"}
    taken = list(clew.steps(graph, 0, 1, queue=queue, **options))
    assert [(s.node, s.cost, s.improved, s.frontier) for s in taken[::-1]][::-1] == [*textbook(graph, 0, 1, guess)]
    assert [step.guess for step in taken] == [guess[step.node] if guided else None for step in taken]


@pytest.mark.parametrize("queue", QUEUES)
@pytest.mark.parametrize(
    "method", ["bfs", "dfs", "greedy", "dijkstra", "astar", "bidirectional", "bellmanford", "jps", "leftturn"]
)
def test_every_method_on_the_loop_accounts_for_its_frontier(method, queue):
    grid = clew.Grid(["S..#...", ".#.#.#.", ".#...#G"], diagonal=method == "jps")
    waiting, reached = [{grid.start}, {grid.goal}], set()
    for step in clew.steps(grid, method=method, queue=queue):
        waiting[step.backward].remove(step.node)
        waiting[step.backward] |= {node for node, _, _ in step.improved}
        assert {node for _, node in step.frontier} == waiting[step.backward]
        reached |= {step.node, *waiting[step.backward]}
    assert grid.goal in reached


@given(multigraphs(costs=WHOLE), st.sampled_from(QUEUES))
def test_the_last_cost_given_to_the_goal_is_the_cheapest(graph, queue):
    taken = clew.steps(graph, 0, 1, method="dijkstra", queue=queue)
    costs = [new for step in taken for node, _, new in step.improved if node == 1]
    assert [math.inf, *costs][-1] == cheapest(graph, 0, 1)


def test_breadth_first_is_first_in_first_out():
    tree = nx.balanced_tree(3, 3)
    assert [step.node for step in clew.steps(tree, 0, 39)] == list(range(13))


def test_an_endless_space_is_asked_no_further_than_its_steps_are():
    asked = set()

    def successors(number):
        asked.add(number)
        return [number + 1, 2 * number]

    assert [step.node for step in itertools.islice(clew.steps(successors, 1, -1), 3)] == [1, 2, 3]
    assert asked == {1, 2, 3}
    assert sum(1 for _ in itertools.islice(clew.steps(successors, 1, -1, queue="fibonacci"), 6000)) == 6000


def test_what_has_no_steps_is_refused_at_once():
    with pytest.raises(clew.BadInput, match="keeps no frontier"):
        clew.steps(clew.Puzzle("1 2 / 0 3"), method="idastar")
    with pytest.raises(clew.NegativeCycle):
        clew.steps({0: {1: -2}, 1: {0: 1}}, 0, 1)


def test_a_dict_of_guesses_may_leave_out_only_the_goal():
    trails = {"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}
    assert clew.route(trails, "hut", "pass", guess={"hut": 4, "lake": 3}).method == "astar"
    with pytest.raises(clew.BadInput, match="no entry for 'lake'"):
        clew.route(trails, "hut", "pass", guess={"hut": 4})


@pytest.mark.parametrize("side", [1, 2, 5, 20])
def test_a_layout_keeps_neighbours_near_and_nodes_apart(side):
    lattice = nx.grid_2d_graph(side, side)
    lattice.add_nodes_from("ab")
    points = dict(zip(lattice, clew.Graph(lattice).layout(), strict=True))
    assert all(np.hypot(*points[one] - points[other]) < 2 for one, other in lattice.edges)
    assert len({tuple(point.round(2)) for point in points.values()}) == len(lattice)
