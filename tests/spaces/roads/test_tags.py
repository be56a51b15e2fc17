import pytest

from clew.spaces.roads.profiles import PROFILES, PUSHING, Access
from clew.spaces.roads.tags import obstacle, passage, turn_rule, way_keys
from clew.spaces.roads.values import speed_limit


def parsed(text):
    return dict(tag.replace("~", " ").split("=", 1) for tag in text.split())


def judged(text, travel):
    profile = PROFILES[travel]
    tags = parsed(text)
    tags = tags if tags.keys() & {"route", "man_made", "railway"} else {"highway": "residential"} | tags
    return passage({key: tags[key] for key in way_keys(profile) if key in tags}, profile)


def outcome(text, travel):
    """Return a letter for backward and one for forward: open, pushed, local, last resort (!) or closed (-)."""
    if (found := judged(text, travel)) is None:
        return "--"
    lanes = (found.backward, found.backward_access), (found.forward, found.forward_access)
    return "".join(
        "p" if travel == "bike" and 0 < speed <= PUSHING and not access else "ol!-"[access] for speed, access in lanes
    )


WAYS = """
oo oo oo
-o po oo  oneway=yes
o- op oo  oneway=-1
-- pp oo  oneway=reversible
oo oo oo  oneway=alternating
-o -o oo  junction=roundabout
oo oo oo  junction=roundabout oneway=no
-o oo oo  oneway=yes oneway:bicycle=no
-o oo oo  oneway=yes bicycle:backward=yes
o- oo oo  oneway=-1 bicycle:forward=designated
-o -o oo  oneway=yes bicycle:backward=no
-o -o --  oneway=yes foot=no
-o oo oo  oneway=yes cycleway=opposite_lane
-o oo oo  oneway=yes cycleway:left=lane cycleway:left:oneway=-1
-o po oo  oneway=yes cycleway:right=lane cycleway:right:oneway=yes
oo oo -o  oneway:foot=yes
-o oo oo  motor_vehicle:backward=no
-o -- --  highway=motorway
-o -- --  highway=motorway access=yes
-o -- --  highway=motorway vehicle=yes
-o -o --  highway=motorway bicycle=yes
oo -- --  highway=trunk motorroad=yes
-- oo oo  highway=service service=emergency_access
-- oo oo  highway=service area=yes
-- pp oo  highway=steps
-- p- o-  highway=steps conveying=backward
-- pp oo  highway=footway
-- pp oo  highway=footway access=permissive
-- oo oo  highway=footway bicycle=yes
-- -- oo  highway=footway bicycle=no
-- pp oo  highway=cycleway bicycle=dismount
-- oo oo  highway=path
oo oo oo  highway=path motor_vehicle=designated
-- oo oo  highway=path sac_scale=hiking
-- oo oo  highway=path sac_scale=mountain_hiking
-- pp oo  highway=path mtb:scale=4
-- !! !!  highway=path sac_scale=alpine_hiking
-- -- --  highway=path sac_scale=difficult_alpine_hiking
-- -- --  highway=via_ferrata
-- oo oo  highway=track motor_vehicle=agricultural
oo oo oo  highway=track motor_vehicle=yes
-- -- --  highway=construction
!! !! !!  construction=residential
oo oo oo  construction=minor
-- -- --  smoothness=impassable
ll ll ll  access=destination
!! !! !!  access=private
!! !! !!  access=permit
!! pp oo  access=private foot=yes
-- pp oo  access=no foot=yes
-- pp oo  vehicle=no
oo pp oo  vehicle=no motorcar=yes
ll oo oo  motor_vehicle=forestry;destination
oo -- oo  bicycle=use_sidepath
-- oo oo  maxheight=1.8
-- oo oo  maxheight=6'2"
oo oo oo  maxheight=default maxweight=3.5
-- oo oo  maxwidth=1,5~m
-- oo oo  maxweight=1500~kg
!! !! !!  access:conditional=no~@~(Sa~07:00-12:30)
!! oo oo  motor_vehicle:conditional=no~@~(Nov-Apr)
!! oo oo  motor_vehicle:conditional=yes~@~(Mo;~Tu);~no~@~Su
!o oo oo  motor_vehicle:backward:conditional=no~@~(07:00-09:00)
ll oo oo  motor_vehicle:conditional=destination~@~(22:00-06:00)
oo !! !!  access:conditional=no~@~Su motorcar=yes
-- oo oo  motor_vehicle=no motor_vehicle:conditional=yes~@~Su
oo oo oo  access:conditional=no~@~(weight>7.5)
oo oo oo  access:conditional=no~@~(length~>~12~AND~22:00-06:00)
oo oo oo  access:conditional=no~@~(2019~May~1-2020~Oct~31)
!! !! !!  access:conditional=no~@~(2019~May~1-2099~Oct~31)
!! !! !!  access:conditional=no~@~(2019~May~1-2020~Oct~31;~Su)
oo oo oo  hgv:conditional=no~@~Su
-o po oo  oneway:conditional=yes~@~(07:00-09:00)
-o oo oo  oneway:conditional=yes~@~Su oneway:bicycle=no
-- pp oo  oneway=yes oneway:conditional=-1~@~(07:00-09:00)
oo oo oo  route=ferry
oo oo oo  route=ferry access=customers
-- oo oo  route=ferry foot=yes
oo oo oo  route=ferry foot=yes hgv=yes
-- oo oo  route=ferry motorcar=no
oo oo --  route=ferry motor_vehicle=yes foot=no
oo -- --  route=shuttle_train
oo oo --  route=shuttle_train motorcar=yes bicycle=yes
-- pp oo  man_made=pier
oo pp oo  man_made=pier motor_vehicle=yes
-- pp oo  railway=platform
"""


