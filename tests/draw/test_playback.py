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
