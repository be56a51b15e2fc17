import json
from pathlib import Path

import pytest
from PIL import Image


@pytest.mark.parametrize("board", ['"1 2 3 / 4 5 6 / 0 7 8"', "1,2,3,4,5,6,_,7,8", "1 2 3 4 5 6 0 7 8"])
def test_slide_prints_the_tiles_to_move(shell, board):
    code, out, _ = shell(f"slide {board}")
    assert (code, out.splitlines()[:2]) == (0, ["solution  2 moves, the fewest there are", "slide     7 8"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n_ 4 5\n",
        "# easy\r\n1,2,3\r\n0,4,5\r\n\r\n",
        "[[1, 2, 3], [0, 4, 5]]",
        "1,2,3\n,4,5",
        "1.0e+00 2 3\n0.0 4 5",
    ],
)
def test_a_file_reads_alike_however_it_was_saved(shell, text, encoding):
    Path("board.txt").write_bytes(text.encode(encoding))
    assert json.loads(shell("slide board.txt --json").out)["moves"] == [4, 5]


def test_another_goal_can_be_given(shell):
    assert json.loads(shell("slide 1,0,2,3 --goal 0,1,2,3 --json").out)["moves"] == [1]


@pytest.mark.parametrize(
    ("line", "code", "complaint"),
    [
        ("2 1 3 4 5 6 7 8 0", 1, "parity"),
        ("1 1 2 0", 2, "repeats 1 and lacks 3"),
        ("absent.txt", 2, "absent.txt: no such file"),
        ("1 2 0 3 --animate out.png", 2, "end the name in .gif"),
        ("8 6 7 2 5 4 3 0 1 --max-states 5", 3, "--max-states"),
    ],
)
def test_a_failure_is_one_line_and_an_exit_code(shell, line, code, complaint):
    outcome = shell(f"slide {line}")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)
    assert complaint in outcome.err


def test_an_unproven_solution_shows_its_lower_bound(shell):
    out = shell("slide -m piecemeal", *range(35, 2, -1), 1, 2, 0).out
    assert "not proven best; no solution has fewer than" in out


@pytest.mark.parametrize(("board", "frames"), [("1 2 3 4 5 6 0 7 8", 9), ("1 2 3 0", 1)])
def test_the_animation_glides_through_each_move(shell, board, frames):
    assert shell(f"slide {board} --animate out.gif").code == 0
    with Image.open("out.gif") as animation:
        assert animation.n_frames == frames
