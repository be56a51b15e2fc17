"""Whole maps on which a short cut of 1 km lies beside a street of 3 km."""

import pytest

import clew

DRAWING = "pab  mn   cq" + "/" * 9 + " d        e"
STREETS = {"pa": "", "adec": "", "cq": ""}


def short_cut(sketch, middle="", rest="", node=""):
    return sketch(DRAWING, STREETS | {"abm": rest, "mn": middle, "nc": rest}, barriers={"b": node})


@pytest.mark.parametrize(
    ("middle", "rest", "node", "takers"),
    [
        ("", "", "", "car bike foot"),
        ("highway=footway", "", "", "bike foot"),
        ("highway=path sac_scale=difficult_alpine_hiking", "", "", ""),
        ("highway=path sac_scale=alpine_hiking", "", "", ""),
        ("access=private", "", "", ""),
        ("access=private", "access=private", "", ""),
        ("access=private", "access=destination", "", ""),
        ("", "access=private", "", ""),
        ("motor_vehicle:conditional=no~@~(Nov-Apr)", "", "", "bike foot"),
        ("route=ferry duration=0:01", "", "", "car bike foot"),
        ("route=ferry duration=0:01", "man_made=pier bicycle=yes", "", "bike foot"),
        ("route=shuttle_train duration=0:01", "", "", "car"),
        ("oneway=-1 bicycle:forward=yes", "oneway=-1 bicycle:forward=yes", "", "bike foot"),
        ("oneway=-1", "oneway=-1", "", "foot"),
        ("", "", "motor_vehicle=no", "bike foot"),
        ("", "", "barrier=gate access=private", ""),
        ("maxheight=1.5", "", "", "bike foot"),
    ],
)
@pytest.mark.parametrize("weight", ["time", "distance"])
def test_who_takes_the_short_cut(sketch, middle, rest, node, takers, weight):
    town = short_cut(sketch, middle, rest, node)
    for ends in "pq", "ac":
        taken = [travel for travel in ("car", "bike", "foot") if "m" in town.way(*ends, travel, weight=weight)]
        assert taken == takers.split()


@pytest.mark.parametrize(
    ("tags", "note"),
    [("access=private", "a private road"), ("access:conditional=no~@~Su", "a road that is closed at times")],
)
def test_a_place_on_a_restricted_road_is_reached_and_left_with_a_note(sketch, tags, note):
    town = short_cut(sketch, tags, tags)
    assert (town.way("p", "m"), town.way("mn", "p"), town.way("p", "ca")) == ("pabm", "mbap", "pabmn")
    assert (town.route("p", "m").notes, town.route("p", "q").notes) == ((f"it takes {note}",), ())


def test_local_traffic_does_not_cut_through_a_private_road(sketch):
    ways = {"pa": "", "abmnc": "access=private"} | dict.fromkeys(["adec", "cq"], "access=destination")
    assert sketch(DRAWING, ways).way("p", "q") == "padecq"


def test_a_private_road_is_no_short_cut_beside_a_one_way_street(sketch):
    ways = STREETS | {"adec": "oneway=yes"} | dict.fromkeys(["abm", "mnc"], "access=private")
    assert sketch(DRAWING, ways).way("p", "q") == "padecq"


def test_a_bike_is_pushed_at_walking_pace(sketch):
    route = short_cut(sketch, "highway=footway").route("m", "n", "bike")
    assert route.duration == pytest.approx(route.length * 3.6 / 4)


def test_alternatives_do_not_turn_round_in_side_streets(sketch):
    town = sketch("  s/pabcq/ d e", {"pabcq": "", "bs": "", "adec": ""})
    routes = clew.alternatives(clew.read(town.path), town.at["p"], town.at["q"])
    assert [round(route.length / 111.2) for route in routes] == [4, 6]
