import json
import pickle
from datetime import timedelta
from itertools import pairwise

import numpy as np
import pytest
import shapely

import clew
from tests.spaces.transit.feeds import simple

WINDOW = {"depart": "2030-05-06 08:00", "until": "09:00", "limit": 2700}


@pytest.mark.parametrize("timetable", ["harbour", "walkable"])
def test_a_band_holds_the_points_that_are_reached_in_its_time(request, timetable):
    transit = request.getfixturevalue(timetable)
    bands = transit.distances("mill", **WINDOW).bands([900, timedelta(minutes=30), 2700])
    assert all(outer.buffer(2e-5).covers(inner) for inner, outer in pairwise(bands.values()))
    stops = np.array([(stop.lat, stop.lon) for stop in transit.stops])
    points = stops.repeat(60, axis=0) + np.random.default_rng(1).normal(0, 0.002, (60 * len(stops), 2))
    seconds = transit.travel_times(["mill"], points, labelled=True, **WINDOW).costs[0]
    for limit, area in bands.items():
        inside = shapely.contains_xy(area, *points.T[::-1])
        assert area.is_valid
        assert inside[seconds < limit - 180].mean() > 0.9
        assert inside[seconds > limit + 180].mean() < 0.05


def test_the_inside_of_a_large_block_is_no_hole(walkable):
    assert len(walkable.distances((38.732, -9.164), **WINDOW).bands([1500])[1500].interiors) == 0


def test_the_bands_are_saved_widest_first_and_the_stops_nearest_first(walkable, tmp_path):
    reached = walkable.distances("mill", **WINDOW)
    for name in "a.geojson", "a.csv":
        reached.save(tmp_path / name)
    features = json.loads((tmp_path / "a.geojson").read_text())["features"]
    assert [feature["properties"]["limit"] for feature in features] == [2700, 2400, 1800, 1200, 600]
    assert (tmp_path / "a.csv").read_text().splitlines()[1] == "mill,Old Mill,38.73,-9.17,0"
    assert reached.to_polars()["seconds"].to_list() == reached.to_pandas().seconds.tolist() == sorted(reached.values())


def test_one_far_stop_does_not_squeeze_the_rest_into_the_first_band(read):
    near = ", ".join(f"s{n:02} 08:{n:02}" for n in range(30))
    transit = read(simple({"often": near, "once": "s00 22:00, z 23:00"}), max_direct=0)
    assert list(transit.distances("s00", depart=WINDOW["depart"]).bands()) == [600, 1200, 1800, 2400, 3000, 64800]


def test_what_is_reached_can_be_pickled(walkable):
    reached = walkable.distances("mill", **WINDOW)
    assert pickle.loads(pickle.dumps(reached)).to_json() == reached.to_json()


def test_a_band_beyond_the_limit_is_refused(harbour):
    with pytest.raises(clew.BadInput, match="from 0 to the limit of 2,700"):
        harbour.distances("mill", **WINDOW).bands([3600])


def test_a_picture_names_its_bands_and_its_departures(walkable):
    picture = walkable.distances("mill", **WINDOW).draw(format="svg").decode()
    assert all(words in picture for words in ("10 min", "45 min", "08:00 to 09:00, median", "OpenStreetMap"))


@pytest.mark.parametrize("limit", [0, 60, 86400])
def test_an_origin_far_from_any_stop_still_draws(harbour, limit):
    reached = harbour.distances((39.5, -9.17), depart=WINDOW["depart"], limit=limit)
    assert (len(reached), reached.draw()[:4]) == (0, b"\x89PNG")
