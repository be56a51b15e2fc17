"""The vehicle routing problem: stops shared among several vehicles, with capacities and time windows."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from numbers import Integral
from typing import Any

from clew.errors import BadInput
from clew.messages import amount, count, flag, listing, option, quote
from clew.model.public import Node
from clew.model.stops import Stop, Unserved, is_within
from clew.model.tour import format_time
from clew.model.tours import Tours
from clew.queries.asking import as_space
from clew.queries.ordering import Ordering, best_order
from clew.queries.rounds import MOST_STOPS, Round, checked_seed
from clew.queries.signatures import Searchable

BY_PYVRP = Ordering([], "pyvrp", "loads or times restrict the order, so a local search improved a first plan", -inf)


def tours(
    space: Searchable[Node],
    stops: Any,
    *,
    vehicles: int | None = None,
    capacity: float | Iterable[float] | None = None,
    round_trip: bool = True,
    end: Any = None,
    depart: Any = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    decimal: str | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Tours[Node]:
    """Share the stops among vehicles that leave from the first: as many stops as can be served, at the least cost.

    `stops` is what `tour` takes. A table may give each a `demand`, an `earliest` and a `latest` time, and a time for
    `service`. `capacity` is that of every vehicle, or a list with one for each. Without a number of `vehicles`, as
    many are used as pays. `limit` is on the cost of each tour. A stop that cannot be served is listed in `unserved`.

    >>> road = {"depot": {"A": 1, "B": 2}, "A": {"depot": 1, "B": 2}, "B": {"depot": 2, "A": 2}, "island": {}}
    >>> plan = tours(road, ["depot", "A", "B", "island"], vehicles=2, capacity=1)
    >>> sorted(tour.order for tour in plan), plan.cost, plan.unserved[0].reason
    ([['depot', 'A'], ['depot', 'B']], 6, 'no route leads to it')
    """
    seed = checked_seed(seed)
    job = Round(as_space(space, weighted), stops, flag("round_trip", round_trip), end, decimal)
    capacities = _capacities(vehicles, capacity, len(job.stops))
    _settle_demand(job, max(capacities))
    job.set_clock(depart)
    job.locate(avoid, limit, timeout, max_states, lenient=True)
    job.measure(workers)
    waiting = [stop for stop in job.stops[1:] if stop.place != job.end and stop.number >= 0]
    unserved = job.strays + list(obstacles(job, waiting, max(capacities)))
    hopeless = {stop.place for stop, _ in unserved}
    waiting = [stop for stop in waiting if stop.place not in hopeless]
    orders, how = _plan(job, waiting, capacities, seed)
    served = {stop.place for order in orders.values() for stop in order}
    room = max(size - sum(stop.demand for stop in orders.get(vehicle, ())) for vehicle, size in enumerate(capacities))
    unserved += [(stop, _left_out(job, stop, room)) for stop in waiting if stop.place not in served]
    if vehicles and 0 < len(orders) < vehicles and not unserved:
        job.notes.append(f"the plan needs only {len(orders)} of the {count(vehicles, 'vehicle')}")
    return Tours(
        job.query,
        [job.tour(order, how, vehicle + 1) for vehicle, order in orders.items()],
        sorted((Unserved(*stop[:3], reason) for stop, reason in unserved), key=lambda stop: stop.place),
        capacities,
        tuple(job.notes),
    )


def _capacities(vehicles: Any, capacity: Any, stops: int) -> list[float]:
    """Return the capacity of each vehicle. No plan uses more vehicles than there are stops."""
    if not (vehicles is None or (isinstance(vehicles, Integral) and int(vehicles) > 0)):
        raise BadInput(f"{option('vehicles')} takes a whole number of 1 or more, not {quote(vehicles)}")
    is_list = isinstance(capacity, Iterable) and not isinstance(capacity, str)
    sizes = list(capacity) if is_list else [inf if capacity is None else capacity]
    if not (0 < len(sizes) <= MOST_STOPS and all(hasattr(size, "__float__") and size > 0 for size in sizes)):
        raise BadInput(f"{option('capacity')} takes a number above 0, or one for each vehicle, not {quote(capacity)}")
    if is_list and vehicles not in (None, len(sizes)):
        raise BadInput(f"{option('capacity')} lists {len(sizes)} vehicles, but {option('vehicles')} says {vehicles}")
    return [float(size) for size in sizes] * (1 if is_list else min(vehicles or stops, stops))


def _settle_demand(job: Round, capacity: float) -> None:
    """See that demands and a capacity come together."""
    if capacity == inf:
        job.notes += [f"the demand limits nothing, since there is no {option('capacity')}"] * job.has_demand
    elif job.has_demand:
        for place, role in (0, "the first row is the depot"), (job.end, "every tour finishes at the end"):
            if place is not None and job.stops[place].demand:
                raise BadInput(f"{role}, which cannot have a demand; give it a row of its own")
    elif job.spare_figures:
        columns = listing(map(quote, job.spare_figures))
        raise BadInput(f"it is unclear what fills the {option('capacity')}; if that is {columns}, call it demand")
    else:
        job.notes.append("the stops have no demand, so each takes 1 of the capacity")
        job.stops = [stop._replace(demand=int(stop.place not in (0, job.end))) for stop in job.stops]


def obstacles(job: Round, stops: Sequence[Stop], capacity: float) -> Iterator[tuple[Stop, str]]:
    """Yield the stops that not even a vehicle of their own could serve, each with the reason."""
    depot, costs, within = job.depot, job.costs_of([job.stops[0], *stops]), job.query.within()
    for stop, out, back in zip(stops, costs[0, 1:].tolist(), costs[1:, 0].tolist(), strict=True):
        arrive = depot.earliest + out
        finish = max(arrive, stop.earliest) + stop.service + back
        if out == inf:
            yield stop, f"no route leads to it{within}"
        elif back == inf:
            yield stop, f"no route leads {'back' if job.round_trip else 'to the end'} from it{within}"
        elif not is_within(stop.demand, capacity):
            yield stop, f"its demand of {amount(stop.demand)} is more than the capacity of {amount(capacity)}"
        elif not is_within(arrive, stop.latest):
            closes, soonest = (format_time(job.space, time) for time in (stop.latest, arrive))
            yield stop, f"it closes at {closes}, before a vehicle can be there at {soonest}"
        elif not is_within(finish, depot.latest):
            closes, soonest = (format_time(job.space, time) for time in (depot.latest, finish))
            yield stop, f"a tour to it would finish at {soonest}, after the day ends at {closes}"
        elif out + back > job.query.limit:
            yield stop, f"no tour to it is{within}"


def _plan(job: Round, stops: list[Stop], capacities: list[float], seed: int) -> tuple[dict[int, list[Stop]], Ordering]:
    """Where nothing but cost matters, one round trip is as cheap as any several."""
    free = job.round_trip and not job.has_windows and job.query.limit == inf
    if not stops:
        return {}, BY_PYVRP
    if not (free and is_within(sum(stop.demand for stop in stops), max(capacities))):
        return job.share(stops, capacities, seed), BY_PYVRP
    listed = [job.stops[0], *job.distinct(stops)]
    how = best_order(job.costs_of(listed), seed, job.query.deadline)
    return {capacities.index(max(capacities)): job.in_order(stops, [listed[row] for row in how.order])}, how


def _left_out(job: Round, stop: Stop, room: float) -> str:
    if not is_within(stop.demand, room):
        return f"no vehicle has room left for its demand of {amount(stop.demand)}"
    return f"no vehicle was found that could also serve it{' in time' * job.has_windows}{job.query.within()}"
