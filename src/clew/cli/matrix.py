"""`clew matrix`, which writes its rows as they are found."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from clew.cli import options
from clew.cli.files import QueryAtTime, open_space
from clew.cli.nodes import decimal_of_places, table_among
from clew.cli.printing import note_fields, saved_fields, say, say_fields, say_json
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.files.progress import progress
from clew.model import saving
from clew.model.space import Scheduled, Space
from clew.queries.matrix import ask_pairwise, rows_of
from clew.search.arrays import Costs


@click.command(cls=QueryAtTime)
@click.argument("file", type=options.FILE)
@click.argument("places", metavar="[NODE... | TABLE]", nargs=-1)
@click.option(
    "--to", multiple=True, metavar="NODE", help="A destination, if they differ from the origins. May be repeated."
)
@options.output(".csv or .npy, row by row")
@click.option("--workers", type=int, help="Threads to use; by default one for each core.")
@options.avoid
@options.limit
@options.timeout
@options.as_json
def matrix(
    file: Path, places: tuple[str, ...], to: tuple[str, ...], output: Path | None, as_json: bool, **typed: Any
) -> None:
    """Find the cost between each two NODEs, or between all nodes. Without --output it prints CSV.

    A TABLE of places, as `clew tour` reads it, may stand for the NODEs or follow --to.

    \b
    Example: clew matrix examples/trails.csv trailhead falls --to ridge --to summit
    Example: clew matrix examples/harbour mill pier light --depart "2030-05-06 08:00" --until 09:00
    """
    decimal = decimal_of_places(file, typed)
    space = open_space(file, typed, output, saving.MATRICES)
    if isinstance(space, Scheduled):
        from clew.cli import transit

        times = transit.matrix(space, [places, to], decimal, output, typed)
        rows, columns = ([*map(transit.label, ids)] for ids in (times.origins, times.destinations))
        _give_matrix([times.costs], rows, columns, times.notes, True, output, as_json)
        return
    origins, row_labels = _places(space, places, decimal, output)
    destinations, column_labels = _places(space, to, decimal, output) if to else (origins, row_labels)
    if not origins:
        raise BadInput(f"{file} has no nodes")
    with warnings.catch_warnings(action="ignore"):  # its notes say the same
        query = ask_pairwise(space, origins, destinations, typed["avoid"], typed["limit"], typed["timeout"])
    blocks = _with_progress(rows_of(query, typed["workers"]), len(origins))
    notes = space.notes + query.binding.notes
    _give_matrix(blocks, row_labels, column_labels, notes, query.transitions.whole, output, as_json)


def _give_matrix(
    blocks: Iterable[Costs],
    origins: list[Any],
    destinations: list[Any],
    notes: tuple[str, ...],
    whole: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    fields, plain = {"origins": origins, "destinations": destinations}, int if whole else float
    if as_json and output is None:
        rows = (row.tolist() for block in blocks for row in block)
        costs = [[plain(cost) if cost < float("inf") else None for cost in row] for row in rows]
        say_json(fields | {"costs": costs, "notes": notes, "output": None})
    elif output is None:
        for note in notes:
            say(f"note: {note}", to_errors=True)
        for part in saving.matrix_as_csv(whole, blocks, **fields):
            say(*part.decode().splitlines()) if sys.stdout.isatty() else click.echo(part, nl=False)
    else:
        with whole_file(output) as stream:
            if output.suffix.lower() == ".npy":
                stream.writelines(saving.matrix_as_npy((len(origins), len(destinations)), blocks))
            else:
                stream.writelines(saving.matrix_as_csv(whole, blocks, **fields))
        if as_json:
            say_json(fields | {"notes": notes, "output": str(output)})
        else:
            say_fields(
                [("matrix", f"{len(origins):,} x {len(destinations):,}"), *note_fields(notes), *saved_fields(output)]
            )


def _places(
    space: Space, texts: tuple[str, ...], decimal: str | None, output: Path | None
) -> tuple[list[Any], list[Any]]:
    """Return the nodes that were typed, or those in the table that was named, or else all; and a label for each."""
    codec = space.codec
    if (table := table_among(texts, space, decimal, output)) is None:
        nodes = [codec.canonical(codec.parse(text)) for text in texts] or codec.nodes_at(codec.every())
        return nodes, [*map(codec.to_json, nodes)]
    nodes = table.canonical(codec)
    return nodes, table.names or [*map(codec.to_json, nodes)]


def _with_progress(blocks: Iterator[Costs], rows: int) -> Iterator[Costs]:
    with progress("rows", rows) as advance:
        for block in blocks:
            advance(len(block))
            yield block
