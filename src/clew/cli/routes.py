"""`clew route`: the cheapest route, its alternatives, or all that tie with it."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options, steps
from clew.cli.files import Query, open_space
from clew.cli.nodes import ends
from clew.cli.printing import SHOWN, node_name, note_fields, saved_fields, say_directions, say_fields, say_json, summary
from clew.errors import BadInput
from clew.messages import count, option
from clew.model import saving

DIFFERENT = 3  # routes that --overlap gives by itself
FOR_ONE_ROUTE = "method", "queue", "via", "any_angle", "max_steps"


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("start", required=False)
@click.argument("goal", required=False)
@options.output(".json, .csv, .geojson, .gpx, .html, a picture, or a .gif that plays the search")
@options.method
@options.queue
@options.guess
@click.option("--via", multiple=True, metavar="NODE", help="Pass this node on the way. May be repeated.")
@options.avoid
@click.option("--any-angle", is_flag=True, help="On a grid, go in straight lines at any angle.")
@click.option("--max-steps", type=int, metavar="N", help="Take at most N steps.")
@click.option(
    "--alternatives", type=click.IntRange(1, 10**9), metavar="N", help="List the N cheapest loop-free routes."
)
@click.option(
    "--overlap",
    type=float,
    metavar="SHARE",
    help=f"List {DIFFERENT} routes, or N of --alternatives, that share at most this much of their cost: try 0.7.",
)
@click.option(
    "--all",
    "every",
    is_flag=True,
    help=f"Count the routes that tie for the least cost, and list the first {SHOWN}, or N of --alternatives.",
)
@steps.flag
@options.limit
@options.timeout
@options.as_json
def route(file: Path, start: str | None, goal: str | None, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the cheapest route from START to GOAL. A point of a grid is X,Y, and one of a street map LAT,LON.

    \b
    Example: clew route examples/trails.csv trailhead summit --directed
    Example: clew route examples/town.osm 47.1003,9.5001 47.1052,9.5093 --travel bike -o way.gpx
    Example: clew route examples/town.osm 47.1003,9.5001 47.1052,9.5093 --overlap 0.7 -o ways.png
    Example: clew route examples/field.txt --all
    """
    space = open_space(file, typed, output, (*saving.ROUTES, ".gif"))
    stepwise, played = typed.pop("stepwise"), output is not None and output.suffix.lower() == ".gif"
    wanted, every, pair = typed.pop("alternatives"), typed.pop("every"), ends(space, start, goal)
    search = options.given(**typed | {"method": None if typed["method"] == "auto" else typed["method"]})
    if (stepwise or played) and (every or wanted or "overlap" in search):
        raise BadInput("--steps and a .gif show one search, so they do not go with several routes")
    if every:
        _refuse(search, "--all", *FOR_ONE_ROUTE, "guess", "overlap")
        _give_ties(clew.best_routes(space, *pair, **search), wanted or SHOWN, output, as_json)
    elif wanted or "overlap" in search:
        _refuse(search, "--alternatives" if wanted else "--overlap", *FOR_ONE_ROUTE)
        _give_several(clew.alternatives(space, *pair, **search), wanted or DIFFERENT, output, as_json)
    elif stepwise:
        _give_one(steps.stepped_route(space, pair[0], pair[1], as_json, **search), output, as_json)
    else:
        _give_one(clew.route(space, *pair, trace=played, **search), output, as_json)


def _refuse(search: dict[str, Any], chosen: str, *others: str) -> None:
    if clash := [name for name in others if name in search]:
        raise BadInput(f"{chosen} does not go with {option(clash[0])}")


def _give_one(found: clew.Route, output: Path | None, as_json: bool) -> None:
    if output is not None:
        (found.draw if output.suffix.lower() == ".gif" else found.save)(output)
    if as_json:
        say_json(found.to_json() | {"output": output and str(output)})
    else:
        first, *rest = summary(found)
        say_fields([first, ("by", _itinerary(found)), *rest, *saved_fields(output)])
        say_directions(found)


def _give_several(found: Iterator[clew.Route], wanted: int, output: Path | None, as_json: bool) -> None:
    routes = clew.Routes(islice(found, wanted))
    if output is not None:
        routes.save(output)
    if as_json:
        say_json(routes.to_json() | {"output": output and str(output)})
    else:
        say_fields([*_listed(routes), *note_fields(routes.notes), *saved_fields(output)])


def _give_ties(ties: clew.BestRoutes, wanted: int, output: Path | None, as_json: bool) -> None:
    routes = clew.Routes(islice(ties, wanted))
    if output is not None and output.suffix.lower() in saving.PICTURES:
        ties.draw(output)
    elif output is not None:
        routes.save(output)
    if as_json:
        codec = routes[0].query.codec
        sys.set_int_max_str_digits(0)  # a count may be longer than Python will print unasked
        nodes = dict.fromkeys(codec.nodes_at(ties.numbers))
        fields = {"cost": ties.cost, "count": ties.count, "nodes": [*map(codec.to_json, nodes)]}
        say_json(fields | routes.to_json() | {"output": output and str(output)})
        return
    rest = [("listed", f"the first {len(routes):,}; ask for more with --alternatives N")] * (ties.count > len(routes))
    extent = "routes", f"{ties.extent()}, through {count(len(ties.nodes), 'node')}"
    say_fields([extent, *_listed(routes), *rest, *note_fields(routes.notes), *saved_fields(output)])


def _listed(routes: clew.Routes) -> list[tuple[str, str]]:
    return [(routes.space.codec.format_cost(found.cost), _itinerary(found)) for found in routes]


def _itinerary(found: clew.Route) -> str:
    name: Callable[[Any], str]
    if (streets := getattr(found, "streets", None)) is not None:
        stops, name = streets or ["roads without a name"], str
    else:
        stops, name = getattr(found, "corners", None) or found.nodes, partial(node_name, found.space)
    if len(stops) <= SHOWN:
        return " > ".join(map(name, stops))
    first, last = map(name, stops[:6]), map(name, stops[-6:])
    return " > ".join([*first, f"({len(stops) - 12:,} more)", *last])
