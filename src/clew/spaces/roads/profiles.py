"""Who may go where, and how fast, as tables of OpenStreetMap tags. Speeds are in km/h, and times in seconds.

The meanings of tags are those of the OpenStreetMap wiki. Speeds and delays are set beside the profiles of OSRM, and
the rules for ferries and mountain paths beside those of GraphHopper.
"""

from collections.abc import Mapping
from enum import IntEnum, IntFlag
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")


def words(text: str) -> frozenset[str]:
    """Return the words of a text."""
    return frozenset(text.split())


def table(rows: Mapping[str, Value]) -> dict[str, Value]:
    """Give each word of a row the row's value."""
    return {word: value for row, value in rows.items() for word in row.split()}


class Access(IntEnum):
    """How freely a road may be used."""

    OPEN = 0
    LOCAL = 1  # not by through traffic
    LAST_RESORT = 2  # not even as a short cut for local traffic
    CLOSED = 3


class Trait(IntFlag):
    """What else is known of a road. Saved maps hold these numbers."""

    FERRY = 1  # or a car train
    MOTORWAY = 2  # or a motorroad
    TOLL = 4
    TUNNEL = 8
    BRIDGE = 16
    ROUNDABOUT = 32
    PRIVATE = 64
    CLOSED_AT_TIMES = 128
    ALPINE = 256
    CLOSED = 512  # by the user, through `exclude` or a speed of 0


class TurnTimes(NamedTuple):
    """What it takes to change direction."""

    by_angle: Mapping[float, float]  # at a junction, by degrees from straight on; between them it is interpolated
    dead_end: float  # turning round where the two-way road ends
    through_road: float  # and where it goes on


class Profile(NamedTuple):
    """One way to travel."""

    modes: tuple[str, ...]  # the access keys that speak of it, most specific first
    speeds: Mapping[str, float]  # on each class of road that is open unless its tags say otherwise
    by_leave: Mapping[str, float]  # on each class that is closed unless its tags name this way to travel
    top_speeds: Mapping[str, Mapping[str, float]]  # by key and value, whatever the signs allow; 0 closes the way
    barriers: Mapping[str, Access]  # unless their tags say otherwise; "" stands for any other
    waits: Mapping[str, int]  # at a node, by its `highway` or `barrier`
    turns: TurnTimes | None = None
    size: Mapping[str, float] = {}  # in metres and tonnes
    vehicle: bool = True  # one-way streets and turn restrictions bind it
    motor: bool = False  # its speed follows the signs, and it may use a motorroad
    contraflow: tuple[str, ...] = ()  # keys of a lane that may lead it against a one-way street
    pushed: bool = False  # along ways that are for walkers
    pushed_back: bool = False  # and against a one-way street


WALKING, PUSHING, FERRY = 5.0, 4.0, 15.0
SHARE_OF_LIMIT = 0.8  # that a car keeps up between junctions

STREETS = "primary primary_link secondary secondary_link tertiary tertiary_link unclassified residential road"
TRUNKS, MOTORWAYS, FERRIES = "trunk trunk_link", "motorway motorway_link", "ferry shuttle_train"
PATHS = "footway pedestrian path corridor platform pier cycleway bridleway"
# Saved maps hold places in this list, so it may only grow at its end. The first stands for a class that is not known.
CLASSES = ["", *f"{MOTORWAYS} {TRUNKS} {STREETS} service living_street track busway {PATHS}".split()]
CLASSES += f"steps elevator {FERRIES}".split()
# The tags that give a way its class, where `highway` does not.
OTHER_WAYS = [("route", "ferry"), ("route", "shuttle_train"), ("man_made", "pier")]
OTHER_WAYS += [("railway", "platform"), ("public_transport", "platform")]

GATES = "gate lift_gate swing_gate sliding_gate hampshire_gate"
OPENINGS = "no entrance bump_gate sally_port arch kerb cattle_grid toll_booth border_control checkpoint"
OPENINGS += " height_restrictor"
POSTS = "bollard block bar planter log jersey_barrier bus_trap sump_buster spikes cycle_barrier"
POSTS += " motorcycle_barrier wicket_gate"
STILES = "stile horse_stile kissing_gate turnstile full-height_turnstile"
WALLS = "wall fence hedge retaining_wall city_wall ditch"
TOO_NARROW = words(f"{POSTS} {STILES}")  # for some, though their tags admit everyone

LOOSE = "unpaved gravel pebblestone grass grass_paver"
# Values of `sac_scale`: those that are a last resort, and the one that is no walk at all.
SCRAMBLES, CLIMB = "demanding_mountain_hiking alpine_hiking demanding_alpine_hiking", "difficult_alpine_hiking"

