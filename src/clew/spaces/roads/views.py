"""The arrays of a network as compiled code reads them, so that no query pays for looking at them anew."""

from typing import Any

from clew.search.arrays import Ints, Reals, view


class Views:
    """The names are those of `Network`."""

    def __init__(self, network: Any) -> None:
        self.points, self.pieces, self.boxes = view(network.points), view(network.pieces), view(network.boxes)
        self.along: Reals = view(network.along)
        self.pace: Reals = view(network.pace)
        self.first: Ints = view(network.first)
        self.ends: Ints = view(network.ends)
        self.onto: Ints = view(network.onto)
        self.spot: Ints = view(network.spot)
        self.copied: Ints = view(network.copied)
        self.parts, self.traits = view(network.parts), view(network.traits)
        self.first_arc, self.arc_head, self.arc_cost, self.arc_lane = network.arcs.views()
        self.size, self.junctions = len(self.spot), len(self.spot) - len(self.copied)
        self.timed: bool = network.weight == "time"

    def length(self, stretch: int) -> float:
        """Return the metres of a stretch."""
        return self.along[self.first[stretch + 1] - 1]

    def rate(self, lane: int) -> float:
        """Return what a metre of a lane costs."""
        return self.pace[lane] if self.timed else 1.0

    def point(self, node: int) -> tuple[float, float]:
        """Return where a node lies, in degrees."""
        return self.points[self.spot[node], 0] / 1e7, self.points[self.spot[node], 1] / 1e7

    def first_copy(self, junction: int) -> int:
        """Return the node at which the copies of a junction begin, and those of the one before it end."""
        return self.junctions + lower_bound(self.copied, junction)

    def nodes_of(self, junction: int) -> list[int]:
        """Return a junction and its copies."""
        return [junction, *range(self.first_copy(junction), self.first_copy(junction + 1))]


def lower_bound(rising: Ints, value: int) -> int:
    """Return the first place that holds at least this value."""
    low, left = 0, len(rising)
    while left > 1:
        low += (rising[low + left // 2 - 1] < value) * (left // 2)
        left -= left // 2
    return low + (left == 1 and rising[low] < value)
