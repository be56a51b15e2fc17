"""Steps that have names."""

from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from clew.errors import BadInput
from clew.model.public import Node
from clew.model.route import Route


class Move(NamedTuple):
    """What a function of successors may yield in place of a bare state, so that `route.moves` can tell what to do.

    >>> import clew
    >>> clew.route(lambda n: [Move("add 1", n + 1), Move("double", 2 * n, cost=2)], 3, 13).moves
    ['double', 'double', 'add 1']
    """

    name: Any
    state: Any
    cost: float = 1


class StateRoute(Route[Node]):
    """A route through the states that a function gives.

    >>> import clew
    >>> clew.route(lambda n: [Move("add 2", n + 2)], 0, 4).moves
    ['add 2', 'add 2']
    """

    @cached_property
    def moves(self) -> list[Any]:
        """The name of the `Move` at each step. The function is asked once more at each state of the route."""
        names, edges = [], None if self.query.transitions.listed else self.found.edges
        for step, (state, after) in enumerate(pairwise(self.nodes)):
            items: list[Any] = [item for item in self.space.successors(state) if getattr(item, "cost", 1) < inf]
            items = items if edges is None else [items[edges[step]]]  # one of several moves that lead to one state
            if not (moves := [item for item in items if isinstance(item, Move) and item.state == after]):
                ends = " to ".join(map(self.query.codec.format, (state, after)))
                raise BadInput(f"the step from {ends} has no name; yield clew.Move(name, state) for it")
            names.append(min(moves, key=lambda move: move.cost).name)
        return names

    def _named(self) -> list[Any]:
        """Return the moves, or none if any step has no name."""
        try:
            return self.moves
        except BadInput:
            return []

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each state, with its `step` and, if they have names, the `move` that led to it."""
        return super().to_columns() | ({"move": [None, *moves]} if (moves := self._named()) else {})

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | ({"moves": moves} if (moves := self._named()) else {})

    def __str__(self) -> str:
        """Printing it lists the moves too, if they have names."""
        states = map(self.query.codec.format, self.nodes[1:])
        steps = enumerate(zip(self._named(), states, strict=False), 1)
        return "\n".join([repr(self), *(f"{number:>3}. {move}: {state}" for number, (move, state) in steps)])
