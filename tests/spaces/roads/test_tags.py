import pytest

from clew.spaces.roads.profiles import PROFILES
from clew.spaces.roads.tags import barrier, keys_that_matter, passage, turn_rule


def parsed(text):
    return dict(tag.replace("~", " ").split("=") for tag in text.split())


def judged(text, travel):
    profile = PROFILES[travel]
    tags = {"highway": "residential"} | parsed(text)
    return passage({key: tags[key] for key in keys_that_matter(profile) if key in tags}, profile)


def arrows(text, travel):
    found = judged(text, travel)
    return "-" if found is None else "<" * bool(found.backward) + ">" * bool(found.forward)


@pytest.mark.parametrize(
    ("tags", "car_bike_foot"),
    [
        ("", "<> <> <>"),
        ("oneway=yes", "> > <>"),
        ("oneway=-1", "< < <>"),
        ("oneway=reversible", "- - <>"),
        ("oneway=alternating", "<> <> <>"),
        ("junction=roundabout", "> > <>"),
        ("junction=roundabout oneway=no", "<> <> <>"),
        ("oneway=yes oneway:bicycle=no", "> <> <>"),
        ("oneway=yes cycleway=opposite_lane", "> <> <>"),
        ("oneway=yes cycleway:left=lane cycleway:left:oneway=-1", "> <> <>"),
        ("oneway=yes cycleway:right=lane cycleway:right:oneway=yes", "> > <>"),
        ("oneway:foot=yes", "<> <> >"),
        ("motor_vehicle:backward=no", "> <> <>"),
        ("highway=motorway", "> - -"),
        ("highway=motorway access=yes", "> - -"),
        ("highway=motorway vehicle=yes", "> - -"),
        ("highway=service service=emergency_access", "- <> <>"),
        ("highway=steps conveying=backward", "- - <"),
        ("highway=motorway bicycle=yes", "> > -"),
        ("highway=trunk motorroad=yes", "<> - -"),
        ("highway=footway", "- - <>"),
        ("highway=footway access=permissive", "- - <>"),
        ("highway=footway bicycle=yes", "- <> <>"),
        ("highway=path", "- <> <>"),
        ("highway=track motor_vehicle=agricultural", "- <> <>"),
        ("highway=track motor_vehicle=yes", "<> <> <>"),
        ("highway=construction", "- - -"),
        ("access=private", "- - -"),
        ("access=no foot=yes", "- - <>"),
        ("vehicle=no", "- - <>"),
        ("vehicle=no motorcar=yes", "<> - <>"),
        ("motor_vehicle=forestry;destination", "<> <> <>"),
        ("bicycle=use_sidepath", "<> - <>"),
        ("route=ferry", "- <> <>"),
        ("route=ferry access=customers", "- <> <>"),
        ("route=ferry motor_vehicle=yes foot=no", "<> <> -"),
    ],
)
def test_who_may_go_which_way(tags, car_bike_foot):
    assert " ".join(arrows(tags, travel) for travel in PROFILES) == car_bike_foot


@pytest.mark.parametrize(
    ("tags", "travel", "speeds"),
    [
        ("maxspeed=40", "car", (40, 40)),
        ("maxspeed=20~mph", "car", (32.18688, 32.18688)),
        ("maxspeed=10knots", "car", (18.52, 18.52)),
        ("maxspeed=50 maxspeed:backward=30", "car", (50, 30)),
        ("maxspeed=RO:urban", "car", (50, 50)),
        ("highway=motorway maxspeed=none", "car", (130, 0)),
        ("maxspeed=80 surface=gravel", "car", (30, 30)),
        *((f"maxspeed={odd}", "car", (25, 25)) for odd in ("0", "-5", "nan", "1e999", "fast", "9" * 400)),
        ("maxspeed=50", "bike", (16, 16)),
        ("maxspeed=10", "bike", (10, 10)),
        ("bicycle=dismount", "bike", (5, 5)),
        ("maxspeed=3", "foot", (5, 5)),
    ],
)
def test_speeds_follow_the_signs(tags, travel, speeds):
    assert judged(tags, travel)[:2] == pytest.approx(speeds)


@pytest.mark.parametrize(
    ("text", "seconds"), [("20", 1200), ("01:30", 5400), ("0:01:30", 90), ("PT1H5M", 3900), ("?", 0)]
)
def test_a_ferry_s_duration_in_each_spelling(text, seconds):
    assert judged(f"route=ferry duration={text}", "foot").duration == seconds


@pytest.mark.parametrize(
    ("tags", "stopped"),
    [
        ("barrier=gate", ""),
        ("barrier=gate access=private", "car bike foot"),
        ("barrier=gate access=private foot=yes", "car bike"),
        ("barrier=gate locked=yes", "car bike foot"),
        ("barrier=bollard", "car"),
        ("barrier=bollard access=yes", "car"),
        ("barrier=bollard motor_vehicle=yes", ""),
        ("barrier=stile", "car bike"),
        ("barrier=wall", "car bike foot"),
        ("barrier=sliding_beam access=permissive", ""),
    ],
)
def test_whom_a_barrier_stops(tags, stopped):
    assert [name for name in PROFILES if barrier(parsed(tags), PROFILES[name]) == "closed"] == stopped.split()


@pytest.mark.parametrize(
    ("tags", "bound"),
    [
        ("restriction=no_left_turn", "car bike"),
        ("restriction=no_left_turn except=psv;bicycle", "car"),
        ("restriction=no_left_turn except=motorcar", "bike"),
        ("restriction:hgv=no_left_turn", ""),
        ("restriction:bicycle=only_straight_on", "bike"),
        ("restriction:foot=no_entry", "foot"),
        ("type=restriction:motorcar restriction=no_u_turn", "car"),
        ("restriction=no_right_turn_on_red", ""),
    ],
)
def test_whom_a_restriction_binds(tags, bound):
    tags = {"type": "restriction"} | parsed(tags)
    assert [travel for travel, profile in PROFILES.items() if turn_rule(tags, profile)] == bound.split()
