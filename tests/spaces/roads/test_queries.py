import itertools
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image

import clew
from clew.draw.colours import BLUE, RED
from clew.spaces.roads.geodesy import metres_between

STEP = 111.195  # metres between two letters of a sketch
HOME, WORK, CHURCH, MARKET = (47.1003, 9.5001), (47.1052, 9.5093), (47.101, 9.503), (47.1021, 9.501)


def test_a_route_starts_halfway_along_a_road(sketch):
    roads = clew.read(sketch("a       b", {"ab": "maxspeed=45 name=Long"}).path)
    route = clew.route(roads, (0.0002, 0.004), np.array([0, 0.001]))
    assert (route.geometry, route.streets) == ([(0, 0.004), (0, 0.001)], ["Long"])
    assert (route.length, route.duration, route.cost) == pytest.approx((3 * STEP, 0.3 * STEP, 0.3 * STEP), rel=1e-5)
    assert clew.route(roads, (0, 0.004), [0, 0.004]).geometry == [(0, 0.004)]


def test_time_and_distance_choose_different_roads(sketch):
    town = sketch("a  b/c  d", {"ab": "maxspeed=10", "acdb": "maxspeed=50"})
    quick, short = town.route("a", "b"), town.route("a", "b", weight="distance")
    assert (quick.length, short.cost, short.duration) == pytest.approx((5 * STEP, 3 * STEP, 1.35 * STEP), rel=1e-5)


@pytest.mark.parametrize("origin", [(0, 0), (78.2, 15.6), (-16.8, 179.997), (-54, -68)])
def test_snapping_finds_the_nearest_place_anywhere_on_earth(sketch, origin):
    ways = ["abcdefghijklm", "anm", "ngo", "oa"]
    town = sketch("a c  e g/ b d  f  o/h i j k l/n   m", dict.fromkeys(ways, ""), origin=origin)
    roads, shares = clew.read(town.path), np.linspace(0, 1, 400)[:, None]
    ends = np.array([[town.at[one], town.at[other]] for way in ways for one, other in itertools.pairwise(way)])
    ends[..., 1] %= 360 if origin[1] else np.inf
    dense = np.radians(ends[:, None, 0] + shares * (ends[:, None, 1] - ends[:, None, 0])).reshape(-1, 2)
    for point in origin + np.random.default_rng(1).uniform((-0.004, -0.001), (0.001, 0.01), (40, 2)):
        up, across = (dense - np.radians(point)).T
        haversine = np.sin(up / 2) ** 2 + np.cos(dense[:, 0]) * np.cos(np.radians(point[0])) * np.sin(across / 2) ** 2
        found = metres_between(*point * 1e7, *np.multiply(roads.snap(point), 1e7))
        assert found == pytest.approx(2 * 6_371_008.8 * np.sqrt(haversine.min()), abs=0.5)


def test_a_point_skips_a_tiny_island_unless_nothing_else_is_near(sketch):
    town = sketch("a         b/  cd" + "/" * 12 + "ef", {"ab": "", "cd": "", "ef": ""})
    roads = clew.read(town.path)
    assert (roads.snap(town.at["c"]), roads.snap(town.at["e"])) == ((0, 0.002), town.at["e"])


def test_a_far_point_is_refused_with_its_distance_and_a_hint(town):
    with pytest.raises(clew.BadInput, match=r"goal \(47.08, 9.5045\) is 2.19 km from the nearest usable road"):
        clew.route(town, HOME, (47.08, 9.5045))
    with pytest.raises(clew.BadInput, match=r"look swapped: try \(47.1003, 9.5001\)"):
        clew.route(town, HOME[::-1], WORK)
    assert clew.route(town, (47.095, 9.5045), WORK).notes == (
        "start (47.095, 9.5045) was moved 523 m, to the nearest usable road",
    )
    assert town.notes == ()


@pytest.mark.parametrize(
    "point",
    ["47.1,9.5", 7, (47.1,), (47.1, "9.5"), (np.nan, 9.5), (1e300, 0), [HOME, WORK], (10**400, 1), np.ones((2, 2))],
)
def test_what_is_no_point_is_refused(town, point):
    with pytest.raises(clew.BadInput, match="latitude"):
        clew.route(town, point, WORK)


