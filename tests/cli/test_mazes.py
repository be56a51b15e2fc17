import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import clew
from benchmarks.drawn_mazes import draw_maze, squares

EXAMPLES = Path(__file__).parents[2] / "examples"
METHODS = ["breadthfirst", "depthfirst", "leftturn", "greedy", "dijkstra", "astar", "bidirectional"]


@pytest.fixture(autouse=True)
def examples(tmp_path):
    for name in "maze.png", "maze.txt", "rooms.txt", "field.txt":
        shutil.copy(EXAMPLES / name, tmp_path)


@pytest.fixture
def blocked(tmp_path):
    """A perfect maze with one cell of its route walled up."""
    maze = clew.Maze.generate(21, 15, seed=2)
    cells = maze.open.copy()
    cells[clew.route(maze).nodes[20]] = False
    Image.fromarray(cells).save(tmp_path / "blocked.png")


def complaint(outcome, code):
    assert (outcome.code, outcome.out) == (code, "")
    assert outcome.err.startswith("clew: ")
    assert outcome.err.count("\n") == 1
    return outcome.err


def opened(name):
    with Image.open(name) as image:
        return image.format, image.size, getattr(image, "n_frames", 1)


def test_solve_tells_steps_work_method_and_reason_and_draws_into_the_current_folder(shell):
    code, out, err = shell("solve", EXAMPLES / "maze.png")
    route = clew.route(clew.read("maze.png"))
    assert (code, err) == (0, "")
    assert out.splitlines() == [
        "route     120 steps from 1,0 to 39,30, the best there is",
        f"expanded  {route.expanded} nodes",
        f"method    breadthfirst: {route.why}",
        *(f"note      {note}" for note in json.loads(shell("solve maze.png --json").out)["notes"]),
        "picture   maze.solved.png",
    ]
    assert opened("maze.solved.png") == ("PNG", (41 * 14, 31 * 14), 1)


@pytest.mark.parametrize("method", METHODS)
def test_the_method_may_come_before_input_and_output(shell, method):
    code, out, _ = shell(f"solve -m {method} maze.png out.png --scale 1")
    assert code == 0
    assert f"method    {method}: " in out
    assert ("not proven best" in out) == (method in ("depthfirst", "leftturn", "greedy"))
    assert opened("out.png")[1] == (41, 31)


@pytest.mark.parametrize("queue", ["heap", "buckets", "fibonacci"])
def test_junctions_give_the_same_length_with_every_queue(shell, queue):
    assert "120 steps along " in shell(f"solve maze.png --junctions -m astar --queue {queue} --explored").out


@pytest.mark.parametrize(("name", "kind"), [("a.PNG", "PNG"), ("a.jpg", "JPEG"), ("a.jpeg", "JPEG"), ("a.gif", "GIF")])
def test_the_name_chooses_the_format(shell, name, kind):
    assert shell(f"solve maze.png {name} --scale 2").code == 0
    assert opened(name) == (kind, (82, 62), 62 if kind == "GIF" else 1)


def test_json_is_one_object_that_speaks_x_and_y(shell):
    answer = json.loads(shell("solve maze.png out.svg --start 1,1 --goal 1,3 --json").out)
    assert answer["nodes"] == [{"x": 1, "y": y} for y in (1, 2, 3)]
    assert (answer["cost"], answer["optimal"], answer["output"]) == (2, True, "out.svg")
    assert Path("out.svg").read_text().startswith("<svg")


def test_animating_shades_the_still_picture_only_if_asked(shell):
    for line in "plain.png", "beside.png --animate a.gif", "shaded.png --explored":
        assert shell(f"solve --scale 2 maze.png {line}").code == 0
    assert Path("plain.png").read_bytes() == Path("beside.png").read_bytes() != Path("shaded.png").read_bytes()
    assert opened("a.gif")[2] > 10


@pytest.mark.parametrize("name", ["maze.txt", "rooms.txt", "field.txt"])
def test_a_text_maze_is_drawn_in_the_terminal_and_no_file_is_written(shell, name):
    typed, drawn = Path(name).read_text().splitlines(), shell("solve", name).out.split("\n\n")[0].splitlines()
    changes = {
        pair for lines in zip(typed, drawn, strict=True) for pair in zip(*lines, strict=True) if len({*pair}) > 1
    }
    assert {before for before, _ in changes} <= set(". ")
    assert "*" in {after for _, after in changes} <= set("*SG")
    assert not list(Path().glob("*.solved.*"))


