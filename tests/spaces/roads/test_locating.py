"""A point goes to the road that a person there would use, and the points of a query to roads that are joined."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
import shapely

import clew

TOWN = Path(__file__).parents[3] / "examples" / "town.osm"
METRE = 1 / 111_195
HOME, WORK, FAR_OFF = (47.1003, 9.5001), (47.1052, 9.5093), (47.18, 9.5)


@pytest.mark.parametrize("apart", [0, 0.01, 4])
def test_houses_that_face_each_other_across_a_one_way_street_are_no_distance_apart(sketch, apart):
    roads = clew.read(sketch("a  b/d  c", {"abcda": "oneway=yes"}).path)
    houses = (10 * METRE, 0.001), (-10 * METRE, 0.001 + apart * METRE)
    for space in roads, clew.prepare(roads):
        assert [clew.route(space, *ends).length for ends in (houses, houses[::-1])] == [0, 0]
        assert not clew.matrix(space, houses).any()
    assert clew.route(roads, (0, 0.0012), (0, 0.001)).length > 800


@pytest.mark.parametrize(
    ("tags", "taken"),
    [
        ("", True),
        ("tunnel=building_passage", True),
        ("highway=motorway oneway=no tunnel=yes", False),
        ("tunnel=yes", False),
        ("highway=motorway oneway=no", False),
        ("bridge=yes", False),
        ("route=ferry", False),
    ],
)
def test_a_house_is_not_entered_from_a_tunnel_or_a_motorway(sketch, tags, taken):
    town = sketch("a   b/c   d", {"ab": tags, "acdb": ""})
    roads, house = clew.read(town.path), (-50 * METRE, 0.002)
    assert clew.route(roads, house, town.at["c"]).ends[0] == (0 if taken else -0.001, 0.002)
    assert roads.snap((0, 0.002)) == (0 if "ferry" not in tags else -0.001, 0.002)


def test_a_road_within_snap_is_used_whatever_its_handicap(sketch):
    roads = clew.read(sketch("a   b/c   d", {"ab": "tunnel=yes", "acdb": ""}).path, snap=20)
    assert roads.snap((-10 * METRE, 0.002)) == (0, 0.002)


def test_a_street_that_only_leads_in_is_a_start_but_no_goal(sketch):
    town = sketch("a   b/c   d", {"ab": "oneway=yes", "bdc": ""})
    roads, house = clew.read(town.path), (-5 * METRE, 0.001)
    assert clew.route(roads, house, town.at["c"]).ends[0] == roads.snap(house) == (0, 0.001)
    assert clew.route(roads, house, (0, 0.002)).length == pytest.approx(111.2, abs=0.1)
    back = clew.route(roads, town.at["d"], house)
    assert back.ends[1] == (-0.001, 0.001)
    assert "moved 106 m, to the nearest road that is joined to the rest" in back.notes[0]
    assert clew.matrix(roads, [town.at["d"]], [house]) == back.cost == clew.distances(roads, town.at["d"])[house]
    assert clew.distances(roads, town.at["d"]).route_to(house).geometry == back.geometry
    assert clew.distances(roads, house, reverse=True)[town.at["d"]] == pytest.approx(back.cost)
    assert np.isfinite(clew.matrix(roads, [house, town.at["d"]])).all()


def test_both_ends_go_to_the_common_part_that_moves_them_least(sketch):
    town = sketch("a         b/c        d" + "/" * 30 + "e f/g    h", dict.fromkeys(["ab", "cd", "ef", "gh"], ""))
    roads = clew.read(town.path)
    assert clew.route(roads, (0, 0.001), (-0.0006, 0.005)).ends == ((0, 0.001), (0, 0.005))
    assert clew.route(roads, (-0.0004, 0.001), (-0.001, 0.005)).ends == ((-0.001, 0.001), (-0.001, 0.005))
    assert clew.route(roads, town.at["e"], town.at["f"]).notes == ()
    assert clew.route(roads, town.at["e"], town.at["h"]).ends == (town.at["g"], town.at["h"])
    assert clew.tour(roads, [town.at[name] for name in "ehf"]).cost > 0
    assert clew.route(roads, town.at["e"], town.at["f"], via=iter([town.at["h"]])).ends[0] == town.at["g"]
    with pytest.raises(clew.NoRoute):
        clew.route(roads, town.at["a"], town.at["h"])


def test_a_remote_point_does_not_keep_the_others_of_a_matrix_apart(sketch):
    town = sketch("a         b/  cd" + "/" * 30 + "ef", dict.fromkeys(["ab", "cd", "ef"], ""))
    costs = clew.matrix(clew.read(town.path), [town.at[name] for name in "abce"])
    assert np.isfinite(costs).tolist() == [[True, True, True, False]] * 3 + [[False, False, False, True]]


@pytest.mark.parametrize(("city", "travel"), [("monaco", "car"), ("andorra", "foot")])
def test_there_is_a_route_wherever_both_ends_have_a_common_part_within_snap(data, city, travel):
    from scipy.sparse import csgraph, csr_array

    roads = clew.read(data / "osm" / f"{city}.osm.pbf", travel=travel)
    arcs, chance = roads.network.arcs, np.random.default_rng(3)
    graph = csr_array((arcs.cost[:-1] + 1, arcs.head[:-1], arcs.first), (roads.network.size,) * 2, copy=True)
    graph.sum_duplicates()  # SciPy's search never ends on parallel arcs
    part = csgraph.connected_components(graph, connection="strong")[1]
    cyclic = np.flatnonzero(np.bincount(part)[part] > 1).astype(np.int32)
    where, scale = roads.codec.array_of(cyclic), np.array([1, 0.74]) / METRE
    points = chance.choice(roads.nodes, 25) + chance.normal(0, 0.002, (25, 2))
    near = [set(part[cyclic][np.hypot(*((where - point) * scale).T) < 980]) for point in points]
    pairs = [(one, other) for one, other in product(range(25), repeat=2) if near[one] & near[other]]
    assert len(pairs) > 300
    assert all(clew.route(roads, points[one], points[other]).optimal for one, other in pairs)


def test_a_shapely_point_far_from_a_road_gets_a_note(town):
    route = clew.route(town, shapely.Point(9.5045, 47.095), WORK)
    assert route.notes == ("start (47.095, 9.5045) was moved 523 m, to the nearest usable road",)


def test_a_query_on_the_space_of_an_earlier_route_has_its_own_notes(town):
    earlier = clew.route(town, (47.095, 9.5045), WORK)
    assert clew.route(earlier.space, HOME, WORK).notes == ()
    assert clew.route(clew.prepare(earlier.space), HOME, WORK).notes == ()
    assert len(earlier.notes) == 1


def test_a_matrix_warns_of_a_point_off_the_map_unless_most_are(town):
    for roads in town, clew.prepare(town):
        with pytest.warns(UserWarning, match=r"point \(47.18, 9.5\) is 8.12 km from") as caught:
            costs = clew.matrix(roads, iter([HOME, FAR_OFF, WORK]))
        assert costs[::2, ::2] == pytest.approx(clew.matrix(roads, [HOME, WORK]))
        assert (np.isinf(costs[1, ::2]).all(), np.isinf(costs[::2, 1]).all()) == (True, True)
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.raises(clew.BadInput, match="look swapped"):
        clew.matrix(town, [HOME, HOME[::-1], WORK[::-1]])


def test_the_matrix_command_notes_a_point_off_the_map(shell, tmp_path):
    (tmp_path / "places.csv").write_text("name,lat,lon\nhome,47.1003,9.5001\nfar,47.18,9.5\nwork,47.1052,9.5093\n")
    code, out, err = shell("matrix", TOWN, "places.csv")
    assert (code, out.splitlines()[2], err.count("\n")) == (0, "far,,0.0,", 1)
    assert "note: point 47.18,9.5 is 8.12 km" in err
