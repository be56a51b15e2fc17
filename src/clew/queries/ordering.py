"""The order of a tour's stops, given the costs between them. Stop 0 is the start, and column 0 the way home."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.progress import progress
from clew.search.arrays import Costs
from clew.search.deadline import Deadline
from clew.search.heldkarp import HeldKarp

MOST_EXACT = 20  # stops; the table then takes 84 MB, and each further stop would double it
PATIENCE = 3000  # tries in a row without a better order, after which the local search ends
EFFORT = 2_000_000  # stops that all its tries may pass over
OVERHEAD = 100  # stops that could be passed over in the time that any try takes
MOST_PASSES = 12  # of untangling
MOST_ASSIGNED = 1000  # stops; assigning takes up to the cube of them, and cannot be interrupted
DEAREST = 2**40  # PyVRP takes whole numbers up to 2**44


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
    order = _improved(costs, _nearest_first(costs), seed, deadline)
    why = f"there are more than {MOST_EXACT} stops, so a local search improved a first order of them"
    return Ordering(order, "pyvrp", why + " until the timeout" * (deadline.left == 0), bound)


def legs_of(costs: Costs, order: list[int]) -> Costs:
    """Return the cost from each stop to the next, and from the last one home."""
    return costs[order, [*order[1:], 0]]


def _nearest_first(costs: Costs) -> list[int]:
    """Always go to the nearest of the stops that lead to the most others, so that none is left behind for good."""
    leads_to = np.isfinite(costs).sum(axis=1)
    order, left = [0], np.arange(1, len(costs))
    while len(left):
        ready = left[leads_to[left] == leads_to[left].max()]
        order.append(int(ready[costs[order[-1], ready].argmin()]))
        left = left[left != order[-1]]
    return order


def _improved(costs: Costs, order: list[int], seed: int, deadline: Deadline) -> list[int]:
    try:
        import pyvrp.stop
    except ImportError:
        needs = f"a tour of more than {MOST_EXACT} stops needs PyVRP"
        raise BadInput(f"{needs}: pip install pyvrp, or clew's extra 'roads'") from None
    whole: Any = _whole(costs, order)  # PyVRP's stubs mistake an array's shape for its type
    order, stops = _untangled(whole, order, deadline), range(len(costs))
    if deadline.left == 0:
        return order
    locations, clients = [pyvrp.Location(0, 0) for _ in stops], [pyvrp.Client(stop) for stop in stops[1:]]
    data = pyvrp.ProblemData(locations, clients, [pyvrp.Depot(0)], [pyvrp.VehicleType()], [whole], [0 * whole])
    first = pyvrp.Solution(data, [[stop - 1 for stop in order[1:]]])
    tries = EFFORT // (len(costs) + OVERHEAD)
    enough = pyvrp.stop.MultipleCriteria([pyvrp.stop.NoImprovement(PATIENCE), pyvrp.stop.MaxIterations(tries)])
    # Looking at every stop again after each gain would make the work of a try unbounded.
    params = pyvrp.SolveParams(pyvrp.IteratedLocalSearchParams(exhaustive_on_best=False))
    with progress("ordering the stops", tries) as advance:

        def is_done(best_cost: int) -> bool:
            advance(1)
            return deadline.left == 0 or enough(best_cost)

        (best,) = pyvrp.solve(data, is_done, seed, False, params=params, initial_solution=first).best.routes()
    return [0, *(call.idx + 1 for call in best if call.is_client())]


def _untangled(whole: NDArray[np.int64], order: list[int], deadline: Deadline) -> list[int]:
    """Turn round each run of stops that is cheaper the other way (2-opt; Croes, 1958), which PyVRP never tries."""
    ring, stale = np.array([*order, 0]), True
    for _ in range(MOST_PASSES):
        before = ring.copy()
        for first in range(1, len(order) - 1):
            if deadline.left == 0:
                break
            if stale:
                legs = whole[ring[:-1], ring[1:]]
                turned = np.r_[0, np.cumsum(whole[ring[1:], ring[:-1]] - legs)]  # the extra cost of going backward
            # For each last stop of a run: the legs that join it up once it is turned, less those that do now.
            joins = whole[ring[first - 1], ring[first:-1]] + whole[ring[first], ring[first + 1 :]]
            change = joins - legs[first - 1] - legs[first:] + turned[first:-1] - turned[first]
            if stale := change.min() < 0:
                run = ring[first : first + change.argmin() + 1]
                run[:] = run[::-1]
        if (ring == before).all():
            break
    return list(ring[:-1].tolist())


def _whole(costs: Costs, order: list[int]) -> NDArray[np.int64]:
    """Make the costs whole numbers from 0 up, without changing which order is best.

    Every order has as many legs, so all can be shifted alike. A leg that is dearer than a whole known tour is never
    taken, so it is capped, and cannot round the others away.
    """
    shifted = costs - min(costs.min(), 0)
    known = legs_of(shifted, order).sum()
    cap = 2 * (known if known < np.inf else len(costs) * shifted.max(where=shifted < np.inf, initial=0)) or 1
    whole = np.rint(np.minimum(shifted, cap) / cap * DEAREST).astype(np.int64)
    np.fill_diagonal(whole, 0)
    return whole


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
