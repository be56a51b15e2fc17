"""`clew agents`, on any grid or graph that `read` opens."""

from pathlib import Path
from typing import Any

import click

import clew
from clew.cli import options
from clew.cli.files import Query, open_space
from clew.cli.nodes import decimal_of_places
from clew.cli.printing import note_fields, saved_fields, say_fields, say_json
from clew.messages import count
from clew.model.plan import FORMATS


@click.command(cls=Query)
@click.argument("file", type=options.FILE)
@click.argument("table", type=options.FILE)
@options.output(".csv, .json, a picture, or a .gif or .html that plays the plan")
@click.option("--count", "most", type=click.IntRange(min=1), metavar="N", help="Take only the first N agents.")
@options.avoid
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="Improve the plan for this long, or give up without one."
)
@options.as_json
def agents(file: Path, table: Path, output: Path | None, most: int | None, as_json: bool, **typed: Any) -> None:
    """Find a route for each of many agents, such that no two meet or swap places.

    A TABLE has a row for each agent: its start and goal, as labels or as start_x, start_y, goal_x and goal_y, and
    perhaps its name. A MovingAI .scen file serves too.

    \b
    Example: clew agents examples/depot.txt examples/robots.csv -o robots.gif
    """
    from clew.cli.trips import read_trips

    decimal = decimal_of_places(file, typed)
    space = open_space(file, typed, output, FORMATS)
    options.protect(table, output)
    if output is not None and output.suffix.lower() not in (".csv", ".json", ".html"):
        from clew.draw.agents import check_plan_picture

        check_plan_picture(space, output, None)
    starts, goals, notes = read_trips(table, space, decimal, most)
    plan = clew.agents(space, starts, goals, **typed)
    if output is not None:
        plan.save(output)
    notes = [*notes, *plan.notes]
    if as_json:
        say_json(plan.to_json() | {"notes": notes, "output": output and str(output)})
        return
    proof = "the best there is" if plan.optimal else f"not proven best; none costs less than {plan.bound:,}"
    say_fields(
        [
            ("plan", f"{count(len(plan.names), 'agent')}, cost {plan.cost:,}, {proof}"),
            ("makespan", count(plan.makespan, "tick")),
            ("method", f"{plan.method}: {plan.why}"),
            *note_fields(notes),
            *saved_fields(output),
        ]
    )
