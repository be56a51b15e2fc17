"""Graphs as people write them by hand: `{"A": {"B": 4}}`, `{"A": ["B"]}` or `{"A": [("B", 4)]}`."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arrays import Numbers, view
from clew.spaces.graphs.edges import AUTO, Edges, Weight, costs_from_attributes, is_number
from clew.spaces.graphs.labels import Named


def from_dict(data: Mapping[Any, Any], weight: Weight) -> Edges:
    """Number a dict's nodes: its keys in order, then those that appear only as neighbours."""
    labels = list(data)
    number_of: dict[Hashable, int] = dict(zip(labels, range(len(labels)), strict=True))
    ends: list[int] = []  # of each node's neighbours among `heads`
    heads: list[Any] = []
    costs: list[Any] = []
    for neighbours in data.values():
        if type(neighbours) is list:  # the plain kinds come first, since asking for an abstract one is slow
            heads.extend(neighbours)
        elif type(neighbours) is dict or isinstance(neighbours, Mapping):
            heads.extend(neighbours)
            costs.extend(neighbours.values())
        elif isinstance(neighbours, Iterable) and not isinstance(neighbours, str | bytes):
            heads.extend(sorted(neighbours, key=repr) if isinstance(neighbours, set | frozenset) else neighbours)
        elif neighbours is not None:
            node = quote(labels[len(ends)])
            raise BadInput(f"the neighbours of {node} must be a dict or a list, not {quote(neighbours)}")
        ends.append(len(heads))
    keys = None
    if len(costs) < len(heads):
        if costs:
            raise BadInput("some nodes have a dict of costs and others a list of neighbours; use one form throughout")
        if _are_pairs(heads, number_of):
            heads, costs, keys = [pair[0] for pair in heads], [pair[1] for pair in heads], range(len(heads))
    tail_numbers, head_numbers = _numbered(ends, heads, labels, number_of)
    return _with_weight(Edges(Named(labels, number_of), tail_numbers, head_numbers, costs, True, keys), weight)


def _numbered(
    ends: list[int], heads: list[Any], labels: list[Any], number_of: dict[Hashable, int]
) -> tuple[Numbers, Numbers]:
    """Return the numbers at both ends of each edge. A new label gets the next."""
    edges, both = len(heads), np.empty(2 * len(heads), np.int32)
    numbers, start = view(both), 0
    for tail, end in enumerate(ends):
        for place in range(start, end):
            try:
                number = number_of.get(heads[place])
            except TypeError:
                head = quote(heads[place])
                raise BadInput(f"{head} cannot be a node, since it is not hashable; use a tuple") from None
            if number is None:
                number = number_of[heads[place]] = len(labels)
                labels.append(heads[place])
            numbers[place], numbers[edges + place] = tail, number
        start = end
    return both[:edges], both[edges:]


def _with_weight(edges: Edges, weight: Weight) -> Edges:
    costs = edges.costs
    if costs and isinstance(costs[0], dict) and all(isinstance(cost, Mapping) for cost in costs):
        return edges._replace(costs=costs_from_attributes(edges, costs, weight))
    if weight is not AUTO and weight is not None and len(edges.tails):
        raise BadInput(f"these edges have no attributes to choose from, so leave out {option('weight')}")
    return edges if costs and weight is AUTO else edges._replace(costs=None)


def _is_pair(item: Any) -> bool:
    return isinstance(item, (tuple, list)) and len(item) == 2 and is_number(item[1])


def _is_key(item: Any, keys: Mapping[Any, int]) -> bool:
    try:
        return item in keys
    except TypeError:
        return False


def _are_pairs(items: list[Any], keys: Mapping[Any, int]) -> bool:
    """Say whether listed neighbours are `(node, cost)` and not labels that look so, by what the keys show."""
    compound = [item for item in items if isinstance(item, (tuple, list))]
    pairs = [item for item in compound if _is_pair(item)]
    for item in compound:
        if (
            isinstance(item, tuple)
            and not (_is_pair(item) or _is_key(item, keys))
            and any(_is_key(part, keys) for part in item)
        ):
            raise BadInput(f"{quote(item)} is no key but holds one; write a neighbour and its cost as (node, number)")
    if not pairs:
        return False
    as_label = any(_is_key(pair, keys) for pair in pairs)
    as_pair = any(_is_key(pair[0], keys) and not _is_key(pair, keys) for pair in pairs)
    if not (as_label or as_pair):  # none of them is a key either way, so go by what the keys look like
        as_label = any(_is_pair(key) and type(key[0]) is type(pairs[0][0]) for key in keys)
        as_pair = any(type(key) is type(pairs[0][0]) for key in keys)
    if as_label == as_pair or (as_pair and len(pairs) < len(items)):
        pair = pairs[0]
        raise BadInput(
            f"{quote(pair)} could be a node, or a node and a cost; "
            f"write neighbours as dicts, such as {{{quote(pair[0])}: {quote(pair[1])}}}"
        )
    return as_pair
