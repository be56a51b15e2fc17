"""Iterative-deepening A* (Korf, 1985) over any states.

Go depth first, and turn back where the cost so far plus the guess passes a bound. Then begin again, with the least
value that passed it as the bound. Only the current way is remembered, at the price of meeting states many times.
"""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from clew.messages import amount
from clew.model.query import Found, Query
from clew.spaces.states.rule import unhashable

if TYPE_CHECKING:
    from clew.spaces.states.space import StateSpace

HOW_IT_GOES = (
    "it goes depth first to a bound that rises until the goal is in reach, and remembers only the way it is on"
)


class Deepening:
    """One search. Each meeting with a state counts toward `max_states`, which is what ends a hopeless one."""

    def __init__(self, space: "StateSpace", query: Query, guess: Callable[[Any], float]) -> None:
        self.space, self.query, self.guess = space, query, guess
        self.avoided = {space.states[number] for number in query.avoid}
        goals = {space.states[number] for number in query.goals}
        self.arrived = goals.__contains__ if query.test is None else space.of_states(query.test)
        self.bound = self.next_bound = -inf
        self.expanded = self.met = 0
        space.rule.settle(space.states[0])
        self.cut_off = False

    def run(self) -> Found:
        """Deepen until a goal is met, or nothing lay beyond the bound."""
        while self.next_bound < inf:
            self.bound, self.next_bound = self.next_bound, inf
            if way := self._probe():
                path, cost = self.space.numbered(way), next(reversed(way.values()))
                return Found(path, self.expanded, self.query.trusts_guess, cost=cost)
        return Found(None, self.expanded, True, self.cut_off)

    def _probe(self) -> dict[Any, float]:
        """Return a way to a goal within the bound, as each state with the cost of getting there, or else {}."""
        way: dict[Any, float] = {}
        untried = [(0.0, iter([(self.space.states[start], 0.0) for start in self.query.starts]))]
        while untried:
            spent, steps = untried[-1]
            for state, step in steps:
                if self._admits(state, spent + step, way):
                    way[state] = spent + step
                    if self.arrived(state):
                        return way
                    self._note_expansion(state)
                    untried.append((spent + step, self.space.rule.steps(state)))
                    break
            else:
                untried.pop()
                if way:
                    way.popitem()
        return way

    def _admits(self, state: Any, cost: float, way: dict[Any, float]) -> bool:
        self.met += 1
        if self.met > self.space.max_states:
            self.space.give_up(f"repeats count, and it had deepened to cost {amount(self.bound)}")
        try:
            if state in way or state in self.avoided:
                return False
        except TypeError as error:
            raise unhashable(state, "state") from error
        if cost > self.query.limit:
            self.cut_off = True
            return False
        outlook = cost + max(self.guess(state), 0)
        if outlook > self.bound:
            self.next_bound = min(self.next_bound, outlook)
        return outlook <= self.bound

    def _note_expansion(self, state: Any) -> None:
        self.query.deadline.check(self.expanded)
        self.expanded += 1
        if self.query.trace is not None:
            self.space.note(state, self.query.trace)
