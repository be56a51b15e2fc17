"""A space with no map, only a function that gives the next states. They are numbered as the search meets them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from math import fsum
from numbers import Integral
from typing import Any, ClassVar, NoReturn, Self

import numpy as np

from clew.errors import BadInput, GaveUp
from clew.messages import count, option, quote
from clew.model.methods import FOLLOWING_A_GUESS, WITH_EQUAL_STEPS
from clew.model.query import Found, Query
from clew.model.space import Space
from clew.search.arrays import MOST_NODES, Numbers
from clew.search.goals import Trace
from clew.search.steps import Steps
from clew.spaces.states import idastar, searches
from clew.spaces.states.numbering import Numbering, Successors, note
from clew.spaces.states.rule import Rule, alike, unhashable

MAX_STATES = 5_000_000  # under a gigabyte, if states are short tuples
HIGHEST_CAP = 2**29  # what the slots of a Numbering have room for


class StateSpace(Space):
    """The states that `successors` leads to. Each query works on a copy, whose state 0 is one of its starts.

    A subclass may keep states in a more compact form than the nodes that users see.
    """

    kind = "state space"
    listed = False
    methods: ClassVar[Mapping[str, Callable[[Query], Found]]] = searches.METHODS
    how_they_go: ClassVar[Mapping[str, str]] = {"idastar": idastar.HOW_IT_GOES}
    max_states = MAX_STATES

    def __init__(self, successors: Callable[[Any], Any], weighted: bool = False) -> None:
        self.rule = Rule(successors, weighted)
        self.states: list[Any] = []

    def for_one_query(self, max_states: int | None) -> Self:
        fresh = object.__new__(type(self))
        vars(fresh).update(self.__getstate__(), rule=Rule(self.rule.successors, self.rule.weighted), states=[])
        if max_states is not None:
            if not (isinstance(max_states, Integral | float) and max_states >= 1):
                raise BadInput(f"{option('max_states')} takes a number from 1 up, not {quote(max_states)}")
            fresh.max_states = int(min(max_states, HIGHEST_CAP))
        return fresh

    @cached_property
    def numbering(self) -> Numbering:
        """The way from a state to its number."""
        return Numbering(self.states)

    @property
    def size(self) -> int:  # type: ignore[override]
        return len(self.states)

    @property
    def whole(self) -> bool:  # type: ignore[override]
        return self.rule.whole

    @property
    def uniform(self) -> bool:  # type: ignore[override]
        return self.rule.settle(self.states[0])

    @property
    def bucket_width(self) -> float | None:  # type: ignore[override]
        # Loose buckets expand some states twice, and a call of the function costs more than a heap does.
        return 1 if self.uniform else None

    def give_up(self, progress: str) -> NoReturn:
        """End a search that has met too many states."""
        _give_up(self.max_states, progress)

    # Between nodes, states and numbers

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

    def note(self, state: Any, trace: Trace) -> None:
        """Add a state to a trace."""
        note(trace, self.numbering.number(state))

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

    # Steps and costs

    @cached_property
    def forward(self) -> Successors:
        # A bound method would make a cycle, and millions of states would have to wait for the garbage collector.
        give_up = partial(_give_up, self.max_states)
        return Successors(self.rule, self.numbering, self.uniform, self.max_states, give_up)

    def steps_from(self, numbers: Numbers) -> Steps:
        tails, heads, costs, edges = [], [], [], []
        for tail in numbers.tolist():
            for edge, (after, cost) in enumerate(self.rule.steps(self.states[tail])):
                tails.append(tail)
                heads.append(after)
                costs.append(cost)
                edges.append(edge)
        return Steps(np.array(tails, np.int32), self.numbered(heads), np.array(costs, float), np.array(edges, np.int32))

    def cost_along(self, path: Numbers) -> float:
        return len(path) - 1.0 if self.uniform else fsum(self.check_steps(path, None))

    # Choosing a search

    def choose(self, query: Query) -> tuple[str, str]:
        if query.guess is not None:
            return FOLLOWING_A_GUESS
        if self.uniform:
            return WITH_EQUAL_STEPS
        return "dijkstra", "steps may differ in cost and nothing hints where the goal lies"

    def default_guess(self, query: Query) -> Callable[[Any], float]:
        """Return the same for IDA*, which numbers no states and can do without a guess."""
        return lambda state: 0

    def compared(self) -> list[str]:
        return ["breadthfirst", "depthfirst", "greedy", "dijkstra", "astar", "idastar"]

    def allowance(self, query: Query, method: str) -> int:
        """Return the states that a method may meet in a comparison, where some are bound to be hopeless."""
        return 1_000_000

    def explain(self, query: Query) -> str:
        return "the search tried every state that can be reached"


def _give_up(most: int, progress: str) -> NoReturn:
    raise GaveUp(f"gave up after meeting {count(most, 'state')}; {progress}; raise {option('max_states')} to go on")
