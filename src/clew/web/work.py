"""The user's work, as the browser sends it. It is checked here, once."""

import json
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from clew.errors import BadInput
from clew.messages import quote
from clew.web import limits

Point = tuple[float, float]  # in the scene's own units, with y downward
T = TypeVar("T")


class Recipe(NamedTuple):
    """A grid to make: a maze if there is a seed, and otherwise a blank one."""

    width: int
    height: int
    seed: int | None
    braid: float


class Source(NamedTuple):
    """Where a space comes from. `options` is JSON, so that a source can be a key."""

    files: tuple[str, ...]
    recipe: Recipe | None
    options: str


class Stroke(NamedTuple):
    """Cells that were painted, numbered row by row."""

    brush: str
    runs: list[range]


class Work(NamedTuple):
    """A space, its changes, and the question put to it. An end is a point, a typed node, or None for the usual one."""

    source: Source
    strokes: list[Stroke]
    ends: list[Point | str | None]
    mode: str
    method: str
    racers: list[str]
    inflation: float
    limit: float | None
    routes: int  # that differ from each other
    agents: int
    depart: str
    hurried: bool  # something is being dragged, so leave out what is slow
    pixel: float  # in the scene's units, if a line need be no finer than that


def parse(body: bytes) -> Work:
    """Read a request."""
    try:
        fields = json.loads(body)
        start, goal = map(_end, fields.get("ends", [None, None]))
        work = Work(
            _source(fields["source"]),
            [Stroke(str(stroke["brush"]), _runs(stroke["runs"])) for stroke in fields.get("strokes", [])],
            [start, goal],
            str(fields.get("mode", "route")),
            str(fields.get("method", "auto")),
            [str(method) for method in fields.get("racers", [])],
            _number(fields.get("inflation", 1)),
            _unless_none(_number, fields.get("limit")),
            max(int(fields.get("routes", 1)), 1),
            max(int(fields.get("agents", 1)), 1),
            str(fields.get("depart") or ""),
            bool(fields.get("hurried")),
            _number(fields.get("pixel", 0)),
        )
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise BadInput(f"the request makes no sense: {quote(error)}") from None
    limits.check(len(work.racers), limits.RACERS, "methods", "a race")
    limits.check(work.routes, limits.ROUTES, "routes")
    limits.check(work.agents, limits.AGENTS, "agents")
    return work


def _source(fields: Any) -> Source:
    files, made = tuple(map(str, fields.get("files", []))), fields.get("recipe")
    if len(files) > 2 or bool(files) == bool(made):
        raise ValueError("a source is one or two files, or a recipe")
    recipe = None
    if made:
        seed, braid = _unless_none(int, made.get("seed")), _number(made.get("braid", 0))
        recipe = Recipe(int(made["width"]), int(made["height"]), seed, braid)
    return Source(files, recipe, json.dumps(dict(fields.get("options", {})), sort_keys=True))


def _runs(numbers: list[Any]) -> list[range]:
    pairs = zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True)
    return [range(first, first + length) for first, length in pairs]


def _end(end: Any) -> Point | str | None:
    if end is None or isinstance(end, str):
        return end
    x, y = map(_number, end)
    return x, y


def _number(value: Any) -> float:
    if not math.fabs(value) < 1e30:
        raise ValueError("a number is out of range")
    return value if type(value) is int else float(value)


def _unless_none(convert: Callable[[Any], T], value: Any) -> T | None:
    return None if value is None else convert(value)
