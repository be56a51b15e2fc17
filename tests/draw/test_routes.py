import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import clew
from clew.draw.colours import BLUE, EXPLORED, RED, SLATE

SVG = "{http://www.w3.org/2000/svg}"


def coloured(pixels):
    return np.ptp(pixels, axis=2) > 60


def on_route(route):
    cells = np.zeros(route.space.shape, bool)
    cells[tuple(route.indices.T)] = True
    return cells


class Photographed(clew.Maze):
    """Cells of two pixels, and corridors of ten cells."""

    pixels_per_cell, corridor_width = 2.0, 20.0

    def picture(self):
        return Image.fromarray(np.where(self.open, 200, 40).astype(np.uint8).repeat(2, 0).repeat(2, 1)).convert("RGB")


def test_scale_one_colours_the_route_and_nothing_else(maze, drawn):
    route = clew.route(maze)
    pixels, cells = drawn(route, scale=1), on_route(route)
    assert np.array_equal(coloured(pixels), cells)
    assert np.array_equal(pixels[~cells], 255 * np.dstack([maze.open] * 3)[~cells])
    assert (tuple(pixels[maze.start]), tuple(pixels[maze.goal])) == (BLUE, RED)
    assert (np.diff(pixels[tuple(route.indices.T)][:, 0]) >= 0).all()


def test_a_large_maze_of_narrow_corridors_is_neither_enlarged_nor_smudged(drawn):
    route = clew.route(clew.Maze.generate(1201, 301, seed=1))
    assert np.array_equal(coloured(drawn(route)), on_route(route))


@pytest.mark.parametrize("scale", [3, 5, 12])
def test_an_enlarged_route_keeps_to_its_cells(maze, drawn, scale):
    route = clew.route(maze)
    touched = coloured(drawn(route, scale=scale)).reshape(21, scale, 31, scale)
    assert np.array_equal(touched.any(axis=(1, 3)), on_route(route))


def test_a_small_maze_is_enlarged_by_default(maze, drawn):
    assert drawn(clew.route(maze)).shape == (21 * 19, 31 * 19, 3)


def test_corridors_between_junctions_are_filled_in(drawn):
    perfect = clew.Maze.generate(31, 21, seed=5)
    assert np.array_equal(drawn(clew.route(perfect.junctions()), scale=1), drawn(clew.route(perfect), scale=1))


def test_a_route_over_wide_open_ground_is_thickened_but_not_onto_walls(drawn):
    cells = np.ones((60, 1500), bool)
    cells[31, 200:1300] = False
    pixels = drawn(clew.route(cells, (30, 20), (30, 1480)))
    assert coloured(pixels)[:, 100].sum() >= 4
    assert not pixels[~cells].any()


def test_dear_cells_are_darker(drawn):
    pixels = drawn(clew.route(np.array([[1, 1, 1, 1], [1, 5, 9, np.inf]]), (0, 0), (0, 3)), scale=20)
    cheap, middling, dear, wall = pixels[35, 10::20]
    assert cheap.sum() > middling.sum() > dear.sum() > wall.sum()
    assert tuple(wall) == SLATE


def test_terrain_is_lit_from_the_north_west(drawn):
    class Ridge(clew.Grid):
        relief = np.where(np.eye(9, 21, 20), np.inf, 100.0 - 10 * np.abs(np.arange(21) - 10))

    pixels = drawn(clew.route(Ridge(np.ones((9, 21)), cell_size=10), (0, 0), (0, 1)), scale=1)
    assert pixels[6, 5].sum() > 1.3 * pixels[6, 15].sum()


def test_a_photographed_maze_is_drawn_on_its_picture_in_a_width_that_suits(drawn):
    cells = np.zeros((30, 400), bool)
    cells[10:20] = True
    maze = Photographed(cells, (15, 10), (15, 390))
    pixels = drawn(clew.route(maze))
    assert pixels.shape == (60, 800, 3)
    assert np.flatnonzero(coloured(pixels)[:, 400]).tolist() == pytest.approx(range(27, 35), abs=1)
    assert (tuple(pixels[31, 21]), tuple(pixels[31, 781])) == (BLUE, RED)
    assert (pixels[5, 400, 0], pixels[22, 400, 0]) == (40, 200)


