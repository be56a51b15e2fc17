import json

import numpy as np
import pytest
import rasterio
import shapely
from rasterio.warp import transform_geom

import clew

PLACE = {"transform": rasterio.Affine(10, 0, 500_000, 0, -10, 4_000_000), "crs": "EPSG:32614"}
COSTS = np.random.default_rng(4).uniform(1, 5, (12, 15))
WEST, EAST = (500_015, 3_999_935), (500_135, 3_999_985)


def features(path):
    found = json.loads(path.read_text())["features"]
    return [
        (shapely.geometry.shape(transform_geom("EPSG:4326", PLACE["crs"], each["geometry"])), each["properties"])
        for each in found
    ]


def test_each_cell_belongs_to_the_source_that_reaches_it_first(tmp_path):
    grid, river = clew.Grid(COSTS, True, **PLACE), shapely.LineString([(500_072, 3_999_999), (500_078, 3_999_881)])
    sources = {WEST: 0, river: 25, shapely.Point(EAST): 5}
    expected = np.argmin([np.asarray(clew.distances(grid, source)) + cost for source, cost in sources.items()], axis=0)
    zones = clew.distances(grid, sources).territories
    assert (np.asarray(zones).tolist(), zones[500_075, 3_999_885]) == (expected.tolist(), river)
    assert [area.area for area in zones.areas] == (100 * np.bincount(expected.ravel())).tolist()
    zones.save(tmp_path / "a.tif")
    zones.save(tmp_path / "a.geojson")
    with rasterio.open(tmp_path / "a.tif") as raster:
        assert (raster.read(1).tolist(), raster.transform) == (expected.tolist(), PLACE["transform"])
    assert [area.contains(shapely.Point(EAST)) for area, _ in features(tmp_path / "a.geojson")] == [False, False, True]


def test_each_patch_of_a_mask_is_one_source():
    zones = clew.distances(["......#."], np.array([[1, 1, 0, 0, 0, 1, 0, 0]], bool), limit=1).territories
    assert (np.asarray(zones).tolist(), zones.sources) == ([[0, 0, 0, -1, 1, 1, -1, -1]], [(0, 0), (0, 5)])


def test_isochrones_hold_exactly_the_cells_within_each_cost(tmp_path):
    grid = clew.Grid(COSTS, True, **PLACE)
    found, (rows, columns) = clew.distances(grid, WEST, limit=200), np.indices(COSTS.shape)
    for level, area in zip((90, 200), [*found.isochrones([90]), found.area], strict=True):
        inside = shapely.contains_xy(area, 500_005 + 10 * columns, 3_999_995 - 10 * rows)
        assert (area.is_valid, inside.tolist()) == (True, (np.asarray(found) <= level).tolist())
    found.save(tmp_path / "a.geojson", levels=[90, 200])
    (outer, facts), _ = features(tmp_path / "a.geojson")
    assert (outer.area, facts) == (pytest.approx(found.area.area, rel=1e-3), {"limit": 200})
    with pytest.raises(clew.BadInput, match="not within the limit"):
        found.isochrones([300])


def test_a_route_keeps_out_of_a_geometry():
    grid, lake = clew.Grid(COSTS, True, **PLACE), shapely.Point(500_075, 3_999_970).buffer(42)
    route = clew.route(grid, WEST, EAST, avoid=[lake])
    assert shapely.LineString(clew.route(grid, WEST, EAST).nodes).intersects(lake)
    assert not shapely.LineString(route.nodes).intersects(lake)
    assert (route.cost, route.verify()) == (clew.route(grid.with_cells(lake), WEST, EAST).cost, True)
    with pytest.raises(clew.BadInput, match="touches nothing open"):
        clew.distances(grid, shapely.box(0, 0, 1, 1))


def test_the_command_reads_and_writes_shapes(shell, tmp_path):
    clew.Grid(COSTS, True, **PLACE).save(tmp_path / "a.clew")
    towns = shapely.GeometryCollection([shapely.Point(EAST).buffer(3), shapely.Point(WEST)])
    (tmp_path / "towns.geojson").write_text(
        shapely.to_geojson(shapely.geometry.shape(transform_geom(PLACE["crs"], "EPSG:4326", towns)))
    )
    assert shell("distances a.clew towns.geojson --territories -o zones.geojson").code == 0
    assert [area.contains(shapely.Point(WEST)) for area, _ in features(tmp_path / "zones.geojson")] == [False, True]
    assert shell("corridor a.clew 500015,3999935 500135,3999985 --levels 400,500 -o band.geojson").code == 0
    assert [facts["limit"] for _, facts in features(tmp_path / "band.geojson")] == [500, 400]
    assert "nodes to avoid" in shell("route a.clew 500015,3999935 500135,3999985 --avoid towns.geojson").err
