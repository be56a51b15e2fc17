"""What the searches work on: which nodes clash, and which colours are on offer to them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.constraints.colouring.bounds import degeneracy_order, first_fit
from clew.errors import BadInput
from clew.search.arrays import MOST_NODES, Numbers, view


class Clashes:
    """A graph without loops, directions or repeated edges, renumbered from its densest part outward.

    A node with fewer than k neighbours finds one of k colours free whatever they take, so it can wait. With this
    numbering, the nodes that cannot wait are the first `core(k)`, those whose `depth` is k or more.
    `given` holds the caller's number for each of ours, and `ours` the reverse.
    """

    def __init__(self, size: int, tails: NDArray[np.integer], heads: NDArray[np.integer]) -> None:
        if 2 * len(tails) > MOST_NODES:
            raise BadInput(f"a graph to colour has at most {MOST_NODES // 2:,} edges")
        ends = view(np.ascontiguousarray(tails, np.int32)), view(np.ascontiguousarray(heads, np.int32))
        self.size = size
        self.given, self.ours, self.depth, self.first, self.head = degeneracy_order(size, *ends)
        self.widest = self.depth.item(0) if size else 0

    def core(self, colours: int) -> int:
        """Count the nodes that cannot wait."""
        return int(np.count_nonzero(self.depth >= colours))

    def completed(self, start: Numbers) -> Numbers:
        """Extend a colouring of the first nodes to all. If they are a core, this needs no further colour."""
        colours = np.zeros(self.size, np.int32)
        colours[: len(start)] = start
        first_fit(view(self.first), view(self.head), view(colours), len(start))
        return colours

    def among_first(self, size: int) -> tuple[Numbers, Numbers]:
        """Return `first` and `head` for the first nodes alone."""
        if size == self.size:
            return self.first, self.head
        head = self.head[: self.first[size]]
        inside = np.flatnonzero(head < size)
        return inside.searchsorted(self.first[: size + 1]).astype(np.int32), head[inside]


class Palette(NamedTuple):
    """The rules for some nodes and colours, beyond that neighbours differ.

    Rooms come in tiers by size. A node needs one of its own tier or higher, so a colour can hold some nodes exactly
    if, for each tier, those that need it or a higher one are no more than `rooms[colour, tier]`.
    """

    allowed: NDArray[np.bool_]  # by node and colour; false where the colour has no room for the node at all
    tier: Numbers
    rooms: Numbers
    twin: Numbers  # the next in a ring of nodes that are alike in every way, such as the lessons of one course

    @staticmethod
    def plain(nodes: int, colours: int) -> "Palette":
        """Return the rules under which any colour will do."""
        everyone = np.arange(nodes, dtype=np.int32)
        roomy = np.full((colours, 1), nodes + 1, np.int32)
        return Palette(np.ones((nodes, colours), bool), np.zeros(nodes, np.int32), roomy, everyone)

    def first(self, colours: int) -> "Palette":
        """Return the rules for the first few colours."""
        return self._replace(allowed=np.ascontiguousarray(self.allowed[:, :colours]), rooms=self.rooms[:colours])

    def kinds(self) -> Numbers:
        """Number the colours, so that those which no rule tells apart have the same number."""
        kinds: dict[bytes, int] = {}
        columns = zip(self.allowed.T, self.rooms, strict=True)
        return np.array([kinds.setdefault(a.tobytes() + b.tobytes(), len(kinds)) for a, b in columns], np.int32)
