"""Quick bounds on the number of colours: greedy colourings from above, and a clique from below.

The neighbours of node `n` are `head[first[n] : first[n + 1]]`. The bounds expect what `degeneracy_order` gives: nodes
numbered from the densest part outward, and each node's neighbours in rising order.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, view, zeros

if not cython.compiled:
    from clew.search.machine import leading_zeros, lowest_bit


def bit(place: int) -> int:
    """Return the bit that stands for a place within its word."""
    one = 1
    return one << (place & 63)


def degeneracy_order(size: int, tails: Ints, heads: Ints) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers]:
    """Renumber a graph and drop its loops, directions and repeats, in linear time. `Clashes` names the results."""
    row, arcs = size + 1, 2 * len(tails)
    # Few arrays, cut into parts, since on a small graph making one costs more than filling it.
    results, scratch, lists = np.zeros(4 * row, np.int32), zeros(6 * row), zeros(2 * arcs)
    parts, unsorted, beside = view(results), lists[:arcs], lists[arcs:]
    given, ours, depth, first = parts[:row], parts[row : 2 * row], parts[2 * row : 3 * row], parts[3 * row :]
    start, end, degree = scratch[:row], scratch[row : 2 * row], scratch[2 * row : 3 * row]
    order, place, fronts = scratch[3 * row : 4 * row - 1], scratch[4 * row : 5 * row], scratch[5 * row :]
    with cython.nogil:
        _both_ways(tails, heads, start, end, unsorted)
        _sort(start, end, unsorted, beside, degree)
        _peel(start, end, beside, degree, order, place, fronts)
        for number in range(size):
            given[number] = node = order[size - 1 - number]
            ours[node], depth[number] = number, degree[node]
            first[number + 1] = first[number] + end[node] - start[node]
            degree[node] = first[number]  # from here on, where its next neighbour goes
    heads_in_order = np.empty(first[size], np.int32)
    head = view(heads_in_order)
    with cython.nogil:
        for number in range(size):
            for arc in range(start[given[number]], end[given[number]]):
                head[degree[beside[arc]]] = number
                degree[beside[arc]] += 1
    return results[:size], results[row:][:size], results[2 * row :][:size], results[3 * row :], heads_in_order


def _both_ways(tails: Ints, heads: Ints, start: Ints, end: Ints, head: Ints) -> None:
    """List each edge at both of its ends."""
    for edge in range(len(tails)):
        start[tails[edge] + 1] += 1
        start[heads[edge] + 1] += 1
    for node in range(1, len(start)):
        end[node] = start[node] = start[node] + start[node - 1]
    for edge in range(len(tails)):
        one, other = tails[edge], heads[edge]
        head[end[one]] = other
        end[one] += 1
        head[end[other]] = one
        end[other] += 1


def _sort(start: Ints, end: Ints, unsorted: Ints, head: Ints, degree: Ints) -> None:
    """Hand each node in turn to its neighbours, once. That sorts all their lists."""
    for node in range(len(start) - 1):
        for arc in range(start[node], start[node + 1]):
            other = unsorted[arc]
            place = start[other] + degree[other]
            if other != node and (not degree[other] or head[place - 1] != node):
                head[place] = node
                degree[other] += 1
    for node in range(len(start)):
        end[node] = start[node] + degree[node]


def _peel(start: Ints, end: Ints, head: Ints, degree: Ints, order: Ints, place: Ints, fronts: Ints) -> None:
    """Take away the node with the fewest neighbours, again and again (Batagelj and Zaversnik, 2003).

    This fills `order`, and lowers each `degree` to the highest k such that the node lies where all have k neighbours.
    """
    for node in range(len(order)):
        fronts[degree[node]] += 1
    for level in range(len(order)):
        fronts[level + 1] += fronts[level]
    for node in range(len(order) - 1, -1, -1):
        place[node] = fronts[degree[node]] = fronts[degree[node]] - 1
        order[place[node]] = node
    for turn in range(len(order)):
        node = order[turn]
        for arc in range(start[node], end[node]):
            other = head[arc]
            if degree[other] > degree[node]:  # it moves to the front of its equals, and so joins those below
                front = fronts[degree[other]]
                order[place[other]] = order[front]
                place[order[front]] = place[other]
                order[front], place[other] = other, front
                fronts[degree[other]] += 1
                degree[other] -= 1


def first_fit(first: Ints, head: Ints, colours: Ints, start: int) -> None:
    """Give each node from `start` on the lowest colour that no earlier neighbour has."""
    taken_by = zeros(len(first))
    with cython.nogil:
        for node in range(start, len(colours)):
            for arc in range(first[node], first[node + 1]):
                if head[arc] > node:
                    break
                taken_by[colours[head[arc]]] = node + 1
            colour = 0
            while taken_by[colour] == node + 1:
                colour += 1
            colours[node] = colour


def dsatur(first: Ints, head: Ints) -> Numbers:
    """Colour next the node whose neighbours show the most colours (Brélaz, 1979). If two colours do, it takes two.

    A node is filed anew each time that it sees another colour, so the time is linear.
    """
    size, level, entries, fresh = len(first) - 1, 0, 0, 0
    coloured = np.empty(size, np.int32)
    coloured.fill(-1)
    colours, saturation, top = view(coloured), zeros(size), zeros(size + 1)
    filed, below = zeros(len(head) // 2 + 1), zeros(len(head) // 2 + 1)  # a stack for each level of saturation
    seen = zeros(len(head), np.uint8)  # a flag for each colour below a node's degree, which is all that it could need
    with cython.nogil:
        while fresh < size:
            while level and not top[level]:
                level -= 1
            if level:
                node, top[level] = filed[top[level]], below[top[level]]
            else:
                node, fresh = fresh, fresh + 1
            if colours[node] >= 0:
                continue
            colour = 0
            while colour < first[node + 1] - first[node] and seen[first[node] + colour]:
                colour += 1
            colours[node] = colour
            for arc in range(first[node + 1] - 1, first[node] - 1, -1):
                other = head[arc]
                if colours[other] < 0 and colour < first[other + 1] - first[other] and not seen[first[other] + colour]:
                    seen[first[other] + colour] = True
                    saturation[other] += 1
                    entries += 1
                    filed[entries], below[entries], top[saturation[other]] = other, top[saturation[other]], entries
                    level = max(level, saturation[other])
    return coloured


class MaxClique:
    """The search for a largest clique, by branch and bound on bit sets (San Segundo and others, 2011).

    Each node in turn is the root, and only its earlier neighbours are candidates: at most `widest`, however large the
    graph. A hasty round, which never turns back, comes first, so that a search that is cut short still finds much.
    """

    def __init__(self, first: Numbers, head: Numbers, widest: int) -> None:
        self.first: Ints = view(first)
        self.head: Ints = view(head)
        self.nodes, self.enough = len(first) - 1, widest + 1
        self.best: Ints = zeros(widest + 2)
        self.path: Ints = zeros(widest + 2)
        self.place: Ints = zeros(self.nodes)  # among the root's neighbours, counted from 1
        shape = widest + 2, widest // 64 + 1
        self.beside = view(np.zeros(shape, np.uint64))
        self.candidates = view(np.zeros(shape, np.uint64))
        self.branches = view(np.zeros(shape, np.uint64))
        self.free = zeros(shape[1], np.uint64)
        self.root, self.early_goal_test = self.nodes, self.nodes > 0
        self.size = self.depth = self.words = self.expanded = self.work = 0

    @property
    def members(self) -> Numbers:
        """The largest clique so far."""
        return np.array([self.best[level] for level in range(self.size)], np.int32)

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether the clique is a largest one, or has `enough` members."""
        until = self.work + work
        with cython.nogil:
            while self.work < until and not self._done():
                if self.depth:
                    self._branch()
                else:
                    self._open_root()
        return self._done()

    def _done(self) -> bool:
        return self.size >= self.enough or (self.root == 0 and self.depth == 0 and not self.early_goal_test)

    def _open_root(self) -> None:
        if self.root == 0:
            self.root, self.early_goal_test = self.nodes, False
        self.root -= 1
        # The hasty round goes outward, to meet the densest part first.
        node = self.nodes - 1 - self.root if self.early_goal_test else self.root
        start, count = self.first[node], 0
        while start + count < self.first[node + 1] and self.head[start + count] < node:
            count += 1
        self.work += count + 4
        if count < self.size:
            return
        self.path[0], self.words = node, count // 64 + 1
        for word in range(self.words):
            self.candidates[1, word] = 0
        for member in range(count):
            self.place[self.head[start + member]] = member + 1
            self.candidates[1, member >> 6] |= bit(member)
            for word in range(self.words):
                self.beside[member, word] = 0
            node = self.head[start + member]
            for arc in range(self.first[node], self.first[node + 1]):
                if self.head[arc] > node:
                    break
                self.work += 1
                other = self.place[self.head[arc]] - 1
                if other >= 0:
                    self.beside[member, other >> 6] |= bit(other)
                    self.beside[other, member >> 6] |= bit(member)
        for member in range(count):
            self.place[self.head[start + member]] = 0
        self._enter()

    def _branch(self) -> None:
        """Add the last candidate that could lead to a larger clique, or turn back."""
        depth, word = self.depth, self.words - 1
        while word >= 0 and not self.branches[depth, word]:
            word -= 1
        if word < 0:
            self.depth = 0 if self.early_goal_test else depth - 1
            return
        member = 64 * word + 63 - leading_zeros(self.branches[depth, word])
        self.branches[depth, word] ^= bit(member)
        self.candidates[depth, word] ^= bit(member)
        self.path[depth] = self.head[self.first[self.path[0]] + member]
        for word in range(self.words):
            self.candidates[depth + 1, word] = self.candidates[depth, word] & self.beside[member, word]
        self._enter()

    def _enter(self) -> None:
        """Colour the candidates greedily. A larger clique needs one that the first few colours leave over."""
        self.depth = depth = self.depth + 1
        self.expanded += 1
        if depth > self.size:
            self.size = depth
            for level in range(depth):
                self.best[level] = self.path[level]
        for word in range(self.words):
            self.branches[depth, word] = self.candidates[depth, word]
        for _ in range(self.size - depth):
            for word in range(self.words):
                self.free[word] = self.branches[depth, word]
            for word in range(self.words):
                left = self.free[word]
                while left:
                    member = 64 * word + lowest_bit(left)
                    self.branches[depth, word] ^= bit(member)
                    left &= (left - 1) & ~self.beside[member, word]
                    for later in range(word + 1, self.words):
                        self.free[later] &= ~self.beside[member, later]
                    self.work += self.words + 2
        self.work += 8
