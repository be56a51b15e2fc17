"""The options that say how to read a file."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import click

import clew
from clew.cli import options
from clew.cli.feeds import FOR_DEPARTURES, FOR_FEEDS, refuse_departures, take_feed_options, with_feeds_marked
from clew.errors import BadInput
from clew.files.output import format_of
from clew.files.readers import READERS
from clew.model.space import Scheduled, Space
from clew.spaces.grids.coordinates import parse_point


def _number_or_text(text: str) -> float | str:
    try:
        return int(text) if text.removeprefix("-").isdecimal() else float(text)
    except ValueError:
        return text


def _priced(text: str) -> tuple[str, float]:
    kind, _, cost = text.rpartition("=")
    if not kind or isinstance(_number_or_text(cost), str):
        raise click.BadParameter("write a kind of cell and its cost, such as '~=3'")
    return kind, float(cost)


def _sizes(text: str) -> Any:
    """Sizes are typed as X,Y or X,Y,Z, like points."""
    sizes = [float(size) for size in reversed(text.split(","))]
    return sizes if len(sizes) > 1 else sizes[0]


FOR_READING = [
    click.Option(["--kind"], type=click.Choice(list(READERS)), help="What the file is, if its name does not say."),
    click.Option(
        ["--weight"],
        metavar="NAME",
        help="Graphs: the column or attribute of costs; none counts hops. Street maps: time or distance.",
    ),
    click.Option(["--directed/--two-way"], default=None, help="Graphs: whether an edge leads one way or both."),
    click.Option(["--nodes"], type=options.FILE, help="Graphs: a table of the nodes' names and positions."),
    click.Option(["--tail"], metavar="COLUMN", help="Edge lists: the column where an edge begins."),
    click.Option(["--head"], metavar="COLUMN", help="Edge lists: the column where it ends."),
    click.Option(["--header/--no-header"], default=None, help="Tables: whether the first row names the columns."),
    click.Option(["--decimal"], metavar="MARK", help="Tables: the decimal mark, where 1,234 could mean two things."),
    click.Option(["--diagonal/--no-diagonal"], default=None, help="Grids: whether steps may be diagonal."),
    click.Option(["--cut-corners"], is_flag=True, default=None, help="Grids: let a diagonal brush past a wall."),
    click.Option(["--diagonal-cost"], type=float, metavar="STEPS", help="Grids: what a diagonal step counts as."),
    click.Option(["--hex"], metavar="LAYOUT", help="Grids: hexagons, as odd-r, even-r, odd-q or even-q."),
    click.Option(["--turn-cost"], type=float, metavar="COST", help="Grids: the cost of turning by a right angle."),
    click.Option(
        ["--links", "--link"],
        type=(str, str, float),
        multiple=True,
        callback=lambda _, __, links: {(tail, head): cost for tail, head, cost in links} or None,
        metavar="X,Y X,Y COST",
        help="Grids: join two cells, as stairs or a portal do. May be repeated.",
    ),
    click.Option(
        ["--wall"],
        type=_number_or_text,
        multiple=True,
        callback=lambda _, __, walls: walls[0] if len(walls) == 1 else walls or None,
        metavar="VALUE",
        help="Grids: a value, or a name in a Tiled map, that means wall. May be repeated.",
    ),
    click.Option(
        ["--costs", "--cost"],
        type=_priced,
        multiple=True,
        callback=lambda _, __, legend: dict(legend) or None,
        metavar="KIND=COST",
        help="Grids: what a character, a number or a Tiled name costs. May be repeated.",
    ),
    click.Option(["--charge"], type=click.Choice(["mean", "entry"]), help="Grids: which cells a step pays for."),
    click.Option(["--cell-size"], type=_sizes, metavar="SIZE", help="Arrays: a cell's side, or X,Y or X,Y,Z."),
    click.Option(["--clearance"], type=float, metavar="RADIUS", help="Grids: keep this far from walls."),
    click.Option(["--values"], type=click.Choice(["cost", "elevation"]), help="Rasters and arrays: what cells hold."),
    click.Option(["--max-slope"], type=float, metavar="DEGREES", help="Terrain: the steepest step allowed."),
    click.Option(
        ["--friction"], type=options.FILE, help="Terrain: a second file, which multiplies the time in each cell."
    ),
    click.Option(["--crs"], metavar="CODE", help="Rasters: the coordinates, such as EPSG:4326, or metres."),
    click.Option(["--height-unit"], metavar="UNIT", help="Rasters: the unit of heights, such as m or ft."),
    click.Option(["--crop"], type=options.crop, metavar="X,Y,W,H", help="Pictures: read only this part."),
    click.Option(["--floor"], type=parse_point, metavar="X,Y", help="Pictures: a point that lies on a path."),
    click.Option(["--page"], type=click.IntRange(1), help="PDF files: the page, from 1."),
    click.Option(["--unknown"], type=click.Choice(["wall", "open"]), help="ROS maps: how to take unmapped cells."),
    click.Option(["--inflation"], type=float, metavar="METRES", help="ROS maps: make floor this near a wall dearer."),
    click.Option(["--cost-scaling"], type=float, metavar="RATE", help="ROS maps: how fast that fades; by default 10."),
    click.Option(
        ["--travel"], type=click.Choice(["car", "bike", "foot"]), help="Street maps: how to go; by default car."
    ),
    click.Option(
        ["--snap"],
        type=float,
        is_flag=False,
        flag_value=math.inf,
        metavar="[METRES]",
        help="Grids: move points out of walls. Street maps: how far a point may lie from a road.",
    ),
    click.Option(
        ["--exclude"],
        multiple=True,
        callback=lambda context, option, words: words or None,
        metavar="KINDS",
        help="Street maps: keep off toll, motorway or ferry roads, as in toll,ferry.",
    ),
    click.Option(["--speeds"], type=options.FILE, help="Street maps: a table of today's speeds, by way id or class."),
]


class Query(click.Command):
    """A command on any file. Its arguments may be negative numbers, which would otherwise pass for options.

    A point may be pasted with a blank after its comma, at which the shell splits it.
    """

    more: Sequence[click.Option] = ()

    def __init__(self, name: str, params: list[click.Parameter], **settings: Any) -> None:
        super().__init__(name, params=[*params, *self.more, *FOR_READING], **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = re.sub(r"(?<![^\0])(-?\d+\.\d+,)\0(?=-?\d)", r"\1", "\0".join(args)).split("\0") if args else []
        args = with_feeds_marked(args) if self.more else args
        shielded = [f" {word}" if re.match(r"-\.?\d", word) else word for word in args]
        original = dict(zip(shielded, args, strict=True))
        rest = super().parse_args(ctx, shielded)
        for name, value in ctx.params.items():
            if isinstance(value, str):
                ctx.params[name] = original.get(value, value)
            elif isinstance(value, Path) and str(value).startswith(" -"):
                ctx.params[name] = Path(str(value)[1:])
            elif isinstance(value, tuple):
                ctx.params[name] = tuple(original.get(word, word) for word in value)
        return rest


class QueryOnFeeds(Query):
    """One that takes public transport feeds too."""

    more: Sequence[click.Option] = FOR_FEEDS


class QueryAtTime(Query):
    """One that takes feeds, and a time to leave."""

    more = *FOR_DEPARTURES, *FOR_FEEDS


def open_space(file: Path, typed: dict[str, Any], output: Path | None, formats: Sequence[str]) -> Space:
    """Check the output's name, then read the file with the options that are for that.

    Those leave `typed`, and the nodes in the rest are parsed.
    """
    given = {str(option.name): typed.pop(str(option.name)) for option in FOR_READING}
    given = {name: value for name, value in given.items() if value is not None}
    if output is not None:
        format_of(output, formats)
        for source in file, *(given.get(name, file) for name in ("nodes", "friction", "speeds")):
            options.protect(source, output)
    if str(given.get("weight")).lower() == "none" and "weight" in given:
        given["weight"] = None
    snapping = given.get("snap") == math.inf and given.pop("snap")
    files, for_feeds = take_feed_options(file, typed, output)
    space = clew.read(files, **given, **for_feeds)
    takes_departures = "percentile" in typed  # a tour has a --depart of its own
    if isinstance(space, Scheduled):
        if ".clew" not in formats and not takes_departures:
            raise BadInput(f"{file} is a timetable, whose routes depend on the hour: use clew journey")
        return cast(Space[Any], space)  # its callers tell the two apart
    if takes_departures:
        refuse_departures(file, typed)
    for name in {"via", "avoid"} & typed.keys():
        typed[name] = [*map(space.codec.parse if name == "via" else space.codec.parse_avoided, typed[name])] or None
    return cast(Space[Any], space.snapping() if snapping else space)
