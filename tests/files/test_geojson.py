import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.files import geojson

LONGITUDES = st.sampled_from([-190, -180, -179.5, -170, 170, 179.5, 180, 190, 200])


@given(st.lists(st.tuples(LONGITUDES, st.integers(-80, 80)), min_size=1, max_size=8))
def test_a_line_keeps_its_length_and_stays_within_180_degrees(points):
    line = geojson.line(points)
    parts = [
        np.array(part) for part in ([line["coordinates"]] if line["type"] == "LineString" else line["coordinates"])
    ]
    assert all(len(part) > 1 and np.abs(part[:, 0]).max() <= 180 for part in parts)
    length = np.hypot(*np.diff([(x % 360, y) for x, y in points], axis=0).T).sum()
    assert sum(np.hypot(*np.diff(part, axis=0).T).sum() for part in parts) == pytest.approx(length)


@pytest.mark.parametrize(("west", "sides"), [(170, [-180, 170]), (-190, [-180, 170]), (180, [-180]), (0, [0])])
def test_an_area_is_cut_at_the_antimeridian_and_runs_anticlockwise(west, sides):
    shapely = pytest.importorskip("shapely")
    parts = shapely.get_parts(shapely.geometry.shape(geojson.area(shapely.box(west, 40, west + 20, 50, ccw=False))))
    assert sorted(part.bounds[0] for part in parts) == sides
    assert (shapely.area(parts).sum(), all(part.exterior.is_ccw for part in parts)) == (200, True)
