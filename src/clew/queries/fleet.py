"""Stops shared among vehicles, by PyVRP, given the costs between them. Stop 0 is the depot, and column 0 the way home.

PyVRP counts in whole numbers. Whatever is used up is rounded up, and whatever allows it is rounded down, so a plan
that it accepts keeps the true rules too.
"""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.progress import progress
from clew.model.stops import Stop
from clew.search.arrays import Costs
from clew.search.deadline import Deadline

PATIENCE = 3000  # tries in a row without a better plan, or fewer for a handful of stops
MOST_TRIES = 10_000
DEAREST_LEG, LONGEST_DAY, FULLEST = 10**5, 10**9, 10**6  # in PyVRP's units, clear of overflow in its penalties
PRIZE = 50 * DEAREST_LEG  # for each stop that is served, so that no detour is a reason to leave one out


def share_out(
    costs: Costs, stops: Sequence[Stop], capacities: Sequence[float], limit: float, seed: int, deadline: Deadline
) -> dict[int, list[int]]:
    """Return the stops of each vehicle that is used, in their order. Those that did not fit are in no list.

    The vehicles leave at the depot's `earliest` or later, and are home by its `latest`.
    """
    try:
        import pyvrp.stop
    except ImportError:
        raise BadInput("fleets and time windows need PyVRP: pip install pyvrp, or clew's extra 'roads'") from None
    sizes = sorted(set(capacities))
    data = _problem(pyvrp, costs, stops, {size: capacities.count(size) for size in sizes}, limit)
    patience = pyvrp.stop.NoImprovement(min(PATIENCE, 60 * len(stops) ** 2))
    enough = pyvrp.stop.MultipleCriteria([patience, pyvrp.stop.MaxIterations(MOST_TRIES)])
    # Penalties start above the prize, so that the first plans keep the rules, and must soon fall to the costs' scale.
    penalties = pyvrp.PenaltyParams(10, penalty_increase=2, penalty_decrease=0.6, max_penalty=4 * PRIZE)
    with progress("sharing out the stops", MOST_TRIES) as advance, warnings.catch_warnings():
        warnings.simplefilter("ignore", pyvrp.exceptions.PenaltyBoundWarning)

        def is_done(best_cost: int) -> bool:
            advance(1)
            return deadline.left == 0 or enough(best_cost)

        best = pyvrp.solve(data, is_done, seed, False, params=pyvrp.SolveParams(penalty=penalties)).best
    free = [[vehicle for vehicle, capacity in enumerate(capacities) if capacity == size] for size in sizes]
    orders = sorted(
        ([call.idx + 1 for call in route if call.is_client()], route.vehicle_type())
        for route in best.routes()
        if route.is_feasible()
    )
    return {free[kind].pop(0): order for order, kind in orders}


def _problem(pyvrp: Any, costs: Costs, stops: Sequence[Stop], fleet: dict[float, int], limit: float) -> Any:
    depot, possible = stops[0], costs < np.inf
    dearest = costs.max(axis=1, where=possible, initial=0)
    opens = [max(stop.earliest - depot.earliest, 0) for stop in stops]
    day = max(opens) + dearest.sum() + sum(stop.service for stop in stops)  # no tour need last longer
    tick = min(_scale(dearest.max(), DEAREST_LEG), _scale(day, LONGEST_DAY))
    never = int(_up(day * tick)) + 2 * len(stops) + 1  # with room for what is rounded up
    demand = sum(stop.demand for stop in stops)
    unit = _scale(min(max(fleet), demand), FULLEST)

    def closes(stop: Stop) -> int:
        return _down(min((stop.latest - depot.earliest) * tick, never - 1))

    clients = [
        pyvrp.Client(
            place,
            delivery=[int(_up(stop.demand * unit))],
            service_duration=int(_up(stop.service * tick)),
            tw_early=min(int(_up(opens[place] * tick)), closes(stop)),
            tw_late=closes(stop),
            prize=PRIZE,
            required=False,
        )
        for place, stop in enumerate(stops)
        if place
    ]
    most = _down(min(limit * tick, never))
    vehicles = [
        pyvrp.VehicleType(
            number, [_down(min(size * unit, demand * unit + len(stops)))], tw_late=closes(depot), max_distance=most
        )
        for size, number in fleet.items()
    ]
    legs = np.where(possible, _up(costs * tick), never).astype(np.int64)
    np.fill_diagonal(legs, 0)
    return pyvrp.ProblemData([pyvrp.Location(0, 0) for _ in stops], clients, [pyvrp.Depot(0)], vehicles, [legs], [legs])


def _scale(largest: float, most: int) -> float:
    """Return the highest power of ten that keeps a number within `most`. It leaves typed decimals exact."""
    return 10.0 ** min(math.floor(math.log10(most) - math.log10(largest)), 300) if largest else 1e300


def _up(scaled: Any) -> Any:
    return np.ceil(scaled - 1e-6)


def _down(scaled: float) -> int:
    return max(math.floor(scaled + 1e-6), 0)
