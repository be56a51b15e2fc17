"""The time that is lost between one lane and the next: at signals and gates, in turns and in turning round."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers, runs
from clew.spaces.roads.parts import Moves
from clew.spaces.roads.profiles import TurnTimes

Bytes = NDArray[np.uint8]


def headings(points: Numbers, first: Numbers) -> Bytes:
    """Return the direction in which each lane sets out, in 256ths of a circle clockwise from north."""
    here, there = (points[np.column_stack([first[:-1] + step, first[1:] - 1 - step]).ravel()] / 1e7 for step in (0, 1))
    north, east = ((there - here + 180) % 360 - 180).T
    angle: Costs = np.arctan2(east * np.cos(np.radians(here[:, 0])), north)
    return (np.round(angle * 128 / np.pi) % 256).astype(np.uint8)


class Turning:
    """Prices turns. `wait` holds, by lane, the seconds that whoever goes on from it waits at its end."""

    def __init__(self, times: TurnTimes, ends: Numbers, pace: Costs, heading: Bytes, wait: Bytes) -> None:
        self.times, self.ends, self.heading, self.wait = times, ends, heading, wait
        self.arms, self.two_way_arms = np.bincount(ends), np.bincount(ends, pace.reshape(-1, 2).all(axis=1).repeat(2))
        degrees = 180 - np.abs(np.arange(256, dtype=np.uint8).view(np.int8).astype(float)) * 180 / 128
        self.by_opening = np.interp(degrees, list(times.by_angle), list(times.by_angle.values()))

    def seconds(self, before: NDArray[Any], after: NDArray[Any]) -> Costs:
        """Return the time between each of some lanes and the one that follows it."""
        junction = self.ends[after]
        turn = self.by_opening[self.heading[after] - self.heading[before ^ 1]] * (self.arms[junction] > 2)
        turning_round = np.where(self.two_way_arms[junction] == 1, self.times.dead_end, self.times.through_road)
        seconds: Costs = np.where(after == before ^ 1, turning_round, turn) + self.wait[before]
        return seconds

    def expand(self, moves: Moves, onto: Numbers, lanes: NDArray[Any]) -> tuple[Moves, Numbers, Costs]:
        """Return the edge-based graph (Caldwell, 1961), where each lane leads in it, and the turn time of each arc.

        A junction gets a copy for each lane that arrives, unless no turn after that lane takes time. The junction
        itself is where a route sets out. `lanes` are the open ones.
        """
        order, junctions, count = np.argsort(moves.tail, kind="stable"), len(self.arms), len(self.ends)
        tail, head, lane = moves.tail[order], moves.head[order], moves.lane[order]
        first = tail.searchsorted(np.arange(len(moves.junction) + 1))
        blind = (head == tail) & (self.ends[lane] != self.ends[lane ^ 1])
        keys = np.append(head[~blind], onto[lanes]).astype(np.int64) * count + np.append(lane[~blind], lanes)
        states, state_of = np.unique(keys, return_inverse=True)
        node, before = np.divmod(states, count)
        degree = first[node + 1] - first[node]
        state, arc = np.arange(len(states)).repeat(degree), runs(first[node], degree)
        seconds = self.seconds(before[state], lane[arc])
        copied = (node >= junctions) | (np.bincount(state, seconds, len(states)) > 0)
        number = np.where(copied, junctions - 1 + copied.cumsum(), node).astype(np.int32)
        head[~blind], onto = number[state_of[: -len(lanes)]], np.zeros_like(onto)
        onto[lanes] = number[state_of[-len(lanes) :]]
        kept, own = copied[state], first[junctions]
        tails, arc = np.append(tail[:own], number[state[kept]]), np.append(np.arange(own), arc[kept])
        junction = np.append(moves.junction[:junctions], moves.junction[node[copied]])
        expanded = Moves(tails, np.where(blind[arc], tails, head[arc]), lane[arc], junction)
        return expanded, onto, np.append(np.zeros(own), seconds[kept])
