import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from clew.draw.colours import AMBER

EXAMPLES = Path(__file__).parents[2] / "examples"


def tour_of(shell, space, text, *more):
    Path("stops.csv").write_text(text)
    outcome = shell("tour --json", space, "stops.csv", *more)
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


def test_tour_lists_each_stop_beside_its_leg(shell):
    out = shell("tour --no-round-trip", EXAMPLES / "trails.csv", "trailhead", "summit", "falls").out
    assert " ".join(out.split()).startswith("tour 3 stops, cost 12, the best there is start 'trailhead' +5 'falls' +7")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1,2\n9,2\n5,2\n", None),
        ("Y;X\n2;1\n2;9\n2;5\n", None),
        ("camp,1,2\nmill,9,2\nwell,5,2\n", "camp"),
        ("Monday\n\nid,Row,Name,Column\n7,2,camp,1\n8,2,mill,9\n9,2,mill,5\n", "camp"),
        ("x_coord\ty_coord\n1.0\t2.0\n9.0\t2.0\n5.0\t2.0\n", None),
    ],
)
def test_points_come_in_any_order_of_columns(shell, text, name):
    order = tour_of(shell, EXAMPLES / "field.txt", text, "--no-round-trip")["order"]
    assert [stop["node"] for stop in order] == [{"x": x, "y": 2} for x in (1, 5, 9)]
    assert order[0]["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        "Old Town\n3\nBay, East\n",
        'Stop\nOld Town\n3\n"Bay, East"\n',
        "Stops for Monday\n\nStop\nOld Town\n3\nBay, East\n",
        'who,node\nAl,Old Town\nBo,3\nCy,"Bay, East"\n',
    ],
)
def test_labels_may_hold_blanks_and_commas(shell, text):
    Path("edges.csv").write_text('from,to\nOld Town,"Bay, East"\n"Bay, East",3\n')
    assert tour_of(shell, "edges.csv", text, "--no-round-trip")["nodes"] == ["Old Town", "Bay, East", "3"]


def test_latitude_and_longitude_are_told_apart_by_the_header(shell):
    rasterio = pytest.importorskip("rasterio")
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(1, 0, -10, 0, -1, 50)}
    with rasterio.open("map.tif", "w", "GTiff", 4, 4, 1, dtype="uint8", **place) as raster:
        raster.write(np.ones((4, 4), np.uint8), 1)
    found = tour_of(shell, "map.tif", "Latitude (deg);Lng\n49,5;-9,5\n47,5;-7,5\n", "--values", "cost")
    assert found["order"][1]["node"] == {"lat": 47.5, "lon": -7.5}


@pytest.mark.parametrize(
    ("text", "message"),
    [("x,y\n1,1\n12,3\n", "line 3: stop 12,3 is inside a wall"), ("lat,lon\n1,1\n2,2\n", "columns x and y")],
)
def test_a_faulty_table_of_stops_is_explained(shell, text, message):
    Path("stops.csv").write_text(text)
    outcome = shell("tour", EXAMPLES / "field.txt", "stops.csv")
    assert (outcome.code, message in outcome.err) == (2, True)


def test_a_drawn_tour_marks_its_stops(shell):
    assert shell("tour -o tour.png", EXAMPLES / "field.txt", EXAMPLES / "stops.csv").code == 0
    assert (np.asarray(Image.open("tour.png").convert("RGB")) == AMBER).all(axis=2).any()


def test_a_round_on_roads_is_told_in_time_and_saved_as_a_track(shell):
    Path("stops.csv").write_text("lon,lat,name\n9.5001,47.1003,depot\n9.5093,47.1052,school\n9.505,47.102,shop\n")
    out = shell("tour --travel bike -o round.gpx", EXAMPLES / "town.osm", "stops.csv").out
    assert re.search(r"3 stops and back, [\d.]+ km in \d+ min.*\nstart +'depot' at 47.1.*\n\+\d+ (min|s)", out)
    assert "<trkpt" in Path("round.gpx").read_text()


def test_a_stop_off_the_road_is_noted_once(shell):
    Path("stops.csv").write_text("lat,lon,name\n47.1003,9.5001,depot\n47.0985,9.5,farm\n")
    assert shell("tour", EXAMPLES / "town.osm", "stops.csv").out.count("was moved") == 1


def test_a_fleet_gets_a_sheet_for_each_vehicle_and_a_reason_for_each_stop_left_out(shell):
    out = shell("tour --capacity 20 --capacity 15", EXAMPLES / "town.osm", EXAMPLES / "deliveries.csv").out
    assert re.findall(r"vehicle (\d):.* load (\d+)", out) == [("1", "20"), ("2", "15")]
    assert re.search(r"\d +School +\d\d:\d\d +09:\d\d +09:00 +10:00 +8", out)
    assert "unserved  'Sawmill': its demand of 25 is more than the capacity of 20" in out


def test_one_vehicle_keeps_the_windows_of_its_table_and_ends_where_it_is_told(shell):
    text = "name;lat;lon;latest\nDepot;47,1;9,5012;\nNear;47,1;9,502;\nFar;47,1053;9,5078;7:05\n"
    calls = tour_of(shell, EXAMPLES / "town.osm", text, "--depart", "7", "--end", "47.1051,9.5016")["calls"]
    assert (calls[0]["leave"], calls[-1]["lat"]) == ("07:00", 47.1051)
    outcome = shell("tour --depart 7:04", EXAMPLES / "town.osm", "stops.csv")
    assert (outcome.code, "closes at 07:05" in outcome.err) == (1, True)


def test_distances_take_a_table_of_sources(shell):
    Path("huts.csv").write_text("node\ntrailhead\nsummit\n")
    typed = shell("distances", EXAMPLES / "trails.csv", "trailhead", "summit")
    assert (typed.code, typed.out) == (0, shell("distances", EXAMPLES / "trails.csv", "huts.csv").out)
