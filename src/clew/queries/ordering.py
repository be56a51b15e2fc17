"""The order of a tour's stops, given the costs between them. Stop 0 is the start, and column 0 the way home."""

from typing import NamedTuple

import numpy as np

from clew.search.arrays import Costs
from clew.search.deadline import SLICE, Deadline
from clew.search.eax import EdgeAssembly
from clew.search.heldkarp import HeldKarp

MOST_EXACT = 20  # stops; the table then takes 84 MB, and each further stop would double it
POPULATION = 80  # tours that breed; twice as many where costs are directed, since fewer edges are then shared
EFFORT = 4 * 10**9  # steps of work, after which the breeding ends even if it still gains
MOST_ASSIGNED = 1000  # stops; assigning takes up to the cube of them, and cannot be interrupted


class Ordering(NamedTuple):
    """An order of the stops, and how it was found."""

    order: list[int]
    method: str
    why: str
    bound: float | None = None  # no order costs less, where this one is not proven best


def best_order(costs: Costs, seed: int, deadline: Deadline) -> Ordering:
    """Return the best order of a few stops, or a good one of many."""
    if len(costs) <= MOST_EXACT:
        subsets = HeldKarp(costs)
        deadline.run(subsets)
        why = "the stops are few enough to find the best way through every subset of them"
        return Ordering(subsets.order(), "heldkarp", why)
    bound = _bound(costs)  # first, so that a timeout leaves nothing to do
    order = short_order(costs, seed, deadline)
    why = f"there are more than {MOST_EXACT} stops, so good orders were crossed with each other to make better ones"
    return Ordering(order, "eax", why + ", until the timeout" * (deadline.left == 0), bound)


def legs_of(costs: Costs, order: list[int]) -> Costs:
    """Return the cost from each stop to the next, and from the last one home."""
    return costs[order, [*order[1:], 0]]


def short_order(costs: Costs, seed: int, deadline: Deadline) -> list[int]:
    """Return the best order that edge assembly finds by the deadline."""
    stops, possible = len(costs), costs < np.inf
    # Stops that lead to the most others go first, so that one of the tours leaves none behind for good.
    first = np.r_[0, 1 + np.argsort(-possible[1:].sum(axis=1), kind="stable")].astype(np.int32)
    prohibitive = 4 * stops * max(costs.max(where=possible, initial=0), -costs.min()) or 1
    costs = np.where(possible, costs, prohibitive)
    directed = not _is_symmetric(costs)
    if directed and _is_symmetric(costs[1:, 1:]):  # home becomes a stop of its own, which is tied to the start
        costs, first, directed = np.pad(costs, (0, 1)), np.append(first, np.int32(stops)), False
        costs[stops] = costs[:, stops] = costs[:, 0]
        costs[:, 0] = costs[0]
        costs[0, stops] = costs[stops, 0] = -prohibitive
    search = EdgeAssembly(costs, directed, first, POPULATION * (1 + directed), seed)
    while not search.advance(SLICE) and search.work < EFFORT and deadline.left != 0:
        pass
    order = search.found
    return [stop for stop in ([0, *order[:0:-1]] if order[1] == stops else order) if stop < stops]


def _is_symmetric(costs: Costs) -> bool:
    """Searches add up a way and its reverse in different orders, so rounding is allowed for."""
    return bool((abs(costs - costs.T) <= 1e-13 * abs(costs)).all())


def _bound(costs: Costs) -> float:
    """A tour gives each stop a successor of its own, so it costs no less than the cheapest such assignment."""
    from scipy.optimize import linear_sum_assignment

    onward = costs.copy()
    np.fill_diagonal(onward, np.inf)
    if len(costs) > MOST_ASSIGNED:  # settle for the cheapest way out of each stop, and the least more to get into each
        leaving = onward.min(axis=1, keepdims=True)
        return float(leaving.sum() + (onward - leaving).min(axis=0).sum())
    try:
        return float(onward[linear_sum_assignment(onward)].sum())
    except ValueError:  # there is no assignment at a finite cost
        return np.inf
