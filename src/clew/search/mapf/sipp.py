"""Safe interval path planning (Phillips and Likhachev, 2011): A* for one agent among others whose routes are fixed.

A state is a node and a gap between two of its stays. To be there sooner is never worse, since one can wait, so only
the earliest arrival in each gap is kept.
"""

import cython

from clew.search.arrays import Ints, grown, zeros
from clew.search.heap import Heap
from clew.search.mapf.reservations import Reservations
from clew.search.mapf.roadmap import ReverseSearch, Roadmap

if not cython.compiled:
    from clew.search.mapf.reservations import BEGIN, END, FIELDS, LATER
    from clew.search.mapf.roadmap import NEVER

    AT, TICK, UNTIL, AHEAD, PARENT, STATE, WIDTH = range(7)


class SafeIntervalSearch:
    """One search serves agent after agent. A state is numbered by its node, or else by the stay that it follows.

    A label is a row of WIDTH: an agent is AT a node from a TICK, must be gone by UNTIL, and has about AHEAD to go.
    """

    def __init__(self, roadmap: Roadmap, table: Reservations) -> None:
        self.roadmap, self.table, self.reverse, self.queue = roadmap, table, ReverseSearch(roadmap), Heap(0)
        self.label_of: Ints = zeros(roadmap.size + 1024)  # each state's best; 0 for none
        self.labels: Ints = zeros(1024 * WIDTH)
        self.used, self.work = WIDTH, 0

    def plan(self, agent: int, start: int, goal: int, latest: int, guided: bool) -> bool:
        """Book a route that arrives for good by the `latest` tick, and say whether there was one.

        It is the earliest, unless `guided`. Then it keeps close to the way that `reverse` has just found, which takes
        a small part of the work and may lose a tick or two.
        """
        self._forget()
        self.goal, self.latest, self.guided = goal, latest, guided
        self.vacant = self.table.vacant(goal)
        self._reach(start, 0, 0, self.table.stays[self.table.earliest[start] + BEGIN], 0)
        while (label := self.queue.pop()) >= 0:
            if self.label_of[self.labels[label + STATE]] != label:
                continue
            node = self.labels[label + AT]
            if node == goal and self.labels[label + UNTIL] == NEVER:
                self._book(agent, label)
                return True
            # Of equals the last one queued comes out first, and a grid lists its straight steps first.
            for arc in range(self.roadmap.first[node + 1] - 1, self.roadmap.first[node] - 1, -1):
                self._step(label, self.roadmap.head[arc])
            self.work += 1 + self.roadmap.first[node + 1] - self.roadmap.first[node]
        return False

    def _forget(self) -> None:
        while self.used > WIDTH:
            self.used -= WIDTH
            self.label_of[self.labels[self.used + STATE]] = 0
        self.queue.size = 0
        if (states := self.roadmap.size + self.table.used // FIELDS) > len(self.label_of):
            with cython.gil:
                self.label_of = zeros(states + self.table.used // FIELDS)

    def _step(self, label: int, there: int) -> None:
        """Reach each gap at a neighbour that opens before the agent has to leave."""
        soonest, until = self.labels[label + TICK] + 1, self.labels[label + UNTIL]
        before, after, opens = 0, self.table.earliest[there], 0
        while opens <= until and opens < NEVER:
            tick, closes = max(soonest, opens), self.table.stays[after + BEGIN]
            if tick < closes and not (tick == opens and self.table.goes_to(before) == self.labels[label + AT]):
                self._reach(there, before, tick, closes, label)
            if not after:
                break
            before, opens, after = after, self.table.stays[after + END], self.table.stays[after + LATER]

    def _reach(self, node: int, before: int, tick: int, until: int, parent: int) -> None:
        state = self.roadmap.size + before // FIELDS if before else node
        known = self.label_of[state]
        if not known:
            self._label(state, node, tick, until, self._ahead(node, parent), parent)
        elif tick < self.labels[known + TICK]:
            ahead = self.labels[known + AHEAD]
            if not self.guided or self.labels[known + TICK] + ahead > self.vacant:  # else it is early enough already
                self._label(state, node, tick, until, ahead, parent)

    def _label(self, state: int, node: int, tick: int, until: int, ahead: int, parent: int) -> None:
        label, self.used = self.used, self.used + WIDTH
        if self.used > len(self.labels):
            with cython.gil:
                if self.used > NEVER // 2:
                    raise MemoryError
                self.labels = grown(self.labels, 2 * len(self.labels))
        self.labels[label + AT], self.labels[label + TICK], self.labels[label + UNTIL] = node, tick, until
        self.labels[label + AHEAD], self.labels[label + PARENT], self.labels[label + STATE] = ahead, parent, state
        self.label_of[state] = label
        if (arrival := max(tick + ahead, self.vacant)) <= self.latest:
            self.queue.push(label, arrival + 1 - 1 / (ahead + 1.0))  # of equals, the nearest to the goal

    def _ahead(self, node: int, parent: int) -> int:
        if not self.guided:
            return self.roadmap.estimate(node, self.goal)
        return self.reverse.ticks[node] if self.reverse.ticks[node] < NEVER else self.labels[parent + AHEAD] + 1

    def _book(self, agent: int, label: int) -> None:
        stay = 0
        while label:
            stay = self.table.prepend(agent, self.labels[label + AT], self.labels[label + TICK], stay)
            label = self.labels[label + PARENT]
        self.table.book(stay)
