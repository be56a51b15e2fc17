"""`clew slide`."""

import os
import re
import textwrap
from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.printing import say_fields, say_json
from clew.errors import BadInput
from clew.files.output import format_of
from clew.files.text import read_text
from clew.messages import count
from clew.spaces.puzzles.boards import read_board
from clew.spaces.puzzles.puzzle import Puzzle

SEVERAL_TILES = re.compile(r"\W*(\d+|[_xX])[\s,;/|]+[\d_]")  # how typed tiles begin, and a file's name does not


@click.command()
@click.argument("words", metavar="BOARD", nargs=-1, required=True)
@click.option("--goal", metavar="BOARD", help="By default the tiles in order, with the blank last.")
@click.option(
    "-m",
    "--method",
    default="auto",
    metavar="METHOD",
    help="idastar, astar, breadthfirst, greedy or piecemeal. The default, auto, is exact where that is quick.",
)
@click.option("--guess", metavar="GUESS", help="misplaced, manhattan, conflicts or patterns.")
@click.option("--animate", type=options.FILE, metavar="OUT.gif", help="Draw the moves.")
@click.option("--max-states", type=click.IntRange(1), help="Give up after meeting this many boards.")
@options.limit
@options.timeout
@options.as_json
def slide(words: tuple[str, ...], goal: str | None, animate: Path | None, as_json: bool, **search: Any) -> None:
    """Solve a sliding-tile puzzle, and print the tile to slide at each move.

    BOARD is the tiles or a file that holds them. Spaces or commas part tiles, / or a new line parts rows, and 0 or _
    is the blank. A square board needs no rows.

    \b
    Example: clew slide "8 6 7 / 2 5 4 / 3 0 1"
    """
    typed = " ".join(words)
    puzzle = Puzzle(_tiles(typed), None if goal is None else _tiles(goal, "goal"))
    if animate is not None:
        format_of(animate, (".gif",))
    route = clew.route(puzzle, **search)
    if animate is not None:
        from clew.draw.tiles import animate_slides

        animate_slides(route, animate)
    if as_json:
        say_json(route.to_json() | {"moves": route.moves, "animation": animate and str(animate)})
        return
    proof = "the fewest there are" if route.optimal else "not proven best"
    least = "" if route.optimal or route.bound is None else f"; no solution has fewer than {route.bound:,}"
    lines = textwrap.wrap(" ".join(map(str, route.moves)), 70)
    say_fields(
        [
            ("solution", f"{count(route.steps, 'move')}, {proof}{least}"),
            *(("" if number else "slide", line) for number, line in enumerate(lines)),
            ("expanded", count(route.expanded, "board")),
            ("method", f"{route.method}: {route.why}"),
            *([("animation", str(animate))] if animate else []),
        ]
    )


def _tiles(typed: str, role: str = "board") -> str:
    """Return the tiles that were typed, or those in the file that was named."""
    # Unlike Path.exists, this is not upset by a long board.
    if not os.path.exists(typed) and (SEVERAL_TILES.match(typed) or not typed.strip()):  # noqa: PTH110
        return typed
    try:
        text = read_text(Path(typed))
        if role == "board":
            read_board(text, role)  # so that a fault is told with the file's name
    except BadInput as error:
        raise BadInput(f"{typed}: {error}") from None
    except OSError as error:
        hint = '; give a file, or tiles such as "1 2 / 0 3"' * isinstance(error, FileNotFoundError)
        raise BadInput(f"{typed}: {(error.strerror or str(error)).lower()}{hint}") from None
    return text
