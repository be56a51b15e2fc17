"""The formats of the DIMACS Challenges. After `c` comments come `p sp NODES ARCS` and `a FROM TO COST` for each arc
or, in a graph to colour, `p edge NODES EDGES` and `e ONE OTHER` for each edge.
"""

import re
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.layout import BLANKS, Layout
from clew.files.tables import Table, TextTable, text_of
from clew.files.text import read_bytes
from clew.messages import listing, option
from clew.spaces.graphs.edges import AUTO, Edges, Weight, two_way
from clew.spaces.graphs.formats.nodes import graph_of, read_nodes
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import number_whole

Ids: TypeAlias = NDArray[np.int64]

MOST_IDLE_NODES = 50_000_000  # that a header may announce beyond those that its arcs could touch


def read_dimacs(path: Path, weight: Weight = AUTO, directed: bool = True, nodes: Path | str | None = None) -> Graph:
    """Return the graph in a `.gr` file. Without a `p` line, its nodes are those that the arcs name."""
    if weight not in (AUTO, None):
        raise BadInput(f"an arc has only one cost here, so leave out {option('weight')}")
    table, ends, announced = _read_links(path, "arc", "a 1 2 803", "cp")
    described = read_nodes(nodes, None)
    if (ids := described.ids.whole()) is None:
        raise BadInput(f"the ids in {nodes} must be whole numbers, as these nodes are")
    labels, (tails, heads, listed, _) = number_whole([*ends, ids, announced])
    edges = Edges(labels, tails, heads, None if weight is None else table.numbers("cost"), True, range(len(table)))
    return graph_of(edges if directed else two_way(edges), described, listed)


def read_col(path: Path) -> Graph:
    """Return the two-way graph in a `.col` file. Its `n` lines, which give nodes a value, are passed over."""
    table, ends, announced = _read_links(path, "edge", "e 1 2", "cpn")
    labels, (tails, heads, _) = number_whole([*ends, announced])
    return graph_of(two_way(Edges(labels, tails, heads, None, True, range(len(table)))))


def _read_links(path: Path, noun: str, example: str, others: str) -> tuple[Table, list[Ids], Ids]:
    """Return the lines that are like `example`, their two columns of nodes, and the nodes that are announced."""
    text, (mark, *cells) = text_of(read_bytes(path)), example.split()
    columns = ["kind", "from", "to", "cost"][: 1 + len(cells)]
    table = TextTable(text.content.replace(b'"', b"'"), Layout(BLANKS, len(columns), columns, 0), ".")
    kind = table.cells["kind"].texts()
    links = kind.map(lambda text: text.lower() == mark)
    problem = re.search(r"^\s*p\s+\w+\s+(\d{1,18})\s+(\d{1,18})", text.start, re.MULTILINE | re.IGNORECASE)
    if not links.any() and not (noun == "edge" and problem and int(problem[1])):
        raise BadInput(f"it has no {noun}s, which are lines such as {example!r}")
    if (strange := ~links & ~kind.map(lambda text: text.lower() in [*others])).any():
        table.refuse(strange, "kind", f"but a line begins with {listing([*others, mark])}")
    table.keep(links)
    table.refuse_ragged(short=False)
    ends = [table.numbers("from"), table.numbers("to")]
    for name, end in zip(("from", "to"), ends, strict=True):
        if end.dtype.kind != "i":
            whole = table.cells[name].texts().map(lambda text: text.isdecimal() and len(text) <= 18)
            table.refuse(~whole, name, "but a node is a whole number")
    return table, ends, _announced(int(problem[1]), int(problem[2]), noun, table, ends) if problem else np.arange(0)


def _announced(size: int, arcs: int, noun: str, table: Table, ends: list[Ids]) -> Ids:
    """Return the nodes that the `p` line announces, after holding the arcs to it."""
    # Published graphs list each edge once or twice, and count it once or twice, in every combination.
    if arcs != len(table) and not (noun == "edge" and _counts_either_way(arcs, *ends)):
        raise BadInput(f"its p line announces {arcs:,} {noun}s but it has {len(table):,}; is it cut short?")
    if size > 2 * arcs + MOST_IDLE_NODES:
        raise BadInput(f"its p line announces {size:,} nodes, and at most {MOST_IDLE_NODES:,} may be without an arc")
    first = min(1, *(int(end.min(initial=1)) for end in ends))
    if (outside := (np.maximum(*ends) >= first + size) | (np.minimum(*ends) < 0)).any():
        raise BadInput(f"line {table.line(int(outside.argmax())):,} names a node beyond the {size:,} of the p line")
    return np.arange(first, first + size)


def _counts_either_way(announced: int, tails: Ids, heads: Ids) -> bool:
    edges = np.unique([np.minimum(tails, heads), np.maximum(tails, heads)], axis=1).shape[1]
    return announced in (edges, 2 * edges)
