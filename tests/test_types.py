"""A small user's program, under strict mypy. Each `type: ignore` must be needed, so each marks a mistake it finds."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
from typing import Any, assert_type

import numpy as np

import clew

trails = {"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}
assert_type(clew.route(trails, "hut", "pass", method="dijkstra", queue="heap").nodes, list[str])
assert_type(clew.route(trails, {"hut"}, lambda node: node == "pass").cost, float)
assert_type(clew.route(clew.prepare(clew.Graph(trails)), "hut", "pass").nodes, list[str])
assert_type(clew.distances(clew.Graph(trails), "hut").to_dict(), dict[str, float])
assert_type(clew.tour(clew.Graph(trails), ["hut", "lake"]).order, list[str])
assert_type(clew.compare(trails, "hut", "pass")["dijkstra"].cost, float | None)
assert_type(clew.route(np.ones((3, 3)), (0, 0), (2, 2)), clew.GridRoute)
assert_type(clew.route(clew.Puzzle("1 2 / 0 3")).moves, list[int])
assert_type(clew.route(clew.read("maze.png")).draw(format="svg"), bytes)
assert_type(next(clew.alternatives(clew.read("maze.png", "picture"))), clew.GridRoute)
assert_type(clew.read("feed.zip", "gtfs"), clew.Transit)

roads = clew.prepare(clew.read("town.osm", kind="osm", travel="bike"))
assert_type(clew.route(roads, (47.1, 9.5), (47.2, 9.6)).streets, list[str])
area = clew.distances(roads, (47.1, 9.5), limit=300).area
clew.prepare(clew.read("trails.csv")).save("trails.clew")
clew.matrix(clew.read("trails.clew"), ["hut"]).sum()


class Clock(clew.Space[int]):
    def successors(self, hour: int) -> list[int]:
        return [(hour + 1) % 12]


assert_type(clew.route(Clock(), 0, 3).nodes, list[int])
anything: clew.Route = clew.route(Clock(), 0, 3)

clew.route(42)  # type: ignore[call-overload]
clew.route(trails, "hut", "pass", method="dijsktra")  # type: ignore[call-overload]
clew.route(trails, "hut", "pass", limt=3)  # type: ignore[call-overload]
clew.distances(trails, "hut", queue="stack")  # type: ignore[arg-type]
clew.matrix(42)  # type: ignore[call-overload]
clew.read("maze.png", kind="photo")  # type: ignore[call-overload]
clew.route(trails, "hut", "pass").streets  # type: ignore[attr-defined]
clew.read("maze.png").no_such_thing  # type: ignore[union-attr]
"""


def test_a_users_program_is_checked(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    root = Path(__file__).parents[1]
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "src/clew/__init__.py", tmp_path / "program.py"]
    checked = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
