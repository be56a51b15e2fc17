"""The cheapest route of at most so many steps: Bellman and Ford's rounds, kept apart and cut short.

After round k, each node has the least cost of any way of at most k steps. A round goes on only from the nodes that
the one before improved, and at the costs that they had then.
"""

from math import inf
from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import BadInput, NoRoute
from clew.messages import count, option, quote
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.search.arrays import Costs, Numbers
from clew.search.steps import Steps

WHY = "each round allows one more step, so the last one holds the cheapest way within the steps allowed"


def with_max_steps(query: Query, most: Any, method: str) -> Query:
    """Return the query for routes of at most so many steps."""
    if not isinstance(most, Integral) or isinstance(most, bool) or int(most) < 0:
        raise BadInput(f"{option('max_steps')} takes a whole number from 0 up, not {quote(most)}")
    if query.codec.kind == "street map" or not query.transitions.certifiable:
        raise BadInput(f"steps along roads, or at any angle, are not worth counting; give {option('limit')} instead")
    others = {"via": query.via, "guess": query.heuristic, "queue": query.queue, "method": method != "auto"}
    if given := [name for name, value in others.items() if value]:
        raise BadInput(f"{option('max_steps')} has a search of its own, so leave out {option(given[0])}")
    return query.but(max_steps=int(most))


def within_steps(query: Query) -> Route[Any]:
    """Return the cheapest route that has at most `query.max_steps` steps."""
    assert query.max_steps is not None
    rounds = Rounds(query)
    while len(rounds.taken) < query.max_steps and len(rounds.frontier):
        query.deadline.check(rounds.expanded)
        rounds.advance()
    if rounds.arrival is None:
        goal = query.codec.format_all(query.goals) or "a node that passes the test"
        ends = f"no route from {query.codec.format_all(query.starts)} to {goal}"
        raise NoRoute(f"{ends} in at most {count(query.max_steps, 'step')}{query.within()}")
    route: Route[Any] = query.space.route_type(query, rounds.found(), "bellmanford", WHY)
    return route


class Rounds:
    """The steps that improved a node in each round, by rising head, and the best arrival so far."""

    def __init__(self, query: Query) -> None:
        self.query, self.expanded, self.cost = query, 0, inf
        self.best = np.full(query.transitions.size, inf)
        self.best[query.avoid] = -inf
        self.taken: list[tuple[Numbers, Numbers]] = []  # heads, and the tail from which each was reached
        self.arrival: tuple[int, int] | None = None  # a round and a goal
        self._reach(np.unique(np.array(query.starts, np.int32)), np.zeros(len(set(query.starts))))

    def advance(self) -> None:
        """Allow one more step."""
        query = self.query
        self.expanded += len(self.frontier)
        for number in self.frontier.tolist() if query.trace is not None else ():
            query.trace.note(number)  # type: ignore[union-attr]
        steps = query.transitions.steps_from(self.frontier)
        if query.transitions.size > len(self.best):
            self.best = np.pad(self.best, (0, query.transitions.size), constant_values=inf)
        totals = self.best[steps.tail] + steps.cost
        useful = totals < self.best[steps.head]
        if not query.transitions.negative:
            useful &= (totals < self.cost) & (totals <= query.limit)
        steps = Steps(steps.tail, steps.head, totals, steps.edge).only(np.flatnonzero(useful))
        np.minimum.at(self.best, steps.head, steps.cost)
        steps = steps.only(np.flatnonzero(steps.cost == self.best[steps.head]))
        heads, first = np.unique(steps.head, return_index=True)
        self.taken.append((heads, steps.tail[first]))
        self._reach(heads, steps.cost[first])

    def _reach(self, numbers: Numbers, costs: Costs) -> None:
        self.frontier, self.best[numbers] = self.query.passable(numbers), costs
        arrivals = np.where(self.query.arrived(numbers) & (costs <= self.query.limit), costs, inf)
        if arrivals.min(initial=inf) < self.cost:
            self.cost, self.arrival = float(arrivals.min()), (len(self.taken), int(numbers[arrivals.argmin()]))

    def found(self) -> Found:
        """Return the way to the best arrival."""
        assert self.arrival is not None
        path = [self.arrival[1]]
        for heads, tails in reversed(self.taken[: self.arrival[0]]):
            path.append(tails.item(heads.searchsorted(np.int32(path[-1]))))
        return Found(np.array(path[::-1], np.int32), self.expanded, True, cost=self.cost)
