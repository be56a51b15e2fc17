"""A column that says which way each edge may be taken."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.files.tables import Table
from clew.messages import option
from clew.spaces.graphs.columns import words
from clew.spaces.graphs.edges import Edges, mirrored

BACKWARD, BOTH, FORWARD, UNKNOWN = -1, 0, 1, 2
YES, NO = ("yes", "y", "true", "t", "1", "x"), ("no", "n", "false", "f", "0", "")
SPELLED_OUT = (
    dict.fromkeys(("directed", "oneway", "forward", "ft"), FORWARD)
    | dict.fromkeys(("undirected", "mutual", "twoway", "both", "bothways", "bidirectional"), BOTH)
    | dict.fromkeys(("backward", "reverse", "tf"), BACKWARD)
)
ONE_WAY = SPELLED_OUT | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH) | {"-1": BACKWARD}
TWO_WAY = SPELLED_OUT | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
MEANINGS = {  # by a column's name, those of its cells
    **dict.fromkeys(("oneway", "directed", "unidirectional"), ONE_WAY),
    **dict.fromkeys(("twoway", "undirected", "bidirectional", "bothways"), TWO_WAY),
    **dict.fromkeys(("type", "direction", "dir"), SPELLED_OUT),  # Gephi's is Type, but these may hold anything
}


def _meanings(column: str) -> dict[str, int] | None:
    return MEANINGS.get("".join(words(column)).removeprefix("is"))


def _plain(cell: str) -> str:
    cell = cell.lower().removesuffix(".0")
    return cell if cell == "-1" else "".join(words(cell))


def direction_column(table: Table) -> str | None:
    """Return the column that states directions, if there is one."""
    named = [column for column in table.columns if _meanings(column)]
    for column in sorted(named, key=lambda column: _meanings(column) is SPELLED_OUT):
        if _meanings(column) is not SPELLED_OUT:
            return column
        if any(_plain(cell) in SPELLED_OUT for cell in table.cells[column].texts().distinct):
            return column
    return None


def ways_of(table: Table, column: str) -> NDArray[np.int8]:
    """Return FORWARD, BOTH or BACKWARD for each row."""
    meanings = _meanings(column) or {}
    ways = table.cells[column].texts().map(lambda cell: meanings.get(_plain(cell), UNKNOWN), np.int8)
    if (unknown := ways == UNKNOWN).any():
        cure = f"write forward, backward or both, or overrule the column with {option('directed')}"
        table.refuse(unknown, column, f"which is no direction; {cure}")
    return ways


def with_ways(edges: Edges, ways: NDArray[Any]) -> Edges:
    """Return one-way edges. A two-way one gains its twin, unless that is listed already, as OSMnx lists it."""
    both = np.flatnonzero(ways == BOTH)
    listed = edges.only(both)
    paired = mirrored(listed) | mirrored(listed._replace(tails=listed.heads, heads=listed.tails))
    lone = both[~paired & (listed.tails != listed.heads)]
    edges = edges.only(np.r_[: len(ways), lone])
    turned = np.r_[ways == BACKWARD, np.ones(len(lone), bool)]
    tails, heads = np.where(turned, edges.heads, edges.tails), np.where(turned, edges.tails, edges.heads)
    return edges._replace(tails=tails, heads=heads, directed=True)
