import math
import pickle
import struct
from contextlib import suppress
from pathlib import Path
from unittest import mock

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xxhash import xxh3_64

import clew
from clew.files.store import HEAD
from tests.oracles import cheapest, cost_or_inf, fields, grid_graph

EXAMPLES = Path(__file__).parents[3] / "examples"
MOVES = st.sampled_from([{}, {"diagonal": True}, {"diagonal": True, "cut_corners": True}])


def blocks(seed, most=24):
    """Open ground with rectangles and specks of wall."""
    chance = np.random.default_rng(seed)
    cells = chance.random(chance.integers(1, most, 2)) > chance.choice([0, 0.03, 0.1, 0.3])
    for row, column, height, width in chance.integers(0, [most, most, 7, 7], (chance.integers(6), 4)):
        cells[row : row + height, column : column + width] = False
    cells[0, 0] = True
    return cells


def assert_as_the_oracle(grid, graph, seed):
    nodes = list(graph)
    nodes = [nodes[place] for place in np.random.default_rng(seed).permutation(len(nodes))[:7]]
    trees = [nx.single_source_dijkstra_path_length(graph, start) for start in nodes]
    expected = np.array([[tree.get(goal, math.inf) for goal in nodes] for tree in trees])
    for (row, column), cost in np.ndenumerate(expected):
        if cost == math.inf:
            assert cost_or_inf(grid, nodes[row], nodes[column]) == cost
            continue
        route = clew.route(grid, nodes[row], nodes[column])
        assert (route.method, route.nodes[0], route.nodes[-1]) == ("hierarchy", nodes[row], nodes[column])
        assert (route.cost, nx.path_weight(graph, route.nodes, "weight")) == pytest.approx((cost, cost))
    np.testing.assert_allclose(clew.matrix(grid, nodes), expected)
    assert cost_or_inf(grid, set(nodes[:2]), set(nodes[-2:])) == pytest.approx(expected[:2, -2:].min())
    toward = clew.distances(grid, nodes[0], reverse=True)
    np.testing.assert_allclose([np.asarray(toward)[node] for node in nodes], expected[:, 0])


@given(st.integers(0, 2**32), MOVES, st.sampled_from([(1, 1), (1, 1), (2, 0.7)]))
def test_a_plain_grid_is_exact(seed, moves, cell_size):
    cells = blocks(seed)
    graph = grid_graph(np.where(cells, 1, np.inf), cell_size=cell_size, **moves)
    assert_as_the_oracle(clew.prepare(clew.Grid(cells, cell_size=cell_size, **moves)), graph, seed)


@given(fields() | fields(3, 4), MOVES, st.sampled_from(["mean", "entry"]))
def test_any_other_grid_is_exact(field, moves, charge):
    grid = clew.prepare(clew.Grid(field[0], wall=np.inf, charge=charge, **moves))
    assert_as_the_oracle(grid, grid_graph(field[0], charge=charge, **moves), 0)


@pytest.mark.parametrize(
    "ways",
    [
        {"hex": "odd-r"},
        {"hex": "even-q"},
        *({"diagonal_cost": cost, "cut_corners": cut} for cost in (0.5, 1, 2, 3) for cut in (False, True)),
        {"links": {((0, 0), (11, 12)): 0.5, ((11, 12), (0, 0)): 9}},
    ],
    ids=str,
)
def test_every_way_to_move_is_exact(ways):
    cells = np.random.default_rng(4).random((12, 13)) > 0.25
    cells[0, 0] = cells[11, 12] = True
    grid, graph = clew.Grid(cells, **ways), nx.DiGraph()
    for node in map(tuple, np.argwhere(cells).tolist()):
        graph.add_node(node)
        graph.add_weighted_edges_from((node, *step) for step in grid.successors(node).items())
    assert_as_the_oracle(clew.prepare(grid), graph, 1)


