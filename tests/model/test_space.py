"""The contract of a space: users' own spaces, the parts of a grid, and what users see of both."""

import doctest
import inspect
import math
import re
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pytest

import clew
from clew.files.readers import READERS
from clew.spaces.grids.neighbourhoods import Neighbourhood

EXAMPLES = Path(__file__).parents[2] / "examples"


class Clock(clew.Space):
    start, goal = 0, 10

    def successors(self, hour):
        return {(hour + 1) % 12: 2, (hour + 5) % 12: 3}


class ListedClock(Clock):
    nodes = range(12)


def test_a_space_without_a_list_of_nodes_says_what_needs_one():
    assert clew.route(Clock()).nodes == [0, 5, 10]
    for needy in clew.prepare, clew.matrix, lambda space: clew.distances(space, reverse=True):
        with pytest.raises(clew.BadInput, match="space"):
            needy(Clock())
        needy(ListedClock())


def test_a_users_space_is_asked_afresh_and_is_the_space_of_its_results():
    for clock in Clock(), ListedClock():
        assert clew.route(clock).space is clock
        clock.successors = lambda hour: [(hour + 1) % 12]
        assert clew.route(clock).cost == 10


def test_a_mistake_in_a_users_space_is_never_a_false_no_route():
    class Leaky(Clock):
        nodes = range(6)

    class Silent(clew.Space):
        def expand(self, node):
            return [node + 1]

    with pytest.raises(clew.BadInput, match="not among"):
        clew.route(Leaky(), 0, 3)
    with pytest.raises(clew.BadInput, match="give it a method successors"):
        clew.route(Silent(), 0, 3)
    with pytest.raises(TypeError, match="subclass Space"):
        type("Portals", (clew.Grid,), {"successors": lambda self, node: []})


def test_the_spaces_of_clew_list_their_successors():
    assert clew.Grid([".3", "#."]).successors((0, 0)) == {(0, 1): 2}
    assert clew.Graph({0: [(1, 4), (1, 2)]}).successors(0) == {1: 2}
    assert clew.Puzzle("1 2 / 3 0").successors((1, 2, 3, 0)) == {(1, 0, 3, 2): 1, (1, 2, 0, 3): 1}


def test_a_new_neighbourhood_gets_no_method_or_heuristic_that_was_made_for_another():
    grid = clew.Grid(np.ones((9, 9), bool), diagonal=True)
    moves = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]
    skewed = grid.but(moves=Neighbourhood(moves, grid.moves.strides, (1, 1), [1 << bit for bit in range(6)]))
    route = clew.route(skewed, (0, 0), (8, 8))
    assert (route.cost, route.verify()) == (16, True)
    assert {trial.method for trial in clew.compare(skewed, (0, 0), (8, 8))}.isdisjoint({"jps", "astar", "leftturn"})


def test_no_index_or_table_outlives_the_costs_that_it_was_made_for():
    graph = clew.prepare({0: {1: 1, 2: 5}, 1: {2: 1}})
    assert clew.route(graph.with_costs({(1, 2): math.inf}), 0, 2).cost == 5
    grid = clew.Grid(np.ones((3, 3), bool), diagonal=True)
    assert clew.route(grid, (0, 0), (2, 2)).steps == 2
    assert clew.route(grid.with_cells({(1, 1): False}), (0, 0), (2, 2)).steps == 4


def test_results_and_queries_never_change():
    route = clew.route(["S.G"])
    for thing, name in (route, "cost"), (route, "nodes"), (route, "steps"), (route.query, "limit"):
        with pytest.raises(AttributeError):
            setattr(thing, name, 0)


def test_a_route_has_only_what_its_space_can_tell():
    assert not any(hasattr(clew.route({0: [1]}, 0, 1), name) for name in ("corners", "moves", "streets", "geometry"))
    assert clew.tour(["..."], [(0, 0), (0, 2)]).corners == [(0, 0), (0, 2), (0, 0)]


def test_dir_shows_only_public_names():
    maze = clew.read(EXAMPLES / "maze.txt")
    for thing in clew.Grid([".."]), maze, clew.Graph({0: [1]}), clew.route(maze), clew.distances(maze):
        names = set(dir(thing))
        assert len(names) < 36, names
        assert names.isdisjoint({"binding", "query", "tree", "assemble", "internal"})
        assert not [name for name in names if name.startswith("_")]


@pytest.mark.parametrize("name", sorted(set(dir(clew)) - {"constraints"}))
def test_every_public_name_has_an_example(name):
    assert doctest.DocTestParser().get_examples(getattr(clew, name).__doc__)


@pytest.mark.parametrize("kind", sorted(READERS.keys() - {"saved"}))
def test_the_help_of_read_lists_each_kind_with_its_options(kind):
    (row,) = re.findall(rf"^    {kind} .*(?:\n {{20}}.*)*", clew.read.__doc__, re.MULTILINE)
    assert set(list(inspect.signature(resolve_name(READERS[kind][0])).parameters)[1:]) <= set(re.findall(r"\w+", row))
