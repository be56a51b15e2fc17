"""Game maps and cost surfaces."""

import sys
from concurrent.futures import ThreadPoolExecutor

import dijkstra3d
import dijkstra3d_rs
import nano_astar
import numpy as np
import semita
import tcod.path
from scipy import ndimage
from skimage.graph import MCP, MCP_Geometric
from w9_pathfinding import pf

import clew
from benchmarks import grid_rivals
from benchmarks.race import Entrant, Memory, Race

QUERIES = 25


def caves(chance):
    return ndimage.gaussian_filter(chance.random((512, 512)), 7) > 0.497


def rooms(chance):
    cells = np.ones((512, 512), bool)
    cells[::16] = cells[:, ::16] = False
    corners = np.mgrid[16:512:16, 0:512:16].reshape(2, -1)
    cells[corners[0], corners[1] + chance.integers(1, 16, corners.shape[1])] = True
    cells[corners[1] + chance.integers(1, 16, corners.shape[1]), corners[0]] = True
    return cells


def rubble(chance):
    return chance.random((512, 512)) > 0.2


def game_map(name, cells, pairs, group):
    """Eight neighbours and no cut corners. pyastar2d has no such rule, so it cannot enter."""
    grid = clew.Grid(cells, diagonal=True)
    theirs = grid_rivals.w9_grid(np.where(cells, 1, -1).tolist(), "only_when_no_obstacle")
    # tcod's own graph cuts corners, so each diagonal gets the condition that it does not.
    graph, whole, padded = tcod.path.CustomGraph(cells.shape), cells.astype(np.int8), np.pad(cells, 1)
    graph.add_edges(edge_map=[[0, 2378, 0], [2378, 0, 2378], [0, 2378, 0]], cost=whole)
    for down, across in (-1, -1), (-1, 1), (1, -1), (1, 1):
        beside = np.roll(padded, -down, 0) & np.roll(padded, -across, 1)
        graph.add_edge((down, across), 3363, cost=whole, condition=beside[1:-1, 1:-1].astype(np.int8))
    graph.set_heuristic(cardinal=2378, diagonal=3363)

    def with_tcod(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    def with_w9(finder):
        return lambda start, goal: finder.find_path(start[::-1], goal[::-1])

    cells, walls = np.ascontiguousarray(cells), (~cells).astype(np.uint8)
    finders = {
        "clew": lambda start, goal: np.asarray(clew.route(grid, start, goal)),
        "semita": lambda start, goal: semita.cheapest_path(cells, start, goal).tiles,
        "nano-astar": lambda start, goal: nano_astar.astar(walls, start, goal, heuristic="octile", diagonal=True)[0],
        "w9-pathfinding AStar": with_w9(pf.AStar(theirs)),
        "w9-pathfinding BiAStar": with_w9(pf.BiAStar(theirs)),
        "tcod": with_tcod,
    }

    def lengths(paths):
        return [np.linalg.norm(np.diff(path, axis=0), axis=1).sum() for path in paths]

    entrants = {
        label: Entrant(lambda find=find: [find(*pair) for pair in pairs], lengths) for label, find in finders.items()
    }
    return Race(
        f"{len(pairs)} routes, {name}",
        4 if name == "arena.map" else 2,
        entrants,
        1e-5,
        (f"Geometric mean, {group}", 20),
    )


def scenario(path, chance):
    cells = clew.read(path).open
    rows = [line.split()[4:8] for line in path.with_suffix(".map.scen").read_text().splitlines()[1:] if line.strip()]
    pairs = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in chance.permutation(np.array(rows, int)).tolist()]
    pairs = [(start, goal) for start, goal in pairs if start != goal and cells[start] and cells[goal]]
    return game_map(path.name, cells, pairs[:QUERIES], "MovingAI maps")


