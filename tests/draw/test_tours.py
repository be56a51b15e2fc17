import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import clew
from clew.draw.colours import RED
from clew.draw.tours import VEHICLES, _arrows

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def town():
    return clew.read(EXAMPLES / "town.osm")


def shows(result, colour):
    return (np.asarray(Image.open(io.BytesIO(result.draw())).convert("RGB")) == colour).all(axis=2).any()


def test_a_drivers_map_has_numbers_names_streets_and_a_true_scale(town):
    found = clew.tour(town, {"Depot": (47.1, 9.5012), "Inn": (47.1051, 9.5016)}, round_trip=False)
    drawing = ElementTree.fromstring(found.draw(format="svg"))
    assert {"0", "1", "Depot", "Inn", "Mill Lane", "50 m"} <= set(drawing.itertext())
    depot, inn = (float(mark.get("cy")) for mark in drawing.findall(".//{*}circle"))
    bar = [float(point.split(",")[0]) for point in drawing.findall(".//{*}path")[-1].get("d")[1:].split()]
    assert (depot - inn) / (bar[-1] - bar[0]) * 50 == pytest.approx(0.0051 * 111_200, rel=0.01)


def test_only_a_map_with_a_closure_has_a_red_sign(town):
    stops = [(47.1, 9.5012), (47.1053, 9.5078)]
    assert [shows(clew.tour(town, stops, avoid=at), RED) for at in (None, (47.1021, 9.5045))] == [False, True]


def test_each_vehicle_has_its_own_colour_on_a_grid():
    plan = clew.tours(np.ones((9, 9)), [(4, 4), (0, 0), (8, 8)], capacity=1)
    assert [shows(plan, colour) for colour in VEHICLES[:3]] == [True, True, False]


def test_arrows_point_the_way_of_travel():
    heads = np.array(_arrows(np.array([[0.0, 0], [200, 0]]), 50, 3))
    assert len(heads) == 4
    assert (heads[:, 1, 0] > heads[:, [0, 2], 0].max(axis=1)).all()


def test_a_plan_that_goes_nowhere_still_draws(town):
    for result in clew.tour(town, [(47.1, 9.5012)]), clew.tours(town, [(47.1, 9.5012), (48, 10)]):
        assert b"OpenStreetMap" in result.draw(format="svg")
