"""Each kind of result shows itself, and the less usual ones are saved."""

import io
import json
import shutil
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image

import clew
from clew.web.files import EXAMPLES as PAGE_EXAMPLES

EXAMPLES = Path(__file__).parents[1] / "examples"
PLACE = {"transform": rasterio.Affine(10, 0, 500_000, 0, -10, 5_000_000), "crs": "EPSG:32632"}
CORNERS = (500_005, 4_999_995), (500_035, 4_999_975)
HUTS = clew.Graph({"a": {"b": 2, "c": 7}, "b": {"c": 3}}, positions={"a": (0, 0), "b": (1, 1), "c": (3, 0)})


def harbour():
    return clew.read(EXAMPLES / "harbour")


RESULTS = {
    "<Route from 'a'": lambda: clew.route(HUTS, "a", "c"),
    "<Distances from 'a': 3 nodes": lambda: clew.distances(HUTS, "a"),
    "on the way to (1, 2)": lambda: clew.corridor(["S..", "..G"], (0, 0), (1, 2)),
    "<Territories of 2 sources>": lambda: clew.distances(["...", "..."], {(0, 0), (1, 2)}).territories,
    "<Routes: 2 routes": lambda: clew.Routes(islice(clew.alternatives(HUTS, "a", "c"), 2)),
    "3 routes": lambda: clew.best_routes(["S..", "..G"]),
    "<Plan for 1 agent: cost 1": lambda: clew.agents(HUTS, ["a"], ["b"]),
    "<Plan for 1 agent: cost 3": lambda: clew.agents(["...", "..."], [(0, 0)], [(1, 2)]),
    "<Journey: Mon": lambda: harbour().journeys("mill", "light", depart="2030-05-06 08:00")[0],
    "2 stops within 10 min": lambda: harbour().distances("mill", depart="2030-05-06 08:00", limit=600),
}


@pytest.mark.parametrize("words", RESULTS)
def test_a_result_says_what_it_is_and_has_a_picture_for_a_notebook(words):
    result = RESULTS[words]()
    assert words in repr(result)
    assert len(Image.open(io.BytesIO(result._repr_png_())).convert("RGB").getcolors(1 << 20)) > 3


def test_a_maze_from_a_photo_is_saved_with_its_picture(tmp_path):
    maze = clew.read(PAGE_EXAMPLES / "photo.jpg")
    maze.save(tmp_path / "photo.clew")
    before, after = clew.route(maze), clew.route(clew.read(tmp_path / "photo.clew"))
    assert (after.nodes, after.draw()) == (before.nodes, before.draw())


def test_territories_are_saved_as_a_raster_and_as_an_array(tmp_path):
    zones = clew.distances(clew.Grid(np.ones((3, 4)), **PLACE), dict.fromkeys(CORNERS, 0)).territories
    for name in "zones.tif", "zones.npy":
        zones.save(tmp_path / name)
    with rasterio.open(tmp_path / "zones.tif") as saved:
        assert saved.transform == PLACE["transform"]
        assert saved.read(1).tolist() == np.load(tmp_path / "zones.npy").tolist() == np.asarray(zones).tolist()
    assert np.asarray(zones)[[0, -1], [0, -1]].tolist() == [0, 1]


def test_friction_is_read_from_a_raster_that_lies_on_the_heights(tmp_path):
    shifted = PLACE | {"transform": rasterio.Affine(10, 0, 500_010, 0, -10, 5_000_000)}
    for name, value, place in ("heights", 9, PLACE), ("friction", 2, PLACE), ("shifted", 2, shifted):
        with rasterio.open(tmp_path / f"{name}.tif", "w", "GTiff", 4, 3, 1, dtype="float32", **place) as file:
            file.write(np.full((1, 3, 4), value, "f4"))

    def seconds(**options):
        return clew.route(clew.read(tmp_path / "heights.tif", values="elevation", **options), *CORNERS).cost

    assert seconds(friction=tmp_path / "friction.tif") == pytest.approx(2 * seconds())
    with pytest.raises(clew.BadInput, match="resample"):
        seconds(friction=tmp_path / "shifted.tif")


def test_a_van_with_no_hours_of_its_own_leaves_in_time_for_an_early_stop(shell, tmp_path):
    (tmp_path / "stops.csv").write_text("name,lat,lon,latest\nDepot,47.1,9.5012,\nBakery,47.102,9.5014,5:30\n")
    out = shell("tour", EXAMPLES / "town.osm", "stops.csv").out
    assert "vehicles may leave from 04:28" in out
    assert "Bakery" in out


def test_a_feed_whose_shapes_cannot_be_read_goes_from_stop_to_stop(tmp_path):
    folder = shutil.copytree(EXAMPLES / "harbour", tmp_path / "harbour")
    (folder / "shapes.txt").write_text("shape_id\nx\n")
    journey = clew.read(folder).journeys("pier", "island", depart="2030-05-06 08:00")[0]
    assert len(journey.legs[0].geometry) == 2
    assert "shapes" in json.dumps(journey.notes)
