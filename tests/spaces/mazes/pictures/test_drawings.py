import math
import pickle
from itertools import cycle

import numpy as np
import pytest
import skimage.data
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import clew
from benchmarks.drawn_mazes import draw_maze, hexagons, rings, squares, triangles
from benchmarks.maze_styles import STYLES, dotted, painted, scribbled, texture

TILINGS = {"square": squares(12), "hexagonal": hexagons(10), "triangular": triangles(10), "round": rings(7)}
SQUARE = draw_maze(squares(12), 1)
SMALL = draw_maze(squares(12), 1, side=240, margin=15, wall=2)
CLOSED = draw_maze(squares(12), 1, side=330, margin=30, gaps=0)


def half_in_shadow(image):
    pixels = np.array(image)
    pixels[np.add(*np.indices(pixels.shape[:2])) > 400] //= 2
    return Image.fromarray(pixels)


SPOILED = {
    "plain": lambda draw: draw(),
    "hairlines": lambda draw: draw(wall=1),
    "no margin": lambda draw: draw(margin=1),
    "light on dark": lambda draw: draw().but(ImageOps.invert),
    "blue on yellow": lambda draw: draw(ink="blue", paper="yellow"),
    "rainbow": lambda draw: draw(wall=5, ink=lambda at: f"hsl({at[0] * 0.7:.0f},90%,45%)"),
    "blurred": lambda draw: draw().but(lambda image: image.filter(ImageFilter.GaussianBlur(2))),
    "rotated": lambda draw: draw().rotated(31),
    "shadow": lambda draw: draw().but(half_in_shadow),
    "caption": lambda draw: scribbled(draw(), lambda pen: pen.text((200, 0), "Maze no. 7", "black", font_size=24)),
    "frame": lambda draw: scribbled(draw(), lambda pen: pen.rectangle((3, 3, 476, 476), None, "black", 3)),
    "photo": lambda draw: draw().photographed((800, 600), 1),
    "photo on a dark table": lambda draw: draw().photographed((800, 600), 1, table=(20, 20, 20)),
}


@pytest.mark.parametrize(("tiling", "spoiled"), list(zip(cycle(TILINGS), SPOILED)))
def test_spoiled_maze_gives_the_same_cells_in_the_same_order(read, tiling, spoiled):
    drawn = SPOILED[spoiled](lambda **style: draw_maze(TILINGS[tiling], 7, **style))
    route = clew.route(read(drawn.image, "maze.jpg", {"quality": 40}))
    assert drawn.tiles_along(route) in (drawn.route, drawn.route[::-1])


@pytest.mark.parametrize("style", STYLES)
def test_maze_in_any_style_is_solved(read, style):
    drawn = STYLES[style](squares(10), 3)
    ends = {"start": drawn.middle_of(drawn.route[0]), "goal": drawn.middle_of(drawn.route[-1])}
    maze = read(drawn.image, "maze.jpg", {"quality": 80}, **ends if style == "scenery" else {})
    assert drawn.is_solved_by(clew.route(maze))


@pytest.mark.parametrize("subject", ["astronaut", "page", "brick"])
def test_portrait_text_and_bricks_are_no_maze_even_with_both_ends(read, subject):
    image = Image.fromarray(getattr(skimage.data, subject)()).reduce(3 if subject == "page" else 6)
    with pytest.raises(clew.BadInput, match="it shows no maze"):
        read(image, start=(15, 15), goal=(50, 70))


