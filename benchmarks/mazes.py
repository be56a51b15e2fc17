"""Mazes and weighted grids, from an array or a picture to one route."""

import re
import sys

import numpy as np

import clew
from benchmarks import grid_rivals
from benchmarks.race import COMMAND, Entrant, Memory, Race, process

SCRIPT = """
import sys
import numpy as np
import pyastar2d
from PIL import Image

image = Image.open(sys.argv[1])
light = np.asarray(image.convert("L")) > 127
start, goal = (0, light[0].argmax()), (len(light) - 1, light[-1].argmax())
path = pyastar2d.astar_path(np.where(light, np.float32(1), np.float32(np.inf)), start, goal)
canvas = light.astype(np.uint8)
canvas[path[:, 0], path[:, 1]] = 2
solved = Image.fromarray(canvas)
solved.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
solved.%s
print(len(path) - 1, "steps")
"""
SAVING = {
    "saving RGB with Pillow's defaults": 'convert("RGB").save(sys.argv[2])',
    "saving as clew does": "save(sys.argv[2], compress_level=1)",
}


def steps_in(output):
    return int(re.search(r"([\d,]+) steps", output)[1].replace(",", ""))


def array_to_route(name, maze):
    cells, start, goal = maze.open.copy(), maze.start, maze.goal
    ours = Entrant(lambda: np.asarray(clew.route(cells, start, goal)), lambda path: len(path) - 1)
    rivals = grid_rivals.four_neighbours(np.where(cells, 1, np.inf), start, goal)
    return Race(f"Boolean array to route, {name}", 10, {"clew": ours} | rivals)


def corner_to_corner(costs, diagonal, charge):
    start, goal = (0, 0), (len(costs) - 1, len(costs) - 1)
    ours = Entrant(
        lambda: np.asarray(clew.route(clew.Grid(costs, diagonal, charge=charge), start, goal)),
        grid_rivals.path_cost(costs, charge),
    )
    rivals = (
        grid_rivals.eight_neighbours(costs, start, goal, charge)
        if diagonal
        else grid_rivals.four_neighbours(costs, start, goal)
    )
    work = f"Corner to corner, {len(costs)}² costs from 1 to 10, {8 if diagonal else 4} neighbours, {charge}"
    return Race(
        work, 3, {"clew": ours} | rivals, tolerance=1e-4
    )  # dijkstra3d adds in float32, and tcod rounds the diagonal


def races(seed, data, scratch):
    for side, braid in (2001, 0), (2001, 0.3), (4001, 0.05):
        yield array_to_route(f"{side}², braid {braid}", clew.Maze.generate(side, side, seed=seed, braid=braid))
    for picture in sorted(data.glob("mazes/*k.png")) if data else []:
        yield array_to_route(picture.name, clew.read(picture))

    costs = np.random.default_rng(seed).integers(1, 11, (2000, 2000)).astype(np.float32)
    for diagonal, charge in (False, "entry"), (True, "entry"), (True, "mean"):
        yield corner_to_corner(costs, diagonal, charge)

    maze, solved = scratch / "maze.png", scratch / "solved.png"
    ours = process(COMMAND, "solve", maze, "-o", solved, answer=steps_in)
    clew.Maze.generate(2001, 2001, seed=seed).save(maze)
    for name, saving in SAVING.items():
        script = process(sys.executable, "-c", SCRIPT % saving, maze, solved, answer=steps_in)
        yield Race(f"`clew solve`, 2001², beside a script {name}", 2, {"clew": ours, "Pillow and pyastar2d": script})

    clew.Maze.generate(11, 11, seed=seed).save(maze)
    imports = process(sys.executable, "-c", "import numpy, PIL.Image")
    entrants = {"clew": process(COMMAND, "solve", maze, "-o", solved), "importing NumPy and Pillow": imports}
    yield Race("`clew solve`, 11²", 1 / 1.6, entrants)

    clew.Maze.generate(10001, 10001, seed=seed).save(maze)
    yield Memory(
        "`clew solve`, 10,001², peak memory", [COMMAND, "solve", maze, "-o", solved], 10001**2, "bytes a pixel", 6
    )
