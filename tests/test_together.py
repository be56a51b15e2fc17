"""Every query on every kind of space, through Python and through the command, from one table."""

import json
import math
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import pytest

import clew
from clew.cli import COMMANDS

EXAMPLES = Path(__file__).parents[1] / "examples"
RING = {"a": {"b": 2, "d": 4}, "b": {"c": 3, "a": 2}, "c": {"d": 1, "b": 3}, "d": {"a": 4, "c": 2}}
FIELD = np.array([[1, 2, 1, 1], [1, np.inf, 3, 1], [1, 1, 1, 2.0]])


class Case(NamedTuple):
    """A space, three of its nodes, and one that it lacks. With a `file`, the space is read from that."""

    space: Any
    nodes: list
    stranger: Any
    file: str | None = None
    typed: str = ""  # the nodes and then the stranger, as the command takes them
    flags: str = ""


def hops(number):
    return {(number + 1) % 6: 2, (number + 2) % 6: 5, (number - 1) % 6: 3}


class Clock(clew.Space):
    def successors(self, hour):
        return hops(hour)


class ListedClock(Clock):
    nodes = range(6)


def read(name, **options):
    return lambda: clew.read(name, **options)


TRAIL_STOPS = ["trailhead", "summit", "falls"], "nowhere"
TOWN_STOPS = [(47.1003, 9.5001), (47.1052, 9.5093), (47.1025, 9.5041)], (9.5, 47.1)
TOWN_TYPED = "47.1003,9.5001 47.1052,9.5093 47.1025,9.5041 9.5,47.1"
CELLS = [(0, 0), (2, 3), (0, 2)], (1, 1)
SPACES = {
    "dict": Case(lambda: RING, ["a", "c", "b"], "z"),
    "networkx": Case(lambda: nx.cycle_graph(5), [0, 2, 1], 9),
    "function": Case(lambda: hops, [0, 3, 1], ["not hashable"]),
    "own": Case(Clock, [0, 3, 1], ["not hashable"]),
    "own, listed": Case(ListedClock, [0, 3, 1], 9),
    "puzzle": Case(lambda: clew.Puzzle("1 2 / 3 0"), [(1, 2, 3, 0), (0, 1, 3, 2), (1, 0, 3, 2)], (1, 1, 1, 1)),
    "array": Case(lambda: FIELD, *CELLS),
    "grid": Case(read("field.npy", diagonal=True), *CELLS, "field.npy", "0,0 3,2 2,0 1,1", "--diagonal"),
    "maze": Case(read("loop.txt"), [(1, 1), (3, 4), (1, 3)], (0, 0), "loop.txt", "1,1 4,3 3,1 0,0"),
    "graph": Case(read("examples/trails.csv"), *TRAIL_STOPS, "examples/trails.csv", "trailhead summit falls nowhere"),
    "prepared graph": Case(read("trails.clew"), *TRAIL_STOPS, "trails.clew", "trailhead summit falls nowhere"),
    "roads": Case(
        read("examples/town.osm", travel="foot"), *TOWN_STOPS, "examples/town.osm", TOWN_TYPED, "--travel foot"
    ),
    "prepared roads": Case(read("town.clew"), *TOWN_STOPS, "town.clew", TOWN_TYPED),
}
FILES = [name for name, case in SPACES.items() if case.file]

# Each query, asked for the cost from one node to another: in Python, and as a command with the way to that in its JSON.
QUERIES = {
    "route": lambda space, a, b, **rules: clew.route(space, a, b, **rules).cost,
    "distances": lambda space, a, b, **rules: clew.distances(space, a, **rules).route_to(b).cost,
    "matrix": lambda space, a, b, **rules: clew.matrix(space, [a], [b], **rules).item(),
    "alternatives": lambda space, a, b, **rules: next(clew.alternatives(space, a, b, **rules)).cost,
    "tour": lambda space, a, b, **rules: clew.tour(space, [a, b], round_trip=False, **rules).cost,
    "compare": lambda space, a, b, **rules: min(t.cost for t in clew.compare(space, a, b, **rules) if t.route),
}
TYPED = {
    "route": ("route {file} {a} {b}", lambda fields: fields["cost"]),
    "matrix": ("matrix {file} {a} --to {b}", lambda fields: fields["costs"][0][0]),
    "alternatives": ("route {file} {a} {b} --alternatives 2", lambda fields: fields["routes"][0]["cost"]),
    "tour": ("tour {file} {a} {b} --no-round-trip", lambda fields: fields["cost"]),
    "compare": ("compare {file} {a} {b}", lambda fields: min(trial["cost"] for trial in fields["methods"])),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("together")
    shutil.copytree(EXAMPLES, folder / "examples")
    np.save(folder / "field.npy", FIELD)
    (folder / "loop.txt").write_text("######\n#S   #\n# ## #\n#   G#\n######\n")
    clew.prepare(clew.read(EXAMPLES / "trails.csv")).save(folder / "trails.clew")
    clew.prepare(clew.read(EXAMPLES / "town.osm", travel="foot")).save(folder / "town.clew")
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, shell, monkeypatch):
    monkeypatch.chdir(folder)


