import json
import math

import numpy as np
import pytest
from PIL import Image

import clew

ROS = "image: map.pgm\nresolution: 0.5\norigin: [10, 20, {yaw}]\nnegate: {negate}\n"
ROS += "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n"


def test_a_moving_ai_map_cuts_no_corners(tmp_path):
    (tmp_path / "a.map").write_text(MOVING_AI)
    assert clew.route(clew.read(tmp_path / "a.map"), (0, 0), (0, 2)).cost == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("GS.", "GS", "line 6 has 2"), ("GS.\n", "", "1 rows"), ("T", "?", "line 5 holds"), ("map", "", "begins with")],
)
def test_a_damaged_moving_ai_map_is_refused(tmp_path, old, new, message):
    (tmp_path / "a.map").write_text(MOVING_AI.replace(old, new))
    with pytest.raises(clew.BadInput, match=message):
        clew.read(tmp_path / "a.map")


def ros_map(tmp_path, yaw=0, negate=0, **options):
    shades = np.array([[254, 254, 254], [254, 0, 254], [254, 205, 254]], np.uint8)
    Image.fromarray(255 - shades if negate else shades).save(tmp_path / "map.pgm")
    (tmp_path / "map.yaml").write_text(ROS.format(yaw=yaw, negate=negate))
    return clew.read(tmp_path / "map.yaml", **options)


@pytest.mark.parametrize("negate", [0, 1])
def test_a_ros_map_is_in_metres_from_its_lower_left_and_shuns_the_unknown(tmp_path, negate):
    route = clew.route(ros_map(tmp_path, negate=negate), (10.1, 20.1), (11.4, 20.4))
    assert (route.cost, route.corners) == (3, [(10.25, 20.25), (10.25, 21.25), (11.25, 21.25), (11.25, 20.25)])
    assert clew.route(ros_map(tmp_path, unknown="open"), (10.1, 20.1), (11.4, 20.4), any_angle=True).cost == 1


def test_a_point_in_an_unknown_cell_is_told_from_one_in_a_wall(tmp_path):
    for goal, fault in (
        ((10.7, 20.1), "in an unknown cell, which is a wall without unknown="),
        ((10.7, 20.7), "inside a wall"),
    ):
        with pytest.raises(clew.BadInput, match=fault):
            clew.route(ros_map(tmp_path), (10.1, 20.1), goal)


def test_a_ros_map_turns_about_its_origin(tmp_path):
    assert clew.route(ros_map(tmp_path, yaw=math.pi / 2), (9.9, 20.1), (8.6, 20.1)).ends == (
        (9.75, 20.25),
        (8.75, 20.25),
    )


def test_a_point_off_the_map_is_refused_with_its_extent(tmp_path):
    with pytest.raises(clew.BadInput, match=r"from \(10, 20\) to \(11.5, 21.5\); x comes first"):
        clew.route(ros_map(tmp_path), (20.1, 10.1), (10.1, 20.1))


def test_an_array_is_costs_or_heights_and_never_a_pickle(tmp_path):
    np.save(tmp_path / "a.npy", [[0, 0]])
    assert clew.route(clew.read(tmp_path / "a.npy", wall=1), (0, 0), (0, 1)).cost == 1
    assert clew.route(
        clew.read(tmp_path / "a.npy", values="elevation", cell_size=10), (0, 0), (0, 1)
    ).cost == pytest.approx(6 * math.exp(0.175))
    np.save(tmp_path / "a.npy", np.array([[print]], object))
    with pytest.raises(clew.BadInput, match="array of numbers"):
        clew.read(tmp_path / "a.npy")


def ros_costs(tmp_path, pixels, mode="trinary", free=0.25, occupied=0.65, negate=0, dtype="u1", **options):
    Image.fromarray(np.array([pixels], dtype)).save(tmp_path / "map.png")
    fields = {"image": "map.png", "resolution": 1, "origin": [0, 0, 0], "mode": mode, "negate": negate}
    (tmp_path / "map.yaml").write_text(json.dumps(fields | {"free_thresh": free, "occupied_thresh": occupied}))
    costs = clew.read(tmp_path / "map.yaml", **options).costs[0].tolist()
    return [None if cost == math.inf else round(cost, 2) for cost in costs]


