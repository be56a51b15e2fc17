"""Grids with an index: what it takes to make one, and what it saves."""

import numpy as np
import pyastar2d

import clew
from benchmarks.agents import trips
from benchmarks.grid_rivals import path_cost
from benchmarks.grids import caves, rooms, rubble
from benchmarks.race import Entrant, Race, best_time

QUERIES = 200


def scenario_pairs(path, cells, chance):
    rows = [line.split()[4:8] for line in path.with_suffix(".map.scen").read_text().splitlines()[1:] if line.strip()]
    pairs = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in chance.permutation(np.array(rows, int)).tolist()]
    return [(start, goal) for start, goal in pairs if cells[start] and cells[goal]][:QUERIES]


def routes_on(grid, pairs, cost):
    return Entrant(
        lambda: [np.asarray(clew.route(grid, *pair)) for pair in pairs], lambda paths: list(map(cost, paths))
    )


def preparing(name, grid, scratch):
    """Its size is that of its file, and of the tables that are made afresh when that is read."""
    seconds, _ = best_time(Entrant(lambda: clew.prepare(grid), lambda prepared: 0))
    prepared = clew.prepare(grid)
    prepared.save(scratch / "grid.clew")
    tables = 5.5 * grid.open.size * (prepared.binding.transitions.subgoal_index is not None)
    size = ((scratch / "grid.clew").stat().st_size + tables) / grid.open.sum()
    return (
        f"Preparing {name}",
        f"{seconds:.2g} s, {size:.0f} bytes an open cell",
        "2 s, 100 bytes",
        seconds < 2 and size < 100,
    )


def game_map(name, grid, pairs, group, scratch):
    cost, prepared = path_cost(grid.costs), clew.prepare(grid)
    entrants = {"clew": routes_on(prepared, pairs, cost), "clew, not prepared": routes_on(grid, pairs, cost)}
    yield Race(f"{len(pairs)} routes, {name}", 1, entrants, group=(f"Geometric mean, {group}", 5))
    if grid.shape == (512, 512):
        yield preparing(name, grid, scratch)


def weighted(chance):
    costs = chance.integers(1, 11, (256, 256)).astype(np.float32)
    pairs, cost = list(zip(*trips(costs > 0, QUERIES, chance), strict=True)), path_cost(costs)
    entrants = {
        "clew": routes_on(clew.prepare(clew.Grid(costs, charge="entry")), pairs, cost),
        "pyastar2d": Entrant(
            lambda: [pyastar2d.astar_path(costs, *pair) for pair in pairs], lambda paths: list(map(cost, paths))
        ),
    }
    return Race(f"{QUERIES} routes on a 256² weighted map, prepared", 20, entrants)


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    yield weighted(chance)
    yield preparing("a 512² weighted map", clew.Grid(chance.integers(1, 11, (512, 512))), scratch)
    for make in caves, rooms, rubble:
        cells = make(chance)
        pairs = list(zip(*trips(cells, QUERIES, chance), strict=True))
        yield from game_map(f"generated {make.__name__}", clew.Grid(cells, True), pairs, "generated maps", scratch)
    for path in sorted(data.glob("movingai/*.map")) if data else []:
        grid = clew.read(path)
        yield from game_map(path.name, grid, scenario_pairs(path, grid.open, chance), "MovingAI maps", scratch)
