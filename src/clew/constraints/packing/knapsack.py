"""`knapsack`: the most valuable items that fit."""

from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any

from clew.constraints.answer import TIMEOUT, Best, Interrupted
from clew.constraints.exact import (
    Amounts,
    Number,
    checked,
    for_json,
    listed,
    lots,
    measure,
    quantities_of,
)
from clew.constraints.packing.cardinality import begin, slices
from clew.constraints.packing.expandingcore import ExpandingCore
from clew.messages import count
from clew.search.deadline import Deadline

GREEDY = "greedy", "no other choice can beat taking the items that are worth most for their weight"
CORE = "core", "greedy was not provably best, so the items nearest to its cut were tried both ways"


@dataclass(frozen=True, kw_only=True, repr=False)
class Knapsack(Best):
    """The chosen `items`, by place or by name, with their total `value` and `weight`.

    >>> best = knapsack({"map": 5, "rope": 4}, {"map": 3, "rope": 2}, 4, quantities={"map": 1, "rope": 2})
    >>> best.counts, best.value, best.weight
    ({'rope': 2}, 8, 4)
    """

    items: list[Any]
    value: Any
    weight: Any
    _counts: list[int]

    @cached_property
    def counts(self) -> dict[Any, int]:
        """How many of each chosen item to take."""
        counts = dict.fromkeys(self.items, 0)
        for item, number in zip(self.items, self._counts, strict=True):
            counts[item] += number  # a Series may repeat a name
        return counts

    def to_json(self) -> dict[str, Any]:
        return {name: for_json(value) for name, value in super().to_json().items()} | {"counts": self.counts}

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"at most {self.bound} is possible"
        return (
            f"<Knapsack: {count(sum(self.counts.values()), 'item')} worth {self.value}, weight {self.weight}, {proof}>"
        )


def knapsack(
    values: Amounts,
    weights: Amounts,
    capacity: Number,
    *,
    quantities: Amounts | None = None,
    timeout: float | None = TIMEOUT,
) -> Knapsack:
    """Choose the items of most total value whose weights add up to no more than `capacity`.

    Give lists, arrays, or dicts by name. There is one of each item, unless `quantities` says otherwise.

    >>> knapsack([60, 100, 120], [10, 20, 30], 50).items
    [1, 2]
    """
    deadline = Deadline(timeout)
    names, values = listed(values, "values")
    weights, capacity = listed(weights, "weights", names)[1], checked(capacity, "the capacity")
    worth, load = measure(values, "value", names, signed=True), measure(weights, "weight", names)
    values, weights, room = worth.wholes, load.wholes, load.within(capacity)
    if quantities is not None:
        stock = zip(quantities_of(quantities, names), weights, strict=True)
        useful = [min(quantity, room // weight) if weight else quantity for quantity, weight in stock]
        split = [(place, lot) for place, quantity in enumerate(useful) for lot in lots(quantity)]
        values, weights = ([column[place] * lot for place, lot in split] for column in (values, weights))
    core = begin(values, weights, min(room, sum(weights)))
    value, chosen, bound, interrupted = _search(core, deadline)
    taken: dict[int, int] = {}
    for place, lot in ((at, 1) if quantities is None else split[at] for at in chosen):
        taken[place] = taken.get(place, 0) + lot
    method, why = CORE if core.expanded or value < bound else GREEDY
    answer = Knapsack(
        items=[names[place] for place in taken],
        value=worth.number(value),
        weight=load.number(sum(weights[at] for at in chosen)),
        optimal=value == bound,
        bound=worth.number(bound),
        method=method,
        why=why,
        expanded=core.expanded,
        _counts=list(taken.values()),
    )
    if interrupted:
        raise Interrupted(answer)
    return answer


def _search(core: ExpandingCore, deadline: Deadline) -> tuple[int, list[int], int, bool]:
    """Return the best value, the places of its items, an upper bound, and whether Ctrl-C ended the search."""
    best, interrupted = (core.best, core.chosen()), False
    try:
        for _ in slices(core):
            if core.best > best[0]:  # noted between steps, since Ctrl-C may strike within an uncompiled one
                best = core.best, core.chosen()
            if monotonic() > deadline.moment:
                break
        else:
            return core.best, core.chosen(), core.best, False
    except KeyboardInterrupt:
        interrupted = True
    return *best, core.upper_bound - core.upper_bound % core.grain, interrupted
