import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from clew.constraints import sudoku
from clew.constraints.sudokus import bitboards, solving


def made(random, box, share):
    """Shuffle a patterned grid, and keep a share of its cells."""
    (tall, wide), size = box, box[0] * box[1]

    def order(groups, each):
        return [
            group * each + n for group in random.sample(range(groups), groups) for n in random.sample(range(each), each)
        ]

    digits, rows, columns = random.sample(range(1, size + 1), size), order(wide, tall), order(tall, wide)
    full = [digits[(row % tall * wide + row // tall + column) % size] for row in rows for column in columns]
    return [digit * (random.random() < share) for digit in full]


def completions(cells, box):
    """Yield every solution, by trying each digit in a cell that has the fewest."""
    (tall, wide), size = box, box[0] * box[1]
    homes = [(c // size, size + c % size, (c // size // tall, c % size // wide)) for c in range(size * size)]
    taken = [(home, digit) for cell, digit in enumerate(cells) if digit for home in homes[cell]]

    def fill(blanks, taken):
        if not blanks:
            yield True
            return
        options = {c: [d for d in range(1, size + 1) if all((h, d) not in taken for h in homes[c])] for c in blanks}
        cell = min(options, key=lambda cell: len(options[cell]))
        for digit in options[cell]:
            yield from fill(blanks - {cell}, taken | {(home, digit) for home in homes[cell]})

    if len(set(taken)) == len(taken):
        yield from fill({cell for cell, digit in enumerate(cells) if not digit}, set(taken))


@given(st.integers(0, 10**6), st.sampled_from([(3, 3), (3, 3), (2, 2), (2, 3)]), st.booleans())
def test_solvability_and_uniqueness_equal_brute_force(fills, seed, box, spoilt):
    random = Random(seed)
    clues = made(random, box, random.uniform(0.4, 0.6))
    if spoilt:
        clues[random.randrange(len(clues))] = random.randint(1, box[0] * box[1])
    text, solutions = "".join(map(str, clues)), len(list(islice(completions(clues, box), 2)))
    if not solutions:
        with pytest.raises(clew.NoSolution):
            sudoku(text)
        return
    solved = sudoku(text)
    assert fills(solved.grid, clues, box)
    assert solved.unique == (solutions == 1)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4), (4, 5), (5, 5)])
@pytest.mark.parametrize("share", [0, 0.3, 0.55, 1])
def test_every_size_is_solved_and_its_drawing_reads_back(fills, box, share):
    clues = made(Random(1), box, share)
    solved = sudoku(" ".join(map(str, clues)), timeout=20)
    assert fills(solved.grid, clues, box)
    assert sudoku(str(solved)).grid == sudoku(solved.line).grid == solved.grid


@pytest.mark.parametrize("name", ["top1465", "hardest1106", "17clue-1000", "16x16"])
def test_the_public_sets_are_solved(data, fills, name):
    lines = (data / f"puzzles/sudoku-{name}.txt").read_text().splitlines()
    for line in (line for line in lines if line and line[0] != "#"):
        clues = [int(mark.replace(".", "0"), 17) for mark in line]
        assert fills(sudoku(line).grid, clues, (4, 4) if name == "16x16" else (3, 3))


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (8, "7 is twice in row 1: at row 1, column 1 and at row 1, column 9"),
        (72, "7 is twice in column 1: at row 1, column 1 and at row 9, column 1"),
        (20, "7 is twice in box 1: at row 1, column 1 and at row 3, column 3"),
    ],
)
def test_clashing_clues_are_named(other, reason):
    with pytest.raises(clew.NoSolution, match=reason):
        sudoku("".join("7" if cell in (0, other) else "." for cell in range(81)))


def test_a_contradiction_hidden_in_a_nearly_empty_grid_is_found():
    # In the last box 1, 2 and 3 have only two cells between them, which no single digit shows.
    rows = ["......1..", "......2..", "......3..", *["........."] * 3, "123......", "........4", ".......5."]
    with pytest.raises(clew.NoSolution, match="no two clues clash"):
        sudoku(rows, timeout=20)


def test_a_puzzle_that_outlasts_the_bit_boards_goes_to_the_engine(fills, monkeypatch):
    outlasted = bitboards.solve_line(b"." * 81, 10**6)
    monkeypatch.setattr(solving, "solve_line", lambda *_: outlasted)
    clues = made(Random(3), (3, 3), 0.3)
    solved = sudoku("".join(map(str, clues)))
    assert (fills(solved.grid, clues), solved.method) == (True, "backtracking")


def test_running_out_of_time_is_not_called_impossible():
    with pytest.raises(clew.GaveUp):
        sudoku(made(Random(2), (5, 5), 0.43), timeout=0)


def test_a_result_never_changes():
    solved = sudoku("." * 81)
    solved.grid[0][0] = 0
    assert solved.grid[0][0] != 0
    assert pickle.loads(pickle.dumps(solved)) == solved == sudoku("." * 81)
