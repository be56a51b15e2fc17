"""The Python and the command that give the answer which the page shows."""

import re
import shlex
from typing import Any, NamedTuple

from clew.web.wire import Fields

IMPORTS = {"math.": "import math", "np.": "import numpy as np", "islice(": "from itertools import islice"}


class Preamble(NamedTuple):
    """How to get a space: in Python, and as the file and options of a command."""

    python: str
    arguments: list[str]
    command: str = ""  # one that makes the file
    downloads: tuple[str, ...] = ()  # the files that only the page has


class End(NamedTuple):
    """A node, and the same as it is typed."""

    node: Any
    text: str


def reading_of(name: str, options: Fields) -> Preamble:
    """Spell the reading of a file.

    >>> reading_of("my map.yaml", {"diagonal": False, "max_slope": 30})[:2]
    ("clew.read('my map.yaml', diagonal=False, max_slope=30)", ['my map.yaml', '--no-diagonal', '--max-slope', '30'])
    """
    python = f"clew.read({name!r}{keywords(options)})"
    return Preamble(python, [f"./{name}" if name.startswith("-") else name, *flags(options)])


def for_route(preamble: Preamble, ends: list[End], method: str) -> Fields:
    """Spell the question of a route."""
    options = {} if method == "auto" else {"method": method}
    python = [f"route = clew.route(space, start, goal{keywords(options)})", "print(route.cost)"]
    return _joined(preamble, ends, python, [_command("route", preamble, ends, options)])


def for_alternatives(preamble: Preamble, ends: list[End], routes: int, overlap: float) -> Fields:
    """Spell the question of routes that differ."""
    python = [f"for route in islice(clew.alternatives(space, start, goal, overlap={overlap}), {routes}):"]
    command = _command("route", preamble, ends, {"alternatives": routes, "overlap": overlap})
    return _joined(preamble, ends, [*python, "    print(route.cost)"], [command])


def for_agents(preamble: Preamble, starts: list[End], goals: list[End], table: str) -> Fields:
    """Spell the question of a plan. The command reads the agents from a table."""
    python = [f"{role} = {[end.node for end in ends]!r}" for role, ends in (("starts", starts), ("goals", goals))]
    python += ["plan = clew.agents(space, starts, goals)", "print(plan.cost)"]
    command = _command("agents", preamble, [End(None, table)], {})
    return _joined(preamble._replace(downloads=(*preamble.downloads, table)), [], python, [command])


def for_journey(preamble: Preamble, ends: list[End], depart: str) -> Fields:
    """Spell the question of a journey."""
    python = [f"print(space.journeys(start, goal, depart={depart!r})[0])"]
    return _joined(preamble, ends, python, [_command("journey", preamble, ends, {"depart": depart})])


def for_isochrones(preamble: Preamble, ends: list[End], options: Fields) -> Fields:
    """Spell the question of what public transport reaches."""
    python = [f"reached = space.distances(start{keywords(options)})", "print(len(reached))"]
    return _joined(preamble, ends, python, [_command("distances", preamble, ends, options)])


def for_reach(preamble: Preamble, ends: list[End], limit: float | None) -> Fields:
    """Spell the question of what can be reached."""
    options = {} if limit is None else {"limit": limit}
    python = [f"reached = clew.distances(space, start{keywords(options)})", "print(len(reached))"]
    return _joined(preamble, ends, python, [_command("distances", preamble, ends, options)])


def for_race(preamble: Preamble, ends: list[End], methods: list[str], guess: str | None, stepped: bool) -> Fields:
    """Spell a race. `guess` is the source of a function that A* is given."""
    question = "space, start, goal, method=method" + ", guess=guess if method == 'astar' else None" * bool(guess)
    search = f"clew.steps({question}).route()" if stepped else f"clew.route({question}, queue='heap')"
    loop = [f"for method in {methods!r}:", f"    route = {search}", "    print(method, route.cost, route.expanded)"]
    commands = [
        "# An inflated guess is a function, so only Python can give it to astar."
        if guess and method == "astar"
        else _command("route", preamble, ends, {"method": method, "queue": "heap"})
        for method in methods
    ]
    return _joined(preamble, ends, [guess, *loop] if guess else loop, commands)


def _joined(preamble: Preamble, ends: list[End], question: list[str], commands: list[str]) -> Fields:
    imports = [line for use, line in IMPORTS.items() if use in "".join([preamble.python, *question])]
    named = [f"{role} = {end.node!r}" for role, end in zip(("start", "goal"), ends, strict=False)]
    python = [*imports, "import clew", "", f"space = {preamble.python}", *named, *question]
    shell = filter(None, [preamble.command, *commands])
    return {"python": "\n".join(python), "command": "\n".join(shell), "downloads": preamble.downloads}


def _command(name: str, preamble: Preamble, ends: list[End], options: Fields) -> str:
    (file, *given), nodes = preamble.arguments, [end.text for end in ends]
    given += flags(options)
    like_an_option = any(re.match(r"-(?!\.?\d)", node) for node in nodes)
    return shlex.join(["clew", name, *([*given, "--", file, *nodes] if like_an_option else [file, *nodes, *given])])


def keywords(options: Fields) -> str:
    """Spell options as they follow other arguments in Python."""
    return "".join(f", {name}={value!r}" for name, value in options.items())


def flags(options: Fields) -> list[str]:
    """Spell options as the command takes them."""
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else "--two-way" if name == "directed" else f"--no-{flag}")
        elif isinstance(value, list):  # rows and columns, which the command takes as X,Y
            words += [f"--{flag}", ",".join(f"{x},{y}" for y, x in zip(value[::2], value[1::2], strict=True))]
        else:
            words += [f"--{flag}", "none" if value is None else str(value)]
    return words
