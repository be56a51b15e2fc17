import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import QUEUES, cheapest, cost_or_inf, fields, grid_graph

SIDES = st.integers(3, 24)


@given(SIDES, SIDES, st.integers(0, 999))
def test_a_perfect_maze_of_any_size_is_a_tree_that_fills_it(width, height, seed):
    maze = clew.Maze.generate(width, height, seed=seed)
    assert maze.shape == (height, width)
    assert nx.is_tree(grid_graph(maze.costs).to_undirected())
    assert maze.open[1 : height - 1 : 2, 1 : width - 1 : 2].all()
    assert (maze.start[0], maze.goal[0]) == (0, height - 1)


def test_braiding_opens_dead_ends():
    def dead_ends(braid):
        graph = grid_graph(clew.Maze.generate(41, 41, seed=1, braid=braid).costs)
        return sum(degree == 1 for _, degree in graph.out_degree) - 2  # the two gaps

    assert 0 == dead_ends(1) < dead_ends(0.5) < dead_ends(0)


def test_a_seed_fixes_the_maze():
    first, same, other = (clew.Maze.generate(21, 21, seed=seed).open for seed in (4, 4, 5))
    assert np.array_equal(first, same)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("arguments", [{"width": 2}, {"width": 3.5}, {"width": 10**9}, {"braid": 2}])
def test_an_impossible_maze_is_refused(arguments):
    with pytest.raises(clew.BadInput):
        clew.Maze.generate(**{"width": 9, "height": 9} | arguments)


@given(fields(values=[1]), st.sampled_from(["dijkstra", "astar"]), st.sampled_from(QUEUES))
def test_the_graph_of_junctions_keeps_every_length(field, method, queue):
    costs, start, goal = field
    junctions = clew.Maze(costs < np.inf, start, goal).junctions()
    assert cost_or_inf(junctions, method=method, queue=queue) == cheapest(grid_graph(costs), start, goal)


def test_junctions_are_corners_forks_and_dead_ends():
    junctions = clew.Maze(["#.#####", "#.....#", "#.###.#", "#####.#"]).junctions()
    assert junctions.nodes == [(0, 1), (1, 1), (1, 5), (2, 1), (3, 5)]
    assert (clew.route(junctions).nodes, clew.route(junctions).cost) == ([(0, 1), (1, 1), (1, 5), (3, 5)], 7)


@pytest.mark.parametrize(("name", "steps"), [("perfect2k", 24_668), ("braid2k", 4572), ("combo6k", 19_194)])
def test_published_mazes_take_their_known_steps(data, name, steps):
    assert clew.route(clew.read(data / "mazes" / f"{name}.png")).steps == steps


@pytest.mark.parametrize("name", ["tiny", "small", "normal", "braid200", "combo400", "braid2k"])
def test_every_exact_method_and_queue_agrees(data, name):
    maze = clew.read(data / "mazes" / f"{name}.png")
    spaces, methods = (maze, maze.junctions()), ("dijkstra", "astar", "bidirectional")
    costs = {
        clew.route(space, method=method, queue=queue).cost for space in spaces for method in methods for queue in QUEUES
    }
    assert costs | {clew.route(maze, method="bfs", queue=queue).cost for queue in QUEUES} == {clew.route(maze).cost}


@pytest.mark.parametrize("seed", range(5))
def test_the_wall_follower_walks_the_junctions_as_it_walks_the_cells(seed):
    maze = clew.Maze.generate(15, 11, seed=seed, braid=0.4)
    graph = maze.junctions()
    on_cells, on_junctions = (clew.route(space, method="leftturn", trace=True) for space in (maze, graph))
    assert on_junctions.nodes == [cell for cell in on_cells.nodes if cell in graph.nodes]
    assert (on_junctions.cost, on_junctions.optimal) == (on_cells.cost, False)
    assert set(on_junctions.nodes[:-1]) <= set(on_junctions.explored)