def test_a_text_maze_gets_a_picture_when_one_is_needed(shell):
    assert "picture   field.solved.png" in shell("solve field.txt --explored").out
    shell("generate 401 301 large.txt --seed 1")
    assert "#" not in shell("solve large.txt").out
    assert opened("large.solved.png")[1] == (401, 301)


def test_wall_says_which_digit_is_wall(shell):
    Path("digits.txt").write_text("S1G\n010\n000\n")
    assert "give --wall 0 or --wall 1" in complaint(shell("solve digits.txt"), 2)
    assert shell("solve digits.txt --wall 1").out.startswith("S1G\n*1*\n***\n")


@pytest.mark.usefixtures("blocked")
@pytest.mark.parametrize(
    ("more", "picture"), [("", "blocked.no-route.png"), ("o.jpg --json", "o.jpg"), ("o.gif --junctions", "o.gif")]
)
def test_no_route_exits_1_and_names_a_picture_of_the_two_sides(shell, more, picture):
    message = complaint(shell(f"solve blocked.png {more}"), 1)
    assert message.startswith("clew: no route from 1,0 to 19,14")
    assert message.endswith(f"; see {picture}\n")
    assert opened(picture)[1] == (21 * 28, 15 * 28)
    assert not Path("blocked.solved.png").exists()


def test_no_route_in_a_text_maze_says_where_the_sides_come_closest(shell):
    Path("shut.txt").write_text("\n  +--+--+\n  |S |G |\n  +--+--+\n")
    assert complaint(shell("solve shut.txt"), 1).endswith("come closest at 3,2 and 6,2\n")


def test_no_route_within_a_limit_names_the_limit_and_draws_nothing(shell):
    assert complaint(shell("solve maze.png --limit 5"), 1).endswith("within the limit of 5\n")
    assert not list(Path().glob("maze.*.png"))


