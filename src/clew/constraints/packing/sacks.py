"""`knapsack`: the most valuable items that fit."""

from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any

from clew.constraints.answer import TIMEOUT, Best, Interrupted
from clew.constraints.exact import (
    Amounts,
    Names,
    Number,
    checked,
    for_json,
    listed,
    lots,
    measure,
    quantities_of,
)
from clew.constraints.packing.expanding import Core
from clew.constraints.packing.filling import begin, begin_any, retire, slices
from clew.messages import count
from clew.search.deadline import Deadline

GLANCE = 12  # states. Many searches end this soon, and then none of the slicing is set up.
GREEDY = "greedy", "no other choice can beat taking the items that are worth most for their weight"
CORE = "core", "greedy was not provably best, so the items nearest to its cut were tried both ways"


@dataclass(frozen=True, kw_only=True, repr=False)
class Knapsack(Best):
    """The chosen `items`, by place or by name, with their total `value` and `weight`."""

    items: list[Any]
    value: Any
    weight: Any
    _counts: list[int] | None = None

    @cached_property
    def counts(self) -> dict[Any, int]:
        """How many of each chosen item to take."""
        counts = dict.fromkeys(self.items, 0)
        for item, number in zip(self.items, self._counts or [1] * len(self.items), strict=True):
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
    deadline = monotonic() + TIMEOUT if timeout is TIMEOUT else Deadline(timeout).moment
    names: Names | None = None
    if type(values) is not list or type(weights) is not list or len(values) != len(weights):
        names, values = listed(values, "values")
        weights = listed(weights, "weights", names)[1]
    if quantities is None and type(capacity) is int and (core := begin(values, weights, capacity)):
        fields, interrupted = _search(core, weights, deadline)
    else:
        names, capacity = names or range(len(values)), checked(capacity, "the capacity")
        fields, interrupted = _measured(names, values, weights, capacity, quantities, deadline)
    if names and type(names) is not range:
        fields["items"] = [names[place] for place in fields["items"]]
    answer = object.__new__(Knapsack)  # a frozen class's own constructor takes longer than a small search
    object.__setattr__(answer, "__dict__", fields)
    if interrupted:
        raise Interrupted(answer)
    return answer


def _measured(
    names: Names, values: list[Any], weights: list[Any], capacity: Number, quantities: Amounts | None, deadline: float
) -> tuple[dict[str, Any], bool]:
    """Search in whole units and in lots, and answer in the user's own terms."""
    worth, load = measure(values, "value", names, signed=True), measure(weights, "weight", names)
    values, weights, room = worth.wholes, load.wholes, load.within(capacity)
    if quantities is not None:
        stock = zip(quantities_of(quantities, names), weights, strict=True)
        useful = [min(quantity, room // weight) if weight else quantity for quantity, weight in stock]
        split = [(place, lot) for place, quantity in enumerate(useful) for lot in lots(quantity)]
        values, weights = ([column[place] * lot for place, lot in split] for column in (values, weights))
    fields, interrupted = _search(begin_any(values, weights, min(room, sum(weights))), weights, deadline)
    fields["weight"] = load.number(fields["weight"])
    fields["value"], fields["bound"] = worth.number(fields["value"]), worth.number(fields["bound"])
    if quantities is not None:
        taken: dict[int, int] = {}
        for place, lot in map(split.__getitem__, fields["items"]):
            taken[place] = taken.get(place, 0) + lot
        fields["items"], fields["_counts"] = list(taken), list(taken.values())
    return fields, interrupted


def _search(core: Core, weights: list[int], deadline: float) -> tuple[dict[str, Any], bool]:
    """Return the answer's fields, with items by place, and whether Ctrl-C ended the search."""
    optimal, interrupted, noted = core.advance(GLANCE) or core.pair() or core.advance(2 * GLANCE), False, None
    if not optimal:
        if type(core) is not Core:  # uncompiled, Ctrl-C may strike within a step, so the best is noted between steps
            noted = core.best, core.chosen()
        try:
            for _ in slices(core):
                if monotonic() > deadline:
                    break
                if noted and core.best > noted[0]:
                    noted = core.best, core.chosen()
            else:
                optimal = True
        except KeyboardInterrupt:
            interrupted = True
    value, places = noted if noted and interrupted else (core.best, core.chosen())
    bound = value if optimal else core.ceiling - core.ceiling % core.grain
    method, why = CORE if core.expanded or value < bound else GREEDY
    fields = {
        "items": places,
        "value": value,
        "weight": sum(map(weights.__getitem__, places)),
        "optimal": value == bound,
        "bound": bound,
        "method": method,
        "why": why,
        "expanded": core.expanded,
    }
    retire(core)
    return fields, interrupted
