import heapq
import itertools
import json
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew.search.mapf import solving
from tests.oracles import fields, grid_graph

SIDING = ["...", "#.#"]
SWAP = [(0, 0), (0, 2)], [(0, 2), (0, 0)]


def collide(before, after):
    return len(set(after)) < len(after) or any(
        (a, b) == (d, c) for (a, b), (c, d) in itertools.combinations(zip(before, after, strict=True), 2)
    )


def check(graph, starts, goals, plan):
    """Replay a plan by the rules as the manual states them."""
    ticks = [[route[min(tick, len(route) - 1)] for route in plan.routes] for tick in range(plan.makespan + 1)]
    assert (ticks[0], ticks[-1]) == (list(starts), list(goals))
    for before, after in itertools.pairwise(ticks):
        assert not collide(before, after)
        assert all(here == there or graph.has_edge(here, there) for here, there in zip(before, after, strict=True))
    assert all(len(route) == 1 or route[-2] != route[-1] for route in plan.routes)
    assert plan.cost == sum(len(route) - 1 for route in plan.routes)
    assert plan.bound == sum(nx.shortest_path_length(graph, *ends) for ends in zip(starts, goals, strict=True))
    assert plan.optimal == (plan.cost == plan.bound)
    assert plan.verify()


def least_cost(graph, starts, goals):
    """Dijkstra over all agents' places, and which of them have stopped for good. None if there is no plan."""
    queue, seen = [(0, tuple(starts), (False,) * len(starts))], set()
    while queue:
        cost, places, stopped = heapq.heappop(queue)
        if all(stopped):
            return cost
        if (places, stopped) in seen:
            continue
        seen.add((places, stopped))
        for agent, place in enumerate(places):
            if place == goals[agent]:
                heapq.heappush(queue, (cost, places, (*stopped[:agent], True, *stopped[agent + 1 :])))
        choices = [{place} if done else {place, *graph[place]} for place, done in zip(places, stopped, strict=True)]
        for after in itertools.product(*choices):
            if (after, stopped) not in seen and not collide(places, after):
                heapq.heappush(queue, (cost + stopped.count(False), after, stopped))
    return None


def ends_on(graph, agents, seed):
    chance, nodes = np.random.default_rng(seed), list(graph)
    return ([nodes[place] for place in chance.permutation(len(nodes))[:agents]] for _ in range(2))


