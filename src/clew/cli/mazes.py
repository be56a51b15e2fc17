"""`clew solve` and `clew generate`."""

import os
import random
import sys
from pathlib import Path
from typing import Any, Literal

import click

import clew
from clew import draw
from clew.cli import options
from clew.cli.printing import say, say_fields, say_json, summary
from clew.errors import BadInput, NoRoute
from clew.files.readers import kind_of
from clew.messages import count
from clew.spaces.grids.cells import Cell

LARGEST_IN_TERMINAL = 100_000  # cells


@click.command()
@click.argument("file", metavar="MAZE", type=options.FILE)
@options.output_either_way
@options.method
@options.point("--start", "Start here, and not where the maze suggests.")
@options.point("--goal", "End here.")
@click.option("--wall", metavar="CHARACTERS", help="What stands for a wall in a text maze.")
@click.option("--diagonal", is_flag=True, help="In a text maze, let steps be diagonal too.")
@click.option("--explored", is_flag=True, help="Shade what the search expanded, from yellow (first) to teal (last).")
@click.option("--animate", type=options.FILE, metavar="OUT.gif", help="Also save the search as an animation.")
@click.option("--scale", type=click.IntRange(1), help="Pixels for each cell. By default small mazes are enlarged.")
@click.option("--junctions", is_flag=True, help="Search the graph of corners and junctions instead of every cell.")
@options.queue
@options.limit
@options.timeout
@options.as_json
def solve(
    file: Path,
    output: Path | None,
    start: Cell | None,
    goal: Cell | None,
    wall: str | None,
    diagonal: bool,
    explored: bool,
    animate: Path | None,
    scale: int | None,
    junctions: bool,
    as_json: bool,
    **search: Any,
) -> None:
    """Solve a maze, and draw the route from blue to red.

    The picture goes to OUTPUT (.png, .jpg, .svg or an animated .gif), or to NAME.solved.png in the current folder.
    A text maze is drawn in the terminal. If there is no route, the picture shows what each end can reach.

    \b
    Example: clew solve examples/maze.png
    """
    _check_names(file, output, animate)
    kind: Literal["picture", "maze"] = "picture" if kind_of(file) == "picture" else "maze"
    maze = clew.read(file, kind, **options.given(start=start, goal=goal, wall=wall, diagonal=diagonal))
    in_terminal = kind == "maze" and maze.cells.padded.size <= LARGEST_IN_TERMINAL
    pictured = bool(output or explored or scale or not in_terminal)
    picture = (output or _named_after(file, "solved")) if pictured else None
    for name in filter(None, (picture, animate)):
        draw.check_picture(maze, name, scale)
    traced = bool(explored or animate or (output and output.suffix.lower() == ".gif"))
    try:
        route = clew.route(maze.junctions() if junctions else maze, trace=traced, **search)
    except NoRoute as error:
        reason = str(error)  # keeping the error itself would keep the search's memory
    else:
        if picture:
            route.draw(picture, scale=scale, explored=explored)
        if animate:
            draw.save_animation(route, animate, scale=scale)
        _report(route, picture, animate, in_terminal, as_json)
        return
    raise NoRoute(reason + _show_parting(maze, picture and (output or _named_after(file, "no-route")), scale))


def _check_names(file: Path, output: Path | None, animate: Path | None) -> None:
    options.protect(file, output, animate)
    if output:
        draw.check_name(output)
    if animate:
        draw.check_name(animate, (".gif",))
    if output and animate and output.resolve() == animate.resolve():
        raise BadInput(f"{output} is named twice; leave out --animate, since a .gif is animated anyway")


def _named_after(file: Path, outcome: str) -> Path:
    name = Path(f"{file.stem}.{outcome}.png")
    options.protect(file, name)
    return name


def _report(route: clew.Route, picture: Path | None, animation: Path | None, in_terminal: bool, as_json: bool) -> None:
    if as_json:
        say_json(route.to_json() | {"output": picture and str(picture), "animation": animation and str(animation)})
        return
    if in_terminal:
        text = draw.route_as_text(route, sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
        encoding = sys.stdout.encoding or "utf-8"  # a narrow one shows ? for a block, rather than failing
        click.echo(text.encode(encoding, "replace").decode(encoding) + "\n")
    on_cells = isinstance(route.space, clew.Grid)
    length = None if on_cells else f"{count(route.cost, 'step')} along {count(route.steps, 'corridor')}"
    files = [(what, str(name)) for what, name in (("picture", picture), ("animation", animation)) if name]
    say_fields([*summary(route, length), *files])


def _show_parting(maze: clew.Maze, picture: Path | None, scale: int | None) -> str:
    """Draw what each end can reach, and return what there is to add to the news that no route exists."""
    parting = draw.parting_of(maze)
    if parting is None:  # only the limit stood in the way
        return ""
    near, far = map(maze.codec.format, parting.closest_nodes)
    closest = f"; the two sides come closest at {near} and {far}"
    if picture is None:
        return closest
    draw.save_parting(parting, picture, scale=scale)
    return f"{closest}; see {picture}"


@click.command()
@click.argument("width", type=int)
@click.argument("height", type=int)
@options.output_either_way
@click.option("--seed", type=int, help="The same seed gives the same maze.")
@click.option("--braid", type=float, default=0, metavar="SHARE", help="Open this share of dead ends, from 0 to 1.")
@click.option("--scale", type=click.IntRange(1), default=1, help="Pixels for each cell.")
@options.as_json
def generate(
    width: int, height: int, output: Path | None, seed: int | None, braid: float, scale: int, as_json: bool
) -> None:
    """Make a maze of WIDTH x HEIGHT cells, walls included, as a picture or as a .txt file.

    \b
    Example: clew generate 41 31 new.png --seed 7 --braid 0.2
    """
    if output is None:
        raise BadInput("name the file to write, such as maze.png, after WIDTH and HEIGHT")
    draw.check_maze_output(output, (width, height), scale)
    seed = random.randrange(10**9) if seed is None else seed
    clew.Maze.generate(width, height, seed=seed, braid=braid).save(output, scale)
    if as_json:
        say_json({"width": width, "height": height, "seed": seed, "braid": braid, "output": str(output)})
    else:
        say(f"wrote {output}: a {'braided' if braid else 'perfect'} maze of {width} x {height} cells, from seed {seed}")