@pytest.mark.parametrize(
    ("pixels", "fields", "closed", "opened"),
    [
        ([254, 205, 204, 128, 0], {}, [1, None, 1, None, None], [1, 1, 1, 1, None]),
        ([1, 50, 255], {"negate": True}, [1, None, None], [1, 1, None]),
        ([254 * 257, 205 * 257, 200], {"dtype": "u2"}, [1, None, None], [1, 1, None]),
        ([255, 254, 1, 0], {"free": 0, "occupied": 1}, [1, None, None, None], [1, 1, 1, None]),
        ([(254, 255), (254, 254), (0, 0), (80, 255)], {}, [1, None, None, None], [1, 1, 1, None]),
        ([(255, 255, 0), (0, 0, 255)], {}, [1, None], [1, None]),
        ([(255, 255), (140, 255), (0, 255), (140, 0)], {"mode": "scale"}, [1, 1.5, None, None], [1, 1.5, None, 1]),
        ([0, 115, 255], {"mode": "Scale", "negate": 1}, [1, 1.5, None], [1, 1.5, None]),
        ([0, 45, 100, 255], {"mode": "raw", "negate": 1}, [1, 1.5, None, None], [1, 1.5, None, 1]),
    ],
    ids=["saver's grey", "negated", "16 bits", "inclusive", "alpha", "colour", "scale", "negated scale", "raw"],
)
def test_the_pixels_of_a_ros_map_are_floor_wall_or_unknown(tmp_path, pixels, fields, closed, opened):
    assert ros_costs(tmp_path, pixels, **fields) == closed
    assert ros_costs(tmp_path, pixels, **fields, unknown="open") == opened


def test_thresholds_in_percent_do_not_open_the_walls(tmp_path):
    with pytest.raises(clew.BadInput, match="from 0 to 1"):
        ros_costs(tmp_path, [0, 254], free=25, occupied=65)


def raster(tmp_path, cells, crs, corner, side, turn=0, **band):
    rasterio = pytest.importorskip("rasterio")
    cos, sin = side * math.cos(math.radians(turn)), side * math.sin(math.radians(turn))
    to_map = rasterio.Affine(cos, -sin, corner[0], -sin, -cos, corner[1])
    place = {"crs": crs, "transform": to_map, "nodata": -9}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", *cells.shape[::-1], 1, dtype=cells.dtype, **place) as file:
        file.write(cells, 1)
        for name, value in band.items():
            setattr(file, name, [value])
    return tmp_path / "a.tif"


def test_a_grid_in_degrees_has_true_ground_distances(tmp_path):
    ground = clew.read(
        raster(tmp_path, np.ones((61, 2), "f4"), "EPSG:4326", (-0.5, 60.5), 1), values="cost", diagonal=False
    )
    # On WGS 84 a degree of longitude is 111,319.5 m at the equator and 55,800 m at 60 degrees.
    assert clew.route(ground, (0, 0), (1, 0)).cost == pytest.approx(111_319.5, abs=1)
    assert clew.route(ground, (0, 60), (1, 60)).cost == pytest.approx(55_800, abs=1)
    meridian = clew.route(ground, (0, 0), (0, 60))
    assert (meridian.cost, meridian.verify()) == (pytest.approx(6_654_073, rel=1e-5), True)


@pytest.mark.parametrize(
    ("crs", "north", "metres"),
    [
        ("EPSG:32631", 5e6, 100),
        ("EPSG:2263", 2e5, 30.48),
        ("EPSG:3857", 8_399_738, 50.126),
        ("+proj=eqc +R=6378137", 6_679_169, 50),
        ("+proj=stere +lat_0=90 +k=0.9 +R=6371000", 0, 100 / 0.9 / (1 + (5e5 / 1.8 / 6_371_000) ** 2)),
        ("+proj=eqc +R=3396190", 3396190 * math.pi / 3, 50),
    ],
)
def test_projected_grids_are_in_metres_on_the_ground(tmp_path, crs, north, metres):
    ground = clew.read(raster(tmp_path, np.ones((1, 2), "f4"), crs, (5e5, north + 50), 100), values="cost")
    assert clew.route(ground, (500_050, north), (500_150, north)).cost == pytest.approx(metres, rel=1e-4)


