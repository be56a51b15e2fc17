"""Who is where, and when. A route is a chain of stays, and each node lists its stays in order of time."""

import cython
import numpy as np

from clew.search.arrays import Ints, Numbers, grown, view, zeros

if not cython.compiled:
    from clew.search.mapf.roadmap import NEVER

    NODE, BEGIN, END, AGENT, ONWARD, LATER, FIELDS = range(7)


class Reservations:
    """A stay is a row of FIELDS, and is known by where that begins; 0 is no stay.

    An AGENT is at a NODE from tick BEGIN until just before END. ONWARD is the same agent's next stay, and LATER the
    same node's. The last stay of a route ends NEVER, and so does row 0 begin.
    """

    def __init__(self, nodes: int, agents: int) -> None:
        self.earliest: Ints = zeros(nodes)  # each node's first stay
        self.route: Ints = zeros(agents)  # each agent's
        self.arrival: Ints = zeros(agents)
        self.stays: Ints = zeros(1024 * FIELDS)
        self.stays[BEGIN], self.stays[NODE] = NEVER, -1
        self.used, self.spare = FIELDS, 0

    def prepend(self, agent: int, node: int, tick: int, onward: int) -> int:
        """Return a new stay that lasts until the `onward` one begins. It is not booked yet."""
        if stay := self.spare:
            self.spare = self.stays[stay + ONWARD]
        else:
            stay, self.used = self.used, self.used + FIELDS
            if self.used > len(self.stays):
                with cython.gil:
                    if self.used > NEVER // 2:
                        raise MemoryError
                    self.stays = grown(self.stays, 2 * len(self.stays))
        self.stays[stay + NODE], self.stays[stay + AGENT], self.stays[stay + ONWARD] = node, agent, onward
        self.stays[stay + BEGIN], self.stays[stay + END] = tick, self.stays[onward + BEGIN]
        return stay

    def book(self, stay: int) -> None:
        """Give the route that begins with a stay to its agent."""
        agent = self.stays[stay + AGENT]
        self.route[agent] = stay
        while stay:
            node, self.arrival[agent] = self.stays[stay + NODE], self.stays[stay + BEGIN]
            if before := self.before(node, self.stays[stay + BEGIN]):
                self.stays[stay + LATER], self.stays[before + LATER] = self.stays[before + LATER], stay
            else:
                self.stays[stay + LATER], self.earliest[node] = self.earliest[node], stay
            stay = self.stays[stay + ONWARD]

    def cancel(self, agent: int) -> int:
        """Take an agent off the map. Return its route, which may be booked again or discarded."""
        route = stay = self.route[agent]
        self.route[agent] = 0
        while stay:
            if before := self.before(self.stays[stay + NODE], self.stays[stay + BEGIN]):
                self.stays[before + LATER] = self.stays[stay + LATER]
            else:
                self.earliest[self.stays[stay + NODE]] = self.stays[stay + LATER]
            stay = self.stays[stay + ONWARD]
        return route

    def discard(self, stay: int) -> None:
        """Let the rows of a route that is not booked be used again."""
        while stay:
            onward = self.stays[stay + ONWARD]
            self.stays[stay + ONWARD], self.spare, stay = self.spare, stay, onward

    def before(self, node: int, tick: int) -> int:
        """Return the last stay at a node that begins before a tick."""
        before, stay = 0, self.earliest[node]
        while self.stays[stay + BEGIN] < tick:
            before, stay = stay, self.stays[stay + LATER]
        return before

    def goes_to(self, stay: int) -> int:
        """Return the node that an agent moves to after a stay, or -1."""
        return self.stays[self.stays[stay + ONWARD] + NODE]

    def vacant(self, node: int) -> int:
        """Return the tick by which the last visitor has left a node."""
        return self.stays[self.before(node, NEVER) + END]

    def book_all(self, ticks: Ints) -> None:
        """Book a plan that has a row for each tick and a column for each agent."""
        agents = len(self.route)
        for agent in range(agents):
            stay = 0
            for tick in range(len(ticks) // agents - 1, -1, -1):
                place = tick * agents + agent
                if tick == 0 or ticks[place] != ticks[place - agents]:
                    stay = self.prepend(agent, ticks[place], tick, stay)
            self.book(stay)

    def nodes_of(self, agent: int) -> Numbers:
        """Return an agent's node at each tick, up to its arrival."""
        route = np.empty(self.arrival[agent] + 1, np.int32)
        nodes, stay = view(route), self.route[agent]
        for tick in range(len(nodes)):
            if tick == self.stays[stay + END]:
                stay = self.stays[stay + ONWARD]
            nodes[tick] = self.stays[stay + NODE]
        return route
