"""Hexagons, alternatives, agents and journeys: the code beside each gives what the page shows."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.web.adapters import adapter_for
from tests.web.test_answers import MEADOW, OFFICE, TOWN, VILLAGES, answer_and_files, run_commands, run_python

EXAMPLES = Path(__file__).parents[2] / "examples"
LAYOUTS = "odd-r", "even-r", "odd-q", "even-q"
WALL = [{"brush": "wall", "runs": [13, 1, 22, 1, 31, 1, 40, 1]}, {"brush": "mud", "runs": [47, 4]}]


def blank(**options):
    return {"source": {"recipe": {"width": 9, "height": 7}, "options": options}, "strokes": WALL}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_hexagons_are_drawn_one_unit_from_each_neighbour_and_further_from_all_else(layout):
    grid = clew.Grid(np.ones((5, 5), bool), hex=layout)
    adapter, cells = adapter_for(grid), list(np.ndindex(5, 5))
    points = adapter.points(cells)
    touching = np.isclose(np.linalg.norm(points[:, None] - points, axis=2), 1, atol=1e-5)
    np.testing.assert_array_equal(touching, clew.matrix(grid, cells) == 1)
    assert [adapter.node_near(point + 0.3) for point in points] == cells
    guess, source = adapter.inflated_guess((0, 0), (3, 2), 1)
    exec(source, spelled := {"goal": (3, 2)})
    assert (
        list(map(guess, cells))
        == list(map(spelled["guess"], cells))
        == clew.matrix(grid, cells, [(3, 2)])[:, 0].tolist()
    )


@pytest.mark.parametrize("options", [{"hex": "even-q"}, {"turn_cost": 2}, {"hex": "odd-r", "turn_cost": 1}], ids=str)
def test_a_painted_grid_keeps_its_way_to_move(client, options, shell, tmp_path, capsys):
    answer = answer_and_files(client, blank(**options), tmp_path)
    cost = pytest.approx(answer["routes"][0]["cost"])
    assert cost != client.ask("answer", **blank()).json["routes"][0]["cost"]
    assert run_commands(shell, answer["code"])[0]["cost"] == cost == float(run_python(answer["code"], capsys)[0][0])
    race = client.ask("answer", **blank(**options), mode="race").json["race"]
    assert [racer["route"]["cost"] for racer in race["racers"]] == [cost, cost]
    assert client.ask("answer", **blank(**options), mode="reach").json["reach"]["headline"] == "59 cells"


def test_links_are_drawn_and_cannot_be_painted_away():
    scene = adapter_for(clew.Grid([".#."], links={((0, 0), (0, 2)): 5})).scene()
    assert (sorted(scene["layers"][0]["links"][:2].tolist()), scene["brushes"]) == ([[0.5, 0.5], [2.5, 0.5]], [])


@pytest.mark.parametrize("source", [MEADOW, VILLAGES, TOWN], ids=["grid", "graph", "streets"])
def test_the_code_gives_the_alternatives_that_the_page_shows(client, source, shell, tmp_path, capsys):
    answer = answer_and_files(client, {"source": source, "routes": 3}, tmp_path)
    costs = [route["cost"] for route in answer["routes"]]
    assert len(costs) > 1
    assert [float(line[0]) for line in run_python(answer["code"], capsys)] == pytest.approx(costs)
    assert [route["cost"] for route in run_commands(shell, answer["code"])[0]["routes"]] == pytest.approx(costs)


@pytest.mark.parametrize("work", [blank(), blank(hex="odd-q"), {"source": VILLAGES}, {"source": OFFICE}])
def test_the_code_gives_the_plan_that_the_page_shows(client, work, shell, tmp_path, capsys):
    answer = answer_and_files(client, work | {"mode": "agents", "agents": 4}, tmp_path)
    plan = answer["plan"]
    assert len(plan["tracks"]) == 4
    assert plan["tracks"][0].reshape(-1, 2)[[0, -1]].tolist() == [end["point"] for end in answer["ends"]]
    assert (
        run_commands(shell, answer["code"])[0]["cost"] == plan["cost"] == int(run_python(answer["code"], capsys)[0][0])
    )


@pytest.mark.parametrize(("work", "words"), [({"agents": 201}, "201 agents"), ({"mode": "agents"}, "no view")])
def test_too_many_agents_and_agents_on_streets_are_refused(client, work, words):
    assert words in client.ask("answer", TOWN, **work).json["error"]


@pytest.fixture(params=[False, True], ids=["alone", "with streets"])
def harbour(request, client, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for table in (EXAMPLES / "harbour").iterdir():
            archive.write(table, table.name)
    files = {"harbour.osm": (EXAMPLES / "harbour.osm").read_bytes()} if request.param else {}
    files["harbour.zip"] = packed.getvalue()
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    return {"source": client.source(files), "ends": ["old mill", "Lighthouse"], "depart": "2030-05-06 08:00"}


def test_the_code_gives_the_journey_that_the_page_shows(client, harbour, shell, capsys):
    answer = client.ask("answer", **harbour).json
    assert [end["text"] for end in answer["ends"]] == ["Old Mill", "Lighthouse"]
    assert answer["journey"]["detail"] == "Mon 2030-05-06 08:02 to 08:31"
    assert run_commands(shell, answer["code"])[0]["journeys"][0]["arrival"].startswith("2030-05-06T08:31")
    itinerary = [line.split() for line in answer["journey"]["itinerary"]]
    assert run_python(answer["code"], capsys)[1 : len(itinerary) + 1] == itinerary


def test_the_code_gives_the_isochrones_that_the_page_shows(client, harbour, shell, capsys):
    answer = client.ask("answer", **harbour, mode="reach", limit=1200).json
    stops = int(answer["reach"]["headline"].split()[0])
    assert (
        len(run_commands(shell, answer["code"])[0]["stops"]) == stops == int(run_python(answer["code"], capsys)[0][0])
    )
    assert all(answer["reach"]["wash"]["bands"])


def test_a_day_that_the_timetable_lacks_gets_a_plain_message(client, harbour):
    reply = client.ask("answer", **harbour | {"depart": "1999-01-01 08:00"})
    assert (reply.status, "2025-01-01" in reply.json["error"]) == (400, True)
