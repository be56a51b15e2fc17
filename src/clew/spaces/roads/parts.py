"""How a map hangs together: which roads are cut off, and which are not for through traffic."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import sort_arcs
from clew.search.arrays import Costs, Numbers, view
from clew.spaces.roads.geodesy import finishing_order, flood
from clew.spaces.roads.profiles import Access

Mask = NDArray[np.bool_]

LARGE = 10_000  # metres of lane; a part with fewer is small, if it also has under a quarter of those of the largest
LEAVING, ARRIVING, BOTH = range(3)  # what a route does at a point
NO_PART = 2**31 - 1
VILLAGE = 8  # junctions


class Moves(NamedTuple):
    """A graph that is being built: a tail, a head and a lane for each arc, and the junction of each node.

    A *blind* arc leads back to its tail. It lets a route end on its lane, but not come out at the other end.
    """

    tail: Numbers
    head: Numbers
    lane: Numbers
    junction: Numbers


class Reach:
    """Where some arcs lead."""

    def __init__(self, size: int, tails: Numbers, heads: Numbers) -> None:
        arcs = sort_arcs(size, view(tails), view(heads), view(np.zeros(len(tails))), False)
        self.first, self.head = view(arcs.first), view(arcs.head)

    def earliest(self, seeds: NDArray[Any]) -> Numbers:
        """Return, for each node, the earliest seed that leads to it, or -1."""
        return flood(self.first, self.head, view(seeds.astype(np.int32)))


def strong_parts(size: int, tails: Numbers, heads: Numbers) -> Numbers:
    """Give the same number to nodes that can all reach each other (Kosaraju, 1978)."""
    ahead = Reach(size, tails, heads)
    return Reach(size, heads, tails).earliest(finishing_order(ahead.first, ahead.head))


def joined_parts(moves: Moves, onto: Numbers, lengths: Costs) -> tuple[Numbers, int]:
    """Rank the strongly connected parts by their metres, and count those that are large.

    For each stretch, the rows hold the largest part that it leads to, the largest that leads to it, and the one that
    it belongs to.
    """
    tail, head, lane, junction = moves
    size, stretch = len(junction), lane // 2
    part = strong_parts(size, tail, head)
    inside = part[tail] == part[head]
    arcs_of_lane = np.bincount(lane, inside).clip(min=1)  # there are several where it matters how one came
    metres = np.bincount(part[tail], inside * lengths[stretch] / arcs_of_lane[lane], size)
    seeds = np.flatnonzero(metres)
    seeds = seeds[np.argsort(-metres[seeds], kind="stable")]
    rank = np.full(size + 1, NO_PART, np.int32)  # the last is that of no seed, -1
    rank[seeds] = np.arange(len(seeds))
    parts = np.full((3, len(lengths)), NO_PART, np.int32)
    np.minimum.at(parts[LEAVING], stretch, rank[Reach(size, head, tail).earliest(seeds)[onto[lane]]])
    np.minimum.at(parts[ARRIVING], stretch, rank[Reach(size, tail, head).earliest(seeds)[tail]])
    np.minimum.at(parts[BOTH], stretch[inside], rank[part[tail[inside]]])
    parts[BOTH] = np.where(parts[LEAVING] == parts[ARRIVING], parts[LEAVING], parts[BOTH])
    return parts, int((metres[seeds] >= min(LARGE, metres.max() / 4)).sum())


def unless_needed(moves: Moves, unwanted: Mask) -> Moves:
    """Drop those unwanted arcs whose ends can reach each other without any of them."""
    tail, head, lane, junction = moves
    part = strong_parts(len(junction), tail[~unwanted], head[~unwanted])
    kept = ~unwanted | (part[tail] != part[head])
    return Moves(tail[kept], head[kept], lane[kept], junction)


def without_through_traffic(moves: Moves, access: NDArray[Any]) -> Moves:
    """Let a route use restricted lanes to leave its start and to reach its goal, but not as a short cut."""
    for level in Access.LAST_RESORT, Access.LOCAL:
        # The second round is for the places that lie beyond such lanes, which the first has made parts of their own.
        for fewest in (1, VILLAGE) if (access == level).any() else ():
            moves = _in_layers(moves, (access == level)[moves.lane], fewest)
    return moves


def _in_layers(moves: Moves, restricted: Mask, fewest: int) -> Moves:
    """The *public* nodes of a part are the most that can reach each other by open arcs, if there are `fewest`.

    Whoever could get to them by open arcs, and takes another, enters a second layer of copies. In it, the way to any
    node that open arcs lead to is blind.
    """
    tail, head, lane, junction = moves
    size, part = len(junction), strong_parts(len(junction), tail, head)
    inside, open_part = part[tail] == part[head], strong_parts(size, tail[~restricted], head[~restricted])
    sizes = np.bincount(open_part)[open_part]
    by_size, largest = np.argsort(sizes, kind="stable"), np.zeros(size, np.int32)
    largest[part[by_size]] = open_part[by_size]  # the last stays
    public, free = np.flatnonzero((open_part == largest[part]) & (sizes >= fewest)), inside & ~restricted
    upstream = Reach(size, head[free], tail[free]).earliest(public) >= 0
    downstream = Reach(size, tail[free], head[free]).earliest(public) >= 0
    lane_in_part = lane.astype(np.int64) * size + part[tail]  # an earlier round may have put a lane in two
    served = np.isin(lane_in_part, lane_in_part[~restricted & downstream[tail]])
    needless = restricted & (open_part[tail] == open_part[head])
    blind = needless | (inside & downstream[head] & (restricted | ~downstream[tail]))
    entering, onward = inside & upstream[tail] & (restricted | ~upstream[head]), downstream[tail] | ~served
    going = onward & inside & ~blind
    entered = Reach(size, tail[going], head[going]).earliest(head[entering & ~blind]) >= 0
    copy, again = (size - 1 + entered.cumsum()).astype(np.int32), entered[tail] & onward
    heads = np.where(needless | (entering & blind), tail, np.where(entering, copy[head], head))
    return Moves(
        np.append(tail, copy[tail[again]]),
        np.append(heads, np.where(blind, copy[tail], np.where(inside, copy[head], head))[again]),
        np.append(lane, lane[again]),
        np.append(junction, junction[entered]),
    )
