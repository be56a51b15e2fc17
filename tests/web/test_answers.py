import json
import shlex
import threading

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew.web.files import EXAMPLES

BLANK = {"recipe": {"width": 9, "height": 7}}
MEADOW = {"files": ["meadow.maze"]}
VILLAGES = {"files": ["villages.graphml"]}
HILLS = {"files": ["hills.npy"], "options": {"values": "elevation", "cell_size": 20}}
OFFICE = {"files": ["office.yaml", "office.png"], "options": {"clearance": 0.2}}
TOWN = {"files": ["town.clew"]}
WORKS = {
    "blank": {"source": BLANK},
    "painted": {"source": BLANK | {"options": {"diagonal": True}}, "strokes": [{"brush": "mud", "runs": [22, 20]}]},
    "generated": {"source": {"recipe": {"width": 21, "height": 11, "seed": 3, "braid": 0.5}}},
    "text": {"source": MEADOW, "method": "greedy"},
    "photo": {"source": {"files": ["photo.jpg"]}},
    "cropped": {"source": {"files": ["photo.jpg"], "options": {"crop": [60, 260, 920, 900], "floor": [160, 440]}}},
    "mended": {"source": {"files": ["photo.jpg"]}, "strokes": [{"brush": "floor", "runs": [40_000, 9000]}]},
    "graph": {"source": VILLAGES},
    "terrain": {"source": HILLS, "ends": [[150, 120], [190, 100]]},
    "robot": {"source": OFFICE, "ends": [[30, 210], [80, 120]]},
    "streets": {"source": TOWN, "ends": [[900, 1000], [2900, 2100]]},
}
BRUSHES = {"wall": None, "floor": 1, "mud": 3, "swamp": 9}


def answer_and_files(client, work, folder):
    """Ask, and fetch the files that the code needs, as its reader is told to."""
    answer = client.ask("answer", **work).json
    for name in answer["code"]["downloads"]:
        made = {"grid.npy": "npy", "agents.csv": "agents"}.get(name)
        reply = client.ask(f"download/{made}", **work) if made else client.send(f"files/{name}")
        (folder / name).write_bytes(reply.body)
    return answer


def run_commands(shell, code):
    lines = [shlex.split(line, comments=True) for line in code["command"].splitlines()]
    outcomes = [shell(words[1], "--json", *words[2:]) for words in lines if words]
    assert [outcome.err for outcome in outcomes] == [""] * len(outcomes)
    return [json.loads(outcome.out) for outcome in outcomes]


