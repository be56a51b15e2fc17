"""Edge lists: a row for each edge, with its two ends and perhaps its cost."""

from pathlib import Path

import numpy as np
import polars as pl

from clew.errors import BadInput
from clew.files.tables import Table, read_table
from clew.messages import in_shell, quote
from clew.spaces.graphs.columns import choose_cost, choose_ends, find, named_ends
from clew.spaces.graphs.edges import AUTO, Edges, Weight, pair_codes, two_way
from clew.spaces.graphs.formats.nodes import graph_of, number_texts, read_nodes
from clew.spaces.graphs.graph import Graph


def read_edge_list(
    path: Path,
    weight: Weight = AUTO,
    directed: bool | None = None,
    nodes: Path | str | None = None,
    tail: str | None = None,
    head: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Graph:
    """Return the graph in a CSV, TSV or blank-separated file."""

    def is_header(cells: list[str]) -> bool:
        if tail is not None and head is not None and not str(tail).isdecimal():
            return bool(find(cells, tail) and find(cells, head))
        return any(
            len(first) > 1 or first == "u" for first, _ in named_ends(cells) if not first.isdecimal()
        ) and not any(cell[:1].isdecimal() for cell in cells)

    table = read_table(path, is_header, header, decimal)
    if len(table.columns) < 2 or not len(table):
        raise BadInput("it holds no edges: each row needs the labels of two nodes")
    notes = []
    if table.has_header or tail or head:
        ends = choose_ends(table.columns, tail and str(tail), head and str(head))
    else:
        ends = table.columns[0], table.columns[1]
    others = [column for column in table.columns if column not in ends]
    if not table.has_header and weight is AUTO and len(others) == 1:
        weight = others[0]
    cost = choose_cost(others, [column for column in others if table.has_figures(column)], weight)
    if cost is not None and weight is AUTO and not find([cost], "weight", "cost"):
        notes.append(f"costs come from the column {quote(cost)}")
    if cost is None and weight is AUTO and others:
        notes.append("no column holds costs, so hops are counted")
    described = read_nodes(nodes, decimal)
    labels, (tails, heads, listed) = number_texts([*(_labels(table, end) for end in ends), described.ids])
    if len(listed) and not np.isin(listed, np.concatenate([tails, heads])).any():
        raise BadInput(f"no id in {nodes} occurs among the edges; call the column that matches them id")
    edges = Edges(labels, tails, heads, None if cost is None else table.numbers(cost), True, range(len(table)))
    if directed is None:
        directed = _stated_direction(table)
    if directed is None:
        edges = _as_two_way(edges, table)
        notes.append("the file does not state a direction, so its edges are read as two-way")
    elif not directed:
        merged = two_way(edges)
        # Rows with further columns may be different edges, such as two lines on one track, unless all come in pairs.
        in_pairs = 2 * len(merged.tails) == len(tails) + np.count_nonzero(tails == heads)
        edges = merged if in_pairs or set(others) <= {cost} else edges._replace(directed=False)
    return graph_of(edges, described, listed, notes)


def _labels(table: Table, column: str) -> pl.Series:
    """Return a column of labels. Plain numbers need no trimming, which saves a pass over a large file."""
    whole = table.whole(column)
    return table.text(column) if whole is None else whole


def _stated_direction(table: Table) -> bool | None:
    """Gephi states the direction in a column called Type."""
    column = find(table.columns, "type")
    stated = set() if column is None else set(table.text(column, required=False).str.to_lowercase().unique())
    if stated >= {"directed", "undirected"}:
        raise BadInput(f"its column {quote(column)} mixes one-way and two-way edges; give {_either()}")
    return stated == {"directed"} if stated in ({"directed"}, {"undirected"}) else None


def _either() -> str:
    return "--directed or --two-way" if in_shell.get() else "directed=True or directed=False"


def _as_two_way(edges: Edges, table: Table) -> Edges:
    """Read edges as two-way, unless something in them suggests that their direction matters."""
    if edges.costs is not None and edges.costs.min() < 0:
        line = table.line(int((edges.costs < 0).argmax()))
        raise BadInput(f"line {line:,} has a negative cost, which makes a cycle if edges are two-way; give {_either()}")
    pair, backward = pair_codes(edges), edges.tails > edges.heads
    ways = np.sort(pair * 2 + backward)
    both = ways[1:][(ways[1:] ^ ways[:-1]) == 1] // 2
    if not len(both):
        return edges._replace(directed=False)
    rows = pl.DataFrame({"pair": pair} | ({} if edges.costs is None else {"cost": edges.costs}))
    there, back = (rows.filter(way).sort(rows.columns) for way in (edges.tails < edges.heads, backward))
    if there.equals(back):
        return edges.only(np.flatnonzero(~backward))._replace(directed=False)
    same_pairs = there["pair"].equals(back["pair"])
    example = there["pair"].filter(there["cost"] != back["cost"])[0] if same_pairs else both[0]
    lines = sorted(table.line(int(((pair == example) & way).argmax())) for way in (backward, ~backward))
    doubt = "at different costs" if same_pairs else "but other pairs are listed one way"
    raise BadInput(f"lines {lines[0]:,} and {lines[1]:,} list one pair both ways, {doubt}; give {_either()}")
