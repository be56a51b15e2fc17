"""The graph that agents move on, where every step takes one tick, and the distances in it.

Lower bounds come from landmarks (ALT; Goldberg and Harrelson, 2005): two nodes are at least as far apart as their
distances from any third one differ. They need no coordinates, and no table for each agent.
"""

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, view, zeros

if not cython.compiled:
    LANDMARKS, FARTHEST, NEVER, CYCLE = 32, 32767, 1 << 30, 255


class Roadmap:
    """The steps out of node `n` lead to `head[first[n]]` up to `head[first[n + 1]]`; `first_in` and `tail` lead back.

    It is a job for `Deadline`, which places up to LANDMARKS. Each connected part has its own, as far apart as can be.
    """

    def __init__(self, first: Numbers, head: Numbers, first_in: Numbers, tail: Numbers, landmarks: int) -> None:
        self.landmarks = min(landmarks, LANDMARKS)
        self.size, self.two_way = len(first) - 1, tail is head
        self.first: Ints = view(first)
        self.head: Ints = view(head)
        self.first_in: Ints = view(first_in)
        self.tail: Ints = view(tail)
        self.part: Ints = zeros(self.size)  # the lowest node that each is joined to, by steps in either direction
        marks = np.zeros((self.size + 1) * LANDMARKS, np.int16)  # each node's distance from each landmark
        self.marks: Ints = view(marks[(-marks.ctypes.data & 63) // 2 :])  # one cache line for each node
        self.nearest: Ints = zeros(self.size)  # the least of those so far
        self.expanded = 0  # sweeps: one for the parts, then one for each landmark

    def advance(self, work: int) -> bool:
        """Place one more landmark in each part, and say whether it was the last."""
        ticks, queue, farthest = view(np.full(self.size, NEVER, np.int32)), zeros(self.size + 1), zeros(self.size)
        with cython.nogil:
            for node in range(self.size if self.expanded else 0):
                part = self.part[node]
                if node == part or self.nearest[node] > self.nearest[farthest[part]]:
                    farthest[part] = node
            for node in range(self.size):
                if ticks[node] == NEVER:
                    for place in range(self._spread(farthest[node] if self.expanded else node, ticks, queue, True)):
                        self.part[queue[place]] = node
            for node in range(self.size):
                self.nearest[node] = min(self.nearest[node], ticks[node]) if self.expanded > 1 else ticks[node]
                self.marks[LANDMARKS * node + max(self.expanded - 1, 0)] = min(ticks[node], FARTHEST)
        self.expanded += 1
        return self.expanded > self.landmarks

    def _spread(self, source: int, ticks: Ints, queue: Ints, both_ways: bool) -> int:
        """Search breadth-first against the steps, or both ways along them. Return the number of nodes reached."""
        queue[0], ticks[source], done, count = source, 0, 0, 1
        while done < count:
            node = queue[done]
            done, later = done + 1, ticks[node] + 1
            for arc in range(self.first_in[node], self.first_in[node + 1]):
                count = _enqueue(self.tail[arc], later, ticks, queue, count)
            if both_ways and not self.two_way:
                for arc in range(self.first[node], self.first[node + 1]):
                    count = _enqueue(self.head[arc], later, ticks, queue, count)
        return count

    def estimate(self, node: int, other: int) -> int:
        """Return a lower bound on the ticks between two nodes of one part. A step changes it by 1 at most."""
        most = 0
        for mark in range(LANDMARKS):
            gap = self.marks[LANDMARKS * node + mark] - self.marks[LANDMARKS * other + mark]
            back = -gap
            gap = max(gap, back)
            most = max(most, gap)
        return most

    def tabulate(self, goal: int, table: Ints) -> None:
        """Note in one byte a node how far it is from a goal: 1 plus the ticks modulo CYCLE, or 0 if there is no way."""
        ticks, queue = view(np.full(self.size, NEVER, np.int32)), zeros(self.size + 1)
        with cython.nogil:
            for place in range(self._spread(goal, ticks, queue, False)):
                table[queue[place]] = 1 + ticks[queue[place]] % CYCLE


def _enqueue(node: int, later: int, ticks: Ints, queue: Ints, count: int) -> int:
    known = ticks[node]
    queue[count], ticks[node] = node, min(known, later)
    return count + (known == NEVER)


class ReverseSearch:
    """A* from a goal back to a start, as if there were no other agents. One search serves agent after agent.

    It leaves in `ticks` the length of a way to the goal from each node that it met. A step raises a key by 0, 1 or 2,
    so three stacks do for a queue.
    """

    def __init__(self, roadmap: Roadmap) -> None:
        self.roadmap = roadmap
        self.ticks: Ints = view(np.full(roadmap.size, NEVER, np.int32))
        self.met: Ints = zeros(roadmap.size + 1)
        self.stacks: Ints = zeros(8 * roadmap.size)  # pairs of a node and its ticks; four stacks, for a cheap modulo
        self.height: Ints = zeros(4, np.intp)
        self.count = 0

    def forget(self) -> None:
        """Clear what the last search touched."""
        for place in range(self.count):
            self.ticks[self.met[place]] = NEVER
        for stack in range(4):
            self.height[stack] = 2 * stack * self.roadmap.size
        self.count = 0

    def run(self, start: int, goal: int) -> int:
        """Return the fewest ticks from a start to a goal, or NEVER."""
        self.forget()
        if self.roadmap.part[start] != self.roadmap.part[goal]:
            return NEVER
        self._reach(goal, 0, start)
        key, idle = self.roadmap.estimate(goal, start), 0
        while idle < 3 and self.ticks[start] > key:
            stack = key & 3
            if self.height[stack] == 2 * stack * self.roadmap.size:
                key, idle = key + 1, idle + 1
                continue
            self.height[stack] -= 2
            node, ticks, idle = self.stacks[self.height[stack]], self.stacks[self.height[stack] + 1], 0
            if ticks == self.ticks[node]:
                for arc in range(self.roadmap.first_in[node + 1] - 1, self.roadmap.first_in[node] - 1, -1):
                    if ticks + 1 < self.ticks[self.roadmap.tail[arc]]:
                        self._reach(self.roadmap.tail[arc], ticks + 1, start)
        return self.ticks[start]

    def _reach(self, node: int, ticks: int, start: int) -> None:
        self.met[self.count] = node
        self.count += self.ticks[node] == NEVER
        self.ticks[node] = ticks
        stack = (ticks + self.roadmap.estimate(node, start)) & 3
        top = self.height[stack]
        self.stacks[top], self.stacks[top + 1], self.height[stack] = node, ticks, top + 2
