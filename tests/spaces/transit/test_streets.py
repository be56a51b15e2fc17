"""Walks along a street map, and rides along their shapes."""

from itertools import pairwise

import pytest

import clew
from tests.spaces.transit.conftest import HARBOUR, MAP
from tests.spaces.transit.feeds import simple, write_streets
from tests.spaces.transit.oracle import chord

WHEN = {"depart": "2030-05-06 08:00"}
WEST, EAST = (40.0, -74.0), (40.0, -73.998)
BRIDGE = [WEST, (40.01, -74.0), (40.01, -73.998), EAST]  # the banks are 170 m apart, and 2,394 m by the bridge


def length(points):
    return sum(chord(*pair) for pair in pairwise(points))


@pytest.fixture
def river(read, tmp_path):
    streets = write_streets(tmp_path / "river.osm", list(pairwise(BRIDGE)))
    return lambda **rules: read(simple({"t": "A 12:00, B 12:10"}), streets=streets, **rules)


def test_a_walk_goes_round_by_the_bridge(river):
    [walk] = river().journeys(WEST, EAST, **WHEN)
    assert (walk.duration.seconds, walk.legs[0].geometry, walk.notes) == (1996, BRIDGE, ())


def test_the_longest_walk_is_measured_along_the_streets(river):
    with pytest.raises(clew.NoRoute, match="every stop is too far along the streets"):
        river(max_direct=2300).journeys(WEST, EAST, **WHEN)


def test_a_stop_beyond_the_map_is_walked_to_in_a_straight_line_with_a_note(river):
    transit = river()
    [journey] = transit.journeys(WEST, (40.101, -74), **WHEN)
    assert journey.legs[-1].duration.seconds == 93
    assert "beyond the street map" in journey.notes[0]
    assert transit.notes == ("1 of 2 stops lies beyond the street map, where walks follow straight lines",)


def test_each_walk_is_drawn_as_long_as_it_takes(walkable):
    points = (38.732, -9.164), (38.721, -9.157), (38.7085, -9.1375), (38.711, -9.127), (38.7192, -9.1563)
    walks = [
        leg
        for a in points
        for b in points
        for journey in walkable.journeys(a, b, **WHEN)
        for leg in journey.legs
        if leg.kind == "walk" and None in (leg.origin.id, leg.destination.id)
    ]
    assert len(walks) > 20
    assert [length(leg.geometry) / 1.2 for leg in walks] == pytest.approx([w.duration.seconds for w in walks], abs=1.1)


def test_a_ride_follows_its_part_of_the_shape(harbour):
    whole, part = (harbour.journeys(start, "praca", **WHEN)[0].legs[0] for start in ("mill", "market-w"))
    assert len(whole.geometry) > len(part.geometry) > len(part.stops)
    assert part.geometry[1:] == whole.geometry[1 - len(part.geometry) :]


def test_streets_may_be_a_file_a_map_or_a_saved_map(walkable, tmp_path):
    roads = clew.read(MAP, travel="foot")
    clew.prepare(roads).save(tmp_path / "map.clew")
    ask = (38.732, -9.164), (38.711, -9.127)
    for streets in roads, tmp_path / "map.clew":
        [found], [expected] = (t.journeys(*ask, **WHEN)[:1] for t in (clew.read(HARBOUR, streets=streets), walkable))
        assert found.to_json() == expected.to_json()


def test_a_map_for_cars_is_refused(harbour):
    with pytest.raises(clew.BadInput, match="takes a map for travel='foot'"):
        harbour.adjusted(streets=clew.read(MAP))
