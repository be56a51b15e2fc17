import itertools
import math
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cost_or_inf, fields, grid_graph

INF = math.inf
LAYOUTS = "odd-r", "even-r", "odd-q", "even-q"
MOVES = st.sampled_from(
    [{}, {"diagonal": True}]
    + [{"hex": layout} for layout in LAYOUTS]
    + [{"diagonal_cost": cost, "cut_corners": cut} for cost in (0.5, 1, 1.5, 2, 3) for cut in (False, True)]
)


def centre(cell, layout):
    if layout is None:
        return np.array(cell, float)
    line, along = cell if layout.endswith("r") else cell[::-1]
    return np.array([line * 3**0.5 / 2, along + (line % 2 == layout.startswith("odd")) / 2])


def cell_graph(costs, charge, links, hex=None, diagonal_cost=None, **rules):
    """Hexagons are neighbours if their middles lie one apart. A step has a `way`, which a link lacks."""
    plain = grid_graph(costs, charge=charge, **rules | ({"diagonal": True} if diagonal_cost else {}))
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(plain)
    for a, b in itertools.permutations(plain, 2) if hex else plain.edges:
        way, price = centre(b, hex) - centre(a, hex), costs[b] if charge == "entry" else (costs[a] + costs[b]) / 2
        if (length := np.linalg.norm(way)) < 1.01 or not hex:
            graph.add_edge(a, b, weight=price * (diagonal_cost or length if length > 1.01 else 1), way=tuple(way))
    for (a, b), cost in ({ends[::-1]: cost for ends, cost in links.items()} | links).items():
        if cost < INF:
            graph.add_edge(a, b, weight=cost, way=None)
    return graph


def turn(before, after):
    if before is None or after is None:
        return 0
    cosine = np.dot(before, after) / np.linalg.norm(before) / np.linalg.norm(after)
    return math.acos(round(cosine, 12)) / (math.pi / 2)


def least_costs(graph, start, turn_cost):
    best, waiting = {(start, None): 0}, [(start, None)]
    for cell, heading in waiting:
        for _, there, step in graph.out_edges(cell, data=True):
            cost = best[cell, heading] + step["weight"] + (turn_cost and turn_cost * turn(heading, step["way"]))
            if cost < best.get(state := (there, step["way"] if turn_cost else None), INF) - 1e-12:
                best[state] = cost
                waiting.append(state)
    return {cell: cost for (cell, _), cost in sorted(best.items(), key=lambda item: -item[1])}


@st.composite
def levels(draw, most=6, axes=2):
    costs, start, goal = draw(fields(axes, most))
    cell = st.sampled_from(list(map(tuple, np.argwhere(costs < INF).tolist())))
    links = draw(st.dictionaries(st.tuples(cell, cell), st.sampled_from([0, 0.5, 4, INF]), max_size=3))
    rules = draw(MOVES.filter(lambda rules: axes == 2 or "hex" not in rules))
    rules = rules | {"charge": draw(st.sampled_from(["mean", "entry"]))}
    rules["links"] = {(a, b): cost for (a, b), cost in links.items() if a != b}
    return costs, start, goal, rules, draw(st.sampled_from([0, 0, 0.3, 5]))


@given(st.one_of(levels(), levels(most=2, axes=3)))
def test_every_way_to_move_agrees_with_a_plain_search(level):
    costs, start, goal, rules, turn_cost = level
    grid, graph = clew.Grid(costs, turn_cost=turn_cost, **rules), cell_graph(costs, **rules)
    expected = least_costs(graph, start, turn_cost)
    best = pytest.approx(expected.get(goal, INF))
    field = clew.distances(grid, start)
    assert (field.to_dict(), len(field)) == (pytest.approx(expected), len(expected))
    assert clew.distances(grid, goal, reverse=True)[start] == best
    assert clew.matrix(grid, [start], [goal])[0, 0] == best == clew.matrix(grid, [start, goal], [goal])[0, 0]
    for method in "auto", "astar", "dijkstra", "bellmanford", *["bidirectional"] * (not turn_cost):
        assert cost_or_inf(grid, start, goal, method=method) == best
    if goal in expected:
        for route in clew.route(pickle.loads(pickle.dumps(grid)), start, goal), field.route_to(goal):
            assert (route.ends, route.verify(), route.cost_so_far[-1]) == ((start, goal), True, best)
            assert nx.is_path(graph, route.nodes)
        assert min(trial.cost for trial in clew.compare(grid, start, goal) if trial.route) == best


