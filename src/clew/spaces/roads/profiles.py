"""Who may go where, and how fast, as tables of OpenStreetMap tags. Speeds are in km/h."""

from collections.abc import Mapping
from typing import NamedTuple


def words(text: str) -> frozenset[str]:
    """Return the words of a text."""
    return frozenset(text.split())


def table(rows: Mapping[str, float]) -> dict[str, float]:
    """Give each word of a row the row's value."""
    return {word: value for row, value in rows.items() for word in row.split()}


class Profile(NamedTuple):
    """One way to travel."""

    modes: tuple[str, ...]  # the access keys that speak of it, most specific first
    speeds: Mapping[str, float]  # on each class of highway that is open unless its tags say otherwise
    by_leave: Mapping[str, float]  # on each class that is closed unless its tags name this way to travel
    top_speeds: Mapping[str, float]  # on a class or a surface, whatever the signs allow
    passes: frozenset[str]  # barriers that let it through unless their tags say otherwise
    vehicle: bool = True  # one-way streets and turn restrictions bind it
    motor: bool = False  # it goes as fast as the signs allow, and may use a motorroad
    contraflow: tuple[str, ...] = ()  # keys of a lane that may lead it against a one-way street


WALKING, FERRY, UNLIMITED = 5.0, 15.0, 130.0

STREETS = "primary primary_link secondary secondary_link tertiary tertiary_link unclassified residential road"
TRUNKS, MOTORWAYS = "trunk trunk_link", "motorway motorway_link"
LOOSE = "unpaved gravel pebblestone dirt earth ground grass grass_paver woodchips rock"
GATES = "no entrance gate lift_gate swing_gate sliding_gate bump_gate hampshire_gate sally_port arch kerb"
GATES += " cattle_grid toll_booth border_control checkpoint height_restrictor"
POSTS = "yes bollard block chain rope bar planter log jersey_barrier bus_trap sump_buster spikes cycle_barrier"
POSTS += " motorcycle_barrier wicket_gate"
STILES = "stile horse_stile kissing_gate turnstile full-height_turnstile"
TOO_NARROW = words(f"{POSTS} {STILES}") - words("yes chain rope")  # for some, though their tags admit everyone

PROFILES = {
    "car": Profile(
        modes=("motorcar", "motor_vehicle", "vehicle", "access"),
        speeds=table({"motorway": 110, "trunk": 85, "primary": 60, "motorway_link secondary": 50})
        | table({"trunk_link tertiary": 40, "primary_link secondary_link tertiary_link unclassified": 30})
        | table({"residential road": 25, "service": 15, "living_street": 10}),
        by_leave=table({"track": 15, "busway": 25, "pedestrian": 10}),
        top_speeds=table({f"service track {LOOSE}": 30, "living_street pedestrian sand mud": 20, "compacted": 50}),
        passes=words(GATES),
        motor=True,
    ),
    "bike": Profile(
        modes=("bicycle", "vehicle", "access"),
        speeds=table({f"cycleway {TRUNKS} {STREETS}": 16, "service": 14, "living_street track path": 12}),
        by_leave=table({f"busway {MOTORWAYS}": 16, "footway pedestrian bridleway": 10, "corridor platform": 5})
        | table({"steps": 2}),
        top_speeds=table({f"sett cobblestone unhewn_cobblestone {LOOSE}": 10, "sand mud": 5}),
        passes=words(f"{GATES} {POSTS}"),
        contraflow=("cycleway", "cycleway:left", "cycleway:right", "cycleway:both"),
    ),
    "foot": Profile(
        modes=("foot", "access"),
        speeds=table({f"{TRUNKS} {STREETS} service living_street track": WALKING, "steps elevator": WALKING / 2})
        | table({"footway pedestrian path corridor platform cycleway bridleway": WALKING}),
        by_leave=table({f"busway {MOTORWAYS}": WALKING}),
        top_speeds={},
        passes=words(f"{GATES} {POSTS} {STILES}"),
        vehicle=False,
    ),
}

# Values of an access key. Any other, such as private, agricultural or use_sidepath, closes the way.
OPEN = words("yes designated permissive official public unknown discouraged dismount optional_sidepath")
LOCAL = words("destination customers delivery")  # open, but not to through traffic

UNITS = {"": 1, "km/h": 1, "kmh": 1, "kph": 1, "mph": 1.609344, "knots": 1.852}
# Limits that are named, as in `maxspeed=DE:urban`. Where the law differs too much by country, the class decides.
NAMED_LIMITS = table({"none": UNLIMITED, "walk living_street": 7, "urban": 50, "bicycle_road": 30})
NAMED_LIMITS |= {"nsl_single": 96.56, "nsl_dual": 112.65, "nsl_restricted": 48.28}

# How boldly a map shows each class; any other is a path.
RANKS = table({f"{MOTORWAYS} {TRUNKS} primary": 3, "secondary tertiary primary_link": 2})
RANKS |= table({"secondary_link tertiary_link unclassified residential road living_street pedestrian": 1})