def run_python(code, capsys):
    exec(code["python"], {})
    return [line.split() for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("work", WORKS.values(), ids=WORKS)
def test_the_code_gives_the_route_that_the_page_shows(client, work, shell, tmp_path, capsys):
    answer = answer_and_files(client, work, tmp_path)
    (route,) = answer["routes"]
    assert route["cost"] > 0
    assert run_commands(shell, answer["code"])[-1]["cost"] == pytest.approx(route["cost"])
    assert float(run_python(answer["code"], capsys)[0][0]) == pytest.approx(route["cost"])
    ends = [end["point"] for end in answer["ends"]]
    np.testing.assert_allclose(route["line"].reshape(-1, 2)[[0, -1]], ends, atol=0.1)


@pytest.mark.parametrize("inflation", [1, 3])
@pytest.mark.parametrize("name", ["painted", "generated", "text", "graph", "terrain", "robot", "streets"])
def test_the_code_gives_the_race_that_the_page_shows(client, name, inflation, shell, tmp_path, capsys):
    work = WORKS[name] | {"mode": "race", "racers": ["astar", "breadthfirst"], "inflation": inflation}
    answer = answer_and_files(client, work, tmp_path)
    routes = [racer["route"] for racer in answer["race"]["racers"]]
    shown = [(pytest.approx(route["cost"]), route["expanded"]) for route in routes]
    assert [(float(cost), int(expanded)) for _, cost, expanded in run_python(answer["code"], capsys)] == shown
    commanded = [(out["cost"], out["expanded"]) for out in run_commands(shell, answer["code"]) if "cost" in out]
    if "steps" not in answer["race"]["racers"][0]:  # steps settle ties in their own way
        assert commanded == shown[inflation > 1 :]
    elif inflation == 1:
        assert commanded[0][0] == shown[0][0]


@pytest.mark.parametrize(("name", "limit"), [("text", 6), ("graph", 9), ("robot", 0.5), ("streets", 60)])
def test_the_code_gives_the_reach_that_the_page_shows(client, name, limit, shell, tmp_path, capsys):
    answer = answer_and_files(client, WORKS[name] | {"mode": "reach", "limit": limit}, tmp_path)
    reached = int(answer["reach"]["headline"].split()[0])
    assert (
        run_commands(shell, answer["code"])[-1]["reached"] == reached == int(run_python(answer["code"], capsys)[0][0])
    )
    shaded = np.count_nonzero(answer["reach"]["wash"]["shades"])
    assert 0 < shaded < 2 * reached if name == "streets" else shaded == reached


def test_awkward_names_stay_text_in_the_code(client, shell, tmp_path, capsys):
    name, content = "-it's $(a) b.json", json.dumps({"--x'); 1/0 #": {"`b` $HOME": 4}})
    (tmp_path / name).write_text(content)
    code = client.ask("answer", client.source({name: content})).json["code"]
    assert run_commands(shell, code)[0]["nodes"] == ["--x'); 1/0 #", "`b` $HOME"]
    assert run_python(code, capsys) == [["4"]]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(list(BRUSHES)), st.integers(1, 55), st.integers(1, 7)), max_size=8))
def test_a_painted_grid_has_the_cheapest_route_that_networkx_finds(client, dabs):
    costs = dict.fromkeys(range(63), 1) | {at + on: BRUSHES[brush] for brush, at, run in dabs for on in range(run)}
    graph = nx.relabel_nodes(nx.grid_2d_graph(7, 9), lambda cell: 9 * cell[0] + cell[1])
    graph.remove_nodes_from([cell for cell, cost in costs.items() if cost is None])
    cheapest = nx.single_source_dijkstra_path_length(graph, 0, weight=lambda a, b, _: (costs[a] + costs[b]) / 2)
    strokes = [{"brush": brush, "runs": [at, run]} for brush, at, run in dabs]
    answer = client.ask("answer", BLANK, strokes=strokes, ends=[[0, 0], [9, 7]]).json
    assert (answer["routes"][0]["cost"] if "routes" in answer else None) == cheapest.get(62)


def test_an_end_in_a_wall_moves_to_the_nearest_open_cell(client):
    strokes = [{"brush": "wall", "runs": [0, 27]}]
    assert client.ask("answer", BLANK, strokes=strokes, ends=[[4.5, 0.5], None]).json["ends"][0]["text"] == "4,3"


def test_a_long_route_is_sent_coarser_while_it_is_dragged_from_afar(client):
    maze = {"recipe": {"width": 1001, "height": 1001, "seed": 1}}
    whole, near, far = (client.ask("answer", maze, pixel=pixel).json["routes"][0] for pixel in (0, 0.5, 3))
    assert len(whole["line"]) == len(near["line"]) > 3 * len(far["line"])
    assert (far["cost"], *far["line"][[0, 1, -2, -1]]) == (whole["cost"], *whole["line"][[0, 1, -2, -1]])


def test_a_note_on_a_mazes_own_end_goes_when_that_end_is_moved(client):
    notes = client.ask("answer", **WORKS["photo"], ends=[[700, 500], None]).json["routes"][0]["notes"]
    assert [note[:11] for note in notes] == ["the goal is"]


def test_without_a_route_the_nearest_attempt_is_shown(client):
    strokes = [{"brush": "wall", "runs": [27, 9]}]
    failure = client.ask("answer", BLANK, strokes=strokes, ends=["0,0", "5,6"]).json["failure"]
    assert failure["reason"].startswith("no route from 0,0 to 5,6")
    assert failure["closest"][-2:].tolist() == [5.5, 2.5]