PROFILES = {
    "car": Profile(
        modes=("motorcar", "motor_vehicle", "vehicle", "access"),
        speeds=table({"motorway": 90, "trunk": 85, "primary": 65, "secondary": 55, "motorway_link": 45})
        | table({"trunk_link tertiary": 40, "primary_link": 30, "secondary_link unclassified residential road": 25})
        | table({"tertiary_link": 20, "service": 15, "living_street": 10, FERRIES: FERRY}),
        by_leave=table({"busway": 25, "track": 15, "pedestrian pier path cycleway footway bridleway": 10}),
        top_speeds={
            "highway": table(
                {"service track": 30, "living_street pedestrian pier path cycleway footway bridleway": 20}
            ),
            "surface": table({"compacted fine_gravel": 80, "paving_stones metal bricks": 60})
            | table({f"{LOOSE} ground dirt sett wood": 40, "cobblestone unhewn_cobblestone clay snow": 30})
            | table({"earth rock sand ice woodchips": 20, "mud": 10}),
            "tracktype": {"grade1": 60, "grade2": 40, "grade3": 30, "grade4": 25, "grade5": 20},
            "smoothness": {"intermediate": 80, "bad": 40, "very_bad": 20, "horrible": 10, "very_horrible": 5},
        },
        barriers=table({f"{GATES} {OPENINGS}": Access.OPEN}) | {"": Access.CLOSED},
        waits=table({"traffic_signals": 3, "stop": 2, "give_way": 1, GATES: 30}),
        turns=TurnTimes({10: 0, 30: 0.3, 60: 1.6, 90: 4.7, 120: 7.5, 180: 8.5}, 25, 120),
        size={"height": 2, "width": 1.9, "length": 4.8, "weight": 2},
        motor=True,
    ),
    "bike": Profile(
        modes=("bicycle", "vehicle", "access"),
        speeds=table({f"cycleway {TRUNKS} {STREETS} service living_street ferry": 15, "path": 13, "track": 12}),
        by_leave=table({f"busway {MOTORWAYS} shuttle_train": 15, "footway pedestrian bridleway pier": 12})
        | table({"corridor platform": PUSHING, "steps": 2}),
        top_speeds={
            "surface": table({"paving_stones compacted fine_gravel ground wood metal": 10, "sett": 9, "dirt": 8})
            | table({"cobblestone unhewn_cobblestone": 7, f"{LOOSE} earth rock": 6, "sand mud woodchips": 3}),
            "sac_scale": table({"mountain_hiking": 8, f"{SCRAMBLES} {CLIMB}": 0}),
            "mtb:scale": table({"3 4 5 6": 0}),
        },
        barriers=table({f"{STILES} {WALLS}": Access.CLOSED}) | {"": Access.OPEN},
        waits={"traffic_signals": 3},
        turns=TurnTimes({10: 0, 45: 1.5, 90: 6, 135: 14, 180: 20}, 20, 20),
        contraflow=("cycleway", "cycleway:left", "cycleway:right", "cycleway:both"),
        pushed=True,
        pushed_back=True,
    ),
    "foot": Profile(
        modes=("foot", "access"),
        speeds=table({f"{TRUNKS} {STREETS} service living_street track {PATHS}": WALKING, "ferry": FERRY})
        | table({"steps elevator": WALKING / 2}),
        by_leave=table({f"busway {MOTORWAYS}": WALKING, "shuttle_train": FERRY}),
        top_speeds={"sac_scale": table({"mountain_hiking": 4, SCRAMBLES: 2.5, CLIMB: 0})},
        barriers=table({WALLS: Access.CLOSED}) | {"": Access.OPEN},
        waits={},
        vehicle=False,
    ),
}

# Values of an access key. Any other, such as no, agricultural or use_sidepath, closes the way.
ACCESS = table(
    {
        "yes designated permissive official public unknown discouraged dismount optional_sidepath": Access.OPEN,
        "destination customers delivery": Access.LOCAL,
        "private permit residents": Access.LAST_RESORT,
    }
)
OPEN_WORKS = words("no minor widening")  # values of `construction` that leave a road open

SPEED_UNITS = {"": 1, "km/h": 1, "kmh": 1, "kph": 1, "mph": 1.609344, "knots": 1.852}
SIZE_UNITS = {"": 1, "m": 1, "cm": 0.01, "ft": 0.3048, "t": 1, "kg": 0.001, "st": 0.90718, "lbs": 0.00045359}
# Limits that are named, as in `maxspeed=DE:urban`: first the usual ones, then those of the countries that differ.
NAMED_LIMITS: dict[str, float] = table({"none motorway": 130, "trunk": 110, "rural": 90, "urban": 50})
NAMED_LIMITS |= {"bicycle_road": 30, "living_street": 20, "walk": 7}
NAMED_LIMITS |= {"nsl_single": 96.56, "nsl_dual": 112.65, "nsl_restricted": 48.28}
NAMED_LIMITS |= table(
    {
        "de:living_street at:living_street": 7,
        "be-bru:urban": 30,
        "ar:urban ph:urban": 40,
        "by:urban ru:urban za:urban": 60,
        "be-bru:rural be-vlg:rural": 70,
        "ca-on:rural ch:rural dk:rural fr:rural nl:rural no:rural ph:rural": 80,
        "es:trunk": 90,
        "at:rural de:rural za:rural at:trunk ch:trunk nl:trunk ro:trunk ph:motorway": 100,
        "ar:rural by:motorway no:motorway ru:motorway": 110,
        "gb:motorway uk:motorway": 112.65,
        "be:motorway ch:motorway pl:expressway": 120,
        "bg:motorway pl:motorway": 140,
    }
)

# The metres by which a road must be nearer than others to be the one that a point beside it stands for.
HANDICAPS = {Trait.FERRY: 500, Trait.TUNNEL: 200, Trait.MOTORWAY: 100, Trait.ALPINE: 100, Trait.BRIDGE: 15}
HANDICAPS |= {Trait.PRIVATE: 10}

# How boldly a map shows each class; any other is a path.
RANKS = table({FERRIES: 4, f"{MOTORWAYS} {TRUNKS} primary": 3, "secondary tertiary primary_link": 2})
RANKS |= table({"secondary_link tertiary_link unclassified residential road living_street pedestrian": 1})
