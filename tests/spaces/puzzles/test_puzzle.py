import pickle
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clew
from clew.queries.asking import ask
from clew.spaces.puzzles import binding, patterns, piecemeal
from clew.spaces.puzzles.puzzle import Puzzle

GUESSES = "misplaced", "manhattan", "conflicts", "patterns"
EIGHT = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SMALL = [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2)]


def swapped(board, columns):
    blank = board.index(0)
    for cell in (
        blank - columns,
        blank + columns,
        *(at for at in (blank - 1, blank + 1) if at // columns == blank // columns),
    ):
        if 0 <= cell < len(board):
            after = list(board)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after)


@cache
def true_distances(goal, columns):
    moves, boards = {goal: 0}, [goal]
    for board in boards:
        for after in swapped(board, columns):
            if after not in moves:
                moves[after] = moves[board] + 1
                boards.append(after)
    return moves


def assert_solves(route, puzzle):
    board = puzzle.start
    for tile in route.moves:
        (board,) = (after for after in swapped(board, puzzle.shape[1]) if after.index(0) == board.index(tile))
    assert (board, route.cost) == (puzzle.goal, len(route.moves))


def random_puzzle(shape, seed):
    goal = np.random.default_rng(seed).permutation(shape[0] * shape[1]).reshape(shape)
    return Puzzle(goal, goal).shuffled(seed=seed)


@pytest.mark.parametrize("guess", [None, *GUESSES[1:]])
@pytest.mark.parametrize(
    ("tiles", "moves"), [("1 2 3 4 5 6 0 7 8", 2), ("8 6 7 2 5 4 3 0 1", 31), ("7 8 0/6 5 4/1 2 3", 26)]
)
def test_known_boards_take_their_known_moves(tiles, moves, guess):
    route = clew.route(Puzzle(tiles), guess=guess)
    assert (route.cost, route.optimal, route.method) == (moves, True, "idastar")
    assert_solves(route, Puzzle(tiles))


@pytest.mark.parametrize("guess", GUESSES)
def test_no_guess_overestimates_on_any_8_puzzle(guess):
    query = ask(Puzzle(EIGHT), None, None, guess=guess)
    estimate = query.binding.heuristic(query).of
    truth = true_distances(EIGHT, 3)
    assert len(truth) == 181_440
    assert all(min(moves, 1) <= estimate("".join(map(chr, board))) <= moves for board, moves in truth.items())


@given(st.sampled_from([*SMALL, (2, 4), (4, 2)]), st.integers(0, 99), st.sampled_from(GUESSES[1:]))
@settings(max_examples=40)
def test_every_shape_and_goal_agrees_with_breadth_first_search(shape, seed, guess):
    puzzle = random_puzzle(shape, seed)
    for method in "idastar", "astar", "piecemeal":
        route = clew.route(puzzle, method=method, guess=guess)
        assert route.cost == true_distances(puzzle.goal, shape[1])[puzzle.start]
        assert_solves(route, puzzle)


@pytest.mark.parametrize("shape", SMALL)
def test_solvable_means_reachable(shape):
    goal = random_puzzle(shape, 3).goal
    for board in permutations(goal):
        assert Puzzle(np.reshape(board, shape), goal).solvable == (board in true_distances(goal, shape[1]))


@pytest.mark.parametrize("cells", [9, 16, 100])
def test_two_swapped_tiles_are_refused_at_once(cells, cache_folder):
    with pytest.raises(clew.NoRoute, match="parity"):
        clew.route(Puzzle([2, 1, *range(3, cells), 0]), timeout=0)
    assert not cache_folder.exists()


def test_the_blank_in_the_middle_has_four_neighbours():
    board = (1, 2, 3, 4, 0, 5, 6, 7, 8)
    assert sorted(Puzzle(board).neighbours()) == sorted(swapped(board, 3))
    assert len(Puzzle(board).neighbours()) == 4


@pytest.mark.parametrize(
    ("tiles", "complaint"),
    [
        ("1 2 3 4 5 5 7 8 0", "repeats 5 and lacks 6"),
        ([1, 2, 3, 4], "has no room for 4 and lacks the blank"),
        ([[1, 2, 3], [4, 0]], "row 2 of the board has 2 cells"),
        ([1, 2, 3, 4, 5, 0], "make no square"),
        ([1, 2.5, 3, 0], "2.5, which is not a tile"),
        ([], "0 cells"),
        (7, "not a board"),
    ],
)
def test_a_faulty_board_is_explained(tiles, complaint):
    with pytest.raises(clew.BadInput, match=complaint):
        Puzzle(tiles)


