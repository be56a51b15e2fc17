"""`clew solve` and `clew generate`."""

import itertools
import os
import random
import sys
from pathlib import Path
from typing import Any, Literal

import click
import numpy as np

import clew
from clew import draw
from clew.cli import exit_code_of, options, steps
from clew.cli.printing import complain, say, say_fields, say_json, summary
from clew.errors import BadInput, ClewError, GaveUp, NoRoute
from clew.files.readers import kind_of
from clew.messages import count
from clew.spaces.mazes.pictures import is_picture

LARGEST_IN_TERMINAL = 100_000  # cells
FOR_THE_READER = "start", "goal", "crop", "floor", "page", "wall", "diagonal"
OUTCOMES = ".solved", ".no-route", ".reading"


@click.command()
@click.argument("files", metavar="MAZE... [OUTPUT]", type=options.FILE, nargs=-1, required=True)
@click.option("-o", "--output", type=options.FILE, help="Another way to give OUTPUT.")
@options.method
@options.point("--start", "Start here, and not where the maze suggests.")
@options.point("--goal", "End here.")
@click.option("--crop", metavar="X,Y,W,H", type=options.crop, help="Read only this part of a picture.")
@options.point("--floor", "A point of a picture that lies on a path.")
@click.option("--page", type=click.IntRange(1), help="The page of a PDF, from 1.")
@click.option("--wall", metavar="CHARACTERS", help="What stands for a wall in a text maze.")
@click.option("--diagonal", is_flag=True, help="In a text maze, let steps be diagonal too.")
@click.option("--explored", is_flag=True, help="Shade what the search expanded, from yellow (first) to teal (last).")
@click.option("--numbers", is_flag=True, help="Write the cost from the start in each cell of the route and the search.")
@click.option("--animate", type=options.FILE, metavar="OUT.gif", help="Also save the search as an animation.")
@click.option("--scale", type=click.IntRange(1), help="Pixels for each cell. By default small mazes are enlarged.")
@options.junctions
@steps.flag
@options.queue
@options.limit
@options.timeout
@options.as_json
def solve(files: tuple[Path, ...], output: Path | None, **settings: Any) -> int:
    """Solve a maze, or several, and draw the route from blue to red.

    The picture goes to OUTPUT (.png, .jpg, .svg, .html or an animated .gif), or to NAME.solved.png in this folder.
    A text maze is drawn in the terminal. If there is no route, the picture shows what each end can reach.
    If the ends or the walls are unclear, NAME.reading.png shows how the picture was read.

    \b
    Example: clew solve examples/maze.png
    """
    if len(files) == 2 and _is_output(*files):
        if output:
            raise BadInput("name the output once, with or without --output")
        files, output = files[:1], files[-1]
    reading = options.given(**{name: settings.pop(name) for name in FOR_THE_READER})
    if len(files) == 1:
        _solve(file := next(iter(files)), output, file.stem, reading, **settings)
        return 0
    if output or settings["animate"]:
        raise BadInput("several mazes cannot share one output; each goes to NAME.solved.png")
    worst = 0
    for file, stem in _stems(files).items():
        if not settings["as_json"]:
            say_fields([("maze", str(file))])
        try:
            _solve(file, None, stem, reading, **settings)
        except ClewError as error:
            reason = str(error).removeprefix(f"{file}: ")
            worst = max(worst, complain(f"{file}: {reason}", exit_code_of(error)))
    return worst


def _is_output(first: Path, second: Path) -> bool:
    """Tell `MAZE OUTPUT` from two mazes, so that `*.png` overwrites no picture that clew did not draw."""
    if not second.is_file() or (first.exists() and second.samefile(first)) or draw.is_signed(second):
        return True
    return not is_picture(second) and kind_of(second) != "maze"


def _stems(files: tuple[Path, ...]) -> dict[Path, str]:
    """Name the outputs of several mazes, so that none overwrites another, or an input that clew did not draw."""
    taken = {file.name.rsplit(".", 2)[0] for file in files if file.stem.endswith(OUTCOMES) and not _is_ours(file)}
    stems = {}
    for file in dict.fromkeys(files):
        choices = itertools.chain([file.stem], (f"{file.stem}-{number}" for number in itertools.count(2)))
        stems[file] = next(stem for stem in choices if stem not in taken)
        taken.add(stems[file])
    return stems


