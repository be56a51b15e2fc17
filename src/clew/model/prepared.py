"""Routes answered from the index of a prepared space.

A space may number some nodes beyond its index, such as points along a road. Its `extra_steps` join those to the
index and to each other, and a way begins or ends at such a node but never passes through one.
"""

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from clew.files.progress import progress
from clew.messages import option
from clew.model.methods import Method
from clew.model.query import Found, Query
from clew.search.arcs import ArcArrays
from clew.search.arrays import Numbers
from clew.search.deadline import Deadline
from clew.search.steps import Step
from clew.search.threads import thread_count

if TYPE_CHECKING:
    from clew.search.hierarchy.index import Hierarchy
    from clew.search.hierarchy.query import HierarchyQuery

BY_THE_INDEX = "hierarchy", "it is prepared, so a search from each end need only climb the index's shortcuts"
SWEEPING = "hierarchy", "it is prepared, so one climb and one sweep down the index reach every node"
UNINDEXED = "it has no index, because it is so densely linked that one would not pay; queries search it as before"


def build_index(arcs: ArcArrays, workers: int, deadline: Deadline) -> "Hierarchy | None":
    """Return a contraction hierarchy of some arcs, unless they contract badly."""
    from clew.search.hierarchy.index import Hierarchy

    with progress("preparing", 1) as advance:
        return Hierarchy.build(arcs, workers, deadline, advance)


def customized(index: "Hierarchy", arcs: ArcArrays) -> "Hierarchy | None":
    """Return an index of the same arcs, or of some of them, at other costs."""
    if (other := index.customized(arcs)) is None and (other := build_index(arcs, thread_count(None), Deadline(None))):
        other.chordal = None  # so that the next change does not look for one again
    return other


def serves(query: Query) -> bool:
    """Say whether the index can answer. It knows nothing of avoided nodes, and has no frontier to steer or watch."""
    return query.transitions.index is not None and indexable(query)


def indexable(query: Query) -> bool:
    """Say whether a query asks only what an index knows."""
    return (
        not query.avoid
        and query.test is None
        and query.heuristic is None
        and query.queue is None
        and query.trace is None
    )


def unless_served(query: Query, indexed: bool = False) -> str | None:
    """Refuse what no index can answer. A space is `indexed` if it has one of its own kind."""
    if query.transitions.index is None and not indexed:
        return f"this {query.codec.kind} has no index; prepare it first, or leave out {option('method')}"
    if not indexable(query):
        return f"the index takes no test, guess, queue, trace or nodes to avoid; leave out {option('method')}"
    return None


def hierarchy(query: Query) -> Found:
    """The cheapest route, by searching upward from both ends."""
    index = query.transitions.index
    assert index is not None
    extra, scratch = query.transitions.extra_steps(query.starts + query.goals), index.pool.take()
    if extra:
        path, cost = _by_extra_steps(query, extra, scratch, index.size)
    else:
        path = scratch.find({start: 0.0 for start in query.starts}, {goal: 0.0 for goal in query.goals})  # noqa: C420
        cost = scratch.cost
    expanded = scratch.expanded
    index.pool.give_back(scratch)
    if path is None or cost > query.limit:
        return Found(None, expanded, True, path is not None)
    return Found(path, expanded, True, False, cost)


def _by_extra_steps(
    query: Query, extra: Sequence[Step], scratch: "HierarchyQuery", size: int
) -> tuple[Numbers | None, float]:
    """Take the cheaper of the way through the index and any single step from a start to a goal."""
    starts, goals = set(query.starts), set(query.goals)
    # By node of the index: what it costs to be there, or to go on from there; and the start or goal of that.
    outward, inward = ({end: 0.0 for end in ends if end < size} for ends in (starts, goals))
    start_of, goal_of = {}, {}
    least, direct = (0.0, [min(starts & goals)]) if starts & goals else (inf, [])
    for tail, head, cost, _ in extra:
        if tail in starts and head in goals and cost < least:
            least, direct = cost, [tail, head]
        if tail in starts and head < size and cost < outward.get(head, inf):
            outward[head], start_of[head] = cost, tail
        if head in goals and tail < size and cost < inward.get(tail, inf):
            inward[tail], goal_of[tail] = cost, head
    path = scratch.find(outward, inward)
    if path is None or scratch.cost + inward[path.item(-1)] >= least:
        return np.array(direct, np.int32) if direct else None, least
    start, goal = start_of.get(path.item(0)), goal_of.get(path.item(-1))
    whole = np.empty(len(path) + 2, np.int32)
    whole[0], whole[1 : len(path) + 1], whole[len(path) + 1] = start or 0, path, goal or 0
    return whole[start is None : len(whole) - (goal is None)], scratch.cost + inward[path.item(-1)]


HIERARCHY = Method(
    "hierarchy", hierarchy, "it climbs the shortcuts of a prepared index from both ends", refusal=unless_served
)
