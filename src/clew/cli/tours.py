"""`clew tour`, on any file that `read` opens."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.files import Query, open_space
from clew.cli.nodes import decimal_of_places
from clew.cli.printing import note_fields, saved_fields, say, say_fields, say_json, summary
from clew.errors import BadInput
from clew.files.text import file_and_sheet
from clew.messages import amount, count, quote, seconds
from clew.model import saving
from clew.model.tour import has_clock

NOT_SHOWN = "vehicle", "lat", "lon", "x", "y", "z", "node", "cost", "length"


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("stops", metavar="STOP... | TABLE", nargs=-1)
@options.output("a sheet in .csv, as .gpx, .geojson or .json, or as a picture")
@click.option(
    "--round-trip/--no-round-trip", default=True, help="Whether to come back to the start. The default is to."
)
@click.option("--end", metavar="STOP", help="Finish at this node, or at the stop of this name.")
@click.option("--depart", metavar="TIME", help="When to set out, such as 8:30.")
@click.option("--vehicles", type=int, metavar="N", help="Share the stops among at most N vehicles.")
@click.option(
    "--capacity", type=float, multiple=True, metavar="Q", help="What a vehicle carries. Repeat it if they differ."
)
@click.option("--seed", type=int, default=0, help="For the searches that do not prove their answer best.")
@click.option("--workers", type=int, help="Threads to use; by default one for each core.")
@options.avoid
@options.limit
@options.timeout
@options.as_json
def tour(file: Path, stops: tuple[str, ...], output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the best order in which to call at some STOPs, from the first, for one vehicle or several.

    A TABLE has a row for each stop: its label, its x and y, or its latitude and longitude. It may also have the
    columns name, demand, earliest, latest and service.

    \b
    Example: clew tour examples/trails.csv trailhead summit ford falls
    Example: clew tour examples/town.osm examples/deliveries.csv --vehicles 2 --capacity 20
    """
    if not stops:
        raise BadInput("give the stops after the file, or the name of a table of them; the first is the start")
    decimal = decimal_of_places(file, typed) if len(stops) == 1 else None
    space = open_space(file, typed, output, saving.ROUTES)
    if len(stops) == 1:
        options.protect(Path(stops[0]), output)
        if not file_and_sheet(Path(stops[0]))[0].exists():
            raise BadInput(f"there is no file {stops[0]}; give a table of stops, or at least two stops")
    elif typed["end"] is not None:
        typed["end"] = space.codec.parse(typed["end"])
    listed = Path(stops[0]) if len(stops) == 1 else [space.codec.parse(text) for text in stops]
    sizes = typed.pop("capacity")
    fleet = options.given(vehicles=typed.pop("vehicles"), capacity=sizes[0] if len(sizes) == 1 else sizes)
    found: Any = (clew.tours if fleet else clew.tour)(space, listed, decimal=decimal, **fleet, **typed)
    if output is not None:
        found.save(output)
    if as_json:
        say_json(found.to_json() | {"output": output and str(output)})
    else:
        (_say_fleet if fleet else _say_tour)(found, saved_fields(output))


def _say_tour(found: clew.Tour, saved: list[tuple[str, str]]) -> None:
    proof = "the best there is" if found.optimal else "not proven best"
    if not found.optimal and found.bound is not None:
        proof += f"; none costs less than {_cost(found, found.bound)}"
    stops = count(len(found.order), "stop") + (" and back" if found.round_trip else "")
    headline, rest = ("tour", f"{stops}, {_size(found)}, {proof}"), [*summary(found)[2:], *saved]
    if found.timed or found.load or any(stop.service for stop in found.stops):
        say_fields([headline])
        say("", *_sheet(found), "")
        say_fields(rest)
    else:
        fields = [headline, *_legs(found), *rest]
        width = max(len(name) for name, _ in fields)
        say_fields((name.ljust(width), value) for name, value in fields)


def _say_fleet(plan: clew.Tours, saved: list[tuple[str, str]]) -> None:
    say_fields([("tours", f"{plan.extent()}, {'the best there is' if plan.optimal else 'not proven best'}")])
    for found in plan:
        load = f", load {amount(found.load)}" * bool(found.load)
        say("", f"vehicle {found.vehicle}: {_size(found)}{load}", *_sheet(found))
    say("")
    names = (plan.space.codec.format(stop.node) if stop.name is None else quote(stop.name) for stop in plan.unserved)
    unserved = [("unserved", f"{name}: {stop.reason}") for name, stop in zip(names, plan.unserved, strict=True)]
    method = [("method", f"{found.method}: {found.why}") for found in plan[:1]]
    say_fields([*unserved, *method, *note_fields(plan.notes), *saved])


def _size(found: clew.Tour) -> str:
    return found.extent() or f"cost {amount(found.cost, 7)}"


def _cost(found: clew.Tour, cost: float) -> str:
    """Format a cost, in its unit if it is one on roads."""
    return found.space.codec.format_cost(cost) if found.extent() else amount(cost, 6)


def _legs(found: clew.Tour) -> list[tuple[str, str]]:
    """List each stop beside the cost of the leg that leads to it."""
    stops = [stop.format(found.query.codec) for stop in found.stops]
    legs = ["start", *(f"{'+' * (leg >= 0)}{_cost(found, leg)}" for leg in found.legs)]
    return list(zip(legs, stops + stops[: found.round_trip], strict=True))


def _sheet(found: clew.Tour) -> list[str]:
    """Lay out a tour's calls in columns."""
    codec, elapsed = found.query.codec, has_clock(found.space) and not found.timed
    columns: dict[str, list[str]] = {}
    for name, cells in found.to_columns().items():
        if elapsed and name in ("arrive", "leave"):
            columns[name] = [f"+{seconds(cell)}" for cell in cells]
        elif name not in NOT_SHOWN:
            columns[name] = [
                amount(cell, 6) if isinstance(cell, float) else "" if cell is None else str(cell) for cell in cells
            ]
    columns["leg"] = ["", *(_cost(found, leg) for leg in found.legs)]
    columns["where"] = [codec.format(call.stop.node) for call in found.calls]
    widths = [max(map(len, [name, *cells])) for name, cells in columns.items()]
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
