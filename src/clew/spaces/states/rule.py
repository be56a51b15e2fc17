"""What a `successors` function may give, and what to say when it gives something else."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf
from numbers import Integral, Number
from typing import Any

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.move import Move
from clew.search.arrays import DEAREST_STEP


class Rule:
    """The user's function, and what one query has learnt about its costs."""

    def __init__(self, successors: Callable[[Any], Any], weighted: bool) -> None:
        self.successors, self.weighted = successors, weighted
        self.whole = True  # every cost so far was a whole number
        self.named = False  # it has given a Move
        self.uniform: bool | None = None  # until `settle`

    def settle(self, start: Any) -> bool:
        """Say whether every step costs 1, going by what the function gives for a start."""
        if self.uniform is None:
            given = {} if self.weighted else self.successors(start)
            first_step = next(self.read(given, start), None)
            self.uniform = first_step is not None and not (isinstance(given, Mapping) or self.named)
        return self.uniform

    def steps(self, state: Any) -> Iterator[tuple[Any, float]]:
        """Yield each next state with the cost of the step."""
        return self.read(self.successors(state), state)

    def read(self, given: Any, state: Any) -> Iterator[tuple[Any, float]]:
        """Yield the steps in what the function gave for `state`."""
        self.check_iterable(given, state)
        mapped = isinstance(given, Mapping)
        if mapped and given and self.uniform:
            raise BadInput(f"the function gives costs at {quote(state)} but not at the start; always return a dict")
        for item in given.items() if mapped else given:
            if isinstance(item, Move) and not mapped:
                self.named = True
                if self.uniform:
                    raise late_move(state)
            if mapped or self.weighted or isinstance(item, Move):
                after, cost = self.pair(item, state)
                if (cost := self.price(cost, state, after)) < inf:
                    yield after, cost
            elif self.uniform or not _is_state_and_cost(item, state):
                yield item, 1
            else:
                raise BadInput(
                    f"the function gives {quote(item)} after {quote(state)}, which looks like a state and a cost; "
                    f"yield (state, cost) and pass {option('weighted', True)}, or return a dict of state to cost"
                )

    def check_iterable(self, given: Any, state: Any) -> None:
        """Refuse what cannot be a collection of next states."""
        if not isinstance(given, Iterable) or isinstance(given, str | bytes):
            raise BadInput(
                f"the function returns {quote(given)} for {quote(state)}; "
                "it should yield the next states, or return a list of them or a dict of state to cost"
            )

    def pair(self, item: Any, state: Any) -> tuple[Any, Any]:
        """Return an item as a state and a cost."""
        if isinstance(item, Move):
            return item.state, item.cost
        if not isinstance(item, tuple | list) or len(item) != 2:
            raise BadInput(
                f"with {option('weighted', True)} the function must yield (state, cost), "
                f"but after {quote(state)} it gives {quote(item)}"
            )
        return item[0], item[1]

    def price(self, cost: Any, state: Any, after: Any) -> float:
        """Return the cost of a step as a float. A step at `inf` cannot be taken."""
        if not hasattr(cost, "__float__") or cost != cost:
            fault = "which is not a number"
        elif cost < 0:
            fault = "but no cost may be negative in a space that is not listed; put its edges in a Graph"
        elif DEAREST_STEP < (cost if isinstance(cost, int) else float(cost)) < inf:
            fault = "which is too large to add up; use inf for a step that cannot be taken"
        else:
            self.whole = self.whole and (isinstance(cost, Integral) or cost == inf)
            return float(cost)
        raise BadInput(f"the step from {quote(state)} to {quote(after)} costs {quote(cost)}, {fault}")


def alike(one: Any, other: Any) -> bool:
    """Say whether two values have the same shape. Tuples may differ in length, as paths and stacks do."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(map(alike, one, other))
    return type(one) is type(other) or (isinstance(one, Number) and isinstance(other, Number))


def _is_state_and_cost(item: Any, state: Any) -> bool:
    if not isinstance(item, tuple | list) or len(item) != 2:
        return False
    if alike(item, state) and len(state) == 2:
        return False
    return any(isinstance(cost, Number) and alike(after, state) for after, cost in (item, item[::-1]))


def late_move(state: Any) -> BadInput:
    """Return the error for a function that names some of its moves, but did not name its first."""
    return BadInput(f"the function gives a Move at {quote(state)} but not first at the start; name every move")


def unhashable(state: Any, role: str) -> BadInput:
    """Return the error for a state that cannot be remembered."""
    return BadInput(
        f"the {role} {quote(state)} cannot be hashed; build states from tuples, frozensets and frozen dataclasses"
    )
