"""A faulty feed loses the least that must go, and every answer says so."""

import json
import pickle
import shutil

import pytest

import clew
from clew.cli import run
from clew.files import batches
from tests.spaces.transit.feeds import rows, simple, write

WHEN = {"depart": "2030-05-06 07:00"}
TRIPS = {"early": "A 08:00, B 08:10, C 08:20", "late": "A 09:00, B 09:10, C 09:20"}
REPEATS = "trip_id start_time end_time headway_secs"


def arrivals(transit):
    return [f"{transit.journeys('A', goal, **WHEN)[0].arrival:%H:%M}" for goal in "BC"]


def spoilt(table, row, **cells):
    feed = simple(TRIPS)
    feed[table][row] |= cells
    return feed


def with_rows(table, names, *values):
    feed = simple(TRIPS)
    return feed | {table: [*feed.get(table, []), *rows(names, *values)]}


@pytest.mark.parametrize(
    ("feed", "note", "expected"),
    [
        (spoilt("stops", 0, parent_station="gone"), "ignored 1 value of parent_station", ["08:10", "08:20"]),
        (spoilt("stops", 1, stop_lat="140"), "ignored 1 value of stop_lat", ["08:10", "08:20"]),
        (spoilt("trips", 0, route_id="gone"), "kept 1 route", ["08:10", "08:20"]),
        (spoilt("trips", 0, service_id="gone"), "left out 1 trip whose service_id", ["09:10", "09:20"]),
        (spoilt("stop_times", 1, arrival_time="07:59"), "left out 1 trip whose times go back", ["09:10", "09:20"]),
        (spoilt("stop_times", 1, stop_sequence="0"), "left out 1 trip with two different", ["09:10", "09:20"]),
        (
            spoilt("stop_times", 1, stop_id="gone"),
            "1 call whose stop_id is not in stops.txt (line 3, 'gone')",
            ["09:10", "08:20"],
        ),
        (spoilt("stop_times", 1, trip_id="gone"), "left out 1 call whose trip_id", ["09:10", "08:20"]),
        (spoilt("stop_times", 1, stop_sequence="x"), "left out 1 call whose stop_sequence", ["09:10", "08:20"]),
        (spoilt("stop_times", 1, arrival_time="08:65:00"), "left out 1 call whose arrival_time", ["09:10", "08:20"]),
        (spoilt("stop_times", 2, arrival_time="", departure_time=""), "1 call with no time", ["08:10", "09:20"]),
        (spoilt("stop_times", 3, arrival_time="", departure_time=""), "1 call with no time", ["08:10", "08:20"]),
        (spoilt("stop_times", 1, drop_off_type="9"), "ignored 1 value of drop_off_type", ["08:10", "08:20"]),
        (with_rows("stops", "stop_id stop_name", ("A", "Other")), "left out 1 row at odds", ["08:10", "08:20"]),
        (with_rows("frequencies", REPEATS, ("early", "7:00", "9:00", 0)), "headway_secs", ["09:10", "09:20"]),
        (with_rows("frequencies", REPEATS, ("gone", "7:00", "9:00", 60)), "trip_id", ["08:10", "08:20"]),
        (
            with_rows("calendar_dates", "service_id date exception_type", ("all", "6/5/30", 2)),
            "year first",
            ["08:10", "08:20"],
        ),
    ],
)
def test_one_fault_costs_the_least_and_is_counted_once(read, feed, note, expected):
    transit = read(feed)
    assert arrivals(transit) == expected
    assert [note in said for said in transit.notes] == [True]


def test_a_rule_for_a_trip_that_is_gone_does_not_hold_for_all(read):
    transit = read(simple({"a": "A 08:00, B 08:10", "b": "B 08:20, C 08:30"}, ("B", "B", 3, "", "", "", "gone")))
    assert arrivals(transit) == ["08:10", "08:30"]


def test_a_call_at_an_unknown_stop_still_times_those_after_it(read):
    feed = simple({"t": "Z 08:00, A, B, C 08:30"})
    assert arrivals(read(feed | {"stops": feed["stops"][:-1]})) == ["08:20", "08:30"]


def test_a_trip_may_end_in_an_untimed_stop_and_a_zone_served_on_demand(read):
    feed = simple(TRIPS | {"flex": "A 07:30, B"})
    zone = "trip_id stop_sequence location_id start_pickup_drop_off_window end_pickup_drop_off_window"
    transit = read(feed | {"stop_times": feed["stop_times"] + rows(zone, ("flex", 2, "zone", "07:40:00", "09:00:00"))})
    assert arrivals(transit) == ["08:10", "08:20"]
    assert "1 call made on demand" in transit.notes[0]


def test_faults_are_added_up_over_batches(read, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 90)
    feed = simple({f"t{hour}": f"A {hour}:00, Z {hour}:05, B {hour}:10" for hour in range(8, 20)})
    assert read(feed | {"stops": feed["stops"][:-1]}).notes == (
        "stop_times.txt: left out 12 calls whose stop_id is not in stops.txt (first: line 3, 'Z')",
    )


