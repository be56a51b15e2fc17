"""`clew journey`, and what `clew distances` and `clew matrix` do with a timetable."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.feeds import FOR_FEEDS, take_feed_options, with_feeds_marked
from clew.cli.printing import say, say_fields, say_json
from clew.errors import BadInput
from clew.files.output import format_of
from clew.files.readers import kind_of
from clew.messages import count, seconds
from clew.model.matrix import Matrix
from clew.spaces.transit.ends import names_a_table
from clew.spaces.transit.journey import FORMATS, notes_of, save_journeys
from clew.spaces.transit.transit import Transit

SHOWN = 20  # stops that a short answer lists


class OnFeeds(click.Command):
    """A command whose first arguments are one or more feeds."""

    def __init__(self, name: str, params: list[click.Parameter], **settings: Any) -> None:
        super().__init__(name, params=[*params, *FOR_FEEDS], **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, with_feeds_marked(args))


@click.command(cls=OnFeeds, context_settings={"ignore_unknown_options": True})  # so that -23.5,-46.6 is a place
@click.argument("file", metavar="FEED...", type=options.FILE)
@click.argument("origin", metavar="FROM")
@click.argument("destination", metavar="TO")
@click.option("--depart", metavar="WHEN", help='Leave no earlier than this: "2025-01-31 08:30", or 08:30 for today.')
@click.option("--arrive", metavar="WHEN", help="Be there by this time.")
@click.option("--until", metavar="WHEN", help="List every good departure from --depart to this time.")
@click.option("--max-transfers", type=int, metavar="N", help="Change at most this many times.")
@click.option("--limit", type=float, metavar="SECONDS", help="How far ahead to look. The default is 24 hours.")
@click.option("-o", "--output", type=options.FILE, help="Save them as .csv, .json or .geojson, or draw the first.")
@options.timeout
@options.as_json
def journey(file: Path, origin: str, destination: str, output: Path | None, as_json: bool, **typed: Any) -> None:
    """Find the best journeys by public transport, for each number of changes.

    A FEED is a GTFS zip or folder, or one that clew prepare has saved. FROM and TO are each a stop's name, a part of
    it, its id, or LAT,LON. Times are in the feed's zone, and without one the journey starts now.

    \b
    Example: clew journey examples/harbour "Old Mill" Lighthouse --depart "2030-05-06 08:00"
    """
    if output is not None:
        format_of(output, FORMATS)
    files, rules = take_feed_options(file, typed, output)
    is_saved = files is file and kind_of(file) == "saved"
    transit = clew.read(files, None if is_saved else "gtfs")
    if not isinstance(transit, Transit):
        raise BadInput(f"{file}: it holds no timetable; for a route through it, use clew route")
    if typed["depart"] is None and typed["arrive"] is None:
        typed["depart"] = "now"
    journeys = transit.adjusted(**rules).journeys(origin, destination, **options.given(**typed))
    if output is not None:
        save_journeys(journeys, output)
    if as_json:
        say_json({"journeys": [found.to_json() for found in journeys], "output": output and str(output)})
        return
    for number, found in enumerate(journeys):
        say(*[""] * (number > 0), *found.lines())
    if notes := notes_of(journeys):
        say("", *(f"note: {note}" for note in notes))


def _departures(typed: dict[str, Any]) -> dict[str, Any]:
    given = options.given(**typed)
    if given.pop("queue", "auto") != "auto" or given.keys() & {"avoid", "reverse"}:
        raise BadInput("--avoid, --queue and --reverse do not apply to a timetable")
    return {"depart": "now"} | given


def distances(transit: Any, sources: tuple[str, ...], output: Path | None, as_json: bool, typed: Any) -> None:
    """Tell what can be reached from one place."""
    if len(sources) != 1:
        raise BadInput("on a timetable, give one SOURCE after the feeds: a stop's name or id, or LAT,LON")
    found = transit.distances(sources[0], **_departures(typed))
    if output is not None:
        found.save(output)
    if as_json:
        say_json(found.to_json() | {"output": output and str(output)})
        return
    columns, is_listed = found.to_columns(), output is None and len(found) <= SHOWN
    rows = [(seconds(time), name) for time, name in zip(columns["seconds"], columns["name"], strict=True)]
    say(*(f"{time:<12} {name}" for time, name in rows if is_listed))
    hint = "" if is_listed or output else "; save them with --output"
    fields = [("reached", count(len(found), "stop") + hint), *(("farthest", f"{n}, at {t}") for t, n in rows[-1:])]
    say_fields([*fields, *(("note", note) for note in found.notes), *[("saved", str(output))] * bool(output)])


def matrix(transit: Any, ends: list[tuple[str, ...]], decimal: str | None, output: Path | None, typed: Any) -> Matrix:
    """Return the travel times between the origins and the destinations that were typed, or whose tables were."""

    def places(texts: tuple[str, ...]) -> Any:
        if len(texts) != 1 or not names_a_table(texts[0]):
            return texts or None
        from clew.queries.places import read_places

        options.protect(Path(texts[0]), output)
        return read_places(Path(texts[0]), None, decimal)

    origins = places(ends[0])
    destinations = places(ends[1]) if ends[1] else origins
    found: Matrix = transit.travel_times(origins, destinations, labelled=True, **_departures(typed))
    return found


def label(place: Any) -> Any:
    """Return an id as it is, and a point as street maps spell theirs."""
    return {"lat": place[0], "lon": place[1]} if isinstance(place, tuple) else place