@settings(max_examples=2 * settings.default.max_examples)
@given(st.integers(0, 2**32), st.integers(2, 4), st.booleans())
def test_a_plan_is_found_exactly_when_brute_force_finds_one(seed, agents, directed):
    graph = nx.random_labeled_tree(4 + seed % 3, seed=seed)
    graph.add_edges_from(np.random.default_rng(seed).integers(len(graph), size=(seed % 5 // 2, 2)).tolist())
    if directed:
        graph = graph.to_directed()
        graph.remove_edge(*list(graph.edges)[seed % len(graph)])
    starts, goals = ends_on(graph, agents, seed)
    if (least := least_cost(graph, starts, goals)) is None:
        with pytest.raises(clew.NoRoute):
            clew.agents(graph, starts, goals)
    else:
        plan = clew.agents(graph, starts, goals)
        check(graph, starts, goals, plan)
        assert plan.bound <= least <= plan.cost


@given(st.sampled_from([2, 3]).flatmap(lambda axes: fields(axes, 16 // axes)), st.booleans(), st.integers(1, 12))
def test_plans_on_grids_obey_the_rules(field, diagonal, agents):
    graph = grid_graph(field[0], diagonal)
    part = graph.subgraph(max(nx.strongly_connected_components(graph), key=len))
    if min(dict(part.out_degree).values()) > 1:  # with no dead end, a plan is never far to seek
        starts, goals = ends_on(part, min(agents, len(part) // 4), agents)
        check(graph, starts, goals, clew.agents(clew.Grid(field[0], diagonal), starts, goals))


@pytest.mark.parametrize(
    "ways", [{"hex": "odd-q"}, {"links": {((0, 0), (4, 5)): 30, ((4, 5), (0, 0)): np.inf}}], ids=str
)
def test_agents_move_as_their_grid_allows(ways):
    grid = clew.Grid(np.ones((5, 6), bool), **ways)
    graph = nx.DiGraph({node: list(grid.successors(node)) for node in np.ndindex(5, 6)})
    starts, goals = ends_on(graph, 12, 2)
    check(graph, starts, goals, clew.agents(grid, starts, goals))


def test_an_agent_does_not_zigzag_though_diagonals_take_no_longer():
    plan = clew.agents(clew.Grid(np.ones((7, 12), bool), diagonal=True), [(3, 0), (0, 5)], [(3, 11), (2, 5)])
    assert plan.routes == [[(3, column) for column in range(12)], [(0, 5), (1, 5), (2, 5)]]


def test_a_crowd_that_jams_is_moved_together():
    maze = clew.Maze.generate(21, 15, seed=3, braid=1)
    graph = grid_graph(maze.costs)
    starts, goals = ends_on(graph, 60, 1)
    plan = clew.agents(maze, starts, goals)
    check(graph, starts, goals, plan)
    assert plan.method == "lacam"
    assert plan.routes == clew.agents(maze, starts, goals).routes


def test_distances_longer_than_a_byte_still_guide():
    graph = nx.path_graph(600)
    graph.add_edge(300, "siding")
    plan = clew.agents(graph, [0, 599, 1], [599, 0, 598])
    check(graph, [0, 599, 1], [599, 0, 598], plan)


def test_a_timeout_is_spent_on_improvement_and_ends_at_the_bound():
    graph, grid = grid_graph(np.ones((24, 24))), clew.Grid(np.ones((24, 24), bool))
    starts, goals = ends_on(graph, 20, 1)
    first, improved = clew.agents(grid, starts, goals), clew.agents(grid, starts, goals, timeout=20)
    check(graph, starts, goals, improved)
    assert first.cost > improved.cost == improved.bound


def test_a_plan_that_cannot_meet_its_bound_is_returned_at_the_timeout():
    plan = clew.agents(SIDING, *SWAP, timeout=0.05)
    assert (plan.cost, plan.bound, plan.optimal) == (7, 4, False)


def test_two_that_cannot_pass_are_named_among_many():
    graph = nx.union(nx.grid_2d_graph(12, 12), nx.path_graph("abc"))
    starts, goals = ends_on(nx.grid_2d_graph(12, 12), 30, 0)
    with pytest.raises(clew.NoRoute, match="agents 30 and 31 cannot"):
        clew.agents(graph, [*starts, "a", "c"], [*goals, "c", "a"])


def test_an_agent_with_no_way_is_named():
    with pytest.raises(clew.NoRoute, match=r"agent 'bob' has no route from \(0, 1\) to \(0, 3\)") as caught:
        clew.agents(["..#."], {"al": (0, 0), "bob": (0, 1)}, {"bob": (0, 3), "al": (0, 1)})
    assert caught.value.closest.nodes == [(0, 1)]


def test_running_out_of_room_is_no_proof(monkeypatch):
    monkeypatch.setattr(solving, "MOST_ROOM", 1000)
    with pytest.raises(clew.GaveUp, match="a plan may exist"):
        clew.agents(nx.cycle_graph(40), range(6), range(25, 19, -1))


def test_avoided_nodes_are_not_remembered():
    grid = clew.Grid(["...", "...", "..."], diagonal=True)
    around = clew.agents(grid, [(0, 0)], [(2, 2)], avoid=[(1, 1)])
    assert (around.cost, around.verify(), clew.agents(grid, [(0, 0)], [(2, 2)]).cost) == (4, True, 2)
    assert clew.agents(grid.with_cells({(1, 1): False}), [(0, 0)], [(2, 2)]).cost == 4


def test_no_agents_need_no_ticks():
    plan = clew.agents(SIDING, [], [])
    assert (plan.routes, plan.cost, plan.optimal, plan.verify()) == ([], 0, True, True)


@pytest.mark.parametrize(
    ("space", "starts", "goals", "message"),
    [
        (SIDING, [(0, 0), (0, 0)], SWAP[1], r"start of agent 1, \(0, 0\), is also that of agent 0"),
        (SIDING, SWAP[0], [(0, 1), (0, 1)], "goal of agent 1"),
        (SIDING, SWAP[0], [(0, 1)], "there are 2 and 1"),
        (SIDING, set(SWAP[0]), SWAP[1], "a list with one node for each agent"),
        (SIDING, {"a": (0, 0)}, {"b": (0, 1)}, "agent 'a' needs both"),
        (SIDING, [(1, 0)], [(0, 0)], r"start \(1, 0\) is inside a wall"),
        (clew.Grid(SIDING, turn_cost=1), *SWAP, "leave out turn_cost"),
        (lambda number: [number + 1], [0], [3], "on a grid or a graph"),
    ],
)
def test_ends_that_make_no_sense_are_refused(space, starts, goals, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.agents(space, starts, goals)


@pytest.mark.parametrize(
    ("routes", "bound", "message"),
    [
        (["abc", "cba"], 4, "meet at 'b' in tick 1"),
        (["abc", "ccba"], 4, "swap places"),
        (["ac", "cbba"], 4, "step that does not exist"),
        (["abdbc", "ccb"], 4, "from its start to its goal"),
        (["abdbc", "ccba"], 7, "would need 4 ticks"),
    ],
)
def test_verify_refutes_a_wrong_plan(routes, bound, message):
    query = clew.agents(nx.Graph(["ab", "bc", "bd"]), [*"ac"], [*"ca"]).query
    numbers = [np.array([query.codec.number(node, "node") for node in route], np.int32) for route in routes]
    with pytest.raises(clew.Refuted, match=message):
        clew.Plan(query, [0, 1], numbers, bound, "prioritised").verify()


def test_a_plan_is_a_table_and_can_be_saved(tmp_path):
    plan = pickle.loads(pickle.dumps(clew.agents(["1.9"], {"=ant": (0, 0)}, [(0, 2)])))
    assert plan.to_pandas().to_numpy().tolist() == [["=ant", tick, tick, 0] for tick in range(3)]
    assert (plan.at(99), plan.notes) == ([(0, 2)], ("every step takes one tick, whatever it costs",))
    plan.save(tmp_path / "plan.csv")
    plan.save(tmp_path / "plan.json")
    assert (tmp_path / "plan.csv").read_text().split()[:2] == ["agent,tick,x,y", "'=ant,0,0,0"]
    assert json.loads((tmp_path / "plan.json").read_text())["routes"] == [[{"x": x, "y": 0} for x in range(3)]]
