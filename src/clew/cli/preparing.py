"""`clew prepare`."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.files import QueryOnFeeds, open_space
from clew.cli.printing import say_fields, say_json
from clew.errors import BadInput


@click.command(cls=QueryOnFeeds)
@click.argument("file", type=options.FILE)
@click.argument("name", metavar="[OUTPUT]", type=options.FILE, required=False)
@click.option("-o", "--output", type=options.FILE, help="The .clew file to write; by default FILE's name, here.")
@options.timeout
@options.as_json
def prepare(file: Path, name: Path | None, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Index a grid, a graph, a street map or a timetable, and save it so that other commands open it at once.

    \b
    Example: clew prepare examples/trails.csv trails.clew --directed
    """
    if name and output:
        raise BadInput("name the output once, with or without --output")
    output = output or name or Path(f"{file.resolve().name.lstrip('.').split('.')[0]}.clew")
    prepared = clew.prepare(open_space(file, typed, output, [".clew"]), **typed)
    prepared.save(output)
    notes, size = getattr(prepared, "notes", ()), output.stat().st_size
    if as_json:
        say_json({"notes": notes, "output": str(output), "bytes": size})
    else:
        saved = f"{output}, {size / 1e6:,.1f} MB" if size > 1e5 else f"{output}, {size:,} bytes"
        say_fields([("prepared", repr(prepared).strip("<>")), *(("note", note) for note in notes), ("saved", saved)])
