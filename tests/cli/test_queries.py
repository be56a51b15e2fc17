import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def examples(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")


def test_route_tells_the_way_and_what_it_assumed(shell):
    out = shell("route examples/trails.csv summit trailhead").out
    assert "4 steps, cost 12" in out
    assert "summit > ridge > falls > bridge > trailhead" in out
    assert "read as two-way" in out


def test_route_as_json_with_alternatives_via_and_avoid(shell):
    line = "route examples/trails.csv trailhead summit --directed --json "
    assert [route["cost"] for route in json.loads(shell(line + "--alternatives 9").out)["routes"]] == [12, 13, 14, 15]
    assert json.loads(shell(line + "--via bridge --avoid ridge").out)["nodes"] == [
        "trailhead",
        "bridge",
        "falls",
        "summit",
    ]
    assert json.loads(shell(line + "--weight none").out)["cost"] == 3


def test_route_keeps_to_a_number_of_steps(shell):
    assert "3 steps, cost 13" in shell("route examples/trails.csv trailhead summit --max-steps 3").out


def test_all_ties_are_counted_and_the_first_are_listed(shell):
    np.save("a.npy", np.ones((5, 5), bool))
    out = shell("route a.npy 0,0 4,4 --all -o a.png").out
    assert ("70 routes of cost 8, through 25 nodes" in out, "the first 20" in out) == (True, True)
    answer = json.loads(shell("route a.npy 0,0 4,4 --all --alternatives 99 --json").out)
    assert (answer["count"], len(answer["nodes"]), len({str(one["nodes"]) for one in answer["routes"]})) == (70, 25, 70)


def test_alternatives_are_saved_together(shell):
    line = "route examples/town.osm 47.1003,9.5001 47.1052,9.5093 --overlap 0.7 --alternatives 2 -o a."
    assert [shell(line + ending).code for ending in ("geojson", "gpx", "csv")] == [0, 0, 0]
    assert len(json.loads(Path("a.geojson").read_text())["features"]) == Path("a.gpx").read_text().count("<trk>") == 2
    assert {row["route"] for row in csv.DictReader(Path("a.csv").read_text().splitlines())} == {"1", "2"}


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("route examples/trails.csv summit trailhead --directed", 1, "only the reverse direction exists"),
        ("route examples/trails.csv trailhead summit --limit 11", 1, "limit of 11"),
        ("route examples/trails.csv trailhead sumit", 2, "did you mean 'summit'"),
        ("route examples/trails.csv trailhead", 2, "give START and GOAL"),
        ("route examples/trails.csv trailhead summit --diagonal", 2, "--diagonal does not apply"),
        ("route examples/trails.csv trailhead summit --weight miles", 2, "give --weight one of 'km', or --weight none"),
        ("route examples/trails.csv trailhead summit -o examples/trails.csv", 2, "is the input"),
        ("route examples/trails.csv trailhead summit -o a.doc", 2, "end the name in"),
        ("route examples/trails.csv trailhead summit -o a.geojson", 2, "where on Earth"),
        ("route examples/trails.csv trailhead summit --max-steps 2", 1, "in at most 2 steps"),
        ("route examples/trails.csv trailhead summit --all --overlap 0.5", 2, "--all does not go with --overlap"),
        ("route examples/trails.csv trailhead summit --overlap 0.5 -m astar", 2, "does not go with --method"),
        ("route nowhere.csv a b", 2, "no such file"),
        ("route examples a b", 2, "is a directory"),
        ("route examples/maze.png 0,0 1,1", 2, "0,0"),
        ("route examples/trails.csv a b --fast", 2, "--fast"),
        ("matrix examples/trails.csv --timeout 0 -o a.csv", 3, "timeout"),
    ],
)
def test_each_failure_is_one_line_and_its_own_exit_code(shell, line, code, message):
    outcome = shell(line)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)
    assert message in outcome.err
    assert [path.name for path in Path().iterdir()] == ["examples"]


def test_negative_labels_and_costs_work_as_typed(shell):
    Path("a.txt").write_text("-1 -2 5\n-2 -1 -6\n")
    assert shell("route a.txt -1 -2 --directed")[::2] == (
        1,
        "clew: no route is cheapest: each lap of -2 > -1 > -2 costs -1\n",
    )


def test_a_file_s_name_may_begin_like_a_negative_number(shell):
    assert shell("route examples/trails.csv trailhead summit -o -1.json").code == 0
    assert Path("-1.json").exists()


def test_a_point_may_be_pasted_with_a_blank_after_its_comma(shell):
    line = "route examples/town.osm 47.1003,9.5001 47.1052,9.5093 --via 47.101,9.503"
    assert shell(line.replace(",", ", ")) == (0, shell(line).out, "")


def test_a_matrix_takes_its_places_and_their_names_from_a_table(shell):
    Path("a.csv").write_text("name,lon,lat\n=home,9.5001,47.1003\nwork,9.5093,47.1052\n")
    rows = [*csv.reader(shell("matrix examples/town.osm a.csv --to 47.1052,9.5093").out.splitlines())]
    assert [rows[0], rows[1][0], rows[1][1][:3], rows[2]] == [
        ["origin", "47.1052,9.5093"],
        "'=home",
        "141",
        ["work", "0.0"],
    ]
    assert "is the input" in shell("matrix examples/town.osm a.csv -o a.csv").err


def test_points_of_a_grid_are_x_then_y(shell):
    np.save("a.npy", np.ones((2, 5), bool))
    answer = json.loads(shell("route a.npy 0,1 4,1 --cell-size 3,1 --json").out)
    assert (answer["nodes"][-1], answer["cost"]) == ({"x": 4, "y": 1}, 12)


def test_distances_are_listed_or_saved(shell):
    assert shell("distances examples/trails.csv trailhead summit --limit 3").out.splitlines()[2].split() == [
        "2",
        "bridge",
    ]
    shell("distances examples/trails.csv ridge --directed -o a.csv")
    assert Path("a.csv").read_text().split() == ["node,cost", "ridge,0", "summit,3"]


def test_a_matrix_is_the_same_in_every_format(shell):
    line = "matrix examples/trails.csv trailhead summit --directed "
    assert shell(line).out == "origin,trailhead,summit\ntrailhead,0,12\nsummit,,0\n"
    assert json.loads(shell(line + "--json").out)["costs"] == [[0, 12], [None, 0]]
    assert (shell(line + "-o a.npy").code, shell(line + "-o a.csv").code) == (0, 0)
    assert (np.load("a.npy").tolist(), Path("a.csv").read_text()) == ([[0, 12], [np.inf, 0]], shell(line).out)


def test_labels_stay_text_in_a_spreadsheet_and_on_a_terminal(shell):
    Path("a.json").write_text(json.dumps({"=1+1": {'a,"b"': 1}, 'a,"b"': {"\x1b[2J": 1}}))
    shell("matrix a.json -o a.csv")
    assert next(csv.reader(Path("a.csv").read_text().splitlines()))[1:3] == ["'=1+1", 'a,"b"']
    assert "\\x1b[2J" in shell("distances a.json =1+1").out


def test_compare_prints_a_table_and_draws_a_maze(shell):
    assert "bidirectional" in shell("compare examples/trails.csv trailhead summit").out
    assert "leftturn" in shell("compare examples/maze.png a.png").out
    with Image.open("a.png") as picture:
        assert picture.width > 3 * 41
