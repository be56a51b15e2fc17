import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
DEPOT = EXAMPLES / "depot.txt"


def plan_of(shell, space, text, *more, name="agents.csv"):
    Path(name).write_text(text)
    outcome = shell("agents --json", space, name, *more)
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


def test_the_example_is_planned_and_played(shell):
    out = shell("agents -o robots.gif", DEPOT, EXAMPLES / "robots.csv").out
    assert out.startswith("plan      6 agents, cost ")
    assert Path("robots.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,4,3,1\n5,1,7,4\n", [1, 2]),
        ("al 1 4 3 1\nbo 5 1 7 4\n", ["al", "bo"]),
        ("Shift A\n\nGoal Y;Goal X;Robot;Start Y;Start X\n1;3;al;4;1\n\n4;7;bo;1;5\n", ["al", "bo"]),
        ("id,x1,y1,x2,y2\n7,1,4,3,1\n8,5,1,7,4\n", ["7", "8"]),
        ("sx\tsy\tgx\tgy\n1.0\t4.0\t3.0\t1.0\n5.0\t1.0\t7.0\t4.0\n", [1, 2]),
        ("from_row,from_col,to_row,to_col\n4,1,1,3\n1,5,4,7\n", [1, 2]),
        ('start,goal\n"1,4","3,1"\n"(5, 1)","(7, 4)"\n', [1, 2]),
    ],
)
def test_points_come_under_any_usual_header(shell, text, names):
    plan = plan_of(shell, DEPOT, text)
    ends = [[(end["x"], end["y"]) for end in (route[0], route[-1])] for route in plan["routes"]]
    assert (plan["names"], ends) == (names, [[(1, 4), (3, 1)], [(5, 1), (7, 4)]])


@pytest.mark.parametrize(
    "text", ["trailhead,summit\n", "al,trailhead,summit\n", "To,Agent,From\nsummit,al,trailhead\n"]
)
def test_agents_on_a_graph_go_between_labels(shell, text):
    [route] = plan_of(shell, EXAMPLES / "trails.csv", text)["routes"]
    assert (route[0], route[-1]) == ("trailhead", "summit")


def test_a_scenario_serves_without_the_rows_that_share_an_end(shell):
    rows = [(1, 4, 3, 1), (1, 4, 5, 1), (5, 1, 7, 4), (9, 9, 9, 1)]
    text = "version 1\n" + "".join("0\tmy depot.map\t21\t11\t{}\t{}\t{}\t{}\t2.5\n".format(*row) for row in rows)
    plan = plan_of(shell, DEPOT, text, "--count", 2, name="depot.map.scen")
    assert (plan["names"], plan["routes"][1][0]) == ([1, 3], {"x": 5, "y": 1})
    assert "left out 1 row" in plan["notes"][0]


@pytest.mark.parametrize(
    ("name", "text", "code", "message"),
    [
        ("a.csv", "1,1,2,1\n0,0,3,1\n", 2, "a.csv: line 2: start 0,0 is inside a wall"),
        ("a.csv", "1,1,2,1\n1,1,3,1\n", 2, "is also that of agent 1"),
        ("a.csv", "start_x,start_y,goal_x,goal_y\n", 2, "holds no agents"),
        ("a.csv", "1,1,2,1,3,3,3\n", 2, "give it a header"),
        ("a.scen", "version 1\n0 x.map 8 8 1 1 2 1 1\n", 2, "line 2 is for another map"),
        ("a.scen", "version 1\n0 x.map 21 11 1\n", 2, "line 2 is not bucket"),
    ],
)
def test_a_faulty_table_gets_one_line(shell, name, text, code, message):
    Path(name).write_text(text)
    outcome = shell("agents", DEPOT, name)
    assert (outcome.code, outcome.err.count("\n")) == (code, 1)
    assert message in outcome.err


def test_a_proven_deadlock_exits_with_1(shell):
    Path("lane.csv").write_text("from,to\na,b\nb,c\n")
    Path("cars.csv").write_text("start,goal\na,c\nc,a\n")
    assert shell("agents lane.csv cars.csv --two-way").code == 1
