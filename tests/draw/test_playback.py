import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import clew
from clew.draw.colours import FRONTIER
from clew.draw.frontier import discoveries, frames_of
from tests.oracles import multigraphs

HUTS = {"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3.5}}


@given(multigraphs(costs=st.just(st.integers(0, 4))), st.sampled_from(["dijkstra", "depthfirst"]))
def test_the_frontier_that_is_drawn_is_the_queue_of_the_search(graph, method):
    space, nodes = clew.Graph(graph), list(graph)
    goal = clew.distances(space, nodes[0]).farthest
    stepper = clew.steps(space, nodes[0], goal, method=method)
    route, waiting = stepper.route(), set()
    frames = frames_of(route)
    for step, expanded, found in zip(stepper, frames, discoveries(route, frames), strict=True):
        waiting = waiting - set(space.codec.nodes_at(expanded)) | set(space.codec.nodes_at(found))
        assert waiting == {node for _, node in step.frontier}


def test_a_graph_plays_its_frontier_and_ends_without_one():
    played = Image.open(io.BytesIO(clew.route(HUTS, "hut", "pass", trace=True).draw(format="gif")))
    pixels = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(played)]
    before, two, one, after = ((abs(frame - FRONTIER).sum(axis=2) < 20).sum() for frame in pixels)
    assert before == after == 0 < one < two


def test_an_animation_needs_a_trace():
    with pytest.raises(clew.BadInput, match="trace=True"):
        clew.route(HUTS, "hut", "pass").draw(format="gif")


def test_a_small_graph_shows_its_names_and_costs_and_is_compared():
    words = re.findall(r">([^<>]+)</text>", clew.route(HUTS, "hut", "pass").draw(format="svg").decode())
    assert {"hut", "lake", "pass", "2", "7", "3.5"} <= set(words)
    compared = clew.compare(HUTS, "hut", "pass", trace=True).draw(format="svg").decode()
    assert compared.count(">lake<") == len(clew.compare(HUTS, "hut", "pass"))


def test_a_grid_plays_its_frontier_round_what_was_expanded():
    route = clew.steps(["....."] * 5, (2, 2), (4, 4), method="dijkstra").route()
    played = Image.open(io.BytesIO(route.draw(format="gif", scale=20)))
    played.seek(1)
    waiting = (np.asarray(played.convert("RGB"))[10::20, 10::20] == FRONTIER).all(axis=2)
    assert np.argwhere(waiting).tolist() == [[1, 2], [2, 1], [2, 3], [3, 2]]


def test_a_small_grid_has_lines_and_on_request_its_costs():
    grid = clew.Grid(["S2..", "....", "....", "...G"])
    pixels = np.asarray(Image.open(io.BytesIO(clew.route(grid, goal=(1, 0)).draw(scale=20))).convert("L"), int)
    assert pixels[70, 40] < pixels[70, 45] - 10
    written = re.findall(r">([\d.]+)</text>", clew.route(grid, goal=(0, 2)).draw(format="svg", numbers=True).decode())
    assert written == ["0", "1.5", "3"]
    assert clew.distances(grid).draw(format="svg", numbers=True, key=False).decode().count("</text>") == 16
    with pytest.raises(clew.BadInput, match="10,000 cells"):
        clew.route(np.ones((101, 100), bool), (0, 0), (1, 1)).draw(numbers=True)
