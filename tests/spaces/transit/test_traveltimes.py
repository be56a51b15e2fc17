"""Matrices of travel times: their tables, their labels and their executors."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pandas as pd
import polars as pl
import pytest

import clew
from tests.spaces.transit.conftest import HARBOUR
from tests.spaces.transit.feeds import simple

DISTRICTS = HARBOUR.with_name("districts.csv")
FRAME = pd.read_csv(DISTRICTS)
POINTS = list(zip(FRAME.lat, FRAME.lon, strict=True))
WINDOW = {"depart": "2030-05-06 08:00", "until": "09:00", "labelled": True}


def projected():
    geopandas = pytest.importorskip("geopandas")
    shapes = geopandas.points_from_xy(FRAME.lon, FRAME.lat, crs=4326)
    return geopandas.GeoDataFrame(geometry=shapes, index=FRAME.id).to_crs(3763)


@pytest.mark.parametrize(
    "table",
    [FRAME.copy, partial(FRAME.set_index, "id"), partial(pl.read_csv, DISTRICTS), projected, DISTRICTS.as_posix],
    ids=["pandas", "indexed", "polars", "geopandas", "file"],
)
def test_a_table_gives_its_points_and_its_ids(walkable, table):
    times = walkable.travel_times(table(), table(), **WINDOW)
    assert times.costs.tolist() == walkable.travel_times(POINTS, POINTS, **WINDOW).costs.tolist()
    assert times.origins == times.destinations == FRAME.id.tolist()
    assert times.to_polars().row(3) == tuple(times.to_pandas().iloc[3]) == ("heath", "centre", times["heath", "centre"])


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame])
def test_a_table_may_list_stops_by_id(harbour, table):
    times = harbour.travel_times(table({"stop_id": ["pier", "mill"], "jobs": [1, 2]}), ["light"], **WINDOW)
    assert times.origins == ["pier", "mill"]
    assert times.costs.tolist() == harbour.travel_times(["pier", "mill"], ["light"], **WINDOW).costs.tolist()


def test_stops_label_themselves_and_the_few_points_without_one_are_noted(harbour):
    times = harbour.travel_times(["Old Mill", (38.73, -9.17), (38.8, -9.17)], **WINDOW)
    assert (times.origins[:2], times.destinations) == (["Old Mill", (38.73, -9.17)], [s.id for s in harbour.stops])
    assert times.notes == ("1 of 2 points cannot reach a stop, since max_access= is 1,000",)


def test_a_window_takes_as_many_vehicles_as_are_allowed(read):
    transit = read(simple({f"t{n}": f"s{n:02} 09:{4 * n:02}, s{n + 1:02} 09:{4 * n + 1:02}" for n in range(12)}))
    times = [transit.travel_times("s00", "s12", max_transfers=most, **WINDOW)["s00", "s12"] for most in (10, 11)]
    assert times == [np.inf, (45 + 30) * 60]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"percentile": 50}, "give until= too"),
        ({"until": "09:00", "percentile": 0.5}, "the median is 50"),
        ({"until": "09:00", "percentile": 101}, "from 0 to 100"),
        ({"until": "2030-05-08 08:00"}, "by at most 1 day"),
    ],
)
def test_a_senseless_window_is_refused(harbour, options, fault):
    with pytest.raises(clew.BadInput, match=fault):
        harbour.travel_times("mill", depart="2030-05-06 08:00", **options)


@pytest.mark.parametrize("make", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))])
def test_any_executor_can_do_the_work(walkable, make):
    with make(2) as executor:
        times = walkable.travel_times(FRAME, FRAME, executor=executor, **WINDOW)
    assert times.to_polars().equals(walkable.travel_times(FRAME, FRAME, **WINDOW).to_polars())


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_gets_the_timetable_once_for_each_worker(walkable):
    distributed = pytest.importorskip("distributed")

    def count_arrivals():
        clew.Transit.arrivals, begin = 0, clew.Transit.__init__

        def arrive(*given):
            clew.Transit.arrivals += 1
            begin(*given)

        clew.Transit.__init__ = arrive

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        client.amm.stop()  # it would drop a copy that no task has claimed yet, and have it sent again
        client.run(count_arrivals)
        times = walkable.travel_times(FRAME, FRAME, executor=client.get_executor(), **WINDOW)
        assert list(client.run(lambda: clew.Transit.arrivals).values()) == [1, 1]
    assert times.costs.tolist() == walkable.travel_times(FRAME, FRAME, **WINDOW).costs.tolist()
