import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

import clew
from tests.spaces.transit.feeds import rows, simple

MONDAY = "2030-05-06 08:00"
CHANGE = {"in": "A 08:00, B 08:10", "tight": "B 08:11, C 08:20", "next": "B 08:15, C 08:30", "last": "B 09:00, C 09:10"}


def arrival(transit, origin="A", destination="C", depart=MONDAY):
    return f"{transit.journeys(origin, destination, depart=depart)[0].arrival:%a %H:%M}"


def test_a_slower_journey_is_listed_if_it_has_fewer_changes(harbour):
    found = harbour.journeys("Old Mill", "Lighthouse", depart=MONDAY)
    assert [(f"{one.arrival:%H:%M}", one.transfers) for one in found] == [("08:31", 1), ("08:49", 0)]
    assert [leg.kind for leg in found[0].legs] == ["ride", "walk", "wait", "ride"]
    assert [one.transfers for one in harbour.journeys("mill", "light", depart=MONDAY, max_transfers=0)] == [0]


def test_a_run_of_yesterdays_service_is_found_after_midnight(read):
    feed = simple({"owl": "A 25:36, C 25:50"}, calendar=[])
    feed["calendar_dates"] = rows("service_id date exception_type", ["all", 20300506, 1])
    assert arrival(read(feed), depart="2030-05-07 01:00") == "Tue 01:50"


def test_a_later_train_that_overtakes_is_taken(read):
    assert (
        arrival(read(simple({"slow": "A 08:00, B 08:30, C 09:00", "fast": "A 08:10, B 08:20, C 08:30"}))) == "Mon 08:30"
    )


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([], "Mon 08:30"),
        ([("B", "B", 1)], "Mon 08:20"),
        ([("B", "B", 2, 600)], "Mon 09:10"),
        ([("B", "B", 3, "", "", "next")], "Mon 09:10"),
        ([("B", "B", 3), ("B", "B", 1, "", "", "", "in", "tight")], "Mon 08:20"),
        ([("", "", 4, "", "", "", "in", "tight")], "Mon 08:20"),
    ],
)
def test_the_most_specific_transfer_rule_holds(read, rules, expected):
    assert arrival(read(simple(CHANGE, *rules))) == expected


def test_the_change_time_can_be_set_when_reading_or_afterwards(read):
    assert arrival(read(simple(CHANGE), change_time=60)) == "Mon 08:20"
    assert arrival(read(simple(CHANGE)).adjusted(change_time=timedelta(seconds=301))) == "Mon 09:10"


@pytest.mark.parametrize(("rules", "changes"), [([], 0), ([("", "", 5, "", "", "", "in", "next")], 1)])
def test_a_rider_stays_aboard_within_a_block_unless_the_feed_forbids_it(read, rules, changes):
    feed = simple(CHANGE, *rules)
    feed["trips"][0]["block_id"] = feed["trips"][2]["block_id"] = "bus 7"
    [found] = read(feed).journeys("A", "C", depart=MONDAY)
    assert (found.transfers, "stay aboard" in str(found)) == (changes, not changes)


def test_a_journey_leaves_as_late_as_it_can(read):
    transit = read(
        simple({f"t{hour}": f"A {hour}:00, B {hour}:10" for hour in range(8, 20)} | {"x": "B 17:30, C 18:00"})
    )
    assert f"{transit.journeys('A', 'C', depart=MONDAY)[0].departure:%H:%M}" == "17:00"


def test_times_count_from_noon_less_twelve_hours_when_the_clocks_change(read):
    transit = read(simple({"night": "A 01:30, C 03:30"}))
    [found] = transit.journeys("A", "C", depart="2030-03-10 00:00")
    assert (found.departure.isoformat(), found.duration) == ("2030-03-10T00:30:00-05:00", timedelta(hours=2))
    assert found.arrival - found.departure == found.duration
    assert "00:30 EST to 03:30 EDT" in str(found)
    for typed, fault in ("2030-03-10 02:30", "there is no 02:30"), ("2030-11-03 01:30", "twice.*01:30-04:00"):
        with pytest.raises(clew.BadInput, match=fault):
            transit.journeys("A", "C", depart=typed)


@pytest.mark.parametrize(
    "when",
    [
        "2030/5/6 8:00",
        "2030-05-06T07:00Z",
        "20300506 8:00 AM",
        "2030-05-06 8am",
        datetime(2030, 5, 6, 8),
        datetime(2030, 5, 6, 7, tzinfo=UTC),
    ],
)
def test_a_time_may_be_written_in_many_ways(harbour, when):
    assert arrival(harbour, "mill", "light", when) == "Mon 08:31"