def sudoku(pen):
    for place in range(10, 200, 20):
        pen.line((place, 10, place, 190), "black", 3)
        pen.line((10, place, 190, place), "black", 3)
        pen.text((place % 180 + 7, place * 7 % 180 + 4), str(place // 20), "black")


def boxed_text(pen):
    pen.rectangle((4, 4, 195, 195), None, "black", 2)
    for row in range(10, 180, 17):
        pen.text((12, row), ("a quick brown fox jumps over the lazy dog " * 2)[row % 23 :][:29], "black", font_size=12)


@pytest.mark.parametrize("draw", [sudoku, boxed_text])
def test_corridors_without_dead_ends_are_no_maze(read, draw):
    image = Image.new("RGB", (200, 200), "white")
    draw(ImageDraw.Draw(image))
    with pytest.raises(clew.BadInput, match="it shows no maze"):
        read(image, start=(28, 30), goal=(168, 170))


@pytest.mark.parametrize("wall", [17, 23])
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", "black")])
def test_walls_may_be_as_thick_as_corridors_or_thicker(read, wall, ink, paper):
    drawn = draw_maze(squares(9), 2, side=375, wall=wall, ink=ink, paper=paper)
    assert drawn.is_solved_by(clew.route(read(drawn.image)))


def test_large_photo_is_searched_on_a_reduced_grid_but_answers_in_pixels(read):
    drawn = SQUARE.photographed((1301, 951), 1)
    maze = read(drawn.image, "maze.jpg")
    route = clew.route(maze)
    assert maze.pixels_per_cell > 1
    assert drawn.is_solved_by(route)
    assert np.abs((route.indices + 0.5) * maze.pixels_per_cell - 0.5 - route).max() <= 0.5
    assert route.ends == (maze.start, maze.goal)
    assert route.cost == pytest.approx(np.hypot(*np.diff(route, axis=0).T).sum(), rel=0.2)
    assert clew.route(pickle.loads(pickle.dumps(maze))).nodes == route.nodes


def test_route_keeps_to_the_middle(read):
    maze = read(SQUARE.image)
    walls = np.argwhere(np.asarray(SQUARE.image)[..., 0] == 0)
    assert maze.corridor_width == pytest.approx(32, abs=2)
    assert min(np.hypot(*(walls - node).T).min() for node in clew.route(maze).nodes[::3]) > 0.4 * maze.corridor_width


@pytest.mark.parametrize("seed", range(4))
def test_route_is_the_short_one_where_there_are_loops(read, seed):
    drawn = draw_maze(squares(12), seed, loops=12)
    tiles = drawn.tiles_along(clew.route(read(drawn.image)))
    assert len(tiles) == len(drawn.route)


def test_specks_in_thin_walls_open_no_short_cut(read):
    def specks(pen):
        for y, x in np.argwhere(np.asarray(SQUARE.image)[..., 0] == 0)[::211]:
            pen.circle((x, y), 2, "white")

    assert SQUARE.is_solved_by(clew.route(read(scribbled(SQUARE, specks).image, "maze.jpg")))


def test_solid_block_is_wall_and_does_not_join_the_corridors_round_it(read):
    drawn = scribbled(SMALL, lambda pen: pen.rectangle((15, 103, 224, 137), "black"))
    with pytest.raises((clew.NoRoute, clew.GaveUp)):
        clew.route(read(drawn.image, start=SMALL.middle_of(2), goal=SMALL.middle_of(143)))


def barred():
    """Return the small maze with a line across one door of its only route."""
    (y, x), (v, u) = (SMALL.middle_of(tile) for tile in SMALL.route[9:11])
    across = np.array([v - y, x - u]) / 2
    door = np.array([x + u, y + v]) / 2
    return scribbled(SMALL, lambda pen: pen.line([tuple(door - across), tuple(door + across)], "black", 2))


def test_no_route_is_certain_only_if_every_reading_agrees(read):
    with pytest.raises(clew.NoRoute):
        clew.route(read(barred().image))
    poor = painted(barred(), texture((240, 240), "#555", "white", 3, 1), "black")
    with pytest.raises(clew.GaveUp, match="more than one way"):
        clew.route(read(poor.image, start=poor.middle_of(2), goal=poor.middle_of(143)))


def test_margin_of_a_page_on_a_table_is_no_way_round(read):
    photo = barred().photographed((300, 240), 1)
    with pytest.raises((clew.NoRoute, clew.GaveUp)):
        clew.route(read(photo.image, start=photo.middle_of(2), goal=photo.middle_of(143)))


def test_faded_wall_is_no_short_cut(read):
    def fade(pen):
        for y, x in np.argwhere(np.asarray(SQUARE.image)[..., 0] == 0):
            if 200 < y < 250 and 40 < x < 440:
                pen.point((x, y), "#bbb")

    assert SQUARE.is_solved_by(clew.route(read(scribbled(SQUARE, fade).image)))


def test_edge_of_glare_is_not_taken_for_the_outer_wall(read):
    pixels = np.array(draw_maze(squares(14), 6, side=300, margin=20, wall=2).image)
    glare = pixels[:, 200:]  # here the upright walls are lost, and the others are broken
    glare[:, np.arange(100) % 18 > 12] = 255
    glare[(glare | np.roll(glare, 2, axis=0)) == 0] = 255
    with pytest.raises((clew.BadInput, clew.GaveUp)):
        clew.route(read(Image.fromarray(pixels)))


def test_crop_chooses_among_mazes_and_points_stay_those_of_the_whole_picture(read):
    both = Image.new("RGB", (1100, 500), "white")
    both.paste(draw_maze(squares(16), 5).image)
    both.paste(SQUARE.image, (601, 13))
    route = clew.route(read(both, crop=(0, 590, 600, 600)))
    assert SQUARE.is_solved_by(np.asarray(route) - (13, 601))


def test_floor_says_whether_the_lines_are_walls_or_paths(read):
    drawn = draw_maze(squares(7), 1, side=200, margin=15, wall=7, gaps=0)
    for point in (184, 184), drawn.middle_of(5):
        maze = read(drawn.image, floor=point)
        assert maze.open[maze.cell_of(point)]


@pytest.mark.parametrize(
    ("option", "complaint"),
    [({"crop": (1, 2)}, "crop= is"), ({"crop": (900, 0, 5, 5)}, "outside"), ({"floor": (-1, 0)}, "outside")],
)
def test_bad_crop_or_floor_is_named(read, option, complaint):
    with pytest.raises(clew.BadInput, match=complaint):
        read(SQUARE.image, **option)


def test_cropped_maze_keeps_the_corridors_along_its_edge(read):
    ends = [np.subtract(CLOSED.middle_of(tile), 34) for tile in (1, 144)]
    route = clew.route(read(CLOSED.image.crop((34, 34, 296, 296))), *map(tuple, ends))
    assert CLOSED.tiles_along(np.asarray(route) + 34) == CLOSED.route


def test_two_marks_outrank_two_gaps(read):
    maze = read(dotted(SQUARE, {20: "red", 100: "green"}).image)
    assert math.dist(maze.start, SQUARE.middle_of(100)) < 2
    assert math.dist(maze.goal, SQUARE.middle_of(20)) < 2
    assert maze.notes == (f"the start is the green mark, at {maze.start}", f"the goal is the red mark, at {maze.goal}")


def test_marks_are_found_in_a_dim_photo(read):
    drawn = dotted(CLOSED, {1: "green", 144: "red"}).photographed((800, 600), 1)
    assert drawn.tiles_along(clew.route(read(drawn.image, "maze.jpg"))) == drawn.route


def test_one_gap_and_no_room_is_not_sent_to_the_centre(read):
    maze = read(draw_maze(squares(12), 1, side=240, gaps=1).image)
    assert maze.goal is None
    assert [place.name for place in maze.candidates] == ["a gap in the outer wall"]


def test_one_gap_leads_to_the_hub(read):
    drawn = draw_maze(rings(7), 1, gaps=1)
    assert drawn.tiles_along(clew.route(read(drawn.image))) == drawn.route


def test_arrow_tells_the_entrance_from_the_exit(read):
    y, x = read(SQUARE.image).goal

    def arrow(pen):
        pen.line((x, y, x, y + 28), "black", 2)
        pen.polygon([(x, y - 4), (x - 8, y + 10), (x + 8, y + 10)], "black")

    assert SQUARE.tiles_along(clew.route(read(scribbled(SQUARE, arrow).image))) == SQUARE.route[::-1]


def test_letter_in_a_corridor_does_not_block_it(read):
    place = SQUARE.middle_of(SQUARE.route[1])[::-1]
    drawn = scribbled(SQUARE, lambda pen: pen.text(place, "S", "black", font_size=28, anchor="mm"))
    assert drawn.is_solved_by(clew.route(read(drawn.image)))


def test_three_gaps_are_listed_with_options_that_work(shell):
    draw_maze(squares(12), 1, side=240, gaps=3).image.save("three.png")
    refusal = shell("solve three.png")
    assert refusal.code == 2
    assert "3 outer gaps" in refusal.err
    assert "three.reading.png" in refusal.err
    with Image.open("three.reading.png") as shown:
        assert len(np.unique(np.asarray(shown).reshape(-1, 3), axis=0)) > 3
    assert shell("solve three.png " + refusal.err.partition("as in ")[2]).code == 0


def test_three_marks_are_not_guessed_among(read):
    maze = read(dotted(SMALL, {20: "red", 60: "blue", 100: "green"}, 4).image)
    assert (maze.start, maze.goal) == (None, None)
    assert "3 coloured marks" in maze.unclear


def test_given_end_replaces_only_that_end(read):
    own = read(SQUARE.image)
    assert read(SQUARE.image, start=SQUARE.middle_of(70)).goal == own.goal
    assert read(SQUARE.image, start=own.goal).goal == own.start


def test_point_in_a_wall_snaps_to_the_corridor_but_a_far_one_is_refused(read):
    maze = read(dotted(CLOSED, {5: "green", 140: "red"}).image)
    assert CLOSED.tiles_along(clew.route(maze, (29, 41), (300, 287))) == CLOSED.route
    with pytest.raises(clew.BadInput, match="not in a corridor; the nearest open point"):
        clew.route(maze, (0, 0), (300, 287))
    with pytest.raises(clew.BadInput, match="outside the picture"):
        clew.route(maze, (-1, 45), (300, 287))


def test_every_method_finds_a_way_through_the_doors(read):
    maze = read(SQUARE.image)
    for method in (trial.method for trial in clew.compare(maze)):
        tiles = SQUARE.tiles_along(clew.route(maze, method=method))
        assert set(tiles) >= set(SQUARE.route), method
    assert clew.compare(maze)["astar"].cost == pytest.approx(clew.route(maze).cost)
    assert clew.route(maze).verify()
    with pytest.raises(clew.BadInput, match="this is a drawing"):
        maze.junctions()


def test_wall_follower_reaches_a_goal_in_the_middle_of_a_room(read):
    drawn = draw_maze(rings(7), 1, gaps=1)
    maze = read(drawn.image)
    route = clew.route(maze, method="leftturn")
    assert route.ends == (maze.start, maze.goal)
    assert set(drawn.tiles_along(route)) >= set(drawn.route)


# Model-labelled start and goal as (x, y), and the length in pixels of a route that a model checked by eye.
WILD = {
    "generator-20x20.png": ((152, 1), (168, 320), 890),
    "margin-top-bottom.jpg": ((46, 6), (306, 331), 1050),
    "left-right.jpg": ((1, 200), (564, 200), 1530),
    "dots-red-blue.jpg": ((591, 520), (64, 350), 1680),
    "squares-red-blue.png": ((243, 418), (22, 418), 1210),
    "arrows.png": ((38, 78), (241, 38), 410),
    "dark-balls.jpg": ((102, 446), (447, 149), 1370),
    "scan-hand-drawn.jpg": ((38, 31), (316, 244), 1580),
    "circular.png": ((170, 4), (162, 162), 1140),
    "circular-transparent.png": ((215, 14), (206, 212), 2150),
    "hexagonal.png": ((270, 6), (270, 232), 2240),
    "kids-campfire-start.jpg": ((62, 31), (178, 218), 330),
    "scan-ink-arrows.jpg": ((300, 145), (658, 912), 6090),
    "shaped-word-smile.jpg": ((55, 112), (671, 295), 1170),
}


@pytest.mark.parametrize("name", WILD)
def test_pictures_from_the_wild_are_solved_with_no_options(data, name):
    start, goal, length = WILD[name]
    maze = clew.read(data / "mazes-wild" / name)
    assert math.dist(maze.start[::-1], start) < 12
    assert math.dist(maze.goal[::-1], goal) < 12
    assert np.hypot(*np.diff(clew.route(maze), axis=0).T).sum() == pytest.approx(length, rel=0.04)
