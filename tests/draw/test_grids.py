import numpy as np
import pytest
from PIL import Image

import clew
from clew.draw.colours import LINK, PAPER, SLATE, TOO_CLOSE, UNMAPPED
from clew.draw.scene import View
from clew.draw.terminal import route_as_text


def share(pixels, colour):
    return (np.abs(pixels - colour).max(axis=-1) <= 2).mean()


def words(result, **options):
    return result.draw(format="svg", **options).decode()


@pytest.fixture
def room(tmp_path):
    """A walled room of 4 m by 2 m in a map of 20 m that is otherwise unknown."""
    greys = np.full((200, 200), 205, np.uint8)
    greys[90:110, 80:120] = 0
    greys[91:109, 81:119] = 254
    Image.fromarray(greys).save(tmp_path / "room.pgm")
    fields = "image: room.pgm\nresolution: 0.1\norigin: [-10, -10, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.65\n"
    (tmp_path / "room.yaml").write_text(fields)
    return tmp_path / "room.yaml"


@pytest.mark.parametrize("scale", [1, 6])
def test_a_map_is_cropped_to_what_is_known(room, drawn, scale):
    route = clew.route(clew.read(room), (-1.5, 0), (1.5, 0))
    cropped, whole = (drawn(route, scale=scale, key=False, crop=crop) for crop in (True, False))
    assert whole.shape[:2] == (200 * scale, 200 * scale)
    part = whole[87 * scale : 113 * scale, 77 * scale : 123 * scale]
    assert cropped.shape == part.shape
    assert (np.abs(cropped - part).max(axis=-1) < 40).mean() > 0.95


def test_a_route_through_unknown_cells_is_not_cropped_away(room, drawn):
    route = clew.route(clew.read(room, unknown="open"), (-9.95, -9.95), (9.95, 9.95))
    assert drawn(route, scale=1, key=False).shape[:2] == (200, 200)


def test_wall_clearance_and_unknown_are_told_apart(room, drawn):
    route = clew.route(clew.read(room, clearance=0.3), (-1.2, 0), (1.2, 0))
    assert all(share(drawn(route, key=False), colour) > 0.05 for colour in (SLATE, TOO_CLOSE, UNMAPPED, PAPER))
    assert all(name in words(route) for name in (">wall<", ">clearance of 0.3 m<", ">unknown<"))
    assert "<text" not in words(route, key=False)


def test_a_key_has_units_and_begins_at_the_least_cost(room):
    assert ">1 m<" in words(clew.distances(clew.read(room), (0, 0), limit=1))
    assert ">3 min 26 s<" in words(clew.distances(clew.Grid.from_elevation([[0, 5, 20]], 100), (0, 0)))
    assert ">cost -4<" in words(clew.distances(["....."], {(0, 0): -4, (0, 4): 1}))
    assert ">cost 2<" in words(clew.corridor(["S.G.."]))


def test_each_territory_has_a_colour_of_its_own(drawn):
    territories = clew.distances(["." * 9] * 3, {(0, 0), (0, 4), (0, 8)}).territories
    colours = [tuple(pixel) for pixel in drawn(territories, scale=20)[50, 10::20].tolist()]
    zones = np.asarray(territories)[2].tolist()
    assert len(set(colours)) == len(set(zip(colours, zones, strict=True))) == 3


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_hexagons_are_drawn_beside_their_neighbours(layout, drawn):
    cells = np.random.default_rng(1).random((6, 7)) > 0.3
    cells[0, 0] = True
    grid = clew.Grid(cells, hex=layout)
    places, view = np.argwhere(cells | True), View(grid, 40)
    centres, pixels = view.centres(places), drawn(clew.route(grid, (0, 0), (0, 0)), scale=40)
    for turn in np.arange(6) * np.pi / 3:
        x, y = (centres[1:] + 17 * np.array([np.cos(turn), np.sin(turn)])).astype(int).T
        assert (pixels[y, x].sum(axis=1) > 400).tolist() == cells.ravel()[1:].tolist()
    beside = set(clew.distances(clew.Grid(cells | True, hex=layout), (2, 3), limit=1))
    assert set(map(tuple, places[np.hypot(*(centres - view.centres(np.array([2, 3]))).T) < 41].tolist())) == beside


@pytest.mark.parametrize("scale", [3, 30])
def test_a_link_is_a_dashed_line(scale, drawn):
    grid = clew.Grid(
        ["S" + "#" * 30 + "G", *["." + "#" * 30 + "."] * 8], links={((1, 0), (1, 31)): 1, ((7, 0), (7, 31)): 9}
    )
    pixels = drawn(clew.route(grid), scale=scale)[:, 3 * scale : 29 * scale]
    assert 0.2 < share(pixels[int(1.5 * scale)], SLATE) < 0.8
    assert np.abs(pixels[int(7.5 * scale)] - LINK).max(axis=1).min() < 70


def test_a_link_leaves_no_trail_through_the_walls_of_a_typed_maze(tmp_path):
    (tmp_path / "a.maze").write_text("#########\n#S.###.G#\n#########\n")
    route = clew.route(clew.read(tmp_path / "a.maze", links={((1, 2), (1, 6)): 1}))
    assert route_as_text(route).splitlines()[1] == "#S*###*G#"