@pytest.mark.parametrize("source", [MEADOW, VILLAGES], ids=["grid", "graph"])
def test_an_inflated_guess_expands_less_and_loses_the_best_route(client, source):
    ends = ["Ashby", "Kirk"] if source is VILLAGES else [None, None]
    honest, inflated = (
        client.ask("answer", source, ends=ends, mode="race", racers=["astar"], inflation=factor).json["race"]["racers"][
            0
        ]
        for factor in (1, 5)
    )
    assert honest["excess"] == 0 < inflated["excess"]
    assert inflated["route"]["expanded"] < honest["route"]["expanded"]
    assert not inflated["route"]["optimal"]


def test_a_race_gives_the_reason_for_the_automatic_choice(client):
    route = clew.route(clew.read(EXAMPLES / "meadow.maze"))
    assert client.ask("answer", MEADOW, mode="race").json["race"]["auto"] == {"method": route.method, "why": route.why}


@pytest.mark.parametrize("source", [MEADOW, VILLAGES, TOWN], ids=["grid", "graph", "streets"])
def test_every_method_and_format_that_is_offered_works(client, source):
    scene = client.ask("scene", source).json
    racers = client.ask("answer", source, mode="race", racers=scene["methods"]).json["race"]["racers"]
    assert [racer["method"] for racer in racers] == scene["methods"]
    assert {racer["method"] for racer in racers if "failure" in racer} <= {"leftturn"}
    for ending in scene["formats"]:
        assert client.ask(f"download/{ending}", source).status == 200, ending


@pytest.mark.parametrize(
    "work",
    [
        {"ends": [[1], None]},
        {"ends": [[float("nan"), 1], None]},
        {"ends": ["nowhere", None]},
        {"ends": ["99,99", None]},
        {"mode": "dance"},
        {"method": "guessing"},
        {"strokes": [{"brush": "gold", "runs": [0, 1]}]},
        {"strokes": [{"brush": "wall", "runs": [60, 10**12]}]},
        {"strokes": [{"brush": "wall", "runs": [0, 63]}]},
        {"strokes": 7},
        {"source": {}},
        {"source": {"recipe": {"width": -1, "height": 5}}},
    ],
    ids=str,
)
def test_a_senseless_question_gets_one_line(client, work):
    reply = client.ask("answer", **{"source": BLANK} | work)
    assert reply.status == 400
    assert "\n" not in reply.json["error"]


def test_a_search_shows_its_progress_and_stops_when_the_browser_leaves(client, monkeypatch):
    route, cancelled = clew.route, threading.Event()

    def endless(*_, **__):
        try:
            route(lambda number: [number + 1], 0, -1)
        except clew.Cancelled:
            cancelled.set()
            raise

    monkeypatch.setattr(clew, "route", endless)
    with client.connect() as connection:
        connection.request("POST", f"{client.parts.path}answer?job=long", json.dumps({"source": BLANK}))
        assert any(client.send("progress/long").json.get("done") for _ in range(5000))
    assert cancelled.wait(30)


@pytest.mark.parametrize("method", ["astar", "greedy", "dijkstra", "bidirectional"])
def test_the_head_of_the_queue_is_what_the_search_takes_next(client, method):
    (racer,) = client.ask("answer", MEADOW, mode="race", racers=[method]).json["race"]["racers"]
    steps = racer["steps"]["list"]
    assert len(steps) == racer["route"]["expanded"]
    for backward in False, True:
        half = [step for step in steps if step["backward"] == backward]
        assert [step["queue"][0] for step in half[:-1]] == [step["taken"] for step in half[1:]]


def test_a_small_race_without_a_route_can_still_be_watched(client):
    work = {"strokes": [{"brush": "wall", "runs": [27, 9]}], "ends": ["0,0", "5,6"], "mode": "race"}
    answer = client.ask("answer", BLANK, **work).json
    assert answer["failure"]["headline"] == "No route"
    assert [sorted(racer["explored"]) for racer in answer["race"]["racers"]] == [list(range(27))] * 2