def test_until_without_a_date_may_be_past_midnight_or_in_another_zone(read):
    transit = read(simple({"late": "A 23:55, C 24:05", "owl": "A 00:15, C 00:25", "last": "A 00:45, C 00:55"}))
    for until in "00:20", time(0, 20, 0, 1), time(21, 20, tzinfo=ZoneInfo("America/Los_Angeles")):
        found = transit.journeys("A", "C", depart="2030-05-06 23:50", until=until)
        assert [one.legs[0].trip_id for one in found] == ["late", "owl"]


def test_the_search_looks_a_day_ahead_unless_told_otherwise(harbour):
    saturday = {"depart": "2030-05-04 07:00", "max_transfers": 0}
    with pytest.raises(clew.NoRoute, match=r"at most 0 changes in the 24 hours after Sat 2030-05-04 07:00; limit="):
        harbour.journeys("mill", "light", **saturday)
    assert f"{harbour.journeys('mill', 'light', limit=timedelta(3), **saturday)[0].arrival:%a}" == "Mon"


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({}, "give either depart= or arrive="),
        ({"depart": MONDAY, "arrive": MONDAY}, "give either"),
        ({"arrive": MONDAY, "until": "09:00"}, "until= goes with depart="),
        ({"depart": MONDAY, "until": "07:00"}, "must be after"),
        ({"depart": "06/05/2030 08:00"}, "takes a date and time"),
        ({"depart": "2030-05-06"}, "takes a date and time"),
        ({"depart": "2030-05-06 8"}, "takes a date and time"),
        ({"depart": 8}, "takes a date and time"),
        ({"depart": "2018-07-18 08:00"}, "covers 2025-01-01 to 2039-12-31, and says nothing of 2018-07-18"),
        ({"depart": datetime.min}, "covers"),
        ({"depart": "9999-12-31 23:59"}, "covers"),
        ({"depart": MONDAY, "limit": float("nan")}, "limit= takes seconds"),
        ({"depart": MONDAY, "limit": 10**400}, "limit= takes seconds"),
        ({"depart": MONDAY, "max_transfers": -1}, "whole number"),
    ],
)
def test_a_senseless_question_is_refused(harbour, options, fault):
    with pytest.raises(clew.BadInput, match=fault):
        harbour.journeys("mill", "light", **options)


def test_days_without_any_service_have_no_journey(read):
    feed = simple({"t": "A 08:00, C 09:00"}, calendar=[])
    feed["calendar_dates"] = rows("service_id date exception_type", ["all", 20300101, 1], ["all", 20301231, 1])
    transit = read(feed)
    for side in "depart", "depart", "arrive", "arrive":
        with pytest.raises(clew.NoRoute):
            transit.journeys("A", "C", **{side: MONDAY})


def test_a_timeout_gives_up(harbour):
    with pytest.raises(clew.GaveUp):
        harbour.journeys("mill", "light", depart=MONDAY, timeout=0)
    with pytest.raises(clew.GaveUp):
        harbour.travel_times(harbour.stops, depart=MONDAY, timeout=0)


@pytest.mark.parametrize("place", ["praca", "PRAÇA DO CAIS", "praca do cais", "Cais", "pra cai", (38.707, -9.136)])
def test_a_place_is_an_id_a_name_a_part_of_one_or_a_point(harbour, place):
    assert arrival(harbour, "mill", place) == "Mon 08:17"


@pytest.mark.parametrize(
    ("place", "error", "message"),
    [
        ("market", clew.BadInput, r"2 places.*Market \(id market-w, line 1\); Market \(id market-e, line C\)"),
        ("Lihgthouse", clew.BadInput, "did you mean 'Lighthouse'"),
        ("", clew.BadInput, "no stop"),
        (None, clew.BadInput, "a place is"),
        ((95, 0), clew.BadInput, "not on Earth"),
        ((-9.136, 38.707), clew.NoRoute, "swapped.*latitude, then longitude"),
    ],
)
def test_a_place_that_is_unclear_is_explained(harbour, place, error, message):
    with pytest.raises(error, match=message):
        harbour.journeys("mill", place, depart=MONDAY)


def test_stops_close_together_with_the_same_words_are_one_place(read):
    feed = simple({"slow": "A 08:00, C 09:00", "fast": "B 08:00, C 08:30"})
    feed["stops"][0] |= {"stop_name": "Elm Sq - 4 St"}
    feed["stops"][1] |= {"stop_name": "4 St / Elm Sq", "stop_lat": 40.001}
    assert arrival(read(feed), "elm sq") == "Mon 08:30"


def test_a_closed_stop_is_not_taken_for_one_with_a_longer_name(read):
    feed = simple({"t": "A 08:00, C 09:00"})
    feed["stops"][0]["stop_name"] = "Park Lane"
    feed["stops"] += rows("stop_id stop_name stop_lat stop_lon", ["p", "Park", 41, -74], ["q", "Old Quay", 42, -74])
    feed["stops"] += rows("stop_id stop_name stop_lat stop_lon", ["old", "Park Lane", 43, -74])
    transit = read(feed)
    assert arrival(transit, "park lane") == arrival(transit, "lane") == "Mon 09:00"
    with pytest.raises(clew.BadInput, match=r"2 places.*Park \(id p, no service\)"):
        arrival(transit, "park")
    with pytest.raises(clew.NoRoute, match="no trip calls at 'Old Quay'"):
        arrival(transit, "quay")


