import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import clew
from clew.draw.agents import COLOURS


def middle_of(image, colour):
    rows, columns = np.nonzero((np.asarray(image.convert("RGB")) == colour).all(axis=2))
    return np.median(columns) / image.width, np.median(rows) / image.height


def colour_at(image, x, y):
    return image.convert("RGB").getpixel((int(x * image.width), int(y * image.height)))


@pytest.fixture(scope="module")
def plan():
    return clew.agents(["....", "....", "...."], [(0, 0), (2, 3)], [(0, 3), (2, 0)])


def test_each_route_has_its_own_colour(plan):
    image = Image.open(io.BytesIO(plan.draw()))
    assert [round(3 * middle_of(image, colour)[1] - 0.5) for colour in COLOURS[:2]] == [0, 2]
    shapes = [shape.tag.rpartition("}")[2] for shape in ElementTree.fromstring(plan.draw(format="svg")).iter()]
    assert shapes.count("circle") == 4


def test_a_gif_moves_each_dot_from_its_start_to_its_goal(plan):
    first, *_, last = (
        frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(io.BytesIO(plan.draw(format="gif"))))
    )
    assert [colour_at(first, x / 8, 1 / 6) == COLOURS[0] for x in (1, 7)] == [True, False]
    assert [colour_at(last, x / 8, 1 / 6) == COLOURS[0] for x in (1, 7)] == [False, True]


def test_a_graph_is_drawn_only_if_it_has_positions():
    edges = {"west": ["east"], "east": ["north"]}
    placed = clew.Graph(edges, positions={"west": (0, 0), "east": (4, 0), "north": (4, 3)})
    image = Image.open(io.BytesIO(clew.agents(placed, ["west"], ["east"]).draw()))
    assert middle_of(image, COLOURS[0])[1] > 0.8
    with pytest.raises(clew.BadInput, match="positions"):
        clew.agents(edges, ["west"], ["east"]).draw()
