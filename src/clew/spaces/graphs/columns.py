"""Which columns of a table hold an edge's ends and its cost."""

import re
from collections.abc import Sequence
from functools import lru_cache

from clew.errors import BadInput
from clew.messages import listing, option, quote
from clew.spaces.graphs.edges import AUTO, Weight, choices

ENDS = [
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("tail", "head"),
    ("src", "dst"),
    ("src", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("start", "end"),
    ("u", "v"),
    ("1", "2"),
    ("a", "b"),
]
COSTS = "weight", "cost"
MEASURES = (
    "distance",
    "dist",
    "length",
    "time",
    "duration",
    "minutes",
    "seconds",
    "km",
    "miles",
    "w",
    "mins",
    "hours",
    "price",
    "fare",
)


@lru_cache(1024)
def words(name: str) -> tuple[str, ...]:
    """Split a column's name, however it is spelled.

    >>> words("FromNodeId"), words("from_node ID"), words("station1")
    (('from', 'node', 'id'), ('from', 'node', 'id'), ('station', '1'))
    """
    return tuple(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))


def find(columns: Sequence[str], *names: str) -> str | None:
    """Return the column with the first of these names that is there, in any letter case."""
    for name in names:
        for column in sorted(columns, key=lambda column: column != name):
            if column == name or words(column) == words(name) != ():
                return column
    return None


def named_ends(columns: Sequence[str]) -> list[tuple[str, str]]:
    """Return the pairs of columns that differ only in words such as "from" and "to"."""
    column_of = {words(column): column for column in reversed(columns)}
    for first, second in ENDS:
        pairs = [
            (column, column_of[other])
            for column in dict.fromkeys(columns)
            if first in words(column)
            and (other := tuple(second if word == first else word for word in words(column))) in column_of
        ]
        if pairs:
            return [pair for pair in pairs if words(pair[0]) in ((first,), (first, "id"))][:1] or pairs
    return []


def choose_ends(columns: Sequence[str], tail: str | None, head: str | None) -> tuple[str, str]:
    """Return the columns of an edge's two ends: those given, else those that say so, else the only two."""
    if tail is not None and head is not None:
        return named(columns, tail), named(columns, head)
    pairs = named_ends(columns)
    unnamed = [column for column in columns if set(words(column)[:1]).isdisjoint(COSTS + MEASURES)]
    if tail is None and head is None and (len(pairs) == 1 or len(unnamed) == 2):
        if pairs:
            return pairs[0]
        tails, heads = (set(side) for side in zip(*ENDS, strict=True))
        swapped = heads.intersection(words(unnamed[0])) or tails.intersection(words(unnamed[1]))
        return (unnamed[1], unnamed[0]) if swapped else (unnamed[0], unnamed[1])
    raise BadInput(
        f"it is unclear which of {listing(map(quote, columns), 'and')} are an edge's ends; "
        f"call them source and target, or give {option('tail')} and {option('head')}"
    )


def named(columns: Sequence[str], name: str) -> str:
    """Return the column that the user named."""
    if (column := find(columns, str(name))) is None:
        raise BadInput(f"there is no column {quote(name)}; choose {listing(map(quote, columns))}")
    return column


def choose_cost(columns: Sequence[str], numeric: Sequence[str], weight: Weight) -> str | None:
    """Return the column of costs, or None to count hops. One that could be an id or a year is never assumed."""
    if weight is None:
        return None
    if weight is not AUTO:
        if (column := find(columns, str(weight))) is None:
            raise BadInput(f"there is no column {quote(weight)}; {choices(numeric)}")
        return column
    measures = [column for column in columns if set(words(column)) & set(COSTS + MEASURES)]
    if column := find(columns, "weight"):
        return column
    if len(measures) == 1 and set(numeric) <= set(measures):
        return measures[0]
    if numeric or measures:
        raise BadInput(f"it is unclear what an edge costs; {choices(list(dict.fromkeys([*measures, *numeric])))}")
    return None
