import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import clew

EXAMPLES = Path(__file__).parents[2] / "examples"
MONDAY = '--depart "2030-05-06 08:00"'


@pytest.fixture(autouse=True)
def _examples(tmp_path):
    shutil.copytree(EXAMPLES / "harbour", tmp_path / "examples/harbour")
    for name in "harbour.osm", "districts.csv":
        shutil.copy(EXAMPLES / name, tmp_path / "examples")


def test_the_example_in_the_help_prints_each_itinerary(shell):
    code, out, _ = shell(shell("journey --help").out.split("Example: clew ")[1].splitlines()[0])
    assert code == 0
    assert out.split("\n\n")[1].splitlines() == [
        "Mon 2030-05-06 08:05 to 08:49, 44 min, direct",
        "  08:05  Old Mill",
        "           bus 40 toward Lighthouse, 2 stops",
        "  08:49  Lighthouse",
    ]


def test_a_span_of_departures_is_given_as_json_and_saved(shell):
    answer = json.loads(
        shell(f"journey examples/harbour 38.73,-9.17 light {MONDAY} --until 8:40 --json -o a.geojson").out
    )
    assert [found["departure"][11:16] for found in answer["journeys"]] == ["08:02", "08:05", "08:32"]
    assert {leg["properties"]["journey"] for leg in json.loads(Path("a.geojson").read_text())["features"]} == {1, 2, 3}


def test_the_legs_of_all_journeys_are_saved_as_one_table(shell):
    assert shell(f"journey examples/harbour mill light {MONDAY} -o a.csv").code == 0
    legs = pd.read_csv("a.csv")
    assert (legs.journey.tolist(), legs.departure[0]) == ([1, 1, 1, 1, 2], "2030-05-06 08:02:00+01:00")


def test_a_prepared_feed_takes_other_rules_and_needs_no_table_library(shell):
    assert shell("prepare examples/harbour harbour.clew").code == 0
    assert shell(f"journey harbour.clew mill island {MONDAY} --max-walk 0").code == 1
    code = "import sys, clew.cli; clew.cli.run(sys.argv[1:]); print(*sys.modules)"
    words = ["journey", "harbour.clew", "mill", "island", "--arrive", "2030-05-06 10:00"]
    printed = subprocess.check_output([sys.executable, "-c", code, *words], text=True).split()
    assert "09:25" in printed
    assert {"pyarrow", "scipy"}.isdisjoint(printed)


def test_a_matrix_over_a_window_is_that_of_python(shell):
    line = f"matrix examples/harbour examples/districts.csv --streets examples/harbour.osm {MONDAY} --until 9:00"
    assert shell(f"{line} --percentile 75 -o a.csv").code == 0
    transit, places = clew.read("examples/harbour", streets="examples/harbour.osm"), "examples/districts.csv"
    times = transit.travel_times(places, places, depart="2030-05-06 08:00", until="9:00", percentile=75, labelled=True)
    saved = pd.read_csv("a.csv", index_col=0)
    assert (saved.index.tolist(), saved.to_numpy().tolist()) == (times.origins, times.costs.tolist())


def test_several_feeds_are_prepared_with_their_streets_and_give_bands_and_pictures(shell):
    shutil.copytree("examples/harbour", "twin")
    assert shell("prepare examples/harbour twin both.clew --streets examples/harbour.osm").code == 0
    assert "beyond the street map" in shell(f"distances both.clew twin:mill {MONDAY} --limit 1800 -o a.geojson").out
    assert json.loads(Path("a.geojson").read_text())["features"][0]["properties"] == {"limit": 1800}
    assert shell(f"journey both.clew harbour:mill Lighthouse {MONDAY} -o a.svg").code == 0
    assert "tram 1" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        (f"journey examples/harbour island mill {MONDAY}", 1, "no journey from 'Gull Island' to 'Old Mill'"),
        (f"journey examples/harbour -23.5,-46.6 mill {MONDAY}", 1, "--max-access is 1,000"),
        (f"journey examples/harbour mill light {MONDAY} --walk-speed 0", 2, "--walk-speed takes metres a second"),
        (f"journey examples/harbour mill light {MONDAY} -o a.txt", 2, "end the name in .csv, .json, .geojson"),
        ("journey examples/harbour mill light --depart soon", 2, "--depart takes a date and time"),
        ("journey nowhere.zip mill light", 2, "no such file"),
        ("journey examples/harbour/stops.txt mill light", 2, "a GTFS feed is a zip or a folder"),
        ("route examples/harbour mill light", 2, "use clew journey"),
    ],
)
def test_what_goes_wrong_is_told_in_one_line(shell, line, code, message):
    outcome = shell(line)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)
    assert message in outcome.err
