"""`clew journey`."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.printing import say, say_json
from clew.errors import BadInput
from clew.files.readers import kind_of
from clew.spaces.transit.journey import is_geojson, notes_of, save_journeys
from clew.spaces.transit.transit import Transit
from clew.spaces.transit.walking import Rules

USUAL = Rules()


@click.command(context_settings={"ignore_unknown_options": True})  # so that -23.5,-46.6 is a place
@click.argument("feed", type=options.FILE)
@click.argument("origin", metavar="FROM")
@click.argument("destination", metavar="TO")
@click.option("--depart", metavar="WHEN", help='Leave no earlier than this: "2025-01-31 08:30", or 08:30 for today.')
@click.option("--arrive", metavar="WHEN", help="Be there by this time.")
@click.option("--until", metavar="WHEN", help="List every good departure from --depart to this time.")
@click.option("--max-transfers", type=int, metavar="N", help="Change at most this many times.")
@click.option("--limit", type=float, metavar="SECONDS", help="How far ahead to look. The default is 24 hours.")
@click.option("--change-time", type=float, metavar="SECONDS", help=f"Least time to change [{USUAL.change_time}].")
@click.option("--max-walk", type=float, metavar="METRES", help=f"Longest walk between stops [{USUAL.max_walk}].")
@click.option("--max-access", type=float, metavar="METRES", help=f"Longest from or to a point [{USUAL.max_access}].")
@click.option("--max-direct", type=float, metavar="METRES", help=f"Longest walk all the way [{USUAL.max_direct}].")
@click.option("--walk-speed", type=float, metavar="M/S", help=f"Along a straight line [{USUAL.walk_speed}].")
@click.option("-o", "--output", type=options.FILE, help="Save the journeys as .json or .geojson.")
@options.timeout
@options.as_json
def journey(feed: Path, origin: str, destination: str, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the best journeys by public transport, for each number of changes.

    FEED is a GTFS zip or folder, or one that clew prepare has saved. FROM and TO are each a stop's name, a part of it,
    its id, or LAT,LON. Times are in the feed's zone, and without one the journey starts now.

    \b
    Example: clew journey examples/harbour "Old Mill" Lighthouse --depart "2030-05-06 08:00"
    """
    if output is not None:
        is_geojson(output)
        options.protect(feed, output)
    transit = clew.read(feed, None if kind_of(feed) == "saved" else "gtfs")
    if not isinstance(transit, Transit):
        raise BadInput(f"{feed}: it holds no timetable; for a route through it, use clew route")
    transit = transit.adjusted(**{name: typed.pop(name) for name in Rules._fields})
    if typed["depart"] is None and typed["arrive"] is None:
        typed["depart"] = "now"
    journeys = transit.journeys(origin, destination, **options.given(**typed))
    if output is not None:
        save_journeys(journeys, output)
    if as_json:
        say_json({"journeys": [found.to_json() for found in journeys], "output": output and str(output)})
        return
    for number, found in enumerate(journeys):
        say(*[""] * (number > 0), *found.lines())
    if notes := notes_of(journeys):
        say("", *(f"note: {note}" for note in notes))