def test_a_traced_search_is_shaded_in_order(maze, drawn):
    route = clew.route(maze, method="dijkstra", trace=True)
    pixels, shaded = drawn(route, scale=1), on_route(route)
    aside = [cell for cell in route.explored if not shaded[cell]]
    shaded[tuple(route.explored_indices.T)] = True
    assert np.array_equal(np.ptp(pixels, axis=2) > 0, shaded)
    reds = [pixels[cell][0] for cell in aside]
    assert reds == sorted(reds, reverse=True)
    assert EXPLORED[0][0] >= reds[0] > reds[-1] >= EXPLORED[-1][0]
    assert np.array_equal(coloured(drawn(route, scale=1, explored=False)), on_route(route))


def test_a_route_of_no_steps_can_be_drawn_in_every_format(maze, drawn, tmp_path):
    route = clew.route(maze, (1, 1), (1, 1), trace=True)
    for name in "a.png", "a.jpg", "a.gif":
        assert coloured(drawn(route, name, scale=10))[15, 15]
    route.draw(tmp_path / "a.svg")
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(f".//{SVG}circle")) == 2


def test_svg_holds_the_route_as_one_unbroken_line(maze, tmp_path):
    route = clew.route(maze)
    route.draw(tmp_path / "route.svg", scale=10)
    root = ElementTree.parse(tmp_path / "route.svg").getroot()
    lines = [
        np.array([p.split(",") for p in line.get("points").split()], float) for line in root.iter(f"{SVG}polyline")
    ]
    assert (root.get("width"), root.get("height")) == ("310", "210")
    assert (lines[0][0][::-1] // 10).tolist() == list(maze.start)
    assert np.abs(np.diff(np.vstack(lines), axis=0)).sum() == pytest.approx(10 * route.steps)


def test_a_notebook_gets_a_picture_of_modest_size():
    route = clew.route(np.ones((300, 3000), bool), (0, 0), (299, 2999))
    with Image.open(io.BytesIO(route._repr_png_())) as image:
        assert image.size == (900, 90)
        assert coloured(np.asarray(image).astype(int)).sum() > 900


@pytest.mark.parametrize(
    ("space", "start", "goal"), [(lambda n: [1 - n], 0, 1), (np.ones((2, 2, 2), bool), (0, 0, 0), (1, 1, 1))]
)
def test_what_is_not_a_flat_grid_has_no_picture(space, start, goal, tmp_path):
    route = clew.route(space, start, goal)
    assert route._repr_png_() is None
    assert clew.distances(space, start)._repr_png_() is None
    with pytest.raises(clew.BadInput, match="only flat grids, mazes, graphs and street maps can be drawn"):
        route.draw(tmp_path / "route.png")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.pdf", {}, "end the name in .png, .jpg, .jpeg, .svg or .gif"),
        ("nowhere/a.png", {}, "there is no folder"),
        ("a.png", {"scale": 0}, "scale= is a whole number"),
        ("a.png", {"scale": 1.5}, "scale= is a whole number"),
        ("a.png", {"scale": 10**6}, "give a smaller scale="),
        ("a.png", {"explored": True}, "find it with trace=True"),
        ("a.gif", {}, "find it with trace=True"),
    ],
)
def test_a_picture_that_cannot_be_made_leaves_no_file(maze, tmp_path, name, options, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.route(maze).draw(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_side_too_long_for_jpeg_is_refused(tmp_path):
    with pytest.raises(clew.BadInput, match="more than JPEG holds"):
        clew.route(np.ones((1, 70_000), bool), (0, 0), (0, 5)).draw(tmp_path / "long.jpg")