@given(fields(most=14), MOVES, st.sampled_from(["mean", "entry"]))
def test_landmarks_keep_routes_exact_where_no_hierarchy_pays(field, moves, charge):
    costs, start, goal = field
    with mock.patch("clew.spaces.grids.index.build_index", return_value=None):
        grid = clew.prepare(clew.Grid(costs, charge=charge, **moves))
    expected = cheapest(grid_graph(costs, charge=charge, **moves), start, goal)
    assert cost_or_inf(grid, start, goal, method="astar") == pytest.approx(expected)


def test_large_terrain_is_guided_by_landmarks_until_it_changes(tmp_path):
    rows, columns = np.mgrid[:130, :130]
    hills = clew.Grid.from_elevation(90 * np.sin(rows / 9) * np.cos(columns / 13), 30, links={((0, 0), (9, 9)): 50})
    clew.prepare(hills).save(tmp_path / "hills.clew")
    prepared, ends = clew.read(tmp_path / "hills.clew"), ((20, 5), (110, 120))
    before, after = clew.route(hills, *ends), clew.route(prepared, *ends)
    assert (after.cost, after.verify(), "landmarks" in after.why) == (pytest.approx(before.cost), True, True)
    assert after.expanded < before.expanded / 2
    assert "landmarks" not in clew.route(prepared.with_cells({(50, 50): 0}), *ends).why
    assert clew.route(prepared, *ends, avoid=after.nodes[40:60]).verify()


def test_a_grid_without_an_index_says_so_until_it_changes():
    grid = clew.prepare(clew.prepare(clew.Grid(["S..", "..G"], turn_cost=1)))
    assert (clew.route(grid).cost, len(clew.route(grid).notes)) == (4, 1)
    assert grid.with_cells({(1, 0): False}).notes == ()


@pytest.mark.parametrize("moves", [{}, {"diagonal": True}, {"diagonal": True, "cut_corners": True}])
def test_a_large_plain_grid_fills_a_matrix_from_its_index(moves, monkeypatch):
    cells = np.kron(np.random.default_rng(1).random((20, 14)) > 0.25, np.ones((3, 7), bool))
    grid, places = clew.Grid(cells, **moves), np.random.default_rng(0).choice(np.argwhere(cells), 30).tolist()
    expected, prepared = clew.matrix(grid, places), pickle.loads(pickle.dumps(clew.prepare(grid)))
    np.testing.assert_allclose(clew.matrix(prepared, places, places[:1]), expected[:, :1])
    monkeypatch.delattr("clew.queries.matrix.Job._search")
    np.testing.assert_allclose(clew.matrix(prepared, places), expected)
    np.testing.assert_allclose(clew.matrix(prepared, places, places[:20]), expected[:, :20])


@pytest.mark.parametrize("dear", [1, 2])
def test_a_changed_grid_never_answers_from_the_old_index(dear):
    costs = np.ones((5, 7))
    costs[2, 1:6], costs[4, 6] = np.inf, dear
    plain, ends = clew.Grid(costs, True), ((0, 1), (4, 2))
    prepared = clew.prepare(plain)
    for change in {(2, 2): 1}, {(2, 0): np.inf}, {(2, 0): 50}:
        assert clew.route(prepared.with_cells(change), *ends).cost == clew.route(plain.with_cells(change), *ends).cost
    for options in {"avoid": [(2, 0)]}, {"any_angle": True}:
        assert clew.route(prepared, *ends, **options).cost == clew.route(plain, *ends, **options).cost
    avoiding = (clew.matrix(grid, ends, avoid=[(2, 0)]).tolist() for grid in (prepared, plain))
    assert next(avoiding) == next(avoiding)
    assert (clew.route(prepared, *ends).method, clew.route(plain, *ends).method != "hierarchy") == ("hierarchy", True)
    with pytest.raises(clew.NoRoute, match="within the limit"):
        clew.route(prepared, *ends, limit=5)
    with pytest.raises(clew.BadInput, match="prepare it first"):
        clew.route(prepared.with_cells({(0, 0): False}), *ends, method="hierarchy")


def on_earth():
    from rasterio import Affine

    place = {"transform": Affine(0.01, 0, 8, 0, -0.01, 47), "crs": "EPSG:4326"}
    return clew.Grid(np.arange(1.0, 21).reshape(4, 5), charge="entry", **place)


