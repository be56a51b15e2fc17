import csv
import itertools
import json
import math
import pickle
import sys
from datetime import time, timedelta
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew

EXAMPLES = Path(__file__).parents[2] / "examples"
DEPOT, SCHOOL, INN = (47.1, 9.5012), (47.1053, 9.5078), (47.1051, 9.5016)


@pytest.fixture(scope="module")
def town():
    return clew.read(EXAMPLES / "town.osm")


def cost_if_allowed(costs, rows, order, capacity, round_trip=True, limit=math.inf):
    """Drive one tour by the rules, from the table alone."""
    depot, spent = rows[0], 0
    now = depot["earliest"] + depot["service"]
    for tail, head in itertools.pairwise([0, *order]):
        leg = costs[rows[tail]["node"]].get(rows[head]["node"], math.inf)
        spent, now = spent + leg, max(now + leg, rows[head]["earliest"])
        if now > rows[head]["latest"]:
            return math.inf
        now += rows[head]["service"]
    back = costs[rows[order[-1]]["node"]].get(depot["node"], math.inf) if round_trip else 0
    fits = sum(rows[stop]["demand"] for stop in order) <= capacity
    return spent + back if fits and now + back <= depot["latest"] and spent + back <= limit else math.inf


def best_plan(costs, rows, capacities, **rules):
    """Return the fewest stops left out, and then the least cost, of every way to share and order the stops."""
    plans = []
    for owners in itertools.product(range(-1, len(capacities)), repeat=len(rows) - 1):
        shares = [[stop for stop, owner in enumerate(owners, 1) if owner == van] for van in range(len(capacities))]
        total = sum(
            min(cost_if_allowed(costs, rows, order, capacity, **rules) for order in itertools.permutations(share))
            for share, capacity in zip(shares, capacities, strict=True)
            if share
        )
        plans += [(owners.count(-1), total)] * (total < math.inf)
    return min(plans)


def a_day(seed, stops):
    chance = np.random.default_rng(seed)
    graph = nx.DiGraph(chance.integers(1, 15, (7, 7)) * (chance.random((7, 7)) < 0.5))
    rows = [{"node": 0, "demand": 0, "earliest": 2, "latest": 70, "service": 1}]
    for _ in range(stops):
        node, demand, opens, span, service = chance.integers([7, 7, 30, 30, 5]).tolist()
        rows.append({"node": node, "demand": demand, "earliest": opens, "latest": opens + span, "service": service})
    return graph, dict(nx.all_pairs_dijkstra_path_length(graph)), rows


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 10**6), st.lists(st.integers(3, 12), min_size=1, max_size=2), st.booleans(), st.booleans())
def test_a_small_plan_keeps_every_rule_and_equals_brute_force(seed, capacities, round_trip, limited):
    graph, costs, rows = a_day(seed, 5)
    rules = {"round_trip": round_trip, "limit": 25 if limited else math.inf}
    plan = clew.tours(graph, pd.DataFrame(rows), capacity=capacities, **rules)
    for tour in plan:
        assert tour.cost == cost_if_allowed(costs, rows, tour.permutation[1:], capacities[tour.vehicle - 1], **rules)
        assert all(call.stop.earliest <= call.begin <= call.stop.latest for call in tour.calls)
    places = [place for tour in plan for place in tour.permutation[1:]] + [stop.place for stop in plan.unserved]
    assert sorted(places) == [1, 2, 3, 4, 5]
    assert len({tour.vehicle for tour in plan}) == len(plan)
    assert (len(plan.unserved), plan.cost) == best_plan(costs, rows, capacities, **rules)
    assert plan.verify() is False


