"""The answer to `clew.distances` on a street map, where any point along a road has a cost."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.model.distances import Distances, Pointers
from clew.search.arrays import Numbers
from clew.spaces.roads.area import Reached
from clew.spaces.roads.binding import RoadBinding
from clew.spaces.roads.codec import RoadCodec
from clew.spaces.roads.places import Point
from clew.spaces.roads.route import RoadRoute
from clew.spaces.roads.snapping import Place


class RoadDistances(Distances[Point]):
    """`distances[point]` takes any point near a road. As a mapping it holds the sources and the reached junctions."""

    internal = "ground codec"

    @property
    def codec(self) -> RoadCodec:
        """Its sources, on their map."""
        assert isinstance(self.query.codec, RoadCodec)
        return self.query.codec

    def _arrival(self, node: Any) -> tuple[float, int | None, Place]:
        """Return the cost of a point, the slot from which it is reached, and its place on the roads."""
        if self.halves:
            (there, slot, place), onward = self.halves[0]._arrival(node), self.halves[1][node]
            return (
                (there + onward, slot, place) if there + onward <= min(self.query.limit, 1e300) else (inf, None, place)
            )
        for place in self.codec.points.places_for(node, self.reverse):
            steps = ((self.tree.slot(number), cost) for number, cost in self.codec.last_steps(place, self.reverse))
            ways = [(self.tree.cost.item(slot) + cost, slot) for slot, cost in steps if slot is not None]
            if ways:
                return (*min(ways), place) if min(ways)[0] <= self.query.limit else (inf, None, place)
        return inf, None, place

    def slot_of(self, node: Any) -> int | None:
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
        slots = super().nearest_first()
        numbers = self.tree.numbers(slots)
        junctions = self.codec.indices_of(numbers)
        return slots[np.sort(np.unique(np.where(junctions < 0, numbers, junctions), return_index=True)[1])]

    def nearest_first(self) -> Numbers:
        """Of a junction's copies, only the cheapest counts."""
        return self._listed

    def __len__(self) -> int:
        return len(self._listed)

    @property
    def farthest(self) -> Any:
        """The reached junction that costs the most, or None if there is none."""
        return self.codec.nodes_at(self.tree.numbers(self._listed[-1:]))[0] if len(self) else None

    def route_to(self, node: Any) -> RoadRoute:
        slot = self.reached_slot(node)
        if self.halves:
            passing: RoadRoute = self.rerouted(via=[node])
            return passing
        path = self.tree.path_to(slot)
        codec, end = self.codec.including(node, self._arrival(node)[2])
        path = path if path[-1] == end else np.append(path, np.int32(end))
        query = self.query.but(binding=RoadBinding(codec, self.query.transitions.index))
        route: RoadRoute = self.route_along(query, path, self[node])
        return route

    @property
    def nearest(self) -> Pointers:
        return RoadPointers(self, self.tree.root)

    @property
    def next_step(self) -> Pointers:
        return NextJunctions(self, self.tree.previous)

    @cached_property
    def ground(self) -> Reached:
        """The roads as far as they were reached."""
        slots = self.tree.reached
        return Reached(self.query, self.codec.stops, self.tree.numbers(slots), self.tree.cost[slots], self.reverse)

    @cached_property
    def area(self) -> Any:
        """The isochrone: the ground beside the reached roads, as one or more Shapely polygons, longitude first."""
        return self.ground.area()

    def bands(self, limits: Iterable[Any] | None = None) -> dict[float, Any]:
        """Return the isochrone within each of some costs, by default a few round numbers. Each holds those before.

        >>> import clew
        >>> list(clew.distances(clew.Roads("examples/town.osm", "foot"), (47.1003, 9.5001), limit=300).bands())
        [60, 120, 180, 240, 300]
        """
        return self.ground.bands(limits)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """`area` as a GeoJSON feature."""
        limit, network = self.query.stated_limit, self.codec.network
        facts = {"travel": network.travel, "weight": network.weight, "limit": limit if limit < inf else None}
        return geojson.feature(geojson.area(self.area), facts)


class RoadPointers(Pointers):
    """As an array it holds a latitude and a longitude for each of `roads.nodes`, or NaN if that was not reached."""

    distances: RoadDistances

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        tree, codec, slots = self.distances.tree, self.distances.codec, self.distances._listed
        junctions, pointers = codec.indices_of(tree.numbers(slots)), np.full((codec.network.junctions, 2), np.nan)
        pointers[junctions[junctions >= 0]] = codec.array_of(tree.numbers(self.slots[slots[junctions >= 0]]))
        return pointers


class NextJunctions(RoadPointers):
    """A point between junctions has no slot of its own, and points to the one from which it is reached."""

    def __getitem__(self, node: Any) -> Any:
        tree, codec = self.distances.tree, self.distances.codec
        via = codec.node_at(int(tree.numbers(np.array([self.distances.reached_slot(node)]))[0]))
        return super().__getitem__(node) if via == self.distances._arrival(node)[2].point else via
