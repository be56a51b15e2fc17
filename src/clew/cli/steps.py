"""`--steps`: a search, printed one expansion at a time."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any

import click

import clew
from clew.cli.printing import node_name, say
from clew.errors import BadInput
from clew.messages import amount, option

if TYPE_CHECKING:
    from clew.model.space import Space

QUEUED = 8  # entries of a frontier that are printed
flag = click.option("--steps", "stepwise", is_flag=True, help="Print each expansion, and the frontier after it.")


def stepped_route(space: "Space", start: Any, goal: Any, as_json: bool, **search: Any) -> "clew.Route":
    """Print the steps of a search as they are taken, and return its route."""
    if clash := ["json"] * as_json + [name for name in ("via", "max_steps", "timeout") if search.get(name) is not None]:
        raise BadInput(f"--steps does not go with {option(clash[0])}")
    stepper = clew.steps(space, start, goal, **search)
    for number, step in enumerate(stepper, 1):
        say(*_lines(space, number, step))
    say("")
    return stepper.route()


def _lines(space: "Space", number: int, step: "clew.Step[Any]") -> Iterator[str]:
    guess = "" if step.guess is None else f", guess {amount(step.guess, 6)}"
    side = ", from the goal's side" * step.backward
    yield f"{number:>4}  expand    {node_name(space, step.node)} at cost {amount(step.cost, 6)}{guess}{side}"
    for node, old, new in step.improved:
        verb, before = ("reach", "") if old == inf else ("improve", f", down from {amount(old, 6)}")
        yield f"      {verb:<9} {node_name(space, node)} at cost {amount(new, 6)}{before}"
    waiting = [f"{node_name(space, node)} ({amount(key, 6)})" for key, node in step.frontier[:QUEUED]]
    waiting += [f"and {len(step.frontier) - QUEUED:,} more"] * (len(step.frontier) > QUEUED)
    yield f"      frontier  {'  '.join(waiting) or 'empty'}"
