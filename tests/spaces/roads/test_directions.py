import json
from pathlib import Path

import numpy as np
import pytest

import clew

CROSS = " n /wxe/ s "
RING = "  n  /  b  /wc ae/  d  /  s  "
ARMS = {"abcda": "junction=roundabout", "sd": "name=South", "ae": "name=East", "bn": "name=North", "cw": "name=West"}


def said(route):
    """Return the steps between the first and the last."""
    return [step.text for step in route.directions[1:-1]]


@pytest.mark.parametrize("origin", [(0, 0), (60, 179.999)])
@pytest.mark.parametrize(
    ("goal", "texts"), [("n", []), ("w", ["Turn left onto Cross"]), ("e", ["Turn right onto Cross"])]
)
def test_a_crossing_is_told_only_to_those_who_turn(sketch, goal, texts, origin):
    route = sketch(CROSS, {"sxn": "name=Main", "wxe": "name=Cross"}, origin=origin).route("s", goal)
    assert (route.directions[0].text, said(route)) == ("Head north on Main", texts)


@pytest.mark.parametrize(
    ("drawing", "ways", "texts"),
    [
        ("a b c", {"ab": "name=A", "bc": "name=B"}, ["Continue onto B"]),
        ("a b/  c", {"ab": "name=A", "bc": "name=A"}, []),
        ("a b d/  c", {"abc": "name=A", "bd": "name=B"}, ["Turn right to stay on A"]),
        ("a b d/  c", {"abc": "name=A", "bd": "highway=service"}, []),
        ("a b d/c", {"abd": "name=A", "bc": "name=B"}, ["Turn sharp right onto B"]),
        ("abdc", {"ab": "name=A", "bd": "name=Span bridge=yes", "dc": "name=A"}, []),
        ("abdc", {"ab": "name=A", "bd": "name=Square", "dc": "name=A"}, []),
        ("      d/a  b/      c", {"ab": "name=A", "bc": "name=B", "bd": "name=C"}, ["Keep right onto B"]),
        (
            "abdc",
            {"ab": "", "bd": "route=ferry name=Swan", "dc": "name=B"},
            ["Take the ferry Swan", "Leave the ferry onto B"],
        ),
        (
            "a  b   d/       e/       c",
            {"abd": "highway=motorway ref=A1", "be": "highway=motorway_link", "ec": "name=B"},
            ["Take the exit on the right toward B", "Continue onto B"],
        ),
        ("d  b   c/a", {"dbc": "highway=motorway ref=A1", "ab": "highway=motorway_link oneway=yes"}, ["Merge onto A1"]),
    ],
)
def test_what_is_said(sketch, drawing, ways, texts):
    assert said(sketch(drawing, ways).route("a", "c")) == texts


@pytest.mark.parametrize(
    ("goal", "way"), [("e", "1st exit onto East"), ("n", "2nd exit onto North"), ("w", "3rd exit onto West")]
)
def test_a_roundabout_is_one_step_with_its_exit(sketch, goal, way):
    route = sketch(RING, ARMS).route("s", goal)
    assert (said(route), route.directions[1].exit) == ([f"At the roundabout, take the {way}"], int(way[0]))


def test_a_road_that_only_enters_a_roundabout_is_no_exit(sketch):
    town = sketch(RING, ARMS | {"ae": "oneway=-1"})
    assert said(town.route("s", "n")) == ["At the roundabout, take the 1st exit onto North"]
    assert (said(town.route("s", "ab")), said(town.route("ab", "n"))) == (
        ["Enter the roundabout"],
        ["Leave the roundabout onto North"],
    )


def narrowed(town, tmp_path):
    """Bring the second row of a sketch to 11 m from the first."""
    (tmp_path / "narrow.osm").write_text(town.path.read_text().replace('lat="-0.001"', 'lat="-0.0001"'))
    return clew.read(tmp_path / "narrow.osm")


def test_two_turns_through_a_divided_road_are_a_u_turn(sketch, tmp_path):
    town = sketch("a b c/d e f", {"cba": "name=A oneway=yes", "def": "name=A oneway=yes", "be": ""})
    assert said(clew.route(narrowed(town, tmp_path), (-0.0001, 0), (0, 0))) == ["Make a U-turn on A"]


def test_a_staggered_crossing_is_straight_on(sketch, tmp_path):
    town = sketch("a b e/  d c/  s", {"ab": "name=A", "be": "", "bds": "name=Cross", "dc": "name=B"})
    assert said(clew.route(narrowed(town, tmp_path), (0, 0), (-0.0001, 0.004))) == ["Continue onto B"]


@pytest.mark.parametrize("weight", ["time", "distance"])
def test_steps_add_up_to_the_route_and_name_each_stop(weight):
    roads = clew.read(Path(__file__).parents[3] / "examples/town.osm", weight=weight)
    points = [*np.random.default_rng(4).uniform((47.1, 9.5), (47.105, 9.51), (3, 2)), *roads.nodes[[2, 7]]]
    tour = clew.tour(roads, points)
    steps = tour.directions
    assert np.sum([step[2:4] for step in steps], axis=0) == pytest.approx([tour.length, tour.duration])
    assert [step.point for step in steps if step.turn == "stop"] == [roads.snap(stop) for stop in tour.order[1:]]
    assert {step.point for step in steps} <= set(tour.geometry)
    assert [step.turn for step in clew.route(roads, points[0], points[0]).directions] == ["arrive"]


def test_the_command_prints_the_steps_and_lists_them_in_json(sketch, shell):
    command = f"route {sketch(CROSS, {'sxn': 'name=Main', 'wxe': 'name=Cross'}).path} -0.002,0.001 -0.001,0"
    assert shell(command).out.splitlines()[-3:] == [
        "  1. Head north on Main: 111 m, 16 s",
        "  2. Turn left onto Cross: 111 m, 21 s",
        "  3. Arrive at the destination",
    ]
    step = json.loads(shell(f"{command} --json").out)["directions"][1]
    assert (step["turn"], step["street"], step["point"]) == ("left", "Cross", {"lat": -0.001, "lon": 0.001})
