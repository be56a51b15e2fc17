"""`pack`: everything into the fewest bins."""

from dataclasses import dataclass
from itertools import pairwise
from time import monotonic
from typing import Any

import numpy as np

from clew.constraints.answer import TIMEOUT, Best, Interrupted
from clew.constraints.exact import (
    Amounts,
    Measured,
    Names,
    Number,
    checked,
    for_json,
    listed,
    measure,
    quantities_of,
)
from clew.constraints.packing.bigints import MOST
from clew.constraints.packing.portfolio import Portfolio
from clew.constraints.packing.stock import Stock, Wholes
from clew.errors import BadInput, NoSolution
from clew.messages import count, quote
from clew.search.deadline import Deadline

MOST_ITEMS = 10_000_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Packing(Best):
    """`bins` lists each bin's items, by place or by name, and `loads` their total sizes. `cost` counts the bins.

    >>> packing = pack([6, 5, 4, 3], 10)
    >>> packing.bins, packing.loads
    ([[0, 2], [1, 3]], [10, 8])
    """

    cost: int
    bins: list[list[Any]]
    loads: list[Any]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"loads": list(map(for_json, self.loads))}

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"at least {self.bound:,} are needed"
        return f"<Packing: {count(sum(map(len, self.bins)), 'item')} in {count(self.cost, 'bin')}, {proof}>"


def pack(
    sizes: Amounts, capacity: Number, *, quantities: Amounts | None = None, timeout: float | None = TIMEOUT
) -> Packing:
    """Put all the items into the fewest bins, so that no bin's sizes add up to more than `capacity`.

    Give a list, an array, or a dict by name. There is one of each item, unless `quantities` says otherwise.

    >>> pack({"tent": 0.2, "stove": 0.1, "food": 0.3}, 0.3).bins
    [['food'], ['tent', 'stove']]
    """
    began, deadline = monotonic(), Deadline(timeout).moment
    names, numbers = listed(sizes, "sizes")
    measured, capacity = measure(numbers, "size", names), checked(capacity, "the capacity")
    room = min(measured.within(capacity), MOST_ITEMS * max(measured.wholes, default=0))
    places, wholes = _by_falling_size(measured.wholes, None if quantities is None else quantities_of(quantities, names))
    if len(places) and wholes[0] > room:
        others = int(np.count_nonzero(wholes > room)) - 1
        raise NoSolution(
            f"item {quote(names[places[0]])} has size {numbers[places[0]]}, and a bin holds only {capacity}"
            + f"; {others:,} more cannot fit either" * bool(others)
        )
    packing = np.zeros(len(places), np.int64)  # items of no size join the first bin
    if not (sized := int(np.count_nonzero(wholes))):
        contents = _contents(packing, places, wholes, names, measured)
        why, bins = "nothing takes any room", contents["cost"]
        return Packing(method="firstfit", why=why, expanded=0, optimal=True, bound=bins, **contents)
    search, interrupted = Portfolio(Stock.of(wholes[:sized], np.ones(sized, np.int64), room)), False
    deadline -= monotonic() - began  # writing out the answer takes about as long as getting this far did
    try:
        for _ in search.turns():
            if monotonic() > deadline:
                break
    except KeyboardInterrupt:
        interrupted = True
    packing[:sized], (bound, reason) = search.best.packing, search.proof
    answer = Packing(
        method=search.best.method,
        why=reason,
        expanded=search.expanded,
        optimal=search.done,
        bound=bound,
        **_contents(packing, places, wholes, names, measured),
    )
    if interrupted:
        raise Interrupted(answer)
    return answer


def _by_falling_size(wholes: list[int], quantities: list[int] | None) -> tuple[Wholes, Wholes]:
    """Return the place and the size of every item to pack."""
    total = len(wholes) if quantities is None else sum(quantities)
    if total > MOST_ITEMS:
        raise BadInput(f"there are {total:,} items, and clew packs at most {MOST_ITEMS:,}; pack them in parts")
    if max(wholes, default=0) <= MOST // MOST_ITEMS:
        sizes = np.array(wholes, np.int64)
        places = np.argsort(-sizes, kind="stable")
    else:
        sizes = np.array(wholes, object)
        # Their leading bits put long numbers almost in order, and then the exact sort has little left to do.
        leading = (sizes >> max(max(wholes).bit_length() - 62, 0)).astype(np.int64)
        places = np.argsort(-leading, kind="stable")
        if (np.diff(leading[places]) == 0).any():
            places = places[np.argsort(-sizes[places], kind="stable")]
    if quantities is not None:
        places = np.repeat(places, np.array(quantities, np.int64)[places])
    return places, sizes[places]


def _contents(packing: Wholes, places: Wholes, wholes: Wholes, names: Names, measured: Measured) -> dict[str, Any]:
    order = np.argsort(packing, kind="stable")
    edges = [0, *np.cumsum(np.bincount(packing)).tolist()]
    items, loads = places[order].tolist(), np.add.reduceat(wholes[order], edges[:-1]).tolist() if len(order) else []
    if not isinstance(names, range):
        items = [names[place] for place in items]
    spelled = {load: measured.number(load) for load in set(loads)}
    bins = [items[start:end] for start, end in pairwise(edges)]
    return {"cost": len(bins), "bins": bins, "loads": [spelled[load] for load in loads]}