def test_no_data_is_wall_and_answers_are_saved_where_they_lie(tmp_path):
    path = raster(tmp_path, np.array([[0, -9, 0], [0, 0, 0]], "i2"), "EPSG:32631", (499_985, 30), 30)
    with pytest.raises(clew.BadInput, match="values='cost' or values='elevation'"):
        clew.read(path)
    terrain = clew.read(path, values="elevation")
    clew.route(terrain, (500_000, 15), (500_060, 15)).save(tmp_path / "route.geojson")
    line = json.loads((tmp_path / "route.geojson").read_text())["features"][0]["geometry"]["coordinates"]
    assert (len(line), line[0]) == (5, pytest.approx([3, 15 / 110_530], abs=1e-6))
    clew.distances(terrain, (500_000, 15)).save(tmp_path / "times.tif")
    with pytest.importorskip("rasterio").open(tmp_path / "times.tif") as saved:
        assert (saved.crs, saved.index(500_060, 15)) == ("EPSG:32631", (0, 2))
        assert saved.read(1, masked=True)[0].tolist() == [0, None, pytest.approx(120 * 0.6 * math.exp(0.175))]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("texas_dem.tif", {"values": "elevation"}),
        ("N42E001.hgt.zip", {"max_slope": 35}),
        ("warehouse.yaml", {"clearance": 0.3}),
        ("tb3_sandbox.yaml", {}),
        ("willow-2010-02-18-0.10.yaml", {}),
    ],
)
def test_published_maps_give_routes_that_verify(data, name, options):
    space = clew.read(data / "terrain" / name, **options)
    start = space.codec.node_at(space.codec.every()[np.count_nonzero(space.open) // 2 + 50])
    route = clew.route(space, start, clew.distances(space, start).farthest)
    assert (route.steps > 50, route.verify()) == (True, True)


ASCII_GRID = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n1 2 3\n4 5 -9\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 5 ", " x ", "line 8 holds 'x"),
        (" 5 ", " 5O ", "line 8 holds '5O"),
        (" 5 ", " 5.1.2 ", "line 8"),
        ("size 1", "size 1O", "line 5"),
        (" 5 ", " 5 5 ", "6 cells, but it has 7"),
    ],
)
def test_an_ascii_grid_holds_only_its_numbers(tmp_path, old, new, message):
    (tmp_path / "a.asc").write_text(ASCII_GRID.replace(old, new))
    with pytest.raises(clew.BadInput, match=message):
        clew.read(tmp_path / "a.asc", values="elevation")


@pytest.mark.parametrize(("text", "height"), [("5,5", 5.5), ("NaN", math.inf), ("3000000000", 3e9), ("-1E1", -10)])
def test_an_ascii_grid_keeps_each_kind_of_number(tmp_path, text, height):
    (tmp_path / "a.asc").write_text(ASCII_GRID.replace(" 5 ", f" {text} "))
    assert clew.read(tmp_path / "a.asc", values="elevation").relief.tolist() == [[1, 2, 3], [4, height, math.inf]]


@pytest.mark.parametrize(
    ("crs", "band", "options", "metres"),
    [
        ("EPSG:26918", {"units": "ft"}, {}, 30.48),
        ("EPSG:26918", {"units": "US survey foot"}, {}, 30.480061),
        ("EPSG:26918", {"units": "Centimeters"}, {}, 1),
        ("EPSG:26918", {"units": "feet", "scales": 0.5, "offsets": 50}, {}, 30.48),
        ("EPSG:26918+6360", {}, {}, 30.480061),
        ("EPSG:26918+5754", {}, {}, 30.480075),
        ("EPSG:26918+5715", {}, {}, -100),
        ("EPSG:2263+5703", {}, {}, 100),
        ("EPSG:2263", {}, {"height_unit": "ft"}, 30.48),
        ("EPSG:26918", {"units": "ft"}, {"height_unit": "m"}, 100),
    ],
)
def test_heights_are_converted_to_metres(tmp_path, crs, band, options, metres):
    path = raster(tmp_path, np.array([[100, -9]], "i2"), crs, (5e5, 2e5), 10, **band)
    assert clew.read(path, values="elevation", **options).relief.tolist() == [[pytest.approx(metres), math.inf]]