def test_no_route_says_why_and_how_near(sketch):
    with pytest.raises(clew.NoRoute, match="only the reverse direction") as caught:
        sketch("a b c", {"ab": "", "cb": "oneway=yes"}).route("a", "c")
    assert caught.value.closest.ends[1] == (0, 0.002)
    with pytest.raises(clew.NoRoute, match="no road on this map that is open to travel='car'"):
        sketch("ab cd", {"ab": "", "bc": "highway=path", "cd": ""}).route("a", "d")


def test_an_avoided_point_closes_its_road_there_and_no_other(sketch):
    town = sketch("pa   bq/ c   d", {"pa": "", "ab": "", "acdb": "", "bq": ""})
    closed = {"avoid": (0, 0.003)}
    assert (town.way("p", "q", **closed), town.way("p", "q")) == ("pacdbq", "pabq")
    assert (town.way("p", "ab", **closed), town.way("ab", "ba", **closed)) == ("pa", "acdb")
    assert town.route("ab", "ba", **closed).verify()
    assert town.way("p", "q", avoid=[town.at["a"]]) is None


def test_sets_limits_tests_and_every_method(town):
    best = clew.route(town, HOME, WORK)
    assert clew.route(town, {HOME, CHURCH}, {WORK, MARKET}).cost == clew.route(town, HOME, MARKET).cost
    assert clew.route(town, HOME, WORK, limit=best.cost).cost == best.cost
    with pytest.raises(clew.NoRoute, match="within the limit of 1 min"):
        clew.route(town, HOME, WORK, limit=60)
    for method in "dijkstra", "bellmanford":
        assert clew.route(town, HOME, lambda node: node[0] > 47.106, method=method).ends[1] == (47.107, 9.5045)
    trials = clew.compare(town, HOME, WORK, trace=True)
    assert [trial.cost for trial in trials if trial.optimal] == pytest.approx([best.cost] * 3)
    assert all(trial.route.duration == pytest.approx(trial.cost) and trial.route.explored for trial in trials)


def test_alternatives_differ_and_rise(town):
    routes = list(itertools.islice(clew.alternatives(town, HOME, WORK), 6))
    assert [route.duration for route in routes] == pytest.approx(sorted(route.cost for route in routes))
    assert (len({tuple(route.geometry) for route in routes}), routes[0].verify()) == (6, True)


def test_distances_hold_each_junction_once_and_answer_for_any_point(town):
    found = clew.distances(town, CHURCH)
    junctions = [tuple(point) for point in town.nodes.tolist()]
    expected = [clew.route(town, CHURCH, point).cost for point in junctions]
    assert np.asarray(found) == pytest.approx(expected)
    assert found.to_dict() == pytest.approx(dict(zip(junctions, expected, strict=True)) | {CHURCH: 0})
    assert (len(found), found[found.farthest]) == (len(junctions) + 1, pytest.approx(max(expected)))
    assert clew.matrix(town) == pytest.approx(clew.matrix(town, junctions))
    for reverse, ends in (False, (CHURCH, MARKET)), (True, (MARKET, CHURCH)):
        route = clew.distances(town, CHURCH, reverse=reverse).route_to(MARKET)
        assert (route.geometry, route.verify()) == (clew.route(town, *ends).geometry, True)
    near = clew.distances(town, CHURCH, limit=20)
    assert (near[WORK], WORK in near, (0, 0) in near, near.nearest[(47.1012, 9.503)]) == (np.inf, False, False, CHURCH)


def test_pointers_lead_to_the_nearest_source(town):
    found = clew.distances(town, {HOME, WORK})
    nearest = [clew.route(town, {HOME, WORK}, junction).ends[0] for junction in town.nodes]
    assert np.asarray(found.nearest).tolist() == [list(source) for source in nearest]
    for point in CHURCH, (47.1021, 9.503), shapely.Point(9.507, 47.1):
        assert found.next_step[point] == [node for node in found.route_to(point).nodes if node != town.snap(point)][-1]


@pytest.mark.parametrize("reverse", [False, True])
def test_the_area_ends_where_the_limit_does(sketch, reverse):
    roads = clew.read(sketch("a         b         c", {"ab": "", "bc": "oneway=yes"}).path, weight="distance")
    area = clew.distances(roads, (0, 0.009), limit=4 * STEP, reverse=reverse).area
    assert area.is_valid
    assert area.bounds == pytest.approx((0.005, 0, 0.01 if reverse else 0.013, 0), abs=0.0005)
    assert area.contains(shapely.LineString([(0.005, 0), (0.01, 0)]))