def test_a_stop_that_is_its_own_parent_is_found_by_name(read):
    feed = simple({"t": "A 08:00, C 09:00"})
    feed["stops"][0] |= {"stop_name": "Elm", "parent_station": "A"}
    assert arrival(read(feed), "elm") == "Mon 09:00"


def test_a_station_stands_for_its_platforms(harbour):
    [found] = harbour.journeys("Central Station", "light", depart=MONDAY, max_transfers=0)
    assert [leg.origin.id for leg in found.legs] == ["central-2"]


def test_a_stop_headsign_and_an_unpromised_time_are_shown(read):
    feed = simple({"t": "A 00:00, B 00:10, C 00:20"})
    feed["stop_times"][1]["stop_headsign"] = "Loop\x1b"
    feed["frequencies"] = rows(
        "trip_id start_time end_time headway_secs", ["t", "6:00", "9:00", 600], ["t", "9:00", "12:00", 1200]
    )
    transit = read(feed)
    assert "bus t toward C, 2 stops, about every 10 min" in str(transit.journeys("A", "C", depart=MONDAY)[0])
    assert r"toward Loop\x1b, 1 stop, about every 20 min" in str(
        transit.journeys("B", "C", depart="2030-05-06 10:00")[0]
    )


def test_a_journey_is_saved_and_pickled_whole(harbour, tmp_path):
    found = harbour.journeys("mill", "island", depart=MONDAY)[0]
    found.save(tmp_path / "way.geojson")
    features = json.loads((tmp_path / "way.geojson").read_text())["features"]
    assert [feature["properties"]["kind"] for feature in features] == [leg.kind for leg in found.legs]
    assert features[-1]["geometry"]["coordinates"] == [[-9.135, 38.7055], [-9.13, 38.67]]
    assert pickle.loads(pickle.dumps(found)).to_json() == found.to_json()
    assert arrival(pickle.loads(pickle.dumps(harbour)), "mill", "island") == "Mon 09:25"


def test_threads_share_a_timetable_across_more_days_than_it_keeps(harbour):
    def ask(day):
        return str(harbour.journeys("mill", "light", depart=f"2030-05-{day % 9 + 1} 08:00")[0])

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(40))) == list(map(ask, range(40)))
    table = harbour.travel_times(harbour.stops * 10, depart=MONDAY, workers=3)
    assert np.array_equal(table, np.tile(harbour.travel_times(harbour.stops, depart=MONDAY, workers=1), (10, 1)))
    assert harbour.travel_times([], [], depart=MONDAY).shape == (0, 0)


def test_other_queries_point_to_journeys(harbour):
    with pytest.raises(clew.BadInput, match="use its journeys"):
        clew.route(harbour, "mill", "light")


@pytest.mark.parametrize("second", range(0, 60, 7))
def test_printed_times_and_durations_add_up(read, second):
    feed = simple({"t": f"A 14:08:{59 - second:02}, B 14:18:{second:02}", "u": f"B 14:25:{second:02}, C 15:30:10"})
    [journey] = read(feed).journeys((39.999, -74), (40.202, -74), depart="2030-05-06 14:00")
    summary, *lines = journey.lines()
    clocks = [60 * int(hour) + int(minute) for hour, minute in re.findall(r"(\d\d):(\d\d)", "\n".join(lines))]
    walk, wait, last_walk = map(int, re.findall(r"(\d+) min", "\n".join(lines)))
    assert [walk, wait, last_walk] == [
        later - earlier for earlier, later in zip(clocks[::2], clocks[1::2], strict=True)
    ]
    assert f"{lines[0][2:7]} to {lines[-1][2:7]}, 1 h {clocks[-1] - clocks[0] - 60} min" in summary


def test_a_journey_is_a_table_of_its_legs(harbour):
    journey = harbour.journeys("mill", "light", depart="2030-05-06 08:00")[0]
    for frame in journey.to_pandas(), journey.to_polars():
        assert list(frame["seconds"]) == [leg.duration.seconds for leg in journey.legs]
        assert list(frame["arrival"]) == [leg.arrival for leg in journey.legs]
        assert f"{frame['departure'][0]:%H:%M}" == "08:02"


def test_a_drawn_journey_names_its_vehicles_and_its_stops(walkable):
    picture = walkable.journeys("mill", "light", depart="2030-05-06 08:00")[0].draw(format="svg").decode()
    assert all(words in picture for words in ("tram 1", "train C", "08:02 Old Mill", "08:31 Lighthouse"))
