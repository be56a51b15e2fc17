"""What `clew.steps` yields."""

from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any, Generic

import numpy as np

from clew.model.public import Node
from clew.model.query import Query
from clew.search.watch import Change, Rank


class Frontiers:
    """Every frontier that a search has had. Only the changes are kept, and played again up to the one that is read."""

    def __init__(self, query: Query, changes: list[Change]) -> None:
        self.query, self.changes, self.played, self.lock = query, changes, 0, Lock()
        self.waiting: dict[int, Rank] = {}

    def after(self, count: int) -> list[tuple[float, Any]]:
        """Return the keys and nodes, in order, after so many changes."""
        with self.lock:
            if count < self.played:
                self.waiting, self.played = {}, 0
            for number, rank in self.changes[self.played : count]:
                if rank is None:
                    del self.waiting[number]
                else:
                    self.waiting[number] = rank
            self.played, order = count, sorted(self.waiting, key=self.waiting.__getitem__)
            keys = [self.waiting[number][0] for number in order]
        nodes = self.query.codec.nodes_at(np.array(order, np.int32))
        return [(shown(self.query, key), node) for key, node in zip(keys, nodes, strict=True)]


def shown(query: Query, value: float) -> float:
    """Return a cost, a key or a guess as a whole number, if it is one and the steps' costs are."""
    return int(value) if query.transitions.whole and value.is_integer() and abs(value) < 2**53 else value


@dataclass(frozen=True)
class Step(Generic[Node]):
    """One expansion: the search took `node` from its frontier, and looked at each of its neighbours.

    `cost` is that of the best known way to the node, and `guess` the heuristic there, or None if the method has none.
    `improved` holds `(node, old, new)` for each neighbour whose cost fell; `old` is `inf` if it had none. A step is
    `backward` if it belongs to the half of a bidirectional search that began at the goal.

    >>> import clew
    >>> next(clew.steps({"hut": {"lake": 2}}, "hut", "lake"))
    Step(node='hut', cost=0, guess=None, improved=[('lake', inf, 2)], backward=False)
    """

    node: Node
    cost: float
    guess: float | None
    improved: list[tuple[Node, float, float]]
    backward: bool
    _frontiers: Frontiers = field(repr=False, compare=False)
    _changes: int = field(repr=False, compare=False)

    @cached_property
    def frontier(self) -> list[tuple[float, Node]]:
        """The `(key, node)` of all that wait in the queue after this step, least first."""
        return self._frontiers.after(self._changes)