def _is_ours(file: Path) -> bool:
    return file.is_file() and draw.is_signed(file)


def _solve(
    file: Path,
    output: Path | None,
    stem: str,
    reading: dict[str, Any],
    *,
    explored: bool,
    numbers: bool,
    animate: Path | None,
    scale: int | None,
    junctions: bool,
    stepwise: bool,
    as_json: bool,
    **search: Any,
) -> None:
    _check_names(file, output, animate)
    kind: Literal["picture", "maze"] = "picture" if kind_of(file) == "picture" else "maze"
    maze = clew.read(file, kind, **reading)
    in_terminal = kind == "maze" and maze.cells.padded.size <= LARGEST_IN_TERMINAL
    pictured = bool(output or explored or numbers or scale or not in_terminal)
    picture = (output or _named(file, stem, "solved")) if pictured else None
    page, picture = (picture, None) if _is_page(picture) else (None, picture)
    for name in filter(None, (picture, animate)):
        draw.check_picture(maze, name, scale)
    traced = bool(explored or animate or (output and output.suffix.lower() == ".gif"))
    try:
        space = maze.junctions() if junctions else maze
        route = (
            steps.stepped_route(space, None, None, as_json, **options.given(**search))
            if stepwise
            else clew.route(space, trace=traced, **search)
        )
    except NoRoute as error:
        reason = str(error)  # keeping the error itself would keep the search's memory
    except (BadInput, GaveUp) as error:
        if kind != "picture" or not (maze.unclear or maze.doubts) or not (maze.candidates or maze.picture()):
            raise
        name = _show_reading(maze, _named(file, stem, "reading"), scale)
        raise type(error)(f"{name} shows how it was read; {error}") from None
    else:
        if picture:
            route.draw(picture, scale=scale, explored=explored, numbers=numbers)
        if page:
            route.save(page)
        if animate:
            draw.save_animation(route, animate, scale=scale)
        shown = _show_reading(maze, _named(file, stem, "reading"), scale) if maze.doubts else None
        _report(route, {"output": page or picture, "animation": animate, "reading": shown}, in_terminal, as_json)
        return
    raise NoRoute(reason + _show_parting(maze, picture and (output or _named(file, stem, "no-route")), scale))


def _show_reading(maze: clew.Maze, name: Path, scale: int | None) -> Path:
    draw.save_reading(maze, name, scale=scale)
    return name


def _check_names(file: Path, output: Path | None, animate: Path | None) -> None:
    options.protect(file, output, animate)
    if output and not _is_page(output):
        draw.check_name(output)
    if animate:
        draw.check_name(animate, (".gif",))
    if output and animate and output.resolve() == animate.resolve():
        raise BadInput(f"{output} is named twice; leave out --animate, since a .gif is animated anyway")


def _is_page(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() == ".html"


def _named(file: Path, stem: str, outcome: str) -> Path:
    name = Path(f"{stem}.{outcome}.png")
    options.protect(file, name)
    return name


def _report(route: clew.Route, files: dict[str, Path | None], in_terminal: bool, as_json: bool) -> None:
    drawing = isinstance(route.space, clew.Maze) and route.space.corridor_width > 1 and route.space.diagonal
    pixels = round(float(np.hypot(*np.diff(route, axis=0).T).sum())) if drawing else None
    if as_json:
        say_json(route.to_json() | {"pixels": pixels} | {what: name and str(name) for what, name in files.items()})
        return
    if in_terminal:
        text = draw.route_as_text(route, sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
        encoding = sys.stdout.encoding or "utf-8"  # a narrow one shows ? for a block, rather than failing
        click.echo(text.encode(encoding, "replace").decode(encoding) + "\n")
    on_cells = isinstance(route.space, clew.Grid)
    length = None if on_cells else f"{count(route.cost, 'step')} along {count(route.steps, 'corridor')}"
    names = [("picture" if what == "output" else what, str(name)) for what, name in files.items() if name]
    say_fields([*summary(route, length if pixels is None else count(pixels, "pixel")), *names])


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
