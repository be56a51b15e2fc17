"""The form that every source of a graph is brought into, and the rules for finding its costs."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from enum import Enum
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.layout import AMOUNT
from clew.messages import listing, option, quote
from clew.search.arrays import DEAREST_STEP, EXACT, MOST_NODES, Costs, Numbers
from clew.spaces.graphs.labels import Labels, Whole


class Unsaid(Enum):
    """The default of `weight`, since None means that hops are counted."""

    AUTO = "auto"

    def __repr__(self) -> str:
        return "auto"


AUTO = Unsaid.AUTO
Weight: TypeAlias = str | Callable[[Any, Any, Any], float | None] | Unsaid | None


class Edges(NamedTuple):
    """Edges between numbered nodes, in the user's order."""

    labels: Labels
    tails: Numbers
    heads: Numbers
    costs: Any  # not yet checked; None counts hops
    directed: bool
    keys: Sequence[Any] | None = None  # what tells parallel edges apart, where there may be any
    positions: Costs | None = None  # of the nodes
    shapes: Mapping[tuple[Any, ...], Any] | None = None  # the line of each edge, by its name in `Graph.edges`
    notes: tuple[str, ...] = ()

    def only(self, chosen: NDArray[np.intp]) -> "Edges":
        """Return the edges in these places, with the keys that they had."""
        costs = None if self.costs is None else np.asarray(self.costs)[chosen]
        keys = (
            None
            if self.keys is None
            else Whole(chosen)
            if self.keys == range(len(self.tails))
            else [self.keys[edge] for edge in chosen.tolist()]
        )
        return self._replace(tails=self.tails[chosen], heads=self.heads[chosen], costs=costs, keys=keys)

    def name(self, edge: int) -> str:
        """Name an edge in a message."""
        return f"the edge from {quote(self.labels[self.tails[edge]])} to {quote(self.labels[self.heads[edge]])}"


class Priced(NamedTuple):
    """Checked costs, and what the choice of a method needs to know of them."""

    costs: Costs
    whole: bool
    cheapest: float
    dearest: float


def check_count(edges: int, directed: bool) -> None:
    """Refuse more edges than a graph can number."""
    if edges * (1 if directed else 2) > MOST_NODES:
        raise BadInput(f"a graph holds at most {MOST_NODES:,} arcs, and a two-way edge is two")


def is_number(value: object) -> bool:
    """Say whether a value could be a cost."""
    return type(value) in (int, float) or (isinstance(value, Real | Decimal) and not isinstance(value, bool))


def is_amount(value: object) -> bool:
    """Say whether a value could have been meant as a cost, as "5 km" could."""
    return is_number(value) or (isinstance(value, str) and bool(AMOUNT.match(value)))


def check_costs(given: Any, count: int, name: Callable[[int], str]) -> Priced:
    """Return the costs as floats, or say which edge is wrong. An infinite cost closes its edge."""
    if given is None or (count == 0 and len(given) == 0):
        return Priced(np.ones(count), True, 1, 1)
    try:
        costs: NDArray[Any] = np.asarray(given)
    except ValueError:
        costs = np.fromiter(given, object)
    if costs.dtype.kind == "m":
        costs = costs / np.timedelta64(1, "s")
    if hasattr(given, "filled"):  # a masked cost closes its edge
        costs = np.where(given.mask, np.inf, costs)
    if costs.shape != (count,) and not (isinstance(given, list) and len(given) == count):
        raise BadInput(f"there are {count:,} edges, so give as many costs, not an array of shape {costs.shape}")
    whole = costs.dtype.kind in "biu"
    if costs.dtype.kind not in "biuf" or costs.ndim != 1:
        for edge, cost in enumerate(given):
            if not is_number(cost) or (isinstance(cost, int) and abs(cost) > EXACT):
                raise BadInput(f"{name(edge)} costs {quote(cost)}; give a float, or a whole number up to 2**53")
        costs = costs.astype(float)
    cheapest, dearest = np.minimum.reduce(costs).item(), np.maximum.reduce(costs).item()
    most = EXACT if whole else DEAREST_STEP
    if not -most <= cheapest <= dearest <= most:
        wrong = ~((costs >= -most) & (costs <= most)) & (costs != np.inf)
        if wrong.any():
            edge = int(wrong.argmax())
            fault = "is not a number" if np.isnan(costs[edge]) else "is too large to add up exactly"
            raise BadInput(f"{name(edge)} costs {costs[edge]}, which {fault}; to close an edge, give it the cost inf")
        whole = isinstance(given, list) and all(type(cost) is int or cost == np.inf for cost in given)
    return Priced(np.ascontiguousarray(costs, float), whole, cheapest, dearest)


def costs_from_attributes(edges: Edges, attributes: Sequence[Mapping[Any, Any]], weight: Weight) -> Any:
    """Return the cost of each edge, given a dict of attributes for each."""
    if weight is None:
        return None
    if callable(weight):
        ends = zip(edges.labels.at(edges.tails), edges.labels.at(edges.heads), attributes, strict=True)
        return [np.inf if (cost := weight(*edge)) is None else cost for edge in ends]
    name = "weight" if weight is AUTO else weight
    try:
        return [values[name] for values in attributes]
    except KeyError:
        numeric = sorted({str(key) for values in attributes for key, value in values.items() if is_amount(value)})
    lacking = [edge for edge, values in enumerate(attributes) if name not in values]
    if len(lacking) < len(attributes):
        raise BadInput(f"{edges.name(lacking[0])} has no {quote(name)}, though others do; {choices(numeric)}")
    if weight is not AUTO:
        raise BadInput(f"no edge has {quote(name)}; {choices(numeric)}")
    if numeric:
        raise BadInput(f"it is unclear what an edge costs; {choices(numeric)}")
    return None


def choices(candidates: Sequence[str]) -> str:
    """Tell the user how to choose the cost."""
    hops = f"{option('weight', None)} to count hops"
    return (
        f"give {option('weight')} one of {listing(map(quote, candidates))}, or {hops}" if candidates else f"give {hops}"
    )


def mirrored(edges: Edges) -> NDArray[np.bool_]:
    """Mark the edges that only repeat another in the other direction, at the same cost."""
    costs = np.zeros(len(edges.tails)) if edges.costs is None else np.asarray(edges.costs, float)
    backward = edges.tails > edges.heads
    pair = pair_codes(edges)
    order = np.lexsort((backward, costs, pair))
    pair, costs, backward = pair[order], costs[order], backward[order]
    opens_group = np.r_[True, (pair[1:] != pair[:-1]) | (costs[1:] != costs[:-1])][: len(pair)]
    group = np.cumsum(opens_group) - 1
    forward_count = np.bincount(group, ~backward)[group]
    repeats = np.zeros(len(pair), bool)
    repeats[order] = backward & (np.arange(len(pair)) - np.flatnonzero(opens_group)[group] < 2 * forward_count)
    return repeats


def pair_codes(edges: Edges) -> NDArray[np.int64]:
    """Return one number for each edge, equal for edges that join the same two nodes either way."""
    codes: NDArray[np.int64] = np.minimum(edges.tails, edges.heads).astype(np.int64) << 32
    return codes | np.maximum(edges.tails, edges.heads)


def two_way(edges: Edges) -> Edges:
    """Make every edge two-way. One that is listed in both directions counts once."""
    check_costs(edges.costs, len(edges.tails), edges.name)
    return edges.only(np.flatnonzero(~mirrored(edges)))._replace(directed=False)
