from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest

import clew
from clew.files import store
from tests.spaces.transit.conftest import MAP
from tests.spaces.transit.feeds import awkward
from tests.spaces.transit.test_reading import answers

WHEN = {"depart": "2030-05-06 08:00"}


def test_a_saved_feed_keeps_its_journeys_and_its_rules(harbour, tmp_path):
    slow = harbour.adjusted(walk_speed=0.5)
    clew.prepare(slow).save(tmp_path / "first.clew")
    clew.read(tmp_path / "first.clew").save(tmp_path / "second.clew")
    assert answers(clew.read(tmp_path / "second.clew")) == answers(slow) != answers(harbour)
    assert answers(clew.read(tmp_path / "first.clew", walk_speed=harbour.rules.walk_speed)) == answers(harbour)


def test_a_feed_saved_by_the_first_release_still_opens():
    found = clew.read(Path(__file__).with_name("harbour-1.clew")).journeys("mill", "light", depart="2030-05-06 08:00")
    assert [(f"{one.arrival:%H:%M}", one.legs[-1].line) for one in found] == [("08:31", "C"), ("08:49", "40")]


def test_a_feed_of_the_first_release_can_be_given_streets_and_saved_again(tmp_path):
    clew.read(Path(__file__).with_name("harbour-1.clew"), streets=MAP).save(tmp_path / "again.clew")
    walk, ride = clew.read(tmp_path / "again.clew").journeys((38.732, -9.164), "praca", **WHEN)[0].legs
    assert (len(walk.geometry) > 2, len(ride.geometry)) == (True, len(ride.stops))


def test_streets_and_shapes_are_saved_too(walkable, tmp_path):
    walkable.save(tmp_path / "both.clew")
    ask = (38.732, -9.164), (38.6985, -9.1025)
    found, expected = (t.journeys(*ask, **WHEN)[0] for t in (clew.read(tmp_path / "both.clew"), walkable))
    assert found.__geo_interface__ == expected.__geo_interface__
    assert found.draw() == expected.draw()


def test_a_feed_saved_in_format_2_opens_with_its_streets_and_shapes():
    found = clew.read(Path(__file__).with_name("harbour-2.clew")).journeys((38.732, -9.168), "praca", **WHEN)[0]
    walk, ride = found.legs
    assert (walk.geometry, len(ride.geometry)) == ([(38.732, -9.168), (38.732, -9.17), (38.73, -9.17)], 15)


@pytest.mark.parametrize("value", [-1, 2**31 - 1])
def test_a_wrong_number_under_a_right_checksum_is_refused_or_harmless(read, tmp_path, value):
    tables, day, _ = awkward(Random(11))
    read(tables).save(tmp_path / "sound.clew")
    sound, refused = store.Stored(tmp_path / "sound.clew"), set()
    numbers = [name for name, array in sound._arrays.items() if array.size and array.dtype == np.int32]
    for name in numbers:
        spoiled = sound._arrays[name].copy()
        spoiled[len(spoiled) // 2] = value
        store.save(tmp_path / "spoiled.clew", "transit", sound._facts, sound._arrays | {name: spoiled})
        try:
            transit = clew.read(tmp_path / "spoiled.clew")
        except clew.BadInput:
            refused.add(name)
            continue
        with suppress(clew.NoRoute):
            assert all(found.legs for found in transit.journeys("s2", "s3", depart=f"{day} 00:00"))
    assert refused == set(numbers) if value > 0 else "trips.first" in refused