def test_a_feed_of_which_little_is_left_is_refused_with_the_cause(read):
    feed = simple({f"t{minute}": f"A 8:{minute}, B 9:{minute}" for minute in range(10, 30)})
    with pytest.raises(clew.BadInput, match=r"only 2 of the 40 calls.*38 calls whose trip_id is not in trips"):
        read(feed | {"trips": feed["trips"][:1]})


def test_every_answer_carries_the_notes(tmp_path, capsys):
    transit = clew.read(folder := write(tmp_path / "feed", spoilt("stop_times", 1, stop_id="gone")))
    [note], [journey] = transit.notes, transit.journeys("A", "C", **WHEN)
    assert note in str(journey)
    assert journey.to_json()["notes"] == journey.__geo_interface__["notes"] == [note]
    assert pickle.loads(pickle.dumps(journey)).notes == (note,)
    with pytest.raises(clew.NoRoute, match="left out 1 call"):
        transit.journeys("C", "A", **WHEN)
    with pytest.warns(UserWarning, match="left out 1 call"):
        transit.travel_times(["A"], **WHEN)
    transit.save(tmp_path / "feed.clew")
    for source in folder, tmp_path / "feed.clew":
        assert run(["journey", str(source), "A", "C", "--depart", WHEN["depart"]]) == 0
        assert capsys.readouterr().out.count(note) == 1
    run(["journey", str(folder), "A", "C", "--depart", WHEN["depart"], "--json"])
    assert json.loads(capsys.readouterr().out)["journeys"][0]["notes"] == [note]


@pytest.fixture
def two_feeds(tmp_path):
    """Both have the trip t and the stop B. The second's stop B lies where the first's is, and it forbids a change."""
    bus = simple({"t": "A 08:00, B 08:10"})
    rail = simple(
        {"t": "B 08:15, C 08:30", "u": "C 08:40, D 08:50", "v": "C 09:40, D 09:50"}, ("C", "C", 3, "", "", "", "t", "u")
    )
    for stop in rail["stops"]:
        stop["stop_lat"] = str(float(stop["stop_lat"]) + 0.1)
    rail["agency"] = rows("agency_timezone", ["America/Toronto"])
    rail["stops"][0]["parent_station"] = "gone"
    rail["stop_times"][4]["stop_headsign"] = "The end"
    (tmp_path / "all").mkdir()
    return [write(tmp_path / "all" / name, feed) for name, feed in (("bus", bus), ("rail", rail))]


@pytest.mark.parametrize("form", ["list", "folders", "zips", "zip of zips", "saved"])
def test_several_feeds_are_one_timetable(two_feeds, tmp_path, form):
    source = two_feeds if form in ("list", "saved") else tmp_path / "all"
    for feed in two_feeds * ("zips" in form):
        shutil.make_archive(feed, "zip", feed)
        shutil.rmtree(feed)
    if form == "zip of zips":
        source = shutil.make_archive(tmp_path / "outer", "zip", source)
    if form == "saved":
        clew.read(source).save(source := tmp_path / "both.clew")
    transit = clew.read(source)
    rides = [leg for leg in transit.journeys("A", "D", **WHEN)[0].legs if leg.kind == "ride"]
    assert [(leg.trip_id, leg.headsign) for leg in rides] == [("bus:t", "B"), ("rail:t", "C"), ("v", "The end")]
    assert [stop.id for stop in transit.stops] == ["A", "bus:B", "rail:B", "C", "D"]
    assert [note.partition(" ignored")[0] for note in transit.notes] == ["rail: stops.txt:"]


def test_one_broken_feed_among_several_is_left_out_unless_it_was_named(two_feeds, tmp_path):
    (two_feeds[1] / "trips.txt").unlink()
    assert "left out the feed rail: the feed needs trips.txt" in clew.read(tmp_path / "all").notes[0]
    with pytest.raises(clew.BadInput, match=r"rail: the feed needs trips\.txt"):
        clew.read(two_feeds)


def test_feeds_that_keep_different_time_are_refused(two_feeds):
    (two_feeds[1] / "agency.txt").write_text("agency_timezone\nAmerica/Chicago\n")
    with pytest.raises(clew.BadInput, match="one time zone"):
        clew.read(two_feeds)


@pytest.mark.parametrize("row", ['early,7,"B,08:30,08:30\n', "early,7,B,08:30,08:30,x,y\n"])
def test_a_row_that_cannot_be_split_costs_no_other(tmp_path, row):
    file = write(tmp_path / "feed", simple(TRIPS)) / "stop_times.txt"
    header, *lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([header, row, *lines]))
    transit = clew.read(file.parent)
    assert arrivals(transit) == ["08:10", "08:20"]
    assert "left out 1 call with a stray quotation mark or too many cells (line 2)" in transit.notes[0]
