import bz2
import gzip
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import osmium
import pytest

import clew
from clew.files import store
from clew.spaces.roads.profiles import CLASSES, Trait
from clew.spaces.roads.roads import restore

TOWN = Path(__file__).parents[3] / "examples" / "town.osm"
SAVED = Path(__file__).with_name("town-format-1.clew")
POINTS = (47.1003, 9.5001), (47.1052, 9.5093), (47.101, 9.503), (47.1021, 9.501), (47.1005, 9.507)


def backwards(text):
    things = re.findall(r"<node[^>]*/>|<node.*?</node>|<way.*?</way>|<relation.*?</relation>", text, re.DOTALL)
    return f'<osm version="0.6">{"".join(reversed(things))}</osm>'.encode()


def with_locations_on_ways(text):
    places = dict(re.findall(r'<node id="(\d+)"( lat="[^"]*" lon="[^"]*")', text))
    return re.sub(r'<nd ref="(\d+)"', lambda nd: nd[0] + places[nd[1]], re.sub("<node[^>]*/>", "", text)).encode()


DELETED = """<node id='1' action='delete' lat='47' lon='9'/>
<way id='99' action='delete'><nd ref='1'/><nd ref='12'/><tag k='highway' v='primary'/></way>
<relation id='9' action='delete'><member type='way' ref='1' role='from'/><member type='node' ref='2' role='via'/>
<member type='way' ref='6' role='to'/><tag k='type' v='restriction'/><tag k='restriction' v='no_left_turn'/></relation>
</osm>"""
FORMS = {
    "geometry.osm": with_locations_on_ways,
    "joined.osm": lambda text: re.sub(r"(?s)<way.*?</way>", r"\g<0>\g<0>", text).encode(),
    "town.osm.gz": lambda text: gzip.compress(text.encode()),
    "TOWN.OSM.BZ2": lambda text: bz2.compress(text.encode()),
    "export.xml": lambda text: text.encode("utf-8-sig"),
    "backwards.osm": backwards,
    "new.osm": lambda text: re.sub(r'(id|ref)="', r'\1="-', text).encode(),
    "edited.osm": lambda text: re.sub(r'(id|ref)="1', r'\1="-1', text).encode(),
    "osmnx.osm": lambda text: text.replace('<osm version="0.6">', '<osm version="1" generator="OSMnx">').encode(),
    "bare.osm": lambda text: text.replace('<osm version="0.6">', "<osm>").encode(),
    "josm.osm": lambda text: text.replace("</osm>", DELETED).encode(),
    "josm.osm.gz": lambda text: gzip.compress(text.replace("</osm>", DELETED).encode()),
    "history.osm": lambda text: text.replace("</osm>", DELETED.replace("action='delete'", 'visible="false"')).encode(),
    "shouted.osm": lambda text: text.replace('v="yes"', 'v="Yes "').encode(),
    "late.osm": lambda text: re.sub(r'(id|ref)="', r'\1="1234567890', text).encode(),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_map_gives_the_same_answers_however_it_was_saved(town, tmp_path, monkeypatch, name):
    monkeypatch.setattr("clew.spaces.roads.osmxml.BLOCK", 50)  # so that objects lie across blocks
    (tmp_path / name).write_bytes(FORMS[name](TOWN.read_text()))
    roads = clew.read(tmp_path / name)
    np.testing.assert_allclose(clew.matrix(roads, POINTS), clew.matrix(town, POINTS))
    assert repr(roads) == repr(town)


def test_pbf_is_read_whole_or_refused(town, tmp_path, monkeypatch):
    monkeypatch.setattr("clew.spaces.roads.osmfilter.BLOCK", 1)  # so that each blob is a slice
    path = tmp_path / "town.osm.pbf"
    with osmium.SimpleWriter(path) as writer:
        osmium.apply(TOWN, writer)
    assert (clew.matrix(clew.read(path), POINTS) == clew.matrix(town, POINTS)).all()
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(clew.BadInput, match="cannot be read as OpenStreetMap"):
        clew.read(path)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda text: text[:900], {}, "cannot be read as OpenStreetMap"),
        (lambda text: "<html>Too many requests</html>", {}, "cannot be read as OpenStreetMap"),
        (lambda text: text.replace('lat="47.1000"', 'lat="147"'), {}, "cannot be read as OpenStreetMap"),
        (lambda text: re.sub("<node.*", "", text), {}, "without their nodes"),
        (lambda text: text.replace("highway", "railway"), {}, "no road that is open to travel='car'"),
        (str, {"travel": "boat"}, "choose car, bike or foot"),
        (str, {"weight": "length"}, "choose time or distance"),
        (str, {"snap": float("nan")}, "takes a number of metres"),
    ],
)
def test_bad_input_is_named(tmp_path, change, options, message):
    (tmp_path / "bad.osm").write_text(change(TOWN.read_text()))
    with pytest.raises(clew.BadInput, match=message):
        clew.read(tmp_path / "bad.osm", **options)