def test_a_wall_follower_that_goes_in_circles_exits_3(shell):
    assert "a route may still exist" in complaint(shell("solve field.txt -m leftturn"), 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.png", None, "no such file"),
        ("missing.txt", None, "no such file"),
        ("empty.png", b"", "it is empty"),
        ("cut.png", (EXAMPLES / "maze.png").read_bytes()[:90], "picture"),
        ("letter.png", b"Dear reader", "picture"),
        ("letter.txt", b"Dear reader", "holds no maze"),
        ("noise.bin", np.random.default_rng(0).bytes(999), "it "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_holds_no_maze_exits_2_and_is_named(shell, name, content, message):
    if content is not None:
        Path(name).write_bytes(content)
    assert message in complaint(shell("solve", name), 2).removeprefix("clew: ").split(f"{name}: ")[1]


def test_a_blank_picture_exits_2(shell):
    Image.new("L", (40, 40), 255).save("blank.png")
    assert complaint(shell("solve blank.png"), 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve", "Missing argument"),
        ("solve .", "directory"),
        ("solve maze.png -m magic", "has no method 'magic'"),
        ("solve maze.png -m dijkstra --queue magic", "fibonacci"),
        ("solve maze.png --start here", "write whole numbers as X,Y"),
        ("solve maze.txt --start 0,1", "start 0,1 is inside a wall; the nearest open point is 1,1"),
        ("solve maze.png --goal 999,1", "goal 999,1 is outside"),
        ("solve maze.png --wall X", "--wall does not apply"),
        ("solve maze.png --scale 0", "--scale"),
        ("solve maze.png --scale 99999", "give a smaller --scale"),
        ("solve missing.png out.doc", "cannot write out.doc: end the name in .png"),
        ("solve missing.png nowhere/out.png", "there is no folder nowhere"),
        ("solve missing.png .", "it is a folder"),
        ("solve missing.png --animate out.png", "end the name in .gif"),
        ("solve maze.png a.gif --animate a.gif", "named twice"),
        ("generate 1 1 new.png", "3"),
        ("generate 9 9 new.png --braid 2", "braid"),
        ("generate 9 9 new.doc", ".txt"),
        ("generate 9 9 new.txt --scale 2", "leave out --scale"),
        ("generate 9999 9999 new.png --scale 100", "give a smaller --scale"),
    ],
)
def test_a_bad_argument_exits_2_and_writes_nothing(shell, line, message):
    before = set(Path().iterdir())
    assert message in complaint(shell(line), 2)
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("output", ["maze.png", "link.png", ""])
def test_the_input_is_never_overwritten(shell, output):
    Path("link.png").hardlink_to("maze.png")
    Path("maze.solved.png").hardlink_to("maze.png")
    assert "is the input" in complaint(shell(f"solve maze.png {output}"), 2)
    assert Path("maze.png").read_bytes() == (EXAMPLES / "maze.png").read_bytes()


@pytest.mark.parametrize("name", ["new.png", "new.gif", "new.txt", "new.maze"])
def test_a_generated_maze_reads_back_as_it_was_made(shell, name):
    code, out, _ = shell(f"generate 25 13 {name} --seed 7 --braid 0.3")
    made, read = clew.Maze.generate(25, 13, seed=7, braid=0.3), clew.read(name)
    assert (code, out) == (0, f"wrote {name}: a braided maze of 25 x 13 cells, from seed 7\n")
    assert np.array_equal(read.open, made.open)
    assert (read.start, read.goal) == (made.start, made.goal)


def test_generate_tells_the_seed_that_makes_the_maze_again(shell):
    seed = json.loads(shell("generate 21 11 one.png --scale 4 --json").out)["seed"]
    shell(f"generate 21 11 two.png --scale 4 --seed {seed}")
    assert Path("one.png").read_bytes() == Path("two.png").read_bytes()
    assert opened("one.png")[1] == (84, 44)


def test_a_plain_maze_loads_nothing_that_it_does_not_need(tmp_path):
    script = "import sys, clew.cli; clew.cli.run(['solve', 'maze.png']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "clew.draw.raster" in loaded
    assert not loaded & {"scipy", "rich", "pyarrow", "chardet", "PIL.ImageDraw", "clew.draw.svg"}
    assert not loaded & {"clew.spaces.graphs", "clew.spaces.states", "clew.search.hierarchy"}


@pytest.mark.parametrize(("name", "steps"), [("perfect2k", 24_668), ("braid2k", 4_572)])
def test_the_published_mazes_take_their_known_steps(shell, data, name, steps):
    assert f"route     {steps:,} steps" in shell("solve", data / "mazes" / f"{name}.png").out
    with Image.open(f"{name}.solved.png") as image:
        assert np.count_nonzero(np.asarray(image) > 1) == steps + 1


def test_two_mazes_are_both_solved_and_neither_is_overwritten(shell):
    for seed, name in enumerate(["a.png", "b.png"]):
        clew.Maze.generate(11, 11, seed=seed).save(name)
    before = Path("b.png").read_bytes()
    assert shell("solve a.png b.png").code == 0
    assert Path("b.png").read_bytes() == before
    assert Path("a.solved.png").exists()
    assert Path("b.solved.png").exists()


@pytest.mark.parametrize("output", ["out.png", "out.jpg", "out.gif", "out.svg"])
def test_earlier_output_is_still_an_output(shell, output):
    clew.Maze.generate(11, 11, seed=1).save("a.png")
    assert shell(f"solve a.png {output}").out == shell(f"solve a.png {output}").out


def test_bad_file_among_several_spoils_no_other_and_sets_the_exit_code(shell):
    for name in "a.png", "a.gif":
        clew.Maze.generate(11, 11, seed=1).save(name)
    outcome = shell("solve a.png missing.png a.gif --json")
    assert outcome.code == 2
    assert "missing.png" in outcome.err
    assert [json.loads(line)["output"] for line in outcome.out.splitlines()] == ["a.solved.png", "a-2.solved.png"]


def test_length_of_a_route_in_a_drawing_is_in_pixels(shell):
    draw_maze(squares(6), 1).image.save("drawn.png")
    answer = json.loads(shell("solve drawn.png --crop 10,10,460,460 --json").out)
    points = [(node["x"], node["y"]) for node in answer["nodes"]]
    assert answer["pixels"] == round(np.hypot(*np.diff(points, axis=0).T).sum())
    assert f"{answer['pixels']:,} pixels from" in shell("solve drawn.png --crop 10,10,460,460").out
