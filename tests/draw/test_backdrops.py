import io
import itertools

import numpy as np
import pytest
import shapely
from PIL import Image

import clew
from clew.draw.colours import AMBER, BLUE, RED
from clew.draw.signs import CLOSED
from clew.draw.tours import VEHICLES

HOME, WORK = (47.1003, 9.5001), (47.1052, 9.5093)
QUESTIONS = [
    ("examples/town.osm", HOME, WORK),
    ("examples/trails.csv", "trailhead", "summit"),
    ("examples/field.txt", None, None),
]


def pixels_of(result, colour):
    return np.argwhere((np.asarray(Image.open(io.BytesIO(result.draw())).convert("RGB")) == colour).all(axis=2))


@pytest.mark.parametrize(("file", "start", "goal"), QUESTIONS)
def test_each_alternative_has_its_colour_on_any_ground(file, start, goal):
    routes = clew.Routes(itertools.islice(clew.alternatives(clew.read(file), start, goal, overlap=0.7), 2))
    assert len(pixels_of(routes, VEHICLES[1])) > 200
    assert routes.draw(format="svg").count(b">2: ") == 1


def test_ties_mark_only_the_nodes_on_them():
    rows, columns = pixels_of(clew.best_routes(["S....", "..E..", ".....", "....."]), AMBER).T
    assert (rows.max() < 240, columns.max() < 360) == (True, True)  # a cell is 120 pixels


def test_a_graph_is_drawn_with_y_upward_and_its_names_as_text():
    graph = clew.Graph({"<low>": ["high"]}, positions={"<low>": (0, 0), "high": (0, 1)})
    route = clew.route(graph, "<low>", "high")
    assert pixels_of(route, BLUE)[:, 0].mean() > pixels_of(route, RED)[:, 0].mean() + 500
    for result in route, clew.distances(graph, "<low>"), clew.tour(graph, ["<low>", "high"], round_trip=False):
        assert b"&lt;low&gt;" in result.draw(format="svg")


def test_a_notebook_does_not_lay_a_graph_out_unasked():
    route = clew.route({0: [1]}, 0, 0)
    assert (route._repr_png_(), route.draw()[:4]) == (None, b"\x89PNG")


def test_a_route_shows_just_the_part_of_a_road_that_is_closed():
    town = clew.read("examples/town.osm")
    short, long = (
        len(
            pixels_of(clew.route(town, HOME, WORK, avoid=shapely.box(9.503 - by, 47.0995, 9.503 + by, 47.1005)), CLOSED)
        )
        for by in (0.0005, 0.001)
    )
    assert 0 < short < long


def test_routes_come_from_one_space():
    with pytest.raises(clew.BadInput, match="different spaces"):
        clew.Routes([clew.route(["S.G"]), clew.route(["S..G"])])
