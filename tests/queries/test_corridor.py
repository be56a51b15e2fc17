import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cheapest, multigraphs

INF = math.inf
HOME, SHOP, BETWEEN = (47.1003, 9.5001), (47.1052, 9.5093), (47.1031, 9.5042)


@given(multigraphs(), st.booleans(), st.sampled_from([None, 4]))
def test_a_corridor_holds_the_best_route_through_each_node(graph, prepared, limit):
    space = clew.prepare(graph) if prepared else graph
    through = {node: cheapest(graph, 0, node) + cheapest(graph, node, 1) for node in graph}
    expected = {node: cost for node, cost in through.items() if cost < INF and cost <= (limit or INF)}
    if not expected:
        with pytest.raises(clew.NoRoute):
            clew.corridor(space, 0, 1, limit=limit)
        return
    found = clew.corridor(space, 0, 1, limit=limit)
    assert found.to_dict() == pytest.approx(expected)
    for node in found:
        route = found.route_to(node)
        assert (route.ends, node in route.nodes, route.cost, route.verify()) == ((0, 1), True, found[node], True)


def test_a_corridor_pays_for_the_turn_at_each_cell():
    found = clew.corridor(clew.Grid(["S..", "...", "..G"], turn_cost=10))
    assert np.asarray(found).tolist() == [[14, 14, 14], [14, 24, 14], [14, 14, 14]]
    assert (len(found), found.route_to((1, 1)).cost, found.route_to((1, 1)).verify()) == (9, 24, True)


@given(multigraphs(), st.booleans(), st.booleans(), st.sampled_from([0, 2.5, -7]))
def test_sources_begin_at_their_own_costs(graph, prepared, reverse, ahead):
    found = clew.distances(clew.prepare(graph) if prepared else graph, {0: 1, 1: ahead}, reverse=reverse)
    walked = nx.reverse(graph) if reverse and graph.is_directed() else graph
    for node in graph:
        assert found[node] == pytest.approx(min(1 + cheapest(walked, 0, node), ahead + cheapest(walked, 1, node)))
        if node in found:
            route = found.route_to(node)
            assert (route.cost + (1, ahead)[found.nearest[node]], route.verify()) == (pytest.approx(found[node]), True)


def test_head_starts_work_on_functions_headings_and_streets():
    assert dict(clew.distances(lambda n: [n + 1], {0: 0, 5: 1.5}, limit=2)) == {0: 0, 1: 1, 5: 1.5, 2: 2}
    assert clew.distances(clew.Grid(["..", "#."], turn_cost=9), {(0, 0): 0, (0, 1): 2})[1, 1] == 3
    town = clew.read("examples/town.osm")
    found = clew.distances(town, {HOME: 1e4, SHOP: 60})
    assert found[BETWEEN] == pytest.approx(60 + clew.route(town, SHOP, BETWEEN).cost)
    assert found.route_to(BETWEEN).cost == pytest.approx(found[BETWEEN] - 60)
    with pytest.raises(clew.BadInput, match="finite cost"):
        clew.distances({0: [1]}, {0: math.nan})


def test_a_corridor_on_streets_takes_any_point():
    town = clew.read("examples/town.osm", travel="foot")
    found = clew.corridor(town, HOME, SHOP)
    assert min(found.values()) == pytest.approx(clew.route(town, HOME, SHOP).cost)
    assert found[BETWEEN] == pytest.approx(found.route_to(BETWEEN).cost)


def test_the_command_gives_corridors_and_head_starts(shell, tmp_path):
    (tmp_path / "a.csv").write_text("from,to,cost\na,b,1\nb,c,1\nb,d,5\n")

    def costs(line):
        return {row["node"]: row["cost"] for row in json.loads(shell(line, "--json").out)["distances"]}

    assert costs("corridor a.csv a c") == {"a": 2, "b": 2, "c": 2, "d": 12}
    assert costs("distances a.csv a d --head-start 3 --head-start -4") == {"d": -4, "b": 1, "a": 2, "c": 2}
