"""The k shortest paths: loop-free routes by rising cost (Yen, 1971, with Lawler's partition).

The routes that are still to come fall into branches. A branch holds those that share a first stretch, its root, and
then leave by none of some banned steps. Handing out a branch's best route splits the rest of it into one branch for
each node of that route. A branch is searched only when its lower bound comes up, and where the space can be
searched backward the true costs to the goal make that bound nearly exact and the search nearly free.
"""

import heapq
import itertools
from collections.abc import Iterator
from math import fsum, inf
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput, GaveUp
from clew.messages import option, quote
from clew.model.bellmanford import unreached
from clew.model.methods import best_first
from clew.model.query import Found, Query
from clew.model.tree import Tree
from clew.queries.asking import ask
from clew.queries.dissimilar import via_routes
from clew.queries.route import answer, no_route
from clew.queries.signatures import Guess, HasRoutes, Raw, RouteOf
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.orders import AStar, Perfect
from clew.search.steps import Steps

WHY = "it is the cheapest loop-free route that differs from those before it, by Yen's method"
FEW_NODES, MOST_REJECTED = 100, 1000  # up to these, routes that overlap little are sifted from all routes


class Way(NamedTuple):
    """A path, its edges, and the cost up to each of its nodes."""

    path: Numbers
    edges: Numbers
    spent: Costs


class Branch(NamedTuple):
    """The routes that follow `way` up to its node at `spur`, and then take none of the `banned` (head, edge)."""

    way: Way
    spur: int
    banned: frozenset[tuple[int, int]]
    solved: bool = False  # `way` is its best route


class Yen:
    """The branches, in a heap by the least that their best route can cost."""

    def __init__(self, query: Query) -> None:
        self.query, self.transitions = query, query.transitions
        self.heap: list[tuple[float, bool, int, Branch]] = []
        self.tickets = itertools.count()
        self.expanded, self.exact = 0, True
        self.remaining: Costs | None = None
        self.order = None
        if self.transitions.listed:
            self._search_backward()
        elif query.heuristic is not None or (query.binding.heuristics and query.goals):
            self.order, self.exact = AStar(query.binding.heuristic(query)), query.trusts_heuristic
        # Under its other numbers a goal could be passed, and come back to.
        self.past_goals = sorted(set(query.binding.aliases(self.query.goals)).difference(self.query.goals))
        for start in query.starts:
            self._add(
                -inf, Branch(Way(np.array([start], np.int32), np.empty(0, np.int32), np.zeros(1)), 0, frozenset())
            )

    def _search_backward(self) -> None:
        query = self.query = self.query.but(goals=self.query.listed_goals(), test=None)
        backward = query.but(starts=query.goals, goals=[])
        if self.transitions.negative:  # a cycle that the starts cannot reach spoils nothing
            backward = backward.but(avoid=query.avoid + unreached(query, self.transitions.forward), limit=inf)
        tree = Tree(backward, reverse=True)
        self.remaining, self.expanded = tree.all_costs(), tree.expanded
        self.order = AStar(Perfect(self.remaining))
        if self.transitions.negative and not self.transitions.whole:
            self.query = query.but(margin=1e-13 * np.abs(self.remaining).max(initial=0, where=self.remaining < inf))

    def _add(self, bound: float, branch: Branch) -> None:
        if bound <= self.query.limit:
            heapq.heappush(self.heap, (bound, not branch.solved, next(self.tickets), branch))

    def __iter__(self) -> Iterator[Any]:
        least = None
        while self.heap:
            self.query.deadline.check(self.expanded)
            cost, _, _, branch = heapq.heappop(self.heap)
            if not branch.solved:
                self._solve(branch)
                continue
            least = cost if least is None else least
            found = Found(branch.way.path, self.expanded, self.exact and cost <= least, False, cost, branch.way.edges)
            yield self.query.space.route_type(self.query, found, "dijkstra" if self.order is None else "astar", WHY)
            self.query = self.query.but(deadline=Deadline(self.query.deadline.timeout))
            self._split(branch)
        if least is None:
            raise no_route(self.query, self.query.limit < inf)

    def _solve(self, branch: Branch) -> None:
        """Find the best route of a branch, and put it back under its true cost."""
        query, (way, spur, banned, _) = self.query, branch
        root = way.path[: spur + 1]
        if len(way.path) == 1 and query.arrived(root)[0]:
            self._add(0.0, branch._replace(solved=True))
            return
        exits = self.transitions.steps_from(root[-1:])
        leads_on = np.isin(exits.head, query.passable(exits.head)) if self.transitions.termini else True
        exits = exits.only(~_among(exits, banned) & (leads_on | np.isin(exits.head, query.goals)))
        onward = query.but(
            starts=exits.head.tolist(),
            start_costs=(way.spent[spur] + exits.cost).tolist(),
            avoid=query.avoid + query.binding.aliases(root.tolist()) + self.past_goals,
            limit=inf if self.transitions.negative else query.limit,
        )
        found = best_first(onward, self.transitions.forward, self.order, None, True)
        self.expanded += found.expanded
        if found.path is not None:
            first = exits.only([np.where(exits.head == found.path[0], exits.cost, inf).argmin()])
            rest = self.transitions.steps_along(found.path)
            spent = np.cumsum(np.concatenate([way.spent[spur : spur + 1], first.cost, rest.cost]))
            edges = np.concatenate([way.edges[:spur], first.edge, rest.edge])
            best = Way(np.concatenate([root, found.path]), edges, np.concatenate([way.spent[:spur], spent]))
            self._add(float(spent[-1]), Branch(best, spur, banned, True))

    def _split(self, branch: Branch) -> None:
        """Make a branch for each node at which a route could leave this one."""
        (path, edges, spent), spur = branch.way, branch.spur
        steps = self.transitions.steps_from(path[spur:-1])
        by_number = np.argsort(path)
        leaves, meets = (by_number[path.searchsorted(ends, sorter=by_number) % len(path)] for ends in steps[:2])
        taken = (steps.head == path[leaves + 1]) & (steps.edge == edges[leaves])
        loops = (path[meets] == steps.head) & (meets <= leaves)
        free = ~(taken | loops | ((leaves == spur) & _among(steps, branch.banned)))
        totals = spent[leaves] + steps.cost + (0 if self.remaining is None else self.remaining[steps.head])
        bounds = np.full(len(path), inf)
        np.minimum.at(bounds, leaves[free], totals[free])
        for node in np.flatnonzero(bounds < inf).tolist():
            banned = (branch.banned if node == spur else frozenset()) | {(int(path[node + 1]), int(edges[node]))}
            bound = float(bounds[node])
            rounding = 0 if self.transitions.whole and bound.is_integer() else 1e-12 * abs(bound)
            self._add(bound - rounding, Branch(branch.way, node, banned))


