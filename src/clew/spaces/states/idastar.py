"""Iterative-deepening A* (Korf, 1985) over any states.

Go depth first, and turn back where the cost so far plus the heuristic passes a bound. Then begin again, with the least
value that passed it as the bound. Only the current way is remembered, at the price of meeting states many times.
"""

from collections.abc import Callable
from math import inf
from typing import Any

from clew.messages import amount
from clew.model.query import Found, Query
from clew.spaces.states.rule import unhashable
from clew.spaces.states.transitions import StateTransitions, give_up


class IDAStar:
    """One search. Each meeting with a state counts toward `max_states`, which is what ends a hopeless one."""

    def __init__(self, steps: StateTransitions, query: Query, heuristic: Callable[[Any], float]) -> None:
        self.steps, self.codec, self.query, self.heuristic = steps, steps.codec, query, heuristic
        self.avoided = {self.codec.states[number] for number in query.avoid}
        goals = {self.codec.states[number] for number in query.goals}
        self.arrived = goals.__contains__ if query.test is None else self.codec.of_states(query.test)
        self.bound = self.next_bound = -inf
        self.expanded = self.met = 0
        steps.rule.settle(self.codec.states[0])
        self.cut_off = False

    def run(self) -> Found:
        """Deepen until a goal is met, or nothing lay beyond the bound."""
        while self.next_bound < inf:
            self.bound, self.next_bound = self.next_bound, inf
            if way := self._probe():
                path, cost = self.codec.numbered(way), next(reversed(way.values()))
                return Found(path, self.expanded, self.query.trusts_heuristic, cost=cost)
        return Found(None, self.expanded, True, self.cut_off)

    def _probe(self) -> dict[Any, float]:
        """Return a way to a goal within the bound, as each state with the cost of getting there, or else {}."""
        way: dict[Any, float] = {}
        untried = [(0.0, iter([(self.codec.states[start], 0.0) for start in self.query.starts]))]
        while untried:
            spent, steps = untried[-1]
            for state, step in steps:
                if self._admits(state, spent + step, way):
                    way[state] = spent + step
                    if self.arrived(state):
                        return way
                    self._note_expansion(state)
                    untried.append((spent + step, self.steps.rule.steps(state)))
                    break
            else:
                untried.pop()
                if way:
                    way.popitem()
        return way

    def _admits(self, state: Any, cost: float, way: dict[Any, float]) -> bool:
        self.met += 1
        if self.met > self.steps.max_states:
            give_up(self.steps.max_states, f"repeats count, and it had deepened to cost {amount(self.bound)}")
        try:
            if state in way or state in self.avoided:
                return False
        except TypeError as error:
            raise unhashable(state, "state") from error
        if cost > self.query.limit:
            self.cut_off = True
            return False
        outlook = cost + max(self.heuristic(state), 0)
        if outlook > self.bound:
            self.next_bound = min(self.next_bound, outlook)
        return outlook <= self.bound

    def _note_expansion(self, state: Any) -> None:
        self.query.deadline.check(self.expanded)
        self.expanded += 1
        if self.query.trace is not None:
            self.query.trace.note(self.codec.numbering.number(state))