def surface(shape, diagonal, chance):
    """Without diagonals a step costs the cell entered, which all rivals can do; with them, the mean of two cells."""
    costs, source = chance.integers(1, 11, shape).astype(np.float32), tuple(side // 2 for side in shape)
    rules = {"diagonal": True, "cut_corners": True} if diagonal else {"charge": "entry"}

    def sampled(field):
        return np.asarray(field).reshape(shape).flat[::997]

    def with_tcod(whole):
        field = tcod.path.maxarray(shape, np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, whole, 1, 0, out=field)

    runs = {"clew": lambda: np.asarray(clew.distances(clew.Grid(costs, **rules), source))}
    if diagonal:
        if len(shape) == 2:
            doubles = costs.astype(float)
            runs["semita"] = lambda: semita.cheapest_paths_from(doubles, source).costs
        runs["scikit-image"] = lambda: MCP_Geometric(costs).find_costs([source])[0]
    else:
        by_column, whole = np.asfortranarray(costs), costs.astype(np.int8)
        runs["dijkstra3d"] = lambda: dijkstra3d.distance_field(by_column, source, connectivity=2 * len(shape))
        if len(shape) == 3:
            runs["dijkstra3d-rs"] = lambda: dijkstra3d_rs.distance_field(by_column, source, connectivity=6)
        if costs.size < 10**7:
            runs["scikit-image"] = lambda: MCP(costs, fully_connected=False).find_costs([source])[0] - costs[source]
            if len(shape) == 2:
                runs["tcod"] = lambda: with_tcod(whole)
    neighbours = 3 ** len(shape) - 1 if diagonal else 2 * len(shape)
    work = f"Cost surface, {shape[0]}{'²³'[len(shape) - 2]}, {neighbours} neighbours"
    return Race(work, 3, {name: Entrant(run, sampled) for name, run in runs.items()}, 1e-6)


def small(chance):
    cells = chance.random((32, 32)) > 0.2
    cells[:2, :2] = cells[-2:, -2:] = True
    grid, costs = clew.Grid(cells), np.where(cells, 1, np.inf)
    ours = Entrant(lambda: np.asarray(clew.route(grid, (0, 0), (31, 31))), lambda path: len(path) - 1)
    return Race(
        "One route on a ready 32² grid", 2, {"clew": ours} | grid_rivals.four_neighbours(costs, (0, 0), (31, 31))
    )


def two_threads(chance):
    grid = clew.Grid(chance.uniform(1, 10, (400, 400)), diagonal=True)
    pairs = [tuple(map(tuple, pair)) for pair in chance.integers(400, size=(40, 2, 2)).tolist()]

    def on(threads):
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda pair: clew.route(grid, *pair).cost, pairs))

    return Race(
        "40 routes on two threads", 1.7, {"clew": Entrant(lambda: on(2)), "clew on one thread": Entrant(lambda: on(1))}
    )


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    yield small(chance)
    yield two_threads(chance)
    for make in caves, rooms, rubble:
        cells = make(chance)
        parts = ndimage.label(cells)[0]
        places = chance.choice(np.argwhere(parts == np.bincount(parts[cells]).argmax()), (QUERIES, 2), replace=False)
        yield game_map(
            f"generated {make.__name__}", cells, [tuple(map(tuple, pair)) for pair in places.tolist()], "generated maps"
        )
    for path in sorted(data.glob("movingai/*.map")) if data else []:
        yield scenario(path, chance)
    for shape, diagonal in (
        ((1000,) * 2, False),
        ((1000,) * 2, True),
        ((100,) * 3, False),
        ((64,) * 3, True),
        ((256,) * 3, False),
        ((8000,) * 2, False),
    ):
        yield surface(shape, diagonal, chance)
    grid = "import clew, numpy as np; c = np.ones((4000, 4000), 'f4'); c[::2] = 3; g = clew.Grid(c); clew.distances"
    search = [sys.executable, "-c", grid + "(g, (0, 0))"]
    yield Memory(
        "Cost surface, 4000², memory beyond the costs",
        search,
        4000**2,
        "bytes a cell",
        16,
        [sys.executable, "-c", grid],
    )
