from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import clew
from clew.spaces.roads.binding import RoadBinding
from clew.spaces.roads.roads import Roads

EXAMPLES = Path(__file__).parents[2] / "examples"
POINTS = [(47.1, 9.5012), (47.1053, 9.5078), (47.1051, 9.5016), (47.1021, 9.5078), (47.1035, 9.4992)]
IDS = [70, 31, 52, 4, 9]
COLUMNS = {"Longitude": [lon for _, lon in POINTS], "id": IDS, "lat": [lat for lat, _ in POINTS]}


@pytest.fixture(scope="module")
def town():
    return clew.read(EXAMPLES / "town.osm")


def projected():
    geopandas = pytest.importorskip("geopandas")
    shapes = geopandas.points_from_xy(COLUMNS["Longitude"], COLUMNS["lat"], crs=4326)
    return geopandas.GeoDataFrame(geometry=shapes, index=IDS).to_crs(32632)


@pytest.mark.parametrize(
    "table",
    [lambda: pd.DataFrame(COLUMNS), lambda: pl.DataFrame(COLUMNS), projected, lambda: projected().geometry],
    ids=["pandas", "polars", "geopandas", "geoseries"],
)
def test_a_table_stands_for_its_points_in_every_query(town, table):
    costs = clew.matrix(town, table(), labelled=True)
    np.testing.assert_allclose(costs, clew.matrix(town, POINTS), atol=1e-3)
    assert (costs.origins, costs.destinations, costs[31, 4]) == (IDS, IDS, costs.costs[1, 3])
    assert costs.to_polars().row(8) == tuple(costs.to_pandas().iloc[8]) == (31, 4, costs[31, 4])
    assert clew.tour(town, table()).permutation == clew.tour(town, POINTS).permutation
    np.testing.assert_allclose(clew.distances(town, table()), clew.distances(town, set(POINTS)), atol=1e-3)


def test_a_row_without_a_geometry_is_named(town):
    places = projected().assign(name=list("abcde"))
    places.loc[52, "geometry"] = None
    with pytest.raises(clew.BadInput, match="row 3 has no geometry"):
        clew.matrix(town, places)


def test_a_matrix_of_plain_nodes_is_labelled_by_them():
    costs = clew.matrix(["..."], np.array([[0, 0], [0, 2]]), [(0, 1)], labelled=True)
    assert (costs.origins, costs[(0, 2), (0, 1)]) == ([(0, 0), (0, 2)], 1)


@pytest.mark.parametrize(("worth", "limit", "prepared"), [(1, None, 1), (5, None, 0), (4, 1, 0)])
def test_a_map_is_prepared_only_for_many_wide_searches(town, monkeypatch, worth, limit, prepared):
    expected, made, prepare = clew.matrix(town, POINTS, limit=limit), [], Roads.prepared
    monkeypatch.setattr(RoadBinding, "searches_for_an_index", worth)
    monkeypatch.setattr(Roads, "prepared", lambda *given: made.append(1) or prepare(*given))
    np.testing.assert_allclose(clew.matrix(town, POINTS, limit=limit), expected)
    assert (len(made), town.index) == (prepared, None)
    assert clew.tour(town, POINTS).verify()


@pytest.mark.parametrize("convert", ["to_pandas", "to_polars"])
def test_every_result_with_rows_becomes_a_data_frame(convert):
    def columns(result):
        frame = getattr(result, convert)()
        return {name: frame[name].to_list() for name in frame.columns}

    graph = {"A": {"B": 4, "C": 1}, "C": {"B": 2}}
    assert columns(clew.route(["S.G"])) == {"x": [0, 1, 2], "y": [0, 0, 0], "step": [0, 1, 2]}
    assert columns(clew.distances(graph, "A")) == {"node": ["A", "C", "B"], "cost": [0, 1, 3]}
    assert columns(clew.tour(graph, ["A", "B", "C"], end="B"))["arrive"] == [0, 1, 3]
    assert set(columns(clew.compare(graph, "A", "B"))["cost"]) == {3, 4}


@pytest.mark.parametrize(
    ("last", "is_place"),
    [("Total,,,7", False), ("TOTAL:", False), ("Sum,94.2053,19.009,7", False), ("Total,47.1051,9.5016,7", True)],
)
def test_a_row_of_totals_is_no_place_but_a_filling_station_is(town, tmp_path, last, is_place):
    (tmp_path / "a.csv").write_text(f"name,lat,lon,jobs\na,47.1,9.5012,3\nb,47.1053,9.5078,4\n{last}\n")
    assert clew.matrix(town, tmp_path / "a.csv", labelled=True).origins == ["a", "b"] + ["Total"] * is_place


def test_the_totals_of_a_frame_or_of_a_list_of_nodes_are_left_out(town, tmp_path):
    frame = pd.DataFrame(COLUMNS).set_index("id").assign(jobs=1)
    frame.loc["Total", "jobs"] = 5
    assert clew.matrix(town, frame, labelled=True).origins == IDS
    for text in "stop,demand\nA,3\nB,4\nTotal,7\n", "A\nB\nTotal\n", "name,node\nA,A\nB,B\nTotal,\n":
        (tmp_path / "a.csv").write_text(text)
        assert clew.matrix({"A": {"B": 1}}, tmp_path / "a.csv", labelled=True).origins == ["A", "B"]