def _among(steps: Steps, banned: frozenset[tuple[int, int]]) -> Any:
    among = np.zeros(len(steps.head), bool)
    for head, edge in banned:
        among |= (steps.head == head) & (steps.edge == edge)
    return among


def alternatives(
    space: HasRoutes[RouteOf] | Raw,
    start: Any = None,
    goal: Any = None,
    *,
    overlap: float = 1,
    guess: Guess | None = None,
    admissible: bool = False,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Iterator[RouteOf]:
    """Yield loop-free routes by rising cost, each found when it is asked for. Raises `NoRoute` if there is none.

    Routes that differ only in which of several parallel edges they take are different routes. `timeout` holds for
    each route. A guess is of use only on a function or a puzzle: elsewhere the true remaining costs serve.

    With `overlap=0.7`, a route spends at most that share of its cost on steps of any one route before it. In a space
    of more than 100 nodes these are found quickly, but are not proven to be the cheapest such routes, nor all.

    >>> [route.cost for route in alternatives({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A", "B")]
    [3, 4]
    """
    query = ask(
        space, start, goal, None, avoid, limit, timeout, guess, admissible, weighted=weighted, max_states=max_states
    )
    if not (isinstance(overlap, Real) and 0 <= float(overlap) <= 1):
        raise BadInput(f"{option('overlap')} is a share from 0 to 1, such as 0.7, not {quote(overlap)}")
    if overlap < 1 and query.transitions.negative:
        raise BadInput(f"a share of a cost means nothing where costs are negative; leave out {option('overlap')}")
    return _routes(query) if overlap == 1 else _dissimilar(query, float(overlap))


def _routes(query: Query) -> Iterator[Any]:
    if query.binding.apart(query):
        raise no_route(query, False)
    yield from Yen(query.but(deadline=Deadline(query.deadline.timeout)))


def _dissimilar(query: Query, overlap: float) -> Iterator[Any]:
    """Sift the routes of a small or unlisted space exactly, while that is quick. Then turn to via-node routes."""
    listed, kept = query.transitions.listed, []
    if listed and query.transitions.size > FEW_NODES:
        kept.append(answer(query.but(deadline=Deadline(query.deadline.timeout)), "auto"))
        yield kept[0]
    else:
        taken: list[set[Any]] = []
        rejected, deadline = 0, Deadline(query.deadline.timeout)
        for route in _routes(query):
            deadline.check()
            steps = _steps_of(route)
            if all(fsum(steps[step] for step in steps.keys() & other) <= overlap * route.cost for other in taken):
                yield route
                kept.append(route)
                taken.append(set(steps))
                rejected, deadline = 0, Deadline(query.deadline.timeout)
            elif (rejected := rejected + 1) == MOST_REJECTED:
                break
        else:
            return
    if not listed:
        raise GaveUp(f"the next {MOST_REJECTED:,} routes overlap too much; give a greater {option('overlap')}")
    yield from via_routes(query, kept, overlap)


def _steps_of(route: Any) -> dict[Any, float]:
    """Return the cost of each step. One that can be taken both ways is the same step in either."""
    transitions, path = route.query.transitions, route.found.path
    steps, nodes = transitions.check_steps(path, route.found.edges), route.query.codec.nodes_at(path)
    ends = map(frozenset if transitions.two_way else tuple, itertools.pairwise(nodes))
    keys = steps.edge.tolist() if route.query.codec.edge_keys is not None else [None] * len(steps.edge)
    return dict(zip(zip(ends, keys, strict=True), steps.cost.tolist(), strict=True))
