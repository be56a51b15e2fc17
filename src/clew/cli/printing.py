"""How commands answer: briefly for people, or as one JSON object."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clew.messages import amount, count, harmless, metres, seconds

if TYPE_CHECKING:
    from clew.model.route import Route
    from clew.model.space import Space

SHOWN = 20  # rows or nodes that a short answer lists


def say(*lines: str, to_errors: bool = False) -> None:
    """Print lines in which a user's labels cannot act on the terminal."""
    for line in lines:
        click.echo(harmless(line), err=to_errors)


def complain(message: str, exit_code: int) -> int:
    """Tell what went wrong, in one line."""
    with suppress(OSError):  # then the exit code has to tell it
        say(f"clew: {message}", to_errors=True)
    return exit_code


def say_json(fields: dict[str, Any]) -> None:
    """Print one JSON object."""
    click.echo(json.dumps(fields, allow_nan=False))


def say_fields(fields: Iterable[tuple[str, str]]) -> None:
    """Print a name and a value on each line."""
    say(*(f"{name:<9} {value}" for name, value in fields))


def note_fields(notes: Iterable[str]) -> list[tuple[str, str]]:
    """Return a field for each note."""
    return [("note", note) for note in notes]


def saved_fields(output: Path | None) -> list[tuple[str, str]]:
    """Return the field that names the output, if there is one."""
    return [("saved", str(output))] if output else []


def node_name(space: "Space", node: Any) -> str:
    """Return a node as a list shows it: on a graph by its name, and without quotation marks."""
    names = getattr(space, "names", None)
    return space.codec.format(node) if names is None else str(names.get(node, node))


def say_directions(route: "Route") -> None:
    """Print the steps of a route on a street map, each with the way from it to the next."""
    steps = getattr(route, "directions", ())
    ways = (f": {metres(step.length)}, {seconds(step.duration)}" * bool(step.length) for step in steps)
    lines = [f"{number:>3}. {step.text}{way}" for number, (step, way) in enumerate(zip(steps, ways, strict=True), 1)]
    say(*[""][: len(lines)], *lines)


def summary(route: "Route", length: str | None = None) -> list[tuple[str, str]]:
    """Return what is worth saying of any route."""
    start, goal = (route.space.codec.format(node) for node in route.ends)
    cost = "" if route.cost == route.steps else f", cost {amount(route.cost, 7)}"
    length = length or route.extent()
    proof = "the best there is" if route.optimal else "not proven best"
    return [
        ("route", f"{length or count(route.steps, 'step') + cost} from {start} to {goal}, {proof}"),
        ("expanded", count(route.expanded, "node")),
        ("method", f"{route.method}: {route.why}"),
        *note_fields(route.notes),
    ]
