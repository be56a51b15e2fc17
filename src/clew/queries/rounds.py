"""What `tour` and `tours` share: from the stops as given to the costs between them, and from an order to a `Tour`."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, groupby, islice, pairwise
from math import inf
from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import BadInput, NoRoute
from clew.files.cells import Durations
from clew.files.text import blaming, is_table
from clew.messages import listing, option, quote, suggestion
from clew.model.codec import as_mask
from clew.model.query import Query, Request
from clew.model.space import Space
from clew.model.stops import Stop, time_of_day
from clew.model.tour import Tour, has_clock
from clew.queries.asking import bind, check_ends, kept, restricted
from clew.queries.fleet import share_out
from clew.queries.matrix import costs_between, indexed_if_it_pays
from clew.queries.needs import columns_by_role, departure, read_needs, unit_of
from clew.queries.ordering import Ordering
from clew.queries.places import Places, read_places
from clew.queries.route import answer, through_stops
from clew.search.arrays import Costs
from clew.search.deadline import Deadline

MOST_STOPS, MOST_LISTED = 2000, 100_000
MORNING = 8 * 3600


class Round:
    """The stops of one query. The first is the start, and the one at the place `end`, if any, finishes every tour.

    Its methods `set_clock`, `locate` and `measure` are called in that order, so that quick checks come first.
    """

    has_windows: bool
    query: Query
    numbers: list[int]  # of the different nodes at which there are stops
    rows: dict[int, int]  # the place of each among those
    between: Costs  # from each of them to each
    proven: bool  # that all these costs are least
    detours: dict[tuple[int, int], list[int]]

    def __init__(self, space: Space[Any], stops: Any, round_trip: bool, end: Any, decimal: str | None) -> None:
        self.space, self.round_trip = space, round_trip and end is None
        self.notes: list[str] = []
        self.has_demand, self.spare_figures = False, list[str]()
        self.places = read_places(stops, space, decimal) if is_table(stops) else None
        self.stops = self._from_table(self.places) if self.places else _listed(stops)
        if len(self.stops) > MOST_LISTED:
            raise BadInput(f"a tour lists at most {MOST_LISTED:,} stops, repeats included; split them into districts")
        self.end = None if end is None else self._place_of(end)
        if self.end == 0:
            self.end, self.round_trip = None, True
        self.strays: list[tuple[Stop, str]] = []  # the stops that are not in the space, and why

    def _from_table(self, places: Places) -> list[Stop]:
        names: Sequence[str | None] = [None] * len(places.nodes) if places.names is None else places.names
        stops = [Stop(node, name, place) for place, (node, name) in enumerate(zip(places.nodes, names, strict=True))]
        if (table := places.table) is None:
            return stops
        with blaming(places.source):
            columns = columns_by_role(table, places.others)
            needs = read_needs(table, columns, has_clock(self.space))
        spare = {
            column: table.text(column, required=False) for column in places.others if column not in columns.values()
        }
        self.has_demand, self.spare_figures = "demand" in columns, list(filter(table.has_figures, spare))
        if spare:
            self.notes.append(f"the plan takes no account of the table's {listing(map(quote, spare), 'and')}")
        if (service := columns.get("service")) and has_clock(self.space) and not unit_of(service):
            bare = not isinstance(table.cells[service], Durations) and any(
                map(str.isdigit, table.cells[service].tolist())
            )
            self.notes += [f"the numbers under {quote(service)} are taken as minutes"] * bare
        return [
            stop._replace(
                details={column: texts[row] for column, texts in spare.items()},
                **{field: values[row] for field, values in needs.items()},  # type: ignore[arg-type]
            )
            for row, stop in enumerate(stops)
        ]

    def _place_of(self, end: Any) -> int:
        """Find the end by its name or else its node, or add it to the stops."""
        end = tuple(end.tolist()) if isinstance(end, np.ndarray) else end
        named = [stop.place for stop in self.stops if stop.name is not None and np.all(stop.name == end)]
        if not named and self.places and isinstance(end, str) and end not in self.space:
            try:
                end = self.space.codec.parse(end)
            except BadInput as error:
                hint = suggestion(end, self.places.names or ()) or f", and {error}"
                raise BadInput(f"{option('end')} is not the name of a stop{hint}") from None
        if same := named or [stop.place for stop in self.stops if np.all(stop.node == end)]:
            return same[-1]
        self.stops.append(Stop(end, None, len(self.stops)))
        return len(self.stops) - 1

    def set_clock(self, depart: Any) -> None:
        """Let the start's `earliest` be the time of departure, if that is given."""
        self.has_windows = any(stop.latest < inf for stop in self.stops) or any(
            stop.earliest > -inf for stop in self.stops[1:]
        )
        if self.has_windows and getattr(self.space, "weight", "time") == "distance" and has_clock(self.space):
            raise BadInput(f"time windows need costs that are times; leave out {option('weight', 'distance')}")
        if depart is not None:
            self.stops[0] = self.stops[0]._replace(earliest=departure(depart, has_clock(self.space)))

    def locate(self, avoid: Any, limit: Any, timeout: float | None, max_states: int | None, lenient: bool) -> None:
        """Number the stops. If `lenient`, one that is not in the space is set aside, unless a tour needs it."""
        nodes, avoid = [stop.node for stop in self.stops], kept(avoid)
        binding = bind(
            self.space, Request(nodes[0], nodes[0] if self.round_trip else None, nodes[1:], avoid, max_states)
        )
        for place, stop in enumerate(self.stops):
            role = "stop" if stop.name is None else f"stop {quote(stop.name)} at"
            try:
                self.stops[place] = stop._replace(number=binding.codec.number(stop.node, role))
            except BadInput as error:
                if not (lenient and (self.places or stop.node in binding.codec)) or place in (0, self.end):
                    raise (
                        self.places.blame(place, error) if self.places and place < len(self.places.nodes) else error
                    ) from None
                self.strays.append((stop, str(error)))
        needed = self.stops[1:] if not lenient else [self.stops[self.end]] if self.end else []
        via = [[number] for number in dict.fromkeys(stop.number for stop in needed)]
        query = Query(self.space, binding, [self.stops[0].number], via=via)
        self.query = check_ends(restricted(query, avoid, limit, None)).but(deadline=Deadline(timeout))
        avoided = set(self.query.avoid)
        for stop in [stop for stop in self.stops if stop.number in avoided]:
            self.stops[stop.place] = stop._replace(number=-1)
            self.strays.append((stop, "it is among the places to avoid"))
        self.numbers = list(dict.fromkeys(stop.number for stop in self.stops if stop.number >= 0))
        self.rows = {number: row for row, number in enumerate(self.numbers)}
        if (many := len(self.stops if lenient or self.has_windows else self.rows)) > MOST_STOPS:
            raise BadInput(f"a tour has at most {MOST_STOPS:,} stops, not {many:,}; split them into districts")

    def measure(self, workers: int | None) -> None:
        """Find the cost from each stop to each."""
        self.query = indexed_if_it_pays(self.query, self.numbers, self.numbers, len(self.numbers), workers)
        self.between, self.proven = _all_legs(self.query, self.numbers, workers)
        self.detours = _by_other_stops(self.between) if self.query.transitions.termini else {}
        start = self.stops[0]
        if self.has_windows and start.earliest == -inf:
            self.stops[0] = start._replace(earliest=self._morning() if has_clock(self.space) else 0)

    def _morning(self) -> float:
        """Return the usual time to set out, or an earlier one if a stop needs that."""
        located = [stop for stop in self.stops[1:] if stop.number >= 0]
        ways = zip(located, self.costs_of([self.stops[0], *located])[0, 1:].tolist(), strict=True)
        needed = [
            (stop.earliest if stop.earliest > -inf else stop.latest - 3600) - way for stop, way in ways if way < inf
        ]
        start = max(min([MORNING, *needed]) - self.stops[0].service, 0) // 60 * 60
        self.notes.append(f"vehicles may leave from {time_of_day(start)}; for another time, give {option('depart')}")
        return start

    def costs_of(self, stops: Sequence[Stop]) -> Costs:
        """Return the matrix of some stops, the start first. Its column 0 is the cost of finishing after each."""
        rows = [self.rows[stop.number] for stop in stops]
        costs: Costs = self.between[np.ix_(rows, rows)]
        if not self.round_trip:
            costs[:, 0] = self.between[rows, self.rows[self.stops[self.end].number]] if self.end else 0
        return costs

    def distinct(self, stops: Sequence[Stop]) -> list[Stop]:
        """Return the first of these stops at each node, but for the nodes at which a tour starts and ends."""
        first = {stop.number: stop for stop in reversed(stops)}
        ends = self.stops[0].number, self.stops[self.end or 0].number
        return [stop for stop in stops if first[stop.number] is stop and stop.number not in ends]

    def in_order(self, stops: Sequence[Stop], order: Sequence[Stop]) -> list[Stop]:
        """Sort stops as their nodes come in an order of distinct ones, so that those at one node share a call."""
        turn = {stop.number: place for place, stop in enumerate(order)}
        return sorted(stops, key=lambda stop: turn.get(stop.number, inf))

    @property
    def depot(self) -> Stop:
        """The start, with the time from which vehicles may drive off, and that by which they must have finished."""
        start, last = self.stops[0], self.stops[self.end or 0]
        return start._replace(
            earliest=max(start.earliest, 0) + start.service, latest=min(start.latest, last.latest), demand=0, service=0
        )

    def share(self, stops: Sequence[Stop], capacities: Sequence[float], seed: int) -> dict[int, list[Stop]]:
        """Share some stops among vehicles, and return those of each that is used."""
        if self.query.transitions.negative:
            raise BadInput("fleets and time windows need costs of 0 or more")
        listed, query = [self.depot, *stops], self.query
        orders = share_out(self.costs_of(listed), listed, capacities, query.stated_limit, seed, query.deadline)
        return {vehicle: [listed[row] for row in order] for vehicle, order in sorted(orders.items())}

    def tour(self, stops: Sequence[Stop], how: Ordering, vehicle: int | None = None) -> Tour[Any]:
        """Return the tour from the start that calls at these in turn, and then finishes."""
        stops = [self.stops[0], *stops, *([self.stops[self.end]] if self.end else [])]
        calls = [self.rows[stop.number] for stop in stops + stops[: self.round_trip]]
        rows = (row for leg in pairwise(calls) for row in (*self.detours.get(leg, ()), leg[1]))
        passed = [[self.numbers[row]] for row, _ in groupby([0, *rows])][1:] or [self.numbers[:1]]
        # A search for the order may have taken all the time, and its answer is worth finishing.
        query = self.query if how.bound is None else self.query.afresh()
        way = through_stops(query.but(via=passed[:-1], goals=passed[-1], limit=inf), "auto")
        bound = how.bound if self.proven else -inf
        found = way.found.but(optimal=bound is None, bound=None if bound in (None, -inf) else min(bound or 0, way.cost))
        way = self.space.route_type(way.query.but(limit=query.limit), found, how.method, how.why)
        legs = self.between[calls[:-1], calls[1:]].tolist()
        return Tour(way, stops, legs, self.round_trip, self.end is not None, tuple(self.notes), vehicle)


