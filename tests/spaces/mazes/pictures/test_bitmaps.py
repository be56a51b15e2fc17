import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import clew

MAZE = clew.Maze.generate(61, 41, seed=3, braid=0.2)
ROUTE = np.asarray(clew.route(MAZE))


def coloured(floor, wall, cells=MAZE.open):
    return Image.fromarray(np.where(cells[..., None], floor, wall).astype(np.uint8))


def closed():
    cells = MAZE.open.copy()
    cells[MAZE.start] = cells[MAZE.goal] = False
    return cells


DRESSES = {
    "one bit": Image.fromarray(MAZE.open),
    "grey": Image.fromarray(MAZE.open * np.uint8(60) + 20),
    "palette": coloured((250, 240, 200), (0, 0, 90)).quantize(2),
    "inverted": Image.fromarray(~MAZE.open),
    "transparent": coloured((0, 0, 0, 0), (0, 0, 0, 255)),
    "transparent palette": coloured((0, 0, 0, 0), (0, 0, 0, 255)).quantize(2),
    "sixteen bits": Image.fromarray(MAZE.open * np.uint16(60000) + 1000),
}


@pytest.mark.parametrize("dress", DRESSES)
def test_one_pixel_maze_keeps_its_exact_answer(read, dress):
    maze = read(DRESSES[dress])
    assert np.array_equal(clew.route(maze), ROUTE)
    assert maze.picture() is None
    assert "gap in the outer wall" in maze.notes[0]


@pytest.mark.parametrize("margin", [1, 2, 40])
@pytest.mark.parametrize("inverted", [False, True])
def test_route_goes_through_the_maze_and_not_round_its_margin(read, margin, inverted):
    maze = read(Image.fromarray(np.pad(MAZE.open, margin, constant_values=True) ^ inverted))
    assert np.array_equal(clew.route(maze), ROUTE + margin)


@pytest.mark.parametrize("mode", ["RGB", "P"])
def test_route_runs_from_the_green_pixel_to_the_red(read, mode):
    image = coloured((255,) * 3, (0,) * 3, closed())
    image.putpixel((1, 1), (255, 0, 0))
    image.putpixel((59, 39), (0, 255, 0))
    route = clew.route(read(image.convert(mode)))
    assert route.nodes == clew.route(closed(), (39, 59), (1, 1)).nodes


def test_one_gap_leads_to_the_centre_only_if_a_room_is_there(read):
    cells = closed()
    cells[MAZE.start] = True
    assert read(Image.fromarray(cells)).goal is None
    cells[19:22, 29:32] = True
    maze = read(Image.fromarray(cells))
    assert (maze.start, maze.goal) == (MAZE.start, (20, 30))


def test_closed_maze_asks_for_its_ends(read):
    with pytest.raises(clew.BadInput, match="no outer gap; give start= goal="):
        clew.route(read(Image.fromarray(closed())))


@pytest.mark.parametrize("scale", [2, 3, 10])
def test_enlarged_maze_gives_the_same_cells_in_pixels(tmp_path, scale):
    MAZE.save(tmp_path / "large.png", scale)
    maze = clew.read(tmp_path / "large.png")
    route = clew.route(maze)
    assert np.array_equal(route.indices, ROUTE)
    assert np.array_equal(route, ROUTE * scale + scale // 2)
    assert route.cost == clew.route(maze.junctions()).cost == route.steps


def test_one_pixel_maze_needs_no_scipy(tmp_path):
    MAZE.save(tmp_path / "maze.png")
    script = "import clew, sys; clew.route(clew.read(sys.argv[1])); sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "maze.png"]).returncode == 0


@pytest.mark.parametrize("name", ["tiny", "small", "normal", "braid200", "combo400", "braid2k"])
def test_published_bitmaps_are_read_pixel_for_pixel(data, name):
    path = data / "mazes" / f"{name}.png"
    maze = clew.read(path)
    with Image.open(path) as image:
        assert np.array_equal(maze.open, np.asarray(image.convert("L")) > 127)
    assert (maze.start[0], maze.goal[0]) == (0, maze.shape[0] - 1)


def test_the_picture_follows_a_change_of_cells(tmp_path):
    clew.Maze.generate(21, 21, seed=1).save(tmp_path / "maze.png", scale=4)
    maze = clew.read(tmp_path / "maze.png")
    changed = maze.with_cells({(5, 5): False, (9, 9): True})
    shades = [
        [picture.getpixel(pixel)[0] for pixel in [(5, 5), (9, 9)]] for picture in (maze.picture(), changed.picture())
    ]
    assert shades == [[255, 0], [0, 255]]
