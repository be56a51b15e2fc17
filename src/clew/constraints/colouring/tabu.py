"""Tabu search over partial colourings (Blöchliger and Zufferey, 2008). It finds colourings, and proves nothing.

No rule is ever broken: a node that takes a colour evicts whoever is in its way, and they may not return at once.
In every other spell a node gains weight as it waits, so that the awkward ones are placed first and left alone. That
suits graphs with structure, and equal weights suit those without.
"""

import cython
import numpy as np

from clew.constraints.colouring.clashes import Palette
from clew.search.arrays import Ints, Numbers, view, zeros

if not cython.compiled:
    SAMPLE = 24  # waiting nodes that a step looks at, so that its cost does not grow with the graph
    HEAVIEST = 1 << 30  # no move that evicts more weight is considered


class TabuSearch:
    """The search for a colouring within a palette. It keeps what it can of `start`, where -1 is no colour."""

    def __init__(self, first: Numbers, head: Numbers, palette: Palette, start: Numbers) -> None:
        self.first: Ints = view(first)
        self.head: Ints = view(head)
        self.tier: Ints = view(palette.tier)
        self.nodes, self.colours = palette.allowed.shape
        self.tiers = palette.rooms.shape[1]
        self.colour: Ints = view(np.full(self.nodes, -1, np.int32))
        self.waiting: Ints = view(np.arange(self.nodes, dtype=np.int32))
        self.place: Ints = view(np.arange(self.nodes, dtype=np.int32))  # among the waiting, or its colour's members
        self.members = view(np.zeros((self.colours, min(self.nodes, palette.rooms.max(initial=0))), np.int32))
        self.held: Ints = zeros(self.colours)
        self.spare = view(palette.rooms.copy())
        self.full: Ints = view(np.count_nonzero(palette.rooms, axis=1).astype(np.int32))  # the lowest tier with none
        self.weight: Ints = view(np.ones(self.nodes, np.int64))
        self.price = view(np.zeros(palette.allowed.shape, np.int64))  # the weight of the neighbours with that colour
        self.barred = view(np.where(palette.allowed, 0, 1 << 62))  # until this step
        self.unplaced, self.weighing, self.seed, self.tenure = self.nodes, True, 1, 0
        self.spell = self.spell_ends = 50 * self.nodes
        self.expanded = self.work = 0
        self._begin(view(start))

    @property
    def found(self) -> Numbers:
        """The colour of each node, once the search is done."""
        return np.array(self.colour, np.int32)

    def _begin(self, start: Ints) -> None:
        with cython.nogil:
            for node in range(self.nodes):
                colour = start[node]
                if 0 <= colour < self.colours and not self.barred[node, colour]:
                    self._move(node, colour)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether every node has a colour."""
        until = self.work + work
        with cython.nogil:
            while self.unplaced and self.work < until:
                self._step()
                if self.expanded >= self.spell_ends:
                    self._change_spell()
        return not self.unplaced

    def _step(self) -> None:
        """Make the move that adds the least to the weight of those who wait."""
        self.expanded += 1
        count, place = min(self.unplaced, SAMPLE), self._random(self.unplaced)
        least, chosen, chosen_colour, ties = HEAVIEST, -1, -1, 0
        for _ in range(count):
            place = place - 1 if place else self.unplaced - 1
            node = self.waiting[place]
            weight = self.weight[node]
            for colour in range(self.colours):
                loss = self.price[node, colour] - weight
                if loss > least or self.barred[node, colour] > self.expanded:
                    continue
                if self.tier[node] >= self.full[colour]:
                    loss = max(loss, self.weight[self._rival(node, colour)] - weight)
                if loss <= least:
                    ties = ties + 1 if loss == least else 1
                    if self._random(ties) == 0:
                        least, chosen, chosen_colour = loss, node, colour
            self.weight[node] += self.weighing
        self.work += count * self.colours + 16
        if chosen >= 0:
            self.tenure = 10 if self.weighing else 5 + 3 * count // 5
            self._move(chosen, chosen_colour)

    def _move(self, node: int, colour: int) -> None:
        arc = self.first[node]
        while self.price[node, colour]:
            if self.colour[self.head[arc]] == colour:
                self._evict(self.head[arc])
            arc += 1
        if self.tier[node] >= self.full[colour]:
            self._evict(self._rival(node, colour))
        self._place(node, colour)

    def _rival(self, node: int, colour: int) -> int:
        """Return the lightest member of a full colour whose leaving would free a room for this node."""
        tier, lightest, offset = self.tier[node], -1, self._random(self.held[colour])
        while self.spare[colour, tier]:
            tier -= 1
        for place in range(self.held[colour]):
            member = self.members[colour, (place + offset) % self.held[colour]]
            if self.tier[member] >= tier and (lightest < 0 or self.weight[member] < self.weight[lightest]):
                lightest = member
        self.work += 3 * self.held[colour]
        return lightest

    def _place(self, node: int, colour: int) -> None:
        self.unplaced -= 1
        last = self.waiting[self.unplaced]
        self.waiting[self.place[node]], self.place[last] = last, self.place[node]
        self.members[colour, self.held[colour]], self.place[node] = node, self.held[colour]
        self.colour[node] = colour
        self._book(node, colour, 1)

    def _evict(self, node: int) -> None:
        colour = self.colour[node]
        last = self.members[colour, self.held[colour] - 1]
        self.members[colour, self.place[node]], self.place[last] = last, self.place[node]
        self.waiting[self.unplaced], self.place[node] = node, self.unplaced
        self.unplaced += 1
        self.colour[node] = -1
        self.barred[node, colour] = self.expanded + 1 + self._random(self.tenure + 1)
        self._book(node, colour, -1)

    def _book(self, node: int, colour: int, sign: int) -> None:
        """Count a node into a colour, or out of it."""
        change = sign * self.weight[node]
        for arc in range(self.first[node], self.first[node + 1]):
            self.price[self.head[arc], colour] += change
        self.work += self.first[node + 1] - self.first[node] + self.tiers
        self.held[colour] += sign
        for tier in range(self.tier[node] + 1):
            self.spare[colour, tier] -= sign
        tier = 0
        while tier < self.tiers and self.spare[colour, tier]:
            tier += 1
        self.full[colour] = tier

    def _change_spell(self) -> None:
        self.weighing = not self.weighing
        self.spell += self.spell // 4
        self.spell_ends += self.spell
        for node in range(self.nodes):
            colour = self.colour[node]
            if colour >= 0:
                self._book(node, colour, -1)
            self.weight[node] = 1
            if colour >= 0:
                self._book(node, colour, 1)

    def _random(self, below: int) -> int:
        self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
        return (self.seed * below) >> 31
