"""Edge lists: a row for each edge, with its two ends and perhaps its cost."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from clew.errors import BadInput
from clew.files.layout import header_or_not
from clew.files.tables import Source, Table, read_table
from clew.messages import in_shell, option, quote
from clew.search.arrays import Numbers
from clew.spaces.graphs.columns import choose_cost, choose_ends, find, named_ends
from clew.spaces.graphs.edges import AUTO, Edges, Weight, pair_codes, two_way
from clew.spaces.graphs.formats.directions import direction_column, ways_of, with_ways
from clew.spaces.graphs.formats.nodes import graph_of, number_texts, read_nodes
from clew.spaces.graphs.graph import Graph


def read_edge_list(
    source: Source,
    weight: Weight = AUTO,
    directed: bool | None = None,
    nodes: Source = None,
    tail: str | None = None,
    head: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Graph:
    """Return the graph in a table of any format."""

    def is_header(cells: list[str]) -> bool:
        if tail is not None and head is not None and not str(tail).isdecimal():
            return bool(find(cells, tail) and find(cells, head))
        return any(
            len(first) > 1 or first == "u" for first, _ in named_ends(cells) if not first.isdecimal()
        ) and not any(cell[:1].isdecimal() for cell in cells)

    table = read_table(source, is_header, header, decimal)
    if len(table.columns) < 2 or not len(table):
        raise BadInput("it holds no edges: each row needs the labels of two nodes")
    notes = []
    if table.has_header or tail or head:
        ends = choose_ends(table.columns, tail and str(tail), head and str(head))
    else:
        ends = table.columns[0], table.columns[1]
    stated = direction_column(table)
    others = [column for column in table.columns if column not in (*ends, stated)]
    if not table.has_header and weight is AUTO and len(others) == 1:
        weight = others[0]
    cost = choose_cost(others, [column for column in others if table.has_figures(column)], weight)
    if cost is not None and weight is AUTO and not find([cost], "weight", "cost"):
        notes.append(f"costs come from the column {quote(cost)}")
    if cost is None and weight is AUTO and others:
        notes.append("no column holds costs, so hops are counted")
    described = read_nodes(nodes, decimal)
    labels, (tails, heads, listed) = number_texts([*map(table.filled, ends), described.ids])
    if len(listed) and not np.isin(listed, np.concatenate([tails, heads])).any():
        raise BadInput("no id in the node table occurs among the edges; call the column that matches them id")
    if header is None and not table.has_header and cost is None and _begins_apart(tails, heads):
        notes += _doubt_first_row(table)
    edges = Edges(labels, tails, heads, None if cost is None else table.numbers(cost), True, range(len(table)))
    if directed is None and stated is not None:
        ways = ways_of(table, stated)
        notes += [f"directions come from the column {quote(stated)}"] * bool(ways.any() and not ways.all())
        edges = with_ways(edges, ways) if ways.any() else edges
        directed = bool(ways.any())
    if directed is None:
        edges = _as_two_way(edges, table)
        notes.append("the file does not state a direction, so its edges are read as two-way")
    elif not directed:
        merged = two_way(edges)
        # Rows with further columns may be different edges, such as two lines on one track, unless all come in pairs.
        in_pairs = 2 * len(merged.tails) == len(tails) + np.count_nonzero(tails == heads)
        edges = merged if in_pairs or set(others) <= {cost} else edges._replace(directed=False)
    return graph_of(edges, described, listed, notes)


def _begins_apart(tails: Numbers, heads: Numbers) -> bool:
    """Say whether the first edge touches no other, as a header would not."""
    return len(tails) > 1 and not any(np.isin(ends[1:], [tails[0], heads[0]]).any() for ends in (tails, heads))


def _doubt_first_row(table: Table) -> list[str]:
    """Ask about a first row of words that are written unlike all the labels below. If they are alike, return a note."""
    first, *rest = zip(*(table.cells[column][:100].tolist() for column in table.columns[:2]), strict=True)
    if not all(len(label) > 2 and label[0].isalpha() for label in first):
        return []

    def styles(labels: Iterable[str]) -> set[tuple[bool, ...]]:
        return {(label.islower(), label.isupper(), any(map(str.isdigit, label))) for label in labels}

    if styles(first).isdisjoint(styles(chain(*rest))):
        raise BadInput(f"{table.where(0)} may be a header or an edge; give {header_or_not()}")
    return [
        f"{table.where(0)} is read as an edge, though it touches no other; if it is a header, give {option('header')}"
    ]


def _either() -> str:
    return "--directed or --two-way" if in_shell.get() else "directed=True or directed=False"


def _as_two_way(edges: Edges, table: Table) -> Edges:
    """Read edges as two-way, unless something in them suggests that their direction matters."""
    if edges.costs is not None and edges.costs.min() < 0:
        row = table.where(int((edges.costs < 0).argmax()))
        raise BadInput(f"{row} has a negative cost, which makes a cycle if edges are two-way; give {_either()}")
    pair, backward = pair_codes(edges), edges.tails > edges.heads
    ways = np.sort(pair * 2 + backward)
    both = ways[1:][(ways[1:] ^ ways[:-1]) == 1] // 2
    if not len(both):
        return edges._replace(directed=False)
    costs = np.zeros(len(pair)) if edges.costs is None else edges.costs
    order = np.lexsort((costs, pair))
    there, back = (order[way[order]] for way in (edges.tails < edges.heads, backward))
    same_pairs = np.array_equal(pair[there], pair[back])
    if same_pairs and np.array_equal(costs[there], costs[back]):
        return edges.only(np.flatnonzero(~backward))._replace(directed=False)
    example = pair[there[(costs[there] != costs[back]).argmax()]] if same_pairs else both[0]
    lines = sorted(table.line(int(((pair == example) & way).argmax())) for way in (backward, ~backward))
    doubt = "at different costs" if same_pairs else "but other pairs are listed one way"
    raise BadInput(f"{table.unit}s {lines[0]:,} and {lines[1]:,} list one pair both ways, {doubt}; give {_either()}")