def test_a_way_is_cut_at_a_missing_node(sketch):
    town = sketch("ab cd", {"ab?cd": ""})
    assert (town.way("a", "b"), town.way("d", "c"), town.way("a", "d")) == ("ab", "dc", None)


def test_ways_join_at_a_shared_node_and_nowhere_else(sketch):
    town = sketch(" c g/a bxh/ d y", {"abbxh": "", "cd": "", "gxy": ""})
    assert (town.way("a", "y"), town.way("a", "d")) == ("abxy", None)


def test_a_ring_is_a_road(sketch):
    town = sketch("ab/dc", {"abcda": "junction=roundabout"})
    assert (town.way("c", "b"), town.way("b", "c")) == ("cdab", "bc")


def test_names_come_through_whatever_is_in_them(sketch):
    town = sketch("abcde", {"ab": "name=Rue~d'Été,~50%=@東", "bc": "", "cd": "ref=A~1", "de": "name=A~1 ref=B"})
    assert town.route("a", "e").streets == ["Rue d'Été, 50%=@東", "A 1"]


def test_a_ferry_keeps_to_its_timetable_and_is_no_place_to_start(sketch):
    town = sketch(
        "ab m cd", {"ab": "maxspeed=45", "bmc": "route=ferry motorcar=yes duration=00:10", "cd": "maxspeed=45"}
    )
    assert town.route("a", "d").duration == pytest.approx(600 + 2 * 11.12, abs=0.01)
    assert town.way("bm", "a", snap=100) == "ba"


@pytest.mark.parametrize("prepared", [False, True])
def test_a_saved_map_answers_as_before(tmp_path, prepared):
    roads = clew.read(TOWN, travel="bike", weight="distance", snap=50)
    (clew.prepare(roads) if prepared else roads).save(tmp_path / "town.clew")
    opened = clew.read(tmp_path / "town.clew")
    ours, theirs = (clew.route(space, *POINTS[:2]) for space in (opened, roads))
    assert (repr(opened), ours.method == "hierarchy") == (repr(roads), prepared)
    assert (ours.geometry, ours.streets, ours.duration) == (theirs.geometry, theirs.streets, theirs.duration)
    with pytest.raises(clew.BadInput, match="more than 50 m"):
        opened.snap((47.099, 9.5))
    assert clew.read(tmp_path / "town.clew", travel="bike", snap=500).snap((47.099, 9.5)) == (47.1, 9.5)
    with pytest.raises(clew.BadInput, match="saved for travel='bike'"):
        clew.read(tmp_path / "town.clew", travel="car")


def test_a_map_saved_in_the_first_format_opens_with_no_heavy_library():
    code = (
        f"import sys, clew; r = clew.route(clew.read(sys.argv[1]), *{POINTS[2:4]}); print(r, r.streets, *sys.modules)"
    )
    out = subprocess.check_output([sys.executable, "-c", code, SAVED], text=True)
    assert "728 m in 1 min 45 s, by hierarchy> ['Church Street', 'Market Street']" in out
    assert {"osmium", "scipy", "shapely", "pyarrow", "PIL"}.isdisjoint(out.split())


def test_a_map_in_the_first_format_joins_points_and_is_saved_again(tmp_path):
    old = clew.read(SAVED)
    old.save(tmp_path / "again.clew")
    costs = clew.matrix(old, POINTS)
    assert (clew.matrix(clew.read(tmp_path / "again.clew"), POINTS) == costs).all()
    assert clew.route(old, *POINTS[:2]).duration == pytest.approx(costs[0, 1]) == pytest.approx(131, abs=0.5)


def test_a_map_in_the_second_format_keeps_its_turns_classes_and_ways():
    saved = clew.read(SAVED.with_name("town-format-2.clew"))
    route = clew.route(saved, *POINTS[:2])
    assert (route.cost, route.duration, route.method) == (
        pytest.approx(141, abs=0.5),
        pytest.approx(route.cost),
        "hierarchy",
    )
    assert clew.route(saved.with_speeds({4: 5}), *POINTS[:2]).cost > route.cost


def test_each_road_keeps_its_way_class_and_traits(sketch, tmp_path):
    town = sketch("abc", {"ab": "highway=primary toll=yes tunnel=yes", "bc": "junction=roundabout"})
    clew.read(town.path).save(tmp_path / "town.clew")
    network = clew.read(tmp_path / "town.clew").network
    assert [*zip(network.way, (CLASSES[kind] for kind in network.kind), network.traits, strict=True)] == [
        (1, "primary", Trait.TOLL | Trait.TUNNEL),
        (2, "residential", Trait.ROUNDABOUT),
    ]


def test_a_saved_index_that_points_astray_is_refused():
    for name in "first name ends onto spot copied pieces".split():  # noqa: SIM905
        for astray in -1, 10**6:
            stored = store.Stored(SAVED)
            array = stored._arrays[f"roads.{name}"] = stored._arrays[f"roads.{name}"].copy()
            array.flat[0] = astray
            with pytest.raises(clew.BadInput, match="damaged"):
                restore(stored)
