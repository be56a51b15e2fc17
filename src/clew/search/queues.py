"""What a search asks of its frontier, the nodes that it has reached and not yet expanded."""

import cython

from clew.search.arrays import Ints, Reals, zeros

if not cython.compiled:
    NOBODY = -1
    BATCH = 64


class Batch:
    """Nodes that are handled together, each with a cost and the node that it is reached from."""

    def __init__(self, capacity: int) -> None:
        self.node: Ints = zeros(capacity)
        self.via: Ints = zeros(capacity)
        self.cost: Reals = zeros(capacity, float)
        self.size = 0


class Ties:
    """Decides which of two nodes with equal keys leaves first."""

    def first(self, one: int, other: int) -> bool:
        """Say whether `one` leaves before `other`."""
        return one < other


class Queue:
    """Hands out nodes by rising key, or nearly so. Keys may fall as well as rise from one push to the next."""

    floor: float  # at the last pop, no key was below this, that of the popped node included

    def reserve(self, capacity: int) -> None:
        """Make room for the nodes numbered below `capacity`."""

    def clear(self) -> None:
        """Empty the queue, in time that follows its length and not its capacity."""

    def push(self, node: int, key: float) -> None:
        """Queue `node`, or lower its key. A queue may keep the older entry too, and hand the node out twice."""

    def pop(self) -> int:
        """Take the next node, or NOBODY when the queue is empty."""
        return NOBODY

    def push_all(self, batch: Batch) -> None:
        """Push each node of a batch, with its cost as the key."""
        for place in range(batch.size):
            self.push(batch.node[place], batch.cost[place])

    def pop_some(self, batch: Batch) -> None:
        """Fill a batch with up to BATCH nodes that may come in any order, and with none if the queue is empty."""
        batch.node[0] = self.pop()
        batch.size = batch.node[0] != NOBODY


class ExactQueue(Queue):
    """A queue that always hands out the least key. Given `ties`, it holds each node once and can remove any."""

    ties: Ties | None  # without it the newest tends to go first, which sends A* down one of many equal routes

    def peek(self) -> int:
        """Return the next node without taking it, or NOBODY."""
        return NOBODY

    def remove(self, node: int) -> None:
        """Take out a node that is queued."""