def test_a_matrix_of_many_points_travels_to_other_workers(town):
    points = np.random.default_rng(2).uniform((47.1, 9.5), (47.105, 9.51), (4200, 2))
    costs = clew.matrix(town, points[:3], points)
    assert costs[2, -1] == pytest.approx(clew.route(town, points[2], points[-1]).cost)

    class Afar(ThreadPoolExecutor):
        def submit(self, *call):
            return super().submit(*pickle.loads(pickle.dumps(call)))

    with Afar(2) as executor:
        assert clew.matrix(town, points[:3], points[:9], executor=executor) == pytest.approx(costs[:, :9])


def test_a_tour_costs_what_its_legs_do(town):
    tour = clew.tour(clew.prepare(town), [(47.10031234, 9.50012345), WORK, CHURCH, (47.10213, 9.5011111)])
    assert (tour.duration, sum(tour.legs), tour.verify()) == pytest.approx((tour.cost, tour.cost, True), rel=1e-12)


def test_a_route_is_saved_with_its_whole_line(town, tmp_path):
    route = clew.route(town, HOME, WORK)
    for name in "way.geojson", "way.gpx":
        route.save(tmp_path / name)
    (feature,) = json.loads((tmp_path / "way.geojson").read_text())["features"]
    assert [point[::-1] for point in shapely.geometry.shape(route).coords] == route.geometry
    assert (feature["geometry"], feature["properties"]["length"]) == (route.__geo_interface__["geometry"], route.length)
    track = ElementTree.parse(tmp_path / "way.gpx").iterfind(".//{http://www.topografix.com/GPX/1/1}trkpt")
    assert [(float(point.get("lat")), float(point.get("lon"))) for point in track] == route.geometry
    assert len(route.geometry) > len(route.nodes)
    assert not hasattr(clew.route({"a": ["b"]}, "a", "b"), "length")


def test_pictures_have_north_up_and_credit_the_map(town, tmp_path):
    route = clew.route(town, HOME, WORK)
    route.draw(tmp_path / "way.png")
    with Image.open(tmp_path / "way.png") as image:
        start, goal = (np.argwhere((np.asarray(image) == colour).all(axis=2)).mean(axis=0) for colour in (BLUE, RED))
    assert (start[0] > goal[0] + 300, start[1] < goal[1] - 300) == (True, True)
    reach = clew.distances(town, HOME, limit=40)
    for result in route, clew.route(town, HOME, HOME), reach, clew.compare(town, HOME, WORK, trace=True):
        result.draw(tmp_path / "map.svg")
        assert "© OpenStreetMap contributors" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())
    assert route._repr_png_()[:4] == reach._repr_png_()[:4] == b"\x89PNG"


def test_the_commands_take_negative_coordinates(sketch, shell, tmp_path):
    path = sketch("a   b", {"ab": "name=Rua\x9bA oneway=yes maxspeed=45"}, origin=(-30, -51)).path
    out = shell(f"route {path} -30,-51 -30.0,-50.997").out
    assert "289 m in 29 s from -30,-51 to -30,-50.997" in out
    assert "Rua\\x9bA" in out
    answer = json.loads(shell(f"route {path} -30,-50.997 -30,-51 --travel foot --weight distance --json").out)
    assert (round(answer["cost"]), answer["geometry"][-1]) == (289, {"lat": -30, "lon": -51})
    assert shell(f"matrix {path} -30,-51 -30.0001,-50.997").out.splitlines()[2] == '"-30.0001,-50.997",,0.0'
    assert shell(f"distances {path} -30,-51 --limit 10 -o area.geojson").code == 0
    assert json.loads((tmp_path / "area.geojson").read_text())["features"][0]["geometry"]["type"] == "Polygon"
    endings = "-30,-50.997 -30,-51", "-51,-30 -30,-51", "home work", "-30,-51 -30,-51 --via -30,-50.997"
    assert [shell(f"route {path} {ending}").code for ending in endings] == [1, 2, 2, 1]
