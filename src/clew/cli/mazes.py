"""`clew solve` and `clew generate`."""

import random
import sys
from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.printing import say, say_fields, say_json, summary
from clew.draw import route_as_text
from clew.grids.cells import Cell
from clew.reading import kind_of
from clew.speech import count

LARGEST_IN_TERMINAL = 100_000  # cells


@click.command()
@click.argument("file", metavar="MAZE", type=options.FILE)
@click.argument("output", type=options.FILE, required=False)
@options.method
@options.point("--start", "Start here, and not where the maze suggests.")
@options.point("--goal", "End here.")
@click.option("--wall", metavar="CHARACTER", help="What stands for a wall in a text maze.")
@click.option("--junctions", is_flag=True, help="Search the graph of corners and junctions instead of every cell.")
@options.queue
@click.option("--scale", type=click.IntRange(1), help="Pixels for each cell. By default small mazes are enlarged.")
@options.limit
@options.timeout
@options.as_json
def solve(
    file: Path,
    output: Path | None,
    start: Cell | None,
    goal: Cell | None,
    wall: str | None,
    junctions: bool,
    scale: int | None,
    as_json: bool,
    **search: Any,
) -> None:
    """Solve a maze, and draw the route from blue to red.

    A picture goes to OUTPUT, or to NAME.solved.png in the current folder. A text maze is drawn in the terminal.

    \b
    Example: clew solve examples/maze.png
    """
    kind = "picture" if kind_of(file) == "picture" else "maze"
    maze = clew.read(file, kind, **options.given(start=start, goal=goal, wall=wall))
    in_terminal = kind == "maze" and maze.size <= LARGEST_IN_TERMINAL
    if output is None and not in_terminal:
        output = Path(f"{file.stem}.solved.png")
    options.protect(file, output)
    route = clew.route(maze.junctions() if junctions else maze, **search)
    if output is not None:
        route.draw(output, scale=scale)
    if as_json:
        say_json(route.to_json() | {"output": output and str(output)})
        return
    if in_terminal:
        click.echo(route_as_text(route, sys.stdout.isatty()) + "\n")
    length = f"{count(route.cost, 'step')} along {count(route.steps, 'corridor')}" if junctions else None
    say_fields([*summary(route, length), *([("picture", str(output))] if output else [])])


@click.command()
@click.argument("width", type=int)
@click.argument("height", type=int)
@click.argument("output", type=options.FILE)
@click.option("--seed", type=int, help="The same seed gives the same maze.")
@click.option("--braid", type=float, default=0, metavar="SHARE", help="Open this share of dead ends, from 0 to 1.")
@click.option("--scale", type=click.IntRange(1), default=1, help="Pixels for each cell.")
@options.as_json
def generate(width: int, height: int, output: Path, seed: int | None, braid: float, scale: int, as_json: bool) -> None:
    """Make a maze of WIDTH x HEIGHT cells, walls included, as a picture or as a .txt file.

    \b
    Example: clew generate 41 31 new.png --seed 7 --braid 0.2
    """
    seed = random.randrange(10**9) if seed is None else seed
    clew.Maze.generate(width, height, seed=seed, braid=braid).save(output, scale)
    if as_json:
        say_json({"width": width, "height": height, "seed": seed, "braid": braid, "output": str(output)})
    else:
        say(f"wrote {output}: a {'braided' if braid else 'perfect'} maze of {width} x {height} cells, from seed {seed}")