def test_a_shuffle_follows_its_seed():
    solved = Puzzle(EIGHT)
    assert solved.shuffled(seed=1).start == solved.shuffled(seed=1).start != solved.shuffled(seed=2).start
    assert clew.route(solved.shuffled(5, seed=1)).cost == 5


def test_general_queries_work_and_leave_the_puzzle_as_it_was():
    puzzle = Puzzle("4 1 2 / 5 0 3")
    assert clew.distances(puzzle).to_dict() == true_distances(puzzle.start, 3)
    for method in "auto", "idastar":
        assert clew.route(puzzle, method=method, avoid=[clew.route(puzzle).nodes[1]]).verify()
        assert clew.route(puzzle, method=method, via=["1 2 3 / 0 4 5"]).verify()
        assert clew.route(puzzle, goal=lambda tiles: tiles[0] == 1, method=method).cost == 3
    assert pickle.loads(pickle.dumps(clew.route(puzzle))).moves == [5, 4, 1, 2, 3]
    assert puzzle.codec.size == 0


def test_limit_timeout_and_cap_end_a_search():
    with pytest.raises(clew.NoRoute, match="limit of 30"):
        clew.route(Puzzle("8 6 7 2 5 4 3 0 1"), limit=30)
    assert clew.route(Puzzle("8 6 7 2 5 4 3 0 1"), limit=31).cost == 31
    hard = random_puzzle((4, 4), 1)
    with pytest.raises(clew.GaveUp, match="timeout"):
        clew.route(hard, guess="patterns", timeout=0.01)
    with pytest.raises(clew.GaveUp, match="no solution has fewer than"):
        clew.route(hard, max_states=1000)


def test_an_easy_15_puzzle_does_not_wait_for_tables(cache_folder):
    assert clew.route(Puzzle(range(16)).shuffled(25, seed=1)).optimal
    assert not cache_folder.exists()


@pytest.mark.parametrize("shape", [(5, 5), (10, 10), (2, 20), (17, 2), (3, 9), (7, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_a_large_board_gets_an_unproven_route_and_a_bound(shape, seed, monkeypatch):
    monkeypatch.setattr(binding, "WORTH_PROVING", 1000)
    monkeypatch.setattr(piecemeal, "PATIENCE", 1000)
    puzzle = random_puzzle(shape, seed)
    route = clew.route(puzzle)
    assert_solves(route, puzzle)
    assert (route.method, route.optimal) == ("piecemeal", False)
    assert route.bound < route.cost < 6 * route.bound


def test_compare_shows_the_guesses_side_by_side():
    trials = clew.compare(Puzzle(EIGHT).shuffled(20, seed=4))
    work = [trials[f"idastar ({guess})"].expanded for guess in GUESSES]
    assert work == sorted(work, reverse=True)
    assert len({trial.cost for trial in trials if trial.optimal}) == 1


@pytest.mark.parametrize("harm", ["none", "flipped", "cut", "emptied", "unwritable"])
def test_a_harmed_cache_costs_only_a_rebuild(harm, cache_folder, monkeypatch):
    def tables():
        monkeypatch.setattr(patterns, "_databases", {})
        monkeypatch.setattr(patterns, "_tables", {})
        assert clew.route(Puzzle("8 6 7 2 5 4 3 0 1"), guess="patterns").cost == 31
        return next(iter(patterns._tables.values())).tobytes()

    monkeypatch.setattr(patterns, "WORTH_KEEPING", 1)
    sound = tables()
    files = {file: file.read_bytes() for file in cache_folder.rglob("*.bin")}
    assert files
    for file, content in files.items():
        file.write_bytes({"flipped": b"\1" + content[1:], "cut": content[:999], "emptied": b""}.get(harm, content))
    if harm == "none":
        monkeypatch.delattr(patterns, "Retrograde")
    if harm == "unwritable":
        monkeypatch.setenv("CLEW_CACHE", str(next(iter(files))))
    assert tables() == sound
    assert all(file.read_bytes() == content for file, content in files.items())


def test_korfs_easiest_boards_match_with_small_patterns(data, monkeypatch):
    for name, value in ("SPLITS", {}), ("_databases", {}), ("_tables", {}), ("pattern_size", lambda frame: 4):
        monkeypatch.setattr(patterns, name, value)
    for _, *tiles, moves in np.loadtxt(data / "puzzles" / "korf100.txt", int)[[11, 41, 54, 78]]:
        assert clew.route(Puzzle(tiles, range(16))).cost == moves
