"""A space as one query sees it: its nodes, its steps, and which methods suit them."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from clew.errors import BadInput
from clew.messages import option
from clew.model.codec import Codec
from clew.model.methods import GENERAL, Method
from clew.model.query import Query
from clew.model.transitions import Caching, Transitions
from clew.search.arrays import Costs, Numbers
from clew.search.nearness import closest_row
from clew.search.orders import FromFunction, Heuristic

if TYPE_CHECKING:
    from clew.model.manytomany import Table

Choice = tuple[str, str]  # the name of a method, and the reason for it

FOLLOWING_A_GUESS = "astar", "you gave a guess of the cost that remains, so the search can lean toward the goal"
WITH_EQUAL_STEPS = "breadthfirst", "every step costs the same, so the first way to reach the goal is the shortest"
WITH_NEGATIVE_STEPS = "bellmanford", "some steps cost less than nothing, so a way that looks dear may turn out cheapest"
WITHOUT_A_HINT = "dijkstra", "steps differ in cost and nothing hints where the goal lies"
IN_ORDER = (
    "topological",
    "some steps cost less than nothing, but none form a cycle, so one pass in their order is enough",
)


def for_negative_steps(transitions: Transitions) -> Choice:
    """Return the fastest method that copes with costs below zero."""
    return WITH_NEGATIVE_STEPS if transitions.levels is None else IN_ORDER


class Binding(Caching):
    """All that lasts for one query. A space to which no query adds anything lends the same one to all."""

    methods: Mapping[str, Method] = GENERAL
    heuristics: tuple[str, ...] = ()  # the names that `guess=` knows, best first; none overestimates
    usual: Choice | None = None  # what `choose` gives for one goal and no heuristic, if that never varies
    knows_parts = False  # it is worth asking `apart`
    notes: tuple[str, ...] = ()  # what had to be assumed for this query
    searches_for_an_index: float = inf  # how many of the whole space take as long as preparing it, where that is known

    def __init__(self, codec: Codec, transitions: Transitions) -> None:
        self.codec, self.transitions = codec, transitions

    def over(self, transitions: Transitions) -> Self:
        """Return the same binding with other steps between its nodes."""
        other = copy(self)
        other.transitions, other.knows_parts = transitions, False
        return other

    def indexed_as(self, prepared: Any) -> Self:
        """Return the same binding with the index of a prepared copy of its space."""
        transitions = copy(self.transitions)
        transitions.index = prepared.index
        return self.over(transitions)

    def avoiding(self, numbers: list[int]) -> "Binding":
        """Return the binding for a query that stays out of some nodes, where that closes more than their own steps."""
        return self

    @cached_property
    def tolled(self) -> Self:
        """The binding on which the shortest of equally cheap routes is the cheapest."""
        return self.over(self.transitions.tolled())

    def searched(self) -> Numbers:
        """Return every number that a search can reach, though several may stand for one node."""
        return self.codec.every()

    def aliases(self, numbers: list[int]) -> list[int]:
        """Return all the numbers of the nodes that have these."""
        return numbers

    def cheapest_aliases(self, query: Query, costs: Costs) -> Numbers | None:
        """Return the best number under which to pass each node, if a route cannot pass it under its own."""
        return None

    # Choosing a search

    def choose(self, query: Query) -> Choice:
        """Return the fastest exact method for a query."""
        if query.heuristic is not None:
            return FOLLOWING_A_GUESS
        return WITH_EQUAL_STEPS if self.transitions.uniform else WITHOUT_A_HINT

    def heuristic(self, query: Query) -> Heuristic:
        """Return the heuristic that was asked for, or else the best that the space offers."""
        if callable(query.heuristic):
            return FromFunction(query.estimate)
        if not self.heuristics or not query.goals:
            raise BadInput(f"this method needs to know where the goal lies: give {option('guess')}, or use dijkstra")
        return self.named_heuristic(query.heuristic or self.heuristics[0], query)

    def named_heuristic(self, name: str, query: Query) -> Heuristic:
        """Return one of `heuristics`."""
        raise NotImplementedError

    def table(self, query: Query, targets: Numbers, rows: int) -> "Table | None":
        """Return what fills a matrix, where the space has an index of its own kind and is two-way."""
        return None

    def allowance(self, query: Query, method: str) -> int | None:
        """Return the states that a method may meet in a comparison, where some are bound to be hopeless."""
        return None

    # Explaining a failure

    def apart(self, query: Query) -> bool:
        """Say whether it is known, without a search, that no route exists."""
        return False

    def explain(self, query: Query) -> str:
        """Say why no route exists."""
        return "the two lie in different parts"

    def nearest(self, query: Query, reachable: Callable[[], Numbers]) -> int | None:
        """Return the reachable node that is nearest to a goal, or None if nearness means nothing here."""
        if not query.goals or (goals := self.codec.positions_of(np.array(query.goals, np.int32))) is None:
            return None
        numbers = reachable()
        return int(numbers[closest_row(np.asarray(self.codec.positions_of(numbers)), goals)])
