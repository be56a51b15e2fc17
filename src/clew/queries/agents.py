"""Routes for many units at once, on which none runs into another."""

from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from clew.errors import BadInput, NoRoute
from clew.messages import listing, option, quote
from clew.model.plan import Plan
from clew.model.query import Query, Request
from clew.model.space import Space
from clew.model.tour import has_clock
from clew.model.transitions import Transitions
from clew.queries.asking import as_space, bind, kept, restricted
from clew.queries.route import no_route
from clew.queries.signatures import Searchable
from clew.search.arrays import Numbers
from clew.search.mapf.roadmap import Roadmap
from clew.search.mapf.solving import Impossible, landmarks_for, roadmap_of, solve

# By their count of landmarks, and with the space's number for each node. They last as long as the steps that they list.
ROADMAPS: WeakKeyDictionary[Transitions, dict[int, tuple[Roadmap, Numbers]]] = WeakKeyDictionary()


def agents(
    space: Searchable[Any],
    starts: Iterable[Any],
    goals: Iterable[Any],
    *,
    avoid: Any = None,
    timeout: float | None = None,
) -> Plan[Any]:
    """Find a route for each agent, such that no two share a node or swap places in one tick, or raise `NoRoute`.

    In a tick an agent takes one step, whatever that costs, or waits. Once it has arrived it stays at its goal.
    `starts` and `goals` are lists in the same order, or dicts by the agents' names. With a `timeout`, the plan is
    improved for that many seconds, or until it meets its lower bound.

    >>> plan = agents(["...", "#.#"], [(0, 0), (0, 2)], [(0, 2), (0, 0)])
    >>> plan.routes
    [[(0, 0), (0, 1), (1, 1), (0, 1), (0, 2)], [(0, 2), (0, 2), (0, 1), (0, 0)]]
    """
    names, starts, goals = _paired(starts, goals)
    query = _ask(as_space(space), starts, goals, kept(avoid), timeout)
    _check_ends(query, names)
    roadmap, numbers = _roadmap(query)
    ends = (numbers.searchsorted(np.array(nodes, np.int32)).astype(np.int32) for nodes in (query.starts, query.goals))
    try:
        routes, bound, method = solve(roadmap, next(ends), next(ends), query.deadline)
    except Impossible as proof:
        raise _no_plan(query, names, proof.agents) from None
    return Plan(query, names, [numbers[route] for route in routes], bound, method)


def _paired(starts: Any, goals: Any) -> tuple[list[Any], list[Any], list[Any]]:
    """Return the agents' names, which are their places in the list unless a dict gives others, and their ends."""
    for nodes, role in (starts, "starts"), (goals, "goals"):
        if isinstance(nodes, set | frozenset | str) or not isinstance(nodes, Iterable):
            raise BadInput(f"the {role} are a list with one node for each agent, not {quote(nodes)}")
    named = [nodes for nodes in (starts, goals) if isinstance(nodes, Mapping)]
    if len(named) == 2 and (odd := [name for name in [*starts, *goals] if (name in starts) != (name in goals)]):
        raise BadInput(f"agent {quote(odd[0])} needs both a start and a goal")
    starts, goals = (
        [nodes[name] for name in named[0]] if isinstance(nodes, Mapping) else list(nodes) for nodes in (starts, goals)
    )
    if len(starts) != len(goals):
        raise BadInput(f"each agent needs one start and one goal, but there are {len(starts):,} and {len(goals):,}")
    return list(named[0] if named else range(len(starts))), starts, goals


def _ask(space: Space[Any], starts: list[Any], goals: list[Any], avoid: Any, timeout: float | None) -> Query:
    if getattr(space, "turn_cost", 0):
        raise BadInput(f"agents take one tick for any step and have no heading, so leave out {option('turn_cost')}")
    binding = None if has_clock(space) else bind(space, Request(starts, goals, None, avoid, pairwise=True))
    if binding is None or not binding.transitions.listed:
        raise BadInput(f"agents move on a grid or a graph, not on a {space.kind}")
    number = binding.codec.number
    query = Query(space, binding, [number(node, "start") for node in starts], [number(node, "goal") for node in goals])
    return restricted(query, avoid, None, timeout)


def _check_ends(query: Query, names: list[Any]) -> None:
    avoided = set(query.avoid)
    for role, numbers in ("start", query.starts), ("goal", query.goals):
        owners: dict[int, Any] = {}
        for name, number in zip(names, numbers, strict=True):
            if number in avoided or number in owners:
                fault = (
                    "is among the nodes to avoid"
                    if number in avoided
                    else f"is also that of agent {quote(owners[number])}"
                )
                raise BadInput(f"the {role} of agent {quote(name)}, {query.codec.format_all([number])}, {fault}")
            owners[number] = name


def _roadmap(query: Query) -> tuple[Roadmap, Numbers]:
    steps, landmarks = query.transitions, landmarks_for(len(query.starts))
    known = {} if query.avoid else ROADMAPS.setdefault(steps, {})
    if landmarks not in known:
        numbers = query.codec.every()
        numbers = numbers[~np.isin(numbers, query.avoid)]
        roadmap = roadmap_of(numbers, steps.size, steps.steps_from, steps.two_way, landmarks, query.deadline)
        known[landmarks] = roadmap, numbers
    return known[landmarks]


def _no_plan(query: Query, names: list[Any], stuck: list[int]) -> NoRoute:
    if len(stuck) == 1:
        alone = query.afresh().but(starts=[query.starts[stuck[0]]], goals=[query.goals[stuck[0]]])
        error = no_route(alone, False)
        return NoRoute(f"agent {quote(names[stuck[0]])} has {error}", lambda: error.closest)
    who = listing([quote(names[agent]) for agent in stuck], "and")
    return NoRoute(f"no plan exists: however they move, agents {who} cannot all get past each other")