@pytest.mark.parametrize(("crs", "band"), [("EPSG:2263", {}), ("EPSG:26918", {"units": "cubits"})])
def test_a_doubtful_unit_of_height_is_asked_for(tmp_path, crs, band):
    with pytest.raises(clew.BadInput, match="give height_unit='m' or height_unit='ft'"):
        clew.read(raster(tmp_path, np.ones((1, 2), "f4"), crs, (5e5, 2e5), 10, **band), values="elevation")


def test_an_arcinfo_projection_file_gives_the_unit_of_height(tmp_path):
    (tmp_path / "a.asc").write_text(ASCII_GRID.replace("xllcorner 0", "xllcorner 500000"))
    (tmp_path / "a.prj").write_text("Projection UTM\nZone 18\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n")
    assert clew.read(tmp_path / "a.asc", values="elevation").relief[0, 0] == pytest.approx(0.3048)


@pytest.mark.parametrize(("west", "side"), [(0, 0.001), (-97, 0.001), (200, 1)])
def test_a_grid_that_may_be_in_degrees_is_asked_about(tmp_path, west, side):
    path = tmp_path / "a.asc"
    path.write_text(ASCII_GRID.replace("xllcorner 0", f"xllcorner {west}").replace("size 1", f"size {side}"))
    with pytest.raises(clew.BadInput, match="crs='EPSG:4326' for degrees, or crs='metres'"):
        clew.read(path, values="elevation")
    with pytest.raises(clew.BadInput, match="a code such as"):
        clew.read(path, values="cost", crs="EPSG:1")
    ends = [(west + along * side, 1.5 * side) for along in (0.5, 1.5)]
    for crs, metres in ("epsg:4326", 111_319), ("metres", 1):
        route = clew.route(clew.read(path, values="cost", crs=crs), *ends)
        assert route.cost == pytest.approx(1.5 * side * metres, rel=1e-3)


def test_a_turned_raster_keeps_its_lengths(tmp_path):
    ground = clew.read(raster(tmp_path, np.ones((1, 3), "f4"), "EPSG:32631", (5e5, 0), 10, 90), values="cost")
    assert clew.route(ground, (499_995, -5), (499_995, -25)).cost == pytest.approx(20)


def test_skewed_cells_get_a_note_or_a_refusal(tmp_path):
    def sinusoidal(east):
        path = raster(tmp_path, np.ones((1, 2), "f4"), "+proj=sinu +R=6371007", (east, 5e6), 100)
        return clew.route(clew.read(path, values="cost"), (east + 50, 5e6 - 50), (east + 150, 5e6 - 50))

    assert (sinusoidal(0).notes, "out by up to 2" in sinusoidal(3e5).notes[0]) == ((), True)
    with pytest.raises(clew.BadInput, match="reproject"):
        sinusoidal(5e6)


def test_what_an_alpha_band_hides_is_wall(tmp_path):
    rasterio = pytest.importorskip("rasterio")
    place = {"crs": "EPSG:32631", "transform": rasterio.Affine(1, 0, 5e5, 0, -1, 0), "alpha": "yes"}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 2, 1, 2, dtype="float32", **place) as file:
        file.write(np.array([[[5, 0]], [[255, 0]]], "f4"))
    assert clew.read(tmp_path / "a.tif", values="elevation").relief.tolist() == [[5, math.inf]]


@pytest.mark.parametrize("west", [179, -181])
def test_a_route_across_the_antimeridian_is_cut_in_two(tmp_path, west):
    ground = clew.read(raster(tmp_path, np.ones((1, 2), "f4"), "EPSG:4326", (west, 1), 1), values="cost")
    route = clew.route(ground, (179.5, 0.5), (-179.5, 0.5))
    parts = [[[179.5, 0.5], [180, 0.5]], [[-180, 0.5], [-179.5, 0.5]]]
    assert route.__geo_interface__["geometry"] == {"type": "MultiLineString", "coordinates": parts}
    route.save(tmp_path / "a.gpx")
    assert 'lon="-179.5000000"' in (tmp_path / "a.gpx").read_text()


def test_a_raster_from_0_to_360_takes_and_writes_western_longitudes(tmp_path):
    ground = clew.read(raster(tmp_path, np.ones((3, 360), "f4"), "EPSG:4326", (0, 90.5), 1), values="cost")
    line = clew.route(ground, (-100.5, 88), (260.5, 88)).__geo_interface__["geometry"]
    assert line == {"type": "LineString", "coordinates": [[-100.5, 88], [-99.5, 88]]}
