"""Every cheapest route. A step is tight if it is as cheap as any way to its head, and a cheapest route is one that
takes only tight steps. So the answer is the graph of those tight steps that lead on to a goal.
"""

from typing import Any

import numpy as np

from clew.model.bellmanford import toward_goals
from clew.model.certificate import tight
from clew.model.public import Node
from clew.model.query import Query
from clew.model.route import Route
from clew.model.ties import BestRoutes, arcs_of
from clew.queries.asking import ask
from clew.queries.route import answer
from clew.queries.signatures import Searchable
from clew.search.arrays import Costs, Numbers, view
from clew.search.bestfirst import Links, Search
from clew.search.goals import Trace
from clew.search.orders import AStar, Heuristic, Perfect
from clew.search.paths import reachable
from clew.search.steps import Steps


def best_routes(
    space: Searchable[Node],
    start: Any = None,
    goal: Any = None,
    *,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> BestRoutes[Node]:
    """Find all the loop-free routes that tie for the least cost, or raise `NoRoute`.

    Routes that differ only in which of several parallel edges they take are different routes. Sums of floats tie if
    they differ only by rounding, as 0.1 + 0.2 and 0.3 do.

    >>> ties = best_routes(["S....", ".....", "....G"])
    >>> ties.cost, ties.count, len(ties.nodes), next(iter(ties)).steps
    (6, 15, 15, 6)
    """
    query = ask(space, start, goal, None, avoid, limit, timeout, weighted=weighted, max_states=max_states)
    best = answer(query if query.transitions.listed else query.but(queue="heap"), "auto")  # a puzzle then proves it
    return _tied_with(best, query, *_candidates(query, best))


def _candidates(query: Query, best: Route[Any]) -> tuple[Numbers, Costs]:
    """Return some nodes, in rising order, among which are all on a cheapest route; and the least cost of each."""
    transitions = query.transitions
    if transitions.negative:
        ahead = toward_goals(query)
        numbers = np.flatnonzero(np.isfinite(ahead.best)).astype(np.int32)
    else:
        ceiling = float(np.nextafter(best.cost + transitions.tolerance(best.cost), np.inf))
        ahead, numbers = _ahead(query, best, ceiling)
        if transitions.listed:  # guided by the true costs, a search from the goals meets no other node
            back = query.but(starts=numbers[query.arrived(numbers)].tolist())
            behind, numbers = _below(back, transitions.backward, Perfect(np.asarray(ahead.best)), ceiling)
            query.end(behind)
    costs = np.asarray(ahead.best)[numbers]
    query.end(ahead)
    return numbers, costs


def _ahead(query: Query, best: Route[Any], ceiling: float) -> tuple[Search, Numbers]:
    """Search from the starts, with the help that served to find the best route."""
    transitions = query.transitions
    if best.method in ("bidirectional", "hierarchy"):  # what lies beyond half the way from a goal is at least that far
        behind = _below(query.turned(), transitions.backward, None, ceiling / 2)[0]
        found = _below(query, transitions.forward, Perfect(np.asarray(behind.best), ceiling / 2), ceiling)
        query.end(behind)
        return found
    guided = query.binding.methods[best.method].guided
    return _below(query, transitions.forward, query.binding.heuristic(query) if guided else None, ceiling)


def _below(query: Query, links: Links, heuristic: Heuristic | None, ceiling: float) -> tuple[Search, Numbers]:
    """Expand every node whose key is below the ceiling. Return the search, for the caller to end, and those nodes."""
    trace, transitions = Trace(), query.transitions
    order, width = (
        (None, transitions.bucket_width) if heuristic is None else (AStar(heuristic), transitions.guided_width)
    )
    search = query.but(goals=[], trace=trace, limit=2 * ceiling if transitions.listed else ceiling).begin(
        links, order, None, width
    )
    search.bound = ceiling
    query.deadline.run(search)
    numbers = np.sort(trace.numbers())
    return search, numbers[np.diff(numbers, prepend=-1) > 0]


def _tied_with(best: Route[Any], query: Query, numbers: Numbers, costs: Costs) -> BestRoutes[Any]:
    transitions, size = query.transitions, len(numbers)
    goals = query.arrived(numbers) & tight(transitions, costs, best.cost)
    steps = transitions.steps_from(query.passable(numbers[~goals]))
    place = np.zeros(transitions.size, np.int32)  # pages that are never touched take no time
    place[numbers] = np.arange(size)
    tail, head = place[steps.tail], place[steps.head]
    kept = (numbers[head] == steps.head) & (head != tail) & tight(transitions, costs[tail], costs[head], steps.cost)
    starts = np.flatnonzero(np.isin(numbers, query.starts) & tight(transitions, 0, costs))
    tail, head = np.r_[np.full(len(starts), size), tail[kept]], np.r_[starts, head[kept]]  # `size` is the root
    cost, edge = np.r_[0.0 * starts, steps.cost[kept]], np.r_[0 * starts, steps.edge[kept]].astype(np.int32)
    useful = _reached(size + 1, tail, head, [size]) & _reached(size + 1, head, tail, np.flatnonzero(goals))
    place = (useful.cumsum() - 1).astype(np.int32)
    steps = Steps(place[tail], place[head], cost, edge).only(useful[tail] & useful[head])
    return BestRoutes(best, numbers[useful[:-1]], steps)


def _reached(size: int, tails: Any, heads: Any, sources: Any) -> Any:
    return reachable(*arcs_of(size, tails, heads).views()[:2], view(np.array(sources, np.int32)))