SPACES = {
    "text": lambda: clew.Grid(["S.#..", "..#.G", "....."], True, cut_corners=True, cell_size=(2, 3)),
    "clearance": lambda: clew.Grid(np.pad([[0]], 4, constant_values=3), wall=0, clearance=1),
    "layers": lambda: clew.Grid(np.arange(1, 28).reshape(3, 3, 3), True, charge="entry"),
    "terrain": lambda: clew.Grid.from_elevation(np.arange(20.0).reshape(4, 5) ** 1.5 - 9, 50, max_slope=30),
    "map": on_earth,
    "hexagons": lambda: clew.Grid(["S.#..", "..#.G", "....."], hex="even-q"),
    "priced": lambda: clew.Grid(["S.#..", "..#.G", "....."], diagonal_cost=1.25),
    "linked": lambda: clew.Grid(["S.#..", "..#.G"], links={((0, 1), (0, 3)): 7, ((0, 3), (0, 1)): 2}),
    "turning": lambda: clew.Grid(["S....", "..#.G", "....."], turn_cost=2.5),
    "generated": lambda: clew.Maze.generate(11, 9, seed=1),
    "typed": lambda: clew.read(EXAMPLES / "rooms.txt"),
    "pictured": lambda: clew.read(EXAMPLES / "maze.png"),
}


@pytest.mark.parametrize("treat", [clew.prepare, lambda grid: grid], ids=["prepared", "as it is"])
@pytest.mark.parametrize("kind", SPACES)
def test_a_grid_comes_back_as_it_was(tmp_path, kind, treat):
    grid = treat(SPACES[kind]())
    grid.save(tmp_path / "grid.clew")
    again = clew.read(tmp_path / "grid.clew")
    assert (type(again), repr(again), again.start, again.goal) == (type(grid), repr(grid), grid.start, grid.goal)
    ends = grid.codec.nodes_at(grid.codec.every()[[0, -1]]) if grid.start is None else [grid.start, grid.goal]
    before, after = clew.route(grid, *ends), clew.route(again, *ends)
    assert (after.to_json(), after.verify()) == (before.to_json(), True)
    assert clew.route(SPACES[kind](), *ends).cost == pytest.approx(after.cost)
    assert kind == "layers" or after.draw() == before.draw()
    assert kind != "map" or after.__geo_interface__ == before.__geo_interface__
    np.testing.assert_array_equal(*(space.with_cells({ends[0]: 7}).costs for space in (grid, again)))


@pytest.mark.parametrize("rows", [["S#..", "...G"], ["S#2.", "...G"]], ids=["plain", "weighted"])
def test_a_file_with_a_forged_checksum_crashes_nothing(tmp_path, rows):
    clew.prepare(clew.Grid(rows, True)).save(tmp_path / "grid.clew")
    whole, refused = (tmp_path / "grid.clew").read_bytes(), 0
    for place in range(HEAD.size + HEAD.unpack_from(whole)[2] + 3 & ~3, len(whole), 12):
        forged = bytearray(whole)
        struct.pack_into("<i", forged, place, (2, 2**30, -1)[place % 5 % 3])
        struct.pack_into("<Q", forged, HEAD.size - 8, xxh3_64(forged[HEAD.size :]).intdigest())
        (path := tmp_path / f"{place}.clew").write_bytes(forged)
        refused += 1
        with suppress(clew.ClewError):
            refused -= len(clew.route(clew.read(path)).nodes) > 0
    assert refused


def test_a_grid_is_not_saved_under_the_name_of_a_picture(tmp_path):
    with pytest.raises(clew.BadInput, match=r"end the name in \.clew"):
        clew.Grid(["S.G"]).save(tmp_path / "grid.png")


def test_the_command_prepares_a_maze_for_the_others(shell):
    assert shell("prepare", EXAMPLES / "field.txt", "field.clew", "--diagonal").code == 0
    assert "hierarchy" in shell("route field.clew").out
