"""`clew route`, `distances`, `matrix` and `compare`, on any file that `read` opens."""

import itertools
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import clew
from clew.cli import options
from clew.cli.files import Query, QueryAtTime, open_space
from clew.cli.printing import say, say_directions, say_fields, say_json, summary
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.files.progress import progress
from clew.files.readers import TEXT
from clew.files.text import file_and_sheet
from clew.messages import count
from clew.model import saving
from clew.model.space import Scheduled, Space
from clew.queries.matrix import ask_pairwise, rows_of
from clew.search.arrays import Costs

if TYPE_CHECKING:
    from clew.queries.places import Places

SHOWN = 20  # rows or nodes that a short answer lists

avoid = click.option(
    "--avoid",
    multiple=True,
    metavar="NODE",
    help="Stay out of this node or, on a street map, this street or .geojson file of shapes. May be repeated.",
)


levels = click.option(
    "--levels",
    type=lambda text: [*map(float, text.split(","))],
    metavar="COST,...",
    help="Grids: save an isochrone for each of these costs in the .geojson output.",
)


def output(formats: str) -> Callable[[options.Command], options.Command]:
    """Make the option that names the output file."""
    return click.option("-o", "--output", type=options.FILE, help=f"Save the answer as {formats}.")


def ends(space: Space, *texts: str | None) -> list[Any]:
    """Return the start and goal that were typed, or None for the space's own."""
    for text, role in zip(texts, ("start", "goal"), strict=True):
        if text is None and getattr(space, role) is None:
            raise BadInput(f"this {space.kind} has no {role} of its own; give START and GOAL after the file")
    return [None if text is None else space.codec.parse(text) for text in texts]


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("start", required=False)
@click.argument("goal", required=False)
@output(".json, .csv, .geojson, .gpx, .html or a picture")
@options.method
@options.queue
@click.option("--guess", help="A guess that the space offers, such as euclidean.")
@click.option("--via", multiple=True, metavar="NODE", help="Pass this node on the way. May be repeated.")
@avoid
@click.option("--any-angle", is_flag=True, help="On a grid, go in straight lines at any angle.")
@click.option(
    "--alternatives", type=click.IntRange(1, 10**9), metavar="N", help="List the N cheapest loop-free routes."
)
@options.limit
@options.timeout
@options.as_json
def route(file: Path, start: str | None, goal: str | None, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the cheapest route from START to GOAL. A point of a grid is X,Y, and one of a street map LAT,LON.

    \b
    Example: clew route examples/trails.csv trailhead summit --directed
    Example: clew route examples/town.osm 47.1003,9.5001 47.1052,9.5093 --travel bike -o way.gpx
    """
    space = open_space(file, typed, output, saving.ROUTES)
    wanted = typed.pop("alternatives")
    search = options.given(**typed)
    if wanted is None:
        routes = [clew.route(space, *ends(space, start, goal), **search)]
    elif search.pop("method") != "auto" or search.keys() & {"queue", "via", "any_angle"} or output:
        raise BadInput("--alternatives does not go with --method, --queue, --via, --any-angle or --output")
    else:
        routes = list(itertools.islice(clew.alternatives(space, *ends(space, start, goal), **search), wanted))
    if output is not None:
        routes[0].save(output)
    if as_json:
        answers = [found.to_json() for found in routes]
        fields = {"routes": answers, "notes": routes[0].notes} if wanted else answers[0]
        say_json(fields | {"output": output and str(output)})
    elif wanted:
        say_fields(
            [*((space.codec.format_cost(found.cost), _itinerary(found)) for found in routes), *_notes(routes[0].notes)]
        )
    else:
        first, *rest = summary(routes[0])
        say_fields([first, ("by", _itinerary(routes[0])), *rest, *_saved(output)])
        say_directions(routes[0])


def _itinerary(found: clew.Route) -> str:
    space = found.space
    name: Callable[[Any], str]
    if (streets := getattr(found, "streets", None)) is not None:
        stops, name = streets or ["roads without a name"], str
    else:
        stops, name = getattr(found, "corners", None) or found.nodes, partial(_name, space)
    if len(stops) <= SHOWN:
        return " > ".join(map(name, stops))
    first, last = map(name, stops[:6]), map(name, stops[-6:])
    return " > ".join([*first, f"({len(stops) - 12:,} more)", *last])


def _name(space: Space, node: Any) -> str:
    return str(space.names.get(node, node)) if isinstance(space, clew.Graph) else space.codec.format(node)


def _notes(notes: tuple[str, ...]) -> list[tuple[str, str]]:
    return [("note", note) for note in notes]


def _saved(output: Path | None) -> list[tuple[str, str]]:
    return [("saved", str(output))] if output else []


@click.command(cls=QueryAtTime)
@click.argument("file", type=options.FILE)
@click.argument("sources", metavar="[SOURCE... | TABLE]", nargs=-1)
@output(".csv, .json, .npy, a GeoTIFF, a map's area as .geojson, .html, or a heat map")
@click.option("--territories", is_flag=True, help="Grids: save which source each cell belongs to, and not its cost.")
@levels
@click.option(
    "--head-start", type=float, multiple=True, metavar="COST", help="The cost at which each SOURCE begins, in turn."
)
@click.option("--reverse", is_flag=True, help="Measure the way to the source instead of from it.")
@options.queue
@avoid
@options.limit
@options.timeout
@options.as_json
def distances(file: Path, sources: tuple[str, ...], output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the cost from the nearest SOURCE to everywhere. A TABLE of places may stand for the SOURCEs.

    \b
    Example: clew distances examples/trails.csv trailhead --limit 9
    Example: clew distances examples/town.osm 47.1003,9.5001 --travel foot --limit 300 -o area.geojson
    Example: clew distances examples/harbour "Old Mill" --depart "2030-05-06 08:00" --limit 2700 -o area.png
    """
    decimal = decimal_of_places(file, typed)
    space = open_space(file, typed, output, saving.DISTANCES)
    if isinstance(space, Scheduled):
        from clew.cli import transit

        transit.distances(space, sources, output, as_json, typed)
        return
    if not sources and space.start is None:
        raise BadInput(f"this {space.kind} has no start of its own; give a SOURCE after the file")
    shapes = isinstance(space, clew.Grid) and any(text.lower().endswith(".geojson") for text in sources)
    table = None if shapes else table_among(sources, space, decimal, output)
    nodes, ahead = (
        [*(table.canonical(space.codec) if table else map(space.codec.parse, sources))],
        typed.pop("head_start"),
    )
    if ahead and len(ahead) != len(nodes):
        raise BadInput(f"give --head-start once for each source: {count(len(nodes), 'time')}")
    saved = _saver(space, output, typed.pop("levels"), typed.pop("territories"))
    begun = sorted(zip(nodes, ahead, strict=False), key=lambda pair: pair[1])
    source = dict.fromkeys(nodes, 0.0) | dict(reversed(begun)) if ahead or saved[1] else set(nodes)
    _report(clew.distances(space, source or None, **typed), saved, output, as_json)


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("start", required=False)
@click.argument("goal", required=False)
@output(".csv, .json, .npy, a GeoTIFF, a map's area as .geojson, .html, or a heat map")
@levels
@avoid
@options.limit
@options.timeout
@options.as_json
def corridor(file: Path, start: str | None, goal: str | None, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find, for every node, the cost of the best route from START to GOAL that passes it.

    \b
    Example: clew corridor examples/trails.csv trailhead summit --limit 15
    """
    space = open_space(file, typed, output, saving.DISTANCES)
    saved = _saver(space, output, typed.pop("levels"), False)
    _report(clew.corridor(space, *ends(space, start, goal), **typed), saved, output, as_json)


def _saver(space: Space, output: Path | None, levels: Any, territories: bool) -> tuple[dict[str, Any], bool]:
    """Return the options of `save`, and whether it is the territories that are saved."""
    if (levels or territories) and not (output and isinstance(space, clew.Grid) and not (levels and territories)):
        raise BadInput("--levels and --territories each need a grid and an --output, and do not go together")
    return options.given(levels=levels), territories


def _report(found: Any, saved: tuple[dict[str, Any], bool], output: Path | None, as_json: bool) -> None:
    space = found.space
    if output is not None:
        (found.territories if saved[1] else found).save(output, **saved[0])
    if as_json:
        say_json(found.to_json() | {"output": output and str(output)})
        return
    farthest, listed = found.farthest, output is None and len(found) <= SHOWN
    if listed:
        say_fields((space.codec.format_cost(cost), _name(space, node)) for node, cost in found.items())
    hint = "" if listed or output else "; save them with --output"
    reached = [("reached", count(len(found), "node") + hint)]
    if found.halves:
        reached.append(("best", space.codec.format_cost(float(found.tree.cost.min()))))
    elif farthest is not None:
        reached.append(("farthest", f"{_name(space, farthest)}, at {space.codec.format_cost(found[farthest])}"))
    say_fields([*reached, ("method", f"{found.method}: {found.why}"), *_notes(found.notes), *_saved(output)])


@click.command(cls=QueryAtTime)
@click.argument("file", type=options.FILE)
@click.argument("places", metavar="[NODE... | TABLE]", nargs=-1)
@click.option(
    "--to", multiple=True, metavar="NODE", help="A destination, if they differ from the origins. May be repeated."
)
@output(".csv or .npy, row by row")
@click.option("--workers", type=int, help="Threads to use; by default one for each core.")
@avoid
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
            say_fields([("matrix", f"{len(origins):,} x {len(destinations):,}"), *_notes(notes), *_saved(output)])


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


def table_among(texts: tuple[str, ...], space: Space, decimal: str | None, output: Path | None) -> "Places | None":
    """Read the table that stands where nodes might have been typed, if one does."""
    if len(texts) != 1 or not os.path.isfile(file_and_sheet(Path(texts[0]))[0]):  # noqa: PTH113 (Path raises on a long label)
        return None
    with suppress(BadInput):
        space.codec.canonical(space.codec.parse(texts[0]))
        return None
    from clew.queries.places import read_places

    options.protect(Path(texts[0]), output)
    return read_places(Path(texts[0]), space, decimal)


def decimal_of_places(file: Path, typed: dict[str, Any]) -> str | None:
    """Return the decimal mark, and keep it from the reader of a file that has no use for one."""
    decimal: str | None = typed["decimal"]
    if not file.name.lower().removesuffix(".gz").endswith(TEXT):
        typed["decimal"] = None
    return decimal


def _with_progress(blocks: Iterator[Costs], rows: int) -> Iterator[Costs]:
    with progress("rows", rows) as advance:
        for block in blocks:
            advance(len(block))
            yield block


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("words", metavar="[START GOAL] [OUTPUT]", nargs=-1)
@output("a picture of the searches side by side")
@options.queue
@click.option("--guess", help="A guess that the space offers, such as euclidean.")
@avoid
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
    trials = clew.compare(space, *ends(space, *words or (None, None)), trace=output is not None, **typed)
    if output is not None:
        trials.save(output)
    if as_json:
        say_json(trials.to_json() | {"notes": trials.notes or space.notes, "output": output and str(output)})
    else:
        say(*repr(trials).splitlines())
        say_fields([*_notes(trials.notes or space.notes), *_saved(output)])
