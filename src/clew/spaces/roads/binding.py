"""A street map as one query sees it: its own arcs, and the steps that join the query's points to them."""

from collections.abc import Iterable
from functools import cached_property
from math import inf

import numpy as np

from clew.messages import option
from clew.model.binding import Binding, Choice
from clew.model.methods import GENERAL, bidirectional, table
from clew.model.prepared import HIERARCHY
from clew.model.query import Found, Query
from clew.model.transitions import Transitions
from clew.search.arrays import Numbers, view
from clew.search.hierarchy.index import Hierarchy
from clew.search.orders import AsTheCrowFlies, Heuristic
from clew.search.pool import Pool, searches_for
from clew.search.steps import Step, Steps
from clew.spaces.graphs.positions import EARTH
from clew.spaces.roads.codec import RoadCodec
from clew.spaces.roads.links import AtJunctions, Joined
from clew.spaces.roads.network import ROOM
from clew.spaces.roads.profiles import Trait
from clew.spaces.roads.stops import Stops


class RoadTransitions(Transitions):
    """They follow the `stops` of a query, to which the door adds until it has numbered every point."""

    def __init__(self, stops: Stops, index: Hierarchy | None) -> None:
        self.stops, self.network, self.index = stops, stops.network, index

    @property
    def size(self) -> int:  # type: ignore[override]
        return self.stops.size

    @property
    def termini(self) -> range:  # type: ignore[override]
        return range(self.network.size, self.size)

    @cached_property
    def pool(self) -> Pool:
        return self.network.pool if len(self.stops.places) <= ROOM else searches_for(self.size)

    @property
    def forward(self) -> Joined:
        return self.stops.links(False)

    @property
    def backward(self) -> Joined:
        return self.stops.links(True)

    def extra_steps(self, numbers: Iterable[int]) -> list[Step]:
        return self.stops.steps_of(numbers)

    def steps_from(self, numbers: Numbers) -> Steps:
        return self.stops.steps_from(numbers, False)

    def steps_along(self, path: Numbers) -> Steps:
        return Steps(path[:-1], path[1:], *self.stops.along(view(path)))

    @property
    def bucket_width(self) -> float | None:
        return self.network.bucket_width


def _from_both_ends(query: Query) -> Found:
    """The two searches must not meet at a stop that is neither a start nor a goal."""
    others = set(query.transitions.termini).difference(query.starts, query.goals)
    return bidirectional(query.but(avoid=[*query.avoid, *others]) if others else query)


class RoadBinding(Binding):
    """The points of one query, on their map."""

    methods = GENERAL | table(GENERAL["bidirectional"].but(run=_from_both_ends), HIERARCHY)
    heuristics = ("euclidean",)
    searches_for_an_index = 350
    codec: RoadCodec
    transitions: RoadTransitions

    def __init__(self, codec: RoadCodec, index: Hierarchy | None) -> None:
        self.codec, self.transitions, self.network = codec, RoadTransitions(codec.stops, index), codec.network

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.codec.points.notes + self.codec.notes

    def searched(self) -> Numbers:
        return np.arange(self.transitions.size, dtype=np.int32)

    def aliases(self, numbers: list[int]) -> list[int]:
        own = np.array([number for number in numbers if number < self.network.size], np.int32)
        return numbers + [
            node for junction in self.codec.indices_of(own).tolist() for node in self.network.views.nodes_of(junction)
        ]

    def named_heuristic(self, name: str, query: Query) -> Heuristic:
        rate = 0.99 * EARTH * self.network.least_rate  # a little less, since offsets and points are rounded
        goals = self.codec.positions_of(np.array(query.goals, np.int32))
        return AtJunctions(AsTheCrowFlies(self.network.globe, goals, rate, False), self.network.size)

    def choose(self, query: Query) -> Choice:
        if query.heuristic is not None or query.test is not None:
            return super().choose(query)
        return "bidirectional", "two searches that meet halfway cover less of a street map than one"

    def explain(self, query: Query) -> str:
        if query.test is not None:
            return "none of the junctions that can be reached does"
        reverse = query.afresh().but(starts=query.goals, goals=query.starts, limit=inf)
        if _from_both_ends(reverse).path is not None:
            return "only the reverse direction exists"
        closed = ", other than those that were closed or excluded," * bool((self.network.traits & Trait.CLOSED).any())
        return f"no road on this map that is open to {option('travel', self.network.travel)}{closed} leads there"