@pytest.mark.parametrize("row", WAYS.strip().splitlines())
def test_who_may_go_which_way(row):
    assert " ".join(outcome(row[8:], travel) for travel in PROFILES) == row[:8]


@pytest.mark.parametrize(
    ("tags", "travel", "speeds"),
    [
        ("maxspeed=40", "car", (32, 32)),
        ("maxspeed=50 maxspeed:backward=30", "car", (40, 24)),
        ("maxspeed=100 maxspeed:advisory=50", "car", (40, 40)),
        ("source:maxspeed=DE:urban", "car", (40, 40)),
        ("maxspeed=30 source:maxspeed=DE:urban", "car", (24, 24)),
        ("highway=motorway maxspeed=none", "car", (104, 0)),
        ("maxspeed=80 surface=gravel", "car", (40, 40)),
        ("smoothness=horrible", "car", (10, 10)),
        *((f"maxspeed={odd}", "car", (25, 25)) for odd in ("0", "-5", "nan", "1e999", "fast", "9" * 400)),
        ("maxspeed=50", "bike", (15, 15)),
        ("maxspeed=10", "bike", (10, 10)),
        ("bicycle=dismount", "bike", (4, 4)),
        ("maxspeed=3", "foot", (5, 5)),
    ],
)
def test_speeds_follow_the_signs(tags, travel, speeds):
    assert judged(tags, travel)[:2] == pytest.approx(speeds)


@pytest.mark.parametrize(
    ("text", "limit"),
    sorted(
        {
            "20 mph": 32.18688,
            "10knots": 18.52,
            "RO:urban": 50,
            "DE:rural": 100,
            "RU:urban": 60,
            "BE-BRU:urban": 30,
        }.items()
        | {"FR:rural": 80, "IT:rural": 90, "CH:motorway": 120, "GB:nsl_single": 96.56, "DE:zone:30": 30}.items()
    ),
)
def test_a_limit_in_each_spelling(text, limit):
    assert speed_limit(text) == pytest.approx(limit)


@pytest.mark.parametrize(
    ("text", "seconds"), [("20", 1200), ("01:30", 5400), ("0:01:30", 90), ("PT1H5M", 3900), ("?", 0)]
)
def test_a_ferry_s_duration_in_each_spelling(text, seconds):
    assert judged(f"route=ferry duration={text}", "foot").duration == seconds


NODES = """
o o o  barrier=gate
! ! !  barrier=gate access=private
! o o  barrier=gate motor_vehicle=private
! o o  barrier=gate vehicle=private
! ! !  barrier=gate access:conditional=no~@~(20:00-07:00)
- - -  barrier=gate locked=yes
- o o  barrier=bollard
- o o  barrier=bollard access=yes
o o o  barrier=bollard motor_vehicle=yes
! o o  barrier=bollard bollard=rising
- - o  barrier=stile
- - -  barrier=wall
- o o  barrier=debris
o o o  barrier=sliding_beam access=permissive
- o o  barrier=height_restrictor maxheight=1.9
o o o  barrier=height_restrictor maxheight=2.2
- o o  motor_vehicle=no
- - -  access=no
o - o  bicycle=no
o o o  highway=crossing bicycle=no
"""


@pytest.mark.parametrize("row", NODES.strip().splitlines())
def test_whom_a_node_stops(row):
    found = (obstacle(parsed(row[5:]), profile) for profile in PROFILES.values())
    assert " ".join("ol!-"[its.access if its else Access.OPEN] for its in found) == row[:5]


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
        ("restriction:conditional=no_left_turn~@~(Mo-Fr~07:00-09:00)", "car bike"),
        ("restriction:conditional=no_left_turn~@~(weight>7.5)", ""),
        ("restriction=no_right_turn_on_red", ""),
    ],
)
def test_whom_a_restriction_binds(tags, bound):
    tags = {"type": "restriction"} | parsed(tags)
    assert [travel for travel, profile in PROFILES.items() if turn_rule(tags, profile)] == bound.split()
