"""The states that one query has met, in the order of their numbers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.model.codec import Codec
from clew.model.transitions import Caching
from clew.search.arrays import MOST_NODES, Numbers
from clew.spaces.states.numbering import Numbering
from clew.spaces.states.rule import alike, unhashable


class StateCodec(Codec, Caching):
    """State 0 is one of the starts. A subclass may keep states in a more compact form than the nodes that users see."""

    kind = "state space"

    def __init__(self) -> None:
        self.states: list[Any] = []

    @cached_property
    def numbering(self) -> Numbering:
        """The way from a state to its number."""
        return Numbering(self.states)

    @property
    def size(self) -> int:  # type: ignore[override]
        return len(self.states)

    def state_of(self, node: Any, role: str) -> Any:
        """Return a node in the form in which it is kept."""
        try:
            hash(node)
        except TypeError:
            raise unhashable(node, role) from None
        return node

    def of_states(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Turn a function of a node into a function of a state."""
        return function

    def number(self, node: Any, role: str) -> int:
        return self.numbering.number(self.state_of(node, role))

    def numbered(self, states: Iterable[Any]) -> Numbers:
        """Return the numbers of some states."""
        return np.fromiter(map(self.numbering.number, states), np.int32)

    def place(self, node: Any, role: str) -> int:
        number = self.numbering.find(self.state_of(node, role))
        return MOST_NODES if number < 0 else number

    def node_at(self, number: int) -> Any:
        return self.states[number]

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(map(self.states.__getitem__, numbers.tolist()))

    def __contains__(self, node: Any) -> bool:
        """Anything hashable may be a state, but a test or a collection is one only if the start is like it."""
        try:
            if self.place(node, "state") < self.size:
                return True
        except BadInput:
            return False
        if callable(node) or isinstance(node, tuple | frozenset | range | Iterator):
            return not self.states or alike(node, self.states[0])
        return True

    def arrange(self, values: Any) -> Any:
        raise BadInput(f"the states of a {self.kind} have no order, so there is no array; use to_dict()")
