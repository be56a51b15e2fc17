"""Listing and counting the loop-free paths of a graph, whatever they cost."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import ArcArrays
from clew.search.arrays import Ints, Numbers, Reals, view, zeros


def reachable(first: Ints, head: Ints, sources: Ints) -> NDArray[np.bool_]:
    """Mark the nodes to which some path leads from any of the sources, of which none may be named twice."""
    marks = np.zeros(len(first) - 1, np.uint8)
    seen, stack, height = view(marks), zeros(len(first)), len(sources)
    for place in range(height):
        stack[place], seen[sources[place]] = sources[place], 1
    while height:
        height -= 1
        node = stack[height]
        for arc in range(first[node], first[node + 1]):
            stack[height] = head[arc]
            height += not seen[head[arc]]
            seen[head[arc]] = 1
    return marks.view(bool)


def count_paths(first: Ints, head: Ints, times: Reals, order: Ints, source: int) -> int:
    """Count the paths from `source` to nodes that no arc leaves. Each arc counts so many `times`.

    The nodes come in topological `order`. A count may have thousands of digits, so each is dropped once it is used.
    """
    ways, total = [0] * len(order), 0
    ways[source] = 1
    for place in range(len(order)):
        node = order[place]
        here, ways[node] = ways[node], 0
        for arc in range(first[node], first[node + 1]):
            more = here if times[arc] == 1 else here * int(times[arc])
            ways[head[arc]] = ways[head[arc]] + more if ways[head[arc]] else more
        if first[node] == first[node + 1]:
            total += here
    return total


class Paths:
    """A depth-first walk that halts at each loop-free path from a source to one of the `ends`.

    A node from which no end was found is not tried again until the walk has backed out of a node from which one was.
    So even among cycles, the time from one path to the next is polynomial.
    """

    def __init__(self, arcs: ArcArrays, ends: NDArray[np.bool_]) -> None:
        self.first, self.head, _, _ = arcs.views()
        self.ends: Ints = view(ends.view(np.uint8))
        self.nodes: Ints = zeros(len(ends))  # along the path
        self.next_arc: Ints = zeros(len(ends))  # by place on the path
        self.on_path: Ints = zeros(len(ends), np.uint8)
        self.failed_in: Ints = zeros(len(ends), np.int64)  # the last era in which a node led nowhere
        self.length = self.fruitful = self.work = 0  # the first `fruitful` nodes of the path have led to an end
        self.era = 1

    def begin(self, source: int) -> bool:
        """Start from a node, once the last walk is over, and say whether it is an end itself."""
        self.era += 1
        return self._enter(source)

    def advance(self) -> bool:
        """Go on to the next path, and say whether there is one."""
        while self.length:
            top = self.length - 1
            node, arc = self.nodes[top], self.next_arc[top]
            self.work += 1
            if arc == self.first[node + 1]:
                self._leave(node)
                continue
            self.next_arc[top] += 1
            there = self.head[arc]
            if not self.on_path[there] and self.failed_in[there] != self.era and self._enter(there):
                return True
        return False

    def _enter(self, node: int) -> bool:
        self.nodes[self.length], self.next_arc[self.length], self.on_path[node] = node, self.first[node], 1
        self.length += 1
        if self.ends[node]:
            self.fruitful = self.length
        return self.ends[node] != 0

    def _leave(self, node: int) -> None:
        if self.fruitful == self.length:
            self.fruitful, self.era = self.fruitful - 1, self.era + 1
        else:
            self.failed_in[node] = self.era
        self.length, self.on_path[node] = self.length - 1, 0

    def arcs(self) -> Numbers:
        """Return the arcs of the path."""
        arcs = np.empty(self.length - 1, np.int32)
        taken = view(arcs)
        for place in range(self.length - 1):
            taken[place] = self.next_arc[place] - 1
        return arcs

    def labelled(self, labels: list[Any]) -> list[Any]:
        """Return the label of each node on the path but its source."""
        return [labels[self.nodes[place]] for place in range(1, self.length)]

    def tally(self, counts: Reals, used: Ints, work: int) -> bool:
        """For about so much work, count the paths by their end and mark their nodes. Say whether all are counted."""
        until = self.work + work
        while self.work < until:
            if not self.advance():
                return True
            counts[self.nodes[self.length - 1]] += 1
            for place in range(self.length):
                used[self.nodes[place]] = 1
        return False
