import pickle
import re

import numpy as np
import pytest

import clew
from clew.draw import route_as_text

MAZE = clew.Maze.generate(15, 9, seed=3)
ROUTE = clew.route(MAZE)


def typed(wall, floor, between="", line="{}"):
    return "".join(line.format(between.join(floor if cell else wall for cell in row)) + "\n" for row in MAZE.open)


def with_lines(post="+", across="--", upright="|", height=1):
    lines = []
    for y, row in enumerate(MAZE.open):
        walls = [(upright if y % 2 else post), across]
        line = "".join(" " * len(walls[x % 2]) if cell else walls[x % 2] for x, cell in enumerate(row))
        lines += [line.rstrip()] * (height if y % 2 else 1)
    return "\n".join(lines)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "maze.txt").write_bytes(text.encode(encoding))
        return clew.read(tmp_path / "maze.txt", "maze", **options)

    return read


NOTATIONS = {
    "hashes and dots": typed("#", "."),
    "hashes and blanks": typed("#", " "),
    "hashes and dashes": typed("#", "-"),
    "spaced hashes": typed("#", " ", " "),
    "letters": typed("X", "O"),
    "stars": typed("*", " "),
    "blocks": typed("█", " "),
    "blocks on a shade": typed("█", "░"),
    "wide blocks": typed("██", "  "),
    "wide hashes": typed("##", ".."),
    "emoji": typed("⬛", "⬜"),
    "no-break spaces": typed("#", "\N{NO-BREAK SPACE}"),
    "ones": typed("1", "0"),
    "zeros": typed("0", "1"),
    "commas": typed("1", "0", ","),
    "semicolons": typed("0", "1", ";"),
    "tabs": typed("1", "0", "\t"),
    "spaced digits": typed("1", "0", " "),
    "numpy": typed("1.000000e+00", "0.000000e+00", " "),
    "quoted": typed('"#"', '"."', ","),
    "python": "maze = [\n" + typed("1", "0", ", ", "    [{}],") + "]",
    "lines": with_lines(),
    "narrow lines": with_lines(across="-"),
    "large rooms": with_lines(across="---", height=2),
    "box drawing": with_lines("┼", "───", "│"),
    "indented": typed("#", " ", line="\t  {}  "),
    "windows": typed("#", " ").replace("\n", "\r\n"),
    "double spaced": typed("#", " ").replace("\n", "\n\n"),
    "captions": "# My first maze\n\n" + typed("#", ".") + "\nS = start\n",
    "size first": "15 9\n" + typed("#", "."),
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_notation_gives_the_same_cells_and_route(read, notation):
    maze = read(NOTATIONS[notation])
    route = clew.route(maze)
    assert np.array_equal(maze.open, MAZE.open)
    assert np.array_equal(route.indices, ROUTE.indices)
    assert route.verify()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_route_is_drawn_on_floor_and_leaves_every_other_character(read, notation):
    maze = read(NOTATIONS[notation])
    drawn = route_as_text(clew.route(maze)).splitlines()
    assert len(drawn) == len(maze.page.lines)
    assert len(re.findall("[SG*o]", "".join(drawn))) > ROUTE.steps
    for wall in "#X█⬛|┼":
        assert "".join(drawn).count(wall) == "".join(maze.page.lines.values()).count(wall)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(read, encoding):
    assert clew.route(read(typed("█", " "), encoding)).steps == ROUTE.steps


ROOMS = "Two rooms\n\n  +---+---+\n  |A  |  B|\n  +   +   +\n  |       |\n  +---+---+\n"


def test_nodes_are_the_lines_and_columns_of_the_file(read):
    route = clew.route(read(ROOMS))
    assert route.nodes == [(3, 3), (4, 4), (5, 4), (5, 6), (5, 8), (4, 8), (3, 9)]
    assert route_as_text(route) == "  +---+---+\n  |A  |  B|\n  + * + * +\n  | ***** |\n  +---+---+"
    assert "passed over the words on line 1" in route.notes


def test_any_character_of_a_room_names_it(read):
    maze = read(ROOMS)
    assert [clew.distances(maze)[5, column] for column in (3, 4, 5, 6)] == [2, 2, 2, 3]
    assert [node in maze for node in [(5, 5), (5, 1), "far"]] == [True, False, False]
    assert clew.route(maze.junctions()).cost == 6
    assert clew.route(pickle.loads(pickle.dumps(maze))).ends == ((3, 3), (3, 9))


def test_a_given_start_replaces_the_marked_one(read):
    route = clew.route(read(ROOMS, start=(5, 9)))
    assert route_as_text(route).splitlines()[1:4] == ["  |   |  B|", "  +   + * +", "  |      S|"]


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ((3, 6), r"start \(3, 6\) is inside a wall; the nearest open point is \(3, [34]\)"),
        ((0, 0), r"outside the maze, which runs from \(2, 2\) to \(6, 10\)"),
        ("here", "is not a place"),
    ],
)
def test_a_bad_start_is_told_in_the_places_of_the_file(read, start, message):
    with pytest.raises(clew.BadInput, match=message):
        read(ROOMS, start=start)


@pytest.mark.parametrize("marks", ["SG", "SE", "AB", "se"])
def test_the_usual_letters_mark_the_ends(read, marks):
    assert clew.route(read("#####\n#{1} {0}#\n#####".format(*marks))).ends == ((1, 3), (1, 1))