def checked_seed(seed: Any) -> int:
    """Return a seed that every search takes."""
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise BadInput(f"{option('seed')} takes a whole number from 0 to 2**32 - 1, not {quote(seed)}")
    return int(seed)


def _listed(stops: Any) -> list[Stop]:
    if isinstance(stops, set | frozenset | str) or not isinstance(stops, Iterable) or as_mask(stops) is not None:
        raise BadInput(f"the stops are a list of nodes or a table, of which the first is the start, not {quote(stops)}")
    if isinstance(stops, np.ndarray):
        stops = [tuple(row) if isinstance(row, list) else row for row in stops.tolist()]
    named = stops.items() if isinstance(stops, Mapping) else ((None, node) for node in stops)
    if listed := [Stop(node, name, place) for place, (name, node) in enumerate(islice(named, MOST_LISTED + 1))]:
        return listed
    raise BadInput("a tour needs at least one stop, its start")


def _all_legs(query: Query, stops: list[int], workers: int | None) -> tuple[Costs, bool]:
    """Return the cost from each stop to each, and whether all are proven least. The limit only saves work here."""
    transitions = query.transitions
    limit = inf if transitions.negative else max(query.limit, 0)
    if (
        not transitions.listed and query.binding.heuristics and transitions.two_way
    ):  # a puzzle is too large to spread through
        costs, proven = np.where(np.eye(len(stops)), 0, inf), True
        for one, other in combinations(range(len(stops)), 2):
            with suppress(NoRoute):
                leg = answer(query.but(starts=[stops[one]], goals=[stops[other]], via=[], limit=limit), "auto")
                costs[one, other] = costs[other, one] = leg.cost
                proven &= leg.optimal
        return costs, proven
    return costs_between(query.but(via=[], limit=limit), stops, stops, workers), True


def _by_other_stops(costs: Costs) -> dict[tuple[int, int], list[int]]:
    """Fill in the legs that exist only by turning round at other stops, and return those stops for each."""
    detours: dict[tuple[int, int], list[int]] = {}
    if not len(tails := np.flatnonzero((costs == inf).any(axis=1))):
        return detours
    from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

    least, previous = dijkstra(csgraph_from_dense(costs, null_value=inf), indices=tails, return_predecessors=True)
    for row, head in np.argwhere((costs[tails] == inf) & (least < inf)).tolist():
        tail, between = int(tails[row]), [int(previous[row, head])]
        while between[0] != tail:
            between.insert(0, int(previous[row, between[0]]))
        costs[tail, head], detours[tail, head] = least[row, head], between[1:]
    return detours
