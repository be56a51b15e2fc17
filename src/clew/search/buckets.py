"""A ring of first-in, first-out buckets, each `width` keys wide (Dial, 1969; Dinitz, 1978).

Order within a bucket is loose, so a node may be expanded before its cheapest way is known, and then again. That
never happens if no step costs less than the width. Keys that fall outside the ring wait in a heap.
"""

import math

import cython
import numpy as np

from clew.search.arrays import Ints, grown, zeros
from clew.search.heap import Heap
from clew.search.queues import Batch, Queue

if not cython.compiled:
    from clew.search.machine import lowest_bit
    from clew.search.queues import NOBODY

    RING, BANDS = 4096, 4096
    BLOCK = 64  # no more than a batch holds

FARTHEST = 2.0**52  # past this bucket, floats no longer tell neighbours apart


class Buckets(Queue):
    """Push and pop take O(1). A bucket is a chain of blocks, cut from one array of slots."""

    def __init__(self, capacity: int) -> None:
        self.strays = Heap(0)
        self.first: Ints = zeros(RING)  # the slot that each bucket hands out next
        self.end: Ints = zeros(RING)  # the slot after its last; 0 when it is empty
        self.occupied: Ints = zeros(RING // 64, np.uint64)  # a bit for each bucket
        self.slots: Ints = zeros(BLOCK)  # block 0 is never used, so that 0 can mean "none"
        self.link: Ints = zeros(1)  # the block after each block, in its bucket or among the spare ones
        self.spare = self.filled = self.current = self.gathered = 0
        self.floor = 0
        self.width = self.per_key = 1.0
        self.loose: Ints = zeros(1)
        self.band_start: Ints = zeros(BANDS + 1)
        self.reserve(capacity)

    def reserve(self, capacity: int) -> None:
        self.band_shift = int(capacity // BANDS).bit_length()

    def set_width(self, width: float) -> None:
        """Set the width of an empty queue. It is rounded down to a power of two, which makes all edges exact."""
        if width != self.width:
            self.width = math.ldexp(0.5, math.frexp(max(width, 1e-290))[1])
            self.per_key = 1 / self.width

    def clear(self) -> None:
        self.empty()

    def empty(self) -> None:
        """Clear it, without the GIL."""
        while self.filled:
            self.current = self._next_occupied()
            bucket = self.current & (RING - 1)
            while (block := self.first[bucket] // BLOCK) != (self.end[bucket] - 1) // BLOCK:
                self.first[bucket] = self.link[block] * BLOCK
                self._free_block(block)
            self._free_block(block)
            self._set_occupied(bucket, False)
        self.strays.size = self.current = self.gathered = 0

    def push(self, node: int, key: float) -> None:
        self._push(node, key)

    def push_all(self, batch: Batch) -> None:
        for place in range(batch.size):
            self._push(batch.node[place], batch.cost[place])

    def pop(self) -> int:
        if self._stray_is_next():
            return self._pop_stray()
        first = self.first[self.current & (RING - 1)]
        self._serve_up_to(first + 1)
        return self.slots[first]

    def pop_some(self, batch: Batch) -> None:
        if self._stray_is_next():
            batch.node[0] = self._pop_stray()
            batch.size = batch.node[0] != NOBODY
        else:
            if self.current != self.gathered:
                self.gathered = self.current
                self._gather_neighbours(self.current & (RING - 1))
            batch.size = self._serve_block(batch.node, 0)

    def _push(self, node: int, key: float) -> None:
        place = key * self.per_key
        if place == self.current and self.end[self.current & (RING - 1)] != 0:
            # Nothing can better this key. Serving it first sends A* down one of many equal routes, not all.
            self._push_to_front(self.current & (RING - 1), node)
        elif not self.current <= place < self.current + RING:
            self.strays.push(node, key)
        else:
            self._append(cython.cast(cython.longlong, place) & (RING - 1), node)

    def _append(self, bucket: int, node: int) -> None:
        end = self.end[bucket]
        if end & (BLOCK - 1) == 0:
            end = self._extend(bucket)
        self.slots[end] = node
        self.end[bucket] = end + 1

    def _serve_block(self, nodes: Ints, at: int) -> int:
        """Move the first block of the current bucket into `nodes`, and return the place after it."""
        first, end = self.first[self.current & (RING - 1)], self.end[self.current & (RING - 1)]
        if (end - 1) ^ first >= BLOCK:  # the bucket goes on in another block
            end = (first | (BLOCK - 1)) + 1
        for place in range(end - first):
            nodes[at + place] = self.slots[first + place]
        self._serve_up_to(end)
        return at + end - first

    def _gather_neighbours(self, bucket: int) -> None:
        """Sort a bucket that outgrows the cache into bands of numbers, so that its nodes' memory is read in order."""
        blocks, block = 1, self.first[bucket] // BLOCK
        while block != (self.end[bucket] - 1) // BLOCK:
            blocks, block = blocks + 1, self.link[block]
        if blocks * BLOCK >= 2 * BANDS:
            if len(self.loose) < 2 * blocks * BLOCK:
                with cython.gil:
                    self.loose = zeros(3 * blocks * BLOCK)
            count = 0
            while self.end[bucket]:
                count = self._serve_block(self.loose, count)
            self._deal_into_bands(count)
            for place in range(count, 2 * count):
                self._append(bucket, self.loose[place])

    def _deal_into_bands(self, count: int) -> None:
        """A counting sort of the first `count` loose nodes, into the places after them."""
        for band in range(BANDS + 1):
            self.band_start[band] = 0
        for place in range(count):
            self.band_start[(self.loose[place] >> self.band_shift) + 1] += 1
        for band in range(BANDS):
            self.band_start[band + 1] += self.band_start[band]
        for place in range(count):
            band = self.loose[place] >> self.band_shift
            self.loose[count + self.band_start[band]] = self.loose[place]
            self.band_start[band] += 1

    def _stray_is_next(self) -> bool:
        if self.end[self.current & (RING - 1)] == 0:
            self._move_on()
        self.floor = self.current * self.width
        return self.end[self.current & (RING - 1)] == 0 or (self.strays.size > 0 and self.strays.keys[0] < self.floor)

    def _pop_stray(self) -> int:
        if self.strays.size:
            self.floor = self.strays.keys[0]
        return self.strays.pop()

    def _serve_up_to(self, slot: int) -> None:
        """Drop the front of the current bucket, which all lies in one block."""
        bucket = self.current & (RING - 1)
        block = self.first[bucket] // BLOCK
        self.first[bucket] = slot
        if slot == self.end[bucket]:
            self._set_occupied(bucket, False)
            self._free_block(block)
        elif slot & (BLOCK - 1) == 0:
            self.first[bucket] = self.link[block] * BLOCK
            self._free_block(block)

    def _extend(self, bucket: int) -> int:
        """Add a block at the back of a bucket, and return its first slot."""
        block = self._take_block()
        if self.end[bucket] == 0:
            self.first[bucket] = block * BLOCK
            self._set_occupied(bucket, True)
        else:
            self.link[self.end[bucket] // BLOCK - 1] = block
        return block * BLOCK

    def _push_to_front(self, bucket: int, node: int) -> None:
        if self.first[bucket] & (BLOCK - 1) == 0:
            block = self._take_block()
            self.link[block] = self.first[bucket] // BLOCK
            self.first[bucket] = (block + 1) * BLOCK
        self.first[bucket] -= 1
        self.slots[self.first[bucket]] = node

    def _move_on(self) -> None:
        """Turn the ring to the next bucket that holds a key, or in which the least stray belongs."""
        bucket = self._next_occupied() if self.filled else self.current
        if self.strays.size:
            place = self.strays.keys[0] * self.per_key
            if place < (bucket if self.filled else FARTHEST):
                bucket = cython.cast(cython.longlong, max(place, self.current))
        self.current = bucket

    def _next_occupied(self) -> int:
        ahead = 0
        while True:
            bucket = (self.current + ahead) & (RING - 1)
            if word := self.occupied[bucket >> 6] >> (bucket & 63):
                return self.current + ahead + lowest_bit(word)
            ahead += 64 - (bucket & 63)

    def _set_occupied(self, bucket: int, occupied: bool) -> None:
        bit = 1
        self.occupied[bucket >> 6] ^= bit << (bucket & 63)
        self.filled += 1 if occupied else -1
        self.end[bucket] = 0

    def _take_block(self) -> int:
        if self.spare == 0:
            with cython.gil:
                self._add_blocks()
        block = self.spare
        self.spare = self.link[block]
        return block

    def _free_block(self, block: int) -> None:
        self.link[block] = self.spare
        self.spare = block

    def _add_blocks(self) -> None:
        blocks = len(self.link)
        if 4 * blocks > 2**31 // BLOCK:
            raise MemoryError("the frontier has outgrown its buckets")
        self.slots, self.link = grown(self.slots, 4 * blocks * BLOCK), grown(self.link, 4 * blocks)
        for block in range(4 * blocks - 1, blocks - 1, -1):
            self._free_block(block)
