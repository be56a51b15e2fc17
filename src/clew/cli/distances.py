"""`clew distances` and `clew corridor`, which give a cost for every node."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.files import Query, QueryAtTime, open_space
from clew.cli.nodes import decimal_of_places, ends, table_among
from clew.cli.printing import SHOWN, node_name, note_fields, saved_fields, say_fields, say_json
from clew.errors import BadInput
from clew.messages import count
from clew.model import saving
from clew.model.space import Scheduled, Space

levels = click.option(
    "--levels",
    type=lambda text: [*map(float, text.split(","))],
    metavar="COST,...",
    help="Grids: save an isochrone for each of these costs in the .geojson output.",
)


@click.command(cls=QueryAtTime)
@click.argument("file", type=options.FILE)
@click.argument("sources", metavar="[SOURCE... | TABLE]", nargs=-1)
@options.output(".csv, .json, .npy, a GeoTIFF, a map's area as .geojson, .html, or a heat map")
@click.option("--territories", is_flag=True, help="Grids: save which source each cell belongs to, and not its cost.")
@levels
@click.option(
    "--head-start", type=float, multiple=True, metavar="COST", help="The cost at which each SOURCE begins, in turn."
)
@click.option("--reverse", is_flag=True, help="Measure the way to the source instead of from it.")
@options.queue
@options.avoid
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
@options.output(".csv, .json, .npy, a GeoTIFF, a map's area as .geojson, .html, or a heat map")
@levels
@options.avoid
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
        say_fields((space.codec.format_cost(cost), node_name(space, node)) for node, cost in found.items())
    hint = "" if listed or output else "; save them with --output"
    reached = [("reached", count(len(found), "node") + hint)]
    if found.halves:
        reached.append(("best", space.codec.format_cost(float(found.tree.cost.min()))))
    elif farthest is not None:
        reached.append(("farthest", f"{node_name(space, farthest)}, at {space.codec.format_cost(found[farthest])}"))
    say_fields([*reached, ("method", f"{found.method}: {found.why}"), *note_fields(found.notes), *saved_fields(output)])
