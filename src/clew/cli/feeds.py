"""The options of the commands that take public transport feeds. Nothing here loads the code for timetables."""

from pathlib import Path
from typing import Any

import click

from clew.cli import options
from clew.errors import BadInput

FOR_FEEDS = [
    click.Option(["--feed"], type=options.FILE, multiple=True, help="Feeds: one more; or name it after the first."),
    click.Option(["--streets"], type=options.FILE, metavar="MAP", help="Feeds: a street map for every walk to follow."),
    click.Option(["--change-time"], type=float, metavar="SECONDS", help="Feeds: least time to change [120]."),
    click.Option(["--max-walk"], type=float, metavar="METRES", help="Feeds: longest walk between stops [400]."),
    click.Option(["--max-access"], type=float, metavar="METRES", help="Feeds: longest walk from or to a point [1000]."),
    click.Option(["--max-direct"], type=float, metavar="METRES", help="Feeds: longest walk all the way [5000]."),
    click.Option(["--walk-speed"], type=float, metavar="M/S", help="Feeds: the speed of walking [1.2]."),
]
FOR_DEPARTURES = [
    click.Option(["--depart"], metavar="WHEN", help='Feeds: when to leave, as in "2025-01-31 08:30"; by default now.'),
    click.Option(["--until"], metavar="WHEN", help="Feeds: leave in each minute from --depart to this time."),
    click.Option(["--percentile"], type=float, metavar="P", help="Feeds: which time of those minutes to give [50]."),
    click.Option(["--max-transfers"], type=int, metavar="N", help="Feeds: change at most this many times."),
]


def _is_feed(word: str) -> bool:
    path = Path(word)
    try:
        return word.lower().endswith(".zip") or (path.is_dir() and any(path.glob("[Ss]top_times.*")))
    except OSError:  # a name of a place may be too long for a file
        return False


def with_feeds_marked(words: list[str]) -> list[str]:
    """Put `--feed` before each feed that directly follows another."""
    marks = [_is_feed(word) for word in words]
    pairs = zip(words, marks, [False, *marks], strict=False)
    return [f"--feed={word}" if is_feed and follows_one else word for word, is_feed, follows_one in pairs]


def take_feed_options(file: Path, typed: dict[str, Any], output: Path | None) -> tuple[Any, dict[str, Any]]:
    """Return the file or files to read, and the options for feeds that were given. Those leave `typed`."""
    given = options.given(**{str(option.name): typed.pop(str(option.name), None) for option in FOR_FEEDS})
    more = given.pop("feed", ())
    for source in file, *more, given.get("streets", file):
        options.protect(source, output)
    return [file, *more] if more else file, given


def refuse_departures(file: Path, typed: dict[str, Any]) -> None:
    """Take the options for departures out of `typed`, where the file holds no timetable."""
    for option in FOR_DEPARTURES:
        if typed.pop(str(option.name), None) is not None:
            raise BadInput(f"{option.opts[0]} is for public transport, and {file} holds no timetable")
