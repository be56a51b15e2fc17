"""The format of the 9th DIMACS Challenge: `c` comments, `p sp NODES ARCS`, and `a FROM TO COST` for each arc."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.layout import BLANKS, Layout
from clew.files.tables import Table, read_lines
from clew.graphs.edges import AUTO, Edges, Weight, two_way
from clew.graphs.formats.nodes import graph_of, read_nodes
from clew.graphs.graph import Graph
from clew.graphs.labels import number_whole
from clew.speech import option

MOST_IDLE_NODES = 50_000_000  # that a header may announce beyond those that its arcs could touch


def read_dimacs(path: Path, weight: Weight = AUTO, directed: bool = True, nodes: Path | str | None = None) -> Graph:
    """Return the graph in a `.gr` file. Without a `p` line, its nodes are those that the arcs name."""
    if weight not in (AUTO, None):
        raise BadInput(f"an arc has only one cost here, so leave out {option('weight')}")
    text = read_lines(path)
    table = Table(text.replace('"', "'"), Layout(BLANKS, 4, ["kind", "from", "to", "cost"], 0))
    kind = table.raw("kind")
    if not (arcs := kind.is_in(["a", "A"]).fill_null(False)).any():
        raise BadInput("it has no arcs, which are lines such as 'a 1 2 803'")
    if (strange := ~arcs & ~kind.is_in(["c", "C", "p", "P"])).any():
        table.refuse(strange, "kind", "but a line begins with c, p or a")
    table.keep(arcs)
    table.refuse_spills()
    ends = [table.numbers("from"), table.numbers("to")]
    for name, end in zip(("from", "to"), ends, strict=True):
        if end.dtype.kind != "i":
            table.refuse(~table.raw(name).str.contains(r"^\d{1,18}$"), name, "but a node is a whole number")
    described = read_nodes(nodes, None)
    if (ids := described.ids.cast(int, strict=False)).has_nulls():
        raise BadInput(f"the ids in {nodes} must be whole numbers, as these nodes are")
    labels, (tails, heads, listed, _) = number_whole([*ends, ids.to_numpy(), _announced(text, table, ends)])
    edges = Edges(labels, tails, heads, None if weight is None else table.numbers("cost"), True, range(len(table)))
    return graph_of(edges if directed else two_way(edges), described, listed)


def _announced(text: str, table: Table, ends: list[NDArray[np.int64]]) -> NDArray[np.int64]:
    """Return the nodes that the `p` line announces, after holding the arcs to it."""
    problem = re.search(r"^\s*p\s+\w+\s+(\d{1,18})\s+(\d{1,18})", text[: 1 << 18], re.MULTILINE | re.IGNORECASE)
    if problem is None:
        return np.arange(0)
    size, arcs = map(int, problem.groups())
    if arcs != len(table):
        raise BadInput(f"its p line announces {arcs:,} arcs but it has {len(table):,}; is it cut short?")
    if size > 2 * arcs + MOST_IDLE_NODES:
        raise BadInput(f"its p line announces {size:,} nodes, and at most {MOST_IDLE_NODES:,} may be without an arc")
    first = min(1, *(int(end.min()) for end in ends))
    if (outside := (np.maximum(*ends) >= first + size) | (np.minimum(*ends) < 0)).any():
        raise BadInput(f"line {table.line(int(outside.argmax())):,} names a node beyond the {size:,} of the p line")
    return np.arange(first, first + size)
