"""Routes for many agents, tick by tick."""

from functools import cached_property
from typing import Any, Generic

import numpy as np

from clew.errors import BadInput, Refuted
from clew.files.output import format_of, save_csv, save_json
from clew.messages import count, quote
from clew.model.public import Drawable, Name, Node
from clew.model.query import Query
from clew.model.saving import save_view
from clew.model.tabular import Tabular
from clew.search.arrays import Numbers

FORMATS = ".json", ".csv", ".png", ".jpg", ".jpeg", ".svg", ".html", ".gif"
REASONS = {
    "prioritised": "each agent in turn, shortest trip first, found a way round those that were planned before it",
    "lacam": "planning one agent at a time jammed, so the search moved them all together, tick by tick",
}


class Plan(Drawable, Tabular, Generic[Node]):
    """A route for each agent, such that no two share a node or swap places in one tick.

    `arrivals` holds the tick from which each stays at its goal. `cost` is their sum, and `makespan` the last of them.
    `bound` is what the cost would be if no agent hindered another. As a `.gif`, its drawing is animated.

    >>> import clew
    >>> plan = clew.agents({"A": ["B"], "B": ["C"]}, {"ant": "A", "bee": "B"}, {"ant": "B", "bee": "C"})
    >>> plan, plan.names, plan.at(1)
    (<Plan for 2 agents: cost 2, makespan 1, the best there is>, ['ant', 'bee'], ['B', 'C'])
    """

    internal = "query numbers"

    def __init__(self, query: Query, names: list[Any], numbers: list[Numbers], bound: int, method: str) -> None:
        self.query, self.space, self.names, self.numbers = query, query.space, names, numbers
        self.arrivals = [len(route) - 1 for route in numbers]
        self.cost, self.makespan, self.bound = sum(self.arrivals), max(self.arrivals, default=0), bound
        self.optimal, self.method, self.why = self.cost == bound, method, REASONS[method]

    @cached_property
    def routes(self) -> list[list[Node]]:
        """Each agent's node at each tick, from its start at tick 0 up to its arrival."""
        return list(map(self.query.codec.nodes_at, self.numbers))

    def at(self, tick: int) -> list[Node]:
        """Return where each agent is at a tick."""
        if not hasattr(tick, "__index__") or tick < 0:
            raise BadInput(f"a tick is a whole number from 0, not {quote(tick)}")
        return self.query.codec.nodes_at(self._numbers_at(tick))

    def _numbers_at(self, tick: int) -> Numbers:
        return np.array([route[min(tick, len(route) - 1)] for route in self.numbers], np.int32)

    @property
    def notes(self) -> tuple[str, ...]:
        """What had to be assumed."""
        ticks = ("every step takes one tick, whatever it costs",) * (not self.query.transitions.uniform)
        return *self.space.notes, *self.query.binding.notes, *ticks

    def verify(self) -> bool:
        """Check each step, that no two agents collide, and the cost and the bound. Return True, or raise `Refuted`."""
        for agent in range(len(self.names)):
            self._check_route(agent)
        if self.cost != sum(len(route) - 1 for route in self.numbers) or self.optimal != (self.cost == self.bound):
            raise Refuted("the routes do not add up to the plan's cost")
        self._check_collisions()
        self._check_steps_and_bound()
        return True

    def _check_route(self, agent: int) -> None:
        route, query = self.numbers[agent], self.query
        if (route[0], route[-1]) != (query.starts[agent], query.goals[agent]):
            raise Refuted(f"agent {quote(self.names[agent])} does not go from its start to its goal")
        if query.avoid and np.isin(route, query.avoid).any():
            raise Refuted(f"agent {quote(self.names[agent])} enters a node that it was to avoid")

    def _check_collisions(self) -> None:
        before: dict[int, int] = {}
        for tick in range(self.makespan + 1):
            now: dict[int, int] = {}  # who is at each node, in the order of the agents
            nodes, last = self._numbers_at(tick).tolist(), list(before)
            for agent, node in enumerate(nodes):
                other, fault = now.setdefault(node, agent), "meet"
                if other == agent and node in before and nodes[before[node]] == last[agent]:
                    other, fault = before[node], "swap places"
                if other != agent:
                    pair = f"agents {quote(self.names[other])} and {quote(self.names[agent])}"
                    raise Refuted(f"{pair} {fault} at {self.query.codec.format_all([node])} in tick {tick:,}")
            before = now

    def _check_steps_and_bound(self) -> None:
        """Go by the space's own list of steps, and by SciPy's search of it."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import breadth_first_order

        query, least = self.query, 0
        steps = query.transitions.steps_from(np.setdiff1d(query.codec.every(), query.avoid).astype(np.int32))
        graph = csr_array((np.ones(len(steps.tail)), (steps.tail, steps.head)), (query.transitions.size,) * 2)
        for name, route in zip(self.names, self.numbers, strict=True):
            if len(route) > 1 and (wrong := (graph[route[:-1], route[1:]] == 0) & (route[:-1] != route[1:])).any():
                raise Refuted(f"agent {quote(name)} takes a step that does not exist in tick {wrong.argmax() + 1:,}")
            came_from, node = breadth_first_order(graph, route[0])[1], route[-1]
            while node != route[0]:
                node, least = came_from[node], least + 1
        if least != self.bound:
            raise Refuted(f"alone, the agents would need {least:,} ticks in all, not {self.bound:,}")

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each agent and tick up to its arrival. A point takes a column for each coordinate."""
        nodes = [self.query.codec.to_json(node) for route in self.routes for node in route]
        columns: dict[str, list[Any]] = {
            "agent": [name for name, route in zip(self.names, self.routes, strict=True) for _ in route],
            "tick": [tick for route in self.routes for tick in range(len(route))],
        }
        if nodes and isinstance(nodes[0], dict):
            return columns | {axis: [node[axis] for node in nodes] for axis in nodes[0]}
        return columns | {"node": nodes}

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        fields = "cost", "bound", "makespan", "optimal", "method", "why", "notes", "names", "arrivals"
        routes = [list(map(self.query.codec.to_json, route)) for route in self.routes]
        return {name: getattr(self, name) for name in fields} | {"routes": routes}

    def save(self, path: Name) -> None:
        """Save the plan as `.json`, `.csv` or `.html`, or draw it if the name is that of a picture."""
        ending = format_of(path, FORMATS)
        if ending == ".json":
            save_json(path, self.to_json())
        elif ending == ".csv":
            columns = self.to_columns()
            save_csv(path, [list(columns), *map(list, zip(*columns.values(), strict=True))])
        elif ending == ".gif":
            self.draw(path)
        else:
            save_view(self, path)

    def __repr__(self) -> str:
        proof = "the best there is" if self.optimal else f"at least {self.bound:,} is needed"
        return f"<Plan for {count(len(self.names), 'agent')}: cost {self.cost:,}, makespan {self.makespan:,}, {proof}>"
