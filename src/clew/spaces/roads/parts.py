"""How a map hangs together: which roads are cut off, and which are not for through traffic."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import sort_arcs
from clew.search.arrays import Costs, Numbers, view
from clew.spaces.roads.geodesy import finishing_order, flood
from clew.spaces.roads.turns import Moves

Mask = NDArray[np.bool_]

LARGE = 10_000  # metres of lane; a part with fewer is tiny, if it also has under a quarter of those of the largest
THROUGH, STUB, ISLAND = range(3)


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


def standings(moves: Moves, part: Numbers, lengths: Costs) -> NDArray[np.uint8]:
    """Say of each stretch whether it lies in a large part, merely leads into or out of one, or does neither."""
    tail, head, stretch, size = moves.tail, moves.head, moves.lane // 2, len(part)
    inside = part[tail] == part[head]
    metres = np.bincount(part[tail], inside * lengths[stretch], size)
    large = metres[part] >= min(LARGE, metres.max() / 4)
    entered, left = (Reach(size, *ends).earliest(np.flatnonzero(large)) >= 0 for ends in ((tail, head), (head, tail)))
    standing = np.full(len(lengths), ISLAND, np.uint8)
    standing[stretch[entered[tail] | left[head]]] = STUB
    standing[stretch[inside & large[tail]]] = THROUGH
    return standing


def without_through_traffic(moves: Moves, part: Numbers, local: Mask) -> Moves:
    """Let a route use local lanes to leave its start and to reach its goal, but not in between.

    The *public* nodes of a part are the most that can reach each other without such lanes. Whoever leaves them, or
    takes a local lane, enters a second layer of copies, in which no public node leads on along a public road.
    """
    tail, head, lane, junction = moves
    size, restricted, inside = len(part), local[lane], part[tail] == part[head]
    open_part = strong_parts(size, tail[~restricted], head[~restricted])
    by_size = np.argsort(np.bincount(open_part)[open_part], kind="stable")
    largest = np.zeros(size, np.int32)
    largest[part[by_size]] = open_part[by_size]  # the last stays
    public = open_part == largest[part]
    entering, onward = public[tail] & (restricted | ~public[head]) & inside, restricted | ~public[tail]
    entered = Reach(size, tail[onward & inside], head[onward & inside]).earliest(head[entering]) >= 0
    copy = (size - 1 + entered.cumsum()).astype(np.int32)
    again = entered[tail] & onward
    return Moves(
        np.append(tail, copy[tail[again]]),
        np.append(np.where(entering, copy[head], head), np.where(inside, copy[head], head)[again]),
        np.append(lane, lane[again]),
        np.append(junction, junction[entered]),
    )
