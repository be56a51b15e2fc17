"""Options that mean the same in every command that has them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from clew.errors import BadInput
from clew.files.output import check_place
from clew.messages import quote
from clew.spaces.grids.coordinates import parse_point

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
method = click.option(
    "-m",
    "--method",
    default="auto",
    metavar="METHOD",
    help="breadthfirst, depthfirst, leftturn, greedy, dijkstra, astar, bidirectional, bellmanford, topological, jps "
    "or hierarchy. The default, auto, is the fastest that is exact.",
)
queue = click.option("--queue", metavar="QUEUE", help="heap, buckets or fibonacci.")
limit = click.option("--limit", type=float, help="Look no further than this cost.")
junctions = click.option(
    "--junctions", is_flag=True, help="Search a maze's graph of corners and junctions instead of every cell."
)
timeout = click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long.")
guess = click.option("--guess", help="A guess that the space offers, such as euclidean.")
avoid = click.option(
    "--avoid",
    multiple=True,
    metavar="NODE",
    help="Stay out of this node or, on a street map, this street or .geojson file of shapes. May be repeated.",
)


def output(formats: str) -> Callable[[Command], Command]:
    """Make the option that names the output file."""
    return click.option("-o", "--output", type=FILE, help=f"Save the answer as {formats}.")


def crop(typed: str) -> tuple[int, ...]:
    """Turn X,Y,WIDTH,HEIGHT into (row, column, height, width)."""
    parts = typed.replace(",", " ").split()
    if len(parts) != 4 or not all(part.isdecimal() and len(part) < 20 for part in parts):
        raise BadInput(f"{quote(typed)} is not a crop: write whole numbers as X,Y,WIDTH,HEIGHT, such as 40,60,500,500")
    x, y, width, height = map(int, parts)
    return y, x, height, width


def point(name: str, text: str) -> Callable[[Command], Command]:
    """Make an option that takes X,Y and gives (row, column)."""
    return click.option(name, metavar="X,Y", help=text, callback=lambda _, __, typed: typed and parse_point(typed))


def output_either_way(command: Command) -> Command:
    """Let a command take the name of its output as its last argument or, like every other command, after `-o`."""

    def settle(context: click.Context, _: click.Parameter, last: Path | None) -> Path | None:
        flagged: Path | None = context.meta["output"]
        if last and flagged:
            raise BadInput("name the output once, with or without --output")
        return last or flagged

    flag = click.option(
        "-o",
        "--output",
        "flagged",
        type=FILE,
        is_eager=True,
        expose_value=False,
        callback=lambda context, _, name: context.meta.update(output=name),
        help="Another way to give OUTPUT.",
    )
    return click.argument("output", type=FILE, required=False, callback=settle)(flag(command))


def given(**options: Any) -> dict[str, Any]:
    """Return the options that were typed."""
    return {name: value for name, value in options.items() if value is not None and value is not False and value != ()}


def protect(source: Path, *outputs: Path | None) -> None:
    """Refuse to write where no file can be, or over the input under whatever name."""
    for output in filter(None, outputs):
        check_place(output)
        if output.exists() and source.exists() and output.samefile(source):
            raise BadInput(f"{output} is the input; choose another name for the output")
