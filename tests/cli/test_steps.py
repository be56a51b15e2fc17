from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TRAILS = EXAMPLES / "trails.csv", "trailhead", "summit", "--directed"


def test_each_expansion_is_printed_with_its_frontier(shell):
    lines = [" ".join(line.split()) for line in shell("route --steps", *TRAILS).out.splitlines()]
    assert lines[8:12] == [
        "3 expand falls at cost 5",
        "improve ridge at cost 9, down from 11",
        "reach summit at cost 15",
        "frontier ford (7) ridge (9) summit (15)",
    ]
    assert "expanded 5 nodes" in lines


def test_a_maze_is_stepped_through_with_its_guesses(shell):
    out = shell("solve --steps -m astar", EXAMPLES / "maze.txt").out
    assert out.startswith("   1  expand    1,0 at cost 0, guess 38\n")
    assert f"expanded  {out.count('expand  ')} nodes" in out


@pytest.mark.parametrize("other", ["--json", "--via ford", "--all", "--alternatives 2", "--max-steps 3"])
def test_steps_refuse_what_is_not_one_search(shell, other):
    refusal = shell(f"route --steps {other}", *TRAILS)
    assert (refusal.code, refusal.out, "--steps" in refusal.err) == (2, "", True)


def test_junctions_are_compared_and_the_wall_follower_takes_part(shell):
    rows = {
        line.split()[0]: line.split()[1]
        for line in shell("compare --junctions", EXAMPLES / "maze.txt").out.splitlines()
    }
    assert (rows["dijkstra"], rows["leftturn"]) == ("66", "74")
    assert "is for a maze" in shell("compare --junctions", *TRAILS).err
