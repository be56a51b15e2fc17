import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import shapely

import clew

LINE = [[9.5, 47.1], [9.5005, 47.1004], [9.501, 47.1], [9.502, 47.1]]


def streets(kind=nx.MultiDiGraph, shape=shapely.LineString):
    graph = kind(crs="epsg:4326")
    graph.add_nodes_from((node, {"x": 9.5 + node / 1000, "y": 47.1}) for node in range(3))
    graph.add_edge(0, 1, length=500.0, osmid=7, geometry=shape([LINE[0], (9.5005, 47.09), LINE[2]]))
    graph.add_edge(0, 1, length=120.0, osmid=8, geometry=shape(LINE[:3]))
    graph.add_edge(1, 2, length=76.0, osmid=9)
    return graph


@pytest.mark.parametrize("stored", ["memory", "graphml", "clew"])
def test_points_are_ends_and_the_line_follows_the_edge_that_was_taken(stored, tmp_path):
    graph = streets()
    if stored == "graphml":
        nx.write_graphml(streets(shape=lambda points: shapely.LineString(points).wkt), tmp_path / "a.graphml")
    elif stored == "clew":
        clew.prepare(graph).save(tmp_path / "a.clew")
    route = clew.route(
        graph if stored == "memory" else clew.read(tmp_path / f"a.{stored}"), (47.1001, 9.4999), (47.1, 9.502)
    )
    route.save(tmp_path / "a.geojson")
    assert (route.nodes, route.cost, route.notes) == ([0, 1, 2], 196, ("an edge costs its length, as in OSMnx",))
    assert json.loads((tmp_path / "a.geojson").read_text())["features"][0]["geometry"]["coordinates"] == LINE


def test_a_two_way_edge_is_followed_backward():
    assert clew.route(streets(nx.MultiGraph), 2, 0).__geo_interface__["geometry"]["coordinates"] == LINE[::-1]


def test_a_swapped_point_is_refused():
    with pytest.raises(clew.BadInput, match="latitude given first"):
        clew.route(streets(), (9.5, 47.1), 2)


def test_a_point_serves_wherever_a_node_does():
    assert clew.route(streets(), 0, 2, via=(47.1, 9.501)).cost == clew.distances(streets(), 0)[47.1, 9.502] == 196
    assert clew.matrix(streets(), [(47.1, 9.5)], [(47.1, 9.501), 2]).tolist() == [[120, 196]]


def test_a_point_may_come_from_shapely_or_numpy():
    assert clew.route(streets(), shapely.Point(9.5, 47.1), np.array([47.1, 9.502])).nodes == [0, 1, 2]


@pytest.mark.parametrize("ids", [["a", "b"], [1, 0], [0, 2]])
def test_a_table_of_places_is_read_by_its_coordinates_whatever_its_ids_look_like(ids):
    places = pd.DataFrame({"id": ids, "lat": [47.1, 47.1], "lon": [9.5, 9.502]})
    assert clew.matrix(streets(), places, labelled=True)[ids[0], ids[1]] == 196


def test_a_projected_graph_says_why_it_takes_no_point():
    graph = streets()
    graph.graph["crs"] = "epsg:32632"
    with pytest.raises(clew.BadInput, match="not projected"):
        clew.route(graph, (47.1, 9.5), 2)
