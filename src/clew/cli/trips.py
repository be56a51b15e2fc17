"""A table of agents: each one's start and goal, as labels or as points, and perhaps its name."""

import copy
import re
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import BadInput
from clew.files.tables import Table, Text, open_table
from clew.files.text import blaming, read_text, suffix
from clew.messages import count, listing, quote
from clew.model.space import Space
from clew.queries.places import TITLES, names_in, node_of, points_in
from clew.spaces.graphs.columns import find, words
from clew.spaces.graphs.graph import Graph

ROLES = {
    "start": {"start", "from", "origin", "source", "src", "begin", "s", "1"},
    "goal": {"goal", "to", "destination", "dest", "dst", "target", "end", "finish", "g", "2"},
}
AGENTS = "agent", "agent id", "robot", "unit", "vehicle"
RUN_TOGETHER = re.compile(r"(start|goal|from|to|end|s|g)([xyz])", re.IGNORECASE)
SCENARIO_ROW = re.compile(r"\d+\s+.+?((?:\s+\d{1,10}){6})\s+[\d.]+")  # bucket, map, six numbers, and a length


class Trips(NamedTuple):
    """The ends by the agents' names. An agent without a name is called by its row, from 1."""

    starts: dict[Any, Any]
    goals: dict[Any, Any]
    notes: list[str]


def read_trips(path: Path, space: Space[Any], decimal: str | None, most: int | None) -> Trips:
    """Return the first agents in a table or a MovingAI scenario."""
    with blaming(path):
        trips = _scenario(path, space, most) if suffix(path) == ".scen" else _table(path, space, decimal, most)
        if not trips.starts:
            raise BadInput("it holds no agents")
    if most and len(trips.starts) < most:
        trips.notes.append(f"{path} holds only {count(len(trips.starts), 'agent')}")
    return trips


def _check(space: Space[Any], start: Any, goal: Any, where: str) -> None:
    try:
        space.codec.number(start, "start")
        space.codec.number(goal, "goal")
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from None


def _scenario(path: Path, space: Space[Any], most: int | None) -> Trips:
    """Scenarios that were made for single routes use some cells twice, as no two agents can."""
    starts: dict[Any, int] = {}
    goals: dict[Any, int] = {}
    rows, shape = 0, getattr(space, "shape", None)
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.lower().split()[0] == "version" or len(starts) == most:
            continue
        if not (fields := SCENARIO_ROW.fullmatch(line.strip())):
            raise BadInput(
                f"line {number:,} is not bucket, map, width, height, start x and y, goal x and y, and length"
            )
        width, height, x, y, goal_x, goal_y = map(int, fields[1].split())
        if (height, width) != shape:
            raise BadInput(f"line {number:,} is for another map, {width:,} cells wide and {height:,} high")
        _check(space, (y, x), (goal_y, goal_x), f"line {number:,}")
        rows += 1
        if (y, x) not in starts and (goal_y, goal_x) not in goals:
            starts[y, x] = goals[goal_y, goal_x] = rows
    left_out = f"left out {count(rows - len(starts), 'row')} of {path} for sharing a start or goal with an earlier one"
    by_name = ({name: node for node, name in ends.items()} for ends in (starts, goals))
    return Trips(next(by_name), next(by_name), [left_out] * (rows > len(starts)))


def _table(path: Path, space: Space[Any], decimal: str | None, most: int | None) -> Trips:
    table = open_table(path, _is_header, decimal)
    if isinstance(table, Text):
        table = table.table(table.layout(_is_header))
    table.refuse_ragged()
    if not len(table):
        return Trips({}, {}, [])
    columns = _by_header(table) if table.has_header else _by_place(table, space)
    starts, goals = (_nodes(table, ends, space)[:most] for ends in columns)
    for row, (start, goal) in enumerate(zip(starts, goals, strict=True)):
        _check(space, start, goal, table.where(row))
    others = [column for column in table.columns if not any(column in ends.values() for ends in columns)]
    title = find(others, *AGENTS, *TITLES) or next((column for column in others if not table.has_figures(column)), None)
    names: Any = range(1, len(table) + 1) if title is None else names_in(table, title, "agent")
    return Trips(dict(zip(names, starts, strict=False)), dict(zip(names, goals, strict=False)), [])


def _columns_of(role: str, columns: list[str]) -> dict[str, str]:
    """Return the columns that speak of one end, by the rest of their names: `start_x` is under `x`."""
    parts = {
        column: words(RUN_TOGETHER.sub(r"\1 \2", column) if len(words(column)) == 1 else column) for column in columns
    }
    return {
        " ".join(word for word in parts[column] if word not in ROLES[role]): column
        for column in reversed(columns)
        if ROLES[role].intersection(parts[column]) and not column.isdecimal()
    }


def _is_header(cells: list[str]) -> bool:
    starts, goals = (_columns_of(role, cells) for role in ROLES)
    shared = starts.keys() & goals.keys() & {"", "x", "row", "lat", "latitude", "node", "id", "easting"}
    return any(len(starts[rest]) > 1 for rest in shared)  # S and G may well be two nodes


def _by_header(table: Table) -> list[dict[str, str]]:
    ends = [_columns_of(role, table.columns) for role in ROLES]
    if not all(ends):
        raise BadInput(
            "it is unclear where the agents go; call its columns start and goal, or start_x, start_y and so on"
        )
    return ends


def _by_place(table: Table, space: Space[Any]) -> list[dict[str, str]]:
    """Without a header the start comes before the goal, and a name before both."""
    axes = 1 if isinstance(space, Graph) or len(table.columns) < 4 else len(getattr(space, "shape", "xy"))
    if len(table.columns) - 2 * axes not in (0, 1):
        raise BadInput("it is unclear where the agents go; give it a header, such as start_x, start_y, goal_x, goal_y")
    ends = table.columns[-2 * axes : -axes], table.columns[-axes:]
    return [{column: column for column in columns} for columns in ends]


def _nodes(table: Table, columns: dict[str, str], space: Space[Any]) -> list[Any]:
    if isinstance(space, Graph):
        if (rest := find(list(columns), "", "node", "node id", "id")) is None and len(columns) > 1:
            raise BadInput(f"the columns {listing(map(quote, columns.values()), 'and')} could each hold the nodes")
        return [node_of(space, text) for text in table.text(columns[next(iter(columns)) if rest is None else rest])]
    if len(columns) == 1:
        return list(map(space.codec.parse, table.text(*columns.values())))
    part = copy.copy(table)
    part.cells = {column if rest in words(column) else rest: table.cells[column] for rest, column in columns.items()}
    return points_in(part, space, None)[1]
