"""`clew compare`."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.files import Query, open_space
from clew.cli.nodes import ends
from clew.cli.printing import note_fields, saved_fields, say, say_fields, say_json
from clew.errors import BadInput
from clew.model import saving


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("words", metavar="[START GOAL] [OUTPUT]", nargs=-1)
@options.output("a picture of the searches side by side")
@options.junctions
@options.queue
@options.guess
@options.avoid
@options.limit
@options.timeout
@options.as_json
def compare(file: Path, words: tuple[str, ...], output: Path | None, as_json: bool, **typed: Any) -> None:
    """Run every method that applies, and print its cost, nodes expanded and time. A maze needs no START and GOAL.

    \b
    Example: clew compare examples/maze.png compared.png
    """
    if len(words) % 2 and output is None and Path(words[-1]).suffix[1:].isalpha():
        words, output = words[:-1], Path(words[-1])
    if len(words) not in (0, 2):
        raise BadInput("give both START and GOAL, or neither, and then perhaps the name of a picture")
    space = open_space(file, typed, output, saving.VIEWS)
    if typed.pop("junctions"):
        if not isinstance(space, clew.Maze):
            raise BadInput(f"--junctions is for a maze, and this is a {space.kind}")
        space = space.junctions()
    trials = clew.compare(space, *ends(space, *words or (None, None)), trace=output is not None, **typed)
    if output is not None:
        trials.save(output)
    if as_json:
        say_json(trials.to_json() | {"notes": trials.notes or space.notes, "output": output and str(output)})
    else:
        say(*repr(trials).splitlines())
        say_fields([*note_fields(trials.notes or space.notes), *saved_fields(output)])