@given(levels(), st.data())
def test_avoided_and_changed_cells_close_links_and_headings(level, data):
    costs, start, goal, rules, turn_cost = level
    cell = data.draw(st.sampled_from(list(np.ndindex(costs.shape))))
    if cell not in (start, goal):
        grid, costs[cell] = clew.Grid(costs, turn_cost=turn_cost, **rules), INF
        rules["links"] = {ends: cost for ends, cost in rules["links"].items() if cell not in ends}
        best = pytest.approx(least_costs(cell_graph(costs, **rules), start, turn_cost).get(goal, INF))
        assert cost_or_inf(grid, start, goal, avoid=[cell]) == best
        assert cost_or_inf(grid.with_cells({cell: INF}), start, goal) == best


@pytest.mark.parametrize("rules", [{}, {"hex": "odd-q"}])
def test_alternatives_with_turn_costs_are_all_the_loop_free_routes(rules):
    costs = np.arange(1.0, 10).reshape(3, 3)
    graph = nx.DiGraph(cell_graph(costs, "mean", {}, **rules))
    expected = [
        nx.path_weight(graph, path, "weight")
        + sum(3 * turn(*ways) for ways in itertools.pairwise(graph.edges[s]["way"] for s in itertools.pairwise(path)))
        for path in nx.all_simple_paths(graph, (0, 0), (1, 1))
    ]
    found = clew.alternatives(clew.Grid(costs, turn_cost=3, **rules), (0, 0), (1, 1))
    assert [route.cost for route in found] == pytest.approx(sorted(expected))


@given(fields(most=30, values=[1]), st.sampled_from([1, 1.25, 1.5, 1.99]), st.booleans())
def test_jump_points_are_exact_at_other_diagonal_costs(field, cost, cut_corners):
    costs, start, goal = field
    grid = clew.Grid(costs, diagonal_cost=cost, cut_corners=cut_corners)
    assert cost_or_inf(grid, start, goal, method="jps") == pytest.approx(clew.distances(grid, start)[goal])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_parts_of_a_hexagonal_grid_are_known_after_a_failure(layout):
    cells = np.random.default_rng(3).random((70, 71)) < 0.48
    grid, places = clew.Grid(cells, hex=layout), list(map(tuple, np.argwhere(cells).tolist()))
    for start, goal in zip(places[::40], places[3::40], strict=False):
        field = clew.distances(grid, start)
        assert cost_or_inf(grid, start, goal) == field[goal]
        if goal not in field:
            with pytest.raises(clew.NoRoute) as caught:
                clew.route(grid, start, goal)
            assert caught.value.closest.ends[1] in field


def test_a_route_knows_its_length_its_corners_and_what_it_has_spent():
    route = clew.route(clew.Grid(["S3#..", "###.G"], cell_size=2, turn_cost=1, links={((0, 1), (0, 3)): 7}))
    assert (route.length, route.cost_so_far.tolist(), len(route.corners)) == (6, [0, 4, 11, 13, 16], 5)
    straight = clew.route(clew.Grid(np.ones((5, 5), bool), hex="odd-r"), (0, 0), (4, 2))
    assert (straight.corners, straight.length) == ([(0, 0), (4, 2)], pytest.approx(4))


def test_a_tour_pays_for_turns_between_its_stops():
    found = clew.tour(clew.Grid(["...", "...", "..."], turn_cost=2), [(0, 0), (2, 2), (0, 2)])
    assert (found.cost, found.verify()) == (10, True)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"hex": True}, "'odd-r', 'even-r'"),
        ({"hex": "odd-r", "diagonal": True}, "no diagonal steps"),
        ({"hex": "odd-r", "clearance": 0.1}, "take no clearance"),
        ({"diagonal_cost": 0}, "above 0"),
        ({"diagonal_cost": 1, "cell_size": (1, 2)}, "sides are equal"),
        ({"turn_cost": math.nan}, "0 or more"),
        ({"links": [((0, 0), (0, 1))]}, "takes a dict"),
        ({"links": {((0, 0), (0, 2)): 1}}, "inside a wall"),
        ({"links": {((0, 0), (0, 1)): -1}}, "cost of 0 or more"),
    ],
)
def test_a_bad_way_to_move_is_named(rules, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.Grid(["..#"], **rules)


@pytest.mark.parametrize(
    "rules", [{"hex": "even-q"}, {"diagonal_cost": 1}, {"turn_cost": 2}, {"links": {((0, 1), (7, 7)): 0.5}}]
)
def test_ways_to_move_are_prepared_and_saved(tmp_path, rules):
    grid = clew.Grid(np.random.default_rng(1).integers(0, 2, (9, 9)), costs={0: 1, 1: 3}, **rules)
    clew.prepare(grid).save(tmp_path / "a.clew")
    back = clew.read(tmp_path / "a.clew")
    np.testing.assert_allclose(clew.matrix(back), clew.matrix(grid))
    assert clew.route(back, (0, 0), (8, 8)).verify()
    assert back.with_cells({(0, 0): 1}).costs[0, 0] == 3