@settings(max_examples=settings().max_examples // 4)
@given(st.integers(0, 10**6))
def test_one_tour_keeps_its_time_windows_or_says_that_it_cannot(seed):
    graph, costs, rows = a_day(seed, 3)
    left_out, least = best_plan(costs, rows, [math.inf])
    if left_out:
        with pytest.raises((clew.NoRoute, clew.GaveUp)):
            clew.tour(graph, pl.DataFrame(rows))
    else:
        found = clew.tour(graph, pl.DataFrame(rows))
        assert (found.cost, any("demand limits nothing" in note for note in found.notes)) == (least, True)


@pytest.mark.parametrize("scale", [1e-6, 0.1, 1, 1e9])
def test_loads_and_times_that_fit_exactly_are_served_at_any_scale(scale):
    line = nx.path_graph(4)
    nx.set_edge_attributes(line, scale, "weight")
    stops = pd.DataFrame({"node": range(4), "demand": np.arange(4) * scale, "latest": np.array([6, 1, 2, 3]) * scale})
    plan = clew.tours(line, stops, vehicles=1, capacity=6 * scale)
    assert (plan[0].order, plan.unserved) == ([0, 1, 2, 3], [])


def test_each_stop_that_is_left_out_has_its_reason():
    graph = nx.DiGraph({"depot": ["a", "b", "trap"], "a": ["depot"], "b": ["depot"], "island": []})
    rows = [("depot", 0, 0, 20), ("a", 4, 0, 9), ("a", 4, 0, 9), ("island", 1, 0, 9), ("trap", 1, 0, 9)]
    rows += [("b", 9, 0, 9), ("b", 1, 0, 0.5), ("b", 1, 20, 30), ("nowhere", 1, 0, 9)]
    plan = clew.tours(graph, pd.DataFrame(rows, columns=["node", "demand", "earliest", "latest"]), capacity=[5])
    reasons = ["no vehicle has room", "no route leads to it", "no route leads back", "demand of 9 is more than"]
    reasons += ["closes at 0.5", "would finish at 21", "'nowhere'"]
    assert all(reason in stop.reason for reason, stop in zip(reasons, plan.unserved, strict=True))
    assert plan.to_polars()["unserved"].count() == 7


def test_a_stop_inside_a_closure_is_left_out(town):
    plan = clew.tours(town, [DEPOT, SCHOOL, INN], avoid=SCHOOL)
    assert (plan[0].order, plan.unserved) == ([DEPOT, INN], [(SCHOOL, None, 1, "it is among the places to avoid")])


def test_a_fleet_with_nothing_to_restrict_it_takes_one_proven_tour():
    plan = clew.tours(nx.cycle_graph(6), [0, 3, 1, 5], vehicles=3)
    assert (len(plan), plan.cost, plan.verify()) == (1, 6, True)
    assert plan.notes == ("the plan needs only 1 of the 3 vehicles",)


def test_a_plan_is_the_same_for_a_seed_and_survives_pickling(town):
    first, second = (clew.tours(town, EXAMPLES / "deliveries.csv", capacity=12, seed=3) for _ in "12")
    assert first.to_columns() == second.to_columns() == pickle.loads(pickle.dumps(first)).to_columns()


def test_arrivals_add_up_from_the_routes_of_the_legs():
    roads = clew.read(EXAMPLES / "town.osm", weight="distance")
    stops = pd.DataFrame([(*DEPOT, 0), (*SCHOOL, 10), (*INN, 0)], columns=["lat", "lon", "service"])
    found = clew.tour(roads, stops, end=INN, depart="2:30 pm")
    driving = clew.route(roads, DEPOT, SCHOOL).duration + clew.route(roads, SCHOOL, INN).duration
    assert found.calls[-1].arrive == pytest.approx(14.5 * 3600 + 600 + driving)
    assert "the numbers under 'service' are taken as minutes" in found.notes


def school(town, **cells):
    columns = {"lat": [DEPOT[0], SCHOOL[0]], "lon": [DEPOT[1], SCHOOL[1]]} | {k: [None, v] for k, v in cells.items()}
    stop = clew.tour(town, pd.DataFrame(columns), depart="6:00").calls[1].stop
    return stop.earliest / 3600, stop.latest / 3600, stop.service / 60


@pytest.mark.parametrize(
    "cells",
    [
        {"earliest": "9:30", "latest": "14:00", "service": "5"},
        {"Ready Time": "0930", "DUE_TIME": "2 PM", "Service (s)": 300},
        {"from": "9.30", "to": 14, "unloading": "0:05"},
        {"tw_start": "04/01/2027 09:30", "tw_end": "04/01/2027 14h", "ServiceTime": "5 mins"},
        {"opens": time(9, 30), "closes": pd.Timestamp("2027-01-04 14:00"), "service": timedelta(minutes=5)},
        {"earliest": timedelta(hours=9.5), "latest": timedelta(hours=14), "service_min": 5.0},
        {"Time window": "9:30 am to 2 pm", "duration": "00:05:00"},
    ],
)
def test_times_are_read_as_people_type_them(town, cells):
    assert school(town, **cells) == (9.5, 14, 5)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"latest": "soon"}, "row 2: column 'latest' holds 'soon', which is not a time of day"),
        ({"latest": "9.50"}, "decimal hours"),
        ({"window": "9-5"}, "closes before it opens"),
        ({"service": "5:00"}, "minutes and seconds"),
        ({"demand": -1}, "0 or more"),
        ({"demand": "lots"}, "not a number"),
        ({"latest": "9:00", "deadline": "10:00"}, "keep one"),
        ({"earliest": "2027-01-04 09:00", "latest": "2027-01-05 10:00"}, "one day at a time"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_cause(town, cells, message):
    with pytest.raises(clew.BadInput, match=message):
        school(town, **cells)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"latest": [None, "9:00"]}, {}, "only a street map has a clock"),
        ({"demand": [1, 1]}, {"capacity": 5}, "first row is the depot"),
        ({"kg": [0, 1], "boxes": [0, 2]}, {"capacity": 5}, "'kg' or 'boxes', call it demand"),
        ({}, {"vehicles": 0}, "1 or more"),
        ({}, {"capacity": "5"}, "above 0"),
        ({}, {"vehicles": 3, "capacity": [1, 2]}, "lists 2 vehicles"),
    ],
)
def test_a_senseless_fleet_is_refused(columns, options, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.tours(nx.path_graph(2), pd.DataFrame({"node": [0, 1]} | columns), **options)


def test_a_column_that_plays_no_part_is_noted_and_reaches_the_sheet():
    stops = pd.DataFrame({"node": [0, 1], "name": ["a", "b"], "ship to": ["Al", "Bo"], "priority": [1, 2]})
    found = clew.tour(nx.path_graph(2), stops)
    assert found.notes == ("the plan takes no account of the table's 'ship to' and 'priority'",)
    assert found.to_columns()["ship to"] == ["Al", "Bo", "Al"]


def test_a_fleet_without_pyvrp_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyvrp", None)
    with pytest.raises(clew.BadInput, match="pip install pyvrp"):
        clew.tours(nx.path_graph(3), range(3), capacity=1)


def test_every_saved_file_holds_the_stops_and_keeps_their_names_as_text(town, tmp_path):
    names = ["depot", "=1+<b>&", "inn", "abroad"]
    stops = pd.DataFrame([DEPOT, SCHOOL, INN, (48, 10)], columns=["lat", "lon"]).assign(name=names)
    plan = clew.tours(town, stops, capacity=1, depart="8:00")
    for ending in "csv", "gpx", "geojson", "json", "svg":
        plan.save(tmp_path / f"day.{ending}")
    rows = list(csv.DictReader((tmp_path / "day.csv").read_text().splitlines()))
    assert sorted(row["name"] for row in rows) == ["'=1+<b>&", "abroad", *["depot"] * 4, "inn"]
    assert (rows[0]["leave"], "from the nearest usable road" in rows[-1]["unserved"]) == ("08:00", True)
    gpx = ElementTree.parse(tmp_path / "day.gpx").getroot()
    assert [part.tag.partition("}")[2] for part in gpx] == ["wpt"] * 4 + ["rte"] * 2 + ["trk"] * 2
    assert "1 =1+<b>&" in [name.text for name in gpx.findall("{*}wpt/{*}name")]
    features = json.loads((tmp_path / "day.geojson").read_text())["features"]
    points = {it["properties"]["name"]: it["geometry"]["coordinates"] for it in features[2:]}
    assert (points["inn"], points["abroad"]) == (pytest.approx(INN[::-1], abs=1e-4), [10, 48])
    assert json.loads((tmp_path / "day.json").read_text())["unserved"][0]["name"] == "abroad"
    assert "=1+<b>&" in ElementTree.parse(tmp_path / "day.svg").getroot().itertext()
