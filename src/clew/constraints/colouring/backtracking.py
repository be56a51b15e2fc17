"""Backtracking that settles whether a colouring exists.

Each colour keeps the set of nodes that could still take it, so one word of it is pruned at a time. The next node is the
one with the most dead ends per colour left (dom/wdeg). What fails for one unused colour fails for all of its kind, and
what fails for one node fails for its twins, so no two branches differ only by a change of names.
"""

import cython
import numpy as np
from numpy.typing import NDArray

from clew.constraints.colouring.clashes import Palette
from clew.search.arrays import Ints, Numbers, Reals, view, zeros

if not cython.compiled:
    from clew.search.machine import lowest_bit

LARGEST = 1 << 14  # nodes, for a table of 32 MB that says which are neighbours


def _bit_sets(rows: NDArray[np.bool_]) -> NDArray[np.uint64]:
    packed = np.zeros((len(rows), rows.shape[1] // 64 + 1), "<u8")
    packed.view(np.uint8)[:, : (rows.shape[1] + 7) // 8] = np.packbits(rows, axis=1, bitorder="little")
    return packed.astype(np.uint64, copy=False)


class Backtracking:
    """The search for a colouring within a palette. The nodes of `opening`, a clique, are coloured first."""

    def __init__(self, first: Numbers, head: Numbers, palette: Palette, opening: Numbers) -> None:
        self.nodes, self.colours = palette.allowed.shape
        self.words = self.nodes // 64 + 1
        degrees = np.diff(first)
        beside = np.zeros(self.nodes * self.words, np.uint64)
        rows = (np.arange(self.nodes) * self.words).repeat(degrees)
        np.add.at(beside, rows + (head >> 6), np.uint64(1) << (head & 63).astype(np.uint64))
        self.beside = view(beside.reshape(self.nodes, self.words))
        self.takers = view(_bit_sets(palette.allowed.T))
        self.needs = view(_bit_sets(palette.tier >= np.arange(palette.rooms.shape[1])[:, None]))
        self.open: Ints = view(_bit_sets(np.ones((1, self.nodes), bool))[0])
        self.tier: Ints = view(palette.tier)
        self.twin: Ints = view(palette.twin)
        self.kind: Ints = view(palette.kinds())
        self.opening: Ints = view(opening)
        self.spare = view(palette.rooms.copy())
        left = palette.allowed.sum(axis=1, dtype=np.int32)
        self.left: Ints = view(left)
        self.weighted_degree: Reals = view(degrees + 1.0)
        self.colour: Ints = zeros(self.nodes)
        self.held: Ints = zeros(self.colours)
        self.path: Ints = zeros(self.nodes)
        self.mark: Ints = zeros(self.nodes)  # how much had been struck before each node on the path
        self.forced: Ints = zeros(self.nodes)
        self.struck_node: Ints = zeros(palette.allowed.size)
        self.struck_colour: Ints = zeros(palette.allowed.size)
        self.depth = self.struck = self.pending = self.work = self.expanded = 0
        self.stuck, self.refuted = False, not left.all()

    @property
    def found(self) -> Numbers:
        """The colour of each node, once the search is done and not `refuted`."""
        return np.array(self.colour, np.int32)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the question is settled."""
        until = self.work + work
        with cython.nogil:
            while self.work < until and self.depth < self.nodes and not self.refuted:
                if self.stuck:
                    self._turn_back()
                else:
                    self._try(self._choose())
        return self.refuted or self.depth == self.nodes

    def _choose(self) -> int:
        if self.depth < len(self.opening):
            return self.opening[self.depth]
        while self.pending:
            self.pending -= 1
            node = self.forced[self.pending]
            if self.open[node >> 6] >> (node & 63) & 1:
                return node
        chosen, highest = 0, -1.0
        for word in range(self.words):
            rest = self.open[word]
            while rest:
                node = 64 * word + lowest_bit(rest)
                rest &= rest - 1
                score = self.weighted_degree[node] / self.left[node]
                if score > highest:
                    chosen, highest = node, score
        self.work += 2 * (self.nodes - self.depth)
        return chosen

    def _try(self, node: int) -> None:
        """Give a node the lowest colour that it has left, and strike that from those who can no longer take it."""
        colour, one = 0, 1
        while not self.takers[colour, node >> 6] >> (node & 63) & 1:
            colour += 1
        self.expanded += 1
        self.work += 2 * self.words + colour + 16
        self.path[self.depth], self.mark[self.depth], self.colour[node] = node, self.struck, colour
        self.depth += 1
        self.open[node >> 6] ^= one << (node & 63)
        self.held[colour] += 1
        for word in range(self.words):
            self._strike(colour, word, self.beside[node, word])
        for tier in range(self.tier[node] + 1):
            self.spare[colour, tier] -= 1
            if not self.spare[colour, tier]:
                for word in range(self.words):
                    self._strike(colour, word, self.needs[tier, word])
        if self.stuck:
            self.weighted_degree[node] += 1

    def _strike(self, colour: int, word: int, nodes: int) -> None:
        nodes &= self.takers[colour, word] & self.open[word]
        self.takers[colour, word] ^= nodes
        while nodes:
            node = 64 * word + lowest_bit(nodes)
            nodes &= nodes - 1
            self.struck_node[self.struck], self.struck_colour[self.struck] = node, colour
            self.struck += 1
            self.work += 4
            self.left[node] -= 1
            if self.left[node] == 1:
                self.forced[self.pending] = node
                self.pending += 1
            elif self.left[node] == 0:
                self.stuck = True
                self.weighted_degree[node] += 1

    def _turn_back(self) -> None:
        """Take back the last choice, and rule it out along with all that mirror it."""
        if self.depth == 0:
            self.refuted = True
            return
        node, one = self._undo(), 1
        if self.left[node] == 1:
            return
        self.stuck, colour = False, self.colour[node]
        for other in range(colour, colour + 1 if self.held[colour] else self.colours):
            if other == colour or (not self.held[other] and self.kind[other] == self.kind[colour]):
                twin = node
                while True:
                    self._strike(other, twin >> 6, one << (twin & 63))
                    twin = self.twin[twin]
                    if twin == node:
                        break

    def _undo(self) -> int:
        self.depth -= 1
        node, one = self.path[self.depth], 1
        for entry in range(self.mark[self.depth], self.struck):
            other = self.struck_node[entry]
            self.takers[self.struck_colour[entry], other >> 6] |= one << (other & 63)
            self.left[other] += 1
        self.struck, self.pending, colour = self.mark[self.depth], 0, self.colour[node]
        self.open[node >> 6] |= one << (node & 63)
        self.held[colour] -= 1
        for tier in range(self.tier[node] + 1):
            self.spare[colour, tier] += 1
        return node
