"""`clew tour`, on any file that `read` opens."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options, queries
from clew.cli.files import Query, open_space
from clew.cli.printing import say_fields, say_json, summary
from clew.errors import BadInput
from clew.files.readers import TEXT
from clew.files.text import file_and_sheet
from clew.messages import amount, count
from clew.model import saving


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("stops", metavar="STOP... | TABLE", nargs=-1)
@queries.output("any file that `clew route` writes")
@click.option(
    "--round-trip/--no-round-trip", default=True, help="Whether to come back to the start. The default is to."
)
@click.option("--seed", type=int, default=0, help="For the local search that orders more than 20 stops.")
@click.option("--workers", type=int, help="Threads to use; by default one for each core.")
@queries.avoid
@options.limit
@options.timeout
@options.as_json
def tour(file: Path, stops: tuple[str, ...], output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the best order in which to call at some STOPs, from the first.

    A TABLE has a row for each stop: its label, its x and y, or its latitude and longitude, and perhaps its name.

    \b
    Example: clew tour examples/trails.csv trailhead summit ford falls
    """
    if not stops:
        raise BadInput("give the stops after the file, or the name of a table of them; the first is the start")
    decimal = typed["decimal"]
    if len(stops) == 1 and not file.name.lower().removesuffix(".gz").endswith(TEXT):
        typed["decimal"] = None  # it is meant for the table of stops
    space = open_space(file, typed, output, saving.ROUTES)
    if len(stops) == 1:
        from clew.cli.stops import read_stops

        options.protect(Path(stops[0]), output)
        if not file_and_sheet(Path(stops[0]))[0].exists():
            raise BadInput(f"there is no file {stops[0]}; give a table of stops, or at least two stops")
        found = clew.tour(space, read_stops(Path(stops[0]), space, decimal), **typed)
    else:
        found = clew.tour(space, [space.codec.parse(text) for text in stops], **typed)
    if output is not None:
        found.save(output)
    if as_json:
        say_json(found.to_json() | {"output": output and str(output)})
    else:
        fields = [_headline(found), *_calls(found), *summary(found)[2:], *[("saved", str(output))] * bool(output)]
        width = max(len(name) for name, _ in fields)
        say_fields((name.ljust(width), value) for name, value in fields)


def _headline(found: clew.Tour) -> tuple[str, str]:
    proof = "the best there is" if found.optimal else "not proven best"
    if not found.optimal and found.bound is not None:
        proof += f"; none costs less than {_spelled(found, found.bound)}"
    stops = count(len(found.order), "stop") + (" and back" if found.round_trip else "")
    return "tour", f"{stops}, {found.extent() or f'cost {amount(found.cost, 7)}'}, {proof}"


def _spelled(found: clew.Tour, cost: float) -> str:
    """Spell a cost, in its unit if it is one on roads."""
    return found.space.codec.format_cost(cost) if found.extent() else amount(cost, 6)


def _calls(found: clew.Tour) -> list[tuple[str, str]]:
    """List each stop beside the cost of the leg that leads to it."""
    stops = [stop.format(found.query.codec) for stop in found.stops]
    legs = ["start", *(f"{'+' * (leg >= 0)}{_spelled(found, leg)}" for leg in found.legs)]
    return list(zip(legs, stops + stops[: found.round_trip], strict=True))