def cost_or_inf(query, *arguments, **rules):
    try:
        return QUERIES[query](*arguments, **rules)
    except clew.NoRoute:
        return math.inf


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("name", SPACES)
def test_every_query_agrees_with_a_proven_route(name, query):
    space, (start, goal, between) = SPACES[name].space(), SPACES[name].nodes
    best, detour = clew.route(space, start, goal), clew.route(space, start, goal, avoid=[between])
    assert best.verify()
    assert detour.verify()
    assert cost_or_inf(query, space, start, goal) == pytest.approx(best.cost)
    assert cost_or_inf(query, space, start, goal, avoid=[between]) == pytest.approx(detour.cost)
    assert cost_or_inf(query, space, start, goal, limit=best.cost * 1.001, timeout=60) == pytest.approx(best.cost)
    assert cost_or_inf(query, space, start, goal, limit=best.cost * 0.999) == math.inf
    assert cost_or_inf(query, space, start, start) == 0


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("name", SPACES)
def test_every_query_refuses_the_same_mistakes(name, query):
    space, (start, goal, _), stranger, *_ = SPACES[name]
    for ends, rules in ((stranger, goal), {}), ((start, goal), {"limit": "far"}), ((start, goal), {"timeout": -1}):
        with pytest.raises(clew.BadInput, match=r"\A[^\n]+\Z"):
            QUERIES[query](space(), *ends, **rules)


@pytest.mark.parametrize("name", SPACES)
def test_many_threads_on_one_space_answer_as_one_does(name):
    space, nodes = SPACES[name].space(), SPACES[name].nodes
    questions = [(query, space, a, b) for query in QUERIES for a in nodes for b in nodes]
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(lambda question: cost_or_inf(*question), questions))
    assert together == [cost_or_inf(*question) for question in questions]


@pytest.mark.parametrize("name", SPACES)
def test_every_space_is_prepared_or_says_why_not(name):
    space, (start, goal, _) = SPACES[name].space(), SPACES[name].nodes
    if name in ("function", "own", "puzzle"):
        with pytest.raises(clew.BadInput, match="only grids, graphs, street maps and timetables"):
            clew.prepare(space)
        return
    clew.prepare(space).save(f"{name}.again.clew")
    route = clew.route(clew.read(f"{name}.again.clew"), start, goal)
    assert (route.cost, route.method) == (pytest.approx(clew.route(space, start, goal).cost), "hierarchy")


@pytest.mark.parametrize("query", TYPED)
@pytest.mark.parametrize("name", FILES)
def test_every_command_agrees_with_python(shell, name, query):
    case, (line, cost_in) = SPACES[name], TYPED[query]
    start, goal, between, stranger = case.typed.split()

    def ask(more="", a=start):
        return shell(f"{line.format(file=case.file, a=a, b=goal)} {case.flags} {more}")

    for more, rules in ("", {}), (f"--avoid {between}", {"avoid": case.nodes[2:]}):
        fields = json.loads(ask(f"--json {more}").out)
        assert cost_in(fields) == pytest.approx(clew.route(case.space(), *case.nodes[:2], **rules).cost)
        assert fields.keys() >= {"notes", "output"}
    assert (ask().code, ask("--limit 0.01").code) == (0, 0 if query == "matrix" else 1)
    for refusal in ask(a=stranger), ask("--timeout -1"), ask("--max-slope 3"), ask("-o answer.doc"):
        assert (refusal.code, refusal.out, refusal.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("name", FILES)
def test_the_distances_command_agrees_with_python(shell, name):
    case = SPACES[name]
    fields = json.loads(shell(f"distances {case.file} {case.typed.split()[0]} {case.flags} --json").out)
    assert [row["cost"] for row in fields["distances"]] == list(clew.distances(case.space(), case.nodes[0]).values())
    assert fields.keys() >= {"notes", "output", "method", "why", "expanded"}


@pytest.mark.parametrize("query", QUERIES)
def test_a_timetable_points_to_its_own_query(shell, query):
    with pytest.raises(clew.BadInput, match="journeys"):
        QUERIES[query](clew.read("examples/harbour"), "Old Mill", "Lighthouse")
    line = TYPED[query][0] if query in TYPED else "distances {file} {a}"
    refusal = shell(line.format(file="examples/harbour", a="Lighthouse", b="Lighthouse"))
    at_a_time = line.startswith(("distances", "matrix"))  # as commands, these take a departure
    assert (refusal.code, "use clew journey" in refusal.err) == ((0, False) if at_a_time else (2, True))


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "open"])  # which serves until stopped
def test_every_help_has_examples_that_run_and_give_json(shell, command, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples").parent)
    lines = [part.splitlines()[0] for part in shell(f"{command} --help").out.split("Example: clew ")[1:]]
    assert {shlex.split(line)[0] for line in lines} == {command}
    for line in lines:
        assert shell(line).code == 0
        assert isinstance(json.loads(shell(f"{line} --json").out), dict)
