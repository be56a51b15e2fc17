"""The time that is lost between one lane and the next: at signals and gates, in turns and in turning round."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import sort_arcs
from clew.search.arrays import Costs, Ints, Numbers, runs, view, zeros
from clew.spaces.roads.parts import Moves
from clew.spaces.roads.profiles import TurnTimes

Bytes = NDArray[np.uint8]

HALF_LAP = 1_800_000_000  # 180 degrees, in the units of a point


def headings(points: Numbers, first: Numbers) -> Bytes:
    """Return the direction in which each lane sets out, in 256ths of a circle clockwise from north."""
    at = np.column_stack([first[: len(first) - 1], first[1:] - 1]).ravel()
    here, there = points.take(at, axis=0), points.take(at + np.tile([1, -1], len(first) - 1), axis=0)
    north, east = there[:, 0] - here[:, 0], (there[:, 1] - here[:, 1].astype(np.int64) + HALF_LAP) % (2 * HALF_LAP)
    angle: Costs = np.arctan2((east - HALF_LAP) * np.cos(np.radians(here[:, 0] / 1e7)), north)
    return np.round(angle * 128 / np.pi).astype(np.int16).astype(np.uint8)


class Turning:
    """Prices turns. `wait` holds, by lane, the seconds that whoever goes on from it waits at its end."""

    def __init__(self, times: TurnTimes, ends: Numbers, pace: Costs, heading: Bytes, wait: Bytes) -> None:
        self.ends, self.heading = view(ends), view(heading)
        self.wait: Ints = view(wait)
        two_way_arms = np.bincount(ends, ((pace[::2] > 0) & (pace[1::2] > 0)).repeat(2))
        self.turning_round = view(np.where(two_way_arms == 1, times.dead_end, times.through_road).astype(float))
        self.arms = view(np.bincount(ends).astype(np.int32))
        degrees = 180 - np.abs(np.arange(256, dtype=np.uint8).view(np.int8).astype(float)) * 180 / 128
        self.by_opening = view(np.interp(degrees, list(times.by_angle), list(times.by_angle.values())))

    def seconds(self, before: int, after: int) -> float:
        """Return the time between a lane and the one that follows it."""
        junction = self.ends[after]
        if after == before ^ 1:
            turn: float = self.turning_round[junction]
        else:
            turn = self.by_opening[(self.heading[after] - self.heading[before ^ 1]) & 255] * (self.arms[junction] > 2)
        return turn + self.wait[before]

    def expand(self, moves: Moves, onto: Numbers, lanes: NDArray[Any]) -> tuple[Moves, Numbers, Costs]:
        """Return the edge-based graph (Caldwell, 1961), where each lane leads in it, and the turn time of each arc.

        A junction gets a copy for each lane that arrives, unless no turn after that lane takes time. The junction
        itself is where a route sets out. `lanes` are the open ones.
        """
        size, junctions, ends = len(moves.junction), len(self.arms), np.asarray(self.ends)
        arcs = sort_arcs(size, view(moves.tail), view(moves.head), zeros(len(moves.tail), float), False)
        first, tail, head, lane = arcs.first, moves.tail[arcs.edge], moves.head[arcs.edge], moves.lane[arcs.edge]
        blind, own = (head == tail) & (ends[lane] != ends[lane ^ 1]), first[junctions]
        # A state is a lane and the node that it led to. That is `onto`, but for a few lanes within restrictions.
        odd = ~blind & (head != onto[lane])
        extra, extra_of = np.unique(head[odd].astype(np.int64) * len(ends) + lane[odd], return_inverse=True)
        node, before = np.append(onto[lanes], extra // len(ends)), np.append(lanes, extra % len(ends))
        state_of_lane = np.zeros(len(ends), np.intp)
        state_of_lane[lanes] = np.arange(len(lanes))
        state_of_arc = state_of_lane[lane]
        state_of_arc[odd] = len(lanes) + extra_of
        degree = first[node + 1] - first[node]
        state, arc = np.arange(len(node)).repeat(degree), runs(first[node], degree)
        seconds = self._all_seconds(view(before.astype(np.int32).repeat(degree)), view(lane[arc]))
        copied = (node >= junctions) | (np.bincount(state, seconds, len(node)) > 0)
        number = np.where(copied, junctions - 1 + copied.cumsum(), node).astype(np.int32)
        kept = copied[state]
        tails, arc = np.append(tail[:own], number[state[kept]]), np.append(np.arange(own), arc[kept])
        junction = np.append(moves.junction[:junctions], moves.junction[node[copied]])
        expanded = Moves(tails, np.where(blind[arc], tails, number[state_of_arc][arc]), lane[arc], junction)
        return expanded, number[state_of_lane], np.append(np.zeros(own), seconds[kept])

    def _all_seconds(self, before: Ints, after: Ints) -> Costs:
        seconds = np.empty(len(before))
        each = view(seconds)
        for turn in range(len(before)):
            each[turn] = self.seconds(before[turn], after[turn])
        return seconds
