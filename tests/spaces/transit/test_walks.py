"""Walking all the way, and points that lie far from every stop."""

import math
import tempfile
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from tests.spaces.transit.feeds import awkward, simple, write

METRE = 1 / 111_195  # of latitude
SLOW = {"t": "A 12:00, B 12:10"}
WHEN = {"depart": "2030-05-06 08:00"}


def near(metres, trips=SLOW):
    feed = simple(trips)
    feed["stops"][1]["stop_lat"] = str(40 + metres * METRE)
    return feed


@pytest.mark.parametrize("metres", [1050, 2500, 4900])
@pytest.mark.parametrize("when", [WHEN, {"arrive": "2030-05-06 08:00"}, WHEN | {"until": "08:30"}])
def test_with_no_useful_vehicle_the_answer_is_the_walk(read, metres, when):
    [walk] = read(simple(SLOW)).journeys((40, -74), (40 - metres * METRE, -74), **when)
    assert walk.duration.total_seconds() == pytest.approx(metres / 1.2, abs=2)
    assert [leg.kind for leg in walk.legs] == ["walk"]
    assert "straight line" in walk.notes[0]


def test_a_long_walk_comes_first_only_if_it_is_quicker_and_hides_no_vehicle(read):
    transit = read(near(1500))
    kinds = [
        [leg.kind for leg in way.legs]
        for at in ("08:00", "11:55")
        for way in transit.journeys("A", "B", depart=f"2030-05-06 {at}")
    ]
    assert kinds == [["walk"], ["ride"], ["ride"]]


def test_a_walk_keeps_to_its_rules(read):
    for metres, rules, limit in (2100, {}, 3600), (1500, {"max_direct": 0}, 3600), (1500, {}, 1000):
        with pytest.raises(clew.NoRoute):
            read(near(metres), **rules).journeys("A", "B", limit=limit, **WHEN)


@pytest.mark.filterwarnings("ignore:.*(cannot reach a stop|left out)")
@settings(max_examples=settings().max_examples // 5)
@given(st.integers(0, 2**32))
def test_travel_times_are_those_of_the_quickest_journeys(seed):
    random = Random(seed)
    tables, day, busy = awkward(random)
    with tempfile.TemporaryDirectory() as folder:
        transit = clew.read(write(Path(folder), tables), max_access=random.choice([300, 1000]))
    places = [*transit.stops, (40.004, -73.996), (40.02, -73.999)]
    start = datetime.combine(day, time(), transit.timezone).timestamp() + busy
    when = {"depart": datetime.fromtimestamp(start, transit.timezone), "limit": timedelta(hours=1)}

    def quickest(origin, goal):
        try:
            return transit.journeys(origin, goal, **when)[0].arrival.timestamp() - start
        except clew.NoRoute:
            return math.inf

    origins = random.sample(places, 3)
    assert transit.travel_times(origins, places, **when).tolist() == [[quickest(a, b) for b in places] for a in origins]


def test_swapped_coordinates_are_said_to_be_so(harbour):
    for origins, destinations in ([(-9.17, 38.73)], None), (["mill"], [(38.73, -9.17), (-9.1, 38.695)]):
        with pytest.raises(clew.BadInput, match="swapped; a point is latitude, then longitude"):
            harbour.travel_times(origins, destinations, **WHEN)


def test_points_that_are_mostly_off_the_feed_get_a_warning(harbour):
    with pytest.warns(UserWarning, match="1 of 1 point cannot reach a stop.*metres away"):
        assert harbour.travel_times([(41.15, -8.6)], ["mill"], **WHEN) == math.inf
    assert harbour.travel_times([(38.73, -9.17), (41.15, -8.6)], ["mill"], **WHEN).tolist() == [[0], [math.inf]]
