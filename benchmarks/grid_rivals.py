"""The table of rivals on grids. Each gets the cells in its own format beforehand, which is not timed."""

import math

import dijkstra3d
import dijkstra3d_rs
import nano_astar
import numpy as np
import pyastar2d
import semita
import tcod.path
from skimage.graph import MCP, MCP_Geometric
from w9_pathfinding import envs, pf

from benchmarks.race import Entrant


def path_cost(costs, charge="entry"):
    """Make a function that adds up a path of cells, whoever found it."""

    def cost(path):
        path = np.asarray(path, np.intp)
        cells, lengths = costs[tuple(path.T)].astype(float), np.linalg.norm(np.diff(path, axis=0), axis=1)
        return lengths @ (cells[1:] if charge == "entry" else (cells[1:] + cells[:-1]) / 2)

    return cost


def w9_grid(rows, diagonal=None):
    rule = getattr(envs.DiagonalMovement, diagonal or "never")
    return envs.Grid(rows, diagonal_movement=rule, diagonal_movement_cost_multiplier=math.sqrt(2))


def skimage_route(kind, costs, start, goal, diagonal):
    search = kind(costs, fully_connected=diagonal)
    search.find_costs([start], [goal])
    return search.traceback(goal)


def four_neighbours(costs, start, goal):
    """One route on a new grid, where a step costs the cell entered. w9-pathfinding's grid is built beforehand."""
    cost, is_open = path_cost(costs), np.isfinite(costs)
    floats, whole = costs.astype(np.float32), np.where(is_open, costs, 0).astype(np.int8)
    by_column, grid = np.asfortranarray(floats), w9_grid(np.where(is_open, costs, -1).tolist())
    runs = {
        "pyastar2d": lambda: pyastar2d.astar_path(floats, start, goal),
        "tcod": lambda: tcod.path.path2d(whole, start_points=[start], end_points=[goal], cardinal=1, diagonal=0),
        "dijkstra3d": lambda: dijkstra3d.dijkstra(by_column, start, goal, connectivity=4),
    }
    if whole.max() == 1:
        binary = np.asfortranarray(is_open)
        runs["dijkstra3d"] = lambda: dijkstra3d.binary_dijkstra(binary, start, goal, connectivity=4)
        walls = (~is_open).astype(np.uint8)
        runs["nano-astar"] = lambda: nano_astar.astar(walls, start, goal, heuristic="manhattan", diagonal=False)[0]
        finders = pf.BFS, pf.BiBFS, pf.AStar
    else:
        runs["scikit-image"] = lambda: skimage_route(MCP, costs, start, goal, False)
        runs["dijkstra3d-rs"] = lambda: dijkstra3d_rs.dijkstra(
            floats[..., None], (*start, 0), (*goal, 0), connectivity=6
        )
        finders = pf.Dijkstra, pf.BiDijkstra, pf.AStar
    entrants = {name: Entrant(run, lambda path: cost(from_the(start, path))) for name, run in runs.items()}
    for finder in finders:
        entrants[f"w9-pathfinding {finder.__name__}"] = Entrant(
            lambda finder=finder: finder(grid).find_path(start[::-1], goal[::-1]), lambda path: cost(np.fliplr(path))
        )
    return entrants


def tcod_route(whole, start, goal):
    """tcod's own `path2d` overestimates with diagonals, and so misses the best route. 3363/2378 stands for √2."""
    graph = tcod.path.CustomGraph(whole.shape)
    graph.add_edges(edge_map=[[3363, 2378, 3363], [2378, 0, 2378], [3363, 2378, 3363]], cost=whole)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder.path_to(goal)


def from_the(start, path):
    path = np.asarray(path)[:, : len(start)]
    return path if tuple(path[0]) == start else path[::-1]


def eight_neighbours(costs, start, goal, charge):
    """The same with diagonals of their true length, for the rivals that can charge a step this way."""
    cost = path_cost(costs, charge)
    if charge == "mean":
        doubles = costs.astype(float)
        return {
            "semita": Entrant(lambda: semita.cheapest_path(doubles, start, goal).tiles, cost),
            "scikit-image": Entrant(lambda: skimage_route(MCP_Geometric, costs, start, goal, True), cost),
        }
    whole, by_column, grid = (
        costs.astype(np.int32),
        np.asfortranarray(costs, np.float32),
        w9_grid(costs.tolist(), "always"),
    )
    return {
        "dijkstra3d": Entrant(
            lambda: dijkstra3d.dijkstra(
                by_column[..., None], (*start, 0), (*goal, 0), connectivity=18, anisotropy=(1, 1, 1)
            ),
            lambda path: cost(from_the(start, path)),
        ),
        "tcod": Entrant(lambda: tcod_route(whole, start, goal), cost),
        "w9-pathfinding": Entrant(
            lambda: pf.BiDijkstra(grid).find_path(start[::-1], goal[::-1]), lambda path: cost(np.fliplr(path))
        ),
    }
