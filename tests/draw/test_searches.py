"""Animations, heat maps, comparisons, and the picture when there is no route."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import clew
from clew.draw import parting_of, save_parting
from clew.draw.colours import FRONTIER, HEAT, SIDES, WHITE


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(image)]


def words_in(path):
    return [text.text for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_an_animation_adds_cells_in_the_order_of_the_search_and_ends_on_the_route(maze, drawn, tmp_path):
    route = clew.route(maze, method="depthfirst", trace=True)
    route.draw(tmp_path / "search.gif", scale=1)
    opening, *searching, closing = frames_of(tmp_path / "search.gif")
    assert np.array_equal(opening[..., 0], 255 * maze.open)
    shaded = [(frame != opening).any(axis=2) & (frame != FRONTIER).any(axis=2) for frame in searching]
    shown = [set(map(tuple, np.argwhere(cells).tolist())) for cells in shaded]
    assert all(cells == set(route.explored[: len(cells)]) for cells in shown)
    assert len({len(cells) for cells in shown}) == 60
    assert len(shown[-1]) == route.expanded
    assert np.array_equal(closing, drawn(route, scale=1))


def test_an_animation_over_costs_ends_close_to_the_still_picture(drawn, tmp_path):
    route = clew.route(np.random.default_rng(0).integers(1, 9, (12, 16)), (0, 0), (11, 15), trace=True)
    route.draw(tmp_path / "search.gif", scale=6)
    assert np.abs(frames_of(tmp_path / "search.gif")[-1] - drawn(route, scale=6)).mean() < 3


def test_an_animation_of_a_huge_grid_is_reduced(tmp_path):
    clew.route(np.ones((20, 4200), bool), (0, 0), (19, 4199), method="dijkstra", trace=True).draw(tmp_path / "a.gif")
    opening, *searching, _ = frames_of(tmp_path / "a.gif")
    assert opening.shape == (10, 2100, 3)
    assert (searching[29] != opening).any(axis=2).mean() == pytest.approx(0.5, abs=0.02)


def test_a_heat_map_runs_from_light_to_dark_and_leaves_what_was_not_reached(drawn):
    pixels = drawn(clew.distances(clew.Grid(["S....#."])), scale=20, key=False)
    assert pixels.shape == (20, 140, 3)
    cells = pixels[0, ::20]
    assert (tuple(cells[0]), tuple(cells[4])) == (HEAT[0], HEAT[-1])
    assert (np.diff(cells[:6].sum(axis=1)) < 0).all()
    assert np.ptp(cells[6]) < 10


def test_a_heat_map_names_its_greatest_cost(maze, tmp_path):
    distances = clew.distances(maze)
    distances.draw(tmp_path / "heat.svg")
    assert words_in(tmp_path / "heat.svg") == ["cost 0", str(max(distances.values()))]


def test_a_huge_heat_map_has_its_key_below_and_is_reduced_for_a_notebook(drawn):
    distances = clew.distances(np.ones((900, 3000), bool), (0, 0))
    pixels = drawn(distances)
    assert tuple(pixels[899, 2999]) == HEAT[-1]
    assert tuple(pixels[-1, 0]) == WHITE
    assert (pixels[900:] == HEAT[-1]).all(axis=2).any()
    with Image.open(io.BytesIO(distances._repr_png_())) as image:
        assert image.width == 900


def test_a_heat_map_of_junctions_colours_only_those(maze, drawn):
    junctions = maze.junctions()
    pixels = drawn(clew.distances(junctions), scale=1, key=False)
    assert {tuple(cell) for cell in np.argwhere(np.ptp(pixels, axis=2) > 0).tolist()} >= set(junctions.nodes)


def test_a_comparison_labels_each_method_and_names_those_that_gave_up(tmp_path):
    comparison = clew.compare(["." * 9, "." * 9, "..S......", "....G....", "." * 9, "." * 9], trace=True)
    comparison.draw(tmp_path / "all.svg")
    words = words_in(tmp_path / "all.svg")
    assert words[words.index("astar") + 1] == f"{comparison['astar'].expanded} expanded, cost 3"
    assert words[words.index("greedy") + 1].endswith("not proven best")
    assert "leftturn gave up" in words


def test_a_comparison_shades_searches_only_if_they_were_traced(maze, drawn):
    def greenish(pixels):
        return np.count_nonzero(pixels[..., 1] > pixels[..., 0] + 40)

    assert greenish(drawn(clew.compare(maze, trace=True), scale=4)) > 3 * greenish(drawn(clew.compare(maze), scale=4))


def test_the_two_sides_of_a_blocked_maze_are_shaded_apart(tmp_path):
    maze = clew.Maze(["S..........#.........G", "######################", "......................"])
    parting = parting_of(maze)
    assert parting.closest_nodes == [(0, 10), (0, 12)]
    save_parting(parting, tmp_path / "apart.png", scale=20)
    (pixels,) = frames_of(tmp_path / "apart.png")
    assert (tuple(pixels[10, 70]), tuple(pixels[10, 370])) == SIDES
    assert np.ptp(pixels[50, 70]) < 10


@pytest.mark.parametrize("seed", range(12))
def test_no_two_cells_of_the_sides_are_closer_than_those_named(seed):
    cells = np.random.default_rng(seed).random((14, 14)) < 0.55
    cells[:, 6 : 7 + seed % 3] &= np.eye(14, 1 + seed % 3, dtype=bool)[::-1] & (seed % 3 > 0)
    cells[7, :6] = cells[7, 9:] = True
    maze = clew.Maze(cells, (7, 0), (7, 13))
    near, far = (np.array(list(clew.distances(maze, end))) for end in (maze.start, maze.goal))
    one, other = parting_of(maze).closest
    assert one.tolist() in near.tolist()
    assert np.linalg.norm(one - other) == np.linalg.norm(near[:, None] - far, axis=2).min()


def test_ends_that_are_joined_have_no_parting(maze):
    assert parting_of(maze) is None
