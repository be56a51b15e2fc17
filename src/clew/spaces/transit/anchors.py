"""Joining spots to a street map.

A *spot* is where a walk begins or ends. Its *anchors* join it to nodes. A number past the last node stands for a lane:
there an anchor holds a place along it, negated for leaving, so that two spots on one lane meet in a sum that is not
negative.
"""

from typing import Any

import cython

from clew.search.arrays import Ints, Reals, grown, view, zeros
from clew.spaces.transit.feed import firsts

if not cython.compiled:
    from math import inf


class Anchors:
    """The anchors of spot `s` are `first[s]` up to `first[s + 1]`. One that is beyond the map has none."""

    def __init__(self, points: Any, rows: Any) -> None:
        self.points, self.rows, self.size = points, rows, 0  # as in `Spots`
        self.first: Ints = zeros(len(rows) + 1)
        self.spot: Ints = zeros(8)
        self.node: Ints = zeros(8)
        self.metres: Reals = zeros(8, float)

    def add(self, spot: int, node: int, metres: float) -> None:
        """Give the latest spot one more anchor."""
        if self.size == len(self.node):
            room = 2 * self.size
            self.spot, self.node, self.metres = grown(self.spot, room), grown(self.node, room), grown(self.metres, room)
        self.spot[self.size], self.node[self.size], self.metres[self.size] = spot, node, metres
        self.size += 1

    def gap(self, spot: int) -> float:
        """Return the metres from a spot to its street."""
        return self.rows[spot, 5]  # type: ignore[no-any-return]

    def is_on_map(self, spot: int) -> bool:
        """Say whether a spot has anchors."""
        return self.first[spot] < self.first[spot + 1]


class Joiner:
    """It knows the metres of each lane, infinite if that is closed, and the `tails` and `lanes` of the open arcs.

    A barrier or a private road makes copies of a junction, and a walk may end at any of them.
    """

    def __init__(self, network: Any, lengths: Any, tails: Any, lanes: Any) -> None:
        self.nodes, self.junctions = network.size, network.junctions
        self.length: Reals = view(lengths)
        self.onto: Ints = view(network.onto)
        self.tail: Ints = view(tails)
        self.first_tail: Ints = view(firsts(lanes, len(lengths)))
        self.first_copy: Ints = view(firsts(network.copied, network.junctions))

    def join(self, anchors: Anchors, leaving: bool) -> None:
        """Find the nodes that a walk from each spot comes to first or, if not `leaving`, from which one comes to it."""
        for spot in range(len(anchors.rows)):
            junction = cython.cast(cython.int, anchors.rows[spot, 2])
            stretch = cython.cast(cython.int, anchors.rows[spot, 3])
            if junction >= 0:
                anchors.add(spot, junction, 0)
                for copy in range(self.first_copy[junction], 0 if leaving else self.first_copy[junction + 1]):
                    anchors.add(spot, self.junctions + copy, 0)
            elif stretch >= 0:
                for lane in range(2 * stretch, 2 * stretch + 2):
                    if self.length[lane] < inf:
                        self._join_lane(anchors, spot, lane, leaving)
            anchors.first[spot + 1] = anchors.size

    def _join_lane(self, anchors: Anchors, spot: int, lane: int, leaving: bool) -> None:
        offset = min(anchors.rows[spot, 4], self.length[lane])
        along = self.length[lane] - offset if lane % 2 else offset
        anchors.add(spot, self.nodes + lane, -along if leaving else along)
        if leaving:
            anchors.add(spot, self.onto[lane], self.length[lane] - along)
        else:
            for step in range(self.first_tail[lane], self.first_tail[lane + 1]):
                anchors.add(spot, self.tail[step], along)
