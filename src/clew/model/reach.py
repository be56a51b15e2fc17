"""The answer to `clew.distances` on a street map, where any point along a road has a cost."""

from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.model.distances import Distances, Pointers
from clew.model.query import Found
from clew.model.route import Route
from clew.search.arrays import Numbers
from clew.spaces.roads.area import Reached
from clew.spaces.roads.places import Place
from clew.spaces.roads.roads import Roads


class RoadDistances(Distances):
    """`distances[point]` takes any point near a road. As a mapping it holds the sources and the reached junctions."""

    space: Roads

    def _arrival(self, node: Any) -> tuple[float, int | None, Place]:
        """Return the cost of a point, the slot from which it is reached, and its place on the roads."""
        for place in self.space.points.places_for(node, self._reverse):
            steps = ((self._tree.slot(number), cost) for number, cost in self.space.last_steps(place, self._reverse))
            ways = [(self._tree.cost.item(slot) + cost, slot) for slot, cost in steps if slot is not None]
            if ways:
                return (*min(ways), place) if min(ways)[0] <= self._query.limit else (inf, None, place)
        return inf, None, place

    def _slot(self, node: Any) -> int | None:
        return self._arrival(node)[1]

    def __getitem__(self, node: Any) -> float:
        return self._arrival(node)[0]

    def __contains__(self, node: object) -> bool:
        try:
            return super().__contains__(node)
        except BadInput:  # it is far from any road
            return False

    @cached_property
    def _listed(self) -> Numbers:
        slots = super()._nearest_first()
        numbers = self._tree.numbers(slots)
        junctions = self.space.indices_of(numbers)
        return slots[np.sort(np.unique(np.where(junctions < 0, numbers, junctions), return_index=True)[1])]

    def _nearest_first(self) -> Numbers:
        """Of a junction's copies, only the cheapest counts."""
        return self._listed

    def __len__(self) -> int:
        return len(self._listed)

    @property
    def farthest(self) -> Any:
        """The reached junction that costs the most, or None if there is none."""
        return self.space.nodes_at(self._tree.numbers(self._listed[-1:]))[0] if len(self) else None

    def route_to(self, node: Any) -> Route:
        path = self._tree.path_to(self._reached_slot(node))
        space, end = self.space.including(node, self._arrival(node)[2])
        path = path if path[-1] == end else np.append(path, np.int32(end))
        query = self._query.but(space=space, goals=[end])
        if self._reverse:
            query, path = query.but(starts=[end], goals=query.starts), path[::-1].copy()
        return Route(query, Found(path, self.expanded, True, cost=self[node]), self.method, self.why)

    @property
    def nearest(self) -> Pointers:
        return RoadPointers(self, self._tree.root)

    @property
    def next_step(self) -> Pointers:
        return NextJunctions(self, self._tree.previous)

    @cached_property
    def _ground(self) -> Reached:
        slots = self._tree.reached
        return Reached(self._query, self.space.stops, self._tree.numbers(slots), self._tree.cost[slots], self._reverse)

    @cached_property
    def area(self) -> Any:
        """The ground beside the roads that were reached, as a Shapely polygon or several, in longitude and latitude."""
        return self._ground.area()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """`area` as a GeoJSON feature."""
        limit, space = self._query.limit, self.space
        facts = {"travel": space.travel, "weight": space.weight, "limit": limit if limit < inf else None}
        return geojson.feature(geojson.area(self.area), facts)


class RoadPointers(Pointers):
    """As an array it holds a latitude and a longitude for each of `roads.nodes`, or NaN if that was not reached."""

    _distances: RoadDistances

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        tree, space, slots = self._distances._tree, self._distances.space, self._distances._listed
        junctions, pointers = space.indices_of(tree.numbers(slots)), np.full((space.network.junctions, 2), np.nan)
        pointers[junctions[junctions >= 0]] = space.array_of(tree.numbers(self._slots[slots[junctions >= 0]]))
        return pointers


class NextJunctions(RoadPointers):
    """A point between junctions has no slot of its own, and points to the one from which it is reached."""

    def __getitem__(self, node: Any) -> Any:
        tree, space = self._distances._tree, self._distances.space
        via = space.node_at(int(tree.numbers(np.array([self._distances._reached_slot(node)]))[0]))
        return super().__getitem__(node) if via == self._distances._arrival(node)[2].point else via
