"""Sudoku; Killer Sudoku and queens through `Problem`. Every entrant has one thread and builds its own model."""

import random
from functools import partial

import rustoku
from ortools.constraint_solver import pywrapcp
from ortools.sat.python import cp_model

from benchmarks.race import COMMAND, Entrant, Memory, Race
from clew.constraints import Problem, sudoku

ROWS = [range(start, start + 9) for start in range(0, 81, 9)]
COLUMNS = [range(start, 81, 9) for start in range(9)]
BOXES = [[top + left + cell // 3 * 9 + cell % 3 for cell in range(9)] for top in (0, 27, 54) for left in (0, 3, 6)]


def sat_solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver


def sudoku_by_sat(line):
    model, solver = cp_model.CpModel(), sat_solver()
    cells = [model.new_int_var(*((1, 9) if mark == "." else (int(mark),) * 2), "") for mark in line]
    for unit in ROWS + COLUMNS + BOXES:
        model.add_all_different(cells[cell] for cell in unit)
    solver.solve(model)
    return "".join(str(solver.value(cell)) for cell in cells)


def first_fail(solver, variables):
    return solver.Phase(variables, solver.CHOOSE_MIN_SIZE_LOWEST_MIN, solver.ASSIGN_MIN_VALUE)


def sudoku_by_cp(line):
    solver = pywrapcp.Solver("")
    cells = [solver.IntVar(1, 9) if mark == "." else solver.IntConst(int(mark)) for mark in line]
    for unit in ROWS + COLUMNS + BOXES:
        solver.Add(solver.AllDifferent([cells[cell] for cell in unit], False))
    solver.NewSearch(first_fail(solver, cells))
    solver.NextSolution()
    solution = "".join(str(cell.Value()) for cell in cells)
    solver.EndSearch()
    return solution


def sudoku_race(name, lines):
    """Each puzzle has one solution, so all must give the same digits."""
    solvers = {"clew": lambda line: sudoku(line).line, "rustoku": rustoku.solve}
    solvers |= {"OR-Tools CP": sudoku_by_cp, "CP-SAT": sudoku_by_sat}
    digits = lambda solutions: list("".join(solutions))  # noqa: E731
    entrants = {who: Entrant(lambda solve=solve: list(map(solve, lines)), digits) for who, solve in solvers.items()}
    return Race(f"Sudoku, {name} ({len(lines):,} puzzles)", 2, entrants)


def minimal_puzzle(chance):
    """Take clues from a random grid for as long as it stays the only solution."""
    marks = ["."] * 81
    for cell, digit in zip(chance.sample(range(81), 9), "123456789", strict=True):
        marks[cell] = digit
    line = sudoku("".join(marks)).line
    for cell in chance.sample(range(81), 81):
        fewer = f"{line[:cell]}.{line[cell + 1 :]}"
        line = fewer if sudoku(fewer).unique else line
    return line


def killer_cages(chance, largest):
    """Grow cages, none with a digit twice, over a random grid. Return each one's cells and their sum."""
    first_row = "".join(chance.sample("123456789", 9))
    digits, free, cages = list(map(int, sudoku(first_row + "." * 72).line)), set(range(81)), []
    while free:
        cage = [min(free)]
        for _ in range(chance.randint(largest // 2, largest) - 1):
            near = [cell for cell in sorted(free) if any(touch(cell, other) for other in cage)]
            if near := [cell for cell in near if all(digits[cell] != digits[other] for other in cage)]:
                cage.append(chance.choice(near))
        free -= set(cage)
        cages.append((cage, sum(digits[cell] for cell in cage)))
    return cages


def touch(one, other):
    return abs(one // 9 - other // 9) + abs(one % 9 - other % 9) == 1


def killer(cages):
    problem = Problem()
    cells = problem.variables(range(81), range(1, 10))
    for unit in ROWS + COLUMNS + BOXES + [cage for cage, _ in cages]:
        problem.all_different(cells[cell] for cell in unit)
    for cage, total in cages:
        problem.require(sum(cells[cell] for cell in cage) == total)
    return list(problem.solve().values())


def killer_by_sat(cages):
    model, solver = cp_model.CpModel(), sat_solver()
    cells = [model.new_int_var(1, 9, "") for _ in range(81)]
    for unit in ROWS + COLUMNS + BOXES + [cage for cage, _ in cages]:
        model.add_all_different(cells[cell] for cell in unit)
    for cage, total in cages:
        model.add(sum(cells[cell] for cell in cage) == total)
    solver.solve(model)
    return [solver.value(cell) for cell in cells]


def killer_race(chance, largest):
    """A puzzle may have several solutions, so the answers compared are each cage's sum and each unit's digits."""
    puzzles = [killer_cages(chance, largest) for _ in range(10)]

    def facts(grids):
        sums = [
            sum(grid[cell] for cell in cage) for grid, cages in zip(grids, puzzles, strict=True) for cage, _ in cages
        ]
        return sums + [len({grid[cell] for cell in unit}) for grid in grids for unit in ROWS + COLUMNS + BOXES]

    solvers = {"clew": killer, "CP-SAT": killer_by_sat}
    entrants = {who: Entrant(lambda solve=solve: list(map(solve, puzzles)), facts) for who, solve in solvers.items()}
    return Race(f"Killer Sudoku, cages of up to {largest} cells (10 puzzles)", 2, entrants)


def queens(size):
    problem = Problem()
    columns = problem.variables(range(size), range(size))
    for slope in -1, 0, 1:
        problem.all_different(column + slope * row for row, column in enumerate(columns))
    return problem.count()


class Tally(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self):
        self.solutions += 1


def queens_by_sat(size):
    model, solver, tally = cp_model.CpModel(), sat_solver(), Tally()
    columns = [model.new_int_var(0, size - 1, "") for _ in range(size)]
    for slope in -1, 0, 1:
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, tally)
    return tally.solutions


def queens_by_cp(size):
    solver = pywrapcp.Solver("")
    columns = [solver.IntVar(0, size - 1) for _ in range(size)]
    for slope in -1, 0, 1:
        solver.Add(solver.AllDifferent([(column + slope * row).Var() for row, column in enumerate(columns)], False))
    solver.Solve(first_fail(solver, columns), [solver.AllSolutionCollector()])
    return solver.Solutions()


def races(seed, data, scratch):
    chance = random.Random(seed)
    made = [minimal_puzzle(chance) for _ in range(200)]
    yield sudoku_race("random with no clue to spare", made)
    for name in ["top1465", "hardest1106"] if data else []:
        lines = (data / f"puzzles/sudoku-{name}.txt").read_text().splitlines()
        yield sudoku_race(name, [line for line in lines if len(line) == 81 and line[0] != "#"])
    for rival, count in ("CP-SAT", queens_by_sat), ("OR-Tools CP", queens_by_cp):
        entrants = {"clew": Entrant(partial(queens, 10)), rival: Entrant(partial(count, 10))}
        yield Race(f"Counting 10 queens, beside {rival}", 20, entrants)
    for largest in 4, 6:
        yield killer_race(chance, largest)
    for name, copies in ("few", 100), ("many", 5000):
        (scratch / name).write_text("".join(f"{line}\n" for line in made) * copies)
    many, few = ([COMMAND, "sudoku", scratch / name] for name in ("many", "few"))
    yield Memory("`clew sudoku` on a million puzzles", many, 10**6, "bytes a puzzle", 5, few)