def test_a_gap_whose_blanks_were_trimmed_is_still_a_gap(read):
    assert clew.route(read("#####\n    #\n### #\n#\n#####")).ends == ((1, 0), (3, 4))


def test_a_route_does_not_run_round_the_outside_between_marks_beside_the_gaps(read):
    route = clew.route(read(" S G\n# # #\n# # #\n#   #\n#####"))
    assert (route.ends, route.steps) == (((1, 1), (1, 3)), 6)


def test_blanks_round_a_ragged_outline_are_not_floor(read):
    with pytest.raises(clew.NoRoute):
        clew.route(read("S.#\n..##.G\n.\n"))


def test_digits_among_walls_are_costs(read):
    assert clew.route(read("#####\n#S9G#\n#...#\n#####")).cost == 4
    assert clew.route(read("S9G\n.9.")).cost == 10


def test_an_open_field_keeps_a_step_for_each_character(read):
    assert clew.route(read("S.##..\n....G.")).steps == 5


def test_two_marks_in_one_room_stay_apart(read):
    assert clew.route(read("+-----+\n|S   G|\n+-----+")).steps == 4


@pytest.mark.parametrize(("wall", "steps"), [("1", 6), ("0", 2)])
def test_wall_settles_zeros_and_ones_that_have_no_border(read, wall, steps):
    text = "S1G\n010\n000"
    with pytest.raises(clew.BadInput, match=r"cannot tell wall from floor.*give wall='0' or wall='1'"):
        read(text)
    assert clew.route(read(text, wall=wall)).steps == steps


def test_wall_may_name_several_characters(read):
    assert clew.route(read("S#G\n.T.\n...", wall="#T")).steps == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear reader,\nthis is no maze.", "holds no maze"),
        ("....\n....", "holds no maze"),
        ("S000000\n0000000\n0001000\n0000000\n000000G", "cannot tell wall from floor"),
        ("#####\n#S?G#\n#...#\n#####", r"line 2, column 3 holds '\?'.*give wall='#\?'"),
        ("#START#\n#.....#\n#####G#", "line 1, column 3 holds 'T'"),
        ("1,0,1,1\n1,0,2,1\n1,0,0,1\n1,0,1,1", "line 2, cell 3 holds '2'"),
        ("#####\n#SSG#\n#S..#", "both S at line 2, column 2 and S at line 2, column 3 mark the start"),
        ("#####\n#SEG#\n#####", "both E at .* and G at .* mark the goal"),
        ("1,0,1\n1,0\n1,0,1", "line 2 has 2 cells but line 1 has 3"),
        ("1,0,1\n1,,0\n1,0,1", "line 2 has an empty cell"),
        ("1,0,1\n1,n/a,1\n1,0,1", "line 2, cell 2 holds 'n/a'"),
        ("# ###\n#\t#\n### #", "line 2 holds a tab"),
        ("# ###\n#   #\n\n### #", "line 3 is empty"),
        ("S\n#####\n#  G#\n#####", "S at line 1, column 1 is outside the maze"),
        ("╷ ╶─┬─┐\n├─╴ ╵ │\n└───╴ ╵", "corridors run between the lines"),
        (" ___ \n|_  |\n|___|", "holds '_', which is part wall and part floor"),
        ("+  +--+\n|\n+--+  +", r"3 outer gaps \(at \(0, 1\), \(1, 6\) and \(2, 4\)\).*type S and G"),
    ],
)
def test_what_would_be_a_guess_is_refused_with_its_cause(read, text, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.route(read(text))


def test_a_wall_that_is_not_in_the_file_is_refused(read):
    with pytest.raises(clew.BadInput, match="wall='X' names no character"):
        read("S.#\n..G", wall="X")


def test_colour_runs_from_blue_to_red_and_changes_no_character(read):
    route = clew.route(read(ROOMS))
    coloured = route_as_text(route, colour=True)
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == route_as_text(route)
    assert "20;90;255mA" in coloured
    assert "245;30;50mB" in coloured


@pytest.mark.parametrize("between", ["", ","])
def test_the_page_follows_a_change_of_cells(read, between):
    maze = read("\n".join(map(between.join, ["#####", "#S.G#", "#.#.#", "#####"])))
    changed = maze.with_cells({(1, 2): False, (2, 2): 3})
    assert route_as_text(clew.route(changed)).replace(",", "").split() == ["#####", "#S#G#", "#***#", "#####"]
    assert route_as_text(clew.route(maze)).replace(",", "").split() == ["#####", "#S*G#", "#.#.#", "#####"]


def test_steps_may_be_diagonal(read):
    text = "#####\n#S..#\n#.#.#\n#..G#\n#####"
    assert clew.route(read(text.replace(".#.", "..."), diagonal=True)).steps == 2
    assert [clew.route(read(text, diagonal=True, cut_corners=cut)).steps for cut in (False, True)] == [4, 3]


def test_a_mark_and_two_gaps_leave_the_goal_unclear(read):
    with pytest.raises(clew.BadInput, match=r"2 outer gaps \(at \(1, 1\) and \(3, 3\)\).*or type G"):
        clew.route(read("Level one\n#.###\n#.S.#\n###.#"))
