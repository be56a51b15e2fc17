"""New speeds, excluded kinds of road, and closures."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import shapely

import clew

DRAWING, STEP = "pa   bq/ c   d", 111.195
ENDS = (0, 0), (0, 0.006)
FORMAT_1 = Path(__file__).with_name("town-format-1.clew")


def two_ways(sketch, short="highway=primary"):
    """Way 2 is the short one, and way 3 the long one."""
    return sketch(DRAWING, {"pa": "", "ab": f"{short} name=High~Street", "acdb": "name=Back", "bq": ""})


def steps(roads, **options):
    return round(clew.route(roads, *ENDS, **options).length / STEP)


@pytest.mark.parametrize(
    ("speeds", "length"),
    [({}, 6), ({2: 5}, 8), ({"2": 0}, 8), ({"Primary": 5}, 8), ({2: 60, "primary": 5}, 6), ({"motorway": 1}, 6)],
)
def test_a_route_follows_new_speeds_and_the_old_map_stays(sketch, speeds, length):
    plain = clew.read(two_ways(sketch).path)
    for roads, method in (plain, "bidirectional"), (clew.prepare(plain), "hierarchy"):
        route = clew.route(roads.with_speeds(speeds), *ENDS)
        assert (round(route.length / STEP), route.method, route.verify(), steps(roads)) == (length, method, True, 6)
        assert route.duration == pytest.approx(route.cost)


def test_new_speeds_give_the_times_of_a_map_that_was_tagged_with_them(sketch, tmp_path):
    chance = np.random.default_rng(1)
    ways = ["abc", "def", "ghi", "adg", "be", "eh", "cfi", "ae"]
    for limits in chance.integers(5, 100, (5, len(ways))).tolist():
        untagged = sketch("ab c/de f/  /gh i", dict.fromkeys(ways, ""))
        tagged = sketch(
            "ab c/de f/  /gh i", {way: f"maxspeed={limit}" for way, limit in zip(ways, limits, strict=True)}
        )
        today = clew.prepare(clew.read(untagged.path)).with_speeds(
            {way: 0.8 * limit for way, limit in enumerate(limits, 1)}
        )
        today.save(tmp_path / "today.clew")
        points = chance.uniform((-0.003, 0), (0, 0.003), (8, 2))
        assert clew.matrix(clew.read(tmp_path / "today.clew"), points) == pytest.approx(
            clew.matrix(clew.read(tagged.path), points)
        )


def test_a_faster_street_does_not_let_a_bike_ride_against_it(sketch):
    roads = clew.read(sketch("a b", {"ab": "oneway=yes"}).path, travel="bike").with_speeds({"residential": 20})
    assert 2 * STEP * 3.6 / clew.matrix(roads, [(0, 0), (0, 0.002)])[[0, 1], [1, 0]] == pytest.approx([20, 4], rel=1e-4)


@pytest.mark.parametrize(
    "table",
    [
        "way_id,speed\n2,6.5\n",
        "Speeds today\n\nOSM ID;km/h\n2;6,5\n\n",
        "osm_id,max_speed,speed_type\n2,0.1,scale\n",
        "highway\tfactor\nprimary\t0.1\n",
        "way,class,speed_kph\n,primary,50\n2,,6.5\n2,,6.5\n",
        "way_id,mph\n2,4.03891\n",
        "2,6.5\n",
    ],
)
def test_a_table_of_speeds_is_read_as_people_save_it(sketch, shell, tmp_path, table):
    (tmp_path / "speeds.csv").write_text(table)
    out = shell(f"route {two_ways(sketch).path} 0,0.002 0,0.003 --speeds speeds.csv --json").out
    assert json.loads(out)["duration"] == pytest.approx(STEP * 3.6 / 6.5, rel=1e-4)


@pytest.mark.parametrize(
    ("speeds", "message"),
    [
        ({"primery": 5}, "did you mean 'primary'"),
        ({2: -1}, "give km/h"),
        ({2: "fast"}, "give km/h"),
        ({2: np.nan}, "give km/h"),
        ({99: 5}, "no way that is given a speed"),
        ({"primary": 0, "residential": 0}, "closes every road"),
        ("way_id,speed\n2,5\n2,6\n", "line 3.*already has another speed"),
        ("way_id,colour\n2,5\n", "needs a column"),
        ("way_id,speed,unit\n2,5,furlongs\n", "no kind of speed"),
        (30, "a table is"),
    ],
)
def test_faulty_speeds_are_refused(sketch, tmp_path, speeds, message):
    if isinstance(speeds, str):
        (path := tmp_path / "speeds.csv").write_text(speeds)
        speeds = path
    with pytest.raises(clew.BadInput, match=message):
        clew.read(two_ways(sketch).path).with_speeds(speeds)


def test_ways_that_are_not_on_the_map_are_counted(sketch):
    roads = clew.read(two_ways(sketch).path, speeds={2: 5, 98: 5, 99: 5})
    assert clew.route(roads, *ENDS).notes == ("2 of 3 ways with a new speed are not on this map",)


@pytest.mark.parametrize(
    ("tags", "exclude", "length"),
    [
        ("toll=yes", "toll", 8),
        ("toll=yes", ["ferry", "motorway"], 6),
        ("toll=yes toll:motorcar=no", "toll", 6),
        ("toll:motor_vehicle=yes", "Tolls, ferries", 8),
        ("highway=motorway", {"motorway"}, 8),
        ("route=ferry duration=0:00:10", ["ferry"], 8),
    ],
)
def test_excluded_roads_are_neither_used_nor_snapped_to(sketch, tmp_path, tags, exclude, length):
    town = two_ways(sketch, tags)
    clew.prepare(clew.read(town.path)).save(tmp_path / "town.clew")
    for path in town.path, tmp_path / "town.clew":
        roads = clew.read(path, exclude=exclude)
        assert (steps(clew.read(path)), steps(roads)) == (6, length)
        assert (roads.snap((0, 0.003))[0] < 0) == (length == 8)


def test_an_exclusion_that_parts_the_map_says_so(sketch, shell):
    path = sketch("ab cd", {"ab": "", "bc": "toll=yes", "cd": ""}).path
    assert "closed or excluded" in shell(f"route {path} 0,0 0,0.004 --exclude toll --snap 5").err
    assert "takes toll, motorway or ferry, not 'hills'" in shell(f"route {path} 0,0 0,0.004 --exclude toll,hills").err


def test_a_map_in_the_first_format_says_what_it_lacks(shell):
    for options in {"exclude": "toll"}, {"speeds": {"primary": 5}}:
        with pytest.raises(clew.BadInput, match=r"format 1.*prepare it again"):
            clew.read(FORMAT_1, **options)
    route = clew.route(clew.read(FORMAT_1), (47.1003, 9.5001), (47.1052, 9.5093))
    with pytest.warns(UserWarning, match="no roundabouts.*format 1"):
        assert [step.street for step in route.directions[:-1]] == route.streets


BOX = shapely.box(0.0025, -0.0002, 0.0035, 0.0002)


@pytest.mark.parametrize(
    "avoid",
    [
        "high  STREET",
        ["High Street", (0, 0.003)],
        BOX,
        [shapely.LineString([(0.003, 0.0005), (0.003, -0.0005)])],
        shapely.LineString([(0.002, 0), (0.004, 0)]),
        shapely.GeometryCollection([shapely.Point(0.003, 0)]),
        shapely.Polygon([(0.002, 0.0005), (0.004, -0.0005), (0.004, 0.0005), (0.002, -0.0005)]),
        {
            "type": "FeatureCollection",
            "features": [{"type": "Feature", "geometry": BOX.__geo_interface__, "properties": {}}],
        },
    ],
)
def test_a_name_or_a_shape_closes_its_roads_in_every_query(sketch, avoid):
    roads = clew.prepare(clew.read(two_ways(sketch).path))
    route = pickle.loads(pickle.dumps(clew.route(roads, *ENDS, avoid=avoid)))
    assert (route.streets, route.verify()) == (["Back"], True)
    assert clew.matrix(roads, ENDS, avoid=avoid)[0, 1] == pytest.approx(route.cost)
    assert clew.distances(roads, ENDS[0], avoid=avoid)[ENDS[1]] == pytest.approx(route.cost)


def test_a_shape_closes_no_more_than_it_covers(sketch):
    roads = clew.read(two_ways(sketch).path)
    route = clew.route(roads, ENDS[0], (0, 0.0024), avoid=BOX)
    assert (route.streets, route.closures) == (["High Street"], [[(0, 0.0025), (0, 0.0035)]])
    with pytest.raises(clew.BadInput, match=r"the goal .* is among the nodes to avoid"):
        clew.route(roads, ENDS[0], (0, 0.003), avoid=BOX)
    assert "touches no road" in clew.route(roads, *ENDS, avoid=shapely.box(1, 1, 2, 2)).notes[0]


@pytest.mark.parametrize(
    ("avoid", "message"),
    [
        ("Hihg Street", "did you mean 'High Street'"),
        ({"a": 1}, "no GeoJSON"),
        (shapely.box(0, 0, 5e5, 5e6), "in degrees"),
    ],
)
def test_what_cannot_be_avoided_is_refused(sketch, avoid, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.route(clew.read(two_ways(sketch).path), *ENDS, avoid=avoid)


def test_the_command_avoids_a_street_a_point_or_a_file_of_shapes(sketch, shell, tmp_path):
    (tmp_path / "works.geojson").write_text(shapely.to_geojson(BOX))
    for avoided in "'High Street'", "0,0.003", "works.geojson":
        assert "onto Back" in shell(f"route {two_ways(sketch).path} 0,0 0,0.006 --avoid {avoided}").out


def test_a_speed_that_cannot_open_a_closed_road_says_so():
    closed = clew.read("examples/town.osm").with_speeds({"tertiary": 0})
    assert "stay so" in closed.with_speeds({"tertiary": 50}).notes[-1]
    assert not closed.with_speeds({"residential": 20}).notes
