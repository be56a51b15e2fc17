"""One route in a hierarchy: two upward searches meet, and the shortcuts between their starts are unpacked into arcs."""

from math import inf

import cython
import numpy as np

from clew.errors import BadInput
from clew.search.arcs import ArcArrays
from clew.search.arrays import Ints, Numbers, grown, view, zeros
from clew.search.hierarchy.core import Core
from clew.search.hierarchy.upward import UpwardSearch

if not cython.compiled:
    from clew.search.hierarchy.contraction import FIELDS, FIRST, MOST_STEPS, SECOND, SPLIT, STEPS

NEVER = inf
DAMAGED = "this index is damaged; prepare and save it again"


class HierarchyQuery:
    """Both upward searches, and room to unpack. After `find`, `cost` is the path's sum, in the order of travel."""

    def __init__(
        self, arcs: ArcArrays, shortcuts: Numbers, core: Core, forward: UpwardSearch, backward: UpwardSearch
    ) -> None:
        self.first, self.head, self.step_cost, _ = arcs.views()
        self.originals = len(arcs.edge)
        self.shortcuts: Ints = view(shortcuts)
        self.core_first, self.core_head, _, self.core_arc = core.arcs.views()
        self.before: Ints = view(core.before.reshape(-1))
        self.forward, self.backward = forward, backward
        self.pieces: Ints = zeros(3)  # triples: an arc or a shortcut, the step at which it begins, and its steps
        self.taken: Ints = zeros(0)
        self.place_of: Ints = zeros(len(arcs.first))
        self.cost, self.expanded = NEVER, 0

    def find(self, starts: dict[int, float], goals: dict[int, float]) -> Numbers | None:
        """Return the cheapest path, given what it costs to be at each start and to go on from each goal."""
        self.forward.forget()
        self.backward.forget()
        for node, cost in starts.items():
            self._require(node < len(self.forward.rank))
            self.forward.seed(node, cost)
        for node, cost in goals.items():
            self._require(node < len(self.forward.rank))
            self.backward.seed(node, cost)
        with cython.nogil:
            start = self._list_pieces() if self._meet() else -1
            if start >= 0:
                self._unpack()
        return None if start < 0 else self._path(start, starts[start], goals)

    def _meet(self) -> bool:
        """Find the ranks at which the cheapest way stops rising and starts falling. Below the core they are one."""
        self.forward.run()
        self.backward.run()
        self.expanded, least = self.forward.low + self.backward.low, NEVER
        for place in range(self.backward.low):
            here = self.backward.seen[place]
            if self.forward.best[here] + self.backward.best[here] < least:
                self.arrival, self.departure, least = here, here, self.forward.best[here] + self.backward.best[here]
        top, width = self.forward.top, len(self.forward.access)
        for place in range(self.forward.access_count):
            here = self.forward.access[place]
            for other in range(self.backward.access_count):
                there = self.backward.access[other]
                cost = self.forward.best[here] + self.forward.table[(here - top) * width + there - top]
                if cost + self.backward.best[there] < least:
                    self.arrival, self.departure, least = here, there, cost + self.backward.best[there]
        return least < NEVER

    def _list_pieces(self) -> int:
        """List the arcs and shortcuts of that way, and return the node before them."""
        self.count = self.steps = 0
        self._cross_back(self.arrival - self.forward.top, self.departure - self.forward.top)
        start = self._descend(self.forward, self.arrival)
        for piece in range(0, self.count, 3):  # these were met last to first
            self.pieces[piece + 1] = self.steps - self.pieces[piece + 1] - self.pieces[piece + 2]
        self._descend(self.backward, self.departure)
        return start

    def _cross_back(self, start: int, here: int) -> None:
        width = len(self.forward.access)
        while here != start:
            before = self.before[start * width + here]
            self._require((before < width) & (self.count < 3 * width))
            arc = self.core_first[before]
            while arc < self.core_first[before + 1] and self.core_head[arc] != here:
                arc += 1
            self._require(arc < self.core_first[before + 1])
            self._list(self.core_arc[arc])
            here = before

    def _descend(self, search: UpwardSearch, here: int) -> int:
        while (below := search.came_from[here]) >= 0:
            arc = search.first[below]
            while search.head[arc] != here:
                arc += 1
            self._list(search.arc[arc])
            here = below
        return ~below

    def _list(self, piece: int) -> None:
        steps = 1 if piece < self.originals else self.shortcuts[self._row(piece) + STEPS]
        self._require((steps > 0) & (self.steps + steps < MOST_STEPS))
        self._make_room(self.steps + steps)
        self._add(piece, self.steps, steps)
        self.steps += steps

    def _unpack(self) -> None:
        # Breadth-first, since each piece knows its place: then one cache miss need not wait for the last.
        listed, self.count, done = self.count, 0, 0
        for piece in range(0, listed, 3):
            self._file(self.pieces[piece], self.pieces[piece + 1], self.pieces[piece + 2])
        while done < self.count:
            piece, begin, steps = self.pieces[done], self.pieces[done + 1], self.pieces[done + 2]
            done += 3
            row = self._row(piece)
            split = self.shortcuts[row + SPLIT]
            self._require((split > 0) & (split < steps))
            self._file(self.shortcuts[row + FIRST], begin, split)
            self._file(self.shortcuts[row + SECOND], begin + split, steps - split)

    def _file(self, piece: int, begin: int, steps: int) -> None:
        """Put an arc in its place, or a shortcut in the queue. Doing both needs no branch."""
        self.taken[begin] = piece
        self._add(piece, begin, steps)
        self.count -= 3 * (steps == 1)

    def _add(self, piece: int, begin: int, steps: int) -> None:
        self.pieces[self.count], self.pieces[self.count + 1], self.pieces[self.count + 2] = piece, begin, steps
        self.count += 3

    def _path(self, start: int, spent: float, goals: dict[int, float]) -> Numbers:
        numbers = np.empty(self.steps + 1, np.int32)
        path, cost, cheapest = view(numbers), spent, NEVER
        path[0] = here = start
        for step in range(self.steps):
            arc = self.taken[step]
            self._require((self.first[here] <= arc) & (arc < self.first[here + 1]))
            path[step + 1] = here = self.head[arc]
            cost, cheapest = cost + self.step_cost[arc], min(cheapest, self.step_cost[arc])
        self._require(here in goals)
        self.cost = cost
        return self._path(start, spent, goals) if cheapest <= 1e-9 * cost and self._drop_loops(path) else numbers

    def _drop_loops(self, path: Ints) -> bool:
        """By arcs that cost next to nothing a way may come back to a node. Go on from its last visit, if it did."""
        for step in range(self.steps + 1):
            self.place_of[path[step]] = step
        kept, step = 0, self.place_of[path[0]]
        while step < self.steps:
            self.taken[kept] = self.taken[step]
            kept, step = kept + 1, self.place_of[path[step + 1]]
        dropped, self.steps = kept < self.steps, kept
        return dropped

    def _row(self, shortcut: int) -> int:
        row = FIELDS * (shortcut - self.originals)
        self._require((row >= 0) & (row < len(self.shortcuts)))
        return row

    def _make_room(self, steps: int) -> None:
        if steps > len(self.taken):
            with cython.gil:
                self.pieces, self.taken = grown(self.pieces, 6 * steps + 3), zeros(2 * steps)

    def _require(self, sound: bool) -> None:
        """Shortcuts and ways that come from a file are checked as they are used, so that it opens at once."""
        if not sound:
            with cython.gil:
                raise BadInput(DAMAGED)
