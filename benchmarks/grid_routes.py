"""Routes on grids with more than walls: weights, hexagons, cells to avoid, and lines at any angle."""

import sys
from itertools import pairwise

import numpy as np
import pyastar2d
from scipy import ndimage
from w9_pathfinding import envs, pf

import clew
from benchmarks.agents import trips
from benchmarks.grid_rivals import path_cost
from benchmarks.grids import caves
from benchmarks.race import Entrant, Figure, Race, best_time, peak_bytes

ACROSS_THE_WAREHOUSE = (-13, -23), (13, 23)
SIDE = 1620  # ten times the cells of a 512² map
FIRST, LAST = (0, 0), (SIDE - 1, SIDE - 1)
AT_SIZE = {
    "distances on hexagons": lambda cells, places: clew.distances(clew.Grid(cells, hex="odd-r"), FIRST),
    "distances with 1,000 links": lambda cells, places: clew.distances(
        clew.Grid(cells, links=dict.fromkeys(pairwise(places), 5)), FIRST
    ),
    "a route with turn costs": lambda cells, places: clew.route(clew.Grid(cells, turn_cost=2), FIRST, LAST),
    "a route at any angle": lambda cells, places: clew.route(cells, FIRST, LAST, any_angle=True),
    "a corridor": lambda cells, places: clew.corridor(cells, FIRST, LAST),
    "1,001 territories": lambda cells, places: clew.distances(cells, set(places)).territories,
}


def pairs_in(cells, count, chance):
    return list(zip(*trips(cells, count, chance), strict=True))


def each_of(pairs, find, cost):
    return Entrant(lambda: [find(*pair) for pair in pairs], lambda paths: list(map(cost, paths)))


def by_clew(grid):
    return lambda start, goal: np.asarray(clew.route(grid, start, goal))


def weighted(name, costs, chance):
    costs = costs.astype(np.float32)
    pairs, cost = pairs_in(costs > 0, 50, chance), path_cost(costs)
    entrants = {
        "clew": each_of(pairs, by_clew(clew.Grid(costs, charge="entry")), cost),
        "pyastar2d": each_of(pairs, lambda *pair: pyastar2d.astar_path(costs, *pair), cost),
    }
    return Race(f"50 routes on a 256² weighted map, {name}", 3, entrants)


def patchy(chance):
    """Plain, wood, swamp and hills, in patches."""
    ground = ndimage.gaussian_filter(chance.random((256, 256)), 4)
    return np.array([1, 2, 3, 5])[np.digitize(ground, np.quantile(ground, [0.4, 0.7, 0.9]))]


def hexagons(name, costs, chance):
    """A wall costs -1, as w9-pathfinding has it."""
    pairs, theirs = pairs_in(costs > 0, 50, chance), envs.HexGrid(costs.tolist(), layout=envs.HexLayout.odd_r)

    def cost(path):
        return costs[tuple(np.asarray(path)[1:].T)].sum()

    entrants = {"clew": each_of(pairs, by_clew(clew.Grid(costs, wall=-1, charge="entry", hex="odd-r")), cost)}
    for kind in (pf.AStar, pf.BiAStar, pf.BiDijkstra) + (pf.BiBFS,) * int(costs.max() == 1):
        entrants[f"w9-pathfinding {kind.__name__}"] = each_of(
            [(start[::-1], goal[::-1]) for start, goal in pairs],
            kind(theirs).find_path,
            lambda path: cost(np.fliplr(path)),
        )
    return Race(f"50 routes on 256² hexagons, {name}", 5, entrants)


def avoiding(name, cells, chance):
    """Other units stand on 300 cells: the same for all routes, as in one tick of a game, and then others for each."""
    grid = clew.Grid(cells, True)
    units = trips(cells, 300, chance)[0]
    changed = grid.with_cells(units)
    pairs = pairs_in(changed.open, 200, chance)
    crowds = dict(zip(pairs, (units[:place] + units[place + 1 :] for place in range(len(pairs))), strict=True))

    def race(work, ours, theirs):
        entrants = {
            label: each_of(pairs, lambda *pair, find=find: find(pair).nodes, len)
            for label, find in (("clew", ours), ("clew after with_cells", theirs))
        }
        return Race(f"200 routes that avoid {work}, {name}", 1 / 1.5, entrants)

    yield race(
        "the same 300 cells", lambda pair: clew.route(grid, *pair, avoid=units), lambda pair: clew.route(changed, *pair)
    )
    yield race(
        "300 cells each",
        lambda pair: clew.route(grid, *pair, avoid=crowds[pair]),
        lambda pair: clew.route(grid.with_cells(crowds[pair]), *pair),
    )


def any_angle(path):
    """The time includes making the map's tables."""
    grid = clew.read(path)
    line = Entrant(lambda: clew.route(grid.but(), *ACROSS_THE_WAREHOUSE, any_angle=True), lambda route: route.cost)
    seconds, _ = best_time(line)
    return f"A first route at any angle across {path.name}", f"{1000 * seconds:.3g} ms", "45 ms", seconds < 0.045


def large_map():
    """Return blocks of wall, and some open cells."""
    chance = np.random.default_rng(1)
    blocks = chance.random((SIDE // 10, SIDE // 10)) > 0.2
    blocks[:3, :3] = blocks[-3:, -3:] = True
    places = 10 * chance.choice(np.argwhere(blocks), 1001, replace=False)
    return blocks.repeat(10, 0).repeat(10, 1), list(map(tuple, places.tolist()))


def at_size(name):
    def measure():
        given = large_map()
        seconds, _ = best_time(Entrant(lambda: AT_SIZE[name](*given), lambda result: 0))
        setting = "from benchmarks.grid_routes import *; given = large_map()"
        before, after = (
            peak_bytes([sys.executable, "-c", code]) for code in (setting, f"{setting}; AT_SIZE[{name!r}](*given)")
        )
        return f"{seconds:.2g} s, {(after - before) / SIDE**2:.0f} bytes a cell"

    return Figure(f"{SIDE}² cells, {name}", measure)


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    noise, patches, cave = chance.integers(1, 11, (256, 256)), patchy(chance), caves(chance)
    yield weighted("noise", noise, chance)
    yield weighted("patches", patches, chance)
    yield hexagons("caves", np.where(cave[:256, :256], 1, -1), chance)
    yield hexagons("rubble", np.where(chance.random((256, 256)) > 0.25, 1, -1), chance)
    yield hexagons("patches", patches, chance)
    yield from avoiding("generated caves", cave, chance)
    if data:
        yield from avoiding("Berlin_0_256.map", clew.read(data / "movingai/Berlin_0_256.map").open, chance)
        yield any_angle(data / "terrain/warehouse.yaml")
    yield from map(at_size, AT_SIZE)
